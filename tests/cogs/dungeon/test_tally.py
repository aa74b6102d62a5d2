"""The tally, however foes are defeated. An orc or a skeleton is worth 10 XP."""

import pytest


async def tally(game):
    return (await game.gm.export())["earned"]


async def test_the_tally_survives_clearing_follows_undo_and_starts_again(game):
    await game.ann.add("Brunn")
    await game.gm("foes add", troops="4 orcs")
    await game.gm("foes hp", name="orc 1", change="=0")
    await game.gm("foes hp", name="orc 1", change="full")
    await game.gm("foes hp", name="orc 1", change="=0")
    await game.gm("foes status", name="orc 2", status="fled")
    await game.gm("foes hp", name="orc 3", change="=0")
    await game.gm("undo")
    await game.gm("foes clear")
    assert "20 for foes" in await game.gm("xp")
    assert "nothing to share" in await game.gm.is_refused("xp")
    await game.gm("undo")
    assert "20 for foes - 5 extra = 15" in await game.gm("xp", extra=-5)
    await game.gm.is_refused("xp", extra=-5)


@pytest.mark.parametrize("count", [6, 600])
async def test_the_burnt_and_the_routed_are_counted_in_a_horde_as_out_of_one(game, count):
    await game.ann.add("Brunn")
    await game.gm("foes add", troops=f"{count} orcs")
    await game.gm("foes hp", name="4 orcs", change="-20")
    assert await tally(game) == 40
    await game.gm("morale", who="orcs", faces="6 6")
    assert await tally(game) == 10 * count
    await game.gm("undo")
    assert await tally(game) == 40
    await game.gm("foes status", name="orcs", status="fled")
    await game.gm("foes status", name="orcs", status="standing")
    await game.gm("foes hp", name="orcs", change="=0")
    await game.gm("foes clear")
    assert f"**{10 * count:,} XP**" in await game.gm("xp")


@pytest.mark.parametrize("count", [8, 800])
@pytest.mark.parametrize(("level", "faces"), [(1, "6 6 2 3"), (4, "2 3")], ids=["turn", "destroy"])
async def test_the_turned_are_counted(game, count, level, faces):
    await game.ann.add("Osric", "cleric", level)
    await game.gm("foes add", troops=f"{count} skeletons")
    await game.ann("turn-undead", target="skeletons", faces=faces)
    assert await tally(game) == 50


async def test_a_secret_roll_and_foes_who_are_merely_removed_earn_nothing(game):
    await game.gm("foes add", troops="2 orcs, hp 1")
    await game.gm("thac0", target="orc 1", faces="20 6", secret=True)
    await game.gm("foes clear")
    assert await tally(game) == 0


async def test_a_pasted_monster_is_worth_what_it_says_or_else_its_hit_dice(game):
    await game.gm("foes add", troops="1 gloom, AC 5, HD 2, XP 77")
    await game.gm("foes add", troops="1 murk, AC 5, HD 3*")
    await game.gm("foes hp", name="gloom", change="=0")
    await game.gm("foes hp", name="murk", change="=0")
    assert await tally(game) == 77 + 35 + 15
