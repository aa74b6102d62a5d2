"""Treasure by B/X's types: coins, gems and jewellery, and the number and kind of magic items."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, convert

from bot.dice.source import Dice
from bot.game.data import rows

IN_COPPER = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 500}


class _Coins(Struct):
    denomination: str
    dice: str


class _Magic(Struct):
    count: int = 0
    count_dice: str | None = None
    categories: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return " or ".join(self.categories) or " but ".join(["any", *self.exclude])


class _Entry(Struct):
    """A `chance_pct` of 0 is always."""

    chance_pct: int
    coins: _Coins | None = None
    gems_dice: str | None = None
    jewellery_dice: str | None = None
    magic: tuple[_Magic, ...] = ()


*_TYPES, _WORTH = rows("treasure", dict[str, Any])
TYPES = {row["type"]: convert(row["entries"], list[_Entry]) for row in _TYPES}
_GEM_BY_D20: dict[int, int] = {
    face: row["value_gp"]
    for row in _WORTH["gems_d20"]
    for face in range(row["roll_min"], row["roll_max"] + 1)
}


class Treasure(Struct, frozen=True):
    """`coins` are counted by metal, `gems` by worth, and `magic` items by kind."""

    coins: Counter[str]
    gems: Counter[int]
    jewellery: int
    jewellery_gp: int
    magic: Counter[str]

    @property
    def gems_gp(self) -> int:
        return sum(worth * count for worth, count in self.gems.items())

    @property
    def in_copper(self) -> int:
        coins = sum(IN_COPPER[metal] * count for metal, count in self.coins.items())
        return coins + IN_COPPER["gp"] * (self.gems_gp + self.jewellery_gp)

    @property
    def gp(self) -> int:
        """Rounded down."""
        return self.in_copper // IN_COPPER["gp"]


def roll_treasure(types: Sequence[str], times: int, dice: Dice, gp: int = 0) -> Treasure:
    """Each type so many times, with `gp` besides."""
    coins, magic, gems, jewellery = Counter(gp=gp), Counter[str](), 0, 0
    for entry in (entry for letter in types for entry in TYPES[letter]):
        often = times
        if entry.chance_pct:
            faces = dice.faces(times, 100).items()
            often = sum(count for face, count in faces if face <= entry.chance_pct)
        if entry.coins:
            coins[entry.coins.denomination] += _total(entry.coins.dice, often, dice)
        gems += _total(entry.gems_dice, often, dice)
        jewellery += _total(entry.jewellery_dice, often, dice)
        for item in entry.magic:
            magic[item.kind] += often * item.count + _total(item.count_dice, often, dice)
    by_worth = Counter[int]()
    for face, count in dice.faces(gems, 20).items():
        by_worth[_GEM_BY_D20[face]] += count
    jewellery_gp = _total(_WORTH["jewellery_gp"], jewellery, dice)
    return Treasure(+coins, by_worth, jewellery, jewellery_gp, +magic)


def _total(written: str | None, times: int, dice: Dice) -> int:
    """Of dice such as `2d6x1000`, rolled so many times."""
    if not (written and times):
        return 0
    count, sides, factor = map(int, re.split("[dx]", f"{written}x1")[:3])
    return factor * sum(face * often for face, often in dice.faces(count * times, sides).items())
