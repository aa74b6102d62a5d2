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
from bot.refusal import Advice, RefusalError

# Far below what a table can store, so that play can go on from any file.
MOST_SO_FAR = 10**9
# Play to the end gives up after so many.
STALEMATE_ROUNDS = 200

Until = Literal["next", "round", "end"]


class ActionTaken(Struct, frozen=True):
    """What a command did that the table does not show: who `acted`, with whom `alongside`, and who
    was `shaken` by a hit or a failed save. It `is_main` if it was a player's own turn."""

    summary: str
    acted: Combatant | None = None
    shaken: Sequence[str] = ()
    alongside: Sequence[Combatant] = ()
    is_main: bool = False


class PlayedOn(Struct, frozen=True):
    """What a fight did of its own accord. Only that kind's replies can tell its `events`."""

    table: Table
    events: Sequence[Any] = ()


class Kind(ABC):
    """`name` is also its field of the table. A method is asked only while the table has one."""

    name: ClassVar[str]

    def is_at(self, table: Table) -> bool:
        return getattr(table, self.name) is not None

    @abstractmethod
    def round(self, table: Table) -> int: ...

    @abstractmethod
    def is_decided(self, table: Table) -> bool: ...

    @abstractmethod
    def following(self, table: Table, names: Mapping[str, str]) -> Table:
        """With each combatant's name changed as given. One who is not given is gone."""

    @abstractmethod
    def faults(self, table: Table) -> Iterator[str]:
        """What an imported table has that play could never have left."""

    @abstractmethod
    def is_touched(self, before: Table, after: Table) -> bool:
        """Whether a change is news to those who follow this fight."""

    @abstractmethod
    def is_played(self, before: Table, after: Table) -> bool:
        """Whether a change is a move of this fight, whose own reply tells how it stands."""

    def stales(self, before: Table, after: Table) -> bool:
        """Whether buttons posted before a change are out of date after it."""
        return self.is_touched(before, after)

    def is_unsettled(self, before: Table, after: Table) -> bool:
        """Whether a change may have left work for `settled`."""
        return True

    def settled(self, table: Table, dice: Dice) -> Table:
        """Ready to go on, whoever has come, gone or fallen."""
        return table

    def played_on(
        self, before: Table, table: Table, deed: ActionTaken | None, dice: Dice
    ) -> PlayedOn | None:
        """Asked after every change but an undo. None if the fight has nothing to add."""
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
        """Foes who are here and nowhere else at the table."""
        return []

    def casting(
        self, table: Table, casting: Casting, target: str | None, dice: Dice, *, is_free: bool
    ) -> PlayedOn | None:
        """With a spell cast at whomever `target` names here.

        None if its caster is not fighting here.

        One that `is_free` is a scroll's or the GM's, and needs no allowance.
        """
        return None

    def after_turning(self, table: Table, cleric: Combatant) -> Table:
        """Once someone has tried to turn the undead."""
        return table

    def without(self, table: Table, user: int) -> Table:
        return table

    def names(self, table: Table) -> list[str]:
        """Those that it holds, and that no character may take."""
        return []

    def after_morale(self, table: Table) -> Table | None:
        """Once the table's foes have checked morale. None if they are no part of this fight."""
        return None


def followed(some: Iterable[str], names: Mapping[str, str]) -> tuple[str, ...]:
    """A stored list of names, for `Kind.following`."""
    return tuple(names[name] for name in some if name in names)


def no_character(table: Table) -> RefusalError:
    """Characters that the GM typed in are nobody's until they are handed over."""
    cause = "You have no character at this table."
    if spare := [one.name for one in table.party if one.player is None]:
        edit = f"/party edit name:{spare[0]}"
        return RefusalError(
            cause, Advice(f"/party roll, or ask the GM to make you the player in {edit}")
        )
    return RefusalError(cause, "/party roll name:Tam")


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
