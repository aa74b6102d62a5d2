"""The small pieces that every reply is written with."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import cycle
from math import ceil
from operator import add

from bot.dice.source import MOST_DICE_SHOWN
from bot.game.words import first_few

BAR_CELLS = 10
_MARKDOWN = re.compile(
    r"""[\\*_~|`\[\]]                                   # marks anywhere
      | <(?=\S) | @(?=everyone|here) | :(?=//|[\w+-]+:)  # mentions, links and emoji
      | ^[#>+-]                                         # headings, quotes and bullets""",
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?!\S))")
# Discord finds invites, gifts and templates by their host, even with no `https://` before it.
_DISCORD_HOST = re.compile(r"discord(?:app)?(?=\.[a-z]+(?::\d+)?[/\\])", re.IGNORECASE)
_INVISIBLE = "\N{ZERO WIDTH SPACE}"
# The marks that a user typed are set aside, as control characters, while the bot's are taken out.
_ESCAPED = {"\\": "\x01", "*": "\x02", "~": "\x03", "`": "\x04"}
_MARKS = {"\n> ": "\n", "\n-# ": "\n   ", "**": "", "`": "", "\\": "", _INVISIBLE: ""}


@lru_cache(1024)
def plain(text: str) -> str:
    """A user's text, on one line, to be shown as it was typed."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
    return _DISCORD_HOST.sub(rf"\g<0>{_INVISIBLE}", _LIST_NUMBER.sub(r"\g<0>\\", escaped))


def code(text: str) -> str:
    one_line = " ".join(text.replace("`", "'").split())
    return f"`{one_line}`"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def unmarked(text: str) -> str:
    """As plain text, with what was struck through in brackets.

    A long story has 100,000 marks, which a regular expression would be too slow to replace.
    """
    text = f"\n{text}"
    for mark, stand_in in _ESCAPED.items():
        text = text.replace(f"\\{mark}", stand_in)
    for mark, instead in _MARKS.items():
        text = text.replace(mark, instead)
    first, *parts = text.split("~~")
    text = "".join([first, *map(add, cycle("()"), parts)])
    for mark, stand_in in _ESCAPED.items():
        text = text.replace(stand_in, mark)
    return text[1:]


def when(condition: object, text: str) -> str:
    """The text, or else "", which `lines`, `dotted`, `spaced` and `small` leave out."""
    return text if condition else ""


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def spaced(*parts: str) -> str:
    return " ".join(filter(None, parts))


def small(*parts: str) -> str:
    return f"-# {text}" if (text := dotted(*parts)) else ""


def panel(*parts: str) -> str:
    """Set apart as a quote: the state of a fight, below its dice."""
    return "> " + lines(*parts).replace("\n", "\n> ")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves `AC` and `STR` as they are."""
    return text[:1].upper() + text[1:]


def bold(text: object) -> str:
    return f"**{text}**" if text != "" else ""


def struck_out(text: object) -> str:
    return f"~~{text}~~" if text != "" else ""


def pool(faces: Iterable[int], *, tallied: bool = False) -> str:
    """From high to low, and tallied by face when there are too many to read."""
    tally = faces if isinstance(faces, Counter) else Counter(faces)
    if tallied or tally.total() > MOST_DICE_SHOWN:
        return ", ".join(map(_times, sorted(tally.items(), reverse=True)))
    return " ".join(map(str, sorted(tally.elements(), reverse=True)))


@lru_cache(8192)
def _times(tallied: tuple[int, int]) -> str:
    face, often = tallied
    return f"{face} ×{often:,}"


def term(amount: int, what: str = "") -> str:
    """One step of a sum, with a space before it: ` + 2 bonus`. Empty for 0."""
    return f" {'+' if amount > 0 else '-'} {abs(amount)} {what}".rstrip() if amount else ""


def listed(names: Iterable[str], most: int = 12) -> str:
    return first_few([plain(name) for name in names], most)


def percent(chance: float, places: int = 0) -> str:
    """Never rounded to a certainty that it is not."""
    shown = round(100 * chance, places)
    if 0 < chance < 1 and shown in (0, 100):
        step = 10**-places
        return f"under {step:g}%" if shown == 0 else f"over {100 - step:g}%"
    return f"{shown:g}%"


def bar(part: int, whole: int) -> str:
    """Full only when nothing is lost, and empty only when nothing is left."""
    filled = BAR_CELLS if part >= whole else min(BAR_CELLS - 1, ceil(BAR_CELLS * part / whole))
    return f"`{'█' * filled}{'░' * (BAR_CELLS - filled)}`"
