"""Reads dice notation, such as `4d6k3` or `2-in-6`, and suggests what a slip may have meant."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from bot.dice.expression import MOST_REPEATS, Notation, check_dice, dice_in, pools_in
from bot.dice.parser import (
    ADVANTAGE,
    EXPLODING,
    KEEP_IN_WORDS,
    MINIMUM,
    NO_MACROS,
    NUMBER_WORD,
    REROLL_IN_WORDS,
    UNIT_WORDS,
    Macros,
    Parser,
    UnreadError,
    is_only_in_doubt,
    looks_like_notation,
    names_a_rule,
    number_of,
)
from bot.refusal import RefusalError

_COUNTING = r"count|success|hit|target|need|tn?(?![a-z])|on|at"
_LABELLED = r"([^\W\d][^\d;]*?):? (\d*d[\d%][^;]*)"
_PRODUCTS = {
    "times ": "x",
    "divided by ": "/",
    "hal(?:f|ved)(?: damage)?$": "/2",
    "doubled?(?: damage)?$": "x2",
    "tripled?(?: damage)?$": "x3",
}


def _as_repeats(found: re.Match[str]) -> str:
    dice, words, digits, count = found.groups()
    return f"{number_of(digits or count or '2')}#{dice}{words.rstrip(' ,')}"


# Each turns `dice|rest` into what may have been meant.
_SLIPS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"^\|[;,`\[{\"“$]+(.*?)[`\]}\"”]*$", r"\1"),
    (rf"^\|({ADVANTAGE})$", r"d20 \1"),
    (r"^\|((?:best|worst|highest|lowest|top)(?: \d+)?) of (\d+d\d+)", r"\2 keep \1"),
    (rf"^\|{_LABELLED}; ?{_LABELLED}", r"\2 # \1; \4 # \3"),
    (rf"\|; ?{_LABELLED}", r"; \2 # \1"),
    (r"^\|(?:[!/.]?r(?:oll)?\s*)?\W*(.*?)\b(\d*d[\d%].*)", r"\2 \1"),
    (r"^(\d+)\|[wtдк](?=\d)", r"\1d"),
    (rf"(?:\| |(?<=\d)(?=\w+\|))({UNIT_WORDS})\|? ?([-+x*] ?[\d,]+)$", r"\2\1"),
    (rf"^(.*)\|(.*?)(?:x ?(\d+)|\b(\d+|{NUMBER_WORD}) times|\btwice)$", _as_repeats),
    *(
        (
            rf"\|(?P<a>.*?)(?:with |\()?\b(?P<words>{words})\)?(?P<b>.*)",
            r" \g<words> # \g<a> \g<b>",
        )
        for words in (KEEP_IN_WORDS, REROLL_IN_WORDS, ADVANTAGE, rf"{MINIMUM}(?=\W*$)")
    ),
    (r"\|\W*re[- ]?roll\w*\D*1[-\d,]*(\d)", r" r<=\1"),
    (r"\|\W*re[- ]?roll\w* (?:below |under |<)(\d+)", r" r<\1"),
    (r"\| (?:(?:no|ignore) (?:1s|ones)|(?:1s|ones) (?:are )?re-?rolled)$", " r1"),
    (r"d(\d+)\| explod\D*\1s?$", r"d\1!"),
    (r"d6\|? count 5'?s?\|?(?: or | and |-|, ?)6'?s?$", "d6 count 5+"),
    (r"\|? count 1'?s?\|?(?: or | and |-|, ?)2'?s?$", " count <=2"),
    (r"\|\W*how many (\d+)'?s\W*$", r" count \1s"),
    (r"\|\W*count (?:above|over) (\d+)", r" count >\1"),
    (
        rf"\|\W*(?:{_COUNTING})(?:(?!above|over|below|under|least|most)\D)*(\d+)[+s]?$",
        r" count \1+",
    ),
    (r"\|\W*((?:high|low)(?:est|er)?|best|worst)$", r" keep \1"),
    (
        r"\|.*\b(?:drop|discard|remov|ignor|out\b|sans|lose|no\b)\D*(?:low\w*|min)$",
        " drop lowest",
    ),
    (r"\|\W*lowest (?:drop|discard|remov|ignor|out\b).*", " drop lowest"),
    (r"\|\W*keep max$", " keep highest"),
    (r"\| (?:dis+adv\w+|dadv|da)$", " dis"),
    (r"\| adv\w+$", " adv"),
    (r"\|\W*at least 1\W*$", " min 1"),
    (r"\|\W*plus ", "+"),
    (r"\|\W*minus ", "-"),
    *(
        (rf"^{dice}\|\W*{words}", meant + sign)
        for words, sign in _PRODUCTS.items()
        for dice, meant in [(r"(\w*d\w+)", r"\1"), (r"(\w*d\w+[-+][-+\w]+)", r"(\1)")]
    ),
    (rf"^([^d]*d\d+)([^d]*)\|\W*{EXPLODING}\W*$", r"\1!\2"),
    (r"\| (?:and )?(?=\d*d\d|[1-9]\d*$)", "+"),
    (r"\| (\d+)(?:\+| or (?:more|better|higher))", r" count \1+"),
    (r"^(.*?d\d+)(.*)\| ?(t\d+)", r"\1\3\2"),
    (r"\| ?(?:rr|ir|r )(\d+)", r"r\1"),
    (r"\|(?:[ ,&]+|,? (?:and|then) )(?=\d*d\d)", "; "),
    (r"\|([^-+\d]+)([-+]) ?(\d*d?\d+)(.*)", r"\2\3 # \1 \4"),
]
_RESPELLINGS = [(re.compile(slip, re.IGNORECASE), meant) for slip, meant in _SLIPS]


def respellings(dice: str, rest: str) -> Iterator[str]:
    """Likeliest first. Not all of them will be notation."""
    marked = f"{dice}|{rest.replace('|', ' ')}"
    for pattern, meant in _RESPELLINGS:
        text, found = pattern.subn(meant, marked, count=1)
        if found:
            yield " ".join(text.split()).removesuffix(" #")


MOST_CHARACTERS = 200
MOST_RESPELLINGS = 3

# Each stands for one character, so a place in the plain text is the same place in the typed text.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
TYPOGRAPHY = _FULL_WIDTH | str.maketrans("−–—\u2010\u2011×\u2715\u2716÷", "-----***/")

_BETWEEN_ROLLS = re.compile(r";|,(?!\d{3})")
_DICE = re.compile(r"\s*\d*d[\d%]", re.IGNORECASE)
_START_OF_A_ROLL = re.compile(r"[-+(\d\s#x*]*(?:d\s*[\d%]|\d[\s-]*in[\s-]*\d)", re.IGNORECASE)
_MARK = re.compile(r"#|\s!")
_REPEATS = re.compile(r"^\s*\d+\s*[#x]")


def in_plain_letters(typed: str) -> str:
    """Lower case, with keyboard signs and single spaces."""
    return " ".join(typed.translate(TYPOGRAPHY).lower().split())


def parse(typed: str) -> Notation:
    """One roll."""
    _check_length(typed)
    return _read(typed, NO_MACROS, may_name_a_macro=False)[0]


def parse_rolls(typed: str, macros: Macros = NO_MACROS) -> list[Notation]:
    """One roll or several, any of which may use a macro."""
    _check_length(typed)
    return list(_without_macros(typed)) if macros is NO_MACROS else _several(typed, macros)


@lru_cache(1024)
def _without_macros(typed: str) -> tuple[Notation, ...]:
    return tuple(_several(typed, NO_MACROS))


def _several(typed: str, macros: Macros) -> list[Notation]:
    rolls = [one for piece in pieces(typed, macros) for one in _read(piece, macros)]
    if sum(one.repeats for one in rolls) > MOST_REPEATS:
        raise RefusalError(f"A command is limited to {MOST_REPEATS} rolls.", "d20+5; d8+1")
    check_dice(sum(map(dice_in, rolls)))
    if macros is not NO_MACROS and any(len(str(one)) > MOST_CHARACTERS for one in rolls):
        raise RefusalError("With its macros written out, that is too long to roll.", "3d6+2")
    return rolls


def written(rolls: list[Notation]) -> str:
    """As text that reads back the same, comments and all."""
    if not any(one.comment for one in rolls):
        return "; ".join(map(str, rolls))
    return "; ".join(f"{one} # {one.comment}".rstrip() for one in rolls)


def _check_length(typed: str) -> None:
    if len(typed) > MOST_CHARACTERS:
        raise RefusalError(f"Notation is limited to {MOST_CHARACTERS} characters.", "3d6+2")


def pieces(typed: str, macros: Macros) -> Iterator[str]:
    """The text of each roll."""
    text, start = typed.translate(TYPOGRAPHY), 0
    for found in _BETWEEN_ROLLS.finditer(text):
        if found.start() and _parts_rolls(
            text[start : found.start()], found[0], text[found.end() :], macros
        ):
            yield typed[start : found.start()]
            start = found.end()
    yield typed[start:]


def _parts_rolls(before: str, sign: str, after: str, macros: Macros) -> bool:
    """A comment after `#` runs to the end, unless a later roll has a `#` of its own."""
    before, after = _REPEATS.sub("", before), _REPEATS.sub("", after)
    if _MARK.search(before) and not (sign == ";" and _MARK.search(after)):
        return False
    if sign == ";":
        return bool(_START_OF_A_ROLL.match(after) or macros.token.match(after))
    return bool(_DICE.match(after) or (macros.token.match(before) and macros.token.match(after)))


def _read(typed: str, macros: Macros, *, may_name_a_macro: bool = True) -> list[Notation]:
    try:
        return _rolls(typed, macros)
    except UnreadError as unread:
        meant = [one for one in respellings(unread.dice, unread.rest) if _is_read(one, macros)]
        if unread.dice and is_only_in_doubt(unread.rest):
            meant.append(f"{unread.dice} # {unread.rest.lstrip(',:; ')}")
        # Advice is shown as alternatives, cut at each "or".
        whole = (one for one in dict.fromkeys(meant) if " or " not in one)
        advice = " or ".join(islice(whole, MOST_RESPELLINGS))
        if may_name_a_macro and not unread.dice:
            cause = f"{unread.cause[:-1]}, nor with the name of one of your macros."
            raise RefusalError(cause, advice or f"{unread.example} or /macro list") from None
        raise RefusalError(unread.cause, advice or unread.example) from None


def _rolls(typed: str, macros: Macros) -> list[Notation]:
    typed = " ".join(typed.split())
    text = typed if typed.isascii() else typed.translate(TYPOGRAPHY)
    return Parser(typed, text, macros, parse_rolls).rolls()


def _is_read(typed: str, macros: Macros) -> bool:
    with suppress(RefusalError):
        rolls = [one for piece in pieces(typed, macros) for one in _rolls(piece, macros)]
        return all(dice_in(one) and not _hides_notation(one) for one in rolls)
    return False


def _hides_notation(roll: Notation) -> bool:
    """Advice that moves part of the roll into its comment does not give what was meant."""
    rest = f" {roll.comment}"
    return looks_like_notation(rest, pools_in(roll.expression)) or names_a_rule(rest)
