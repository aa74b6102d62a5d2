"""What forces and heroes do in a battle: volleys, duels, spells and breath."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.dice.expression import Pool, roll
from bot.game.attack import attack, thac0_rule
from bot.game.battle import UNIT, HeroAction, Uses
from bot.game.battle.field import (
    Duel,
    Field,
    ForceBlessed,
    ForceInPlay,
    Harmless,
    HeroAttacked,
    HeroBlasted,
    HeroInPlay,
    HeroSpell,
    InPlay,
    Volley,
    Waiting,
    morale_after_losses,
    suffer,
    take_kills,
)
from bot.game.battle.volley import Row, RowKills, roll_alike, roll_row, roll_rows
from bot.game.classes import caster_level
from bot.game.creature import Breath
from bot.game.figures import Figures, figures_of
from bot.game.foe import Foe, foes_among
from bot.game.harm import Hazard, blast, hurt, struck
from bot.game.powers import after_breathing, breath_left, breathe
from bot.game.spells import SPELL_DIE, SPELLS, Spell, darts
from bot.game.swarm import Wave, need_for, roll_swarm, roll_wave, wounds_from


def force_attack(field: Field, force: ForceInPlay, target: InPlay, attackers: int) -> None:
    """Send so many of a force against one target. The blessed go first, and fall last."""
    blessed = min(force.blessed - force.sent, attackers) if force.blessed > force.sent else 0
    force.sent += attackers
    if force.attacks and isinstance(target, ForceInPlay):
        _volley(field, force, target, attackers, blessed)
    elif isinstance(target, HeroInPlay) and (force.attacks or force.has_riders):
        _swarm(field, force, target, attackers, blessed)
    else:
        field.events.append(Harmless(force.name))


def _volley(
    field: Field, attacker: InPlay, target: ForceInPlay, attackers: int, blessed: int
) -> None:
    need = need_for(attacker.thac0, target.ac)
    rows: Sequence[Row] = ()
    kills: RowKills
    if field.by_unit and isinstance(attacker, ForceInPlay):
        rows, kills = roll_rows(attackers, need, blessed, attacker.attacks, field.dice)
    elif attacker.volleys:
        kills = [attacker.volleys.kills(attackers, need, blessed)]
        if not kills[0]:
            return
    else:
        rows = [roll_row(attackers, need, blessed, attacker.attacks, field.dice)]
        kills = [rows[0].kills]
    land_volley(field, attacker, "attack", target, kills, rows, need, blessed)


def land_volley(
    field: Field,
    attacker: InPlay,
    action: HeroAction,
    target: ForceInPlay,
    kills: RowKills,
    rows: Sequence[Row],
    need: int | None = None,
    blessed: int = 0,
) -> None:
    """Take a volley's kills off its target, tell of it, and see whether they hold."""
    fallen, hurt_units = take_kills(field, target, kills)
    if field.told:
        total = sum(row.kills for row in rows) if rows else int(kills[0])
        field.events.append(
            Volley(attacker.frozen(), action, blessed, need, rows, target.frozen(), total, fallen)
        )
    if target.morale and not field.together and (fallen or field.told):
        morale_after_losses(field, target, target.morale, fallen, hurt_units)


def _swarm(
    field: Field, attacker: ForceInPlay, target: HeroInPlay, count: int, blessed: int
) -> None:
    need = need_for(attacker.thac0, target.ac)
    if attacker.has_riders:
        creature, targets = attacker.creature, [target.combatant]
        rolled = roll_wave(count, creature, need, targets, field.dice, blessed=blessed)
        wave = Wave(attacker.name, creature, targets, target.ac, rolled)
        [wound] = wounds_from([wave], field.settings.edition, field.dice)
    else:
        rolled = roll_swarm(count, need, attacker.attacks, field.dice, blessed=blessed)
        wound = struck(target.combatant, rolled.total, None)
    suffer(field, target, wound)
    if field.told:
        field.events.append(HeroAttacked(attacker.frozen(), rolled, wound))


def _duel(field: Field, hero: HeroInPlay, target: HeroInPlay) -> None:
    settings = field.settings
    figures = figures_of(hero.combatant, settings.edition, thac0_rule(settings.method))
    [made] = attack(figures, [target.combatant], settings, field.dice)
    suffer(field, target, made.wound)
    field.events.append(Duel(made))


def _cast_at_hero(
    field: Field, hero: HeroInPlay, spell: Spell, level: int, target: HeroInPlay
) -> None:
    if spell.effect == "blast":
        hazard = Hazard("spells", roll(Pool(level, 6), field.dice), element=spell.element)
        _catch(field, hero, spell, hazard, target)
        return
    faces = field.dice.roll(1 if spell.is_friendly else darts(level), SPELL_DIE.sides)
    amount = sum(SPELL_DIE.value([face]) for face in faces)
    if spell.is_friendly:
        suffer(field, target, hurt(target.combatant, -amount))
    else:
        suffer(field, target, struck(target.combatant, amount, "magic", melee=False))
    field.events.append(HeroSpell(hero.name, spell, faces, amount, target.combatant))


def _breathe_at_hero(
    field: Field, hero: HeroInPlay, foe: Foe, breath: Breath, target: HeroInPlay
) -> None:
    """When the sides strike together, it is with the hit points that began the round."""
    _, hazard = breathe(replace(foe, hp=hero.began or foe.hp), breath, field.dice)
    _catch(field, hero, None, hazard, target)


def _catch(
    field: Field, hero: HeroInPlay, spell: Spell | None, hazard: Hazard, target: HeroInPlay
) -> None:
    rolled = blast(hazard, [target.combatant], field.settings.edition, field.dice)
    for wound in rolled.wounds:
        suffer(field, target, wound)
    field.events.append(HeroBlasted(hero.combatant, spell, rolled, target.combatant))


MOST_BLAST_KILLS = 20


def usual_spells(figures: Figures) -> Uses:
    uses = {
        spell.name: sum(
            level <= caster_level(figures.levels, spell.spell_list) for level in spell.gained_at
        )
        for spell in SPELLS.values()
    }
    return {name: count for name, count in uses.items() if count}


def actions_left(hero: HeroInPlay) -> list[HeroAction]:
    actions: list[HeroAction] = ["attack", *(spell for spell, uses in hero.spells.items() if uses)]
    if _breath_left(hero):
        actions.append("breath")
    return [*actions, "pass"]


def breathes(field: Field, hero: HeroInPlay) -> bool:
    """Whenever it can, as a hero throws a fireball, unless its breath comes only by chance."""
    breath = _breath_left(hero)
    if breath and breath.chance_in_six:
        return field.dice.roll(1, 6)[0] <= breath.chance_in_six
    return breath is not None


def hero_act(field: Field, hero: HeroInPlay, action: HeroAction, target: InPlay) -> None:
    if action == "attack":
        if isinstance(target, ForceInPlay):
            _attack_force(field, hero, target)
        else:
            _duel(field, hero, target)
    elif action == "pass":
        field.events.append(Waiting(hero.name))
    elif action == "breath":
        _breathe(field, hero, target)
    else:
        hero.spells[action] -= 1
        spell, level = SPELLS[action], hero.casts_at[action]
        if isinstance(target, ForceInPlay):
            _cast_at_force(field, hero, spell, level, target)
        else:
            _cast_at_hero(field, hero, spell, level, target)


def _attack_force(field: Field, hero: HeroInPlay, target: ForceInPlay) -> None:
    if hero.attacks:
        _volley(field, hero, target, hero.sweep if target.kills_to_fell == 1 else 1, 0)
    else:
        field.events.append(Harmless(hero.name))


def _cast_at_force(
    field: Field, hero: HeroInPlay, spell: Spell, level: int, target: ForceInPlay
) -> None:
    if spell.effect == "darts":
        row = roll_alike(darts(level), darts(level), SPELL_DIE, field.dice)
        land_volley(field, hero, spell.name, target, [row.kills], [row])
    elif spell.effect == "blast":
        land_volley(field, hero, spell.name, target, [_blast_kills(level, target)], [])
    else:
        target.blessed = min(target.blessed + UNIT, target.strength)
        field.events.append(ForceBlessed(hero.name, target.name, target.blessed))


def _breath_left(hero: HeroInPlay) -> Breath | None:
    return next(map(breath_left, foes_among([hero.combatant])), None)


def _breathe(field: Field, hero: HeroInPlay, target: InPlay) -> None:
    """On troops, a breath over an area is a fireball, and a breath at one target is one hit."""
    [foe] = foes_among([hero.combatant])
    breath = foe.traits.breath or Breath()
    hero.become(after_breathing(foe, breath))
    if isinstance(target, HeroInPlay):
        _breathe_at_hero(field, hero, foe, breath, target)
    elif breath.single and breath.damage and not breath.damage.is_nil:
        row = roll_alike(1, 1, breath.damage, field.dice)
        land_volley(field, hero, "breath", target, [row.kills], [row])
    else:
        kills = 1 if breath.single else _blast_kills(max(1, hero.figures.level), target)
        land_volley(field, hero, "breath", target, [kills], [])


def _blast_kills(level: int, target: ForceInPlay) -> int:
    return min(MOST_BLAST_KILLS, level * target.count)
