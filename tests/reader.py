"""Someone who follows a page to the letter: types each example, and presses what it says to."""

import re

from discord import app_commands

from bot.demo import set_the_table
from tests.simulation import Member

_STEP = re.compile(r"`(/[a-z][^`]*)`|^(/[a-z].*)|\b[Pp]ress \*\*(.+?)\*\*", re.MULTILINE)
_TAKE_IT = "If the reply offers **Play as my own**, press it"
_ADD_HIM = "If he is not here yet"
_A_MESS = "If others have made a mess"
_READERS = {"integer": int, "boolean": {"True": True, "False": False}.__getitem__}


def commands_of(game):
    every = game.env.bot.tree.walk_commands()
    return {one.qualified_name: one for one in every if isinstance(one, app_commands.Command)}


def read_line(line, commands):
    """`/swarm attackers:15 goblins ac:6` as a command and its options."""
    name, *parts = re.split(r" (\w+):", line.removeprefix("/"))
    kinds = {option.display_name: option.type.name for option in commands[name].parameters}
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return commands[name], {key: _READERS.get(kinds[key], str)(value) for key, value in pairs}


class Reader:
    """`waiting` has the commands that end what was already on when the reader sat down.

    A reader who is a player has a `gm`, who takes each step that the page gives to the GM, either
    in the step's own line or in the first line of its paragraph.
    """

    def __init__(self, game, member, waiting=(), gm=None):
        self.commands = commands_of(game)
        self.env = game.env
        self.member = member
        self.gm = gm or member
        self.waiting = set(waiting)
        self.seen = []

    async def follow(self, page):
        for paragraph in page.split("\n\n"):
            heading, *_ = lines = paragraph.split("\n")
            for line in lines:
                if _A_MESS in line:
                    await self._make_a_mess()
                for step in _STEP.finditer(line):
                    is_gms = "GM" in heading or "GM" in line[: step.start()]
                    await self._take(step, self.gm if is_gms else self.member, line)
                if _TAKE_IT in line and "Play as my own" in self.seen[-1].buttons:
                    await self._press(self.member, "Play as my own")

    async def _make_a_mess(self):
        channel = self.member.channel
        await Member(channel.guild.add_member(self.env.create_user("Loki")), channel).add("Loki")

    async def _take(self, step, member, line):
        in_text, on_a_line, label = step.groups()
        if label:
            await self._press(member, label)
        elif not (_ADD_HIM in line and "Aldo" in await member.suggest("party show", "name")):
            await self._type(member, in_text or on_a_line)

    async def _type(self, member, line):
        command, options = read_line(line, self.commands)
        if options or not any(option.required for option in command.parameters):
            await self._do(line, lambda: member.tries(command.qualified_name, **options))

    async def _press(self, member, label):
        offering = [said for said in self.seen if label in said.buttons]
        assert offering, f"no {label} button: {self.seen[-1]}"
        await self._do(label, lambda: member.press(offering[-1], label))

    async def _do(self, step, act):
        said = await act()
        if said.refused and (advice := {one for one in self.waiting if f"`/{one}`" in said}):
            self.waiting -= advice
            await self.gm(*advice)
            said = await act()
        assert not said.refused or "Use it" in said.buttons, f"{step}: {said}"
        while said:
            self.seen.append(said)
            said = said.then


async def at_an_empty_table(game, armour, *, as_player=False):
    """Choosing ascending armour makes someone the GM before they have a character."""
    if armour != "descending":
        await game.gm("table settings", armour=armour)
    return Reader(game, game.ann if as_player else game.gm, gm=game.gm)


async def in_the_demo(game, armour, *, as_player=False):
    channel, members = await set_the_table(game.env)
    gm, fighter, *_ = (Member(one, channel) for one in members)
    await gm("table settings", armour=armour)
    return Reader(game, fighter if as_player else gm, waiting=["battle end"], gm=gm)
