"""Each table's document, read and written whole, with its log and its undo history."""

import re
from collections.abc import Iterable, Sequence
from time import time

import msgspec
from aiosqlite import Connection
from msgspec import Struct

from bot.game.formats import decode_table
from bot.game.kind import Kind
from bot.game.limits import TABLE_BYTES
from bot.game.table import Table, require_room
from bot.refusal import Advice, RefusalError
from bot.store.database import Database

_TABLE = msgspec.json.Decoder(Table)
_FIGHT_STAMPS = msgspec.json.Decoder(dict[str, int])
_DAMAGE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class Stamps(msgspec.Struct, frozen=True):
    """Change ids for buttons to carry. A press whose id is no longer the one here is stale."""

    table: int = 0
    fights: dict[str, int] = {}

    def of(self, kind: Kind) -> int:
        return self.fights.get(kind.name, 0)

    def after(self, change_id: int, stales: Iterable[str]) -> "Stamps":
        return Stamps(change_id, self.fights | dict.fromkeys(stales, change_id))


class Stored(msgspec.Struct, frozen=True):
    """`last_used` names the character that the user who asked has used most recently.

    If the document `is_unreadable`, `table` is blank except for any GM that could be found in it.
    """

    table: Table
    stamps: Stamps = Stamps()
    used_at: int = 0
    last_used: str | None = None
    is_unreadable: bool = False
    as_read: bytes | None = None

    @property
    def document(self) -> str:
        return self.as_read.decode() if self.as_read else encode(self.table)


def encode(table: Table) -> str:
    return msgspec.json.encode(table).decode()


def encode_checked(table: Table) -> str:
    """msgspec checks ranges only when it decodes. A bug must not store what cannot be read."""
    document = encode(table)
    _TABLE.decode(document)
    return document


def decode(document: bytes) -> Table | None:
    """None if it cannot be read."""
    try:
        return decode_table(document)
    except _DAMAGE:
        return None


async def load(connection: Connection, table_id: int, user_id: int) -> Stored | None:
    # In two columns, since sqlite3 gives up the GIL, and must wait for it again, for each.
    rows = await connection.execute_fetchall(
        """SELECT CAST(document AS BLOB), json_array(change_id, stamps, used_at,
               (SELECT name FROM last_used WHERE table_id = id AND user_id = ?))
           FROM tables WHERE id = ?""",
        (user_id, table_id),
    )
    for document, beside in rows:
        change_id, fights, used_at, last_used = msgspec.json.decode(beside)
        try:
            stamps = Stamps(change_id, _FIGHT_STAMPS.decode(fights))
            return Stored(decode_table(document), stamps, used_at, last_used, as_read=document)
        except _DAMAGE:
            gm = re.search(rb'"gm": ?([0-9]+)', document)
            blank = Table(gm=int(gm[1]) if gm else None)
            return Stored(blank, Stamps(change_id), used_at, is_unreadable=True)
    return None


async def save(transaction: Connection, table_id: int, table: Table, stamps: Stamps) -> None:
    """Writes neither the log nor the history, so play uses `commit` instead."""
    fights = msgspec.json.encode(stamps.fights).decode()
    await transaction.execute(
        """INSERT INTO tables VALUES (?1, ?2, ?3, ?4, ?5)
           ON CONFLICT (id) DO UPDATE SET change_id = ?2, document = ?4, stamps = ?5""",
        (table_id, stamps.table, int(time()), encode_checked(table), fights),
    )


async def mark_used(database: Database, table_id: int, table: Table, until: float) -> None:
    """`table` is stored only if the channel has none."""
    await database.write(
        """INSERT INTO tables VALUES (:id, 0, :now, :document, '{}')
           ON CONFLICT (id) DO UPDATE SET used_at = :now""",
        {"id": table_id, "now": int(time()), "document": encode_checked(table)},
        until,
    )


async def set_last_used(
    database: Database, table_id: int, change_id: int, user_id: int, name: str, until: float
) -> None:
    """Only if `change_id` is still the table's, since they may have been forgotten meanwhile."""
    await database.write(
        """INSERT OR REPLACE INTO last_used
           SELECT id, :user, :name FROM tables WHERE id = :id AND change_id = :read""",
        {"id": table_id, "read": change_id, "user": user_id, "name": name},
        until,
    )


# Stands in for the id of a user who has been forgotten.
NOBODY = 0


class Named(Struct, frozen=True, omit_defaults=True):
    """A character whose name is in a summary, noted so that the name can be forgotten later.

    `is_new` means that this change added them to the table. `is_recruit` means that they have not
    yet joined the party, so someone else may have the same name.
    """

    name: str
    player: int | None = None
    formerly: str | None = None
    is_new: bool = False
    is_recruit: bool = False


class Change(Struct, frozen=True):
    """Anyone may read the summary unless it is `hidden`, and the dice unless they are `gm_only`.

    `named` is None in an entry of format 1, which did not keep it.
    """

    user: int
    summary: str
    dice: str = ""
    gm_only: bool = False
    hidden: bool = False
    named: Sequence[Named] | None = ()
    at: int = 0


# The trigger `history_is_bounded` keeps this many changes, whoever made them.
UNDO_DEPTH = 50


class Undoable(Struct, frozen=True):
    """A row of the history. `migrations/004_undo.sql` explains the last three fields."""

    id: int
    change: Change
    by_gm: bool
    played_others: bool
    later: int


class Commit(Struct, frozen=True, kw_only=True):
    """A change that has been worked out from the table as it stood after the change `read`.

    The document `before` goes into the history. An undo has none: it takes the row `undoes`, and
    all that follow it, out of the history.
    """

    table_id: int
    read: int
    change: Change
    table: Table
    before: str | None
    stales: Sequence[str] = ()
    last_used: str | None = None
    undoes: int | None = None
    by_gm: bool = False
    played_others: bool = False
    keeps_undo_fresh: bool = False


class OvertakenError(RefusalError):
    """The table was written between the reading and the commit."""

    def __init__(self) -> None:
        super().__init__("The table is busy, so nothing was changed.", Advice("the same again"))


async def commit(database: Database, work: Commit, until: float) -> int:
    """Gives the change's id. The trigger on `commits` writes the table, its log and its history."""
    change, document = work.change, encode_checked(work.table)
    # An undo, or any change that does not grow the table, is allowed however full it is.
    if work.before and len(document.encode()) > max(TABLE_BYTES, len(work.before.encode())):
        require_room(work.table)
    # By position, since sqlite3 gives up the GIL, and must wait for it again, for each name.
    rows = await database.write(
        """INSERT INTO commits (
               id, table_id, user_id, at, summary, dice, gm_only, hidden, named,
               document, was, stales, used, undoes, by_gm, played_others, keeps_undo_fresh
           )
           SELECT 1 + ifnull((SELECT seq FROM sqlite_sequence WHERE name = 'log'), 0),
               ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?
           WHERE ? = ifnull((SELECT change_id FROM tables WHERE id = ?), 0)
           RETURNING id""",
        (
            work.table_id,
            change.user,
            int(time()),
            change.summary,
            change.dice,
            change.gm_only,
            change.hidden,
            encode_named(change.named),
            document,
            work.before,
            msgspec.json.encode(work.stales).decode(),
            work.last_used,
            work.undoes,
            work.by_gm,
            work.played_others,
            work.keeps_undo_fresh,
            work.read,
            work.table_id,
        ),
        until,
    )
    for (change_id,) in rows:
        return int(change_id)
    raise OvertakenError


async def read_log(
    connection: Connection, table_id: int, up_to: int, most: int, *, with_hidden: bool = False
) -> list[Change]:
    """The newest first, from the change with the id `up_to`."""
    rows = await connection.execute_fetchall(
        """SELECT user_id, summary, dice, gm_only, hidden, at FROM log
           WHERE table_id = ? AND id <= ? AND hidden <= ? ORDER BY id DESC LIMIT ?""",
        (table_id, up_to, with_hidden, most),
    )
    return [
        Change(user, summary, dice, bool(gm_only), bool(hidden), at=at)
        for user, summary, dice, gm_only, hidden, at in rows
    ]


async def read_history(connection: Connection, table_id: int) -> list[Undoable]:
    """The newest first."""
    rows = await connection.execute_fetchall(
        """SELECT id, user_id, summary, hidden, named, by_gm, played_others, later FROM history
           WHERE table_id = ? ORDER BY id DESC""",
        (table_id,),
    )
    return [
        Undoable(
            row,
            Change(user, summary, hidden=bool(hidden), named=decode_named(named)),
            bool(by_gm),
            bool(played_others),
            later,
        )
        for row, user, summary, hidden, named, by_gm, played_others, later in rows
    ]


async def table_before(connection: Connection, row: Undoable) -> Table | None:
    """None if it cannot be read."""
    statement = "SELECT CAST(document AS BLOB) FROM history WHERE id = ?"
    for (document,) in await connection.execute_fetchall(statement, (row.id,)):
        return decode(document)
    raise OvertakenError


async def changes_since(connection: Connection, table_id: int, stamp: int) -> int | None:
    """How many came after an Undo button was posted. None if they have put it out of date."""
    [[count, are_harmless]] = await connection.execute_fetchall(
        "SELECT count(*), min(keeps_undo_fresh) FROM log WHERE table_id = ? AND id > ?",
        (table_id, stamp),
    )
    return count if are_harmless and count < UNDO_DEPTH else None


def encode_named(named: Sequence[Named] | None) -> str | None:
    return None if named is None else msgspec.json.encode(named).decode()


def decode_named(text: str | None) -> list[Named] | None:
    return None if text is None else msgspec.json.decode(text, type=list[Named])
