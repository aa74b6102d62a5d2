"""`/wandering`: a GM's own tables."""

import re

import pytest

from tests.cogs.dungeon.helpers import CALM, edited, in_public, messages

FOREST = "1-2 1d6 wolves; 3 2d4 bandits; 4-6 1 owl bear"


async def save(game, rows=FOREST, name="forest"):
    return await game.gm.tries("wandering save", name=name, rows=rows)


@pytest.mark.parametrize(
    ("rows", "die", "met"),
    [
        (
            FOREST,
            "1d6",
            {"1 4": "4 wolves", "2 1": "1 wolf", "3 4 3": "7 bandits", "6": "1 owl bear"},
        ),
        (
            "3 orcs; 2 wolves; goblins",
            "1d3",
            {"1": "3 orcs", "2": "2 wolves", "3 1 2": "3 goblins"},
        ),
        ("1-4 orcs; 2-8 wolves", "1d2", {"1 3": "3 orcs", "2 4 4": "8 wolves"}),
        ("2: 1 ogre; 1. goblins;", "1d2", {"1 1 1": "2 goblins", "2": "1 ogre"}),
        ("2-6 1 orc; 7–12 1 ogre", "2d6", {"3 3": "1 orc", "3 4": "1 ogre"}),
        ("01-95 1 orc; 96-00 1d2x10 rats, AC 9", "1d100", {"95": "1 orc", "100 2": "20 rats"}),
        ("1 2 zorks (AC 5; HD 2); 2 3 imps: AC 4; HD 1; ML 7", "1d2", {"2": "3 imps"}),
        ("1d4 orcs and 1 ogre", "1d1", {"1 2": "2 orcs"}),
        ("1d4-1 orcs; 1 orc", "1d2", {"1 1": "1 orc"}),
    ],
)
async def test_the_rows_give_the_die_and_each_roll_its_monsters(game, rows, die, met):
    game.dice.script = [2]
    said = await save(game, rows)
    game.dice.script = []
    assert f"Saved **forest** · {die} ·" in said
    assert " = " not in said
    for faces, who in met.items():
        said = await game.gm("encounter", foes="Forest", faces=f"{faces} {CALM}")
        assert f"**{who}**" in said
        assert "the rest rolled" not in said


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1-2 1 orc; 4-6 1 ogre", "no row is for a roll of 3"),
        ("2-3 1 orc; 4-6 1 ogre", "no row is for a roll of 1"),
        ("1-3 1 orc; 3-6 1 ogre", "two are for a roll of 3"),
        ("1 1 orc; 4-2 1 ogre", "upwards"),
        ("0 1 orc", "upwards"),
        ("1-200 1 orc", "100"),
        ("1 1 orc; 2 3 snarks", "Row 2"),
        ("the party", "Row 1"),
        (";", "1 to 100 rows"),
    ],
)
async def test_a_faulty_table_is_refused_and_the_old_one_is_kept(game, rows, cause):
    await game.ann.add("Brunn")
    await save(game)
    before, said = await game.gm.export(), await save(game, rows)
    assert said.refused
    assert cause in said
    assert await game.gm.export() == before


async def test_a_name_may_hide_nothing_else_that_an_encounter_takes(game):
    await game.gm("army save", name="room 3", troops="4 orcs")
    for name in ("goblins", "Room 3", "2 orcs", "party", "standard"):
        assert "cannot name" in await save(game, name=name)


async def test_a_file_has_a_row_on_each_line_and_outlives_the_armies_that_it_names(game):
    await game.gm("army save", name="patrol", troops="4 orcs, hp 3")
    file = ("t.txt", "\ufeff1\t2 zorks: AC 5; HD 2\r\n\r\n2-4\tpatrol\r\n".encode())
    assert "1d4" in await game.gm("wandering save", name="caves", file=file)
    await game.gm("army delete", name="patrol")
    assert "**4 orcs**" in await game.gm("encounter", foes="caves", faces="4")
    await game.gm.is_refused("wandering save", name="caves")
    await game.gm.is_refused("wandering save", name="caves", file=("t.txt", b"\xff\xfe1"))
    await game.gm.is_refused("wandering save", name="caves", file=("t.txt", b"1 orc\n" * 101))


async def test_the_dungeon_rolls_on_it_until_it_is_deleted_or_changed(game):
    await save(game)
    told, public = messages(await game.gm("dungeon start", wandering="for"))
    assert told.private, "anyone can read the options behind a public reply"
    await game.gm.press(public, "Turn")
    assert "**1 owl bear**" in await game.gm("dungeon turn", faces="1 5")
    await game.gm("dungeon start", level=2)
    assert "forest table" in await game.gm("encounter")
    assert "Level 3 table" in await game.gm("encounter", level=3)
    assert "in use" in await game.gm("wandering show")

    assert not in_public(await game.gm("dungeon start", wandering="standard"))
    assert "Level 2 table" in await game.gm("encounter")
    await game.gm("dungeon start", wandering="forest")
    assert "the level's table" in await game.gm("wandering delete", name="forest")
    assert "Level 2 table" in await game.gm("encounter")
    assert "/wandering save" in await game.gm("wandering show")


async def test_only_the_gm_sees_them(game):
    await game.gm("table settings", edition="bx")
    asked = [await save(game), await game.gm("wandering show", name="forest")]
    assert "`1-2` **1d6 wolves**" in asked[1]
    asked += [await game.gm("dungeon start", wandering="forest"), await game.gm("dungeon show")]
    seen = [*map(in_public, asked), await game.ann("table log")]
    seen += [await game.ann.is_refused(command) for command in ("wandering show", "encounter")]
    seen += [
        await game.ann.suggest("encounter", "foes"),
        await game.ann.suggest("wandering show", "name"),
    ]
    assert not re.search("forest|1d6 wolves", repr(seen))
    assert "forest" in await game.gm.suggest("encounter", "foes", "fo")


@pytest.mark.parametrize(
    "damage",
    [
        lambda own: own.update(dice=4),
        lambda own: own["rows"].reverse(),
        lambda own: own["rows"][0]["kinds"][0].update(dice="wolves"),
        lambda own: own["rows"][0]["kinds"][0]["monsters"].update(individual=True),
    ],
)
async def test_one_that_could_not_be_rolled_on_is_refused_on_import(game, damage):
    await save(game)
    assert not (await edited(game, lambda _: None)).refused
    assert (await edited(game, lambda table: damage(table["wandering"][0]))).refused


async def test_words_left_over_are_asked_about_once_and_never_on_a_roll(game):
    asked = await save(game, "1d4 zorks, AC 5, HD 2, frobnicate 17")
    assert "frobnicate" in asked
    assert "Saved" in await game.gm.press(asked, "Use it")
    assert "zork" in await game.gm("encounter", foes="forest")
    await game.gm("dungeon start", wandering="forest")
    assert "**2 zorks**" in await game.gm("dungeon turn", count=2, faces="1 1 2")
