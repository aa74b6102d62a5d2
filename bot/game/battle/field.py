"""A battle in play: who stands, whose turn it is, and losses, morale and flight.

The odds play thousands of battles a second, so forces and heroes change in place here. Each is
made from what the table stores, and frozen again when play stops.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice, SystemDice
from bot.game.army import Uses
from bot.game.attack import Attack
from bot.game.battle import (
    ENEMY,
    ROUNDS_REMEMBERED,
    SIDES,
    UNIT,
    Actor,
    Battle,
    Force,
    Hero,
    Options,
    Side,
)
from bot.game.battle.volley import (
    Row,
    RowKills,
    UnitMorale,
    Volleys,
    check_units,
    share_out,
    volleys_of,
)
from bot.game.casting import Cast, Casting, after_casting
from bot.game.character import characters_among
from bot.game.classes import cleaving_level
from bot.game.clock import TimePassed, a_round_later, is_timed, pass_round
from bot.game.combatant import Combatant
from bot.game.editions import monster_thac0
from bot.game.effects import Effect, added
from bot.game.figures import Figures, Stranger, figures_of
from bot.game.harm import Blast, Wound
from bot.game.morale import MoraleCheck, check_morale, checks_due, ever_checks
from bot.game.settings import Edition
from bot.game.spells import IN_BATTLE, SpellName, uses_left
from bot.game.swarm import Wave
from bot.game.table import Table
from bot.refusal import RefusalError


class NewRound(Struct, frozen=True):
    """`throws` are the attackers' and the defenders' d6, with every tie before the last.

    No side is `first` when they strike together.
    """

    round: int
    first: Side | None
    throws: Sequence[Sequence[int]]


class Volley(Struct, frozen=True):
    """A blast has no `rows`, and only its `kills`."""

    attacker: Actor
    action: str
    blessed: int
    need: int | None
    rows: Sequence[Row]
    target: Force
    kills: int
    fallen: int

    @property
    def attackers(self) -> int:
        return sum(row.attackers for row in self.rows)


class HeroAttacked(Struct, frozen=True):
    attacker: Force
    wave: Wave
    wound: Wound

    @property
    def target(self) -> Combatant:
        return self.wound.target


class Duel(Struct, frozen=True):
    attack: Attack

    @property
    def target(self) -> Combatant:
        return self.attack.wound.target


class HeroBlasted(Struct, frozen=True):
    """By breath."""

    attacker: Combatant
    blast: Blast
    target: Combatant


class HeroCast(Struct, frozen=True):
    """A spell on heroes, or on nobody."""

    cast: Cast


class TroopsTouched(Struct, frozen=True):
    """A spell on as many of a force as it would touch in a fight. The `fallen` were put out."""

    cast: Cast
    target: Force
    fallen: int


class HeroBound(Struct, frozen=True):
    hero: str
    patient: str


class ForceBlessed(Struct, frozen=True):
    caster: str
    force: str
    blessed: int


class ForceMorale(Struct, frozen=True):
    force: str
    score: int
    check: MoraleCheck


class Holding(Struct, frozen=True):
    force: str


class Waiting(Struct, frozen=True):
    hero: str


class Harmless(Struct, frozen=True):
    """An attack by someone who has no way to do damage."""

    attacker: str


class Withdrawal(Struct, frozen=True):
    heroes: list[str]


class Rally(Struct, frozen=True):
    force: Force
    returned: int


AtAHero = HeroAttacked | Duel | HeroBlasted
Diceless = ForceBlessed | Holding | Waiting | HeroBound | Harmless | Withdrawal | Rally
Event = (
    NewRound
    | Volley
    | AtAHero
    | HeroCast
    | TroopsTouched
    | ForceMorale
    | UnitMorale
    | TimePassed
    | Diceless
)
# A hero casts the first of these that applies, and otherwise attacks.
PREFERENCE: tuple[SpellName, ...] = ("fireball", "heal", "bless", "missiles")


# How many units were hurt and still stand, by their strength. None when not fighting by unit.
HurtUnits = Counter[int] | None


class ForceInPlay:
    """`morale` is None if it never checks of its own accord. `attacks` are those that can harm."""

    def __init__(self, force: Force, options: Options, edition: Edition) -> None:
        self._force = force
        self.volleys: Volleys | None = None
        self.creature = creature = force.creature
        self.has_riders = any(creature.traits.riders)
        self._edition = edition
        self.name, self.side, self.player = force.name, force.side, force.player
        self.orders, self.fielded, self.ac = force.orders, force.fielded, force.ac
        self.attacks = tuple(one.as_plain_dice for one in creature.attacks if not one.is_nil)
        self.thac0 = monster_thac0(creature, options.to_hit, edition) - force.bonus
        self.kills_to_fell = creature.hd.kills_to_fell
        checks = options.morale != "off" and ever_checks(creature.morale)
        self.morale = creature.morale if checks else None
        self._in_whole_units = options.formation == "whole-units"
        self.thaw()

    def thaw(self) -> None:
        force = self._force
        self.count, self.dead, self.fled = force.count, force.dead, force.fled
        self.status, self.wounds, self.blessed = force.status, force.wounds, force.blessed
        self.checked, self.acted, self.sent = force.checked, force.acted, force.sent
        self.falling = force.falling
        self.hurt_units: HurtUnits = Counter(dict(force.hurt_units)) if force.hurt_units else None

    @cached_property
    def figures(self) -> Figures:
        """For when it attacks a hero."""
        own = figures_of(Stranger(self.name, self.creature), self._edition)
        return replace(own, thac0=self.thac0)

    @property
    def stands(self) -> bool:
        return self.status == "standing"

    @property
    def strikes(self) -> bool:
        return self.status == "standing" or (self.falling > 0 and self.status == "destroyed")

    @property
    def strength(self) -> int:
        """How many it strikes with."""
        return self.count + self.falling

    def ready(self) -> int:
        """How many can still attack this round."""
        count, most = self.count + self.falling, self.orders.count
        if self._in_whole_units and count >= UNIT:
            count -= count % UNIT
        return (most if most and most < count else count) - self.sent

    def finish(self, round_number: int) -> None:
        self.acted, self.sent = round_number, 0

    def frozen(self) -> Force:
        return replace(
            self._force,
            count=self.count,
            dead=self.dead,
            fled=self.fled,
            status=self.status,
            wounds=self.wounds,
            blessed=min(self.blessed, self.strength),
            checked=self.checked,
            acted=self.acted,
            sent=self.sent,
            falling=self.falling,
            hurt_units=tuple(sorted(self.hurt_units.items())) if self.hurt_units else (),
        )


class HeroInPlay:
    """Any combatant, with their own hit points. `sweep` is their attacks against 1 HD or less."""

    def __init__(
        self, hero: Hero, combatant: Combatant, options: Options, edition: Edition
    ) -> None:
        self._hero, self._combatant = hero, combatant
        self._to_hit, self._edition = options.to_hit, edition
        self.volleys: Volleys | None = None
        self.name, self.side, self.player = hero.name, hero.side, combatant.player
        self.orders, self.is_champion = hero.orders, bool(hero.champion)
        marches_behind = any(one.behind for one in characters_among([combatant]))
        self.behind = hero.orders.behind or marches_behind
        self.combatant: Combatant = combatant
        self.allowance = dict(hero.spells)
        self.spells: Uses = {}
        self._refigure()
        self.count_spells()
        self._spells = self.spells
        self.thaw()

    def thaw(self) -> None:
        hero = self._hero
        self.allowance, self.spells = dict(hero.spells), dict(self._spells)
        self.status, self.acted = hero.status, hero.acted
        self.began, self.falling = hero.began, hero.falling
        self.become(self._combatant)

    @property
    def stands(self) -> bool:
        return self.status == "fighting" and self.may_act

    @property
    def strikes(self) -> bool:
        return self.status == "fighting" and (self.may_act or self.falling)

    def become(self, combatant: Combatant) -> None:
        was, self.combatant = self.combatant, combatant
        self.may_act, self.is_timed = combatant.may_act, is_timed(combatant)
        self.hp, self.max_hp = combatant.hp, combatant.max_hp
        # Drained levels show in the maximum, and a hydra's figures go by its wounds.
        if (was.effects, was.max_hp) != (
            combatant.effects,
            combatant.max_hp,
        ) or was.traits.hp_a_head:
            self._refigure()

    def _refigure(self) -> None:
        self.figures = figures = figures_of(self.combatant, self._edition, self._to_hit)
        self.thac0, self.ac = figures.net_thac0, self.combatant.armour_class()
        self.attacks = tuple(one.as_plain_dice for one in figures.pooled_attacks if not one.is_nil)
        self.sweep = max(1, cleaving_level(figures.levels))
        self.volleys = self.volleys and self.volleys.for_attacks(self.attacks)

    def count_spells(self) -> None:
        """How often they can cast each of the four that standing orders use."""
        one, self.spells = self.combatant, dict(self.allowance)
        if one.spells and not self._hero.typed:
            left = {name: uses_left(one, spell, self._edition) for name, spell in IN_BATTLE.items()}
            self.spells = {name: uses for name, uses in left.items() if uses}
        elif not (self._hero.typed or self.is_champion):
            for name, uses in self.allowance.items():
                self.spells[name] = min(uses, uses_left(one, IN_BATTLE[name], self._edition))

    def spend(self, casting: Casting) -> None:
        self.become(after_casting(self.combatant, casting, self._edition))
        if (name := casting.spell.in_battle) and self.allowance.get(name) and not casting.scroll:
            self.allowance[name] -= 1
        self.count_spells()

    def finish(self, round_number: int) -> None:
        self.acted = round_number

    def frozen(self) -> Hero:
        champion = self._hero.champion
        return replace(
            self._hero,
            spells=dict(self.allowance),
            status=self.status,
            acted=self.acted,
            champion=champion and replace(champion, foe=self.combatant),
            began=self.began,
            falling=self.falling,
        )


InPlay = ForceInPlay | HeroInPlay


def battle_of(table: Table) -> Battle:
    if table.battle is None:
        raise RefusalError(
            "There is no battle at this table.",
            "/battle start attackers:60 dwarves defenders:100 bandits",
        )
    return table.battle


def survey(table: Table) -> Field:
    """Only to look at. A stored battle already has someone up, so this rolls nothing."""
    return Field(table, SystemDice())


class Field:
    """A scratch copy of a table's battle. The engine changes it, and `as_table` freezes it again.

    `up` is whoever acts next, and None once the battle is decided. Play that nobody will read about
    is not `told`, and skips the events that are costly to make. A round is `unreckoned` while it
    has losses that the sides, striking together, will not feel until it ends.
    """

    def __init__(self, table: Table, dice: Dice, *, told: bool = True) -> None:
        battle, edition = battle_of(table), table.settings.edition
        named = table.by_name() if battle.heroes else {}
        self._table, self._battle = table, battle
        self.dice, self.told = dice, told
        self.settings, self.options = table.settings, battle.options
        self.by_unit = battle.options.formation == "by-unit"
        self.forces = {one.name: ForceInPlay(one, battle.options, edition) for one in battle.forces}
        self.heroes = {
            one.name: HeroInPlay(
                one, one.champion.foe if one.champion else named[one.name], battle.options, edition
            )
            for one in battle.heroes
        }
        self.actors: list[InPlay] = [*self.heroes.values(), *self.forces.values()]
        if not told:
            for actor in self.actors:
                actor.volleys = volleys_of(actor.attacks, dice)

        self._was_unreckoned = any(one.falling for one in battle.forces) or any(
            one.began for one in battle.heroes
        )
        self._take_up()

    def rewind(self) -> None:
        """Back to the battle as the table has it."""
        for actor in self.actors:
            actor.thaw()
        self._take_up()

    def _take_up(self) -> None:
        battle = self._battle
        self.together = battle.options.initiative == "together"
        self.round, self.first, self.turn = battle.round, battle.first, battle.turn
        self.unreckoned = self._was_unreckoned
        self.events: list[Event] = []
        self.up: InPlay | None = None
        self._strengths = battle.strengths
        for force in self.forces.values():
            # The GM has cut a split attack short, by taking away the rest of the force.
            if force.sent and not (force.side == self.turn and force.strikes and force.ready() > 0):
                force.finish(self.round)
        self.regroup()
        self.move_on()

    def as_table(self) -> Table:
        battle = Battle(
            tuple(force.frozen() for force in self.forces.values()),
            tuple(hero.frozen() for hero in self.heroes.values()),
            self.options,
            self.round,
            self.first,
            self.turn,
            self._strengths,
        )
        combatants = (hero.combatant for hero in self.heroes.values() if not hero.is_champion)
        return replace(self._table.updated(*combatants), battle=battle)

    def actor(self, name: str) -> InPlay:
        return self.forces.get(name) or self.heroes[name]

    def regroup(self) -> None:
        """Call this whenever someone falls, flees or returns."""
        self.standing_forces: dict[Side, list[ForceInPlay]] = {"attackers": [], "defenders": []}
        self.standing_heroes: dict[Side, list[HeroInPlay]] = {"attackers": [], "defenders": []}
        self.in_front: dict[Side, list[ForceInPlay]] = {"attackers": [], "defenders": []}
        for force in self.forces.values():
            if force.status == "standing":
                self.standing_forces[force.side].append(force)
                if not force.orders.behind:
                    self.in_front[force.side].append(force)
        for hero in self.heroes.values():
            if hero.stands:
                self.standing_heroes[hero.side].append(hero)
        attackers, defenders = self.standing("attackers"), self.standing("defenders")
        self.contested = bool(attackers and defenders)
        self.enemies: dict[Side, list[InPlay]] = {"attackers": defenders, "defenders": attackers}
        # A side with nobody left to strike at has no turn.
        self._order_of_play: dict[Side, list[InPlay]] = {
            "attackers": attackers if defenders else [],
            "defenders": defenders if attackers else [],
        }
        if self.unreckoned:
            self._order_of_play = {side: self._strikers(side) for side in SIDES}

    def standing(self, side: Side) -> list[InPlay]:
        return [*self.standing_heroes[side], *self.standing_forces[side]]

    def _strikers(self, side: Side) -> list[InPlay]:
        """With those who have fallen in this round, and still have their blow."""
        if not self.standing(ENEMY[side]):
            return []
        return [one for one in self.actors if one.side == side and one.strikes]

    @property
    def winner(self) -> Side | None:
        """None while it is undecided, and also when neither side has anyone left."""
        standing = [side for side in SIDES if self.standing(side)]
        return standing[0] if len(standing) == 1 and not self.up else None

    def waiting(self) -> list[InPlay]:
        """Those who have yet to act this turn."""
        return [one for one in self._order_of_play[self.turn] if one.acted != self.round]

    def move_on(self) -> None:
        """Find who is next, passing the turn and the round as far as it takes."""
        while self.contested or self.unreckoned:
            for actor in self._order_of_play[self.turn]:
                if actor.acted != self.round:
                    self.up = actor
                    return
            if self.turn == self.first:
                self.turn = ENEMY[self.turn]
            elif self.unreckoned:
                end_round_together(self)
            else:
                self.round += 1
                if self.heroes or self.told:
                    self._pass_round()
                self.begin_round(None if self.options.initiative == "each-round" else self.first)
        self.up = None

    def _pass_round(self) -> None:
        """The table's clock runs for everyone, though the odds need it only for the heroes."""
        timed = [hero for hero in self.heroes.values() if hero.is_timed]
        if not (timed or self.told):
            return
        news = TimePassed()
        for hero in timed:
            hero.become(a_round_later(hero.combatant, self.settings, news))
        if self.told:
            self._table = pass_round(self._table, news, skipping=self.heroes)
            self.events += [news] * news.is_news
        if news.ended or news.killed:
            self.regroup()

    def start_timer(self, timer: Effect) -> None:
        self._table = replace(self._table, timers=added(self._table.timers, timer))

    def begin_round(self, first: Side | None) -> None:
        """With no side given, each rolls a d6, and ties again. Striking together needs no roll."""
        throws = []
        if first is None and self.together:
            first = "attackers"
        while first is None:
            throws.append(throw := self.dice.roll(2, 6))
            if throw[0] != throw[1]:
                first = "attackers" if throw[0] > throw[1] else "defenders"
        self.first = self.turn = first
        if self.told:
            counts = tuple(force.count if force.stands else 0 for force in self.forces.values())
            self._strengths = (*self._strengths, counts)[-ROUNDS_REMEMBERED:]
            self.events.append(NewRound(self.round, None if self.together else first, throws))


def take_kills(field: Field, force: ForceInPlay, kills: RowKills) -> tuple[int, HurtUnits]:
    """`kills` has the count of each row. Gives how many fell."""
    if field.by_unit:
        fallen, force.wounds, units = share_out(
            kills, force.count, force.kills_to_fell, force.wounds
        )
    else:
        fallen, force.wounds = divmod(force.wounds + kills[0], force.kills_to_fell)
        units = None
    if destroyed := fallen >= force.count:
        fallen = force.count
    force.count -= fallen
    force.dead += fallen
    if field.together and fallen:
        force.falling += fallen
        field.unreckoned = True
        if units and force.morale:
            force.hurt_units = units + force.hurt_units if force.hurt_units else units
    if destroyed:
        force.status, force.wounds = "destroyed", 0
        field.regroup()
    return fallen, units


def suffer(field: Field, hero: HeroInPlay, left: Combatant) -> None:
    """Leave a hero as a blow or a spell has left them."""
    had, could_act = hero.hp, hero.may_act
    hero.become(left)
    if field.together and could_act:
        hero.began, hero.falling = hero.began or had, not hero.may_act
        field.unreckoned = True
    if hero.may_act != could_act:
        field.regroup()


def end_round_together(field: Field) -> None:
    """Both sides have struck together, so the fallen are gone and the rest check morale."""
    # Nobody runs from an enemy who is already destroyed.
    contested, field.unreckoned = field.contested, False
    for hero in field.heroes.values():
        hero.began, hero.falling = 0, False
    for force in field.forces.values():
        fallen, units = force.falling, force.hurt_units
        force.falling, force.hurt_units = 0, None
        if force.morale and fallen and force.stands and contested and (units or not field.by_unit):
            morale_after_losses(field, force, force.morale, fallen, units)
        elif force.morale:
            field.dice.forgo(2, 6)
    field.regroup()


def morale_after_losses(
    field: Field, force: ForceInPlay, score: int, fallen: int, units: HurtUnits
) -> None:
    """After an attack, check morale if the battle's rule calls for it."""
    if units:
        checks = check_units(force.name, score, units, field.dice)
        field.events.append(checks)
        flee(field, force, checks.fled)
    elif units is None and fallen and force.count and _check_is_due(field, force):
        roll_morale(field, force, score)
    else:
        field.dice.forgo(2, 6)


def _check_is_due(field: Field, force: ForceInPlay) -> bool:
    """Notes the mark that was passed, so that each brings only one check."""
    if field.options.morale == "every-loss":
        return True
    mark = checks_due(force.dead, force.fielded)
    if mark <= force.checked:
        return False
    force.checked = mark
    return True


def roll_morale(field: Field, force: ForceInPlay, score: int, modifier: int = 0) -> None:
    check = check_morale(field.dice, modifier)
    field.events.append(ForceMorale(force.name, score, check))
    if not check.holds(score):
        flee(field, force, force.count)


def flee(field: Field, force: ForceInPlay, running: int) -> None:
    if running < force.count:
        force.count -= running
        force.fled += running
        return
    force.status = "fled"
    field.regroup()
    if not field.standing_forces[force.side] and (heroes := field.standing_heroes[force.side]):
        for hero in heroes:
            hero.status = "withdrawn"
        field.events.append(Withdrawal([hero.name for hero in heroes]))
        field.regroup()


def rally_force(field: Field, force: ForceInPlay) -> None:
    if returned := force.frozen().all_fled:
        field.events.append(Rally(force.frozen(), returned))
    force.blessed = min(force.blessed, force.count)
    force.count, force.fled, force.status = force.count + force.fled, 0, "standing"
    recall_heroes(field, force.side)


def recall_heroes(field: Field, side: Side) -> None:
    for hero in field.heroes.values():
        if hero.side == side and hero.status == "withdrawn":
            hero.status = "fighting"
    field.regroup()
