"""Attacks with a d20: by To Roll 20, by THAC0 or by the matrix, and what the hits do."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import Expression, Roll, pools_in, roll
from bot.dice.source import Dice
from bot.game import limits
from bot.game.combatant import Combatant
from bot.game.editions import Thac0Rule
from bot.game.figures import Figures, Someone, figures_of
from bot.game.foe import one_by_one
from bot.game.harm import Wound, struck
from bot.game.powers import Rider, riders_of, with_powers
from bot.game.settings import Settings, ToHitMethod
from bot.game.table import Table
from bot.game.weapons import LEAST_DAMAGE

D20 = range(1, 21)
NATURALS = (1, 20)


class AttackRoll(Struct, frozen=True):
    """Without an AC, `hit` means that the die hits some normal armour. The helpless need no die."""

    die: int | None
    hit: bool
    damage: Roll | None

    @property
    def dealt(self) -> int:
        return max(LEAST_DAMAGE, self.damage.total) if self.damage else 0


def total_needed(thac0: int, ac: int, method: ToHitMethod, settings: Settings) -> int:
    """What the die and its bonus must reach. Only the matrix bends the plain difference."""
    difference = thac0 - ac
    if method != "matrix" or settings.edition == "2e":
        return difference
    if settings.edition == "bx":
        return min(max(difference, 2), 20)
    return difference if difference <= 20 else max(20, difference - 5)


def thac0_rule(method: ToHitMethod) -> Thac0Rule:
    return "to-roll-20" if method == "to-roll-20" else "book"


def is_natural(die: int, settings: Settings) -> bool:
    """Whether this die decides the matter by itself."""
    return die in NATURALS and settings.edition != "1e"


def is_hit(die: int, bonus: int, needed: int, *, naturals: bool = True) -> bool:
    if naturals and die in NATURALS:
        return die == 20
    return die + bonus >= needed


def hits(die: int, attacker: Figures, ac: int, method: ToHitMethod, settings: Settings) -> bool:
    needed = total_needed(attacker.thac0, ac, method, settings)
    return is_hit(die, attacker.bonus, needed, naturals=is_natural(die, settings))


def needs(attacker: Figures, ac: int, method: ToHitMethod, settings: Settings) -> int | None:
    """The lowest bare die that hits, if any does."""
    enough = total_needed(attacker.thac0, ac, method, settings) - attacker.bonus
    dice = D20[min(max(enough, 1), 20) - 1 :]
    return next((die for die in dice if hits(die, attacker, ac, method, settings)), None)


def chance_of(need: int | None) -> int:
    return 5 * (21 - need) if need else 0


def best_ac(die: int, attacker: Figures, settings: Settings) -> int | None:
    """The best AC that this die hits, if it hits even the unarmoured."""
    armours = range(-limits.ARMOUR_CLASS, settings.unarmoured + 1)
    place = bisect_left(
        armours, True, key=lambda ac: hits(die, attacker, ac, settings.method, settings)
    )
    return armours[place] if place < len(armours) else None


def damage_of(attacker: Figures) -> list[Expression | None]:
    return [None if one.is_nil else one.expression for one in attacker.attacks]


def roll_attack(
    attacker: Figures,
    ac: int | None,
    damage: Sequence[Expression | None],
    settings: Settings,
    dice: Dice,
) -> list[AttackRoll]:
    """One d20 for each entry of `damage`, and then the damage of each hit."""
    thrown = zip(dice.roll(len(damage), 20), damage, strict=True)
    return [attack_roll(die, attacker, ac, blow, settings, dice) for die, blow in thrown]


def attack_roll(
    die: int | None,
    attacker: Figures,
    ac: int | None,
    blow: Expression | None,
    settings: Settings,
    dice: Dice,
) -> AttackRoll:
    armour = settings.unarmoured if ac is None else ac
    hit = die is None or hits(die, attacker, armour, settings.method, settings)
    if blow is not None and not hit:
        for pool in pools_in(blow):
            dice.forgo(pool.count, pool.sides)
    return AttackRoll(die, hit, roll(blow, dice) if hit and blow is not None else None)


class Attack(Struct, frozen=True):
    """The rolls that went at one target, who is here as they were before."""

    attacker: Figures
    target: Combatant
    ac: int
    rolls: list[AttackRoll]
    wound: Wound


def figures_now(
    table: Table, who: Someone, rule: Thac0Rule = "book", *, missile: bool = False
) -> Figures:
    """Their figures, with any blessing."""
    own = figures_of(who, table.settings.edition, rule, missile=missile)
    if not (isinstance(who, Combatant) and table.blesses(who)):
        return own
    attacks = tuple(replace(one, modifier=one.modifier + 1) for one in own.attacks)
    return replace(own, bonus=own.bonus + 1, attacks=attacks)


def needs_no_die(target: Combatant, *, missile: bool) -> bool:
    return target.traits.always_hit or (target.is_helpless and not missile)


def attack(
    attacker: Figures,
    targets: Sequence[Combatant],
    settings: Settings,
    dice: Dice,
    *,
    missile: bool = False,
    blows: Sequence[Expression | None] | None = None,
    ac: int | None = None,
) -> list[Attack]:
    """The attacks move on as each target drops. `blows` and `ac` stand over the usual ones."""
    blows = damage_of(attacker) if blows is None else blows
    waiting = one_by_one(targets, len(blows))
    attacks: list[Attack] = []
    d20s: list[int] = []
    riders: list[list[Rider]] = []
    for place, blow in enumerate(blows):
        if not attacks or (waiting and not attacks[-1].wound.target.hp):
            target = waiting.pop(0)
            armour = target.ac if ac is None else ac
            attacks.append(Attack(attacker, target, armour, [], Wound(target, 0)))
            riders.append([])
        now = attacks[-1]
        is_sure = needs_no_die(now.target, missile=missile)
        d20s = d20s or ([] if is_sure else dice.roll(len(blows) - place, 20))
        die = d20s.pop(0) if d20s else None
        now.rolls.append(
            attack_roll(None if is_sure else die, attacker, now.ac, blow, settings, dice)
        )
        damage = sum(one.dealt for one in now.rolls)
        wound = struck(now.target, damage, attacker.metal, melee=not missile)
        attacks[-1] = replace(now, wound=wound)
        riders[-1] += riders_of(attacker.traits, [place] if now.rolls[-1].hit else [])
    if not any(riders):
        return attacks
    hits = [(one.wound, its) for one, its in zip(attacks, riders, strict=True)]
    wounds = with_powers(hits, settings.edition, dice)
    return [replace(one, wound=wound) for one, wound in zip(attacks, wounds, strict=True)]
