"""`backup`, `forget` and `prune`, run beside a live bot."""

import asyncio
import shutil
import signal
from dataclasses import replace
from pathlib import Path

import pytest

from bot import upkeep
from bot.game.table import Table
from bot.rules.table import undo
from bot.store.database import open_database
from bot.tables.seat import open_tables
from tests.loopback import Seat
from tests.process.helpers import FULL_HP, add_hero, chore, do, export, hp_of, hurt, query
from tests.process.killing import whole_hp
from tests.rules.helpers import seat_at

ANN = 271828182845904523


async def test_a_backup_taken_under_writes_is_whole_and_can_be_restored(discord):
    discord.linger = 0
    await discord.start()
    await add_hero(gm := Seat(discord, user=1))
    await hurt(gm)
    backing_up = asyncio.create_task(chore(discord.folder, "backup", "copy.db"))
    while not backing_up.done():
        await do(gm, "party hp", name="Brunn", change="-1")
    copy = discord.folder / "copy.db"
    assert backing_up.result()[0] == 0
    assert query(copy, "PRAGMA integrity_check") == [("ok",)]
    saved = whole_hp(copy, gm.channel)
    await hurt(gm)
    assert await hp_of(gm) < saved < FULL_HP

    await discord.stop(signal.SIGKILL)
    for old in discord.folder.glob("bot.db*"):
        old.unlink()
    copy.rename(discord.folder / "bot.db")
    await discord.start()
    await do(gm, "undo")
    assert await hp_of(gm) == saved + 1


async def test_forget_and_prune_leave_no_trace_in_the_files(discord):
    def files():
        return b"".join(path.read_bytes() for path in discord.folder.glob("bot.db*"))

    await discord.start()
    gm, ann = Seat(discord, user=1), Seat(discord, user=ANN)
    await do(gm, "foes add", troops="2 orcs")
    await add_hero(ann, "Ysolde")
    await add_hero(replace(ann, channel=2), "Ysolde")
    await do(ann, "macro save", name="wand", dice="1d4 sparks")
    await add_hero(replace(gm, channel=3), "Osric")
    traces = [str(ANN).encode(), ANN.to_bytes(8), b"Ysolde", b"sparks"]
    assert all(trace in files() for trace in traces)

    told = await chore(discord.folder, "forget", str(ANN))
    assert told == (0, f"Forgot user {ANN}. Tables changed: 2.\n")
    assert not [trace for trace in traces if trace in files()]

    query(discord.folder / "bot.db", "UPDATE tables SET used_at = used_at - 31*86400 WHERE id = 3")
    assert await chore(discord.folder, "prune", "30") == (0, "Tables deleted: 1.\n")
    assert b"Osric" not in files()
    assert len((await export(gm))["foes"]) == 2


@pytest.mark.parametrize(
    ("target", "told"), [("bot.db", "already there"), ("no/folder.db", "backup failed")]
)
async def test_a_backup_needs_a_new_file(tmp_path, target, told):
    async with open_database(tmp_path / "bot.db"):
        code, output = await chore(tmp_path, "backup", target)
    [sentence] = output.splitlines()
    assert code == 78
    assert told in sentence
    assert query(tmp_path / "bot.db", "PRAGMA user_version") != [(0,)]


async def test_a_failed_backup_leaves_no_file(tmp_path):
    (tmp_path / "bot.db").write_text("not a database" * 100)
    code, output = await chore(tmp_path, "backup", "copy.db")
    assert code == 78
    assert "is damaged" in output
    assert not (tmp_path / "copy.db").exists()


async def test_a_chore_in_the_wrong_folder_makes_no_database(tmp_path):
    code, output = await chore(tmp_path, "prune", "30")
    assert code == 78
    assert "no database" in output
    assert not (tmp_path / "bot.db").exists()


async def test_a_user_of_format_1_is_forgotten_and_its_history_kept(tmp_path):
    database = shutil.copyfile(Path(__file__).parents[1] / "data/format-1.sqlite", tmp_path / "db")
    assert await upkeep.forget(database, 2) == "Forgot user 2. Tables changed: 1."
    assert b"Ysolde" not in database.read_bytes()
    assert query(database, "SELECT user_id, summary FROM log WHERE id IN (2, 3) ORDER BY id") == [
        (1, "added Brunn to the party"),
        (0, "added someone to the party"),
    ]
    async with open_tables(database) as tables:
        states = [(await undo(seat_at(tables))).table for _ in range(17)]
    assert {one.name for state in states for one in state.party} == {"Brunn"}
    assert states[-1] == Table(gm=1)
    assert await upkeep.forget(database, 2) == "Forgot user 2. Tables changed: 0."
