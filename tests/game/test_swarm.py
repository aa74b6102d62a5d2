"""The swarm formula against rolling every attack."""

from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice.source import SeededDice, TypedFaces
from bot.game.swarm import roll_swarm, whole_hits
from bot.game.weapons import Damage

DAMAGE = st.builds(Damage, st.integers(1, 2), st.sampled_from([3, 4, 6, 8, 10]), st.integers(0, 3))


def mean_of_one_attack(need, damage):
    """Every face of the d20, with every face of the damage."""
    dice = [range(1, damage.sides + 1)] * damage.count
    dealt = [
        sum(faces) + damage.modifier if die >= need else 0
        for die, *faces in product(range(1, 21), *dice)
    ]
    return Fraction(sum(dealt), len(dealt))


@settings(max_examples=200)
@given(st.integers(4, 60) | st.integers(4, 100_000), st.integers(2, 20), DAMAGE, st.booleans())
def test_the_formula_is_within_half_a_point_of_rolling_every_attack(count, need, damage, own_dice):
    rolled = roll_swarm(count, need, [damage], SeededDice(1), own_dice=own_dice)
    if count * (21 - need) <= 10:
        assert len(rolled.blows) == count
        return
    [(pool, faces)] = rolled.pools
    mean = Fraction(pool.count * (pool.sides + 1), 2) + pool.modifier
    assert abs(mean - count * mean_of_one_attack(need, damage)) <= Fraction(1, 2)
    assert faces.total() == pool.count


def test_a_natural_1_misses_even_when_blessed():
    rolled = roll_swarm(2, 2, [Damage(1, 6)], TypedFaces("1 2 5", SeededDice(1)), blessed=2)
    assert [blow.value for blow in rolled.blows] == [0, 5]
    assert whole_hits(20, 2, blessed=20) == 19
