"""How a fight's dice are told: attacks, saves, morale, and how they left everyone."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.dice.source import MOST_DICE_SHOWN
from bot.game.attack import Attack, AttackRoll
from bot.game.combatant import Combatant
from bot.game.creature import Breath
from bot.game.effects import Duration
from bot.game.foe import Foe, Squad, by_kind, foes_among, headcount, is_of_a_horde
from bot.game.harm import Blast, Caught, Hazard, PowerResult, Wound
from bot.game.morale import FEARLESS, HOPELESS, MoraleCheck, MoraleGroup, MoraleResult
from bot.game.saves import Save
from bot.game.swarm import FEWEST_ATTACKERS, MOST_IN_MELEE, Swarm, SwarmAttack
from bot.game.weapons import Damage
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
    return lines(*(_effect(effect, wound) for effect in wound.powers))


def _effect(effect: PowerResult, wound: Wound) -> str:
    name, rider = plain(wound.target.name), plain(effect.rider)
    if effect.outcome == "immune":
        return f"{capitalised(rider)} does not touch {name}"
    if effect.outcome == "hugged" and effect.roll:
        return f"Both claws hit, so it {bold('hugs')} · {with_total(effect.roll)} damage"
    if effect.outcome == "drained":
        levels = counted(effect.levels, "level")
        return f"{name} is **drained** of {levels}" if wound.applied else f"It would drain {levels}"
    if not effect.saves:
        return when(not effect.outcome, f"{bold(capitalised(rider))} on {name}: the GM rules")
    return lines(
        f"{name} against {rider} · {save_dice(effect.saves)}",
        when(wound.applied, _how_long(effect)),
    )


def save_dice(saves: Sequence[Save]) -> str:
    """One who must make them all."""
    made = [save.die for save in saves if save.made]
    failed = [save.die for save in saves if not save.made]
    dice = spaced(bold(pool(made)), struck_out(pool(failed))) if saves[1:] else bold(saves[0].die)
    need = f"needs {saves[0].need}" if saves[0].need <= 20 else "cannot save"
    return f"{need} 🎲 {dice} → {verdict(not failed)}"


def _how_long(effect: PowerResult) -> str:
    if not effect.roll:
        return small(when(effect.outcome == "poisoned", "The GM rules on what the poison does"))
    return duration_line(
        Duration(effect.roll, "turn", 0), "Death in" if effect.outcome == "poisoned" else "For"
    )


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
        weapon = {
            "silver": "silver dagger",
            "magic": "sword +1" if option == "damage" else "bow +1",
        }.get(banes[0], "torch")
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
    hordes: dict[str, list[Wound]] = {}
    for wound in applied:
        if isinstance(wound.target, Squad):
            hordes.setdefault(wound.target.kind, []).append(wound)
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
    values: dict[Damage, list[int]] = {}
    for blow in hits:
        values.setdefault(blow.damage, []).append(blow.value)
    return dotted(*(f"{len(each)} × {damage}: {pool(each)}" for damage, each in values.items()))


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
    return {"none": "", "max": " (critical: the most)", "double": " (critical: doubled)"}[
        rolled.critical
    ]


SMALLEST_CROWD = 4


def breathes(foe: Foe) -> str:
    """Of one whose use has been counted."""
    breath = foe.traits.breath or Breath()
    left = when(breath.uses, f"{counted((breath.uses or 0) - foe.breaths, 'breath')} left")
    return dotted(spaced(plain(foe.name), "breathes", plain(breath.element or "")), left)


def saves_in_full(rolled: Blast) -> str:
    states = {one.target.name: state_of(one.target) for one in rolled.wounds if one.applied}
    rows = []
    for name, some in grouped(rolled.caught, _crowd_name).items():
        if _is_a_crowd(some):
            kinds = by_kind(foes_among(one.who for one in some))
            own = [
                one
                for one in rolled.wounds
                if any(foe.kind in kinds for foe in foes_among([one.target]))
            ]
            rows += [_crowd(plain(name), some, rolled.hazard), _fallen(own)]
        else:
            rows += [_one(one, rolled.hazard, states.get(one.figures.name, "")) for one in some]
    # Each row has told of its own defence.
    wounds = [one for one in rolled.wounds if not one.defence]
    return lines(
        _at_stake(rolled.hazard),
        *rows,
        *map(power_lines, wounds),
        *reminders(wounds),
        _footer(rolled),
    )


def saves_in_brief(rolled: Blast) -> str:
    saves = _crowd("in all", rolled.caught, rolled.hazard)
    return lines(_at_stake(rolled.hazard), saves, _fallen(rolled.wounds), _footer(rolled))


def _crowd_name(one: Caught) -> str:
    return plural(one.who.kind) if isinstance(one.who, Foe) else one.figures.name


def _is_a_crowd(some: Sequence[Caught]) -> bool:
    if any(isinstance(one.who, Squad) for one in some):
        return True
    return len(some) >= (SMALLEST_CROWD if isinstance(some[0].who, Foe) else 2)


def _one(one: Caught, hazard: Hazard, state: str) -> str:
    """With no `state` to end on, a condition goes by the name: it is not this save's doing."""
    who = one.who
    before = afflictions(who) if isinstance(who, Combatant) and not state else []
    name = spaced(plain(one.figures.name), when(before, f"({', '.join(map(bold, before))})"))
    if one.defence == "immune":
        return f"{name} is {bold('immune')}"
    is_past_harm = isinstance(who, Combatant) and who.is_lifeless
    takes = when(
        hazard.damage and not is_past_harm, f"takes {one.takes(hazard, saved=bool(one.made))}"
    )
    save = (
        save_dice(one.saves) if one.saves else when(one.defence == "always saves", "always saves")
    )
    return dotted(spaced(name, save), takes, state)


def _crowd(name: str, some: Sequence[Caught], hazard: Hazard) -> str:
    made, failed, count = Counter[int](), Counter[int](), sum(one.count for one in some)
    saves = [save for one in some for save in one.saves]
    for save in saves:
        (made if save.made else failed)[save.die] += save.count
    needs, tallied = {save.need for save in saves}, count > MOST_DICE_SHOWN
    dice = dotted(bold(pool(made, tallied=tallied)), struck_out(pool(failed, tallied=tallied)))
    harmed = [one for one in some if one.defence != "immune"]
    immune, saved = count - sum(one.count for one in harmed), sum(one.made for one in harmed)

    def told(number: int, verb: str, *, saved: bool) -> str:
        amounts = sorted({one.takes(hazard, saved=saved) for one in harmed})
        takes = when(
            number and hazard.damage, f"{agreeing('take', number)} {' or '.join(map(str, amounts))}"
        )
        return f"**{number:,}** " + " and ".join(
            filter(None, (verb and agreeing(verb, number), takes))
        )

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


def _at_stake(hazard: Hazard) -> str:
    if hazard.damage is None:
        return when(hazard.outcome, f"Whoever fails is {hazard.outcome}")
    dice = "Its hit points" if hazard.is_hit_points else damage_dice(hazard.damage)
    if len(dice) > LONGEST_WORKING:
        dice = f"{hazard.damage.expression} 🎲 …"
    return f"{dice} = **{hazard.full_damage}** damage" + when(hazard.peril, ", halved by a save")


def _fallen(wounds: Sequence[Wound]) -> str:
    applied = [one for one in wounds if one.applied]
    down = [
        one.target.name
        for one in applied
        if not (one.target.may_be_hit or is_of_a_horde(one.target))
    ]
    named = when(down, f"**{len(down)}** {agreeing('fall', len(down))}: {listed(down)}")
    return lines(named, toll([one for one in applied if is_of_a_horde(one.target)]))


def _footer(rolled: Blast) -> str:
    peril, bonus, savers = (
        rolled.hazard.peril,
        rolled.hazard.bonus,
        [one.figures for one in rolled.caught],
    )
    if peril is None:
        return ""
    wise = [one for one in savers if one.wisdom and peril in ("spells", "wands")]
    own = {
        one.traits.save_bonus + one.traits.spell_save_bonus * (peril in ("spells", "wands"))
        for one in savers
    }
    return lines(
        small(
            f"{'B/X' if rolled.edition == 'bx' else 'AD&D'} saving throws",
            when(bonus, f"{bonus:+} bonus"),
            *(f"{plain(one.name)} {one.wisdom:+} Wisdom" for one in wise[: SMALLEST_CROWD * 2]),
            *(f"{each:+} for its kind" for each in own if each),
        ),
        effects_on(savers),
    )


def morale_lines(tested: MoraleResult, why: str = "") -> str:
    morale = "Morale" + when(why, f" ({why})")
    rolled = tested.check
    scores = sorted({group.score for group in tested.groups if group.score}, reverse=True)
    figures = ", ".join(f"ML {score}{term(rolled.modifier)}" for score in scores)
    figures = spaced(
        figures,
        *(f"({bonus:+} by a spell)" for bonus in {one.bonus for one in tested.groups} if bonus),
    )
    dice = f"🎲 {pool(rolled.faces)} = **{sum(rolled.faces)}**"
    if len(tested.groups) == 1:
        [group] = tested.groups
        told = [
            # A fight's own check has the board below it to say who they are.
            dotted(
                "Loyalty" if group.is_retainer else morale,
                when(not why, plain(group.name)),
                figures,
            ),
            f"{dice} → {_nerve(group, rolled)}",
        ]
    else:
        each = (f"{plain(group.name)} → {_nerve(group, rolled)}" for group in tested.groups)
        told = [dotted(morale, figures), dice, *each]
    return lines(*told)


def _nerve(group: MoraleGroup, rolled: MoraleCheck) -> str:
    if group.score is None:
        return "no morale score, so no check"
    if group.score == FEARLESS:
        return f"{verdict(True)}: ML {FEARLESS} never checks"
    if group.score == HOPELESS:
        return f"{verdict(False)}: ML {HOPELESS} never fights"
    holds = group.holds(rolled)
    return f"{verdict(holds)}: they {'hold' if holds else 'flee'}"
