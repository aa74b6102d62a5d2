"""B/X morale: when a check falls due, and who flees. They hold on 2d6 at or under their score."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game.foe import Foe, group_name
from bot.game.table import Table
from bot.game.words import grouped

FEARLESS = 12
HOPELESS = 2


class MoraleCheck(Struct, frozen=True):
    faces: list[int]
    modifier: int = 0

    def holds(self, score: int) -> bool:
        return holds(sum(self.faces), score, self.modifier)


def holds(total: int, score: int, modifier: int = 0) -> bool:
    """A score of 12 always holds and one of 2 never fights, whatever the modifier."""
    return score == FEARLESS or (score != HOPELESS and total <= score + modifier)


def ever_checks(score: int | None) -> bool:
    return score is not None and score != FEARLESS


def checks_due(lost: int, count: int, *, first_death: bool | None = None) -> int:
    """How many of a side's two checks have fallen due. The second is when half are lost.

    The first is at the `first_death`. For hordes and forces, which give none, it is at a quarter.
    """
    if lost and 2 * lost >= count:
        return 2
    return int(lost > 0 and 4 * lost >= count if first_death is None else first_death)


def check_morale(dice: Dice, modifier: int = 0) -> MoraleCheck:
    return MoraleCheck(dice.roll(2, 6), modifier)


class MoraleGroup(Struct, frozen=True):
    """Those who share a name and a score. With no score they never check."""

    name: str
    score: int | None
    foes: Sequence[Foe] = ()
    is_retainer: bool = False
    bonus: int = 0

    def holds(self, check: MoraleCheck) -> bool:
        return self.score is None or holds(
            sum(check.faces), self.score, check.modifier + self.bonus
        )


class MoraleResult(Struct, frozen=True):
    groups: list[MoraleGroup]
    check: MoraleCheck

    @property
    def fled(self) -> list[Foe]:
        broken = (one for one in self.groups if not one.holds(self.check))
        return [replace(foe, status="fled") for group in broken for foe in group.foes]


def morale_groups(foes: Sequence[Foe], score: int | None = None) -> list[MoraleGroup]:
    def alike(foe: Foe) -> tuple[str, int | None, int]:
        return foe.kind, score or foe.creature.morale, sum(one.morale for one in foe.effects)

    return [
        MoraleGroup(group_name(some), its_score, some, bonus=bonus)
        for (_, its_score, bonus), some in grouped(foes, alike).items()
    ]


def due_to_check(table: Table) -> list[MoraleGroup]:
    """The foes who roll when their side's losses call for a check."""
    return morale_groups([foe for foe in table.able_foes if ever_checks(foe.creature.morale)])


def check_foes_morale(
    table: Table, groups: list[MoraleGroup], modifier: int, dice: Dice
) -> tuple[Table, MoraleResult]:
    tested = MoraleResult(groups, check_morale(dice, modifier))
    return table.updated(*tested.fled), tested
