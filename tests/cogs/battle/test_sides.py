"""Whole sides in one line, and who may change them."""

import pytest

from tests.cogs.battle.helpers import forces, heroes, played_out, start, volleys


async def test_a_list_brings_each_force_and_the_party(game):
    await game.ann.add("Brunn")
    await game.bob.add("Pip")
    await game.bob("party hp", name="Pip", change="=0")
    said = await start(game, "200 orcs, 10 ogres and 2 trolls", "60 dwarves and the party")
    assert "**200 orcs, 10 ogres, 2 trolls** against **60 dwarves, Brunn**" in said
    assert "Left out: Pip (dead)" in said
    said = await game.gm("battle add", side="defenders", troops="1 elves and 5 orcs")
    assert "**1 elf, 5 orcs B** join" in said
    assert [one["count"] for one in (await forces(game)).values()] == [200, 10, 2, 60, 1, 5]
    assert list(await heroes(game)) == ["Brunn"]


@pytest.mark.parametrize("side", ["party", "The Party", "brunn"])
async def test_a_side_may_be_heroes_alone(game, side):
    await game.ann.add("Brunn", level=9, ac="0", hp=90)
    assert "Next: **Brunn**" in await start(game, side, "9 orcs")
    said = await game.gm("battle play", until="end")
    assert "**The attackers win**" in said
    assert "picture.png" in said.files


async def test_the_odds_take_lists_and_heroes_alone(game):
    await game.ann.add("Brunn")
    said = await game.ann("battle odds", attackers="the party", defenders="2 orcs and 1 wolf")
    assert "Brunn against 2 orcs, 1 wolf" in said
    assert "Chance of falling: Brunn" in said


async def test_heroes_may_face_heroes_with_no_troops_at_all(game):
    await game.ann.add("Brunn")
    await game.bob.add("Grim")
    assert "both sides" in await game.gm.is_refused(
        "battle start", attackers="the party", defenders="Grim"
    )
    await start(game, "Brunn", "Grim")
    assert "picture.png" in (await played_out(game)).files


@pytest.mark.parametrize(
    ("troops", "order"),
    [
        ("30 archers behind cover", "cover:2"),
        ("9 orcs, 30 archers under cover", "cover:2"),
        ("40 archers behind a wall", "cover:2"),
        ("40 archers behind the battlements", "cover:2"),
        ("9 orcs and 40 archers behind", "behind:True"),
        ("9 orcs and 40 archers behind the orcs", "behind:True"),
    ],
)
async def test_a_position_is_an_order_and_no_name(game, troops, order):
    said = await game.gm.is_refused("battle start", attackers=troops, defenders="9 orcs")
    assert f"`/battle orders force:archers {order}`" in said


async def test_typed_hit_points_are_read_back_to_the_gm_alone(game):
    said = await start(game, "2 trolls (AC 4; HD 6+3; 30hp/28hp)")
    assert said.private
    assert "HD 6+3" in said
    assert "hit points count only for a `/battle champion`" in said
    assert not said.then.private
    assert "**2 trolls** against" in said.then
    assert "30" not in said.then
    assert "2 trolls attack" in await game.gm.press(said.then, "Next")


async def test_one_takes_the_singular(game):
    said = await start(game, "1 dwarves")
    assert "**1 dwarf** against" in said
    assert "**1** dwarf\n" in said
    assert "**1 ogre** joins" in await game.gm("battle add", side="attackers", troops="1 ogre")


async def test_a_monster_with_no_damage_deals_none(game):
    await start(game, "200 shriekers")
    assert "No attack that does damage" in await game.gm("battle attack")
    assert (await forces(game))["bandits"]["dead"] == 0


async def test_those_beyond_twice_what_should_do_go_on_to_the_next(game):
    await start(game, "1000 bandits", "1 peasant, AC 9")
    await game.gm("battle add", side="defenders", troops="500 orcs")
    await game.gm("battle orders", force="orcs", behind=True)
    # Half of them hit, and a d6 is worth three quarters of a kill: 2 / 0.375 rounds up to 6.
    said = await game.gm("battle attack", faces="6 6 6")
    assert volleys(said) == ["6 bandits attack the peasant", "994 bandits attack the orcs"]
    await game.gm("undo")
    said = await game.gm("battle attack", faces="1 1 1")
    assert volleys(said) == ["6 bandits attack the peasant", "994 bandits attack the peasant"]
    await game.gm("undo")
    assert volleys(await game.gm("battle attack", target="peasant")) == [
        "1,000 bandits attack the peasant"
    ]


async def test_a_hero_who_is_behind_is_passed_over_while_there_is_anyone_else(game):
    await game.ann.add("Brunn", hp=200)
    await game.bob.add("Ysolde", "magic-user", hp=300)
    await game.bob("party edit", name="Ysolde", behind=True)
    await start(game, "100 bandits", "the party")
    assert volleys(await game.gm("battle attack")) == ["20 bandits attack Brunn"]
    await game.gm("undo")
    await game.ann("battle leave")
    assert volleys(await game.gm("battle attack")) == ["20 bandits attack Ysolde"]


@pytest.mark.parametrize(
    ("change", "may"),
    [
        ({"count": "-5"}, True),
        ({"count": "=0"}, True),
        ({"rename": "the brave"}, True),
        ({"status": "fled"}, True),
        ({"ac": "9", "damage": "1d4", "morale": 5, "bonus": -1}, True),
        ({"count": "=100000"}, False),
        ({"count": "full"}, False),
        ({"count": "-5", "hd": "100"}, False),
        ({"hd": "1+2"}, False),
        ({"ac": "0"}, False),
        ({"bonus": 1}, False),
        ({"damage": "4"}, False),
        ({"damage": "1d8/1d8"}, False),
        ({"morale": 0}, False),
        ({"status": "standing"}, False),
    ],
)
async def test_making_a_force_stronger_is_the_gms(game, change, may):
    await start(game)
    troops = "20 guards, AC 5, HD 1+0, 1d8, ML 8"
    await game.gm("battle add", side="attackers", troops=troops, player=game.ann)
    await game.gm("battle adjust", force="guards", count="-1")
    assert (await game.ann.tries("battle adjust", force="guards", **change)).refused != may


async def test_a_player_joins_once_and_the_log_has_the_values(game):
    await game.ann.add("Ysolde", "magic-user", 6)
    await start(game)
    await game.ann("battle join", side="attackers", spells="2 fireballs")
    await game.ann("battle leave")
    await game.ann.is_refused("battle join", side="attackers", spells="9 fireballs")
    await game.ann.is_refused("battle join", side="defenders")
    await game.gm("battle adjust", force="dwarves", count="=0")
    assert "decided" in await game.ann.is_refused("battle join", side="attackers")
    await game.gm("party hp", name="Ysolde", change="=0")
    assert "dead" in await game.gm.is_refused("battle join", side="attackers", character="Ysolde")
    log = await game.bob("table log")
    assert "with 2 fireball" in log
    assert "count =0" in log


async def test_orders_for_or_at_the_destroyed_are_refused_and_not_shown(game):
    await start(game, "40 dwarves and 5 elves", "100 bandits and 5 orcs")
    await game.gm("battle orders", force="dwarves", target="orcs")
    assert "against orcs" not in await game.gm("battle adjust", force="orcs", count="=0")
    assert "destroyed" in await game.gm.is_refused("battle orders", force="elves", target="orcs")
    assert "destroyed" in await game.gm.is_refused("battle orders", force="orcs", hold=True)


async def test_a_target_is_suggested_from_the_other_side(game):
    await start(game, "40 dwarves and 5 elves", "100 bandits and 5 orcs")
    assert await game.gm.suggest("battle attack", "target") == ["bandits", "orcs"]
    await game.gm("battle pass")
    assert await game.gm.suggest("battle orders", "target") == ["dwarves", "elves", "any"]


async def test_a_player_takes_cover_but_a_fortress_is_the_gms(game):
    await start(game)
    await game.gm("battle add", side="attackers", troops="20 elves", player=game.ann)
    await game.ann("battle orders", force="elves", cover=4)
    await game.ann.is_refused("battle orders", force="elves", cover=20)


async def test_a_name_of_ones_own_stays_as_it_was_typed(game):
    await game.gm("army save", name="Herald", troops="Barnabas, AC 5")
    assert "**1 Barnabas** against" in await start(game, "Herald")
    assert "1 Barnabas attacks" in await game.gm("battle attack")
    await game.gm("battle champion", side="defenders", troops="1 Carmen, AC 5")
    assert list(await heroes(game)) == ["Carmen"]
    await game.gm("foes add", troops="Herald")
    assert [foe["name"] for foe in (await game.gm.export())["foes"]] == ["Barnabas"]
    assert "Herald" not in await game.ann("table log")


async def test_a_player_is_offered_the_enemy_whoevers_turn_it_is(game):
    await game.ann.add("Brunn")
    await start(game, "40 dwarves and the party", first="defenders")
    assert await game.ann.suggest("battle hero", "target") == ["bandits"]
