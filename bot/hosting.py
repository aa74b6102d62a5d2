"""Running the bot: its settings and log, its start and stop, and why it could not start."""

import asyncio
import gc
import logging
import os
import re
import signal
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path

import aiohttp
import discord
from dotenv import dotenv_values

from bot.client import Bot
from bot.refusal import RefusalError
from bot.store.database import OLDEST_SQLITE, NewerDatabaseError, UnfitSqliteError, error_kind
from bot.tables.seat import open_tables


@dataclass(frozen=True)
class HostSettings:
    token: str = field(repr=False)
    database: Path
    log_level: str
    shard_count: int | None
    shard_ids: list[int] | None
    privacy_url: str | None


def load_settings() -> HostSettings:
    try:
        # utf-8-sig skips the byte-order mark that Notepad writes.
        from_file = dotenv_values(".env", encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError):
        raise SetupError(
            "The .env file cannot be read: check its permissions, and save it as UTF-8."
        ) from None
    return read_settings({**from_file, **os.environ})


def read_settings(environment: Mapping[str, str | None]) -> HostSettings:
    def value(name: str) -> str:
        return (environment.get(name) or "").strip()

    level = value("LOG_LEVEL").upper() or "INFO"
    if level not in logging.getLevelNamesMapping():
        raise SetupError("Set LOG_LEVEL to DEBUG, INFO, WARNING or ERROR.")
    database = Path(value("DATABASE_PATH") or "twenty-to-one.db").expanduser().absolute()
    shards = _shards(value("SHARD_COUNT"), value("SHARD_IDS"))
    privacy_url = _privacy_url(value("PRIVACY_URL"))
    return HostSettings(_token(value("DISCORD_TOKEN")), database, level, *shards, privacy_url)


def _privacy_url(text: str) -> str | None:
    if text and not re.fullmatch(r"https?://[^\s<>]{1,500}", text):
        raise SetupError(
            "Set PRIVACY_URL to the address of your privacy statement, such as "
            "https://example.org/privacy, or leave it unset."
        )
    return text or None


def _token(text: str) -> str:
    if not re.fullmatch(r"[!-~]*", text):
        raise SetupError(
            "DISCORD_TOKEN has a space or a stray character in it: paste the token alone."
        )
    return text


def _shards(count: str, ids: str) -> tuple[int | None, list[int] | None]:
    if not count and not ids:
        return None, None
    if not count.isdecimal() or int(count) < 1:
        raise SetupError(
            "Set SHARD_COUNT to the number of shards in all, such as 2, "
            "or leave it and SHARD_IDS unset."
        )
    numbers = ids.replace(",", " ").split()
    if not all(number.isdecimal() and int(number) < int(count) for number in numbers):
        raise SetupError(
            f"Set SHARD_IDS to numbers from 0 to {int(count) - 1} with commas between, such as 0."
        )
    return int(count), sorted(set(map(int, numbers))) or None


# A network error names its address, and the address of a reply holds the interaction's token.
_IN_ADDRESS = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = _IN_ADDRESS.sub(r"\1<token>", super().format(record))
        return text.replace(self._token, "<token>") if self._token else text


def _without_traceback(record: logging.LogRecord) -> bool:
    """A shard that is reconnecting is Discord's trouble, and should not read as a crash."""
    if record.exc_info:
        record.msg, record.args = f"{record.getMessage()} ({record.exc_info[1]!r:.200})", None
        record.levelno, record.levelname, record.exc_info = logging.WARNING, "WARNING", None
    return True


def start_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=level, handlers=[handler])
    # At DEBUG these libraries log whole requests, with whatever users typed.
    for library in ("discord", "aiosqlite", "PIL"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.root.level))
    # It warns of having no voice and no guilds intent, which this bot has no use for.
    logging.getLogger("discord.client").addFilter(lambda one: "voice" not in str(one.msg))
    logging.getLogger("discord.shard").addFilter(_without_traceback)
    logging.getLogger("discord.state").setLevel(logging.ERROR)


_PASSING = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}


class SetupError(Exception):
    """The host has something to mend, so a service must not start the bot again."""

    exit_code = 78  # EX_CONFIG in sysexits.h


class TryAgainError(Exception):
    """The trouble may pass by itself."""

    exit_code = 75  # EX_TEMPFAIL


@contextmanager
def explaining_database(path: Path) -> Iterator[None]:
    try:
        yield
    except NewerDatabaseError:
        raise SetupError(
            f"{path} was written by a newer release: upgrade the bot, or restore a backup."
        ) from None
    except UnfitSqliteError as unfit:
        raise SetupError(
            f"This Python's SQLite {unfit}, and the bot needs SQLite "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later with JSON: use a newer Python, "
            "such as the one that `uv tool install --managed-python` fetches."
        ) from None
    except RefusalError as refusal:
        raise _out_of_use(path, refusal.__cause__) from None
    except sqlite3.OperationalError as error:
        if error_kind(error) in _PASSING:
            raise _out_of_use(path, error) from None
        raise SetupError(
            f"{path} cannot be written ({error}): set DATABASE_PATH to a file "
            "that the bot may write, in a folder that it may write to."
        ) from None
    except sqlite3.DatabaseError:
        raise SetupError(
            f"{path} is damaged, or is not a database: restore a backup, "
            "or move it away to start afresh."
        ) from None


def _out_of_use(path: Path, error: BaseException | None) -> TryAgainError:
    return TryAgainError(
        f"{path} cannot be used just now ({error}): close any program that has it open, "
        "see that the disk has room, and try again."
    )


SECONDS_TO_FINISH = 10
# At Python's usual 700, the garbage collector wastes time on commands that are still running.
ALLOCATIONS_BETWEEN_COLLECTIONS = 10_000

_REJECTED = (
    "Discord rejected DISCORD_TOKEN: reset the token in the Developer Portal, "
    "and put the new one in .env."
)
_UNREACHABLE = "Discord cannot be reached: check the network, and start again."
_UNTRUSTED = (
    "Discord's certificate cannot be verified: set this computer's clock, install its root "
    "certificates (ca-certificates on Linux, Install Certificates.command on macOS), or set "
    "SSL_CERT_FILE in the environment to those of your proxy."
)
_CLOSED = {
    4004: _REJECTED,
    4010: "Discord rejected the shards: check SHARD_COUNT and SHARD_IDS, or leave both unset.",
    4011: "The bot is in too many servers for its shards: raise SHARD_COUNT, or leave it unset.",
}


async def serve(settings: HostSettings) -> None:
    # What is imported is never freed, and searching it for garbage would stall the event loop.
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    stop = stop_signal()
    async with (
        open_tables(settings.database) as tables,
        Bot(
            tables,
            settings.privacy_url,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
        ) as bot,
    ):
        running = asyncio.create_task(_connect(bot, settings.token))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        await bot.finish_work(SECONDS_TO_FINISH)
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running


def stop_signal() -> asyncio.Event:
    """Set by Ctrl-C or SIGTERM, so that the database and the worker are closed in order."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def _connect(bot: Bot, token: str) -> None:
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise SetupError(_REJECTED) from None
    except discord.ConnectionClosed as closed:
        otherwise = f"Discord closed the connection with code {closed.code}: upgrade the bot."
        raise SetupError(_CLOSED.get(closed.code, otherwise)) from None
    except discord.HTTPException as error:
        if error.status != HTTPStatus.BAD_REQUEST:
            raise TryAgainError(
                f"Discord answered with status {error.status}: wait a while, and start again."
            ) from None
        raise SetupError(
            f"Discord refused the commands ({' '.join(error.text.split())[:200]}): tick both "
            "User Install and Guild Install on the Developer Portal's Installation page."
        ) from None
    except aiohttp.ClientSSLError:
        raise SetupError(_UNTRUSTED) from None
    except (OSError, aiohttp.ClientError, discord.GatewayNotFound):
        raise TryAgainError(_UNREACHABLE) from None
