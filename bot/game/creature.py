"""The figures of a monster or a soldier, its powers, and what it is worth."""

import re
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct, json

from bot.dice.source import Dice
from bot.game import limits
from bot.game.classes import CharacterClass, check_classes
from bot.game.data import rows
from bot.game.limits import Record
from bot.game.weapons import D6, Attacks, Damage, signed

# A rider is what a hit does besides damage. The bot plays these, and names any other for the GM.
PARALYSIS, POISON, PETRIFICATION, DRAIN = "paralysis", "poison", "petrification", "energy drain"
POWERS_ON_A_HIT = (PARALYSIS, POISON, PETRIFICATION, DRAIN)

Bane = Literal["silver", "magic", "fire", "cold"]
Resistance = Literal["immune", "immune unless magical", "always saves"]
Words = Annotated[tuple[limits.Name, ...], Meta(max_length=limits.ATTACKS)]
Few = Annotated[int, Meta(ge=0, le=20)]


class SparseRecord(Record, frozen=True, omit_defaults=True):
    """A record whose fields are stored only where they are not the default."""

    def __reduce__(self) -> tuple[Callable[[bytes], Self], tuple[bytes]]:
        """msgspec knows a default by identity, which ordinary pickling for the worker loses."""
        return partial(json.decode, type=type(self)), (json.encode(self),)


class Paralysis(SparseRecord, frozen=True):
    turns: Damage = Damage(2, 4)
    spares_elves: bool = False
    spares_the_large: bool = False


class Poison(SparseRecord, frozen=True):
    """One that is `deadly` kills at once, or after `onset` turns. `modifier` is to the save."""

    deadly: bool = False
    onset: Damage | None = None
    modifier: limits.Modifier = 0


class Breath(SparseRecord, frozen=True):
    """With no `damage` and no `outcome`, it deals the breather's current hit points.

    A save halves damage, and negates an outcome. With no `uses` it never runs out.
    """

    damage: Damage | None = None
    outcome: Literal["dead", "petrified"] | None = None
    element: limits.Name | None = None
    single: bool = False
    uses: Few | None = None
    chance_in_six: Annotated[int, Meta(ge=1, le=6)] | None = None


class Regeneration(SparseRecord, frozen=True):
    """It begins `delay` rounds after the first wound. One that `returns` rises again from 0."""

    per_round: Few
    delay: Few = 0
    returns: bool = False


class Traits(SparseRecord, frozen=True):
    """`attack_names` and `riders` have an entry for each of the creature's attacks, or none.

    `saves` are death, wands, paralysis, breath and spells. Those that are `listed` are for B/X
    only, and a pasted block's always stand. `paralysis`, `poison` and `drains` are the terms of
    those riders. `reminders` are powers that the GM plays, such as a gaze.

    It takes half damage from whatever is in `half_from`. Its `hug` follows when its first two
    attacks both hit. Its `to_hit` bonus counts only as `to_hit_only` says. `move` is feet a round.
    """

    listed: bool = False
    attack_names: Words = ()
    riders: Annotated[tuple[Words, ...], Meta(max_length=limits.ATTACKS)] = ()
    missiles: Attacks | None = None
    saves: tuple[limits.Score, limits.Score, limits.Score, limits.Score, limits.Score] | None = None
    saves_as: tuple[CharacterClass, Annotated[int, Meta(ge=0, le=limits.LEVEL)]] | None = None
    stars: Few = 0
    xp: limits.Xp | None = None
    undead: bool = False
    immune_to: Words = ()
    harmed_only_by: tuple[Bane, ...] = ()
    always_hit: bool = False
    surprises_on: Annotated[int, Meta(ge=0, le=6)] = 2
    paralysis: Paralysis = Paralysis()
    poison: Poison = Poison()
    drains: Annotated[int, Meta(ge=1, le=20)] = 1
    breath: Breath | None = None
    regeneration: Regeneration | None = None
    reminders: Words = ()
    person: bool = False
    enchanted: bool = False
    elements: Annotated[tuple[tuple[limits.Name, Resistance], ...], Meta(max_length=10)] = ()
    half_from: tuple[Literal["all", "silver"], ...] = ()
    save_bonus: limits.Modifier = 0
    spell_save_bonus: limits.Modifier = 0
    to_be_hit: limits.Modifier = 0
    to_hit: limits.Modifier = 0
    to_hit_only: Literal["persons", "first attack"] | None = None
    hp_a_head: limits.SomeHitPoints | None = None
    hug: Damage | None = None
    initiative: Literal["wins", "loses"] | None = None
    move: limits.Feet | None = None
    spells: limits.SpellNames = ()

    def __post_init__(self) -> None:
        check_classes(self.saves_as[:1] if self.saves_as else ())

    @property
    def has_power_on_a_hit(self) -> bool:
        riders = (rider for riders in self.riders for rider in riders)
        return self.hug is not None or any(rider in POWERS_ON_A_HIT for rider in riders)

    def riders_of(self, attack: int) -> tuple[str, ...]:
        """A routine repeats to fill any number of attacks."""
        return self.riders[attack % len(self.riders)] if self.riders else ()


NO_TRAITS = Traits()


class HitDice(Record, frozen=True):
    """`whole` is 0 for half a Hit Die or less. A hydra's or a rat's hit points are `fixed`."""

    whole: Annotated[int, Meta(ge=0, le=limits.HIT_DICE)]
    plus: limits.Modifier = 0
    fixed: limits.SomeHitPoints | None = None

    @classmethod
    def written(cls, text: str) -> Self:
        """As the bot's own data has them: `3+1`, `1-1` or `1/2`."""
        whole, *plus = re.findall(r"[-+]?\d+", text.replace("1/2", "0"))
        return cls(int(whole), *map(int, plus))

    @property
    def under_one(self) -> bool:
        return self.whole == 0 or (self.whole == 1 and self.plus < 0)

    @property
    def is_larger_than_an_ogre(self) -> bool:
        return (self.whole, self.plus) > (4, 1)

    @property
    def dice(self) -> tuple[int, int]:
        """The number and sides of those that are rolled for hit points."""
        return (self.whole, 8) if self.whole else (1, 4)

    @property
    def to_hit(self) -> int:
        """A plus counts as one more Hit Die, and anything under 1 as 1."""
        return self.whole + 1 if self.plus > 0 else max(1, self.whole)

    @property
    def kills_to_fell(self) -> int:
        """In a mass battle."""
        return self.whole or 1

    def __str__(self) -> str:
        return f"{self.whole or '½'}{signed(self.plus)}"


class Creature(Record, frozen=True):
    """`thac0` was typed and always stands; `listed_thac0` is the list's, and is for B/X only.

    An `ordinary` creature is unlisted and was given no Hit Dice: it hits as the ordinary soldier.
    """

    ac: limits.ArmourClass
    hd: HitDice = HitDice(1)
    attacks: Attacks = (D6,)
    morale: Annotated[int, Meta(ge=2, le=12)] | None = None
    thac0: limits.Thac0 | None = None
    listed_thac0: limits.Thac0 | None = None
    ordinary: bool = False
    traits: Traits = Traits()

    @property
    def is_harmless(self) -> bool:
        """It has no attack at all, like a shrieker."""
        return all(one.is_nil for one in self.attacks) and not any(self.traits.riders)

    @property
    def strikes_as_magic(self) -> bool:
        """B/X's optional rule, for 5 Hit Dice or more and for those that only magic can harm."""
        return self.hd.whole >= 5 or "magic" in self.traits.harmed_only_by


def hit_points(hd: HitDice) -> int:
    """The average that the posts use: four a Hit Die, or two for half of one."""
    number, sides = hd.dice
    return hd.fixed or max(1, number * sides // 2 + hd.plus)


def roll_hit_points(hd: HitDice, dice: Dice) -> int:
    return hd.fixed or min(max(1, sum(dice.roll(*hd.dice)) + hd.plus), limits.HIT_POINTS)


LAST_ROW = 21  # Hit Dice
PER_HIT_DIE_BEYOND = 250


class _XpRow(Struct):
    """In `from_hd`, a plus counts as half a Hit Die."""

    from_hd: float
    base: int
    per_star: int


_XP_ROWS = rows("xp", _XpRow)


def worth(creature: Creature) -> int:
    """As listed or pasted, else by Hit Dice and stars."""
    hd, traits = creature.hd, creature.traits
    if traits.xp is not None:
        return traits.xp
    rank = 0 if hd.under_one else hd.whole + 0.5 * (hd.plus > 0)
    row = next(row for row in reversed(_XP_ROWS) if row.from_hd <= rank)
    beyond = PER_HIT_DIE_BEYOND * max(0, hd.whole - LAST_ROW)
    return row.base + beyond + traits.stars * (row.per_star + beyond)
