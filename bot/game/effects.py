"""An effect: a name, a time to run, and a few modifiers from a closed list.

Time is kept in seconds, since a round is ten of them in B/X and sixty in AD&D.
"""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.dice.expression import Roll, roll
from bot.dice.source import Dice
from bot.game import limits
from bot.game.creature import SparseRecord
from bot.game.settings import Settings
from bot.game.weapons import Damage
from bot.game.words import key
from bot.refusal import RefusalError

TURN, HOUR, DAY = 600, 3600, 86_400
LONGEST = 1000 * DAY
MOST_EFFECTS = 24

# Each of these stops its bearer from acting. Of several, the first is their status.
Hindrance = Literal[
    "asleep", "paralysed", "webbed", "helpless", "charmed", "afraid", "blind", "weak"
]
Special = Literal[
    "haste", "striking", "invisibility", "silence", "light", "missile ward", "evil ward"
]
Unit = Literal["round", "turn", "hour", "day"]

HINDRANCES: tuple[Hindrance, ...] = get_args(Hindrance)


class Effect(SparseRecord, frozen=True):
    """With no `seconds` it stays until it is ended, and a `fatal` one kills when they run out.

    A positive `ac` is better armour. `armour` is the least that its bearer has, in melee and
    against missiles. `level` is its caster's, and is 0 for what is no spell.
    """

    name: limits.Name
    seconds: Annotated[int, Meta(ge=1, le=LONGEST)] | None = None
    to_hit: limits.Modifier = 0
    damage: limits.Modifier = 0
    ac: limits.Modifier = 0
    saves: limits.Modifier = 0
    morale: limits.Modifier = 0
    status: Literal[Hindrance, "poisoned"] | None = None
    fatal: bool = False
    armour: tuple[limits.ArmourClass, limits.ArmourClass] | None = None
    resists: limits.Name | None = None
    images: Annotated[int, Meta(ge=0, le=20)] = 0
    gives: Special | None = None
    level: Annotated[int, Meta(ge=0, le=limits.HIT_DICE)] = 0

    @property
    def is_harmful(self) -> bool:
        modifiers = (self.to_hit, self.damage, self.ac, self.saves)
        return bool(self.status or self.fatal or self.gives == "silence" or min(modifiers) < 0)


Effects = Annotated[tuple[Effect, ...], Meta(max_length=MOST_EFFECTS)]


class Lasts(SparseRecord, frozen=True):
    """How long something lasts: so many of a unit, and more for each of its caster's levels."""

    count: Damage
    unit: Unit
    per_level: int = 0

    def rolled(self, settings: Settings, dice: Dice, level: int = 0) -> "Duration":
        count = replace(self.count, modifier=self.count.modifier + self.per_level * level)
        thrown = roll(count.expression, dice)
        seconds = {"round": settings.round_seconds, "turn": TURN, "hour": HOUR, "day": DAY}
        return Duration(thrown, self.unit, min(LONGEST, max(1, thrown.total) * seconds[self.unit]))


class Duration(Struct, frozen=True):
    roll: Roll
    unit: Unit
    seconds: int


def added(effects: Iterable[Effect], new: Effect) -> tuple[Effect, ...]:
    """Two of one name do not add up: the new one takes the old one's place."""
    others = [one for one in effects if key(one.name) != key(new.name)]
    if len(others) >= MOST_EFFECTS:
        raise RefusalError(f"There can be {MOST_EFFECTS} effects on one bearer.", "/effect end")
    return (*others, new)


def run_down(effects: Iterable[Effect], seconds: int) -> tuple[tuple[Effect, ...], list[Effect]]:
    """Those that are left after so long, and those that have run out."""
    left, ended = [], []
    for one in effects:
        if one.seconds is None:
            left.append(one)
        elif one.seconds > seconds:
            left.append(replace(one, seconds=one.seconds - seconds))
        else:
            ended.append(one)
    return tuple(left), ended


def gives(effects: Iterable[Effect], special: Special) -> bool:
    return any(one.gives == special for one in effects)


# It is an effect so that it also counts for attacks that the GM types.
FLEEING = Effect("fleeing", ac=-2)
