"""Saving throws, for one or for a crowd."""

from collections.abc import Sequence

from msgspec import Struct

from bot.dice.source import Dice
from bot.game.editions import Peril
from bot.game.figures import Figures


class Save(Struct, frozen=True):
    """`count` is how many of a horde rolled this face."""

    saver: Figures
    need: int
    die: int
    count: int = 1

    @property
    def made(self) -> bool:
        return self.die >= self.need


def roll_saves(
    savers: Sequence[Figures], peril: Peril, bonus: int, dice: Dice, element: str | None = None
) -> list[Save]:
    faces = dice.roll(len(savers), 20)
    return [
        Save(one, _need(one, peril, bonus, element), die)
        for one, die in zip(savers, faces, strict=True)
    ]


def roll_crowd(
    saver: Figures, count: int, peril: Peril, bonus: int, dice: Dice, element: str | None = None
) -> list[Save]:
    need = _need(saver, peril, bonus, element)
    return [Save(saver, need, die, often) for die, often in dice.faces(count, 20).items()]


def _need(saver: Figures, peril: Peril, bonus: int, element: str | None) -> int:
    return max(1, saver.saves[peril] - bonus - saver.save_bonus(peril, element))
