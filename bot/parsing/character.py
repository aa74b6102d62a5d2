"""A character, from the options of a command or the cells of a row."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct, convert
from msgspec.structs import replace

from bot.dice.notation import in_plain_letters
from bot.game import limits
from bot.game.character import DEAD_AT, HIGHEST_SAVE, MOVES, Character, CharacterStatus
from bot.game.classes import Ability, Levels, has_own_tables, starting_xp
from bot.game.combatant import with_ruling
from bot.game.editions import BX_PERILS
from bot.game.effects import Lasts
from bot.game.settings import Edition, Settings
from bot.game.spells import IN_BATTLE, SpellName, read_spell_name, spell_named
from bot.game.weapons import Metal
from bot.game.words import find, key, read_name, tidy, unknown
from bot.game.xp import level_due, xp_of
from bot.parsing.classes import at_levels, read_classes
from bot.parsing.figures import is_only_worn, read_armour, read_damage
from bot.parsing.selection import is_the_party
from bot.parsing.weapons import read_armament, read_missile, read_weapon
from bot.refusal import Advice, RefusalError, quoted

YES = {"yes", "y", "true", "1", "x", "✓"}
NO = {"no", "n", "false", "0"}

FULL_NAMES: dict[Ability, str] = {
    "str": "strength",
    "int": "intelligence",
    "wis": "wisdom",
    "dex": "dexterity",
    "con": "constitution",
    "cha": "charisma",
}
SPELLINGS: dict[str, Ability] = {
    spelling: ability for ability, name in FULL_NAMES.items() for spelling in (ability, name)
}
SPELLINGS["chr"] = "cha"

_EXAMPLE = "15 9 10 12 14 8 or STR 15, DEX 12"
# A printed modifier, `15 (+1)`, and exceptional Strength, `18/76`, add nothing to the score.
_REMARK = re.compile(r"\( ?[-+−–]?\d{1,3}%? ?\)|(?<=\b18)/(?:00|[3-9]\d)\b%?")


def read_abilities(text: str) -> dict[Ability, int]:
    words = re.findall(r"\d{1,9}|[a-z]+|[^\s,;:=/|]", _REMARK.sub(" ", text.lower()))
    if len(words) == len(FULL_NAMES) and all(word.isdecimal() for word in words):
        labels, figures = list(map(str, FULL_NAMES)), words
    else:
        labels, figures = words[::2], words[1::2]
    pairs = zip(labels, figures, strict=False)
    scores = {SPELLINGS[a]: int(n) for a, n in pairs if a in SPELLINGS and n.isdecimal()}
    if not scores or len(scores) != len(labels):
        raise RefusalError(
            f"I cannot read {quoted(text)} as abilities. Give six numbers in the order "
            "Str Int Wis Dex Con Cha, or name each ability once.",
            _EXAMPLE,
        )
    if not all(1 <= score <= limits.SCORE for score in scores.values()):
        raise RefusalError(f"An ability score is 1 to {limits.SCORE}.", _EXAMPLE)
    return scores


_NOBODY = NO | {"none", "nobody"}


def hired(character: Character, employer: str | None, party: Sequence[Character]) -> Character:
    if employer is None:
        return character
    if not (found := find(employer, party, whole=key(employer) in _NOBODY | YES)):
        if key(employer) in _NOBODY:
            return replace(character, retainer=None)
        raise _no_employer(employer, [one.name for one in party if one.name != character.name])
    if found.name == character.name:
        raise RefusalError(
            f"{found.name} cannot be their own retainer.", Advice("the employer's name")
        )
    return replace(character, retainer=found.name)


def _no_employer(typed: str, names: list[str]) -> RefusalError:
    if key(typed) in YES:
        return RefusalError("Retainer takes the employer's name.", names[0] if names else "Brunn")
    return unknown(typed, names, "employer", "/party add")


Clearable = Literal[
    "thac0",
    "player",
    "missile",
    "abilities",
    "weapon",
    "retainer",
    "spells",
    "notes",
    "saves",
    "next_level",
]

RESERVED_NAMES = ("party", "any", "foes", "all")

_RANGES = {
    "hp": ("Maximum hit points are", 1, limits.HIT_POINTS),
    "current_hp": ("Current hit points are", DEAD_AT + 1, limits.HIT_POINTS),
    "bonus": ("A bonus is", -limits.MODIFIER, limits.MODIFIER),
    "thac0": ("THAC0 is", -limits.THAC0, limits.THAC0),
    "save": ("A save value is", 0, HIGHEST_SAVE),
    "player": ("A player's Discord id is", 0, 2**63 - 1),
    "xp": ("XP is", 0, limits.XP),
    "next_level": ("The XP for the next level is", 1, limits.XP),
    "plus": ("A weapon's plus is", -limits.MODIFIER, limits.MODIFIER),
    "move": ("A move, in feet a round, is", 0, limits.FEET),
}
_AS_GIVEN = (
    "bonus",
    "thac0",
    "save",
    "player",
    "away",
    "behind",
    "metal",
    "xp",
    "move",
    "next_level",
    "plus",
)
_ARMOUR_WORDS = {
    "metal": r"chain|plate|mail|scale|splint|banded|brigandine",
    "leather": r"leather|studded|padded|hide",
    "none": r"\b(?:none|no armou?r|unarmou?red|robes|clothes)\b",
}


class Sheet(Struct, frozen=True):
    """What was given, and None for what was not. `hp` is the maximum, and `clear` unsets one.

    `other_levels` go with the classes after the first.
    """

    name: str | None = None
    character_class: str | None = None
    level: int | None = None
    ac: str | None = None
    hp: int | None = None
    damage: str | None = None
    bonus: int | None = None
    missile: str | None = None
    abilities: str | None = None
    thac0: int | None = None
    save: int | None = None
    player: int | None = None
    away: bool | None = None
    behind: bool | None = None
    current_hp: int | None = None
    clear: Clearable | None = None
    metal: Metal | None = None
    xp: int | None = None
    retainer: str | None = None
    status: CharacterStatus | None = None
    other_levels: Sequence[int] = ()
    spells: str | None = None
    move: int | None = None
    plus: int | None = None
    gold: str | None = None
    notes: str | None = None
    saves: str | None = None
    next_level: int | None = None


def new_character(sheet: Sheet, settings: Settings, notes: list[str]) -> Character:
    """`notes` gains whatever was assumed or passed over."""
    typed = read_classes(sheet.character_class).values() if sheet.character_class else ()
    needed = {
        "name": sheet.name,
        "class": sheet.character_class or None,
        "level": next((one for one in (sheet.level, *typed) if one is not None), None),
        "ac": sheet.ac,
        "hp": sheet.hp,
    }
    if missing := [option for option, given in needed.items() if given is None]:
        raise RefusalError(
            f"{quoted(sheet.name or 'This')} is a new character, and needs: {', '.join(missing)}.",
            f"name: Brunn, class: fighter, level: 3, ac: {settings.shown_ac(4)}, hp: 18",
        )
    return edited(blank("nobody", settings), sheet, settings, notes)


def blank(name: str, settings: Settings) -> Character:
    return Character(name, "normal-human", level=0, ac=settings.unarmoured, hp=1, max_hp=1, xp=0)


def edited(character: Character, sheet: Sheet, settings: Settings, notes: list[str]) -> Character:
    """Everything but `retainer`, which takes the whole party to read."""
    _check_ranges(sheet)
    if sheet.clear:
        cleared = "metal" if sheet.clear == "weapon" else sheet.clear
        empty = {"abilities": {}, "spells": (), "notes": ""}.get(cleared)
        character = replace(character, **{cleared: empty})
    character = _at(character, _levels(character, sheet), settings.edition)
    max_hp = sheet.hp or character.max_hp
    changes = dict(_changes(character, sheet, settings, notes))
    changed = replace(character, hp=_hp(character, sheet, max_hp), max_hp=max_hp, **changes)
    changed = replace(changed, dying=changed.dying and not changed.is_up)
    least = starting_xp(changed.levels) if has_own_tables(changed.levels, settings.edition) else 0
    if sheet.xp is not None and sheet.xp < least:
        notes.append(f"In B/X that level takes {least:,} XP. I kept {sheet.xp:,}.")
    if character.status != "dead":
        return with_ruling(changed, sheet.status) if sheet.status else changed
    if sheet.current_hp or sheet.status not in (None, "dead"):
        notes.append("Still dead: only /party status raises the dead.")
    return replace(changed, hp=0)


def is_reserved(name: str) -> bool:
    return key(name) in RESERVED_NAMES or is_the_party(name)


def read_character_name(text: str) -> str:
    name = read_name(text)
    if is_reserved(name):
        raise RefusalError(
            f"{quoted(name)} has a meaning in commands, so it cannot be a name.", "Brunn"
        )
    return name


def _check_ranges(sheet: Sheet) -> None:
    for option, (subject, low, high) in _RANGES.items():
        given = getattr(sheet, option)
        if given is not None and not low <= given <= high:
            raise RefusalError(
                f"{subject} {low:,} to {high:,}, not {given:,}.",
                f"{option.replace('_', ' ')}: {19 if option == 'thac0' else 3}",
            )


def _changes(
    character: Character, sheet: Sheet, settings: Settings, notes: list[str]
) -> Iterator[tuple[str, object]]:
    """Of two for one field, the later stands."""
    if sheet.damage is not None:
        yield "damage", read_weapon(sheet.damage, settings, notes)
        yield from _kind_of_weapon(character, sheet.damage)
    if sheet.ac is not None:
        yield "ac", read_armour(sheet.ac, settings).ac
        if worn := _armour_named(sheet.ac, settings):
            yield "move", MOVES[worn]
    yield from ((one, given) for one in _AS_GIVEN if (given := getattr(sheet, one)) is not None)
    readers: dict[str, Callable[[str], object]] = {
        "name": read_character_name,
        "missile": lambda text: read_missile(text, settings, notes),
        "abilities": lambda text: character.abilities | read_abilities(text),
        "spells": read_spell_list,
        "gold": lambda text: _gold(character, text),
        "notes": read_notes,
        "saves": read_saves,
    }
    for field, read in readers.items():
        if (given := getattr(sheet, field)) is not None:
            yield field, read(given)


def _kind_of_weapon(character: Character, text: str) -> Iterator[tuple[str, object]]:
    """Bare dice leave it as silver or as magic as it was."""
    kind = read_armament(text)
    yield "element", kind.element
    if kind.metal:
        yield "metal", None if kind.metal == "plain" else kind.metal
        # The new weapon's plus takes the place of the old one's.
        plus = kind.plus or character.plus * (kind.metal == "magic")
        for field, figure in (("plus", plus), ("bonus", character.bonus - character.plus + plus)):
            yield field, max(-limits.MODIFIER, min(limits.MODIFIER, figure))


def _gold(character: Character, text: str) -> int:
    example = "+50, -12 or =100"
    found = re.fullmatch(
        r"([-+=]?) ?(\d{1,3}(?:,\d{3}){1,5}|\d{1,15})(?: ?gp)?", in_plain_letters(text)
    )
    if not found:
        raise RefusalError(f"{quoted(text)} is not a whole number of gold pieces.", example)
    if not found[1]:
        raise RefusalError(
            f"{quoted(text)} is ambiguous. Start with + to add, - to spend or = to set.", example
        )
    had, amount = character.gold, int(found[2].replace(",", ""))
    gold = {"+": had + amount, "-": had - amount, "=": amount}[found[1]]
    if gold < 0:
        raise RefusalError(f"{character.name} has only {had:,} gp.", "gold:=0")
    if gold > limits.GOLD:
        raise RefusalError(f"Gold is limited to {limits.GOLD:,} gp.", example)
    return gold


def read_notes(text: str) -> str:
    if len(notes := tidy(text)) > limits.NOTES:
        raise RefusalError(f"Notes are limited to {limits.NOTES} characters.", "rope, 3 torches")
    return notes


def read_saves(text: str) -> tuple[int, ...]:
    figures = tuple(map(int, re.findall(r"\d{1,9}", text)))
    if len(figures) != len(BX_PERILS) or not all(1 <= one <= limits.SCORE for one in figures):
        raise RefusalError(
            f"Saves are five numbers from 1 to {limits.SCORE}, in the order of your sheet.",
            "12 13 14 15 16",
        )
    return figures


def _armour_named(ac: str, settings: Settings) -> str | None:
    """None for a bare figure, which says nothing of what is worn."""
    named = (kind for kind, words in _ARMOUR_WORDS.items() if re.search(words, key(ac)))
    return next(named, "none" if is_only_worn(ac, settings) else None)


def _levels(character: Character, sheet: Sheet) -> Levels:
    """A level may come with its class, by itself, or from the character as they were."""
    had = character.levels
    given = [] if sheet.level is None else [sheet.level, *sheet.other_levels]
    if sheet.character_class is None:
        if len(given) == 1 and len(set(had.values())) > 1:
            example = "/".join(f"{one} {level}" for one, level in had.items())
            raise RefusalError("Say which class that level is in.", f"class:{example}")
        return at_levels(had, given) if given else had
    typed = read_classes(sheet.character_class)
    own = [level for level in typed.values() if level is not None]
    if (
        given
        and len(own) == len(typed)
        and given != own
        and not (len(given) == 1 and given[0] in own)
    ):
        raise RefusalError(
            f"{quoted(sheet.character_class)} is not level {'/'.join(map(str, given))}.",
            f"class: {'/'.join(typed)}",
        )
    if given or own:
        had = at_levels(typed, given or own[-1:])
    return {
        one: had.get(one, character.level) if level is None else level
        for one, level in typed.items()
    }


def _at(character: Character, levels: Levels, edition: Edition) -> Character:
    """XP that was earned is kept, unless the class's own table says that it is another level's."""
    if list(levels.items()) == list(character.levels.items()):
        return character
    moved, least = replace(character.with_levels(levels), xp=xp_of(character)), starting_xp(levels)
    was_earned = xp_of(character) > starting_xp(character.levels)
    suits = xp_of(character) >= least and not level_due(moved)
    is_kept = was_earned and (suits or not has_own_tables(levels, edition))
    return moved if is_kept else replace(moved, xp=least)


def _hp(character: Character, sheet: Sheet, max_hp: int) -> int:
    """A new maximum keeps the damage taken, but neither fells nor raises anyone."""
    if sheet.current_hp is None:
        taken = character.max_hp - character.hp
        return max(1, max_hp - taken) if character.is_up else character.hp
    if sheet.current_hp > max_hp:
        raise RefusalError(
            f"Current hit points ({sheet.current_hp}) cannot pass the maximum ({max_hp}).",
            f"current hp: {max_hp}",
        )
    return sheet.current_hp


@lru_cache(limits.PARTY)
def read_spell_list(text: str) -> tuple[str, ...]:
    """`sleep, web, web`, `2 web` or `web x2`, as a name for each use."""
    names: list[str] = []
    if key(text) in ("none", "0"):
        return ()
    # `purify food and water` is one spell.
    between = r" ?[,;+&] ?(?:and )?|(?<!food) and |(?<=[a-z]{2}) (?=\d+ ?[a-z×])"
    for part in re.split(between, key(text).strip(",")):
        found = re.fullmatch(r"(?:(\d{1,6}) ?[x×]? ?)?(.*?)(?: ?[x×:(]? ?(\d{1,6})\)?)?", part)
        first, name, last = found.groups() if found else (None, part, None)
        uses = int(first or last or 1)
        if len(names) + uses > limits.PREPARED:
            raise RefusalError(f"A list is limited to {limits.PREPARED} spells.", "sleep, 2 web")
        names += [read_spell_name(name)] * uses
    return tuple(names)


def read_allowance(text: str) -> dict[SpellName, int]:
    """A hero's spells for a battle: `2 fireball, 1 missiles`."""
    example, uses = "2 fireball, 1 missiles", dict[SpellName, int]()
    for name, count in Counter(read_spell_list(text)).items():
        if not (in_battle := spell_named(name, {}).in_battle):
            cause = f"{quoted(name)} is not one of a battle's spells: {', '.join(IN_BATTLE)}."
            raise RefusalError(f"{cause} Cast any other with /cast.", example)
        if count > limits.SPELLS:
            raise RefusalError(f"A hero has at most {limits.SPELLS} of one spell.", example)
        uses[in_battle] = count
    return uses


def read_lasts(text: str) -> Lasts:
    """`3 rounds`, `1d4 turns`, `6 hours` or `2 days`."""
    example = "3 rounds or 1d4 turns or 6 hours or 2 days"
    if not (found := re.fullmatch(r"(?:for )?(.*?) ?(round|turn|hour|day)s?", key(text))):
        raise RefusalError(
            f"{quoted(text)} is not a number of rounds, turns, hours or days.", example
        )
    count = re.sub(r"^(?:an?|one|)$", "1", found[1])
    if count.isdecimal() and not 0 < int(count[:9]) <= limits.MODIFIER:
        raise RefusalError(f"A time is 1 to {limits.MODIFIER} of its unit.", example)
    return convert({"count": read_damage(count), "unit": found[2]}, Lasts)
