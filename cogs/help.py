"""`/help`: a page for each topic, kept as Markdown in `pages/`."""

from functools import cache
from importlib.resources import files
from typing import Literal, get_args

from discord import app_commands
from discord.ext import commands

from bot.client import Bot, Interaction
from bot.ui.controls import Button, Control
from bot.ui.reply import Reply
from bot.ui.sending import send
from bot.ui.text import lines, small, when

Topic = Literal[
    "start", "party", "dungeon", "fight", "spells", "xp", "attacks", "skirmish", "battle",
    "troops", "checks", "dice", "table",
]  # fmt: skip


class TurnTo(Control, frozen=True, tag="help"):
    topic: Topic


class HelpCommands(commands.Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction, topic: Topic = "start") -> None:
        """Your first fight and your first battle, and a page on everything else

        Args:
            topic: Default: start
        """
        await send(interaction, page(topic, interaction.client.privacy_url))


async def turn_to(interaction: Interaction, press: TurnTo) -> None:
    await send(interaction, page(press.topic, interaction.client.privacy_url))


BUTTONS_A_ROW = 4


@cache
def page(topic: Topic, privacy_url: str | None = None) -> Reply:
    text = files("cogs").joinpath(f"pages/{topic}.md").read_text(encoding="utf-8")
    others = [other for other in get_args(Topic) if other != topic]
    buttons = [
        Button("XP" if one == "xp" else one.capitalize(), TurnTo(one), row=place // BUTTONS_A_ROW)
        for place, one in enumerate(others)
    ]
    link = when(privacy_url, small(f"[Privacy statement](<{privacy_url}>)"))
    return Reply(lines(text.strip(), link), controls=buttons, private=True)


async def setup(bot: Bot) -> None:
    await bot.add_cog(HelpCommands())
    bot.router.add(TurnTo, turn_to)
