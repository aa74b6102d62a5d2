"""The editions' tables: THAC0, saving throws, ability modifiers and reactions."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, TypeVar, get_args

import msgspec

from bot.game.classes import CharacterClass, class_row, lineage
from bot.game.creature import Creature, HitDice
from bot.game.settings import Edition

Figure = TypeVar("Figure")
Thac0Rule = Literal["book", "simple", "to-roll-20"]
Peril = Literal["death", "wands", "paralysis", "breath", "spells", "poison", "petrification"]
Saves = Mapping[Peril, int]
PERILS: tuple[Peril, ...] = get_args(Peril)
BX_PERILS: tuple[Peril, ...] = ("death", "wands", "paralysis", "breath", "spells")

# The column of each peril. AD&D has paralysis with death, and petrification by itself.
_BX_COLUMNS, _ADND_COLUMNS = (0, 1, 2, 3, 4, 0, 2), (0, 2, 0, 3, 4, 0, 1)
_ON_A_SHEET = {"bx": _BX_COLUMNS, "1e": _ADND_COLUMNS, "2e": (0, 1, 0, 3, 4, 0, 2)}


class _Tables(msgspec.Struct):
    thac0_by_class: dict[Edition, dict[str, list[tuple[float, int]]]]
    thac0_by_hd: dict[Edition, list[tuple[float, int]]]
    saves_by_class: dict[str, list[tuple[float, list[int]]]]
    adnd_saves_by_class: dict[str, list[tuple[float, list[int]]]]
    saves_by_hd: list[tuple[float, list[int]]]
    ability_modifier: list[tuple[float, int]]
    reaction: list[tuple[float, str]]


_TABLES = msgspec.json.decode(
    files("bot.game").joinpath("data/editions.json").read_bytes(), type=_Tables
)


def soldier_thac0(edition: Edition) -> int:
    return 19 if edition == "bx" else 20


@lru_cache(1024)
def class_thac0(character_class: CharacterClass, level: int, edition: Edition) -> int:
    return _by_class(_TABLES.thac0_by_class[edition], character_class, level, edition)


@cache
def hit_dice_thac0(hd: HitDice, edition: Edition) -> int:
    # The tables put 1-1 at 0.5, and a plus half way to the next Hit Die.
    if hd.under_one:
        rank = 0.5 if hd == HitDice(1, -1) else 0
    else:
        rank = hd.whole + (0.5 if hd.plus > 0 else 0)
    return _band(_TABLES.thac0_by_hd[edition], rank)


def monster_thac0(creature: Creature, rule: Thac0Rule, edition: Edition) -> int:
    """To Roll 20 adds the Hit Dice to the die, and a battle's simple rule adds one fewer."""
    if creature.thac0 is not None:
        return creature.thac0
    if rule != "book":
        return (20 if rule == "to-roll-20" else 21) - creature.hd.to_hit
    if creature.ordinary:
        return soldier_thac0(edition)
    if edition == "bx" and creature.listed_thac0 is not None:
        return creature.listed_thac0
    return hit_dice_thac0(creature.hd, edition)


@lru_cache(1024)
def class_saves(character_class: CharacterClass, level: int, edition: Edition = "bx") -> Saves:
    if edition == "bx":
        figures = _by_class(_TABLES.saves_by_class, character_class, level, edition)
        return _by_peril(figures, _BX_COLUMNS)
    figures = _by_class(_TABLES.adnd_saves_by_class, character_class, level, edition)
    bonus = class_row(character_class).adnd_save_bonus
    return _by_peril([figure - bonus for figure in figures], _ADND_COLUMNS)


def sheet_saves(figures: Sequence[int], edition: Edition) -> Saves:
    """Five that were typed, in the order that the edition's sheets have them."""
    return _by_peril(figures, _ON_A_SHEET[edition])


@cache
def hit_dice_saves(hd: HitDice, edition: Edition = "bx") -> Saves:
    if hd.under_one:
        return class_saves("normal-human", 0, edition)
    if edition != "bx":
        return class_saves("fighter", hd.whole, edition)
    return _by_peril(_band(_TABLES.saves_by_hd, hd.whole), _BX_COLUMNS)


def monster_saves(creature: Creature, edition: Edition) -> Saves:
    traits = creature.traits
    if traits.saves and (edition == "bx" or not traits.listed):
        return _by_peril(traits.saves, _BX_COLUMNS)
    if traits.saves_as:
        return class_saves(*traits.saves_as, edition)
    return hit_dice_saves(creature.hd, edition)


def ability_modifier(score: int) -> int:
    return _band(_TABLES.ability_modifier, score)


def reaction(total: int) -> str:
    return _band(_TABLES.reaction, total)


def _by_class(
    table: Mapping[str, Sequence[tuple[float, Figure]]],
    character_class: CharacterClass,
    level: int,
    edition: Edition,
) -> Figure:
    if level == 0 or character_class == "normal-human":
        return _band(table.get("normal-human", table["fighter"]), 0)
    row = class_row(character_class)
    if edition == "2e" and row.kin_in_2e:
        return _band(table[row.kin_in_2e], level)
    return _band(next(table[one] for one in lineage(character_class) if one in table), level)


def _band(bands: Sequence[tuple[float, Figure]], value: float) -> Figure:
    return next((figure for first, figure in reversed(bands) if first <= value), bands[0][1])


def _by_peril(figures: Sequence[int], columns: Sequence[int]) -> Saves:
    return {peril: figures[column] for peril, column in zip(PERILS, columns, strict=True)}
