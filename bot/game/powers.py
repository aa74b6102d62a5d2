"""Monsters' powers: what a hit does besides its damage, breath and regeneration."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import roll
from bot.dice.source import Dice
from bot.game.combatant import Combatant, is_immune, with_status
from bot.game.creature import DRAIN, PARALYSIS, PETRIFICATION, POISON, Breath, Traits
from bot.game.editions import Peril
from bot.game.figures import Figures, figures_of
from bot.game.foe import Foe, foes_among
from bot.game.harm import Hazard, PowerResult, Wound
from bot.game.saves import roll_saves
from bot.game.settings import Edition
from bot.game.weapons import Damage

_SAVED_AGAINST: dict[str, tuple[Peril, str]] = {
    PARALYSIS: ("paralysis", "paralysed"),
    POISON: ("poison", "poisoned"),
    PETRIFICATION: ("petrification", "petrified"),
}


class Rider(Struct, frozen=True):
    """`traits` are its owner's, which give its terms."""

    name: str
    traits: Traits


def riders_of(traits: Traits, hits: Iterable[int]) -> list[Rider]:
    """`hits` are the places, in the monster's routine, of the attacks that hit."""
    return [Rider(name, traits) for attack in hits for name in traits.riders_of(attack)]


def with_powers(
    hits: Sequence[tuple[Wound, Sequence[Rider]]], edition: Edition, dice: Dice
) -> list[Wound]:
    """Each wound, once its riders have had their way: every save is rolled, and then durations."""
    tried = [
        [
            (rider, _tried(wound, rider, often, edition, dice))
            for rider, often in Counter(riders).items()
        ]
        for wound, riders in hits
    ]
    wounds = []
    for (wound, _), trials in zip(hits, tried, strict=True):
        target, effects = wound.target, []
        for rider, trial in trials:
            if trial:
                target, effect = _suffered(target, rider, trial, dice)
                effects.append(effect)
        wounds.append(replace(wound, target=target, effects=effects) if effects else wound)
    return wounds


def _tried(
    wound: Wound, rider: Rider, hits: int, edition: Edition, dice: Dice
) -> PowerResult | None:
    """A save for each hit. Whoever the damage has felled is past them."""
    target = wound.target
    if rider.name not in _SAVED_AGAINST:
        levels = rider.traits.drains * hits if rider.name == DRAIN else 0
        return PowerResult(rider.name, levels=levels) if target.hp else None
    peril, status = _SAVED_AGAINST[rider.name]
    saver = figures_of(target, edition)
    is_spared = is_immune(target, status) or _is_a_spared_elf(target, saver, rider)
    if is_spared or not target.hp or target.status == status == "paralysed":
        _forgo(Damage(1, 20), hits, dice)
        _forgo(_duration(rider), hits, dice)
        return PowerResult(rider.name, outcome="immune") if is_spared and target.hp else None
    bonus = rider.traits.poison.modifier if rider.name == POISON else 0
    return PowerResult(rider.name, roll_saves([saver] * hits, peril, bonus, dice))


def _is_a_spared_elf(target: Combatant, saver: Figures, rider: Rider) -> bool:
    is_elf = "elf" in saver.levels or any(foe.kind == "elf" for foe in foes_among([target]))
    return is_elf and rider.name == PARALYSIS and rider.traits.paralysis.spares_elves


def _suffered(
    target: Combatant, rider: Rider, trial: PowerResult, dice: Dice
) -> tuple[Combatant, PowerResult]:
    if trial.levels and target.hp:
        lesser = target.drained(trial.levels) or with_status(target, "dead")
        return lesser, replace(trial, outcome="drained")
    lasts = _duration(rider)
    if all(save.made for save in trial.saves) or not target.may_be_hit:
        _forgo(lasts, len(trial.saves), dice)
        return target, trial
    turns = roll(lasts.expression, dice) if lasts else None
    _forgo(lasts, len(trial.saves) - 1, dice)
    kills_at_once = rider.name == POISON and rider.traits.poison.deadly and not lasts
    status = "dead" if kills_at_once else _SAVED_AGAINST[rider.name][1]
    target = with_status(target, status, max(1, turns.total) if turns else None)
    return target, replace(trial, outcome=status, turns=turns)


def _duration(rider: Rider) -> Damage | None:
    terms = rider.traits
    return {PARALYSIS: terms.paralysis.turns, POISON: terms.poison.onset}.get(rider.name)


def _forgo(pool: Damage | None, times: int, dice: Dice) -> None:
    if pool:
        for _ in range(times):
            dice.forgo(pool.count, pool.sides)


def breath_left(foe: Foe) -> Breath | None:
    breath = foe.traits.breath
    return breath if breath and (breath.uses is None or foe.breaths < breath.uses) else None


def breathe(foe: Foe, breath: Breath, dice: Dice) -> tuple[Foe, Hazard]:
    """The foe with a use counted, and what its victims save against."""
    amount = breath.damage.expression if breath.damage else foe.hp
    damage = None if breath.outcome else roll(amount, dice)
    hazard = Hazard(
        "breath",
        damage,
        element=breath.element,
        outcome=breath.outcome,
        is_hit_points=not breath.damage,
    )
    return after_breathing(foe, breath), hazard


def after_breathing(foe: Foe, breath: Breath) -> Foe:
    return foe if breath.uses is None else replace(foe, breaths=foe.breaths + 1)


def regenerated(foe: Foe, rounds_wounded: int) -> Foe:
    """At a round's start. What was burnt stays lost, and the GM raises whoever is down."""
    power = foe.traits.regeneration
    if not (power and foe.may_be_hit) or rounds_wounded < power.delay:
        return foe
    return replace(foe, hp=max(foe.hp, min(foe.hp + power.per_round, foe.max_hp - foe.burnt)))
