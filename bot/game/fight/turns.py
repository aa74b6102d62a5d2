"""A side's turn in a fight: who has yet to act, at whom, and what they do if nobody says."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game.attack import Attack, attack, attacks_made, thac0_rule
from bot.game.casting import Cast, apply_spell, foes_spell
from bot.game.character import Character
from bot.game.classes import cleaving_level
from bot.game.clock import Aftermath, TimePassed
from bot.game.combatant import Camp, Combatant, risen
from bot.game.creature import Creature
from bot.game.effects import gives
from bot.game.fight import Fight, FightAction, FightOrders
from bot.game.figures import Figures, figures_of
from bot.game.foe import Foe, first_of, foes_among, is_of_a_horde
from bot.game.harm import Blast, Wound, blast, disrupted_by, landed, worst_dying
from bot.game.morale import MoraleResult
from bot.game.powers import breath_left, breathe
from bot.game.spells import prepared_left
from bot.game.swarm import (
    FEWEST_ATTACKERS,
    Swarm,
    Wave,
    cleave_through,
    roll_wave,
    wounds_from,
)
from bot.game.table import Table
from bot.game.words import plural
from bot.refusal import RefusalError

Losses = Literal["first death", "a quarter out", "half out"]


class RoundBegan(Struct, frozen=True):
    round: int
    initiative: tuple[int, int]
    always_first: Camp | None


class AttacksMade(Struct, frozen=True):
    """`wounds` are those that were felt."""

    attacks: Sequence[Attack]
    wounds: Sequence[Wound]
    missile: bool


class Cleaved(Struct, frozen=True):
    fighter: Character
    swarm: Swarm
    wounds: Sequence[Wound]


class SwarmAttacked(Struct, frozen=True):
    wave: Wave
    wounds: Sequence[Wound]
    missile: bool


class Breathed(Struct, frozen=True):
    foe: Foe
    blast: Blast


class BreathRoll(Struct, frozen=True):
    """A foe's die for whether it breathes, which it does on `chance` or under."""

    foe: Foe
    chance: int
    die: int


class Held(Struct, frozen=True):
    """They do nothing, by choice or because they are `behind` with nothing to shoot."""

    who: Sequence[Combatant]
    behind: bool = False


class Bound(Struct, frozen=True):
    who: Character
    patient: Character


class Paused(Struct, frozen=True):
    """Play to the end has stopped, since these are down to half their hit points."""

    who: Sequence[Combatant]


class LastBlows(Struct, frozen=True):
    """After a tie the foes strike as they began the round, which is not as they now are."""


class CrowdedOut(Struct, frozen=True):
    count: int


class MoraleChecked(Struct, frozen=True):
    losses: Losses
    tested: MoraleResult


class OutOfTurn(Struct, frozen=True):
    """A typed roll that stands, though it is not their turn or they are acting `again`."""

    who: Combatant
    again: bool


class Stalemate(Struct, frozen=True):
    rounds: int


Event = (
    RoundBegan
    | AttacksMade
    | Cleaved
    | SwarmAttacked
    | Breathed
    | BreathRoll
    | Held
    | LastBlows
    | CrowdedOut
    | Bound
    | Paused
    | Cast
    | TimePassed
    | MoraleChecked
    | OutOfTurn
    | Stalemate
    | Aftermath
)

START = "/fight start foes:4 orcs"


def fight_of(table: Table) -> Fight:
    if table.fight is None:
        raise RefusalError("There is no fight here.", START)
    return table.fight


def running_fight(table: Table) -> Fight:
    if (fight := fight_of(table)).ending:
        raise RefusalError("That fight is over.", START)
    return fight


class FightInPlay:
    def __init__(self, table: Table, dice: Dice) -> None:
        self.table, self.dice = table, dice
        self.events: list[Event] = []

    @property
    def fight(self) -> Fight:
        return fight_of(self.table)

    def note(self, **changes: object) -> None:
        self.table = replace(self.table, fight=replace(self.fight, **changes))

    def figures(self, who: Combatant, *, missile: bool = False) -> Figures:
        settings = self.table.settings
        return figures_of(who, settings.edition, thac0_rule(settings.method), missile=missile)

    def strike(self, who: Combatant, targets: Sequence[Combatant], *, missile: bool) -> None:
        made = attack(self.figures(who, missile=missile), targets, self.table.settings, self.dice)
        self.events.append(AttacksMade(made, self.land([one.wound for one in made]), missile))
        self.table = attacks_made(self.table, [who], targets)

    def land(self, wounds: Sequence[Wound]) -> list[Wound]:
        self.table, felt = landed(self.table, wounds)
        casters = (one for one in felt if one.target.side == "party" or one.target.spells)
        self.shake(disrupted_by(one for one in casters if not is_of_a_horde(one.target)))
        return felt

    def shake(self, names: Iterable[str]) -> None:
        if new := [name for name in dict.fromkeys(names) if name not in self.fight.shaken]:
            self.note(shaken=(*self.fight.shaken, *new))


def yet_to_act(table: Table) -> list[Character]:
    fight = fight_of(table)
    if fight.ending or fight.turn != "party":
        return []
    return [one for one in table.party if one.name not in fight.acted and one.may_act]


def awaited(table: Table) -> list[Character]:
    """Those whose players are due. A retainer is waited for only when nobody else can lead."""
    fight = fight_of(table)
    finished = {None, *(one.player for one in table.party if one.name in fight.finished)}
    return [
        one
        for one in yet_to_act(table)
        if one.player not in finished and not (one.retainer and _has_a_leader(table, one.player))
    ]


def _has_a_leader(table: Table, player: int | None) -> bool:
    return any(one.player == player and one.may_act and not one.retainer for one in table.party)


def party_is_done(table: Table) -> bool:
    """Whether the last player has acted, or there is nobody left to act or to fight."""
    acted = fight_of(table).acted
    if not yet_to_act(table) or not table.able_foes:
        return True
    return not awaited(table) and any(one.player for one in table.party if one.name in acted)


def aimed_at(table: Table, name: str) -> list[Foe]:
    """One foe, or all of a kind with the helpless last."""
    present = [foe for foe in table.all_foes if foe.may_be_hit]
    named = [foe for foe in present if foe.name == name and not is_of_a_horde(foe)]
    kind = [foe for foe in present if foe.kind == name]
    return named or sorted(kind, key=lambda foe: not foe.may_act)


def orders_of(table: Table, who: Character) -> FightOrders:
    return fight_of(table).orders.get(who.name, FightOrders())


def targets_of(table: Table, who: Character, *, to_cleave: bool = False) -> list[Foe]:
    """The target and then its fellows: the one that was chosen, or else the first foe."""
    able = sorted(table.able_foes, key=lambda foe: stays_behind(table, foe))
    ordered = orders_of(table, who).target
    first = next(
        (
            foe
            for foe in (*(aimed_at(table, ordered) if ordered else ()), *able)
            if not to_cleave or is_small(foe)
        ),
        None,
    )
    if first is None:
        return []
    return [first, *(foe for foe in able if foe.kind == first.kind and foe != first)]


def stays_behind(table: Table, foe: Foe) -> bool:
    """A foe with a spell to cast keeps behind its fellows."""
    if not foe.spells or is_of_a_horde(foe) or not prepared_left(foe):
        return False
    return foes_spell(foe, table) is not None


def is_small(foe: Foe) -> bool:
    return foe.creature.hd.to_hit == 1


def is_a_fighter(who: Character) -> bool:
    return bool(cleaving_level(who.levels))


def unable_to(who: Character, action: FightAction | None) -> str | None:
    """Why not, as the end of a sentence."""
    if action == "missile" and not who.missile:
        return "has no missile weapon"
    return (
        "is no fighter, and cannot cleave" if action == "cleave" and not is_a_fighter(who) else None
    )


def play_the_rest(play: FightInPlay) -> None:
    """By standing orders, for as long as there is anyone to fight."""
    holding, behind = [], []
    front = [one.name for one in play.table.front_rank()]
    for who in yet_to_act(play.table):
        if not play.table.able_foes:
            break
        targets, ordered = targets_of(play.table, who), orders_of(play.table, who).action
        if ordered == "bind" and not any(one.dying for one in play.table.party):
            ordered = None
        if ordered == "hold":
            holding.append(who)
        elif action := ordered or _usual(who, targets[0], in_front=who.name in front):
            take_action(play, who, action, targets)
        else:
            behind.append(who)
    play.events += [one for one in (Held(holding), Held(behind, behind=True)) if one.who]


def _usual(who: Character, target: Foe, *, in_front: bool) -> FightAction | None:
    if not in_front:
        return "missile" if who.missile else None
    return "cleave" if is_of_a_horde(target) else "melee"


def take_action(
    play: FightInPlay, who: Character, action: FightAction, targets: Sequence[Foe]
) -> None:
    """A cleave that they cannot make is a plain attack."""
    if action == "hold":
        play.events.append(Held([who]))
    elif action == "cleave" and is_a_fighter(who) and is_small(targets[0]):
        rolled, wounds = cleave_through(
            play.figures(who),
            cleaving_level(who.levels),
            targets[0].armour_class(),
            targets,
            play.table.settings,
            play.dice,
        )
        play.events.append(Cleaved(who, rolled, play.land(wounds)))
        play.table = attacks_made(play.table, [who], targets)
    elif action == "bind" and (patient := worst_dying(play.table.party)):
        play.table = play.table.updated(risen(patient, patient.hp))
        play.events.append(Bound(who, patient))
    else:
        play.strike(who, targets, missile=action == "missile")


_NO_LIMIT = 10**18


class Attackers(Struct, frozen=True):
    """So many like this foe, with their orders and, once they are spread, their `target`."""

    foe: Foe
    count: int
    orders: FightOrders
    target: str = ""

    @property
    def is_missile(self) -> bool:
        return self.orders.action == "missile"


def foes_to_act(table: Table) -> list[Attackers]:
    """After a tie they are as they began the round, whatever has befallen them since."""
    fight = fight_of(table)
    charges = [
        Attackers(
            replace(foe, hp=fight.ready.get(foe.name, foe.hp)),
            1,
            fight.orders.get(foe.name, FightOrders()),
        )
        for foe in table.foes
        if (foe.may_act or foe.name in fight.ready) and foe.name not in fight.acted
    ]
    standing = hordes_standing(table)
    left = (standing | Counter(fight.hordes_ready)) - Counter(fight.hordes_acted)
    for place, horde in enumerate(table.hordes):
        # Two hordes of one kind share its count, and the last takes what the first leaves.
        standing[horde.kind] -= horde.standing
        count = max(0, left[horde.kind] - standing[horde.kind])
        left[horde.kind] -= count
        if count:
            orders = fight.horde_orders.get(horde.kind, FightOrders())
            charges.append(Attackers(horde.squads(place)[-1].some(1), count, orders))
    return charges


def hordes_standing(table: Table) -> Counter[str]:
    standing = Counter[str]()
    for horde in table.hordes:
        standing[horde.kind] += horde.standing
    return +standing


class Spread:
    """How many are on each character this turn. Missiles take up no room."""

    def __init__(self) -> None:
        self._melee, self._missiles = Counter[str](), Counter[str]()

    def over(self, table: Table, charges: Sequence[Attackers]) -> list[Attackers]:
        """Those with a target are placed first, and then the strongest, but their order is kept."""
        by_claim = sorted(
            enumerate(charges),
            key=lambda each: (each[1].orders.target is None, -each[1].foe.creature.hd.to_hit),
        )
        placed = {place: self.place(table, charge) for place, charge in by_claim}
        return [one for place in sorted(placed) for one in placed[place]]

    def place(self, table: Table, charge: Attackers) -> list[Attackers]:
        """Whoever finds no room is left out."""
        fight, missile = fight_of(table), charge.is_missile
        crowds, most = (self._missiles, _NO_LIMIT) if missile else (self._melee, fight.frontage)
        reached = [one for one in table.party if one.may_act] if missile else table.front_rank()
        reached = [one for one in reached if not gives(one.effects, "invisibility")] or reached
        ordered = [one for one in table.party if one.name == charge.orders.target]
        dealt = _deal(charge.count, [one.name for one in ordered if one.may_be_hit], crowds, most)
        dealt += _deal(charge.count - dealt.total(), _in_turn(reached, fight.round), crowds, most)
        return [replace(charge, count=count, target=name) for name, count in dealt.items()]


def _in_turn(reached: Sequence[Character], round_number: int) -> list[str]:
    """The deal begins one further on each round, so that an odd foe is not always the first's."""
    names = [one.name for one in reached]
    start = (round_number - 1) % max(1, len(names))
    return names[start:] + names[:start]


def _deal(count: int, names: Sequence[str], crowds: Counter[str], most: int) -> Counter[str]:
    """To the least crowded first, a whole level at a time."""
    dealt = Counter[str]()
    while (
        count and (sizes := sorted({crowds[name] for name in names} | {most})) and sizes[0] < most
    ):
        takers = [name for name in names if crowds[name] == sizes[0]][:count]
        each = min(sizes[1] - sizes[0], count // len(takers))
        for name in takers:
            crowds[name] += each
            dealt[name] += each
        count -= each * len(takers)
    return dealt


EVEN_CHANCE = 3
# More of a horde than this on one character are told as one roll, whatever they are.
MOST_ONE_BY_ONE = 8


def play_the_foes(play: FightInPlay) -> None:
    """Their spells come first, and so count for the blows that follow."""
    casters = [one for one in foes_to_act(play.table) if one.foe.spells]
    done = {one.foe.name for one in casters if _casts(play, one)}
    armed = [
        one for one in foes_to_act(play.table) if _is_armed(one.foe) and one.foe.name not in done
    ]
    charges = [one for one in armed if one.orders.action != "hold"]
    spread = Spread()
    placed = spread.over(play.table, charges)
    crowded_out = sum(one.count for one in charges) - sum(one.count for one in placed)
    waiting = deque(_in_swarms(placed) if play.table.settings.swarms == "auto" else placed)
    if waiting and _has_changed_since_the_tie(play):
        play.events.append(LastBlows())
    while waiting and any(one.may_act for one in play.table.party):
        charge = waiting.popleft()
        target = next(one for one in play.table.party if one.name == charge.target)
        if not (target.may_be_hit if charge.orders.target == target.name else target.may_act):
            waiting.extendleft(reversed(spread.place(play.table, charge)))
        elif _is_a_swarm(charge.foe.creature, charge.count) or charge.count > MOST_ONE_BY_ONE:
            _swarm(play, charge, target)
        else:
            if charge.count > 1:
                waiting.appendleft(replace(charge, count=charge.count - 1))
            _one(play, charge, target)
    if holding := [one for one in armed if one.orders.action == "hold"]:
        play.events.append(Held([_as_many(one) for one in holding]))
    if crowded_out:
        play.events.append(CrowdedOut(crowded_out))


def _casts(play: FightInPlay, charge: Attackers) -> bool:
    """Whether a spell takes its turn.

    One that was hit this round waits, if it has anyone to hide behind.
    """
    if not charge.foe.spells or charge.orders.action or is_of_a_horde(charge.foe):
        return False
    [foe] = foes_among([play.table.by_name()[charge.foe.name]])
    if not foe.may_act or not (casting := foes_spell(foe, play.table)):
        return False
    if foe.name not in play.fight.shaken:
        play.table, cast = apply_spell(play.table, casting, play.dice)
        play.shake(name for name in cast.shaken if name in play.table.by_name())
        play.events.append(cast)
    elif any(not stays_behind(play.table, one) for one in play.table.able_foes):
        play.events.append(Held([foe]))
    else:
        return False
    return True


def _has_changed_since_the_tie(play: FightInPlay) -> bool:
    """Whether any who strike are out of the fight, or will breathe for hit points they lost."""
    fight = play.fight
    return bool(Counter(fight.hordes_ready) - hordes_standing(play.table)) or any(
        not foe.may_act or (foe.traits.breath and foe.hp != fight.ready[foe.name])
        for foe in play.table.foes
        if foe.name in fight.ready
    )


def _is_armed(foe: Foe) -> bool:
    return not foe.creature.is_harmless or foe.traits.breath is not None


def _as_many(charge: Attackers) -> Foe:
    return replace(charge.foe, size=charge.count) if is_of_a_horde(charge.foe) else charge.foe


def _is_a_swarm(creature: Creature, count: int) -> bool:
    traits = creature.traits
    has_a_power = (
        any(traits.riders) or traits.breath or traits.regeneration or traits.harmed_only_by
    )
    is_simple = creature.hd.to_hit <= 3 and len(creature.attacks) == 1 and not has_a_power
    return is_simple and count >= FEWEST_ATTACKERS


def _in_swarms(charges: Sequence[Attackers]) -> list[Attackers]:
    """Enough simple foes of one kind on one character become one charge, in the first's place."""

    def alike(one: Attackers) -> object:
        return one.target, one.is_missile, one.foe.kind, one.foe.creature, one.foe.effects

    counts, merged = Counter[object](), []
    for one in charges:
        counts[alike(one)] += one.count
    swarms = {alike(one) for one in charges if _is_a_swarm(one.foe.creature, counts[alike(one)])}
    for one in charges:
        if alike(one) not in swarms:
            merged.append(one)
        elif count := counts.pop(alike(one), 0):
            merged.append(replace(one, count=count, foe=_nameless(one.foe)))
    return merged


def _nameless(foe: Foe) -> Foe:
    """A swarm that must move on may break up, and its d20s are then nobody's in particular."""
    return replace(foe, name=foe.kind)


def _swarm(play: FightInPlay, charge: Attackers, target: Character) -> None:
    settings, missile = play.table.settings, charge.is_missile
    own = figures_of(charge.foe, settings.edition, missile=missile)
    wave = roll_wave(plural(charge.foe.kind), own, charge.count, [target], settings, play.dice)
    play.events.append(
        SwarmAttacked(wave, play.land(wounds_from([wave], settings, play.dice)), missile)
    )


def _one(play: FightInPlay, charge: Attackers, target: Character) -> None:
    breather = _breather(play, charge)
    if breather and _will_breathe(play, breather):
        _breathe(play, breather, target)
    elif not charge.foe.creature.is_harmless:
        play.strike(charge.foe, [target], missile=charge.is_missile)


def _breather(play: FightInPlay, charge: Attackers) -> Foe | None:
    """An order to fight in some other way holds its breath."""
    if not charge.foe.traits.breath or charge.orders.action:
        return None
    foes = [charge.foe]
    if is_of_a_horde(charge.foe):
        foes = [one for one in play.table.squads if one.kind == charge.foe.kind and one.may_act]
    return next(iter(first_of((one for one in foes if breath_left(one)), 1)), None)


def _will_breathe(play: FightInPlay, foe: Foe) -> bool:
    chance = foe.traits.breath.chance_in_six if foe.traits.breath else None
    if chance is None and foe.name not in play.fight.opened:
        play.note(opened=(*play.fight.opened, foe.name))
        return True
    [die] = play.dice.roll(1, 6)
    play.events.append(BreathRoll(foe, chance or EVEN_CHANCE, die))
    return die <= (chance or EVEN_CHANCE)


def _breathe(play: FightInPlay, foe: Foe, target: Character) -> None:
    if breath := foe.traits.breath:
        spent, hazard = breathe(foe, breath, play.dice)
        # After a tie this is the foe as it began the round, so only the use is taken from it.
        now = foe if is_of_a_horde(foe) else play.table.by_name()[foe.name]
        play.table = play.table.updated(replace(now, breaths=spent.breaths))
        caught = [target] if breath.single else play.table.caught_by_breath()
        rolled = blast(hazard, caught, play.table.settings, play.dice)
        play.shake(rolled.shaken)
        play.events.append(Breathed(spent, replace(rolled, wounds=play.land(rolled.wounds))))
