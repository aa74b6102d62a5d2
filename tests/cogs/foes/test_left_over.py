"""Troops with words that were not read wait for Use it, wherever they are typed."""

import pytest

from cogs.common import answer

RIDERS = "20 orcs riding wolves"
COMMANDS = [
    ("foes add", {"troops": RIDERS}),
    ("fight start", {"foes": RIDERS}),
    ("skirmish start", {"foes": RIDERS}),
    ("encounter", {"foes": RIDERS}),
    ("battle start", {"attackers": "40 dwarves", "defenders": RIDERS}),
    ("battle odds", {"attackers": RIDERS, "defenders": "4 elves"}),
    ("army save", {"name": "Red Hand", "troops": RIDERS}),
    ("swarm", {"attackers": RIDERS, "ac": "5"}),
    ("thac0", {"attacker": "1 orc riding wolves", "ac": "5"}),
    ("save", {"who": RIDERS, "against": "death"}),
    ("morale", {"who": RIDERS}),
]


@pytest.mark.parametrize(("command", "options"), COMMANDS)
async def test_nothing_is_done_until_use_it(game, command, options):
    await game.gm("table settings", edition="bx")
    await game.ann.add("Brunn")
    before = await game.gm.export()
    asked = await game.gm.is_refused(command, **options)
    assert "Left over: “riding wolves”" in asked
    assert "AC 6 · HD 1" in asked
    assert await game.gm.export() == before
    used = await game.gm.press(asked, "Use it")
    assert not used.refused
    assert "wolves" not in used


async def test_both_sides_of_a_battle_are_shown_at_once(game):
    asked = await game.gm.is_refused(
        "battle start", attackers="3 gnolls, leader AC 1", defenders=RIDERS
    )
    assert "“leader AC 1”" in asked
    assert "“riding wolves”" in asked


async def test_a_second_press_adds_nobody(game):
    asked = await game.gm.is_refused("foes add", troops=RIDERS)
    assert "Added **20 orcs**" in await game.gm.press(asked, "Use it")
    assert "used already" in await game.gm.press(asked, "Use it")
    assert len((await game.gm.export())["foes"]) == 20


async def test_a_count_that_is_dice_is_rolled_only_when_it_is_used(game):
    asked = await game.gm.is_refused("foes add", troops="2d6 orcs riding wolves")
    assert "Read as **2d6 orcs**" in asked
    game.dice.script = [3, 4]
    assert "Added **7 orcs**" in await game.gm.press(asked, "Use it")


async def test_use_it_gives_no_right_that_has_since_been_lost(game):
    await game.gm("table settings", edition="bx")
    asked = await game.gm.is_refused("foes add", troops=RIDERS)
    await game.gm("table settings", gm=game.ann)
    assert "Only the GM" in await game.gm.press(asked, "Use it")


async def test_only_so_many_commands_wait(game, monkeypatch):
    monkeypatch.setattr(answer, "MOST_HELD", 1)
    first = await game.gm.is_refused("foes add", troops=RIDERS)
    await game.gm.is_refused("foes add", troops=RIDERS)
    assert "sending the command again" in await game.gm.press(first, "Use it")


async def test_a_wandering_table_asks_once_and_never_when_it_is_rolled(game):
    asked = await game.gm.is_refused("wandering save", name="plains", rows=RIDERS)
    await game.gm.press(asked, "Use it")
    assert "20 orcs" in await game.gm("encounter", foes="plains")


@pytest.mark.parametrize("rest", ["in 2 ranks", "at 60 feet", "from the 3 caves", "behind 2 doors"])
async def test_a_name_keeps_no_word_that_led_up_to_a_figure(game, rest):
    asked = await game.gm.is_refused("foes add", troops=f"6 goblins {rest}")
    assert "Added **6 goblins**" in await game.gm.press(asked, "Use it")
