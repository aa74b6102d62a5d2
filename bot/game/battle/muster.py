"""Setting a battle up and changing it by hand: forces, heroes and the GM's adjustments."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game import limits
from bot.game.army import Uses
from bot.game.battle import Actor, Battle, Force, Hero, Side
from bot.game.battle.field import (
    Field,
    ForceInPlay,
    InPlay,
    battle_of,
    field_of,
    flee,
    rally_force,
    recall_heroes,
)
from bot.game.battle.play import command_cast, play_until_a_player_is_due
from bot.game.casting import Casting
from bot.game.classes import caster_level
from bot.game.combatant import Combatant
from bot.game.figures import Figures
from bot.game.kind import MOST_SO_FAR, ActionTaken, Kind, PlayedOn
from bot.game.spells import IN_BATTLE
from bot.game.table import Table
from bot.game.words import find, key, name_faults, unknown
from bot.refusal import RefusalError

Status = Literal["standing", "fled", "removed"]


def begin_battle(table: Table, battle: Battle, first: Side | None, dice: Dice) -> Field:
    field = Field(replace(table, battle=battle, survivors=()), dice)
    field.begin_round(first)
    field.move_on()
    return field


def with_actor(table: Table, actor: Actor, dice: Dice) -> Field:
    """The battle with a force or hero changed or added."""
    return resumed(table, battle_of(table).updated(actor), [actor], dice)


def resumed(table: Table, battle: Battle, changed: Sequence[Actor], dice: Dice) -> Field:
    """The battle after a change by hand. If a `changed` force stands, withdrawn heroes return."""
    field = Field(replace(table, battle=_charted(battle_of(table), battle)), dice)
    for side in {one.side for one in changed if isinstance(one, Force) and one.standing}:
        recall_heroes(field, side)
    field.move_on()
    return field


def _charted(was: Battle, battle: Battle) -> Battle:
    """Those who join in the first round are charted as there from the start."""
    if battle.round > 1 or not battle.strengths or len(battle.strengths[0]) != len(was.forces):
        return battle
    before = zip(battle.strengths[0], was.forces, battle.forces, strict=False)
    start = [min(limits.TROOPS, count + new.fielded - old.fielded) for count, old, new in before]
    start += [force.count for force in battle.forces[len(start) :]]
    return replace(battle, strengths=(tuple(start),))


def usual_spells(figures: Figures) -> Uses:
    uses: Uses = {}
    for name, spell in IN_BATTLE.items():
        level = caster_level(figures.levels, spell.spell_list)
        uses[name] = sum(needed <= level for needed in spell.allowance)
    return {name: count for name, count in uses.items() if count}


def enlist(battle: Battle, who: Figures, side: Side, spells: Uses | None) -> Hero:
    """One who rejoins has the spells that they left with, unless others are given."""
    if key(who.name) in map(key, battle.own_names):
        raise RefusalError(
            f"A force is already called {who.name}.", "/battle adjust rename:the guard"
        )
    hero = battle.hero(who.name) or Hero(who.name, side, usual_spells(who))
    hero = hero if spells is None else replace(hero, spells=spells, typed=True)
    return replace(hero, side=side, status="fighting")


def with_newcomer(battle: Battle, actor: Actor) -> Battle:
    battle = battle.updated(actor)
    if len(battle.forces) > limits.FORCES:
        raise RefusalError(
            f"A battle is limited to {limits.FORCES} forces. Add to one that is there.",
            "/battle adjust count:+20",
        )
    has_too_many = len(battle.heroes_present) > limits.HEROES or len(battle.heroes) > limits.PARTY
    if has_too_many and isinstance(actor, Hero):
        raise RefusalError(f"A battle is limited to {limits.HEROES} heroes.", "/battle leave")
    return battle


def dismissed(table: Table, hero: Hero, dice: Dice) -> Field:
    """A character may come back. A champion is gone, unless it has a saved army to return to."""
    if hero.champion is None or hero.origin:
        return with_actor(table, replace(hero, status="left"), dice)
    battle = battle_of(table)
    others = {name: name for name in battle.names if name != hero.name}
    return resumed(table, battle.renaming(others), [], dice)


def recounted(force: Force, count: int) -> Force:
    """Fewer are losses, and more are reinforcements."""
    if count + force.fled + force.falling > limits.TROOPS:
        raise RefusalError(f"A force is limited to {limits.TROOPS:,}.", "count:=100000")
    if count > force.count:
        status = "standing" if force.status == "destroyed" else force.status
        fielded = force.fielded + count - force.count
        return replace(force, count=count, fielded=fielded, status=status)
    count = max(count, 0)
    dead = force.dead + force.count - count
    force = replace(force, count=count, dead=dead, blessed=min(force.blessed, count))
    return force if count else replace(force, status="destroyed", wounds=0)


def at_full_strength(force: Force) -> Force:
    """As if nobody had fallen."""
    unhurt = replace(force, fielded=force.fielded - force.dead, dead=0, wounds=0, checked=0)
    unhurt = replace(unhurt, falling=0, hurt_units=())
    return recounted(unhurt, force.count + force.dead)


def set_status(field: Field, force: ForceInPlay, status: Status) -> None:
    left = force.count + force.fled if status == "standing" else force.count
    if status == "removed":
        force.status = "removed"
        field.regroup()
    elif not left:
        raise RefusalError(f"None of the {force.name} are left.", "/battle adjust count:=20")
    elif status == "fled":
        flee(field, force, force.count)
    else:
        rally_force(field, force)
    field.catch_up()


class BattleKind(Kind):
    name = "battle"

    def is_decided(self, table: Table) -> bool:
        return field_of(table).up is None

    def whose_turn(self, table: Table) -> object:
        """It leaves out orders and counts, so that changing those leaves the buttons working."""
        if (battle := table.battle) is None:
            return None
        forces = [(one.name, one.side, one.status, one.acted, one.sent) for one in battle.forces]
        heroes = [
            (one.name, one.side, one.status, one.acted, one.champion and one.champion.foe.may_act)
            for one in battle.heroes_present
        ]
        return battle.round, battle.first, battle.turn, forces, heroes

    def with_names(self, table: Table, names: Mapping[str, str]) -> Table:
        battle = battle_of(table)
        heroes = {one.name: names[one.name] for one in battle.heroes if one.name in names}
        own = {name: name for name in battle.own_names}
        return replace(table, battle=battle.renaming(heroes | own))

    def faults(self, table: Table) -> Iterator[str]:
        battle, named = battle_of(table), table.by_name()
        yield from name_faults(battle.names)
        if len(battle.heroes_present) > limits.HEROES:
            yield f"a battle is limited to {limits.HEROES} heroes"
        for hero in battle.heroes:
            yield from _hero_faults(hero, named)
        for force in battle.forces:
            yield from _force_faults(force)
        acted = (one.acted for one in battle.actors)
        if max(len(battle.strengths), battle.departed, *acted) > battle.round:
            yield "the battle tells of rounds that are still to come"

    def is_touched(self, before: Table, after: Table) -> bool:
        return before.battle != after.battle

    def is_played(self, before: Table, after: Table) -> bool:
        was = battle_of(before).actors
        moved = any(actor not in was for actor in battle_of(after).actors)
        return moved or before.combatants == after.combatants

    def is_unsettled(self, before: Table, after: Table) -> bool:
        """The battle's own commands leave it settled, but any command may fell a hero."""
        return before.party != after.party

    def settled(self, table: Table, dice: Dice) -> Table:
        return Field(table, dice).as_table()

    def played_on(
        self, before: Table, table: Table, action: ActionTaken | None, dice: Dice
    ) -> PlayedOn | None:
        if not table.settings.autoplay:
            return None
        play_until_a_player_is_due(field := Field(table, dice))
        return PlayedOn(field.as_table(), field.events) if field.events else None

    def champions(self, table: Table) -> list[Combatant]:
        return [one.foe for one in battle_of(table).champions.values()]

    def casting(
        self, table: Table, casting: Casting, target: str | None, dice: Dice, *, is_free: bool
    ) -> PlayedOn | None:
        field, spell = Field(table, dice), casting.spell
        hero = field.heroes.get(casting.caster.name) if casting.caster else None
        if not (hero and hero.status == "fighting" and field.up):
            return None
        aimed = [] if target is None else _aimed_at(field, target)
        # A hero who is in a fight too casts there, unless the target is in the battle.
        if not aimed and not hero.is_champion and (table.fight or table.skirmish):
            return None
        if target is not None and not aimed:
            names = [one.name for one in field.actors]
            raise unknown(target, names, "force or hero", "/battle show")
        if spell.in_battle and not (is_free or hero.spells.get(spell.in_battle)):
            raise RefusalError(
                f"{hero.name} has no {spell.name} left in this battle.", "scroll:True"
            )
        command_cast(field, hero, casting, aimed[: 1 if spell.takes_one else None])
        return PlayedOn(field.as_table(), field.events)

    def without(self, table: Table, user: int) -> Table:
        battle = battle_of(table)
        forces = (replace(one, player=None) if one.player == user else one for one in battle.forces)
        return replace(table, battle=replace(battle, forces=tuple(forces)))

    def names(self, table: Table) -> list[str]:
        return battle_of(table).own_names


BATTLE = BattleKind()


def _aimed_at(field: Field, text: str) -> list[InPlay]:
    if key(text) in ("party", "the party"):
        return [one for one in field.heroes.values() if one.stands and not one.is_champion]
    return [one for one in [find(text, field.actors)] if one]


def _hero_faults(hero: Hero, named: Mapping[str, Combatant]) -> Iterator[str]:
    if hero.champion:
        yield from hero.champion.faults()
        if hero.champion.foe.name != hero.name:
            yield f"the champion {hero.name} has another name too"
    elif hero.name not in named:
        yield f"the hero {hero.name} is not in the party"
    if hero.falling and not hero.began:
        yield f"{hero.name} is falling, but has no hit points for the start of the round"


def _force_faults(force: Force) -> Iterator[str]:
    if not 0 < force.fielded == force.count + force.dead + force.fled:
        yield f"the count, dead and fled of the {force.name} do not add up to those fielded"
    if force.count + force.fled > limits.TROOPS or force.dead > MOST_SO_FAR:
        yield f"a force is limited to {limits.TROOPS:,}"
    if force.status != "removed" and (force.status == "destroyed") != (force.count == 0):
        yield f"the {force.name} cannot be {force.status} with a count of {force.count}"
    if force.falling > force.dead or force.count + force.falling > limits.TROOPS:
        yield f"more of the {force.name} have fallen this round than could have"
    strength, kills_to_fell = force.count + force.falling, force.creature.hd.kills_to_fell
    if force.blessed > strength or force.wounds >= kills_to_fell:
        yield f"the {force.name} have too many blessed, or too many wounds"
