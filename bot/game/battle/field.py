"""A battle in play: who stands, whose turn it is, and losses, morale and flight.

The odds play thousands of battles a second, so forces and heroes change in place here. Each is
made from the record that the table stores, and `stored` makes a new record when play stops.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache

from msgspec.structs import replace

from bot.dice.source import Dice, SystemDice
from bot.game import limits
from bot.game.army import Uses
from bot.game.battle import (
    ENEMY,
    ROUNDS_REMEMBERED,
    SIDES,
    UNIT,
    Battle,
    Force,
    Hero,
    Side,
)
from bot.game.battle.events import Event, ForceMorale, NewRound, Rally, Withdrawal
from bot.game.battle.matchup import Matchup, breath_harms, spell_harms
from bot.game.battle.volley import RowKills, check_units, share_out
from bot.game.casting import Casting, after_casting
from bot.game.character import characters_among
from bot.game.classes import cleaving_level
from bot.game.clock import TimePassed, a_round_later, is_timed, pass_round
from bot.game.combatant import Combatant
from bot.game.creature import Breath, Creature, hit_points
from bot.game.effects import Effect, added, gives
from bot.game.figures import Figures, figures_of
from bot.game.foe import Foe, foes_among
from bot.game.kind import none_here
from bot.game.morale import MoraleCheck, checks_due, ever_checks, holds
from bot.game.powers import breath_left
from bot.game.settings import Edition
from bot.game.spells import IN_BATTLE, Spell, SpellName, casting_level, spells_left, uses_left
from bot.game.table import Table

# How many units were hurt and still stand, by their strength. None when not fighting by unit.
HurtUnits = Counter[int] | None


def _is_plain(creature: Creature) -> bool:
    """Its blows do damage and nothing more, and it has no defence but its armour."""
    traits = creature.traits
    has_defences = traits.harmed_only_by or traits.elements or traits.half_from
    return not (has_defences or traits.breath or all(one.is_nil for one in creature.attacks))


@lru_cache(256)
def _one_of(name: str, creature: Creature, ac: int) -> Foe:
    hp = hit_points(creature.hd)
    return Foe(name, name, hp, hp, replace(creature, ac=ac), has_attacked=True)


_figures_of_one = lru_cache(256)(figures_of)


class ForceInPlay:
    """`morale` is None if it never checks of its own accord."""

    # The odds read these millions of times, and slots are the quickest place to keep them.
    __slots__ = (
        "__dict__", "acted", "behind", "blessed", "breath", "checked", "count", "dead", "falling",
        "fielded", "key", "kills_to_fell", "matchups", "morale", "orders", "sent", "side", "status",
        "wounds",
    )  # fmt: skip

    def __init__(self, force: Force, battle: Battle, edition: Edition) -> None:
        self._force, self._to_hit, self._edition = force, battle.options.to_hit, edition
        self.creature = creature = force.creature
        self.name, self.side, self.player = force.name, force.side, force.player
        self.orders, self.fielded, self.behind = force.orders, force.fielded, force.orders.behind
        self.kills_to_fell, self.breath = creature.hd.kills_to_fell, creature.traits.breath
        checks = battle.options.morale != "off" and ever_checks(creature.morale)
        self.morale = creature.morale if checks else None
        self.is_plain, self.initiative = _is_plain(creature), creature.traits.initiative
        self.key: Hashable = force.name
        self.matchups: dict[Hashable, Matchup] = {}
        self.reset()

    def reset(self) -> None:
        force = self._force
        self.count, self.dead, self.fled = force.count, force.dead, force.fled
        self.status, self.wounds, self.blessed = force.status, force.wounds, force.blessed
        self.checked, self.acted, self.sent = force.checked, force.acted, force.sent
        self.falling, self.breaths, self.breathed = force.falling, force.breaths, force.breathed
        self.hurt_units: HurtUnits = Counter(dict(force.hurt_units)) if force.hurt_units else None

    @property
    def combatant(self) -> Foe:
        """Any one of them, with average hit points and the force's cover."""
        return _one_of(self._force.noun(1), self.creature, self._force.ac)

    @cached_property
    def figures(self) -> Figures:
        """Those who are behind are taken to be shooting."""
        own, arms = _figures_of_one(self.combatant, self._edition, self._to_hit), self._force.weapon
        source = replace(own.source, how="missile") if self.behind else own.source
        if arms == "fire":
            source = replace(source, element=arms)
        elif arms:
            source = replace(source, metal=arms)
        return replace(own, name=self.name, thac0=own.thac0 - self._force.bonus, source=source)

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

    def breath_left(self, round_number: int) -> Breath | None:
        """A round's breath is one use, however many targets it is split among."""
        uses = self.breath.uses if self.breath else None
        has_one = uses is None or self.breaths < uses or self.breathed == round_number
        return self.breath if has_one else None

    def stored(self) -> Force:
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
            breaths=self.breaths,
            breathed=self.breathed,
        )


class HeroInPlay:
    """A hero or a champion. `sweep` is how many attacks they have against 1 HD or less.

    Attackers cache their matchups by `key`, which changes whenever an attack would go differently.
    """

    __slots__ = (
        "__dict__", "acted", "breath", "combatant", "hp", "is_silenced", "is_timed", "key",
        "matchups", "max_hp", "may_act", "orders", "sent", "side", "spells", "status", "sweep",
    )  # fmt: skip

    def __init__(self, hero: Hero, table: Table) -> None:
        sheets = (one for one in table.combatants if one.name == hero.name)
        combatant = hero.champion.foe if hero.champion else next(sheets)
        self._hero, self._combatant = hero, combatant
        self._to_hit, self._edition = battle_of(table).options.to_hit, table.settings.edition
        self.name, self.side, self.player = hero.name, hero.side, combatant.player
        self.orders, self.is_champion = hero.orders, bool(hero.champion)
        marches_behind = any(one.behind for one in characters_among([combatant]))
        self.behind = hero.orders.behind or marches_behind
        self.combatant: Combatant = combatant
        self.breath, self.initiative = combatant.traits.breath, combatant.traits.initiative
        self.is_plain = not any(one.gives or one.resists for one in combatant.effects) and all(
            _is_plain(one.creature) for one in foes_among([combatant])
        )
        self.allowance = hero.spells
        self.spells: Uses = {}
        self.count_spells()
        self._spells = self.spells
        self._shape: Hashable = None
        self.become(combatant)
        self.reset()

    def reset(self) -> None:
        hero = self._hero
        self.allowance, self.spells = hero.spells, self._spells.copy()
        self.status, self.acted, self.sent = hero.status, hero.acted, 0
        self.began, self.falling = hero.began, hero.falling
        if self.combatant is not self._combatant:
            self.become(self._combatant)

    @property
    def stands(self) -> bool:
        return self.status == "fighting" and self.may_act

    @property
    def strikes(self) -> bool:
        return self.status == "fighting" and (self.may_act or self.falling)

    def breath_left(self, round_number: int) -> Breath | None:
        return next(map(breath_left, foes_among([self.combatant])), None)

    def become(self, combatant: Combatant) -> None:
        self.combatant = combatant
        self.may_act, self.is_timed = combatant.may_act, is_timed(combatant)
        self.hp, self.max_hp = combatant.hp, combatant.max_hp
        effects = tuple([(one.name, one.gives) for one in combatant.effects])
        # Figures change with effects, with drained levels (seen in max_hp) and with a hydra's hp.
        shape = effects, self.max_hp, combatant.traits.hp_a_head and self.hp
        if shape != self._shape:
            self._shape, self.key = shape, (self.name, shape)
            self.figures = figures_of(combatant, self._edition, self._to_hit)
            self.sweep = max(1, cleaving_level(self.figures.levels))
            self.is_silenced = gives(combatant.effects, "silence")
            self.matchups: dict[Hashable, Matchup] = {}
            self._castings: dict[SpellName, Casting] = {}

    def casting(self, name: SpellName) -> Casting:
        if not (casting := self._castings.get(name)):
            level = casting_level(self.combatant, IN_BATTLE[name])
            casting = self._castings[name] = Casting(IN_BATTLE[name], self.combatant, level)
        return casting

    def count_spells(self) -> None:
        """How often they can cast each of the four that standing orders use."""
        one, self.spells = self.combatant, dict(self.allowance)
        if one.spells and not self._hero.typed:
            left = {name: uses_left(one, spell, self._edition) for name, spell in IN_BATTLE.items()}
            self.spells = {name: uses for name, uses in left.items() if uses}
        elif not (self._hero.typed or self.is_champion):
            for name, uses in self.allowance.items():
                self.spells[name] = min(uses, uses_left(one, IN_BATTLE[name], self._edition))

    def spells_left(self) -> list[Spell]:
        """Including those that standing orders never use."""
        others = (one for one in spells_left(self.combatant, self._edition) if not one.in_battle)
        return [*(IN_BATTLE[name] for name, uses in self.spells.items() if uses), *others]

    def spend(self, casting: Casting) -> None:
        self.become(after_casting(self.combatant, casting, self._edition))
        if (name := casting.spell.in_battle) and self.allowance.get(name) and not casting.scroll:
            self.allowance = self.allowance | {name: self.allowance[name] - 1}
        self.count_spells()

    def stored(self) -> Hero:
        champion = self._hero.champion
        return replace(
            self._hero,
            spells=self.allowance,
            status=self.status,
            acted=self.acted,
            champion=champion and replace(champion, foe=self.combatant),
            began=self.began,
            falling=self.falling,
        )


InPlay = ForceInPlay | HeroInPlay


class Ranks:
    """Some who stand, of one side. Those who are behind are `exposed` only if nobody else is."""

    def __init__(self, everyone: list[InPlay]) -> None:
        self.everyone = everyone
        self.forces = [one for one in everyone if isinstance(one, ForceInPlay)]
        self.heroes = [one for one in everyone if isinstance(one, HeroInPlay)]
        self.exposed_forces = [one for one in self.forces if not one.behind] or self.forces
        in_front = self.heroes and [one for one in self.heroes if not one.behind]
        self.exposed_heroes = in_front if in_front or self.forces else self.heroes
        # The commonest case, in which there is no target to choose.
        self.only_force = self.forces[0] if self.forces and len(everyone) == 1 else None

    @property
    def speed(self) -> int:
        """1 if they all win initiative, and -1 if they all lose it."""
        natures = {one.initiative for one in self.everyone}
        return (natures == {"wins"}) - (natures == {"loses"})


def _by_side(some: Sequence[InPlay]) -> dict[Side, Ranks]:
    return {side: Ranks([one for one in some if one.side == side]) for side in SIDES}


# Each side's own ranks, each side's enemies, and whether both sides have anyone.
_Grouping = tuple[dict[Side, Ranks], dict[Side, Ranks], bool]


MOST_GROUPINGS_KEPT = 1000


def battle_of(table: Table) -> Battle:
    if table.battle is None:
        raise none_here(table, "battle", "/battle start attackers:60 dwarves defenders:100 bandits")
    return table.battle


def field_of(table: Table) -> "Field":
    """For looking at the battle. A stored battle already has someone up, so no dice are rolled."""
    return Field(table, SystemDice())


class Field:
    """A working copy of a table's battle. The engine changes it, and `as_table` gives it back.

    `up` is whoever acts next, and None once the battle is decided. It is `contested` while both
    sides have someone standing. The odds play with `narrated` off, which skips costly events.
    When the sides strike together, `losses_pending` is set until the round's losses take effect.
    If it `is_plain`, everyone can harm everyone, so defences need not be looked at.
    """

    __slots__ = (
        "__dict__", "_in_whole_units", "_order_of_play", "_rolls_each_round", "actors", "by_unit",
        "contested", "dice", "enemies", "engaged", "first", "forces", "frontage", "heroes",
        "is_plain", "losses_pending", "narrated", "ranks", "round", "together", "turn", "up",
    )  # fmt: skip

    def __init__(self, table: Table, dice: Dice, *, narrated: bool = True) -> None:
        battle, edition = battle_of(table), table.settings.edition
        self._table, self._battle = table, battle
        self.dice, self.narrated = dice, narrated
        self.settings, self.options, self.frontage = table.settings, battle.options, battle.frontage
        self.by_unit = battle.options.formation == "by-unit"
        self._in_whole_units = battle.options.formation == "whole-units"
        self._rolls_each_round = battle.options.initiative == "each-round"
        self.forces = {one.name: ForceInPlay(one, battle, edition) for one in battle.forces}
        self.heroes = {one.name: HeroInPlay(one, table) for one in battle.heroes}
        forces = list(self.forces.values())
        if self.frontage:
            # Players' forces go first, or the GM's might fill the frontage every round.
            forces.sort(key=lambda one: one.side in self.frontage and not one.player)
        self.actors: list[InPlay] = [*self.heroes.values(), *forces]
        self.is_plain = all(one.is_plain for one in self.actors)
        self.may_bleed = bool(self.heroes) and (
            table.settings.death_rule == "minus-ten" or any(one.dying for one in table.party)
        )
        losses = [one.falling for one in battle.forces] + [one.began for one in battle.heroes]
        self._had_losses_pending = any(losses)
        self._groupings: dict[tuple[InPlay, ...], _Grouping] = {}
        self._reset()
        self.catch_up()

    def rewind(self) -> None:
        """Back to the battle as the table has it."""
        for actor in self.actors:
            actor.reset()
        self._reset()
        self.move_on()

    def _reset(self) -> None:
        battle = self._battle
        self.together = battle.options.initiative == "together"
        self.round, self.first, self.turn = battle.round, battle.first, battle.turn
        self.losses_pending, self.engaged = self._had_losses_pending, battle.engaged
        self.events: list[Event] = []
        self.up: InPlay | None = None
        self._strengths = battle.strengths
        self.regroup()

    def as_table(self) -> Table:
        battle = replace(
            self._battle,
            forces=tuple(force.stored() for force in self.forces.values()),
            heroes=tuple(hero.stored() for hero in self.heroes.values()),
            round=self.round,
            first=self.first,
            turn=self.turn,
            strengths=self._strengths,
            engaged=self.engaged,
        )
        combatants = (hero.combatant for hero in self.heroes.values() if not hero.is_champion)
        return replace(self._table.updated(*combatants), battle=battle)

    def actor(self, name: str) -> InPlay:
        return self.forces.get(name) or self.heroes[name]

    def regroup(self) -> None:
        """Call this whenever someone falls, flees or returns."""
        standing = tuple([one for one in self.actors if one.stands])
        grouping = self._groupings.get(standing) or self._grouped(standing)
        self.ranks, self.enemies, self.contested = grouping
        self._order_of_play = self.ranks
        if self.losses_pending:
            # Those who fell in this round still have their blow, if there is anyone to strike.
            able = [one for one in self.actors if one.strikes and self.enemies[one.side].everyone]
            self._order_of_play = _by_side(able)

    def _grouped(self, standing: tuple[InPlay, ...]) -> _Grouping:
        attackers, defenders = (ranks := _by_side(standing)).values()
        enemies: dict[Side, Ranks] = {"attackers": defenders, "defenders": attackers}
        grouping = ranks, enemies, bool(attackers.everyone and defenders.everyone)
        if len(self._groupings) < MOST_GROUPINGS_KEPT:
            self._groupings[standing] = grouping
        return grouping

    def standing(self, side: Side) -> list[InPlay]:
        return self.ranks[side].everyone

    def matchup(self, actor: InPlay, target: InPlay) -> Matchup:
        if not (matchup := actor.matchups.get(target.key)):
            batch_dice = None if self.narrated or self.by_unit else self.dice
            matchup = Matchup(actor.figures, target.combatant, self.settings, batch_dice)
            actor.matchups[target.key] = matchup
        return matchup

    def breath_on(self, actor: InPlay, target: InPlay) -> Breath | None:
        """If it has one left that would harm them."""
        breath, creature = actor.breath and actor.breath_left(self.round), actor.figures.creature
        is_harmful = breath and creature and breath_harms(creature, breath, target.combatant)
        return breath if is_harmful else None

    def _can_be_decided(self) -> bool:
        """Whether anyone has a blow, a breath or a spell that could harm any of their enemies."""
        pairs = [(side.everyone, self.enemies[name].everyone) for name, side in self.ranks.items()]
        if any(
            self.matchup(one, enemy).harms or self.breath_on(one, enemy)
            for allies, enemies in pairs
            for one in allies
            for enemy in enemies
        ):
            return True
        return any(
            spell_harms(spell, hero.combatant, enemy.combatant)
            for name, side in self.ranks.items()
            for hero in side.heroes
            for spell in hero.spells_left()
            for enemy in self.enemies[name].everyone
        )

    @property
    def winner(self) -> Side | None:
        """None while it is undecided, and also when both sides stand, or neither does."""
        if self.up or self.contested:
            return None
        if self.ranks["attackers"].everyone:
            return "attackers"
        return "defenders" if self.ranks["defenders"].everyone else None

    def ready(self, force: ForceInPlay) -> int:
        """How many of it can still attack this round."""
        count, most = force.count + force.falling, force.orders.count
        if self._in_whole_units and count >= UNIT:
            count -= count % UNIT
        ready = (most if most and most < count else count) - force.sent
        return min(ready, self.room_for(force)) if self.frontage else ready

    def room_for(self, actor: InPlay) -> int:
        """What is left of its side's frontage. Heroes, and those who are behind, need none."""
        is_limited = actor.side in self.frontage and isinstance(actor, ForceInPlay)
        if not is_limited or actor.behind:
            return limits.TROOPS
        return max(0, self.frontage[actor.side] - self.engaged)

    def waiting(self) -> list[InPlay]:
        """Those who have yet to act this turn."""
        in_turn = self._order_of_play[self.turn].everyone
        return [one for one in in_turn if one.acted != self.round and self.room_for(one)]

    def finish(self, actor: InPlay) -> None:
        actor.acted, actor.sent = self.round, 0

    def catch_up(self) -> None:
        """Move on after a change by hand, which may have cut a force's split attack short."""
        for force in self.forces.values():
            if force.sent and not (
                force.side == self.turn and force.strikes and self.ready(force) > 0
            ):
                self.finish(force)
        self.move_on()

    def move_on(self) -> None:
        """Find who is next, passing the turn and the round as far as it takes."""
        while self.losses_pending or (self.contested and (self.is_plain or self._can_be_decided())):
            for actor in self._order_of_play[self.turn].everyone:
                if actor.acted != self.round:
                    if not self.engaged or self.room_for(actor):
                        self.up = actor
                        return
                    self.finish(actor)
            self.engaged = 0
            if self.turn == self.first:
                self.turn = ENEMY[self.turn]
            elif self.losses_pending:
                end_round_together(self)
            else:
                self.round += 1
                self.turn = self.first
                if self.heroes or self.narrated:
                    self._pass_round()
                if self.narrated or self._rolls_each_round:
                    self.begin_round(None if self._rolls_each_round else self.first)
        self.up = None

    def _pass_round(self) -> None:
        """The table's clock runs for everyone, though the odds need it only for the heroes."""
        timed = [hero for hero in self.heroes.values() if hero.is_timed]
        if not (timed or self.narrated):
            return
        news = TimePassed()
        for hero in timed:
            hero.become(a_round_later(hero.combatant, self.settings, news))
        if self.narrated:
            self._table = pass_round(self._table, news, skipping=self.heroes)
            self.events += [news] * news.is_news
        if news.ended or news.killed:
            self.regroup()

    def start_timer(self, timer: Effect) -> None:
        self._table = replace(self._table, timers=added(self._table.timers, timer))

    def begin_round(self, first: Side | None) -> None:
        """With no side given, each rolls a d6 until they differ, unless they strike together."""
        throws = []
        if first is None:
            first = "attackers" if self.together else self._first_by_nature()
        while first is None:
            throws.append(throw := self.dice.roll(2, 6))
            if throw[0] != throw[1]:
                first = "attackers" if throw[0] > throw[1] else "defenders"
        self.first = self.turn = first
        if self.narrated:
            counts = tuple(force.count if force.stands else 0 for force in self.forces.values())
            self._strengths = (*self._strengths, counts)[-ROUNDS_REMEMBERED:]
            self.events.append(NewRound(self.round, None if self.together else first, throws))

    def _first_by_nature(self) -> Side | None:
        """A side of nothing but zombies loses initiative, and one of pit vipers wins it."""
        attackers, defenders = self.ranks["attackers"].speed, self.ranks["defenders"].speed
        if attackers == defenders:
            return None
        self.dice.forgo(2, 6)
        return "attackers" if attackers > defenders else "defenders"


def take_kills(field: Field, force: ForceInPlay, kills: RowKills) -> tuple[int, HurtUnits]:
    """`kills` has the count of each row. Gives how many fell, and which units were hurt."""
    each, units = force.kills_to_fell, None
    if field.by_unit:
        fallen, force.wounds, units = share_out(kills, force.count, each, force.wounds)
    else:
        fallen, force.wounds = divmod(force.wounds + kills[0], each)
    return remove_fallen(field, force, fallen, units), units


def remove_fallen(field: Field, force: ForceInPlay, fallen: int, units: HurtUnits) -> int:
    if destroyed := fallen >= force.count:
        fallen = force.count
    force.count -= fallen
    force.dead += fallen
    if field.together and fallen:
        force.falling += fallen
        field.losses_pending = True
        if units and force.morale:
            force.hurt_units = units + force.hurt_units if force.hurt_units else units
    if destroyed:
        force.status, force.wounds = "destroyed", 0
        field.regroup()
    return fallen


def update_hero(field: Field, hero: HeroInPlay, left: Combatant) -> None:
    """`left` is the hero as a blow or a spell has left them."""
    had, could_act = hero.hp, hero.may_act
    hero.become(left)
    if field.together and could_act:
        hero.began, hero.falling = hero.began or had, not hero.may_act
        field.losses_pending = True
    if hero.may_act != could_act:
        field.regroup()


def end_round_together(field: Field) -> None:
    """Both sides have struck together, so the fallen are gone and the rest check morale."""
    # Nobody runs from an enemy who is already destroyed.
    contested, field.losses_pending = field.contested, False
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
    is_shaken = units is None and fallen and force.count
    if units:
        field.events.append(checks := check_units(force.name, score, units, field.dice))
        flee(field, force, checks.fled)
    elif is_shaken and field.options.morale == "every-loss":
        roll_morale(field, force, score)
    elif is_shaken and (due := checks_due(force.dead, force.fielded)) > force.checked:
        force.checked = due
        roll_morale(field, force, score)
    elif field.narrated:
        field.dice.forgo(2, 6)


def roll_morale(field: Field, force: ForceInPlay, score: int, modifier: int = 0) -> None:
    faces = field.dice.roll(2, 6)
    if field.narrated:
        field.events.append(ForceMorale(force.name, score, MoraleCheck(faces, modifier)))
    if not holds(sum(faces), score, modifier):
        flee(field, force, force.count)


def flee(field: Field, force: ForceInPlay, running: int) -> None:
    if running < force.count:
        force.count -= running
        force.fled += running
        return
    force.status = "fled"
    field.regroup()
    if not field.ranks[force.side].forces and (heroes := field.ranks[force.side].heroes):
        for hero in heroes:
            hero.status = "withdrawn"
        field.events.append(Withdrawal([hero.name for hero in heroes]))
        field.regroup()


def rally_force(field: Field, force: ForceInPlay) -> None:
    if returned := force.stored().all_fled:
        field.events.append(Rally(force.stored(), returned))
    force.blessed = min(force.blessed, force.count)
    force.count, force.fled, force.status = force.count + force.fled, 0, "standing"
    recall_heroes(field, force.side)


def recall_heroes(field: Field, side: Side) -> None:
    for hero in field.heroes.values():
        if hero.side == side and hero.status == "withdrawn":
            hero.status = "fighting"
    field.regroup()
