"""`/check`."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.client import Bot, Interaction
from bot.game.check import Check, CheckKind
from bot.game.classes import Ability, Skill
from bot.game.settings import CheckMethod
from bot.game.words import counted
from bot.rules import checks as rules
from bot.rules.checks import Checked
from bot.tables.scene import Outcome
from bot.ui.reply import Reply
from bot.ui.text import bold, capitalised, dotted, lines, plain, small, spaced, term, when
from cogs.common.answer import (
    CHARACTERS,
    Level,
    Modifier,
    Note,
    Score,
    answer,
    options,
    roll_options,
)
from cogs.common.figures import verdict
from cogs.common.wounds import still_afflicted


def checked(outcome: Outcome[Checked]) -> Reply:
    checked, rolled = outcome.report, outcome.report.check
    who = plain(checked.character.name) if checked.character else ""
    what = spaced((rolled.ability or "").upper(), rolled.kind, "check")
    what = capitalised(rolled.skill.replace("-", " ") if rolled.skill else what)
    result = dotted(
        die_and_verdict(rolled),
        when(rolled.doubles, bold("Critical" if rolled.success else "Fumble")),
        _check_damage(rolled),
        when(checked.effects and rolled.success, counted(checked.effects, "extra effect")),
    )
    working_out = "".join(term(*part) for part in rolled.terms).removeprefix(" + ").strip()
    footer = small(f"d{rolled.sides} at or under {working_out or 0}")
    assumed = small(
        when(rolled.assumed, f"assumed {' and '.join(rolled.assumed)}"),
        when(rolled.skill and outcome.table.settings.edition != "bx", "This chance is B/X's"),
    )
    afflicted = still_afflicted([checked.character])
    return Reply(lines(dotted(who, what, _goal(rolled)), result, footer, assumed, afflicted))


def _goal(rolled: Check) -> str:
    chance = f"{rolled.percent}%"
    if rolled.sides == 6:
        return f"{rolled.goal} in 6 ({chance})"
    return f"{rolled.goal} or under ({chance})" if rolled.sides == 20 else chance


def die_and_verdict(rolled: Check) -> str:
    only = when(rolled.only, f", for {' and '.join(rolled.only)} only")
    return f"🎲 {bold(rolled.die)} → {verdict(rolled.success)}{only}"


def _check_damage(rolled: Check) -> str:
    if rolled.damage is None:
        return ""
    if rolled.die < 10:
        how = "the least"
    elif rolled.doubles:
        how = f"{rolled.tens} × 2"
    else:
        how = "tens digit"
    return f"{how} = **{rolled.damage}** damage"


class CheckCommands(commands.Cog):
    @app_commands.command()
    @roll_options
    @app_commands.autocomplete(character=CHARACTERS)
    async def check(
        self,
        interaction: Interaction,
        skill: Skill | None = None,
        ability: Ability | None = None,
        kind: CheckKind | None = None,
        score: Score | None = None,
        level: Level | None = None,
        specialist: bool | None = None,
        percent: Range[int, 0, 200] | None = None,
        modifier: Modifier = 0,
        defence: Range[int, 0, 100] = 0,
        effects: Range[int, 0, 10] = 0,
        method: CheckMethod | None = None,
        character: str | None = None,
        note: Note | None = None,
        secret: bool = False,
        faces: str | None = None,
    ) -> None:
        """Listen, search, force a door or use a thief's skill, or roll a d100 by ability and level

        Args:
            skill: Rolls the B/X chance from the sheet. Default: a d100 by ability and level
            ability: Which of the character's scores to use
            kind: Default: skill
            score: An ability score, for someone who is not in the party
            level: Their level
            specialist: Adds 20. Default: thieves' skills, fighters' attacks, magic-users' spells
            percent: The chance itself, in place of a score and level
            modifier: Added to the chance
            defence: The target's dodge or parry, in percent
            effects: Extra effects on a spell, at 10 points each
            method: Default: the table's
            character: Default: your own
        """
        await answer(interaction, checked, rules.check, **options(locals()))


async def setup(bot: Bot) -> None:
    await bot.add_cog(CheckCommands())
