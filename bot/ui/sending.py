"""The one way to answer an interaction, and the one path for its errors."""

import logging
from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.game.kind import Kind
from bot.refusal import Advice, RefusalError
from bot.tables.scene import NotYoursError, StaleError
from bot.ui.reply import Panel, Reply
from bot.ui.responder import Responder
from bot.ui.text import code, lines, plain, shortened, small

MOST_AT_A_TABLE = 5
MOST_TABLES = 10_000
LONGEST_SUMMARY = 200


class LostReplies:
    """Changes whose replies Discord lost. The channel's next public reply mentions them."""

    def __init__(self) -> None:
        self._lines: dict[int, list[str]] = {}

    def add(self, channel: int, user: int, summary: str) -> None:
        done = plain(shortened(summary, LONGEST_SUMMARY))
        self._keep(
            channel, [*self.take(channel), f"📨 Done, but the reply was lost: <@{user}> {done}"]
        )

    def take(self, channel: int) -> list[str]:
        return self._lines.pop(channel, [])

    def put_back(self, channel: int, missed: list[str]) -> None:
        self._keep(channel, [*missed, *self.take(channel)])

    def _keep(self, channel: int, missed: list[str]) -> None:
        self._lines[channel] = missed[-MOST_AT_A_TABLE:]
        if len(self._lines) > MOST_TABLES:
            del self._lines[next(iter(self._lines))]


NOT_SEEN = Reply(
    lines(
        "The table did not see that: this server shows my replies only to whoever asks.",
        small("Ask an admin to add me to the server, or to allow you Use External Apps."),
    ),
    private=True,
)


def keep_private(interaction: discord.Interaction[Any]) -> None:
    """For options that are secret: anyone may read those behind a public "thinking…" message."""
    Responder.of(interaction).expect(private=True)


async def defer(interaction: discord.Interaction[Any], *, private: bool = False) -> None:
    await Responder.of(interaction).defer(private=private)


async def send(interaction: discord.Interaction[Any], reply: Reply) -> bool:
    """Tries every message. False if a public one was lost, or if none at all arrived."""
    responder, told, heard = Responder.of(interaction), True, False
    for one in reply.messages():
        if one.private:
            heard |= await responder.post(one)
        else:
            told &= await _tell_the_table(interaction, responder, one)
            heard = True
    if responder.made_private:
        await responder.post(NOT_SEEN)
    return told and heard


async def _tell_the_table(
    interaction: discord.Interaction[Any], responder: Responder, reply: Reply
) -> bool:
    untold: LostReplies = interaction.client.untold
    channel, taken = interaction.channel_id or 0, False
    if not (missed := untold.take(channel)):
        return await responder.post(reply)
    try:
        taken = await responder.post(reply.framed(above=lines(*missed)))
    finally:
        if not taken:
            untold.put_back(channel, missed)
    return taken


log = logging.getLogger(__name__)

APOLOGY = lines(
    "⚠ Sorry, that went wrong on my side, and it is logged for whoever hosts me.",
    small("Nothing is ever left half done. `/table log` shows what has changed."),
)
UNKNOWN_COMMAND = RefusalError("That command has changed. Restart your Discord app.", "/help")


async def answer_error(interaction: discord.Interaction[Any], error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        error = UNKNOWN_COMMAND
    if not isinstance(error, RefusalError):
        log.error("Failed to answer in channel %s", interaction.channel_id, exc_info=error)
    if interaction.type is discord.InteractionType.autocomplete:
        await interaction.response.autocomplete([])
    else:
        await send(interaction, _reply(error, interaction.client.panels))


def _reply(error: BaseException, panels: Mapping[Kind, Panel]) -> Reply:
    reply = Reply(refusal(error) if isinstance(error, RefusalError) else APOLOGY, private=True)
    if isinstance(error, StaleError) and error.outcome.to_show:
        shown = panels[error.outcome.to_show].with_state(reply, error.outcome)
        return replace(shown, private=True, pings=(), picture=None)
    return reply


def refusal(error: RefusalError) -> str:
    cause, advice = f"⚠ {plain(error.cause)}", "Try"
    if isinstance(error, NotYoursError):
        cause += f" The GM here is <@{error.gm}>."
        advice = (
            "In a group DM anyone can take the table, by naming themselves in"
            if error.anyone_may_take_over
            else "They, or anyone who may manage the channel, can hand over with"
        )
    if isinstance(error.example, Advice):
        return f"{cause}\nTry {plain(error.example)}."
    return f"{cause}\n{advice} {' or '.join(map(code, error.example.split(' or ')))}"
