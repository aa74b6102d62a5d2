"""The SQLite file: its connections, migrations and backups, and the two ways to write."""

import asyncio
import logging
import sqlite3
import stat
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from fnmatch import fnmatch
from functools import partial
from importlib.resources import files
from pathlib import Path
from time import monotonic
from typing import Any
from weakref import WeakValueDictionary

import aiosqlite
from aiosqlite import Connection

from bot.refusal import Advice, RefusalError
from bot.store.macros import migrate_macros

MIGRATIONS = files("bot.store") / "migrations"
# For RETURNING and DROP COLUMN.
OLDEST_SQLITE = (3, 35)

# What a migration cannot do in SQL, by the migration's number. A step runs once, straight after
# that migration's SQL, and is given the version that the file had when it was opened.
PYTHON_STEPS: dict[int, Callable[[Connection, int], Awaitable[None]]] = {4: migrate_macros}


class NewerDatabaseError(Exception):
    """The file was written by a later release."""


class UnfitSqliteError(Exception):
    """Python's SQLite library is too old, or was built without its JSON functions."""


async def migrate(transaction: Connection) -> None:
    """Runs inside one write transaction, so that shards which start together take turns."""
    numbered = (file for file in MIGRATIONS.iterdir() if fnmatch(file.name, "[0-9]*.sql"))
    scripts = sorted(numbered, key=lambda file: file.name)
    [[version]] = await transaction.execute_fetchall("PRAGMA user_version")
    if version > len(scripts):
        raise NewerDatabaseError
    for number, script in enumerate(scripts[version:], version + 1):
        for statement in _statements(script.read_text(encoding="utf-8")):
            await transaction.execute(statement)
        if step := PYTHON_STEPS.get(number):
            await step(transaction, version)
    # Written even if it is unchanged, since only a write shows that the file is read-only.
    await transaction.execute(f"PRAGMA user_version = {len(scripts)}")


def _statements(script: str) -> Iterator[str]:
    # `executescript` would commit first.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


log = logging.getLogger(__name__)

Rows = Iterable[Any]
Values = Mapping[str, object] | Sequence[object]

# Discord allows three seconds for an answer, and a refusal must still arrive within them.
PATIENCE = 2.2
PATIENCE_AT_START = 20.0
BRIEF_PATIENCE = 0.1
SQLITES_OWN_PATIENCE = 0.02
# With ordinary tables, this keeps the write-ahead log to about 8 MB.
WRITES_BETWEEN_CHECKPOINTS = 200
# Looking for damage reads every page, which would hold up the start of a very large bot.
MOST_PAGES_CHECKED = 65_536

# In KiB. More gains nothing: the system caches the file, and each write empties the reader's cache.
_SMALL_CACHE = "cache_size = -512"
# See `checkpoint`.
_NO_CHECKPOINTS = "wal_autocheckpoint = 0"
_PRAGMAS = (
    _SMALL_CACHE,
    _NO_CHECKPOINTS,
    "journal_mode = WAL",
    "synchronous = FULL",
    "secure_delete = ON",
    "journal_size_limit = 16000000",
)

# Writes wait for a checkpoint, so it must not queue behind other work for a thread.
_CHECKPOINTER = ThreadPoolExecutor(1, "checkpointer")

_FAULTS = {
    sqlite3.SQLITE_BUSY: "The database is locked or busy",
    sqlite3.SQLITE_FULL: "The bot's disk is full",
    sqlite3.SQLITE_IOERR: "The bot's disk is full or failing",
    sqlite3.SQLITE_READONLY: "The database cannot be written",
}


class Database:
    """Reads have a connection of their own, so that they never wait behind a write."""

    def __init__(self, path: Path, writer: Connection, reader: Connection) -> None:
        self.reader = reader
        self._path, self._writer = path, writer
        self._writes_since_checkpoint = 0
        # Tasks that share a connection share its transaction, so they take turns.
        self._in_transaction = asyncio.Lock()
        self._turns = WeakValueDictionary[int, asyncio.Lock]()

    def turn_at(self, table_id: int) -> asyncio.Lock:
        """This process's changes to one table queue here, so that none overtakes another."""
        return self._turns.setdefault(table_id, asyncio.Lock())

    async def write(self, statement: str, values: Values, until: float) -> Rows:
        """One statement is one trip to the writer's thread, and is on disk when this returns."""
        with _faults_refused():
            rows = await _when_free(partial(self._alone, statement, values), until)
        await self._count_a_write()
        return rows

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """Every other write waits for this, so use it only for what is rare and brief."""
        until = deadline()
        async with self._in_transaction:
            with _faults_refused():
                async with _transaction(self._writer, until):
                    yield self._writer
        await self._count_a_write()

    async def empty_the_wal(self, patience: float = PATIENCE) -> None:
        """The write-ahead log keeps old pages, which still hold whatever has just been deleted."""
        await self._checkpoint(monotonic() + patience, and_empty=True)

    async def _count_a_write(self) -> None:
        self._writes_since_checkpoint += 1
        if self._writes_since_checkpoint >= WRITES_BETWEEN_CHECKPOINTS:
            self._writes_since_checkpoint = 0
            await self._checkpoint(brief_deadline(), and_empty=False)

    async def _checkpoint(self, until: float, *, and_empty: bool) -> None:
        async def attempt() -> Rows:
            async with self._in_transaction:
                job = partial(checkpoint, self._path, and_empty=and_empty)
                await asyncio.get_running_loop().run_in_executor(_CHECKPOINTER, job)
            return ()

        try:
            await _when_free(attempt, until)
        except sqlite3.DatabaseError as error:
            log.info("The write-ahead log is left for later: %s", error)

    async def _alone(self, statement: str, values: Values) -> Rows:
        # Wait for any transaction to end, but do not hold the lock: that would leave the thread
        # idle between writes. The statement is queued before another task can begin a transaction.
        async with self._in_transaction:
            pass
        return await self._writer.execute_fetchall(statement, values)


def checkpoint(path: Path, *, and_empty: bool) -> None:
    """Copy the write-ahead log into the database, while no process can write.

    Before SQLite 3.51.3, a checkpoint can corrupt the file if another connection writes just as it
    starts (the "WAL-reset bug"). SQLite's automatic checkpoints hold no write lock, and even
    TRUNCATE goes ahead without it when it is busy. So the bot uses neither, and holds the write
    lock on one connection while it checkpoints on another.
    """
    plain = partial(sqlite3.connect, path, timeout=SQLITES_OWN_PATIENCE, isolation_level=None)
    with closing(plain()) as guard, closing(plain()) as copier:
        guard.executescript(f"PRAGMA {_NO_CHECKPOINTS}; BEGIN IMMEDIATE")
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        guard.rollback()
        if and_empty:
            # The first write after a whole checkpoint starts the log afresh, and trims its file.
            guard.executescript("PRAGMA journal_size_limit = 0; PRAGMA application_id = 0")
            [[page_size]] = guard.execute("PRAGMA page_size")
            if Path(f"{path.resolve()}-wal").stat().st_size > 2 * page_size:
                raise _LockedError("another connection is using it")


def deadline() -> float:
    """The time at which a write that begins now stops waiting for another process."""
    return monotonic() + PATIENCE


def brief_deadline() -> float:
    """A shorter deadline, for a write that can be skipped, such as the character last used."""
    return monotonic() + BRIEF_PATIENCE


@contextmanager
def _faults_refused() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if (fault := _FAULTS.get(error_kind(error))) is None:
            raise
        log.warning("A change was refused: %s", error)
        raise RefusalError(
            f"{fault}, so nothing was changed. If it lasts, tell whoever hosts the bot.",
            Advice("the same again in a moment"),
        ) from error


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """The file is made if it is not there, and migrated if it is old."""
    until = monotonic() + PATIENCE_AT_START
    async with AsyncExitStack() as stack:
        writer = await stack.enter_async_context(connect(path, timeout=SQLITES_OWN_PATIENCE))
        _keep_private(path)
        for pragma in _PRAGMAS:
            await _when_free(partial(writer.execute_fetchall, f"PRAGMA {pragma}"), until)
        async with _transaction(writer, until):
            await migrate(writer)
        reader = await stack.enter_async_context(connect(path))
        await reader.execute_fetchall(f"PRAGMA {_SMALL_CACHE}")
        await _check_for_damage(reader)
        database = Database(path, writer, reader)
        yield database
        await database.empty_the_wal(patience=0)


def _keep_private(path: Path) -> None:
    """SQLite gives the files that it makes beside the database the same mode."""
    for ending in ("", "-wal", "-shm"):
        file = Path(f"{path.resolve()}{ending}")
        # One that is missing, or is another user's, is left alone.
        with suppress(OSError):
            file.chmod(file.stat().st_mode & stat.S_IRWXU)


async def _check_for_damage(connection: Connection) -> None:
    [[pages]] = await connection.execute_fetchall("PRAGMA page_count")
    if pages <= MOST_PAGES_CHECKED:
        [[verdict]] = await connection.execute_fetchall("PRAGMA quick_check(1)")
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)


def connect(path: Path, timeout: float = PATIENCE) -> Connection:
    _require_fit_sqlite()
    # Tried here first: when aiosqlite cannot open a file, its thread may print a traceback at exit.
    sqlite3.connect(path).close()
    return aiosqlite.connect(path, timeout=timeout, isolation_level=None)


def _require_fit_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnfitSqliteError(f"is version {sqlite3.sqlite_version}")
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT json('1')")
        except sqlite3.OperationalError:
            raise UnfitSqliteError("has no JSON functions") from None


@asynccontextmanager
async def _transaction(connection: Connection, until: float) -> AsyncIterator[None]:
    try:
        await _when_free(partial(connection.execute_fetchall, "BEGIN IMMEDIATE"), until)
        yield
        await connection.commit()
    except BaseException:
        await connection.rollback()
        raise


async def _when_free(attempt: Callable[[], Awaitable[Rows]], until: float) -> Rows:
    """Try until another process lets go. SQLite's own back-off would let a busy shard starve us."""
    while True:
        try:
            return await attempt()
        except sqlite3.OperationalError as error:
            if error_kind(error) != sqlite3.SQLITE_BUSY or monotonic() >= until:
                raise


class _LockedError(sqlite3.OperationalError):
    sqlite_errorcode = sqlite3.SQLITE_BUSY


def error_kind(error: sqlite3.Error) -> int:
    return error.sqlite_errorcode & 0xFF


async def back_up(source: Path, target: Path) -> None:
    """The source is not migrated, so a backup taken before an upgrade opens in the old release."""
    with _new_file(target):
        async with connect(source) as connection:
            await connection.execute("VACUUM INTO ?", (str(target),))


@contextmanager
def _new_file(path: Path) -> Iterator[None]:
    """Readable by its owner alone. If unfinished it is deleted, so nobody takes it for a backup."""
    path.touch(0o600, exist_ok=False)
    try:
        yield
    except BaseException:
        path.unlink()
        raise
