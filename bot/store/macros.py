"""Saved rolls, which belong to a user at every table."""

import re
from collections.abc import Sequence
from contextlib import suppress

from aiosqlite import Connection
from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import Notation, Pool
from bot.dice.notation import MOST_CHARACTERS, TYPOGRAPHY, parse_rolls, pieces, written
from bot.dice.parser import NO_MACROS, Parser, looks_like_notation
from bot.game.words import key
from bot.refusal import RefusalError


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


LAST_VERSION_TO_MIGRATE = 3

# All that version 1 read as dice. Whatever followed was a comment.
_EXPLODES = r"(?:!|\s+!(?=\s*(?:$|[-+*/)<>=]|[kd][hl]?\d)))?"
_KEEPS = r"(?:\s*(?:k[hl]?|d[hl]|(?<!\s)d(?=\d)|d(?=1\b))(?:\s*\d+|(?![a-z])))?"
_TERM = (
    rf"[-+(\s]*(?:\d*\s*d\s*(?:\d+|%){_EXPLODES}{_KEEPS}{_EXPLODES}"
    r"|\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\s*\))*"
)
_VERSION_1 = re.compile(
    r"(?:(?P<repeats>\d+)(?:\s*#\s*(?=[\d(-]|d[\d%])|\s*x\s*(?=\d*\s*d|\()|\s+(?=\d+\s*[d-]|\()))?"
    rf"(?P<dice>\d+[\s-]*in[\s-]*\d+|{_TERM}(?:\s*(?:[-+*/]|x(?=\s*(?:[\d(]|d\d))){_TERM})*)"
    r"(?P<goal>\s*(?:>=|<=|[<>=≥≤])\s*-?\d+)?(?:\s*#|\s+!)?",
    re.IGNORECASE,
)
_NO_NUMBERS_IN_VERSION_3 = re.compile(r"(?i)\b(?:seven|eight|nine|eleven|twelve|\w+teen|\w+ty)\b")


class _Version3(Parser):
    """It took more words for a comment, such as those of `d6 ace`."""

    reads_a_minimum = False

    def is_no_comment(self, rest: str, pools: Sequence[Pool]) -> bool:
        return looks_like_notation(_NO_NUMBERS_IN_VERSION_3.sub("word", rest), pools)


async def migrate_macros(transaction: Connection, from_version: int) -> None:
    """Respell those that today's notation would refuse, or would roll in another way."""
    if not 1 <= from_version <= LAST_VERSION_TO_MIGRATE:
        return
    for user_id, name, text in await transaction.execute_fetchall(
        "SELECT user_id, key, dice FROM macros"
    ):
        # A later database may still hold what version 1 saved, and version 3 refused.
        saved = (from_version > 1 and _in_version_3(text)) or _in_version_1(text)
        if saved and saved != _today(text):
            await transaction.execute(
                "UPDATE macros SET dice = ? WHERE user_id = ? AND key = ?",
                (written(saved)[:MOST_CHARACTERS], user_id, name),
            )


def _today(text: str) -> list[Notation]:
    with suppress(RefusalError):
        return parse_rolls(text)
    return []


def _in_version_3(text: str) -> list[Notation]:
    with suppress(RefusalError):
        typed = (piece.strip() for piece in pieces(text, NO_MACROS))
        return [
            _Version3(one, one.translate(TYPOGRAPHY), NO_MACROS, parse_rolls).rolls()[0]
            for one in typed
        ]
    return []


def _in_version_1(text: str) -> list[Notation]:
    if not (found := _VERSION_1.match(text.translate(TYPOGRAPHY))):
        return []
    # It read `1d8+1 d6` as `1d8+1d6`. Brackets keep `d20+5/d8` from being taken for two rolls.
    dice, repeats = "".join(found["dice"].split()), f"{found['repeats'] or 1}#"
    goal = found["goal"] or ""
    rolls = _today(f"{repeats}{dice} {goal}") or _today(f"{repeats}({dice}) {goal}")
    comment = " ".join(text[found.end() :].lstrip(",:;.").split())
    # A second roll would now start at the semicolon of `a; d8 # b`.
    comment = comment.replace(";", ",") if "#" in comment or " !" in comment else comment
    return [replace(roll, comment=comment) for roll in rolls]
