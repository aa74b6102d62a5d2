"""`/swarm` and `/cleave`."""

import pytest

from tests.simulation import PUBLISHED


def heading(said):
    return said.text.splitlines()[0]


async def test_the_posts_examples(game):
    said = await game.ann("swarm", attackers="15 goblins", ac="6", faces="1 2 3 4 5 6")
    assert said.text.startswith("15 goblins against AC 6 · 6d6\n🎲 6 5 4 3 2 1 = **21** damage")


@pytest.mark.parametrize("case", PUBLISHED["swarm_bx"])
async def test_the_posts_swarms(game, case):
    figures = {name: case[name] for name in ("damage", "hd") if name in case}
    said = await game.ann("swarm", attackers=str(case["attackers"]), ac=str(case["ac"]), **figures)
    assert heading(said).endswith(f" · {case['dice']}")
    assert f"needs {case.get('needs', 19 - case['ac'])}" in said


@pytest.mark.parametrize("case", PUBLISHED["cleave"])
async def test_the_posts_cleaves(game, case):
    said = await game.ann("cleave", level=case["level"], ac=str(case["ac"]), damage=case["damage"])
    assert heading(said).endswith(f" · {case['dice']}")


async def test_special_cases(game):
    plain = await game.ann("swarm", attackers="8 raiders", ac="5", damage="1d8")
    assert not any(words in plain for words in ("only 8 could reach", "simpler", "1d6"))
    await game.ann.is_refused("swarm", attackers="15 goblins")
    await game.ann.is_refused("swarm", attackers="100001 goblins", ac="6")

    await game.gm("table settings", edition="1e")
    assert heading(await game.ann("swarm", attackers="20", ac="0")).endswith(" · 1d6")


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({"attackers": "20", "needs": 15}, "20 attackers · 6d6\n"),
        ({"attackers": "20", "ac": "-8"}, " · 1d6\n"),
        ({"attackers": "20", "ac": "9", "hd": "20"}, " · 19d6\n"),
        ({"attackers": "20", "ac": "0", "hd": "3"}, " · 4d6\n"),
        ({"attackers": "20", "ac": "0", "damage": "1d10"}, " · 2d10\n"),
        ({"attackers": "20", "ac": "0", "damage": "1d3/1d3/1d6"}, " · 4d3 + 2d6\n"),
        ({"attackers": "20", "ac": "0", "damage": "3"}, "fixed 6 = **6**"),
        ({"attackers": "20", "ac": "0", "damage": "1d4-1", "faces": "1 1"}, "= **0**"),
        ({"attackers": "3 orcs", "ac": "6", "faces": "13 12 20 4 2"}, "= **6** damage"),
        ({"attackers": "3 orcs", "ac": "6"}, "fewer than 4"),
        ({"attackers": "5 orcs", "ac": "0"}, "too few hits"),
        ({"attackers": "8 ogres", "ac": "5"}, "simpler creatures"),
        ({"attackers": "8 orcs", "ac": "5", "damage": "2d8"}, "simpler creatures"),
        ({"attackers": "9 orcs", "ac": "5"}, "only 8 could reach"),
        ({"attackers": "100000 orcs", "ac": "5"}, "35000d6\n🎲 6 ×"),
    ],
)
async def test_each_special_case(game, options, shown):
    assert shown in await game.ann("swarm", **options), options


async def test_all_the_orcs_against_the_front_rank(game):
    await game.gm.add("Brunn", ac="0", hp=30)
    await game.gm.add("Hild", ac="-2", hp=30)
    await game.gm.add("Ysolde", hp=4)
    await game.gm("party edit", name="Ysolde", behind=True)
    said = await game.gm("swarm", attackers="20 goblins", target="Brunn", faces="1 1")
    assert "Brunn (AC 0) · 2d6" in said

    await game.gm("foes add", troops="40 orcs")
    said = await game.gm("swarm", attackers="orcs", target="party", faces="6 5 3")
    assert "20 orcs against Hild (AC -2) · 1d6 · needs 20" in said
    assert [one["hp"] for one in (await game.gm.export())["party"]] == [17, 27, 4]
    await game.ann.is_refused("swarm", attackers="orcs", target="party")


@pytest.mark.parametrize(
    ("classes", "attacks"),
    [("thief 6/fighter 4", 4), ("fighter 4/thief 6", 4), ("thief 6", 6)],
)
async def test_one_of_several_classes_cleaves_at_their_fighting_level(game, classes, attacks):
    await game.ann.add("Brunn", classes, level=6)
    assert f"{attacks} attacks" in await game.ann("cleave", ac="9")


async def test_a_cleave_fells_in_turn_and_keeps_hit_points_secret(game):
    await game.ann.add("Brunn", level=8, damage="1d8+1", bonus=1)
    await game.gm("foes add", troops="4 orcs")
    said = await game.ann("cleave", target="orc", faces="1 1 1 1 1 1")
    assert heading(said) == "Brunn cleaves against orc 1 (AC 6) · 6d8+4"
    assert [foe["hp"] for foe in (await game.gm.export())["foes"]] == [0, 0, 2, 4]
    undone = await game.ann("undo")
    assert "10 to " in undone
    assert "6 to orc 2" not in undone


@pytest.mark.parametrize(
    ("faces", "shown"), [("1 1 1", "About **1** creature of"), ("6 3 2", "About **3** creatures")]
)
async def test_a_cleave_with_no_target_counts_the_fallen(game, faces, shown):
    assert shown in await game.ann("cleave", level=8, ac="6", faces=faces)


async def test_a_name_given_as_the_ac_is_pointed_to_target(game):
    await game.ann.add("Tam")
    assert "`target:Tam`" in await game.gm.is_refused("swarm", attackers="12 kobolds", ac="Tam")
