"""Controls: every released id still reads, and menus take the same route as buttons."""

import pytest
from discord import app_commands

from bot.refusal import RefusalError
from bot.ui.controls import Button, Control, Menu, rows_of
from bot.ui.reply import Reply, Reveal
from bot.ui.sending import send
from cogs.battle.board import Act, AskOdds, Play, RallyForce
from cogs.common.answer import answer
from cogs.common.board import Undo
from cogs.help import TurnTo
from cogs.rolls import NextRound, NextRoundInSecret, RollAgain, RollAgainInSecret
from cogs.skirmish import Declare, EndSkirmish, Resolve
from cogs.table import ForgetMe, ForgetTable

IDS = {
    "again:4d6k3": RollAgain("4d6k3"),
    "again:1d20 # door: north": RollAgain("1d20 # door: north"),
    "secret-again:1d6": RollAgainInSecret("1d6"),
    "initiative:2": NextRound(2),
    "secret-initiative:3": NextRoundInSecret(3),
    "reveal": Reveal(),
    "help:battle": TurnTo("battle"),
    "declare:7:missile": Declare(7, "missile"),
    "resolve:7": Resolve(7),
    "skirmish-end:7": EndSkirmish(7),
    "play:13:next": Play(13, "next"),
    "play:13:round": Play(13, "round"),
    "act:13:fireball:Nim": Act(13, "fireball", "Nim"),
    "rally:13:1": RallyForce(13, 1),
    "odds": AskOdds(),
    "undo:13": Undo(13),
    "forget-table:13": ForgetTable(13),
    "forget-me:0:5": ForgetMe(0, 5),
}


class Aim(Control, frozen=True, tag="test-aim"):
    stamp: int
    target: str


class Stray(Control, frozen=True):
    text: str

    @property
    def id(self):
        return self.text


async def post(game, *controls):
    """A message with these controls, from a command made for the test."""

    @app_commands.command(description="Post")
    async def post(interaction):
        await send(interaction, Reply("Choose", controls=controls))

    game.env.bot.tree.add_command(post)
    await game.env.bot.tree.sync()
    return await game.ann("post")


async def test_an_id_is_read_into_typed_fields(game):
    assert {text: game.env.bot.router.read(text) for text in IDS} == IDS


@pytest.mark.parametrize(
    "text",
    ["nonsense", "play", "play:x:next", "play:1:never", "odds:1", "help:nowhere", "undo:-1"],
)
async def test_an_unknown_or_malformed_id_gets_a_private_answer(game, text):
    said = await game.ann.press(await post(game, Button("Stray", Stray(text))), "Stray")
    assert said.refused
    assert "do not know that button" in said


async def test_a_button_that_cannot_be_read_is_answered_with_fresh_ones(game):
    await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    said = await game.gm.press(await post(game, Button("Old", Stray("act:1:hold"))), "Old")
    assert said.refused
    assert not (await game.gm.press(said, "Next")).refused


async def test_a_menu_takes_the_same_route_and_its_choice_can_be_stale(game):
    await game.gm("foes add", troops="1 orc")

    async def rule(seat, choice):
        async with seat.scene(changes=False) as scene:
            if choice.stamp != scene.stamps.table:
                raise RefusalError("That button is out of date.", "/foes show")
        return scene.outcome(choice.target)

    async def aim(interaction, choice):
        await answer(interaction, lambda outcome: Reply(outcome.report), rule, choice)

    game.env.bot.router.add(Aim, aim)
    said = await post(game, Menu("Target", [(name, Aim(1, name)) for name in ("orc", "a: b")]))
    assert (await game.ann.choose(said, "a: b")).text == "a: b"
    await game.gm("foes clear")
    assert "out of date" in await game.ann.choose(said, "orc")


def test_buttons_wrap_at_five_and_a_menu_fills_a_row():
    buttons = [Button(str(number), Undo(number)) for number in range(7)]
    rows = rows_of([Button("Last", Reveal(), row=1), Menu("Target", []), *buttons])
    assert [len(row) for row in rows] == [5, 2, 1, 1]
