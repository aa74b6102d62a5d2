"""A practice table in the browser: the real cogs and a real database, behind SimCord's page."""

import asyncio
import webbrowser
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import simcord
from simcord.preview._server import PreviewServer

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

# Short, so that it and the battle fit on one screen of a phone.
WELCOME = """\
**This is a practice table, and you are its GM.** Press **Next** below to play the battle.
`/battle join` sends in a hero, and `/battle end` ends it. Then `/help` shows how to start a fight.
-# Type `/`, pick a command from the list and press ➤. A pasted command is only chat. \
**Viewing as**, above, makes you a player."""


async def run_demo(*, open_browser: bool) -> None:
    stop = stop_signal()
    with TemporaryDirectory() as folder:
        fit_a_phone(Path(folder, "preview.css"))
        async with (
            open_tables(Path(folder, "demo.db")) as tables,
            # The odds take some seconds, which is longer than SimCord waits by default.
            simcord.run(Bot(tables, shard_count=1), settle_timeout=30, check_errors=False) as env,
        ):
            channel, members = await set_the_table(env)
            async with env.preview(channel, viewers=members, layout="channel") as preview:
                keep_replies_in_sight(preview)
                print(f"The practice table is at {preview.url}\nCtrl-C ends it.", flush=True)
                if open_browser:
                    webbrowser.open(preview.url)
                endings = [asyncio.create_task(end) for end in (stop.wait(), preview.wait_closed())]
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)


def fit_a_phone(style: Path) -> None:
    """Add a rule to SimCord's style, or else an option's long description widens the page."""
    own = files("simcord.preview").joinpath("static/preview.css").read_text(encoding="utf-8")
    style.write_text(own + ".channel-composer { grid-template-columns: 100% }", encoding="utf-8")
    PreviewServer._STATIC_FILES["/preview.css"] = str(style)
    PreviewServer._STATIC_CONTENT_TYPES[str(style)] = "text/css"


def keep_replies_in_sight(preview: Any) -> None:
    """Scroll to the newest message after each press or command.

    SimCord's page stops following the channel once a command is typed or a picture loads. It has no
    option for this, so we use its private parts, and its version is pinned.
    """
    publish = preview._publish

    def publish_at_the_newest(page: Any, *, reason: str = "action") -> None:
        if reason == "action":
            page.target_id = preview._initial_target(page.viewer, page.channel_id)
            page.window_end_id = None
        publish(page, reason=reason)

    preview._publish = publish_at_the_newest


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
    # A close battle, which one failed morale check is unlikely to end at the first press.
    await gm.slash(
        channel, "battle start", attackers="100 dwarves", defenders="110 bandits", first="defenders"
    )
    return channel, [gm, *players]
