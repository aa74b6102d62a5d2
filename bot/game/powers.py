"""Monsters' powers: what a hit does besides its damage, breath and regeneration."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import roll
from bot.dice.source import Dice
from bot.game.combatant import Combatant, is_immune, killed_by_poison, with_status
from bot.game.creature import DRAIN, PARALYSIS, PETRIFICATION, POISON, Breath, Creature, Traits
from bot.game.editions import Peril
from bot.game.effects import TURN
from bot.game.figures import Figures, figures_of
from bot.game.foe import Foe, foes_among
from bot.game.harm import Hazard, PowerResult, Wound, damaged
from bot.game.saves import roll_saves
from bot.game.settings import Edition, Settings
from bot.game.weapons import Damage, Source

_SAVED_AGAINST: dict[str, tuple[Peril, str]] = {
    PARALYSIS: ("paralysis", "paralysed"),
    POISON: ("poison", "poisoned"),
    PETRIFICATION: ("petrification", "petrified"),
}
HUG = "hug"


class Rider(Struct, frozen=True):
    """What a hit does besides damage, such as poison. The attacker's `traits` have its details."""

    name: str
    traits: Traits


def riders_of(traits: Traits, hits: Collection[int], earlier: Collection[int] = ()) -> list[Rider]:
    """`hits` are the places in the monster's routine of its attacks that have just hit one target.

    A hug takes both of the first two, of which one may have hit `earlier` in the round.
    """
    riders = [Rider(name, traits) for attack in hits for name in traits.riders_of(attack)]
    if traits.hug and {0, 1} <= {*hits, *earlier} and {0, 1} & {*hits}:
        riders.append(Rider(HUG, traits))
    return riders


def with_powers(
    hits: Sequence[tuple[Wound, Sequence[Rider]]], settings: Settings, dice: Dice
) -> list[Wound]:
    """Each wound, with what its riders did. Every save is rolled first, and then durations."""
    if not any(riders for _, riders in hits):
        return [wound for wound, _ in hits]
    saved = [
        [
            (rider, _save_against(wound, rider, often, settings.edition, dice))
            for rider, often in Counter(riders).items()
        ]
        for wound, riders in hits
    ]
    wounds = []
    for (first, _), results in zip(hits, saved, strict=True):
        wound = first
        for rider, rolled in results:
            if rolled and rider.traits.hug and rider.name == HUG:
                wound = _hugged(wound, rider.traits.hug, rolled.levels, settings, dice)
            elif rolled:
                target, result = _applied(wound.target, rider, rolled, dice)
                wound = replace(wound, target=target, powers=[*wound.powers, result])
        wounds.append(wound)
    return wounds


def _hugged(wound: Wound, damage: Damage, hugs: int, settings: Settings, dice: Dice) -> Wound:
    thrown = roll(replace(damage, count=damage.count * hugs).expression, dice)
    hug = Wound(wound.target, 0, [PowerResult(HUG, outcome="hugged", roll=thrown)])
    # The hug harms the target only if the claws could.
    source = Source(metal="plain" if wound.defence == "immune" else "magic")
    return wound.then(hug).then(damaged(wound.target, thrown.total, source, settings, dice))


def _save_against(
    wound: Wound, rider: Rider, hits: int, edition: Edition, dice: Dice
) -> PowerResult | None:
    """Rolls a save for each hit, unless the damage has already felled the target."""
    target = wound.target
    if wound.defence == "immune" and not wound.damage:
        return None
    if rider.name not in _SAVED_AGAINST:
        levels = {DRAIN: rider.traits.drains * hits, HUG: hits * bool(rider.traits.hug)}
        return PowerResult(rider.name, levels=levels.get(rider.name, 0)) if target.is_up else None
    peril, status = _SAVED_AGAINST[rider.name]
    saver = figures_of(target, edition)
    is_spared = is_immune(target, status) or _is_spared_by_a_ghoul(target, saver, rider)
    if is_spared or not target.is_up or target.status == status == "paralysed":
        _forgo(Damage(1, 20), hits, dice)
        _forgo(_duration(rider), hits, dice)
        return PowerResult(rider.name, outcome="immune") if is_spared and target.is_up else None
    bonus = rider.traits.poison.modifier if rider.name == POISON else 0
    return PowerResult(rider.name, roll_saves([saver] * hits, peril, bonus, dice))


def _is_spared_by_a_ghoul(target: Combatant, saver: Figures, rider: Rider) -> bool:
    terms = rider.traits.paralysis
    is_elf = "elf" in saver.levels or any(foe.kind == "elf" for foe in foes_among([target]))
    is_large = saver.creature is not None and saver.creature.hd.is_larger_than_an_ogre
    is_spared = (is_elf and terms.spares_elves) or (is_large and terms.spares_the_large)
    return rider.name == PARALYSIS and is_spared


def _applied(
    target: Combatant, rider: Rider, rolled: PowerResult, dice: Dice
) -> tuple[Combatant, PowerResult]:
    if rolled.levels and target.is_up:
        lesser = target.drained(rolled.levels) or with_status(target, "dead")
        return lesser, replace(rolled, outcome="drained")
    lasts = _duration(rider)
    if all(save.made for save in rolled.saves) or not target.may_be_hit:
        _forgo(lasts, len(rolled.saves), dice)
        return target, rolled
    turns = roll(lasts.expression, dice) if lasts else None
    _forgo(lasts, len(rolled.saves) - 1, dice)
    kills_at_once = rider.name == POISON and rider.traits.poison.deadly and not lasts
    status = "dead" if kills_at_once else _SAVED_AGAINST[rider.name][1]
    seconds = TURN * max(1, turns.total) if turns else None
    target = killed_by_poison(target) if kills_at_once else with_status(target, status, seconds)
    return target, replace(rolled, outcome=status, roll=turns)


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
    hazard = Hazard(
        "petrification" if breath.outcome == "petrified" else "breath",
        None if breath.outcome else roll(amount, dice),
        source=breath_source(foe.creature, breath),
        outcome=breath.outcome,
        is_hit_points=not breath.damage,
    )
    return after_breathing(foe, breath), hazard


def breath_source(creature: Creature, breath: Breath) -> Source:
    """Breath counts as magic. One that deals hit points counts as a die for each Hit Die."""
    dice = breath.damage.count if breath.damage else creature.hd.whole
    return Source("other", "magic", breath.element, dice=dice)


def after_breathing(foe: Foe, breath: Breath) -> Foe:
    return foe if breath.uses is None else replace(foe, breaths=foe.breaths + 1)


def regenerated(foe: Foe) -> Foe:
    """As a round ends. What was burnt stays lost, and the GM raises whoever is down."""
    power = foe.traits.regeneration
    if not (power and foe.may_be_hit and foe.hp < foe.max_hp):
        return foe
    foe = replace(foe, hurt_for=min(foe.hurt_for + 1, power.delay))
    if foe.hurt_for < power.delay:
        return foe
    return replace(foe, hp=max(foe.hp, min(foe.hp + power.per_round, foe.max_hp - foe.burnt)))
