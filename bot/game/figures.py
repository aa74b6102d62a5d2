"""The figures that every roll is made with, and the one place where they are worked out."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.game.character import UNKNOWN_SCORE, Character
from bot.game.classes import Ability, CharacterClass, Levels, class_row
from bot.game.combatant import Combatant
from bot.game.creature import NO_TRAITS, Creature, HitDice, Traits
from bot.game.editions import (
    Peril,
    Saves,
    Thac0Rule,
    ability_modifier,
    class_saves,
    class_thac0,
    hit_dice_saves,
    monster_saves,
    monster_thac0,
    sheet_saves,
    soldier_thac0,
)
from bot.game.effects import Effect, gives
from bot.game.foe import Foe, is_of_a_horde
from bot.game.settings import Edition
from bot.game.weapons import D6, Damage, Metal, Source


class Classed(Struct, frozen=True):
    """Someone known only by class and level: `fighter 7`."""

    character_class: CharacterClass
    level: int


class Stranger(Struct, frozen=True):
    """A creature that is not at the table. Bare Hit Dice are not `armed`."""

    name: str
    creature: Creature
    armed: bool = True


class Typed(Struct, frozen=True):
    """A bare THAC0. `aac` is the ascending AC that was typed, if a bonus was held against it."""

    name: str
    thac0: int
    aac: int | None = None


Someone = Combatant | Classed | Stranger | Typed


class Figures(Struct, frozen=True):
    """`skill` says what the THAC0 came from, to label it in a sum. `attacks` may be unknown.

    A monster has a `creature` and no class, and its `level` is its whole Hit Dice. Someone of
    several classes has them all in `levels`, and the first as `character_class` and `level`.
    `bonus` and `attacks` have their `effects` in them already.
    """

    name: str
    thac0: int
    skill: Literal["level", "HD", "attack"]
    saves: Saves
    attacks: tuple[Damage, ...] = ()
    bonus: int = 0
    level: int = 1
    character_class: CharacterClass | None = None
    creature: Creature | None = None
    abilities: Mapping[Ability, int] = {}
    wisdom: int = 0
    source: Source = Source()
    levels: Levels = {}
    effects: tuple[Effect, ...] = ()

    @property
    def net_thac0(self) -> int:
        return self.thac0 - self.bonus

    @property
    def traits(self) -> Traits:
        return self.creature.traits if self.creature else NO_TRAITS

    def save_bonus(self, peril: Peril, element: str | None = None) -> int:
        bonus = self.traits.save_bonus + sum(one.saves for one in self.effects)
        if peril in ("spells", "wands"):
            bonus += self.wisdom + self.traits.spell_save_bonus
        return bonus + sum(2 for one in self.effects if element and one.resists == element)

    def against(self, target: Combatant) -> "Figures":
        """With any bonus that depends on who is attacked."""
        traits = self.traits
        bonus = target.traits.to_be_hit
        if traits.to_hit_only == "persons" and target.is_person:
            bonus += traits.to_hit
        return replace(self, bonus=self.bonus + bonus) if bonus else self

    def score(self, ability: Ability) -> int:
        return self.abilities.get(ability, UNKNOWN_SCORE)

    @property
    def extra_damage(self) -> Damage | None:
        """The die that the spell striking adds to each hit."""
        return D6 if self.effects and gives(self.effects, "striking") else None

    @property
    def pooled_attacks(self) -> tuple[Damage, ...]:
        """For a pool of one kind of die, where `extra_damage` is added as its average."""
        extra = self.extra_damage
        return _plus(self.attacks, int(extra.mean)) if extra else self.attacks


def soldier(edition: Edition) -> Typed:
    return Typed("A soldier", soldier_thac0(edition))


def figures_of(
    who: Someone, edition: Edition, rule: Thac0Rule = "book", *, missile: bool = False
) -> Figures:
    """As they are right now, with their wounds and whatever effects are on them."""
    match who:
        case Character():
            return _with_effects(_of_character(who, edition, missile=missile), who.effects)
        case Foe():
            return _with_effects(_of_foe(who, rule, edition, missile=missile), who.effects)
        case Stranger():
            figures = _of_creature(who.name, who.creature, rule, edition, missile=missile)
            return figures if who.armed else replace(figures, attacks=())
        case Classed():
            return _of_classes(edition, (who.character_class, who.level))
        case Typed():
            return Figures(who.name, who.thac0, "attack", hit_dice_saves(HitDice(1), edition))
    raise TypeError(who)


def _with_effects(own: Figures, effects: tuple[Effect, ...]) -> Figures:
    if not effects:
        return own
    return replace(
        own,
        bonus=own.bonus + sum(one.to_hit for one in effects),
        attacks=attacks_under(effects, own.attacks),
        source=replace(own.source, metal="magic") if gives(effects, "striking") else own.source,
        effects=effects,
    )


def attacks_under(effects: Sequence[Effect], attacks: tuple[Damage, ...]) -> tuple[Damage, ...]:
    attacks = _plus(attacks, sum(one.damage for one in effects))
    return attacks * 2 if gives(effects, "haste") else attacks


def _plus(attacks: tuple[Damage, ...], more: int) -> tuple[Damage, ...]:
    return tuple(
        one if one.is_nil else replace(one, modifier=one.modifier + more) for one in attacks
    )


def _of_foe(foe: Foe, rule: Thac0Rule, edition: Edition, *, missile: bool) -> Figures:
    own, traits = _of_creature(foe.name, foe.creature, rule, edition, missile=missile), foe.traits
    if traits.hp_a_head:
        heads = len(own.attacks) - (foe.max_hp - foe.hp) // traits.hp_a_head
        own = replace(own, attacks=own.attacks[: max(1, heads)])
    if traits.to_hit_only == "first attack" and not (foe.has_attacked or is_of_a_horde(foe)):
        own = replace(own, bonus=traits.to_hit)
    return own


@lru_cache(1024)
def _of_classes(edition: Edition, *classes: tuple[CharacterClass, int]) -> Figures:
    """The best THAC0 of any of the classes, and the best save against each peril."""
    first, level = classes[0]
    saves = [class_saves(*each, edition) for each in classes]
    return Figures(
        f"{first.capitalize()} {level}",
        min(class_thac0(*each, edition) for each in classes),
        "level",
        {one: min(each[one] for each in saves) for one in saves[0]},
        level=level,
        character_class=first,
        levels=dict(classes),
    )


def _of_character(character: Character, edition: Edition, *, missile: bool) -> Figures:
    usual = _of_classes(edition, *character.levels.items())
    weapon = character.weapon(missile=missile)
    return replace(
        usual,
        name=character.name,
        thac0=usual.thac0 if character.thac0 is None else character.thac0,
        saves=sheet_saves(character.saves, edition) if character.saves else usual.saves,
        attacks=(weapon.damage,),
        bonus=weapon.bonus,
        abilities=character.abilities,
        wisdom=ability_modifier(character.score("wis")) if edition == "bx" else 0,
        source=Source("missile" if missile else "melee", weapon.metal or "plain", weapon.element),
    )


@lru_cache(1024)
def _of_creature(
    name: str, creature: Creature, rule: Thac0Rule, edition: Edition, *, missile: bool
) -> Figures:
    if missile and creature.traits.missiles:
        traits = replace(creature.traits, riders=(), attack_names=(), hug=None)
        creature = replace(creature, attacks=creature.traits.missiles, traits=traits)
    metal: Metal = "magic" if creature.strikes_as_magic else "plain"
    return Figures(
        name,
        monster_thac0(creature, rule, edition),
        "HD" if creature.thac0 is None else "attack",
        monster_saves(creature, edition),
        creature.attacks,
        level=creature.hd.whole,
        creature=creature,
        source=Source("missile" if missile else "melee", metal, None, creature.traits.enchanted),
    )


def ability_for(character_class: CharacterClass, action: str) -> Ability:
    """The score that a blow, a `missile` or a `spell` is rolled under."""
    row = class_row(character_class)
    if action == "spell":
        return row.casts_with
    return "dex" if action == "missile" else row.strikes_with
