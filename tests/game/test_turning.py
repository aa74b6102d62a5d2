"""The table for turning the undead."""

import pytest

from bot.game.creature import Creature, HitDice, Traits
from bot.game.turning import turning_need, turning_row


def test_a_row_has_only_what_can_be_turned():
    assert turning_row(0) == {}
    assert turning_row(2) == {"1": "T", "2": 7, "2*": 9, "3": 11}
    assert set(turning_row(36).values()) == {"D"}


@pytest.mark.parametrize(
    ("level", "hd", "stars", "need"),
    [
        (1, "1/2", 0, 7),
        (1, "1", 1, 7),
        (1, "2+1", 0, 9),
        (1, "2", 1, 11),
        (1, "3", 0, None),
        (4, "1", 0, "D"),
        (4, "5+1", 1, 11),
        (6, "9", 2, 11),
        (10, "7", 2, "T"),
        (14, "10", 0, None),
    ],
)
def test_the_column_is_whole_hit_dice_with_two_and_a_star_apart(level, hd, stars, need):
    undead = Creature(7, HitDice.written(hd), traits=Traits(stars=stars, undead=True))
    assert turning_need(level, undead) == need
