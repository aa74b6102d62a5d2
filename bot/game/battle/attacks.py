"""What forces and heroes do in a battle: volleys, duels, spells and breath."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game.army import Uses
from bot.game.attack import after_attacking, attack, thac0_rule
from bot.game.battle import UNIT, HeroAction
from bot.game.battle.field import (
    Duel,
    Field,
    ForceBlessed,
    ForceInPlay,
    Harmless,
    HeroAttacked,
    HeroBlasted,
    HeroBound,
    HeroCast,
    HeroInPlay,
    InPlay,
    TroopsTouched,
    Volley,
    Waiting,
    morale_after_losses,
    suffer,
    take_kills,
)
from bot.game.battle.volley import Row, RowKills, roll_alike, roll_row, roll_rows
from bot.game.casting import Casting, resolve_spell
from bot.game.classes import caster_level
from bot.game.combatant import risen
from bot.game.creature import Breath, hit_points
from bot.game.effects import gives
from bot.game.figures import Figures, figures_of
from bot.game.foe import Band, Horde, foes_among, headcount
from bot.game.harm import blast, damage_taken, defence_against
from bot.game.powers import after_breathing, breath_left, breath_source, breathe
from bot.game.spells import IN_BATTLE, casting_level, missiles_at
from bot.game.swarm import need_for, roll_wave, wounds_from
from bot.game.weapons import Source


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
    action: str,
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
    settings, targets = field.settings, [target.combatant]
    wave = roll_wave(
        attacker.name, attacker.figures, count, targets, settings, field.dice, blessed=blessed
    )
    [wound] = wounds_from([wave], settings, field.dice)
    suffer(field, target, wound.target)
    if field.told:
        field.events.append(HeroAttacked(attacker.frozen(), wave, wound))


def _duel(field: Field, hero: HeroInPlay, target: HeroInPlay) -> None:
    settings = field.settings
    figures = figures_of(hero.combatant, settings.edition, thac0_rule(settings.method))
    [made] = attack(figures, [target.combatant], settings, field.dice)
    suffer(field, target, made.wound.target)
    field.events.append(Duel(made))


MOST_BLAST_KILLS = 20


def usual_spells(figures: Figures) -> Uses:
    uses = {
        name: sum(
            level <= caster_level(figures.levels, spell.spell_list) for level in spell.allowance
        )
        for name, spell in IN_BATTLE.items()
    }
    return {name: count for name, count in uses.items() if count}


def actions_left(hero: HeroInPlay) -> list[HeroAction]:
    spells = [] if gives(hero.combatant.effects, "silence") else hero.spells.items()
    actions: list[HeroAction] = ["attack", *(spell for spell, uses in spells if uses)]
    if _breath_left(hero):
        actions.append("breath")
    return [*actions, "bind", "pass"]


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
        if hero.combatant.effects:
            hero.become(after_attacking(hero.combatant))
    elif action == "pass":
        field.events.append(Waiting(hero.name))
    elif action == "breath":
        _breathe(field, hero, target)
    elif action == "bind":
        patient = field.heroes[target.name]
        patient.become(risen(patient.combatant, patient.hp))
        field.events.append(HeroBound(hero.name, target.name))
    else:
        spell = IN_BATTLE[action]
        hero_cast(
            field,
            hero,
            Casting(spell, hero.combatant, casting_level(hero.combatant, spell)),
            [target],
        )


def hero_cast(field: Field, hero: HeroInPlay, casting: Casting, targets: Sequence[InPlay]) -> None:
    """At one force, or at any heroes."""
    if field.told:
        hero.spend(casting)
    elif name := casting.spell.in_battle:
        hero.spells[name] -= 1
    if targets and isinstance(targets[0], ForceInPlay):
        _cast_at_force(field, hero, casting, targets[0])
        return
    heroes = [field.heroes[one.name].combatant for one in targets]
    cast = resolve_spell(
        replace(casting, caster=hero.combatant, targets=heroes), field.settings, field.dice
    )
    for one in (*cast.changed, *(wound.target for wound in cast.wounds)):
        suffer(field, field.heroes[one.name], one)
    if cast.timer:
        field.start_timer(cast.timer)
    field.events.append(HeroCast(cast))


def _cast_at_force(field: Field, hero: HeroInPlay, casting: Casting, target: ForceInPlay) -> None:
    """The posts' figures for a blessing and a blast, and a volley for missiles."""
    spell, level = casting.spell, casting.level
    name, source = spell.in_battle or spell.name, Source("spell", "magic", spell.element)
    if spell.in_battle == "bless":
        target.blessed = min(target.blessed + UNIT, target.strength)
        field.events.append(ForceBlessed(hero.name, target.name, target.blessed))
    elif spell.missiles and spell.damage and defence_against(source, target.figures) != "immune":
        row = roll_alike(missiles_at(level), missiles_at(level), spell.damage, field.dice)
        land_volley(field, hero, name, target, [row.kills], [row])
    elif spell.per_level or spell.missiles:
        land_volley(field, hero, name, target, [blast_kills(level, source, target)], [])
    else:
        _touch_troops(field, casting, target)


def _touch_troops(field: Field, casting: Casting, target: ForceInPlay) -> None:
    """They are played as so many of a horde, and whoever is put out counts as a loss."""
    spell, hp = casting.spell, hit_points(target.creature.hd)
    kind = target.frozen().noun(1)
    count = 1 if spell.takes_one else target.count if spell.hit_dice or spell.number else spell.most
    troops = Horde(kind, target.creature, (Band(min(count, target.count), hp, hp),)).squads(0)
    cast = resolve_spell(replace(casting, targets=troops), field.settings, field.dice)
    touched = (*cast.changed, *(wound.target for wound in cast.wounds))
    out = headcount(one for one in touched if not one.may_act)
    fallen, units = take_kills(field, target, [out * target.kills_to_fell])
    field.events.append(TroopsTouched(cast, target.frozen(), fallen))
    if target.morale and not field.together:
        morale_after_losses(field, target, target.morale, fallen, units)


def blast_kills(level: int, source: Source, target: ForceInPlay) -> int:
    """Troops' defences count, and those who always save lose half as many."""
    kills = min(MOST_BLAST_KILLS, level * target.count)
    always_saves = defence_against(source, target.figures) == "always saves"
    return damage_taken(target.figures, kills, source, saved=always_saves)


def _attack_force(field: Field, hero: HeroInPlay, target: ForceInPlay) -> None:
    if hero.attacks:
        _volley(field, hero, target, hero.sweep if target.kills_to_fell == 1 else 1, 0)
    else:
        field.events.append(Harmless(hero.name))


def _breath_left(hero: HeroInPlay) -> Breath | None:
    return next(map(breath_left, foes_among([hero.combatant])), None)


def _breathe(field: Field, hero: HeroInPlay, target: InPlay) -> None:
    """On troops, a breath over an area is a fireball, and a breath at one target is one hit."""
    [foe] = foes_among([hero.combatant])
    breath = foe.traits.breath or Breath()
    hero.become(after_breathing(foe, breath))
    source = breath_source(foe.creature, breath)
    if isinstance(target, HeroInPlay):
        # When the sides strike together, it is with the hit points that began the round.
        _, hazard = breathe(replace(foe, hp=hero.began or foe.hp), breath, field.dice)
        rolled = blast(hazard, [target.combatant], field.settings, field.dice)
        for wound in rolled.wounds:
            suffer(field, target, wound.target)
        field.events.append(HeroBlasted(hero.combatant, rolled, target.combatant))
    elif breath.single and breath.damage and damage_taken(target.figures, 1, source):
        row = roll_alike(1, 1, breath.damage, field.dice)
        land_volley(field, hero, "breath", target, [row.kills], [row])
    else:
        kills = blast_kills(max(1, hero.figures.level), source, target)
        land_volley(field, hero, "breath", target, [min(kills, 1) if breath.single else kills], [])
