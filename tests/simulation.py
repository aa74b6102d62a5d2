"""A table under SimCord, for writing tests as conversations.

said = await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
said = await game.gm.press(said, "Next")
assert "fall" in said
"""

import asyncio
import atexit
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.backend.ops.commands import COMMAND_FIELDS

from bot.client import Bot
from bot.dice.source import SeededDice, SystemDice
from bot.game.battle.odds import Effort
from bot.rules import battle as odds
from bot.tables.seat import open_tables

odds.EFFORT = Effort(battles=400, seconds=60)

PUBLISHED = json.loads(Path(__file__).with_name("data").joinpath("published.json").read_text())


def typed(faces):
    return " ".join(map(str, faces))


class AverageFaces(SystemDice):
    def roll(self, count, sides):
        return [sides // 2] * count


class ScriptedDice(SeededDice):
    """Seeded, but faces put in `script` come first. It is how a test loads the dice of a button."""

    def __init__(self, seed):
        super().__init__(seed)
        self.script = []
        self.really_rolled = False

    def roll(self, count, sides):
        scripted, self.script = self.script[:count], self.script[count:]
        return scripted + super().roll(count - len(scripted), sides)

    def in_secret(self):
        """Foes' hit points come up at the average, unless a test wants them `really_rolled`."""
        return self if self.really_rolled else AverageFaces()


def _parts(components):
    for part in components:
        yield part
        yield from _parts(part.get("components", []))


class Said:
    """The bot's answer to an interaction, held to Discord's limits. `then` is any follow-up."""

    def __init__(self, message, *more):
        self.message = message
        self.then = Said(*more) if more else None
        parts = list(_parts(self.message.components))
        laid_out = "\n".join(part["content"] for part in parts if "content" in part)
        self.text = self.message.content or laid_out
        self.private = self.message.ephemeral
        self.refused = self.text.startswith("⚠")
        self.buttons = {part["label"]: part["custom_id"] for part in parts if "label" in part}
        self.choices = {
            option["label"]: (part["custom_id"], option["value"])
            for part in parts
            for option in part.get("options", ())
        }
        self.files = {file.filename: file for file in self.message.attachments}
        assert 0 < len(self.text) <= (2000 if self.message.content else 4000)
        assert self.private or not self.refused

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {list(self.buttons)}\n{self.text}>"

    async def read(self, name):
        return await self.files[name].read()


def said_in(result):
    return Said(*filter(None, (result.response, *result.followups)))


@dataclass
class Member:
    """One member in one channel. Calling it runs a command; `class_` is the option `class`."""

    member: simcord.MemberActor
    channel: simcord.ChannelHandle

    @property
    def id(self):
        return self.member.id

    def at(self, channel):
        return replace(self, channel=channel)

    async def __call__(self, command, /, **options):
        """The command must not be refused."""
        said = await self.tries(command, **options)
        assert not said.refused, said
        return said

    async def is_refused(self, command, /, **options):
        said = await self.tries(command, **options)
        assert said.refused, said
        return said

    async def tries(self, command, /, **options):
        options = {
            name.removesuffix("_"): value.member if isinstance(value, Member) else value
            for name, value in options.items()
        }
        return said_in(await self.member.slash(self.channel, command, **options))

    async def press(self, said, label):
        return said_in(await self.member.click(said.message, custom_id=said.buttons[label]))

    async def choose(self, said, label):
        menu, value = said.choices[label]
        return said_in(await self.member.select(said.message, [value], custom_id=menu))

    async def suggest(self, command, option, text=""):
        choices = await self.member.autocomplete(self.channel, command, option, text)
        return [choice["value"] for choice in choices]

    async def add(self, name, class_="fighter", level=1, ac="9", hp=10, **options):
        return await self(
            "party add", name=name, class_=class_, level=level, ac=ac, hp=hp, **options
        )

    async def export(self):
        return json.loads(await (await self("table export")).read("table.json"))


@dataclass
class Game:
    """`gm` is only a name until they do a GM's act. `manager` may manage the channel."""

    env: simcord.Env
    database: Path
    dice: ScriptedDice
    gm: Member = field(init=False)
    ann: Member = field(init=False)
    bob: Member = field(init=False)
    cal: Member = field(init=False)
    manager: Member = field(init=False)

    def __post_init__(self):
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        managers = self.guild.create_role(
            "Mods", permissions=discord.Permissions(manage_channels=True)
        )
        for name in ("gm", "ann", "bob", "cal", "manager"):
            member = self.guild.add_member(
                self.env.create_user(name), roles=[managers] * (name == "manager")
            )
            setattr(self, name, Member(member, self.channel))

    async def restart(self):
        await self.env.restart_bot(Bot(self.env.bot.tables, shard_count=1))


@dataclass(frozen=True)
class Start:
    """What a real start leaves behind. No test changes any of it, so it is made once and shared."""

    database: bytes
    commands: list
    routes: dict
    panels: dict
    registered: list


@cache
def _real_start():
    async def start(database):
        async with open_tables(database) as tables, simcord.run(Bot(tables, shard_count=1)) as env:
            loaded = env.bot.tree.get_commands(), env.bot.router.routes, env.bot.panels
            registered = [
                {key: command[key] for key in COMMAND_FIELDS if key in command}
                for command in env.backend.commands[None].values()
            ]
        return Start(database.read_bytes(), *loaded, registered)

    # The thread is for a loop of its own, since the caller's is running.
    with TemporaryDirectory() as folder, ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, start(Path(folder, "bot.db"))).result()


class LoadedBot(Bot):
    """Takes its features ready loaded. `Game.restart` gives a bot that loads them itself."""

    async def setup_hook(self):
        start = _real_start()
        for command in start.commands:
            self.tree.add_command(command)
        self.router.routes.update(start.routes)
        self.panels.update(start.panels)


class PromptEnv(simcord.Env):
    async def _settle_internal(self, *, idle=None, **options):
        """SimCord would sleep 50 ms whenever it finds a callback that is just about to run."""
        await super()._settle_internal(idle=0.002, **options)


_idle_processes = []


@contextmanager
def _process_handed_on(worker):
    """A worker's process is slow to start and remembers nothing, so the next test gets it."""
    if _idle_processes:
        worker._process = _idle_processes.pop()
    yield
    if worker._process:
        _idle_processes.append(worker._process)
        worker._process = None


@atexit.register
def _end_idle_processes():
    for process in _idle_processes:
        process.end()


@asynccontextmanager
async def open_game(database, seed=20):
    """Each game has its own bot, Discord, database and dice."""
    start, dice = _real_start(), ScriptedDice(seed)
    if not database.exists():
        database.write_bytes(start.database)
    async with open_tables(database, dice) as tables:
        # Not `simcord.run`, which must end in the task that it began in, as a fixture does not.
        env = PromptEnv(LoadedBot(tables, shard_count=1), settle_timeout=30, check_errors=False)
        env.backend.register_commands(None, start.registered)
        with _process_handed_on(tables.worker):
            await env.start()
            try:
                yield Game(env, database, dice)
            finally:
                await env.shutdown()
