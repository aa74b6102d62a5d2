"""One interaction's dealings with Discord: acknowledged in time, then each message in its turn."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import aiohttp
import discord

from bot.gateway import respond, think
from bot.ui.message import message_of
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

# Discord allows 3 seconds for a first response, and takes only the first that arrives. At each of
# these times, if it has confirmed none, the bot also asks to defer. An earlier request may still
# succeed, so it is left running until another has been taken.
DEFER_AT = (1.5, 2.1, 2.7)
LEAST_FOR_A_REQUEST = 0.4
ALREADY_ACKNOWLEDGED = 40060
INVALID_FORM = 50035
ANSWERED_SEPARATELY = "-# Answered separately."
_NETWORK_ERRORS = (aiohttp.ClientError, OSError)


class Responder:
    """`made_private` is whether Discord showed to one user alone what was meant for everyone."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.made_private = False
        self._interaction = interaction
        self._loop = asyncio.get_running_loop()
        self._began = self._loop.time()
        self._timer = self._loop.call_at(self._began + DEFER_AT[0], self._start_deferring)
        self._deferring: asyncio.Task[None] | None = None
        self._acknowledged = False
        # Set while the first message is on its way, so that a deferral that wins can stop it.
        self._responding: asyncio.Timeout | None = None
        self._has_tried_to_respond = self._may_have_pinged = False
        # Whether the "thinking…" message is on show, and who sees it or would see it.
        self._thinking = False
        self._private: bool | None = None

    @classmethod
    def of(cls, interaction: discord.Interaction[Any]) -> "Responder":
        """The first call starts the clock."""
        responder: Responder = interaction.extras.get(cls) or cls(interaction)
        interaction.extras[cls] = responder
        return responder

    def close(self) -> None:
        self._timer.cancel()
        # Each refers to the other, which would leave both for the garbage collector.
        del self._interaction.extras[Responder]

    def expect(self, *, private: bool) -> None:
        """Who will see the "thinking…" message, if it comes to that."""
        if not self._deferring:
            self._private = private

    async def defer(self, *, private: bool) -> None:
        if not self._acknowledged:
            self.expect(private=private)
            await self._start_deferring()

    async def post(self, reply: Reply) -> bool:
        """Whether Discord took it."""
        self.expect(private=reply.private)
        with _if_discord_takes_it():
            try:
                return await self._post(reply, may_attach=True)
            except discord.Forbidden:
                return await self._post(reply.without_files(), may_attach=False)
        return False

    async def _post(self, reply: Reply, *, may_attach: bool) -> bool:
        message = await message_of(reply, may_attach=may_attach)
        if self._deferring and not self._acknowledged:
            await self._deferring
        elif not self._acknowledged:
            if await self._respond(message, private=reply.private):
                return True
            await self.defer(private=reply.private)
            message = await message_of(reply, may_attach=may_attach)
        if not self._acknowledged:
            return False
        if not self._thinking:
            await self._follow_up(message, private=reply.private)
        elif self._private == reply.private:
            await self._fill_in(message, reply)
        else:
            return await self._take_its_place(message, reply)
        return True

    async def _respond(self, message: dict[str, Any], *, private: bool) -> bool:
        """Whether Discord confirmed the message as the first response."""
        self._has_tried_to_respond = True
        try:
            with _unless_worth_repeating(), suppress(TimeoutError):
                async with asyncio.timeout(None) as self._responding:
                    is_private = await respond(self._interaction, message, private=private)
                self._timer.cancel()
                if self._deferring:
                    self._deferring.cancel()
                self._acknowledged, self._thinking = True, False
                self.made_private |= is_private and not private
                return True
        finally:
            self._responding = None
        return False

    async def _fill_in(self, message: dict[str, Any], reply: Reply) -> None:
        message["attachments"] = message.pop("files")
        mentions = message.pop("allowed_mentions", None)
        await self._interaction.edit_original_response(**message)
        self._thinking = False
        if mentions and not (reply.private or self.made_private or self._may_have_pinged):
            # An edit notifies nobody.
            bell = " ".join(["🔔", *(f"<@{user}>" for user in reply.pings)])
            with _if_discord_takes_it():
                await self._interaction.followup.send(bell, allowed_mentions=mentions)

    async def _take_its_place(self, message: dict[str, Any], reply: Reply) -> bool:
        """Send a private reply after a public "thinking…" message, or the other way round.

        While that message is unfinished, Discord treats a follow-up as an edit of it. So if it can
        be neither finished nor deleted, a secret is not sent.
        """
        with _if_discord_takes_it():
            await self._interaction.edit_original_response(content=ANSWERED_SEPARATELY)
            self._thinking = False
        if unfinished := self._thinking:
            await self._delete_original()
        if self._thinking and reply.private and not reply.is_refusal:
            return False
        try:
            await self._follow_up(message, private=reply.private)
        finally:
            if not unfinished:
                await self._delete_original()
        return True

    async def _delete_original(self) -> None:
        with _if_discord_takes_it():
            await self._interaction.delete_original_response()
            self._thinking = False

    async def _follow_up(self, message: dict[str, Any], *, private: bool) -> None:
        sent = await self._interaction.followup.send(**message, ephemeral=private, wait=True)
        self.made_private |= sent.flags.ephemeral and not private

    def _start_deferring(self) -> asyncio.Task[None]:
        self._timer.cancel()
        if self._private is None:
            self._private = bool(self._interaction.namespace.secret)
        self._deferring = self._deferring or self._loop.create_task(self._defer(self._private))
        return self._deferring

    async def _defer(self, private: bool) -> None:
        """Ask again whenever a request fails or is slow, until Discord has taken one."""
        asked: set[asyncio.Task[bool]] = set()
        deadlines = self._deadlines()
        try:
            while not self._acknowledged and (deadlines or asked):
                seconds = None
                if deadlines:
                    asked.add(self._loop.create_task(self._think(private=private)))
                    seconds = deadlines.pop(0) - self._loop.time()
                done, asked = await asyncio.wait(
                    asked, timeout=seconds, return_when=asyncio.FIRST_COMPLETED
                )
                if not all(one.result() for one in done):
                    deadlines.clear()
        finally:
            for one in asked:
                one.cancel()

    async def _think(self, *, private: bool) -> bool:
        """False if Discord refused it for good, so that there is no use in asking again."""
        with _if_discord_takes_it():
            with _unless_worth_repeating():
                await self._ask_to_think(private=private)
                if not self._acknowledged:
                    self._acknowledged = self._thinking = True
            return True
        return False

    async def _ask_to_think(self, *, private: bool) -> None:
        try:
            is_private = await think(self._interaction, private=private)
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            # An earlier request got there first. If that was the message, it has pinged already.
            self._may_have_pinged = self._has_tried_to_respond
        else:
            self.made_private |= is_private and not private
            if self._responding:
                self._responding.reschedule(self._loop.time())

    def _deadlines(self) -> list[float]:
        """When to stop waiting for each request alone. There is always at least one."""
        soonest = self._loop.time() + LEAST_FOR_A_REQUEST
        ahead = (self._began + seconds for seconds in DEFER_AT)
        return [*(moment for moment in ahead if moment > soonest), soonest]


@contextmanager
def _unless_worth_repeating() -> Iterator[None]:
    try:
        yield
    except (discord.DiscordServerError, *_NETWORK_ERRORS) as error:
        _log_loss(error)
    except discord.HTTPException as error:
        if error.code != ALREADY_ACKNOWLEDGED:
            raise


@contextmanager
def _if_discord_takes_it() -> Iterator[None]:
    """A change is committed before it is told, so a message that Discord drops is no error."""
    try:
        yield
    except (discord.HTTPException, *_NETWORK_ERRORS) as error:
        if isinstance(error, discord.HTTPException) and error.code == INVALID_FORM:
            raise
        _log_loss(error)


def _log_loss(error: Exception) -> None:
    log.warning("Discord did not take a reply: %s: %.200s", type(error).__name__, error)
