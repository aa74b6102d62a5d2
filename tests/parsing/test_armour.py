"""Armour class in either style."""

import pytest

from bot.game.settings import Settings
from bot.parsing.figures import Armour, read_armour
from bot.refusal import RefusalError


@pytest.mark.parametrize(
    ("typed", "table", "armour"),
    [
        ("6", Settings(), Armour(6)),
        ("−2", Settings(), Armour(-2)),
        ("6 [13]", Settings(), Armour(6, 13)),
        ("13 [6]", Settings(), Armour(6, 13)),
        ("AAC 13", Settings(), Armour(6, 13)),
        ("DAC 6", Settings(armour="ascending-10"), Armour(6)),
        ("14", Settings(armour="ascending-11"), Armour(6, 14)),
        ("Chain and shield", Settings(), Armour(4)),
        ("Plate Armor, Shield, Helmet", Settings(), Armour(2)),
        ("as leather", Settings(edition="1e"), Armour(8)),
    ],
)
def test_armour(typed, table, armour):
    assert read_armour(typed, table) == armour


@pytest.mark.parametrize(
    ("typed", "style", "remedy"), [("14", "descending", "AAC 14"), ("6", "ascending-10", "DAC 6")]
)
def test_the_other_style_is_refused_and_explained(typed, style, remedy):
    with pytest.raises(RefusalError, match=f"{remedy}.*armour setting"):
        read_armour(typed, Settings(armour=style))


@pytest.mark.parametrize("typed", ["", "thick", "chain and plate", "6.5", "-31"])
def test_anything_else_is_refused(typed):
    with pytest.raises(RefusalError):
        read_armour(typed, Settings())


# The armour classes of the Player's Handbook, which are alike in both editions.
ADVANCED = {
    "padded": 8, "leather": 8, "studded leather": 7, "ring mail": 7, "scale mail": 6,
    "chain mail": 5, "splint mail": 4, "banded mail": 4, "plate mail": 3, "field plate": 2,
    "full plate armor": 1,
}  # fmt: skip


@pytest.mark.parametrize("edition", ["1e", "2e"])
@pytest.mark.parametrize("suit", ADVANCED)
def test_advanced_armour_by_name(edition, suit):
    table = Settings(edition=edition)
    assert read_armour(suit, table).ac == ADVANCED[suit]
    assert read_armour(f"{suit} and shield", table).ac == ADVANCED[suit] - 1


@pytest.mark.parametrize("suit", ["studded leather", "banded mail"])
def test_advanced_armour_is_not_guessed_at_a_basic_table(suit):
    with pytest.raises(RefusalError):
        read_armour(suit, Settings())
