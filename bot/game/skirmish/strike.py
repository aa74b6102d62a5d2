"""Single-roll combat: what each face of the d20 means, and a throw resolved from the highest."""

from collections.abc import Iterator, Sequence
from itertools import cycle, groupby, islice
from math import ceil
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game.attack import needs_no_die
from bot.game.casting import Cast, Casting, apply_spell, may_be_cured
from bot.game.character import UNKNOWN_SCORE, Metal
from bot.game.combatant import Combatant
from bot.game.editions import ability_modifier
from bot.game.figures import Figures, ability_for, figures_of
from bot.game.harm import Wound, defence_against, hurt, struck
from bot.game.powers import Rider, riders_of, with_powers
from bot.game.settings import Settings
from bot.game.skirmish import DeclaredSpell, Edge, Order
from bot.game.spells import SPELLBOOK
from bot.game.table import Table
from bot.game.weapons import D6, LEAST_DAMAGE, Damage
from bot.game.words import grouped

Verdict = Literal["miss", "blocked", "hit"]


class Guard(Struct, frozen=True):
    """What a target opposes to a strike. Dice at or under `blocks` are blocked, `exposed` raises
    the striker's score, and a d20 at or under `soaks` halves the damage."""

    blocks: int = 0
    by: Literal["armour", "save", "dodge"] = "armour"
    exposed: int = 0
    soaks: int | None = None


class StrikeResult(Struct, frozen=True):
    """What one die did to one target. `amount` is damage, or hit points if it `heals`.

    It is (`base` + `plus`) × `times`, doubled if `critical`, and halved if it was soaked. A `sure`
    hit needed no die, and a `futile` one was with a weapon that cannot harm the target.
    """

    target: Combatant | None
    guard: Guard
    result: Verdict
    amount: int = 0
    base: int | None = None
    plus: int = 0
    times: int = 1
    critical: bool = False
    heals: bool = False
    soak_die: int | None = None
    sure: bool = False
    futile: bool = False

    @property
    def damage(self) -> int:
        """Healing is negative damage."""
        return -self.amount if self.heals else self.amount

    @property
    def soaked(self) -> bool:
        return self.soak_die is not None and self.soak_die <= (self.guard.soaks or 0)


def score_of(striker: Combatant | None, order: Order, settings: Settings) -> int:
    if order.score is not None or striker is None:
        return order.score or UNKNOWN_SCORE
    figures = figures_of(striker, settings.edition)
    if figures.character_class:
        return figures.score(ability_for(figures.character_class, order.action))
    return min(12 + figures.level, 19)


def base_damage(damage: Damage) -> int:
    two_thirds = ceil(2 * damage.count * damage.sides / 3)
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
        attacks = armed(striker, order, settings).attacks
    else:
        attacks = (D6,)
    routine = islice(cycle(attacks), order.attacks or len(attacks))
    return [None if one.is_nil else base_damage(one) for one in routine]


def armed(striker: Combatant, order: Order, settings: Settings) -> Figures:
    return figures_of(striker, settings.edition, missile=order.action == "missile")


def metal_of(striker: Combatant | None, order: Order, settings: Settings) -> Metal | None:
    if order.action == "spell":
        return "magic"
    return armed(striker, order, settings).metal if striker else None


def heals(striker: Combatant | None, order: Order, target: Combatant | None) -> bool:
    """A spell on an ally heals. A striker with no name is on the party's side."""
    allied = target is not None and target.side == (striker.side if striker else "party")
    return order.action == "spell" and allied


def guard_of(
    striker: Combatant | None, order: Order, target: Combatant | None, settings: Settings
) -> Guard:
    figures = figures_of(target, settings.edition) if target else None
    if order.action == "spell":
        save = figures.spell_guard if figures and not heals(striker, order, target) else 0
        return Guard(save if order.armour is None else order.armour, "save")
    armour = max(0, settings.unarmoured - target.ac) if target else 0
    armour = armour if order.armour is None else order.armour
    if settings.strike_defence == "armour":
        return Guard(armour)
    dodge = ability_modifier(figures.score("dex")) if figures else 0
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
    guard, score = guard_of(striker, order, target, settings), score_of(striker, order, settings)
    impact = StrikeResult(target, guard, judge(die, score, guard, settings))
    impact = replace(impact, heals=heals(striker, order, target))
    if target:
        is_open = order.stands and needs_no_die(target, missile=order.action == "missile")
        if is_open and impact.result != "hit":
            impact = replace(impact, result="hit", amount=base or 0, base=base, sure=True)
        defence = defence_against(metal_of(striker, order, settings), target)
        impact = replace(impact, futile=defence == "proof")
    if impact.result != "hit" or impact.sure or base is None:
        if guard.soaks is not None:
            dice.forgo(1, 20)
        return impact
    natural = die == 20 and settings.strike_crit == "natural-20"
    critical = natural or (die == score + guard.exposed and settings.strike_crit == "exact")
    over = 0 if natural else max(0, die - 10)
    plus = over if settings.strike_damage == "add" else 0
    times = max(1, over) if settings.strike_damage == "multiply" else 1
    amount = (base + plus) * times * (2 if critical else 1)
    soak_die = None if guard.soaks is None else dice.roll(1, 20)[0]
    impact = replace(
        impact, base=base, plus=plus, times=times, critical=critical, soak_die=soak_die
    )
    return replace(impact, amount=(amount + 1) // 2 if impact.soaked else amount)


class Hit(Struct, frozen=True):
    """By the attack at that `place` in a routine. Healing is negative damage."""

    who: Combatant | None
    order: Order
    place: int
    target: Combatant
    damage: int


def wounds_of(hits: Sequence[Hit], settings: Settings, dice: Dice) -> list[Wound]:
    """One for each target."""
    wounds = [
        (_wound(some, settings), [rider for hit in some for rider in _riders(hit, settings)])
        for some in grouped(hits, lambda hit: hit.target.name).values()
    ]
    return with_powers(wounds, settings.edition, dice)


def _harm(hit: Hit, settings: Settings) -> Wound:
    if hit.damage < 0:
        return hurt(hit.target, hit.damage)
    return struck(
        hit.target,
        hit.damage,
        metal_of(hit.who, hit.order, settings),
        melee=hit.order.action == "melee",
    )


def _wound(hits: Sequence[Hit], settings: Settings) -> Wound:
    each = [_harm(hit, settings) for hit in hits]
    if slain := [wound for wound in each if wound.defence == "asleep"]:
        return slain[0]
    defence = next((wound.defence for wound in each if wound.defence), None)
    return replace(hurt(hits[0].target, sum(wound.damage for wound in each)), defence=defence)


def _riders(hit: Hit, settings: Settings) -> list[Rider]:
    if hit.who is None or not hit.order.stands:
        return []
    return riders_of(armed(hit.who, hit.order, settings).traits, [hit.place])


class Striker(Struct, frozen=True):
    """`who` is None for a strike with typed figures and no character."""

    who: Combatant | None
    order: Order


class Strike(Struct, frozen=True):
    """One die on the table, for the attack at that `place` in a routine.

    `discarded` is the other die of an edge. One that was `lost` says to what: "spoiled", "no
    target", or the striker's condition. Of blows that land on someone at once, the last has the
    wound.
    """

    who: Combatant | None
    order: Order
    place: int
    score: int
    base: int | None
    die: int
    discarded: int | None
    lost: str | None = None
    impacts: tuple[StrikeResult, ...] = ()
    wounds: tuple[Wound, ...] = ()
    cast: Cast | None = None

    @property
    def hits(self) -> list[StrikeResult]:
        return [impact for impact in self.impacts if impact.result == "hit"]


def throw(
    table: Table, strikers: Sequence[Striker], dice: Dice, *, retarget: bool
) -> tuple[Table, list[Strike]]:
    def moment(strike: Strike) -> tuple[int, int]:
        lighter_first = table.settings.strike_ties == "lighter"
        return -strike.die, (strike.base or 0) if lighter_first else 0

    thrown = _Throw(table, dice, retarget=retarget)
    # A spell is told after the blows on the same die, since those whom it fells still strike.
    strikes = sorted(
        _roll(table, strikers, dice), key=lambda one: (moment(one), bool(one.order.spell))
    )
    resolved = [one for _, group in groupby(strikes, moment) for one in thrown.resolve(list(group))]
    return thrown.table, resolved


def opponents(who: Combatant | None, table: Table) -> Sequence[Combatant]:
    """Those who can be struck, in the order in which they are chosen."""
    if who and who.side == "foes":
        return table.front_rank()
    return [foe for foe in table.foes if foe.may_act]


def is_open_to(who: Combatant | None, order: Order, target: Combatant) -> bool:
    """Healing reaches those who are down."""
    if order.spell:
        is_healing = SPELLBOOK[order.spell.title].is_friendly
    else:
        is_healing = heals(who, order, target)
    return may_be_cured(target) if is_healing else target.may_be_hit


def _roll(table: Table, strikers: Sequence[Striker], dice: Dice) -> Iterator[Strike]:
    named, settings = table.by_name(), table.settings
    attacks = [
        (one, place, base)
        for one in strikers
        for place, base in enumerate(bases_of(one.who, one.order, settings))
    ]
    faces = iter(dice.roll(sum(2 if one.order.edge else 1 for one, *_ in attacks), 20))
    for striker, place, usual in attacks:
        who, order, base = striker.who, striker.order, usual
        if who and order.stands and table.blesses(who):
            order, base = (
                replace(order, score=score_of(who, order, settings) + 1),
                base and base + 1,
            )
        score, die, discarded = score_of(who, order, settings), next(faces), None
        if order.edge:
            target = named[order.targets[0]] if order.targets else None
            guard = guard_of(who, order, target, settings)
            die, discarded = with_edge([die, next(faces)], order.edge, score, guard, settings)
        yield Strike(who, order, place, score, base, die, discarded)


class _Throw:
    """The table as the dice come up, with who has been shaken so far, and who is out of it."""

    def __init__(self, table: Table, dice: Dice, *, retarget: bool) -> None:
        self.table = table
        self.dice = dice
        self.retarget = retarget
        self.named = table.by_name()
        self.shaken: set[str] = set()
        self.out: dict[str, str] = {}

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
        if who and who.name in self.shaken and order.action == "spell":
            return replace(strike, lost="spoiled")
        if not (targets := self.targets(strike)):
            return replace(strike, lost="no target")
        impacts = (
            strike_result(
                strike.die, strike.base, who, order, target, self.table.settings, self.dice
            )
            for target in targets
        )
        return replace(strike, impacts=tuple(impacts))

    def targets(self, strike: Strike) -> Sequence[Combatant | None]:
        """A spell that the bot plays has its own saves, so nobody blocks its die."""
        who, order = strike.who, strike.order
        if order.spell or not order.targets:
            return [None]
        named = [self.named[name] for name in order.targets]
        if not self.retarget:
            return named
        return [one for one in named if is_open_to(who, order, one)] or opponents(who, self.table)[
            :1
        ]

    def landed(self, strikes: list[Strike]) -> list[Strike]:
        blows, last = [], {}
        for number, one in enumerate(strikes):
            for hit in one.hits:
                if hit.target:
                    blows.append(Hit(one.who, one.order, one.place, hit.target, hit.damage))
                    last[hit.target.name] = number
                    self.shaken |= set() if hit.heals else {hit.target.name}
        wounds = wounds_of(blows, self.table.settings, self.dice)
        self.table = self.table.updated(*(wound.target for wound in wounds))
        return [
            replace(one, wounds=tuple(it for it in wounds if last[it.target.name] == number))
            for number, one in enumerate(strikes)
        ]

    def with_spell(self, strike: Strike) -> Strike:
        if not (strike.order.spell and strike.hits):
            return strike
        self.table, report = apply_spell(
            self.table, self.casting(strike, strike.order.spell), self.dice
        )
        self.shaken |= {*report.shaken}
        return replace(strike, cast=report)

    def casting(self, strike: Strike, declared: DeclaredSpell) -> Casting:
        """If all whom it was aimed at are gone, it finds others."""
        named = self.table.by_name()
        aimed = (named[name] for name in strike.order.targets)
        targets = [one for one in aimed if is_open_to(strike.who, strike.order, one)]
        return Casting(SPELLBOOK[declared.title], strike.who, declared.level, targets)
