"""Every command and button that changes a table, held to who may do what."""

import json
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest
from discord import app_commands

from bot.refusal import RefusalError
from bot.rules import table as files
from tests.cogs.who_may import GM, Press
from tests.rules.helpers import seat_at

FEATURES = [
    import_module(f"{__package__}.{path.parent.name}.who_may")
    for path in sorted(Path(__file__).parent.glob("*/who_may.py"))
]
ACTS = [case for feature in FEATURES for case in feature.ACTS]


async def set_the_table(game):
    gm, ann = game.gm, game.ann
    await gm("foes add", troops="4 orcs, hp 50")
    await gm.add("Hob", hp=50)
    await ann.add("Brunn", level=9, hp=50)
    await ann("party hp", name="Brunn", change="-5")
    await gm("battle start", attackers="60 dwarves", defenders="200 bandits", first="attackers")
    await gm("battle add", side="attackers", troops="20 archers", player=ann)
    await gm("battle add", side="defenders", troops="5 wolves")
    await gm("battle adjust", force="wolves", status="fled")
    await ann("battle join", side="attackers")


def stored(game):
    with closing(sqlite3.connect(game.database)) as database:
        return database.execute("SELECT change_id, document FROM tables").fetchall()


@pytest.mark.parametrize("case", ACTS, ids=lambda case: str(case[1]))
async def test_an_act_is_open_to_those_who_may_and_to_nobody_else(game, case):
    may, act, *first = case
    game.elsewhere = game.guild.create_text_channel("elsewhere")
    await game.cal.at(game.elsewhere).add("Wren")
    await set_the_table(game)
    as_set = ("table.json", json.dumps(await game.gm.export()).encode())

    is_spent = True
    for who in ("bob", "ann", "manager", "gm"):
        if is_spent:
            await game.gm("table import", file=as_set)
            for doer, step in first:
                assert not (await step.by(getattr(game, doer), game)).refused
        before = stored(game)
        said = await act.by(getattr(game, who), game)
        is_spent = stored(game) != before
        assert said.refused == (who not in may), (who, said)
        assert is_spent == (who in may and act.name != "table export"), (who, said)
        if said.refused and may >= GM:
            assert f"<@{game.gm.id}>" in said
            assert "/table settings gm:" in said or "make you the player" in said
        if is_spent and act.name == "table settings":
            await game.manager("table settings", gm=game.gm)


def command_of(act):
    return command_of(act.under) if isinstance(act, Press) else act


async def test_no_command_or_button_is_left_out(game):
    listed = [act for _, act, *_ in ACTS]
    commands = {command_of(act).name for act in listed}
    buttons = {act.name for act in listed if isinstance(act, Press)}
    for feature in FEATURES:
        commands.update(feature.HARMLESS)
        buttons.update(feature.HARMLESS_CONTROLS)
    bot = game.env.bot
    in_tree = (one for one in bot.tree.walk_commands() if isinstance(one, app_commands.Command))
    assert {one.qualified_name for one in in_tree} == commands
    assert set(bot.router.routes) == buttons


async def test_nobody_copies_a_channel_that_they_cannot_see(game):
    """Discord's app does not offer such a channel, so this asks the rule itself."""
    await game.ann.add("Brunn")
    outsider = seat_at(game.env.bot.tables)
    with pytest.raises(RefusalError, match="that you can see"):
        await files.copy(outsider, game.channel.id, may_see=False)


async def test_the_first_to_do_a_gms_act_is_the_gm_until_they_hand_over(game):
    await game.ann.add("Brunn")
    await game.ann.is_refused("foes clear")
    assert "nobody yet" in await game.ann("table settings")
    assert f"<@{game.gm.id}> is now this table's GM" in await game.gm("foes add", troops="1 ogre")
    said = await game.gm("table settings", gm=game.bob)
    assert f"<@{game.bob.id}> is now this table's GM" in said
    assert not said.private
    assert f"<@{game.bob.id}>" in await game.gm.is_refused("foes clear")
    await game.manager("foes clear")
    assert (await game.bob.export())["gm"] == game.bob.id


async def test_nobody_rolls_again_quietly(game):
    await game.gm("foes add", troops="1 orc")
    await game.ann("thac0", target="orc", faces="19 1")
    await game.ann("undo")
    said = await game.bob("table log")
    assert said.private
    _, undoing, attack, dice, *_ = said.text.splitlines()
    assert f"<@{game.ann.id}> undid" in undoing
    assert f"<@{game.ann.id}>" in attack
    assert "19" in dice
    assert "entered by hand" in dice
