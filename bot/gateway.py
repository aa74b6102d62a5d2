"""A client that survives bad payloads and outages. Only this uses discord.py's private names."""

import logging
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import discord
import yarl
from discord import app_commands
from discord.ext import commands
from discord.http import MultipartParameters
from discord.webhook.async_ import (
    AsyncWebhookAdapter,
    async_context,
    interaction_message_response_params,
    interaction_response_params,
)

log = logging.getLogger(__name__)

Payload = dict[str, Any]

MOST_SERVERS_KEPT = 256

_THREADS = {10, 11, 12}
_TEXT, _DM = 0, 1
# discord.py insists on these, Discord does not promise them, and the bot reads none of them.
_UNREAD_OF_A_CHANNEL = {"name": "", "position": 0}
_UNREAD_OF_A_THREAD = {
    "name": "",
    "owner_id": 0,
    "message_count": 0,
    "member_count": 0,
    "thread_metadata": {"archived": False, "auto_archive_duration": 0, "archive_timestamp": None},
}


class SturdyBot(commands.AutoShardedBot):
    """Dispatches `on_press(interaction)` for a button or a menu, and
    `on_unreadable_interaction(interaction, error)` with just enough to answer it."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        parsers = self._connection.parsers
        parsers["INTERACTION_CREATE"] = partial(self._receive, parsers["INTERACTION_CREATE"])
        parsers.update({name: partial(_survive, name, parse) for name, parse in parsers.items()})
        # With no intents, discord.py would build a server for each interaction. Reuse them.
        state: Any = self._connection
        server = lru_cache(MOST_SERVERS_KEPT)(state._get_or_create_unavailable_guild)
        state._get_or_create_unavailable_guild = lambda guild_id, data=None: server(guild_id)

    def dispatch(self, event: str, /, *arguments: Any, **named: Any) -> None:
        # A listener for every interaction would cost each command a task of its own.
        if event == "interaction" and arguments[0].type is discord.InteractionType.component:
            event = "press"
        super().dispatch(event, *arguments, **named)

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        await super().launch_shard(gateway, shard_id, initial=initial)
        # After these errors a shard backs off and reconnects. Any other closes the whole client,
        # and discord.py leaves out the one for a socket that closes while it is reconnecting.
        # A close code that the host must see, such as a bad token's, still ends the bot.
        self.shards[shard_id]._parent._handled_exceptions = (Exception,)

    def _receive(self, parse: Callable[[Payload], None], payload: Payload) -> None:
        try:
            parse(_with_message_put_by(_with_plain_channels(payload)))
        except Exception as error:
            bare: Any = {key: payload[key] for key in ("id", "token", "type", "application_id")}
            bare |= {"version": 1, "attachment_size_limit": 0}
            interaction = discord.Interaction(data=bare, state=self._connection)
            self.dispatch("unreadable_interaction", interaction, error)


class SturdyTree(app_commands.CommandTree[Any]):
    async def _call(self, interaction: discord.Interaction[Any]) -> None:
        """An error in reading a command's options would not reach `on_error`."""
        await self.client.attend(interaction, super()._call)


async def respond(
    interaction: discord.Interaction[Any], message: Payload, *, private: bool
) -> bool:
    """`send_message` without parsing the message that comes back. Whether it went as private."""
    body = interaction_message_response_params(
        type=discord.InteractionResponseType.channel_message.value,
        flags=discord.MessageFlags(ephemeral=True) if private else discord.utils.MISSING,
        previous_allowed_mentions=interaction.client.allowed_mentions,
        **message,
    )
    return await _call_back(async_context.get(), interaction, body)


async def think(interaction: discord.Interaction[Any], *, private: bool) -> bool:
    """`defer`, even while another response is on its way. Whether it went as private."""
    body = interaction_response_params(
        discord.InteractionResponseType.deferred_channel_message.value,
        {"flags": discord.MessageFlags(ephemeral=True).value} if private else None,
    )
    # An adapter sends one response to an interaction at a time, so this needs one of its own.
    adapter = async_context.get()
    if type(adapter) is AsyncWebhookAdapter:
        adapter = AsyncWebhookAdapter()  # type: ignore[no-untyped-call]
    return await _call_back(adapter, interaction, body)


async def _call_back(
    adapter: AsyncWebhookAdapter, interaction: discord.Interaction[Any], body: MultipartParameters
) -> bool:
    taken = await adapter.create_interaction_response(
        interaction.id, interaction.token, session=interaction._session, params=body
    )
    return taken["interaction"].get("response_message_ephemeral", False)


def _survive(event: str, parse: Callable[[Payload], None], payload: Payload) -> None:
    try:
        parse(payload)
    except Exception:
        log.exception("Could not read a %s from Discord", event)


def _with_plain_channels(payload: Payload) -> Payload:
    in_server = bool(payload.get("guild_id"))
    here = {"id": payload.get("channel_id")} | (payload.get("channel") or {})
    if here["id"]:
        payload["channel"] = _plain(here, _TEXT if in_server else _DM)
    named = (payload["data"].get("resolved") or {}).get("channels") or {}
    for key, channel in named.items():
        named[key] = _plain(channel, _TEXT) | {"permissions": channel.get("permissions", 0)}
    return payload


def _with_message_put_by(payload: Payload) -> Payload:
    """Few handlers read the message that was pressed, so it is parsed only when one asks."""
    payload["data"]["message"] = payload.pop("message", None)
    return payload


def pressed_message(interaction: discord.Interaction[Any]) -> discord.Message | None:
    """In place of `interaction.message`, which is never there."""
    data: Any = interaction.data
    channel: Any = interaction.channel
    if not data["message"]:
        return None
    return discord.Message(state=interaction._state, channel=channel, data=data["message"])


def _plain(channel: Payload, kind: int) -> Payload:
    """To a table, a voice channel or a kind not yet invented is a text channel like any other."""
    if channel.get("type") in _THREADS and channel.get("parent_id"):
        thread = {key: channel[key] for key in ("id", "type", "parent_id")}
        return _UNREAD_OF_A_THREAD | thread
    return _UNREAD_OF_A_CHANNEL | {"id": channel["id"], "type": kind}
