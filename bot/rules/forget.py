"""Deleting on request: `/table forget`, and the host's `forget` and `prune`.

A character is deleted with the user who was its last player, whoever made it and whatever it was
once called. One that they gave away stays, and older undo states show it with no player.
"""

import asyncio
from collections.abc import Iterable, Iterator
from time import time
from typing import Literal
from zlib import crc32

import msgspec
from aiosqlite import Connection
from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game.character import Character
from bot.game.roster import settled, staled, without
from bot.game.table import Table
from bot.refusal import RefusalError
from bot.store import erasure, macros, tables
from bot.store.erasure import Book, LogRow
from bot.store.tables import NOBODY, Named, Stamps, Stored, decode, encode_checked
from bot.tables.scene import Outcome
from bot.tables.seat import DAY, Seat, Tables, any_of, may_be_a_word, renames

SOMEONE = "someone"

# The fields of a table that only its GM may read. They are emptied when the GM is forgotten, since
# anyone could then take the table and export it. The fights go too: they are made of these.
GM_ONLY = (
    "foes",
    "hordes",
    "fight",
    "skirmish",
    "battle",
    "armies",
    "survivors",
    "encounter",
    "other_encounter",
    "wandering",
)


def without_secrets(table: Table) -> Table:
    blank, dungeon = Table(), table.dungeon and replace(table.dungeon, wandering=None)
    return replace(table, dungeon=dungeon, **{field: getattr(blank, field) for field in GM_ONLY})


# Whether each character, by name, is the user's.
Whose = dict[str, bool]


class Remains(Struct, frozen=True):
    """The table without the user, and each undo state and log entry that must be rewritten.

    `damaged` are the states that cannot be read, and `names` are those of the user's characters.
    """

    table: Table
    states: dict[int, str]
    damaged: list[int]
    entries: dict[Book, list[LogRow]]
    names: list[str]
    had_traces: bool


def remains_of(
    table: Table,
    documents: dict[int, bytes],
    books: dict[Book, list[LogRow]],
    user: int,
    dice: Dice,
) -> Remains:
    """`documents` are the newest first. Only two are open at a time, since each may be large."""

    def cleaned(state: Table, whose: Whose) -> Table:
        kept = without_secrets(state) if table.gm == user else state
        return _state_without(kept, whose, user, dice)

    whose = known = _whose_in(table, table, {}, user)
    left, later, states, damaged = cleaned(table, whose), table, {}, []
    for row, document in documents.items():
        if (state := decode(document)) is None:
            damaged.append(row)
            continue
        whose, later = _whose_in(state, later, whose, user), state
        known = whose | known
        if (rewritten := cleaned(state, whose)) is not state:
            states[row] = encode_checked(rewritten)
    entries = {book: list(_entries_without(some, known, user)) for book, some in books.items()}
    had_traces = left is not table or bool(states) or any(entries.values())
    names = [name for name, theirs in known.items() if theirs]
    return Remains(left, states, damaged, entries, names, had_traces)


def _whose_in(state: Table, later: Table, whose_later: Whose, user: int) -> Whose:
    became = renames(state, later)
    return {
        one.name: whose_later.get(became.get(one.name, one.name), one.player == user)
        for one in state.party
    }


def _state_without(state: Table, whose: Whose, user: int, dice: Dice) -> Table:
    def as_it_ended(one: Character) -> Character:
        if whose[one.name]:
            return replace(one, player=user)
        return replace(one, player=None) if one.player == user else one

    left = without(replace(state, party=tuple(map(as_it_ended, state.party))), user)
    return state if left == state else settled(left, dice)


def _entries_without(entries: Iterable[LogRow], known: Whose, user: int) -> Iterator[LogRow]:
    """The entries that must be rewritten. `entries` are the newest first.

    The log goes back further than the undo states, so it may name characters that are not `known`.
    """
    whose = dict(known)
    for entry in entries:
        for one in entry.named or ():
            if not one.is_recruit:
                whose.setdefault(one.name, one.player == user)
        whose |= {one.formerly: whose[one.name] for one in entry.named or () if one.formerly}
        if (left := _entry_without(entry, whose, user)) != entry:
            yield left
        for one in entry.named or ():
            if one.is_new:
                # Before this, the name was someone else's or nobody's.
                whose.pop(one.name, None)


def _entry_without(entry: LogRow, whose: Whose, user: int) -> LogRow:
    if entry.named is None:
        summary, named = _of_format_1(entry, whose, user), None
    else:
        here = {
            one.name: one.player == user if one.is_recruit else whose[one.name]
            for one in entry.named
        }
        summary = _nameless(entry.summary, here)
        named = [_disowned(one, user) for one in entry.named if not here[one.name]]
    return LogRow(
        entry.id,
        NOBODY if entry.user == user else entry.user,
        summary.replace(f"<@{user}>", SOMEONE),
        named,
        [other for other in entry.about if other != user],
    )


def _disowned(one: Named, user: int) -> Named:
    return replace(one, player=None) if one.player == user else one


def _nameless(summary: str, whose: Whose) -> str:
    if not any(whose.values()):
        return summary
    return any_of(whose).sub(lambda name: SOMEONE if whose[name[0]] else name[0], summary)


def _of_format_1(entry: LogRow, whose: Whose, user: int) -> str:
    """An entry of format 1 records that it names a character of the user's, but not which."""
    if user not in entry.about:
        names = {name: theirs for name, theirs in whose.items() if not may_be_a_word(name)}
        return _nameless(entry.summary, names)
    if whose and any_of(whose).search(entry.summary):
        return _nameless(entry.summary, whose)
    return f"did something that concerned {SOMEONE}"


What = Literal["table", "me"]


class Asked(Struct, frozen=True):
    """`macros` is a checksum of the caller's, for the button to carry."""

    what: What
    macros: int


class Forgotten(Struct, frozen=True):
    is_unreadable: bool
    was_gm: bool


class Swept(Struct):
    """How many tables were changed or deleted, and the channels of those that cannot be read."""

    tables: int = 0
    unreadable: list[int] = []


async def ask_to_forget(seat: Seat, what: What) -> Outcome[Asked]:
    """The step before the confirmation, which deletes nothing.

    A new thread copies its parent now. A later copy would bring back what was forgotten.
    """
    async with seat.scene(even_unreadable=True, changes=False) as scene:
        if what == "table":
            scene.require_gm_if_any("forget the table")
    checksum = await _checksum(seat.tables.database.reader, seat.caller.user)
    return scene.outcome(Asked(what, checksum))


async def forget_table(seat: Seat, pressed: int) -> Outcome[None]:
    database, channel = seat.tables.database, seat.caller.channel
    async with database.turn_at(channel), database.transaction() as transaction:
        scene = await seat.load(even_unreadable=True)
        _require_unchanged(pressed == scene.stamps.table, "table")
        scene.require_gm_if_any("forget the table")
        await erasure.erase_table(transaction, channel)
        if seat.caller.parent:
            # Or else the thread would seem new, and copy its parent again.
            await tables.save(transaction, channel, Table(), Stamps())
    await database.empty_the_wal()
    return seat.outcome(None)


async def forget_me(seat: Seat, pressed: int, macros_were: int) -> Outcome[Forgotten]:
    database, channel, user = seat.tables.database, seat.caller.channel, seat.caller.user

    async def as_confirmed(connection: Connection) -> Stored:
        stored = await tables.load(connection, channel, user) or Stored(Table())
        is_fresh = pressed == stored.stamps.table or await tables.changes_since(
            connection, channel, pressed
        )
        _require_unchanged(
            bool(is_fresh) and await _checksum(connection, user) == macros_were, "me"
        )
        return stored

    async with database.turn_at(channel):
        stored = await as_confirmed(database.reader)
        remains = await _work_out(database.reader, seat.tables.dice, channel, stored, user)
        async with database.transaction() as transaction:
            # Another process may have written meanwhile.
            await as_confirmed(transaction)
            await erasure.erase_macros(transaction, user)
            await _write(transaction, channel, stored, user, remains)
    await database.empty_the_wal()
    return seat.outcome(Forgotten(stored.is_unreadable, was_gm=stored.table.gm == user))


async def forget_everywhere(everywhere: Tables, user: int) -> Swept:
    """Each table has its own transaction, so that a running bot can go on."""
    database, swept = everywhere.database, Swept()
    if user == NOBODY:
        return swept
    async with database.transaction() as transaction:
        await erasure.erase_macros(transaction, user)
    for channel in await erasure.tables_that_may_know(database.reader, user):
        async with database.transaction() as transaction:
            if stored := await tables.load(transaction, channel, user):
                remains = await _work_out(transaction, everywhere.dice, channel, stored, user)
                await _write(transaction, channel, stored, user, remains)
                swept.tables += remains.had_traces
                if stored.is_unreadable:
                    swept.unreadable.append(channel)
    await database.empty_the_wal()
    return swept


async def prune_idle(everywhere: Tables, days: int) -> Swept:
    database, since, swept = everywhere.database, time() - days * DAY, Swept()
    for channel in await erasure.tables_idle_since(database.reader, since):
        async with database.transaction() as transaction:
            stored = await tables.load(transaction, channel, NOBODY)
            if stored and stored.used_at <= since:
                await erasure.erase_table(transaction, channel)
                swept.tables += 1
                if stored.is_unreadable:
                    swept.unreadable.append(channel)
    await database.empty_the_wal()
    return swept


async def _checksum(connection: Connection, user: int) -> int:
    return crc32(b"".join(map(msgspec.json.encode, await macros.all_of(connection, user))))


def _require_unchanged(is_unchanged: bool, what: What) -> None:
    if not is_unchanged:
        raise RefusalError(
            "That button is out of date: something has changed since it was posted, so nothing "
            "was deleted.",
            f"/table forget what:{what}",
        )


async def _work_out(
    connection: Connection, dice: Dice, channel: int, stored: Stored, user: int
) -> Remains:
    states = await erasure.states(connection, channel)
    books = {book: await erasure.entries(connection, book, channel) for book in erasure.BOOKS}
    # The fifty states of a very full table take half a second.
    return await asyncio.to_thread(remains_of, stored.table, states, books, user, dice)


async def _write(
    transaction: Connection, channel: int, stored: Stored, user: int, remains: Remains
) -> None:
    """If the table had no trace of them, its buttons stay good."""
    await erasure.rewrite_states(transaction, remains.states)
    await erasure.erase_states_with(transaction, remains.damaged, user)
    await erasure.erase_last_used(transaction, channel, user, remains.names)
    for book, entries in remains.entries.items():
        await erasure.rewrite_entries(transaction, book, entries)
    if stored.table.gm == user:
        await erasure.erase_secrets(transaction, channel, remains.damaged)
    if remains.had_traces and not stored.is_unreadable:
        table, change_id = remains.table, await erasure.log_forgetting(transaction, channel)
        stamps = stored.stamps.after(change_id, staled(stored.table, table))
        await tables.save(transaction, channel, table, stamps)
