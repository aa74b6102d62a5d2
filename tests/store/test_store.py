"""Transactions, their faults, and the bounds on what is kept."""

import asyncio
import shutil
import sqlite3
import sys
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path

import msgspec
import pytest

from bot.game.table import Table
from bot.hosting import SetupError, TryAgainError, explaining_database
from bot.refusal import RefusalError
from bot.store import database as module
from bot.store import database as schema
from bot.store import erasure, macros, tables
from bot.store import tables as changes
from bot.store.database import open_database
from bot.store.macros import Macro
from bot.store.tables import Change, Commit, OvertakenError, encode

SWORD = Macro("Sword", "1d8")


@pytest.fixture
async def database(tmp_path):
    async with open_database(tmp_path / "bot.db") as database:
        yield database


async def save(database, *saved):
    async with database.transaction() as transaction:
        for macro in saved:
            await macros.save(transaction, 1, macro)


async def test_a_cancelled_change_is_never_seen_and_frees_the_lock(database):
    written = asyncio.Event()

    async def write_and_hang():
        async with database.transaction() as transaction:
            await macros.save(transaction, 1, Macro("Axe", "1d6"))
            written.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(write_and_hang())
    await written.wait()
    assert await macros.all_of(database.reader, 1) == []
    task.cancel()
    await save(database, SWORD)
    assert await macros.all_of(database.reader, 1) == [SWORD]


async def test_a_full_database_is_a_refusal_and_a_rollback(database):
    async with database.transaction() as transaction:
        await transaction.execute_fetchall("PRAGMA max_page_count = 1")
    with pytest.raises(RefusalError, match="disk is full"):
        await save(database, Macro("Axe", "1d6"), Macro("Huge", "1" * 100_000))
    await save(database, SWORD)
    assert await macros.all_of(database.reader, 1) == [SWORD]


async def commit(database, table_id, summary="did", table=None, *, read=None, is_undo=False):
    if read is None:
        stored = await tables.load(database.reader, table_id, 1)
        read = stored.stamps.table if stored else 0
    work = Commit(
        table_id=table_id,
        read=read,
        change=Change(1, summary),
        table=table or Table(),
        before=None if is_undo else encode(Table()),
        undoes=1 if is_undo else None,
    )
    return await changes.commit(database, work, module.deadline())


async def summaries(database, book, table_id):
    return [one.summary for one in await erasure.entries(database.reader, book, table_id)]


async def test_a_table_that_could_not_be_read_again_is_not_stored(database):
    with pytest.raises(msgspec.ValidationError):
        await commit(database, 1, table=Table(gm=-1))
    assert await tables.load(database.reader, 1, 1) is None


@pytest.mark.parametrize("is_undo", [False, True])
async def test_a_commit_stands_only_on_the_table_as_it_was_read(database, is_undo):
    read = await commit(database, 1, "first")
    await commit(database, 1, "second", Table(gm=2))
    for stale in (0, read):
        with pytest.raises(OvertakenError):
            await commit(database, 1, "late", Table(gm=3), read=stale, is_undo=is_undo)
    assert (await tables.load(database.reader, 1, 1)).table.gm == 2
    for book in erasure.BOOKS:
        assert await summaries(database, book, 1) == ["second", "first"]


async def test_a_commit_is_no_part_of_a_transaction_that_is_rolled_back(database):
    with suppress(ZeroDivisionError):
        async with database.transaction():
            committing = asyncio.create_task(commit(database, 1, read=0))
            await asyncio.wait([committing], timeout=0.02)
            raise ZeroDivisionError
    await committing
    assert await summaries(database, "log", 1) == ["did"]


async def test_a_commit_that_does_not_fit_leaves_nothing_and_spoils_no_other(database):
    await database.write("PRAGMA max_page_count = 1", {}, module.deadline())
    full, fitting = await asyncio.gather(
        commit(database, 1, "x" * 100_000), commit(database, 2), return_exceptions=True
    )
    assert "disk is full" in full.cause
    assert await summaries(database, "log", 1) == []
    assert (await tables.load(database.reader, 2, 1)).stamps.table == fitting


async def test_each_table_keeps_200_entries_of_log_and_50_of_history(database):
    for table, number in [(2, 0), *((1, number) for number in range(210))]:
        await commit(database, table, str(number))
    for book, oldest in {"log": 10, "history": 160}.items():
        assert await summaries(database, book, 1) == list(map(str, range(209, oldest - 1, -1)))
        assert await summaries(database, book, 2) == ["0"]


@pytest.mark.skipif(sys.platform == "win32", reason="has no modes")
@pytest.mark.parametrize("is_new", [True, False])
async def test_the_files_are_for_their_owner_alone(tmp_path, is_new):
    path = tmp_path / "bot.db"
    if not is_new:
        path.touch()
        path.chmod(0o644)
    async with open_database(path) as database:
        await save(database, SWORD)
        modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()}
    assert modes == dict.fromkeys(["bot.db", "bot.db-wal", "bot.db-shm"], 0o600)


async def test_stray_files_among_the_migrations_are_passed_over(tmp_path, monkeypatch):
    folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    for stray in (".DS_Store", "._001_tables.sql", "001_tables.sql~", "Thumbs.db"):
        (folder / stray).write_bytes(b"\0\xff;")
    monkeypatch.setattr(schema, "MIGRATIONS", folder)
    async with open_database(tmp_path / "bot.db") as database:
        await save(database, SWORD)
    monkeypatch.undo()
    async with open_database(tmp_path / "bot.db") as database:
        assert await macros.all_of(database.reader, 1) == [SWORD]


async def test_many_can_make_the_same_file_at_once(tmp_path):
    async with AsyncExitStack() as stack:
        first, *_, last = await asyncio.gather(
            *(stack.enter_async_context(open_database(tmp_path / "bot.db")) for _ in range(8))
        )
        await save(first, SWORD)
        assert await macros.all_of(last.reader, 1) == [SWORD]


async def test_a_database_that_is_locked_at_the_start_is_worth_another_try(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "PATIENCE_AT_START", 0.1)
    with closing(sqlite3.connect(path := tmp_path / "bot.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(TryAgainError, match="locked"), explaining_database(path):
            await open_database(path).__aenter__()


async def test_the_gms_last_change_before_an_upgrade_is_kept_too(tmp_path):
    path = shutil.copyfile(Path(__file__).parents[1] / "data/release-1.1.sqlite", tmp_path / "db")
    async with open_database(path) as database:
        [(table_id, row)] = await database.reader.execute_fetchall(
            "SELECT table_id, max(id) FROM history WHERE user_id = 1"
        )
        for _ in range(tables.UNDO_DEPTH + 5):
            await commit(database, table_id)
        assert (await tables.read_history(database.reader, table_id))[-1].id == row


def is_only_in_the_wal(path):
    return b"Sword" not in path.read_bytes()


async def test_no_checkpoint_runs_while_another_process_may_write(database, tmp_path):
    await save(database, SWORD)
    assert await database.write("PRAGMA wal_autocheckpoint", (), module.deadline()) == [(0,)]
    with closing(sqlite3.connect(tmp_path / "bot.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        await database.empty_the_wal(patience=0)
        assert is_only_in_the_wal(tmp_path / "bot.db")
    await database.empty_the_wal()
    assert not is_only_in_the_wal(tmp_path / "bot.db")
    assert b"Sword" not in (tmp_path / "bot.db-wal").read_bytes()


@pytest.mark.parametrize("in_transactions", [False, True])
async def test_the_write_ahead_log_stops_growing(database, tmp_path, monkeypatch, in_transactions):
    monkeypatch.setattr(module, "WRITES_BETWEEN_CHECKPOINTS", 5)
    await database.empty_the_wal()
    sizes = []
    for number in range(50):
        await (save(database, Macro("A", str(number))) if in_transactions else commit(database, 1))
        sizes.append((tmp_path / "bot.db-wal").stat().st_size)
    assert sizes[-1] < 2 * sizes[4]


async def test_an_old_sqlite_is_named_as_the_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    path = tmp_path / "bot.db"
    with (
        pytest.raises(SetupError, match=r"3\.34.*needs SQLite 3\.35"),
        explaining_database(path),
    ):
        await open_database(path).__aenter__()
    assert not path.exists()


async def test_a_python_step_runs_once_and_is_told_the_old_version(tmp_path, monkeypatch):
    async def step(_, from_version):
        told.append(from_version)

    told = []
    monkeypatch.setitem(module.PYTHON_STEPS, 4, step)
    for name in ("format-1.sqlite", "release-1.1.sqlite"):
        path = shutil.copyfile(Path(__file__).parents[1] / "data" / name, tmp_path / name)
        for _ in range(2):
            async with open_database(path):
                pass
    assert told == [1, 3]
