"""A Discord that takes longer over a request than the bot waits before it defers."""

import asyncio
from itertools import count

import pytest
import pytest_asyncio
from aiohttp import web

from tests.loopback import Discord, Seat
from tests.process.helpers import add_hero, do

pytestmark = pytest.mark.asyncio(loop_scope="module")

SLOW = 1.6
_channels = count(1)


class Slow(Discord):
    """`delays` has the seconds before and after Discord acts, for each callback in turn."""

    delays = ()

    async def _api(self, request):
        before, after = self.delays.pop(0) if self.delays and "callback" in request.path else (0, 0)
        await asyncio.sleep(before)
        if request.transport is None:
            return web.Response()
        try:
            return await super()._api(request)
        finally:
            await asyncio.sleep(after)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    async with Slow(tmp_path_factory.mktemp("slow"), linger=0) as discord:
        await discord.start(PRIVACY_URL="https://example.org/privacy")
        yield discord


@pytest.fixture
def gm(running):
    yield Seat(running, user=1, channel=next(_channels))
    running.delays, running.linger = (), 0
    assert "Traceback" not in running.log


async def test_a_roll_is_answered_when_every_request_is_slow(gm):
    gm.discord.delays = [(SLOW, 0)] * 4
    assert "= **7**" in (await do(gm, "roll", dice="1d1+6")).text


async def test_a_request_that_hangs_is_overtaken(gm):
    gm.discord.delays = [(4, 0)]
    assert "= **7**" in (await do(gm, "roll", dice="1d1+6")).text


async def test_a_slow_confirmation_pings_nobody_twice(gm):
    await add_hero(gm, player=2)
    await do(gm, "table settings", ping=True)
    await do(gm, "fight start", foes="1 orc", faces="1 6")
    gm.discord.delays, gm.discord.linger = [(0, SLOW + 0.2)], SLOW + 0.5
    [message] = (await do(gm, "fight play", until="next")).messages
    assert "<@2>" in message["content"]


async def test_the_privacy_statement_is_linked(gm):
    assert "https://example.org/privacy" in (await do(gm, "help")).text
