"""Monsters' powers, weapons that cannot harm them, and conditions, in a skirmish."""

import pytest

from tests.cogs.magic.helpers import foes, party
from tests.cogs.skirmish.helpers import begin, hit_points, line_of, resolve, seconds_left


async def test_a_ghoul_paralyses_before_the_blow_comes(game):
    await begin(game, "1 ghoul")
    before = await game.gm.export()
    said = await resolve(game, "8 20 9 20 20 1 2 3")
    assert "Brunn against paralysis · needs 14 🎲 **1** → **Failure**" in said
    assert "paralysed before acting" in line_of(said, "Brunn")
    assert "Round 2 · yet to declare: Ysolde" in said
    assert await seconds_left(game, "party") == [5 * 600 - 10, None]
    assert "paralysed" in await game.ann.press(said, "Melee")
    await game.gm("undo")
    assert await game.gm.export() == before


async def test_a_wight_drains_and_deals_no_damage(game):
    await game.ann.add("Brunn", level=4, hp=20)
    await game.gm("skirmish start", foes="1 wight")
    said = await resolve(game, "20 14")
    assert "**drained**" in said
    assert "damage" not in said
    assert await party(game, "level") == [3]
    assert await party(game, "hp") == [15]


@pytest.mark.parametrize(
    ("options", "hp", "told"),
    [
        ({"weapon": "plain"}, 12, "**immune**"),
        ({"weapon": "silver"}, 8, "= **4** damage"),
        ({}, 12, "/party edit damage:silver dagger"),
    ],
)
async def test_only_silver_or_magic_harms_a_wight(game, options, hp, told):
    await game.ann.add("Brunn", **options)
    await game.gm("skirmish start", foes="1 wight")
    assert told in await resolve(game, "9 20")
    assert await foes(game, "hp") == [hp]


async def test_melee_cannot_miss_the_helpless_and_kills_a_sleeper(game):
    await begin(game, "3 orcs, hp 30")
    await game.gm("foes status", name="orc 1", status="asleep")
    await game.gm("foes status", name="orc 2", status="paralysed")
    await game.ann("strike", target="orc 1")
    await game.bob("strike", target="orc 2")
    assert "(cannot miss) → **Hit**" in line_of(await resolve(game, "20 20 20"), "Brunn")
    assert await hit_points(game) == [20, 8, 0, 26, 30]
    await game.gm("undo")
    await game.ann("strike", target="orc 1", action="missile")
    await resolve(game, "20 20 20")
    assert (await hit_points(game))[2] == 30


async def test_a_troll_regenerates_from_the_third_round_as_in_a_fight(game):
    await game.ann.add("Brunn", hp=999)
    await game.gm("skirmish start", foes="1 troll, hp 30")
    await game.gm("foes hp", name="troll", change="-5")
    seen = []
    for _ in range(4):
        await resolve(game, "20 20 20 20")
        seen += await foes(game, "hp")
    assert seen == [25, 25, 28, 30]


async def test_two_claws_on_different_dice_still_make_a_hug(game):
    await game.ann.add("Brunn", hp=50)
    await game.gm("skirmish start", foes="1 owl bear")
    assert "**hugs**" in await resolve(game, "20 9 5 20 3 4")
    assert await party(game, "hp") == [50 - 6 - 6 - 7]


async def test_a_hydra_that_has_taken_32_throws_one_die(game):
    await game.ann.add("Brunn", hp=50)
    await game.gm("skirmish start", foes="1 hydra, HD 5")
    await game.gm("foes hp", name="hydra", change="-32")
    assert (await resolve(game, "20 20")).text.count("**Miss**") == 2


@pytest.mark.parametrize(
    ("foe", "verdict"), [("berserker", "**Hit**"), ("hobgoblin", "**Miss**"), ("stirge", "**Hit**")]
)
async def test_a_berserker_and_a_stirge_have_two_more_on_their_score(game, foe, verdict):
    await game.ann.add("Brunn", hp=50)
    await game.gm("skirmish start", foes=f"1 {foe}")
    assert verdict in line_of(await resolve(game, "20 15"), f"{foe} 1")
    if foe == "stirge":
        assert "**Miss**" in line_of(await resolve(game, "20 15"), "stirge 1")
