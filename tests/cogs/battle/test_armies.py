"""Armies that last from one battle to the next."""

import json

import pytest

from tests.cogs.battle.helpers import champion, forces, heroes, played_out, start


async def counts(game):
    return {name: force["count"] for name, force in (await forces(game)).items()}


async def test_an_armys_name_works_wherever_a_list_does(game):
    name = "Sword, Board and Bow"
    said = await game.gm("army save", name=name, troops="20 orcs and 2 ogres (AC 5, hp 19)")
    assert said.private
    assert name in await game.gm.suggest("battle start", "attackers", "swo")
    await start(game, f"5 wolves and {name.lower()}")
    assert await counts(game) == {"wolves": 5, "orcs": 20, "ogres": 2, "bandits": 100}
    await game.gm("foes add", troops=name)
    assert [foe["hp"] for foe in (await game.gm.export())["foes"]][-3:] == [4, 19, 19]


async def test_one_pasted_monster_is_saved_and_comes_as_a_champion(game):
    await game.gm("army save", name="Vex", troops="Vex the Grey, AC 9, HD 7, hp 23")
    await start(game)
    await champion(game, "Vex")
    assert (await heroes(game))["Vex the Grey"]["champion"]["foe"]["hp"] == 23


async def test_the_fled_return_the_dead_do_not_and_champions_keep_their_wounds(game):
    await start(game, "60 dwarves and 5 elves")
    await champion(game, "red dragon", spells="fireball")
    await game.gm("battle hero", action="fireball")
    await game.gm("battle adjust", force="red dragon", count="-9")
    await game.gm("battle adjust", force="elves", count="=0")
    await game.gm("battle adjust", force="dwarves", count="-10", status="fled")
    await game.gm("army save", name="Host", side="attackers")
    assert "**31**/40" in await game.gm("army show", name="host")
    await start(game, "Host")
    assert await counts(game) == {"dwarves": 50, "bandits": 100}
    dragon = (await heroes(game))["red dragon"]
    assert (dragon["champion"]["foe"]["hp"], dragon["spells"]) == (31, {"fireball": 1})
    await game.gm("foes add", troops="Host")
    assert (await game.gm.export())["foes"][-1]["hp"] == 31


@pytest.mark.parametrize("ends", [False, True])
async def test_the_siege_takes_four_commands_and_the_next_battle_a_press_and_one(game, ends):
    await game.ann.add("Brunn", level=6, ac="2", hp=38)
    await game.gm(
        "battle start",
        attackers="200 orcs and 10 ogres",
        defenders="80 footmen, 40 crossbowmen and the party",
    )
    await champion(game, "wizard, AC 9, HD 7", spells="2 fireball")
    await champion(game, "red dragon")
    await game.gm("battle orders", force="crossbowmen", cover=2)
    summary = await played_out(game)
    orcs = (await forces(game))["orcs"]
    if ends:
        summary = await game.gm("battle end")
    assert (await game.ann.press(summary, "Keep survivors")).refused
    assert "Kept **surviving attackers**" in await game.gm.press(summary, "Keep survivors")
    armies = (await game.gm.export())["armies"]
    await game.gm.press(summary, "Keep survivors")
    assert (await game.gm.export())["armies"] == armies
    await start(game, "surviving attackers")
    assert (await counts(game))["orcs"] == 200 - orcs["dead"]
    assert "out of date" in await game.gm.press(summary, "Keep survivors")


async def test_a_table_keeps_twenty_and_saving_over_one_says_what_it_was(game):
    for number in range(20):
        await game.gm("army save", name=f"Host {number}", troops="9 orcs")
    assert "20 armies" in await game.gm.is_refused("army save", name="More", troops="9 orcs")
    assert "It was 9 orcs" in await game.gm("army save", name="host 3", troops="5 elves")
    await game.gm("army delete", name="Host 4")
    assert "19 of 20" in await game.gm("army show")
    await game.ann.is_refused("army show")


@pytest.mark.parametrize(
    "options",
    [
        {"name": "Host"},
        {"name": "Host", "troops": "9 orcs", "side": "attackers"},
        {"name": "Host", "troops": "9 orcs and the party"},
        {"name": "the party", "troops": "9 orcs"},
        {"name": "20 orcs", "troops": "9 orcs"},
    ],
)
async def test_what_cannot_be_an_army_is_refused(game, options):
    await start(game)
    await game.gm.is_refused("army save", **options)


async def test_an_army_is_exported_and_an_empty_one_is_not_imported(game):
    await game.gm("army save", name="Host", troops="9 orcs")
    table = await game.gm.export()
    await game.gm("table import", file=("table.json", json.dumps(table).encode()))
    table["armies"][0]["companies"] = []
    said = await game.gm.is_refused("table import", file=("table.json", json.dumps(table).encode()))
    assert "nobody in it" in said


async def test_a_saved_monster_is_shown_with_its_powers(game):
    await game.gm("army save", name="Pit", troops="3 asps, AC 6, HD 2, D 1d4 + poison")
    assert "1d4 + poison" in await game.gm("army show", name="Pit")
