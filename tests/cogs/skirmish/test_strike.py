"""`/strike`, resolved at once."""

import pytest

from tests.simulation import PUBLISHED


@pytest.mark.parametrize("case", PUBLISHED["strike_damage"])
async def test_the_posts_damage(game, case):
    said = await game.ann("strike", score=16, damage="1d6", faces=str(case["roll"]))
    assert f"= **{4 + case['add']}** damage" in said


@pytest.mark.parametrize("case", PUBLISHED["strike_damage"])
async def test_the_posts_multiplied_damage(game, case):
    await game.gm("table settings", strike_damage="multiply")
    said = await game.ann("strike", score=16, damage="1d8", faces=str(case["roll"]))
    assert f"= **{6 * case['multiply']}** damage" in said


@pytest.mark.parametrize(("class_", "scores"), [("cleric", [11, 14, 13]), ("thief", [14, 14, 12])])
async def test_each_action_has_its_score(game, class_, scores):
    await game.ann.add("Ann", class_, abilities="11 12 13 14 15 16")
    for action, score in zip(("melee", "missile", "spell"), scores, strict=True):
        assert f"(under {score})" in await game.ann("strike", action=action, faces="2")
    await game.ann.is_refused("strike", action="other")


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({"faces": "16"}, "~~16~~ (over 15) → **Miss**"),
        ({"faces": "15"}, "**15** (exactly 15) → **Hit**"),
        ({"faces": "4"}, "**4** (under 15) → **Blocked** by armour 4"),
        ({"faces": "5"}, "**5** (under 15) → **Hit** = **4** damage"),
        ({"faces": "18 12", "edge": "advantage"}, "**12** ~~18~~"),
        ({"faces": "18 12", "edge": "disadvantage"}, "~~18~~ ~~12~~"),
        ({"faces": "5 15", "attacks": 2}, "= **9** damage\n🎲 **5**"),
    ],
)
async def test_each_outcome(game, options, shown):
    assert shown in await game.ann("strike", score=15, armour=4, **options)


async def test_foes_share_out_the_front_rank(game):
    for name in ("Brunn", "Ysolde", "Hild"):
        await game.gm.add(name, hp=20)
    await game.gm("party edit", name="Ysolde", behind=True)
    await game.gm("foes add", troops="3 orcs")
    await game.gm("strike", character="orcs", target="party", faces="5 6 7")
    assert [one["hp"] for one in (await game.gm.export())["party"]] == [12, 20, 16]


async def test_dodging_shows_the_score_that_counted_and_the_armour_die(game):
    await game.gm("table settings", strike_defence="dodge")
    await game.gm.add("Brunn", ac="5", hp=20, abilities="DEX 7")
    said = await game.gm("strike", score=14, target="Brunn", faces="15 4")
    assert "**15** (exactly 15) → **Hit** · 4 + 5, halved by armour 4 (🎲 4) = **5** damage" in said


async def test_a_natural_twenty_is_not_said_to_be_under_the_score(game):
    await game.gm("table settings", strike_crit="natural-20")
    assert "**20** (natural 20) → **Hit**" in await game.ann("strike", score=15, faces="20")


async def test_a_lone_strike_has_its_powers_unless_it_is_secret(game):
    await game.gm.add("Brunn", hp=20)
    await game.gm("foes add", troops="1 ghoul and 100 orcs")
    options = {"character": "ghoul", "target": "Brunn", "attacks": 1, "faces": "9 1 2 2"}
    assert "**paralysed**" not in await game.gm("strike", secret=True, **options)
    assert "**paralysed**" in await game.gm("strike", **options)
    assert "horde" in await game.gm.is_refused("strike", score=12, target="orcs")
