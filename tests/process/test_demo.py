"""The demo, as its page shows it."""

import asyncio
import re
import signal
import sys

import aiohttp
import simcord

from bot.client import Bot
from bot.demo import set_the_table
from bot.tables.seat import open_tables
from tests.simulation import said_in


async def test_it_opens_on_the_posts_battle_and_a_fight(tmp_path):
    async with (
        open_tables(tmp_path / "demo.db") as tables,
        simcord.run(Bot(tables, shard_count=1)) as env,
    ):
        channel, (gm, fighter, *_) = await set_the_table(env)
        *_, battle, fight = (one for one in channel.history() if one.components)
        assert "**60 dwarves** against **100 bandits**" in battle.content
        assert "Yet to act: Brunn, Ysolde, Osric, Pip, Wren" in fight.content
        assert "100 bandits attack" in said_in(await gm.click(battle, label="Next"))
        assert "Brunn → ghoul 1" in said_in(await fighter.click(fight, label="Attack"))


async def test_it_serves_a_page_with_no_token_and_stops_on_ctrl_c(tmp_path):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser"),
        cwd=tmp_path,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        async with asyncio.timeout(60), aiohttp.ClientSession() as session:
            [url] = re.findall(
                r"http://127\.0\.0\.1:\S+", (await process.stdout.readline()).decode()
            )
            async with session.get(url) as page:
                assert page.status == 200
    finally:
        process.send_signal(signal.SIGINT)
        rest, _ = await process.communicate()
    assert (process.returncode, rest.decode().strip()) == (0, "Ctrl-C ends it.")
    assert not list(tmp_path.iterdir())
