"""A character's weapon as sheets have it: `1d8+1`, `sword`, `Longsword (1d8)`, `1-8/1-12`."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.notation import MOST_CHARACTERS, in_plain_letters
from bot.game import limits
from bot.game.character import Weapon
from bot.game.settings import Settings
from bot.game.weapons import FIERY, WEAPONS, Damage, Element, Metal, Source
from bot.game.words import singular
from bot.parsing.figures import read_damage
from bot.refusal import RefusalError, quoted

EXAMPLE = "1d8+1 or 2-7 or sword"

_ALSO_CALLED = {
    "sword": "longsword broadsword normalsword scimitar",
    "two-handed sword": "greatsword 2hsword 2handedsword twohander",
    "staff": "quarterstaff",
    "pole arm": "halberd",
    "war hammer": "hammer",
    "hand axe": "hatchet throwingaxe",
    "dagger": "knife throwingknife",
    "short bow": "bow",
    "crossbow": "lightcrossbow heavycrossbow",
    "club": "cudgel",
    "burning oil": "oil flamingoil oilflask flaskofoil flaskofburningoil",
    "torch": "littorch burningtorch",
}
_NAMES = {
    spelling: name
    for name in WEAPONS | FIERY
    for spelling in (re.sub("[ -]", "", name), *_ALSO_CALLED.get(name, "").split())
}
_METALS: dict[Metal, str] = {
    "magic": r"\b(?:magic|magical|enchanted)\b|(?:^|[a-z] ?)\+ ?[1-9]",
    "silver": r"\bsilver(?:ed)?\b",
    "plain": r"^(?:plain|normal|ordinary|mundane)$",
}
_ELEMENTS: dict[Element, str] = {
    "fire": "fire|flaming|fiery",
    "cold": "cold|frost",
    "lightning": "lightning",
    "acid": "acid",
    "gas": "gas",
}
_KIND = re.compile(
    rf",? ?\(?\b(?:{'|'.join(_ELEMENTS.values())}|silver(?:ed)?|magic(?:al)?|plain)\b\)?"
)
_QUALITY = re.compile(r"\b(?:an?|silver(?:ed)?|magic(?:al)?|enchanted|thrown)\b")
_PLUS = re.compile(r"(?:^|(?<=[^\W\d]) ?)([-+]) ?(\d{1,3})(?![\w-])")
_FIGURE = re.compile(
    r"(?<![\w+-])(?:\d* ?d ?[\d%]+|\d+ ?(?:-|to) ?\d+|\d+(?![\w-]))(?: ?[-+] ?\d+)?"
)
_WORDS = re.compile(r"(?:[^\W\d_]|[ ,:'’.]|(?<=\w)-(?=\w)|\b2(?=h|-h))*")
_DAMAGE_WORDS = re.compile(r"\b(?:damage|dmg|slashing|piercing|bludgeoning|blunt)\b")
_NO_NAME = re.compile(r"\b(?:x|two|three|twice|half|double|per|vs|plus|minus|best|max|up to)\b")
_SHIELD = re.compile(r" ?(?:[&+,]|\band\b|\bwith\b) ?(?:a )?shield$")
_REMARK = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_OR = re.compile(r" ?(?:[/;]|\bor\b) ?(?![^(\[]*[)\]])")
_TO_HIT = re.compile(r"(?:[,;] ?([-+]?\d{1,9})(?: to hit)?| \(?([-+]\d{1,9}) to hit\)?)(?=$| \()")


class Armament(Struct, frozen=True):
    """Typed damage: its dice as text, and whatever it says of the weapon.

    Bare dice have no `metal`. `plus` is to hit, and is in the dice already.
    """

    dice: str
    metal: Metal | None = None
    element: Element | None = None
    plus: int = 0

    def source(self, usual: Source) -> Source:
        return replace(usual, metal=self.metal, element=self.element) if self.metal else usual


def read_armament(text: str) -> Armament:
    """`2d6`, `1d8 fire`, `torch`, `silver dagger` or `sword +1`."""
    typed = in_plain_letters(text)
    bare, name = _KIND.sub("", typed).strip(), _weapon_in(typed)
    found = (one for one, words in _ELEMENTS.items() if re.search(rf"\b(?:{words})\b", typed))
    element = "fire" if name in FIERY else next(found, None)
    if name is None:
        metal = find_metal(" ".join(_KIND.findall(typed)).strip(" ,()"))
        return Armament(
            text if bare == typed else bare, metal or ("plain" if element else None), element
        )
    plus = weapon_plus(text)
    metal = "magic" if plus else find_metal(_PLUS.sub("", typed)) or "plain"
    return Armament(str(read_weapon(text, Settings(), [])), metal, element, plus)


def _weapon_in(typed: str) -> str | None:
    first = _OR.split(_SHIELD.sub("", typed))[0]
    parts = (
        _KIND.sub("", one) for one in (first, _REMARK.sub(" ", first), *_REMARK.findall(first))
    )
    labels = (re.sub(r"[-+] ?\d+|[()]", " ", _FIGURE.sub(" ", one)).strip(" ,:") for one in parts)
    return next(filter(None, map(_name_in, labels)), None)


def read_weapon(text: str, settings: Settings, notes: list[str]) -> Damage:
    """`notes` gains whatever was assumed or passed over."""
    damage, plus = _read(text, settings, notes)
    return read_damage(f"{damage}{plus:+}") if plus and not damage.modifier else damage


def read_missile(text: str, settings: Settings, notes: list[str]) -> Weapon | None:
    """`1d6, +1` and `long bow +1` are both +1 to hit."""
    typed = in_plain_letters(text)
    if typed == "none":
        return None
    found = _TO_HIT.search(typed)
    damage, plus = _read(typed := _TO_HIT.sub("", typed, count=1), settings, notes)
    bonus = int(found[1] or found[2]) if found else plus
    if abs(bonus) > limits.MODIFIER:
        raise RefusalError(f"A bonus is limited to ±{limits.MODIFIER}.", "1d6, +1")
    kind = read_armament(typed)
    return Weapon(damage, bonus, None if kind.metal == "plain" else kind.metal, kind.element)


def weapon_plus(text: str) -> int:
    """The 1 of `sword +1`."""
    return _read(text, Settings(), [])[1]


def has_dice(text: str) -> bool:
    return _has_figure(_OR.split(in_plain_letters(text))[0])


def is_weapon(text: str) -> bool:
    try:
        read_weapon(text, Settings(), [])
    except RefusalError:
        return False
    return True


def find_metal(text: str) -> Metal | None:
    typed = in_plain_letters(text)
    return next((metal for metal, words in _METALS.items() if re.search(words, typed)), None)


def _read(text: str, settings: Settings, notes: list[str]) -> tuple[Damage, int]:
    """The damage, and any plus that the weapon's name has."""
    if len(text) > MOST_CHARACTERS:
        raise RefusalError(f"Damage is limited to {MOST_CHARACTERS} characters.", EXAMPLE)
    typed = _SHIELD.sub("", in_plain_letters(text))
    first, *others = _OR.split(_KIND.sub("", typed).strip() or typed)
    parts = [_REMARK.sub(" ", first).strip(), *_REMARK.findall(first)]
    # `1d8/2` is a division, and `1d8 (+1)` may be to hit or to damage.
    if any(re.fullmatch(r"[-+ \d]*", part) for part in others + parts[1:] if not _is_dice(part)):
        raise _unread(text)
    if place := next((place for place, part in enumerate(parts, 1) if _has_figure(part)), 0):
        damage, plus = _figure(parts[place - 1], text)
        plus = plus or _named(parts[0])[1] * (place > 1)
        others += filter(_has_figure, parts[place:])
    else:
        damage, plus = _listed(parts, text, settings, notes)
    if others:
        notes.append(f"{quoted(text)}: I took the first, {damage}.")
    return damage, plus


def _is_dice(part: str) -> bool:
    return bool(_FIGURE.fullmatch(part)) and not part.isdecimal()


def _has_figure(part: str) -> bool:
    return bool(_FIGURE.search(re.sub(r"([-+]) ", r"\1", part)))


def _figure(part: str, text: str) -> tuple[Damage, int]:
    """Words beside the dice must be a weapon's name: `1d8 twice` is not `1d8`."""
    if not (found := _FIGURE.search(re.sub(r"([-+]) (?=\d)", r"\1", part))):
        raise _unread(text)
    label, plus = _named(f"{found.string[: found.start()]} {found.string[found.end() :]}".strip())
    label = _DAMAGE_WORDS.sub("", label).strip(" ,:")
    leads = found.end() == len(found.string) and _WORDS.fullmatch(label)
    is_a_name = _name_in(label) or (leads and not _NO_NAME.search(label))
    if (label and not is_a_name) or (plus and not label) or (label and found[0].isdecimal()):
        raise _unread(text)
    return read_damage(found[0]), plus


def _listed(
    parts: list[str], text: str, settings: Settings, notes: list[str]
) -> tuple[Damage, int]:
    """`sword`, `sword (two-handed)` or `Orcbane (sword)`."""
    for part in (" ".join(parts), *parts):
        label, plus = _named(part)
        if name := _name_in(label):
            if settings.edition != "bx":
                notes.append(f"{(WEAPONS | FIERY)[name]} for a {name} is B/X's figure.")
            return (WEAPONS | FIERY)[name], plus or _named(parts[0])[1]
    raise _unread(text)


def _named(part: str) -> tuple[str, int]:
    found = _PLUS.search(part)
    return _PLUS.sub(" ", part, count=1).strip(), int(found[1] + found[2]) if found else 0


def _name_in(label: str) -> str | None:
    if not _WORDS.fullmatch(label):
        return None
    words = re.findall(r"\w+", _QUALITY.sub("", label))
    # Equipment lists have `sword, short`.
    spellings = ("".join(words), singular("".join(words)), "".join([*words[1:], *words[:1]]))
    return next(filter(None, map(_NAMES.get, spellings)), None)


def _unread(text: str) -> RefusalError:
    return RefusalError(
        f"I cannot read {quoted(text)} as damage. Give its dice, or one of: {', '.join(WEAPONS)}.",
        EXAMPLE,
    )
