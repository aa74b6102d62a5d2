"""How a fight's dice are told: attacks, saves, morale, and how they left everyone."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.dice.source import MOST_DICE_SHOWN
from bot.game.combatant import Combatant
from bot.game.creature import Breath
from bot.game.figures import Someone
from bot.game.foe import Foe, Squad, by_kind, foes_among, headcount, is_of_a_horde
from bot.game.harm import Blast, Hazard, PowerResult, Wound
from bot.game.morale import FEARLESS, MoraleCheck, MoraleGroup, MoraleResult
from bot.game.saves import Save
from bot.game.swarm import FEWEST_ATTACKERS, MOST_IN_MELEE, Swarm, SwarmAttack
from bot.game.weapons import Damage
from bot.game.words import agreeing, counted, noun_for, plural, singular
from bot.ui.text import (
    bold,
    capitalised,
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
    health,
    state_of,
    verdict,
    working,
)


def effect_lines(wound: Wound) -> str:
    return lines(*(_effect(effect, wound) for effect in wound.effects))


def _effect(effect: PowerResult, wound: Wound) -> str:
    name, rider = plain(wound.target.name), plain(effect.rider)
    if effect.outcome == "immune":
        return f"{capitalised(rider)} does not touch {name}"
    if effect.outcome == "drained":
        levels = counted(effect.levels, "level")
        return f"{name} is **drained** of {levels}" if wound.applied else f"It would drain {levels}"
    if not effect.saves:
        return when(not effect.outcome, f"{bold(capitalised(rider))} on {name}: the GM rules")
    return lines(
        f"{name} against {rider} · {save_dice(effect.saves)}",
        when(wound.applied, _duration(effect)),
    )


def save_dice(saves: Sequence[Save]) -> str:
    """One who must make them all."""
    made = [save.die for save in saves if save.made]
    failed = [save.die for save in saves if not save.made]
    dice = spaced(bold(pool(made)), struck_out(pool(failed))) if saves[1:] else bold(saves[0].die)
    need = f"needs {saves[0].need}" if saves[0].need <= 20 else "cannot save"
    return f"{need} 🎲 {dice} → {verdict(not failed)}"


def _duration(effect: PowerResult) -> str:
    if not effect.turns:
        return small(when(effect.outcome == "poisoned", "The GM rules on what the poison does"))
    turns = max(1, effect.turns.total)
    dice = when(effect.turns.pools, f"{effect.turns.expression} 🎲 {working(effect.turns)} = ")
    how_long = "Death in" if effect.outcome == "poisoned" else "For"
    return f"{how_long} {dice}{bold(turns)} {noun_for(turns, 'turn')}"


def reminders(wounds: Sequence[Wound]) -> list[str]:
    return list(dict.fromkeys(_reminder(wound) for wound in wounds if wound.applied))


def _reminder(wound: Wound) -> str:
    target, traits = wound.target, wound.target.traits
    banes = " or ".join(traits.harmed_only_by)
    if wound.defence == "proof":
        return f"The weapon does nothing to {plain(target.name)}: only {banes} can harm it"
    returns = not target.hp and traits.regeneration and traits.regeneration.returns
    return small(
        dotted(
            when(
                wound.defence == "perhaps proof",
                f"Only {banes} can harm it. The damage stands, unless you `/undo`",
            ),
            when(wound.defence == "asleep", "A blow kills a sleeper"),
            when(returns, "It regenerates, and will rise again unless it is burnt"),
        )
    )


HORDE_MARKS = ("paralysed", "poisoned", "petrified")


def wound_lines(wounds: Sequence[Wound]) -> str:
    """The saves that came with these wounds, and how they left everyone."""
    if not wounds:
        return ""
    return lines(*map(effect_lines, wounds), toll(wounds), *reminders(wounds))


def toll(wounds: Sequence[Wound]) -> str:
    """Each by name, or for a horde as a battle would tell it."""
    applied = [wound for wound in wounds if wound.applied and wound.defence != "proof"]
    hordes: dict[str, list[Wound]] = {}
    for wound in applied:
        if isinstance(wound.target, Squad):
            hordes.setdefault(wound.target.kind, []).append(wound)
    named = [wound.target for wound in applied if not is_of_a_horde(wound.target)]
    # A condition after a dot could be read as the next name's.
    join = lines if any(one.side == "party" and afflictions(one) for one in named) else dotted
    return lines(join(*map(health, named)), *(_horde_toll(*horde) for horde in hordes.items()))


def still_afflicted(some: Iterable[Combatant | None], wounds: Sequence[Wound] = ()) -> str:
    """The conditions of those in a roll whose state its wounds do not tell."""
    told = {wound.target.name for wound in wounds if wound.applied}
    others = {one.name: afflictions(one) for one in some if one and one.name not in told}
    return small(*(f"{plain(name)} is {' and '.join(its)}" for name, its in others.items() if its))


def _horde_toll(kind: str, wounds: Sequence[Wound]) -> str:
    fallen = headcount(wound.target for wound in wounds if not wound.target.may_be_hit)
    standing, outcomes = wounds[-1].standing, Counter[str]()
    for wound in wounds:
        outcomes.update({one.outcome: wound.target.count for one in wound.effects if one.outcome})
    return dotted(
        f"**{fallen:,}** {agreeing('fall', fallen)}",
        *(f"{count:,} {bold(what)}" for what, count in outcomes.items() if what in HORDE_MARKS),
        f"{plain(counted(standing, kind))} {agreeing('stand', standing)}",
    )


def swarm_formula(rolled: Swarm) -> str:
    if rolled.blows and not rolled.blows[0].die:
        return "cannot miss"
    return " + ".join(str(formula) for formula, _ in rolled.pools) or f"needs {rolled.need}"


def swarm_dice(rolled: Swarm, unit: str = " damage") -> str:
    total = f"= **{rolled.total}**{unit}"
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


SMALLEST_CROWD = 4


def breathes(foe: Foe) -> str:
    """Of one whose use has been counted."""
    breath = foe.traits.breath or Breath()
    left = when(breath.uses, f"{counted((breath.uses or 0) - foe.breaths, 'breath')} left")
    return dotted(spaced(plain(foe.name), "breathes", plain(breath.element or "")), left)


def saves_in_full(rolled: Blast) -> str:
    states = {one.target.name: state_of(one.target) for one in rolled.wounds if one.applied}
    rows = []
    for name, group in _by_crowd(rolled).items():
        savers, saves = zip(*group, strict=True)
        if _is_a_crowd(savers):
            kinds = by_kind(foes_among(savers))
            own = [
                wound
                for wound in rolled.wounds
                if any(foe.kind in kinds for foe in foes_among([wound.target]))
            ]
            rows += [_crowd(plain(name), saves, rolled.hazard), _fallen(own)]
        else:
            rows += [
                _one(who, save, rolled.hazard, states.get(save.saver.name, ""))
                for who, save in group
            ]
    return lines(_at_stake(rolled.hazard), *rows, *reminders(rolled.wounds), _footer(rolled))


def saves_in_brief(rolled: Blast) -> str:
    saves = _crowd("in all", [save for _, save in rolled.saves], rolled.hazard)
    return lines(_at_stake(rolled.hazard), saves, _fallen(rolled.wounds), _footer(rolled))


def _by_crowd(rolled: Blast) -> dict[str, list[tuple[Someone, Save]]]:
    crowds: dict[str, list[tuple[Someone, Save]]] = {}
    for who, save in rolled.saves:
        name = plural(who.kind) if isinstance(who, Foe) else save.saver.name
        crowds.setdefault(name, []).append((who, save))
    return crowds


def _is_a_crowd(savers: Sequence[Someone]) -> bool:
    if any(isinstance(one, Squad) for one in savers):
        return True
    return len(savers) >= (SMALLEST_CROWD if isinstance(savers[0], Foe) else 2)


def _at_stake(hazard: Hazard) -> str:
    if hazard.damage is None:
        return when(hazard.outcome, f"Whoever fails is {hazard.outcome}")
    dice = "Its hit points" if hazard.is_hit_points else damage_dice(hazard.damage)
    if len(dice) > LONGEST_WORKING:
        dice = f"{hazard.damage.expression} 🎲 …"
    return f"{dice} = **{hazard.full_damage}** damage, halved by a save"


def _one(who: Someone, save: Save, hazard: Hazard, state: str) -> str:
    """With no `state` to end on, a condition goes by the name: it is not this save's doing."""
    before = afflictions(who) if isinstance(who, Combatant) and not state else []
    name = spaced(plain(save.saver.name), when(before, f"({', '.join(map(bold, before))})"))
    is_past_harm = isinstance(who, Combatant) and who.is_lifeless
    takes = when(hazard.damage and not is_past_harm, f"takes {save.share_of(hazard.full_damage)}")
    return dotted(f"{name} {save_dice([save])}", takes, state)


def _crowd(name: str, saves: Sequence[Save], hazard: Hazard) -> str:
    made, failed = Counter[int](), Counter[int]()
    for save in saves:
        (made if save.made else failed)[save.die] += save.count
    count, needs = made.total() + failed.total(), {save.need for save in saves}
    tallied = count > MOST_DICE_SHOWN
    dice = dotted(bold(pool(made, tallied=tallied)), struck_out(pool(failed, tallied=tallied)))

    def told(some: Counter[int], verb: str, damage: int) -> str:
        takes = when(some and hazard.damage, f" and {agreeing('take', some.total())} {damage}")
        return f"**{some.total():,}** {agreeing(verb, some.total())}{takes}"

    return lines(
        dotted(
            f"{count:,} {singular(name) if count == 1 else name}",
            when(len(needs) == 1, f"needs {min(needs)}"),
        ),
        f"🎲 {dice}",
        dotted(
            told(made, "save", hazard.full_damage // 2), told(failed, "fail", hazard.full_damage)
        ),
    )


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
    peril, bonus = rolled.hazard.peril, rolled.hazard.bonus
    wise = [save.saver for _, save in rolled.saves if save.saver.save_bonus(peril)]
    return small(
        f"{'B/X' if rolled.edition == 'bx' else 'AD&D'} saving throws",
        when(bonus, f"{bonus:+} bonus"),
        *(
            f"{plain(one.name)} {one.save_bonus(peril):+} Wisdom"
            for one in wise[: SMALLEST_CROWD * 2]
        ),
    )


def morale_lines(tested: MoraleResult, why: str = "") -> str:
    morale = "Morale" + when(why, f" ({why})")
    rolled = tested.check
    scores = sorted({group.score for group in tested.groups if group.score}, reverse=True)
    figures = ", ".join(f"ML {score}{term(rolled.modifier)}" for score in scores)
    dice = f"🎲 {pool(rolled.faces)} = **{sum(rolled.faces)}**"
    if len(tested.groups) == 1:
        [group] = tested.groups
        told = [
            dotted("Loyalty" if group.is_retainer else morale, plain(group.name), figures),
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
    holds = rolled.holds(group.score)
    return f"{verdict(holds)}: they {'hold' if holds else 'flee'}"
