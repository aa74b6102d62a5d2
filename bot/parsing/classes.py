"""Character classes as they are typed: `MU`, `Magic User`, `fighter 7`, `F/T`, `elf thief`."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import cycle

from bot.dice.notation import MOST_CHARACTERS
from bot.game import limits
from bot.game.classes import (
    AS,
    CLASS_SPELLINGS,
    CLASSES,
    MOST_CLASSES,
    OWN_NAME,
    CharacterClass,
    Levels,
    lineage,
)
from bot.refusal import RefusalError, quoted

_CLASS = r"(?P<name>[a-z][a-z. -]{0,20}?)"
_LEVEL = r"(?P<level>\d{1,9})"
_WORD_LEVEL = r"(?:level|lvl?|l)\.?"
_WITH_LEVEL = [
    re.compile(rf"{_CLASS}[ ,:]*(?:(?<= ){_WORD_LEVEL} ?)?{_LEVEL}"),
    re.compile(rf"{_WORD_LEVEL} ?{_LEVEL}[ ,]+{_CLASS}"),
    re.compile(rf"{_LEVEL}(?:st|nd|rd|th)?[ -]{_WORD_LEVEL} {_CLASS}"),
]

_PEOPLE = re.compile(
    r"\b(?:(?:male|female|hill|mountain|wood|high|gr[ae]y|dark|deep|stout) )*"
    r"(?:half[ -]?(?:el(?:f|ven|vish)|orc|ogre)|human|el(?:f|ven|vish)|dwar(?:f|ven|vish)|halfling"
    r"|hobbit|gnom(?:e|ish)|drow|duergar|svirfneblin|breggle|grimalkin|mossling|woodgrue)\b"
)
_BETWEEN_CLASSES = re.compile(r" ?(?:[/\\&+,]|\band\b) ?")
_LEVELS_LAST = re.compile(r"(\D+?)[ ,:]*(?:(?:level|lvl?)s? ?)?(\d{1,9}(?: ?/ ?\d{1,9})+)")

# A level is None where only the class was given.
TypedLevels = dict[CharacterClass, int | None]


def find_class(text: str) -> CharacterClass | None:
    return CLASS_SPELLINGS.get(re.sub(r"[\s._\u2010-\u2014-]", "", text.lower()))


def read_class(text: str) -> CharacterClass:
    if found := find_class(text):
        return found
    name = " ".join(text.lower().split()).partition(AS)[0].rstrip(" 0123456789")
    raise RefusalError(
        f"I know no class called {quoted(text)}. Name it with the class that it is most like, of "
        f"these: {', '.join(CLASSES)}.",
        f"{name if OWN_NAME.fullmatch(name) else 'gnome'} as dwarf",
    )


def read_classes(text: str) -> TypedLevels:
    """`fighter`, `F/MU`, `fighter 3/thief 2` or `F/T 3/2`. A people before a class is left out."""
    typed = " ".join(text.lower().split())
    if len(typed) > MOST_CHARACTERS:
        raise RefusalError(f"A class is limited to {MOST_CHARACTERS} characters.", "fighter")
    if one := _find_one(typed):
        return dict([one])
    typed = typed if AS in typed else _PEOPLE.sub("", typed, count=1)
    typed = re.sub(r"[()]", "", typed).strip(" /,-")
    if last := _LEVELS_LAST.fullmatch(typed):
        return dict(at_levels(read_classes(last[1]), [int(one) for one in last[2].split("/")]))
    parts = _BETWEEN_CLASSES.split(typed)
    if len(parts) == 1 and not _find_one(typed):
        parts = re.split("[ -]", re.sub("magic[ -]user|m-u", "mu", typed))
    found = dict(_find_one(part) or (read_class(text), None) for part in parts)
    if len(parts) > 1 and (len(found) < len(parts) or "normal-human" in found):
        raise RefusalError(f"{quoted(text)} is no mix of classes.", "fighter/magic-user")
    if len(found) > MOST_CLASSES:
        raise RefusalError(f"A character is limited to {MOST_CLASSES} classes.", "F/MU/T")
    return found


def at_levels(classes: Collection[CharacterClass], levels: Sequence[int]) -> Levels:
    """One level for all of the classes, or one for each."""
    if len(levels) not in (1, len(classes)):
        raise RefusalError(
            f"{'/'.join(map(str, levels))} is not a level for each of {'/'.join(classes)}.",
            "class: fighter 3/magic-user 2",
        )
    if not all(0 <= level <= limits.LEVEL for level in levels):
        raise RefusalError(f"A level is 0 to {limits.LEVEL}.", "level: 3")
    return dict(zip(classes, cycle(levels), strict=False))


def _find_one(typed: str) -> tuple[CharacterClass, int | None] | None:
    own, _, known = typed.rpartition(AS)
    name = find_class(known)
    found = (name, None) if name else find_class_and_level(known)
    if not (own and found):
        return found
    if AS in f"{own} " or _BETWEEN_CLASSES.search(own) or not OWN_NAME.fullmatch(own):
        return None
    (kin, level), row = found, find_class(own)
    return row if row and kin in lineage(row)[:2] else f"{own}{AS}{kin}", level


@lru_cache(256)
def find_class_and_level(text: str) -> tuple[CharacterClass, int] | None:
    typed = " ".join(text.lower().split())
    for form in _WITH_LEVEL:
        if (found := form.fullmatch(typed)) and (name := find_class(found["name"])):
            if int(found["level"]) > limits.LEVEL:
                raise RefusalError(f"A level is limited to {limits.LEVEL}.", f"{name} 7")
            return name, int(found["level"])
    return None
