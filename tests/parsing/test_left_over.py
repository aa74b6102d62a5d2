"""Every figure and creature in the text is used or left over, and what is ordinary is used."""

import re
from random import Random

import pytest

from bot.dice.source import SeededDice, TypedFaces
from bot.game.editions import monster_saves
from bot.game.settings import Settings
from bot.game.table import Table
from bot.game.weapons import Damage
from bot.parsing.lists import read_list
from bot.parsing.stat_blocks import holds_hit_points
from bot.refusal import RefusalError
from tests.game.helpers import listed
from tests.parsing.helpers import read
from tests.parsing.test_stat_blocks import BLOCKS


def read_all(text, faces="", appearing=False, **settings):
    dice = TypedFaces(faces, SeededDice(1)) if faces else SeededDice(1)
    table = Table(settings=Settings(**settings))
    return read_list(text, table, dice, appearing=appearing).troops


def summary(troops):
    one = troops.creature
    damage = "/".join(map(str, one.attacks))
    return f"{troops.count} {troops.name}, AC {one.ac}, HD {one.hd}, {damage}"


def read_whole(text, **options):
    [troops] = read_all(text, **options)
    assert troops.left_over == ()
    return troops


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1 sergeant (AC 4, F 3, hp 17, ML 9)", "1 sergeant, AC 4, HD 3, 1d6"),
        ("3 bog lurkers, AC 6, 2d8 hp, bite 1d6", "3 bog lurkers, AC 6, HD 2, 1d6"),
        ("10 town guards with chainmail (AC 5) and spears", "10 town guards, AC 5, HD 1, 1d8"),
        (
            "6 goblin guards with several spears each (AC 6, HD 1-1)",
            "6 goblin guards, AC 6, HD 1-1, 1d6",
        ),
        ("15 bandits (plate mail, shield, mace)", "15 bandits, AC 2, HD 1, 1d6"),
        ("3 Giant, Frost", "3 frost giants, AC 4, HD 10+1, 4d6"),
        ("2 Cat, Panther", "2 panthers, AC 4, HD 4, 1d4/1d4/1d8"),
        ("1 Cat, Sabre-toothed Tiger", "1 sabre-toothed tiger, AC 6, HD 8, 1d8/1d8/2d8"),
        ("fifteen goblins", "15 goblins, AC 6, HD 1-1, 1d6"),
        ("Twenty-five goblins", "25 goblins, AC 6, HD 1-1, 1d6"),
        ("sixty six goblins", "66 goblins, AC 6, HD 1-1, 1d6"),
        ("20 orcs, d8", "20 orcs, AC 6, HD 1, 1d8"),
        ("3 level 2 fighters, AC 4", "3 fighters, AC 4, HD 2, 1d6"),
    ],
)
def test_an_ordinary_line_is_read_whole(typed, expected):
    assert summary(read_whole(typed)) == expected


def test_a_block_with_its_own_figures_and_no_count_is_one_creature():
    block = "Orc leader: AC 2, HD 4, hp 15, #AT 1, D 3-8, ML 10"
    assert summary(read_whole(block, appearing=True)) == "1 Orc leader, AC 2, HD 4, 1d6+2"
    assert read_whole("orcs, AC 2", appearing=True, faces="3 4").count == 7


def test_several_with_a_class_are_each_their_own():
    foes = read_all(
        "Vorn (F6, AC 2, hp 33, D 1d8+2), Zed (MU6, AC 9, hp 15, D 1d4) "
        "and Slink (T6, AC 6, hp 16, D 1d6)"
    )
    assert [(summary(one), one.hit_points) for one in foes] == [
        ("1 Vorn, AC 2, HD 6, 1d8+2", (33,)),
        ("1 Zed, AC 9, HD 6, 1d4", (15,)),
        ("1 Slink, AC 6, HD 6, 1d6", (16,)),
    ]


def test_a_space_in_a_class_and_level_changes_nothing():
    spaced, joined = (read(f"1 sergeant (AC 4, {code}, hp 17, ML 9)") for code in ("F 3", "F3"))
    assert spaced == joined
    assert spaced.creature.traits.saves_as == ("fighter", 3)


def test_a_level_goes_with_the_class_in_the_name():
    clerics = read_whole("2 clerics (level 3), AC 4").creature
    assert next(iter(monster_saves(clerics, "bx").values())) == 11


@pytest.mark.parametrize("row", ["7-8: ", "7-8 ", "7: ", "7. ", "7 "])
def test_the_number_of_a_tables_row_is_no_count(row):
    troops = read_whole(f"{row}1d6 Hobgoblins AC 6", faces="4", appearing=True)
    assert summary(troops) == "4 Hobgoblins, AC 6, HD 1+1, 1d8"


def test_a_leader_with_a_class_is_asked_about():
    with pytest.raises(RefusalError, match=r"fighter.*armour class") as refusal:
        read_all("30 goblins led by a 4th level fighter")
    assert [*map(summary, read_all(f"30 goblins led by {refusal.value.example}"))] == [
        "30 goblins, AC 6, HD 1-1, 1d6",
        "1 fighter, AC 6, HD 4, 1d6",
    ]


def test_what_follows_a_gaze_is_not_the_bites():
    hag = read_whole("1 rock hag: AC 5, HD 4, #At 1 bite + gaze, Dam 1d4 + petrification").creature
    assert (hag.attacks, hag.traits.riders) == ((Damage(1, 4),), ())
    assert hag.traits.reminders == ("gaze (petrification)",)


@pytest.mark.parametrize(("mark", "banes"), [("‡", ("magic",)), ("†", ("silver", "magic"))])
def test_basic_fantasys_daggers(mark, banes):
    block = f"1 ash walker*: AC 16 {mark}, HD 4*, #At 1 fist, Dam 1d8, Ml 12"
    troops = read_whole(block, armour="ascending-11")
    assert (troops.creature.traits.harmed_only_by, troops.unused) == (banes, ())


def test_typed_attacks_replace_the_listed_ones_whole():
    sprite = read_whole("2 sprites: AC 15, HD 1, #At 1 spear, Dam 1d6", armour="ascending-11")
    traits = sprite.creature.traits
    assert (sprite.creature.attacks, traits.attack_names) == ((Damage(1, 6),), ("spear",))
    assert traits.riders == ()


@pytest.mark.parametrize(
    ("name", "trait"), [("owl bear", "hug"), ("hydra", "hp_a_head"), ("stone giant", "missiles")]
)
def test_what_belongs_to_the_listed_attacks_goes_with_them(name, trait):
    assert getattr(read(f"1 {name}, AC 2").creature.traits, trait)
    assert getattr(read(f"1 {name}, D 1d4").creature.traits, trait) is None


def test_a_block_keeps_the_rest_of_the_listing():
    typed = read("1 stone giant: AC 2, Att 1 × club (3d6) or 1 × boulder (3d6)").creature.traits
    usual = listed("stone giant").traits
    assert (typed.missiles, typed.move, typed.xp) == ((Damage(3, 6),), usual.move, usual.xp)


def test_mounted_archers():
    archers = read_whole("20 mounted archers").creature
    assert (archers.ac, archers.morale) == (9, 9)


def test_two_names_with_one_block_are_asked_about():
    with pytest.raises(RefusalError, match="one or two") as refusal:
        read_all("Hans and Franz, AC 5")
    both = read_all(refusal.value.example)
    assert [(one.name, one.creature.ac) for one in both] == [("Hans", 5), ("Franz", 5)]


def test_a_dotless_i_is_no_error():
    assert len(read("1 f\N{LATIN SMALL LETTER DOTLESS I}ve-headed hydra").creature.attacks) == 5


def test_one_of_a_listed_kind_may_have_a_name():
    smaug = read_whole("Smaug the red dragon")
    assert (smaug.count, smaug.name, smaug.individual) == (1, "Smaug", True)
    assert smaug.creature == listed("red dragon")
    assert [one.name for one in read_all("200 orcs led by a red dragon")] == ["orcs", "red dragon"]


@pytest.mark.parametrize(
    ("typed", "left_over"),
    [
        ("20 orcs 12", "12"),
        ("20 orcs (2)", "2"),
        ("20 orcs with 2 ladders", "with 2 ladders"),
        ("20 orcs with two ladders", "with two ladders"),
        ("20 orcs riding wolves", "riding wolves"),
        ("20 orcs (ogres)", "ogres"),
        ("20 orcs/goblins", "goblins"),
        ("20 orcs with a shaman", "with a shaman"),
        ("20 orcs in studded leather", "studded leather"),
    ],
)
def test_a_name_holds_no_figure_equipment_or_second_creature(typed, left_over):
    troops = read(typed)
    assert (troops.name, len(troops.left_over)) == ("orcs", 1)
    assert left_over in troops.left_over[0]


@pytest.mark.parametrize(
    ("field", "feet"),
    [
        ("MV 120' (40')", 40),
        ("MV 90'", 30),
        ('Move 12"', 40),
        ("Move 9", 30),
        ("Movement: 40'", 40),
        ("Speed 30 ft.", 30),
        ("MV 90’ (30’) / 240’ (80’) flying", 80),
        ("MV 60' (20'), swim 120' (40')", 20),
        ("Mv 20' Fly 60' (10')", 60),
        ("Mv 20' Unarmored 30' Swim 40'", 20),
        ('MV 3"/18"', 60),
        ('MV 6"//15"', 20),
        ("Move 3 (fly 24)", 80),
        ("MV 6, Fl 18 (C)", 60),
    ],
)
def test_movement_is_feet_a_round_on_land_or_in_the_air(field, feet):
    assert read_whole(f"1 gaunt: AC 6, {field}, ML 8").creature.traits.move == feet


def test_basic_fantasy_gives_feet_a_round_even_in_thirties():
    assert read("1 gaunt: AC 14, Mv 30'", armour="ascending-11").creature.traits.move == 30


@pytest.mark.parametrize(
    ("field", "spells"),
    [
        ("Spells: Sleep, hold person", ("sleep", "hold person")),
        ("spells: 2 × web, light (x2)", ("web", "web", "light", "light")),
        ("Spells: 1st: sleep, shield; 2nd: web", ("sleep", "shield", "web")),
        ("Spells: 1st—light 2nd—silence 15' radius", ("light", "silence 15' radius")),
        ("Spells: Level 1: sleep Level 2: web and zork's gloom", ("sleep", "web", "zork's gloom")),
        ("1st: sleep; 2nd: web", ("sleep", "web")),
    ],
)
def test_spells_are_kept_and_are_secret(field, spells):
    troops = read_whole(block := f"Zed: MU4, AC 9, {field}, ML 8")
    assert (troops.creature.traits.spells, troops.creature.morale) == (spells, 8)
    assert troops.is_secret
    assert holds_hit_points(block)


@pytest.mark.parametrize(
    "text",
    ["1 spell thief, AC 5", "1 orc, Save: Death 12, Wands 13, Para 14, Breath 15, Spells 16"],
)
def test_a_mere_mention_of_spells_is_no_secret(text):
    assert not holds_hit_points(text)


def test_a_defence_after_the_spells_is_no_spell():
    traits = read_whole("1 hag, AC 5, Spells: sleep, immune to fire").creature.traits
    assert (traits.spells, traits.elements) == (("sleep",), (("fire", "immune"),))


@pytest.mark.parametrize(
    ("text", "person"),
    [
        ("Vorn (F6, AC 2)", True),
        ("2 clerics (level 3), AC 4", True),
        ("2 gaunts, AC 6, HD 2, Save F2", False),
        ("2 gaunts, AC 6, level 2", False),
    ],
)
def test_anyone_with_a_class_and_level_is_a_person(text, person):
    assert read(text).creature.traits.person is person


# No block holds 173 or 3d7, and none is of ogres.
FIGURES = ["173", "3d7", "(173)", "+173", "3d7 fire", "Zork: 173", "with 173 torches"]
CREATURES = ["173 ogres", "and an ogre", "with two ogres", "(3d7 ogres)", "led by an ogre"]
# The labels of these blocks that the manual lists as ignored, and as far as each may reach.
UNDER_AN_IGNORED_LABEL = re.compile(
    r"(?i)\b(?:al|alignment|size|na|enc|appearing|frequency|lair|type|hoard|special|modes)\b(?:.(?!\b"
    r"(?:ac|hd|armor|mv|thac0|dice|attacks|move)\b))*$"
)


def is_accounted_for(before, stray, after):
    try:
        kinds = read_all(f"{before}{stray}{after}")
    except RefusalError:
        return True
    mark = "ogre" if stray in CREATURES else re.search("173|3d7", stray)[0]
    if any(mark in words for one in kinds for words in one.left_over):
        return True
    if stray in CREATURES:
        return any(one.name.startswith("ogre") for one in kinds)
    shown = [(summary(one), one.hit_points, one.unused, one.creature.traits) for one in kinds]
    shown += [str(one.count_roll.expression) for one in kinds if one.count_roll]
    return mark in str(shown) or bool(UNDER_AN_IGNORED_LABEL.search(before))


def test_a_stray_figure_or_a_second_creature_is_never_silently_dropped():
    random, lost = Random(1), []
    for block in random.choices(list(BLOCKS), k=2000):
        gaps = [*(gap.start() for gap in re.finditer(r"[,;]? ", block)), len(block)]
        place, stray = random.choice(gaps), random.choice(FIGURES + CREATURES)
        before = block[:place] + random.choice([" ", ", ", "; "])
        if not is_accounted_for(before, stray, block[place:]):
            lost.append(f"{before}{stray}{block[place:]}")
    assert lost == []


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Owlbear AC 5, HD 5, Att 2 claws 1 bite, Dmg 1-8/1-8/1-8", "AC 5, HD 5, 1d8/1d8/1d8"),
        ("1 grue AC 5, HD 5, Att 2 claws 1 bite, Dmg 1-4/1-10", "AC 5, HD 5, 1d4/1d4/1d10"),
        ("2 ghouls AC 6 HD 2 3 attacks 1-3 each plus paralysis ML 9", "AC 6, HD 2, 1d3/1d3/1d3"),
        ("ghast AC 4 HD 4 3 attacks 1d4 each", "AC 4, HD 4, 1d4/1d4/1d4"),
        ("1 grue AC 4, HD 4, claw/claw/bite 1d6/1d6/1d10", "AC 4, HD 4, 1d6/1d6/1d10"),
        ("1 grue AC 4, HD 4, Att claw/claw/bite 1d6/1d6/1d10", "AC 4, HD 4, 1d6/1d6/1d10"),
        ("1 grue AC 4, HD 4, sword/axe 1d8", "AC 4, HD 4, 1d8"),
        ("1 grue AC 4, HD 4, 3 attacks 1-3 each", "AC 4, HD 4, 1d3/1d3/1d3"),
        ("150 orks", "AC 6, HD 1, 1d6"),
    ],
)
def test_attacks_that_are_typed_without_commas_are_read(typed, expected):
    assert summary(troops := read_whole(typed)).endswith(expected)
    assert "claw" not in str(troops.unused)
    assert ("paralysis" in typed) == (troops.creature.traits.riders == (("paralysis",),) * 3)


def test_more_named_attacks_than_dice_are_left_over():
    assert read("1 grue AC 4 HD 2, claw/claw/bite 1d6/1d10").left_over == ("claw/claw/bite",)
