"""A command of the test's own, which goes through `answer` as every command does."""

import discord
from discord import app_commands

from bot.tables.seat import Seat
from bot.ui import responder
from cogs.common.answer import answer
from tests.process.helpers import until


async def nothing(seat):
    return seat.outcome(None)


async def teach(game, reply, rule=nothing, first=lambda _: None):
    """After this, `/probe` runs `rule` and answers with `reply`."""

    @app_commands.command()
    async def probe(interaction: discord.Interaction):
        first(interaction)
        await answer(interaction, lambda _: reply, rule)

    game.env.bot.tree.add_command(probe, override=True)
    await game.env.bot.tree.sync()


def defer_every_rule(game, monkeypatch):
    """Gives a list, which comes to hold whether each "thinking…" message was private."""
    run, thinking = Seat.run, []

    async def slowly(*request, **named):
        asked = game.env.backend.interactions.values()
        await until(lambda: any(one.loading for one in asked))
        thinking.extend(one.ephemeral for one in asked if one.loading)
        return await run(*request, **named)

    monkeypatch.setattr(responder, "DEFER_AT", (0.001,))
    monkeypatch.setattr(Seat, "run", slowly)
    return thinking
