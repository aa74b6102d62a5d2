"""A member of the party: the sheet, what its scores are worth, and rolling a new one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, ClassVar, Literal, Self, get_args

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game import limits
from bot.game.classes import (
    BX_CLASSES,
    MOST_CLASSES,
    NORMAL_HUMAN,
    Ability,
    CharacterClass,
    Kit,
    Levels,
    Scores,
    check_classes,
    class_row,
    hit_die,
    scores_lacking,
    starting_xp,
)
from bot.game.combatant import Affliction, Camp, Combatant
from bot.game.data import rows
from bot.game.editions import ability_modifier
from bot.game.effects import Effects, gives
from bot.game.limits import Record
from bot.game.settings import Settings
from bot.game.weapons import D6, WEAPONS, Damage, Element, Metal

CharacterStatus = Literal["ok", "asleep", "paralysed", "poisoned", "petrified", "dead"]
DEAD_AT = -10
# Feet a round, by the armour that is worn. Where that is not known, it is the usual.
MOVES = {"none": 40, "leather": 30, "metal": 20}
USUAL_MOVE = 30
Level = Annotated[int, Meta(ge=0, le=limits.LEVEL)]
OtherClasses = Annotated[dict[CharacterClass, Level], Meta(max_length=MOST_CLASSES - 1)]

UNKNOWN_SCORE = 10
HIGHEST_SAVE = 19
MOST_SNAPSHOTS = 16


class Weapon(Record, frozen=True):
    damage: Damage
    bonus: limits.Modifier = 0
    metal: Metal | None = field(default=None, name="weapon")
    element: Element | None = None

    @property
    def described(self) -> str:
        """As it would be typed: `1d8+1 magic fire`."""
        return " ".join(filter(None, [str(self.damage), self.metal, self.element]))


class Snapshot(Record, frozen=True):
    """A character as they were when they left a channel. `sheet` is a checksum of the rest.

    `at` is in microseconds since 1970. `own` is how much of the XP and of the gold was gained in
    that channel. See `bot.game.travel`.
    """

    channel: limits.UserId
    at: limits.UserId
    xp: limits.Xp
    gold: limits.Gold
    sheet: int
    own: tuple[int, int]


class Character(Combatant, frozen=True):
    """A character with no `player` is nobody's, and the GM plays it.

    `save` is what blocks a spell in single-roll combat, as armour blocks a blow. `retainer`
    names their employer. One of several classes has the first as `character_class` and `level`.

    `metal`, `element` and `plus` are of their main weapon, and `bonus` has the plus in it. `spells`
    are those that they have prepared. One who is `dying` loses a hit point each round, and one
    who has `fled` is out of the fight until it is over. `saves`, and the XP for their `next_level`,
    were typed, and stand over the class's. `travels` has the latest from each channel that they
    have come from, the oldest first.
    """

    side: ClassVar[Camp] = "party"
    well: ClassVar[str] = "ok"

    name: limits.Name
    character_class: CharacterClass = field(name="class")
    level: Level
    ac: limits.ArmourClass
    hp: Annotated[int, Meta(gt=DEAD_AT, le=limits.HIT_POINTS)]
    max_hp: limits.SomeHitPoints
    damage: Damage = D6
    bonus: limits.Modifier = 0
    missile: Weapon | None = None
    abilities: dict[Ability, limits.Score] = field(default_factory=dict)
    thac0: limits.Thac0 | None = None
    save: Annotated[int, Meta(ge=0, le=HIGHEST_SAVE)] = 0
    player: limits.UserId | None = None
    away: bool = False
    behind: bool = False
    status: Literal["ok", Affliction] = "ok"
    effects: Effects = ()
    metal: Metal | None = field(default=None, name="weapon")
    xp: limits.Xp | None = None
    retainer: limits.Name | None = None
    other_classes: OtherClasses = field(default_factory=dict)
    element: Element | None = None
    plus: limits.Modifier = 0
    spells: limits.SpellNames = ()
    spent: limits.SpellNames = ()
    dying: bool = False
    added_by: limits.UserId | None = None
    move: limits.Feet | None = None
    fled: bool = False
    gold: limits.Gold = 0
    notes: Annotated[str, Meta(max_length=limits.NOTES)] = ""
    saves: Annotated[tuple[limits.Score, ...], Meta(min_length=5, max_length=5)] | None = None
    next_level: limits.Xp | None = None
    travels: Annotated[tuple[Snapshot, ...], Meta(max_length=MOST_SNAPSHOTS)] = ()

    def __post_init__(self) -> None:
        check_classes(self.levels)

    @property
    def levels(self) -> Levels:
        return {self.character_class: self.level, **self.other_classes}

    def with_levels(self, levels: Levels) -> Self:
        """The XP that was typed for the next level no longer holds."""
        (first, level), *others = levels.items()
        return replace(
            self, character_class=first, level=level, other_classes=dict(others), next_level=None
        )

    @property
    def absence(self) -> Literal["away", "fled"] | None:
        return "away" if self.away else "fled" if self.fled else None

    @property
    def speed(self) -> int:
        """Feet a round."""
        move = USUAL_MOVE if self.move is None else self.move
        return 2 * move if gives(self.effects, "haste") else move

    def drained(self, levels: int) -> Self | None:
        """XP falls to the least of the level that is left."""
        highest = max(self.levels.values())
        if highest <= levels:
            return None
        left = {one: max(1, level - levels) for one, level in self.levels.items()}
        weakened = self.in_proportion(highest - levels, highest)
        least = starting_xp(left)
        return replace(
            weakened.with_levels(left), xp=least if self.xp is None else min(least, self.xp)
        )

    @property
    def scores(self) -> Scores:
        return {ability: self.score(ability) for ability in get_args(Ability)}

    def score(self, ability: Ability) -> int:
        return self.abilities.get(ability, UNKNOWN_SCORE)

    def modifier(self, ability: Ability) -> int:
        return ability_modifier(self.score(ability))

    def weapon(self, *, missile: bool) -> Weapon:
        """With no missile weapon, their main weapon's figures are used."""
        if missile and self.missile:
            return self.missile
        return Weapon(self.damage, self.bonus, self.metal, self.element)


def characters_among(some: Iterable[Combatant]) -> list[Character]:
    return [one for one in some if isinstance(one, Character)]


def with_employers(some: Iterable[Character], names: Mapping[str, str]) -> tuple[Character, ...]:
    """Each employer under their new name. A retainer whose employer is gone is one no longer."""
    return tuple(
        replace(one, retainer=names.get(one.retainer)) if one.retainer else one for one in some
    )


def main_character(
    party: Sequence[Character], user: int, last_used: str | None
) -> Character | None:
    """Of a player's several: never a retainer, one who can act if any can, and the last used."""
    own = [one for one in party if one.player == user and one.retainer is None]
    return max(
        reversed(own),
        key=lambda one: (one.may_act, not one.away, one.name == last_used),
        default=None,
    )


class _Band(Struct, frozen=True):
    ability: str
    min_score: int
    retainer_loyalty: int = 0
    open_doors: int = 0


_BANDS = rows("abilities", _Band)


def loyalty(employer: Character | None) -> int:
    """A retainer's morale score, which comes from their employer's Charisma."""
    return _band("charisma", employer.score("cha") if employer else UNKNOWN_SCORE).retainer_loyalty


def door_chance(strength: int) -> int:
    """In six."""
    return _band("strength", strength).open_doors


def with_strength(character: Character) -> Character:
    modifier, damage = character.modifier("str"), character.damage
    damage = replace(damage, modifier=damage.modifier or modifier)
    return replace(character, bonus=character.bonus or modifier, damage=damage)


def with_aim(character: Character) -> Character:
    missile = character.missile and replace(character.missile, bonus=character.modifier("dex"))
    return replace(character, missile=missile)


def with_agility(character: Character) -> Character:
    return replace(character, ac=character.ac - character.modifier("dex"))


def _band(ability: str, score: int) -> _Band:
    bands = [band for band in _BANDS if band.ability == ability]
    return next((band for band in reversed(bands) if band.min_score <= score), bands[0])


THREE_D6 = (3, 6)
GOLD_A_PIP = 10

ScoreFaces = dict[Ability, list[int]]


class Outfitted(Struct, frozen=True):
    character: Character
    hit_face: int
    gold_faces: list[int]
    kit: Kit


def roll_scores(dice: Dice) -> ScoreFaces:
    return {ability: dice.roll(*THREE_D6) for ability in get_args(Ability)}


def scores_mark(recruit: Character) -> str:
    """Short enough for a button, and tells one roll from another under the same name."""
    return "".join(f"{(score - 3) % 16:x}" for score in recruit.scores.values())


def open_classes(recruit: Character) -> list[CharacterClass]:
    return [one for one in BX_CLASSES if not scores_lacking(one, recruit.scores)]


def outfitted(
    recruit: Character, character_class: CharacterClass, settings: Settings, dice: Dice
) -> Outfitted:
    face = hit_die(character_class)
    if settings.first_hp == "rolled":
        [face] = dice.roll(1, face)
    hp, kit = max(1, face + recruit.modifier("con")), class_row(character_class).kit
    armed = replace(
        recruit,
        character_class=character_class,
        level=0 if character_class == NORMAL_HUMAN else 1,
        ac=settings.unarmoured - kit.protection(settings.edition),
        move=MOVES.get(kit.suit or "none", MOVES["metal"]),
        hp=hp,
        max_hp=hp,
        damage=WEAPONS[kit.weapon],
        bonus=0,
        missile=Weapon(WEAPONS[kit.missile]),
    )
    character = with_agility(with_aim(with_strength(armed)))
    purse = dice.roll(*THREE_D6)
    return Outfitted(replace(character, gold=GOLD_A_PIP * sum(purse)), face, purse, kit)
