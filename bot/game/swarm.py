"""Many attacks as one roll of damage: a swarm, or a fighter's cleave."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil
from operator import mul

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import MOST_DICE, Dice
from bot.game.attack import is_hit, needs_no_die
from bot.game.character import Metal
from bot.game.combatant import Combatant
from bot.game.creature import POWERS_ON_A_HIT, Creature
from bot.game.foe import first_of, is_of_a_horde
from bot.game.harm import Wound, defence_against, struck
from bot.game.powers import Rider, riders_of, with_powers
from bot.game.settings import Edition
from bot.game.weapons import Damage, formula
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
    need = thac0 - ac
    return need if 2 <= need <= 20 else min(max(need, 2), 20)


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
) -> Swarm:
    planned = _plan(attackers, need, tuple(attacks), blessed, own_dice)
    if planned is None:
        return the_long_way(attackers, need, roll_each(attackers, need, blessed, attacks, dice))
    pools = [(pool, dice.faces(pool.count, pool.sides)) for pool in planned]
    total = sum(pool.modifier + sum(map(mul, faces, faces.values())) for pool, faces in pools)
    return Swarm(attackers, need, pools, [], max(0, total))


@lru_cache(4096)
def _plan(
    attackers: int, need: int, attacks: tuple[Damage, ...], blessed: int, own_dice: bool
) -> list[Formula] | None:
    rolled_as = attacks if own_dice else [as_d6(damage) for damage in attacks]
    return formulas(attackers, need, rolled_as, blessed)


def the_long_way(attackers: int, need: int, blows: list[SwarmAttack]) -> Swarm:
    return Swarm(attackers, need, [], blows, sum(blow.value for blow in blows))


def roll_each(
    attackers: int,
    need: int,
    blessed: int,
    attacks: Sequence[Damage],
    dice: Dice,
    *,
    sure: bool = False,
) -> list[SwarmAttack]:
    """All the d20s, the blessed first, and then the damage of each hit. The `sure` need no d20."""
    blows, count = [], attackers * len(attacks)
    for place, die in enumerate([0] * count if sure else dice.roll(count, 20)):
        attacker, attack = divmod(place, len(attacks))
        damage = attacks[attack]
        if sure or is_hit(die, 1 if attacker < blessed else 0, need):
            faces = dice.roll(damage.count, damage.sides)
            blows.append(SwarmAttack(die, damage, faces, damage.value(faces), True, attack))
        else:
            dice.forgo(damage.count, damage.sides)
            blows.append(SwarmAttack(die, damage, [], 0, False, attack))
    return blows


def is_simple(creature: Creature) -> bool:
    """Whether it is the sort of creature that the method was meant for."""
    return creature.hd.to_hit <= 3 and sum(damage.mean for damage in creature.attacks) < 9


class Wave(Struct, frozen=True):
    """Those of one kind who go for one target, or for some of one horde.

    `name` is the attackers' own. `ac` is None when the need was typed.
    """

    name: str
    creature: Creature
    targets: Sequence[Combatant]
    ac: int | None
    swarm: Swarm


def roll_wave(
    count: int,
    creature: Creature,
    need: int,
    targets: Sequence[Combatant],
    dice: Dice,
    *,
    missile: bool = False,
    blessed: int = 0,
) -> Swarm:
    """A power needs to know of each hit, so its owners roll the long way, up to a limit."""
    sure = bool(targets) and needs_no_die(targets[0], missile=missile)
    if (sure or creature.traits.has_power_on_a_hit) and count * len(creature.attacks) <= MOST_DICE:
        return the_long_way(
            count, need, roll_each(count, need, blessed, creature.attacks, dice, sure=sure)
        )
    return roll_swarm(count, need, creature.attacks, dice, blessed=blessed)


def wounds_from(
    waves: Sequence[Wave], edition: Edition, dice: Dice, *, missile: bool = False
) -> list[Wound]:
    """Waves land at once, so a target has one wound from them all."""
    at = grouped((wave for wave in waves if wave.targets), lambda wave: wave.targets[0].name)
    hits: list[tuple[Wound, list[Rider]]] = []
    for landing in at.values():
        targets, damage = landing[0].targets, sum(wave.swarm.total for wave in landing)
        if is_of_a_horde(targets[0]):
            blows = [blow for wave in landing for blow in wave.swarm.blows]
            cut = cut_through(targets, damage, sum(blow.hit for blow in blows), None)
            hits += [(wound, []) for wound in cut]
        else:
            riders = [rider for wave in landing for rider in _riders(wave)]
            hits.append((struck(targets[0], damage, None, melee=not missile), riders))
    return with_powers(hits, edition, dice)


def _riders(wave: Wave) -> list[Rider]:
    traits = wave.creature.traits
    if wave.swarm.blows:
        return riders_of(traits, (blow.attack for blow in wave.swarm.blows if blow.hit))
    routine = riders_of(traits, range(len(traits.riders)))
    return [rider for rider in routine if rider.name not in POWERS_ON_A_HIT]


def cleave_through(
    attacks: int,
    need: int,
    weapon: Sequence[Damage],
    metal: Metal | None,
    foes: Sequence[Combatant],
    dice: Dice,
) -> tuple[Swarm, list[Wound]]:
    if foes and needs_no_die(foes[0], missile=False):
        rolled = the_long_way(attacks, need, roll_each(attacks, need, 0, weapon, dice, sure=True))
    else:
        rolled = roll_swarm(attacks, need, weapon, dice, own_dice=True)
    return rolled, cut_through(foes, rolled.total, len(rolled.blows), metal) if foes else []


def cut_through(
    foes: Sequence[Combatant], damage: int, blows: int, metal: Metal | None
) -> list[Wound]:
    """The damage fells them in turn, and the rest wounds the next. Sleepers take a blow each.

    Each wound tells of the whole of it: what was left would give away a foe's hit points.
    """
    if defence_against(metal, foes[0]) == "proof":
        return [struck(one, damage, metal) for one in first_of(foes, 1)]
    alike = [one for one in foes if one.is_helpless == foes[0].is_helpless]
    if foes[0].status == "asleep":
        sleepers = first_of((one for one in alike if one.status == "asleep"), max(1, blows))
        return [struck(one, damage, metal) for one in sleepers]
    wounds, left = [], damage
    for foe in alike:
        felled = min(foe.count, left // foe.hp)
        wounds += [struck(some, foe.hp, metal) for some in first_of([foe], felled)]
        left -= felled * foe.hp
        if felled < foe.count:
            wounds += [struck(one, left, metal) for one in first_of([foe], 1) if left]
            break
    return [replace(wound, damage=damage) if wound.damage else wound for wound in wounds]
