"""The spells, each a row of data, and which of them a caster has left."""

import re
from collections import Counter
from difflib import SequenceMatcher
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from bot.game import limits
from bot.game.character import Character
from bot.game.classes import (
    BX_CLASSES,
    Levels,
    SpellList,
    caster_level,
    class_row,
    highest_level,
    spells_a_day,
)
from bot.game.combatant import Anyone, Combatant
from bot.game.creature import SparseRecord
from bot.game.data import rows
from bot.game.editions import Peril
from bot.game.effects import Effect, Lasts
from bot.game.foe import Foe
from bot.game.settings import Edition
from bot.game.weapons import Damage, Element, with_dice
from bot.game.words import key, plural, read_name, squashed
from bot.refusal import RefusalError, quoted

# What a battle calls the four spells that its standing orders use.
SpellName = Literal["fireball", "missiles", "bless", "heal"]

MOST_CAUGHT = 20
UNLIMITED = 10**6
LEAST_LIKENESS = 0.88


class Spell(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of `data/bx/spells.jsonl`. One with no `aim` is only announced and timed.

    docs/architecture.md says what each part does.
    """

    name: str
    spell_list: SpellList | None = field(default=None, name="list")
    level: int = 0
    range: str = ""
    lasts: Lasts | str = ""
    also: tuple[str, ...] = ()
    reverse_of: str | None = None
    # Whom it reaches.
    aim: Literal["self", "ally", "allies", "enemy", "enemies"] | None = None
    most: int = MOST_CAUGHT
    number: Damage | None = None
    hit_dice: Damage | None = None
    up_to_hd: int | None = None
    or_one_of: tuple[int, int] | None = None
    only: Literal["persons", "living", "undead"] | None = None
    touch: bool = False
    unaimed: bool = False
    # What they may do about it.
    save: Peril | None = None
    alone: int = 0
    # What it does.
    damage: Damage | None = None
    per_level: bool = False
    missiles: bool = False
    element: str | None = None
    healing: Damage | None = None
    outcome: Literal["dead", "petrified"] | None = None
    effect: Effect | None = None
    images: Damage | None = None
    for_giants: Lasts | None = None
    ends: tuple[str, ...] = ()
    raises: bool = False
    dispels: bool = False
    shines: bool = False
    cancels: str | None = None
    # In a battle, a hero with no prepared list has one use for each of these levels reached.
    allowance: tuple[int, ...] = ()
    in_battle: SpellName | None = None

    @property
    def is_friendly(self) -> bool:
        return self.aim in ("self", "ally", "allies")

    @property
    def takes_one(self) -> bool:
        return self.aim in ("self", "ally", "enemy")

    @property
    def is_a_cure(self) -> bool:
        return bool(self.healing or self.ends or self.raises)

    @property
    def rolls_its_reach(self) -> bool:
        """Whether its own dice settle how many of its targets it takes."""
        return bool(self.hit_dice or self.number or self.missiles)

    def damage_at(self, level: int) -> Damage | None:
        if self.damage is None:
            return None
        times = level if self.per_level else missiles_at(level) if self.missiles else 1
        return replace(
            self.damage, count=times * self.damage.count, modifier=times * self.damage.modifier
        )


class Terms(SparseRecord, frozen=True):
    """What was typed for a spell that is not in the book, or in place of the book's figures."""

    damage: Damage | None = None
    element: Element | None = None
    save: Peril | None = None
    lasts: Lasts | None = None

    def applied_to(self, spell: Spell) -> Spell:
        if self.damage:
            spell = replace(spell, damage=self.damage, per_level=False, missiles=False)
        return replace(
            spell,
            element=self.element or spell.element,
            save=self.save or spell.save,
            lasts=self.lasts or spell.lasts,
        )


NO_TERMS = Terms()
SPELLBOOK: list[Spell] = []
# By each of their spellings. A name that is on both lists has the cleric's first.
SPELLS_BY_NAME: dict[str, list[Spell]] = {}
# Looking up a plural is much quicker than taking the singular of each name on a long list.
_SINGULARS: dict[str, str] = {}


def add_spell(row: dict[str, Any]) -> None:
    """Its effect takes the spell's name."""
    effect = {"effect": {"name": row["name"], **row["effect"]}} if "effect" in row else {}
    SPELLBOOK.append(spell := msgspec.convert(with_dice(row) | effect, Spell))
    for name in (spell.name, *spell.also):
        SPELLS_BY_NAME.setdefault(squashed(name), []).append(spell)
        _SINGULARS[squashed(plural(name))] = squashed(name)


for _row in rows("spells", dict[str, Any]):
    add_spell(_row)

IN_BATTLE = {
    name: next(one for one in SPELLBOOK if one.in_battle == name) for name in get_args(SpellName)
}


def spell_named(name: str, levels: Levels) -> Spell:
    """If it is on both lists, that of the caster's class. An unknown name is a bare spell."""
    typed = squashed(name)
    just_one = _SINGULARS.get(typed, typed.removesuffix("s"))
    found = SPELLS_BY_NAME.get(typed) or SPELLS_BY_NAME.get(just_one)
    if not found:
        return Spell(key(name))
    return next((one for one in found if caster_level(levels, one.spell_list)), found[0])


def read_spell_name(text: str) -> str:
    """The book's name for it, or the name as typed. A slip for a known name is refused."""
    name = spell_named(read_name(text), {}).name
    if (typed := squashed(name)) in SPELLS_BY_NAME:
        return name
    if not any(map(str.isalpha, typed)) or re.search("[:,;]", name):
        raise RefusalError(f"{quoted(text)} is not the name of one spell.", "sleep")
    letters, in_order = set(typed), sorted(typed)

    def likeness(known: str) -> float:
        if known.startswith(typed) or (len(known) == len(typed) and sorted(known) == in_order):
            return LEAST_LIKENESS
        # Matching is slow, so it is skipped where too many letters differ for it to pass.
        leeway = (1 - LEAST_LIKENESS) * (len(known) + len(typed))
        if abs(len(known) - len(typed)) > 2 or len(letters.symmetric_difference(known)) > leeway:
            return 0
        return SequenceMatcher(None, typed, known).ratio()

    if likeness(near := max(SPELLS_BY_NAME, key=likeness)) >= LEAST_LIKENESS:
        raise RefusalError(f"I know no spell called {quoted(text)}.", SPELLS_BY_NAME[near][0].name)
    return name


def missiles_at(level: int) -> int:
    return 1 + 2 * min(2, (level - 1) // 5)


def lowest_level(spell: Spell) -> int:
    """At which its class can cast it."""
    if (caster := spell.spell_list) is None:
        return 1
    levels = range(1, highest_level(caster) + 1)
    return next((one for one in levels if len(spells_a_day(caster, one)) >= spell.level), 1)


def levels_of(caster: Combatant | None) -> Levels:
    return caster.levels if isinstance(caster, Character) else {}


def casting_level(caster: Combatant | None, spell: Spell) -> int:
    """A foe's is its Hit Dice. Whoever has not learnt the spell casts it at its lowest level."""
    if isinstance(caster, Foe):
        return max(1, caster.creature.hd.whole)
    levels = levels_of(caster)
    is_prepared = caster is not None and spell.name in caster.spells
    own = caster_level(levels, spell.spell_list) or (max(levels.values()) if is_prepared else 0)
    return own or lowest_level(spell)


def slots_of(
    levels: Levels, spell_list: SpellList | None, edition: Edition
) -> tuple[int, ...] | None:
    """For each level of spell. Only B/X's are known, so others have None, which is no limit."""
    own = [one for one, level in levels.items() if caster_level({one: level}, spell_list)]
    if own and (edition != "bx" or any(one not in BX_CLASSES for one in own)):
        return None
    return max((spells_a_day(one, levels[one]) for one in own), key=sum, default=())


def slots_left(
    caster: Character, spell_list: SpellList | None, edition: Edition
) -> list[int] | None:
    if (slots := slots_of(caster.levels, spell_list, edition)) is None:
        return None
    spent = [spell_named(name, caster.levels) for name in caster.spent]
    used = Counter(one.level for one in spent if one.spell_list == spell_list)
    return [max(0, count - used[level]) for level, count in enumerate(slots, 1)]


def prepared_left(caster: Combatant) -> Counter[str]:
    """What is left on their list, in its order."""
    names = (spell_named(name, {}).name for name in caster.spells)
    return Counter(names) - Counter(caster.spent)


def _entry_for(caster: Combatant, spell: Spell) -> str:
    """What a spell takes off their list. A cleric may reverse one as it is cast."""
    is_reversed = spell.spell_list == "cleric" and not prepared_left(caster)[spell.name]
    return spell.reverse_of if spell.reverse_of and is_reversed else spell.name


def uses_left(caster: Combatant, spell: Spell, edition: Edition) -> int:
    if caster.spells or not isinstance(caster, Character):
        return prepared_left(caster)[_entry_for(caster, spell)]
    if spell.spell_list is None:
        every_list = (slots_of(caster.levels, one, edition) for one in get_args(SpellList))
        return UNLIMITED if None in every_list else 0
    slots = slots_left(caster, spell.spell_list, edition)
    return UNLIMITED if slots is None else sum(slots[spell.level - 1 : spell.level])


def spells_left(caster: Combatant, edition: Edition) -> list[Spell]:
    """Each that they could cast now."""
    levels = levels_of(caster)
    if caster.spells or not isinstance(caster, Character):
        own = [spell_named(name, levels) for name in prepared_left(caster)]
        names = {one.name for one in own if one.spell_list == "cleric" and levels}
        reverses = (one for one in SPELLBOOK if one.reverse_of in names and one not in own)
        return [*own, *(one for one in reverses if one.spell_list == "cleric")]
    slots = {one: slots_left(caster, one, edition) for one in get_args(SpellList)}
    return [
        one
        for one in SPELLBOOK
        if ((left := slots[one.spell_list]) is None or any(left[one.level - 1 : one.level]))
        and one is spell_named(one.name, levels)
    ]


def has_a_spell_left(caster: Character, edition: Edition) -> bool:
    """Quicker than `spells_left`, since a fight's buttons ask it of everyone at every press."""
    if caster.spells:
        return bool(Counter(caster.spells) - Counter(caster.spent) and prepared_left(caster))
    lists = (spell_list for one in caster.levels if (spell_list := class_row(one).spells))
    return any((left := slots_left(caster, one, edition)) is None or any(left) for one in lists)


def spend(caster: Anyone, spell: Spell, edition: Edition) -> Anyone:
    """Nothing is spent if uses are unlimited, or if the GM casts a spell that they do not have."""
    if 0 < uses_left(caster, spell, edition) < UNLIMITED and len(caster.spent) < limits.PREPARED:
        entry = _entry_for(caster, spell) if caster.spells else spell.name
        return replace(caster, spent=(*caster.spent, entry))
    return caster
