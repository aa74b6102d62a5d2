import pickle
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice import odds as distribution
from bot.dice.expression import (
    COMPARISONS,
    Brackets,
    Goal,
    Negative,
    Operation,
    Pool,
    pools_in,
    roll,
)
from bot.dice.notation import parse
from bot.dice.odds import odds_of
from bot.dice.source import TypedFaces
from bot.refusal import RefusalError


def odds(typed):
    notation = parse(typed)
    return odds_of(notation.expression, notation.goal)


def sides_rolled(expression):
    return [
        sides
        for pool in pools_in(expression)
        for sides in ([6, 6] if pool.sides == 66 else [pool.sides]) * pool.count
    ]


def brute_force(expression):
    """Hands the roller every way in which the dice can fall."""
    ways = list(product(*(range(1, sides + 1) for sides in sides_rolled(expression))))
    # The spare face is for an expression without dice, since an empty list is refused.
    seen = Counter(
        roll(expression, TypedFaces(" ".join(map(str, (*way, 1))), None)).total for way in ways
    )
    return {total: Fraction(seen[total], len(ways)) for total in sorted(seen)}


@st.composite
def pools(draw):
    count, sides = draw(st.integers(1, 4)), draw(st.sampled_from([1, 2, 3, 4, 6, 66]))
    return Pool(count, sides, False, draw(st.none() | st.integers(1, count)), draw(st.booleans()))


expressions = st.recursive(
    pools() | st.sampled_from([0, 1, 2, 7, 10, 10**18, 10**30]),
    lambda inner: (
        st.builds(Operation, inner, st.sampled_from("+-×/"), inner.map(Brackets))
        | inner.map(Negative)
        | st.builds(Operation, inner, st.just("min"), st.integers(0, 7))
    ),
    max_leaves=4,
).filter(lambda expression: prod(sides_rolled(expression)) <= 1300)
goals = st.builds(Goal, st.sampled_from(list(COMPARISONS)), st.integers(-5, 20))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(expressions, goals)
def test_odds_equal_a_brute_force(expression, goal):
    try:
        chances = brute_force(expression)
    except RefusalError:
        with pytest.raises(RefusalError, match="divide by zero"):
            odds_of(expression, goal)
        return
    found = odds_of(expression, goal)

    def chance_of(wanted):
        return sum(chance for total, chance in chances.items() if wanted(total))

    mean = sum(total * chance for total, chance in chances.items())
    deviation = sqrt(sum((total - mean) ** 2 * chance for total, chance in chances.items()))
    assert found.samples is None
    assert (found.lowest, found.highest) == (min(chances), max(chances))
    assert found.mean == pytest.approx(float(mean), rel=1e-12, abs=1e-9 * (1 + deviation))
    assert found.deviation == pytest.approx(deviation)
    assert found.chance == pytest.approx(float(chance_of(goal.met_by)))
    assert (found.chance in (0, 1)) == (chance_of(goal.met_by) in (0, 1))
    low, high = found.middle
    assert chance_of(low.__gt__) <= Fraction(1, 20) < chance_of(low.__ge__)
    assert chance_of(high.__lt__) <= Fraction(1, 20) < chance_of(high.__le__)
    assert len(found.bars) <= 40
    assert sum(bar.chance for bar in found.bars) > 0.998
    for bar in found.bars:
        within = [total for total in chances if bar.first <= total <= bar.last]
        assert bar.chance == pytest.approx(float(sum(map(chances.get, within))))
        assert bar.met == pytest.approx(float(sum(map(chances.get, filter(goal.met_by, within)))))


@pytest.mark.parametrize(
    ("typed", "mean", "lowest", "highest"),
    [
        ("4d6k3", 15869 / 1296, 3, 18),
        ("4d6+1 d1", 15869 / 1296 + 1, 4, 19),
        ("d20+2 adv", 15.825, 3, 22),
        ("6d6 count 5+", 2, 0, 6),
        ("4d6r1", 4 * (20 + 3.5) / 6, 4, 24),
        ("3d6x10gp", 105, 30, 180),
        ("1000d6", 3500, 1000, 6000),
        ("1000d6d1", 3499, 999, 5994),
        ("2d1000000kl1", 1000001 * 2000001 / 6000000, 1, 1000000),
        ("2d6!", 8.4, 2, None),
        ("1-1d6!", -3.2, None, 0),
        ("1d6!*0", 0, 0, 0),
        ("1/1d2!", 0.5, 0, 1),
        ("2d2!kl1", 5 / 3, 1, None),
        ("1d6*" + "9" * 196, 3.5e196, 10**196 - 1, 6 * (10**196 - 1)),
    ],
)
def test_exact_figures(typed, mean, lowest, highest):
    found = odds(typed)
    assert found.mean == pytest.approx(mean)
    assert (found.lowest, found.highest, found.samples) == (lowest, highest, None)
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_huge_constant_does_not_blur_the_spread():
    assert odds("1d6+" + "9" * 100).deviation == pytest.approx(sqrt(35 / 12))


@pytest.mark.parametrize("typed", ["1000d6>=6000", "1000d6>1000", "1d6! >= 500", "1d6! < 500"])
def test_what_is_all_but_settled_is_not_called_certain(typed):
    assert 0 < odds(typed).chance < 1


@pytest.mark.parametrize(
    ("typed", "chance"), [("1000d6>=1000", 1), ("1000d6>6000", 0), ("1d6! >= 1", 1), ("d66=17", 0)]
)
def test_what_is_settled_is_called_so(typed, chance):
    assert odds(typed).chance == chance


def test_bars_follow_the_lattice():
    assert [(bar.first, bar.last) for bar in odds("3d6x10").bars] == [
        (total, total) for total in range(30, 181, 10)
    ]


@pytest.mark.parametrize("typed", ["1000d6", "100d6x7", "10d6x10+1d4", "20d6x10/3"])
def test_bars_rise_and_fall_without_a_comb(typed):
    heights = [bar.chance for bar in odds(typed).bars]
    peak = heights.index(max(heights))
    assert heights == sorted(heights[:peak]) + sorted(heights[peak:], reverse=True)


@pytest.mark.parametrize("typed", ["d%", "d1000", "d1000000", "d66", "d66x10", "d6*100+d6*10+d6"])
def test_a_flat_spread_has_level_bars(typed):
    heights = [bar.chance for bar in odds(typed).bars]
    assert heights == pytest.approx([1 / len(heights)] * len(heights))


@pytest.mark.parametrize(
    ("typed", "mean"),
    [("1000d1000000>=1", 500_000_500), ("*".join(["9d1000000"] * 5) + ">=1", 4_500_004.5**5)],
)
def test_what_is_too_large_is_sampled(typed, mean, monkeypatch):
    monkeypatch.delattr(distribution, "work_out")
    found = odds(typed)
    assert found.mean == pytest.approx(mean, abs=6 * found.deviation / sqrt(found.samples))
    assert 0.999 < found.chance < 1


@pytest.mark.parametrize(
    "typed", ["4d6!k3", "3d66kl2", "-(2d4!-9)*1d3/2", "5d3!kl2", "5d6r<3k3", "9d6t5"]
)
def test_samples_agree_with_the_exact_odds(typed, monkeypatch):
    exact = odds(typed)
    monkeypatch.setattr(distribution, "MOST_WORK", 0)
    found = odds(typed)
    assert found.mean == pytest.approx(exact.mean, abs=6 * exact.deviation / sqrt(found.samples))
    assert found.deviation == pytest.approx(exact.deviation, rel=0.03)


@pytest.mark.parametrize(
    "typed", ["6/(1d6-1)", "6/(2-2)", "6/(1d6!-1001)", "6/(1000d6-6000)", "6/(999d1000000-999)"]
)
def test_a_possible_division_by_zero_is_refused(typed):
    with pytest.raises(RefusalError, match="divide by zero"):
        odds(typed)


def test_a_divisor_may_pass_either_side_of_zero():
    found = odds("12/(1d3*1d3-5)")
    assert (found.lowest, found.highest) == (-12, 12)


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("3d4r1", sum),
        ("3d4r1k2", lambda faces: sum(faces) - min(faces)),
        ("3d4r1kl1", min),
        ("3d4r1t3", lambda faces: faces.count(3) + faces.count(4)),
    ],
)
def test_rerolls_and_counts_equal_a_brute_force(typed, total):
    die = [second if first == 1 else first for first, second in product(range(1, 5), repeat=2)]
    seen = Counter(map(total, product(die, repeat=3)))
    chances = {bar.first: bar.chance * len(die) ** 3 for bar in odds(typed).bars}
    assert chances == pytest.approx(seen)
