"""An army that a table keeps between battles."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from bot.game import limits
from bot.game.creature import Creature
from bot.game.foe import Foe
from bot.game.limits import Record
from bot.game.spells import SpellName
from bot.game.words import name_faults, singular

Uses = dict[SpellName, Annotated[int, Meta(ge=0, le=limits.SPELLS)]]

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


class Army(Record, frozen=True):
    name: limits.Name
    companies: Annotated[tuple[Company, ...], Meta(max_length=limits.FORCES)] = ()
    champions: Annotated[tuple[Champion, ...], Meta(max_length=limits.HEROES)] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.companies or self.champions)

    def faults(self) -> Iterator[str]:
        if self.is_empty:
            yield f"the army {self.name} has nobody in it"
        for company in self.companies:
            yield from name_faults([company.name])
            if len(company.hit_points) not in (0, 1, company.count):
                yield f"the hit points of the {company.name} do not fit their count"
        for champion in self.champions:
            yield from name_faults([champion.foe.name])
            yield from champion.faults()
            if not champion.foe.may_act:
                yield f"{champion.foe.name}, of the army {self.name}, is unfit to fight"
