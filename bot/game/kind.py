"""What shared code needs of a kind of fight. Each kind has one of these, listed in `roster`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal

from msgspec import Struct

from bot.dice.source import Dice
from bot.game.casting import Casting
from bot.game.character import Character
from bot.game.combatant import Combatant
from bot.game.foe import Foe, is_of_a_horde
from bot.game.table import Table
from bot.refusal import Advice, RefusalError, quoted

# The most rounds, or dead, in an imported table. Far more can be stored, so play can always go on.
MOST_SO_FAR = 10**9
# Play to the end stops after this many rounds.
STALEMATE_ROUNDS = 200

Until = Literal["next", "round", "end"]


class ActionTaken(Struct, frozen=True):
    """What a command did that a fight cannot see from the table alone.

    It says who `acted`, who acted `alongside` them, and who was `shaken` by a hit or a failed save.
    It `is_main` if a player acted with their main character, which ends that player's turn.
    """

    summary: str
    acted: Combatant | None = None
    shaken: Sequence[str] = ()
    alongside: Sequence[Combatant] = ()
    is_main: bool = False


class PlayedOn(Struct, frozen=True):
    """What a fight did by itself. Each kind has its own types of event, and its own replies."""

    table: Table
    events: Sequence[Any] = ()


class Kind(ABC):
    """`name` is also its field of `Table`. Methods are called only while the table has one."""

    name: ClassVar[str]

    def stored(self, table: Table) -> Any:
        return getattr(table, self.name)

    def is_at(self, table: Table) -> bool:
        return self.stored(table) is not None

    def round(self, table: Table) -> int:
        return int(self.stored(table).round)

    @abstractmethod
    def whose_turn(self, table: Table) -> object:
        """All that the meaning of its buttons depends on. The table may have no such fight."""

    @abstractmethod
    def with_names(self, table: Table, names: Mapping[str, str]) -> Table:
        """With each stored name changed as in `names`. Any that is not in `names` is dropped."""

    @abstractmethod
    def is_decided(self, table: Table) -> bool: ...

    @abstractmethod
    def faults(self, table: Table) -> Iterator[str]:
        """What is wrong with an imported table, as phrases for the refusal."""

    def stales(self, before: Table, after: Table) -> bool:
        """Whether buttons posted before a change are out of date after it."""
        return self.whose_turn(before) != self.whose_turn(after)

    def is_touched(self, before: Table, after: Table) -> bool:
        """Whether a change altered this fight, or anyone in it."""
        was, now = ((self.stored(one), one.combatants, one.hordes) for one in (before, after))
        return was != now

    def is_played(self, before: Table, after: Table) -> bool:
        """Whether a change was a move in this fight, and not some other command."""
        return bool(self.stored(before) != self.stored(after))

    def is_unsettled(self, before: Table, after: Table) -> bool:
        """Whether a change may have left work for `settled`."""
        return True

    def settled(self, table: Table, dice: Dice) -> Table:
        """With the fight brought up to date with whoever has come, gone or fallen."""
        return table

    def played_on(
        self, before: Table, table: Table, action: ActionTaken | None, dice: Dice
    ) -> PlayedOn | None:
        """Called after every change but an undo. None if the fight does nothing in response."""
        return None

    def target_of(self, table: Table, who: Combatant) -> list[Combatant]:
        """Whom they would attack if they were to act now, and whom after that."""
        return []

    def closing_in(self, table: Table, attackers: Sequence[Combatant]) -> Table:
        """With these near enough to strike in melee. It refuses if they cannot get there."""
        return table

    def forbids_casting(self, table: Table, caster: Combatant) -> str | None:
        """Why they cannot cast just now, as a sentence."""
        return None

    def declaring(self, table: Table, casting: Casting) -> Table | None:
        """With the spell declared for later. None if this fight lets it be cast at once."""
        return None

    def playable(
        self, table: Table, user: int, last_used: str | None, *, is_gm: bool
    ) -> list[Character]:
        """Whom this user's press would act for, the likeliest first. With none, it refuses."""
        return []

    def champions(self, table: Table) -> list[Combatant]:
        """Foes that this fight stores itself, and that are not among the table's foes."""
        return []

    def casting(
        self, table: Table, casting: Casting, target: str | None, dice: Dice, *, is_free: bool
    ) -> PlayedOn | None:
        """Cast a spell at a target that only this fight knows. None if the caster is not in it.

        A spell `is_free` if it is from a scroll or the GM casts it, and then needs no allowance.
        """
        return None

    def after_turning(self, table: Table, cleric: Combatant) -> Table:
        """Once someone has tried to turn the undead."""
        return table

    def without(self, table: Table, user: int) -> Table:
        return table

    def names(self, table: Table) -> list[str]:
        """The names of its forces and champions, which no character may take."""
        return []

    def after_morale(self, table: Table) -> Table | None:
        """Once the table's foes have checked morale. None if they are no part of this fight."""
        return None


def none_here(table: Table, wanted: str, start: str) -> RefusalError:
    """Someone who has mixed up the three games is pointed to the one that is at the table."""
    if other := next((one for one in ("fight", "skirmish", "battle") if getattr(table, one)), None):
        cause = f"There is no {wanted} here, but there is a {other}, which has its own commands."
        return RefusalError(cause, f"/{other} show or /{other} end")
    return RefusalError(f"There is no {wanted} here.", start)


def no_character(table: Table) -> RefusalError:
    cause = "You have no character at this table."
    spare = next((one for one in table.party if one.player is None), None)
    return RefusalError(cause, how_to_take_over(spare) if spare else "/party roll name:Tam")


def how_to_take_over(who: Combatant) -> Advice:
    """Characters that the GM typed in are nobody's until they are handed over."""
    return Advice(
        f"/party roll, or ask the GM to make you the player in /party edit name:{who.name}"
    )


def cannot_act(who: Combatant) -> RefusalError:
    """For a player in a fight, where only the GM or a spell can put it right."""
    if who.absence == "fled":
        return RefusalError(f"{who.name} has fled.", Advice("again when the fight is over"))
    return RefusalError(
        f"{who.name} is {who.condition}, and cannot act.", Advice("waiting for help, or ask the GM")
    )


def has_a_spell_to_cast(foe: Foe) -> bool:
    """Such a foe stays behind its fellows, in a fight or a skirmish."""
    return len(foe.spent) < len(foe.spells) and not is_of_a_horde(foe)


def renamed_each(some: Iterable[str], names: Mapping[str, str]) -> tuple[str, ...]:
    """For `Kind.with_names`."""
    return tuple(names[name] for name in some if name in names)


def played_by(table: Table, user: int, *, is_gm: bool) -> list[Character]:
    """The user's own characters. A GM who has none plays those who have no player."""
    own = [one for one in table.party if one.player == user]
    return own or [one for one in table.party if one.player is None and is_gm]


def aimed_at(table: Table, name: str) -> list[Foe]:
    """One foe, or all of a kind with the helpless last."""
    present = [foe for foe in table.all_foes if foe.may_be_hit]
    named = [foe for foe in present if foe.name == name and not is_of_a_horde(foe)]
    kind = [foe for foe in present if foe.kind == name]
    return named or sorted(kind, key=lambda foe: not foe.may_act)


def chosen_target(table: Table, name: str) -> Foe:
    """From a Target menu, which may have been posted before that foe fell."""
    if not (foes := aimed_at(table, name)):
        raise RefusalError(f"{quoted(name)} is out of the fight.", Advice("another target"))
    return foes[0]
