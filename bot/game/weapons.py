"""Dice of damage, and weapons and armour by name."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from bot.dice.expression import Expression, Operation, Pool
from bot.game import limits
from bot.game.data import rows
from bot.game.limits import Record
from bot.game.settings import Edition

LEAST_DAMAGE = 1
Metal = Literal["plain", "silver", "magic"]
Element = Literal["fire", "cold", "lightning", "acid", "gas"]


class Damage(Record, frozen=True):
    """`count`d`sides`+`modifier`. A fixed amount has a count of 0 and one side.

    The dice, before the modifier, are multiplied by `times`, which is stored only if it is set.
    """

    count: Annotated[int, Meta(ge=0, le=limits.DAMAGE_DICE)]
    sides: Annotated[int, Meta(ge=1, le=limits.DAMAGE_SIDES)]
    modifier: limits.Modifier = 0
    times: Annotated[int, Meta(ge=2, le=10)] | UnsetType = UNSET

    @property
    def factor(self) -> int:
        return self.times or 1

    @classmethod
    def written(cls, text: str) -> Self:
        """As the bot's own data has it: `2d4+1`, `1d6x10` or `1`."""
        dice, _, times = text.partition("x")
        figures = [int(figure) for figure in re.findall(r"[-+]?\d+", dice)]
        if "d" not in text:
            return cls(0, 1, *figures)
        return replace(cls(*figures), times=int(times) if times else UNSET)

    @property
    def is_nil(self) -> bool:
        return not self.count and self.modifier <= 0

    @property
    def mean(self) -> float:
        return self.factor * self.count * (self.sides + 1) / 2 + self.modifier

    @property
    def most(self) -> int:
        return self.factor * self.count * self.sides + self.modifier

    @property
    def as_plain_dice(self) -> "Damage":
        """For many hits rolled as one pool, where 1d6×10 can only be ten dice."""
        return Damage(self.count * self.factor, self.sides, self.modifier)

    @property
    def expression(self) -> Expression:
        if not self.count:
            return self.modifier
        pool: Expression = Pool(self.count, self.sides)
        pool = Operation(pool, "×", self.factor) if self.factor > 1 else pool
        sign = "+" if self.modifier > 0 else "-"
        return Operation(pool, sign, abs(self.modifier)) if self.modifier else pool

    def value(self, faces: Iterable[int]) -> int:
        """What one hit does."""
        return 0 if self.is_nil else max(LEAST_DAMAGE, self.factor * sum(faces) + self.modifier)

    def __str__(self) -> str:
        if self.factor > 1:
            return f"{self.count}d{self.sides}×{self.factor}{signed(self.modifier)}"
        return formula(self.count, self.sides, self.modifier)


D6 = Damage(1, 6)
NO_DAMAGE = Damage(0, 1)
Attacks = Annotated[tuple[Damage, ...], Meta(min_length=1, max_length=limits.ATTACKS)]

_KEYS_OF_DICE = re.compile(
    "attacks|missiles|hug|damage|healing|turns|onset|count|number|hit_dice|images"
)


def with_dice(value: Any, key: str = "") -> Any:
    """A row of a data file, with the dice that are written in it, such as `1d6+1`, as `Damage`."""
    if isinstance(value, dict):
        return {name: with_dice(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [with_dice(inner, key) for inner in value]
    is_dice = isinstance(value, str) and _KEYS_OF_DICE.fullmatch(key)
    return Damage.written(value) if is_dice else value


class Source(Struct, frozen=True):
    """What is dealing some damage, as far as its target's defences care.

    `dice` is how many the damage was rolled on, since resistance takes a point off each.
    """

    how: Literal["melee", "missile", "spell", "other"] = "melee"
    metal: Metal = "plain"
    element: str | None = None
    is_enchanted: bool = False
    dice: int = 1


def formula(count: int, sides: int, modifier: int) -> str:
    if not count:
        return str(modifier)
    return f"{count}d{sides}{signed(modifier)}"


def signed(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""


# Suits of armour, by how much better each is than none.
_ADND_SUITS = {
    "padded": 2, "leather": 2, "studded": 3, "ring": 3, "scale": 4, "chain": 5, "splint": 6,
    "banded": 6, "plate": 7, "field": 8, "full": 9,
}  # fmt: skip
SUITS: dict[Edition, dict[str, int]] = {
    "bx": {"leather": 2, "chain": 4, "plate": 6},
    "1e": _ADND_SUITS,
    "2e": _ADND_SUITS | {"hide": 4, "brigandine": 4},
}
SHIELD = 1


WEAPONS = {row["name"]: Damage.written(row["damage"]) for row in rows("weapons", dict[str, Any])}
FIERY = {"torch": Damage(1, 4), "burning oil": Damage(1, 8)}
