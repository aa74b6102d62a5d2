"""What forces and heroes do in a battle: volleys, duels, spells and breath."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from msgspec.structs import replace

from bot.game.attack import after_attacking, attack, thac0_rule
from bot.game.battle import UNIT, HeroAction, events
from bot.game.battle.field import (
    Field,
    ForceInPlay,
    HeroInPlay,
    InPlay,
    morale_after_losses,
    remove_fallen,
    take_kills,
    update_hero,
)
from bot.game.battle.matchup import Matchup, breath_harms
from bot.game.battle.volley import (
    Row,
    RowKills,
    evenly,
    roll_alike,
    roll_row,
    roll_rows,
    volleys_of,
)
from bot.game.casting import Casting, resolve_spell
from bot.game.combatant import risen
from bot.game.creature import Breath
from bot.game.figures import figures_of
from bot.game.foe import Band, Foe, Horde, foes_among, headcount
from bot.game.harm import blast, damage_taken, damaged, defence_against
from bot.game.powers import after_breathing, breath_source, breathe
from bot.game.spells import missiles_at
from bot.game.swarm import MOST_IN_MELEE, roll_swarm, roll_wave, wounds_from
from bot.game.weapons import Damage, Source


def force_attack(field: Field, force: ForceInPlay, target: InPlay, attackers: int) -> None:
    """Send so many of a force against one target. The blessed go first, and fall last."""
    blessed = min(force.blessed - force.sent, attackers) if force.blessed > force.sent else 0
    force.sent += attackers
    matchup = force.matchups.get(target.key) or field.matchup(force, target)
    breath = force.breath and field.breath_on(force, target)
    # Those who cannot harm the target take up none of the frontage.
    if force.side in field.frontage and not force.behind and (matchup.harms or breath):
        field.engaged += attackers
    if breath:
        attackers -= _force_breathes(field, force, breath, target, attackers)
        if not (attackers and target.stands):
            return
        blessed = min(blessed, attackers)
    if matchup.harms and isinstance(target, ForceInPlay):
        _volley(field, force, target, matchup, attackers, blessed)
    elif isinstance(target, HeroInPlay) and (matchup.harms or _leaves_it_to_the_gm(force)):
        _swarm(field, force, target, attackers, blessed)
    else:
        _do_nothing(field, force, attackers, target)


def _leaves_it_to_the_gm(force: ForceInPlay) -> bool:
    """A rust monster's hits do no damage, and are rolled for the GM to rule on."""
    creature = force.creature
    return not creature.is_harmless and all(one.is_nil for one in creature.attacks)


def _do_nothing(field: Field, actor: InPlay, attackers: int, target: InPlay) -> None:
    if not field.narrated:
        return
    figures, banes = actor.figures, target.combatant.traits.harmed_only_by
    if all(one.is_nil for one in figures.attacks) and not figures.traits.has_power_on_a_hit:
        field.events.append(events.Idle(actor.name, "harmless"))
    else:
        field.events.append(events.Futile(actor.stored(), attackers, target.stored(), banes))


def _volley(
    field: Field, attacker: InPlay, target: ForceInPlay, matchup: Matchup, count: int, blessed: int
) -> None:
    if matchup.volleys:
        # The odds take their kills from a stock that was rolled in advance.
        if blessed:
            stock = matchup.volleys.stock(count, matchup.need, blessed)
        elif not (stock := matchup.stocks.get(count) or []):
            stock = matchup.stocks[count] = matchup.volleys.stock(count, matchup.need, 0)
        fallen = stock.pop()
        if target.kills_to_fell > 1:
            fallen, target.wounds = divmod(target.wounds + fallen, target.kills_to_fell)
        if (
            fallen
            and remove_fallen(field, target, fallen, None)
            and target.morale
            and not field.together
        ):
            morale_after_losses(field, target, target.morale, fallen, None)
        return
    terms = count, matchup.need, blessed, matchup.attacks, field.dice, matchup.powers
    kills: RowKills
    if field.by_unit and isinstance(attacker, ForceInPlay):
        rows, kills = roll_rows(*terms)
    else:
        rows = [roll_row(*terms)]
        kills = [rows[0].kills]
    if matchup.defence == "half":
        in_all = sum(row.kills for row in rows)
        halved = damage_taken(target.combatant, in_all, attacker.figures.source)
        kills = evenly(halved, len(kills)).tolist()
    _land(field, attacker, "attack", count, target, kills, rows, matchup, blessed)


def _land(
    field: Field,
    attacker: InPlay,
    action: str,
    count: int,
    target: ForceInPlay,
    kills: RowKills,
    rows: Sequence[Row] = (),
    matchup: Matchup | None = None,
    blessed: int = 0,
) -> None:
    """Take a volley's kills off its target, tell of it, and see whether they hold."""
    fallen, units = take_kills(field, target, kills)
    if field.narrated:
        by, total = attacker.stored(), int(np.sum(kills)) if len(kills) > 1 else int(kills[0])
        field.events.append(
            events.Volley(target.stored(), fallen, by, action, count, blessed, matchup, rows, total)
        )
    if target.morale and not field.together and (fallen or field.narrated):
        morale_after_losses(field, target, target.morale, fallen, units)


def _swarm(field: Field, force: ForceInPlay, target: HeroInPlay, count: int, blessed: int) -> None:
    settings, dice, figures, one = field.settings, field.dice, force.figures, target.combatant
    is_special = one.effects or one.is_helpless or one.traits.always_hit
    if field.narrated or is_special or figures.traits.has_power_on_a_hit:
        wave = roll_wave(force.name, figures, count, [one], settings, dice, blessed=blessed)
        [wound] = wounds_from([wave], settings, dice)
        field.events.append(events.HeroAttacked(wound.target, force.stored(), wave, wound))
    else:
        # The same dice with less bookkeeping, for the odds.
        need, crits = field.matchup(force, target).need, settings.crits
        rolled = roll_swarm(count, need, figures.attacks, dice, blessed=blessed, crits=crits)
        wound = damaged(one, rolled.total, figures.source, settings, dice)
    update_hero(field, target, wound.target)


def _duel(field: Field, hero: HeroInPlay, target: HeroInPlay) -> None:
    settings = field.settings
    figures = figures_of(hero.combatant, settings.edition, thac0_rule(settings.method))
    [made] = attack(figures, [target.combatant], settings, field.dice)
    update_hero(field, target, made.wound.target)
    field.events.append(events.Duel(made.wound.target, made))


MOST_BLAST_KILLS = 20


def actions_left(hero: HeroInPlay) -> list[HeroAction]:
    spells = [] if hero.is_silenced else hero.spells.items()
    actions: list[HeroAction] = ["attack", *(spell for spell, uses in spells if uses)]
    if hero.breath_left(0):
        actions.append("breath")
    return [*actions, "bind", "pass"]


def hero_act(field: Field, hero: HeroInPlay, action: HeroAction, target: InPlay) -> None:
    if action == "attack":
        if isinstance(target, HeroInPlay):
            _duel(field, hero, target)
        elif (matchup := hero.matchups.get(target.key) or field.matchup(hero, target)).harms:
            _volley(field, hero, target, matchup, hero.sweep if target.kills_to_fell == 1 else 1, 0)
        else:
            _do_nothing(field, hero, 1, target)
        if hero.combatant.effects:
            hero.become(after_attacking(hero.combatant, [target.combatant]))
    elif action == "pass":
        field.events.append(events.Idle(hero.name, "pass"))
    elif action == "breath":
        _champion_breathes(field, hero, target)
    elif action == "bind":
        patient = field.heroes[target.name]
        patient.become(risen(patient.combatant, patient.hp))
        field.events.append(events.WoundsBound(hero.name, target.name))
    else:
        hero_cast(field, hero, hero.casting(action), [target])


def hero_cast(field: Field, hero: HeroInPlay, casting: Casting, targets: Sequence[InPlay]) -> None:
    """At one force, or at any heroes."""
    if field.narrated:
        hero.spend(casting)
    elif name := casting.spell.in_battle:
        hero.spells[name] -= 1
    if targets and isinstance(targets[0], ForceInPlay):
        _cast_at_force(field, hero, casting, targets[0])
        return
    casting = replace(casting, caster=hero.combatant, targets=[one.combatant for one in targets])
    cast = resolve_spell(casting, field.settings, field.dice)
    for one in (*cast.changed, *(wound.target for wound in cast.wounds)):
        update_hero(field, field.heroes[one.name], one)
    if cast.timer:
        field.start_timer(cast.timer)
    field.events.append(cast)


def _cast_at_force(field: Field, hero: HeroInPlay, casting: Casting, target: ForceInPlay) -> None:
    """Bless, blasts and missiles have their own rules at 20:1. The rest work as in any fight."""
    spell, level = casting.spell, casting.level
    name, source = spell.in_battle or spell.name, Source("spell", "magic", spell.element)
    if name == "bless":
        target.blessed = min(target.blessed + UNIT, target.count + target.falling)
        field.events.append(events.ForceBlessed(hero.name, target.name, target.blessed))
    elif spell.per_level:
        kills = _past_defences(_blast_kills(level, target), source, target)
        _land(field, hero, name, 1, target, [kills])
    elif spell.missiles and spell.damage:
        _sure_hits(field, hero, name, 1, missiles_at(level), spell.damage, source, target)
    else:
        _cast_on_troops(field, casting, target)


def _sure_hits(
    field: Field,
    attacker: InPlay,
    action: str,
    count: int,
    hits: int,
    damage: Damage,
    source: Source,
    target: ForceInPlay,
) -> None:
    """Missiles, or breath at one target, are a volley that cannot miss."""
    rows: list[Row] = []
    if not field.narrated:
        kills = volleys_of((damage,), field.dice).of_hits(hits).pop()
    elif defence_against(source, target.combatant) == "immune":
        kills = 0
    else:
        rows = [roll_alike(count, hits, damage, field.dice)]
        kills = rows[0].kills
    by_row = _in_rows(field, _past_defences(kills, source, target), ceil(count / UNIT))
    _land(field, attacker, action, count, target, by_row, rows)


def _in_rows(field: Field, kills: int, rows: int) -> RowKills:
    return evenly(kills, rows) if field.by_unit and rows > 1 else [kills]


def _cast_on_troops(field: Field, casting: Casting, target: ForceInPlay) -> None:
    """Those whom it can reach are played as a horde. Any who can no longer act count as losses."""
    spell, one = casting.spell, target.combatant
    count = 1 if spell.takes_one else target.count if spell.hit_dice or spell.number else spell.most
    troops = Horde(one.kind, one.creature, (Band(min(count, target.count), one.hp, one.hp),))
    cast = resolve_spell(replace(casting, targets=troops.squads(0)), field.settings, field.dice)
    touched = (*cast.changed, *(wound.target for wound in cast.wounds))
    out = headcount(one for one in touched if not one.may_act)
    kills = _in_rows(field, out * target.kills_to_fell, ceil(out / UNIT))
    fallen, units = take_kills(field, target, kills)
    field.events.append(events.SpellOnTroops(target.stored(), fallen, cast))
    if target.morale and not field.together:
        morale_after_losses(field, target, target.morale, fallen, units)


def _blast_kills(level: int, target: ForceInPlay) -> int:
    return min(MOST_BLAST_KILLS, level * target.count)


def _past_defences(kills: int, source: Source, target: ForceInPlay) -> int:
    """Kills are reduced as damage would be, so those who always save lose half as many."""
    if target.is_plain:
        return kills
    always_saves = defence_against(source, target.combatant) == "always saves"
    return damage_taken(target.combatant, kills, source, saved=always_saves)


def _champion_breathes(field: Field, hero: HeroInPlay, target: InPlay) -> None:
    [foe] = foes_among([hero.combatant])
    breath = foe.traits.breath or Breath()
    hero.become(after_breathing(foe, breath))
    if isinstance(target, HeroInPlay):
        # When the sides strike together, it is with the hit points that began the round.
        _breathe_on_hero(field, replace(foe, hp=hero.began or foe.hp), breath, target)
    else:
        _breathe_on_troops(field, hero, foe, breath, 1, target)


def _force_breathes(
    field: Field, force: ForceInPlay, breath: Breath, target: InPlay, attackers: int
) -> int:
    """Gives how many did. Where it comes by chance, such as 2 in 6, that share of them breathe."""
    count = (attackers * breath.chance_in_six + 2) // 6 if breath.chance_in_six else attackers
    if count and force.breathed != field.round:
        force.breaths, force.breathed = force.breaths + 1, field.round
    if isinstance(target, HeroInPlay):
        count = min(count, MOST_IN_MELEE)
        for _ in range(count):
            if target.stands:
                foe = replace(force.combatant, breaths=force.breaths - 1)
                _breathe_on_hero(field, foe, breath, target)
    elif count:
        _breathe_on_troops(field, force, force.combatant, breath, count, target)
    return count


def _breathe_on_hero(field: Field, foe: Foe, breath: Breath, target: HeroInPlay) -> None:
    foe, hazard = breathe(foe, breath, field.dice)
    rolled = blast(hazard, [target.combatant], field.settings, field.dice)
    for wound in rolled.wounds:
        update_hero(field, target, wound.target)
    field.events.append(events.BreathOnHero(target.combatant, foe, rolled))


def _breathe_on_troops(
    field: Field, actor: InPlay, foe: Foe, breath: Breath, count: int, target: ForceInPlay
) -> None:
    """Each breath over an area is a fireball, and each breath at one target is one hit."""
    if breath.single and breath.damage:
        source = breath_source(foe.creature, breath)
        _sure_hits(field, actor, "breath", count, count, breath.damage, source, target)
    else:
        kills = count * breath_kills(foe, breath, target)
        rows = ceil(count / UNIT) if breath.single else count
        _land(field, actor, "breath", count, target, _in_rows(field, kills, rows))


def breath_kills(foe: Foe, breath: Breath, target: ForceInPlay) -> int:
    if not breath_harms(foe.creature, breath, target.combatant):
        return 0
    kills = _blast_kills(max(1, foe.creature.hd.whole), target)
    if not breath.outcome:
        kills = _past_defences(kills, breath_source(foe.creature, breath), target)
    return min(kills, 1) if breath.single else kills
