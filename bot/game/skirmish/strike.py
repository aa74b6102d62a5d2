"""Single-roll combat: what each face of the d20 means, and a throw resolved from the highest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, groupby, islice
from math import ceil
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game.attack import attacks_made, needs_no_die
from bot.game.casting import Cast, Casting, after_casting, apply_spell, hit_dice_of, is_of_use
from bot.game.character import UNKNOWN_SCORE, Character
from bot.game.combatant import Combatant
from bot.game.editions import ability_modifier
from bot.game.effects import gives
from bot.game.figures import Figures, ability_for, figures_of
from bot.game.harm import Wound, damaged, disrupted_by, hits_images, hurt
from bot.game.kind import has_a_spell_to_cast
from bot.game.powers import Rider, riders_of, with_powers
from bot.game.settings import Settings
from bot.game.skirmish import DeclaredSpell, Edge, Order
from bot.game.spells import levels_of, spell_named
from bot.game.table import Table
from bot.game.weapons import D6, LEAST_DAMAGE, Damage, Source

Verdict = Literal["miss", "blocked", "hit"]


class Guard(Struct, frozen=True):
    """A target's defence. A die at or under `blocks` is blocked.

    Where the table plays with dodging, poor Dexterity leaves them `exposed`, which raises the
    striker's score, and their armour halves the damage on a second d20 at or under `soaks`.
    """

    blocks: int = 0
    by: Literal["armour", "save", "dodge"] = "armour"
    exposed: int = 0
    soaks: int | None = None


class StrikeResult(Struct, frozen=True):
    """What one die did to one target. `amount` is damage, or hit points if it `heals`.

    It is (`base` + `plus`) × `times`, doubled if `critical`, and halved if it was soaked. A `sure`
    hit needed no die, and one at an `image` destroyed a mirror image. `taken` is what
    the target's defences let through.
    """

    target: Combatant | None
    guard: Guard
    verdict: Verdict
    amount: int = 0
    base: int | None = None
    plus: int = 0
    times: int = 1
    critical: bool = False
    heals: bool = False
    soak_die: int | None = None
    sure: bool = False
    image: bool = False
    taken: int | None = None

    @property
    def soaked(self) -> bool:
        return self.soak_die is not None and self.soak_die <= (self.guard.soaks or 0)


def score_of(
    striker: Combatant | None, order: Order, target: Combatant | None, settings: Settings
) -> int:
    """The number to roll at or under, with any bonus from effects or from a monster's nature."""
    if order.score or striker is None:
        score = order.score or UNKNOWN_SCORE
    elif isinstance(striker, Character):
        score = striker.score(ability_for(striker.character_class, order.action))
    else:
        score = min(12 + hit_dice_of(striker).whole, 19)
    if striker and order.stands and striker.traits.to_hit:
        own = armed(striker, order, settings)
        score += own.against(target).bonus - target.traits.to_be_hit if target else own.bonus
    elif striker and order.stands:
        score += sum(one.to_hit for one in striker.effects)
    return max(1, score)


def base_damage(damage: Damage) -> int:
    two_thirds = ceil(2 * (damage.most - damage.modifier) / 3)
    return max(LEAST_DAMAGE, two_thirds + damage.modifier)


def bases_of(striker: Combatant | None, order: Order, settings: Settings) -> list[int | None]:
    """The base damage of each attack. One that deals none has None."""
    if order.action == "other":
        return []
    if order.damage:
        attacks = order.damage
    elif order.action == "spell":
        return [None] * (order.attacks or 1)
    elif striker:
        attacks = armed(striker, order, settings).pooled_attacks
    else:
        attacks = (D6,)
    routine = islice(cycle(attacks), order.attacks or len(attacks))
    return [None if one.is_nil else base_damage(one) for one in routine]


def armed(striker: Combatant, order: Order, settings: Settings) -> Figures:
    return figures_of(striker, settings.edition, missile=order.action == "missile")


def source_of_strike(striker: Combatant | None, order: Order, settings: Settings) -> Source:
    if order.action == "spell":
        return Source("spell", "magic", order.element)
    plain = Source("missile" if order.action == "missile" else "melee")
    own = armed(striker, order, settings).source if striker else plain
    return replace(own, metal=order.metal, element=order.element) if order.metal else own


def heals(striker: Combatant | None, order: Order, target: Combatant | None) -> bool:
    """A spell on an ally heals. A striker with no name is on the party's side."""
    allied = target is not None and target.side == (striker.side if striker else "party")
    return order.action == "spell" and allied


def guard_of(
    striker: Combatant | None, order: Order, target: Combatant | None, settings: Settings
) -> Guard:
    character = target if isinstance(target, Character) else None
    if order.action == "spell":
        save = character.save if character and not heals(striker, order, target) else 0
        return Guard(save if order.armour is None else order.armour, "save")
    armour = order.armour or 0
    if target and order.armour is None:
        ac = target.armour_class(missile=order.action == "missile") + target.traits.to_be_hit
        armour = max(0, settings.unarmoured - ac)
    if settings.strike_defence == "armour":
        return Guard(armour)
    dodge = ability_modifier(character.score("dex")) if character else 0
    return Guard(max(0, dodge), "dodge", max(0, -dodge), armour)


def judge(die: int, score: int, guard: Guard, settings: Settings) -> Verdict:
    if die == 20 and settings.strike_crit == "natural-20":
        return "hit"
    if die > score + guard.exposed:
        return "miss"
    return "blocked" if die <= guard.blocks else "hit"


def with_edge(
    pair: list[int], edge: Edge, score: int, guard: Guard, settings: Settings
) -> list[int]:
    """The die that is kept, then the other. Best is the higher hit, then blocked, then a miss."""

    def worth(die: int) -> tuple[int, int]:
        result = judge(die, score, guard, settings)
        return get_args(Verdict).index(result), -die if result == "miss" else die

    return sorted(pair, key=worth, reverse=edge == "advantage")


def strike_result(
    die: int,
    base: int | None,
    striker: Combatant | None,
    order: Order,
    target: Combatant | None,
    settings: Settings,
    dice: Dice,
) -> StrikeResult:
    guard = guard_of(striker, order, target, settings)
    score = score_of(striker, order, target, settings)
    verdict = judge(die, score, guard, settings)
    result = StrikeResult(target, guard, verdict, heals=heals(striker, order, target))
    if target and order.stands:
        if target.images:
            return replace(result, verdict="miss", image=True)
        if verdict != "hit" and needs_no_die(target, missile=order.action == "missile"):
            result = replace(result, verdict="hit", amount=base or 0, base=base, sure=True)
    if result.verdict != "hit" or result.sure or base is None:
        if guard.soaks is not None:
            dice.forgo(1, 20)
        return result
    natural = die == 20 and settings.strike_crit == "natural-20"
    critical = natural or (die == score + guard.exposed and settings.strike_crit == "exact")
    over = 0 if natural else max(0, die - 10)
    plus = over if settings.strike_damage == "add" else 0
    times = max(1, over) if settings.strike_damage == "multiply" else 1
    amount = (base + plus) * times * (2 if critical else 1)
    soak_die = None if guard.soaks is None else dice.roll(1, 20)[0]
    result = replace(
        result, base=base, plus=plus, times=times, critical=critical, soak_die=soak_die
    )
    return replace(result, amount=(amount + 1) // 2 if result.soaked else amount)


class Striker(Struct, frozen=True):
    """`who` is None for a strike with typed figures and no character."""

    who: Combatant | None
    order: Order


class Strike(Struct, frozen=True):
    """One die on the table, for the attack at that `place` in a routine.

    `discarded` is the other die of an edge. `lost` is why it did not count: "spoiled", "no target",
    or the striker's condition. When several blows hit one target at once, the last has the wound.
    """

    who: Combatant | None
    order: Order
    place: int
    score: int
    base: int | None
    die: int
    discarded: int | None
    lost: str | None = None
    results: tuple[StrikeResult, ...] = ()
    wounds: tuple[Wound, ...] = ()
    cast: Cast | None = None

    @property
    def hits(self) -> list[StrikeResult]:
        return [result for result in self.results if result.verdict == "hit"]


def resolve_strikes(
    table: Table, strikers: Sequence[Striker], dice: Dice, *, retarget: bool
) -> tuple[Table, list[Strike]]:
    def moment(strike: Strike) -> tuple[int, int]:
        lighter_first = table.settings.strike_ties == "lighter"
        return -strike.die, (strike.base or 0) if lighter_first else 0

    resolver = _Resolver(table, dice, retarget=retarget)
    # A spell is told after the blows on the same die, since those whom it fells still strike.
    strikes = sorted(
        _roll(table, strikers, dice), key=lambda one: (moment(one), bool(one.order.spell))
    )
    resolved = [
        one for _, group in groupby(strikes, moment) for one in resolver.resolve(list(group))
    ]
    return resolver.table, resolved


def opponents(who: Combatant | None, table: Table) -> Sequence[Combatant]:
    """Those who can be struck, in the order in which they are chosen."""
    if who and who.side == "foes":
        front = table.front_rank()
        return [one for one in front if not gives(one.effects, "invisibility")] or front
    able = [foe for foe in table.foes if foe.may_act]
    return [foe for foe in able if not has_a_spell_to_cast(foe)] or able


def is_open_to(who: Combatant | None, order: Order, target: Combatant) -> bool:
    """Healing reaches those who are down."""
    if order.spell:
        spell = casting_of(order.spell, who).spell
        return not target.absence and (target.may_be_hit or is_of_use(spell, who, target))
    if heals(who, order, target) or order.action == "other":
        return not (target.absence or target.is_lifeless)
    return target.may_be_hit


def casting_of(
    declared: DeclaredSpell, caster: Combatant | None, targets: Sequence[Combatant] = ()
) -> Casting:
    spell = declared.terms.applied_to(spell_named(declared.title, levels_of(caster)))
    return Casting(spell, caster, declared.level, targets, declared.scroll, declared.terms)


def _roll(table: Table, strikers: Sequence[Striker], dice: Dice) -> Iterator[Strike]:
    named, settings = table.by_name(), table.settings
    attacks = [
        (one, place, base)
        for one in strikers
        for place, base in enumerate(bases_of(one.who, one.order, settings))
    ]
    faces = iter(dice.roll(sum(2 if one.order.edge else 1 for one, *_ in attacks), 20))
    for striker, place, base in attacks:
        who, order = striker.who, striker.order
        target = named.get(order.targets[0]) if order.targets else None
        score, die, discarded = score_of(who, order, target, settings), next(faces), None
        if order.edge:
            guard = guard_of(who, order, target, settings)
            die, discarded = with_edge([die, next(faces)], order.edge, score, guard, settings)
        yield Strike(who, order, place, score, base, die, discarded)


class _Resolver:
    """The table as each die is settled, with who has been hit so far and who has dropped."""

    def __init__(self, table: Table, dice: Dice, *, retarget: bool) -> None:
        self.table = table
        self.dice = dice
        self.retarget = retarget
        self.named = table.by_name()
        self.shaken: set[str] = set()
        self.out: dict[str, str] = {}
        # The places in its routine at which each striker has hit each target, for a hug.
        self.hits: defaultdict[tuple[str, str], list[int]] = defaultdict(list)

    def resolve(self, strikes: list[Strike]) -> list[Strike]:
        """All of these happen at once: each sees the table as it was before any of them."""
        before = self.named
        strikes = [self.with_spell(one) for one in self.landed([*map(self.attempt, strikes)])]
        self.named = self.table.by_name()
        self.out |= {
            name: one.condition
            for name, one in self.named.items()
            if before[name].may_act and not one.may_act
        }
        return strikes

    def attempt(self, strike: Strike) -> Strike:
        who, order = strike.who, strike.order
        if who and who.name in self.out:
            return replace(strike, lost=self.out[who.name])
        is_silenced = who and gives(self.named[who.name].effects, "silence")
        if who and order.action == "spell" and (who.name in self.shaken or is_silenced):
            return replace(strike, lost="spoiled")
        if not (targets := self.targets(strike)):
            return replace(strike, lost="no target")
        settings, dice = self.table.settings, self.dice
        results = (
            strike_result(strike.die, strike.base, who, order, one, settings, dice)
            for one in targets
        )
        return replace(strike, results=tuple(results))

    def targets(self, strike: Strike) -> Sequence[Combatant | None]:
        """A spell that the bot plays has its own saves, so nobody blocks its die."""
        who, order = strike.who, strike.order
        if order.spell or not order.targets:
            return [None]
        named = [self.named[name] for name in order.targets]
        if not self.retarget:
            return named
        still_there = [one for one in named if is_open_to(who, order, one)]
        return still_there or opponents(who, self.table)[:1]

    def landed(self, strikes: list[Strike]) -> list[Strike]:
        """Each target takes one wound from all of these, which goes on the last strike at them."""
        wounds: dict[str, tuple[Wound, list[Rider]]] = {}
        told, last = [], {}
        for number, one in enumerate(strikes):
            results = []
            for result in one.results:
                taken = None
                if result.target and (result.verdict == "hit" or result.image):
                    name = result.target.name
                    so_far, riders = wounds.get(name) or (Wound(result.target, 0), [])
                    wound = self.harm(one, result, so_far.target)
                    wounds[name] = so_far.then(wound), riders + self.riders(one, result)
                    last[name] = number
                    taken = wound.damage if wound.defence in ("immune", "half") else None
                results.append(replace(result, taken=taken))
            told.append(replace(one, results=tuple(results)))
        dealt = with_powers(list(wounds.values()), self.table.settings, self.dice)
        self.shaken |= {*disrupted_by(dealt)}
        self.table = self.table.updated(*(wound.target for wound in dealt))
        for one in (one for one in told if one.who and one.order.stands and not one.lost):
            targets = [result.target for result in one.results if result.target]
            self.table = attacks_made(self.table, filter(None, [one.who]), targets)
        return [
            replace(one, wounds=tuple(it for it in dealt if last[it.target.name] == number))
            for number, one in enumerate(told)
        ]

    def harm(self, strike: Strike, result: StrikeResult, target: Combatant) -> Wound:
        settings = self.table.settings
        if result.image:
            return hits_images(target, 1)
        if result.heals:
            return hurt(target, -result.amount, settings, self.dice)
        source = source_of_strike(strike.who, strike.order, settings)
        return damaged(target, result.amount, source, settings, self.dice)

    def riders(self, strike: Strike, result: StrikeResult) -> list[Rider]:
        if not (strike.who and strike.order.stands and result.target) or result.image:
            return []
        if not (any(strike.who.traits.riders) or strike.who.traits.hug):
            return []
        earlier = self.hits[strike.who.name, result.target.name]
        traits = armed(strike.who, strike.order, self.table.settings).traits
        riders = riders_of(traits, [strike.place], earlier)
        earlier.append(strike.place)
        return riders

    def with_spell(self, strike: Strike) -> Strike:
        """A spell is spent even if it fails. If its targets are gone, it finds others."""
        if not (strike.order.spell and strike.who):
            return strike
        named = self.table.by_name()
        aimed = (named[name] for name in strike.order.targets)
        targets = [one for one in aimed if is_open_to(strike.who, strike.order, one)]
        casting = casting_of(strike.order.spell, caster := named[strike.who.name], targets)
        if not strike.hits:
            caster = after_casting(caster, casting, self.table.settings.edition)
            self.table = self.table.updated(caster)
            return strike
        self.table, report = apply_spell(self.table, casting, self.dice)
        self.shaken |= {*report.shaken}
        return replace(strike, cast=report)
