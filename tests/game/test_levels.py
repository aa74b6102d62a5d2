"""Every class at every level, against the data as it is written."""

from operator import methodcaller

import pytest
from msgspec.structs import asdict, replace

from bot.dice.source import SeededDice, TypedFaces
from bot.game import character as abilities
from bot.game import classes
from bot.game import xp as levels
from bot.game.character import Character
from tests.game.helpers import CLASSES, rows

EVERY_LEVEL = [
    (name, level) for name, row in CLASSES.items() for level in range(1, len(row["levels"]) + 1)
]


def someone(name="fighter", level=1, **scores):
    return Character("Brunn", name, level, ac=4, hp=7, max_hp=10, abilities=scores)


def levelled_up(character, face):
    dice = TypedFaces(str(face), SeededDice(0))
    return levels.levelled_up(character, levels.next_level(character), dice).character


@pytest.mark.parametrize(("name", "level"), EVERY_LEVEL)
def test_a_level_has_its_xp_spells_and_skills(name, level):
    row = CLASSES[name]["levels"][level - 1]
    assert levels.xp_of(someone(name, level)) == row["xp"]
    assert list(classes.spells_a_day(name, level)) == row.get("spells", [])
    if name == "thief":
        skills = asdict(classes.thief_skills(name, level))
        assert skills | {"level": level} == CLASSES[name]["skills"][level - 1]
    else:
        assert classes.thief_skills(name, level) is None


@pytest.mark.parametrize(("name", "level"), EVERY_LEVEL)
def test_the_next_level_brings_a_die_with_constitution_or_a_flat_gain(name, level):
    character, die = someone(name, level, con=16), CLASSES[name]["hit_die"]
    this, *ahead = CLASSES[name]["levels"][level - 1 :]
    if not ahead:
        assert levels.next_level(character) is None
        return
    assert levels.level_due(replace(character, xp=ahead[0]["xp"] - 1)) is None
    assert levels.level_due(replace(character, xp=ahead[0]["xp"])).level == level + 1
    assert levels.most_xp(character) == (ahead[1]["xp"] - 1 if ahead[1:] else 10**12)
    gain = die + 2 if level < 9 else ahead[0]["plus"] - this.get("plus", 0)
    risen = levelled_up(character, die)
    assert (risen.level, risen.hp, risen.max_hp) == (level + 1, 7 + gain, 10 + gain)


def test_a_level_brings_a_hit_point_at_least_and_raises_nobody():
    risen = levelled_up(replace(someone(con=3), hp=0), 1)
    assert (risen.hp, risen.max_hp) == (0, 11)


@pytest.mark.parametrize(
    ("name", "scores", "percent"),
    [
        ("fighter", {}, 0),
        ("fighter", {"str": 1}, -20),
        ("fighter", {"str": 8}, -10),
        ("cleric", {"wis": 13, "str": 18}, 5),
        ("ranger", {"str": 19}, 10),
        ("elf", {"int": 16, "str": 13}, 10),
        ("elf", {"int": 18, "str": 3}, 0),
        ("halfling", {"str": 13}, 5),
        ("halfling", {"str": 13, "dex": 13}, 10),
    ],
)
def test_prime_requisites(name, scores, percent):
    assert levels.xp_bonus(someone(name, **scores)) == percent


@pytest.mark.parametrize(
    ("name", "level", "xp", "coming"),
    [
        ("druid", 2, 1500, None),
        ("assassin", 2, 1200, None),
        ("fighter", 40, 840_000, None),
        ("fighter", 0, 0, None),
        ("normal-human", 1, 0, None),
    ],
)
def test_outside_the_tables(name, level, xp, coming):
    ahead = levels.next_level(someone(name, level))
    assert (levels.xp_of(someone(name, level)), ahead and ahead.xp) == (xp, coming)


def test_two_classes_share_xp_and_hit_dice():
    both = someone().with_levels({"fighter": 1, "thief": 1})
    assert levels.next_level(both) == levels.NextLevel("thief", 2, 2400)
    risen = levelled_up(both, 4)
    assert (risen.levels, risen.max_hp) == ({"fighter": 1, "thief": 2}, 12)
    assert levels.next_level(risen) == levels.NextLevel("fighter", 2, 4000)


@pytest.mark.parametrize(
    ("column", "ability", "figure"),
    [
        ("melee", "str", methodcaller("modifier", "str")),
        ("missile", "dex", methodcaller("modifier", "dex")),
        ("ac", "dex", methodcaller("modifier", "dex")),
        ("hit_points", "con", methodcaller("modifier", "con")),
        ("retainer_loyalty", "cha", abilities.loyalty),
    ],
)
def test_what_each_score_is_worth(column, ability, figure):
    expected = {
        score: row[column]
        for row in rows("abilities")
        if column in row
        for score in range(row["min_score"], row["max_score"] + 1)
    }
    expected |= {1: expected[3], 25: expected[18]}
    assert {score: figure(someone(**{ability: score})) for score in expected} == expected


def test_loyalty_is_seven_where_charisma_is_unknown():
    assert abilities.loyalty(None) == abilities.loyalty(someone()) == 7
