"""The list of monsters, held against its data and read as a GM names them."""

import csv
from operator import itemgetter
from pathlib import Path

import msgspec
import pytest

from bot.dice.source import SeededDice
from bot.game.bestiary import fit
from bot.game.creature import (
    Breath,
    Creature,
    HitDice,
    Paralysis,
    Poison,
    Regeneration,
    Traits,
    hit_points,
    roll_hit_points,
    worth,
)
from bot.game.data import rows
from bot.game.weapons import NO_DAMAGE, Damage
from bot.game.words import plural
from bot.refusal import RefusalError
from tests.game.helpers import listed
from tests.parsing.helpers import read

ROWS = rows("monsters", dict)


def test_no_monster_is_missing():
    assert len(ROWS) == 233


@pytest.mark.parametrize("row", ROWS, ids=itemgetter("name"))
def test_each_row_has_its_figures_by_its_name_and_its_plural(row):
    creature = read(row["name"]).creature
    traits = creature.traits
    assert read(f"2 {plural(row['name'])}").creature == creature
    assert (creature.ac, traits.always_hit) == (row.get("ac", 9), "ac" not in row)
    assert str(creature.hd) == row["hd"].replace("1/2", "½")
    assert (creature.listed_thac0, creature.morale) == (row["thac0"], row.get("morale"))
    assert (list(traits.saves), worth(creature)) == (row["saves"], row["xp"])
    assert creature.hd.fixed == row.get("fixed_hp")
    stored = msgspec.json.encode(creature)
    assert msgspec.json.decode(stored, type=Creature) == creature
    assert len(stored) < 1100


RELEASED = (Path(__file__).parents[1] / "data" / "format-1-troops.csv").read_text().splitlines()


@pytest.mark.parametrize("row", list(csv.DictReader(RELEASED)), ids=itemgetter("name"))
def test_the_first_releases_troops_keep_their_figures(row):
    one = read(f"2 {row['name']}").creature
    hd, damage = str(one.hd).replace("½", "1/2"), "/".join(map(str, one.attacks))
    figures = [row["name"], one.ac, hd, one.listed_thac0, damage, one.morale]
    assert list(map(str, figures)) == list(row.values())


def test_every_wandering_monster_is_listed():
    names = {name for row in rows("wandering", dict) for name in row.get("one_of", ())}
    assert len(names) > 50
    assert names <= {row["name"] for row in ROWS}


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("owlbear", "owl bear"),
        ("wolves", "wolf"),
        ("doppelganger", "doppelgänger"),
        ("gray ooze", "grey ooze"),
        ("Yellow Mold", "yellow mould"),
        ("saber-toothed tigers", "sabre-toothed tiger"),
        ("hell hounds", "hellhound"),
        ("dragon, red", "red dragon"),
        ("Dragon (Red)", "red dragon"),
        ("young red dragon", "red dragon"),
        ("Elemental, Air (Lesser)", "lesser air elemental"),
        ("Spider, Giant (Black Widow)", "black widow"),
        ("Lycanthrope, Werewolf", "werewolf"),
        ("scorpions", "giant scorpion"),
        ("orc archers", "orc"),
        ("goblin shaman", "goblin"),
        ("wolf pack", "wolf"),
        ("wolves of the north", "wolf"),
        ("shadow knights", "heavy horseman"),
        ("medium spearmen", "light footman"),
        ("skeleton horses", "skeleton"),
        ("7-headed hydra", "hydra"),
    ],
)
def test_a_name_as_people_type_it(name, kind):
    assert fit(name).kinds == (kind,)


@pytest.mark.parametrize(
    "name", ["wolf spiders", "wolf moss", "goblin sharks", "horse flies", "dogs", "monsters"]
)
def test_a_listed_word_does_not_make_it_that_kind(name):
    assert listed(name) is None


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("giant spider", "black widow, crab spider or tarantella"),
        ("2 dragons", "red dragon"),
        ("fire elemental", "lesser fire elemental"),
        ("3 giants", "hill giant"),
    ],
)
def test_a_name_that_fits_several_asks_which(typed, choices):
    with pytest.raises(RefusalError) as refusal:
        read(typed)
    assert choices in refusal.value.cause
    assert read(refusal.value.example).creature.traits.listed


@pytest.mark.parametrize(
    "typed",
    [
        *("7-headed hydra", "7 headed hydra", "a seven-headed hydra", "hydra with 7 heads"),
        *("hydra, 7 heads", "hydra (7 HD)", "1 hydra, HD 7"),
    ],
)
def test_a_hydra_has_a_bite_and_eight_hit_points_a_head(typed):
    troops = read(typed)
    assert (troops.count, troops.creature.attacks) == (1, (Damage(1, 10),) * 7)
    assert (
        hit_points(troops.creature.hd) == roll_hit_points(troops.creature.hd, SeededDice(1)) == 56
    )


def test_of_those_that_differ_only_in_hit_dice_it_takes_the_least_and_says_so():
    troops = read("vampire")
    assert troops.creature.hd == HitDice(7)
    assert troops.notes == ("The list's vampire has 7 to 9 Hit Dice: I took the least.",)


@pytest.mark.parametrize(
    ("name", "trait", "expected"),
    [
        ("ghoul", "riders", (("paralysis",),) * 3),
        ("ghoul", "paralysis", Paralysis(Damage(2, 4), True, True)),
        ("crab spider", "poison", Poison(True, Damage(1, 4), 2)),
        ("giant centipede", "poison", Poison(deadly=False)),
        ("spectre", "drains", 2),
        ("wight", "harmed_only_by", ("silver", "magic")),
        ("red dragon", "breath", Breath(element="fire", uses=3)),
        ("sea dragon", "breath", Breath(outcome="dead", element="poison", uses=3)),
        ("gorgon", "breath", Breath(outcome="petrified")),
        ("hellhound", "breath", Breath(Damage(3, 6), None, "fire", True, None, 2)),
        ("troll", "regeneration", Regeneration(3, 3, returns=True)),
        ("basilisk", "reminders", ("gaze (petrification)",)),
        ("manticore", "missiles", (Damage(1, 6),) * 6),
    ],
)
def test_powers(name, trait, expected):
    assert getattr(listed(name).traits, trait) == expected


def test_odd_attacks():
    assert listed("wight").attacks == listed("shrieker").attacks == (NO_DAMAGE,)
    assert [listed(name).is_harmless for name in ("shrieker", "wight")] == [True, False]
    assert str(listed("dragon turtle").attacks[-1]) == "1d6×10"


@pytest.mark.parametrize(
    ("hd", "stars", "xp"),
    [("1-1", 0, 5), ("1", 0, 10), ("2", 1, 25), ("6+3", 1, 650), ("10", 2, 2300), ("30", 1, 9000)],
)
def test_worth_by_hit_dice_and_stars(hd, stars, xp):
    assert worth(Creature(9, HitDice.written(hd), traits=Traits(stars=stars))) == xp
