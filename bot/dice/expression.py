"""Notation once it has been read, as a small tree, and rolling it."""

import operator
from collections.abc import Callable, Sequence
from itertools import chain, filterfalse
from typing import Any

from msgspec import Struct

from bot.dice.source import MOST_DICE, Dice
from bot.refusal import RefusalError

MOST_REPEATS = 20
USUAL_DICE = (4, 6, 8, 10, 12, 20)

ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
    # Not `max`, since the odds give it arrays.
    "min": lambda total, least: total + (least - total) * (total < least),
}
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


class Goal(Struct, frozen=True):
    """What a total, or one die, is held against."""

    sign: str
    number: int

    def met_by(self, total: int) -> bool:
        return bool(COMPARISONS[self.sign](total, self.number))

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


A_ONE = Goal("=", 1)


class Pool(Struct, frozen=True):
    """`count`d`sides`. A die explodes, or is rolled again once, before any is kept or dropped.

    With a `target`, the pool's total is the number of its dice that meet it.
    """

    count: int
    sides: int
    explodes: bool = False
    keep: int | None = None
    keep_lowest: bool = False
    reroll: Goal | None = None
    target: Goal | None = None

    @property
    def tens_and_units(self) -> bool:
        return self.sides == 66

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}{'!' if self.explodes else ''}"
        if self.reroll:
            text += "r1" if self.reroll == A_ONE else f"r{self.reroll}"
        if self.keep is not None:
            text += f"k{'l' if self.keep_lowest else 'h'}{self.keep}"
        if self.target:
            text += f"t{self.target}".replace(">=", "")
        return text


class Negative(Struct, frozen=True):
    inner: "Expression"

    def __str__(self) -> str:
        return f"-{self.inner}"


class Brackets(Struct, frozen=True):
    inner: "Expression"

    def __str__(self) -> str:
        return f"({self.inner})"


class Operation(Struct, frozen=True):
    left: "Expression"
    sign: str
    right: "Expression"

    def __str__(self) -> str:
        sign = " min " if self.sign == "min" else self.sign
        return f"{self.left}{sign}{self.right}"


Expression = int | Pool | Negative | Brackets | Operation


class Notation(Struct, frozen=True):
    expression: Expression
    repeats: int = 1
    goal: Goal | None = None
    comment: str = ""
    unit: str = ""

    def __str__(self) -> str:
        repeats = f"{self.repeats}#" if self.repeats > 1 else ""
        goal = f" {self.goal.sign} {self.goal.number}" if self.goal else ""
        return f"{repeats}{self.expression}{self.unit}{goal}"


def pools_in(expression: Expression) -> list[Pool]:
    """Every pool, in the order in which they are rolled."""
    if isinstance(expression, Operation):
        return pools_in(expression.left) + pools_in(expression.right)
    if isinstance(expression, Pool):
        return [expression]
    return [] if isinstance(expression, int) else pools_in(expression.inner)


def with_pool(expression: Expression, old: Pool, new: Pool) -> Expression:
    match expression:
        case Operation(left, sign, right):
            return Operation(with_pool(left, old, new), sign, with_pool(right, old, new))
        case Negative(inner) | Brackets(inner):
            return type(expression)(with_pool(inner, old, new))
        case _:
            return new if expression is old else expression


def dice_in(notation: Notation) -> int:
    return notation.repeats * sum(pool.count for pool in pools_in(notation.expression))


def check_dice(count: int) -> None:
    if count > MOST_DICE:
        raise RefusalError(f"A roll is limited to {MOST_DICE:,} dice, explosions included.", "25d6")


def dice_for_range(low: int, high: int) -> tuple[int, int, int]:
    """The count, sides and modifier that the old books mean: 2-8 is 2d4, and 2-7 is 1d6+1."""
    if low and high % low == 0 and (low == 1 or high // low in USUAL_DICE):
        return low, high // low, 0
    for sides in (*reversed(USUAL_DICE), 3):
        count, spare = divmod(high - low, sides - 1)
        if not spare and count <= low:
            return count, sides, low - count
    return 1, high - low + 1, low - 1


class RolledPool(Struct, frozen=True):
    """Values from high to low. An exploded die is one value, the sum of its faces.

    Among the `dropped` are faces that were rolled again, and those that missed a target.
    """

    kept: list[int]
    dropped: list[int]


class Roll(Struct, frozen=True):
    expression: Expression
    pools: list[RolledPool]
    total: int


def roll(expression: Expression, dice: Dice) -> Roll:
    return _Roller(dice).roll(expression)


def roll_repeatedly(expression: Expression, repeats: int, dice: Dice) -> list[Roll]:
    roller = _Roller(dice)
    return [roller.roll(expression) for _ in range(repeats)]


def sides_in(notations: Sequence[Notation]) -> list[int]:
    """Of each die in the order rolled, or of none where the faces decide how many there are."""
    pools = [pool for one in notations for pool in pools_in(one.expression) * one.repeats]
    if any(pool.explodes or pool.reroll for pool in pools):
        return []
    dice = (([6, 6] if pool.tens_and_units else [pool.sides]) * pool.count for pool in pools)
    return list(chain.from_iterable(dice))


class _Roller:
    """Counts the dice that it rolls, since explosions may take them past the limit."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.rolled = 0

    def roll(self, expression: Expression) -> Roll:
        pools: list[RolledPool] = []
        return Roll(expression, pools, self.total(expression, pools))

    def total(self, part: Expression, pools: list[RolledPool]) -> int:
        if isinstance(part, int):
            return part
        if isinstance(part, Pool):
            pools.append(rolled := self.pool(part))
            return len(rolled.kept) if part.target else sum(rolled.kept)
        if isinstance(part, Operation):
            first, second = self.total(part.left, pools), self.total(part.right, pools)
            if part.sign == "/" and second == 0:
                raise RefusalError(f"That divides by zero: {part.right} came to 0.", "1d6/2")
            return int(ARITHMETIC[part.sign](first, second))
        inner = self.total(part.inner, pools)
        return -inner if isinstance(part, Negative) else inner

    def pool(self, pool: Pool) -> RolledPool:
        if pool.tens_and_units:
            faces = self.dice.roll(2 * pool.count, 6)
            values = [
                10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=True)
            ]
        else:
            values = self.faces(pool.count, pool.sides)
        if pool.explodes:
            values = [self.exploded(face, pool.sides) for face in values]
        if not pool.reroll:
            return _sorted_out(pool, values)
        again, values = _meeting(pool.reroll, values)
        rolled = _sorted_out(pool, values + self.faces(len(again), pool.sides))
        return RolledPool(rolled.kept, sorted(rolled.dropped + again, reverse=True))

    def exploded(self, face: int, sides: int) -> int:
        value = face
        while face == sides:
            [face] = self.faces(1, sides)
            value += face
        return value

    def faces(self, count: int, sides: int) -> list[int]:
        self.rolled += count
        check_dice(self.rolled)
        return self.dice.roll(count, sides)


def _sorted_out(pool: Pool, values: list[int]) -> RolledPool:
    values.sort(reverse=True)
    if pool.target:
        return RolledPool(*_meeting(pool.target, values))
    if pool.keep is None:
        return RolledPool(values, [])
    if pool.keep_lowest:
        return RolledPool(values[-pool.keep :], values[: -pool.keep])
    return RolledPool(values[: pool.keep], values[pool.keep :])


def _meeting(goal: Goal, faces: list[int]) -> tuple[list[int], list[int]]:
    """Those that do, and those that do not."""
    return list(filter(goal.met_by, faces)), list(filterfalse(goal.met_by, faces))
