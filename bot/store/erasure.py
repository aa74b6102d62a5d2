"""Deleting a whole table, and reading and rewriting whatever may hold a trace of one user."""

import json
from collections.abc import Collection
from time import time
from typing import Literal

from aiosqlite import Connection
from msgspec import Struct

from bot.store.tables import NOBODY, Named, decode_named, encode_named

Book = Literal["log", "history"]
BOOKS: tuple[Book, ...] = ("log", "history")


class LogRow(Struct, frozen=True):
    """A row of the log or the history. Format 1 lists the users it is `about`, and no `named`."""

    id: int
    user: int
    summary: str
    named: list[Named] | None
    about: list[int]


async def erase_table(transaction: Connection, table_id: int) -> None:
    await transaction.execute("DELETE FROM tables WHERE id = ?", (table_id,))
    for beside in ("log", "history", "last_used"):
        await transaction.execute(f"DELETE FROM {beside} WHERE table_id = ?", (table_id,))


async def erase_macros(transaction: Connection, user_id: int) -> None:
    await transaction.execute("DELETE FROM macros WHERE user_id = ?", (user_id,))


async def erase_last_used(
    transaction: Connection, table_id: int, user_id: int, names: Collection[str]
) -> None:
    """By name too, since another user may have last used a character that is now this user's."""
    await transaction.execute(
        """DELETE FROM last_used
           WHERE table_id = ? AND (user_id = ? OR name IN (SELECT value FROM json_each(?)))""",
        (table_id, user_id, json.dumps(list(names))),
    )


async def entries(connection: Connection, book: Book, table_id: int) -> list[LogRow]:
    """The newest first."""
    rows = await connection.execute_fetchall(
        f"""SELECT id, user_id, summary, named, about FROM {book}
            WHERE table_id = ? ORDER BY id DESC""",
        (table_id,),
    )
    return [
        LogRow(row, user, summary, decode_named(named), json.loads(about))
        for row, user, summary, named, about in rows
    ]


async def rewrite_entries(transaction: Connection, book: Book, rewritten: list[LogRow]) -> None:
    await transaction.executemany(
        f"UPDATE {book} SET user_id = ?, summary = ?, named = ?, about = ? WHERE id = ?",
        [
            (one.user, one.summary, encode_named(one.named), json.dumps(one.about), one.id)
            for one in rewritten
        ],
    )


async def states(connection: Connection, table_id: int) -> dict[int, bytes]:
    """The documents that undo would go back to, by row, the newest first."""
    rows = await connection.execute_fetchall(
        "SELECT id, CAST(document AS BLOB) FROM history WHERE table_id = ? ORDER BY id DESC",
        (table_id,),
    )
    return dict(map(tuple, rows))


async def rewrite_states(transaction: Connection, rewritten: dict[int, str]) -> None:
    await transaction.executemany(
        "UPDATE history SET document = ? WHERE id = ?",
        [(document, row) for row, document in rewritten.items()],
    )


async def erase_states_with(transaction: Connection, rows: list[int], user_id: int) -> None:
    await transaction.executemany(
        "DELETE FROM history WHERE id = ? AND instr(document, ?)",
        [(row, str(user_id)) for row in rows],
    )


async def erase_secrets(transaction: Connection, table_id: int, damaged: list[int]) -> None:
    """The entries and dice that only the GM could read, and the `damaged` states of the history."""
    for book in BOOKS:
        await transaction.execute(f"DELETE FROM {book} WHERE table_id = ? AND hidden", (table_id,))
    await transaction.execute(
        "UPDATE log SET dice = '' WHERE table_id = ? AND gm_only", (table_id,)
    )
    await transaction.executemany("DELETE FROM history WHERE id = ?", [(row,) for row in damaged])


async def log_forgetting(transaction: Connection, table_id: int) -> int:
    """Gives the entry's id."""
    cursor = await transaction.execute(
        """INSERT INTO log (table_id, user_id, at, summary, dice, gm_only, named, about)
           VALUES (?, ?, ?, 'asked to be forgotten', '', 0, '[]', '[]')""",
        (table_id, NOBODY, int(time())),
    )
    return cursor.lastrowid or 0


async def tables_that_may_know(connection: Connection, user_id: int) -> list[int]:
    """Those that hold the user's id anywhere. It reads every row, so only the host may ask."""
    rows = await connection.execute_fetchall(
        """SELECT id FROM tables WHERE instr(document, :digits)
           UNION SELECT table_id FROM history WHERE user_id = :user
               OR instr(document || summary || about || ifnull(named, ''), :digits)
           UNION SELECT table_id FROM log WHERE user_id = :user
               OR instr(summary || about || ifnull(named, ''), :digits)
           UNION SELECT table_id FROM last_used WHERE user_id = :user""",
        {"user": user_id, "digits": str(user_id)},
    )
    return [table_id for (table_id,) in rows]


async def tables_idle_since(connection: Connection, moment: float) -> list[int]:
    rows = await connection.execute_fetchall("SELECT id FROM tables WHERE used_at <= ?", (moment,))
    return [table_id for (table_id,) in rows]
