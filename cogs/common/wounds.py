"""How a fight's dice are told: attacks, saves, morale, and how they left everyone."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.dice.source import MOST_DICE_SHOWN
from bot.game.attack import Attack, AttackRoll
from bot.game.combatant import Combatant
from bot.game.creature import Breath
from bot.game.effects import Duration
from bot.game.figures import Someone
from bot.game.foe import Foe, Squad, foes_among, headcount, is_of_a_horde
from bot.game.harm import Blast, Caught, Hazard, PowerResult, Wound
from bot.game.morale import FEARLESS, HOPELESS, MoraleCheck, MoraleGroup, MoraleResult
from bot.game.saves import Save
from bot.game.swarm import FEWEST_ATTACKERS, MOST_IN_MELEE, Swarm, SwarmAttack
from bot.game.words import agreeing, counted, grouped, plural, singular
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
from cogs.common.figures import (
    LONGEST_WORKING,
    afflictions,
    damage_dice,
    duration_line,
    effects_on,
    health,
    state_of,
    verdict,
    with_total,
    working,
)


def power_lines(wound: Wound) -> str:
    return lines(*(_power(power, wound) for power in wound.powers))


def _power(power: PowerResult, wound: Wound) -> str:
    name, rider = plain(wound.target.name), plain(power.rider)
    if power.outcome == "immune":
        return f"{capitalised(rider)} does not touch {name}"
    if power.outcome == "hugged" and power.roll:
        return f"Both claws hit, so it {bold('hugs')} · {with_total(power.roll)} damage"
    if power.outcome == "drained":
        levels = counted(power.levels, "level")
        return f"{name} is **drained** of {levels}" if wound.applied else f"It would drain {levels}"
    if not power.saves:
        return when(not power.outcome, f"{bold(capitalised(rider))} on {name}: the GM rules")
    return lines(
        f"{name} against {rider} · {_save_dice(power.saves)}",
        when(wound.applied, _how_long(power)),
    )


def _save_dice(saves: Sequence[Save]) -> str:
    """One person's saves, of which they must make all."""
    made = [save.die for save in saves if save.made]
    failed = [save.die for save in saves if not save.made]
    dice = spaced(bold(pool(made)), struck_out(pool(failed))) if saves[1:] else bold(saves[0].die)
    need = f"needs {saves[0].need}" if saves[0].need <= 20 else "cannot save"
    return f"{need} 🎲 {dice} → {verdict(not failed)}"


def _how_long(power: PowerResult) -> str:
    if not power.roll:
        return small(when(power.outcome == "poisoned", "The GM rules on what the poison does"))
    heading = "Death in" if power.outcome == "poisoned" else "For"
    return duration_line(Duration(power.roll, "turn", 0), heading)


def reminders(wounds: Sequence[Wound]) -> list[str]:
    noted = (one for one in wounds if one.defence or one.images or not one.target.is_up)
    return list(dict.fromkeys([_reminder(wound) for wound in noted if wound.applied]))


def _reminder(wound: Wound) -> str:
    target, traits, name = wound.target, wound.target.traits, plain(wound.target.name)
    if wound.defence == "immune" and not wound.damage:
        return lines(f"{name} is {bold('immune')}", small(*_why_immune(wound)))
    regeneration = traits.regeneration
    returns = not target.is_up and target.status != "dead" and regeneration and regeneration.returns
    images = f"{counted(wound.images, 'mirror image')} of {name} {agreeing('vanish', wound.images)}"
    return lines(
        when(wound.images, f"{images} · {bold(target.images)} left"),
        small(
            when(wound.defence == "half", f"{name} takes only half: {wound.damage}"),
            when(wound.defence == "asleep", "A blow kills a sleeper"),
            when(returns, "It regenerates, and will rise again unless it is burnt"),
        ),
    )


def _why_immune(wound: Wound) -> Iterator[str]:
    banes, source = wound.target.traits.harmed_only_by, wound.source
    if banes:
        yield f"Only {' or '.join(banes)} can harm it"
    if banes and source and source.how in ("melee", "missile") and source.metal == "plain":
        option = "damage" if source.how == "melee" else "missile"
        magic = "sword +1" if option == "damage" else "bow +1"
        weapon = {"silver": "silver dagger", "magic": magic}.get(banes[0], "torch")
        yield f"If the weapon is more than plain, say so: {code(f'/party edit {option}:{weapon}')}"


HORDE_MARKS = ("paralysed", "poisoned", "petrified")


def wound_lines(wounds: Sequence[Wound]) -> str:
    """The saves that came with these wounds, and how they left everyone."""
    if not wounds:
        return ""
    return lines(*map(power_lines, wounds), toll(wounds), *reminders(wounds))


def toll(wounds: Sequence[Wound]) -> str:
    """Each by name, or for a horde as a battle would tell it."""
    applied = [wound for wound in wounds if wound.applied and (wound.damage or wound.powers)]
    to_hordes = (wound for wound in applied if is_of_a_horde(wound.target))
    hordes = grouped(to_hordes, lambda wound: foes_among([wound.target])[0].kind)
    named = [wound.target for wound in applied if not is_of_a_horde(wound.target)]
    # A condition after a dot could be read as the next name's.
    join = lines if any(one.side == "party" and afflictions(one) for one in named) else dotted
    return lines(join(*map(health, named)), *(_horde_toll(*horde) for horde in hordes.items()))


def still_afflicted(some: Sequence[Combatant | None], wounds: Sequence[Wound] = ()) -> str:
    """The conditions of those in a roll whose state its wounds do not tell."""
    told = {wound.target.name for wound in wounds if wound.applied}
    others = {one.name: afflictions(one) for one in some if one and one.name not in told}
    conditions = (f"{plain(name)} is {' and '.join(its)}" for name, its in others.items() if its)
    return lines(small(*conditions), effects_on(some))


def _horde_toll(kind: str, wounds: Sequence[Wound]) -> str:
    fallen = headcount(wound.target for wound in wounds if not wound.target.may_be_hit)
    standing, outcomes = wounds[-1].standing, Counter[str]()
    for wound in wounds:
        outcomes.update({one.outcome: wound.target.count for one in wound.powers if one.outcome})
    return dotted(
        f"**{fallen:,}** {agreeing('fall', fallen)}",
        *(f"{count:,} {bold(what)}" for what, count in outcomes.items() if what in HORDE_MARKS),
        f"{plain(counted(standing, kind))} {agreeing('stand', standing)}",
    )


def swarm_formula(rolled: Swarm) -> str:
    if not rolled.attackers:
        return ""
    if rolled.blows and not rolled.blows[0].die:
        return "cannot miss"
    return " + ".join(str(formula) for formula, _ in rolled.pools) or f"needs {rolled.need}"


def swarm_dice(rolled: Swarm, unit: str = " damage") -> str:
    total = f"= **{rolled.total}**{unit}"
    if not rolled.attackers:
        return ""
    if rolled.pools:
        pools = (
            f"{pool(faces)}{term(formula.modifier)}" if faces else f"fixed {formula}"
            for formula, faces in rolled.pools
        )
        return f"🎲 {dotted(*pools)} {total}"
    if hits := [blow for blow in rolled.blows if blow.value]:
        return lines(d20s(rolled.blows), f"🎲 {_damage_of(hits)} {total}")
    return f"{d20s(rolled.blows)} {total}"


def d20s(blows: Sequence[SwarmAttack]) -> str:
    hits = [blow.die for blow in blows if blow.hit]
    misses = [blow.die for blow in blows if not blow.hit]
    if not blows[0].die:
        return f"{bold('Hit') if len(blows) == 1 else counted(len(hits), 'hit')}, with no die"
    tallied = len(blows) > MOST_DICE_SHOWN
    dice = spaced(bold(pool(hits, tallied=tallied)), struck_out(pool(misses, tallied=tallied)))
    if len(blows) == 1 or not hits:
        return f"🎲 {dice} → {bold('Hit' if hits else 'Miss')}"
    return f"🎲 {dice} → {counted(len(hits), 'hit')}"


def _damage_of(hits: Sequence[SwarmAttack]) -> str:
    """Many hits are one pool for each weapon, of what each hit came to."""
    if len(hits) <= MOST_IN_MELEE:
        return dotted(*map(blow_damage, hits))
    alike = grouped(hits, lambda blow: blow.damage).items()
    return dotted(
        *(f"{len(some)} × {dice}: {pool(one.value for one in some)}" for dice, some in alike)
    )


def blow_damage(blow: SwarmAttack) -> str:
    if not blow.faces:
        return str(blow.value)
    return f"{blow.damage}: {pool(blow.faces)}{term(blow.damage.modifier)}"


def why_d20s(attackers: int) -> str:
    if attackers < FEWEST_ATTACKERS:
        return f"fewer than {FEWEST_ATTACKERS} attackers, so each attack rolls a d20"
    return "too few hits to make a die, so each rolls a d20"


def why_no_die(target: Combatant) -> str:
    return target.status if target.is_helpless else "no armour"


def die_needed(need: int | None) -> str:
    return f"needs {need}" if need else "cannot hit"


def arrow(missile: bool, count: int = 1) -> str:
    return agreeing("shoot", count) if missile else "→"


def attack_line(made: Attack, *, short: bool = False) -> str:
    """One attacker's d20s in one line. A `short` one is for a round with only one target."""
    missile, name = made.attacker.source.how == "missile", plain(made.attacker.name)
    heading = f"{name} {arrow(missile)} {plain(made.target.name)}"
    if not made.rolls:
        return heading
    hits = [one for one in made.rolls if one.hit]
    verdict = f"**Hit** ×{len(hits)}" if hits[1:] else "**Hit**" if hits else "**Miss**"
    if made.rolls[0].die is None:
        rolled = why_no_die(made.target)
    elif made.rolls[1:]:
        missed = pool(one.die or 0 for one in made.rolls if not one.hit)
        dice = spaced(bold(pool(one.die or 0 for one in hits)), struck_out(missed))
        rolled = f"{die_needed(made.need)} 🎲 {dice}"
    else:
        rolled = f"{die_needed(made.need)} 🎲 **{made.rolls[0].die}**"
    damage = ", ".join([working(one.damage) + critical(one) for one in hits if one.damage])
    if short:
        total = bold(damage) if damage.isdecimal() else f"{damage} = **{made.dealt}**"
        return spaced(
            name, when(missile, "shoots,"), rolled, "→", verdict, when(damage, f"🎲 {total}")
        )
    line = f"{heading} · {rolled} → {verdict}"
    return f"{line} · 🎲 {damage} = **{made.dealt}**" if damage else line


def left_with(one: Combatant) -> str:
    """To go beside the blow that they took. A foe who still stands has nothing to show."""
    if one.is_up and not one.is_lifeless:
        return when(one.side == "party", spaced(f"{bold(one.hp)} hp", *map(bold, afflictions(one))))
    return bold(one.condition) + when(one.dying, f" at {bold(one.hp)} hp, **dying**")


def critical(rolled: AttackRoll) -> str:
    notes = {"none": "", "max": " (critical: the most)", "double": " (critical: doubled)"}
    return notes[rolled.critical]


SMALLEST_CROWD = 4


def breathes(foe: Foe) -> str:
    """Of one whose use has been counted."""
    breath = foe.traits.breath or Breath()
    left = when(breath.uses, f"{counted((breath.uses or 0) - foe.breaths, 'breath')} left")
    return dotted(spaced(plain(foe.name), "breathes", plain(breath.element or "")), left)


def saves_in_full(rolled: Blast) -> str:
    states = {one.target.name: state_of(one.target) for one in rolled.wounds if one.applied}
    crowds = grouped(rolled.caught, lambda one: _crowd_name(one.who) or one.figures.name)
    rows = []
    for name, some in crowds.items():
        if _is_a_crowd(some):
            own = [one for one in rolled.wounds if _crowd_name(one.target) == name]
            rows += [_crowd_saves(plain(name), some, rolled.hazard), _fallen(own)]
        else:
            rows += [
                _one_save(one, rolled.hazard, states.get(one.figures.name, "")) for one in some
            ]
    # Each row has told of its own defence.
    wounds = [one for one in rolled.wounds if not one.defence]
    return lines(
        _damage_or_fate(rolled.hazard),
        *rows,
        *map(power_lines, wounds),
        *reminders(wounds),
        _save_modifiers(rolled),
    )


def saves_in_brief(rolled: Blast) -> str:
    saves = _crowd_saves("in all", rolled.caught, rolled.hazard)
    return lines(
        _damage_or_fate(rolled.hazard), saves, _fallen(rolled.wounds), _save_modifiers(rolled)
    )


def _crowd_name(who: Someone) -> str | None:
    return plural(who.kind) if isinstance(who, Foe) else None


def _is_a_crowd(some: Sequence[Caught]) -> bool:
    if any(isinstance(one.who, Squad) for one in some):
        return True
    return len(some) >= (SMALLEST_CROWD if isinstance(some[0].who, Foe) else 2)


def _one_save(one: Caught, hazard: Hazard, state: str) -> str:
    """A condition that they had already goes beside their name, so as not to read as a result."""
    who = one.who
    before = afflictions(who) if isinstance(who, Combatant) and not state else []
    name = spaced(plain(one.figures.name), when(before, f"({', '.join(map(bold, before))})"))
    if one.defence == "immune":
        return f"{name} is {bold('immune')}"
    is_past_harm = isinstance(who, Combatant) and who.is_lifeless
    damage = one.takes(hazard, saved=bool(one.made))
    takes = when(hazard.damage and not is_past_harm, f"takes {damage}")
    save = (
        _save_dice(one.saves) if one.saves else when(one.defence == "always saves", "always saves")
    )
    return dotted(spaced(name, save), takes, state)


def _crowd_saves(name: str, some: Sequence[Caught], hazard: Hazard) -> str:
    made, failed, count = Counter[int](), Counter[int](), sum(one.count for one in some)
    saves = [save for one in some for save in one.saves]
    for save in saves:
        (made if save.made else failed)[save.die] += save.count
    needs, tallied = {save.need for save in saves}, count > MOST_DICE_SHOWN
    dice = dotted(bold(pool(made, tallied=tallied)), struck_out(pool(failed, tallied=tallied)))
    harmed = [one for one in some if one.defence != "immune"]
    immune, saved = count - sum(one.count for one in harmed), sum(one.made for one in harmed)

    def told(number: int, verb: str, *, saved: bool) -> str:
        amounts = " or ".join(map(str, sorted({one.takes(hazard, saved=saved) for one in harmed})))
        takes = when(number and hazard.damage, f"{agreeing('take', number)} {amounts}")
        verbs = filter(None, (verb and agreeing(verb, number), takes))
        return f"**{number:,}** {' and '.join(verbs)}"

    return lines(
        dotted(
            f"{count:,} {singular(name) if count == 1 else name}",
            f"needs {min(needs)}" if len(needs) == 1 else "",
        ),
        when(dice, f"🎲 {dice}"),
        dotted(
            when(harmed and hazard.peril, told(saved, "save", saved=True)),
            when(harmed, told(count - immune - saved, "fail" if hazard.peril else "", saved=False)),
            when(immune, f"{immune:,} {bold('immune')}"),
        ),
    )


def _damage_or_fate(hazard: Hazard) -> str:
    if hazard.damage is None:
        return when(hazard.outcome, f"Whoever fails is {hazard.outcome}")
    dice = "Its hit points" if hazard.is_hit_points else damage_dice(hazard.damage)
    if len(dice) > LONGEST_WORKING:
        dice = f"{hazard.damage.expression} 🎲 …"
    return f"{dice} = **{hazard.full_damage}** damage" + when(hazard.peril, ", halved by a save")


def _fallen(wounds: Sequence[Wound]) -> str:
    applied = [one for one in wounds if one.applied]
    fallen = (one.target for one in applied if not one.target.may_be_hit)
    down = [one.name for one in fallen if not is_of_a_horde(one)]
    named = when(down, f"**{len(down)}** {agreeing('fall', len(down))}: {listed(down)}")
    return lines(named, toll([one for one in applied if is_of_a_horde(one.target)]))


def _save_modifiers(rolled: Blast) -> str:
    if (peril := rolled.hazard.peril) is None:
        return ""
    bonus, savers = rolled.hazard.bonus, [one.figures for one in rolled.caught]
    is_magic = peril in ("spells", "wands")
    wise = [one for one in savers if one.wisdom and is_magic]
    own = {one.traits.save_bonus + one.traits.spell_save_bonus * is_magic for one in savers}
    return lines(
        small(
            f"{'B/X' if rolled.edition == 'bx' else 'AD&D'} saving throws",
            when(bonus, f"{bonus:+} bonus"),
            *(f"{plain(one.name)} {one.wisdom:+} Wisdom" for one in wise[: SMALLEST_CROWD * 2]),
            *(f"{each:+} for its kind" for each in own if each),
        ),
        effects_on(savers),
    )


def morale_lines(result: MoraleResult, why: str = "") -> str:
    morale = "Morale" + when(why, f" ({why})")
    rolled = result.check
    scores = sorted({group.score for group in result.groups if group.score}, reverse=True)
    figures = ", ".join(f"ML {score}{term(rolled.modifier)}" for score in scores)
    bonuses = {group.bonus for group in result.groups}
    figures = spaced(figures, *(f"({bonus:+} by a spell)" for bonus in bonuses if bonus))
    dice = f"🎲 {pool(rolled.faces)} = **{sum(rolled.faces)}**"
    group, *others = result.groups
    if others:
        each = (f"{plain(one.name)} → {_holds_or_flees(one, rolled)}" for one in result.groups)
        return lines(dotted(morale, figures), dice, *each)
    # A fight's own check has the board below it to say who they are.
    who = when(not why, plain(group.name))
    heading = dotted("Loyalty" if group.is_retainer else morale, who, figures)
    return lines(heading, f"{dice} → {_holds_or_flees(group, rolled)}")


def _holds_or_flees(group: MoraleGroup, rolled: MoraleCheck) -> str:
    if group.score is None:
        return "no morale score, so no check"
    if group.score == FEARLESS:
        return f"{verdict(True)}: ML {FEARLESS} never checks"
    if group.score == HOPELESS:
        return f"{verdict(False)}: ML {HOPELESS} never fights"
    holds = group.holds(rolled)
    return f"{verdict(holds)}: they {'hold' if holds else 'flee'}"
