import random
from collections import Counter
from itertools import product
from statistics import fmean, stdev

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice.source import SeededDice, TypedFaces
from bot.game.battle import Battle, Force, Options
from bot.game.battle.muster import begin_battle
from bot.game.battle.play import step
from bot.game.battle.volley import Volleys, group, kills_a_hit, roll_row, roll_rows
from bot.game.table import Table
from bot.game.weapons import D6, Damage
from tests.cogs.battle.helpers import most_groups
from tests.game.helpers import listed
from tests.simulation import typed


def kills_of(faces, damage=D6):
    hits = len(faces) // damage.count
    return roll_row(20 * hits, 20, 0, (damage,), TypedFaces(typed(faces), SeededDice(0))).kills


@given(st.lists(st.integers(1, 6), min_size=1, max_size=12))
def test_the_kill_count_is_the_most_that_any_grouping_gives(faces):
    assert kills_of(faces) == most_groups(tuple(sorted(faces)))


@given(st.lists(st.integers(1, 3), max_size=14))
def test_the_groups_shown_use_each_die_once_and_are_as_many_as_can_be(values):
    groups, lost = group(Counter(values))
    shown = [value for members, times in groups.items() for value in members * times]
    assert all(sum(members) >= 4 for members in groups)
    assert sum(groups.values()) == most_groups(tuple(sorted(values)))
    assert Counter(shown) + lost == Counter(values)


@given(
    st.lists(st.tuples(st.integers(1, 4), st.integers(1, 4)), min_size=1, max_size=9),
    st.integers(-3, 2),
)
def test_each_roll_of_the_damage_is_one_value_of_at_least_1(pairs, modifier):
    values = sorted(max(1, first + second + modifier) for first, second in pairs)
    faces = [face for pair in pairs for face in pair]
    assert kills_of(faces, Damage(2, 4, modifier)) == most_groups(tuple(values))


def test_a_tallied_pool_is_read_as_the_same_dice_would_be_one_by_one():
    faces = [6] * 30 + [3] * 11 + [2] * 10 + [1] * 19
    assert kills_of(faces) == 30 + 11 + 5 + 2


def test_tallied_rows_are_each_read_alone():
    rows = [[1, 1, 1], [3, 1, 6], [2, 2, 3], [4, 5, 6]] * 10
    dice = TypedFaces(typed(face for row in rows for face in row), SeededDice(0))
    [shown], kills = roll_rows(800, 18, 0, (D6,), dice)
    assert list(kills) == [0, 2, 1, 3] * 10
    assert shown.spread == {0: 10, 1: 10, 2: 10, 3: 10}


def test_huge_pools_have_the_chances_of_their_dice():
    row = roll_row(100_000, 9, 0, (Damage(2, 4),), SeededDice(1))
    for total, ways in zip(range(2, 9), (1, 2, 3, 4, 3, 2, 1), strict=True):
        assert abs(row.values[total] / 60_000 - ways / 16) < 0.01


@pytest.mark.parametrize("written", ["1", "3", "1d2", "1d4-1", "1d6", "2d4", "1d8+1"])
def test_the_worth_of_a_hit_is_what_every_face_rolled_equally_often_would_kill(written):
    damage = Damage.written(written)
    throws = product(range(1, damage.sides + 1), repeat=damage.count)
    values = Counter([damage.value(faces) for faces in throws] * 4)
    kills = sum(group(values)[0].values()) + sum(n for value, n in values.items() if value >= 4)
    assert kills_a_hit(damage) == pytest.approx(kills / values.total())


@pytest.mark.parametrize(("attackers", "need"), [(2, 12), (3, 20), (30, 16), (100, 11)])
def test_the_odds_volleys_kill_as_many_as_those_that_are_shown(attackers, need):
    dice, times = SeededDice(1), 4000
    unread = Volleys((Damage(1, 6),), dice)
    shown = [roll_row(attackers, need, 0, [Damage(1, 6)], dice).kills for _ in range(times)]
    mean = sum(unread.stock(attackers, need, 0).pop() for _ in range(times)) / times
    assert abs(mean - fmean(shown)) < 5 * stdev(shown) / times**0.5


def every_d20(attackers, attacks, need, save, target_hd, chance):
    """Hit Dice lost, by the book: each attack's d20, then its save, or else its damage."""
    lost, values = 0, []
    for damage, has_power in attacks * attackers:
        if chance.randint(1, 20) < need:
            continue
        if has_power and chance.randint(1, 20) < save:
            lost += target_hd
        elif not damage.is_nil:
            values.append(
                damage.value(chance.randint(1, damage.sides) for _ in range(damage.count))
            )
    low = Counter(values)
    return lost + sum(group(low)[0].values()) + sum(value >= 4 for value in values)


@pytest.mark.parametrize(
    ("kind", "count", "target", "need", "save", "formation"),
    [
        ("ghoul", 3, "orc", 13, 14, "mass"),
        ("ghoul", 40, "orc", 13, 14, "mass"),
        ("carcass crawler", 20, "orc", 11, 14, "mass"),
        ("cockatrice", 20, "ogre", 11, 12, "mass"),
        ("giant scorpion", 20, "gnoll", 12, 12, "mass"),
        ("pit viper", 700, "orc", 13, 12, "by-unit"),
    ],
)
def test_powers_put_out_as_many_as_rolling_every_d20(kind, count, target, need, save, formation):
    """`need` is by the simple rule, and `save` is the target's in the list."""
    creature, victim, times = listed(kind), listed(target), 20 if count > 100 else 500
    forces = (
        Force(kind, "attackers", count, count, creature),
        Force(target, "defenders", 9000, 9000, victim),
    )
    battle, dice = Battle(forces, options=Options("off", formation)), SeededDice(1)

    def in_a_battle():
        step(field := begin_battle(Table(), battle, "attackers", dice), field.up)
        return field.forces[target].dead * victim.hd.whole + field.forces[target].wounds

    attacks = [
        (one, bool(riders))
        for one, riders in zip(creature.attacks, creature.traits.riders, strict=True)
    ]
    chance = random.Random(1)
    brute = [every_d20(count, attacks, need, save, victim.hd.whole, chance) for _ in range(times)]
    mean = fmean(in_a_battle() for _ in range(times))
    assert abs(mean - fmean(brute)) < 5 * stdev(brute) / times**0.5
