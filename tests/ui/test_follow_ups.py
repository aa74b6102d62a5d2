"""A reply of two messages, and which of them tells the table its news."""

import pytest
from msgspec.structs import replace

from bot.game.roster import kinds_at
from bot.ui.controls import Button
from bot.ui.reply import Reply, Reveal
from tests.ui.helpers import teach

OWN = Button("Own", Reveal())


@pytest.mark.parametrize("deferred_privately", [None, False, True])
@pytest.mark.parametrize("private", [False, True])
async def test_each_message_has_its_own_privacy_and_controls(game, private, deferred_privately):
    async def rule(seat):
        if deferred_privately is not None:
            await seat.defer(private=deferred_privately)
        async with seat.scene() as scene:
            scene.require_gm("probe")
        return scene.outcome(None)

    second = Reply("second", controls=[OWN], private=not private)
    await teach(game, Reply("first", private=private, then=second), rule)
    said = await game.gm("probe")

    assert ("first" in said, said.private, list(said.buttons)) == (True, private, [])
    assert (said.then.private, list(said.then.buttons)) == (not private, ["Own"])
    assert ("table's GM" in said, "table's GM" in said.then) == (not private, private)


async def moving_the_fight(seat):
    async with seat.scene() as scene:
        [scene.to_show] = kinds_at(scene.table)
        scene.change(replace(scene.table, earned=1), "probed")
    return scene.outcome(None)


@pytest.mark.parametrize("then", [None, Reply("for all")])
async def test_a_panel_reaches_the_table_past_a_private_reply(game, then):
    started = await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    await teach(game, Reply("for one", private=True, then=then), moving_the_fight)
    said = await game.gm("probe")

    assert (said.text, said.buttons) == ("for one", {})
    assert not said.then.private
    assert list(said.then.buttons) == list(started.buttons)


async def test_a_panel_keeps_the_buttons_of_the_reply_above_it(game):
    started = await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    await teach(game, Reply("done", controls=[OWN]), moving_the_fight)
    assert list((await game.gm("probe")).buttons) == [*started.buttons, "Own"]


async def test_a_stale_press_is_refused_with_buttons_that_work(game):
    async def stale(seat):
        scene = await seat.load()
        scene.require_turn(0, *kinds_at(scene.table))

    started = await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    await teach(game, None, stale)
    said = await game.gm.is_refused("probe")

    assert "out of date" in said
    assert said.buttons == started.buttons
    assert not (await game.gm.press(said, "Next")).private
