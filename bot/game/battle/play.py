"""Taking turns in a battle: by standing orders, or as someone commands."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil
from operator import attrgetter

from bot.game.battle import ENEMY, UNIT, HeroAction, Side
from bot.game.battle.attacks import actions_left, breathes, force_attack, hero_act, hero_cast
from bot.game.battle.field import (
    PREFERENCE,
    Field,
    ForceInPlay,
    HeroInPlay,
    Holding,
    InPlay,
    rally_force,
    roll_morale,
)
from bot.game.battle.volley import kills_a_hit
from bot.game.casting import Casting, is_of_use
from bot.game.combatant import Combatant
from bot.game.effects import gives
from bot.game.harm import defence_against, newly_in_danger
from bot.game.kind import STALEMATE_ROUNDS, Until
from bot.game.morale import ever_checks
from bot.game.spells import IN_BATTLE, Spell
from bot.game.swarm import need_for
from bot.game.weapons import Source
from bot.refusal import Advice, RefusalError

Plan = Iterable[tuple[InPlay, int]]

# No more go against a force than so many times the number that should destroy it.
OVERKILL = 2

_COUNT, _STRENGTH, _HP = attrgetter("count"), attrgetter("strength"), attrgetter("hp")


def force_plan(field: Field, force: ForceInPlay) -> Plan:
    """Whom a force attacks, and with how many. Each attack is made before the next is chosen."""
    enemy = ENEMY[force.side]
    heroes, ready = field.standing_heroes[enemy], force.ready()
    ordered = _ordered_target(field, force) if force.orders.target else None
    if isinstance(ordered, HeroInPlay) or not force.attacks:
        return [(main_target(field, force), ready)]
    target = ordered or _largest_exposed(field, enemy)
    hunt: list[tuple[InPlay, int]] = []
    hunters = min(ready, _hero_hunters(field, force)) if target and heroes and not ordered else 0
    if hunters and (exposed := _exposed_heroes(field, enemy)):
        hunt, ready = [(max(exposed, key=_HP), hunters)], ready - hunters
    if target and ready and _enough(field, force, target, ready) == ready:
        return [*hunt, (target, ready)]
    return _spread_out(field, force, hunt, target)


def _spread_out(
    field: Field, force: ForceInPlay, hunt: list[tuple[InPlay, int]], target: ForceInPlay | None
) -> Iterator[tuple[InPlay, int]]:
    """Those who are too many for one force go on to the next, and then to the heroes."""
    enemy, hunted = ENEMY[force.side], [hero for hero, _ in hunt]
    heroes = [hero for hero in _exposed_heroes(field, enemy) if hero not in hunted]
    heroes.sort(key=_HP, reverse=True)
    yield from hunt
    struck: list[ForceInPlay] = []
    while target and (ready := force.ready()):
        has_next = (heroes or len(field.standing_forces[enemy]) > 1) and target not in struck
        yield target, _enough(field, force, target, ready) if has_next else ready
        struck.append(target)
        target = _largest_exposed(field, enemy, struck) if force.ready() else None
    for hero in heroes:
        if (ready := force.ready()) and hero.stands:
            yield hero, min(UNIT, ready)


def _enough(field: Field, force: ForceInPlay, target: ForceInPlay, ready: int) -> int:
    """Of those who are ready, as many as can be used against the target."""
    kills = OVERKILL * (target.count * target.kills_to_fell - target.wounds)
    if kills >= ready * len(force.attacks):
        return ready
    hits = (21 - need_for(force.thac0, target.ac)) / 20
    enough = ceil(round(kills / (hits * sum(map(kills_a_hit, force.attacks))), 6))
    return min(ready, enough if field.options.formation == "mass" else UNIT * ceil(enough / UNIT))


def main_target(field: Field, force: ForceInPlay) -> InPlay:
    enemy = ENEMY[force.side]
    return (
        _ordered_target(field, force)
        or _largest_exposed(field, enemy)
        or max(_exposed_heroes(field, enemy), key=_HP)
    )


def hero_plan(field: Field, hero: HeroInPlay, *, casts: bool) -> tuple[HeroAction, InPlay]:
    if hero.orders.hold:
        return "pass", hero
    if hero.is_champion and breathes(field, hero):
        return "breath", hero_enemy(field, hero)
    if casts and any(hero.spells.values()) and not gives(hero.combatant.effects, "silence"):
        for name in PREFERENCE:
            if hero.spells.get(name):
                target = hero_target(field, hero, name)
                if target and _is_worth(IN_BATTLE[name], hero, target):
                    return name, target
    return "attack", hero_enemy(field, hero)


def hero_target(field: Field, hero: HeroInPlay, action: HeroAction) -> InPlay | None:
    """Whom an action goes to when no target is named, if there is anyone."""
    if action == "bless":
        friends = [force for force in field.standing_forces[hero.side] if _suits(action, force)]
        return max(friends, key=_COUNT, default=None)
    if action in _AID_IS_FOR:
        allies = [
            one for one in field.heroes.values() if one.side == hero.side and _suits(action, one)
        ]
        return min(allies, key=_health, default=None)
    return hero if action == "pass" else hero_enemy(field, hero)


def _suits(action: HeroAction, target: InPlay) -> bool:
    if isinstance(target, ForceInPlay):
        return target.blessed < target.count if action == "bless" else action not in _AID_IS_FOR
    if action not in _AID_IS_FOR:
        return True
    is_dying = target.status == "fighting" and target.combatant.dying
    if action == "heal":
        return is_dying or (target.stands and target.hp < target.max_hp)
    return action == "bind" and is_dying


def hero_enemy(field: Field, hero: HeroInPlay) -> InPlay:
    """The enemy whom a hero's blows and spells go to."""
    if hero.orders.target and (ordered := _ordered_target(field, hero)):
        return ordered
    enemy = ENEMY[hero.side]
    return _largest_exposed(field, enemy) or min(_exposed_heroes(field, enemy), key=_HP)


def _is_worth(spell: Spell, hero: HeroInPlay, target: InPlay) -> bool:
    """No healing is spent on a light wound, and characters spare each other unless ordered."""
    if (
        spell.damage
        and defence_against(Source("spell", "magic", spell.element), target.figures) == "immune"
    ):
        return False
    if isinstance(target, ForceInPlay):
        return True
    if spell.is_friendly:
        return _health(target) <= 0.5
    return hero.is_champion or target.is_champion or target.name == hero.orders.target


def _ordered_target(field: Field, actor: InPlay) -> InPlay | None:
    target = field.actor(actor.orders.target) if actor.orders.target else None
    return target if target and target.side != actor.side and target.stands else None


def _largest_exposed(
    field: Field, side: Side, struck: Iterable[ForceInPlay] = ()
) -> ForceInPlay | None:
    """The earliest on a tie. One that is behind, or already struck, is left to the last."""
    exposed = field.in_front[side] or field.standing_forces[side]
    if len(exposed) == 1:
        return exposed[0]
    fresh = [force for force in exposed if force not in struck] if struck else None
    return max(fresh or exposed, key=_COUNT) if exposed else None


def _exposed_heroes(field: Field, side: Side) -> list[HeroInPlay]:
    """One who is behind is passed over while the side has anyone else."""
    heroes = field.standing_heroes[side]
    exposed = [hero for hero in heroes if not hero.behind]
    return exposed if exposed or field.standing_forces[side] else heroes


def _hero_hunters(field: Field, force: ForceInPlay) -> int:
    """How many a side's largest force spares for a hero, once the enemy's troops are thin."""
    standing = fielded = 0
    for one in field.forces.values():
        if one.side != force.side:
            standing += one.count if one.status == "standing" else 0
            fielded += one.fielded
    if force.sent or 2 * standing >= fielded:
        return 0
    allies = field.standing_forces[force.side]
    if field.unreckoned:
        allies = [one for one in field.forces.values() if one.side == force.side and one.strikes]
    is_largest = len(allies) == 1 or force is max(allies, key=_STRENGTH)
    return min(UNIT, force.strength // 2) if is_largest else 0


def _health(hero: HeroInPlay) -> float:
    return hero.hp / hero.max_hp


_WAIT = Advice("the same again when that turn comes")
_AID_IS_FOR = {
    "heal": "Healing is for a hero on the same side who is hurt.",
    "bless": "A blessing is for a force on the same side that has someone unblessed.",
    "bind": "Binding wounds is for a hero on the same side who is dying.",
}


def step(field: Field, actor: InPlay, *, casts: bool = True) -> None:
    """One whole action, by standing orders."""
    if isinstance(actor, HeroInPlay):
        hero_act(field, actor, *hero_plan(field, actor, casts=casts))
    elif actor.orders.hold:
        field.events.append(Holding(actor.name))
    elif len(enemies := field.enemies[actor.side]) == 1 and isinstance(enemies[0], ForceInPlay):
        force_attack(field, actor, enemies[0], actor.ready())
    else:
        for target, count in force_plan(field, actor):
            force_attack(field, actor, target, count)
    actor.finish(field.round)
    field.move_on()


def play_battle(
    field: Field,
    until: Until,
    may_play: Callable[[InPlay], bool] | None = None,
    *,
    sparing: int | None = None,
) -> list[Combatant]:
    """Play on by standing orders, and stop early at anyone whom `may_play` turns down.

    The heroes of a player who is `sparing` cast nothing. Play to the end also stops after a round
    in which a player's hero drops to half their hit points, and gives those who did.
    """
    last_round = field.round + (STALEMATE_ROUNDS - 1 if until == "end" else 0)
    began, heroes = field.round, [one.combatant for one in field.heroes.values()]
    while field.up and field.round <= last_round and (may_play is None or may_play(field.up)):
        step(field, field.up, casts=sparing is None or field.up.player != sparing)
        if until == "next":
            break
        if until == "end" and field.up and field.round > began:
            were, heroes = heroes, [one.combatant for one in field.heroes.values()]
            if in_danger := newly_in_danger(were, heroes):
                return in_danger
            began = field.round
    return []


def play_until_a_player_is_due(field: Field) -> None:
    """It stops for the GM if no player has anyone left to play."""
    players = [one for one in field.actors if one.player is not None]
    play_battle(field, "end", lambda up: up.player is None and any(one.strikes for one in players))


def next_up(field: Field) -> InPlay:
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
    target = target or main_target(field, force)
    _check_target(force, target, friendly=False)
    ready = force.ready()
    if count is not None and count > ready:
        raise RefusalError(
            f"Only {ready:,} of the {force.name} can still attack this round.",
            f"/battle attack count:{ready}",
        )
    force_attack(field, force, target, count or ready)
    if not force.ready() or not field.standing(target.side):
        force.finish(field.round)
    field.move_on()


def command_attack(field: Field, force: ForceInPlay) -> None:
    """By its standing orders, unless they are to hold."""
    _check_turn(field, force)
    target = main_target(field, force) if force.orders.hold else None
    command_force(field, force, target, None)


def command_hold(field: Field, force: ForceInPlay) -> None:
    _check_turn(field, force)
    field.events.append(Holding(force.name))
    force.finish(field.round)
    field.move_on()


def command_hero(field: Field, hero: HeroInPlay, action: HeroAction, target: InPlay | None) -> None:
    _check_turn(field, hero)
    if action not in actions_left(hero):
        raise RefusalError(f"{hero.name} has no {action} left.", "/battle hero action:attack")
    if isinstance(target, HeroInPlay) and target.combatant.is_lifeless:
        check_stands(target)
    target = target or hero_target(field, hero, action)
    if target is None or not _suits(action, target):
        raise RefusalError(_AID_IS_FOR[action], "/battle hero action:attack")
    if action != "pass":
        _check_target(hero, target, friendly=action in _AID_IS_FOR)
    hero_act(field, hero, action, target)
    hero.finish(field.round)
    field.move_on()


def command_cast(field: Field, hero: HeroInPlay, casting: Casting, target: InPlay | None) -> None:
    """Any spell, as the hero's action."""
    _check_turn(field, hero)
    spell = casting.spell
    if target and not (isinstance(target, HeroInPlay) and spell.is_friendly):
        check_stands(target)
    targets = [target] if target else _own_targets(field, hero, spell)
    is_a_cure = spell.healing or spell.ends or spell.raises
    heroes = [one.combatant for one in targets if isinstance(one, HeroInPlay)]
    if is_a_cure and not any(is_of_use(spell, hero.combatant, one) for one in heroes):
        raise RefusalError(
            f"No hero there has need of {spell.name}, so it is not spent.", "/battle show"
        )
    hero_cast(field, hero, casting, targets)
    hero.finish(field.round)
    field.move_on()


def _own_targets(field: Field, hero: HeroInPlay, spell: Spell) -> list[InPlay]:
    if spell.aim is None or spell.unaimed:
        return []
    if spell.aim == "self":
        return [hero]
    if spell.in_battle and (target := hero_target(field, hero, spell.in_battle)):
        return [target]
    heroes = [one for one in field.heroes.values() if one.status == "fighting"]
    if not (spell.is_friendly or spell.dispels):
        return [hero_enemy(field, hero)]
    allies = sorted((one for one in heroes if one.side == hero.side), key=_health)
    allies.sort(key=lambda one: not spell.healing and one is not hero)
    useful: list[InPlay] = [
        one for one in allies if is_of_use(spell, hero.combatant, one.combatant)
    ]
    return useful[: 1 if spell.takes_one else None] or [hero]


def open_actions(field: Field, hero: HeroInPlay) -> dict[HeroAction, InPlay]:
    """Those that the hero has left and has a target for, each with its target."""
    targets = {one: hero_target(field, hero, one) for one in actions_left(hero)}
    return {action: target for action, target in targets.items() if target}


def command_pass(field: Field) -> None:
    next_up(field)
    for actor in field.waiting():
        actor.finish(field.round)
    field.move_on()


def call_morale(field: Field, force: ForceInPlay, modifier: int) -> None:
    check_stands(force)
    score = force.frozen().creature.morale
    if score is None or not ever_checks(score):
        raise RefusalError(
            f"The {force.name} have {'ML 12' if score else 'no morale score'}, and never check.",
            f"/battle adjust force:{force.name} morale:8",
        )
    roll_morale(field, force, score, modifier)
    field.move_on()


def command_rally(field: Field, force: ForceInPlay) -> None:
    rally_force(field, force)
    field.move_on()


def _check_turn(field: Field, actor: InPlay) -> None:
    up = next_up(field)
    if not actor.strikes:
        check_stands(actor)
    if actor.side != field.turn:
        raise RefusalError(f"It is the {field.turn}' turn, and next is {up.name}.", _WAIT)
    if actor not in field.waiting():
        raise RefusalError(
            f"Nobody acts twice in a round, and {actor.name} did. Next is {up.name}.",
            _WAIT,
        )


def check_stands(actor: InPlay) -> None:
    if not actor.stands:
        state: str = actor.status
        if isinstance(actor, HeroInPlay) and actor.status == "fighting":
            state = actor.combatant.condition
        raise RefusalError(f"Out of the fight: {actor.name} ({state}).", "/battle show")


def _check_target(actor: InPlay, target: InPlay, *, friendly: bool) -> None:
    if not (friendly and isinstance(target, HeroInPlay)):
        check_stands(target)
    if (target.side == actor.side) != friendly:
        whose = "the enemy's" if friendly else "the same"
        raise RefusalError(
            f"The target, {target.name}, is on {whose} side.",
            Advice("the same command with no target"),
        )
