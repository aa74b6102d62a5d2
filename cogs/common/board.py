"""What several features show and offer: the two sides, the passing of time, and shared buttons."""

from collections.abc import Iterable, Sequence
from typing import get_args

from bot.game.character import Character, characters_among
from bot.game.combatant import Affliction, Combatant
from bot.game.dungeon import Aftermath, TimePassed, dying
from bot.game.foe import Foe, by_kind, foes_among, headcount, is_of_a_horde
from bot.game.settings import Settings
from bot.game.table import TURNS_BETWEEN_RESTS, Dungeon, Light, Table
from bot.game.words import agreeing, counted, grouped
from bot.game.xp import level_reached
from bot.rules.foes import Arrival, Newcomers
from bot.store.tables import Stamps
from bot.tables.scene import Outcome
from bot.ui.controls import Button, Control, Stamp
from bot.ui.reply import Reply
from bot.ui.text import bar, bold, dotted, lines, listed, plain, small, struck_out, when
from cogs.common.figures import afflictions, creature_figures, details, reading_notes, state_of


class Undo(Control, frozen=True, tag="undo"):
    stamp: Stamp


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


MOST_NAMED = 8
_WEARY = "For the GM: -1 to hit and damage"


class CallTurn(Control, frozen=True, tag="dungeon-turn"):
    turn: Stamp


class CallRest(Control, frozen=True, tag="dungeon-rest"):
    turn: Stamp


class LightUp(Control, frozen=True, tag="light"):
    light: Light


def dungeon_buttons(table: Table, row: int = 0) -> list[Button]:
    """None outside the dungeon."""
    if (dungeon := table.dungeon) is None:
        return []
    tired = dungeon.needs_rest
    return [
        Button("Turn", CallTurn(dungeon.turn), "secondary" if tired else "primary", row),
        Button("Rest", CallRest(dungeon.turn), "primary" if tired else "secondary", row),
        Button("Torch", LightUp("torch"), row=row),
        Button("Lantern", LightUp("lantern"), row=row),
    ]


def aftermath_lines(aftermath: Aftermath) -> str:
    table, passage = aftermath.table, aftermath.passage
    if passage is None or table.dungeon is None:
        return tally_line(table)
    heading = f"{clock(table.dungeon)} · the fight took a turn"
    return lines(heading, news(passage), warnings(table, table.dungeon), tally_line(table))


def clock(dungeon: Dungeon) -> str:
    return f"⏳ {bold(f'Turn {dungeon.turn:,}')}"


def tally_line(table: Table) -> str:
    return when(table.earned, small(f"{table.earned:,} XP to share with `/xp`"))


def news(passage: TimePassed) -> str:
    woken = [one for one in passage.freed if one.status == "asleep"]
    loosed = [one for one in passage.freed if one.status == "paralysed"]
    return lines(
        *(f"🌑 The {light} {bold('goes out')}" for light in passage.burnt_out),
        _told(woken, "wake"),
        _told(loosed, "move", " again"),
        when(passage.killed, "☠️ " + _told(passage.killed, "die", f" of poison: {bold('dead')}")),
    )


def warnings(table: Table, dungeon: Dungeon) -> str:
    low = [light for light, left in dungeon.lights.items() if left == 1]
    doomed = dying(table)
    unrested = counted(dungeon.unrested, "turn")
    return lines(
        *(f"🕯️ The {light} burns low: {bold('1 turn')} left" for light in low),
        when(doomed, f"☠️ Poison kills {_names(doomed)} {bold('next turn')}"),
        when(dungeon.needs_rest, f"😓 {unrested} with no rest: {bold('rest')} is due"),
        when(dungeon.unrested > TURNS_BETWEEN_RESTS, small(_WEARY)),
    )


def _told(some: Sequence[Combatant], verb: str, rest: str = "") -> str:
    return when(some, f"{_names(some)} {agreeing(verb, headcount(some))}{rest}")


def _names(some: Sequence[Combatant]) -> str:
    """Unlike `crowd`, this counts even a lone foe: `Brunn, 1 orc`."""
    kinds = by_kind(foes_among(some)).items()
    foes = (counted(headcount(alike), kind) for kind, alike in kinds)
    return listed([*(one.name for one in characters_among(some)), *foes], MOST_NAMED)


MOST_BARS = 12
ENDINGS = {"party": "The party wins", "foes": "The foes win", "nobody": "Nobody is left standing"}


def sides(table: Table, foes: Sequence[Foe]) -> str:
    present = [one for one in table.party if not one.away]
    party = (
        dotted(*map(_in_short, present))
        if len(present) > MOST_BARS
        else lines(*map(_character, present))
    )
    return lines(party, in_public(foes), when(table.blessed, "The party is **blessed**"))


def _character(one: Character) -> str:
    state = dotted(state_of(one), when(one.behind, "behind"))
    return f"{bar(one.hp, one.max_hp)} {plain(one.name)} {state}"


def _in_short(one: Character) -> str:
    return " ".join([f"{plain(one.name)} {bold(one.hp)}/{one.max_hp}", *afflictions(one)])


def sides_in_brief(table: Table, foes: Sequence[Foe]) -> str:
    party = [one for one in table.party if not one.away]
    out = [one.name for one in party if not one.may_act]
    standing = headcount(foe for foe in foes if foe.may_act)
    return lines(
        dotted(
            f"Party: **{len(party) - len(out)}** of {len(party)} stand",
            when(out, f"out: {listed(out)}"),
        ),
        f"Foes: **{standing:,}** of {headcount(foes):,} stand",
    )


def whom_to_ping(outcome: Outcome[object], due: Iterable[Character]) -> list[int]:
    """The players who are due, or else the GM, unless the GM is here."""
    table = outcome.table
    if not table.settings.ping:
        return []
    players = list(dict.fromkeys(one.player for one in due if one.player))
    return players or ([table.gm] if table.gm and table.gm != outcome.caller.user else [])


def mentions(users: Iterable[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def after_the_end(aftermath: Aftermath | None) -> str:
    """One that was decided has told its aftermath already."""
    hint = small("The foes stay at the table until `/foes clear`")
    return lines(aftermath_lines(aftermath) if aftermath else "", hint)


_CONDITIONS = ("unhurt", "wounded", *get_args(Affliction), "fled", "down")


def arrival_for_the_gm(arrived: Arrival, table: Table, then: Reply) -> Reply:
    """How the troops were read, in private. The table is told `then`."""
    told = (lines(_arrival(one, table), small(_hit_points(one))) for one in arrived.kinds)
    return Reply(lines(*told), f"Added {newcomers(arrived)}", private=True, then=then)


def newcomers(arrived: Arrival) -> str:
    """Their number and name, and nothing else."""
    return ", ".join(bold(_who(one)) for one in arrived.kinds)


def arrival_lines(arrived: Arrival, table: Table) -> str:
    return lines(*(_arrival(one, table) for one in arrived.kinds))


def _arrival(came: Newcomers, table: Table) -> str:
    numbers = f": {plain(came.kind)} {_numbers(came.foes)}" if came.foes else ", as a horde"
    return lines(
        f"Added {bold(_who(came))}{when(not _is_named(came.foes), numbers)}",
        small(creature_figures(came.troops.creature, table.settings)),
        details(came.troops.creature, table.settings),
        reading_notes(came.troops),
    )


def _who(came: Newcomers) -> str:
    return (
        plain(came.kind) if came.troops.individual else plain(counted(came.troops.count, came.kind))
    )


def _is_named(foes: Sequence[Foe]) -> bool:
    return len(foes) == 1 and foes[0].name == foes[0].kind


def _hit_points(came: Newcomers) -> str:
    points = [foe.hp for foe in came.foes] or came.troops.hit_points
    each = (
        f"{points[0]} each" if len(set(points)) == 1 < len(points) else ", ".join(map(str, points))
    )
    return when(points, f"hp {each}")


def in_public(foes: Sequence[Foe]) -> str:
    """A line for each kind, and a horde apart from any of its kind who are numbered."""
    kinds = grouped(foes, lambda foe: (foe.kind, is_of_a_horde(foe)))
    return lines(*(_horde(some) if horde else _kind(some) for (_, horde), some in kinds.items()))


def _kind(foes: list[Foe]) -> str:
    return (
        f"{bold(plain(foes[0].kind))} {foes[0].condition if _is_named(foes) else _conditions(foes)}"
    )


def _horde(squads: list[Foe]) -> str:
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
    return f"{struck_out(which) if condition == 'down' else which} {condition}"


def _conditions(foes: list[Foe]) -> str:
    """`1-3 unhurt · 5 wounded · ~~4~~ down`."""
    alike = grouped(foes, lambda foe: foe.condition)
    return dotted(*(_so_many(_numbers(alike[one]), one) for one in _CONDITIONS if one in alike))


def _numbers(foes: Sequence[Foe]) -> str:
    """`1-4, 7`, as they would be typed."""
    runs: list[list[int]] = []
    for foe in foes:
        if runs and foe.number == runs[-1][-1] + 1:
            runs[-1].append(foe.number)
        else:
            runs.append([foe.number])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
