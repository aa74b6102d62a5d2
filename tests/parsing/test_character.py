"""Classes, and characters as `/party add` and `/party edit` give them."""

import pytest
from msgspec.structs import replace

from bot.game.character import Character, Weapon
from bot.game.classes import CLASSES
from bot.game.settings import Settings
from bot.game.weapons import Damage
from bot.parsing.character import Sheet, edited, new_character
from bot.parsing.classes import find_class, find_class_and_level, read_class
from bot.refusal import RefusalError

TABLE = Settings()
SHEET = Sheet(name="Brunn", character_class="F", level=6, ac="plate and shield", hp=38)
BRUNN = Character("Brunn", "fighter", level=6, ac=2, hp=38, max_hp=38, xp=32_000)


@pytest.mark.parametrize("typed", ["MU", "M-U", "m.u.", "Magic User", "magic–user", "wizard"])
def test_a_class_has_many_spellings(typed):
    assert read_class(typed) == "magic-user"


def test_every_class_is_found_by_its_own_name():
    assert all(find_class(name) == name for name in list(CLASSES))


def test_an_unknown_class_is_refused_with_the_known_ones():
    with pytest.raises(RefusalError, match="fighter, cleric"):
        read_class("jester")


@pytest.mark.parametrize(
    "typed",
    ["fighter 7", "F7", "fighting man 7", "level 7 fighter", "7th-level Fighter", "Ftr lvl 7"],
)
def test_class_and_level(typed):
    assert find_class_and_level(typed) == ("fighter", 7)


@pytest.mark.parametrize("typed", ["3 dwarves", "3 dwarf", "12 goblins", "orc 2", "dwarf", "17"])
def test_troops_and_foes_are_no_class_and_level(typed):
    assert find_class_and_level(typed) is None


def test_a_level_past_the_limit_is_refused():
    with pytest.raises(RefusalError, match="40"):
        find_class_and_level("fighter 41")


def test_five_options_make_a_character():
    assert new_character(SHEET, TABLE, []) == replace(BRUNN, move=20)


def test_what_is_missing_is_named():
    with pytest.raises(RefusalError, match="level, hp"):
        new_character(replace(SHEET, level=None, hp=None), TABLE, [])


def test_an_edit_changes_only_what_is_given():
    assert edited(BRUNN, Sheet(), TABLE, []) == BRUNN
    changed = edited(BRUNN, Sheet(name="Bruna", ac="0", level=0, away=True), TABLE, [])
    assert changed == replace(BRUNN, name="Bruna", ac=0, level=0, away=True, xp=0)


@pytest.mark.parametrize(("hp", "maximum", "after"), [(30, 45, 37), (30, 5, 1), (0, 45, 0)])
def test_a_new_maximum_keeps_the_wounds_but_neither_fells_nor_raises(hp, maximum, after):
    changed = edited(replace(BRUNN, hp=hp), Sheet(hp=maximum), TABLE, [])
    assert (changed.hp, changed.max_hp) == (after, maximum)


def test_labelled_abilities_merge_with_the_six():
    rolled = edited(BRUNN, Sheet(abilities="18/76 9 10 12 14 8"), TABLE, [])
    changed = edited(rolled, Sheet(abilities="Dexterity: 15 (+1), CHA 7"), TABLE, [])
    assert changed.abilities == {"str": 18, "int": 9, "wis": 10, "dex": 15, "con": 14, "cha": 7}


@pytest.mark.parametrize(
    ("typed", "missile"),
    [
        ("1d6, +1", Weapon(Damage(1, 6), 1)),
        ("1d6+1", Weapon(Damage(1, 6, 1))),
        ("1d4+1, −2", Weapon(Damage(1, 4, 1), -2)),
        ("1d6 +1 to hit", Weapon(Damage(1, 6), 1)),
        ("None", None),
    ],
)
def test_missile(typed, missile):
    archer = replace(BRUNN, missile=Weapon(Damage(1, 8)))
    assert edited(archer, Sheet(missile=typed), TABLE, []).missile == missile


@pytest.mark.parametrize(
    "sheet",
    [
        *(Sheet(name=name) for name in ("Party", "any", "FOES", "all", " ", "x" * 41)),
        *(Sheet(abilities=text) for text in ("1 2 3", "STR 31", "STR 9 STR 8", "luck 9", "STR")),
        *(Sheet(level=-1), Sheet(level=41), Sheet(hp=0), Sheet(hp=10_000), Sheet(current_hp=39)),
        *(Sheet(bonus=101), Sheet(thac0=-101), Sheet(save=20), Sheet(player=2**63)),
        *(Sheet(ac="-31"), Sheet(ac="14"), Sheet(damage="spoon"), Sheet(missile="1d6, +101")),
    ],
)
def test_what_a_character_cannot_hold_is_refused(sheet):
    with pytest.raises(RefusalError):
        edited(BRUNN, sheet, TABLE, [])


@pytest.mark.parametrize(
    ("typed", "levels"),
    [
        ("Fighter / Thief", {"fighter": 6, "thief": 6}),
        ("ftr/m-u", {"fighter": 6, "magic-user": 6}),
        ("F3/T2", {"fighter": 3, "thief": 2}),
        ("half-elf F/MU/C 3/2/1", {"fighter": 3, "magic-user": 2, "cleric": 1}),
        ("Thief (elf)", {"thief": 6}),
        ("dwarven cleric", {"cleric": 6}),
        ("wood elf ranger", {"ranger": 6}),
        ("thief-acrobat", {"acrobat": 6}),
    ],
)
def test_several_classes_and_a_people(typed, levels):
    assert edited(BRUNN, Sheet(character_class=typed), TABLE, []).levels == levels


@pytest.mark.parametrize(
    ("typed", "ac"),
    [
        ("Chain (5)", 5),
        ("2 [17] (plate, shield)", 2),
        ("6 (leather, +1 dex)", 6),
        ("chain mail +1, shield +2", 1),
        ("+1 chain w/ shield", 3),
        ("leather, no shield", 7),
        ("robes", 9),
    ],
)
def test_armour_with_its_description(typed, ac):
    assert edited(BRUNN, Sheet(ac=typed), TABLE, []).ac == ac
