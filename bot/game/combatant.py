"""What a character and a foe both are, so that an attack or an effect is written once."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from bot.game import limits
from bot.game.creature import NO_TRAITS, Traits
from bot.game.effects import HINDRANCES, TURN, Effect, Hindrance, added
from bot.game.limits import Record

Camp = Literal["party", "foes"]
Ending = Literal["party", "foes", "nobody"]
Affliction = Literal[Hindrance, "poisoned", "petrified", "dead"]
# Melee hits these without a die.
HELPLESS = ("asleep", "paralysed", "webbed", "helpless")
ABLE = ("ok", "standing", "poisoned")

# A foe's name is its kind and a number.
CombatantName = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH + 10)]
Names = Annotated[
    tuple[CombatantName, ...], Meta(max_length=limits.PARTY + limits.FOES_WITH_THE_FALLEN)
]


class Combatant(Record, frozen=True):
    """Someone at the table with hit points. Each kind stores these figures in its own way.

    `status` follows from their `effects`, unless they are dead, petrified or fled. `spent` names
    the spells that they have cast since they last rested.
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
        def effects(self) -> tuple[Effect, ...]: ...
        @property
        def spent(self) -> tuple[str, ...]: ...
        @property
        def spells(self) -> tuple[str, ...]: ...
        @property
        def dying(self) -> bool: ...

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
    def is_person(self) -> bool:
        return True

    @property
    def is_up(self) -> bool:
        return self.hp > 0

    @property
    def is_hindered(self) -> bool:
        return self.status in HINDRANCES

    @property
    def is_poisoned(self) -> bool:
        return any(one.status == "poisoned" for one in self.effects)

    @property
    def images(self) -> int:
        return sum(one.images for one in self.effects) if self.effects else 0

    def armour_class(self, *, missile: bool = False) -> int:
        """With whatever effects are on them."""
        if not self.effects:
            return self.ac
        worn = min([self.ac, *(one.armour[missile] for one in self.effects if one.armour)])
        return worn - sum(one.ac for one in self.effects)

    @property
    def is_helpless(self) -> bool:
        return self.status in HELPLESS

    @property
    def is_lifeless(self) -> bool:
        """Damage, healing and time do nothing to them. Someone who is only down is not so."""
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
        if not self.is_up:
            return "dead" if self.status == "dead" else "down"
        if self.absence or self.status != self.well:
            return self.absence or self.status
        return "wounded" if self.hp < self.max_hp else "unhurt"

    def in_proportion(self, part: int, whole: int) -> Self:
        """Hit points, and their maximum, to the nearest point. Nobody drops from this alone."""

        def share(points: int) -> int:
            return max(min(points, 1), (2 * points * part + whole) // (2 * whole))

        return replace(self, hp=share(self.hp), max_hp=share(self.max_hp))


Anyone = TypeVar("Anyone", bound=Combatant)
_BY_STATUS = {
    "asleep": Effect("sleep", status="asleep"),
    "paralysed": Effect("paralysis", status="paralysed"),
    "poisoned": Effect("poison", status="poisoned"),
}
# Those whom poison has just killed carry this, and neutralize poison can still save them.
FRESH_POISON = Effect("deadly poison", TURN + 1)


def with_effects(one: Anyone, effects: Iterable[Effect]) -> Anyone:
    """With these in place of all that they had, and the status that follows."""
    effects, status = tuple(effects), one.status
    if status not in ("dead", "petrified", "fled"):
        imposed = {effect.status for effect in effects}
        status = next((each for each in (*HINDRANCES, "poisoned") if each in imposed), one.well)
    return replace(one, effects=effects, status=status)


def with_effect(one: Anyone, effect: Effect) -> Anyone:
    return with_effects(one, added(one.effects, effect))


def without_effects(one: Anyone, is_ended: Callable[[Effect], object]) -> Anyone:
    return with_effects(one, (effect for effect in one.effects if not is_ended(effect)))


def with_status(one: Anyone, status: str, seconds: int | None = None) -> Anyone:
    """`seconds` is how long it lasts, or for poison how long until it kills."""
    if status == "dead":
        return replace(risen(one, 0), status=status, effects=())
    if status == one.well:
        return without_effects(replace(one, status=status), lambda effect: effect.status)
    if status == "poisoned":
        # A second dose never puts death off.
        doses = (effect.seconds for effect in one.effects if effect.status == status)
        seconds = min(filter(None, (seconds, *doses)), default=None)
        return with_effect(one, replace(_BY_STATUS[status], seconds=seconds, fatal=bool(seconds)))
    if status in _BY_STATUS:
        return with_effect(one, replace(_BY_STATUS[status], seconds=seconds))
    return replace(one, status=status)


def killed_by_poison(one: Anyone) -> Anyone:
    return replace(with_status(one, "dead"), effects=(FRESH_POISON,))


def risen(one: Anyone, hp: int) -> Anyone:
    """At these hit points, and no longer bleeding."""
    return replace(one, hp=hp, dying=False) if one.dying else replace(one, hp=hp)


def raised(one: Anyone) -> Anyone:
    """Alive again, with 1 hit point."""
    return replace(one, hp=1, status=one.well, effects=())


def _freed(one: Anyone) -> Anyone:
    """No longer petrified, fled or hindered. Any poison is still at work."""
    return without_effects(
        replace(one, status=one.well), lambda effect: effect.status in HINDRANCES
    )


def with_ruling(one: Anyone, status: str) -> Anyone:
    """For `/party status` and `/foes status`: it replaces any other, and raises the dead."""
    if status == one.status != one.well:
        return one
    return with_status(raised(one) if one.status == "dead" else _freed(one), status)


def is_immune(one: Combatant, status: str) -> bool:
    return status in one.traits.immune_to or (
        one.traits.undead and status in ("asleep", "paralysed", "poisoned", "charmed", "afraid")
    )
