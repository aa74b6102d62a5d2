"""Damage, attacks and Hit Dice as they are typed in an option."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.creature import HitDice
from bot.game.weapons import Damage
from bot.parsing.figures import read_attacks, read_damage, read_hit_dice
from bot.refusal import RefusalError

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)
damages = st.builds(Damage, st.integers(1, 20), st.integers(1, 100), st.integers(-100, 100))


@pytest.mark.parametrize(
    ("typed", "damage"),
    [
        ("1d6", Damage(1, 6)),
        ("D8+1", Damage(1, 8, 1)),
        (" 2 d 4 − 1 ", Damage(2, 4, -1)),
        ("20d100", Damage(20, 100)),
        ("4", Damage(0, 1, 4)),
        ("1-6", Damage(1, 6)),
        ("2–7", Damage(1, 6, 1)),
        ("2-8", Damage(2, 4)),
        ("3-12", Damage(3, 4)),
        ("3-6", Damage(1, 4, 2)),
        ("4-14", Damage(2, 6, 2)),
        ("1-8+2", Damage(1, 8, 2)),
    ],
)
def test_damage(typed, damage):
    assert read_damage(typed) == damage


@pytest.mark.parametrize(
    ("typed", "attacks"),
    [
        ("1d8", "1d8"),
        ("1d4/1d4/1d6", "1d4/1d4/1d6"),
        ("2 × 1d4", "1d4/1d4"),
        ("2x1d4, 1d6+1", "1d4/1d4/1d6+1"),
        ("1-3 / 1-3 / 2-8", "1d3/1d3/2d4"),
        ("1/1/1d4", "1/1/1d4"),
    ],
)
def test_attacks(typed, attacks):
    assert "/".join(map(str, read_attacks(typed))) == attacks


@pytest.mark.parametrize(
    "typed",
    ["", "sword", "1d6/2", "1d8+1d6", "1d6x2", "2x3", "4d6k3", "1d6 fire", "1d6/", "8-2", "0x1d6"],
)
def test_what_is_not_wholly_attacks_is_refused(typed):
    with pytest.raises(RefusalError):
        read_attacks(typed)


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        ("21d6", "20"),
        ("0d6", "20"),
        ("1d101", "100"),
        ("1d6+101", "100"),
        ("101", "100"),
        ("13 × 1d4", "12"),
        ("9" * 5000, "200"),
    ],
    ids=lambda text: text[:10],
)
def test_a_limit_is_named(typed, limit):
    with pytest.raises(RefusalError) as refusal:
        read_attacks(typed)
    assert limit in refusal.value.cause


@quick
@given(st.lists(damages, min_size=1, max_size=12))
def test_attacks_read_back_as_they_are_shown(attacks):
    assert read_attacks("/".join(map(str, attacks))) == tuple(attacks)


@quick
@given(st.integers(0, 20), st.integers(1, 80))
def test_a_range_keeps_both_its_ends(low, spread):
    damage = read_damage(f"{low}-{low + spread}")
    assert damage.count + damage.modifier == low
    assert damage.count * damage.sides + damage.modifier == low + spread


@pytest.mark.parametrize(
    ("typed", "hd"),
    [
        ("3+1", HitDice(3, 1)),
        ("3+1 HD", HitDice(3, 1)),
        ("HD 2*", HitDice(2)),
        ("hd: 6 + 3**", HitDice(6, 3)),
        ("2 Hit Dice", HitDice(2)),
        ("1/2", HitDice(0)),
        ("½", HitDice(0)),
        ("1–1", HitDice(1, -1)),
        ("3d8+1", HitDice(3, 1)),
    ],
)
def test_hit_dice(typed, hd):
    assert read_hit_dice(typed) == hd


@pytest.mark.parametrize("typed", ["", "HD", "orc", "-1", "5-12", "101", "2+101", "1.5", "3 orcs"])
def test_other_hit_dice_are_refused(typed):
    with pytest.raises(RefusalError):
        read_hit_dice(typed)
