"""Names and nouns: singular and plural, counting a group, and finding a name as people type it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Protocol, TypeVar

from bot.game import limits
from bot.refusal import RefusalError, quoted

# Each ending is a singular and its plural. The first that fits is used.
_IRREGULAR = [
    (r"\b(ox)", "", "en"),
    (r"(child)", "", "ren"),
    (r"(\b[ml])", "ouse", "ice"),
    (r"(\bg)", "oose", "eese"),
    (r"(\bdi)", "e", "ce"),
    (r"(pe)", "rson", "ople"),
    (r"(cyclop)", "s", "es"),
    (r"(pegas|homuncul|succub|incub|fung|\bmag)", "us", "i"),
    (r"(djinn|efreet)", "i", ""),
    (r"(hero|rhinoceros|octopus|saurus|walrus|colossus|bonus)", "", "es"),
]

# The first ending that fits gives the singular.
_ENDINGS = [
    (re.compile(ending + "$", re.IGNORECASE), replacement)
    for ending, replacement in [
        *((stem + several, rf"\1{one}") for stem, one, several in _IRREGULAR),
        (r"(\bel|dwar|wol|thie|cal|\bhal)ves", r"\1f"),
        (r"(wi|kni)ves", r"\1fe"),
        (r"(?<!speci)(m)en", r"\1an"),
        (r"(medus|larv)ae", r"\1a"),
        (r"(zomb|pix|nix|brown|gen|faer|valkyr|kelp|selk)ies", r"\1ie"),
        (r"([^aeiou])ies", r"\1y"),
        (r"(\b(?:battle|pole|hand)?-?axe)s", r"\1"),
        (r"(ss|sh|ch|x|pegasus)es", r"\1"),
        (r"(ss|us|is|cyclops|ceratops|rhinoceros|chaos)", r"\1"),
        (r"(\w\w)s", r"\1"),
    ]
]

_UNCHANGING = re.compile(
    r"(?i)(cavalry|infantry|militia|folk|dead|sheep|deer|fish|swine|bass|ceratops|\bfoot)$"
)

_PLURALS = [
    (re.compile(ending + "$", re.IGNORECASE), replacement)
    for ending, replacement in [
        *((stem + one, rf"\1{several}") for stem, one, several in _IRREGULAR),
        ("fe?", "ves"),
        ("(?<!hu)(?<!sha)(m)an", r"\1en"),
        ("(?<![aeiou])y", "ies"),
        ("(?<=[sxh])", "es"),
        ("", "s"),
    ]
]

_TAIL = re.compile(r"(?i)(?=[ -](?:of|at|in|on|with)[ -]| \([^()]*\)$| (?-i:[A-Z])$)")


@lru_cache(1024)
def singular(name: str) -> str:
    """`wolves` is `wolf`, `men-at-arms` is `man-at-arms`, and a singular is left alone."""
    head, tail = head_and_tail(name)
    for ending, replacement in _ENDINGS:
        if ending.search(head):
            one = ending.sub(replacement, head)
            return (one.upper() if head.isupper() else one) + tail
    return name


@lru_cache(1024)
def plural(kind: str) -> str:
    """The first form that reads back as the same kind, so that it can be typed as it is shown."""
    head, tail = head_and_tail(kind)
    if _UNCHANGING.search(head) or singular(kind) != kind:
        return kind
    heads = (ending.sub(new, head, count=1) for ending, new in _PLURALS)
    forms = ((several.upper() if head.isupper() else several) + tail for several in heads)
    return next((form for form in forms if form != kind and singular(form) == kind), kind)


def noun_for(count: int, noun: str) -> str:
    """Singular for 1 and otherwise plural, whichever it was given as."""
    return singular(noun) if count == 1 else plural(noun)


def all_of(kind: str) -> str:
    """A name for every one of a kind: `orcs`, or `all sheep` where the plural would be just one."""
    return f"all {kind}" if plural(kind) == kind else plural(kind)


def head_and_tail(name: str) -> tuple[str, str]:
    """The part that takes a plural ending, and what follows it: `man` and `-at-arms`."""
    head, *tail = _TAIL.split(name, maxsplit=1)
    return head, "".join(tail)


Member = TypeVar("Member")
Key = TypeVar("Key")


def grouped(some: Iterable[Member], key: Callable[[Member], Key]) -> dict[Key, list[Member]]:
    """In the order that they came. Unlike `groupby`, those of a group need not be side by side."""
    groups: dict[Key, list[Member]] = {}
    for one in some:
        groups.setdefault(key(one), []).append(one)
    return groups


class _Named(Protocol):
    @property
    def name(self) -> str: ...


HasName = TypeVar("HasName", bound=_Named)

MOST_NAMED = 8
MOST_OFFERED = 6
MOST_LOGGED = 4
LEAST_LIKENESS = 0.75
_FOR_ONE = {"are": "is", "were": "was", "have": "has"}

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\ud800-\udfff\ufeff]")
_ACCENTS_AND_APOSTROPHES = re.compile(r"[\u0300-\u036f']")
# `orc 1-2` is not `orc 12`.
_WORD = re.compile(r"\d[\d\s.,–-]*\d|[^\s.,_()\"“”\u2010-\u2014-]+")
_BETWEEN_NAMES = re.compile(r"((?: ?(?:[\d,;&#][\d-]*|\band\b) ?)+)")


def tidy(text: str) -> str:
    """One line, with single spaces and no control characters."""
    composed = unicodedata.normalize("NFC", text)
    return " ".join(_UNPRINTABLE.sub(" ", composed).split())


def read_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise RefusalError("A name cannot be empty.", "Brunn")
    if len(name) > limits.NAME_LENGTH:
        raise RefusalError(
            f"A name is limited to {limits.NAME_LENGTH} characters, and {quoted(name)} has "
            f"{len(name)}.",
            "Brunn",
        )
    return name


def key(name: str) -> str:
    """Two names with the same key are the same name."""
    return tidy(name).replace("’", "'").casefold()


@lru_cache(4096)
def words_of(name: str) -> tuple[str, ...]:
    """Without case, accents or punctuation."""
    letters = _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", key(name)))
    return tuple(_WORD.findall(letters))


def squashed(name: str) -> str:
    """`Owl Bear`, `owl-bear` and `owlbear` are all `owlbear`."""
    return "".join(words_of(name))


def _stem(name: str) -> str:
    return "".join(map(singular, words_of(name)))


@lru_cache(4096)
def _from_each_word(name: str) -> list[tuple[str, str]]:
    """The rest of the name, with its spaces and without."""
    rests = (words_of(name)[first:] for first in range(len(words_of(name))))
    return [(" ".join(rest), "".join(rest)) for rest in rests]


def starts_a_word(typed: str, name: str) -> bool:
    """`bear` and `owlb` start words of `Owl Bear`, and `bear` starts none of `bugbear`."""
    spaced, start = " ".join(words_of(typed)), squashed(typed)
    # The last letter of `giants` does not start `scorpion`.
    may_run_on = not start.endswith("s")
    return bool(start) and any(
        rest.startswith(spaced) or run == start or (may_run_on and run.startswith(start))
        for rest, run in _from_each_word(name)
    )


def find(text: str, among: Iterable[HasName], *, whole: bool = False) -> HasName | None:
    """The one whose name this is, else the one whose name it is part of. Two such is a refusal."""
    choices = list(among)
    found: list[HasName] = []
    for form in (key, lambda name: singular(key(name)), squashed, _stem):
        if not found and (typed := form(text)):
            found = [one for one in choices if form(one.name) == typed]
    if not found and not whole:
        found = [one for one in choices if starts_a_word(text, one.name)]
    if len(found) > 1:
        names = " or ".join(one.name for one in found[:MOST_OFFERED])
        raise RefusalError(f"Which do you mean by {quoted(text)}: {names}?", found[0].name)
    return found[0] if found else None


def pick(text: str, among: Iterable[HasName], what: str, remedy: str) -> HasName:
    """As `find`, but no match is a refusal too. `remedy` is the example when no name is near."""
    choices = list(among)
    if found := find(text, choices):
        return found
    raise unknown(text, [one.name for one in choices], what, remedy)


def unknown(text: str, names: Sequence[str], what: str, remedy: str) -> RefusalError:
    known = f" I know {first_few(names, MOST_NAMED)}." if names else ""
    example = _respelt(text, names) or nearest(text, names) or remedy
    return RefusalError(f"There is no {what} called {quoted(text)}.{known}", example)


def nearest(text: str, names: Iterable[str]) -> str | None:
    """The name that this is most likely a slip for, if any is like enough."""
    typed = squashed(text[: limits.NAME_LENGTH])

    def likeness(form: str) -> float:
        # A slip is seldom in the first letter, which tells `ork` for `orc` from `orc` for `Tor`.
        return SequenceMatcher(None, typed, form).ratio() + 0.1 * (typed[:1] == form[:1])

    scores = {
        name: (max(map(likeness, (squashed(name), *words_of(name)))), likeness(squashed(name)))
        for name in names
    }
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best][0] >= LEAST_LIKENESS else None


def _respelt(text: str, names: Sequence[str]) -> str | None:
    """`ocr 2, Ysold` as `orc 2, Ysolde`, if every name in it is near one."""
    parts = _BETWEEN_NAMES.split(tidy(text))
    if len(parts) > 2 * MOST_NAMED:
        return None
    for place, part in enumerate(parts):
        if part and place % 2 == 0:
            plurals = map(plural, names) if singular(part) != part else ()
            if not (meant := nearest(part, [*names, *plurals])):
                return None
            parts[place] = meant
    return respelt if key(respelt := "".join(parts)) != key(text) else None


def first_few(names: Sequence[str], most: int) -> str:
    """`Brunn, Ysolde and 3 more`."""
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most} more" if len(names) > most else shown


def names_of(some: Sequence[_Named]) -> str:
    """For the log."""
    return first_few([one.name for one in some], MOST_LOGGED)


def name_faults(names: list[str]) -> Iterator[str]:
    for name in names:
        if name != tidy(name):
            yield f"the name {quoted(name)} has stray spaces or characters"
    for name, often in Counter(map(key, names)).items():
        if often > 1:
            yield f"the name {quoted(name)} is used twice"


def counted(count: int, noun: str, verb: str = "") -> str:
    """`1 dwarf`, `1 ogre joins`, `1,000 orcs join`. A noun that a user typed needs `plain`."""
    return f"{count:,} {noun_for(count, noun)} {verb and agreeing(verb, count)}".rstrip()


def agreeing(verb: str, count: int) -> str:
    """Given as several do it: one `falls back` or `is`, and several `fall back` or `are`."""
    if count != 1:
        return verb
    first, _, rest = verb.partition(" ")
    stem = re.sub(r"(?<![aeiou])y$", "ie", re.sub(r"(s|sh|ch|x|o)$", r"\1e", first))
    return f"{_FOR_ONE.get(first, stem + 's')} {rest}".rstrip()
