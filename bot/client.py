"""The Discord client: it loads and registers the commands, and routes presses and errors."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import closing, nullcontext, suppress
from functools import partial
from importlib import import_module
from importlib.resources import files
from pkgutil import iter_modules
from typing import Any

import discord
import msgspec
from discord import app_commands
from discord.ext import commands

from bot.game.kind import Kind
from bot.gateway import SturdyBot, SturdyTree
from bot.refusal import Advice, RefusalError
from bot.tables.scene import Caller
from bot.tables.seat import Seat, Tables
from bot.ui.controls import Control
from bot.ui.reply import Panel
from bot.ui.responder import Responder
from bot.ui.sending import LostReplies, answer_error, defer

log = logging.getLogger(__name__)

# The fields that we set. Discord's copy also has ids and versions, and omits whatever is empty.
_DEFINED = {
    "name", "description", "type", "options", "required", "choices", "value", "autocomplete",
    "min_value", "max_value", "min_length", "max_length", "channel_types", "contexts",
    "integration_types", "nsfw", "default_member_permissions",
}  # fmt: skip


async def register_commands(bot: commands.AutoShardedBot) -> None:
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    theirs = await bot.http.get_global_commands(bot.application_id or 0)
    if _by_name(ours) != _by_name(theirs):
        await bot.tree.sync()
        log.info("Registered %d commands", len(ours))


def _by_name(definitions: list[Any]) -> dict[str, Any]:
    return {definition["name"]: _essence(definition) for definition in definitions}


def _essence(node: Any) -> Any:
    if isinstance(node, list):
        items = [_essence(item) for item in node]
        # Options and choices have an order. Contexts and types are sets.
        return items if isinstance(node[0], dict) else sorted(items)
    if not isinstance(node, dict):
        # Permissions are sent as a number, and come back as text.
        return str(node)
    return {
        key: _essence(value)
        for key, value in node.items()
        if key in _DEFINED and value not in (None, []) and value is not False
    }


Interaction = discord.Interaction["Bot"]


class Bot(SturdyBot):
    def __init__(self, tables: Tables, privacy_url: str | None = None, **sharding: Any) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            # An interaction brings all that it needs, so there are no events to ask for or cache.
            intents=discord.Intents.none(),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            tree_cls=Tree,
            **sharding,
        )
        self.tables = tables
        self.privacy_url = privacy_url
        self.router = Router()
        self.panels: dict[Kind, Panel] = {}
        self.untold = LostReplies()
        # Commands that wait for Use it, by the id of the interaction that brought them.
        self.held: dict[int, Callable[[Interaction], Awaitable[None]]] = {}
        self.stopping = False
        self._in_hand: set[asyncio.Task[Any]] = set()

    async def setup_hook(self) -> None:
        for feature in _features():
            await import_module(feature).setup(self)
        await register_commands(self)
        application = self.application_id or 0
        to_server = discord.utils.oauth_url(application, permissions=discord.Permissions.none())
        to_account = discord.utils.oauth_url(application, scopes=["applications.commands"])
        log.info("Add the bot to a server: %s", to_server)
        log.info("Or to your account, to use anywhere: %s&integration_type=1", to_account)

    async def on_press(self, interaction: Interaction) -> None:
        """A control's id holds all that it needs, so it outlives a restart and needs no view."""
        await self.attend(interaction, self.router.route)

    async def on_unreadable_interaction(self, interaction: Interaction, error: Exception) -> None:
        await answer_error(interaction, error)

    async def attend(
        self, interaction: Interaction, handle: Callable[[Interaction], Awaitable[None]]
    ) -> None:
        """Every command and press passes here: it is timed, answered, and waited for at a stop."""
        task = asyncio.current_task()
        assert task
        self._in_hand.add(task)
        is_timed = interaction.type is not discord.InteractionType.autocomplete
        with closing(Responder.of(interaction)) if is_timed else nullcontext():
            try:
                if self.stopping:
                    raise RefusalError("I am restarting.", Advice("the same again in a moment"))
                await handle(interaction)
            except Exception as error:
                await answer_error(interaction, error)
            finally:
                self._in_hand.discard(task)

    async def finish_work(self, seconds: float) -> None:
        """What is not done in time is cancelled, and so rolled back, while the database is open."""
        self.stopping = True
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._in_hand, return_exceptions=True), seconds)


class Tree(SturdyTree):
    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await answer_error(interaction, error)


def _features() -> list[str]:
    """A feature is a module of `cogs`, or a package there with a module named `commands`."""
    features = (one for one in iter_modules([str(files("cogs"))]) if one.name != "common")
    return [f"cogs.{one.name}{'.commands' * one.ispkg}" for one in features]


Handler = Callable[[Any, Any], Awaitable[None]]


class Router:
    def __init__(self) -> None:
        self.routes: dict[str, tuple[type[Control], Handler]] = {}

    def add(self, control: type[Control], handler: Handler) -> None:
        if self.routes.setdefault(control.tag(), (control, handler))[0] is not control:
            raise ValueError(f"Two controls have the tag {control.tag()}")

    def read(self, custom_id: str, chosen: Sequence[str] = ()) -> Control | None:
        """A menu's choice is the last field of its control."""
        with suppress(KeyError, msgspec.ValidationError):
            control, _ = self.routes[custom_id.partition(":")[0]]
            return control.from_id(":".join([custom_id, *chosen]))
        return None

    async def route(self, interaction: Interaction) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        if not (control := self.read(data.get("custom_id", ""), data.get("values", ()))):
            scene = await seat_of(interaction).load()
            cause = "I do not know that button. It may be from another release of this bot."
            raise scene.with_fresh_buttons(cause, "/help")
        await self.routes[control.tag()][1](interaction, control)


def seat_of(interaction: Interaction) -> Seat:
    channel = interaction.channel
    # A DM with the bot is its one user's, whoever they have named as GM.
    manages = interaction.context.dm_channel or (
        interaction.guild_id is not None and interaction.permissions.manage_channels
    )
    caller = Caller(
        interaction.user.id,
        interaction.channel_id or interaction.user.id,
        channel.parent_id if isinstance(channel, discord.Thread) else None,
        manages=manages,
        in_group_dm=interaction.context.private_channel,
    )
    return Seat(interaction.client.tables, caller, partial(defer, interaction))
