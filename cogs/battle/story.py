"""What happened in a battle, event by event, and the same summed up."""

from collections import Counter
from collections.abc import Sequence
from itertools import starmap

from msgspec.structs import replace

from bot.dice.source import MOST_DICE_SHOWN
from bot.game.army import NamedTroops
from bot.game.battle import SIDES, UNIT, Actor, Force, Hero, Side, events
from bot.game.battle.events import Event
from bot.game.battle.volley import (
    KILL,
    DamagePool,
    PowerRoll,
    Row,
    UnitMorale,
    group,
    highest_tallied,
)
from bot.game.casting import Cast
from bot.game.clock import TimePassed
from bot.game.combatant import Combatant
from bot.game.settings import Settings
from bot.game.table import Table
from bot.game.weapons import Damage
from bot.game.words import agreeing, counted, noun_for
from bot.tables.seat import Story
from bot.ui.text import (
    bold,
    capitalised,
    code,
    dotted,
    lines,
    listed,
    plain,
    pool,
    small,
    spaced,
    struck_out,
    term,
    when,
)
from cogs.common.board import time_lines
from cogs.common.figures import armour, damage_dice, effects_on, health
from cogs.common.spells import cast_lines
from cogs.common.wounds import (
    blow_damage,
    breathes,
    critical,
    d20s,
    die_needed,
    saves_in_full,
    swarm_dice,
    swarm_formula,
    why_d20s,
    wound_lines,
)


def the(name: str) -> str:
    return plain(name) if name.lower().startswith("the ") else f"the {plain(name)}"


def so_many(count: int, troops: NamedTroops, verb: str = "") -> str:
    """`20 orcs`, or with a verb, `1 orc attacks`."""
    return spaced(f"{count:,}", plain(troops.noun(count)), verb and agreeing(verb, count))


def volley_formula(rows: Sequence[Row]) -> str:
    """Of all the rows together. Empty where every attacker rolled a d20."""
    times: dict[Damage, int] = {}
    for row in rows:
        for one in row.pools:
            times[one.damage] = times.get(one.damage, 0) + one.times
    return " + ".join(starmap(_formula, times.items()))


def _formula(damage: Damage, times: int) -> str:
    if damage.count != 1:
        return f"{times} × {damage}"
    return f"{times}d{damage.sides}" + when(damage.modifier, f" ({damage.modifier:+} each)")


def row_dice(row: Row, *, with_kills: bool) -> str:
    """Saves come before damage where they decide how much of it is rolled."""
    kills = when(with_kills, f" → {row.kills:,}")
    if row.spread is not None:
        spread = f"kills in each row: {pool(row.spread, tallied=True)}"
        return lines(f"🎲 {_tallied(row.values, row)}{kills}", small(spread))
    powers = lines(*map(_power, row.powers))
    if not row.blows:
        damage = when(row.pools, f"🎲 {_read(row)}{kills}")
        return lines(powers, damage, small(*map(_bare_faces, row.pools)))
    hits = [blow for blow in row.blows if blow.value]
    if not hits:
        return lines(d20s(row.blows), powers)
    shown_apart = any(blow.faces != [blow.value] for blow in hits)
    dice = "/".join(dict.fromkeys(str(blow.damage) for blow in hits))
    each = when(shown_apart, small(*map(blow_damage, hits)))
    return lines(d20s(row.blows), powers, f"{dice} 🎲 {_read(row)}{kills}", each)


def _power(rolled: PowerRoll) -> str:
    power = rolled.power
    heading = dotted(capitalised(power.name), counted(rolled.hits, "hit"))
    if power.save is None:
        return f"{heading} → {bold(counted(rolled.took * power.kills, 'kill'))}"
    made = pool(face for face in rolled.faces if face >= power.save)
    failed = pool(face for face in rolled.faces if face < power.save)
    dice = when(rolled.faces, f"\n🎲 {spaced(bold(made), struck_out(failed))}")
    twenties = f"Each full {UNIT} hits put out {power.in_twenty}, and only the rest roll a save"
    return lines(
        f"{heading} · a save needs {power.save}{dice} → **{rolled.took:,}** put out",
        small(when(rolled.hits >= UNIT, twenties)),
    )


def _read(row: Row) -> str:
    values = row.values
    killing = Counter({value: often for value, often in values.items() if value >= KILL})
    groups, lost = group(values)
    sums = {"+".join(map(str, members)): times for members, times in groups.items()}
    if values.total() > MOST_DICE_SHOWN:
        made = ", ".join(f"{bold(members)} ×{times:,}" for members, times in sums.items())
        return dotted(bold(_tallied(killing, row)), made, struck_out(pool(lost, tallied=True)))
    made = " ".join(bold(members) for members, times in sums.items() for _ in range(times))
    return dotted(bold(pool(killing)), made, struck_out(pool(lost)) if lost else "")


def _tallied(values: Counter[int], row: Row) -> str:
    if not any(one.tally and _is_lumped(one.damage) for one in row.pools):
        return pool(values, tallied=True)
    low = Counter({value: often for value, often in values.items() if value < KILL})
    high = values.total() - low.total()
    parts = [when(high, f"{KILL} or more ×{high:,}"), pool(low, tallied=True)]
    return ", ".join(filter(None, parts))


def _is_lumped(damage: Damage) -> bool:
    return highest_tallied(damage) < damage.count * damage.sides


def _bare_faces(rolled: DamagePool) -> str:
    """The dice as they fell, where the values above are not simply those."""
    if not rolled.faces or (rolled.damage.count == 1 and not rolled.damage.modifier):
        return ""
    each = rolled.damage.count
    if each == 1 or len(rolled.faces) > MOST_DICE_SHOWN:
        return f"rolled {pool(rolled.faces)}"
    hits = (rolled.faces[start : start + each] for start in range(0, len(rolled.faces), each))
    sums = ("+".join(map(str, hit)) for hit in sorted(hits, key=sum, reverse=True))
    return spaced("rolled", *sums)


def _swarmed(event: events.HeroAttacked, settings: Settings) -> str:
    swarm = event.wave.swarm
    attack = so_many(swarm.attackers + event.wave.images, event.attacker, "attack")
    return lines(
        dotted(f"{attack} {_in_armour(event.target, settings)}", swarm_formula(swarm)),
        swarm_dice(swarm),
        wound_lines([event.wound]) if event.wound.is_felt else health(event.target),
    )


def _duel(event: events.Duel, settings: Settings) -> str:
    attack = event.attack
    heading = f"{plain(attack.attacker.name)} attacks {_in_armour(attack.target, settings)}"
    rows = [
        dotted(
            when(swing.die, f"🎲 **{swing.die}** → ") + bold("Hit" if swing.hit else "Miss"),
            f"{damage_dice(swing.damage)}{critical(swing)} = **{swing.dealt}** damage"
            if swing.damage
            else "",
        )
        for swing in attack.rolls
    ]
    return lines(
        dotted(heading, when(attack.rolls and attack.rolls[0].die, die_needed(attack.need))),
        *rows,
        when(attack.wound.is_felt, wound_lines([attack.wound])),
        effects_on([attack.attacker, event.target]),
    )


def _in_armour(one: Combatant, settings: Settings) -> str:
    return f"{plain(one.name)} ({armour(one.armour_class(), settings)})"


# Well inside what Discord takes as a file.
MOST_CHARACTERS = 2_000_000
MOST_TURNING_POINTS = 6
_WEAPONS = {"silver": "silver dagger", "magic": "sword +1", "fire": "torch"}


def tell(happened: Sequence[Event], table: Table) -> Story:
    ending = ""
    # The state that follows a story names the new round, so only its dice are left to tell.
    if happened and isinstance(last := happened[-1], events.NewRound):
        happened, ending = happened[:-1], _initiative(last)
    told, length = [], 0
    for event in happened:
        told.append(_event(event, table.settings))
        if (length := length + len(told[-1])) > MOST_CHARACTERS:
            told.append("The rest is cut: it is too long for a file.")
            break
    return Story(lines(*told, ending).lstrip("\n"), _in_brief(happened))


def _event(event: Event, settings: Settings) -> str:
    if isinstance(event, events.Attacked):
        return _attacked(event, settings)
    match event:
        case events.NewRound():
            return lines(f"\n{round_heading(event.round, event.first)}", _initiative(event))
        case Cast():
            return cast_lines(event)
        case TimePassed():
            return time_lines(event)
        case events.ForceMorale():
            return _morale(event)
        case UnitMorale():
            return _unit_morale(event)
    return _without_dice(event)


def _attacked(event: events.Attacked, settings: Settings) -> str:
    match event:
        case events.Volley():
            return _volley(event, settings)
        case events.HeroAttacked():
            return _swarmed(event, settings)
        case events.Duel():
            return _duel(event, settings)
        case events.BreathOnHero():
            return lines(breathes(event.attacker), saves_in_full(event.blast))
    effect = event.cast.casting.spell.effect
    ruling = small(f"Troops keep no effects: the GM rules, with {code('/battle adjust')}")
    result = ruling if effect and not effect.status else _losses(event)
    return lines(cast_lines(replace(event.cast, wounds=())), result)


def _losses(event: events.AtAForce) -> str:
    fallen = f"**{event.fallen:,}** {agreeing('fall', event.fallen)}"
    return dotted(fallen, so_many(event.target.count, event.target, "stand"))


def _futile(event: events.Futile) -> str:
    attacker, target, banes = event.attacker, event.target, event.banes
    whom = the(target.name) if isinstance(target, Force) else plain(target.name)
    bane, command = next((one for one in banes if one in _WEAPONS), None), ""
    if bane and isinstance(attacker, Force):
        command = f"/battle adjust force:{attacker.name} weapon:{bane}"
    elif bane and isinstance(attacker, Hero) and not attacker.champion:
        command = f"/party edit name:{attacker.name} damage:{_WEAPONS[bane]}"
    return lines(
        f"{_attack(attacker, event.attackers)} {whom} · {bold('immune')}",
        small(
            when(banes, f"Only {' or '.join(banes)} can harm {whom}"),
            when(command, f"With such a weapon, say so: {code(command)}"),
        ),
    )


def _initiative(event: events.NewRound) -> str:
    throws = (f"attackers **{first}**, defenders **{second}**" for first, second in event.throws)
    return when(event.throws, f"Initiative 🎲 {', then '.join(throws)}")


def _without_dice(event: events.Diceless) -> str:
    match event:
        case events.ForceBlessed():
            blessed = f"**{event.blessed:,}** now {agreeing('have', event.blessed)} +1 to hit"
            return f"{plain(event.caster)} blesses {the(event.force)} · {blessed}"
        case events.Idle(name, "hold"):
            return f"Holding their ground: {the(name)}"
        case events.Idle(name, "pass"):
            return f"{plain(name)} passes"
        case events.WoundsBound():
            return f"{plain(event.hero)} binds the wounds of {plain(event.patient)}"
        case events.Idle(name):
            return f"No attack that does damage: {plain(name)}"
        case events.Futile():
            return _futile(event)
        case events.Withdrawal():
            return f"Withdrawing with them: {listed(event.heroes)}"
        case events.Rally():
            return f"Rallied: {bold(so_many(event.returned, event.force))}"


def _attack(attacker: Actor, count: int) -> str:
    if isinstance(attacker, Force):
        return so_many(count, attacker, "attack")
    name = plain(attacker.name)
    return f"{name} makes {count} attacks on" if count > 1 else f"{name} attacks"


def _volley(event: events.Volley, settings: Settings) -> str:
    target = event.target
    kills_to_fell = target.creature.hd.kills_to_fell
    with_kills = len(event.rows) > 1 or kills_to_fell > 1
    dice = (row_dice(row, with_kills=with_kills) for row in event.rows)
    rolled_d20s = event.rows and all(row.blows for row in event.rows)
    matchup = event.matchup
    is_halved = matchup and matchup.defence == "half"
    hit_too_lightly = not event.kills and any(row.values for row in event.rows)
    is_a_sweep = isinstance(event.attacker, Hero) and event.attackers > 1 and not rolled_d20s
    notes = small(
        when(is_a_sweep, "one attack a level, and damage for as many as should hit"),
        when(event.blessed, f"{event.blessed:,} blessed"),
        when(rolled_d20s and isinstance(event.attacker, Force), why_d20s(event.attackers)),
        when(hit_too_lightly, f"too little to count, since a kill takes {KILL} damage"),
        f"they take only half: {counted(event.kills, 'kill')}" if is_halved else "",
        *(f"{name} does not touch them" for name in (matchup.spared if matchup else ())),
        when(kills_to_fell > 1, f"each takes {kills_to_fell} kills, one for each Hit Die"),
        f"{counted(target.wounds, 'kill')} carried over" if target.wounds else "",
    )
    return lines(_volley_heading(event, settings), *dice, _losses(event), notes)


def _volley_heading(event: events.Volley, settings: Settings) -> str:
    attacker, target, formula = event.attacker, the(event.target.name), volley_formula(event.rows)
    if event.matchup:
        ac = armour(event.target.ac, settings)
        needs = when(any(row.blows for row in event.rows), f"needs {event.matchup.need}")
        return dotted(f"{_attack(attacker, event.attackers)} {target} ({ac})", formula or needs)
    strength = formula or (counted(event.kills, "kill") if event.kills else bold("immune"))
    if isinstance(attacker, Force):
        return f"{so_many(event.attackers, attacker, 'breathe')} on {target} · {strength}"
    verb = "breathes on" if event.action == "breath" else f"casts {plain(event.action)} at"
    return f"{plain(attacker.name)} {verb} {target} · {strength}"


def _morale(event: events.ForceMorale) -> str:
    check = event.check
    result = "They hold" if check.holds(event.score) else "They flee"
    return lines(
        f"Morale of {the(event.force)} · ML {event.score}{term(check.modifier)}",
        f"🎲 {pool(check.faces)} = **{sum(check.faces)}** → {bold(result)}",
    )


def _unit_morale(event: UnitMorale) -> str:
    checks = (
        f"{'+'.join(map(str, check.faces))} "
        + ("holds" if check.holds(event.score) else bold(f"{left} flee"))
        for left, check in event.checks
    )
    fled = f"**{event.fled:,}** flee, in {counted(event.broke, 'unit')}"
    result = fled if event.broke else "**All hold**"
    return lines(
        f"Morale of {the(event.force)}, unit by unit · ML {event.score}",
        f"🎲 {dotted(*checks) or pool(event.totals, tallied=True)} → {result}",
    )


def _in_brief(happened: Sequence[Event]) -> str:
    attacks = [one for one in happened if isinstance(one, events.Attacked)]
    fallen = dict.fromkeys(SIDES, 0)
    for attack in attacks:
        if isinstance(attack, events.AtAForce):
            fallen[attack.target.side] += attack.fallen
    sides = (f"**{fallen[side]:,}** {noun_for(fallen[side], side)}" for side in SIDES)
    losses = f"{' and '.join(sides)} fall"
    points = [point for event in happened if (point := _turning_point(event))]
    untold = len(points) - MOST_TURNING_POINTS
    return lines(
        f"In {counted(len(attacks), 'attack')}, {losses}" if attacks else "Nobody attacks",
        *points[:MOST_TURNING_POINTS],
        when(untold > 0, small(f"and {untold} more")),
    )


def _turning_point(event: Event) -> str:
    match event:
        case events.AtAForce() if not event.target.count:
            return f"Destroyed: {the(event.target.name)}"
        case events.ForceMorale() if not event.check.holds(event.score):
            return f"Fled: {the(event.force)}"
        case events.AtAHero() if not event.target.may_act:
            return f"{event.target.condition.capitalize()}: {plain(event.target.name)}"
    return ""


def round_heading(number: int, first: Side | None) -> str:
    return f"**Round {number}** · {f'{first} first' if first else 'both strike together'}"
