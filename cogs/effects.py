"""`/effect` and `/rest`."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.client import Bot, Interaction
from bot.game.words import counted
from bot.rules import effects as rules
from bot.rules import suggestions
from bot.rules.effects import EffectAdded, EffectEnded, Rested
from bot.tables.scene import Outcome, RollOptions
from bot.ui.reply import Reply
from bot.ui.text import bold, lines, plain, pool, small, when
from cogs.common.answer import Modifier, answer, options, suggest
from cogs.common.board import dungeon_buttons, time_lines
from cogs.common.figures import crowd, duration_line, health, modifiers_of

MOST_DAYS = 100
BEARERS = suggest(
    suggestions.the_party, suggestions.characters, suggestions.groups, suggestions.foes
)


class EffectCommands(commands.Cog):
    effect = app_commands.Group(
        name="effect", description="Bonuses, penalties and timers that run out"
    )

    @effect.command()
    @app_commands.autocomplete(target=BEARERS)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        target: str | None = None,
        lasts: str | None = None,
        to_hit: Modifier = 0,
        damage: Modifier = 0,
        ac: Modifier = 0,
        saves: Modifier = 0,
        helpless: bool = False,
    ) -> None:
        """Put an effect on someone, or start a timer

        Args:
            name: Such as potion of heroism, or burning fuse
            target: Anyone, a group or party. Default: nobody, for a plain timer
            lasts: 3 rounds, 1d4 turns, 6 hours or 2 days. Default: until it is ended
            to_hit: Added to their attack rolls
            damage: Added to their damage
            ac: How much better their armour is
            saves: Added to their saving throws
            helpless: They cannot act, and melee hits them without a die
        """
        await answer(interaction, added, rules.add, **options(locals()))

    @effect.command()
    @app_commands.autocomplete(name=suggest(suggestions.effects), target=BEARERS)
    async def end(self, interaction: Interaction, name: str, target: str | None = None) -> None:
        """End an effect, a spell or a timer

        Args:
            name: Which one
            target: Default: everyone who has it
        """
        await answer(interaction, ended, rules.end, name, target)

    @app_commands.command()
    async def rest(
        self, interaction: Interaction, days: Range[int, 0, MOST_DAYS] = 0, faces: str | None = None
    ) -> None:
        """Rest for a night, which brings back spells, or for days, which heals too

        Args:
            days: Each full day heals 1d3. Default: only a night
            faces: Real dice: a d3 a day for each who is hurt, in the party's order
        """
        await answer(interaction, rested, rules.rest, RollOptions(faces=faces), days)


def added(outcome: Outcome[EffectAdded]) -> Reply:
    report, name = outcome.report, bold(plain(outcome.report.effect.name))
    heading = f"{name} on {crowd(report.bearers)}" if report.bearers else f"⏲️ {name} begins"
    lasts = duration_line(report.lasts) if report.lasts else "Until it is ended with `/effect end`"
    return Reply(lines(heading, lasts, small(modifiers_of(report.effect))))


def ended(outcome: Outcome[EffectEnded]) -> Reply:
    report = outcome.report
    return Reply(
        f"{plain(report.name)} ends" + when(report.bearers, f" for {crowd(report.bearers)}")
    )


def rested(outcome: Outcome[Rested]) -> Reply:
    report = outcome.report
    healed = (
        f"{report.days}d3 🎲 {pool(faces)} = **{sum(faces)}** · {health(one)}"
        for one, faces in report.healed
    )
    text = lines(
        f"🛏️ The party rests for {bold(counted(report.days, 'day') if report.days else 'a night')}",
        time_lines(report.passed),
        *healed,
        small("Spent spells are back", when(not report.days, "to heal too, use `/rest days:1`")),
    )
    return Reply(text, controls=dungeon_buttons(outcome.table))


async def setup(bot: Bot) -> None:
    await bot.add_cog(EffectCommands())
