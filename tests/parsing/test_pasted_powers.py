"""What a pasted block says of riders and powers, and that the rest of it is named."""

import pytest

from bot.game.creature import Breath, Paralysis, Poison, Regeneration
from bot.game.weapons import Damage
from cogs.common.figures import attacks
from tests.parsing.helpers import read, said


def asp(fields):
    return read(f"2 asps: AC 6, HD 2, {fields}")


@pytest.mark.parametrize(
    ("fields", "routine"),
    [
        ("Att 2 × claw (1d3 + paralysis), 1 × bite (1d6)", "2 × claw 1d3 + paralysis, bite 1d6"),
        ("#AT 3; D 1-3/1-3/1-3 + paralysis", "3 × 1d3 + paralysis"),
        ("#AT 2; D 1-3/1-6; SA paralyzation", "1d3 + paralysis, 1d6 + paralysis"),
        ("#At 2 claws/1 bite, Dam 1-3 all + paralysis", "3 × claw 1d3 + paralysis"),
        ("#At 2 claws/1 sting, Dam 1d4/1d4/1d4 + poison", "2 × claw 1d4, sting 1d4 + poison"),
        ("Atk sting (1d4), claw (1d6); Special: poison", "sting 1d4 + poison, claw 1d6"),
        ("#AT 1, D 1-4, poison", "1d4 + poison"),
        ("#AT 1 bite + poison, D 1-4", "bite 1d4 + poison"),
        ("Att bite (1d4), venom", "bite 1d4 + poison"),
        ("D 1d4 plus poison, save or die", "1d4 + poison"),
        ("D by weapon + poison", "1d6 + poison"),
        ("Att 1 × touch (energy drain)", "touch: energy drain"),
        ("D 1d6 + 1 level", "1d6 + energy drain"),
        ("#AT 8, D paralysis", "8 × hit: paralysis"),
        ("Att bite (1d10 + petrification), gaze (petrification)", "bite 1d10 + petrification"),
        ("#At 1 bite/1 gaze, Dam 1d10/petrification", "bite 1d10"),
        ("Att 2 × claw (1d8 + hug)", "2 × claw 1d8 + hug"),
        ("Att 1 × touch (drains 1d4 Str)", "touch: drains 1d4 str"),
        ("D 1-4; SD immune to poison", "1d4"),
        ("D 1-4; SA poison gas", "1d4"),
        ("D 1-4; SA spits poison", "1d4"),
        ("#AT 0, D nil", "hit: no damage"),
    ],
)
def test_attacks_keep_their_riders(fields, routine):
    assert ", ".join(attacks(asp(fields).creature)) == routine
    assert asp(fields).left_over == ()


@pytest.mark.parametrize(
    ("fields", "trait", "expected"),
    [
        ("D 1d4 + poison", "poison", Poison(deadly=False)),
        ("Att bite (1d4, save vs poison or die)", "poison", Poison(deadly=True)),
        ("D 1d4; Special: lethal poison (+2 save)", "poison", Poison(True, None, 2)),
        ("D 1d4 + poison (save vs death or be sick)", "poison", Poison(deadly=False)),
        (
            "D 1d4 + poison. Poison: Brings death in 1d4 turns (save with +2 bonus).",
            "poison",
            Poison(True, Damage(1, 4), 2),
        ),
        (
            "D 1d3 + paralysis. Paralysis: Lasts 1d6 turns. Elves are immune.",
            "paralysis",
            Paralysis(Damage(1, 6), spares_elves=True),
        ),
        ("D 1d8 + drain 2 levels", "drains", 2),
        ("Att bite (1d6) or 1 × breath (3d6)", "breath", Breath(Damage(3, 6))),
        (
            "Special: breathes fire (2d6, 3/day)",
            "breath",
            Breath(Damage(2, 6), None, "fire", uses=3),
        ),
        ("Special: regenerate (3hp/round)", "regeneration", Regeneration(3)),
        ("SD silver or magic weapons to hit", "harmed_only_by", ("silver", "magic")),
        ("Special: +1 or better weapon to hit", "harmed_only_by", ("magic",)),
        ("SD immune to sleep and charm", "immune_to", ("asleep", "charmed")),
        ("Type: Undead", "undead", True),
        ("NA 2d4, Undead", "undead", True),
        ("TT B. Undead. Regenerates 3hp per round", "undead", True),
        ("TT B. Undead. Regenerates 3hp per round", "regeneration", Regeneration(3)),
        ("NA 2d4, regenerate (2hp/round)", "regeneration", Regeneration(2)),
        ("#At 1 bite/1 gaze, Dam 1d10/petrification", "reminders", ("gaze (petrification)",)),
        ("#At 2 paws/1 nip + 1 hug, Dam 1d4/1d4/1d8 + 2d8", "reminders", ("hug (2d8)",)),
        ("SD immune to fire", "elements", (("fire", "immune"),)),
        ("immune to cold, acid and sleep", "elements", (("cold", "immune"), ("acid", "immune"))),
        ("D 1d4. Hide: Unharmed by gas.", "elements", (("gas", "immune"),)),
        ("SD immune to normal fire", "elements", (("fire", "immune unless magical"),)),
        ("SD immune to lightning but not to fire", "elements", (("lightning", "immune"),)),
        ("#At 2 claws + 1 hug, Dam 1d8/1d8", "reminders", ("hug",)),
    ],
)
def test_the_terms_of_a_power(fields, trait, expected):
    assert getattr(asp(fields).creature.traits, trait) == expected
    assert asp(fields).left_over == ()


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("ghoul", "#AT 3, D 1-3/1-3/1-3 + special"),
        ("ghoul", "Att 2 × claw (1d3 + paralysis), 1 × bite (1d3 + paralysis)"),
        ("wight", "#AT 1, D special"),
        ("black dragon", "Att [2 × claw (1d4+1), 1 × bite (2d10)] or breath"),
    ],
)
def test_a_listed_monsters_own_block_changes_nothing(name, fields):
    assert read(f"1 {name}: {fields}").creature == read(name).creature


@pytest.mark.parametrize(
    ("fields", "reminders"),
    [
        ("SA tongue", ("tongue",)),
        ("SA spells", ("spells",)),
        ("SA tongue, surprise on 1-3; SD camouflage", ("tongue", "surprise on 1-3", "camouflage")),
        ("SA paralysis, tongue; SD nil", ("tongue",)),
        (
            "SD blends into any stone wall or floor when it is still",
            ("blends into any stone wall or floor…",),
        ),
    ],
)
def test_a_special_that_the_bot_does_not_play_is_a_reminder(fields, reminders):
    troops = asp(f"D 1d4; {fields}")
    assert troops.creature.traits.reminders == reminders
    assert (troops.unused, troops.left_over) == ((), ())


def test_the_description_after_a_special_is_no_reminder():
    assert asp("SA tongue. They lurk, waiting").creature.traits.reminders == ("tongue",)


def test_a_reminder_that_the_list_has_is_told_once():
    assert read("1 blink dog, SA blink").creature == read("blink dog").creature


def test_attacks_without_damage_say_what_is_missing():
    troops = asp("#AT 2")
    assert troops.left_over == ("#AT 2",)
    assert "no dice for their damage" in troops.notes[0]
    assert "“#AT 2, D 1d6”" in troops.notes[0]
    mended = asp("#AT 2, D 1d6")
    assert (mended.creature.attacks, mended.left_over) == ((Damage(1, 6),) * 2, ())


def test_damage_may_say_that_it_is_at_least_one():
    troops = asp("D 1d4-2 (minimum of 1), ML 7")
    assert (troops.creature.attacks, said(troops)) == ((Damage(1, 4, -2),), "")


def test_any_dragon_breathes_its_hit_points():
    assert read("1 ash dragon: AC 2, Att bite (2d10) or breath").creature.traits.breath.uses == 3


FIELDS = [
    *("AC 6", "HD 2", "hp 9", "Att 1 × bite (1d4 + poison)", "#AT 2; D 1-4/1-6", "THAC0 17"),
    *("SV D8 W9 P10 B13 S12", "Save F2", "ML 8", "XP 25", "SA paralysis", "Level 3", "AB +2"),
]


@pytest.mark.parametrize(
    "form", ["{}, zork grue", "{}; zork grue", "{} (zork grue)", "{}. Zork grue", "{} Zork: grue"]
)
def test_words_that_mean_nothing_are_named_wherever_they_stand(form):
    for field in FIELDS:
        troops = read(f"2 orcs: {form.format(field)}, MV 12")
        assert "zork" in f"{said(troops)} {troops.creature.traits}".lower(), field


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ("MV 12, AL C, TT D, NA 2d4", "AL TT NA"),
        ("ML 8 (9 with leader)", "9 with leader"),
        ("D 1d6 or by weapon", "or by weapon"),
        ("Att bite (1d6) or 1 × spit (2d4)", "spit (2d4)"),
        ("D 1-4; Notes: surprise on 1-3", "surprise on 1-3"),
        ("D 1-4; SA tongue. They lurk, waiting", "They lurk"),
        ("Att 2 kicks (1d4) and weapon", "weapon"),
        ("D by weapon", "by weapon"),
        ("XP 65 + 2/hp", "2/hp"),
    ],
)
def test_what_is_not_used_is_named(fields, named):
    assert named in " ".join(asp(fields).unused)
    assert asp(fields).left_over == ()


def test_what_follows_too_many_fields_is_left_over_and_kept_secret():
    troops = asp("AL C, " * 60 + "Spells: sleep")
    assert troops.left_over[0].endswith("Spells: sleep")
    assert troops.is_secret
