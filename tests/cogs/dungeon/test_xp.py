"""`/xp` and Level up."""

import pytest

from tests.cogs.dungeon.helpers import edited


async def sheets(game, field):
    return [one[field] for one in (await game.gm.export())["party"]]


async def test_900_among_two_characters_and_a_retainer(game):
    await game.ann.add("Brunn")
    await game.bob.add("Pip", "thief")
    await game.ann.add("Hob", retainer="Brunn")
    said = await game.gm("xp", treasure=800, extra=102)
    assert "800 treasure + 102 extra = 902" in said
    assert "Hob +**150** → 150 XP (half share)" in said
    assert not said.buttons
    assert await sheets(game, "xp") == [300, 300, 150]


async def test_those_who_are_out_are_passed_over_by_name(game):
    states = {
        "down": {"hp": 0},
        "dead": {"hp": 0, "status": "dead"},
        "petrified": {"status": "petrified"},
        "away": {"away": True},
        "asleep": {"status": "asleep", "effects": [{"name": "sleep", "status": "asleep"}]},
    }
    for name in ("A", "B", "C", "D", "E"):
        await game.ann.add(name)

    def lay_low(table):
        for one, state in zip(table["party"], states.values(), strict=True):
            one.update(state)

    await edited(game, lay_low)
    assert "A (down), B (dead), C (petrified), D (away)" in await game.gm("xp", treasure=500)
    assert [xp or 0 for xp in await sheets(game, "xp")] == [0, 0, 0, 0, 500]
    await game.gm("party hp", name="E", change="=0")
    assert "Nobody" in await game.gm.is_refused("xp", treasure=500)


async def test_level_up_works_once_even_with_the_xp_for_more(game):
    await game.ann.add("Brunn: the *Bold*", abilities="10 10 10 10 3 10")
    said = await game.gm("xp", treasure=9000)
    assert "3,999 XP" in said
    assert "5,001 lost" in said
    await game.gm("party edit", name="Brunn", xp=9000)
    await game.restart()

    game.dice.script = [2]
    risen = await game.ann.press(said, "Level up")
    assert "**level 2**" in risen
    assert "1d8 🎲 2 - 3 CON, at least 1 = **1**" in risen
    assert (await game.ann.press(said, "Level up")).refused
    assert (await sheets(game, "level"), await sheets(game, "max_hp")) == ([2], [11])
    assert "**level 3**" in await game.gm.press(risen, "Level up")


async def test_each_has_a_button_which_is_good_only_while_the_xp_is_there(game):
    await game.ann.add("Brunn", level=9)
    await game.bob.add("Pip", "thief")
    said = await game.gm("xp", treasure=240_000)
    assert (await game.ann.press(said, "Level up Pip")).refused
    risen = await game.ann.press(said, "Level up Brunn")
    assert "A flat 2 = **2**" in risen
    assert "Pip may **level up**" in risen
    assert list((await game.gm("xp")).buttons) == ["Level up"]
    await game.gm("undo")
    await game.gm("undo")
    assert (await game.bob.press(said, "Level up Pip")).refused
    await game.bob("party remove", name="Pip")
    assert (await game.bob.press(said, "Level up Pip")).refused


async def test_at_an_adnd_table_xp_gives_no_bonus_and_no_level(game):
    await game.gm("table settings", edition="2e")
    await game.ann.add("Brunn", abilities="18 10 10 10 10 10")
    said = await game.gm("xp", treasure=9000)
    assert "+**9,000**" in said
    assert "B/X" in said
    assert not said.buttons


async def test_the_largest_party_fits_one_message(game):
    await game.ann.add("Brunn")

    def fill(table):
        [one] = table["party"]
        table["party"] = [one | {"name": f"{'*' * 37} {n}", "away": n < 25} for n in range(50)]

    await edited(game, fill)
    said = await game.gm("xp", treasure=10**9)
    assert "÷ 25" in said
    assert not (await game.gm.press(said, next(iter(said.buttons)))).refused


async def test_a_level_says_so_where_a_typed_thac0_will_not_rise_with_it(game):
    await game.ann.add("Brunn", level=3, thac0=19)
    risen = await game.ann.press(await game.gm("xp", treasure=4000), "Level up")
    assert "clear:thac0" in risen
    assert "THAC0 17" in await game.ann("party edit", name="Brunn", clear="thac0")


@pytest.mark.parametrize(("had", "left"), [(7000, 2000), (9000, 2000), (500, 500)])
async def test_a_drain_lowers_xp_with_the_level_and_never_raises_it(game, had, left):
    await game.ann.add("Brunn", level=3)
    await game.gm("party edit", name="Brunn", xp=had)
    await game.gm("foes add", troops="1 wight")
    await game.gm("thac0", attacker="wight", target="Brunn", faces="20")
    assert (await sheets(game, "level"), await sheets(game, "xp")) == ([2], [left])
    assert "nothing to share" in await game.gm.is_refused("xp")
    await game.gm("undo")
    assert (await sheets(game, "level"), await sheets(game, "xp")) == ([3], [had])
