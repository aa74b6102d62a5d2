"""`/xp` and `/treasure`."""

from collections.abc import Iterator
from functools import partial

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.client import Bot, Interaction
from bot.game import limits
from bot.game.classes import class_name, flat_gain, has_own_tables, spells_a_day
from bot.game.table import Table
from bot.game.treasure import IN_COPPER
from bot.game.words import counted, grouped
from bot.game.xp import Gain, Share, level_reached, next_level, xp_of
from bot.rules import dungeon as rules
from bot.rules import suggestions
from bot.rules.dungeon import Found, Shared
from bot.tables.scene import Outcome
from bot.ui.controls import Button, Control, Stamp
from bot.ui.reply import Reply
from bot.ui.sending import keep_private
from bot.ui.text import (
    bold,
    capitalised,
    code,
    dotted,
    lines,
    listed,
    plain,
    small,
    spaced,
    term,
    when,
)
from cogs.common.answer import answer, on, suggest
from cogs.common.board import LevelUp, level_up_buttons
from cogs.common.figures import hit_points
from cogs.party.replies import asking_for_next_level

MOST_AWARDED = 10**9
Gold = Range[int, 0, MOST_AWARDED]
Extra = Range[int, -MOST_AWARDED, MOST_AWARDED]


MOST_TREASURES = 100


class ShareTreasure(Control, frozen=True, tag="share"):
    roll_id: Stamp
    treasure: Stamp


class XpCommands(commands.Cog):
    @app_commands.command()
    @app_commands.rename(text="type")
    @app_commands.autocomplete(text=suggest(suggestions.treasure_types, suggestions.monsters))
    async def treasure(
        self,
        interaction: Interaction,
        text: Range[str, 1, 100],
        count: Range[int, 1, MOST_TREASURES] = 1,
    ) -> None:
        """Roll a treasure, in private

        Args:
            text: A letter from A to V, several such as U, V, or a monster
            count: How many times to roll it, such as once for each goblin
        """
        keep_private(interaction)
        await answer(interaction, partial(found, interaction.id), rules.treasure, text, count)

    @app_commands.command()
    async def xp(self, interaction: Interaction, treasure: Gold = 0, extra: Extra = 0) -> None:
        """Share the XP for defeated foes and for treasure among the party

        Args:
            treasure: Its worth in gold pieces. It gives 1 XP each, and the gold is divided too
            extra: Any other XP to share. Less than 0 takes from the total
        """
        await answer(interaction, shared, rules.share, treasure=treasure, extra=extra)


def found(roll_id: int, outcome: Outcome[Found]) -> Reply:
    report = outcome.report
    hoard, treasure = report.hoard, report.treasure
    times = report.count * hoard.times
    heading = dotted(
        bold(capitalised(report.monster or "")),
        spaced("Type", ", ".join(hoard.types), when(times > 1, f"×{times}")),
        when(hoard.gp, f"{report.count * hoard.gp:,} gp besides"),
    )
    coins = (
        f"{bold(f'{count:,}')} {metal}" for metal in IN_COPPER if (count := treasure.coins[metal])
    )
    gems = (f"{count:,} of {worth:,} gp" for worth, count in sorted(treasure.gems.items()))
    magic = (f"{bold(count)} × {kind}" for kind, count in treasure.magic.items())
    pieces = f"{bold(counted(treasure.jewellery, 'piece'))} of jewellery"
    stones = bold(counted(treasure.gems.total(), "gem"))
    things = lines(
        dotted(*coins),
        when(treasure.gems, f"{stones}, worth {treasure.gems_gp:,} gp"),
        small(*gems),
        when(treasure.jewellery, f"{pieces}, worth {treasure.jewellery_gp:,} gp"),
        when(treasure.magic, f"Magic items, for you to choose: {dotted(*magic)}"),
    )
    lair = code(f"/treasure type:{', '.join(hoard.in_lair)}")
    text = lines(
        f"💰 {heading}",
        things or "The dice give nothing",
        f"In all = {bold(f'{treasure.gp:,}')} gp",
        when(hoard.in_lair, small(f"That is what is carried. A lair also has {lair}")),
        when(outcome.table.settings.edition != "bx", small("These types are B/X's")),
    )
    share = Button("Share", ShareTreasure(roll_id, treasure.gp), "success")
    return Reply(text, controls=[share] if treasure.gp else [], private=True)


_TYPED_THAC0 = "Their attack figure was typed, so it stays: `/party edit clear:thac0` lets it rise"
_TYPED_SAVES = "Their saves were typed, so they stay: `/party edit saves:` sets new ones"
_NOT_BX = "The XP for foes is B/X's. At this table, ability scores give no bonus"
_KINS_GAIN = "Constitution and flat gains go by B/X's tables. `/party edit hp:` corrects them"


def shared(outcome: Outcome[Shared | None]) -> Reply:
    table, report = outcome.table, outcome.report
    buttons = level_up_buttons(table.party, table.settings)
    if report is None:
        return Reply(lines("There is no XP to share.", _ready(table)), controls=buttons)
    total, heads = report.award.total, len(report.shares)
    heading = f"✨ {bold(f'{total:,} XP')} ÷ {heads} = {bold(f'{total // heads:,}')} a share"
    footer = lines(
        *_gold(report),
        _passed_over(report),
        _ready(table),
        small(_sum(report)),
        when(table.settings.edition != "bx", small(_NOT_BX)),
        asking_for_next_level((one.character for one in report.shares), table.settings),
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


def _gold(report: Shared) -> Iterator[str]:
    for gold, alike in grouped(report.shares, lambda one: one.gold).items():
        names = listed(one.character.name for one in alike)
        yield when(gold, f"💰 {bold(f'{gold:,}')} gp{when(alike[1:], ' each')} to {names}")


def _passed_over(report: Shared) -> str:
    names = (f"{one.name} ({one.condition})" for one in report.passed_over)
    return when(report.passed_over, f"Passed over: {listed(names, limits.PARTY)}")


def _ready(table: Table) -> str:
    names = [one.name for one in table.party if level_reached(one, table.settings.edition)]
    return when(names, f"⬆️ {listed(names)} may {bold('level up')}")


def levelled_up(outcome: Outcome[Gain]) -> Reply:
    gain, table = outcome.report, outcome.table
    one, reached, edition = gain.character, gain.reached, table.settings.edition
    is_known = has_own_tables({reached.character_class: reached.level}, edition)
    spells = spells_a_day(reached.character_class, reached.level) if is_known else ()
    coming, asking = next_level(one, edition), asking_for_next_level([one], table.settings)
    rank = f"{bold(f'level {reached.level}')} {class_name(reached.character_class)}"
    text = lines(
        f"⬆️ {plain(one.name)} is a {rank}",
        dotted(_hit_die(gain), hit_points(one.hp, one.max_hp)),
        small(
            when(spells, f"Spells a day {'/'.join(map(str, spells))}"),
            f"Next level at {coming.xp:,} XP"
            if coming
            else when(not asking, "That is the highest level"),
        ),
        when(not is_known and (gain.modifier or gain.face is None), small(_KINS_GAIN)),
        when(one.thac0 is not None, small(_TYPED_THAC0)),
        when(one.saves, small(_TYPED_SAVES)),
        asking,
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
    await bot.add_cog(XpCommands())
    on(bot, ShareTreasure, shared, rules.share)
    on(bot, LevelUp, levelled_up, rules.level_up)
