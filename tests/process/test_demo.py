"""The demo, as its page shows it."""

import asyncio
import re
import signal
import sys

import aiohttp
import simcord

from bot.client import Bot
from bot.demo import WELCOME, keep_replies_in_sight, set_the_table
from bot.tables.seat import open_tables
from tests.simulation import Member, said_in


async def test_it_opens_on_its_welcome_and_a_battle(tmp_path):
    async with (
        open_tables(tmp_path / "demo.db") as tables,
        simcord.run(Bot(tables, shard_count=1)) as env,
    ):
        channel, members = await set_the_table(env)
        gm, fighter, *_ = (Member(one, channel) for one in members)
        *_, welcome, battle = channel.history()
        assert welcome.content == WELCOME
        assert "**100 dwarves** against **110 bandits**" in battle.content
        assert "110 bandits attack" in said_in(await gm.member.click(battle, label="Next"))

        await gm("battle end")
        assert "Turn 1" in await gm.press(await gm("dungeon start"), "Turn")
        fight = (await gm("fight start", foes="4 ghouls", surprised="foes")).then
        assert "Brunn → ghoul 1" in await fighter.press(fight, "Attack")


async def test_its_page_scrolls_to_the_newest_reply(game):
    await game.gm("roll", dice="d6")
    async with game.env.preview(game.channel, viewers=[game.gm.member], layout="channel") as page:
        keep_replies_in_sight(page)
        newest = await game.gm("roll", dice="d8")
        # As SimCord does after an action in the browser.
        page._publish(page._python)
        assert (await page.snapshot())["targetId"] == str(newest.message.id)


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
            async with session.get(page.url.with_path("/preview.css")) as style:
                assert style.content_type == "text/css"
                assert (await style.text()).endswith("grid-template-columns: 100% }")
    finally:
        process.send_signal(signal.SIGINT)
        rest, _ = await process.communicate()
    assert (process.returncode, rest.decode().strip()) == (0, "Ctrl-C ends it.")
    assert not list(tmp_path.iterdir())
