"""A table that cannot be read, and a database that is locked."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from bot import upkeep
from bot.rules.table import settings
from bot.store import database
from tests.cogs.table.helpers import every_row, forget, party
from tests.process.helpers import query
from tests.rules.helpers import seat_at

DAMAGE = {
    "cut short": "document = substr(document, 1, 60)",
    "out of range": """document = replace(document, '"level":1', '"level":-1')""",
    "not text": "document = CAST(substr(document, 1, 60) || x'ff00' AS TEXT)",
    "its stamps": "stamps = 'x'",
}


async def damage(game, how="cut short"):
    await game.gm("foes add", troops="1 orc")
    await game.ann.add("Brunn")
    exported = json.dumps(await game.gm.export()).encode()
    query(game.database, f"UPDATE tables SET {DAMAGE[how]} WHERE id = ?", game.channel.id)
    return ("table.json", exported)


@pytest.mark.parametrize("how", DAMAGE)
async def test_an_unreadable_table_says_so_and_its_gm_can_import_over_it(game, how):
    file = await damage(game, how)
    for command in ("party show", "foes clear", "table export", "undo"):
        assert "cannot be read" in await game.gm.is_refused(command)
    await game.ann("roll", dice="1d6")
    assert "Only the GM" in await game.ann.is_refused("table import", file=file)
    await game.gm("table import", file=file)
    assert await party(game.gm) == ["Brunn"]


async def test_an_unreadable_table_can_be_forgotten(game):
    await damage(game)
    assert "cannot be read" in await forget(game.ann, "me")
    assert "Brunn" not in every_row(game)
    await game.ann.is_refused("table forget", what="table")
    await forget(game.gm, "table")
    assert await party(game.gm) == []


async def test_an_unreadable_table_harms_no_other(game):
    await damage(game)
    elsewhere = game.gm.at(game.guild.create_text_channel("elsewhere"))
    assert "cannot be read" in await elsewhere.is_refused("table copy", channel=game.channel)
    seats = [seat_at(game.env.bot.tables, channel) for channel in (game.channel.id, 1, 2)]
    damaged, *others = await asyncio.gather(
        *(settings(seat, edition="1e") for seat in seats), return_exceptions=True
    )
    assert "cannot be read" in damaged.cause
    assert [one.table.settings.edition for one in others] == ["1e", "1e"]


async def test_the_hosts_chores_go_past_an_unreadable_table_and_name_it(game):
    await damage(game, "out of range")
    elsewhere = game.ann.at(game.guild.create_text_channel("elsewhere"))
    await elsewhere.add("Ysolde")
    assert f"{game.channel.id} cannot be read" in await upkeep.forget(game.database, game.ann.id)
    assert await party(elsewhere) == []
    told = await upkeep.prune(game.database, 0)
    assert told.startswith("Tables deleted: 2.")
    assert str(game.channel.id) in told


async def test_an_unreadable_undo_state_is_refused_and_can_be_forgotten(game):
    await game.ann.add("Brunn")
    await game.ann.add("Ysolde")
    query(game.database, f"UPDATE history SET {DAMAGE['out of range']}")
    assert "damaged" in await game.ann.is_refused("undo")
    await forget(game.ann, "me")
    assert str(game.ann.id) not in every_row(game)


async def test_what_changes_nothing_needs_no_lock(game, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    await game.gm("foes add", troops="1 orc")
    await game.ann.add("Brunn")
    await game.ann.add("Ysolde")
    with closing(sqlite3.connect(game.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await game.gm("table export")
        await game.gm("save", against="death", who="F3", damage="1d6")
        await game.ann("thac0", attacker="Brunn", ac="5")
        assert "locked" in await game.gm.is_refused("foes clear")
