"""Each of a monster's powers, with the figures of its row in the bestiary."""

import pytest

from tests.cogs.combat.helpers import (
    brunn_against,
    exported,
    hit_points_of_foes,
    turns_left,
    undoable,
)

PASTED = "1 lurker: AC 6, HD 2, Att 1 × bite (1d4 + {})"


async def hit(game, attacker, faces, target="Brunn"):
    return await undoable(game, game.gm, "thac0", attacker=attacker, target=target, faces=faces)


@pytest.mark.parametrize(
    ("troops", "faces", "needs", "after"),
    [
        ("1 ghoul", "19 2 2 3 11 3 4", 12, {"status": "paralysed", "turns": [7], "hp": 37}),
        ("1 carcass crawler", "19 2 2 2 2 2 2 2 11 1 1", 12, {"status": "paralysed", "hp": 40}),
        (PASTED.format("paralysis"), "19 1 11 4 4", 12, {"status": "paralysed", "turns": [8]}),
        ("1 pit viper", "19 1 9", 10, {"status": "dead", "hp": 0}),
        ("1 black widow", "19 1 1 9", 10, {"status": "poisoned", "turns": [1]}),
        ("1 crab spider", "19 1 7 3", 8, {"status": "poisoned", "turns": [3]}),
        ("1 giant centipede", "19 9", 10, {"status": "poisoned", "turns": [None], "hp": 40}),
        (PASTED.format("poison"), "19 1 9", 10, {"status": "poisoned", "turns": [None]}),
        ("1 cockatrice", "19 1 11", 12, {"status": "petrified"}),
        (PASTED.format("petrification"), "19 1 11", 12, {"status": "petrified"}),
    ],
)
async def test_a_failed_save_against_a_power(game, troops, faces, needs, after):
    await brunn_against(game, troops)
    said = await hit(game, troops[2:].partition(":")[0], faces)
    assert f"needs {needs} 🎲 **{needs - 1}** → **Failure**" in said
    assert f"**{after['status']}**" in said
    brunn = await exported(game, "Brunn")
    brunn["turns"] = turns_left(brunn)
    assert {name: brunn[name] for name in after} == after


@pytest.mark.parametrize(
    ("monster", "faces"),
    [("ghoul", "19 2 2 1 12"), ("pit viper", "19 1 10"), ("cockatrice", "19 1 12")],
)
async def test_a_save_that_is_made_leaves_only_the_wound(game, monster, faces):
    await brunn_against(game, f"1 {monster}")
    assert "→ **Success**\nBrunn has **39**/40 hp\n" in await hit(game, monster, faces)
    assert (await exported(game, "Brunn"))["status"] == "ok"


async def test_faces_go_d20s_then_damage_then_saves_then_durations(game):
    await brunn_against(game, "1 ghoul")
    said = await hit(game, "ghoul", "19 2 18 1 3 15 5 2 4")
    assert "In all = **4** damage" in said
    assert "needs 12 🎲 **15** ~~5~~ → **Failure**\nFor 2d4 🎲 4 2 = **6** turns" in said


async def test_a_ghouls_paralysis_alone_spares_an_elf(game):
    await brunn_against(game, "1 ghoul and 1 gelatinous cube", class_="elf")
    assert "Paralysis does not touch Brunn" in await hit(game, "ghoul", "19 2 2 1")
    assert "**paralysed**" in await hit(game, "gelatinous cube", "19 1 1 1 1 1")


@pytest.mark.parametrize(
    ("monster", "faces", "after"),
    [
        ("wight", "19", {"level": 3, "hp": 30, "max_hp": 30, "xp": 4000}),
        ("spectre", "19 4", {"level": 2, "hp": 18, "max_hp": 20, "xp": 2000}),
    ],
)
async def test_a_drain_takes_levels_and_hit_points_in_proportion(game, monster, faces, after):
    await brunn_against(game, f"1 {monster}")
    assert "**drained**" in await hit(game, monster, faces)
    assert after.items() <= (await exported(game, "Brunn")).items()


async def test_a_drain_below_first_level_kills(game):
    await brunn_against(game, "1 spectre", level=2)
    assert "Brunn is **dead**" in await hit(game, "spectre", "19 1")


@pytest.mark.parametrize(
    ("troops", "rider"), [("1 mummy", "Disease"), (PASTED.format("charm"), "Charm")]
)
async def test_any_other_rider_is_named_at_a_hit_and_not_at_a_miss(game, troops, rider):
    await brunn_against(game, troops)
    name = troops[2:].partition(":")[0]
    assert f"**{rider}** on Brunn" in await hit(game, name, "19 1")
    assert rider not in await game.gm("thac0", attacker=name, target="Brunn", faces="1")


async def test_a_hit_on_nobody_names_its_power(game):
    assert "paralysis" in await game.gm("thac0", attacker="ghoul", ac="5", faces="19 2 2 1")
    assert "paralysis" not in await game.gm("thac0", attacker="ghoul", ac="5", faces="2 2 2")


async def test_a_dragon_breathes_its_current_hit_points_three_times(game):
    await brunn_against(game, "1 red dragon", hp=100)
    await game.gm("foes hp", name="red dragon", change="=25")
    breath = {"from_": "red dragon", "who": "party"}
    said = await undoable(game, game.gm, "save", faces="12", **breath)
    assert "Its hit points = **25** damage" in said
    assert "needs 13 🎲 **12** → **Failure** · takes 25 · **75**/100 hp" in said
    assert "takes 12 · **63**/100 hp" in await game.gm("save", faces="13", **breath)
    await game.gm("save", **breath)
    assert "no breath left" in await game.gm.is_refused("save", **breath)


async def test_a_hellhounds_breath_takes_one_target(game):
    await brunn_against(game, "1 hellhound")
    await game.bob.add("Ida")
    assert "one target" in await game.gm.is_refused("save", from_="hellhound", who="party")
    said = await undoable(game, game.gm, "save", from_="hellhound", who="Brunn", faces="1 2 3 4")
    assert "**6** damage" in said
    assert "**34**/40 hp" in said


@pytest.mark.parametrize(("monster", "status"), [("sea dragon", "dead"), ("gorgon", "petrified")])
async def test_a_breath_that_a_save_negates(game, monster, status):
    await brunn_against(game, f"1 {monster}")
    await game.bob.add("Ida")
    said = await undoable(game, game.gm, "save", from_=monster, who="party", faces="11 15")
    assert f"**Failure** · **{status}**" in said
    party = (await game.gm.export())["party"]
    assert [one["status"] for one in party] == [status, "ok"]
    assert party[1]["hp"] == 10


async def test_only_the_gm_rolls_a_breath_and_only_of_one_who_has_it(game):
    await brunn_against(game, "1 red dragon and 1 orc")
    for secret in (False, True):
        await game.ann.is_refused("save", from_="red dragon", secret=secret)
    assert "no breath weapon" in await game.gm.is_refused("save", from_="orc")


@pytest.mark.parametrize(
    ("monster", "weapon", "dealt", "told"),
    [
        ("wight", "plain", 0, "**immune**"),
        ("wight", "silver", 5, "**wounded**"),
        ("wight", "magic", 5, "**wounded**"),
        ("wight", None, 0, "Only silver or magic"),
        ("gargoyle", "silver", 0, "**immune**"),
        ("gargoyle", "magic", 5, "**wounded**"),
        ("black pudding", "plain", 0, "Only fire"),
    ],
)
async def test_what_a_weapon_can_harm(game, monster, weapon, dealt, told):
    await brunn_against(game, f"1 {monster}", **{"weapon": weapon} if weapon else {})
    [before] = await hit_points_of_foes(game)
    said = await game.ann("thac0", target=monster, faces="19 5")
    assert told in said
    assert ("can harm it" in said) == (told != "**wounded**")
    assert await hit_points_of_foes(game) == [before - dealt]


async def test_a_cleave_that_does_nothing_tells_nothing_of_hit_points(game):
    await brunn_against(game, "4 wights", level=9, weapon="plain", damage="1d8+20")
    said = await game.ann("cleave", target="wights")
    assert said.text.count("**immune**") == 1
    assert await hit_points_of_foes(game) == [12] * 4


async def test_a_trolls_return_is_a_reminder(game):
    await brunn_against(game, "1 troll")
    said = await undoable(game, game.ann, "thac0", target="troll", damage="99", faces="19")
    assert "**down**" in said
    assert "rise again" in said


async def test_a_swarm_with_a_power_rolls_each_d20_and_says_why(game):
    await brunn_against(game, "5 pit vipers")
    options = {"attackers": "pit vipers", "target": "Brunn", "faces": "19 2 3 4 5 1 9"}
    said = await undoable(game, game.gm, "swarm", **options)
    assert "**19** ~~5 4 3 2~~ → 1 hit" in said
    assert "Brunn is **dead**" in said
    assert "simple creatures" in said


async def test_many_hits_are_one_pool_of_damage(game):
    faces = "19 " * 9 + "1 2 3 " * 3
    said = await game.gm("swarm", attackers="3 ghouls", ac="5", faces=faces)
    assert "🎲 9 × 1d3: 3 3 3 2 2 2 1 1 1 = **18** damage" in said


async def test_the_undead_are_not_put_to_sleep(game):
    await brunn_against(game, "2 skeletons and 1 orc")
    await game.gm.is_refused("foes status", name="skeletons", status="asleep")
    said = await game.gm("foes status", name="all", status="asleep")
    assert "does not touch skeleton 1, skeleton 2" in said
    statuses = [foe["status"] for foe in (await game.gm.export())["foes"]]
    assert statuses == ["standing", "standing", "asleep"]


async def test_a_gaze_is_a_reminder_for_the_gm_alone(game):
    said = await game.gm("foes add", troops="1 medusa")
    assert said.then.private
    assert "gaze (petrification)" in said.then
    assert "gaze" not in said
