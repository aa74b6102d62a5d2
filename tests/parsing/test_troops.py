"""Troops as a GM types them: a count, a name and perhaps a few figures."""

import pytest
from msgspec.structs import replace

from bot.dice.source import SeededDice, TypedFaces
from bot.game.bestiary import kinds
from bot.game.creature import Creature, HitDice, Traits
from bot.game.settings import Settings
from bot.game.weapons import Damage
from bot.parsing.stat_blocks import read_troops
from bot.refusal import RefusalError
from tests.game.helpers import listed


def read(text, **options):
    return read_troops(text, Settings(), SeededDice(1), **options)


@pytest.mark.parametrize(
    ("typed", "count", "name"),
    [
        ("15 goblins", 15, "goblins"),
        ("100, AC 6", 100, ""),
        ("100,000 orcs", 100_000, "orcs"),
        ("ogre", 1, "ogre"),
        ("an ogre", 1, "ogre"),
        ("six  orcs", 6, "orcs"),
        ("6 × orcs", 6, "orcs"),
        ("orcs x6", 6, "orcs"),
        ("Orcs (6)", 6, "Orcs"),
        ("20 Orcs (6): AC 5", 20, "Orcs"),
        ("14. Orcs (6): AC 5", 6, "Orcs"),
        ("**Orcs (6):** **AC** 5", 6, "Orcs"),
        ("20 2 HD orcs", 20, "orcs"),
        ("20 HD 2 AC 5", 20, ""),
    ],
)
def test_count_and_name(typed, count, name):
    troops = read(typed)
    assert (troops.count, troops.name, troops.count_roll) == (count, name, None)


@pytest.mark.parametrize(
    ("typed", "faces", "count"),
    [("2d6 wolves", "3 4", 7), ("1d6x10 orcs", "3", 30), ("Wolves (2-8)", "4 4", 8)],
)
def test_a_count_may_be_rolled(typed, faces, count):
    troops = read_troops(typed, Settings(), TypedFaces(faces, SeededDice(1)))
    assert troops.count == troops.count_roll.total == count


@pytest.mark.parametrize(
    "name",
    [
        *("@everyone", "**x", "**x**", "[a](http://b)", "# big", "Orc archers", "Ñandúes 戦士 İ"),
        *("2nd Legion", "rank and file", "x" * 40, "Moth, Grave", "Company D"),
        *("attack dogs", "Living Armor", "Special Branch", "Al's lads", "men-at-arms"),
    ],
)
@pytest.mark.parametrize("figures", [", AC 6", " AC 6", " (AC 6; HD 1)"])
def test_a_name_survives_as_typed(name, figures):
    troops = read(f"20 {name}{figures}")
    assert (troops.count, troops.name, troops.creature.ac) == (20, name, 6)


def test_listed_troops_need_no_figures():
    troops = read("15 goblins")
    figures = replace(troops.creature, traits=Traits())
    assert figures == Creature(6, HitDice(1, -1), (Damage(1, 6),), 7, listed_thac0=19)
    assert troops.notes == ()


def test_typed_figures_replace_the_lists():
    creature = read("9 gnolls, AC 3, HD 4, 1d10, ML 11, THAC0 15").creature
    assert replace(creature, traits=Traits()) == Creature(3, HitDice(4), (Damage(1, 10),), 11, 15)


def test_unlisted_troops_are_ordinary_until_they_have_hit_dice():
    troops = read("20 mudlings, AC 7")
    assert troops.creature == Creature(7, HitDice(1), (Damage(1, 6),), None, ordinary=True)
    assert "1 HD and 1d6" in troops.notes[0]
    assert not read("20 mudlings, AC 7, HD 1").creature.ordinary


def test_an_armour_class_that_is_not_needed_is_unarmoured():
    assert read("15", needs_ac=False).creature.ac == 9


def test_an_attack_bonus_converts_by_the_tables_armour():
    table = Settings(armour="ascending-11")
    assert read_troops("9 orcs, AB +2", table, SeededDice(1)).creature.thac0 == 18


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Orc archers", "orc"),
        ("dire wolves", "dire wolf"),
        ("the grey wolf riders", "wolf rider"),
        ("Lizardmen", "lizard man"),
        ("Beetle, Fire", "fire beetle"),
        ("elven archers", "elf"),
        ("knights", "heavy horseman"),
        ("heavy cavalry", "heavy horseman"),
        ("men-at-arms", "light footman"),
    ],
)
def test_the_list_goes_by_the_whole_name_or_its_first_listed_words(name, kind):
    assert listed(name) is listed(kind) is not None


def test_figures_from_another_name_are_noted():
    assert "heavy horseman" in read("5 knights").notes[0]


def test_every_kind_that_is_offered_can_be_fielded():
    assert {"cavalry", "knight", "spearman", "militia", "goblin"} <= set(kinds())
    assert [read(f"5 {kind}").name for kind in kinds()] == kinds()
    assert listed("sorcerers") is None


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "count"),
        ("orcs", "How many"),
        ("cavalry", "How many"),
        ("0 orcs", "100,000"),
        ("100001 orcs", "100,000"),
        ("1d4-4 orcs", "100,000"),
        ("-5 orcs", "count"),
        ("1.5 orcs", "count"),
        ("15", "armour class"),
        ("15 mudlings", "armour class"),
        ("20 orcs, AC 14", "AAC 14"),
        ("20 orcs and 5 ogres", "one kind"),
        ("20 orcs, 21d6", "20 dice"),
        ("20 orcs, HD 101", "100"),
        ("20 orcs, Att 13 × claw (1d4)", "12 attacks"),
        ("20 " + "x" * 41 + ", AC 6", "40"),
        ("20 orcs " + "x" * 2000, "2,000"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(RefusalError) as refusal:
        read(typed)
    assert cause in refusal.value.cause
