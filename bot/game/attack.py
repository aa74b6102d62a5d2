"""Attacks with a d20: by To Roll 20, by THAC0 or by the matrix, and what the hits do."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import Expression, Operation, Roll, pools_in, roll
from bot.dice.source import Dice, SystemDice
from bot.game import limits
from bot.game.combatant import Anyone, Combatant, with_effects, without_effects
from bot.game.editions import Thac0Rule
from bot.game.figures import Figures
from bot.game.foe import Squad, foes_among, is_of_a_horde, one_by_one
from bot.game.harm import Wound, damage_taken, damaged, hits_images, is_slain_asleep
from bot.game.powers import riders_of, with_powers
from bot.game.settings import Crits, Settings, ToHitMethod
from bot.game.table import Table
from bot.game.weapons import LEAST_DAMAGE


class AttackRoll(Struct, frozen=True):
    """Without an AC, `hit` means that the die hits some normal armour. The helpless need no die.

    A natural 20 is `critical` at a table that has such a rule.
    """

    die: int | None
    hit: bool
    damage: Roll | None
    critical: Crits = "none"

    @property
    def dealt(self) -> int:
        times = 2 if self.critical == "double" else 1
        return times * max(LEAST_DAMAGE, self.damage.total) if self.damage else 0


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


def needs(attacker: Figures, ac: int, method: ToHitMethod, settings: Settings) -> int | None:
    """The lowest bare die that hits, if any does."""
    enough = total_needed(attacker.thac0, ac, method, settings) - attacker.bonus
    if settings.has_naturals:
        return min(max(enough, 2), 20)
    return max(enough, 1) if enough <= 20 else None


def hits(die: int, attacker: Figures, ac: int, settings: Settings) -> bool:
    need = needs(attacker, ac, settings.method, settings)
    return need is not None and die >= need


def chance_of(need: int | None) -> int:
    return 5 * (21 - need) if need else 0


def best_ac(die: int, attacker: Figures, settings: Settings) -> int | None:
    """The best AC that this die hits, if it hits even the unarmoured."""
    armours = range(-limits.ARMOUR_CLASS, settings.unarmoured + 1)
    place = bisect_left(armours, True, key=lambda ac: hits(die, attacker, ac, settings))
    return armours[place] if place < len(armours) else None


def damage_of(attacker: Figures) -> list[Expression | None]:
    """For each of their attacks, or None for one that does no damage."""
    return [
        None if one.is_nil else with_extra(one.expression, attacker) for one in attacker.attacks
    ]


def with_extra(damage: Expression, attacker: Figures) -> Expression:
    return Operation(damage, "+", extra.expression) if (extra := attacker.extra_damage) else damage


def roll_attack(
    attacker: Figures,
    ac: int | None,
    damage: Sequence[Expression | None],
    settings: Settings,
    dice: Dice,
) -> list[AttackRoll]:
    """One d20 for each entry of `damage`, and then the damage of each hit."""
    thrown = zip(dice.roll(len(damage), 20), damage, strict=True)
    return [_attack_roll(die, attacker, ac, blow, settings, dice) for die, blow in thrown]


def _attack_roll(
    die: int | None,
    attacker: Figures,
    ac: int | None,
    blow: Expression | None,
    settings: Settings,
    dice: Dice,
) -> AttackRoll:
    armour = settings.unarmoured if ac is None else ac
    hit = die is None or hits(die, attacker, armour, settings)
    if blow is None:
        return AttackRoll(die, hit, None)
    critical = settings.crits if hit and die == 20 else "none"
    if critical == "max" and any(pool.explodes for pool in pools_in(blow)):
        critical = "none"
    if hit and critical != "max":
        return AttackRoll(die, hit, roll(blow, dice), critical)
    for pool in pools_in(blow):
        dice.forgo(pool.count, pool.sides)
    return AttackRoll(die, hit, roll(blow, _HighestFaces()) if hit else None, critical)


class _HighestFaces(SystemDice):
    def roll(self, count: int, sides: int) -> list[int]:
        return [sides] * count


class Attack(Struct, frozen=True):
    """The rolls that went at one target, who is here as they were before."""

    attacker: Figures
    target: Combatant
    ac: int
    need: int | None
    rolls: list[AttackRoll]
    wound: Wound

    @property
    def dealt(self) -> int:
        return sum(one.dealt for one in self.rolls)


def needs_no_die(target: Combatant, *, missile: bool) -> bool:
    return target.traits.always_hit or (target.is_helpless and not missile)


def attack(
    attacker: Figures,
    targets: Sequence[Combatant],
    settings: Settings,
    dice: Dice,
    *,
    blows: Sequence[Expression | None] | None = None,
    ac: int | None = None,
) -> list[Attack]:
    """Attacks move on to the next target as each drops. `blows` and `ac` override the usual."""
    blows = damage_of(attacker) if blows is None else blows
    source, missile = attacker.source, attacker.source.how == "missile"
    waiting, made = one_by_one(targets, len(blows)), list[Attack]()
    places: list[list[int]] = []  # For each target, which attacks of the routine hit.
    d20s: list[int] = []
    for place, blow in enumerate(blows):
        if not made or (waiting and _fells(made[-1])):
            target = waiting.pop(0)
            armour = target.armour_class(missile=missile) if ac is None else ac
            own = attacker.against(target)
            need = needs(own, armour, settings.method, settings)
            made.append(Attack(own, target, armour, need, [], Wound(target, 0)))
            places.append([])
        now = made[-1]
        if now.wound.target.images:
            made[-1] = replace(now, wound=now.wound.then(hits_images(now.wound.target, 1)))
            continue
        is_sure = needs_no_die(now.target, missile=missile)
        d20s = d20s or ([] if is_sure else dice.roll(len(blows) - place, 20))
        die = d20s.pop(0) if d20s else None
        rolled = _attack_roll(None if is_sure else die, now.attacker, now.ac, blow, settings, dice)
        now.rolls.append(rolled)
        places[-1] += [place] * rolled.hit
    hit = [
        one.wound.then(damaged(one.wound.target, one.dealt, source, settings, dice)) for one in made
    ]
    riders = [riders_of(attacker.traits, its) for its in places]
    wounds = with_powers(list(zip(hit, riders, strict=True)), settings, dice)
    return [replace(one, wound=wound) for one, wound in zip(made, wounds, strict=True)]


def _fells(made: Attack) -> bool:
    source, target = made.attacker.source, made.target
    enough = 1 if is_slain_asleep(target, source) else target.hp
    return damage_taken(target, made.dealt, source) >= enough


def of_its_kind(table: Table, first: Combatant) -> list[Combatant]:
    """A target and then its fellows, for blows that move on."""
    kinds = {foe.kind for foe in foes_among([first])}
    fellows = [foe for foe in table.all_foes if foe.kind in kinds and foe.may_be_hit]
    if isinstance(first, Squad):
        return sorted(
            fellows, key=lambda foe: not (isinstance(foe, Squad) and foe.origin == first.origin)
        )
    return [first, *(foe for foe in fellows if foe != first)]


def after_attacking(who: Anyone, targets: Iterable[Combatant] = ()) -> Anyone:
    """They are no longer invisible, nor warded against an enchanted creature that they attack."""
    if who.traits.to_hit_only == "first attack" and not is_of_a_horde(who):
        who = replace(who, has_attacked=True)
    if not who.effects:
        return who
    who = without_effects(who, lambda one: one.gives == "invisibility")
    if any(one.traits.enchanted for one in targets):
        broken = (
            replace(one, gives=None) if one.gives == "evil ward" else one for one in who.effects
        )
        return with_effects(who, broken)
    return who


def attacks_made(table: Table, who: Iterable[Combatant], targets: Sequence[Combatant]) -> Table:
    """The table once these have attacked."""
    names = {one.name for one in who if one.effects or one.traits.to_hit_only}
    now = (one for one in table.combatants if one.name in names)
    return table.updated(*(after_attacking(one, targets) for one in now)) if names else table
