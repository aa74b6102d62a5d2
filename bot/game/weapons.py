"""Dice of damage, and weapons and armour by name."""

import re
from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta, Struct

from bot.dice.expression import Expression, Operation, Pool
from bot.game import limits
from bot.game.data import rows
from bot.game.limits import Record

LEAST_DAMAGE = 1


class Damage(Record, frozen=True):
    """`count`d`sides`+`modifier`. A fixed amount has a count of 0 and one side."""

    count: Annotated[int, Meta(ge=0, le=limits.DAMAGE_DICE)]
    sides: Annotated[int, Meta(ge=1, le=limits.DAMAGE_SIDES)]
    modifier: limits.Modifier = 0

    @classmethod
    def written(cls, text: str) -> Self:
        """As the bot's own data has it: `2d4+1` or `1`."""
        figures = [int(figure) for figure in re.findall(r"[-+]?\d+", text)]
        return cls(*figures) if "d" in text else cls(0, 1, *figures)

    @property
    def is_nil(self) -> bool:
        return not self.count and self.modifier <= 0

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.modifier

    @property
    def expression(self) -> Expression:
        if not self.count:
            return self.modifier
        pool = Pool(self.count, self.sides)
        sign = "+" if self.modifier > 0 else "-"
        return Operation(pool, sign, abs(self.modifier)) if self.modifier else pool

    def value(self, faces: Iterable[int]) -> int:
        """What one hit does."""
        return 0 if self.is_nil else max(LEAST_DAMAGE, sum(faces) + self.modifier)

    def __str__(self) -> str:
        return formula(self.count, self.sides, self.modifier)


D6 = Damage(1, 6)
NO_DAMAGE = Damage(0, 1)
Attacks = Annotated[tuple[Damage, ...], Meta(min_length=1, max_length=limits.ATTACKS)]


def formula(count: int, sides: int, modifier: int) -> str:
    if not count:
        return str(modifier)
    return f"{count}d{sides}{signed(modifier)}"


def signed(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""


# How much better each is than no armour.
SUITS = {"leather": 2, "chain": 4, "plate": 6}
SHIELD = 1


class _Row(Struct):
    name: str
    damage: str


WEAPONS = {row.name: Damage.written(row.damage) for row in rows("weapons", _Row)}
