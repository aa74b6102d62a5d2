"""A character's weapon, as sheets have it."""

import pytest

from bot.game.settings import Settings
from bot.parsing.weapons import read_armament, read_missile, read_weapon
from bot.refusal import RefusalError
from tests.game.helpers import rows


@pytest.mark.parametrize("row", rows("weapons"), ids=lambda row: row["name"])
def test_every_listed_weapon(row):
    for typed in (row["name"], row["name"].title().replace(" ", "")):
        assert str(read_weapon(typed, Settings(), [])) == row["damage"]
        assert str(read_missile(typed, Settings(), []).damage) == row["damage"]


@pytest.mark.parametrize(
    ("typed", "damage", "is_noted"),
    [
        ("sword: 1d8", "1d8", False),
        ("1d6 spear", "1d6", False),
        ("flail 1d6+1", "1d6+1", False),
        ("Orcbane (1d8+2)", "1d8+2", False),
        ("1d8 slashing", "1d8", False),
        ("1d8 + 1 (STR)", "1d8+1", False),
        ("sword & shield", "1d8", False),
        ("Sword, short", "1d6", False),
        ("sword (short)", "1d6", False),
        ("sword (two-handed)", "1d10", False),
        ("Grim (silver dagger)", "1d4", False),
        ("+1 mace", "1d6+1", False),
        ("Sword +1 (1d8+1)", "1d8+1", False),
        ("2-8/2-7", "2d4", True),
        ("1d8 (1d12 vs L)", "1d8", True),
        ("sword or dagger", "1d8", True),
    ],
)
def test_damage_and_whether_anything_was_assumed(typed, damage, is_noted):
    notes = []
    assert str(read_weapon(typed, Settings(), notes)) == damage
    assert bool(notes) == is_noted


@pytest.mark.parametrize(
    "typed",
    ["axe", "1d8 twice", "two 1d6", "2 x 1d6", "1d8/2", "1d8 (+1)", "1d8 vs undead", "8-Jan"],
)
def test_what_would_be_a_guess_is_refused(typed):
    with pytest.raises(RefusalError):
        read_weapon(typed, Settings(), [])


@pytest.mark.parametrize("typed", ["axe", "sword, +1"])
def test_an_unread_weapon_for_one_roll_is_answered_with_the_list(typed):
    with pytest.raises(RefusalError, match="battle axe, club"):
        read_armament(typed)
