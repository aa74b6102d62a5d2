"""Armies that last from one battle to the next."""

import json

import pytest

from tests.cogs.battle.helpers import champion, counts, forces, heroes, played_out, start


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


async def test_a_table_keeps_a_hundred_and_saving_over_one_says_what_it_was(game):
    await game.gm("army save", name="Host", troops="9 orcs")
    table = await game.gm.export()
    table["armies"] += [table["armies"][0] | {"name": f"{'Host ' * 7}no {n}"} for n in range(99)]
    await game.gm("table import", file=("table.json", json.dumps(table).encode()))
    assert "100 armies" in await game.gm.is_refused("army save", name="More", troops="9 orcs")
    assert "It was 9 orcs" in await game.gm("army save", name="host", troops="5 elves")
    await game.gm("army delete", name="Host")
    said = await game.gm("army show")
    assert "99 of 100" in said
    assert (await said.read("dice.txt")).count(b"9 orcs") == 99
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


async def armies(game):
    return {
        army["name"]: {one["name"]: one["count"] for one in army["companies"]}
        | {one["foe"]["name"]: f"{one['foe']['hp']} hp" for one in army["champions"]}
        for army in (await game.gm.export())["armies"]
    }


async def lose(game, **losses):
    for name, count in losses.items():
        await game.gm("battle adjust", force=name.replace("_", " "), count=f"-{count}")


async def end_and_keep(game):
    ended = await game.gm("battle end")
    said, once = await game.gm.press(ended, "Keep survivors"), await armies(game)
    await game.gm.press(ended, "Keep survivors")
    assert await armies(game) == once
    return said


async def test_a_saved_army_keeps_its_losses_under_its_own_name(game):
    await game.gm("army save", name="Red Hand", troops="200 orcs, 10 ogres and a red dragon")
    await start(game, "the Red Hand and 5 wolves")
    await lose(game, orcs=58, ogres=10, red_dragon=9)
    said = await end_and_keep(game)
    assert said.private
    assert "Kept **Red Hand**: 142 orcs, red dragon\nIt lost 58 orcs, 10 ogres\n" in said
    assert await armies(game) == {
        "Red Hand": {"orcs": 142, "red dragon": "31 hp"},
        "surviving attackers": {"wolves": 5},
        "surviving defenders": {"bandits": 100},
    }
    assert "Red Hand" not in await game.ann("table log")
    await game.gm.press(said, "Undo")
    assert await armies(game) == {"Red Hand": {"orcs": 200, "ogres": 10, "red dragon": 1}}


async def test_an_army_that_is_wiped_out_is_gone(game):
    await game.gm("army save", name="Red Hand", troops="20 orcs")
    await start(game, "Red Hand")
    await lose(game, orcs=20)
    assert "**Red Hand** is wiped out" in await end_and_keep(game)
    assert list(await armies(game)) == ["surviving defenders"]


async def test_those_who_left_the_field_go_home_and_names_lose_their_letters(game):
    await game.gm("army save", name="Host", troops="30 orcs, 5 elves, 9 gnolls and a red dragon")
    await start(game, "50 orcs", "Host")
    await lose(game, orcs_B=4, elves=1, red_dragon=2)
    await game.gm("battle adjust", force="elves", status="removed")
    await game.gm("battle adjust", force="gnolls", rename="the guard", weapon="silver")
    await game.gm("battle leave", character="red dragon")
    await end_and_keep(game)
    assert (await armies(game))["Host"] == {
        "orcs": 26,
        "elves": 4,
        "the guard": 9,
        "red dragon": "38 hp",
    }
    assert "silver weapons" in await start(game, "Host")


async def test_an_army_that_is_fielded_twice_takes_the_losses_of_the_first(game):
    await game.gm("army save", name="Host", troops="30 orcs")
    await start(game, "Host", "Host")
    await lose(game, orcs=1, orcs_B=2)
    await end_and_keep(game)
    assert await armies(game) == {"Host": {"orcs": 29}, "surviving defenders": {"orcs B": 28}}


async def test_keeping_survivors_again_leaves_no_two_of_nearly_one_name(game):
    await start(game)
    await end_and_keep(game)
    await start(game, "surviving attackers and 5 elves", "9 orcs")
    await lose(game, dwarves=10)
    assert "It was 100 bandits" in await end_and_keep(game)
    assert await armies(game) == {
        "surviving attackers": {"dwarves": 30, "elves": 5},
        "surviving defenders": {"orcs": 9},
    }
    await start(game, "7 gnolls", "surviving attackers")
    await end_and_keep(game)
    assert (await armies(game))["surviving attackers"] == {"dwarves": 30, "elves": 5}
    assert (await armies(game))["surviving gnolls"] == {"gnolls": 7}


async def test_a_side_can_be_saved_after_the_end_until_the_next_battle(game):
    assert "no battle" in await game.gm.is_refused("army save", name="Host", side="attackers")
    await game.gm("army save", name="Clan", troops="40 dwarves")
    await start(game, "Clan and 5 elves")
    await lose(game, dwarves=10)
    await game.gm("battle end")
    await game.gm("table import", file=("table.json", json.dumps(await game.gm.export()).encode()))
    await game.gm("army save", name="Host", side="attackers")
    assert await armies(game) == {"Clan": {"dwarves": 40}, "Host": {"dwarves": 30, "elves": 5}}


@pytest.mark.parametrize("name", ["Red Hand", "the Red Hand"])
async def test_only_the_gms_own_requests_know_an_army(game, name):
    async def as_a_player():
        return [
            (await game.ann.tries("battle odds", attackers=name, defenders="9 elves")).text,
            (await game.ann.tries("swarm", attackers=name, ac="5")).text,
            await game.ann.suggest("battle odds", "attackers", "Red H"),
        ]

    await game.gm("army save", name="Other", troops="9 elves")
    unknown = await as_a_player()
    await game.gm("army save", name="Red Hand", troops="200 orcs")
    assert await as_a_player() == unknown
    assert unknown[0].startswith("⚠")
    assert "200 orcs against" in await game.gm("battle odds", attackers=name, defenders="9 elves")
    assert "200 orcs" in await game.gm("swarm", attackers=name, ac="5")
