"""Treasure by B/X's types: coins, gems and jewellery, and the number and kind of magic items."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, convert

from bot.dice.source import Dice
from bot.game.data import rows

IN_COPPER = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 500}


class _Entry(Struct):
    """The dice for how many there are of each kind. `valuables` are coins, gems and jewellery."""

    chance_pct: int
    valuables: dict[str, str] = {}
    magic: dict[str, str] = {}


*_TYPES, _WORTH = rows("treasure", dict[str, Any])
TYPES = {row["type"]: convert(row["entries"], list[_Entry]) for row in _TYPES}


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
    valuables, magic = Counter(gp=gp), Counter[str]()
    for entry in (entry for letter in types for entry in TYPES[letter]):
        often = times
        if entry.chance_pct < 100:
            faces = dice.faces(times, 100).items()
            often = sum(count for face, count in faces if face <= entry.chance_pct)
        for found, kinds in ((valuables, entry.valuables), (magic, entry.magic)):
            found.update({kind: _total(number, often, dice) for kind, number in kinds.items()})
    gems, jewellery = Counter[int](), valuables.pop("jewellery", 0)
    for face, count in dice.faces(valuables.pop("gems", 0), 20).items():
        gems[_WORTH["gems_d20"][face - 1]] += count
    jewellery_gp = _total(_WORTH["jewellery_gp"], jewellery, dice)
    return Treasure(+valuables, gems, jewellery, jewellery_gp, +magic)


def _total(written: str, times: int, dice: Dice) -> int:
    """Of a number, or of dice such as `2d6x1000`, rolled so many times."""
    if written.isdecimal():
        return int(written) * times
    count, sides, factor = map(int, re.split("[dx]", f"{written}x1")[:3])
    return factor * sum(face * often for face, often in dice.faces(count * times, sides).items())
