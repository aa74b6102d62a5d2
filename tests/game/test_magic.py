"""Who is offered which spell, and a horde held against the same foes with numbers."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from bot.dice.source import SeededDice
from bot.game.casting import Casting, apply_spell
from bot.game.character import Character
from bot.game.creature import Creature, HitDice, Traits
from bot.game.foe import Band, Foe, Horde
from bot.game.spells import SPELLBOOK, has_a_spell_left, read_spell_name, spell_named, spells_left
from bot.game.table import Table
from bot.game.turning import may_turn, roll_turning
from bot.refusal import RefusalError


def character(character_class, level):
    return Character("Ann", character_class, level, 9, 5, 5)


def test_turning_is_offered_to_a_cleric_who_faces_the_undead():
    ghoul = Foe("ghoul 1", "ghoul", 8, 8, Creature(6, traits=Traits(undead=True)))
    assert may_turn(character("cleric", 1), Table(foes=(ghoul,)))
    assert not may_turn(character("fighter", 1), Table(foes=(ghoul,)))
    assert not may_turn(character("cleric", 1), Table(foes=(replace(ghoul, status="fled"),)))


@pytest.mark.parametrize(
    ("character_class", "level", "edition", "highest"),
    [
        ("fighter", 9, "bx", 0),
        ("cleric", 1, "bx", 0),
        ("cleric", 2, "bx", 1),
        ("cleric", 6, "bx", 4),
        ("magic-user", 1, "bx", 1),
        ("elf", 5, "bx", 3),
        ("cleric", 1, "1e", 5),
        ("illusionist", 1, "bx", 6),
    ],
)
def test_the_highest_spell_that_someone_with_no_list_can_cast(
    character_class, level, edition, highest
):
    left = spells_left(who := character(character_class, level), edition)
    assert max((spell.level for spell in left), default=0) == highest
    assert has_a_spell_left(who, edition) == bool(highest)


def test_the_book_has_106_spells_and_their_reverses():
    assert sum(not spell.reverse_of for spell in SPELLBOOK) == 106
    assert spell_named("hold person", {"elf": 5}).level == 3
    assert spell_named("hold person", {"fighter": 5}).level == 2


@pytest.mark.parametrize(
    "name", ["wall of force", "fire shield", "cure critical wounds", "protection from good", "fear"]
)
def test_a_spell_of_another_book_is_no_slip(name):
    assert read_spell_name(name) == name


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("slep", "sleep"),
        ("wbe", "web"),
        ("magic misile", "magic missile"),
        ("cure serious", "cure serious wounds"),
    ],
)
def test_a_near_miss_is_refused_with_the_suggestion(typed, meant):
    with pytest.raises(RefusalError) as refused:
        read_spell_name(typed)
    assert refused.value.example == meant


def both_ways(seed, traits):
    """The same foes, with numbers and as hordes."""
    chance = random.Random(seed)
    kinds = {
        kind: (
            Creature(7, HitDice(chance.randint(0, 5), chance.randint(0, 1)), traits=traits),
            chance.randint(1, 9),
        )
        for kind in ("imp", "hag", "ape")
    }
    numbered = (
        Foe(f"{kind} {number}", kind, 6, 6, creature)
        for kind, (creature, count) in kinds.items()
        for number in range(count)
    )
    hordes = (
        Horde(kind, creature, (Band(count, 6, 6),)) for kind, (creature, count) in kinds.items()
    )
    return Table(foes=tuple(numbered)), Table(hordes=tuple(hordes))


def census(table):
    counts = Counter()
    for foe in table.all_foes:
        counts[foe.kind, foe.hp, foe.hp and foe.status] += foe.count
    return counts


@pytest.mark.parametrize("title", ["sleep", "magic-missile"])
def test_a_spell_does_to_a_horde_what_it_does_to_numbered_foes(title):
    for seed in range(60):
        casting = Casting(spell_named(title, {}), None, 11)
        numbered, hordes = (
            apply_spell(one, casting, SeededDice(seed))[0] for one in both_ways(seed, Traits())
        )
        assert census(numbered) == census(hordes)


def test_sleep_spends_no_more_than_its_roll_and_leaves_nobody_who_would_fit():
    for seed in range(100):
        table, _ = both_ways(seed, Traits())
        table, report = apply_spell(
            table, Casting(spell_named("sleep", {}), None, 1), SeededDice(seed)
        )
        lesser = [foe for foe in table.foes if str(foe.creature.hd) not in ("4+1", "5", "5+1")]
        costs = {
            status: [max(1, foe.creature.hd.whole) for foe in lesser if foe.status == status]
            for status in ("asleep", "standing")
        }
        left = report.reach.total - sum(costs["asleep"])
        assert 0 <= left < min(costs["standing"], default=99)
        assert max(costs["asleep"], default=0) <= min(costs["standing"], default=99)


def test_turning_does_to_a_horde_what_it_does_to_numbered_foes():
    for seed in range(60):
        numbered, hordes = (
            roll_turning(one, 1 + seed % 9, one.all_foes, SeededDice(seed))[0]
            for one in both_ways(seed, Traits(undead=True))
        )
        assert census(numbered) == census(hordes)


def test_a_name_far_from_every_spell_is_not_matched_letter_by_letter(monkeypatch):
    monkeypatch.setattr("bot.game.spells.SequenceMatcher", None)
    assert read_spell_name("Zagyg's quibbling jinx") == "zagyg's quibbling jinx"
