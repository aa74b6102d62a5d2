"""The odds of an expression: exact where that is affordable, and otherwise sampled."""

from itertools import pairwise
from math import ceil, gcd, log, nextafter
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import DTypeLike, NDArray

from bot.dice.expression import (
    ARITHMETIC,
    COMPARISONS,
    Brackets,
    Expression,
    Goal,
    Negative,
    Operation,
    Pool,
    pools_in,
)
from bot.refusal import RefusalError

NEGLIGIBLE = 1e-12
# Stands in for infinity and keeps the arithmetic in integers: no notation reaches its square root.
ENDLESS = 10**600


class Span(Struct, frozen=True):
    """Every total is `lowest` plus a multiple of `step`, and none is above `highest`."""

    lowest: int
    highest: int
    step: int  # 0 for a constant
    size: int  # at most so many different totals
    work: int  # to find them exactly, in array cells of about 0.1 µs each
    peak: int  # the largest magnitude met on the way

    @property
    def overflows(self) -> bool:
        """Whether totals need Python's integers. The spare bits are for their differences."""
        return self.peak >= 2**60

    def holds(self, total: int) -> bool:
        return self.lowest <= total <= self.highest and not (total - self.lowest) % (self.step or 1)


def span_of(expression: Expression, *, endless: bool = False) -> Span:
    """Explosions stop once their chance is negligible, unless `endless` asks for true bounds."""
    match expression:
        case int():
            return Span(expression, expression, 0, 1, 1, abs(expression))
        case Pool():
            return _pool_span(expression, endless)
        case Brackets(inner):
            return span_of(inner, endless=endless)
        case Negative(inner):
            return span_of(Operation(0, "-", inner), endless=endless)
        case Operation(left, sign, right):
            first, second = span_of(left, endless=endless), span_of(right, endless=endless)
            if sign == "/" and second.lowest == second.highest == 0:
                raise division_by_zero(right)
            return _combined(first, sign, second)


def finite(bound: int) -> int | None:
    return bound if bound * bound < ENDLESS else None


def most_throws(pool: Pool) -> int:
    """How often an exploding die is thrown before the chance of more is negligible."""
    return ceil(log(pool.count / NEGLIGIBLE, pool.sides))


def division_by_zero(divisor: Expression) -> RefusalError:
    return RefusalError(f"That could divide by zero, if {divisor} came to 0.", "1d6/2")


def lattice_points(width: int, step: int) -> int:
    return width // (step or 1) + 1


def _pool_span(pool: Pool, endless: bool) -> Span:
    low, high = 11 if pool.tens_and_units else 1, pool.sides
    if pool.target:
        return Span(0, pool.count, 1, pool.count + 1, 2 * pool.count + pool.sides, pool.count)
    if pool.explodes:
        high = ENDLESS if endless else pool.sides * most_throws(pool) - 1
    kept, faces = pool.keep or pool.count, high - low + 1
    size = kept * (high - low) + 1
    work = size if kept == 1 else 2 * size
    if 1 < kept < pool.count:
        # Each face takes a polynomial, two transforms and a table of the ways to tie on it.
        work += faces * (kept * size // 50 + size // 2 + kept * (pool.count - kept) // 4 + 1000)
    return Span(kept * low, kept * high, min(1, high - low), size, work, kept * high)


def _combined(left: Span, sign: str, right: Span) -> Span:
    seconds = _extreme_divisors(right) if sign == "/" else [right.lowest, right.highest]
    corners = [ARITHMETIC[sign](a, b) for a in (left.lowest, left.highest) for b in seconds]
    lowest, highest = min(corners), max(corners)
    step = _step(left, sign, right) if lowest < highest else 0
    pairs = left.size * right.size
    size = min(pairs, lattice_points(highest - lowest, step))
    work = left.work + right.work + (size if sign in "+-" else pairs)
    return Span(lowest, highest, step, size, work, max(left.peak, right.peak, -lowest, highest))


def _extreme_divisors(span: Span) -> list[int]:
    """A quotient is at its extremes where the divisor is furthest from zero, or nearest to it."""
    step = span.step or 1
    nearest = [span.lowest % step or step, span.lowest % -step or -step]
    return [total for total in (span.lowest, span.highest, *nearest) if total and span.holds(total)]


def _step(left: Span, sign: str, right: Span) -> int:
    if sign == "×":
        return gcd(left.lowest * right.step, right.lowest * left.step, left.step * right.step)
    if sign == "min":
        return gcd(left.step, left.lowest - right.lowest)
    return 1 if sign == "/" else gcd(left.step, right.step)


Totals = NDArray[Any]  # int64, or Python's integers where that would overflow
Chances = NDArray[np.float64]


class Distribution(Struct, frozen=True):
    """Totals in rising order. Each is possible, even where its chance has rounded to nothing."""

    totals: Totals
    chances: Chances

    def __neg__(self) -> "Distribution":
        return Distribution(-self.totals[::-1], self.chances[::-1])

    @property
    def width(self) -> int:
        return int(self.totals[-1] - self.totals[0])

    @property
    def step(self) -> int:
        """The spacing of the lattice that the totals lie on: 10 for `3d6x10`, 0 for a constant."""
        return int(np.gcd.reduce(self.totals - self.totals[0]))


def work_out(expression: Expression, dtype: DTypeLike) -> Distribution:
    match expression:
        case int():
            return Distribution(np.array([expression], dtype), np.ones(1))
        case Pool():
            pool = _exact_pool(expression)
            return Distribution(pool.totals.astype(dtype), pool.chances)
        case Brackets(inner):
            return work_out(inner, dtype)
        case Negative(inner):
            return -work_out(inner, dtype)
        case Operation(left, sign, right):
            first, second = work_out(left, dtype), work_out(right, dtype)
            if sign in "+-":
                return _sum(first, second if sign == "+" else -second)
            if sign == "/" and may_come_to(0, right, second):
                raise division_by_zero(right)
            return _pairwise(first, sign, second)


def may_come_to(total: int, expression: Expression, distribution: Distribution) -> bool:
    """Explosions are cut short in a distribution, so there the bounds have to answer."""
    if any(pool.explodes for pool in pools_in(expression)):
        return span_of(expression, endless=True).holds(total)
    return bool((distribution.totals == total).any())


def meeting(goal: Goal, totals: Totals) -> NDArray[np.bool_]:
    return np.asarray(COMPARISONS[goal.sign](totals, goal.number), bool)


def _pairwise(left: Distribution, sign: str, right: Distribution) -> Distribution:
    results = ARITHMETIC[sign](left.totals[:, None], right.totals).ravel()
    totals, places = np.unique(results, return_inverse=True)
    weights = np.outer(left.chances, right.chances).ravel()
    return Distribution(totals, np.bincount(places, weights).astype(float))


def _sum(left: Distribution, right: Distribution) -> Distribution:
    step = gcd(left.step, right.step)
    size = lattice_points(left.width + right.width, step)
    if len(left.totals) * len(right.totals) <= size:
        return _pairwise(left, "+", right)
    length = _transform_length(size)
    spectrum = np.fft.rfft(_laid_out(left, step), length)
    spectrum *= np.fft.rfft(_laid_out(right, step), length)
    chances, ways = np.fft.irfft(spectrum, length)
    places = np.flatnonzero(ways > 0.5)
    totals = left.totals[0] + right.totals[0] + places.astype(left.totals.dtype) * step
    return Distribution(totals, chances[places].clip(0))


def _laid_out(distribution: Distribution, step: int) -> Chances:
    """The chances along the lattice, and a row of ones that tells a rare total from a gap."""
    places = ((distribution.totals - distribution.totals[0]) // step).astype(np.int64)
    rows = np.zeros((2, places[-1] + 1))
    rows[0, places], rows[1, places] = distribution.chances, 1
    return rows


def _transform_length(size: int) -> int:
    return max(2, 1 << (size - 1).bit_length())


def _exact_pool(pool: Pool) -> Distribution:
    die = _die(pool)
    if pool.keep is None or pool.keep == pool.count:
        return _repeated(die, pool.count)
    if pool.keep_lowest:
        return -_highest(-die, pool.count, pool.keep)
    return _highest(die, pool.count, pool.keep)


def _die(pool: Pool) -> Distribution:
    if pool.explodes:
        values = np.arange(1, pool.sides * most_throws(pool))
        values = values[values % pool.sides > 0]
        return Distribution(values, np.float_power(pool.sides, -1 - values // pool.sides))
    if pool.tens_and_units:
        values = np.add.outer(np.arange(10, 70, 10), np.arange(1, 7)).ravel()
    else:
        values = np.arange(1, pool.sides + 1)
    chances = np.full(len(values), 1 / len(values))
    if pool.reroll:
        again = meeting(pool.reroll, values)
        chances *= ~again + again.mean()
    if pool.target:
        return Distribution(
            np.arange(2), np.bincount(meeting(pool.target, values), chances, 2).astype(float)
        )
    return Distribution(values, chances)


def _repeated(die: Distribution, count: int) -> Distribution:
    if count == 1:
        return die
    half = _repeated(die, count // 2)
    return _sum(half, _sum(half, die) if count % 2 else half)


def _highest(die: Distribution, count: int, keep: int) -> Distribution:
    """The sum of the highest `keep` dice, taking in turn each face that the last of them may show.

    That sum is `keep` times the face, plus the excess of the dice that beat it. Transformed, the
    excess of n dice is an nth power, so the sum over every n is one polynomial.
    """
    if keep == 1:
        return Distribution(die.totals, np.diff(die.chances.cumsum() ** count, prepend=0))
    faces = _laid_out(die, 1)[0]
    chances = np.zeros(keep * die.width + 1)
    for face in np.flatnonzero(faces):
        below, above = faces[:face].sum(), faces[face + 1 :].sum()
        size = len(chances) - keep * face
        length = _transform_length(int(size))
        excess = np.fft.rfft(np.append(0, faces[face + 1 :] / above), length)
        beaten = _beaten_by(count, keep, (below, faces[face], above))
        chances[-size:] += np.fft.irfft(np.polyval(beaten[::-1], excess), length)[:size]
    totals = _repeated(die, keep).totals
    return Distribution(totals, chances[totals - totals[0]].clip(0))


def _beaten_by(count: int, keep: int, split: tuple[float, float, float]) -> Chances:
    """The chance that the last die kept shows a given face, with 0, 1, 2 … dice above that face.

    `split` is one die's chance of falling below the face, on it and above it.
    """
    below, above = np.arange(count - keep + 1), np.arange(keep)[:, None]
    log_factorial = np.append(0, np.log(np.arange(1, count + 1)).cumsum())
    logs = log_factorial[count]
    for dice, chance in zip((below, count - below - above, above), split, strict=True):
        logs = logs + dice * np.log(max(chance, 1e-300)) - log_factorial[dice]
    return np.asarray(np.exp(logs).sum(axis=1))


BATCH = 1000
MOST_SAMPLES = 200_000
MOST_DICE_ROLLED = 10_000_000


def affordable_samples(expression: Expression) -> int:
    dice = sum(pool.count * (2 if pool.reroll else 1) for pool in pools_in(expression))
    most = MOST_SAMPLES // 10 if span_of(expression).overflows else MOST_SAMPLES
    return min(most, MOST_DICE_ROLLED // dice // BATCH * BATCH)


def sample(expression: Expression, samples: int, dtype: DTypeLike) -> Distribution:
    generator = np.random.default_rng()
    batches = [_batch(expression, generator, dtype) for _ in range(samples // BATCH)]
    totals, counts = np.unique(np.concatenate(batches), return_counts=True)
    return Distribution(totals, counts / samples)


def _batch(expression: Expression, generator: np.random.Generator, dtype: DTypeLike) -> Totals:
    match expression:
        case int():
            return np.full(BATCH, expression, dtype)
        case Pool():
            return _sampled_pool(expression, generator).astype(dtype)
        case Brackets(inner):
            return _batch(inner, generator, dtype)
        case Negative(inner):
            return -_batch(inner, generator, dtype)
        case Operation(left, sign, right):
            # By its bounds, since a rare zero would pass unseen in a sample.
            if sign == "/" and span_of(right, endless=True).holds(0):
                raise division_by_zero(right)
            first, second = _batch(left, generator, dtype), _batch(right, generator, dtype)
            return np.asarray(ARITHMETIC[sign](first, second))


def _sampled_pool(pool: Pool, generator: np.random.Generator) -> Totals:
    shape = (BATCH, pool.count)
    if pool.tens_and_units:
        values = 10 * generator.integers(1, 7, shape) + generator.integers(1, 7, shape)
    elif pool.explodes:
        throws = generator.geometric(1 - 1 / pool.sides, shape).clip(max=most_throws(pool))
        values = (throws - 1) * pool.sides + generator.integers(1, pool.sides, shape)
    else:
        values = generator.integers(1, pool.sides + 1, shape)
    if pool.reroll:
        again = generator.integers(1, pool.sides + 1, shape)
        values = np.where(meeting(pool.reroll, values), again, values)
    if pool.target:
        values = meeting(pool.target, values).astype(np.int64)
    if pool.keep is not None:
        values.sort()
        values = values[:, : pool.keep] if pool.keep_lowest else values[:, -pool.keep :]
    return np.asarray(values.sum(axis=1))


MOST_WORK = 2_500_000
BIG_INTEGER_SLOWDOWN = 20
MOST_BARS = 40
UNSEEN_TAIL = 0.0005


class Bar(Struct, frozen=True):
    """The totals `first` to `last`. `met` is the part of their `chance` that meets the goal."""

    first: int
    last: int
    chance: float
    met: float


class Odds(Struct, frozen=True):
    mean: float
    deviation: float
    lowest: int | None  # None where explosions leave no bound
    highest: int | None
    middle: tuple[int, int]  # the 5th and 95th percentiles
    chance: float | None  # of meeting the goal; 0 or 1 only where that is proved
    samples: int | None  # None if exact
    bars: list[Bar]
    each: float | None  # the chance of every total, where they are all alike


def odds_of(expression: Expression, goal: Goal | None) -> Odds:
    span = span_of(expression)
    dtype, slowdown = (object, BIG_INTEGER_SLOWDOWN) if span.overflows else (np.int64, 1)
    samples = affordable_samples(expression) if span.work * slowdown > MOST_WORK else None
    found = sample(expression, samples, dtype) if samples else work_out(expression, dtype)

    lowest, highest = int(found.totals[0]), int(found.totals[-1])
    if samples or any(pool.explodes for pool in pools_in(expression)):
        uncut = span_of(expression, endless=True)
        lowest, highest = uncut.lowest, uncut.highest

    met, chance = np.zeros_like(found.chances), None
    if goal:
        met = found.chances * meeting(goal, found.totals)
        chance = min(max(float(met.sum()), nextafter(0, 1)), nextafter(1, 0))
        # A comparison can only change its answer at the goal's own number.
        telling = [lowest, highest]
        if may_come_to(goal.number, expression, found):
            telling.append(goal.number)
        if not samples and len({goal.met_by(total) for total in telling}) == 1:
            chance = float(goal.met_by(lowest))

    mean, deviation = _moments(found)
    is_even = not samples and np.ptp(found.chances) < 1e-9 * found.chances[0]
    each = float(found.chances[0]) if is_even and found.width else None
    middle, bars = _without_tails(found, 0.05), _bars(found, met, is_even=bool(each))
    ends = finite(lowest), finite(highest)
    return Odds(mean, deviation, *ends, middle, chance, samples, bars, each)


def _moments(found: Distribution) -> tuple[float, float]:
    """Taken about the mode and scaled down, so that huge totals neither blur nor overflow."""
    mode, width = int(found.totals[found.chances.argmax()]), float(found.width or 1)
    places = (found.totals - mode).astype(float) / width
    mean = np.average(places, weights=found.chances)
    variance = np.average((places - mean) ** 2, weights=found.chances)
    return float(mode + mean * width), float(np.sqrt(variance) * width)


def _without_tails(found: Distribution, tail: float) -> tuple[int, int]:
    """The totals left once `tail` is cut from each end: 2 to 19 for 5% of a d20."""
    beyond = tail + 1e-9
    first = found.chances.cumsum().searchsorted(beyond)
    last = -1 - found.chances[::-1].cumsum().searchsorted(beyond)
    return int(found.totals[first]), int(found.totals[last])


def _bars(found: Distribution, met: Chances, *, is_even: bool) -> list[Bar]:
    def bar(first: int, last: int, part: slice) -> Bar:
        return Bar(int(first), int(last), float(found.chances[part].sum()), float(met[part].sum()))

    totals, step = found.totals, found.step or 1
    count, points = len(totals), lattice_points(found.width, step)
    if points > max(count, MOST_BARS) and (is_even or count <= MOST_BARS):
        # As many totals in each bar, since ranges of one width would show a d66 as uneven.
        fewest = ceil(count / MOST_BARS)
        size = min(range(fewest, 2 * fewest), key=lambda size: -count % size)
        parts = (slice(start, start + size) for start in range(0, count, size))
        return [bar(totals[part][0], totals[part][-1], part) for part in parts]
    first, last = _without_tails(found, UNSEEN_TAIL)
    if points <= MOST_BARS or last - first > 0.9 * found.width:
        first, last = int(totals[0]), int(totals[-1])
    starts = _evenest_starts(found, first, last, step)
    return [
        bar(start, min(start + starts.step - step, int(totals[-1])), slice(*edges))
        for start, edges in zip(starts, pairwise(_edges(found, starts)), strict=True)
    ]


def _evenest_starts(found: Distribution, first: int, last: int, step: int) -> range:
    """Where each bar starts.

    A width that is out of step with the totals draws a comb, or a stump at the end of a flat
    spread. So of several widths, take the narrowest that is about as smooth as any.
    """
    narrowest = -(-lattice_points(last - first, step) // MOST_BARS)
    if narrowest == 1:
        return range(first, last + 1, step)
    widths = range(narrowest, 2 * narrowest + 1, narrowest // 200 + 1)
    choices = [range(first, last + 1, width * step) for width in widths]
    below = np.append(0, found.chances.cumsum())
    heights = [np.diff(below[_edges(found, starts)]) for starts in choices]
    roughness = np.array([np.abs(np.diff(bars)).sum() / bars.max() for bars in heights])
    return choices[np.argmax(roughness <= roughness.min() + 0.1)]


def _edges(found: Distribution, starts: range) -> NDArray[np.intp]:
    """The place among the totals where each bar begins, and where the last one ends."""
    edges = np.array([*starts, starts[-1] + starts.step], found.totals.dtype)
    return found.totals.searchsorted(edges)
