"""A volley: attackers become dice, and dice become kills, in a mass or unit by unit."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import repeat, zip_longest
from math import ceil
from typing import TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import MOST_DICE_SHOWN, Dice, Tally, chance_of_each_total
from bot.game.battle import UNIT
from bot.game.morale import MoraleCheck, check_morale, holds
from bot.game.swarm import FEWEST_ATTACKERS, SwarmAttack, roll_each, whole_hits
from bot.game.weapons import LEAST_DAMAGE, Damage

Count = TypeVar("Count", int, Tally)
# The kills of each row of a volley.
RowKills = list[int] | Tally

KILL = 4

# Taken greedily in this order, these make as many groups as can be made.
_GROUPS = {
    members: list(Counter(members).items())
    for members in [(3, 1), (2, 2), (3, 2), (3, 3), (2, 1, 1), (1, 1, 1, 1)]
}


def count_kills(values: int, ones: Count, twos: Count, threes: Count) -> Count:
    """Kills among so many values, of which these many are too low to kill alone."""
    low = ones + twos + threes
    by_sum, by_pairs = (ones + 2 * twos + 3 * threes) // KILL, low // 2
    # The lesser of the two. Unlike `min`, this also works on an array of thousands of rows.
    kills: Count = values - low + (by_sum + by_pairs - abs(by_sum - by_pairs)) // 2
    return kills


def group(values: Counter[int]) -> tuple[dict[tuple[int, ...], int], Counter[int]]:
    """How often each group is made from the low values, and the values that are lost."""
    left = {value: values.get(value, 0) for value in range(1, KILL)}
    groups = {}
    for members, wanted in _GROUPS.items():
        if left[members[0]] and (times := min([left[value] // each for value, each in wanted])):
            groups[members] = times
            for value, each in wanted:
                left[value] -= each * times
    return groups, Counter({value: often for value, often in left.items() if often})


class Power(Struct, frozen=True):
    """What a hit does to troops besides its damage: so many `kills`, unless they make a `save`.

    Where that `fells` the creature that was hit, the hit's damage is not counted as well.
    """

    name: str
    save: int | None
    kills: int
    fells: bool

    @property
    def in_twenty(self) -> int:
        """How many of twenty hits take effect."""
        return self.save - 1 if self.save else 20


class PowerRoll(Struct, frozen=True, gc=False):
    """Of so many `hits`, those that `took` effect. `faces` are the saves that were rolled."""

    power: Power
    hits: int
    faces: Sequence[int]
    took: int


def roll_power(power: Power, hits: int, dice: Dice) -> PowerRoll:
    """Each full twenty hits take the average result of the save. Only the rest roll a d20 each."""
    twenties, rest = divmod(hits, UNIT)
    faces = dice.roll(rest, 20) if power.save else []
    failed = sum(face <= power.in_twenty for face in faces) if power.save else rest
    return PowerRoll(power, hits, faces, twenties * power.in_twenty + failed)


@lru_cache(256)
def kills_a_hit(damage: Damage, power: Power | None = None) -> float:
    """The average for one hit, in a volley so large that every low die finds others to add to."""
    if power:
        chance = power.in_twenty / 20
        return chance * power.kills + (1 - chance * power.fells) * kills_a_hit(damage)
    if damage.is_nil:
        return 0
    chances = chance_of_each_total(damage.count, damage.sides)
    values = np.clip(np.arange(len(chances)) + damage.count + damage.modifier, LEAST_DAMAGE, KILL)
    _, ones, twos, threes, killing = np.bincount(values, chances, KILL + 1).tolist()
    return float(killing + min((ones + 2 * twos + 3 * threes) / KILL, (ones + twos + threes) / 2))


MOST_TOTALS_TALLIED = 20
FEWEST_IN_ADVANCE, MOST_IN_ADVANCE = 32, 1024
MOST_HITS_IN_ADVANCE = 1000


class DamagePool(Struct, frozen=True, gc=False):
    """`damage`, rolled so many `times`. A large pool has a `tally` by total in place of `faces`."""

    damage: Damage
    times: int
    faces: Sequence[int]
    tally: Sequence[int] = ()

    @property
    def each_value(self) -> Sequence[int]:
        """Of a pool that is not tallied."""
        damage, faces, each = self.damage, self.faces, self.damage.count
        if each == 1 and damage.modifier >= 0:
            return [face + damage.modifier for face in faces] if damage.modifier else faces
        return [damage.value(faces[hit * each : (hit + 1) * each]) for hit in range(self.times)]

    @property
    def counted(self) -> Iterable[tuple[int, int]]:
        """Each value, with how often it came up. A value may be given more than once."""
        if self.tally:
            return zip(_value_of_each_total(self.damage), self.tally, strict=False)
        return zip(self.each_value, repeat(1))

    @property
    def values(self) -> Counter[int]:
        if not self.tally:
            return Counter(self.each_value)
        values = Counter[int]()
        for value, often in self.counted:
            values[value] += often
        return +values


@lru_cache(256)
def _value_of_each_total(damage: Damage) -> list[int]:
    return [damage.value([total]) for total in range(damage.count, highest_tallied(damage) + 1)]


class Row(Struct, frozen=True, gc=False):
    """Dice whose damage adds up to kills: `pools`, or `blows` where each attacker rolled a d20.

    A row that stands for many units has the `spread` of their kills.
    """

    attackers: int
    pools: Sequence[DamagePool]
    blows: Sequence[SwarmAttack]
    kills: int
    spread: Counter[int] | None = None
    powers: Sequence[PowerRoll] = ()

    @property
    def values(self) -> Counter[int]:
        if len(self.pools) == 1:
            return self.pools[0].values
        hits = Counter(blow.value for blow in self.blows if blow.value)
        return sum((pool.values for pool in self.pools), hits)


class UnitMorale(Struct, frozen=True):
    """`checks` gives each unit's strength and dice; too many of them are `totals` instead."""

    force: str
    score: int
    checks: list[tuple[int, MoraleCheck]]
    totals: Counter[int]
    broke: int
    fled: int


def roll_row(
    attackers: int,
    need: int,
    blessed: int,
    attacks: Sequence[Damage],
    dice: Dice,
    powers: Sequence[Power | None] = (),
) -> Row:
    """`powers` has an entry for each of the attacks, or none."""
    hits = whole_hits(attackers, need, blessed)
    if attackers < FEWEST_ATTACKERS or not hits:
        return _row_of(attackers, roll_each(attackers, need, blessed, attacks, dice), powers, dice)
    if len(attacks) == 1 and not powers:
        return roll_alike(attackers, hits, attacks[0], dice)
    times, rolled = Counter[Damage](), []
    for (damage, power), each in Counter(zip_longest(attacks, powers)).items():
        times[damage] += hits * each
        if power:
            rolled.append(roll_power(power, hits * each, dice))
            times[damage] -= rolled[-1].took * power.fells
    pools = [
        _roll_pool(one, often, dice) for one, often in times.items() if often and not one.is_nil
    ]
    return Row(attackers, pools, (), _kills_from(pools) + _kills_by(rolled), None, rolled)


def _row_of(
    attackers: int, blows: list[SwarmAttack], powers: Sequence[Power | None], dice: Dice
) -> Row:
    """Where each attack has rolled its d20."""
    rolled = []
    for power in filter(None, dict.fromkeys(powers)):
        if hits := [at for at, one in enumerate(blows) if one.hit and powers[one.attack] == power]:
            rolled.append(roll_power(power, len(hits), dice))
            for at in hits[: rolled[-1].took * power.fells]:
                blows[at] = replace(blows[at], value=0)
    kills = _kills_in([blow.value for blow in blows if blow.value]) + _kills_by(rolled)
    return Row(attackers, (), blows, kills, None, rolled)


def _kills_by(rolled: Sequence[PowerRoll]) -> int:
    return sum(one.took * one.power.kills for one in rolled)


def _kills_from(pools: Sequence[DamagePool]) -> int:
    often = [0] * (KILL + 1)
    for pool in pools:
        for value, times in pool.counted:
            often[min(KILL, value)] += times
    return count_kills(sum(often), often[1], often[2], often[3])


class Volleys:
    """The kills of volleys that nobody will read, rolled hundreds at a time for the odds."""

    def __init__(self, attacks: tuple[Damage, ...], dice: Dice) -> None:
        self._attacks, self._dice = attacks, dice
        self._stocks: dict[tuple[int, int, int], list[int]] = {}
        self._by_hits: defaultdict[int, list[int]] = defaultdict(list)
        self._batches: dict[int, int] = {}

    def stock(self, attackers: int, need: int, blessed: int) -> list[int]:
        """The kills of some such volleys, for the caller to pop. It is never empty."""
        if stock := self._stocks.get((attackers, need, blessed)):
            return stock
        hits = whole_hits(attackers, need, blessed)
        is_pooled = hits and attackers >= FEWEST_ATTACKERS
        if hits > MOST_HITS_IN_ADVANCE or not (is_pooled or len(self._attacks) == 1):
            return [roll_row(attackers, need, blessed, self._attacks, self._dice).kills]
        stock = self.of_hits(hits) if is_pooled else self._the_long_way(attackers, need, blessed)
        self._stocks[attackers, need, blessed] = stock
        return stock

    def of_hits(self, hits: int) -> list[int]:
        """The stock for so many hits. Each time that it runs out, a larger batch is rolled."""
        if not (stock := self._by_hits[hits]):
            batch = self._batches.get(hits, FEWEST_IN_ADVANCE)
            self._batches[hits] = min(4 * batch, MOST_IN_ADVANCE)
            stock += _tally_rows(batch, hits, self._attacks, self._dice, _least_to_kill)[1].tolist()
        return stock

    def _the_long_way(self, attackers: int, need: int, blessed: int) -> list[int]:
        needs = [max(2, need - (one < blessed)) for one in range(attackers)]
        d20s = np.reshape(self._dice.roll(MOST_IN_ADVANCE // 4 * attackers, 20), (-1, attackers))
        hits = (d20s >= needs).sum(axis=1).tolist()
        return [self.of_hits(count).pop() if count else 0 for count in hits]


# One forecast plays many versions of a battle, which can all draw on the same rolls.
volleys_of = lru_cache(64)(Volleys)


def roll_alike(attackers: int, hits: int, damage: Damage, dice: Dice) -> Row:
    """The common case: one kind of die."""
    pool = _roll_pool(damage, hits, dice)
    kills = _kills_from([pool]) if pool.tally else _kills_in(pool.each_value)
    return Row(attackers, (pool,), (), kills)


def _roll_pool(damage: Damage, times: int, dice: Dice) -> DamagePool:
    if times <= MOST_DICE_SHOWN:
        return DamagePool(damage, times, dice.roll(times * damage.count, damage.sides))
    tally = dice.tally(times, damage.count, damage.sides, top=highest_tallied(damage))
    return DamagePool(damage, times, (), tally[0].tolist())


def _kills_in(values: Sequence[int]) -> int:
    return count_kills(len(values), values.count(1), values.count(2), values.count(3))


@lru_cache(256)
def highest_tallied(damage: Damage) -> int:
    """Where there are too many totals to list, all that kill are counted together."""
    highest = damage.count * damage.sides
    return highest if highest - damage.count < MOST_TOTALS_TALLIED else _least_to_kill(damage)


def _least_to_kill(damage: Damage) -> int:
    return min(damage.count * damage.sides, max(damage.count, KILL - damage.modifier))


MOST_UNITS_SHOWN = 30


def roll_rows(
    attackers: int,
    need: int,
    blessed: int,
    attacks: Sequence[Damage],
    dice: Dice,
    powers: Sequence[Power | None] = (),
) -> tuple[list[Row], Tally]:
    """The rows to show, and the kills of each unit in turn."""
    rows: list[Row] = []
    kills: list[RowKills] = []
    for units, size, with_blessing in _like_units(attackers, blessed):
        if units == 1 or attackers <= UNIT * MOST_UNITS_SHOWN:
            rolled = [
                roll_row(size, need, with_blessing, attacks, dice, powers) for _ in range(units)
            ]
            rows += rolled
            kills.append([row.kills for row in rolled])
        elif powers:
            rows.append(roll_row(units * size, need, units * with_blessing, attacks, dice, powers))
            kills.append(evenly(rows[-1].kills, units))
        else:
            hits = whole_hits(size, need, with_blessing)
            pools, by_unit = _tally_rows(units, hits, attacks, dice, highest_tallied)
            rows.append(Row(UNIT * units, pools, (), int(by_unit.sum()), _spread(by_unit)))
            kills.append(by_unit)
    return rows, np.concatenate(kills)


def evenly(kills: int, rows: int) -> Tally:
    """Kills shared out between so many rows."""
    return kills // rows + (np.arange(rows) < kills % rows)


def _like_units(attackers: int, blessed: int) -> Iterator[tuple[int, int, int]]:
    """Runs of units that roll alike: how many, their size, and how many of each are blessed."""
    while attackers:
        size = min(UNIT, attackers)
        with_blessing = min(size, blessed)
        units = max(1, (blessed or attackers) // UNIT)
        yield units, size, with_blessing
        attackers, blessed = attackers - units * size, blessed - units * with_blessing


def _tally_rows(
    units: int, hits: int, attacks: Sequence[Damage], dice: Dice, top_of: Callable[[Damage], int]
) -> tuple[list[DamagePool], Tally]:
    """Many rows at once: all of their dice, and the kills of each."""
    low = np.zeros((KILL + 1, units), dtype=np.int64)
    pools = []
    for damage, each in Counter(attacks).items():
        top = top_of(damage)
        tally = dice.tally(hits * each, damage.count, damage.sides, top=top, rows=units)
        for total, column in enumerate(tally.T, damage.count):
            low[min(KILL, damage.value([total]))] += column
        # For a tall, narrow array this is ten times as fast as `sum(axis=0)`.
        in_all = np.einsum("ij->j", tally).tolist()
        pools.append(DamagePool(damage, hits * each * units, (), in_all))
    return pools, count_kills(hits * len(attacks), low[1], low[2], low[3])


def _spread(values: Tally) -> Counter[int]:
    """How many units have each value, the lowest first."""
    tally = enumerate(np.bincount(values).tolist())
    return Counter({value: often for value, often in tally if often})


def share_out(
    kills: RowKills, count: int, kills_to_fell: int, wounds: int
) -> tuple[int, int, Counter[int]]:
    """Rows strike the target's units in turn, and kills beyond a unit's strength are lost.

    Gives the fallen, the wounds carried over, and how many hurt units are left of each strength.
    """
    units = ceil(count / UNIT)
    struck = np.asarray(kills)
    if len(struck) > units:
        struck = np.bincount(np.arange(len(kills)) % units, kills).astype(np.int64)
    sizes = np.minimum(UNIT, np.arange(count, count - UNIT * len(struck), -UNIT))
    # A wound passes on to the next unit. Otherwise a weak row could never hurt an ogre.
    if kills_to_fell > 1:
        struck, carried = np.divmod(wounds + struck.cumsum(), kills_to_fell)
        struck[1:] -= struck[:-1].copy()
        wounds = int(carried[-1])
    fallen = np.minimum(struck, sizes)
    left = (sizes - fallen)[(fallen > 0) & (fallen < sizes)]
    return int(fallen.sum()), wounds, _spread(left)


def check_units(force: str, score: int, hurt: Counter[int], dice: Dice) -> UnitMorale:
    """A check for each hurt unit, the weakest first."""
    if hurt.total() <= MOST_UNITS_SHOWN:
        checks = [(left, check_morale(dice)) for left in sorted(hurt.elements())]
        broke = [left for left, check in checks if not check.holds(score)]
        return UnitMorale(force, score, checks, Counter(), len(broke), sum(broke))
    totals, units, fled = Counter[int](), 0, 0
    for left, alike in sorted(hurt.items()):
        for total, often in enumerate(dice.tally(alike, 2, 6, top=12)[0].tolist(), 2):
            totals[total] += often
            if not holds(total, score):
                units, fled = units + often, fled + often * left
    return UnitMorale(force, score, [], +totals, units, fled)
