"""Saved rolls, which belong to a user at every table."""

from aiosqlite import Connection
from msgspec import Struct

from bot.game.words import key


class Macro(Struct, frozen=True):
    name: str
    dice: str


async def all_of(connection: Connection, user_id: int) -> list[Macro]:
    rows = await connection.execute_fetchall(
        "SELECT name, dice FROM macros WHERE user_id = ? ORDER BY key", (user_id,)
    )
    return [Macro(*row) for row in rows]


async def save(transaction: Connection, user_id: int, macro: Macro) -> None:
    await transaction.execute(
        "INSERT OR REPLACE INTO macros VALUES (?, ?, ?, ?)",
        (user_id, key(macro.name), macro.name, macro.dice),
    )


async def delete(transaction: Connection, user_id: int, name: str) -> None:
    await transaction.execute(
        "DELETE FROM macros WHERE user_id = ? AND key = ?", (user_id, key(name))
    )
