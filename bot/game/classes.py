"""Character classes. Each is a row of data, and one with no tables of its own uses its kin's."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from msgspec import Struct, convert, to_builtins

from bot.game.data import rows
from bot.game.settings import Edition
from bot.game.weapons import SHIELD, SUITS
from bot.refusal import quoted

CharacterClass = str
# The level in each class, for one who may have several.
Levels = Mapping[CharacterClass, int]
Ability = Literal["str", "int", "wis", "dex", "con", "cha"]
SpellList = Literal["cleric", "magic-user"]

Skill = Literal[
    "listen",
    "search",
    "force-door",
    "open-locks",
    "find-traps",
    "move-silently",
    "hide",
    "climb",
    "pick-pockets",
]

MOST_CLASSES = 3
NORMAL_HUMAN = "normal-human"
# A class that has no row is named with its kin: `witch as magic-user`.
AS = " as "
OWN_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ '-]){0,19}")


class Kit(Struct, frozen=True):
    """What a rolled character sets out with."""

    weapon: str
    missile: str
    suit: str | None = None
    shield: bool = False

    def protection(self, edition: Edition) -> int:
        return (SUITS[edition][self.suit] if self.suit else 0) + SHIELD * self.shield


class ClassRow(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of `data/classes.jsonl`. Whatever it leaves out is its kin's.

    The `kin` is the class whose tables stand in where an edition lacks this one. `also` has its
    other spellings. It adds 20 to a d100 check of its `specialty`. `in_six` has the skills in which
    it is better than others, and its better chance in a search is only for what it `spots`.
    """

    name: CharacterClass
    kin: CharacterClass
    kit: Kit
    hit_die: dict[Edition, int]
    also: str = ""
    kin_in_2e: CharacterClass | None = None
    cleaves: bool = False
    spells: SpellList | None = None
    spells_from: int = 1
    turns_from: int | None = None
    specialty: str | None = None
    strikes_with: Ability = "str"
    casts_with: Ability = "int"
    adnd_save_bonus: int = 0
    in_six: dict[Skill, int] = {}
    spots: str | None = None


CLASSES: dict[CharacterClass, ClassRow] = {}
CLASS_SPELLINGS: dict[str, CharacterClass] = {}


def add_class(row: dict[str, Any]) -> None:
    inherited = to_builtins(CLASSES[row["kin"]]) if "kin" in row else {"kin": row["name"]}
    new = CLASSES[row["name"]] = convert(inherited | {"also": ""} | row, ClassRow)
    CLASS_SPELLINGS.update(dict.fromkeys([new.name.replace("-", ""), *new.also.split()], new.name))


for _row in rows("classes", dict[str, Any], folder=""):
    add_class(_row)


def class_row(character_class: CharacterClass) -> ClassRow:
    """For one that has no row, its kin's."""
    return CLASSES[character_class.rpartition(AS)[2]]


def class_name(character_class: CharacterClass) -> str:
    return character_class.partition(AS)[0]


def lineage(character_class: CharacterClass) -> list[CharacterClass]:
    """The class, its kin, and theirs: gnome, dwarf, fighter."""
    row = class_row(character_class)
    return [row.name, *(lineage(row.kin) if row.kin != row.name else ())]


def check_classes(classes: Iterable[CharacterClass]) -> None:
    """For what is read from a file."""
    for one in classes:
        if one not in CLASSES:
            own, _, kin = one.partition(AS)
            if kin not in CLASSES or not OWN_NAME.fullmatch(own):
                raise ValueError(f"there is no class called {quoted(one)}")


def cleaving_level(levels: Levels) -> int:
    """0 for someone who cannot cleave."""
    return max([level for one, level in levels.items() if class_row(one).cleaves] or [0])


def turning_level_of(levels: Levels) -> int:
    """The level of cleric that they turn the undead as, or 0."""
    firsts = ((class_row(one).turns_from, level) for one, level in levels.items())
    return max([0, *(level - first + 1 for first, level in firsts if first)])


def caster_level(levels: Levels, spells: SpellList | None) -> int:
    """0 for someone with no class that has this list of spells yet."""
    own = ((class_row(one), level) for one, level in levels.items())
    casting = (level for row, level in own if row.spells == spells and level >= row.spells_from)
    return max(casting, default=0) if spells else 0


Scores = Mapping[str, int]

LOWEST_SCORE = 3


class ThiefSkills(Struct, frozen=True):
    """Chances in a hundred, but `hear_noise` is in six."""

    climb_sheer_surfaces: int
    find_remove_treasure_traps: int
    hear_noise: int
    hide_in_shadows: int
    move_silently: int
    open_locks: int
    pick_pockets: int


class _Level(Struct, frozen=True):
    xp: int
    hd: int
    plus: int = 0
    spells: tuple[int, ...] = ()


class _Bonus(Struct, frozen=True, rename={"least": "with"}):
    least: Scores
    percent: int


class _Class(Struct, frozen=True):
    name: CharacterClass
    xp_bonus: list[_Bonus]
    levels: list[_Level]
    needs: Scores = {}
    skills: list[ThiefSkills] = []


_CLASSES = {row.name: row for row in rows("classes", _Class)}
BX_CLASSES = tuple(_CLASSES)


def bx_class(character_class: CharacterClass) -> CharacterClass:
    return next(one for one in lineage(character_class) if one in _CLASSES)


def has_own_tables(levels: Levels, edition: Edition) -> bool:
    """Whether the XP and the spells a day that the bot knows are really those of these classes."""
    return edition == "bx" and all(one in _CLASSES for one in levels)


def highest_level(character_class: CharacterClass) -> int:
    return len(_class(character_class).levels)


def least_xp(character_class: CharacterClass, level: int) -> int:
    return _level(character_class, level).xp


def hit_die(character_class: CharacterClass, edition: Edition = "bx") -> int:
    return class_row(character_class).hit_die[edition]


def flat_gain(character_class: CharacterClass, level: int) -> int:
    """The hit points that reaching a level brings in place of a die, and 0 if it brings a die."""
    level = min(level, highest_level(character_class))
    return _level(character_class, level).plus - _level(character_class, level - 1).plus


def spells_a_day(character_class: CharacterClass, level: int) -> tuple[int, ...]:
    """For each level of spell, from the first."""
    is_a_caster = level and class_row(character_class).spells
    return _level(character_class, level).spells if is_a_caster else ()


def thief_skills(character_class: CharacterClass, level: int) -> ThiefSkills | None:
    reached = _class(character_class).skills[:level]
    return reached[-1] if reached else None


def starting_xp(levels: Levels) -> int:
    """Someone of several classes splits their XP evenly among them."""
    return len(levels) * max(least_xp(*each) for each in levels.items())


def scores_lacking(character_class: CharacterClass, scores: Scores) -> Scores:
    """The least that the class asks, of each ability that falls short."""
    needs = _class(character_class).needs
    return {ability: least for ability, least in needs.items() if scores[ability] < least}


def prime_bonus(character_class: CharacterClass, scores: Scores) -> int:
    """The percentage that prime requisites add to XP, or take from it."""
    for bonus in _class(character_class).xp_bonus:
        if all(max(LOWEST_SCORE, scores[one]) >= least for one, least in bonus.least.items()):
            return bonus.percent
    return 0


def _class(character_class: CharacterClass) -> _Class:
    return _CLASSES[bx_class(character_class)]


def _level(character_class: CharacterClass, level: int) -> _Level:
    """Past the end of the table, its last row."""
    return _class(character_class).levels[: max(1, level)][-1]
