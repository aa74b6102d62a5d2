"""Experience: the tally of defeated foes, each character's share, and the levels that it brings."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game import limits
from bot.game.character import Character
from bot.game.classes import (
    NORMAL_HUMAN,
    CharacterClass,
    Levels,
    flat_gain,
    has_own_tables,
    highest_level,
    hit_die,
    least_xp,
    prime_bonus,
    starting_xp,
)
from bot.game.creature import worth
from bot.game.foe import Band, Foe
from bot.game.settings import Edition
from bot.game.table import Table


class NextLevel(Struct, frozen=True):
    character_class: CharacterClass
    level: int
    xp: int


class Gain(Struct, frozen=True):
    """`hit_points` came from `face` on a die of `sides`, or are a flat gain with no face."""

    character: Character
    reached: NextLevel
    hit_points: int
    sides: int
    face: int | None = None
    modifier: int = 0


def xp_of(character: Character) -> int:
    return starting_xp(character.levels) if character.xp is None else character.xp


def xp_bonus(character: Character) -> int:
    """The percentage that prime requisites add or take: the worst, of several classes."""
    return min(prime_bonus(one, character.scores) for one in character.levels)


def next_level(character: Character, edition: Edition = "bx") -> NextLevel | None:
    """By the sheet's own figure, or else by the class's own table. Never by its kin's."""
    share, rising = len(character.levels), _rising(character)
    if character.next_level is not None and rising:
        lowest = min(rising, key=lambda one: (rising[one], least_xp(one, rising[one] + 1)))
        return NextLevel(lowest, rising[lowest] + 1, character.next_level)
    ahead = [
        NextLevel(one, level + 1, share * least_xp(one, level + 1))
        for one, level in rising.items()
        if has_own_tables(character.levels, edition) and level < highest_level(one)
    ]
    return min(ahead, key=lambda one: one.xp, default=None)


def _rising(character: Character) -> Levels:
    """The classes in which they can still gain a level."""
    levels = character.levels.items()
    return {one: level for one, level in levels if one != NORMAL_HUMAN and 0 < level < limits.LEVEL}


def lacks_next_level(character: Character, edition: Edition) -> bool:
    """Whether they cannot level up until someone says how much XP it takes."""
    is_known = character.next_level is not None or has_own_tables(character.levels, edition)
    return not is_known and bool(_rising(character)) and character.status != "dead"


def level_due(character: Character, edition: Edition = "bx") -> NextLevel | None:
    coming = next_level(character, edition)
    return coming if coming and coming.xp <= xp_of(character) else None


def most_xp(character: Character, edition: Edition = "bx") -> int:
    """One short of two levels up, in any class whose table is known."""
    if character.next_level is not None or not has_own_tables(character.levels, edition):
        return limits.XP
    seconds = [
        len(character.levels) * least_xp(one, level + 2) - 1
        for one, level in _rising(character).items()
        if level < highest_level(one) - 1
    ]
    return max(xp_of(character), min(seconds, default=limits.XP))


def levelled_up(
    character: Character, reached: NextLevel, dice: Dice, edition: Edition = "bx"
) -> Gain:
    """Wounds are kept, and whoever is down stays down."""
    sides, face, modifier = hit_die(reached.character_class, edition), None, 0
    points = flat_gain(reached.character_class, reached.level)
    if not points:
        [face], modifier = dice.roll(1, sides), character.modifier("con")
        points = face + modifier
    points = min(max(1, points // len(character.levels)), limits.HIT_POINTS - character.max_hp)
    risen = replace(
        character.with_levels({**character.levels, reached.character_class: reached.level}),
        hp=character.hp + points * character.is_up,
        max_hp=character.max_hp + points,
        xp=xp_of(character),
    )
    return Gain(risen, reached, points, sides, face, modifier)


class Share(Struct, frozen=True):
    """`character` is after the award. `lost` is the XP that would have given a second level."""

    character: Character
    gained: int
    percent: int
    lost: int
    gold: int


def share_for(character: Character, even_share: int, edition: Edition, gold: int = 0) -> Share:
    percent, most = xp_bonus(character) if edition == "bx" else 0, most_xp(character, edition)
    kept = even_share // 2 if character.retainer else even_share
    due, had = kept * (100 + percent) // 100, xp_of(character)
    gained = min(due, most - had)
    richer = replace(character, xp=had + gained, gold=min(character.gold + gold, limits.GOLD))
    return Share(richer, gained, percent, due - gained, gold)


def divided_gold(gold: int, among: Sequence[Character]) -> list[int]:
    """All of it, with half shares for retainers. The odd coins go one each to the first."""
    halves = [1 if one.retainer else 2 for one in among]
    each = [gold * own // sum(halves) for own in halves]
    for place in sorted(range(len(among)), key=lambda at: -halves[at])[: gold - sum(each)]:
        each[place] += 1
    return each


def level_reached(character: Character, edition: Edition) -> NextLevel | None:
    """One that their XP has earned, and that they have yet to take."""
    return level_due(character, edition) if character.status != "dead" else None


_DEFEATED = ("fled", "petrified", "dead")


def tallied(table: Table) -> Table:
    """With the slain, the turned and the routed counted. This runs after every change."""
    bands = (band for horde in table.hordes for band in horde.bands)
    if not any(map(_is_due, table.foes)) and not any(map(_is_due, bands)):
        return table
    return _counting(table, [foe for foe in table.all_foes if _is_due(foe)])


def tallied_with_the_helpless(table: Table) -> Table:
    """For the end of a fight, which leaves them at the party's mercy unless it has lost or fled."""
    if not any(one.may_act for one in table.party):
        return tallied(table)
    helpless = [foe for foe in table.all_foes if foe.is_hindered and not foe.counted]
    return tallied(_counting(table, helpless))


def _is_due(one: Foe | Band) -> bool:
    return not one.counted and (not one.hp or one.status in _DEFEATED)


def _counting(table: Table, foes: Sequence[Foe]) -> Table:
    earned = table.earned + sum(worth(foe.creature) * foe.count for foe in foes)
    counted = table.updated(*(replace(foe, counted=True) for foe in foes))
    return replace(counted, earned=min(earned, limits.XP))
