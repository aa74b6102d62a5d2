"""The course of a fight: initiative, whose turn it is, morale and the end."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game.character import Character, main_character
from bot.game.clock import TimePassed, after_a_fight, pass_round
from bot.game.combatant import Camp, Combatant, Ending
from bot.game.fight import Fight, FightOrders, other_side
from bot.game.fight.turns import (
    FightInPlay,
    Losses,
    MoraleChecked,
    OutOfTurn,
    Paused,
    RoundBegan,
    Stalemate,
    awaited,
    fight_of,
    foes_to_act,
    hordes_standing,
    party_is_done,
    play_the_foes,
    play_the_rest,
    running_fight,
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
    followed,
    no_character,
)
from bot.game.morale import check_foes_morale, checks_due, ever_checks, morale_groups
from bot.game.table import Table
from bot.refusal import Advice, RefusalError


def foes_in(table: Table) -> list[Foe]:
    """Leaving out those who were already down or gone when the fight began."""
    out_before = fight_of(table).out_before
    numbered = [foe for foe in table.foes if foe.may_be_hit or foe.name not in out_before]
    return [*numbered, *table.squads]


def morale_checks(table: Table) -> int:
    """How many have fallen due, including those that have been made."""
    foes = [foe for foe in foes_in(table) if foe.name not in fight_of(table).out_before]
    out = headcount(foe for foe in foes if not foe.may_act)
    first_death = None if table.hordes else any(not foe.is_up for foe in foes)
    return max(fight_of(table).checks, checks_due(out, headcount(foes), first_death=first_death))


def call_morale(play: FightInPlay) -> None:
    """One roll serves, even if both checks fell due in one turn."""
    if (due := morale_checks(play.table)) == play.fight.checks:
        return
    so_far: Losses = (
        "half out" if due == 2 else "a quarter out" if play.table.hordes else "first death"
    )
    play.note(checks=due)
    able = play.table.able_foes
    if groups := morale_groups([foe for foe in able if ever_checks(foe.creature.morale)]):
        play.table, tested = check_foes_morale(play.table, groups, 0, play.dice)
        play.events.append(MoraleChecked(so_far, tested))


def roll_initiative(dice: Dice) -> tuple[int, int]:
    ours, theirs = dice.roll(2, 6)
    return ours, theirs


def begin_fight(
    table: Table, opening: Camp | tuple[int, int], frontage: int, gap: int = 0
) -> Table:
    """`opening` is the initiative, or else the side that is surprised.

    A horde's fallen have no names to be left out by, so they are cleared away.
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


def record_action(play: FightInPlay, deed: ActionTaken) -> None:
    """Count a typed or pressed act as its doers' own for this turn."""
    play.shake(name for name in deed.shaken if name in play.table.by_name())
    if deed.acted is None:
        return
    fight, doers = play.fight, [deed.acted, *deed.alongside]
    doers = [one for one in doers if one.may_act and one.side == fight.turn]
    doers = [one for one in doers if one.name not in fight.acted]
    if deed.acted not in doers:
        play.events.append(OutOfTurn(deed.acted, again=deed.acted.name in fight.acted))
    hordes = Counter(fight.hordes_acted)
    for squad in squads_among(doers):
        hordes[squad.kind] += squad.count
    names = tuple(one.name for one in doers if not is_of_a_horde(one))
    finished = (*fight.finished, *names) if deed.is_main else fight.finished
    play.note(acted=(*fight.acted, *names), hordes_acted=dict(hordes), finished=finished)


def go_on(play: FightInPlay) -> None:
    """Until it ends, or someone is waited for."""
    while not _ended(play):
        table = play.table
        is_done = party_is_done(table) if play.fight.turn == "party" else not foes_to_act(table)
        if not (is_done or _plays_itself(table)):
            return
        _play_turn(play)


def _plays_itself(table: Table) -> bool:
    has_a_player = any(one.player and one.may_act for one in table.party)
    return table.settings.autoplay and has_a_player and not awaited(table)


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
                play.events.append(Paused(in_danger))
                return
            began, party = play.fight.round, play.table.party
    if until == "end" and not _ended(play):
        play.events.append(Stalemate(STALEMATE_ROUNDS))
    go_on(play)


def _play_turn(play: FightInPlay) -> None:
    """The rest of it. After a tie, morale waits until both sides have struck."""
    if play.fight.turn == "party":
        play_the_rest(play)
    else:
        play_the_foes(play)
        play.note(ready={}, hordes_ready={})
    if not (_winner(play.table) or _blows_are_owed(play.table)):
        call_morale(play)
    if _winner(play.table):
        return
    play.note(acted=(), hordes_acted={}, finished=())
    if play.fight.is_last_turn:
        _next_round(play)
    else:
        play.note(turn=other_side(play.fight.turn))


def _next_round(play: FightInPlay) -> None:
    initiative = roll_initiative(play.dice)
    play.table = pass_round(play.table, news := TimePassed())
    fight = _opened(replace(play.fight, round=play.fight.round + 1), play.table, initiative)
    play.table = replace(play.table, fight=fight)
    play.events.append(RoundBegan(fight.round, initiative, fight.always_first))
    play.events += [news] * news.is_news


def _blows_are_owed(table: Table) -> bool:
    fight = fight_of(table)
    return bool(fight.ready or fight.hordes_ready)


def _winner(table: Table) -> Ending | None:
    foes_stand = any(foe.may_act for foe in table.foes) or bool(hordes_standing(table))
    if not any(one.may_act for one in table.party):
        return "foes" if foes_stand else "nobody"
    return None if foes_stand or _blows_are_owed(table) else "party"


def _ended(play: FightInPlay) -> bool:
    """Brings on the aftermath, once."""
    if not play.fight.ending and (winner := _winner(play.table)):
        play.note(ending=winner)
        aftermath = after_a_fight(play.table, play.fight.round - 1)
        play.table = aftermath.table
        play.events.append(aftermath)
    return play.fight.ending is not None


Value = TypeVar("Value")


class FightKind(Kind):
    name = "fight"

    def round(self, table: Table) -> int:
        return fight_of(table).round

    def is_decided(self, table: Table) -> bool:
        return fight_of(table).ending is not None

    def following(self, table: Table, names: Mapping[str, str]) -> Table:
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
            acted=followed(fight.acted, names),
            hordes_acted=_keyed(fight.hordes_acted, hordes),
            finished=followed(fight.finished, names),
            shaken=followed(fight.shaken, names),
            ready=_keyed(fight.ready, names),
            hordes_ready=_keyed(fight.hordes_ready, hordes),
            out_before=followed(fight.out_before, names),
            opened=followed(fight.opened, either),
        )
        return replace(table, fight=fight)

    def faults(self, table: Table) -> Iterator[str]:
        fight = fight_of(table)
        if (fight.ready or fight.hordes_ready) and not fight.is_tied:
            yield "the fight has foes ready to strike, though its initiative is no tie"
        if table.skirmish:
            yield "it has both a fight and a skirmish"

    def is_touched(self, before: Table, after: Table) -> bool:
        def seen(table: Table) -> object:
            return table.fight, table.combatants, table.hordes

        return seen(before) != seen(after)

    def is_played(self, before: Table, after: Table) -> bool:
        return before.fight != after.fight

    def stales(self, before: Table, after: Table) -> bool:
        """Everyone presses the same buttons, which last for the turn."""

        def moment(table: Table) -> object:
            return table.fight and (table.fight.round, table.fight.turn, table.fight.ending)

        return moment(before) != moment(after)

    def settled(self, table: Table, dice: Dice) -> Table:
        """A target stands until it drops, and a foe who gets up counts for morale again."""
        fight = fight_of(table)
        if not (fight.orders or fight.horde_orders or fight.out_before):
            return table
        named, there = table.by_name(), {one.name for one in table.combatants if one.may_be_hit}
        there |= {foe.kind for foe in table.all_foes if foe.may_be_hit}

        def standing(orders: Mapping[str, FightOrders]) -> dict[str, FightOrders]:
            kept = {
                name: one if one.target in there else FightOrders(one.action)
                for name, one in orders.items()
            }
            return {name: one for name, one in kept.items() if one != FightOrders()}

        fight = replace(
            fight,
            orders=standing(fight.orders),
            horde_orders=standing(fight.horde_orders),
            out_before=tuple(name for name in fight.out_before if not named[name].may_act),
        )
        return replace(table, fight=fight)

    def played_on(
        self, before: Table, table: Table, deed: ActionTaken | None, dice: Dice
    ) -> PlayedOn | None:
        if self.is_decided(table):
            return None
        play = FightInPlay(table, dice)
        if deed:
            record_action(play, deed)
        go_on(play)
        return PlayedOn(play.table, play.events) if play.events or play.table != table else None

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
        """Their own who have yet to act, the main one first. The GM plays those who are nobody's.
        """
        fight, waiting = running_fight(table), yet_to_act(table)
        if fight.turn != "party":
            raise RefusalError("It is the foes' turn.", Advice("again when the party acts"))
        if due := [one for one in awaited(table) if one.player == user]:
            main = main_character(due, user, last_used) or due[0]
            return [main, *(one for one in waiting if one.player == user and one != main)]
        if is_gm and (nobodys := [one for one in waiting if one.player is None]):
            return nobodys
        if own := [one for one in table.party if one.player == user]:
            who = next((one for one in own if one.name in (fight.finished + fight.acted)), None)
            if who is None:
                raise cannot_act(main_character(own, user, last_used) or own[0])
            raise RefusalError(
                f"{who.name} has already acted this round.", Advice("again next round")
            )
        if is_gm:
            raise RefusalError(
                "Those who have yet to act belong to their players.",
                Advice("Next, which plays them by their standing orders"),
            )
        raise no_character(table)

    def after_morale(self, table: Table) -> Table | None:
        if self.is_decided(table):
            return None
        return replace(table, fight=replace(fight_of(table), checks=morale_checks(table)))


def _keyed(some: Mapping[str, Value], names: Mapping[str, str]) -> dict[str, Value]:
    return {names[name]: value for name, value in some.items() if name in names}


FIGHT = FightKind()
