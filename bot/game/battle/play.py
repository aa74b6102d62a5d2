"""Taking turns in a battle: by standing orders, or as someone commands."""

from collections.abc import Callable

from bot.game.battle import HeroAction
from bot.game.battle.attacks import actions_left, force_attack, hero_act, hero_cast
from bot.game.battle.events import AtAHero, Event, Idle, Volley
from bot.game.battle.field import Field, ForceInPlay, HeroInPlay, InPlay, roll_morale
from bot.game.battle.orders import enemy_of, force_plan, hero_plan, hero_target, needs, urgency
from bot.game.casting import Casting, is_of_use
from bot.game.combatant import Combatant
from bot.game.harm import newly_in_danger
from bot.game.kind import STALEMATE_ROUNDS, Until
from bot.game.morale import ever_checks
from bot.game.spells import IN_BATTLE, Spell
from bot.refusal import Advice, RefusalError

# Autoplay runs on the event loop, as part of another command, so it stops after so many rows.
MOST_ROWS_UNASKED = 50

_WAIT = Advice("the same again when that turn comes")
_NO_TARGET = Advice("the same command with no target")
_AID_IS_FOR = {
    "heal": "Healing is for a hero on the same side who is hurt.",
    "bless": "A blessing is for a force on the same side that has someone unblessed.",
    "bind": "Binding wounds is for a hero on the same side who is dying.",
}


def step(field: Field, actor: InPlay, casts: bool = True) -> None:
    """One whole action, by standing orders."""
    if isinstance(actor, HeroInPlay):
        action, target = hero_plan(field, actor, casts)
        hero_act(field, actor, action, target)
    elif actor.orders.hold:
        field.events.append(Idle(actor.name, "hold"))
    elif enemy := field.enemies[actor.side].only_force:
        force_attack(field, actor, enemy, field.ready(actor))
    else:
        for target, count in force_plan(field, actor):
            force_attack(field, actor, target, count)
    actor.acted, actor.sent = field.round, 0
    field.move_on()


def play_battle(
    field: Field,
    until: Until,
    may_play: Callable[[InPlay], bool] | None = None,
    *,
    no_spells_for: int | None = None,
) -> list[Combatant]:
    """Play on by standing orders, and stop early at anyone whom `may_play` turns down.

    `no_spells_for` is a player whose heroes cast nothing. With no `may_play`, it stops after a
    round in which players' heroes drop to half their hit points, and returns those heroes.
    """
    last_round = field.round + (STALEMATE_ROUNDS - 1 if until == "end" else 0)
    began, heroes = field.round, [one.combatant for one in field.heroes.values()]
    while field.up and field.round <= last_round and (may_play is None or may_play(field.up)):
        step(field, field.up, casts=no_spells_for is None or field.up.player != no_spells_for)
        if until == "next":
            break
        if may_play is None and field.up and field.round > began:
            were, heroes = heroes, [one.combatant for one in field.heroes.values()]
            if in_danger := newly_in_danger(were, heroes):
                return in_danger
            began = field.round
    return []


def play_until_a_player_is_due(field: Field) -> None:
    """It stops for the GM if no player has anyone left to play, or if it has much to roll."""
    players = [one for one in field.actors if one.player is not None]

    def may_play(up: InPlay) -> bool:
        is_awaited = up.player is None and any(one.strikes for one in players)
        return is_awaited and sum(map(_rows_in, field.events)) < MOST_ROWS_UNASKED

    play_battle(field, "end", may_play)


def _rows_in(event: Event) -> int:
    """An attack on a hero is as much work as a few rows of a volley, and so is a tally of many."""
    if not isinstance(event, Volley):
        return 3 if isinstance(event, AtAHero) else 0
    sizes = ((len(row.pools) or 1, row.attackers if row.spread else 0) for row in event.rows)
    return sum(pools * (1 + attackers // 10_000) for pools, attackers in sizes) or 1


def next_up(field: Field) -> InPlay:
    if field.up is None and field.contested:
        raise RefusalError(
            "This battle is over, since neither side can harm the other. "
            "Better weapons or a new force would reopen it.",
            "/battle adjust weapon:magic or /battle end",
        )
    if field.up is None:
        raise RefusalError(
            "This battle is decided. A rally or a new force would reopen it.",
            "/battle show or /battle end",
        )
    return field.up


def command_force(
    field: Field, force: ForceInPlay, target: InPlay | None, count: int | None
) -> None:
    """With neither a target nor a count, it follows its standing orders."""
    _check_turn(field, force)
    if target is None and count is None:
        step(field, force)
        return
    target = target or enemy_of(field, force)
    _check_target(force, target, friendly=False)
    ready = field.ready(force)
    if count is not None and count > ready:
        raise RefusalError(
            f"Only {ready:,} of the {force.name} can still attack this round.",
            f"/battle attack count:{ready}",
        )
    force_attack(field, force, target, count or ready)
    if count in (None, ready) or not field.standing(target.side):
        field.finish(force)
    field.catch_up()


def command_attack(field: Field, force: ForceInPlay) -> None:
    """By its standing orders, unless they are to hold."""
    _check_turn(field, force)
    target = enemy_of(field, force) if force.orders.hold else None
    command_force(field, force, target, None)


def command_hold(field: Field, force: ForceInPlay) -> None:
    _check_turn(field, force)
    field.events.append(Idle(force.name, "hold"))
    field.finish(force)
    field.move_on()


def command_hero(field: Field, hero: HeroInPlay, action: HeroAction, target: InPlay | None) -> None:
    _check_turn(field, hero)
    if action not in actions_left(hero):
        is_silenced = hero.is_silenced and action in IN_BATTLE
        fault = "is silenced, and cannot cast" if is_silenced else f"has no {action} left"
        raise RefusalError(f"{hero.name} {fault}.", "/battle hero action:attack")
    if isinstance(target, HeroInPlay) and target.combatant.is_lifeless:
        check_stands(target)
    target = target or hero_target(field, hero, action)
    if target is None or not _suits(action, target):
        raise RefusalError(_AID_IS_FOR[action], "/battle hero action:attack")
    if action != "pass":
        _check_target(hero, target, friendly=action in _AID_IS_FOR)
    hero_act(field, hero, action, target)
    field.finish(hero)
    field.move_on()


def _suits(action: HeroAction, target: InPlay) -> bool:
    if action == "bless":
        return isinstance(target, ForceInPlay) and target.blessed < target.count
    return action not in _AID_IS_FOR or (isinstance(target, HeroInPlay) and needs(target, action))


def command_cast(field: Field, hero: HeroInPlay, casting: Casting, named: list[InPlay]) -> None:
    """Any spell, as the hero's action. With nobody `named`, it finds its own targets."""
    _check_turn(field, hero)
    spell = casting.spell
    # Raise dead destroys one of the undead.
    destroys = spell.raises and any(one.combatant.traits.undead for one in named)
    is_aid = spell.is_friendly and not destroys
    for target in named:
        if spell.aim == "self" and target is not hero:
            raise RefusalError(f"Only its caster can have {spell.name}.", _NO_TARGET)
        suits_anyone = spell.dispels or not (spell.aim or spell.damage or spell.save)
        _check_target(hero, target, friendly=target.side == hero.side if suits_anyone else is_aid)
    targets = named or _own_targets(field, hero, spell)
    heroes = [one.combatant for one in targets if isinstance(one, HeroInPlay)]
    is_a_cure = is_aid and spell.is_a_cure
    if is_a_cure and not any(is_of_use(spell, hero.combatant, one) for one in heroes):
        raise RefusalError(
            f"No hero there has need of {spell.name}, so it is not spent.", "/battle show"
        )
    hero_cast(field, hero, casting, targets)
    field.finish(hero)
    field.move_on()


def _own_targets(field: Field, hero: HeroInPlay, spell: Spell) -> list[InPlay]:
    if spell.aim is None or spell.unaimed:
        return []
    if spell.aim == "self":
        return [hero]
    if spell.in_battle and (target := hero_target(field, hero, spell.in_battle)):
        return [target]
    if not (spell.is_friendly or spell.dispels):
        return [enemy_of(field, hero, spell)]
    fighting = (one for one in field.heroes.values() if one.status == "fighting")
    allies = (one for one in fighting if one.side == hero.side)
    useful = [one for one in allies if is_of_use(spell, hero.combatant, one.combatant)]
    useful.sort(key=lambda one: (not spell.healing and one is not hero, urgency(one)))
    return [*useful[: 1 if spell.takes_one else None]] or [hero]


def open_actions(field: Field, hero: HeroInPlay) -> dict[HeroAction, InPlay]:
    """Those that the hero has left and has a target for, each with its target."""
    targets = {one: hero_target(field, hero, one) for one in actions_left(hero)}
    return {action: target for action, target in targets.items() if target}


def command_pass(field: Field) -> None:
    next_up(field)
    for actor in field.waiting():
        field.finish(actor)
    field.move_on()


def call_morale(field: Field, force: ForceInPlay, modifier: int) -> None:
    check_stands(force)
    score = force.creature.morale
    if score is None or not ever_checks(score):
        raise RefusalError(
            f"The {force.name} have {'ML 12' if score else 'no morale score'}, and never check.",
            f"/battle adjust force:{force.name} morale:8",
        )
    roll_morale(field, force, score, modifier)
    field.catch_up()


def _check_turn(field: Field, actor: InPlay) -> None:
    up = next_up(field)
    if not actor.strikes:
        check_stands(actor)
    if actor.side != field.turn:
        raise RefusalError(f"It is the {field.turn}' turn, and next is {up.name}.", _WAIT)
    if not field.room_for(actor):
        width = field.frontage[actor.side]
        raise RefusalError(f"The frontage of {width:,} is full. Next is {up.name}.", _WAIT)
    if actor not in field.waiting():
        cause = f"{actor.name} cannot act twice in a round. Next is {up.name}."
        raise RefusalError(cause, _WAIT)


def check_stands(actor: InPlay) -> None:
    if not actor.stands:
        state: str = actor.status
        if isinstance(actor, HeroInPlay) and actor.status == "fighting":
            state = actor.combatant.condition
        raise RefusalError(f"Out of the fight: {actor.name} ({state}).", "/battle show")


def _check_target(actor: InPlay, target: InPlay, *, friendly: bool) -> None:
    if not (friendly and isinstance(target, HeroInPlay) and target.status == "fighting"):
        check_stands(target)
    if (target.side == actor.side) != friendly:
        whose = "the enemy's" if friendly else "the same"
        raise RefusalError(f"The target, {target.name}, is on {whose} side.", _NO_TARGET)
