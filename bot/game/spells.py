"""The spells that the bot knows. Each is a row of data."""

from typing import Literal, get_args

from msgspec import Struct

from bot.game.classes import SpellList
from bot.game.data import rows
from bot.game.weapons import Damage

SpellTitle = str
SpellName = Literal["fireball", "missiles", "bless", "heal"]
SPELL_DIE = Damage(1, 6, 1)


class Spell(Struct, frozen=True):
    """A caster has it from the first level in `gained_at`, and in a battle a use for each.

    One that heroes have too has a `name` in a battle, which is read by the pattern `typed`.
    """

    title: str
    effect: Literal["slumber", "blast", "darts", "blessing", "healing"]
    spell_list: SpellList
    gained_at: tuple[int, ...]
    element: str | None = None
    name: SpellName = "fireball"
    typed: str = ""

    @property
    def is_friendly(self) -> bool:
        return self.effect in ("blessing", "healing")

    @property
    def words(self) -> str:
        return self.title.replace("-", " ")


SPELLBOOK = {one.title: one for one in rows("spells", Spell)}
SPELLS = {
    one.name: one
    for name in get_args(SpellName)
    for one in SPELLBOOK.values()
    if one.typed and one.name == name
}
FIREBALL = SPELLS["fireball"]


def darts(level: int) -> int:
    """How many missiles a caster has."""
    if level >= 11:
        return 5
    return 3 if level >= 6 else 1
