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


async def test_gold_is_kept_from_the_roll_and_added_to_spent_and_set(game):
    await game.ann("party roll", name="Brunn", class_="thief", faces="4 " * 19 + "1 2 6")
    for change, left in [("+50", 140), ("−12 gp", 128), ("=1,200", 1200), ("-1200", 0)]:
        assert f"**{left:,}** gp" in await game.ann("party edit", name="Brunn", gold=change)
    for change, cause in {
        "-1": "only 0",
        "5": "ambiguous",
        "+1.5": "whole",
        f"+{10**13}": "limited",
    }.items():
        assert cause in await game.ann.is_refused("party edit", name="Brunn", gold=change)


async def test_notes_stay_text_and_can_be_cleared(game):
    await game.ann.add("Brunn")
    await game.ann("party edit", name="Brunn", notes="rope,\n**key**")
    assert r"**Notes** rope, \*\*key\*\*" in await game.bob("party show", name="Brunn")
    await game.ann("party edit", name="Brunn", clear="notes")
    assert "Notes" not in await game.bob("party show", name="Brunn")


async def test_the_fullest_sheet_is_shown(game):
    await game.ann.add("*" * 40, "cleric/MU/thief", level=14)
    spells = ", ".join(f"{'zq' * 17} {a}{b}" for a in "abcdefgh" for b in "abcdefghij")
    assert "Changed" in await game.ann("party edit", name="*" * 40, notes="*" * 500, spells=spells)
    assert "AC 9" in await game.ann("party show", name="*" * 40)


async def test_several_names_or_the_party_go_away_and_behind(game):
    async def flags(name):
        return [one[name] for one in (await game.gm.export())["party"]]

    await game.gm("table settings", edition="bx")
    for player, name in [(game.ann, "Brunn"), (game.ann, "Hob"), (game.bob, "Pip")]:
        await player.add(name)
    assert "**Behind**: Brunn, Hob" in await game.ann(
        "party edit", name="brunn and hob", behind=True
    )
    await game.ann.is_refused("party edit", name="Hob, Pip", away=True)
    await game.gm.is_refused("party edit", name="Hob, Nobody", away=True)
    assert "at once" in await game.gm.is_refused("party edit", name="party", level=2)
    await game.gm("party edit", name="Hob, Pip", away=True)
    assert (await flags("away"), await flags("behind")) == (
        [False, True, True],
        [True, True, False],
    )
    await game.gm("party edit", name="party", away=False)
    assert await flags("away") == [False] * 3
    await game.gm("undo")
    assert await flags("away") == [False, True, True]


async def test_the_first_hit_die_may_be_at_its_highest(game):
    await game.gm("table settings", first_hp="max")
    # Every score is 15, and no face is taken for the hit die.
    await game.ann("party roll", name="Brunn", class_="cleric", faces="5 " * 18 + "1 1 1")
    assert {"max_hp": 6 + 1, "gold": 30}.items() <= (await member(game)).items()


async def test_each_weapon_has_its_own_kind_and_plus(game):
    await game.ann.add("Brunn", damage="sword +1", missile="long bow")
    await game.gm("foes add", troops="1 gargoyle, hp 50")

    async def blow(**options):
        return await game.ann("thac0", target="gargoyle", faces="20 3", **options)

    # THAC0 19 against AC 5.
    sword, arrow = await blow(), await blow(missile=True)
    assert all(told in sword for told in ("needs 13", "= **4**"))
    assert all(told in arrow for told in ("needs 14", "**immune**"))
    await game.ann("party edit", name="Brunn", damage="silver dagger", missile="long bow +2")
    dagger, arrow = await blow(), await blow(missile=True)
    assert all(told in dagger for told in ("needs 14", "**immune**"))
    assert "needs 12" in arrow
    assert (await game.gm.export())["foes"][0]["hp"] < 46


async def test_the_advice_for_strength_keeps_a_weapons_kind(game):
    said = await game.ann.add("Brunn", damage="flaming sword +1", abilities="STR 13")
    assert "bonus:2 damage:1d8+2 magic fire`" in said
    await game.ann("party edit", name="Brunn", bonus=2, damage="1d8+2 magic fire")
    expected = {"bonus": 2, "plus": 1, "weapon": "magic", "element": "fire"}
    assert expected.items() <= (await member(game)).items()


async def test_the_sheet_shows_effects_and_the_spells_that_are_left(game):
    await game.ann.add("Ida", "magic-user", level=3)
    await game.ann("cast", spell="shield")
    said = await game.bob("party show", name="Ida")
    assert "Left: 1st ×1 · 2nd ×1" in said
    assert "**Effects** shield for 2 turns" in said
    await game.ann("party edit", name="Ida", spells="shield, sleep, web")
    assert "Left: sleep, web" in await game.bob("party show", name="Ida")
