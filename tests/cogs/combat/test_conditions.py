"""The asleep, the paralysed, the poisoned, the petrified and the dead, in every roll."""

import pytest

from tests.cogs.combat.helpers import brunn_against, exported, hit_points_of_foes, undoable


@pytest.mark.parametrize("status", ["asleep", "paralysed", "petrified", "dead"])
async def test_a_character_who_cannot_move_makes_no_attack(game, status):
    await brunn_against(game, "2 orcs")
    await undoable(game, game.ann, "party status", name="Brunn", status=status)
    for command, at_nobody in {"thac0": {"ac": "5"}, "cleave": {"ac": "5"}, "strike": {}}.items():
        assert status in await game.ann.is_refused(command, target="orc 1")
        assert status in await game.ann.is_refused(command, **at_nobody)
    assert f"**{status}**" in await game.ann("save", against="spells")


@pytest.mark.parametrize("status", ["asleep", "paralysed"])
async def test_a_foe_who_cannot_move_makes_no_attack(game, status):
    await brunn_against(game, "2 orcs")
    assert status in await undoable(game, game.gm, "foes status", name="orcs", status=status)
    assert status in await game.ann("foes show")
    for aimed in ({"target": "Brunn"}, {"ac": "5"}):
        assert status in await game.gm.is_refused("thac0", attacker="orc 1", **aimed)
        assert status in await game.gm.is_refused("swarm", attackers="orcs", **aimed)


async def test_the_poisoned_act_and_it_shows_in_every_roll(game):
    await brunn_against(game, "2 orcs")
    await game.ann("party status", name="Brunn", status="poisoned")
    for said in (
        await game.ann("thac0", target="orc"),
        await game.ann("cleave", ac="5"),
        await game.ann("check"),
        await game.ann("save", against="wands"),
        await game.gm("thac0", attacker="ogre", target="Brunn", faces="1"),
    ):
        assert "poisoned" in said


async def test_melee_hits_the_paralysed_without_a_die_and_a_missile_rolls(game):
    await brunn_against(game, "1 ogre")
    await game.gm("foes status", name="ogre", status="paralysed")
    assert "**Hit**" in await undoable(game, game.ann, "thac0", target="ogre", faces="3")
    assert await hit_points_of_foes(game) == [17 - 3]
    assert "**Miss**" in await game.ann("thac0", target="ogre", missile=True, faces="3")


async def test_any_melee_blow_kills_a_sleeper_and_a_missile_only_wounds(game):
    await brunn_against(game, "2 ogres")
    await game.gm("foes status", name="ogres", status="asleep")
    await undoable(game, game.ann, "thac0", target="ogre 1", faces="1")
    await game.ann("thac0", target="ogre 2", missile=True, faces="19 1")
    assert await hit_points_of_foes(game) == [0, 16]

    await game.ann("party status", name="Brunn", status="asleep")
    said = await undoable(game, game.gm, "thac0", attacker="goblin", target="Brunn", faces="1")
    assert "Brunn is **dead**" in said


async def test_at_no_hit_points_a_character_is_only_down_if_the_table_says_so(game):
    await game.gm("table settings", death="down")
    await brunn_against(game, "1 ogre", hp=3)
    said = await undoable(game, game.gm, "thac0", attacker="ogre", target="Brunn", faces="19 10")
    assert "Brunn is **down**" in said
    assert (await exported(game, "Brunn"))["status"] == "ok"


async def test_each_of_several_victims_has_a_line_when_one_is_afflicted(game):
    await brunn_against(game, "2 cockatrices")
    await game.bob.add("Ida")
    await game.bob("party status", name="Ida", status="poisoned")
    said = await game.gm("swarm", attackers="cockatrices", target="party", faces="19 1 19 1 1 20")
    assert "\nBrunn is **petrified**\nIda has **9**/10 hp · **poisoned**\n" in said


async def test_a_save_catches_sleepers_and_the_gm_reaches_the_fallen(game):
    await brunn_against(game, "3 orcs")
    await game.gm("foes status", name="orc 1-2", status="asleep")
    fireball = {"against": "spells", "who": "orcs", "damage": "4", "faces": "1 16 1"}
    await undoable(game, game.ann, "save", **fireball)
    assert await hit_points_of_foes(game) == [0, 2, 0]
    await game.gm("foes hp", name="orcs", change="+1")
    assert await hit_points_of_foes(game) == [1, 3, 1]
    await game.gm("foes hp", name="orcs", change="=0")
    await game.gm("foes remove", name="orcs")
    assert await hit_points_of_foes(game) == []


@pytest.mark.parametrize(
    ("command", "options"), [("foes status", {"status": "asleep"}), ("foes hp", {"change": "=0"})]
)
async def test_six_orcs_swarm_though_the_tables_cannot(game, command, options):
    await brunn_against(game, "6 orcs")
    assert "are not the" not in await game.gm("swarm", attackers="6 orcs", ac="5")
    await game.gm(command, name="orcs", **options)
    said = await game.gm("swarm", attackers="6 orcs", target="Brunn")
    assert "These are not the orcs at the table" in said


async def test_morale_with_only_a_score_moves_nobody(game):
    await brunn_against(game, "2 orcs")
    before = await game.gm.export()
    assert "moved nobody" in await game.gm("morale", score=5, faces="6 6")
    assert await game.gm.export() == before


async def test_several_attacks_move_on_as_each_drops(game):
    await brunn_against(game, "3 orcs")
    await undoable(game, game.ann, "thac0", target="orcs", attacks=4, faces="19 19 19 19 8 2 2 1")
    assert await hit_points_of_foes(game) == [0, 0, 3]
