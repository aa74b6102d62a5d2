"""Replies to `/fight`: what happened, how the fight stands, and its buttons."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bot.game.casting import Cast
from bot.game.character import Character
from bot.game.clock import Aftermath, TimePassed
from bot.game.combatant import Camp, Combatant
from bot.game.fight import FRONTAGE, Fight, FightAction, FightOrders, other_side
from bot.game.fight.rounds import FIGHT, foes_in
from bot.game.fight.turns import (
    AttacksMade,
    Bound,
    Breathed,
    BreathRoll,
    Cleaved,
    CrowdedOut,
    Event,
    Held,
    LastBlows,
    MoraleChecked,
    OutOfTurn,
    Paused,
    RoundBegan,
    Stalemate,
    SwarmAttacked,
    awaited,
    fight_of,
    is_a_fighter,
    is_small,
    yet_to_act,
)
from bot.game.foe import Foe, by_kind, headcount, is_of_a_horde
from bot.game.harm import Wound
from bot.game.spells import has_a_spell_left
from bot.game.swarm import Swarm
from bot.game.table import Table
from bot.game.turning import may_turn
from bot.game.words import agreeing, counted, plural
from bot.rules.fight import Ended, Ordered
from bot.rules.foes import Arrival
from bot.store.tables import Change
from bot.tables.scene import Outcome
from bot.tables.seat import Story
from bot.ui.controls import MOST_OPTIONS, Button, Control, Menu, Stamp
from bot.ui.reply import Reply
from bot.ui.text import (
    bold,
    dotted,
    lines,
    listed,
    panel,
    plain,
    small,
    spaced,
    when,
)
from cogs.common.board import (
    ENDINGS,
    after_the_end,
    aftermath_lines,
    arrival_for_the_gm,
    dungeon_buttons,
    in_public,
    mentions,
    newcomers,
    paused_for,
    sides,
    sides_in_brief,
    time_lines,
    undo_button,
    whom_to_ping,
)
from cogs.common.figures import crowd, effects_on, last_change
from cogs.common.spells import OfferSpells, TurnUndead, cast_lines
from cogs.common.wounds import (
    arrow,
    attack_line,
    breathes,
    morale_lines,
    power_lines,
    reminders,
    saves_in_full,
    swarm_dice,
    swarm_formula,
    toll,
)


class TakeAction(Control, frozen=True, tag="fight-act"):
    stamp: Stamp
    action: FightAction


class ChooseTarget(Control, frozen=True, tag="fight-target"):
    stamp: Stamp
    target: str


class PlayFight(Control, frozen=True, tag="fight-play"):
    stamp: Stamp
    until: Literal["next", "round"]


class EndFight(Control, frozen=True, tag="fight-end"):
    stamp: Stamp


# More than this is no longer read on a phone, and goes in a file.
MOST_LINES = 60


def started(outcome: Outcome[Arrival | None]) -> Reply:
    arrival = outcome.report
    reply = opening(arrival, outcome)
    return arrival_for_the_gm(arrival, outcome.table, reply) if arrival else reply


def opening(arrival: Arrival | None, outcome: Outcome[object]) -> Reply:
    table = outcome.table
    standing = headcount(table.able_foes)
    against = f" against {newcomers(arrival)}" if arrival else ""
    if arrival and standing > sum(one.troops.count for one in arrival.kinds):
        against += ", and the foes who were already here"
    hint = small("Each player presses once a round. The GM's Next plays the foes")
    autoplay = small("Each player presses once a round, and I play the foes")
    reply = with_state(Reply(f"⚔️ **A fight begins**{against}"), outcome)
    if not fight_of(table).ending:
        plays_itself = table.settings.autoplay and any(one.player for one in table.party)
        reply = reply.framed(below=autoplay if plays_itself else hint)
    return reply


def acted(outcome: Outcome[Sequence[Event]]) -> Reply:
    return Reply(tell(outcome.report, outcome.table).in_full)


def played(outcome: Outcome[Story]) -> Reply:
    story = outcome.report
    is_long = story.in_full.count("\n") > MOST_LINES and story.in_brief != story.in_full
    return with_state(Reply(story.in_full, story.in_brief, summed_up=is_long), outcome, story.after)


def ordered(outcome: Outcome[Ordered]) -> Reply:
    return with_state(Reply(_given(outcome)), outcome)


def aimed(outcome: Outcome[Ordered]) -> Reply:
    text = lines(_given(outcome), small("It stands until the target drops"))
    return Reply(text, controls=buttons(outcome), private=True)


def _given(outcome: Outcome[Ordered]) -> str:
    given = outcome.report
    return lines(
        f"{crowd(given.who)}: {_orders(given.orders, outcome.table) or 'no orders'}",
        small(when(given.unable, f"Passed over, as unable to: {crowd(given.unable)}")),
    )


def _orders(orders: FightOrders, table: Table) -> str:
    target = orders.target or ""
    whom = plain(target if target in table.by_name() else plural(target))
    return dotted(bold(orders.action or ""), when(target, f"target {bold(whom)}"))


def shown(outcome: Outcome[list[Change]]) -> Reply:
    table, fight = outcome.table, fight_of(outcome.table)
    alike: dict[FightOrders, list[str]] = {}
    hordes = {plural(kind): orders for kind, orders in fight.horde_orders.items()}
    for name, orders in (fight.orders | hordes).items():
        alike.setdefault(orders, []).append(name)
    given = (small(f"{listed(names)}: {_orders(orders, table)}") for orders, names in alike.items())
    frontage = small(when(fight.frontage != FRONTAGE, f"Frontage {fight.frontage}"))
    reply = with_state(Reply(""), outcome, on_request=True)
    reply = replace(reply, text=lines(reply.text, *given))
    return reply.framed(below=lines(frontage, last_change(outcome.report)))


def ended(outcome: Outcome[Ended]) -> Reply:
    table, after = outcome.report.table, outcome.report.aftermath
    heading = summary(table, bold("The fight is over"))
    below = after_the_end(after)
    return Reply(
        lines(heading, sides(table, foes_in(table), fight_of(table).out_before), below),
        lines(heading, sides_in_brief(table, foes_in(table)), below),
        controls=dungeon_buttons(outcome.table),
    )


MOST_IN_BRIEF = 1000
_ACTS = {"party": "the party acts", "foes": "the foes act"}
_SURPRISED = {"party": "the party is surprised", "foes": "the foes are surprised"}


def with_state(
    reply: Reply, outcome: Outcome[object], after: str = "", *, on_request: bool = False
) -> Reply:
    """Below a reply: what the fight then did by itself, and how it stands.

    In the middle of the party's turn their hit points are left out, unless `on_request`.
    """
    table = outcome.table
    if (fight := table.fight) is None:
        return reply
    events = outcome.sequels.get(FIGHT)
    story = tell(events, table) if events else Story("", "")
    foes, is_new_turn = foes_in(table), outcome.stamps.of(FIGHT) == outcome.stamps.table
    due = awaited(table)
    pings = whom_to_ping(outcome, due) if is_new_turn and not (on_request or fight.ending) else []
    is_whole = on_request or is_new_turn or fight.turn == "foes"
    below = lines(_status(table, due), when(pings, f"Waiting for {mentions(pings)}"))
    state = panel(sides(table, foes, fight.out_before) if is_whole else in_public(foes), below)
    in_brief = (
        panel(sides_in_brief(table, foes, fight.out_before), below)
        if len(state) > MOST_IN_BRIEF
        else state
    )
    reply = reply.continued(
        lines(story.in_full, state, after, story.after),
        lines(story.in_brief, in_brief, after, story.after),
    )
    return replace(reply, controls=buttons(outcome), pings=pings, shows_fight=True)


def _status(table: Table, due: list[Character]) -> str:
    fight = fight_of(table)
    if fight.ending:
        return summary(table, f"{bold(ENDINGS[fight.ending])} in round {fight.round}")
    waiting = yet_to_act(table)
    by_orders = [one.name for one in waiting if due and one not in due]
    return lines(
        dotted(_opening(fight), _ACTS[fight.turn]),
        dotted(
            when(waiting, f"Yet to act: {listed(one.name for one in due or waiting)}"),
            when(by_orders, f"by orders: {listed(by_orders)}"),
        ),
        when(fight.is_tied, "A tie: foes who began the round still strike"),
    )


def _opening(fight: Fight) -> str:
    if fight.initiative:
        return round_heading(fight.round, fight.initiative, fight.always_first)
    return dotted(f"Round {fight.round}", _SURPRISED[other_side(fight.turn)])


def summary(table: Table, heading: str) -> str:
    out_before = fight_of(table).out_before
    defeated = [one for one in foes_in(table) if not one.may_act and one.name not in out_before]
    return lines(f"🏁 {heading}", when(defeated, f"Defeated: {crowd(defeated)}"))


def buttons(outcome: Outcome[object]) -> list[Button | Menu]:
    table, stamp = outcome.table, outcome.stamps.of(FIGHT)
    fight, undo = fight_of(table), undo_button(outcome.stamps, row=1)
    if fight.ending:
        return [*dungeon_buttons(table), Button("End", EndFight(stamp), row=1), undo]
    is_the_gms = fight.turn == "foes"
    return [
        *(_players(table, stamp) if fight.turn == "party" else ()),
        Button("Next", PlayFight(stamp, "next"), "primary" if is_the_gms else "secondary", 1),
        Button("Play round", PlayFight(stamp, "round"), row=1),
        undo,
    ]


def _players(table: Table, stamp: int) -> list[Button | Menu]:
    """Only what someone in the party could do."""
    able = [one for one in table.party if one.may_act]
    foes = [foe for foe in table.all_foes if foe.may_be_hit]
    may_cleave = any(map(is_a_fighter, able)) and any(is_small(foe) and foe.may_act for foe in foes)
    offered: list[tuple[str, Control, bool]] = [
        ("Attack", TakeAction(stamp, "melee"), True),
        ("Cleave", TakeAction(stamp, "cleave"), may_cleave),
        ("Shoot", TakeAction(stamp, "missile"), any(one.missile for one in able)),
        (
            "Cast",
            OfferSpells(stamp, 0),
            any(has_a_spell_left(one, table.settings.edition) for one in able),
        ),
        ("Bind", TakeAction(stamp, "bind"), any(one.dying for one in table.party)),
        ("Turn", TurnUndead(stamp), any(may_turn(one, table) for one in able)),
    ]
    targets = [(label, ChooseTarget(stamp, name)) for name, label in _targets(foes)]
    return [
        *(
            Button(label, control, "success")
            for label, control, is_offered in offered
            if is_offered
        ),
        Button("Pass", TakeAction(stamp, "hold")),
        *([Menu("Target", targets)] if targets else []),
    ]


def _targets(foes: list[Foe]) -> list[tuple[str, str]]:
    """Each kind, or its only one, and then the rest by name."""
    kinds = by_kind(foes)
    first = {
        kind: plural(kind) if headcount(some) > 1 else kind
        for kind, some in kinds.items()
        if headcount(some) > 1 or is_of_a_horde(some[0])
    }
    first |= {some[0].name: some[0].name for kind, some in kinds.items() if kind not in first}
    rest = {foe.name: foe.name for foe in foes if not is_of_a_horde(foe)}
    return list((first | rest).items())[:MOST_OPTIONS]


def tell(happened: Sequence[Event], table: Table) -> Story:
    """The round that has only just begun is left to the panel. In brief, only the last is told."""
    fight = fight_of(table)
    last = [one for one in happened if isinstance(one, RoundBegan)][-1:]
    if last and _has_blows(happened, last[0]):
        last = []
    rounds: list[list[str]] = [[]]
    for event in happened:
        if isinstance(event, RoundBegan) and event not in last:
            rounds.append([])
        rounds[-1].append("" if event in last else _told(event))
    remember = _effects_in(happened)
    in_full = lines(*(line for one in rounds for line in one), remember)
    skipped = when(rounds[1:], f"Played on to round {fight.round}")
    after = lines(*(aftermath_lines(one) for one in happened if isinstance(one, Aftermath)))
    return Story(in_full, lines(skipped, *rounds[-1], remember), after)


def _has_blows(happened: Sequence[Event], began: RoundBegan) -> bool:
    after = happened[happened.index(began) + 1 :]
    return not all(isinstance(one, TimePassed | Stalemate | Paused) for one in after)


def round_heading(number: int, initiative: tuple[int, int], always_first: Camp | None) -> str:
    if always_first:
        return f"Round {number} · these foes always act {'first' if always_first == 'foes' else 'last'}"
    return f"Round {number} · party 🎲 {initiative[0]}, foes 🎲 {initiative[1]}"


def _told(event: Event) -> str:
    match event:
        case AttacksMade():
            blows = (attack_line(one) for one in event.attacks)
            return _with_wounds(lines(*blows), event.wounds)
        case Cleaved():
            line = dotted(f"{plain(event.fighter.name)} cleaves", _rolled(event.swarm))
            return _with_wounds(line, event.wounds)
        case SwarmAttacked(wave):
            count, target = wave.swarm.attackers + wave.images, plain(wave.targets[0].name)
            heading = f"{plain(counted(count, wave.name))} {arrow(event.missile, count)} {target}"
            return _with_wounds(dotted(heading, _rolled(wave.swarm)), event.wounds)
        case Breathed():
            return lines(breathes(event.foe), saves_in_full(event.blast))
        case Cast():
            return cast_lines(event)
        case TimePassed():
            return time_lines(event)
        case RoundBegan():
            return bold(round_heading(event.round, event.initiative, event.always_first))
        case MoraleChecked():
            return morale_lines(event.tested, why=event.losses)
    return _aside(event)


def _aside(event: Event) -> str:
    match event:
        case BreathRoll():
            return small(f"{plain(event.foe.name)} breathes on {event.chance} in 6 🎲 {event.die}")
        case Held(who, behind):
            verb = "stay behind" if behind else "hold"
            why = when(behind, ", with nothing to shoot")
            return f"{crowd(who)} {agreeing(verb, headcount(who))}{why}"
        case LastBlows():
            return small("On a tie, the foes strike as they began the round")
        case CrowdedOut(count):
            return small(f"{count:,} more {agreeing('find', count)} no room to strike")
        case Bound(who, patient):
            return f"{plain(who.name)} binds the wounds of {plain(patient.name)}"
        case Paused(who):
            return paused_for(who)
        case OutOfTurn(who, again):
            return small(f"{plain(who.name)} {_out_of_turn(who, again=again)}")
        case Stalemate(rounds):
            return f"{bold('Stalemate')}: automatic play stops after {rounds} rounds"
    return ""


def _out_of_turn(who: Combatant, *, again: bool) -> str:
    if not who.may_act:
        return f"is {who.condition}, and has no turn. The roll stands"
    if again:
        return "has already acted this round. The roll stands"
    return "acted out of turn. The roll stands, and does not use up their turn"


def _rolled(swarm: Swarm) -> str:
    return spaced(swarm_formula(swarm), swarm_dice(swarm, unit=""))


def _with_wounds(line: str, wounds: Sequence[Wound]) -> str:
    """The panel has everyone's state, so only a fall or a power is told here."""
    if not wounds:
        return line
    if any(is_of_a_horde(one.target) for one in wounds):
        fallen = headcount(one.target for one in wounds if not one.target.may_be_hit)
        return lines(dotted(line, f"**{fallen:,}** {agreeing('fall', fallen)}"), *reminders(wounds))
    news = [
        one
        for one in wounds
        if not one.target.may_be_hit or any(effect.outcome for effect in one.powers)
    ]
    return lines(line, *map(power_lines, wounds), toll(news), *reminders(wounds))


def _effects_in(happened: Sequence[Event]) -> str:
    """Those of whoever struck, or was struck at."""
    attacks = [each for one in happened if isinstance(one, AttacksMade) for each in one.attacks]
    waves = [one.wave for one in happened if isinstance(one, SwarmAttacked)]
    return effects_on(
        [
            *(one.fighter for one in happened if isinstance(one, Cleaved)),
            *(one.attacker for one in attacks),
            *(one.attacker for one in waves),
            *(one.wound.target for one in attacks),
        ]
    )
