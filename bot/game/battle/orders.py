"""Standing orders: what a force or a hero does when nobody says, and to whom."""

from collections.abc import Iterable, Iterator
from math import ceil
from operator import attrgetter
from typing import Literal

from bot.game.battle import UNIT, HeroAction
from bot.game.battle.attacks import breath_kills
from bot.game.battle.field import Field, ForceInPlay, HeroInPlay, InPlay, Ranks
from bot.game.battle.matchup import spell_harms
from bot.game.casting import is_of_use
from bot.game.harm import is_badly_hurt
from bot.game.spells import IN_BATTLE, Spell, SpellName

Plan = Iterable[tuple[InPlay, int]]
# What someone is to be harmed with.
Means = Literal["attack", "breath"] | Spell

# A force sends at most this many times the number that should destroy its target.
OVERKILL = 2

_COUNT, _STRENGTH, _HP = attrgetter("count"), attrgetter("strength"), attrgetter("hp")


def force_plan(field: Field, force: ForceInPlay) -> Plan:
    """Whom a force attacks, and with how many. Each attack is made before the next is chosen."""
    enemies, ready = _within_harm(field, force), field.ready(force)
    ordered = _ordered_target(force, enemies) if force.orders.target else None
    if isinstance(ordered, HeroInPlay) or not enemies.everyone:
        return [(enemy_of(field, force), ready)]
    target = ordered or _largest(enemies.exposed_forces)
    hunt: list[tuple[InPlay, int]] = []
    hunts = target and enemies.exposed_heroes and not ordered
    if hunts and (hunters := _hero_hunters(field, force)):
        hunters = min(ready, hunters)
        hunt, ready = [(max(enemies.exposed_heroes, key=_HP), hunters)], ready - hunters
    if target and ready and _enough(field, force, target, ready) == ready:
        return [*hunt, (target, ready)]
    return _spread_out(field, force, hunt, target)


def _spread_out(
    field: Field, force: ForceInPlay, hunt: list[tuple[InPlay, int]], target: ForceInPlay | None
) -> Iterator[tuple[InPlay, int]]:
    """Those who are too many for one force go on to the next, and then to the heroes."""
    enemies, hunted = _within_harm(field, force), [hero for hero, _ in hunt]
    heroes = [hero for hero in enemies.exposed_heroes if hero not in hunted]
    heroes.sort(key=_HP, reverse=True)
    yield from hunt
    struck: list[ForceInPlay] = []
    while target and (ready := field.ready(force)):
        has_next = (heroes or len(enemies.forces) > 1) and target not in struck
        yield target, _enough(field, force, target, ready) if has_next else ready
        struck.append(target)
        enemies = _within_harm(field, force)
        fresh = [one for one in enemies.exposed_forces if one not in struck]
        target = _largest(fresh or enemies.exposed_forces)
    for hero in heroes:
        if (ready := field.ready(force)) and hero.stands:
            yield hero, min(UNIT, ready)


def _enough(field: Field, force: ForceInPlay, target: ForceInPlay, ready: int) -> int:
    """Of those who are ready, as many as can be used against the target."""
    each = (force.matchups.get(target.key) or field.matchup(force, target)).kills_each
    if force.breath and (breath := field.breath_on(force, target)):
        each = max(1, breath_kills(force.combatant, breath, target))
    kills = OVERKILL * (target.count * target.kills_to_fell - target.wounds)
    if kills >= ready * each:
        return ready
    enough = ceil(round(kills / each, 6))
    return min(ready, enough if field.options.formation == "mass" else UNIT * ceil(enough / UNIT))


def _hero_hunters(field: Field, force: ForceInPlay) -> int:
    """How many a side's largest force spares for a hero, once the enemy's troops are thin."""
    standing = fielded = 0
    for one in field.forces.values():
        if one.side != force.side:
            standing += one.count if one.status == "standing" else 0
            fielded += one.fielded
    if force.sent or 2 * standing >= fielded:
        return 0
    allies = field.ranks[force.side].forces
    if field.losses_pending:
        allies = [one for one in field.forces.values() if one.side == force.side and one.strikes]
    is_largest = len(allies) == 1 or force is max(allies, key=_STRENGTH)
    return min(UNIT, min(force.strength, field.room_for(force)) // 2) if is_largest else 0


def hero_plan(field: Field, hero: HeroInPlay, casts: bool) -> tuple[HeroAction, InPlay]:
    """The first that applies of breath, fireball, healing, binding, bless, missiles and attack."""
    if hero.orders.hold:
        return "pass", hero
    if hero.breath and (target := _to_breathe_on(field, hero)):
        return "breath", target
    spells = hero.spells if casts and not hero.is_silenced else {}
    if spells.get("fireball") and (target := _to_cast_at(field, hero, "fireball")):
        return "fireball", target
    patient = _patient(field, hero, "heal") if spells.get("heal") else None
    if patient and (is_badly_hurt(patient.combatant) or not patient.may_act):
        return "heal", patient
    if field.may_bleed and (patient := _patient(field, hero, "bind")):
        return "bind", patient
    if spells.get("bless") and (target := _to_bless(field, hero)):
        return "bless", target
    if spells.get("missiles") and (target := _to_cast_at(field, hero, "missiles")):
        return "missiles", target
    return "attack", field.enemies[hero.side].only_force or enemy_of(field, hero)


def _to_breathe_on(field: Field, hero: HeroInPlay) -> InPlay | None:
    """It breathes whenever it can, unless its breath comes only by chance."""
    breath = field.breath_on(hero, target := enemy_of(field, hero, "breath"))
    if breath and breath.chance_in_six and field.dice.roll(1, 6)[0] > breath.chance_in_six:
        return None
    return target if breath else None


def _to_cast_at(field: Field, hero: HeroInPlay, name: SpellName) -> InPlay | None:
    """Characters spare each other unless they are ordered not to."""
    if field.is_plain and (only := field.enemies[hero.side].only_force):
        return only
    target = enemy_of(field, hero, spell := IN_BATTLE[name])
    if not (field.is_plain or _harms(field, hero, target, spell)):
        return None
    is_a_comrade = isinstance(target, HeroInPlay) and not (hero.is_champion or target.is_champion)
    return None if is_a_comrade and target.name != hero.orders.target else target


def hero_target(field: Field, hero: HeroInPlay, action: HeroAction) -> InPlay | None:
    """Whom an action goes to when no target is named, if there is anyone."""
    match action:
        case "bless":
            return _to_bless(field, hero)
        case "heal" | "bind":
            return _patient(field, hero, action)
        case "attack" | "breath":
            return enemy_of(field, hero, action)
    return hero if action == "pass" else enemy_of(field, hero, IN_BATTLE[action])


def _to_bless(field: Field, hero: HeroInPlay) -> ForceInPlay | None:
    return _largest([one for one in field.ranks[hero.side].forces if one.blessed < one.count])


def _patient(field: Field, hero: HeroInPlay, action: HeroAction) -> HeroInPlay | None:
    neediest = None
    for one in field.heroes.values():
        is_unwell = one.hp < one.max_hp or not one.may_act
        if is_unwell and one.side == hero.side and needs(one, action):
            neediest = min(neediest, one, key=urgency) if neediest else one
    return neediest


def needs(hero: HeroInPlay, aid: HeroAction) -> bool:
    """Whether they need healing, or binding."""
    one = hero.combatant
    is_needed = one.dying if aid == "bind" else is_of_use(IN_BATTLE["heal"], None, one)
    return is_needed and hero.status == "fighting"


def urgency(hero: HeroInPlay) -> tuple[float, ...]:
    """The dying come first, then any who cannot act, and then the worst hurt."""
    return not hero.combatant.dying, hero.may_act, hero.hp / hero.max_hp


def enemy_of(field: Field, actor: InPlay, means: Means = "attack") -> InPlay:
    """Its target by standing orders. It prefers someone whom it can harm."""
    enemies = field.enemies[actor.side]
    if not field.is_plain and (within_harm := _within_harm(field, actor, means)).everyone:
        enemies = within_harm
    if actor.orders.target and (ordered := _ordered_target(actor, enemies)):
        return ordered
    if forces := enemies.exposed_forces:
        return forces[0] if len(forces) == 1 else max(forces, key=_COUNT)
    return (max if isinstance(actor, ForceInPlay) else min)(enemies.exposed_heroes, key=_HP)


def _within_harm(field: Field, actor: InPlay, means: Means = "attack") -> Ranks:
    enemies = field.enemies[actor.side]
    if field.is_plain:
        return enemies
    some = [one for one in enemies.everyone if _harms(field, actor, one, means)]
    return enemies if len(some) == len(enemies.everyone) else Ranks(some)


def _harms(field: Field, actor: InPlay, target: InPlay, means: Means) -> bool:
    """A force's attack includes its breath."""
    if isinstance(means, Spell):
        return spell_harms(means, actor.combatant, target.combatant)
    if means == "attack" and field.matchup(actor, target).harms:
        return True
    may_breathe = means == "breath" or isinstance(actor, ForceInPlay)
    return may_breathe and field.breath_on(actor, target) is not None


def _ordered_target(actor: InPlay, enemies: Ranks) -> InPlay | None:
    return next((one for one in enemies.everyone if one.name == actor.orders.target), None)


def _largest(forces: list[ForceInPlay]) -> ForceInPlay | None:
    """The earliest on a tie."""
    return forces[0] if len(forces) == 1 else max(forces, key=_COUNT, default=None)
