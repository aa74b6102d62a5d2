"""The spells that the bot knows, a row for each."""

from typing import Literal

from msgspec import Struct

from bot.game.classes import CharacterClass
from bot.game.weapons import Damage

SpellTitle = Literal["sleep", "magic-missile", "fireball", "lightning", "cure", "bless"]
SpellName = Literal["fireball", "missiles", "bless", "heal"]

SPELL_DIE = Damage(1, 6, 1)


class Castable(Struct, frozen=True):
    """Its `casters` have it from the first level in `gained_at`, and in a battle a use for each."""

    title: SpellTitle
    effect: Literal["slumber", "blast", "darts", "blessing", "healing"]
    casters: tuple[CharacterClass, ...]
    gained_at: tuple[int, ...]
    element: str | None = None

    @property
    def is_friendly(self) -> bool:
        return self.effect in ("blessing", "healing")

    @property
    def words(self) -> str:
        return self.title.replace("-", " ")


class Spell(Castable, frozen=True, kw_only=True):
    """One that heroes have too. A battle stores its `name`, and reads the pattern `typed`."""

    name: SpellName
    typed: str


_ARCANE: tuple[CharacterClass, ...] = ("magic-user", "elf")
_DIVINE: tuple[CharacterClass, ...] = ("cleric",)

FIREBALL = Spell("fireball", "blast", _ARCANE, (5,), "fire", name="fireball", typed=r"fire ?balls?")
_MISSILE = Spell(
    "magic-missile", "darts", _ARCANE, (1, 2), name="missiles", typed=r"(?:magic )?missiles?"
)
_BLESS = Spell("bless", "blessing", _DIVINE, (4, 4), name="bless", typed=r"bless(?:es|ings?)?")
_CURE = Spell(
    "cure", "healing", _DIVINE, (2,), name="heal", typed=r"heal(?:s|ing)?|cure(?:s| light wounds)?"
)
_SLEEP = Castable("sleep", "slumber", _ARCANE, (1,))
_LIGHTNING = Castable("lightning", "blast", _ARCANE, (5,), "lightning")

SPELLBOOK = {one.title: one for one in (_SLEEP, _MISSILE, FIREBALL, _LIGHTNING, _CURE, _BLESS)}
SPELLS = {one.name: one for one in (FIREBALL, _MISSILE, _BLESS, _CURE)}


def darts(level: int) -> int:
    """How many missiles a caster has."""
    if level >= 11:
        return 5
    return 3 if level >= 6 else 1
