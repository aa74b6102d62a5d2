"""Who is meant by `orc`, `orcs`, `4 orcs`, `orc 5-8` and `orc 2, ogre`."""

import pytest

from bot.game.character import Character
from bot.game.creature import Creature
from bot.game.foe import Foe
from bot.game.table import Table
from bot.game.words import plural
from bot.parsing import selection
from bot.refusal import RefusalError


def foe(kind, number, hp=4, status="standing"):
    return Foe(f"{kind} {number}", kind, hp, 4, Creature(6), status)


def character(name, hp=8, **figures):
    return Character(name, "fighter", 1, 4, hp, 8, **figures)


def orcs(*numbers):
    return [f"orc {number}" for number in numbers]


TABLE = Table(
    party=(
        *map(character, ["Brunn", "Wolf", "Salt and Pepper"]),
        character("Bree", hp=0),
        character("Ysolde", away=True),
    ),
    foes=(
        foe("orc", 1, hp=0),
        foe("orc", 2, status="asleep"),
        foe("orc", 3, status="fled"),
        *(foe("orc", number) for number in range(4, 10)),
        foe("orc archer", 1),
        foe("orc archer", 2),
        foe("ogre", 1),
        foe("wolf", 1),
        foe("wolf", 2),
        foe("rat", 1, hp=0),
        foe("bat", 1, status="asleep"),
    ),
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("orc", orcs(4)),
        ("orcs", orcs(4, 5, 6, 7, 8, 9)),
        ("the ORCS", orcs(4, 5, 6, 7, 8, 9)),
        ("all orc", orcs(4, 5, 6, 7, 8, 9)),
        ("4 orcs", orcs(4, 5, 6, 7)),
        ("orc 5-8", orcs(5, 6, 7, 8)),
        ("orcs 5 – 8", orcs(5, 6, 7, 8)),
        ("orc2", orcs(2)),
        ("orc 2, 5 and 9", orcs(2, 5, 9)),
        ("orc 4, orc", orcs(4)),
        ("orc 2, ogre", ["orc 2", "ogre 1"]),
        ("archers", ["orc archer 1", "orc archer 2"]),
        ("bat", ["bat 1"]),
        ("wolf", ["Wolf"]),
        ("wolves", ["wolf 1", "wolf 2"]),
        ("bru", ["Brunn"]),
        ("salt and pepper", ["Salt and Pepper"]),
        ("party", ["Brunn", "Wolf", "Salt and Pepper"]),
    ],
)
def test_who_is_meant(typed, meant):
    assert [one.name for one in selection.several(typed, TABLE)] == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("br", "Brunn or Bree?"),
        ("or", "orc or orc archer?"),
        ("7 orcs", "there are 6"),
        ("2 ogres", "there is 1"),
        ("orc 8-12", "no orc 12"),
        ("rats", "No rat is left standing"),
        ("orc 2, dragon", "no character or foe called"),
        (" , ", "no character or foe called"),
    ],
)
def test_what_cannot_be_meant_is_refused(typed, cause):
    with pytest.raises(RefusalError) as refusal:
        selection.several(typed, TABLE)
    assert cause in refusal.value.cause


def test_where_one_is_wanted_a_plural_gives_the_first():
    assert selection.one("orcs", TABLE).name == "orc 4"


@pytest.mark.parametrize("typed", ["2 orcs", "orc 4-5", "orc AND ogre", "party"])
def test_where_one_is_wanted_a_list_is_refused(typed):
    with pytest.raises(RefusalError, match="this takes one"):
        selection.one(typed, TABLE)


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("wolf", "wolves"),
        ("chief", "chiefs"),
        ("man-at-arms", "men-at-arms"),
        ("shaman", "shamans"),
        ("harpy", "harpies"),
        ("wraith", "wraiths"),
        ("cavalry", "cavalry"),
        ("lizardfolk", "lizardfolk"),
    ],
)
def test_plurals(one, several):
    assert plural(one) == several
