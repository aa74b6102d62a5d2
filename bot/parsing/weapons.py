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
_A_KIND = rf"\b(?:{'|'.join(_ELEMENTS.values())}|silver(?:ed)?|magic(?:al)?|plain)\b"
_KIND = re.compile(rf",? ?(?:\({_A_KIND}(?:,? {_A_KIND})*\)|{_A_KIND})")
_QUALITY = re.compile(r"\b(?:an?|silver(?:ed)?|magic(?:al)?|enchanted|thrown)\b")
_PLUS = re.compile(r"(?:^|(?<=[^\W\d]) ?)([-+]) ?(\d{1,3})(?![\w-])")
_FIGURE = re.compile(
    r"(?<![\w+-])(?:\d* ?d ?[\d%]+|\d+ ?(?:-|to) ?\d+|\d+(?![\w-]))(?: ?[-+] ?\d+)?"
)
_WORDS = re.compile(r"(?:[^\W\d_]|[ ,:'’.]|(?<=\w)-(?=\w)|\b2(?=h|-h))*")
_DAMAGE_WORDS = re.compile(r"\b(?:damage|dmg|slashing|piercing|bludgeoning|blunt)\b")
_NO_NAME = re.compile(r"\b(?:x|two|three|twice|half|double|per|vs|plus|minus|best|max|up to)\b")
_SHIELD = re.compile(r" ?(?:[&+,]|\band\b|\bwith\b) ?(?:a )?shield$")
_BARE_NUMBERS = re.compile(r"(?!\d+ ?-\d+(?: ?[-+]\d+)?$)[-+ \d]*")  # but no range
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
    found = (one for one, words in _ELEMENTS.items() if re.search(rf"\b(?:{words})\b", typed))
    name, element = _listed(_parts(text)[0])[0], next(found, None)
    bare = _KIND.sub("", typed).strip()
    is_only_words = bare[:2].isalpha() and not has_dice(text)
    if not (name or is_only_words):
        metal = find_metal(" ".join(re.findall(_A_KIND, typed)))
        return Armament(
            text if bare == typed else bare, metal or ("plain" if element else None), element
        )
    dice, plus = str(read_weapon(text, Settings(), [])), weapon_plus(text)
    metal = "magic" if plus else find_metal(_PLUS.sub("", typed)) or "plain"
    return Armament(dice, metal, "fire" if name in FIERY else element, plus)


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
    return any(map(_FIGURE.search, _parts(text)[0]))


def is_weapon(text: str) -> bool:
    try:
        read_weapon(text, Settings(), [])
    except RefusalError:
        return False
    return True


def find_metal(text: str) -> Metal | None:
    typed = in_plain_letters(text)
    return next((metal for metal, words in _METALS.items() if re.search(words, typed)), None)


def _parts(text: str) -> tuple[list[str], list[str]]:
    """The first weapon's words and then each of its brackets, and any other weapons after it."""
    typed = _SHIELD.sub("", re.sub(r"([-+]) (?=\d)", r"\1", in_plain_letters(text)))
    first, *others = _OR.split(_KIND.sub("", typed).strip() or typed)
    return [_REMARK.sub(" ", first).strip(), *_REMARK.findall(first)], others


def _read(text: str, settings: Settings, notes: list[str]) -> tuple[Damage, int]:
    """The damage, and any plus that the weapon's name has."""
    if len(text) > MOST_CHARACTERS:
        raise RefusalError(f"Damage is limited to {MOST_CHARACTERS} characters.", EXAMPLE)
    parts, others = _parts(text)
    # `1d8/2` is a division, and `1d8 (+1)` may be to hit or to damage.
    if any(_BARE_NUMBERS.fullmatch(part) for part in others + parts[1:]):
        raise _unread(text)
    name, plus = _listed(parts)
    if figures := list(filter(None, map(_FIGURE.search, parts))):
        damage, plus = _figure(figures[0], text)
    elif name:
        damage = (WEAPONS | FIERY)[name]
        if settings.edition != "bx":
            notes.append(f"{damage} for a {name} is B/X's figure.")
    else:
        raise _unread(text)
    if others or figures[1:]:
        notes.append(f"{quoted(text)}: I took the first, {damage}.")
    return damage, plus or _named(_FIGURE.sub(" ", parts[0]))[1]


def _figure(found: re.Match[str], text: str) -> tuple[Damage, int]:
    """Words beside the dice must be a weapon's name: `1d8 twice` is not `1d8`."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    label, plus = _named(f"{before} {after}".strip())
    label = _DAMAGE_WORDS.sub("", label).strip(" ,:")
    is_a_name = _name_in(label) or (
        not after and _WORDS.fullmatch(label) and not _NO_NAME.search(label)
    )
    if (label and not is_a_name) or (plus and not label) or (label and found[0].isdecimal()):
        raise _unread(text)
    return read_damage(found[0]), plus


def _listed(parts: list[str]) -> tuple[str | None, int]:
    """The name and the plus in `sword +1`, `sword (two-handed)` or `Orcbane (sword)`."""
    for part in (" ".join(parts), *parts):
        label, plus = _named(_FIGURE.sub(" ", part).strip())
        if name := _name_in(label):
            return name, plus
    return None, 0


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
