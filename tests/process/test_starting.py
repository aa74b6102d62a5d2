"""Starting and stopping. Whatever keeps the bot from running is told in one sentence."""

import asyncio
import signal
import sqlite3
import ssl
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import aiohttp
import pytest

from bot.hosting import SetupError, _connect
from bot.store.database import open_database
from tests.loopback import TOKEN, Discord, Seat, _json
from tests.process.helpers import add_hero, do, hurt, query, until
from tests.process.killing import whole_hp

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text()
MISCONFIGURED, TRY_AGAIN = 78, 75


async def last_words(discord, code=MISCONFIGURED, **environment):
    process = await discord.launch(**{"LOG_LEVEL": "WARNING"} | environment)
    assert await asyncio.wait_for(process.wait(), 30) == code, discord.log
    [sentence] = discord.log.splitlines()
    return sentence


@pytest.mark.parametrize(
    ("environment", "told"),
    [
        ({"DISCORD_TOKEN": ""}, "Set DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "Bot a.b\nc"}, "paste the token alone"),
        ({"SHARD_IDS": "0"}, "Set SHARD_COUNT"),
        ({"SHARD_COUNT": "two"}, "Set SHARD_COUNT"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "0,2"}, "from 0 to 1"),
        ({"LOG_LEVEL": "loud"}, "Set LOG_LEVEL"),
        ({"DATABASE_PATH": "no/such/folder.db"}, "cannot be written"),
        ({"DATABASE_PATH": "."}, "cannot be written"),
    ],
)
async def test_a_bad_setting(discord, environment, told):
    assert told in await last_words(discord, **environment)
    assert not discord.requests


async def test_the_example_settings_lack_only_a_token(discord):
    (discord.folder / ".env").write_text(EXAMPLE)
    assert "Set DISCORD_TOKEN" in await last_words(discord, DISCORD_TOKEN="", DATABASE_PATH="")


async def test_a_rejected_token_is_tried_once(discord):
    sentence = await last_words(discord, DISCORD_TOKEN="not.the.token")
    assert "reset the token" in sentence
    assert "not.the.token" not in sentence
    assert len(discord.requests) == 1


@pytest.mark.parametrize("start", [0, 8192], ids=["at the start", "in the middle"])
async def test_a_damaged_database_is_left_as_it_is(discord, start):
    path = discord.folder / "bot.db"
    async with open_database(path):
        pass
    damaged = bytearray(path.read_bytes())
    damaged[start : start + 4096] = b"?" * 4096
    path.write_bytes(damaged)
    assert "is damaged" in await last_words(discord)
    assert path.read_bytes()[100:] == damaged[100:]


async def test_a_newer_database(discord):
    query(discord.folder / "bot.db", "PRAGMA user_version = 999")
    assert "newer release" in await last_words(discord)
    assert query(discord.folder / "bot.db", "PRAGMA user_version") == [(999,)]


class Refusing(Discord):
    """Answers each request of one method with an error."""

    method, status = "", 0

    async def _api(self, request):
        if request.method == self.method:
            return _json({"code": 0, "message": "No"}, self.status)
        return await super()._api(request)


@pytest.mark.parametrize(
    ("method", "status", "code", "told"),
    [("PUT", 400, MISCONFIGURED, "Installation page"), ("GET", 503, TRY_AGAIN, "start again")],
)
async def test_discord_refuses_a_request(tmp_path, method, status, code, told):
    async with Refusing(tmp_path) as discord:
        discord.method, discord.status = method, status
        assert told in await last_words(discord, code)


async def test_an_untrusted_certificate_is_not_blamed_on_the_network():
    untrusted = aiohttp.ClientConnectorCertificateError(Mock(), ssl.SSLCertVerificationError())
    with pytest.raises(SetupError, match="root certificates"):
        await _connect(Mock(start=Mock(side_effect=untrusted)), TOKEN)


class TooFewShards(Discord):
    async def _dispatch(self, socket, name, data):
        await socket.close(code=4011)


async def test_too_few_shards_are_tried_once(tmp_path):
    async with TooFewShards(tmp_path) as discord:
        assert "raise SHARD_COUNT" in await last_words(discord, SHARD_COUNT="1")
        assert len(discord.identities) == 1


def as_discord_keeps_it(node):
    """Empty fields are left out, sets come back in any order, and there are fields of its own."""
    if isinstance(node, list):
        return [*map(as_discord_keeps_it, node)] if isinstance(node[0], dict) else node[::-1]
    if not isinstance(node, dict):
        return node
    kept = {key: value for key, value in node.items() if value is not False and value != []}
    return {key: as_discord_keeps_it(value) for key, value in kept.items()} | {"name_localized": ""}


async def test_it_starts_from_dot_env_and_registers_commands_only_when_they_change(discord):
    async def registrations():
        await discord.start(DISCORD_TOKEN="", DATABASE_PATH="")
        assert await discord.stop(signal.SIGINT) == [0]
        return [method for method, _, _ in discord.requests].count("PUT")

    settings = EXAMPLE.replace("DISCORD_TOKEN=", f"DISCORD_TOKEN={TOKEN}")
    (discord.folder / ".env").write_text(settings, encoding="utf-8-sig")
    assert await registrations() == 1
    assert (discord.folder / "twenty-to-one.db").exists()
    discord.commands = as_discord_keeps_it(discord.commands)[::-1]
    assert await registrations() == 1
    discord.commands[-1]["options"][0]["description"] = "As an older release had it"
    assert await registrations() == 2
    assert "Traceback" not in discord.log


async def test_sigterm_finishes_what_is_in_hand(discord):
    process = await discord.start()
    gm = Seat(discord, user=1)
    await add_hero(gm, hp=12)
    odds = asyncio.create_task(do(gm, "odds", dice="3d6"))
    with closing(sqlite3.connect(discord.folder / "bot.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        in_hand = asyncio.create_task(hurt(gm))
        await do(gm, "roll", dice="1d6")
        process.terminate()
        late = [await gm.slash("roll", dice="1d6") for _ in range(3)]
    assert "restarting" in late[-1].text
    assert "**11**/12" in (await in_hand).text
    assert "10.5" in (await odds).text
    await until(lambda: process.returncode is not None)
    assert await discord.stop() == [0]
    assert "Traceback" not in discord.log
    assert whole_hp(discord.folder / "bot.db", gm.channel) == 11
