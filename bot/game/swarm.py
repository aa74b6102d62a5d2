"""Many attacks as one roll of damage: a swarm, or a fighter's cleave."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil
from operator import mul

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import MOST_DICE, Dice
from bot.game.attack import needs_no_die
from bot.game.combatant import Combatant
from bot.game.creature import POWERS_ON_A_HIT, Creature
from bot.game.figures import Figures
from bot.game.foe import first_of, is_of_a_horde
from bot.game.harm import Wound, damage_taken, damaged, defence_against, hits_images
from bot.game.powers import HUG, Rider, riders_of, with_powers
from bot.game.settings import Crits, Settings
from bot.game.weapons import Damage, Source, formula
from bot.game.words import grouped

FEWEST_ATTACKERS = 4
MOST_IN_MELEE = 8
ORDINARY_HIT_POINTS = 4


class Formula(Struct, frozen=True):
    count: int
    sides: int
    modifier: int

    def __str__(self) -> str:
        return formula(self.count, self.sides, self.modifier)


class SwarmAttack(Struct, frozen=True):
    """One attack, rolled the long way. A miss has no faces and a value of 0.

    `attack` is its place in the routine. The helpless are hit with a `die` of 0, which is none.
    """

    die: int
    damage: Damage
    faces: list[int]
    value: int
    hit: bool
    attack: int


class Swarm(Struct, frozen=True):
    """Has `pools` when it was rolled by the formula, and `blows` when it was too small for that."""

    attackers: int
    need: int
    pools: list[tuple[Formula, Counter[int]]]
    blows: list[SwarmAttack]
    total: int


@lru_cache(4096)
def need_for(thac0: int, ac: int) -> int:
    return min(max(thac0 - ac, 2), 20)


def twentieths(attackers: int, need: int, blessed: int) -> int:
    """The hits to be expected, times twenty. A blessing cannot make a natural 1 hit."""
    return attackers * (21 - need) + (blessed if need > 2 else 0)


@lru_cache(4096)
def whole_hits(attackers: int, need: int, blessed: int) -> int:
    """To the nearest whole number, a half rounding down."""
    return (twentieths(attackers, need, blessed) + 9) // 20


def formulas(
    attackers: int, need: int, attacks: Sequence[Damage], blessed: int = 0
) -> list[Formula] | None:
    """A pool for each kind of attack, or None where every d20 must be rolled."""
    kinds = Counter([one for one in attacks if not one.is_nil] or attacks).items()
    if attackers < FEWEST_ATTACKERS or not all(
        whole_hits(attackers * each, need, blessed * each) for _, each in kinds
    ):
        return None
    return [_formula(attackers * each, need, blessed * each, damage) for damage, each in kinds]


def _formula(attackers: int, need: int, blessed: int, damage: Damage) -> Formula:
    hits = whole_hits(attackers, need, blessed)
    rest = (Fraction(twentieths(attackers, need, blessed), 20) - hits) * Fraction(damage.mean)
    toward_zero = ceil(abs(rest) - Fraction(1, 2))
    change = toward_zero if rest > 0 else -toward_zero
    return Formula(hits * damage.count, damage.sides, hits * damage.modifier + change)


def as_d6(damage: Damage) -> Damage:
    """A swarm rolls 1d4 as 1d6-1 and 1d8 as 1d6+1, so that one kind of die serves."""
    if damage.count == 1 and damage.sides in (4, 8):
        return Damage(1, 6, damage.modifier + (damage.sides - 6) // 2)
    return damage


def roll_swarm(
    attackers: int,
    need: int,
    attacks: Sequence[Damage],
    dice: Dice,
    *,
    blessed: int = 0,
    own_dice: bool = False,
    crits: Crits = "none",
) -> Swarm:
    planned = _plan(attackers, need, tuple(attacks), blessed, own_dice)
    if planned is None:
        blows = roll_each(attackers, need, blessed, attacks, dice, crits=crits)
        return _the_long_way(attackers, need, blows)
    pools = [(pool, dice.faces(pool.count, pool.sides)) for pool in planned]
    total = sum(pool.modifier + sum(map(mul, faces, faces.values())) for pool, faces in pools)
    return Swarm(attackers, need, pools, [], max(0, total))


@lru_cache(4096)
def _plan(
    attackers: int, need: int, attacks: tuple[Damage, ...], blessed: int, own_dice: bool
) -> list[Formula] | None:
    rolled_as = [one.as_plain_dice if own_dice else as_d6(one.as_plain_dice) for one in attacks]
    return formulas(attackers, need, rolled_as, blessed)


def _the_long_way(attackers: int, need: int, blows: list[SwarmAttack]) -> Swarm:
    return Swarm(attackers, need, [], blows, sum(blow.value for blow in blows))


def roll_each(
    attackers: int,
    need: int,
    blessed: int,
    attacks: Sequence[Damage],
    dice: Dice,
    *,
    sure: bool = False,
    crits: Crits = "none",
) -> list[SwarmAttack]:
    """All the d20s, the blessed first, and then the damage of each hit. The `sure` need no d20."""
    blows, count = [], attackers * len(attacks)
    for place, die in enumerate([0] * count if sure else dice.roll(count, 20)):
        attacker, attack = divmod(place, len(attacks))
        damage = attacks[attack]
        if sure or (die > 1 and die + (attacker < blessed) >= need):
            critical = crits if die == 20 else "none"
            highest = [damage.sides] * damage.count
            faces = highest if critical == "max" else dice.roll(damage.count, damage.sides)
            value = damage.value(faces) * (2 if critical == "double" else 1)
            blows.append(SwarmAttack(die, damage, faces, value, True, attack))
        else:
            dice.forgo(damage.count, damage.sides)
            blows.append(SwarmAttack(die, damage, [], 0, False, attack))
    return blows


def is_simple(creature: Creature) -> bool:
    """Whether it is the sort of creature that the method was meant for."""
    return creature.hd.to_hit <= 3 and sum(damage.mean for damage in creature.attacks) < 9


class Wave(Struct, frozen=True):
    """Those of one kind who go for one target, or for some of one horde.

    `name` is the attackers' own. `ac` is None when the need was typed. `images` is how many of them
    struck a mirror image, and so are no part of the `swarm`.
    """

    name: str
    attacker: Figures
    targets: Sequence[Combatant]
    ac: int | None
    swarm: Swarm
    images: int = 0


def roll_wave(
    name: str,
    attacker: Figures,
    count: int,
    targets: Sequence[Combatant],
    settings: Settings,
    dice: Dice,
    *,
    ac: int | None = None,
    need: int | None = None,
    blessed: int = 0,
) -> Wave:
    """Those with a power such as poison roll each d20, since every hit calls for a save."""
    missile, attacks = attacker.source.how == "missile", attacker.pooled_attacks
    images, sure = 0, False
    for target in targets[:1]:
        attacker, sure = attacker.against(target), needs_no_die(target, missile=missile)
        ac = target.armour_class(missile=missile) if ac is None else ac
        images = 0 if is_of_a_horde(target) else min(target.images, count)
    count -= images
    need = need_for(attacker.net_thac0, ac or 0) if need is None else need_for(need, 0)
    if (sure or attacker.traits.has_power_on_a_hit) and count * len(attacks) <= MOST_DICE:
        blows = roll_each(count, need, blessed, attacks, dice, sure=sure, crits=settings.crits)
        rolled = _the_long_way(count, need, blows)
    else:
        rolled = roll_swarm(count, need, attacks, dice, blessed=blessed, crits=settings.crits)
    return Wave(name, attacker, targets, ac, rolled, images)


def wounds_from(waves: Sequence[Wave], settings: Settings, dice: Dice) -> list[Wound]:
    """Waves land at once, so a target has one wound from them all."""
    at = grouped((wave for wave in waves if wave.targets), lambda wave: wave.targets[0].name)
    hits: list[tuple[Wound, list[Rider]]] = []
    for landing in at.values():
        targets = landing[0].targets
        if is_of_a_horde(targets[0]):
            hits += [(wound, []) for wound in _wounds_to_a_horde(landing, settings, dice)]
            continue
        wound = hits_images(targets[0], sum(wave.images for wave in landing))
        for source, alike in grouped(landing, lambda wave: wave.attacker.source).items():
            damage = sum(wave.swarm.total for wave in alike)
            wound = wound.then(damaged(wound.target, damage, source, settings, dice))
        hits.append((wound, [rider for wave in landing for rider in _riders(wave)]))
    return with_powers(hits, settings, dice)


def _wounds_to_a_horde(waves: list[Wave], settings: Settings, dice: Dice) -> list[Wound]:
    horde = waves[0].targets
    harmful = [one for one in waves if defence_against(one.attacker.source, horde[0]) != "immune"]
    waves = harmful or waves
    damage = sum(wave.swarm.total for wave in waves)
    blows = sum(blow.hit for wave in waves for blow in wave.swarm.blows)
    return _cut_through(horde, damage, blows, waves[0].attacker.source, settings, dice)


def _riders(wave: Wave) -> list[Rider]:
    traits, blows, each = wave.attacker.traits, wave.swarm.blows, len(wave.attacker.attacks)
    if not (traits.riders or traits.hug):
        return []
    if wave.swarm.pools:
        routine = riders_of(traits, range(len(traits.riders)))
        return [rider for rider in routine if rider.name not in (*POWERS_ON_A_HIT, HUG)]
    by_attacker = (blows[first : first + each] for first in range(0, len(blows), each))
    return [
        rider
        for own in by_attacker
        for rider in riders_of(traits, [one.attack for one in own if one.hit])
    ]


def cleave_through(
    fighter: Figures,
    attacks: int,
    ac: int,
    foes: Sequence[Combatant],
    settings: Settings,
    dice: Dice,
) -> tuple[Swarm, list[Wound]]:
    need = need_for((fighter.against(foes[0]) if foes else fighter).net_thac0, ac)
    weapon, crits = fighter.pooled_attacks, settings.crits
    if foes and needs_no_die(foes[0], missile=False):
        rolled = _the_long_way(attacks, need, roll_each(attacks, need, 0, weapon, dice, sure=True))
    else:
        rolled = roll_swarm(attacks, need, weapon, dice, own_dice=True, crits=crits)
    if foes and foes[0].images:
        return rolled, [hits_images(one, attacks) for one in first_of(foes, 1)]
    wounds = _cut_through(foes, rolled.total, len(rolled.blows), fighter.source, settings, dice)
    return rolled, wounds


def _cut_through(
    foes: Sequence[Combatant],
    damage: int,
    blows: int,
    source: Source,
    settings: Settings,
    dice: Dice,
) -> list[Wound]:
    """The damage fells them in turn, and the rest wounds the next. Sleepers take a blow each.

    Each wound reports the whole damage, since its own share would give away the foe's hit points.
    """

    def strike(some: Iterable[Combatant], amount: int) -> list[Wound]:
        return [damaged(one, amount, source, settings, dice) for one in some]

    if not foes or (defence := defence_against(source, foes[0])) == "immune":
        return strike(first_of(foes, 1), damage)
    alike = [one for one in foes if one.is_helpless == foes[0].is_helpless]
    if foes[0].status == "asleep":
        sleepers = (one for one in alike if one.status == "asleep")
        return strike(first_of(sleepers, max(1, blows)), damage)
    wounds, left = [], damage
    for foe in alike:
        enough = foe.hp * (2 if defence == "half" else 1)
        felled = min(foe.count, left // enough)
        wounds += strike(first_of([foe], felled), enough)
        left -= felled * enough
        if felled < foe.count:
            wounds += strike(first_of([foe], min(1, left)), left)
            break
    whole = damage_taken(foes[0], damage, source)
    return [replace(wound, damage=whole) if wound.damage else wound for wound in wounds]
