"""What several features show and offer: the two sides, the passing of time, and shared buttons."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import get_args

from msgspec.structs import replace

from bot.game.character import Character
from bot.game.clock import Aftermath, TimePassed
from bot.game.combatant import Affliction, Combatant, Names
from bot.game.creature import worth
from bot.game.effects import TURN
from bot.game.foe import Foe, by_kind, headcount, is_of_a_horde
from bot.game.roster import Ended, defeated_among
from bot.game.settings import Settings
from bot.game.table import BURNS_FOR, TURNS_BETWEEN_RESTS, Dungeon, Light, Table
from bot.game.words import agreeing, counted, grouped, plural
from bot.game.xp import level_reached
from bot.rules.foes import Arrival, Newcomers
from bot.store.tables import Stamps
from bot.tables.scene import Outcome
from bot.ui.controls import MOST_OPTIONS, Button, Control, Stamp
from bot.ui.reply import Reply
from bot.ui.text import bar, bold, dotted, lines, listed, plain, small, spaced, struck_out, when
from cogs.common.figures import (
    afflictions,
    creature_figures,
    crowd,
    details,
    effects_on,
    reading_notes,
    state_of,
)


class Undo(Control, frozen=True, tag="undo"):
    pressed: Stamp


def undo_button(stamps: Stamps, row: int = 0) -> Button:
    return Button("Undo", Undo(stamps.table), row=row)


MOST_BUTTONS = 15


class LevelUp(Control, frozen=True, tag="level-up"):
    levels: Stamp
    name: str


def level_up_buttons(characters: Iterable[Character], settings: Settings) -> list[Button]:
    """For those who have reached a level. Among several, each button has its name."""
    ready = [one for one in characters if level_reached(one, settings.edition)]
    return [
        Button(
            "Level up" if len(ready) == 1 else f"Level up {one.name}",
            LevelUp(sum(one.levels.values()), one.name),
            "success",
        )
        for one in ready[:MOST_BUTTONS]
    ]


class CallTurn(Control, frozen=True, tag="dungeon-turn"):
    pressed: Stamp


class CallRest(Control, frozen=True, tag="dungeon-rest"):
    pressed: Stamp


class LightUp(Control, frozen=True, tag="light"):
    light: Light


class Listen(Control, frozen=True, tag="listen"):
    pass


class Search(Control, frozen=True, tag="search"):
    pressed: Stamp


def dungeon_buttons(table: Table, row: int = 0) -> list[Button]:
    """They take this row and the next. Outside the dungeon there are none."""
    if (dungeon := table.dungeon) is None:
        return []
    tired = dungeon.needs_rest
    return [
        Button("Turn", CallTurn(dungeon.turn), "secondary" if tired else "primary", row),
        Button("Rest", CallRest(dungeon.turn), "primary" if tired else "secondary", row),
        Button("Torch", LightUp("torch"), row=row),
        Button("Lantern", LightUp("lantern"), row=row),
        Button("Listen", Listen(), row=row + 1),
        Button("Search", Search(dungeon.turn), row=row + 1),
    ]


def aftermath_lines(aftermath: Aftermath) -> str:
    table, turns, told = aftermath.table, aftermath.passed.turns, time_lines(aftermath.passed)
    if dungeon := table.dungeon:
        took = "a turn" if turns == 1 else counted(turns, "turn")
        told = lines(f"{clock(dungeon)} · the fight took {took}", told, warnings(table, dungeon))
    return lines(told, tally_line(table))


def time_lines(passed: TimePassed) -> str:
    told = []
    for name, ended in grouped(passed.ended, lambda each: each[1].name).items():
        bearers = [one for one, _ in ended if one]
        if name in BURNS_FOR and not bearers:
            told.append(f"🌑 The {name} {bold('goes out')}")
        else:
            verb = {"asleep": "wake", "paralysed": "move again"}.get(ended[0][1].status or "")
            whom = (
                f": {crowd(bearers)} {agreeing(verb, headcount(bearers))}"
                if verb and all(one.may_act for one in bearers)
                else f" for {crowd(bearers)}"
            )
            told.append(f"{plain(name)} ends{when(bearers, whom)}")
    for cause, killed in grouped(passed.killed, lambda each: each[1]).items():
        dead = [one for one, _ in killed]
        die = agreeing("die", headcount(dead))
        told.append(f"☠️ {crowd(dead)} {die} of {plain(cause)}: {bold('dead')}")
    told += (
        f"🩸 {plain(one.name)} is {bold('dying')}, at {bold(one.hp)} hp" for one in passed.bled
    )
    if mended := passed.regenerated:
        told.append(f"{crowd(mended)} {bold(agreeing('regenerate', headcount(mended)))}")
    return lines(*told)


def clock(dungeon: Dungeon) -> str:
    return f"⏳ {bold(f'Turn {dungeon.turn:,}')}"


def tally_line(table: Table) -> str:
    return when(table.earned, small(f"In all, {table.earned:,} XP to share with `/xp`"))


def warnings(table: Table, dungeon: Dungeon) -> str:
    low = [one.name for one in table.timers if one.name in BURNS_FOR and (one.seconds or 0) <= TURN]
    doomed = [
        one
        for one in table.party
        if not one.is_lifeless
        and any(
            each.status == "poisoned" and 0 < (each.seconds or 0) <= TURN for each in one.effects
        )
    ]
    unrested = counted(dungeon.unrested, "turn")
    return lines(
        *(f"🕯️ The {light} burns low: {bold('1 turn')} left" for light in low),
        when(doomed, f"☠️ Poison kills {crowd(doomed)} {bold('next turn')}"),
        when(dungeon.needs_rest, f"😓 {unrested} with no rest: {bold('rest')} is due"),
        when(
            dungeon.unrested > TURNS_BETWEEN_RESTS,
            small("The party has -1 to hit and damage until it rests"),
        ),
    )


def paused_for(in_danger: Sequence[Combatant]) -> str:
    who = f"{crowd(in_danger)} {agreeing('are', len(in_danger))}"
    return f"⏸️ Play stops, since {who} at half hit points or less. Ask again to play on."


MOST_BARS = 12
ENDINGS = {
    "party": "The party wins",
    "foes": "The foes win",
    "nobody": "Nobody is left standing",
    "fled": "The party flees",
}


def sides(table: Table, foes: Sequence[Foe], gone: Container[str]) -> str:
    """Those who are `gone` were dead before this fight began."""
    party = _present(table, gone)
    rows = [dotted(*map(_in_short, party))] if len(party) > MOST_BARS else map(_character, party)
    return lines(*rows, in_public(foes), _effects(table, foes))


def sides_after_blows(
    table: Table, foes: Sequence[Foe], gone: Container[str], told: Container[str], above: str
) -> str:
    """A shorter board, without the unhurt, and without effects that are in the text `above`.

    It leaves out those already `told` of, unless they have fallen, which must not be missed.
    """
    party = (one for one in _present(table, gone) if one.name not in told or not one.is_up)
    unwell = (one for one in party if one.hp < one.max_hp or one.status != "ok" or one.fled)
    effects = _effects(table, foes)
    return lines(
        dotted(*map(_in_short, unwell)), in_public(foes), when(effects not in above, effects)
    )


def _present(table: Table, left_out: Container[str]) -> list[Character]:
    return [one for one in table.party if not one.away and one.name not in left_out]


def _effects(table: Table, foes: Sequence[Foe]) -> str:
    bearers = [one for one in (*table.party, *foes) if one.effects and one.may_be_hit]
    return when(bearers or table.timers, effects_on(bearers, table.timers))


def _character(one: Character) -> str:
    state = dotted(state_of(one), when(one.fled, bold("fled")), when(one.behind, "behind"))
    return f"{bar(max(0, one.hp), one.max_hp)} {plain(one.name)} {state}"


def _in_short(one: Character) -> str:
    if not one.is_up or one.is_lifeless:
        return f"{plain(one.name)} {state_of(one).replace(' · ', ' ')}"
    marks = map(bold, (*afflictions(one), when(one.fled, "fled")))
    return spaced(f"{plain(one.name)} {bold(one.hp)}/{one.max_hp}", *marks)


def sides_in_brief(table: Table, foes: Sequence[Foe], gone: Container[str]) -> str:
    party, standing = _present(table, gone), headcount(foe for foe in foes if foe.may_act)
    out = [one.name for one in party if not one.may_act]
    ours = f"Party: **{len(party) - len(out)}** of {len(party)} stand"
    theirs = f"Foes: **{standing:,}** of {headcount(foes):,} stand"
    return lines(dotted(ours, when(out, f"out: {listed(out)}")), theirs)


def whom_to_ping(outcome: Outcome[object], due: Iterable[Character]) -> list[int]:
    """The players who are due. With none it is the GM, unless the GM gave this command."""
    table = outcome.table
    if not table.settings.ping:
        return []
    players = list(dict.fromkeys(one.player for one in due if one.player))
    return players or ([table.gm] if table.gm and table.gm != outcome.caller.user else [])


def mentions(users: Iterable[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def final_board(outcome: Outcome[Ended], heading: str, foes: Sequence[Foe], gone: Names) -> Reply:
    """The reply to ending a fight or a skirmish."""
    was, aftermath = outcome.report.table, outcome.report.aftermath
    stay = when(outcome.table.all_foes, "The foes who were not defeated stay until `/foes clear`")
    reply = Reply(
        sides(was, foes, gone), sides_in_brief(was, foes, gone), dungeon_buttons(outcome.table)
    )
    return reply.framed(
        heading, lines(aftermath_lines(aftermath) if aftermath else "", small(stay))
    )


def spoils(foes: Iterable[Foe], ending: str | None) -> str:
    defeated = defeated_among(foes, ending)
    xp = sum(worth(foe.creature) * foe.count for foe in defeated)
    return when(defeated, f"Defeated: {crowd(defeated)}, for {bold(f'{xp:,}')} XP")


def target_choices(foes: Iterable[Foe]) -> list[tuple[str, str]]:
    """Names and labels for a menu: one choice for each kind, and then each foe by number."""
    first, rest = dict[str, str](), dict[str, str]()
    for kind, some in by_kind(foe for foe in foes if foe.may_be_hit).items():
        if some[1:] or is_of_a_horde(some[0]):
            first[kind] = plural(kind) if some[1:] or some[0].count > 1 else kind
        else:
            first[some[0].name] = some[0].name
        rest |= {foe.name: foe.name for foe in some if not is_of_a_horde(foe)}
    return list((first | {name: name for name in rest if name not in first}).items())[:MOST_OPTIONS]


_CONDITIONS = (
    "unhurt",
    "wounded",
    *(one for one in get_args(Affliction) if one != "dead"),
    "fled",
    "down",
    "dead",
)


def arrival_for_the_gm(arrived: Arrival, table: Table, then: Reply) -> Reply:
    """How the troops were read, in private. The table is told `then`."""
    told = (lines(_arrival(one, table), small(_hit_points(one))) for one in arrived.kinds)
    return Reply(lines(*told), f"Added {newcomers(arrived)}", private=True, then=then)


def announced(arrived: Arrival, table: Table, to_the_table: Callable[[str], Reply]) -> Reply:
    """The table sees the foes' figures, unless secrets were typed. Reminders go only to the GM."""
    if arrived.is_secret:
        return arrival_for_the_gm(arrived, table, to_the_table(f"Added {newcomers(arrived)}"))
    reply = to_the_table(lines(*(_arrival(one, table, is_public=True) for one in arrived.kinds)))
    kinds = {one.kind: one.troops.creature.traits.reminders for one in arrived.kinds}
    reminders = [f"{bold(plain(kind))}: {listed(its)}" for kind, its in kinds.items() if its]
    for_the_gm = Reply(lines("For you to play, as the GM", *reminders), private=True)
    return replace(reply, then=for_the_gm) if reminders else reply


def newcomers(arrived: Arrival) -> str:
    """Their number and name, and nothing else."""
    return ", ".join(bold(_who(one)) for one in arrived.kinds)


def _arrival(came: Newcomers, table: Table, *, is_public: bool = False) -> str:
    creature = came.troops.creature
    if is_public:
        creature = replace(creature, traits=replace(creature.traits, reminders=()))
    numbers = f": {plain(came.kind)} {_numbers(came.foes)}" if came.foes else ", as a horde"
    return lines(
        f"Added {bold(_who(came))}{when(not _is_named(came.foes), numbers)}",
        small(creature_figures(came.troops.creature, table.settings)),
        details(creature, table.settings),
        reading_notes(came.troops),
    )


def _who(came: Newcomers) -> str:
    return plain(came.kind if came.troops.individual else counted(came.troops.count, came.kind))


def _is_named(foes: Sequence[Foe]) -> bool:
    return len(foes) == 1 and foes[0].name == foes[0].kind


def _hit_points(came: Newcomers) -> str:
    points = [foe.hp for foe in came.foes] or came.troops.hit_points
    if len(set(points)) == 1 < len(points):
        return f"hp {points[0]} each"
    return when(points, f"hp {', '.join(map(str, points))}")


def in_public(foes: Sequence[Foe]) -> str:
    """A line for each kind, and a horde apart from any of its kind who are numbered."""
    kinds = grouped(foes, lambda foe: (foe.kind, is_of_a_horde(foe)))
    return lines(
        *[horde_line(some) if horde else _kind(some) for (_, horde), some in kinds.items()]
    )


def _kind(foes: list[Foe]) -> str:
    """`**orc** #1-3 unhurt · #5 wounded · ~~#4~~ down`."""
    kind, alike = bold(plain(foes[0].kind)), grouped(foes, lambda foe: foe.condition)
    if _is_named(foes):
        return f"{kind} {foes[0].condition}"
    told = (_so_many(f"#{_numbers(alike[one])}", one) for one in _CONDITIONS if one in alike)
    return f"{kind} {' · '.join(told)}"


def horde_line(squads: list[Foe]) -> str:
    """`97 orcs stand · 5 asleep · ~~3~~ down`."""
    standing = headcount(one for one in squads if one.may_act)
    counts = {
        state: headcount(one for one in squads if not one.may_act and one.condition == state)
        for state in _CONDITIONS
    }
    return dotted(
        f"{bold(plain(counted(standing, squads[0].kind)))} {agreeing('stand', standing)}",
        *(_so_many(f"{count:,}", state) for state, count in counts.items() if count),
    )


def _so_many(which: str, condition: str) -> str:
    return f"{struck_out(which) if condition in ('down', 'dead') else which} {condition}"


def _numbers(foes: Sequence[Foe]) -> str:
    """`1-4, 7`, as they would be typed."""
    runs: list[list[int]] = []
    for number in [foe.number for foe in foes]:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join([f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs])
