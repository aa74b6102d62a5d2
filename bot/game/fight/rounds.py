"""The course of a fight: initiative, whose turn it is, morale and the end."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot.dice.source import MOST_DICE, Dice
from bot.game.character import Character, main_character
from bot.game.clock import TimePassed, after_a_fight, pass_round
from bot.game.combatant import Camp, Combatant
from bot.game.fight import NO_ORDERS, Fight, FightEnding, FightOrders, events, other_side
from bot.game.fight.foes import MOST_ONE_BY_ONE, foes_to_act, hordes_standing, play_the_foes
from bot.game.fight.turns import (
    FightInPlay,
    awaited,
    fight_of,
    foes_stand,
    is_fleeing,
    let_the_fleeing_go,
    name_in_orders,
    orders_of,
    pace,
    party_is_done,
    play_the_rest,
    players_due,
    running_fight,
    speed_of,
    targets_of,
    yet_to_act,
)
from bot.game.foe import Foe, headcount, is_of_a_horde, squads_among
from bot.game.harm import newly_in_danger
from bot.game.kind import (
    STALEMATE_ROUNDS,
    ActionTaken,
    Kind,
    PlayedOn,
    Until,
    cannot_act,
    no_character,
    renamed_each,
)
from bot.game.morale import check_foes_morale, checks_due, due_to_check
from bot.game.table import Table
from bot.refusal import Advice, RefusalError


def foes_in(table: Table) -> list[Foe]:
    """Leaving out those who were already down or gone when the fight began."""
    out_before = fight_of(table).out_before
    numbered = [foe for foe in table.foes if foe.may_be_hit or foe.name not in out_before]
    return [*numbered, *table.squads]


def foes_fought(table: Table) -> list[Foe]:
    """Also leaving out any who have been helpless throughout. These count for morale and XP."""
    out_before = fight_of(table).out_before
    return [*(foe for foe in table.foes if foe.name not in out_before), *table.squads]


# Work is counted in attack rolls, of which this many take about 15 ms to roll and tell.
MOST_AT_ONCE = 800
A_CHARACTER, A_FOE, A_SPELL = 10, 4, 40
# However small the turns are, autoplay stops after ten rounds.
LEAST_TURN = 40


def morale_checks(table: Table) -> int:
    """How many have fallen due, including those that have been made."""
    foes = foes_fought(table)
    out = headcount(foe for foe in foes if not foe.may_act)
    first_death = None if table.hordes else any(not foe.is_up for foe in foes)
    return max(fight_of(table).checks, checks_due(out, headcount(foes), first_death=first_death))


def call_morale(play: FightInPlay) -> None:
    """One roll serves, even if both checks fell due in one turn."""
    if play.fight.checks == 2 or (due := morale_checks(play.table)) == play.fight.checks:
        return
    play.update(checks=due)
    if groups := due_to_check(play.table):
        play.table, tested = check_foes_morale(play.table, groups, 0, play.dice)
        play.update(routed=_routed(play.fight, tested.fled))
        why = "half out" if due == 2 else "a quarter out" if play.table.hordes else "first death"
        play.events.append(events.MoraleChecked(why, tested))


def _routed(fight: Fight, fled: Iterable[Foe]) -> tuple[str, ...]:
    names = () if fight.gap else map(name_in_orders, fled)
    return tuple(dict.fromkeys((*fight.routed, *names)))


def roll_initiative(dice: Dice) -> tuple[int, int]:
    ours, theirs = dice.roll(2, 6)
    return ours, theirs


def begin_fight(
    table: Table, opening: Camp | tuple[int, int], frontage: int, gap: int = 0
) -> Table:
    """`opening` is the initiative, or else the side that is surprised.

    Those who have already fallen go in `out_before`. A horde's have no names, and are cleared away.
    """
    table = table.without_foes([one for one in table.squads if not one.may_be_hit])
    dead = (one.name for one in table.party if one.status == "dead")
    out = (*dead, *(foe.name for foe in table.foes if not foe.may_act))
    table = replace(table, fight=Fight("party", frontage=frontage, out_before=out, gap=gap))
    fight = replace(fight_of(table), checks=morale_checks(table))
    if isinstance(opening, str):
        return replace(table, fight=replace(fight, turn=other_side(opening)))
    return replace(table, fight=_opened(fight, table, opening))


def _opened(fight: Fight, table: Table, initiative: tuple[int, int]) -> Fight:
    ways = {foe.traits.initiative for foe in table.able_foes}
    always: Camp | None = "foes" if ways == {"wins"} else "party" if ways == {"loses"} else None
    fight = replace(fight, initiative=initiative, always_first=always, shaken=())
    fight = replace(fight, turn=fight.first)
    if not fight.is_tied:
        return fight
    ready = {foe.name: foe.hp for foe in table.foes if foe.may_act}
    return replace(fight, ready=ready, hordes_ready=dict(hordes_standing(table)))


def record_action(play: FightInPlay, action: ActionTaken) -> None:
    """Count a typed command, or a press, as the turn of those who made it."""
    # A horde never casts, and its name is not stored.
    play.shake(one.name for one in play.table.combatants if one.name in action.shaken)
    if action.acted is None:
        return
    fight, doers = play.fight, [action.acted, *action.alongside]
    doers = [one for one in doers if one.may_act and one.side == fight.turn]
    doers = [one for one in doers if one.name not in fight.acted and not is_fleeing(one)]
    if action.acted not in doers:
        play.events.append(events.OutOfTurn(action.acted, again=action.acted.name in fight.acted))
    hordes = dict(fight.hordes_acted)
    for squad in squads_among(doers):
        hordes[squad.kind] = hordes.get(squad.kind, 0) + squad.count
    names = tuple(one.name for one in doers if not is_of_a_horde(one))
    finished = (*fight.finished, *names) if action.is_main else fight.finished
    play.update(acted=(*fight.acted, *names), hordes_acted=hordes, finished=finished)


def go_on(play: FightInPlay, effort: int = MOST_AT_ONCE) -> None:
    """Pass the turn, and autoplay, until someone is waited for or `effort` has been used up."""
    while not _ended(play):
        table, turn = play.table, play.fight.turn
        is_done = party_is_done(table) if turn == "party" else not foes_to_act(table)
        if not (is_done or plays_itself(table)):
            return
        effort -= turn_size(table, turn) if table.settings.autoplay else 0
        if effort < 0 and not is_done:
            return
        _play_turn(play)


def plays_itself(table: Table) -> bool:
    """Whether autoplay has nobody to wait for."""
    if not table.settings.autoplay or fight_of(table).ending:
        return False
    has_players = any(one.player and one.may_act for one in table.party)
    return has_players and not awaited(table, yet_to_act(table))


def turn_size(table: Table, side: Camp) -> int:
    """The most work that a side's turn can be."""
    standing = sum(one.may_act for one in table.party)
    if side == "party":
        return max(LEAST_TURN, standing * A_CHARACTER * (2 if table.hordes else 1))
    size = 0
    for foe in table.able_foes:
        traits = foe.traits
        # More of a horde than this are one roll, unless each hit may bring a power.
        most = standing * (MOST_DICE if traits.has_power_on_a_hit else MOST_ONE_BY_ONE)
        if not (traits.missiles or orders_of(table, foe).action == "missile"):
            most = min(most, standing * fight_of(table).frontage)
        routine = max(len(foe.creature.attacks), len(traits.missiles or ()))
        size += min(foe.count, most) * (
            A_FOE + routine + A_SPELL * bool(foe.spells or traits.breath)
        )
    return max(LEAST_TURN, size)


def play_fight(play: FightInPlay, until: Until) -> None:
    """By standing orders."""
    last = play.fight.round + (STALEMATE_ROUNDS - 1 if until == "end" else 0)
    began, party = play.fight.round, play.table.party
    while not _ended(play) and play.fight.round <= last:
        _play_turn(play)
        if until == "next":
            break
        if until == "end" and play.fight.round > began:
            if in_danger := newly_in_danger(party, play.table.party):
                play.events.append(events.Paused(in_danger))
                return
            began, party = play.fight.round, play.table.party
    if until == "end" and not _ended(play):
        play.events.append(events.Stalemate())
    go_on(play)


def _play_turn(play: FightInPlay) -> None:
    """Play whoever has yet to act. On tied initiative, morale waits for both sides to strike."""
    if play.fight.turn == "party":
        play_the_rest(play)
        play.update(routed=())
    else:
        play_the_foes(play)
        let_the_fleeing_go(play)
        play.update(ready={}, hordes_ready={})
    if not (_winner(play.table) or _blows_are_owed(play.table)):
        call_morale(play)
    if _winner(play.table):
        return
    play.update(acted=(), hordes_acted={}, finished=(), closed=False)
    if play.fight.is_last_turn:
        _next_round(play)
    else:
        play.update(turn=other_side(play.fight.turn))


def _next_round(play: FightInPlay) -> None:
    initiative = roll_initiative(play.dice)
    play.table = pass_round(play.table, news := TimePassed())
    fight = _opened(replace(play.fight, round=play.fight.round + 1), play.table, initiative)
    play.table = replace(play.table, fight=fight)
    play.events.append(events.RoundBegan(fight.round, initiative, fight.always_first))
    play.events += [news] * news.is_news


def _blows_are_owed(table: Table) -> bool:
    fight = fight_of(table)
    return bool(fight.ready or fight.hordes_ready)


def _winner(table: Table) -> FightEnding | None:
    if any(one.may_act for one in table.party):
        return None if foes_stand(table) or _blows_are_owed(table) else "party"
    if any(one.fled for one in table.party):
        return "fled"
    return "foes" if foes_stand(table) else "nobody"


def _ended(play: FightInPlay) -> bool:
    """When it first ends, this also passes the rest of the turn that it took."""
    if not play.fight.ending and (winner := _winner(play.table)):
        play.update(ending=winner)
        if winner == "fled":
            _escape(play)
        aftermath = after_a_fight(play.table, play.fight.round - 1)
        play.table = aftermath.table
        play.events.append(aftermath)
    return play.fight.ending is not None


def _escape(play: FightInPlay) -> None:
    party = [
        one for one in play.table.party if not one.away and one.name not in play.fight.out_before
    ]
    speed = min((one.speed for one in party if one.fled), default=0)
    foes_speed = max(map(speed_of, play.table.able_foes), default=0)
    play.update(pursued=0 < foes_speed >= speed, routed=())
    play.events.append(events.Escaped([one for one in party if not one.fled], speed, foes_speed))


Value = TypeVar("Value")


class FightKind(Kind):
    name = "fight"

    def is_decided(self, table: Table) -> bool:
        return fight_of(table).ending is not None

    def whose_turn(self, table: Table) -> object:
        """Everyone presses the same buttons, which last for the turn."""
        return table.fight and (table.fight.round, table.fight.turn, table.fight.ending)

    def with_names(self, table: Table, names: Mapping[str, str]) -> Table:
        fight, hordes = fight_of(table), {one.kind: one.kind for one in table.hordes}
        either = {**{foe.kind: foe.kind for foe in table.foes}, **hordes, **names}

        def aimed(orders: Mapping[str, FightOrders]) -> dict[str, FightOrders]:
            return {
                name: replace(one, target=either.get(one.target)) if one.target else one
                for name, one in orders.items()
            }

        fight = replace(
            fight,
            orders=aimed(_keyed(fight.orders, names)),
            horde_orders=aimed(_keyed(fight.horde_orders, hordes)),
            acted=renamed_each(fight.acted, names),
            hordes_acted=_keyed(fight.hordes_acted, hordes),
            finished=renamed_each(fight.finished, names),
            shaken=renamed_each(fight.shaken, names),
            ready=_keyed(fight.ready, names),
            hordes_ready=_keyed(fight.hordes_ready, hordes),
            out_before=renamed_each(fight.out_before, names),
            opened=renamed_each(fight.opened, either),
            routed=renamed_each(fight.routed, either),
        )
        return replace(table, fight=fight)

    def faults(self, table: Table) -> Iterator[str]:
        fight = fight_of(table)
        if (fight.ready or fight.hordes_ready) and not fight.is_tied:
            yield "the fight has foes ready to strike, though its initiative is no tie"
        if table.skirmish:
            yield "it has both a fight and a skirmish"

    def settled(self, table: Table, dice: Dice) -> Table:
        """A target stands until it drops, and a foe who gets up counts for morale again."""
        fight = fight_of(table)
        if not (fight.orders or fight.horde_orders or fight.out_before):
            return table
        named, there = table.by_name(), {one.name for one in table.combatants if one.may_be_hit}
        there |= {foe.kind for foe in table.all_foes if foe.may_be_hit}

        def standing(orders: Mapping[str, FightOrders]) -> dict[str, FightOrders]:
            kept = {
                name: one if one.target in there else replace(one, target=None)
                for name, one in orders.items()
            }
            return {name: one for name, one in kept.items() if one != NO_ORDERS}

        fight = replace(
            fight,
            orders=standing(fight.orders),
            horde_orders=standing(fight.horde_orders),
            out_before=tuple(name for name in fight.out_before if not named[name].may_act),
        )
        return replace(table, fight=fight)

    def played_on(
        self, before: Table, table: Table, action: ActionTaken | None, dice: Dice
    ) -> PlayedOn | None:
        if self.is_decided(table):
            return None
        play = FightInPlay(table, dice)
        if action:
            record_action(play, action)
        # Next and Play round have already run autoplay as far as one command may.
        was_played = before.fight and not before.fight.ending and self.stales(before, table)
        go_on(play, 0 if was_played else MOST_AT_ONCE)
        return PlayedOn(play.table, play.events) if play.events or play.table != table else None

    def closing_in(self, table: Table, attackers: Sequence[Combatant]) -> Table:
        if (fight := fight_of(table)).ending or not fight.gap:
            return table
        if attackers[0].side == fight.turn and not fight.closed and pace(table) >= fight.gap:
            return replace(table, fight=replace(fight, gap=0, closed=True))
        button = "Attack" if attackers[0].side == "party" else "Next"
        raise RefusalError(
            f"The sides are {fight.gap:,} feet apart, which is too far for melee.",
            Advice(f"a missile attack, or the {button} button on their turn to close the gap"),
        )

    def target_of(self, table: Table, who: Combatant) -> list[Combatant]:
        waiting = [one for one in yet_to_act(table) if one.name == who.name]
        return [foe for one in waiting for foe in targets_of(table, one)]

    def forbids_casting(self, table: Table, caster: Combatant) -> str | None:
        if self.is_decided(table) or caster.name not in fight_of(table).shaken:
            return None
        return f"{caster.name} was hit or failed a save this round, and cannot cast."

    def playable(
        self, table: Table, user: int, last_used: str | None, *, is_gm: bool
    ) -> list[Character]:
        """Their own who have yet to act, the main one first. The GM plays those with no player."""
        fight, waiting = running_fight(table), yet_to_act(table)
        if fight.turn != "party":
            raise RefusalError("It is the foes' turn.", Advice("again when the party acts"))
        if due := [one for one in players_due(table, waiting) if one.player == user]:
            main = main_character(due, user, last_used) or due[0]
            return [main, *(one for one in waiting if one.player == user and one != main)]
        if is_gm and (nobodys := [one for one in waiting if one.player is None]):
            return nobodys
        if own := [one for one in table.party if one.player == user]:
            if who := next((one for one in own if one.name in fight.acted and not one.fled), None):
                raise RefusalError(
                    f"{who.name} has already acted this round.", Advice("again next round")
                )
            if is_fleeing(who := main_character(own, user, last_used) or own[0]) and who.may_act:
                raise RefusalError(f"{who.name} is fleeing.", Advice("waiting for the foes' turn"))
            raise cannot_act(who)
        if is_gm:
            raise RefusalError(
                "Those who have yet to act belong to their players.",
                Advice("Next, which plays them by their standing orders"),
            )
        raise no_character(table)

    def after_morale(self, table: Table) -> Table | None:
        if self.is_decided(table):
            return None
        # Any who fled before this check have been `counted` for XP already.
        fled = (foe for foe in table.all_foes if foe.status == "fled" and not foe.counted)
        fight, checks = fight_of(table), morale_checks(table)
        return replace(table, fight=replace(fight, checks=checks, routed=_routed(fight, fled)))


def _keyed(some: Mapping[str, Value], names: Mapping[str, str]) -> dict[str, Value]:
    return {names[name]: value for name, value in some.items() if name in names}


FIGHT = FightKind()
