"""What a character and a foe both are, so that an attack or an effect is written once."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from bot.game import limits
from bot.game.creature import NO_TRAITS, Traits
from bot.game.limits import Record

Camp = Literal["party", "foes"]
Ending = Literal["party", "foes", "nobody"]
Affliction = Literal["asleep", "paralysed", "poisoned", "petrified", "dead"]

HELPLESS = ("asleep", "paralysed")
ABLE = ("ok", "standing", "poisoned")

# A foe's name is its kind and a number.
CombatantName = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH + 10)]
Names = Annotated[
    tuple[CombatantName, ...], Meta(max_length=limits.PARTY + limits.FOES_WITH_THE_FALLEN)
]


class Combatant(Record, frozen=True):
    """Someone at the table with hit points. Each kind stores these figures in its own way.

    `turns` is how long sleep or paralysis has left to run. `poison` is how many turns it will take
    to kill, or 0 while the GM has yet to rule. It runs on under any other status.
    """

    side: ClassVar[Camp]
    # The status of one who has nothing wrong with them.
    well: ClassVar[str]

    if TYPE_CHECKING:

        @property
        def name(self) -> str: ...
        @property
        def hp(self) -> int: ...
        @property
        def max_hp(self) -> int: ...
        @property
        def ac(self) -> int: ...
        @property
        def player(self) -> int | None: ...
        @property
        def status(self) -> str: ...
        @property
        def turns(self) -> int | None: ...
        @property
        def poison(self) -> int | None: ...

    @property
    @abstractmethod
    def absence(self) -> Literal["away", "fled"] | None: ...

    @abstractmethod
    def drained(self, levels: int) -> Self | None:
        """With so many levels or Hit Dice gone, or None if that leaves none."""

    @property
    def count(self) -> int:
        """More than one only for some of a horde."""
        return 1

    @property
    def traits(self) -> Traits:
        return NO_TRAITS

    @property
    def is_helpless(self) -> bool:
        return self.status in HELPLESS

    @property
    def is_lifeless(self) -> bool:
        """Past harm, healing and the passing of time, as whoever is only down is not."""
        return self.status in ("petrified", "dead")

    @property
    def may_be_hit(self) -> bool:
        return self.hp > 0 and not self.absence and not self.is_lifeless

    @property
    def may_act(self) -> bool:
        return self.hp > 0 and self.status in ABLE and not self.absence

    @property
    def condition(self) -> str:
        """All that players may know of a foe's hit points."""
        if not self.hp:
            return "dead" if self.status == "dead" else "down"
        if self.absence or self.status != self.well:
            return self.absence or self.status
        return "wounded" if self.hp < self.max_hp else "unhurt"

    def burnt_by(self, damage: int) -> Self:
        return self

    def in_proportion(self, part: int, whole: int) -> Self:
        """Hit points, and their maximum, to the nearest point. Nobody drops from this alone."""

        def share(points: int) -> int:
            return max(min(points, 1), (2 * points * part + whole) // (2 * whole))

        return replace(self, hp=share(self.hp), max_hp=share(self.max_hp))


Anyone = TypeVar("Anyone", bound=Combatant)


def with_status(one: Anyone, status: str, turns: int | None = None) -> Anyone:
    """`turns` is how long it lasts, or for poison how long until it kills."""
    if status == "dead":
        return replace(one, status=status, hp=0, turns=None, poison=None)
    if status == "poisoned":
        # A second dose never puts death off, and does not wake a sleeper.
        onset = min(filter(None, (turns, one.poison)), default=0)
        is_held = one.is_helpless or one.status == "petrified"
        return replace(one, status=one.status if is_held else status, poison=onset)
    if status == one.well:
        return replace(one, status=status, turns=None, poison=None)
    return replace(one, status=status, turns=turns)


def freed(one: Anyone) -> Anyone:
    """From sleep or paralysis. Any poison is still at work."""
    return replace(one, status=one.well if one.poison is None else "poisoned", turns=None)


def after_a_turn(one: Anyone) -> Anyone:
    if one.is_lifeless:
        return one
    if one.poison == 1:
        return with_status(one, "dead")
    one = replace(one, poison=one.poison - 1) if one.poison else one
    if one.turns and one.is_helpless:
        return freed(one) if one.turns == 1 else replace(one, turns=one.turns - 1)
    return one


def is_immune(one: Combatant, status: str) -> bool:
    return status in one.traits.immune_to or (
        one.traits.undead and status in ("asleep", "poisoned")
    )
