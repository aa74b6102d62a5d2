"""Replies to `/fight`: what happened, how the fight stands, and its buttons."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Literal

from msgspec.structs import replace

from bot.game.casting import Cast
from bot.game.character import Character
from bot.game.clock import Aftermath, TimePassed
from bot.game.combatant import Camp, Combatant
from bot.game.effects import gives
from bot.game.fight import FRONTAGE, FightAction, FightOrders, events, other_side
from bot.game.fight.events import Event, WhyIdle
from bot.game.fight.rounds import FIGHT, foes_fought, foes_in, plays_itself
from bot.game.fight.turns import (
    PARTING_BONUS,
    PURSUIT_STOPS_ON,
    awaited,
    fight_of,
    gains_by_cleaving,
    is_small,
    orders_of,
    routed_foes,
    yet_to_act,
)
from bot.game.figures import Figures
from bot.game.foe import headcount, is_of_a_horde
from bot.game.harm import Wound
from bot.game.kind import STALEMATE_ROUNDS
from bot.game.roster import Ended
from bot.game.spells import has_a_spell_left
from bot.game.swarm import Swarm
from bot.game.table import Table
from bot.game.turning import may_turn
from bot.game.words import agreeing, counted, grouped, plural
from bot.rules.fight import Ordered
from bot.rules.foes import Arrival
from bot.store.tables import Change
from bot.tables.scene import Outcome
from bot.tables.seat import Story
from bot.ui.controls import Button, Control, Menu, Stamp
from bot.ui.reply import Reply
from bot.ui.text import (
    bold,
    dotted,
    lines,
    listed,
    panel,
    plain,
    pool,
    small,
    spaced,
    when,
)
from cogs.common.board import (
    ENDINGS,
    aftermath_lines,
    arrival_for_the_gm,
    dungeon_buttons,
    final_board,
    in_public,
    mentions,
    newcomers,
    paused_for,
    sides,
    sides_after_blows,
    sides_in_brief,
    spoils,
    target_choices,
    time_lines,
    undo_button,
    whom_to_ping,
)
from cogs.common.figures import crowd, effects_on, last_change, verdict
from cogs.common.spells import OfferSpells, TurnUndead, cast_lines
from cogs.common.wounds import (
    arrow,
    attack_line,
    breathes,
    left_with,
    morale_lines,
    power_lines,
    reminders,
    saves_in_full,
    swarm_dice,
    swarm_formula,
    toll,
)


class TakeAction(Control, frozen=True, tag="fight-act"):
    pressed: Stamp
    action: FightAction


class ChooseTarget(Control, frozen=True, tag="fight-target"):
    pressed: Stamp
    target: str


class PlayFight(Control, frozen=True, tag="fight-play"):
    pressed: Stamp
    until: Literal["next", "round"]


class EndFight(Control, frozen=True, tag="fight-end"):
    pressed: Stamp


class MoreActions(Control, frozen=True, tag="fight-more"):
    pressed: Stamp


class PartingBlows(Control, frozen=True, tag="fight-parting"):
    pressed: Stamp


class DropSomething(Control, frozen=True, tag="fight-drop"):
    pressed: Stamp


class FightStory(Story, frozen=True):
    """The `wounded` have their hit points beside a blow, so the board need not repeat them."""

    wounded: frozenset[str] = frozenset()

    def then(self, later: "FightStory") -> "FightStory":
        in_full, in_brief = lines(self.in_full, later.in_full), lines(self.in_brief, later.in_brief)
        return FightStory(in_full, in_brief, lines(self.after, later.after), later.wounded)


NO_STORY = FightStory("", "")


# More than this is no longer read on a phone, and goes in a file.
MOST_LINES = 60
# A row of buttons on a phone holds so many letters, with each button's edges counted as four.
ROW_LETTERS = 38
GM_ROW = 2


_WHAT_NEXT_DOES = "The GM's Next plays the foes, or on the party's turn anyone who has not pressed"


def started(outcome: Outcome[Arrival | None]) -> Reply:
    arrival = outcome.report
    reply = opening(arrival, outcome)
    return arrival_for_the_gm(arrival, outcome.table, reply) if arrival else reply


def opening(arrival: Arrival | None, outcome: Outcome[object]) -> Reply:
    table = outcome.table
    against = f" against {newcomers(arrival)}" if arrival else ""
    if arrival and headcount(table.able_foes) > sum(one.troops.count for one in arrival.kinds):
        against += ", and the foes who were already here"
    is_automatic = table.settings.autoplay and any(one.player for one in table.party)
    foes = ", and I play the foes" if is_automatic else f". {_WHAT_NEXT_DOES}"
    hint = when(not fight_of(table).ending, small(f"Each player presses once a round{foes}"))
    reply = with_state(Reply(f"⚔️ **A fight begins**{against}"), outcome, in_full=True)
    return reply.framed(below=hint)


def acted(outcome: Outcome[Sequence[Event]]) -> Reply:
    return Reply(lines(*map(_told, outcome.report), _effects_in(outcome.report)))


def played(outcome: Outcome[FightStory]) -> Reply:
    return with_state(Reply(""), outcome, outcome.report)


def parted(outcome: Outcome[Sequence[Event]]) -> Reply:
    return with_state(acted(outcome).framed(f"**Parting blows**, at +{PARTING_BONUS}"), outcome)


def dropped(outcome: Outcome[int]) -> Reply:
    stops = outcome.report <= PURSUIT_STOPS_ON
    text = lines(
        f"The party drops food or treasure, which stops the foes on {PURSUIT_STOPS_ON} in 6",
        f"🎲 **{outcome.report}** → {verdict(stops)}: {'they stop' if stops else 'they come on'}",
        small(when(not stops, "If they catch the party, the GM's `/fight start` begins again")),
    )
    return Reply(text, controls=buttons(outcome), shows_fight=True)


def more(outcome: Outcome[list[Character]]) -> Reply:
    own = outcome.report
    offered = _actions(outcome.table, own, outcome.stamps.of(FIGHT))
    return Reply(f"What does {plain(own[0].name)} do?", controls=offered, private=True)


def ordered(outcome: Outcome[Ordered]) -> Reply:
    return with_state(Reply(_given(outcome)), outcome)


def aimed(outcome: Outcome[Ordered]) -> Reply:
    text = lines(_given(outcome), small("It stands until the target drops"))
    return Reply(text, controls=buttons(outcome), private=True)


def _given(outcome: Outcome[Ordered]) -> str:
    given = outcome.report
    return lines(
        f"{crowd(given.who)}: {_orders(given.orders, outcome.table) or 'no orders'}",
        small(when(given.unable, f"Left out, since they are unable to: {crowd(given.unable)}")),
    )


def _orders(orders: FightOrders, table: Table) -> str:
    target = orders.target or ""
    whom = plain(target if target in table.by_name() else plural(target))
    rank = {None: "", True: "behind", False: "in front"}[orders.behind]
    return dotted(bold(orders.action or ""), when(target, f"target {bold(whom)}"), bold(rank))


def shown(outcome: Outcome[list[Change]]) -> Reply:
    table, fight = outcome.table, fight_of(outcome.table)
    orders = fight.orders | {plural(kind): its for kind, its in fight.horde_orders.items()}
    alike = grouped(orders, orders.__getitem__)
    given = (small(f"{listed(names)}: {_orders(its, table)}") for its, names in alike.items())
    frontage = small(when(fight.frontage != FRONTAGE, f"Frontage {fight.frontage}"))
    reply = with_state(Reply(""), outcome, on_request=True)
    reply = replace(reply, text=lines(reply.text, *given))
    return reply.framed(below=lines(frontage, last_change(outcome.report)))


def ended(outcome: Outcome[Ended]) -> Reply:
    table = outcome.report.table
    heading = _result(table, bold("The fight is over"))
    return final_board(outcome, heading, foes_in(table), fight_of(table).out_before)


MOST_IN_BRIEF = 1000
_ACTS = {"party": "the party acts", "foes": "the foes act"}
_SURPRISED = {"party": "the party is surprised", "foes": "the foes are surprised"}


def with_state(
    reply: Reply,
    outcome: Outcome[object],
    story: FightStory = NO_STORY,
    *,
    in_full: bool = False,
    on_request: bool = False,
) -> Reply:
    """Below a reply: the `story` of any play, what the fight did by itself, and how it stands."""
    table = outcome.table
    if (fight := table.fight) is None:
        return reply
    if happened := outcome.played_on.get(FIGHT):
        story = story.then(tell(happened, table))
    foes, is_new_turn = foes_in(table), outcome.stamps.of(FIGHT) == outcome.stamps.table
    due = awaited(table, waiting := yet_to_act(table))
    pings = whom_to_ping(outcome, due) if is_new_turn and not (on_request or fight.ending) else []
    if in_full or on_request:
        board = sides(table, foes, fight.out_before)
    elif is_new_turn or fight.turn == "foes":
        above = reply.text + story.in_full
        board = sides_after_blows(table, foes, fight.out_before, story.wounded, above)
    else:
        board = in_public(foes)
    # After a turn of blows it goes without saying that everyone is yet to act.
    is_plain = story.in_full and not in_full and is_new_turn and due == waiting and not fight.acted
    below = lines(
        _status(table, due, [] if is_plain else waiting),
        when(pings, f"Waiting for {mentions(pings)}"),
    )
    state = in_brief = panel(board, below)
    if len(state) > MOST_IN_BRIEF:
        in_brief = panel(sides_in_brief(table, foes, fight.out_before), below)
    reply = reply.continued(
        lines(story.in_full, state, story.after), lines(story.in_brief, in_brief, story.after)
    )
    is_long = story.in_full.count("\n") > MOST_LINES and story.in_brief != story.in_full
    return replace(
        reply,
        controls=buttons(outcome),
        pings=pings,
        shows_fight=True,
        summed_up=reply.summed_up or is_long,
    )


def _status(table: Table, due: list[Character], waiting: list[Character]) -> str:
    fight = fight_of(table)
    if fight.ending:
        return _result(table, f"{bold(ENDINGS[fight.ending])} in round {fight.round}")
    if fight.initiative:
        heading = round_heading(fight.round, fight.initiative, fight.always_first)
    else:
        heading = dotted(f"Round {fight.round}", _SURPRISED[other_side(fight.turn)])
    names = listed([one.name for one in due or waiting])
    by_orders = (
        listed(one.name for one in waiting if one not in due) if due and due != waiting else ""
    )
    return lines(
        f"The sides are **{fight.gap:,} feet** apart" if fight.gap else "",
        dotted(heading, _ACTS[fight.turn]),
        when(waiting, dotted(f"Yet to act: {names}", when(by_orders, f"by orders: {by_orders}"))),
        small("A tie: foes who fall this round still strike back") if fight.is_tied else "",
        _why_autoplay_waits(table, due) if table.settings.autoplay else "",
    )


def _why_autoplay_waits(table: Table, due: list[Character]) -> str:
    if plays_itself(table):
        return "⏸️ Autoplay has paused after a long stretch. Anyone may press Next."
    hurt = [one for one in due if orders_of(table, one).action]
    return when(hurt, f"⏸️ Standing orders wait for {crowd(hurt)}, at half hit points or less")


def _result(table: Table, heading: str) -> str:
    return lines(f"🏁 {heading}", spoils(foes_fought(table), fight_of(table).ending))


def buttons(outcome: Outcome[object]) -> list[Button | Menu]:
    """The players' actions and their targets, or else the dungeon's buttons, and then the GM's."""
    table, stamp = outcome.table, outcome.stamps.of(FIGHT)
    fight, undo = fight_of(table), undo_button(outcome.stamps, GM_ROW)
    gms = []
    if routed_foes(table):
        gms.append(Button("Parting blows", PartingBlows(stamp), "danger", GM_ROW))
    if fight.ending:
        if fight.pursued:
            gms.append(Button("Drop food or treasure", DropSomething(stamp), "success", GM_ROW))
        return [*dungeon_buttons(table), *gms, Button("End", EndFight(stamp), row=GM_ROW), undo]
    next_turn = Button("Next", PlayFight(stamp, "next"), row=GM_ROW)
    play_round = Button("Play round", PlayFight(stamp, "round"), row=GM_ROW)
    if fight.turn == "foes":
        return [*gms, replace(next_turn, style="primary"), play_round, undo]
    actions, targets = _actions(table, yet_to_act(table), stamp), target_choices(table.all_foes)
    widths = accumulate(len(one.label) + 4 for one in actions)
    fitting = [one for one, width in zip(actions, widths, strict=True) if width <= ROW_LETTERS]
    menu = Menu("Target", [(label, ChooseTarget(stamp, name)) for name, label in targets])
    rest = [Button("More", MoreActions(stamp), row=GM_ROW)] if len(fitting) < len(actions) else []
    return [*fitting, *([menu] if targets[1:] else []), *gms, next_turn, play_round, undo, *rest]


def _actions(table: Table, waiting: Sequence[Character], stamp: int) -> list[Button]:
    """What at least one of these could do, the likeliest first."""
    fight, edition = fight_of(table), table.settings.edition
    casters = (one for one in waiting if has_a_spell_left(one, edition))
    foes = table.all_foes
    offered = [Button("Attack", TakeAction(stamp, "melee"), "success")]
    if any(foe.traits.undead for foe in foes) and any(may_turn(one, table) for one in waiting):
        offered.append(Button("Turn undead", TurnUndead(stamp), "success"))
    if any(one.name not in fight.shaken and not gives(one.effects, "silence") for one in casters):
        offered.append(Button("Cast", OfferSpells(stamp, 0), "success"))
    if any(one.dying for one in table.party):
        offered.append(Button("Bind", TakeAction(stamp, "bind"), "success"))
    if any(one.missile for one in waiting):
        shoot = Button("Shoot", TakeAction(stamp, "missile"), "success")
        offered.insert(1 if fight.gap else len(offered), shoot)
    if any(is_small(foe) and foe.may_act for foe in foes) and any(map(gains_by_cleaving, waiting)):
        offered.append(Button("Cleave", TakeAction(stamp, "cleave"), "success"))
    return [
        *offered,
        Button("Pass", TakeAction(stamp, "hold")),
        Button("Flee", TakeAction(stamp, "flee")),
    ]


def tell(happened: Sequence[Event], table: Table) -> FightStory:
    """The brief story has only the last round. The panel gives the heading of one just begun."""
    starts = [at for at, one in enumerate(happened) if isinstance(one, events.RoundBegan)]
    short = not table.foes and len(table.hordes) == 1
    told = [_told(one, short=short) for one in happened]
    if starts and all(
        isinstance(one, TimePassed | events.Stalemate | events.Paused)
        for one in happened[starts[-1] + 1 :]
    ):
        told[starts.pop()] = ""
    last = starts[-1] if starts else 0
    remember = _effects_in(happened[last:])
    skipped = when(starts, f"Played on to round {fight_of(table).round}")
    after = lines(
        *(_afterwards(one) for one in happened if isinstance(one, events.Escaped | Aftermath))
    )
    return FightStory(
        lines(*told, remember),
        lines(skipped, *told[last:], remember),
        after,
        _wounded(happened[last:], table),
    )


def _wounded(happened: Sequence[Event], table: Table) -> frozenset[str]:
    """Those whose hit points a blow's line shows. In a long turn, nobody would find them there."""
    blows = [one for one in happened if isinstance(one, events.AttacksMade | events.SwarmAttacked)]
    left = {
        (wound.target.name, wound.target.hp, wound.target.status)
        for one in blows
        for wound in one.wounds
        if wound.damage
    }
    still = (one.name for one in table.party if (one.name, one.hp, one.status) in left)
    return frozenset(still if len(blows) <= MOST_LINES // 4 else ())


def _afterwards(event: events.Escaped | Aftermath) -> str:
    if isinstance(event, Aftermath):
        return aftermath_lines(event)
    left = listed(f"{one.name} ({one.condition})" for one in event.left_behind)
    speeds = f"{event.speed:,} feet a round to the foes' {event.foes_speed:,}"
    if not event.foes_speed:
        outcome = "Nobody can follow, so the party **gets away**"
    elif event.speed > event.foes_speed:
        outcome = f"The party is faster, and **gets away**: {speeds}"
    else:
        outcome = f"The foes **may pursue**: the party makes {speeds}"
    return lines(when(left, f"Left behind: {left}"), outcome)


def round_heading(number: int, initiative: tuple[int, int], always_first: Camp | None) -> str:
    if always_first:
        when_they_act = "first" if always_first == "foes" else "last"
        return f"Round {number} · these foes always act {when_they_act}"
    return f"Round {number} · party 🎲 {initiative[0]}, foes 🎲 {initiative[1]}"


def _told(event: Event, *, short: bool = False) -> str:
    """A round against a lone horde is `short`: the party's blows need not name their target."""
    match event:
        case events.AttacksMade():
            return _blows(event, short=short)
        case events.Cleaved(fighter, swarm, wounds):
            return _with_wounds(f"{plain(fighter.name)} cleaves {_rolled(swarm)}", wounds)
        case events.SwarmAttacked(wave):
            count, target = wave.swarm.attackers + wave.images, plain(wave.targets[0].name)
            heading = f"{plain(counted(count, wave.name))} {arrow(event.missile, count)} {target}"
            return _with_wounds(spaced(heading, _rolled(wave.swarm)), event.wounds)
        case events.Breathed():
            return lines(breathes(event.foe), saves_in_full(event.blast))
        case Cast():
            return cast_lines(event)
        case TimePassed():
            return time_lines(event)
        case events.RoundBegan():
            return bold(round_heading(event.round, event.initiative, event.always_first))
        case events.MoraleChecked():
            return morale_lines(event.tested, event.why)
    return _aside(event)


_WHY_IDLE: dict[WhyIdle, str] = {
    "hold": "hold",
    "behind": "stay behind, with nothing to shoot",
    "too far": "are too far away to strike",
    "no room": "find no room to strike",
    "no target": "have nobody left to attack",
    "fleeing": f"turn to flee: the foes' next attacks are at +{PARTING_BONUS}",
    "fled": "have **fled**",
}


def _aside(event: Event) -> str:
    match event:
        case events.BreathRoll():
            return small(f"{plain(event.foe.name)} breathes on {event.chance} in 6 🎲 {event.die}")
        case events.Idle(who, why):
            line = f"{crowd(who)} {agreeing(_WHY_IDLE[why], headcount(who))}"
            return small(line) if why in ("no room", "no target", "too far") else line
        case events.ClosedIn(side, feet, gap):
            closes = "The party closes" if side == "party" else "The foes close"
            return f"{closes} {bold(f'{feet:,} feet')}" + when(not gap, ", into contact")
        case events.StrikingOnATie():
            return small("On a tie, the foes strike as they began the round")
        case events.WoundsBound(who, patient):
            return f"{plain(who.name)} binds the wounds of {plain(patient.name)}"
        case events.Paused(who):
            return paused_for(who)
        case events.OutOfTurn():
            return small(f"{plain(event.who.name)} {_out_of_turn(event)}")
        case events.Stalemate():
            return f"{bold('Stalemate')}: automatic play stops after {STALEMATE_ROUNDS} rounds"
    return ""


def _out_of_turn(event: events.OutOfTurn) -> str:
    if not event.who.may_act:
        return f"is {event.who.condition}, and has no turn. The roll stands"
    if event.again:
        return "has already acted this round. The roll stands"
    return "acted out of turn. The roll stands, and does not use up their turn"


def _blows(event: events.AttacksMade, *, short: bool) -> str:
    if is_of_a_horde(event.attacks[0].target):
        rolls = lines(*(attack_line(one, short=short) for one in event.attacks))
        return _with_wounds(rolls, event.wounds)
    return lines(
        *[_with_wounds(attack_line(one), [one.wound] * one.wound.is_felt) for one in event.attacks]
    )


def _rolled(swarm: Swarm) -> str:
    """With a single pool, the formula shows the modifier, so the dice do not repeat it."""
    if len(swarm.pools) == 1 and (faces := swarm.pools[0][1]):
        return f"{swarm_formula(swarm)} 🎲 {pool(faces)} = **{swarm.total}**"
    return spaced(swarm_formula(swarm), swarm_dice(swarm, unit=""))


def _with_wounds(line: str, wounds: Sequence[Wound]) -> str:
    """The result goes beside the blow, unless there are saves to tell first."""
    if not wounds:
        return line
    if any(is_of_a_horde(one.target) for one in wounds):
        fallen = headcount(one.target for one in wounds if not one.target.is_up)
        line = dotted(line, when(fallen, f"**{fallen:,}** {agreeing('fall', fallen)}"))
    elif wounds[1:] or wounds[0].powers:
        line = lines(line, *map(power_lines, wounds), toll([*filter(_is_news, wounds)]))
    elif wounds[0].damage:
        line = dotted(line, left_with(wounds[0].target))
    return lines(line, *reminders(wounds))


def _is_news(wound: Wound) -> bool:
    """A foe who is merely wounded is left to the board."""
    target = wound.target
    return target.side == "party" or not target.is_up or any(one.outcome for one in wound.powers)


def _effects_in(happened: Sequence[Event]) -> str:
    """The effects on everyone who attacked or was attacked."""
    bearers: list[Combatant | Figures] = []
    for event in happened:
        match event:
            case events.AttacksMade(attacks):
                bearers += [attacks[0].attacker, *(one.wound.target for one in attacks)]
            case events.Cleaved(fighter):
                bearers.append(fighter)
            case events.SwarmAttacked(wave):
                bearers += [wave.attacker, *wave.targets]
    return effects_on(bearers) if any(one.effects for one in bearers) else ""
