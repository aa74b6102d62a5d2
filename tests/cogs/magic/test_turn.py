"""`/turn-undead`."""

import pytest

from tests.cogs.magic.helpers import foes, horde


async def cleric_against(game, troops, level=1):
    await game.ann.add("Osric", "cleric", level=level)
    await game.gm("foes add", troops=troops)


async def test_one_roll_is_held_against_each_kind(game):
    await cleric_against(game, "1 wight, 1 ghoul, 2 zombies, 1 orc, 2 skeletons")
    said = await game.ann("turn-undead", faces="4 5 2 3")
    assert "2 skeletons · needs 7 → **Success**" in said
    assert "2 zombies · needs 9 → **Success**" in said
    assert "ghoul 1 · needs 11 → **Failure**" in said
    assert "wight 1 · too strong" in said
    fled = [status == "fled" for status in await foes(game, "status")]
    assert fled == [False, False, True, False, False, True, True]

    await game.ann("undo")
    assert "not needed" in await game.ann("turn-undead", faces="3 3 6 6")
    assert "fled" not in await foes(game, "status")


async def test_at_least_one_gives_way(game):
    await cleric_against(game, "2 wraiths", level=3)
    assert "wraith 1 is **turned**" in await game.ann("turn-undead", faces="5 6 1 1")


@pytest.mark.parametrize("faces", ["3 4", "1 1 3 4"])
async def test_with_no_number_to_reach_only_the_hit_dice_count(game, faces):
    await cleric_against(game, "100 skeletons", level=4)
    assert "7 skeletons are **destroyed**" in await game.ann("turn-undead", faces=faces)
    assert await horde(game) == {("standing", 0): 7, ("standing", 4): 93}


async def test_it_takes_a_cleric_or_a_level_and_the_undead(game):
    await cleric_against(game, "2 orcs")
    await game.ann.add("Brunn")
    assert "undead" in await game.ann.is_refused("turn-undead")
    await game.gm("foes add", troops="2 skeletons")
    await game.ann.is_refused("turn-undead", target="orcs")
    assert "no cleric" in await game.ann.is_refused("turn-undead", character="Brunn")
    said = await game.ann("turn-undead", secret=True, faces="6 6")
    assert "Osric" in said
    assert "fled" not in await foes(game, "status")
    await game.ann("turn-undead", character="Brunn", level=2, target="skeleton 2")
    assert (await foes(game, "status"))[2:] == ["standing", "fled"]


async def test_with_no_foes_the_roll_is_held_against_the_whole_row(game):
    said = await game.ann("turn-undead", level=1, faces="4 4 2 2")
    assert "HD 1 · needs 7 → **Success**\nHD 2 · needs 9 → **Failure**" in said
    assert "= **4** Hit Dice" in said


async def test_the_gm_may_name_undead_of_their_own_making(game):
    await cleric_against(game, "2 gloamers, AC 7, HD 1")
    assert "the GM can" in await game.ann.is_refused("turn-undead", target="gloamers")
    await game.gm("turn-undead", character="Osric", target="gloamers", faces="4 3 1 1")
    assert await foes(game, "status") == ["fled", "fled"]
