"""Casting a spell: who can, whom it reaches, and what it does to them."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import Pool, Roll, roll
from bot.dice.source import Dice
from bot.game.character import Character
from bot.game.classes import caster_level, class_row, turning_level_of
from bot.game.combatant import Combatant, freed, is_immune, with_status
from bot.game.creature import HitDice
from bot.game.figures import figures_of
from bot.game.foe import first_of, one_by_one
from bot.game.harm import (
    Blast,
    Hazard,
    Wound,
    blast,
    defence_against,
    disrupted_by,
    hurt,
    landed,
    struck,
)
from bot.game.settings import Edition
from bot.game.spells import SPELL_DIE, SPELLBOOK, Spell, darts
from bot.game.table import Table
from bot.game.weapons import Damage


class Casting(Struct, frozen=True):
    """A caster who is None is on the party's side. With no `targets` the spell finds its own."""

    spell: Spell
    caster: Combatant | None
    level: int
    targets: Sequence[Combatant] = ()


def spells_of(character: Character) -> list[Spell]:
    """Their class's, at any level, since they may have a scroll."""
    lists = {class_row(one).spells for one in character.levels}
    return [spell for spell in SPELLBOOK.values() if spell.spell_list in lists]


def not_yet_learnt(character: Character, edition: Edition) -> list[Spell]:
    """Those of their spells that they are too low for. AD&D's clerics have both from the first."""
    return [
        spell
        for spell in spells_of(character)
        if caster_level(character.levels, spell.spell_list) < spell.gained_at[0]
        and (edition == "bx" or spell.spell_list != "cleric")
    ]


def casting_level(caster: Combatant | None, spell: Spell, edition: Edition) -> int:
    """A foe's is its Hit Dice. Whoever has not learnt the spell casts it at its lowest level."""
    if caster is None:
        return spell.gained_at[0]
    figures = figures_of(caster, edition)
    own = (
        max(1, figures.level)
        if figures.creature
        else caster_level(figures.levels, spell.spell_list)
    )
    return own or spell.gained_at[0]


def turning_level(turner: Combatant, edition: Edition) -> int:
    """0 for a character who is no cleric."""
    figures = figures_of(turner, edition)
    return max(1, figures.level) if figures.creature else turning_level_of(figures.levels)


def may_turn(character: Character, table: Table) -> bool:
    return bool(turning_level_of(character.levels)) and any(
        foe.traits.undead and foe.may_be_hit for foe in table.all_foes
    )


def allies_of(caster: Combatant | None, table: Table) -> list[Combatant]:
    return _present(table, foes=_is_a_foe(caster))


def enemies_of(caster: Combatant | None, table: Table) -> list[Combatant]:
    """Those who can act come before the helpless."""
    enemies = _present(table, foes=not _is_a_foe(caster))
    return sorted(enemies, key=lambda one: one.is_helpless)


def _is_a_foe(caster: Combatant | None) -> bool:
    return caster is not None and caster.side == "foes"


def _present(table: Table, *, foes: bool) -> list[Combatant]:
    side: Sequence[Combatant] = table.all_foes if foes else table.party
    return [one for one in side if one.may_be_hit]


def hit_dice_of(one: Combatant, edition: Edition) -> HitDice:
    """A character has one for each level."""
    figures = figures_of(one, edition)
    return figures.creature.hd if figures.creature else HitDice(max(figures.levels.values()))


def weakest_first(some: Iterable[Combatant], edition: Edition) -> list[Combatant]:
    def strength(one: Combatant) -> tuple[int, int]:
        hd = hit_dice_of(one, edition)
        return hd.whole, hd.plus

    return sorted(some, key=strength)


def as_many_as_fit(some: Iterable[Combatant], total: int, edition: Edition) -> list[Combatant]:
    """The weakest first, each counting its whole Hit Dice and at least 1."""
    taken = []
    for one in weakest_first(some, edition):
        each = max(1, hit_dice_of(one, edition).whole)
        for part in first_of([one], total // each):
            taken.append(part)
            total -= each * part.count
    return taken


HIT_DICE, TURNS = Pool(2, 8), Pool(4, 4)
MOST_HIT_DICE = 4


class Sleep(Struct, frozen=True):
    """A `single` sleeper of 4+1 Hit Dice is taken whatever the dice say.

    If it was not `at_anyone`, the dice are for creatures that the GM keeps on paper.
    """

    hit_dice: Roll
    turns: Roll
    sleepers: list[Combatant]
    single: bool
    immune: list[Combatant]
    too_strong: list[Combatant]
    at_anyone: bool


def sleep(table: Table, casting: Casting, dice: Dice) -> tuple[Table, Sleep]:
    edition = table.settings.edition
    immune, lesser, greater, too_strong = [], [], [], []
    targets = casting.targets or enemies_of(casting.caster, table)
    for one in targets:
        if not one.may_act:
            continue
        hd = hit_dice_of(one, edition)
        if is_immune(one, "asleep"):
            immune.append(one)
        elif (hd.whole, hd.plus) <= (MOST_HIT_DICE, 0):
            lesser.append(one)
        elif (hd.whole, hd.plus) == (MOST_HIT_DICE, 1):
            greater.append(one)
        else:
            too_strong.append(one)
    hit_dice, turns = roll(HIT_DICE, dice), roll(TURNS, dice)
    taken = as_many_as_fit(lesser, hit_dice.total, edition) if lesser else first_of(greater, 1)
    sleepers = [with_status(one, "asleep", turns.total) for one in taken]
    single = bool(greater) and not lesser
    slumber = Sleep(hit_dice, turns, sleepers, single, immune, too_strong, bool(targets))
    return table.updated(*sleepers), slumber


MOST_CAUGHT = 20


class Darts(Struct, frozen=True):
    damage: Roll
    wounds: list[Wound]


class Cure(Struct, frozen=True):
    """The `patient` is as it left them. With no `healing`, it ended their paralysis."""

    patient: Combatant | None
    healing: Roll | None


class PartyBlessed(Struct, frozen=True):
    again: bool


SpellResult = Sleep | Darts | Blast | Cure | PartyBlessed


class Cast(Struct, frozen=True):
    """A secret one is not `applied`."""

    casting: Casting
    result: SpellResult
    applied: bool = True

    @property
    def shaken(self) -> list[str]:
        """Those who were hit or failed a save."""
        match self.result:
            case Blast():
                return [*self.result.shaken, *disrupted_by(self.result.wounds)]
            case Darts():
                return disrupted_by(self.result.wounds)
        return []


def apply_spell(table: Table, casting: Casting, dice: Dice) -> tuple[Table, Cast]:
    table, result = _EFFECTS[casting.spell.effect](table, casting, dice)
    return table, Cast(casting, result)


def may_be_cured(one: Combatant) -> bool:
    return not one.absence and not one.is_lifeless


def patients_of(table: Table) -> list[Character]:
    """Those whom a cure could be aimed at, the neediest first."""
    return sorted(filter(may_be_cured, table.party), key=_need_of_a_cure)


def caught_among(some: Sequence[Combatant], table: Table) -> list[Combatant]:
    """As many as a blast catches, the helpless last of all. They save in the table's order."""
    places = {name: place for place, name in enumerate(table.by_name())}
    caught = first_of(sorted(some, key=lambda one: one.is_helpless), MOST_CAUGHT)
    return sorted(caught, key=lambda one: places.get(one.name, len(places)))


def _darts(table: Table, casting: Casting, dice: Dice) -> tuple[Table, Darts]:
    """They move on as each target drops."""
    count = darts(casting.level)
    damage = roll(Damage(count, SPELL_DIE.sides, count * SPELL_DIE.modifier).expression, dice)
    flying = [SPELL_DIE.value([face]) for face in damage.pools[0].kept]
    wounds = []
    for target in one_by_one(casting.targets or enemies_of(casting.caster, table), count):
        taken = 0
        while flying and taken < target.hp:
            taken += flying.pop(0)
        wounds.append(struck(target, taken, "magic", melee=False))
    table, wounds = landed(table, wounds)
    return table, Darts(damage, wounds)


def _blast(table: Table, casting: Casting, dice: Dice) -> tuple[Table, Blast]:
    element = casting.spell.element
    caught = casting.targets or caught_among(enemies_of(casting.caster, table), table)
    hazard = Hazard("spells", roll(Pool(casting.level, 6), dice), element=element)
    rolled = blast(hazard, caught, table.settings.edition, dice)
    wounds = [
        wound
        if element in wound.target.traits.harmed_only_by
        else replace(wound, defence=defence_against("magic", wound.target))
        for wound in rolled.wounds
    ]
    table, wounds = landed(table, wounds)
    return table, replace(rolled, wounds=wounds)


def _cure(table: Table, casting: Casting, dice: Dice) -> tuple[Table, Cure]:
    patients = first_of(casting.targets or _neediest(allies_of(casting.caster, table)), 1)
    if not patients:
        return table, Cure(None, roll(SPELL_DIE.expression, dice))
    [patient] = patients
    if patient.status == "paralysed" and patient.hp:
        dice.forgo(SPELL_DIE.count, SPELL_DIE.sides)
        patient, healing = freed(patient), None
    else:
        healing = roll(SPELL_DIE.expression, dice)
        patient = hurt(patient, -healing.total).target
    return table.updated(patient), Cure(patient, healing)


def _neediest(allies: Sequence[Combatant]) -> list[Combatant]:
    """The paralysed, and then the worst hurt. Whoever is down has to be named."""
    needy = (one for one in allies if one.status == "paralysed" or one.hp < one.max_hp)
    return sorted(needy, key=_need_of_a_cure)


def _need_of_a_cure(one: Combatant) -> tuple[bool, float]:
    """The greatest sorts first."""
    return one.status != "paralysed", one.hp / one.max_hp


def _bless(table: Table, casting: Casting, dice: Dice) -> tuple[Table, PartyBlessed]:
    return replace(table, blessed=True), PartyBlessed(again=table.blessed)


_EFFECTS: dict[str, Callable[[Table, Casting, Dice], tuple[Table, SpellResult]]] = {
    "slumber": sleep,
    "darts": _darts,
    "blast": _blast,
    "healing": _cure,
    "blessing": _bless,
}
