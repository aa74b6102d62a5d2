"""`/dungeon`, `/encounter` and `/wandering`. No public reply tells whether a monster has come."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands
from msgspec.structs import replace

from bot.client import Bot, Interaction
from bot.game import limits
from bot.game.dungeon import A_MONSTER_COMES, Exploration, Wandering, dungeon_of
from bot.game.editions import reaction
from bot.game.table import (
    DEEPEST,
    SURPRISED_ON,
    Appearing,
    Dungeon,
    Encounter,
    Light,
    Monsters,
    Table,
    WanderingTable,
)
from bot.game.words import counted, plural
from bot.parsing.wandering import EXAMPLE
from bot.rules import dungeon as rules
from bot.rules import suggestions
from bot.rules.dungeon import Engaged, Met, SavedTable, Tried
from bot.tables.scene import Outcome, RollOptions
from bot.ui.controls import Button, Control, Stamp
from bot.ui.reply import Reply
from bot.ui.sending import keep_private
from bot.ui.text import bold, code, dotted, lines, plain, pool, small, spaced, when
from cogs.checks import die_and_verdict
from cogs.common.answer import answer, on, options, suggest, upload
from cogs.common.board import (
    CallRest,
    CallTurn,
    LightUp,
    Listen,
    Search,
    clock,
    dungeon_buttons,
    tally_line,
    time_lines,
    warnings,
)
from cogs.common.figures import (
    creature_figures,
    crowd,
    details,
    reading_notes,
    running_on,
    time_left,
    working,
)
from cogs.fight.replies import opening


class Describe(Control, frozen=True, tag="describe"):
    pressed: Stamp


class StartEncounterFight(Control, frozen=True, tag="engage"):
    pressed: Stamp


TURNS_IN_A_DAY = 144
Depth = Range[int, 1, DEEPEST]
TurnsAtOnce = Range[int, 1, TURNS_IN_A_DAY]
OWN_TABLES = suggest(suggestions.wandering_tables)


class DungeonCommands(commands.Cog):
    dungeon = app_commands.Group(name="dungeon", description="Turns, light and wandering monsters")

    @dungeon.command()
    @app_commands.autocomplete(
        wandering=suggest(suggestions.wandering_tables, suggestions.one_of(rules.STANDARD))
    )
    async def start(
        self, interaction: Interaction, level: Depth | None = None, wandering: str | None = None
    ) -> None:
        """Enter the dungeon and start counting turns, or take the stairs

        Args:
            level: Of the dungeon, for its wandering monsters. Default: 1
            wandering: A table from /wandering save, or standard to go back to the level's
        """
        if wandering:
            keep_private(interaction)
        await answer(
            interaction, table_chosen if wandering else started, rules.start, level, wandering
        )

    @dungeon.command()
    async def turn(
        self, interaction: Interaction, count: TurnsAtOnce = 1, faces: str | None = None
    ) -> None:
        """Let ten minutes pass, with a secret wandering check every second turn

        Args:
            count: How many turns. You are told in private if a monster comes, and when
            faces: Real dice: a d6 for each check, and after a 1 those of /encounter
        """
        if faces:
            keep_private(interaction)
        await answer(interaction, passed, rules.turn, RollOptions(faces=faces), count=count)

    @dungeon.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the turn, the lights and what is wearing off"""
        await answer(interaction, shown, rules.show)

    @dungeon.command()
    async def end(self, interaction: Interaction) -> None:
        """Leave the dungeon. Wounds, conditions and the tally of XP stay"""
        await answer(interaction, ended, rules.end)


class EncounterCommands(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(
        foes=suggest(
            suggestions.wandering_tables,
            suggestions.armies,
            suggestions.monsters,
            suggestions.troops,
        )
    )
    async def encounter(
        self,
        interaction: Interaction,
        foes: str | None = None,
        level: Depth | None = None,
        faces: str | None = None,
    ) -> None:
        """Roll an encounter in private: monster, number, surprise, distance and reaction

        Args:
            foes: goblins, a stat block, or a saved army or table. Default: a wandering monster
            level: Of the dungeon, for the wandering table. Default: the party's, or 1
            faces: Real dice: d20, number, surprise (party, then foes), distance 2d6, reaction 2d6
        """
        keep_private(interaction)
        await answer(interaction, met, rules.encounter, **options(locals()))


class WanderingCommands(commands.Cog):
    wandering = app_commands.Group(name="wandering", description="Your own wandering monsters")

    @wandering.command()
    async def save(
        self,
        interaction: Interaction,
        name: str,
        rows: Range[str, 1, limits.TROOPS_TEXT] | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """Save a table of wandering monsters, for /encounter and /dungeon start

        Args:
            name: Such as forest
            rows: Parted by semicolons: 1-2 1d6 wolves; 3 2d4 bandits; 4-6 1 owl bear
            file: A text file with a row on each line
        """
        keep_private(interaction)
        await answer(
            interaction, saved, rules.save_wandering, name, rows, upload(file) if file else None
        )

    @wandering.command()
    @app_commands.autocomplete(name=OWN_TABLES)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        """Show your wandering tables, to you alone

        Args:
            name: One to show in full
        """
        keep_private(interaction)
        await answer(interaction, tables_shown, rules.show_wandering, name)

    @wandering.command()
    @app_commands.autocomplete(name=OWN_TABLES)
    async def delete(self, interaction: Interaction, name: str) -> None:
        """Delete a wandering table

        Args:
            name: Which one
        """
        keep_private(interaction)
        await answer(interaction, deleted, rules.delete_wandering, name)


MINUTES_IN_A_TURN = 10
_OUTSIDE = "The party is not in the dungeon. The GM leads it in with `/dungeon start`."


def started(outcome: Outcome[Dungeon | None]) -> Reply:
    table = outcome.table
    dungeon = dungeon_of(table)
    level = bold(f"level {dungeon.level}")
    if outcome.report:
        return _with_state(table, f"🪜 The party comes to {level}", clock(dungeon))
    hint = small("The GM presses Turn for each ten minutes. Anyone may light a torch or a lantern")
    return _with_state(table, f"🚪 The party enters the dungeon, at {level}", hint)


def table_chosen(outcome: Outcome[Dungeon | None]) -> Reply:
    """The GM is answered first, since anyone can read the options behind a public reply."""
    was, dungeon = outcome.report, dungeon_of(outcome.table)
    source = bold(plain(dungeon.wandering)) if dungeon.wandering else "the level's table"
    news = None if was and was.level == dungeon.level else started(outcome)
    return Reply(f"Wandering monsters come from {source}", private=True, then=news)


def passed(outcome: Outcome[Exploration]) -> Reply:
    explored, table = outcome.report, outcome.table
    turns = explored.passed.turns
    rests, several = not dungeon_of(table).unrested, counted(turns, "turn", "pass")
    public = _time_passed(explored, table, when(rests, "the party rests"), when(turns > 1, several))
    if outcome.by_hand:
        # Anyone can read the options behind a public reply, and these hold the check's dice.
        return replace(_checked(explored, table), then=public)
    return replace(public, then=_checked(explored, table) if explored.wandering else None)


def _time_passed(explored: Exploration, table: Table, *how: str) -> Reply:
    return _with_state(table, dotted(clock(dungeon_of(table)), *how), time_lines(explored.passed))


async def listen(interaction: Interaction, _: Listen) -> None:
    keep_private(interaction)
    await answer(interaction, listened, rules.listen)


def listened(outcome: Outcome[Tried]) -> Reply:
    return _for_each("👂 The party listens", outcome.report, outcome.table)


def searched(outcome: Outcome[tuple[Tried, Exploration]]) -> Reply:
    (tried, explored), table = outcome.report, outcome.table
    monster = _checked(explored, table) if explored.wandering else None
    found = replace(_for_each("🔍 The party searches", tried, table), then=monster)
    return replace(_time_passed(explored, table, "the party searches"), then=found)


def _for_each(heading: str, tried: Tried, table: Table) -> Reply:
    rolls = [
        (f"{plain(one.name)} · {it.goal} in 6 · {die_and_verdict(it)}", it) for one, it in tried
    ]
    successes = [line for line, check in rolls if check.success]
    return Reply(
        lines(heading, *(line for line, _ in rolls), bx_note(table)),
        lines(heading, f"{bold(len(successes))} of {len(rolls)} succeed"),
        private=True,
    )


def _checked(explored: Exploration, table: Table) -> Reply:
    faces = spaced(*(bold(one) if one == A_MONSTER_COMES else str(one) for one in explored.checks))
    check = f"Wandering check · 1 in 6 · 🎲 {faces}"
    if explored.wandering:
        when_it_came = when(explored.passed.turns > 1, f" · in turn {explored.came_in:,}")
        return wandered(explored.wandering, table).framed(above=check + when_it_came)
    return Reply(f"{check} → none" if faces else "No wandering check is due.", private=True)


def lit_up(outcome: Outcome[Light]) -> Reply:
    light, table = outcome.report, outcome.table
    if not outcome.summary:
        return replace(_with_state(table, f"A fresh {light} is burning already."), private=True)
    return _with_state(table, f"🔥 <@{outcome.caller.user}> lights a {light}")


def shown(outcome: Outcome[list[Encounter]]) -> Reply:
    table, kept = outcome.table, None
    for encounter in reversed(outcome.report):
        kept = replace(for_the_gm(encounter, table), then=kept)
    if (dungeon := table.dungeon) is None:
        return kept or Reply(_OUTSIDE, private=True)
    heading = dotted(clock(dungeon), f"level {dungeon.level}", _elapsed(dungeon))
    return replace(_with_state(table, heading, _wearing_off(table)), then=kept)


def ended(outcome: Outcome[Dungeon]) -> Reply:
    dungeon, table = outcome.report, outcome.table
    running = _wearing_off(table)
    return Reply(
        lines(
            f"🚪 The party leaves the dungeon after {bold(counted(dungeon.turn, 'turn'))}",
            running,
            when(running, small("Outside the dungeon, time passes in fights and with `/rest`")),
            tally_line(table),
        )
    )


def _with_state(table: Table, *told: str) -> Reply:
    dungeon = dungeon_of(table)
    lights = (
        f"{plain(one.name)} {time_left(one, table.settings)}"
        for one in table.timers
        if one.gives == "light"
    )
    burning = dotted(*lights)
    text = lines(
        *told,
        warnings(table, dungeon),
        small(f"Light left: {burning}" if burning else "No light is burning"),
        bx_note(table),
    )
    return Reply(text, controls=dungeon_buttons(table))


def _elapsed(dungeon: Dungeon) -> str:
    hours, minutes = divmod(dungeon.turn * MINUTES_IN_A_TURN, 60)
    return spaced(when(hours, f"{hours:,} h"), when(minutes, f"{minutes} min"))


def _wearing_off(table: Table) -> str:
    borne = ((one.name, running_on(one, table.settings)) for one in table.party)
    timers = (one for one in table.timers if one.gives != "light")
    return lines(
        *(f"{plain(name)}: {running}" for name, running in borne if running),
        *(f"⏲️ {plain(one.name)}: {time_left(one, table.settings)}" for one in timers),
    )


_NO_FIGURES = "Their classes and levels are yours to make up. To fight, give `/fight start` figures"


def met(outcome: Outcome[Met]) -> Reply:
    report, table = outcome.report, outcome.table
    unused = when(report.level_unused, small("`level` only picks one of the standard tables"))
    if report.wandering:
        return wandered(report.wandering, table).framed(below=unused)
    return for_the_gm(report.encounter, table, *map(reading_notes, report.typed), unused)


def wandered(came: Wandering, table: Table) -> Reply:
    numbers = (f"{one.expression} 🎲 {working(one)}" for one in came.numbers if one.pools)
    chosen = small(f"{plain(came.source)} table 🎲 {pool(came.faces)}", *numbers)
    band = when(came.adventurers, small(f"A party of {came.adventurers} adventurers"))
    return for_the_gm(came.encounter, table, band, chosen)


def for_the_gm(encounter: Encounter, table: Table, *how_chosen: str) -> Reply:
    total = sum(encounter.reaction)
    mood = reaction(total).capitalize()
    rolls = lines(
        _surprise(encounter),
        f"Distance 🎲 {pool(encounter.distance)} × 10 = {bold(encounter.feet)} feet",
        f"Reaction 🎲 {pool(encounter.reaction)} = {bold(total)} → {bold(mood)}",
        bx_note(table),
    )
    kinds = (_with_figures(one, table) for one in encounter.monsters)
    return Reply(
        lines(*kinds, *how_chosen, rolls),
        lines(f"👁️ {_who(encounter)}", rolls),
        [Button("Describe", Describe(encounter.stamp), "primary"), *_fight_button(encounter)],
        private=True,
    )


def described(outcome: Outcome[Encounter]) -> Reply:
    encounter = outcome.report
    text = lines(
        f"👁️ {_who(encounter)}, {bold(encounter.feet)} feet away",
        when(encounter.described, small("The table has been told already")),
    )
    buttons = [*_fight_button(encounter), *dungeon_buttons(outcome.table, row=1)]
    return Reply(text, controls=buttons, private=encounter.described)


def fight_started(outcome: Outcome[Engaged]) -> Reply:
    """The GM saw the monsters' figures when the encounter was rolled."""
    report = outcome.report
    gone = when(report.displaced, f"Taken off the table: {crowd(report.displaced)}")
    return opening(report.arrival, outcome).framed(below=small(gone))


def bx_note(table: Table) -> str:
    return when(table.settings.edition != "bx", small("These figures are B/X's"))


def _fight_button(encounter: Encounter) -> list[Button]:
    fight = Button("Fight", StartEncounterFight(encounter.stamp), "danger")
    return [fight] if encounter.has_figures else []


def _who(encounter: Encounter) -> str:
    return ", ".join(map(_headcount, encounter.monsters))


def _headcount(monsters: Monsters) -> str:
    name = plain(monsters.name)
    return bold(name if monsters.individual else counted(monsters.count, name))


def _with_figures(monsters: Monsters, table: Table) -> str:
    heading, settings = f"👁️ {_headcount(monsters)}", table.settings
    if (creature := monsters.creature) is None:
        return lines(heading, small(_NO_FIGURES))
    return lines(heading, small(creature_figures(creature, settings)), details(creature, settings))


def _surprise(encounter: Encounter) -> str:
    party, foes = encounter.surprise
    usual = when(encounter.surprises_on != SURPRISED_ON, f"on 1-{SURPRISED_ON} 🎲 ")
    verdicts = {"party": "The party is surprised", "foes": "The foes are surprised"}
    verdict = verdicts[encounter.surprised] if encounter.surprised else "Nobody is surprised"
    return lines(
        f"Surprise on 1-{encounter.surprises_on} 🎲 party {party} · {usual}foes {foes}",
        f"→ {bold(verdict)}",
        small(
            when(encounter.lit and foes <= SURPRISED_ON, "They saw the party's light"),
            when(len(encounter.caught_out) > 1, "Both sides were surprised, which cancels out"),
        ),
    )


def saved(outcome: Outcome[SavedTable]) -> Reply:
    report = outcome.report
    name = report.own.name
    uses = (code(f"/encounter foes:{name}"), code(f"/dungeon start wandering:{name}"))
    # Numbers are rolled afresh at each encounter, so the rolls made while reading are not shown.
    notes = dict.fromkeys(reading_notes(replace(one, count_roll=None)) for one in report.typed)
    return _in_full(
        report.own, outcome.table, "Replaced" if report.replaced else "Saved", *notes
    ).framed(below=small(f"Use it with {' or '.join(uses)}"))


def tables_shown(outcome: Outcome[WanderingTable | None]) -> Reply:
    table = outcome.table
    if outcome.report:
        return _in_full(outcome.report, table)
    in_use = table.wandering_table(table.dungeon.wandering if table.dungeon else None)
    told = (dotted(_heading(own), when(own is in_use, "in use")) for own in table.wandering)
    none = f"You have saved no wandering tables. Try `/wandering save name:forest {EXAMPLE}`"
    return Reply(lines(*told) or none, private=True)


def deleted(outcome: Outcome[tuple[WanderingTable, bool]]) -> Reply:
    own, was_in_use = outcome.report
    now = when(was_in_use, "Wandering monsters now come from the level's table")
    return Reply(lines(f"Deleted {_heading(own)}", now), private=True)


def _heading(own: WanderingTable) -> str:
    return dotted(bold(plain(own.name)), f"{own.dice}d{own.sides}", counted(len(own.rows), "row"))


def _in_full(own: WanderingTable, table: Table, verb: str = "", *notes: str) -> Reply:
    heading, told, first = spaced(verb, _heading(own)), [], own.dice
    for row in own.rows:
        span = f"{first}{when(row.last > first, f'-{row.last}')}"
        told.append(f"{code(span)} {', '.join(map(_appearing, row.kinds))}")
        creatures = filter(None, (kind.monsters.creature for kind in row.kinds))
        told += (small(creature_figures(one, table.settings)) for one in creatures)
        first = row.last + 1
    return Reply(lines(heading, *told, *notes), heading, private=True)


def _appearing(kind: Appearing) -> str:
    rolled = bold(plain(f"{kind.dice} {plural(kind.monsters.name)}"))
    return rolled if kind.dice else _headcount(kind.monsters)


async def setup(bot: Bot) -> None:
    await bot.add_cog(DungeonCommands())
    await bot.add_cog(EncounterCommands())
    await bot.add_cog(WanderingCommands())
    on(bot, CallTurn, passed, rules.turn)
    on(bot, CallRest, passed, rules.turn, resting=True)
    bot.router.add(Listen, listen)
    on(bot, Search, searched, rules.search)
    on(bot, LightUp, lit_up, rules.light_up)
    on(bot, Describe, described, rules.describe)
    on(bot, StartEncounterFight, fight_started, rules.fight_encounter)
