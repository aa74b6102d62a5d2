"""Character classes. Each is a row of data, and one with no tables of its own uses its kin's."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from bot.game.data import rows
from bot.game.weapons import SHIELD, SUITS

CharacterClass = Literal[
    "fighter",
    "cleric",
    "magic-user",
    "thief",
    "dwarf",
    "elf",
    "halfling",
    "paladin",
    "ranger",
    "barbarian",
    "knight",
    "bard",
    "druid",
    "monk",
    "illusionist",
    "assassin",
    "acrobat",
    "normal-human",
]

# The level in each class, for one who may have several.
Levels = Mapping[CharacterClass, int]

MOST_CLASSES = 3

WARRIORS: frozenset[CharacterClass] = frozenset(
    {"fighter", "dwarf", "elf", "halfling", "paladin", "ranger", "barbarian", "knight"}
)

_KIN: dict[CharacterClass, CharacterClass] = {
    "cleric": "cleric",
    "druid": "cleric",
    "monk": "cleric",
    "magic-user": "magic-user",
    "illusionist": "magic-user",
    "thief": "thief",
    "assassin": "thief",
    "acrobat": "thief",
}


def kin(character_class: CharacterClass) -> CharacterClass:
    """The basic class whose tables stand in where an edition lacks this one."""
    return _KIN.get(character_class, "fighter")


def level_among(levels: Levels, *classes: CharacterClass) -> int:
    """The highest level in any of these classes, and 0 in none of them."""
    return max([0, *(level for one, level in levels.items() if one in classes)])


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
    hit_die: int
    xp_bonus: list[_Bonus]
    levels: list[_Level]
    needs: Scores = {}
    skills: list[ThiefSkills] = []


_CLASSES = {row.name: row for row in rows("classes", _Class)}
BX_CLASSES = tuple(_CLASSES)


def bx_class(character_class: CharacterClass) -> CharacterClass:
    return character_class if character_class in _CLASSES else kin(character_class)


def highest_level(character_class: CharacterClass) -> int:
    return len(_class(character_class).levels)


def least_xp(character_class: CharacterClass, level: int) -> int:
    return _level(character_class, level).xp


def hit_die(character_class: CharacterClass) -> int:
    return 4 if character_class == "normal-human" else _class(character_class).hit_die


def flat_gain(character_class: CharacterClass, level: int) -> int:
    """The hit points that reaching a level brings in place of a die, and 0 if it brings a die."""
    return _level(character_class, level).plus - _level(character_class, level - 1).plus


def spells_a_day(character_class: CharacterClass, level: int) -> tuple[int, ...]:
    """For each level of spell, from the first."""
    return _level(character_class, level).spells if level and character_class != "monk" else ()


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


class Kit(Struct, frozen=True):
    weapon: str
    missile: str
    suit: str | None = None
    shield: bool = False

    @property
    def protection(self) -> int:
        return (SUITS[self.suit] if self.suit else 0) + SHIELD * self.shield


_KITS: dict[CharacterClass, Kit] = {
    "cleric": Kit("mace", "sling", "chain", shield=True),
    "dwarf": Kit("sword", "crossbow", "chain", shield=True),
    "elf": Kit("sword", "long bow", "chain", shield=True),
    "fighter": Kit("sword", "short bow", "chain", shield=True),
    "halfling": Kit("short sword", "sling", "chain", shield=True),
    "magic-user": Kit("dagger", "dagger"),
    "thief": Kit("sword", "short bow", "leather"),
    "normal-human": Kit("club", "sling"),
}


def usual_kit(character_class: CharacterClass) -> Kit:
    return _KITS.get(character_class) or _KITS[bx_class(character_class)]
