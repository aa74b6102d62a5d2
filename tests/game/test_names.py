"""Names in any case, singular or plural, whole or in part."""

from types import SimpleNamespace

import msgspec
import pytest

from bot.game.data import rows
from bot.game.words import find, noun_for, pick, plural, read_name, singular
from bot.refusal import RefusalError

FORCES = [SimpleNamespace(name=name) for name in ("Orc archers", "Orc", "Elf archers")]


@pytest.mark.parametrize(
    ("many", "one"),
    [
        ("wolves", "wolf"),
        ("Men-at-arms", "Man-at-arms"),
        ("zombies", "zombie"),
        ("harpies", "harpy"),
        ("liches", "lich"),
        ("cyclops", "cyclops"),
        ("medusae", "medusa"),
        ("pegasuses", "pegasus"),
        ("battle axes", "battle axe"),
    ],
)
def test_singular(many, one):
    assert singular(many) == singular(one) == one


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("hydra (5 HD)", "hydras (5 HD)"),
        ("djinni (lesser)", "djinn (lesser)"),
        ("cyclops", "cyclopes"),
        ("pegasus", "pegasi"),
        ("woolly rhinoceros", "woolly rhinoceroses"),
        ("stegosaurus", "stegosauruses"),
        ("triceratops", "triceratops"),
        ("devil swine", "devil swine"),
        ("orc with bows", "orcs with bows"),
        ("Lizard Man", "Lizard Men"),
        ("ORC", "ORCS"),
        ("sphinx", "sphinxes"),
    ],
)
def test_one_and_several(one, several):
    assert plural(one) == plural(several) == several
    assert singular(one) == singular(several) == one


def test_every_monster_is_singular_and_its_plural_reads_back():
    names = [row.name for row in rows("monsters", msgspec.defstruct("Row", ["name"]))]
    assert [singular(name) for name in names] == names
    assert [singular(plural(name)) for name in names] == names
    assert {name for name in names if plural(name) == name} == {
        "devil swine",
        "giant bass",
        "giant catfish",
        "giant rockfish",
        "triceratops",
    }


@pytest.mark.parametrize(
    ("typed", "name"), [("orc", "Orc"), ("ORCS", "Orc"), ("elf", "Elf archers")]
)
def test_a_whole_name_wins_over_a_part(typed, name):
    assert find(typed, FORCES).name == name


def test_a_part_that_fits_two_names_asks_which():
    with pytest.raises(RefusalError, match="Orc archers or Elf archers"):
        find("archers", FORCES)


def named(*names):
    return [SimpleNamespace(name=name) for name in names]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("owlbear", "Owl Bear"),
        ("owl-bears", "Owl Bear"),
        ("hob goblin", "hobgoblin"),
        ("men at arms", "man-at-arms"),
        ("lizardmen", "lizard man"),
        ("doppelganger", "doppelgänger"),
        ("hydra 5 hd", "hydra (5 HD)"),
        ("dartagnan", "D’Artagnan"),
        ("orc12", "orc 12"),
        ("orcs with bows", "orcs with bow"),
        ("🐺", "🐺"),
    ],
)
def test_spaces_hyphens_and_accents_make_no_difference(typed, name):
    assert find(typed, named("Brunn", name), whole=True).name == name


@pytest.mark.parametrize("typed", ["orc 1-2", "orc 1, 2", "bear", "-", ""])
def test_what_names_nobody(typed):
    assert find(typed, named("orc 12", "bugbear", "...")) is None


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Brnun", "Brunn"),
        ("isolde", "Ysolde the Grey"),
        ("ork", "orc"),
        ("ocrs", "orcs"),
        ("ocr 2, Brun and ogr", "orc 2, Brunn and ogre"),
        ("owlbaer", "Owl Bear"),
        ("troll", "/foes add"),
        ("roc", "/foes add"),
        ("7", "/foes add"),
    ],
)
def test_the_advice_is_the_nearest_name_or_else_the_remedy(typed, advice):
    known = named("Brunn", "Ysolde the Grey", "ogre", "orc", "Owl Bear")
    with pytest.raises(RefusalError) as refused:
        pick(typed, known, "foe", "/foes add")
    assert refused.value.example == advice


def test_a_name_is_one_printable_line():
    assert read_name(" Old\n\u202eTam\ud800 ") == "Old Tam"


def test_a_lettered_force_of_one_is_singular():
    assert [noun_for(count, "wolves B") for count in (1, 2)] == ["wolf B", "wolves B"]
