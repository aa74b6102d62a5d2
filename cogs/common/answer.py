"""What every cog is built from: the path from an interaction to its reply, and shared options."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from msgspec.structs import asdict, replace

from bot.client import Bot, Interaction, seat_of
from bot.game import limits
from bot.game.settings import Settings
from bot.parsing.stat_blocks import Troops, holds_hit_points
from bot.refusal import RefusalError, quoted
from bot.rules import suggestions
from bot.tables.scene import LeftOverError, Outcome, RollOptions, Upload
from bot.tables.seat import Seat
from bot.ui.controls import Button, Control
from bot.ui.reply import Reply, finished
from bot.ui.sending import answer_error, keep_private, send
from bot.ui.text import bold, lines, plain, shortened, small, spaced, when
from cogs.common.figures import creature_figures, details, reading_notes

TAKE_TROOPS = ("troops", "foes", "attackers", "defenders", "attacker", "who")
MOST_LEFT_OVER = 1_000  # characters
MOST_HELD = 1_000  # commands, at all tables together
KEPT_BACK = "Only you see this, since what you typed holds hit points"


def has_secret_options(interaction: discord.Interaction) -> bool:
    """Anyone may read the options behind a public reply, though not behind its follow-up."""
    if interaction.type is discord.InteractionType.component:
        return False
    return any(
        holds_hit_points(text) for name, text in interaction.namespace if name in TAKE_TROOPS
    )


def with_notes(reply: Reply, troops: Sequence[Troops]) -> Reply:
    notes = lines(*(reading_notes(one) for one in troops if not one.is_secret))
    return reply.framed(below=notes) if notes else reply


def after_the_secret(reply: Reply, troops: Sequence[Troops], settings: Settings) -> Reply:
    """Even a secret roll goes second, since it may be revealed."""
    if reply.private and not troops:
        return reply
    told = (_as_read(one, settings) for one in troops)
    return Reply(lines(*told, small(KEPT_BACK)), KEPT_BACK, private=True, then=reply)


def _as_read(troops: Troops, settings: Settings, count: object = None) -> str:
    who = spaced(when(not troops.individual, str(count or f"{troops.count:,}")), plain(troops.name))
    return lines(
        f"Read as {bold(who)}",
        small(creature_figures(troops.creature, settings)),
        details(troops.creature, settings),
        small(when(troops.hit_points, f"hp {', '.join(map(str, troops.hit_points))}")),
        reading_notes(troops),
    )


class UseIt(Control, frozen=True, tag="use-it"):
    command: int


def _left_over(error: LeftOverError, command: int) -> Reply:
    asked = "⚠ I could not read all of that, so nothing is done yet."
    advice = small(
        "Send the command again with those words mended, or press Use it to go on without them."
    )
    told, words = [], []
    for one in error.troops:
        # A count that is dice is rolled afresh at the press, so this roll of it is not shown.
        dice = one.count_roll.expression if one.count_roll else None
        words.append(plain(", ".join(map(quoted, one.left_over))))
        told.append(_as_read(replace(one, count_roll=None), error.settings, dice))
        told.append(f"Left over: {words[-1]}")
    brief = lines(asked, f"Left over: {shortened(', '.join(words), MOST_LEFT_OVER)}", advice)
    use_it = Button("Use it", UseIt(command), "primary")
    return Reply(lines(asked, *told, advice), brief, [use_it], private=True)


Report = TypeVar("Report")
Request = ParamSpec("Request")


async def answer(
    interaction: Interaction,
    reply_to: Callable[[Outcome[Report]], Reply],
    rule: Callable[Concatenate[Seat, Request], Awaitable[Outcome[Report]]],
    /,
    *request: Request.args,
    **named: Request.kwargs,
) -> None:
    await _answer(reply_to, lambda seat: seat.run(rule, *request, **named), interaction)


async def _answer(
    reply_to: Callable[[Outcome[Report]], Reply],
    run: Callable[[Seat], Awaitable[Outcome[Report]]],
    interaction: Interaction,
    *,
    accepts_left_over: bool = False,
) -> None:
    bot, seat = interaction.client, seat_of(interaction)
    seat.accepts_left_over = accepts_left_over
    if secret := has_secret_options(interaction):
        keep_private(interaction)
    try:
        outcome = await run(seat)
    except LeftOverError as error:
        bot.held[interaction.id] = partial(_answer, reply_to, run, accepts_left_over=True)
        if len(bot.held) > MOST_HELD:
            del bot.held[next(iter(bot.held))]
        await send(interaction, _left_over(error, interaction.id))
        return
    except RefusalError as refusal:
        # Left to rise, it would count as a failed command, which the demo's page reports.
        await answer_error(interaction, refusal)
        return
    # In a thread, so that writing out a great many dice does not hold up other tables.
    reply = (
        await asyncio.to_thread(reply_to, outcome) if outcome.is_long_to_tell else reply_to(outcome)
    )
    reply = finished(with_notes(reply, outcome.troops), outcome, bot.panels)
    if secret:
        reply = after_the_secret(reply, outcome.troops, outcome.table.settings)
    if not await send(interaction, reply) and outcome.summary:
        bot.untold.add(outcome.caller.channel, outcome.caller.user, outcome.summary)


def options(arguments: dict[str, Any]) -> dict[str, Any]:
    """A handler's `locals()`, for a rule that takes the command's options under the same names.

    A user becomes their id, and `note`, `secret` and `faces` together become `throw`.
    """
    named: dict[str, Any] = {
        name: value.id if isinstance(value, discord.User | discord.Member) else value
        for name, value in arguments.items()
        if name not in ("self", "interaction")
    }
    throw = {name: named.pop(name) for name in RollOptions.__struct_fields__ if name in named}
    return named | ({"throw": RollOptions(**throw)} if throw else {})


def on(
    bot: Bot,
    control: type[Control],
    reply_to: Callable[[Outcome[Report]], Reply],
    rule: Callable[..., Awaitable[Outcome[Report]]],
    **always: object,
) -> None:
    """Answer a button or a menu with a rule that takes its fields under the same names."""

    async def handle(interaction: Interaction, press: Control) -> None:
        await answer(interaction, reply_to, rule, **asdict(press), **always)

    bot.router.add(control, handle)


Note = Range[str, 1, 200]
Modifier = Range[int, -limits.MODIFIER, limits.MODIFIER]
AttackCount = Range[int, 1, limits.ATTACKS]
Score = Range[int, 1, limits.SCORE]
Level = Range[int, 0, limits.LEVEL]
roll_options = app_commands.describe(
    note="Words to show with the roll",
    secret="Only you see it, until you press Reveal. It changes no hit points",
    faces="Your real dice, in the order that I would roll them: 6 5 5 2",
)


def upload(file: discord.Attachment) -> Upload:
    return Upload(file.size, file.read)


def suggest(
    *sources: suggestions.Suggester,
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            names = await suggestions.suggestions(seat_of(interaction), typed, sources)
        except Exception as error:
            await answer_error(interaction, error)
            return []
        return [Choice(name=name, value=name) for name in names]

    return complete


TARGETS = suggest(suggestions.foes, suggestions.characters)
CHARACTERS = suggest(suggestions.characters)
TROOPS = suggest(suggestions.armies, suggestions.party_in_a_list, suggestions.troops)
