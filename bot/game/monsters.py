"""The B/X monsters and our soldiers for hire, read from their files."""

import csv
import re
from importlib.resources import files
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import replace

from bot.game.creature import Creature, HitDice, Traits
from bot.game.data import rows
from bot.game.weapons import Damage, with_dice

_UNARMOURED = 9


class Hoard(Struct, frozen=True):
    """A monster's treasure types, rolled so many `times`, and any `gp` that it has besides."""

    types: tuple[str, ...] = ()
    in_lair: tuple[str, ...] = ()
    times: int = 1
    gp: int = 0


class Monster(Struct, frozen=True):
    """`in_dungeon` and `in_lair` are its number appearing, in dice notation.

    Entries that differ only in Hit Dice share a `name`.
    """

    name: str
    creature: Creature
    in_dungeon: str | None = None
    in_lair: str | None = None
    treasure: Hoard | None = None


def monsters() -> list[Monster]:
    return [_monster(with_dice(row)) for row in rows("monsters", dict[str, Any])]


def _monster(row: dict[str, Any]) -> Monster:
    """Any key that is not taken out here is a field of `Traits`. With no AC, it is always hit."""
    name, treasure = _name(row.pop("name")), convert(row.pop("treasure", None), Hoard | None)
    in_dungeon, in_lair = row.pop("in_dungeon", None), row.pop("in_lair", None)
    row |= {"listed": True, "always_hit": "ac" not in row}
    creature = Creature(
        ac=row.pop("ac", _UNARMOURED),
        hd=replace(HitDice.written(row.pop("hd")), fixed=row.pop("fixed_hp", None)),
        attacks=tuple(row.pop("attacks")),
        morale=row.pop("morale", None),
        listed_thac0=row.pop("thac0"),
        traits=convert(row | {"elements": [*row.get("elements", {}).items()]}, Traits),
    )
    return Monster(name, creature, in_dungeon, in_lair, treasure)


def _name(printed: str) -> str:
    """`hydra (5 HD)` is `hydra`, and `air elemental (greater)` is `greater air elemental`."""
    name = re.sub(r" \(\d+ HD\)", "", printed).replace("normal wolf", "wolf")
    return re.sub(r"(.+) \((.+)\)", r"\2 \1", name)


def soldiers() -> list[Monster]:
    return [Monster(row["name"], _soldier(row)) for row in _csv_rows("troops.csv")]


def aliases() -> list[tuple[str, str]]:
    """A name that stands for several kinds is here once for each."""
    return [(row["name"], row["kind"]) for row in _csv_rows("troop_aliases.csv")]


def _soldier(row: dict[str, str]) -> Creature:
    return Creature(
        ac=int(row["ac"]),
        hd=HitDice.written(row["hd"]),
        attacks=(Damage.written(row["damage"]),),
        morale=int(row["morale"]),
        listed_thac0=int(row["thac0"]),
        traits=Traits(person=True),
    )


def _csv_rows(file: str) -> list[dict[str, str]]:
    text = files("bot.game").joinpath("data", file).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))
