"""Monsters' defences, and the house rules for wounds. Figures are from the B/X data."""

import pytest

from tests.cogs.combat.helpers import brunn_against, exported, hit_points_of_foes


async def taken(game, command, **options):
    """By the first foe, and the reply."""
    [before, *_] = await hit_points_of_foes(game)
    said = await game.gm(command, **options)
    return before - (await hit_points_of_foes(game))[0], said


@pytest.mark.parametrize(
    ("monster", "spell"), [("fire giant", "fireball"), ("gelatinous cube", "lightning")]
)
async def test_a_spell_does_nothing_to_a_monster_that_is_immune(game, monster, spell):
    await game.gm("foes add", troops=f"1 {monster}")
    damage, said = await taken(game, "cast", spell=spell, level=2, faces="6 6")
    assert damage == 0
    assert "**immune**" in said


async def test_a_red_dragon_always_saves_against_a_fireball(game):
    await game.gm("foes add", troops="1 red dragon")
    damage, said = await taken(game, "cast", spell="fireball", level=6, faces="6 6 6 6 6 6")
    assert damage == 18
    assert "always saves · takes 18" in said


@pytest.mark.parametrize(
    ("monster", "weapon", "expected"),
    [
        ("mummy", "1d8 fire", 4),
        ("mummy", "1d8 magic", 4),
        ("mummy", "1d8", 0),
        ("wraith", "1d8 silver", 4),
        ("wraith", "sword +1", 9),
        ("wraith", "sword", 0),
        ("gargoyle", "1d8", 0),
        ("black pudding", "sword +1", 0),
        ("black pudding", "burning oil", 8),
        ("red dragon", "burning oil", 0),
    ],
)
async def test_what_a_weapon_that_rolls_eight_does(game, monster, weapon, expected):
    await brunn_against(game, f"1 {monster}")
    options = {"attacker": "Brunn", "target": monster, "damage": weapon, "faces": "20 8"}
    assert (await taken(game, "thac0", **options))[0] == expected


async def test_a_plain_weapon_is_told_how_to_say_that_it_is_more(game):
    await brunn_against(game, "1 gargoyle")
    assert "damage:sword +1" in await game.ann("thac0", target="gargoyle", faces="20 8")
    await game.ann("party edit", name="Brunn", damage="sword +1", missile="long bow")
    said = await game.ann("thac0", target="gargoyle", faces="20 3")
    assert "needs 11" in said
    assert "= **4** damage" in said
    assert "**immune**" in await game.ann("thac0", target="gargoyle", missile=True, faces="20 3")


async def test_a_ruling_ignores_defences_and_a_great_monster_strikes_as_magic(game):
    await game.gm("foes add", troops="1 wraith, 1 ogre, 1 hill giant, 1 gargoyle")
    assert (await taken(game, "foes hp", name="wraith", change="-1"))[0] == 1
    for attacker, expected in (("ogre", 0), ("hill giant", 2), ("gargoyle", 2)):
        options = {"attacker": attacker, "target": "wraith", "damage": "2", "attacks": 1}
        assert (await taken(game, "thac0", **options, faces="20"))[0] == expected


@pytest.mark.parametrize(
    ("monster", "peril", "need"),
    [
        ("harpy", "breath", 13),
        ("medusa", "spells", 12),
        ("medusa", "breath", 13),
        ("warp beast", "death", 8),
    ],
)
async def test_a_monsters_bonus_to_its_saves(game, monster, peril, need):
    assert f"needs {need} " in await game.gm("save", against=peril, who=monster)


async def test_a_hydra_loses_a_head_for_each_eight(game):
    await game.gm("foes add", troops="1 five-headed hydra")
    await game.gm("foes hp", name="hydra", change="-32")
    said = await game.gm("thac0", attacker="hydra", ac="9", faces="2")
    assert said.text.count("→") == 1


async def test_both_claws_bring_the_hug(game):
    await brunn_against(game, "1 owl bear")
    said = await game.gm("thac0", attacker="owl bear", target="Brunn", faces="19 19 2 1 1 5 6")
    assert "**hugs**" in said
    assert (await exported(game, "Brunn"))["hp"] == 40 - 2 - 11
    assert "hugs" not in await game.gm(
        "thac0", attacker="owl bear", target="Brunn", faces="19 2 19 1 1"
    )


async def test_a_gorgons_breath_is_saved_against_as_petrification(game):
    await brunn_against(game, "1 gorgon")
    said = await game.gm("save", from_="gorgon", who="Brunn", faces="12")
    assert "against petrification" in said
    assert "needs 12 🎲 **12** → **Success**" in said


@pytest.mark.parametrize(
    ("attacker", "target"), [("ghoul", "hill giant"), ("carcass crawler", "skeleton")]
)
async def test_paralysis_spares_giants_and_the_undead(game, attacker, target):
    await game.gm("foes add", troops=f"1 {attacker}, 1 {target}")
    said = await game.gm("thac0", attacker=attacker, target=target, attacks=1, faces="20")
    assert "does not touch" in said


async def test_a_troll_that_fire_slays_stays_dead(game):
    await game.gm("foes add", troops="1 troll, hp 5")
    said = await game.gm("cast", spell="fireball", level=1, faces="6 1")
    assert "**dead**" in said
    assert "rise again" not in said


async def test_a_morale_of_two_never_fights_and_the_dead_have_none(game):
    assert "**Failure**" in await game.gm("morale", score=2, modifier=2, faces="2 2")
    await game.ann.add("Brunn")
    await game.gm("party status", name="Brunn", status="dead")
    assert "dead" in await game.gm.is_refused("morale", who="Brunn", score=8)


async def test_a_dragon_turtles_bite_is_one_die_times_ten(game):
    said = await game.gm("thac0", attacker="dragon turtle", ac="9", faces="1 1 20 4")
    assert "= **40** damage" in said


@pytest.mark.parametrize(("crits", "dealt"), [("none", 4), ("max", 9), ("double", 8)])
async def test_a_natural_twenty_by_the_house_rule(game, crits, dealt):
    await game.gm("table settings", crits=crits)
    assert f"= **{dealt}** damage" in await game.ann("thac0", ac="2", damage="1d8+1", faces="20 3")


async def test_a_backstab_is_four_to_hit_and_double_damage(game):
    said = await game.ann("thac0", ac="2", damage="1d4+1", backstab=True, faces="13 3")
    assert "needs 13" in said
    assert "= **8** damage" in said


async def test_hit_points_are_rolled_in_secret_unless_the_table_says_otherwise(game):
    game.dice.really_rolled = True
    await game.ann.add("Brunn")
    await game.gm("fight start", foes="40 orcs", faces="6 1")
    assert set(await hit_points_of_foes(game)) == set(range(1, 9))
    assert "d8" not in await game.ann("table log")
    await game.gm("foes clear")
    await game.gm("table settings", foe_hp="average")
    await game.gm("foes add", troops="9 orcs")
    assert set(await hit_points_of_foes(game)) == {4}


async def test_repeated_saves_do_not_split_a_horde_without_end(game):
    await game.gm("foes add", troops="10000 giants, AC 4, HD 90", rolled=True)
    for _ in range(12):
        await game.gm("save", who="foes", against="breath", damage="1d20+9")
    [horde] = (await game.gm.export())["hordes"]
    assert len(horde["bands"]) <= 16
    assert sum(band["count"] for band in horde["bands"]) == 10_000
