"""A practice table in the browser: the real cogs and a real database, behind SimCord's page."""

import asyncio
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import simcord

from bot.client import Bot
from bot.hosting import stop_signal
from bot.tables.seat import open_tables

PLAYERS: dict[str, dict[str, Any]] = {
    "Fighter": {
        "name": "Brunn", "class": "fighter", "ac": "2", "hp": 38, "damage": "1d8+1", "bonus": 1,
        "abilities": "15 9 10 12 14 11", "missile": "1d6",
    },
    "Mage": {
        "name": "Ysolde", "class": "magic-user", "ac": "9", "hp": 16, "damage": "1d4",
        "abilities": "8 16 12 13 10 12",
    },
    "Cleric": {
        "name": "Osric", "class": "cleric", "ac": "3", "hp": 27, "damage": "1d6",
        "abilities": "13 10 15 9 12 13",
    },
    "Thief": {
        "name": "Pip", "class": "thief", "ac": "6", "hp": 17, "damage": "1d6",
        "abilities": "10 12 9 15 11 13", "missile": "1d6",
    },
    "Elf": {
        "name": "Wren", "class": "elf", "ac": "4", "hp": 24, "damage": "1d8",
        "abilities": "12 14 10 12 10 11", "missile": "1d6",
    },
}  # fmt: skip

WELCOME = """\
**This is a practice table**, with a mass battle and a fight waiting below.
- Press **Next** under either to play it as the GM.
- **Viewing as**, above, makes you a player, who presses **Attack**.
- Type `/` and pick a command from the list, such as `/help` (a pasted line is only chat).
-# If a reply lands out of sight, press **View response**."""


async def run_demo(*, open_browser: bool) -> None:
    stop = stop_signal()
    with TemporaryDirectory() as folder:
        async with (
            open_tables(Path(folder, "demo.db")) as tables,
            # The odds take some seconds, which is longer than SimCord waits by default.
            simcord.run(Bot(tables, shard_count=1), settle_timeout=30, check_errors=False) as env,
        ):
            channel, members = await set_the_table(env)
            async with env.preview(channel, viewers=members, layout="channel") as preview:
                print(f"The practice table is at {preview.url}\nCtrl-C ends it.", flush=True)
                if open_browser:
                    webbrowser.open(preview.url)
                endings = [asyncio.create_task(end) for end in (stop.wait(), preview.wait_closed())]
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)


async def set_the_table(
    env: simcord.Env,
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    if env.bot.user:
        await env.bot.user.edit(username="Twenty to One")
    guild = env.create_guild("Practice")
    channel, backstage = guild.create_text_channel("table"), guild.create_text_channel("backstage")
    gm, *players = (guild.add_member(env.create_user(name)) for name in ("GM", *PLAYERS))
    for player, sheet in zip(players, PLAYERS.values(), strict=True):
        await player.slash(backstage, "party add", level=6, **sheet)
    await gm.slash(channel, "table copy", channel=backstage)
    await gm.send(channel, WELCOME)
    await gm.slash(
        channel, "battle start", attackers="60 dwarves", defenders="100 bandits", first="defenders"
    )
    await gm.slash(channel, "fight start", foes="4 ghouls", faces="5 3")
    return channel, [gm, *players]
