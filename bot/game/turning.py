"""Turning the undead."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import Pool, Roll, roll
from bot.dice.source import Dice
from bot.game.casting import as_many_as_fit, hit_dice_of, weakest_first
from bot.game.character import Character
from bot.game.classes import turning_level_of
from bot.game.combatant import Combatant, with_status
from bot.game.creature import Creature
from bot.game.data import rows
from bot.game.foe import Foe, first_of
from bot.game.spells import levels_of
from bot.game.table import Table
from bot.game.words import grouped

# The 2d6 to reach, or `T` for turned and `D` for destroyed with no roll.
Need = int | Literal["T", "D"]

_MARKS: dict[str, Need] = {"T": "T", "D": "D"}


class _Row(Struct):
    by_hd: dict[str, str]


_ROWS = [
    {hd: _MARKS.get(cell) or int(cell) for hd, cell in row.by_hd.items() if cell != "—"}
    for row in rows("turning", _Row)
]


def turning_row(level: int) -> dict[str, Need]:
    """A cleric's need against each column of Hit Dice that they can turn, the weakest first."""
    return _ROWS[min(level, len(_ROWS)) - 1] if level else {}


def turning_need(level: int, undead: Creature) -> Need | None:
    """None if they are beyond a cleric of this level."""
    return turning_row(level).get(_column(undead))


def _column(undead: Creature) -> str:
    hd = max(1, undead.hd.whole)
    if hd == 2 and undead.traits.stars:
        return "2*"
    return "7-9" if 7 <= hd <= 9 else str(hd)


TWO_DICE = Pool(2, 6)


class Undead(Struct, frozen=True):
    """Those of one kind. With no `need`, they are beyond the cleric."""

    foes: list[Foe]
    need: Need | None


class Turning(Struct, frozen=True):
    """There is no `attempt` if no kind has a number, and no `hit_dice` if none gave way."""

    level: int
    kinds: list[Undead]
    attempt: Roll | None
    hit_dice: Roll | None = None
    turned: Sequence[Foe] = ()
    destroyed: Sequence[Foe] = ()

    def meets(self, need: Need | None) -> bool:
        if isinstance(need, int):
            return self.attempt is not None and self.attempt.total >= need
        return need is not None


def roll_turning(
    table: Table, level: int, undead: Sequence[Foe], dice: Dice, *, roll_anyway: bool = False
) -> tuple[Table, Turning]:
    """With no `undead`, the dice are rolled against the cleric's whole row."""
    alike = grouped(
        weakest_first(undead), lambda foe: (foe.kind, turning_need(level, foe.creature))
    )
    kinds = [Undead(foes, need) for (_, need), foes in alike.items()]
    needs = [kind.need for kind in kinds] or list(turning_row(level).values())
    rolls = roll_anyway or any(isinstance(need, int) for need in needs)
    turning = Turning(level, kinds, roll(TWO_DICE, dice) if rolls else None)
    if not any(map(turning.meets, needs)):
        dice.forgo(TWO_DICE.count, TWO_DICE.sides)
        return table, turning
    hit_dice = roll(TWO_DICE, dice)
    beaten = [foe for kind in kinds if turning.meets(kind.need) for foe in kind.foes]
    turned, destroyed = [], []
    for foe in as_many_as_fit(beaten, hit_dice.total) or first_of(beaten, 1):
        if turning_need(level, foe.creature) == "D":
            destroyed.append(with_status(foe, "dead"))
        else:
            turned.append(with_status(foe, "fled"))
    turning = replace(turning, hit_dice=hit_dice, turned=turned, destroyed=destroyed)
    return table.updated(*turned, *destroyed), turning


def turning_level(turner: Combatant) -> int:
    """0 for a character who cannot turn the undead. A foe turns at its Hit Dice."""
    levels = levels_of(turner)
    return turning_level_of(levels) if levels else max(1, hit_dice_of(turner).whole)


def may_turn(character: Character, table: Table) -> bool:
    return bool(turning_level(character)) and any(
        foe.traits.undead and foe.may_be_hit for foe in table.all_foes
    )
