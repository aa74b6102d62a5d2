"""`/party show` for every class at every level, XP, and modifiers that a sheet lacks."""

import json
import re
from pathlib import Path

import pytest

from tests.cogs.party.helpers import exported_rows, member, sheet_file
from tests.game.helpers import CLASSES, rows

TABLES = json.loads(Path(__file__).parents[2].joinpath("data/tables.json").read_text())["bx"]
TURNING = rows("turning")
SKILLS = {
    "climb_sheer_surfaces": "climb {}%",
    "find_remove_treasure_traps": "traps {}%",
    "hear_noise": "hear {}-in-6",
    "hide_in_shadows": "hide {}%",
    "move_silently": "move silently {}%",
    "open_locks": "open locks {}%",
    "pick_pockets": "pick pockets {}%",
}


def at_level(table, name, level):
    return [figure for first, figure in TABLES[table][name] if first <= level][-1]


def line(said, title):
    return next((one for one in said.text.splitlines() if one.startswith(f"**{title}**")), "")


@pytest.mark.parametrize("name", CLASSES)
async def test_the_sheet_at_every_level(game, name):
    levels = list(enumerate(CLASSES[name]["levels"], 1))
    party = ({"name": f"No {n}", "class": name, "level": n, "ac": 9, "hp": 5} for n, _ in levels)
    await game.ann("party import", file=sheet_file(*party))
    for level, row in levels:
        said = await game.ann("party show", name=f"No {level}")
        saves = zip(TABLES["save_order"], at_level("saves_by_class", name, level), strict=True)
        expected = [
            f"THAC0 {at_level('thac0_by_class', name, level)} ",
            f"XP **{row['xp']:,}**",
            *(f"level {n} at {ahead['xp']:,}" for n, ahead in levels[level : level + 1]),
            *(f"{peril} {need}" for peril, need in saves),
        ]
        for skills in CLASSES[name].get("skills", [])[level - 1 : level]:
            expected += [form.format(skills[skill]) for skill, form in SKILLS.items()]
        assert [one for one in expected if one not in said] == []
        assert bool(line(said, "Skills")) == (name == "thief")

        spells = re.findall(r"×(\d+)", line(said, "Spells a day"))
        assert list(map(int, spells)) == row.get("spells", [])
        turning = TURNING[min(level, 11) - 1]["by_hd"].values() if name == "cleric" else []
        needs = re.findall(r"HD \*\*(\w+)\*\*", line(said, "Turning"))
        assert needs == [need for need in turning if need != "—"]


async def test_xp_starts_at_the_levels_least_and_is_edited_imported_and_exported(game):
    await game.ann.add("Brunn", level=3)
    assert (await member(game))["xp"] == 4000
    assert not (await game.ann("party edit", name="Brunn", xp=7999)).buttons
    assert (await exported_rows(game))[0]["xp"] == "7999"
    assert "takes 4,000" in await game.ann("party edit", name="Brunn", xp=400)

    said = await game.ann("party import", file=sheet_file({"name": "Brunn", "XP": "8,000"}))
    assert "Level up" in said.buttons
    assert "Level up" in (await game.ann("party show")).buttons
    await game.ann.press(await game.ann("party show", name="Brunn"), "Level up")
    assert {"level": 4, "xp": 8000}.items() <= (await member(game)).items()


@pytest.mark.parametrize(
    ("typed", "edit"),
    [
        ({"abilities": "STR 15"}, "bonus:1 damage:1d6+1"),
        ({"abilities": "STR 5", "damage": "1d8"}, "bonus:-2 damage:1d8-2"),
        ({"abilities": "STR 15", "damage": "1d8+1"}, "bonus:1"),
        ({"abilities": "STR 16", "damage": "sword +1"}, "bonus:3 damage:1d8+3"),
        ({"abilities": "STR 15", "damage": "sword", "bonus": 1}, "damage:1d8+1"),
        ({"abilities": "DEX 16", "ac": "chain", "missile": "sling"}, "ac:3 missile:1d4, +2"),
    ],
)
async def test_a_modifier_that_was_not_typed_is_offered_and_not_applied(game, typed, edit):
    assert f"`/party edit name:Brunn {edit}`" in await game.ann.add("Brunn", **typed)
    magic = typed.get("damage") == "sword +1"
    assert (await member(game))["bonus"] == typed.get("bonus", magic)
    options = dict(re.findall(r"(\w+):(.+?)(?= \w+:|$)", edit))
    options |= {"bonus": int(options["bonus"])} if "bonus" in options else {}
    assert "lack" not in await game.ann("party edit", name="Brunn", **typed | options)


@pytest.mark.parametrize(
    "typed",
    [
        {"abilities": "9 18 18 12 18 18"},
        {"abilities": "STR 15", "bonus": 1, "damage": "1d8+1"},
        {"abilities": "DEX 16", "ac": "3", "missile": "1d6, +2"},
    ],
)
async def test_figures_that_lack_nothing_get_no_advice(game, typed):
    assert "/party edit" not in await game.ann.add("Brunn", **typed)


@pytest.mark.parametrize(
    ("ac", "move"),
    [
        ("none", 40),
        ("shield", 40),
        ("Leather Armour and shield", 30),
        ("chainmail +1", 20),
        ("2 (plate and shield)", 20),
        ("2", None),
    ],
)
async def test_armour_given_by_name_sets_the_move(game, ac, move):
    await game.ann.add("Brunn", ac=ac)
    assert (await member(game))["move"] == move
    assert f"move {move or 30} feet" in await game.ann("party show", name="Brunn")


async def test_a_typed_move_stands_until_other_armour_is_named(game):
    await game.ann.add("Brunn", ac="chain")
    for edit, move in [
        ({"ac": "4"}, 20),
        ({"ac": "plate", "move": 10}, 10),
        ({"ac": "leather"}, 30),
        ({"move": 0}, 0),
    ]:
        assert f"move {move} feet" in await game.ann("party edit", name="Brunn", **edit)


@pytest.mark.parametrize(("name", "move"), [("fighter", 20), ("thief", 30), ("MU", 40)])
async def test_a_rolled_kit_sets_the_move(game, name, move):
    await game.ann("party roll", name="Brunn", class_=name)
    assert (await member(game))["move"] == move
