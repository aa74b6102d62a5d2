"""A monster at the table: numbered, with hit points of its own, or one of a horde."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import ceil
from operator import attrgetter
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from bot.game import limits
from bot.game.combatant import ABLE, Affliction, Anyone, Camp, Combatant, CombatantName
from bot.game.creature import Creature, Few, HitDice, SparseRecord, Traits
from bot.game.effects import Effects
from bot.game.limits import Record
from bot.game.words import grouped, plural
from bot.refusal import RefusalError

FoeStatus = Literal["standing", "asleep", "paralysed", "fled"]


class Foe(Combatant, frozen=True):
    """`burnt` is what fire has taken, which does not regenerate.

    `hurt_for` counts the rounds of delay before it regenerates, and `breaths` those that it has
    used. It is `counted` once its XP is in the table's tally.
    """

    side: ClassVar[Camp] = "foes"
    well: ClassVar[str] = "standing"

    name: CombatantName
    kind: limits.Name
    hp: limits.HitPoints
    max_hp: limits.SomeHitPoints
    creature: Creature
    status: Literal[FoeStatus, Affliction] = "standing"
    effects: Effects = ()
    burnt: limits.HitPoints = 0
    breaths: Few = 0
    counted: bool = False
    hurt_for: Few = 0
    spent: limits.SpellNames = ()
    has_attacked: bool = False

    @property
    def number(self) -> int:
        """One with a name of its own is the first of its kind."""
        if self.name == self.kind:
            return 1
        last = self.name.rpartition(" ")[2]
        return int(last) if last.isdecimal() else 0

    @property
    def ac(self) -> int:
        return self.creature.ac

    @property
    def player(self) -> None:
        return None

    @property
    def traits(self) -> Traits:
        return self.creature.traits

    @property
    def spells(self) -> tuple[str, ...]:
        return self.creature.traits.spells

    @property
    def dying(self) -> bool:
        return False

    @property
    def is_person(self) -> bool:
        """An unlisted creature is taken for one if it casts spells, or was given no Hit Dice."""
        creature = self.creature
        return creature.traits.person or creature.ordinary or bool(self.spells)

    def drained(self, levels: int) -> Self | None:
        hd = self.creature.hd
        if hd.whole <= levels:
            return None
        lesser = replace(self.creature, hd=HitDice(hd.whole - levels, hd.plus), listed_thac0=None)
        return replace(self.in_proportion(hd.whole - levels, hd.whole), creature=lesser)

    @property
    def absence(self) -> Literal["fled"] | None:
        return "fled" if self.status == "fled" else None


def foes_among(some: Iterable[object]) -> list[Foe]:
    return [one for one in some if isinstance(one, Foe)]


def by_kind(foes: Iterable[Foe]) -> dict[str, list[Foe]]:
    return grouped(foes, lambda foe: foe.kind)


# Work on a horde grows with its bands, so past this many, hit points are averaged.
MOST_BANDS = 16
# Earlier releases stored more.
MOST_BANDS_STORED = 2000


class Band(SparseRecord, frozen=True):
    """So many of a horde, who are alike in everything."""

    count: Annotated[int, Meta(ge=1, le=10**9)]
    hp: limits.HitPoints
    max_hp: limits.SomeHitPoints
    status: Literal[FoeStatus, Affliction] = "standing"
    effects: Effects = ()
    counted: bool = False
    burnt: limits.HitPoints = 0
    breaths: Few = 0
    hurt_for: Few = 0


_ALIKE = attrgetter(*Band.__struct_fields__[1:])


class Squad(Foe, frozen=True, kw_only=True):
    """Some of one band, to be played as a foe is. It is never stored.

    It remembers which horde and which band it came from, so that it can be put back once.
    """

    size: int
    horde: int
    origin: Band

    @property
    def count(self) -> int:
        return self.size

    @property
    def band(self) -> Band:
        if not self.hp:
            return Band(self.size, 0, self.max_hp, counted=self.counted)
        return Band(self.size, *_ALIKE(self))

    def some(self, count: int) -> Self:
        return replace(self, size=count, name=self.kind if count == 1 else plural(self.kind))


class Horde(Record, frozen=True):
    kind: limits.Name
    creature: Creature
    bands: Annotated[tuple[Band, ...], Meta(min_length=1, max_length=MOST_BANDS_STORED)]

    @property
    def standing(self) -> int:
        return sum(band.count for band in self.bands if band.hp and band.status in ABLE)

    def squads(self, place: int) -> list[Squad]:
        """`place` is the horde's own, among the table's."""
        several = plural(self.kind)
        return [
            Squad(
                self.kind if band.count == 1 else several,
                self.kind,
                band.hp,
                band.max_hp,
                self.creature,
                band.status,
                band.effects,
                band.burnt,
                band.breaths,
                band.counted,
                band.hurt_for,
                size=band.count,
                horde=place,
                origin=band,
            )
            for band in self.bands
        ]

    def regrouped(self, leaving: Iterable[Squad], joining: Iterable[Band]) -> Self:
        """The most wounded come first, since they are the ones in the fighting."""
        counts: dict[Band, int] = defaultdict(int)
        for band in (*self.bands, *joining):
            counts[replace(band, count=1)] += band.count
        for squad in leaving:
            counts[replace(squad.origin, count=1)] -= squad.size
        bands = _fewer([replace(band, count=count) for band, count in counts.items() if count])
        bands.sort(key=lambda one: (one.hp - one.max_hp, one.hp))
        return replace(self, bands=tuple(bands))


def _fewer(bands: list[Band]) -> list[Band]:
    """Bands that differ only in their wounds are merged, each with its nearest."""
    if len(bands) <= MOST_BANDS:
        return bands
    alike = grouped(
        bands, lambda one: (one.hp > 0, one.status, one.effects, one.counted, one.breaths)
    )
    if len(alike) > 3 * MOST_BANDS:
        raise RefusalError("That horde is under too many different effects.", "/effect end")
    merged = []
    for some in alike.values():
        some.sort(key=lambda one: one.hp)
        size = ceil(len(some) / max(1, MOST_BANDS // len(alike)))
        merged += [_averaged(some[first : first + size]) for first in range(0, len(some), size)]
    return merged


def _averaged(bands: list[Band]) -> Band:
    count = sum(one.count for one in bands)
    hp, max_hp, burnt = (
        round(sum(one.count * getattr(one, field) for one in bands) / count)
        for field in ("hp", "max_hp", "burnt")
    )
    return replace(bands[0], count=count, hp=hp, max_hp=max_hp, burnt=min(burnt, max_hp - hp))


def headcount(some: Iterable[Combatant]) -> int:
    return sum(one.count for one in some)


def first_of(some: Iterable[Anyone], count: int) -> list[Anyone]:
    """So many, splitting a squad if need be."""
    taken = []
    for one in some:
        if count <= 0:
            break
        taken.append(one.some(count) if isinstance(one, Squad) and one.count > count else one)
        count -= one.count
    return taken


def one_by_one(some: Iterable[Anyone], most: int) -> list[Anyone]:
    """The first so many, each by itself."""
    return [each for one in first_of(some, most) for each in first_of([one], 1) * one.count]


def squads_among(some: Iterable[Combatant]) -> list[Squad]:
    return [one for one in some if isinstance(one, Squad)]


def is_of_a_horde(one: Combatant) -> bool:
    return isinstance(one, Squad)


def group_name(foes: Sequence[Foe]) -> str:
    """`orc 2` or `12 orcs`, for some of one kind."""
    count = headcount(foes)
    return f"{count:,} {plural(foes[0].kind)}" if count > 1 else foes[0].name
