"""A host's chores, each safe while the bot runs: back up, forget a user, prune idle tables."""

import sqlite3
from pathlib import Path

from bot.hosting import SetupError
from bot.rules.forget import forget_everywhere, prune_idle
from bot.store.database import back_up
from bot.tables.seat import open_tables


async def backup(database: Path, target: Path) -> str:
    _check_exists(database)
    try:
        await back_up(database, target)
    except FileExistsError:
        raise SetupError(f"{target} is already there: choose a new name for the backup.") from None
    except (sqlite3.OperationalError, OSError) as error:
        raise SetupError(
            f"The backup failed ({error}): choose a folder that you may write to, and has room."
        ) from None
    return f"Backed up {database} to {target}."


async def forget(database: Path, user: int) -> str:
    _check_exists(database)
    async with open_tables(database) as tables:
        swept = await forget_everywhere(tables, user)
    left = (
        f"The table in channel {channel} cannot be read, and may still hold the user: "
        "have its GM run /table import or /table forget there."
        for channel in swept.unreadable
    )
    return "\n".join([f"Forgot user {user}. Tables changed: {swept.tables}.", *left])


async def prune(database: Path, days: int) -> str:
    _check_exists(database)
    async with open_tables(database) as tables:
        swept = await prune_idle(tables, days)
    damaged = (f"The one in channel {channel} could not be read." for channel in swept.unreadable)
    return "\n".join([f"Tables deleted: {swept.tables}.", *damaged])


def _check_exists(database: Path) -> None:
    if not database.exists():
        raise SetupError(
            f"There is no database at {database}: set DATABASE_PATH, "
            "or run this from the bot's folder."
        )
