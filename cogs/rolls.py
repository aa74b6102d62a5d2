"""`/roll`, `/reaction`, `/initiative`, `/odds`, `/macro`, and any secret's Reveal button."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from math import ceil

import discord
from discord import Message, TextDisplay, app_commands
from discord.ext import commands

from bot.client import Bot, Interaction
from bot.dice.expression import Goal, Notation, Pool, Roll, pools_in
from bot.dice.notation import written
from bot.dice.odds import Bar
from bot.game import limits
from bot.gateway import pressed_message
from bot.refusal import Advice, RefusalError
from bot.rules import rolls as rules
from bot.rules.rolls import Initiative, Reaction, Rolled, RollOdds, SavedMacro
from bot.store.macros import Macro
from bot.store.reveals import claim, release
from bot.tables.scene import Outcome, RollOptions
from bot.ui.canvas import AMBER, BELOW_TITLE, BLUE, FAINT, LEFT, RIGHT, Box, Canvas, round_step
from bot.ui.controls import MOST_ID_CHARACTERS, Button, Control
from bot.ui.reply import Picture, Reply, Reveal
from bot.ui.sending import defer, send
from bot.ui.text import bold, code, dotted, lines, percent, plain, pool, small, term, unmarked, when
from cogs.common.answer import Modifier, Note, answer, on, options, roll_options, suggest
from cogs.common.figures import verdict, working


class RollAgain(Control, frozen=True, tag="again"):
    dice: str


class RollAgainInSecret(RollAgain, frozen=True, tag="secret-again"):
    pass


class NextRound(Control, frozen=True, tag="initiative"):
    number: limits.Round


class NextRoundInSecret(NextRound, frozen=True, tag="secret-initiative"):
    pass


class RollsCommands(commands.Cog):
    macro = app_commands.Group(name="macro", description="Rolls that you have named")

    @app_commands.command()
    @roll_options
    @app_commands.autocomplete(dice=suggest(rules.macro_names))
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        note: Note | None = None,
        secret: bool = False,
        faces: str | None = None,
    ) -> None:
        """Roll any dice

        Args:
            dice: 3d6+2, 4d6 drop low, d20+5 adv, 6#3d6, 2-in-6, d20; d8, or a macro such as sword+2
        """
        await answer(interaction, rolled, rules.roll, RollOptions(note, secret, faces), dice)

    @app_commands.command()
    @roll_options
    async def reaction(
        self,
        interaction: Interaction,
        modifier: Modifier = 0,
        note: Note | None = None,
        secret: bool = False,
        faces: str | None = None,
    ) -> None:
        """Roll how a monster reacts to the party

        Args:
            modifier: Added to the 2d6, such as a Charisma bonus
        """
        await answer(interaction, reaction_rolled, rules.reaction, **options(locals()))

    @app_commands.command()
    @roll_options
    async def initiative(
        self,
        interaction: Interaction,
        note: Note | None = None,
        secret: bool = False,
        faces: str | None = None,
    ) -> None:
        """Roll 1d6 for the party, and 1d6 for the foes"""
        await answer(interaction, initiative_rolled, rules.initiative, **options(locals()))

    @app_commands.command()
    @app_commands.autocomplete(dice=suggest(rules.macro_names))
    async def odds(self, interaction: Interaction, dice: str, at_least: int | None = None) -> None:
        """The mean, the spread and the chances of any roll

        Args:
            dice: Any notation, or the name of a macro
            at_least: Give the chance of this total or more
        """
        await answer(interaction, odds_shown, rules.odds, dice, at_least)

    @macro.command(name="save")
    async def macro_save(self, interaction: Interaction, name: str, dice: str) -> None:
        """Name a roll, for you at every table

        Args:
            name: What to call it, such as sword
            dice: Any notation, such as 1d8+1
        """
        await answer(interaction, macro_saved, rules.save_macro, name, dice)

    @macro.command(name="list")
    async def macro_list(self, interaction: Interaction) -> None:
        """List your macros"""
        await answer(interaction, macros_listed, rules.list_macros)

    @macro.command(name="delete")
    @app_commands.autocomplete(name=suggest(rules.macro_names))
    async def macro_delete(self, interaction: Interaction, name: str) -> None:
        """Delete one of your macros

        Args:
            name: Which one
        """
        await answer(interaction, macro_deleted, rules.delete_macro, name)


async def roll_again(interaction: Interaction, press: RollAgain) -> None:
    note = note_on(_text_of(pressed_message(interaction)))
    throw = RollOptions(note, secret=isinstance(press, RollAgainInSecret))
    await answer(interaction, rolled_again, rules.roll, throw, press.dice)


def _text_of(message: Message | None) -> str:
    """A long reply is laid out in components, and has no content."""
    if message is None:
        return ""
    parts = (part.content for part in message.components if isinstance(part, TextDisplay))
    return message.content or next(parts, "")


async def reveal(interaction: Interaction, _: Reveal) -> None:
    message, database = pressed_message(interaction), interaction.client.tables.database
    if message is None:
        raise RefusalError(
            "That reply is gone, so it cannot be revealed.", Advice("the same roll again")
        )
    if not await claim(database, message.id):
        raise RefusalError("That is already revealed.", Advice("looking for it in the channel"))
    posted = False
    try:
        posted = await send(interaction, await _copy(interaction, message))
    finally:
        if not posted:
            await release(database, message.id)


async def _copy(interaction: Interaction, message: discord.Message) -> Reply:
    picture, file = None, None
    for attachment in message.attachments:
        await defer(interaction)
        # Its address expires in time, and the text is still worth posting.
        with suppress(discord.HTTPException):
            data = await attachment.read()
            if attachment.filename.endswith(".png"):
                alt = attachment.description or "The same, as a picture"
                picture = Picture(partial(bytes, data), alt)
            else:
                file = (attachment.filename, data)
    text = lines(message.content, small(f"revealed by <@{interaction.user.id}>"))
    return Reply(text, picture=picture, file=file)


_FACES = {">=": "{} or more", "<=": "{} or less", ">": "over {}", "<": "under {}", "=": "{}"}


def rolled(outcome: Outcome[list[Rolled]]) -> Reply:
    text, brief = [], []
    for rolled in outcome.report:
        heading = dotted(str(rolled.notation), plain(rolled.notation.comment))
        totals = [_total(one, rolled.notation) for one in rolled.rolls]
        dice = zip(map(working, rolled.rolls), totals, strict=True)
        text += [heading, *(f"🎲 {faces} {total}" for faces, total in dice)]
        brief += [heading, *(f"🎲 … {total}" for total in totals)]
    notations = [rolled.notation for rolled in outcome.report]
    return Reply(
        lines(*text, keys_to(notations)),
        lines(*brief),
        _roll_again(notations, secret=outcome.throw.secret),
    )


def keys_to(notations: list[Notation]) -> str:
    """How the less usual signs were read."""
    pools = (pool for one in notations for pool in pools_in(one.expression))
    return small(*dict.fromkeys(key for pool in pools for key in _keys(pool)))


def _keys(dice: Pool) -> Iterator[str]:
    if dice.tens_and_units:
        yield "d66 is read as tens and units"
    if dice.explodes:
        yield "! marks a die that exploded"
    if dice.reroll:
        yield f"a die showing {_faces(dice.reroll)} is rolled again, once"
    if dice.target:
        yield f"each die showing {_faces(dice.target)} counts as 1"


def _faces(goal: Goal) -> str:
    return _FACES[goal.sign].format(goal.number)


def _roll_again(notations: list[Notation], *, secret: bool) -> list[Button]:
    """The notation travels in the button's id, with its comments if there is room."""
    again = RollAgainInSecret if secret else RollAgain
    control = again(written(notations))
    if len(control.id.encode()) > MOST_ID_CHARACTERS:
        control = again("; ".join(map(str, notations)))
    return [Button("Roll again", control)] if len(control.id.encode()) <= MOST_ID_CHARACTERS else []


def note_on(posted: str) -> str | None:
    """A note is too long for a button's id, so Roll again reads it from the button's message."""
    found = re.search(r"^📝 (.+)", posted, re.MULTILINE)
    return unmarked(found[1]) if found else None


def rolled_again(outcome: Outcome[list[Rolled]]) -> Reply:
    """Discord names whoever uses a command, but not whoever presses a button."""
    return rolled(outcome).framed(below=small(f"rolled by <@{outcome.caller.user}>"))


def _total(rolled: Roll, notation: Notation) -> str:
    unit, goal = notation.unit, notation.goal
    total = f"= **{rolled.total}**{when(unit.isalpha(), ' ')}{unit}"
    return f"{total} → {verdict(goal.met_by(rolled.total))}" if goal else total


def reaction_rolled(outcome: Outcome[Reaction]) -> Reply:
    rolled = outcome.report
    formula = f"2d6{rolled.modifier:+}" if rolled.modifier else "2d6"
    dice = f"🎲 {pool(rolled.faces)}{term(rolled.modifier)} = **{rolled.total}**"
    return Reply(f"Reaction · {formula}\n{dice} → {bold(rolled.mood.capitalize())}")


def initiative_rolled(outcome: Outcome[Initiative]) -> Reply:
    rolled = outcome.report
    if rolled.party == rolled.foes:
        first = "Both sides act at once"
    else:
        first = "The party acts first" if rolled.party > rolled.foes else "The foes act first"
    next_round = NextRoundInSecret if outcome.throw.secret else NextRound
    return Reply(
        f"Initiative · round {rolled.round}\n"
        f"🎲 party **{rolled.party}** · foes **{rolled.foes}** → **{first}**",
        controls=[Button("Next round", next_round(rolled.round + 1), "primary")],
    )


def macro_saved(outcome: Outcome[SavedMacro]) -> Reply:
    macro, replaced = outcome.report.macro, outcome.report.replaced
    use = code(f"/roll dice:{macro.name}")
    text = lines(
        f"Saved {_macro(macro)}",
        f"It was {code(replaced.dice)}" if replaced else "",
        small(f"Roll it at any table with {use}"),
    )
    return Reply(text, private=True)


def macro_deleted(outcome: Outcome[Macro]) -> Reply:
    return Reply(f"Deleted {_macro(outcome.report)}", private=True)


def macros_listed(outcome: Outcome[list[Macro]]) -> Reply:
    none = "You have no macros. Try `/macro save name:sword dice:1d8+1`."
    return Reply(lines(*map(_macro, outcome.report)) or none, private=True)


def _macro(macro: Macro) -> str:
    return f"{bold(plain(macro.name))} · {code(macro.dice)}"


_COMPARISONS = {">=": "At least", "<=": "At most", ">": "Over", "<": "Under", "=": "Exactly"}


def odds_shown(outcome: Outcome[RollOdds]) -> Reply:
    notation, odds = outcome.report.notation, outcome.report.odds
    name, goal = f"{notation.expression}{notation.unit}", notation.goal
    chance = bold(percent(odds.chance or 0, 2))
    ends = ("no limit" if end is None else f"{end:,}" for end in (odds.lowest, odds.highest))
    summary = lines(
        dotted(
            name,
            when(notation.repeats > 1, "each roll"),
            "exact" if odds.samples is None else f"sampled from {odds.samples:,} rolls",
        ),
        f"Mean {bold(_decimal(odds.mean))} · spread ±{_decimal(odds.deviation)}",
        f"From {' to '.join(ends)} · nine in ten from {odds.middle[0]:,} to {odds.middle[1]:,}",
        f"Even: each total has {percent(odds.each, 2)}" if odds.each else "",
        f"{_COMPARISONS[goal.sign]} {goal.number}: {chance}" if goal else "",
        keys_to([notation]),
    )
    return Reply(
        lines(summary, small(*map(_bar, odds.bars))),
        summary,
        picture=Picture(
            partial(draw_spread, name, odds.bars), f"The chance of each total of {name}"
        ),
    )


def _decimal(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".") if abs(number) < 1e15 else f"{number:.4g}"


def _bar(one: Bar) -> str:
    totals = str(one.first) if one.first == one.last else f"{one.first} to {one.last}"
    # A line must not break between a total and its chance.
    return f"**{totals}** {percent(one.chance, 1)}".replace(" ", "\N{NO-BREAK SPACE}")


HEIGHT, PLOT_TOP, PLOT_BOTTOM = 480, 140, 416


def draw_spread(title: str, bars: Sequence[Bar]) -> bytes:
    canvas = Canvas(title, HEIGHT)
    _legend(canvas, bars)
    tenths = max(1, ceil(1000 * max(bar.chance for bar in bars) - 1e-6))
    step = round_step(tenths / 5)
    levels = range(0, tenths + step, step)
    plot = canvas.scale(PLOT_TOP, PLOT_BOTTOM, [f"{level / 10:g}%" for level in levels])
    for place, bar in enumerate(bars):
        _draw_bar(
            canvas, plot, bar, (place / len(bars), (place + 1) / len(bars)), levels[-1] / 1000
        )
    widest = max(canvas.length(_figure(total)) for total in (bars[0].first, bars[-1].last))
    # Half as much again, since a label at either end is pushed inward.
    apart = len(bars) * (widest * (1.5 if widest > 40 else 1) + 12) / (plot.right - plot.left)
    for at, total in _ticks(bars, apart):
        canvas.tick(plot.x((at + 0.5) / len(bars)), plot.bottom, _figure(total))
    return canvas.png()


def _legend(canvas: Canvas, bars: Sequence[Bar]) -> None:
    y = BELOW_TITLE + 12
    each = "total" if bars[0].first == bars[0].last else "range of totals"
    canvas.text(LEFT, y, f"Chance of each {each}", ink=FAINT)
    if any(bar.met for bar in bars):
        left = RIGHT - canvas.length("Meets the goal")
        canvas.block(Box(left - 38, y - 14, left - 10, y + 14), AMBER, striped=True)
        canvas.text(left, y, "Meets the goal", ink=AMBER)


def _draw_bar(
    canvas: Canvas, plot: Box, bar: Bar, across: tuple[float, float], ceiling: float
) -> None:
    left, right = map(plot.x, across)
    gap = (right - left) / 12
    box = Box(left + gap, plot.y(bar.chance / ceiling), right - gap, plot.bottom)
    canvas.block(box, BLUE)
    canvas.block(box._replace(top=plot.y(bar.met / ceiling)), AMBER, striped=True)


def _ticks(bars: Sequence[Bar], apart: float) -> list[tuple[float, int]]:
    """Totals to label, each with its place, at least so many bars apart."""
    first, last = bars[0], bars[-1]
    pitches = {later.first - bar.first for bar, later in pairwise(bars)}
    if first.first == first.last or len(pitches) != 1:
        return [(place, bars[place].first) for place in range(0, len(bars), ceil(apart))]
    [pitch] = pitches
    step = round_step(apart * pitch)
    rounded = range(first.first + -first.first % step, last.last + 1, step)
    totals = rounded if len(rounded) > 1 else (first.first, last.last)
    return [((2 * total - first.first - first.last) / (2 * pitch), total) for total in totals]


def _figure(total: int) -> str:
    text = f"{total:,}" if abs(total) < 10**12 else f"{total:.3g}".replace("+", "")
    return text.replace("-", "−")


async def setup(bot: Bot) -> None:
    await bot.add_cog(RollsCommands())
    bot.router.add(RollAgain, roll_again)
    bot.router.add(RollAgainInSecret, roll_again)
    on(bot, NextRound, initiative_rolled, rules.initiative, throw=RollOptions())
    on(bot, NextRoundInSecret, initiative_rolled, rules.initiative, throw=RollOptions(secret=True))
    bot.router.add(Reveal, reveal)
