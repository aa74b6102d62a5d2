"""Counts and names as they are said aloud."""

import pytest

from bot.dice.source import SeededDice
from bot.game.settings import Settings
from bot.parsing.stat_blocks import read_troops
from bot.refusal import RefusalError


def read(text):
    return read_troops(text, Settings(), SeededDice(0))


@pytest.mark.parametrize(
    "text",
    [
        "2 dozen elves",
        "3 hundred orcs",
        "3 units of orcs",
        "2 x 20 orcs",
        "2×20 orcs",
        "two hundred dwarves",
    ],
)
def test_a_count_in_two_parts_is_asked_for_as_a_number(text):
    with pytest.raises(RefusalError, match="as one number"):
        read(text)


@pytest.mark.parametrize(
    ("text", "name", "ac"),
    [
        ("40 orcs with chain and shield", "orcs", 4),
        ("40 pikemen in plate and shield, 1d8", "pikemen", 2),
        ("40 orcs wearing leather", "orcs", 7),
        ("40 orcs in the cellar", "orcs in the cellar", 6),
    ],
)
def test_what_they_wear_is_their_armour_and_not_their_name(text, name, ac):
    troops = read(text)
    assert (troops.name, troops.creature.ac) == (name, ac)


def test_a_bonus_after_the_name_is_not_swallowed():
    troops = read("20 orcs +1 to hit")
    assert troops.name == "orcs"
    assert troops.left_over == ("+1 to hit",)


def test_a_second_kind_is_refused_however_it_is_counted():
    with pytest.raises(RefusalError, match="one kind"):
        read("20 orcs and an ogre")


def test_a_misspelt_kind_is_guessed_at_but_not_taken():
    with pytest.raises(RefusalError, match="“goblin”, misspelt"):
        read("100 gobins")
