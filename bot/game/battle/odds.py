"""Who would win, found by playing the battle many times, and what would change that."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from time import monotonic
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game import limits
from bot.game.battle import ENEMY, SIDES, Battle, Force, InitiativeRule, Side
from bot.game.battle.field import Field, battle_of, field_of
from bot.game.battle.play import step
from bot.game.classes import caster_level
from bot.game.kind import STALEMATE_ROUNDS
from bot.game.spells import IN_BATTLE
from bot.game.table import Table

FEWEST_BATTLES = 100
FEWEST_FOR_A_WHAT_IF = 25
# As shares of the effort that goes into the battle as it stands.
WHAT_IF_SHARE, EVEN_FIGHT_SHARE = 0.1, 0.7
Z_95 = 1.96

# Nobody wins when both sides are gone, and None is a stalemate.
Winner = Side | Literal["nobody"] | None


class Effort(Struct, frozen=True):
    """Play stops at so many battles or so many seconds, whichever comes first."""

    battles: int = 10_000
    seconds: float = 2.0

    def share(self, part: float) -> "Effort":
        return Effort(max(FEWEST_BATTLES, int(self.battles * part)), self.seconds * part)


class Trials(Struct):
    """`dead` and `rounds` are summed over all the battles."""

    wins: Counter[Winner]
    dead: dict[str, int]
    falls: Counter[str]
    rounds: int = 0

    @property
    def battles(self) -> int:
        return self.wins.total()

    def chance(self, side: Winner) -> float:
        return self.wins[side] / self.battles

    def share(self, side: Side) -> float:
        """A half in an even fight: a battle that nobody wins is shared between the sides."""
        return self.chance(side) + self.chance("nobody") / 2

    @property
    def margin(self) -> float:
        """At 95%, for the least certain outcome. Agresti-Coull, so that it is never zero."""
        battles = self.battles + Z_95**2
        outcomes: list[Winner] = [*SIDES, *self.wins]
        chances = ((self.wins[outcome] + Z_95**2 / 2) / battles for outcome in outcomes)
        return max(Z_95 * sqrt(chance * (1 - chance) / battles) for chance in chances)


class OtherFirst(Struct, frozen=True):
    side: Side
    trials: Trials


class Together(Struct, frozen=True):
    from_next_round: bool
    trials: Trials


class ExtraFireball(Struct, frozen=True):
    caster: str
    trials: Trials


class EvenFight(Struct, frozen=True):
    force: Force
    trials: Trials


WhatIf = OtherFirst | Together | ExtraFireball | EvenFight


class Forecast(Struct, frozen=True):
    """With too few battles to tell, `trials` is None."""

    table: Table
    rolls_for_first: bool
    trials: Trials | None
    what_ifs: list[WhatIf]


def forecast(
    table: Table, rolls_for_first: bool, dice: Dice, effort: Effort, *, for_the_gm: bool = True
) -> Forecast:
    trials = run_trials(table, rolls_for_first, dice, effort)
    if trials.battles < FEWEST_BATTLES:
        return Forecast(table, rolls_for_first, None, [])
    each = effort.share(WHAT_IF_SHARE)
    what_ifs = list(_in_another_order(table, rolls_for_first, dice, each))
    for caster, changed in _with_another_fireball(table, champions_too=for_the_gm):
        what_ifs.append(ExtraFireball(caster, run_trials(changed, rolls_for_first, dice, each)))
    if even := _even_fight(table, trials, rolls_for_first, dice, effort.share(EVEN_FIGHT_SHARE)):
        what_ifs.append(even)
    reliable = [one for one in what_ifs if one.trials.battles >= FEWEST_FOR_A_WHAT_IF]
    return Forecast(table, rolls_for_first, trials, reliable)


def run_trials(
    table: Table, rolls_for_first: bool, dice: Dice, effort: Effort, *, then_together: bool = False
) -> Trials:
    deadline, battle = monotonic() + effort.seconds, battle_of(table)
    trials = Trials(Counter(), {force.name: 0 for force in battle.forces}, Counter())
    field = Field(table, dice, narrated=False)
    last_round = battle.round + STALEMATE_ROUNDS - 1
    for _ in range(effort.battles):
        field.rewind()
        if rolls_for_first:
            field.begin_round(None)
            field.move_on()
        while field.up and (this_round := field.round) <= last_round:
            # One huge battle can take seconds, so the clock is read each round.
            if monotonic() > deadline:
                return trials
            while field.up and field.round == this_round:
                step(field, field.up)
            field.together |= then_together
        trials.wins[None if field.up or field.contested else field.winner or "nobody"] += 1
        trials.rounds += min(field.round, last_round) - battle.round + 1
        for force in battle.forces:
            trials.dead[force.name] += field.forces[force.name].dead - force.dead
        for hero in field.heroes.values():
            if not hero.may_act:
                trials.falls[hero.name] += 1
    return trials


def struck_first_by(battle: Battle, side: Side) -> Battle:
    """Of a round in which nobody has acted."""
    return replace(battle, first=side, turn=side)


def _in_another_order(
    table: Table, rolls_for_first: bool, dice: Dice, effort: Effort
) -> Iterator[WhatIf]:
    """What if the other side struck first, while that can still change, or both at once?"""
    battle = battle_of(table)
    rule, mid_round = battle.options.initiative, battle.is_mid_round

    def under(initiative: InitiativeRule, first: Side) -> Table:
        changed = replace(battle, options=replace(battle.options, initiative=initiative))
        return replace(table, battle=struck_first_by(changed, first))

    if not mid_round and (battle.round == 1 or rule != "once"):
        for side in SIDES if rolls_for_first or rule == "together" else [ENEMY[battle.turn]]:
            changed = under("once" if rule == "together" else rule, side)
            yield OtherFirst(side, run_trials(changed, False, dice, effort))
    if rule != "together":
        changed = table if mid_round else under("together", battle.first)
        yield Together(mid_round, run_trials(changed, False, dice, effort, then_together=True))


def _with_another_fireball(table: Table, *, champions_too: bool) -> Iterator[tuple[str, Table]]:
    """For the first hero of each side who could cast it, or who has another attack spell."""
    for side in field_of(table).ranks.values():
        for hero in (one for one in side.heroes if champions_too or not one.is_champion):
            is_caster = caster_level(hero.figures.levels, IN_BATTLE["fireball"].spell_list)
            if is_caster or not all(IN_BATTLE[one].is_friendly for one in hero.spells):
                spells = hero.spells | {"fireball": hero.spells.get("fireball", 0) + 1}
                more = replace(hero.stored(), spells=spells, typed=True)
                yield hero.name, replace(table, battle=battle_of(table).updated(more))
                break


def _even_fight(
    table: Table, as_it_stands: Trials, rolls_for_first: bool, dice: Dice, effort: Effort
) -> EvenFight | None:
    """The count that brings the weaker side nearest to even: doubled until enough, then halved."""
    weaker = min(SIDES, key=as_it_stands.chance)
    forces = [one for one in battle_of(table).forces if one.side == weaker and one.standing]
    if not forces:
        return None
    force = max(forces, key=lambda one: one.count)
    deadline = monotonic() + effort.seconds
    tried = [EvenFight(force, as_it_stands)]

    def is_enough(count: int) -> bool:
        grown = replace(force, count=count, fielded=force.fielded + count - force.count)
        changed = replace(table, battle=battle_of(table).updated(grown))
        # A few battles settle a count that is far off, which leaves time for the close ones.
        for part in (0.01, 0.15):
            trials = run_trials(changed, rolls_for_first, dice, effort.share(part))
            if trials.battles and abs(trials.share(weaker) - 0.5) > 1.5 * trials.margin:
                break
        if trials.battles:
            tried.append(EvenFight(grown, trials))
        return trials.battles > 0 and trials.share(weaker) >= 0.5

    low, high = force.count, min(2 * force.count, limits.TROOPS)
    while not is_enough(high):
        if high == limits.TROOPS or monotonic() > deadline:
            return None
        low, high = high, min(2 * high, limits.TROOPS)
    while high - low > max(1, high // 200) and monotonic() < deadline:
        middle = (low + high) // 2
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    return min(reversed(tried), key=lambda one: abs(one.trials.share(weaker) - 0.5))
