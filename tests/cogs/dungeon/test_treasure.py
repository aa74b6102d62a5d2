"""`/treasure`, its Share button, and gold."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.character import Character
from bot.game.xp import divided_gold


async def purses(game):
    return [(one["gold"], one["xp"]) for one in (await game.gm.export())["party"]]


async def test_a_hoard_is_told_in_private_with_its_whole_worth(game):
    # Type B: 3,000 cp on the chance exactly, no silver or electrum, 2,000 gp, gems of 10 and
    # 1,000 gp, a piece of jewellery of 600, and a magic item.
    game.dice.script = [50, 3, 26, 26, 25, 2, 1, 2, 1, 1, 10, 4, 20, 1, 2, 3]
    said = await game.gm("treasure", type="b")
    assert (said.private, said.then) == (True, None)
    for told in (
        "**3,000** cp · **2,000** gp",
        "**2 gems**, worth 1,010 gp",
        "**1 piece** of jewellery, worth 600 gp",
        "**1** × sword or armour or weapon",
        "= **3,640** gp",
    ):
        assert told in said


@pytest.mark.parametrize(
    ("typed", "count", "heading", "worth"),
    [
        ("S", 3, "Type S ×3", 6),
        ("type s, t", 1, "Type S, T", 7),
        ("ST", 2, "Type S, T ×2", 14),
        ("goblins", 4, "**Goblin** · Type R ×4", 4),
        ("ORC", 1, "**Orc** · Type D", 10 + 100 + 1000 + 10 + 300),
        ("ogre", 1, "**Ogre** · Type C · 1,000 gp besides", 10 + 100 + 500 + 10 + 300 + 1000),
    ],
)
async def test_letters_and_monsters_with_every_die_at_one(game, typed, count, heading, worth):
    game.dice.script = [1] * 40
    said = await game.gm("treasure", type=typed, count=count)
    assert heading in said
    assert f"= **{worth:,}** gp" in said
    assert ("/treasure type:C" in said) == (typed == "goblins")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("W", "A to V"), ("?", "A to V"), ("wolf", "no treasure"), ("snark", "not on my list")],
)
async def test_what_has_no_treasure_is_refused(game, typed, cause):
    assert cause in await game.gm.is_refused("treasure", type=typed)


async def test_the_most_that_can_be_asked_for_is_answered_and_shared(game):
    await game.ann.add("Brunn")
    said = await game.gm("treasure", type=" ".join("ABCDEFGHIJKLMNOPQRSTUV"), count=100)
    assert not (await game.gm.press(said, "Share")).refused
    assert f"<@{game.gm.id}>" in await game.ann.is_refused("treasure", type="A")


async def test_each_share_button_works_once_whatever_comes_between_and_follows_undo(game):
    await game.ann.add("Brunn")
    game.dice.script = [2, 2]
    first, second = [await game.gm("treasure", type="T") for _ in range(2)]
    assert not (await game.gm.press(second, "Share")).private
    await game.restart()
    await game.gm.press(first, "Share")
    assert "shared already" in await game.gm.press(second, "Share")
    assert await purses(game) == [(20, 20)]
    await game.gm("undo")
    assert await purses(game) == [(10, 10)]
    assert not (await game.gm.press(first, "Share")).refused


async def test_gold_goes_to_those_who_share_the_xp_with_no_bonus(game):
    await game.ann.add("Hob")
    await game.ann.add("Brunn", abilities="STR 18")
    await game.bob.add("Pip")
    await game.bob.add("Gone")
    await game.ann("party edit", name="Hob", retainer="Brunn")
    await game.bob("party edit", name="Gone", away=True)
    assert "**361** gp to Brunn" in await game.gm("xp", treasure=901, extra=299)
    assert await purses(game) == [(180, 200), (361, 440), (360, 400), (0, 0)]


@given(st.integers(0, 10**9), st.lists(st.booleans(), min_size=1, max_size=50))
def test_all_of_the_gold_is_divided_to_within_a_coin(gold, hired):
    party = [Character("A", "fighter", 1, 9, 1, 1, retainer="B" if one else None) for one in hired]
    shares, whole = divided_gold(gold, party), gold / (len(hired) - sum(hired) / 2)
    assert sum(shares) == gold
    for share, is_hired in zip(shares, hired, strict=True):
        assert abs(share - whole / (1 + is_hired)) <= 1
