"""A whole evening from a module, with the book shut."""

import re

from tests.cogs.dungeon.helpers import in_public, messages
from tests.cogs.fight.helpers import act
from tests.simulation import Member

CLASSES = {"Brunn": "Fighter", "Dagny": "Dwarf", "Osric": "Cleric", "Pip": "Thief"}
KOBOLD_XP = RAT_XP = 5


def steady(dice):
    """Unscripted, a d20 is 12 and any other die its highest: the party hits, and its foes miss."""

    def roll(count, sides):
        scripted, dice.script = dice.script[:count], dice.script[count:]
        return scripted + [12 if sides == 20 else sides] * (count - len(scripted))

    return roll


async def fought_out(gm, said):
    for _ in range(10):
        if "Play round" in said.buttons:
            said = await gm.press(said, "Play round")
    assert "The party wins" in said
    return said


async def test_an_evening_takes_ten_typed_commands_and_no_figure(game, monkeypatch):
    gm, dice = game.gm, game.dice
    await gm("army save", name="guard room", troops="3 kobolds")
    await gm("wandering save", name="caves", rows="1-3 1d4 giant rats; 4-6 1 troll")
    typed, tries = [], Member.tries

    async def counting(member, command, /, **options):
        typed.append(f"/{command} {options}")
        return await tries(member, command, **options)

    monkeypatch.setattr(Member, "tries", counting)
    monkeypatch.setattr(dice, "roll", steady(dice))
    players = {}
    for name, calling in CLASSES.items():
        players[name] = Member(game.guild.add_member(game.env.create_user(name)), game.channel)
        await players[name].press(await players[name]("party roll", name=name), calling)

    panel = (await gm("dungeon start", wandering="caves")).then
    panel = await players["Pip"].press(panel, "Torch")
    dice.script = [6, 2, 6, 6]
    assert "Dagny · 2 in 6 · 🎲 **2** → **Success**" in await gm.press(panel, "Listen")
    dice.script = [5]
    assert "5 in 6 (83%)\n🎲 **5** → **Success**" in await players["Brunn"](
        "check", skill="force-door"
    )

    room = await gm.press(await gm("encounter", foes="guard room"), "Describe")
    assert "**3 kobolds**, **120** feet away" in room
    await fought_out(gm, await gm.press(room, "Fight"))

    # The search finds something, and its turn brings two rats from the GM's own table.
    dice.script = [1, 6, 6, 6, 1, 3, 2]
    panel, found, rats = messages(await gm.press(panel, "Search"))
    assert "Brunn · 1 in 6 · 🎲 **1** → **Success**" in found
    assert "**2 giant rats**" in rats
    assert "rat" not in repr(in_public(panel))
    await fought_out(gm, await gm.press(rats, "Fight"))

    assert "15%" in await players["Pip"]("check", skill="open-locks")
    # Type D, with 5,000 gp and nothing else.
    dice.script = [100, 100, 1, 5]
    shared = await gm.press(await gm("treasure", type="D"), "Share")
    assert f"{3 * KOBOLD_XP + 2 * RAT_XP} for foes + 5,000 treasure" in shared

    dice.script = [1, 4]
    said = await gm.press((await gm.press(panel, "Rest")).then, "Fight")
    assert "**1 troll**" in said
    for player in players.values():
        said = await act(player, said, "Flee")
    assert "**The party flees**" in said

    assert "rests for **a night**" in await gm("rest")
    assert "Pip is a **level 2** thief" in await players["Pip"].press(shared, "Level up")
    assert len(typed) == 10
    assert not re.search(r"\d", "".join(typed))

    # Every score is 18, which adds 10% to a share of 1,256 XP. Each began with 180 gp.
    party = (await gm.export())["party"]
    assert [(one["xp"], one["gold"]) for one in party] == [(1381, 180 + 1250)] * 4
    assert [one["level"] for one in party] == [1, 1, 1, 2]
