"""Figures as other books and games print them, with invented creatures."""

import pytest

from bot.dice.source import SeededDice
from bot.game.creature import worth
from bot.game.editions import monster_saves, monster_thac0
from bot.game.settings import Settings
from bot.game.table import Table
from bot.parsing.lists import read_list
from bot.parsing.stat_blocks import holds_hit_points, read_troops
from bot.refusal import RefusalError
from tests.parsing.helpers import read, said

WIZARD = (
    "1 hedge wizard AC 12, HP 44, ATK 1 staff +2 (1d4), MV near, S -1, D +2, C -1, I +4, W +2, "
    "Ch +1, AL L, LV 10"
)
MOOR_BRUTES = (
    "2 moor brutes Armor Class: 4 Hit Dice: 4+1 Attacks: 1 Damage: 1d10 Save: F4 Morale: +2"
)
BUGS = (
    "3 shell bugs Type: Vermin Size: Large Armor Class: 8 Hit Dice: 5 Attacks: 1 (bite 6+) "
    "Damage: 3d6 Morale: -1 Vision: Night"
)
# B/X's saves for a fighter of level 4 to 6.
FIGHTER_5 = [10, 11, 12, 13, 14]


def saves(troops):
    return [*monster_saves(troops.creature, "bx").values()][:5]


@pytest.mark.parametrize(
    ("block", "base", "bonus"),
    [
        ("Tusk Titan: AC 20, HD 15 (+11), Dam 4d6", 11, 11),
        ("Worm Armor Class: 16 Hit Dice: 11* (+9) Damage: 2d8", 11, 9),
        ("Tusk Titan: AC 20, HD 15, +11 to hit, Dam 4d6", 11, 11),
        (WIZARD, 10, 2),
        ("2 imps AC 14, ATK 1 longbow (far) +3 (1d8), LV 7", 10, 3),
        ("2 ticks AC 11, ATK 1 bite -1 (1), LV 0", 10, -1),
        ("3 thugs: Atk club +2 melee (1d4); AC 12; HD 5d8", 10, 2),
        ("3 apes: AC 12, HD 8, Atk fist +5 (1d8)", 10, 5),
    ],
)
def test_an_attack_bonus_given_in_passing(block, base, bonus):
    settings = Settings(armour=f"ascending-{base}")
    assert settings.flip(read(block, armour=settings.armour).creature.thac0) == bonus


def test_a_magic_sword_is_no_attack_bonus():
    troops = read("5 toughs: AC 5, HD 4, Att sword +1 (1d8+1)")
    assert troops.creature.thac0 is None
    assert "+1" in said(troops)


@pytest.mark.parametrize("minus", "-−–")
def test_nothing_is_said_of_abilities(minus):
    troops = read(WIZARD.replace("-", minus), armour="ascending-10")
    assert troops.unused == ("“MV near”", "AL")
    assert troops.left_over == ()
    assert said(read("Odo: AC 4, HD 2, D 1-6, Str 12, Int 10, Wis 17, Dex 9, Con 12, Cha 14")) == ""


@pytest.mark.parametrize("attack", ["1 sting +2 (1)", "1 spit (near) +0 (1)", "bite +1 melee (1)"])
def test_fixed_damage_after_a_bonus(attack):
    troops = read(f"2 wasps AC 12, HP 4, ATK {attack}, LV 1", armour="ascending-10")
    assert [*map(str, troops.creature.attacks)] == ["1"]


@pytest.mark.parametrize(
    ("block", "hit_points"),
    [
        ("3 lurkers: AC 5, HD 2, Dam 1d6 HP 11 ☐☐☐☐☐ ☐☐☐☐☐ ☐ 7 ☐☐☐☐☐ ☐☐ 9 ☐☐☐☐☐ ☐☐☐☐", (11, 7, 9)),
        ("3 orcs, hp 5 OOOOO 4 OOOO 3 OOO ML 8", (5, 4, 3)),
        ("4 ditch orcs: AC 6; HD 1; hp 8 (x2), 2 (x2); Dmg 1d8", (8, 8, 2, 2)),
        ("4 orcs, hp 8x2, 3x2", (8, 8, 3, 3)),
        ("4 orcs, hp 2×8, 2×3", (8, 8, 3, 3)),
        ("4 orcs, hp 2@8, 2@3", (8, 8, 3, 3)),
        ("3 wolves (AC 7; HD 2+2; 14, 11, 9 hp)", (14, 11, 9)),
        ("3 wolves, HD 2 (12, 9, 5 hp)", (12, 9, 5)),
        ("3 wolves, HD 2 (12, 9, 5)", (12, 9, 5)),
        ("2 wolves, HD 3 (14hp, 12hp)", (14, 12)),
        ("2 trolls (AC 4; HD 6+3; 30hp/28hp)", (30, 28)),
        ("3 orcs with 12, 9 and 5 hit points", (12, 9, 5)),
        ("3 orcs, HP: 5 HP: 4 HP: 3", (5, 4, 3)),
        ("3 orcs, hp 5 (leader), 4, 3", (5, 4, 3)),
        ("3 orcs, hp 5-4-3", (5, 4, 3)),
        ("3 orcs, HD 1, 5hp 4hp 3hp", (5, 4, 3)),
        ("3 orcs: AC 6 HD 1 5, 4, 3 hp", (5, 4, 3)),
        ("3 orcs, hp (5, 4, 3)", (5, 4, 3)),
        ("3 orcs, hp #1: 5, #2: 4, #3: 3", (5, 4, 3)),
        ("3 orcs; hp 5, 4 and 3 respectively", (5, 4, 3)),
        ("3 orcs, hp 5(2), 3", (5, 5, 3)),
        ("2 orcs, ML 8, 9 hp", (9,)),
        ("2 orcs, XP 1,200, 9 hp", (9,)),
        ("2 guards, fighter 3, 14 hp", (14,)),
    ],
)
def test_each_has_its_own_hit_points(block, hit_points):
    assert (read(block).hit_points, read(block).left_over) == (hit_points, ())
    assert holds_hit_points(block)


@pytest.mark.parametrize("gap", [" ", ":" + " " * 12, " " + "." * 20 + " "])
def test_hit_points_after_hit_dice_are_secret_however_wide_the_column(gap):
    assert holds_hit_points(f"2 orcs Hit Dice{gap}1 (6, 4)")


@pytest.mark.parametrize("text", ["4 orcs", "2 whelps, HD 2", "1 troll, HD 6 (+7)", "3 ships"])
def test_other_figures_are_no_secret(text):
    assert not holds_hit_points(text)


def test_hit_points_that_cannot_be_read_stay_out_of_the_name():
    troops = read("2 orcs, hp ~ 37")
    assert (troops.name, troops.is_secret) == ("orcs", True)


def test_two_blocks_are_two_kinds():
    text = "2 orcs (AC 6, HD 1, hp 5, 4) with 2 dire wolves (AC 6, HD 4+1, hp 20, 18)"
    kinds = read_list(text, Table(), SeededDice(1)).troops
    assert {one.name: one.hit_points for one in kinds} == {"orcs": (5, 4), "dire wolves": (20, 18)}


@pytest.mark.parametrize(
    ("block", "ac", "thac0"),
    [
        (MOOR_BRUTES, 5, None),
        (BUGS, 1, 15),
        ("2 bugs, AC 2, HD 1, Attacks: 2 (claws 10+), Damage: 1d3/1d3", 7, 19),
        ("2 bugs, AC 2, HD 1, Morale: 0", 7, None),
        ("2 bugs, AC 2 [17], HD 1, Morale: +1", 2, None),
        ("2 bugs, AC 2, HD 1, Att bite (1d6+ poison), ML-8", 2, None),
    ],
)
def test_a_signed_morale_or_a_throw_marks_acks(block, ac, thac0):
    creature = read(block).creature
    assert (creature.ac, creature.thac0) == (ac, thac0)


@pytest.mark.parametrize(
    ("block", "name", "unused"),
    [
        (BUGS, "shell bugs", {"Type", "Size", "Vision"}),
        ("3 bugs Home Range: Caves AC: 5 Damage: 3d6", "bugs", {"“Home Range: Caves”"}),
        ("Shell Bug AC: 5 Damage: 3d6 Night Smell: keen", "Shell Bug", {"“Night Smell: keen”"}),
        ("3 crabs Origin: the deep sea, AC 3, D 3d6", "crabs", {"“Origin: the deep sea”"}),
        ("Tusk Titan: huge, AC 3, D 3d6", "Tusk Titan", {"“huge”"}),
    ],
)
def test_an_unknown_label_ends_what_is_before_it(block, name, unused):
    troops = read(block)
    assert (troops.name, set(troops.unused)) == (name, unused)
    assert [*map(str, troops.creature.attacks)] == ["3d6"]


# 2d10 comes to 11 or less 55 times in 100, and to 14 or less 79. 2d6 is 7 or less 58, and 9, 83.
@pytest.mark.parametrize(
    ("morale", "score"), [("ML 11", 7), ("ML 14", 9), ("Morale: Steady (11-12)", 7), ("ML 20", 12)]
)
def test_second_edition_morale_is_converted(morale, score):
    troops = read(f"6 reavers: AC 6; HD 1; THAC0 19; Dmg 1d8; {morale}", edition="2e")
    assert troops.creature.morale == score
    assert "2d10" in troops.notes[0]


@pytest.mark.parametrize("fields", ["ML 11 (2d6)", "Save F1, ML 11", "AC 6 [13], ML 11"])
def test_a_morale_that_is_plainly_on_2d6_stands_in_second_edition(fields):
    assert read(f"6 orcs, {fields}", edition="2e").creature.morale == 11


@pytest.mark.parametrize(
    "start",
    [
        *("Captain Verrin, hm F5:", "Captain Verrin (F5):", "Captain Verrin LG hm F5"),
        *("Captain Verrin, a 5th-level fighter,", "Captain Verrin, male human fighter 5,"),
        *("Captain Verrin, dm F5:", "Captain Verrin, Level 5 Fighter,", "Captain Verrin: F5;"),
        *("Captain Verrin (hm F5, LG):", "Captain Verrin - Fighter 5 -"),
        *("Captain Verrin, Class: Fighter, Level: 5,", "Captain Verrin, hm F5: HD 5;"),
    ],
)
def test_a_class_and_level_hit_and_save_as_such(start):
    troops = read(f"{start} AC 3; hp 31; Dmg 1d8+1")
    assert (troops.name, troops.individual, troops.creature.hd.whole) == ("Captain Verrin", True, 5)
    assert (monster_thac0(troops.creature, "book", "bx"), saves(troops)) == (17, FIGHTER_5)


def test_one_of_two_classes_has_the_better_of_each_save():
    assert saves(read("Ilya, ef F3/MU4: AC 5")) == [12, 13, 13, 15, 15]


@pytest.mark.parametrize(
    ("text", "name", "individual"),
    [
        ("Barnabas, AC 5", "Barnabas", True),
        ("1 Carmen, AC 5", "Carmen", True),
        ("Sir Giles, AC 5", "Sir Giles", True),
        ("1 orc", "orc", False),
        ("Ogre", "Ogre", False),
        ("2 Reavers, AC 5", "Reaver", False),
    ],
)
def test_whose_name_is_their_own(text, name, individual):
    troops = read(text)
    assert (troops.name_of_one, troops.individual) == (name, individual)


def test_wolf_spiders_are_not_wolves():
    with pytest.raises(RefusalError, match="give its AC"):
        read("2 wolf spiders")
    assert read("2 wolf spiders, AC 6").creature.ordinary


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("SV D8 W9 P10 B13 S12", [8, 9, 10, 13, 12]),
        ("SV D8, W9, P10, B13, S12 (D2)", [8, 9, 10, 13, 12]),
        ("D8 W9 P10 B13 S12", [8, 9, 10, 13, 12]),
        ("Saves D8 R9 H10 B13 S12", [8, 9, 10, 13, 12]),
        ("Saves 8/9/10/13/12", [8, 9, 10, 13, 12]),
        ("Save: D2", [8, 9, 10, 13, 12]),
        ("Save F4", FIGHTER_5),
        ("Save As: Fighter: 6", FIGHTER_5),
        ("Save NM", [14, 15, 16, 17, 18]),
        ("Save 17", [17] * 5),
    ],
)
@pytest.mark.parametrize("who", ["2 gaunts", "2 orcs"])
def test_printed_saves(who, field, expected):
    troops = read(f"{who}: AC 6, HD 1, D 1d3, {field}, ML 8")
    assert (saves(troops), said(troops)) == (expected, "")


@pytest.mark.parametrize(
    ("fields", "xp"),
    [
        ("HD 2, XP 47", 47),
        ("HD 2, XP: 1,200 each", 1200),
        ("HD 2, 725 XP", 725),
        ("HD 2, CL/XP 3/60", 60),
        ("HD 2, LEVEL/X.P. VALUE: IV/170 + 5/hp", 170),
        ("HD 2", 20),
        ("HD 2**", 30),
        ("**HD 2**", 20),
    ],
)
def test_printed_xp_or_else_hit_dice_and_stars(fields, xp):
    assert worth(read(f"2 gaunts: AC 6, {fields}").creature) == xp


@pytest.mark.parametrize(("field", "most"), [("NA 1d2 (3d10)", 2), ("No. Appearing: 30-31", 31)])
def test_a_printed_number_appearing_is_rolled_only_when_asked(field, most):
    block = f"Gaunt: AC 6, HD 2, {field}"
    assert read(block).count == 1
    rolled = read_troops(block, Settings(), SeededDice(1), appearing=True)
    assert rolled.count_roll.total in (most - 1, most)
