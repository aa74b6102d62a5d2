"""An army that a table keeps between battles."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from bot.game import limits
from bot.game.creature import Creature
from bot.game.foe import Foe
from bot.game.limits import Record
from bot.game.spells import SpellName
from bot.game.words import key, name_faults, singular

Uses = dict[SpellName, Annotated[int, Meta(ge=0, le=limits.SPELLS)]]

Arms = Literal["plain", "silver", "magic", "fire"]
Points = limits.SomeHitPoints


class NamedTroops(Record, frozen=True):
    """Troops under one name. An `individual` has a name of their own, which takes no singular."""

    if TYPE_CHECKING:

        @property
        def name(self) -> str: ...
        @property
        def individual(self) -> bool: ...

    def noun(self, count: int) -> str:
        return singular(self.name) if count == 1 and not self.individual else self.name


class Company(NamedTroops, frozen=True):
    """Troops that take the field as one force. `hit_points` are one for all, one each, or none."""

    name: limits.Name
    count: Annotated[int, Meta(ge=1, le=limits.TROOPS)]
    creature: Creature
    bonus: limits.Modifier = 0
    hit_points: Annotated[tuple[Points, ...], Meta(max_length=limits.TROOPS_TEXT)] = ()
    individual: bool = False
    weapon: Arms | None = None


class Champion(Record, frozen=True):
    """A foe who fights as a hero. `spells` are those that it brings to each battle."""

    foe: Foe
    spells: Uses

    def named(self, name: str) -> Self:
        return replace(self, foe=replace(self.foe, name=name, kind=name))

    def faults(self) -> Iterator[str]:
        if self.foe.hp > self.foe.max_hp:
            yield f"{self.foe.name} has more hit points than the maximum"
        if self.foe.name != self.foe.kind:
            yield f"the champion {self.foe.name} must have that name as its kind too"


class Origin(Record, frozen=True):
    """The saved army that a force or a champion was fielded from, and their name in it."""

    army: limits.Name
    name: limits.Name


class Returning(Record, frozen=True):
    """What a battle left of one company or champion of a saved army. Both are None if all died."""

    origin: Origin
    lost: limits.Total
    company: Company | None = None
    champion: Champion | None = None
    individual: bool = False

    @property
    def name(self) -> str:
        """The GM may have renamed them in the battle."""
        return (self.company or (self.champion and self.champion.foe) or self.origin).name


class Army(Record, frozen=True):
    """Only a side's survivors use `returning`, for those who came from saved armies."""

    name: limits.Name
    companies: Annotated[tuple[Company, ...], Meta(max_length=limits.FORCES)] = ()
    champions: Annotated[tuple[Champion, ...], Meta(max_length=limits.HEROES)] = ()
    returning: Annotated[tuple[Returning, ...], Meta(max_length=limits.FORCES + limits.PARTY)] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.companies or self.champions)

    @property
    def whole(self) -> "Army":
        """With those who are `returning` counted among its companies and champions."""
        return Army(
            self.name,
            (*(one.company for one in self.returning if one.company), *self.companies),
            (*(one.champion for one in self.returning if one.champion), *self.champions),
        )

    def taking_back(self, returning: Sequence[Returning]) -> "Army":
        """With these in place of the troops that were fielded. The rest are unchanged."""
        gone = {_kind(name) for one in returning for name in (one.name, one.origin.name)}
        points = {one.name: one.hit_points for one in self.companies}
        army = Army(
            self.name,
            tuple(one for one in self.companies if _kind(one.name) not in gone),
            tuple(one for one in self.champions if _kind(one.foe.name) not in gone),
            tuple(returning),
        ).whole
        companies = (_with_points(one, points.get(one.name, ())) for one in army.companies)
        return replace(army, companies=tuple(companies))

    def faults(self) -> Iterator[str]:
        if self.is_empty and not self.returning:
            yield f"the army {self.name} has nobody in it"
        whole = self.whole
        for company in whole.companies:
            yield from name_faults([company.name])
            if len(company.hit_points) not in (0, 1, company.count):
                yield f"the hit points of the {company.name} do not fit their count"
        for champion in whole.champions:
            yield from name_faults([champion.foe.name])
            yield from champion.faults()
            if not champion.foe.may_act:
                yield f"{champion.foe.name}, of the army {self.name}, is unfit to fight"


def _kind(name: str) -> str:
    """The last of some dragons comes back as a champion, whose name is singular."""
    return singular(key(name))


def _with_points(company: Company, points: tuple[int, ...]) -> Company:
    """A battle has no use for the hit points that were typed, but a later fight does."""
    fit = len(points) == 1 or len(points) >= company.count
    return replace(company, hit_points=points[: company.count]) if fit else company
