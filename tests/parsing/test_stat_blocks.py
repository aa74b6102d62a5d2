"""Stat blocks in the shapes that books print, with invented creatures."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice.source import SeededDice, TypedFaces
from bot.game.settings import Settings
from bot.parsing.stat_blocks import read_troops


def read(text, armour="descending"):
    return read_troops(text, Settings(armour=armour), SeededDice(1))


def figures(troops, armour="descending"):
    creature = troops.creature
    shown = [
        f"{troops.count} {troops.name}",
        f"AC {Settings(armour=armour).shown_ac(creature.ac)}",
        f"HD {creature.hd}",
        damage(troops),
        creature.thac0 and f"THAC0 {creature.thac0}",
        creature.morale and f"ML {creature.morale}",
    ]
    return ", ".join(filter(None, shown))


def damage(troops):
    return "/".join(map(str, troops.creature.attacks))


BLOCKS = {
    "Mudlings (6): AC 7, HD ½, hp 3 each, MV 60' (20'), Att 1 weapon, D 1d4 or by weapon-1, "
    "ML 6 (8)":
        "6 Mudlings, AC 7, HD ½, 1d4, ML 6",
    "4 fen raiders (AC 6; HD 1-1; hp 5, 4, 4, 2; #AT 1; D 1-6; Save F1; ML 7)":
        "4 fen raiders, AC 6, HD 1-1, 1d6, ML 7",
    "12 Ash Reavers: AC 6 [13], HD 2+1* (10hp), Att 2 × claw (1d3), 1 × bite (1d6 + poison), "
    "THAC0 17 [+2], SV D12 W13 P14 B15 S16 (2), ML 8 (9 with leader), NA 2d4 (3d10)":
        "12 Ash Reavers, AC 6, HD 2+1, 1d3/1d3/1d6, THAC0 17, ML 8",
    "8 stalkers AC –1 [20], HD 3, Att [2 × claw (1d4)] or 1 × spit (2d4)":
        "8 stalkers, AC -1, HD 3, 1d4/1d4",
    "30 Bog Tuskers ENC: 2d4 (4d6); AC: 6; HD: 1 -1; ATK: 1 (weapon); DMG: 1d6 or weapon; ML: 7; "
    "THACO: 19":
        "30 Bog Tuskers, AC 6, HD 1-1, 1d6, THAC0 19, ML 7",
    "9 ruffians: HD 1; AC 7[12]; Atk spear (1d6) or shortbow x2 (1d6); Move 12; Save 17":
        "9 ruffians, AC 7, HD 1, 1d6",
    "7 Slagborn (AC 6; MV 9”; HD 1+1; #AT 1; D 2-7 or by weapon type; SA surprise on 1-3)":
        "7 Slagborn, AC 6, HD 1+1, 1d6+1",
    "Marsh Lurker FREQUENCY: Rare NO. APPEARING: 3-18 ARMOR CLASS: 3 MOVE: 6”//15” HIT DICE: 4 + 2 "
    "% IN LAIR: 40% TREASURE TYPE: D NO. OF ATTACKS: 3 DAMAGE/ATTACK: 1-3/1-3/3-12 SPECIAL "
    "ATTACKS: Drowning SIZE: L Attack/Defense Modes: Nil LEVEL/X.P. VALUE: IV/170 + 5/hp":
        "1 Marsh Lurker, AC 3, HD 4+2, 1d3/1d3/3d4",
    "5 Cinder Hounds No. Enc.: 1d6 (2d6) Alignment: Chaotic Armor Class: 5 Hit Dice: 3 "
    "Attacks: 3 (2 claws, bite) Damage: 1d2/1d2/1d8 Save: D2 Morale: 9 Hoard Class: XX":
        "5 Cinder Hounds, AC 5, HD 3, 1d2/1d2/1d8, ML 9",
    "Moth, Grave Armour Class 7 [12] Hit Dice 2* (9hp) Attacks 1 × bite (1d4) THAC0 18 [+1] "
    "Movement 30’ (10’) Saving Throws D12 W13 P14 B15 S16 (1) Morale 5 Number Appearing 1d8 (0)":
        "1 Moth, Grave, AC 7, HD 2, 1d4, THAC0 18, ML 5",
    "3 Reed Folk: AL N, MV 90' (30'), AC 8, HD 2, #AT 1, DG 2d4, SV F2, ML 10":
        "3 Reed Folk, AC 8, HD 2, 2d4, ML 10",
    "6 toads: AC - 6, HD - 2, Damage - 1d4, ML - 8": "6 toads, AC 6, HD 2, 1d4, ML 8",
    "6 toads: AC -2, HD - 2, ML 8, D 1-4": "6 toads, AC -2, HD 2, 1d4, ML 8",
    "6 toads AC-6 HD-2 Dmg-1d4 ML-8": "6 toads, AC 6, HD 2, 1d4, ML 8",
    "6 toads: AC 6, HD 3 + l, D ld4+l": "6 toads, AC 6, HD 3+1, 1d4+1",
    "6 toads: AC 6, HD 1 1/2, D 1-4": "6 toads, AC 6, HD 1+2, 1d4",
    "6 toads, 2½ HD, AC 6, D 1-4": "6 toads, AC 6, HD 2+2, 1d4",
    "6 1/2 HD toads, AC 6, D 1-4": "6 toads, AC 6, HD ½, 1d4",
    "6 toads Size L AC 6 HD 2 D 1-4": "6 toads, AC 6, HD 2, 1d4",
    "6 toads Save F3 AC 6 HD 2 D 1-4": "6 toads, AC 6, HD 2, 1d4",
    "### Toad **AC:** 6 **HD:** 2 **Damage:** 1d4": "1 Toad, AC 6, HD 2, 1d4",
    "**Toads (6)** — **AC** 6, **HD** 2, **Dmg** 1d4": "6 Toads, AC 6, HD 2, 1d4",
    "Toad, leader: AC 6, HD 2, D 1-4": "1 Toad, leader, AC 6, HD 2, 1d4",
    "6 toads: AC 6, ML 8 (9 with king), HD 2. Damage: 2 hp": "6 toads, AC 6, HD 2, 2, ML 8",
    "6 toads ac5 hd2 d8 ml9": "6 toads, AC 5, HD 2, 1d8, ML 9",
    "6 toads, 7 AC, 2 HD, 2x1d4, 9 ML": "6 toads, AC 7, HD 2, 1d4/1d4, ML 9",
    "6 toads, 1d8, chain and shield, HD 2": "6 toads, AC 4, HD 2, 1d8",
    "6 toads: AC 13 [6], HD 1d4 hp, D 1-2": "6 toads, AC 6, HD ½, 1d2",
    "6 toads: AAC 13, HD 2; Atk bite (1d4); Special: rage, attack bonus +2, damage 3d6":
        "6 toads, AC 6, HD 2, 1d4",
}  # fmt: skip


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: block[:24])
def test_a_block_is_read_without_remark(block):
    troops = read(block)
    assert figures(troops) == BLOCKS[block]
    assert (troops.notes, troops.left_over) == ((), ())


@pytest.mark.parametrize(
    ("block", "armour", "expected"),
    [
        (
            "20 imps: AC 14 (11), HD 1-1, #At 1 weapon, Dam 1d6, Ml 7",
            "ascending-11",
            "20 imps, AC 14, HD 1-1, 1d6, ML 7",
        ),
        (
            "15 pilgrims: Armor 14, 2 Hit Dice, 1 cudgel attack doing 1d6 damage, Morale 9",
            "ascending-12",
            "15 pilgrims, AC 14, HD 2, 1d6, ML 9",
        ),
        ("6 toads: AC 6 (13), HD 1, 1d4", "ascending-10", "6 toads, AC 13, HD 1, 1d4"),
        ("6 toads: AC 6, AAC 13, HD 1, 1d4", "ascending-10", "6 toads, AC 13, HD 1, 1d4"),
    ],
)
def test_blocks_at_an_ascending_table(block, armour, expected):
    assert figures(read(block, armour), armour) == expected


def test_a_block_with_no_punctuation_and_a_rolled_count():
    dice = TypedFaces("5 4", SeededDice(1))
    troops = read_troops("2d6 moss wardens (HD 1 AC 7 1d6 F1 MV 12 ML 8)", Settings(), dice)
    assert figures(troops) == "9 moss wardens, AC 7, HD 1, 1d6, ML 8"


def test_a_count_with_a_thousands_comma():
    troops = read("1,200 levies AC 8")
    assert (troops.count, troops.creature.ac) == (1200, 8)


@pytest.mark.parametrize("morale", ["Morale 55", "ML 14", "ML 10%", "Morale: Steady (11-12)"])
def test_a_morale_that_is_no_2d6_score_is_left_over(morale):
    troops = read(f"20 orcs, {morale}")
    assert (troops.creature.morale, troops.left_over) == (None, (morale,))


@pytest.mark.parametrize(
    ("fields", "attacks"),
    [
        ("#AT 2; D 1-4", "1d4/1d4"),
        ("#AT 2; D 2-8 (x2)", "2d4/2d4"),
        ("#AT 3; D 1/1/1-2", "1/1/1d2"),
        ("#AT 2 or 1; D 1-4/1-4 or 3-12", "1d4/1d4"),
        ("#AT 1; D 2-5 (1d4+1)", "1d4+1"),
        ("#AT 3 (1d4/1d4/1d8)", "1d4/1d4/1d8"),
        ("#At 2 claws/1 bite, Dam 1d4/1d8", "1d4/1d4/1d8"),
        ("#At 1 bite, 2 claws, Dam 1d4 claw, 1d8 bite", "1d4/1d4/1d8"),
        ("#At 1 lick or 1 bite, Dam sleep or 1d4+1", "1d4+1"),
        ("Atk 2 hooves (1d4) and +1 spear (1d6 + 1) or bow x2 (1d6)", "1d4/1d4/1d6+1"),
        ("Atk two-handed axe (1d10)", "1d10"),
        ("Atk nip (1hp plus itching)", "1"),
        ("Att 2 × claw (1d4) + bite (2d8)", "1d4/1d4/2d8"),
        ("Att 2 × claw (1d4), 1 × bite or horn (2d8)", "1d4/1d4/2d8"),
        ("2 claw attacks doing 1d4 damage each, 1 bite doing 1d8", "1d4/1d4/1d8"),
        ("#AT 2 claws + 1 bite, D 1-2 each + 1-4", "1d2/1d2/1d4"),
        ("#At 2 claws or 1 bite, Dam 1d4 or 1d8", "1d4/1d4"),
        ("#At 1 bite or breath/1 tail, Dam 2d8 or breath/1d4", "2d8/1d4"),
        ("Att 2 × claw (1d4) 1 × bite (1d8)", "1d4/1d4/1d8"),
        ("2 @ 1d4 (claw), 1 @ 1d8 (bite)", "1d4/1d4/1d8"),
        ("bite 1d4, #APP 2d6", "1d4"),
        ("2 attacks, 1d4", "1d4/1d4"),
        ("SV D 12 W 13 P 14 B 15 S 16, Dmg 1d4", "1d4"),
    ],
)
def test_attacks(fields, attacks):
    troops = read(f"6 toads: AC 6, HD 2, {fields}, ML 8")
    assert (damage(troops), troops.creature.morale, troops.notes) == (attacks, 8, ())
    assert troops.left_over == ()


@pytest.mark.parametrize(
    ("fields", "expected", "left_over"),
    [
        ("HD 2, D 1d4 + 1 point of Strength", "HD 2, 1d4", "+ 1 point of Strength"),
        ("HD 2, D 1d8+1d6", "HD 2, 1d8", "1d8+1d6"),
        ("HD 2, D 1d4, plus 2d6 if it holds on", "HD 2, 1d4", "plus 2d6 if it holds on"),
        ("HD 2, D 1-4/2-8 + 2-12 if both hit", "HD 2, 1d4/2d4", "+ 2-12 if both hit"),
        ("HD 2, D 1-4 + paralysis for 3d6 rounds", "HD 2, 1d4", "+ paralysis for 3d6 rounds"),
        ("HD 2; D 1-4; spits for 2-8", "HD 2, 1d4", "spits for 2-8"),
        ("HD 2, #AT 1, D 1-8 (axe), 1-6 (club)", "HD 2, 1d8", "1-6 (club)"),
        ("HD 2, #At 2 claws/1 bite, Dam 1d4", "HD 2, 1d4", "2 claws/1 bite"),
        ("HD 2, Atk axe (1d8), sling (1d4)", "HD 2, 1d8", "sling (1d4)"),
        ("HD 2, D 1d4x10", "HD 2, 1d4", "1d4x10"),
        ("HD 2, carry 2d4 gold", "HD 2, 1d6", "carry 2d4 gold"),
        ("HD 2, warts 2d4", "HD 2, 1d6", "warts 2d4"),
        ("HD 2, #AT 3/2, D 1-8", "HD 2, 1d8", "3/2"),
        ("HD 5-12, D 1-4", "HD 5, 1d4", "5-12"),
        ("HD 3 to 5, D 1-4", "HD 3, 1d4", "to 5"),
        ("HD 2 (2d8), D 1-4", "HD 2, 1d4", "(2d8)"),
        ("HD 2, D 1-4, AC 2, HD 5, ML 11", "HD 2, 1d4", "AC 2, HD 5, ML 11"),
        ("HD 2, +2 to hit, D 1-4", "HD 2, 1d4", "+2 to hit"),
        ("HD 2, SV Fort +1, Ref +1", "HD 2, 1d6", "SV Fort +1, Ref +1"),
        ("HD 2 Night Smell: 20 yards", "HD 2, 1d6", "Night Smell: 20 yards"),
        ("HD 2, THAC0 18, AB +5", "HD 2, 1d6, THAC0 18", "+5"),
    ],
)
def test_a_figure_that_is_not_read_is_left_over(fields, expected, left_over):
    troops = read(f"6 toads: AC 6, {fields}")
    assert (figures(troops), troops.left_over) == (f"6 toads, AC 6, {expected}", (left_over,))


@pytest.mark.parametrize(
    ("fields", "expected", "noted"),
    [("HD 45 hp", "HD 10, 1d6", "45 hp"), ("F3", "HD 3, 1d6, THAC0 19", "level 3")],
)
def test_hit_dice_that_are_worked_out_are_noted(fields, expected, noted):
    troops = read(f"6 toads: AC 6, {fields}")
    assert figures(troops) == f"6 toads, AC 6, {expected}"
    assert noted in troops.notes[0]


@pytest.mark.parametrize(
    ("fields", "hit_points"),
    [
        ("HD 1, hp 3 each", (3,)),
        ("HD 1, hp 5, 4, 4, 2", (5, 4, 4, 2)),
        ("HD 2 (10hp)", (10,)),
        ("HD 2, 9 hp, 1d8", (9,)),
        ("HD 2, hp 9, 1d8", (9,)),
        ("HD 2, HP 2d8 (9)", (9,)),
        ("HD 1 hp", (1,)),
    ],
)
def test_hit_points(fields, hit_points):
    assert read(f"4 orcs, {fields}").hit_points == hit_points


@pytest.mark.parametrize("given", ["5, 4", "0", "10000", "3d6", "5, 4 (x2)"])
def test_hit_points_that_do_not_fit_are_left_over(given):
    troops = read(f"4 orcs, hp {given}")
    assert (troops.hit_points, troops.left_over) == ((), (f"hp {given}",))


@pytest.mark.parametrize(
    "block",
    [
        "3 gnolls (hp 9, 8, 7), leader AC 1",
        "3 gnolls, 2d4, leader AC 1, HD 5, hp 31",
        "3 gnolls (leader AC 1), ML 8",
        "3 gnolls: AC 5 (leader AC 1, HD 5), HD 2",
        "3 gnolls: AC 5, HD 2. Old Snagg: hp 31, ML 11",
        "3 gnolls: AC 5, hp 9, leader hp 31, ML 8",
    ],
)
def test_a_leaders_figures_are_not_the_troops(block):
    troops = read(block)
    assert figures(troops) == "3 gnolls, AC 5, HD 2, 2d4, ML 8"
    assert 31 not in troops.hit_points
    assert "AC 1" in troops.left_over[0] or "hp 31" in troops.left_over[0]
    assert "31" not in " ".join(troops.notes)


@pytest.mark.parametrize("fields", ["SZ M; ML 11", "ML 11 (steady)", "Diet: Flies Morale: 11"])
def test_an_advanced_blocks_morale_is_left_out(fields):
    troops = read(f"20 orcs: AC 6; {fields}")
    assert troops.creature.morale is None
    assert "not a 2d6 score" in troops.notes[0]


def test_an_acks_blocks_armour_counts_up_from_zero():
    troops = read("Mudling Dungeon Enc: Gang (2d4) Armor Class: 2 Hit Dice: 1 Damage: 1d4")
    assert troops.creature.ac == 7
    assert "ACKS" in troops.notes[0]


@pytest.mark.parametrize(
    "description",
    [
        "Sly and hairy hunters of the salt marshes, seldom seen.",
        "4’ long grey things that drop from the roofs of caves.",
        "Pale, eyeless diggers from below the hills. Attack on sight.",
        "Medium Fairy—Semi-Intelligent—Chaotic",
    ],
)
def test_a_description_under_the_title_is_not_the_name(description):
    troops = read(f"Fen Hag {description} Armour Class 6 [13] Hit Dice 2 Attacks 2 × claw (1d4)")
    assert figures(troops) == "1 Fen Hag, AC 6, HD 2, 1d4/1d4"


LABELLED = [
    (["AC", "Armor Class", "ARMOUR CLASS"], ["5", "5 [14]", "5 (chain)"]),
    (["HD", "Hit Dice"], ["3+1", "3 + 1*", "3+1 (14hp)"]),
    (["Dmg", "Damage", "DAMAGE/ATTACK"], ["2d4", "2-8", "2d4 or by weapon"]),
    (["THAC0", "THACO"], ["16", "16 [+3]"]),
    (["ML", "Morale"], ["9", "9 (11 at home)"]),
    (["MV", "Movement"], ["12", "120' (40')"]),
    (["Save", "SV"], ["F3", "D12 W13 P14 B15 S16 (3)"]),
    (["NA", "No. Appearing"], ["1d6 (3d10)", "2-12"]),
    (["TT", "Treasure Type"], ["D", "Nil"]),
]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.randoms(), st.sampled_from([" ", ": "]), st.sampled_from([", ", "; ", " ", " | ", "\n"]))
def test_order_spelling_and_punctuation_do_not_matter(random, mark, separator):
    fields = [random.choice(labels) + mark + random.choice(values) for labels, values in LABELLED]
    random.shuffle(fields)
    troops = read("7 Fen Hags: " + separator.join(fields))
    assert figures(troops) == "7 Fen Hags, AC 5, HD 3+1, 2d4, THAC0 16, ML 9"
    assert troops.left_over == ()
