"""A GM's own wandering table as it is typed: `1-2 1d6 wolves; 3 2d4 bandits; 4-6 1 owl bear`."""

import re

from bot.game import limits
from bot.parsing import file_text
from bot.parsing.stat_blocks import split_troops
from bot.refusal import RefusalError, quoted

EXAMPLE = "rows:1-2 1d6 wolves; 3 2d4 bandits; 4-6 1 owl bear"
LONGEST_FILE = 30_000  # characters
# A table that starts above 1 is for several of one of these dice, as 2-12 is for 2d6.
SUMMED_DICE = (4, 6, 8, 10, 12)

_SEMICOLON = re.compile(r";(?![^(\[]*[)\]])")
# The number is the row's if a count or dice follow it, or if a mark sets it off.
_NUMBERED = re.compile(
    r"(\d{1,3})(?: ?[-–—] ?(\d{1,3}))?(?:\s*(?:[:)|\t]|\.\s)\s*|\s+(?=d?\d))(\S.*)", re.IGNORECASE
)


def typed_rows(text: str) -> list[str]:
    """A semicolon between the figures of a stat block does not end its row."""
    found: list[str] = []
    for piece in filter(None, map(str.strip, _SEMICOLON.split(text))):
        if found and _is_a_figure(piece):
            found[-1] += f"; {piece}"
        else:
            found.append(piece)
        if len(found) > limits.WANDERING_ROWS:
            break
    return found


def _is_a_figure(piece: str) -> bool:
    """As `AC 5` is, which the reader of troops would join to any that came before it."""
    return not re.match(r"d?\d", piece) and len(split_troops(f"1 orc; {piece}")) == 1


def file_rows(data: bytes) -> list[str]:
    if len(text := file_text(data)) > LONGEST_FILE:
        raise RefusalError(f"A table's file is limited to {LONGEST_FILE:,} characters.", EXAMPLE)
    return list(filter(None, map(str.strip, text.splitlines())))


def numbered(rows: list[str]) -> list[tuple[int, int, str]]:
    """In order, each row's first and last number and its troops."""
    if not 1 <= len(rows) <= limits.WANDERING_ROWS:
        raise RefusalError(f"A wandering table has 1 to {limits.WANDERING_ROWS} rows.", EXAMPLE)
    found = list(filter(None, map(_NUMBERED.fullmatch, rows)))
    if len(found) < len(rows):
        return [(number, number, row) for number, row in enumerate(rows, 1)]
    ranges = sorted((_face(row[1]), _face(row[2] or row[1]), row[3]) for row in found)
    lowest, highest = ranges[0][0], ranges[-1][1]
    expected = lowest if lowest and highest / lowest in SUMMED_DICE else 1
    for first, last, troops in ranges:
        if not 1 <= first <= last <= limits.WANDERING_ROWS:
            raise RefusalError(
                f"The numbers for {quoted(troops)} must run upwards, from 1 to at most "
                f"{limits.WANDERING_ROWS}.",
                EXAMPLE,
            )
        if first > expected:
            raise RefusalError(f"The table has a gap: no row is for a roll of {expected}.", EXAMPLE)
        if first < expected:
            raise RefusalError(f"The rows overlap: two are for a roll of {first}.", EXAMPLE)
        expected = last + 1
    return ranges


def _face(number: str) -> int:
    return 100 if number == "00" else int(number)
