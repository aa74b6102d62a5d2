"""`/odds`."""

import pytest


async def test_an_even_roll_is_shown_as_even(game):
    said = await game.ann("odds", dice="d66")
    assert "Even: each total has 2.78%" in said
    assert said.text.count("\N{NO-BREAK SPACE}2.8%") == 36


async def test_several_rolls_are_worked_out_one_at_a_time(game):
    assert "`/odds dice:1d20+5`" in await game.ann.is_refused("odds", dice="d20+5; d8+1")


@pytest.mark.parametrize(
    ("dice", "mean"),
    [
        ("4d6r1", 4 * (20 + 3.5) / 6),
        ("6d6 count 5+", 2),
        ("3d6x10gp", 105),
        ("d6+2 dis", 2 + 91 / 36),
        ("2d6 keep high", 161 / 36),
    ],
)
async def test_notation_in_words_is_worked_out(game, dice, mean):
    assert f"exact\nMean **{round(mean, 2):g}**" in await game.ann("odds", dice=dice)


@pytest.mark.parametrize(
    ("dice", "ends"),
    [("1000d1000000", "1,000 to 1,000,000,000"), ("5-1000d1000000!", "no limit to -995")],
)
async def test_a_sampled_roll_has_its_true_range(game, dice, ends):
    said = await game.ann("odds", dice=dice)
    assert "sampled" in said
    assert f"From {ends} " in said
