"""The foes' turn: who has yet to act, how they spread over the party, and what each does."""

from collections import Counter, deque
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.game.attack import attacks_made
from bot.game.casting import apply_spell, foes_spell
from bot.game.character import Character
from bot.game.creature import Creature
from bot.game.effects import gives
from bot.game.fight import NO_ORDERS, FightOrders
from bot.game.fight.events import Breathed, BreathRoll, Idle, StrikingOnATie, SwarmAttacked, WhyIdle
from bot.game.fight.turns import FightInPlay, fight_of, is_behind, orders_of
from bot.game.figures import figures_of
from bot.game.foe import Foe, Squad, first_of, foes_among, is_of_a_horde
from bot.game.harm import blast
from bot.game.powers import breath_left, breathe
from bot.game.swarm import FEWEST_ATTACKERS, roll_wave, wounds_from
from bot.game.table import Table
from bot.game.words import grouped, plural

_NO_LIMIT = 10**18


class Attackers(Struct, frozen=True):
    """`count` attackers like `foe`, with their orders and, once it is chosen, their `target`.

    A swarm of numbered foes has them as its `members`.
    """

    foe: Foe
    count: int
    orders: FightOrders
    target: str = ""
    members: Sequence[Foe] = ()

    @property
    def is_missile(self) -> bool:
        return self.orders.action == "missile"

    def idle(self, why: WhyIdle) -> Idle:
        if isinstance(self.foe, Squad):
            return Idle([self.foe.some(self.count)], why)
        return Idle([self.foe] * self.count, why)


def foes_to_act(table: Table) -> list[Attackers]:
    """On tied initiative they are as they began the round, even if they have since fallen."""
    fight = fight_of(table)
    groups = [
        Attackers(replace(foe, hp=fight.ready.get(foe.name, foe.hp)), 1, orders_of(table, foe))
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
            orders = fight.horde_orders.get(horde.kind, NO_ORDERS)
            groups.append(Attackers(horde.squads(place)[-1].some(1), count, orders))
    return groups


def hordes_standing(table: Table) -> Counter[str]:
    standing = Counter[str]()
    for horde in table.hordes:
        standing[horde.kind] += horde.standing
    return +standing


class Spread:
    """How many are on each character this turn. Missiles take up no room."""

    def __init__(self) -> None:
        self._melee, self._missiles = Counter[str](), Counter[str]()
        self.left_out: list[Attackers] = []

    def over(self, table: Table, groups: Sequence[Attackers]) -> list[Attackers]:
        """Those with a target are placed first, and then the strongest, but their order is kept."""
        by_claim = sorted(
            enumerate(groups),
            key=lambda each: (each[1].orders.target is None, -each[1].foe.creature.hd.to_hit),
        )
        reach = {missile: _within_reach(table, missile=missile) for missile in (False, True)}
        placed = {at: self.place(table, one, reach[one.is_missile]) for at, one in by_claim}
        return [one for at in sorted(placed) for one in placed[at]]

    def place(self, table: Table, group: Attackers, reached: Sequence[str]) -> list[Attackers]:
        """Whoever finds no room is `left_out`."""
        fight, aim = fight_of(table), group.orders.target
        crowds = self._missiles if group.is_missile else self._melee
        most = _NO_LIMIT if group.is_missile else fight.frontage
        ordered = [one.name for one in table.party if one.name == aim and one.may_be_hit]
        dealt = _deal(group.count, ordered, crowds, most)
        for name, count in _deal(group.count - sum(dealt.values()), reached, crowds, most).items():
            dealt[name] += count
        if rest := group.count - sum(dealt.values()):
            self.left_out.append(replace(group, count=rest))
        return [replace(group, count=count, target=name) for name, count in dealt.items()]


def _within_reach(table: Table, *, missile: bool) -> list[str]:
    """The list starts one further on each round, so a spare foe does not always pick the first."""
    reached = [one for one in table.party if one.may_act] if missile else table.front_rank()
    seen = [one for one in reached if not (one.effects and gives(one.effects, "invisibility"))]
    names = [one.name for one in seen or reached]
    start = (fight_of(table).round - 1) % max(1, len(names))
    return names[start:] + names[:start]


def _deal(count: int, names: Sequence[str], crowds: Counter[str], most: int) -> Counter[str]:
    """Share attackers out evenly, to those with the fewest first, and `most` to each."""
    dealt = Counter[str]()
    while count and names:
        sizes = [crowds.get(name, 0) for name in names]
        if (least := min(sizes)) >= most:
            break
        takers = [name for name, size in zip(names, sizes, strict=True) if size == least][:count]
        each = min(min({*sizes, most} - {least}) - least, count // len(takers))
        for name in takers:
            crowds[name] += each
            dealt[name] += each
        count -= each * len(takers)
    return dealt


EVEN_CHANCE = 3
# More of a horde than this on one character always attack as a swarm, even if they have powers.
MOST_ONE_BY_ONE = 8


def play_the_foes(play: FightInPlay) -> None:
    """Their spells come first, and so count for the blows that follow."""
    began, spread = len(play.events), Spread()
    casters = [one for one in foes_to_act(play.table) if one.foe.spells]
    done = {one.foe.name for one in casters if _casts(play, one)}
    armed = [
        one for one in foes_to_act(play.table) if _is_armed(one.foe) and one.foe.name not in done
    ]
    placed = spread.over(play.table, _attacking(play, armed))
    if placed and _has_changed_since_the_tie(play):
        play.events.append(StrikingOnATie())
    _attack(play, spread, _in_swarms(placed) if play.table.settings.swarms == "auto" else placed)
    why: WhyIdle = "too far" if play.fight.gap else "no room"
    play.events += (
        one.idle(why if play.table.front_rank() else "no target") for one in spread.left_out
    )
    play.gather_the_idle(began)


def _casts(play: FightInPlay, group: Attackers) -> bool:
    """Whether it casts. One that was hit or failed a save this round cannot."""
    if group.orders.action or group.foe.name in play.fight.shaken or is_of_a_horde(group.foe):
        return False
    [foe] = foes_among([play.table.by_name()[group.foe.name]])
    if not foe.may_act or not (casting := foes_spell(foe, play.table)):
        return False
    play.table, cast = apply_spell(play.table, casting, play.dice)
    play.shake(cast.shaken)
    play.events.append(cast)
    return True


def _attacking(play: FightInPlay, armed: Sequence[Attackers]) -> list[Attackers]:
    """With no orders, those with missiles shoot from behind or across a gap."""
    table, attacking = play.table, []
    has_a_front = any(_is_armed(foe) and not is_behind(table, foe) for foe in table.able_foes)
    for group in armed:
        foe, action = group.foe, group.orders.action
        behind, is_free = has_a_front and is_behind(table, foe), not (action or breath_left(foe))
        if is_free and foe.traits.missiles and (behind or play.fight.gap):
            attacking.append(replace(group, orders=replace(group.orders, action="missile")))
        elif action == "hold" or (is_free and behind):
            play.events.append(group.idle("hold" if action else "behind"))
        else:
            attacking.append(group)
    return attacking


def _attack(play: FightInPlay, spread: Spread, placed: Sequence[Attackers]) -> None:
    """Those whose target has dropped look for room at another."""
    waiting, places = deque(placed), {one.name: at for at, one in enumerate(play.table.party)}
    while waiting:
        group = waiting.popleft()
        target = play.table.party[places[group.target]]
        if not (target.may_be_hit if group.orders.target == target.name else target.may_act):
            reached = _within_reach(play.table, missile=group.is_missile)
            waiting.extendleft(reversed(spread.place(play.table, group, reached)))
        elif group.count > MOST_ONE_BY_ONE or (
            group.count >= FEWEST_ATTACKERS and _is_simple(group.foe.creature)
        ):
            if _reaches(play, group):
                _swarm(play, group, target)
        else:
            if group.count > 1:
                waiting.appendleft(replace(group, count=group.count - 1))
            _one(play, replace(group, count=1), target)


def _reaches(play: FightInPlay, group: Attackers) -> bool:
    if not (reaches := group.is_missile or play.close_in()):
        play.events.append(group.idle("too far"))
    return reaches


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


def _is_simple(creature: Creature) -> bool:
    traits = creature.traits
    has_a_power = (
        any(traits.riders) or traits.breath or traits.regeneration or traits.harmed_only_by
    )
    return creature.hd.to_hit <= 3 and len(creature.attacks) == 1 and not has_a_power


def _in_swarms(groups: Sequence[Attackers]) -> list[Attackers]:
    """Enough simple foes of one kind on one character become a swarm, which acts with the first."""

    def alike(one: Attackers) -> object:
        foe = one.foe
        return one.target, one.is_missile, foe.kind, foe.effects, foe.has_attacked, foe.creature

    keys = [alike(one) if _is_simple(one.foe.creature) else at for at, one in enumerate(groups)]
    merged = dict(enumerate(groups))
    for places in grouped(range(len(groups)), keys.__getitem__).values():
        if places[1:] and (count := sum(groups[at].count for at in places)) >= FEWEST_ATTACKERS:
            members = [merged.pop(at).foe for at in places]
            # If its target drops it may split up, and each d20 is then told under the kind's name.
            nameless = replace(members[0], name=members[0].kind)
            merged[places[0]] = replace(
                groups[places[0]], count=count, foe=nameless, members=members
            )
    return [merged[at] for at in sorted(merged)]


def _swarm(play: FightInPlay, group: Attackers, target: Character) -> None:
    settings, missile = play.table.settings, group.is_missile
    own = figures_of(group.foe, settings.edition, missile=missile)
    wave = roll_wave(plural(group.foe.kind), own, group.count, [target], settings, play.dice)
    wounds = play.land(wounds_from([wave], settings, play.dice))
    play.events.append(SwarmAttacked(wave, wounds, missile))
    play.table = attacks_made(play.table, group.members, [target])


def _one(play: FightInPlay, group: Attackers, target: Character) -> None:
    breather = _breather(play, group)
    if breather and _will_breathe(play, breather):
        _breathe(play, breather, target)
    elif not group.foe.creature.is_harmless and _reaches(play, group):
        play.strike(group.foe, play.figures(group.foe, missile=group.is_missile), [target])
        play.table = attacks_made(play.table, group.members, [target])


def _breather(play: FightInPlay, group: Attackers) -> Foe | None:
    """The one who may breathe. A foe that has been ordered to do anything else does not."""
    if not group.foe.traits.breath or group.orders.action:
        return None
    foes = [group.foe]
    if is_of_a_horde(group.foe):
        foes = [one for one in play.table.squads if one.kind == group.foe.kind and one.may_act]
    return next(iter(first_of((one for one in foes if breath_left(one)), 1)), None)


def _will_breathe(play: FightInPlay, foe: Foe) -> bool:
    chance = foe.traits.breath.chance_in_six if foe.traits.breath else None
    if chance is None and foe.name not in play.fight.opened:
        play.update(opened=(*play.fight.opened, foe.name))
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
