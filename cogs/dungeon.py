"""`/dungeon`, `/encounter` and `/xp`. No public reply tells whether a monster has come."""

from discord import app_commands
from discord.app_commands import Range
from msgspec.structs import replace

from bot.client import Bot, Interaction
from bot.game import limits
from bot.game.classes import flat_gain, spells_a_day
from bot.game.dungeon import A_MONSTER_COMES, Exploration, Wandering, dungeon_of
from bot.game.editions import reaction
from bot.game.table import DEEPEST, SURPRISED_ON, Dungeon, Encounter, Light, Monsters, Table
from bot.game.words import counted
from bot.game.xp import Gain, Share, level_reached, next_level, xp_of
from bot.rules import dungeon as rules
from bot.rules import suggestions
from bot.rules.dungeon import Engaged, Met, Shared
from bot.tables.scene import Outcome, RollOptions
from bot.ui.controls import Button, Control, Stamp
from bot.ui.reply import Reply
from bot.ui.sending import keep_private
from bot.ui.text import bold, dotted, lines, listed, plain, pool, small, spaced, term, when
from cogs.common.answer import Feature, answer, on, suggest
from cogs.common.board import (
    CallRest,
    CallTurn,
    LevelUp,
    LightUp,
    clock,
    dungeon_buttons,
    level_up_buttons,
    tally_line,
    time_lines,
    warnings,
)
from cogs.common.figures import (
    creature_figures,
    crowd,
    details,
    hit_points,
    reading_notes,
    running_on,
    time_left,
    working,
)
from cogs.fight.replies import opening


class Describe(Control, frozen=True, tag="describe"):
    stamp: Stamp


class StartEncounterFight(Control, frozen=True, tag="engage"):
    stamp: Stamp


TURNS_IN_A_DAY = 144
Depth = Range[int, 1, DEEPEST]
TurnsAtOnce = Range[int, 1, TURNS_IN_A_DAY]


class DungeonCommands(Feature):
    dungeon = app_commands.Group(name="dungeon", description="Turns, light and wandering monsters")

    @dungeon.command()
    async def start(self, interaction: Interaction, level: Depth | None = None) -> None:
        """Enter the dungeon and start counting turns, or take the stairs

        Args:
            level: Of the dungeon, for its wandering monsters. Default: 1
        """
        await answer(interaction, started, rules.start, level=level)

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

    @on(CallTurn)
    async def press_turn(self, interaction: Interaction, press: CallTurn) -> None:
        await answer(interaction, passed, rules.turn, pressed=press.turn)

    @on(CallRest)
    async def press_rest(self, interaction: Interaction, press: CallRest) -> None:
        await answer(interaction, passed, rules.turn, resting=True, pressed=press.turn)

    @on(LightUp)
    async def kindle(self, interaction: Interaction, press: LightUp) -> None:
        await answer(interaction, kindled, rules.light_up, light=press.light)

    @dungeon.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the turn, the lights and what is wearing off"""
        await answer(interaction, shown, rules.show)

    @dungeon.command()
    async def end(self, interaction: Interaction) -> None:
        """Leave the dungeon. Wounds, conditions and the tally of XP stay"""
        await answer(interaction, ended, rules.end)


class EncounterCommands(Feature):
    @app_commands.command()
    @app_commands.autocomplete(foes=suggest(suggestions.monsters, suggestions.troops))
    async def encounter(
        self,
        interaction: Interaction,
        foes: str | None = None,
        level: Depth | None = None,
        faces: str | None = None,
    ) -> None:
        """Roll an encounter in private: monster, number, surprise, distance and reaction

        Args:
            foes: goblins, 4 orcs and 1 ogre, or a stat block. Default: a wandering monster
            level: Of the dungeon, for the wandering table. Default: the party's, or 1
            faces: Real dice: d20, number, surprise (party, then foes), distance 2d6, reaction 2d6
        """
        keep_private(interaction)
        throw = RollOptions(faces=faces)
        await answer(interaction, met, rules.encounter, throw, foes, level)

    @on(Describe)
    async def describe(self, interaction: Interaction, press: Describe) -> None:
        await answer(interaction, described, rules.describe, pressed=press.stamp)

    @on(StartEncounterFight)
    async def engage(self, interaction: Interaction, press: StartEncounterFight) -> None:
        await answer(interaction, engaged, rules.fight_encounter, pressed=press.stamp)


MOST_AWARDED = 10**9
Gold = Range[int, 0, MOST_AWARDED]
Extra = Range[int, -MOST_AWARDED, MOST_AWARDED]


class XpCommands(Feature):
    @app_commands.command()
    async def xp(self, interaction: Interaction, treasure: Gold = 0, extra: Extra = 0) -> None:
        """Share the XP for defeated foes and for treasure among the party

        Args:
            treasure: Its worth in gold pieces, at 1 XP each
            extra: Any other XP to share. Less than 0 takes from the total
        """
        await answer(interaction, shared, rules.share, treasure=treasure, extra=extra)

    @on(LevelUp)
    async def level_up(self, interaction: Interaction, press: LevelUp) -> None:
        await answer(interaction, levelled_up, rules.level_up, name=press.name, levels=press.levels)


MINUTES_IN_A_TURN = 10
_OUTSIDE = "The party is not in the dungeon. The GM leads it in with `/dungeon start`."


def started(outcome: Outcome[bool]) -> Reply:
    table = outcome.table
    dungeon = dungeon_of(table)
    level = bold(f"level {dungeon.level}")
    if outcome.report:
        return _with_state(table, f"🪜 The party comes to {level}", clock(dungeon))
    hint = small("The GM presses Turn for each ten minutes. Anyone may light a torch or a lantern")
    return _with_state(table, f"🚪 The party enters the dungeon, at {level}", hint)


def passed(outcome: Outcome[Exploration]) -> Reply:
    explored, table = outcome.report, outcome.table
    dungeon, turns = dungeon_of(table), explored.passed.turns
    how = dotted(
        when(not dungeon.unrested, "the party rests"),
        when(turns > 1, counted(turns, "turn", "pass")),
    )
    public = _with_state(table, dotted(clock(dungeon), how), time_lines(explored.passed))
    if outcome.by_hand:
        # Anyone can read the options behind a public reply, and these hold the check's dice.
        return replace(_checked(explored, table), then=public)
    return replace(public, then=_checked(explored, table) if explored.wandering else None)


def _checked(explored: Exploration, table: Table) -> Reply:
    faces = spaced(*(bold(one) if one == A_MONSTER_COMES else str(one) for one in explored.checks))
    check = f"Wandering check · 1 in 6 · 🎲 {faces}"
    if explored.wandering:
        when_it_came = when(explored.passed.turns > 1, f" · in turn {explored.came_in:,}")
        return wandered(explored.wandering, table).framed(above=check + when_it_came)
    return Reply(f"{check} → none" if faces else "No wandering check is due.", private=True)


def kindled(outcome: Outcome[Light]) -> Reply:
    light, table = outcome.report, outcome.table
    if not outcome.summary:
        return replace(_with_state(table, f"A fresh {light} is burning already."), private=True)
    lit = f"🔥 <@{outcome.caller.user}> lights a {light}"
    return _with_state(table, lit)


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
    if report.wandering:
        return wandered(report.wandering, table)
    unused = when(report.level_unused, small("`level` only picks a wandering table"))
    return for_the_gm(report.encounter, table, *map(reading_notes, report.typed), unused)


def wandered(came: Wandering, table: Table) -> Reply:
    number = when(came.number.pools, f"{came.number.expression} 🎲 {working(came.number)}")
    chosen = small(f"Level {came.level} table 🎲 {came.row.d20}", number)
    band = when(came.row.adventurers, small(f"A party of {came.row.adventurers} adventurers"))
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


def engaged(outcome: Outcome[Engaged]) -> Reply:
    """The GM has had their figures already."""
    report = outcome.report
    gone = when(report.displaced, f"Taken off the table: {crowd(report.displaced)}")
    return opening(report.arrival, outcome).framed(below=small(gone))


def bx_note(table: Table) -> str:
    return when(table.settings.edition != "bx", small("These figures are B/X's"))


def _fight_button(encounter: Encounter) -> list[Button]:
    return (
        [Button("Fight", StartEncounterFight(encounter.stamp), "danger")]
        if encounter.has_figures
        else []
    )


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
            when(len(encounter.caught_out) > 1, "Both were caught out, which cancels"),
        ),
    )


_TYPED_THAC0 = "Their attack figure was typed, so it stays: `/party edit clear:thac0` lets it rise"
_NOT_BX = "These are B/X's figures. At this table XP gives no bonus and no level"


def shared(outcome: Outcome[Shared | None]) -> Reply:
    table, report = outcome.table, outcome.report
    buttons = level_up_buttons(table.party, table.settings)
    if report is None:
        return Reply(lines("There is no XP to share.", _ready(table)), controls=buttons)
    total, heads = report.award.total, len(report.shares)
    heading = f"✨ {bold(f'{total:,} XP')} ÷ {heads} = {bold(f'{total // heads:,}')} a share"
    footer = lines(
        _passed_over(report),
        _ready(table),
        small(_sum(report)),
        when(table.settings.edition != "bx", small(_NOT_BX)),
    )
    in_full = lines(heading, *map(_share, report.shares), footer)
    return Reply(in_full, lines(heading, footer), buttons)


def _sum(report: Shared) -> str:
    award = report.award
    parts = {"for foes": award.foes, "treasure": award.treasure, "extra": award.extra}
    terms = [f"{amount:,} {what}" for what, amount in parts.items() if amount]
    return " + ".join(terms).replace("+ -", "- ") + when(len(terms) > 1, f" = {award.total:,}")


def _share(share: Share) -> str:
    one = share.character
    why = dotted(when(one.retainer, "half share"), when(share.percent, f"{share.percent:+}%"))
    return lines(
        f"{plain(one.name)} +{bold(f'{share.gained:,}')} → {xp_of(one):,} XP"
        + when(why, f" ({why})"),
        when(share.lost, small(f"{share.lost:,} lost: nobody gains two levels at once")),
    )


def _passed_over(report: Shared) -> str:
    names = (f"{one.name} ({one.condition})" for one in report.passed_over)
    return when(report.passed_over, f"Passed over: {listed(names, limits.PARTY)}")


def _ready(table: Table) -> str:
    names = [one.name for one in table.party if level_reached(one, table.settings.edition)]
    return when(names, f"⬆️ {listed(names)} may {bold('level up')}")


def levelled_up(outcome: Outcome[Gain]) -> Reply:
    gain, table = outcome.report, outcome.table
    one, reached = gain.character, gain.reached
    spells = spells_a_day(reached.character_class, reached.level)
    coming = next_level(one)
    text = lines(
        f"⬆️ {plain(one.name)} is a {bold(f'level {reached.level}')} {reached.character_class}",
        dotted(_hit_die(gain), hit_points(one.hp, one.max_hp)),
        small(
            when(spells, f"Spells a day {'/'.join(map(str, spells))}"),
            f"Next level at {coming.xp:,} XP" if coming else "That is the highest level",
        ),
        when(one.thac0 is not None, small(_TYPED_THAC0)),
        _ready(table),
    )
    return Reply(text, controls=level_up_buttons(table.party, table.settings))


def _hit_die(gain: Gain) -> str:
    classes = len(gain.character.levels)
    if gain.face is None:
        start = f"A flat {flat_gain(gain.reached.character_class, gain.reached.level)}"
    else:
        start = f"1d{gain.sides} 🎲 {gain.face}{term(gain.modifier, 'CON')}"
    is_least = gain.face is not None and gain.face + gain.modifier < classes
    steps = when(classes > 1, f", ÷ {classes}") + when(is_least, ", at least 1")
    return f"{start}{steps} = {bold(gain.hit_points)}"


async def setup(bot: Bot) -> None:
    await bot.add_cog(DungeonCommands(bot))
    await bot.add_cog(EncounterCommands(bot))
    await bot.add_cog(XpCommands(bot))
