"""What a table stores of a mass battle, and what is left of a side afterwards."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, Self, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from bot.game import limits
from bot.game.army import Arms, Army, Champion, Company, NamedTroops, Origin, Returning, Uses
from bot.game.creature import Creature
from bot.game.foe import Foe
from bot.game.limits import Record
from bot.game.spells import SpellName

Side = Literal["attackers", "defenders"]
MoraleRule = Literal["heavy-losses", "every-loss", "off"]
Formation = Literal["mass", "whole-units", "by-unit"]
InitiativeRule = Literal["once", "each-round", "together"]
ToHitRule = Literal["simple", "book"]
HeroAction = Literal["attack", SpellName, "breath", "bind", "pass"]

UNIT = 20
SIDES: tuple[Side, Side] = ("attackers", "defenders")
ENEMY: dict[Side, Side] = {"attackers": "defenders", "defenders": "attackers"}
ROUNDS_REMEMBERED = 400
MORALE_CHECKS = 2

# A strength, and how many units have it.
AlikeUnits = tuple[Annotated[int, Meta(ge=1, lt=UNIT)], Annotated[int, Meta(ge=1, le=10**7)]]


class Options(Record, frozen=True):
    morale: MoraleRule = "heavy-losses"
    formation: Formation = "mass"
    initiative: InitiativeRule = "once"
    to_hit: ToHitRule = "simple"


USUAL_OPTIONS = Options()
Width = Annotated[int, Meta(ge=1, le=limits.TROOPS)]


class Orders(Record, frozen=True):
    target: limits.Name | None = None
    count: Width | None = None
    cover: limits.Modifier = 0
    hold: bool = False
    behind: bool = False


class Force(NamedTroops, frozen=True):
    """A count of like creatures. `count`, `dead` and `fled` add up to `fielded`.

    `fled` is those who ran unit by unit; a force that runs as one keeps its count. `checked` is
    how many of its two morale checks have fallen due. `acted` is the last round in which it
    finished acting, and `sent` how many have attacked so far when it splits its attack.

    While both sides strike together, `falling` is this round's dead, who still have their blow, and
    `hurt_units` are the units that must check morale when it ends.

    `breaths` is in how many rounds it has breathed, and `breathed` the last of them.
    """

    name: limits.Name
    side: Side
    count: limits.Count
    fielded: limits.Total
    creature: Creature
    status: Literal["standing", "fled", "destroyed", "removed"] = "standing"
    dead: limits.Total = 0
    fled: limits.Count = 0
    wounds: Annotated[int, Meta(ge=0, le=limits.HIT_DICE)] = 0
    blessed: limits.Count = 0
    bonus: limits.Modifier = 0
    checked: Annotated[int, Meta(ge=0, le=MORALE_CHECKS)] = 0
    player: limits.UserId | None = None
    orders: Orders = Orders()
    acted: limits.Total = 0
    sent: limits.Count = 0
    falling: limits.Count = 0
    hurt_units: Annotated[tuple[AlikeUnits, ...], Meta(max_length=UNIT)] = ()
    individual: bool = False
    weapon: Arms | None = None
    breaths: limits.Total = 0
    breathed: limits.Total = 0
    origin: Origin | None = None

    @property
    def ac(self) -> int:
        return self.creature.ac - self.orders.cover

    @property
    def standing(self) -> int:
        return self.count if self.status == "standing" else 0

    @property
    def all_fled(self) -> int:
        return self.fled + (self.count if self.status == "fled" else 0)


class Hero(Record, frozen=True):
    """A combatant in the battle. One who has left is kept, so that rejoining restores no spells.

    A character's figures are in the party, and a foe's are in `champion`. While both sides strike
    together, `began` is the hit points of one who has been hurt this round, and one who is
    `falling` has been put out of the fight but still has their blow.

    `spells` is their allowance for this battle. Unless it was `typed`, it is capped by the spells
    that their sheet has left, or replaced by the sheet's list of prepared spells.
    """

    name: limits.Name
    side: Side
    spells: Uses
    status: Literal["fighting", "withdrawn", "left"] = "fighting"
    acted: limits.Total = 0
    orders: Orders = Orders()
    champion: Champion | None = None
    began: limits.HitPoints = 0
    falling: bool = False
    typed: bool = False
    origin: Origin | None = None


Actor = Force | Hero
Either = TypeVar("Either", Force, Hero)
Strengths = Annotated[tuple[limits.Count, ...], Meta(max_length=limits.FORCES)]


class Battle(Record, frozen=True):
    """`strengths` has a row for the start of each recent round, with a count for each force.

    A side's `frontage` is the most of its troops who can attack in a round, and `engaged` is how
    many have in this turn. `departed` is the last round in which someone acted who is now gone.
    """

    forces: Annotated[tuple[Force, ...], Meta(max_length=limits.FORCES)]
    heroes: Annotated[tuple[Hero, ...], Meta(max_length=limits.PARTY + limits.HEROES)] = ()
    options: Options = Options()
    round: limits.Round = 1
    first: Side = "attackers"
    turn: Side = "attackers"
    strengths: Annotated[tuple[Strengths, ...], Meta(max_length=ROUNDS_REMEMBERED)] = ()
    frontage: dict[Side, Width] = field(default_factory=dict)
    engaged: limits.Count = 0
    departed: limits.Total = 0

    @property
    def actors(self) -> list[Actor]:
        return [*self.heroes_present, *self.forces]

    @property
    def heroes_present(self) -> list[Hero]:
        return [hero for hero in self.heroes if hero.status != "left"]

    @property
    def names(self) -> list[str]:
        """Of every force and hero, including those who have left."""
        return [force.name for force in self.forces] + [hero.name for hero in self.heroes]

    @property
    def champions(self) -> dict[str, Champion]:
        return {hero.name: hero.champion for hero in self.heroes_present if hero.champion}

    @property
    def own_names(self) -> list[str]:
        """Of the forces and champions, which only the battle stores."""
        return [one.name for one in self.forces] + [one.name for one in self.heroes if one.champion]

    @property
    def is_mid_round(self) -> bool:
        everyone: list[Actor] = [*self.forces, *self.heroes]
        acted = self.round in (self.departed, *(one.acted for one in everyone))
        return self.turn != self.first or acted or any(one.sent for one in self.forces)

    @property
    def rounds_played(self) -> int:
        return self.round if self.is_mid_round else self.round - 1

    def hero(self, name: str) -> Hero | None:
        return next((hero for hero in self.heroes if hero.name == name), None)

    def updated(self, actor: Actor) -> Self:
        """With this force or hero in place of its namesake, or else after the others."""
        if isinstance(actor, Force):
            forces = {one.name: one for one in (*self.forces, actor)}
            return replace(self, forces=tuple(forces.values()))
        heroes = {one.name: one for one in (*self.heroes, actor)}
        return replace(self, heroes=tuple(heroes.values()))

    def at_a_frontage(self, width: int | None, sides: Iterable[Side] = SIDES) -> Self:
        """A width of 0 clears it, and None leaves it as it is."""
        widths = self.frontage | ({} if width is None else dict.fromkeys(sides, width))
        return replace(self, frontage={side: most for side, most in widths.items() if most})

    def renaming(self, names: dict[str, str]) -> Self:
        """With each name changed as given. A hero or an order whose name is not given is gone."""

        def follow(actor: Either) -> Either:
            orders = replace(actor.orders, target=names.get(actor.orders.target or ""))
            return replace(actor, name=names[actor.name], orders=orders)

        heroes = (
            replace(follow(one), champion=one.champion and one.champion.named(names[one.name]))
            for one in self.heroes
            if one.name in names
        )
        gone = [one.acted for one in self.heroes if one.name not in names]
        forces, departed = tuple(map(follow, self.forces)), max([self.departed, *gone])
        return replace(self, forces=forces, heroes=tuple(heroes), departed=departed)


def survivors(battle: Battle) -> tuple[Army, ...]:
    """Of each side that has any, or that has losses to take back to a saved army."""
    armies = (_survivors_of(battle, side) for side in SIDES)
    return tuple(army for army in armies if army.returning or not army.is_empty)


def survivors_name(side: Side) -> str:
    return f"surviving {side}"


def _survivors_of(battle: Battle, side: Side) -> Army:
    """The fled return, and the dead do not. The party is no part of an army."""
    companies, champions, returning = [], [], []
    for force in (one for one in battle.forces if one.side == side):
        company = _company(force)
        if force.origin:
            returning.append(Returning(force.origin, force.dead, company, None, force.individual))
        elif company and force.status != "removed":
            companies.append(company)
    for hero in (one for one in battle.heroes if one.side == side):
        champion = _rested(hero)
        if hero.origin:
            returning.append(Returning(hero.origin, int(not champion), None, champion, True))
        elif champion:
            champions.append(champion)
    return Army(survivors_name(side), tuple(companies), tuple(champions), tuple(returning))


def _company(force: Force) -> Company | None:
    company = Company(_own_name(force), force.count + force.fled, force.creature, force.bonus)
    company = replace(company, individual=force.individual, weapon=force.weapon)
    return company if company.count else None


def _rested(hero: Hero) -> Champion | None:
    """With its wounds, but awake and with its spells and breath back."""
    if not (hero.champion and (foe := hero.champion.foe).may_be_hit):
        return None
    name = _own_name(hero)
    return replace(hero.champion, foe=Foe(name, name, foe.hp, foe.max_hp, foe.creature))


def _own_name(actor: Actor) -> str:
    """`bandits`, for a saved army's force that this battle had to call `bandits B`."""
    unlettered = re.sub(r" [A-Z]{1,2}$", "", actor.name)
    is_lettered = actor.origin and actor.origin.name.startswith(unlettered)
    return actor.origin.name if actor.origin and is_lettered else actor.name
