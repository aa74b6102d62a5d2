"""Every face of a strike's d20, against a literal reading of the rule."""

from itertools import product

import pytest

from bot.game.character import Character
from bot.game.settings import Settings
from bot.game.skirmish import Order
from bot.game.skirmish.strike import Guard, base_damage, strike_result, with_edge
from bot.game.weapons import Damage
from tests.simulation import ScriptedDice

BASE = 5
DEXTERITY_MODIFIERS = {7: -1, 10: 0, 16: 2}


def by_the_book(die, score, armour, settings):
    if settings.strike_crit == "natural-20" and die == 20:
        return "hit", 2 * BASE
    if die > score:
        return "miss", 0
    if die <= armour:
        return "blocked", 0
    damage = BASE
    if settings.strike_damage == "add" and die > 10:
        damage += die - 10
    if settings.strike_damage == "multiply" and die >= 12:
        damage *= die - 10
    if settings.strike_crit == "exact" and die == score:
        damage *= 2
    return "hit", damage


def by_dodging(die, score, armour, modifier, armour_die, settings):
    if modifier < 0:
        result, damage = by_the_book(die, score - modifier, 0, settings)
    else:
        result, damage = by_the_book(die, score, modifier, settings)
    return result, damage - damage // 2 if armour_die <= armour else damage


def target(armour, dexterity=10):
    return Character("Brunn", "fighter", 1, 9 - armour, 10, 10, abilities={"dex": dexterity})


VARIANTS = pytest.mark.parametrize(
    ("damage", "crit"), list(product(["add", "multiply", "flat"], ["none", "exact", "natural-20"]))
)


@VARIANTS
def test_against_armour(damage, crit):
    settings, dice = Settings(strike_damage=damage, strike_crit=crit), ScriptedDice(1)
    for score, armour, die in product(range(3, 20), range(9), range(1, 21)):
        impact = strike_result(die, BASE, None, Order(score=score), target(armour), settings, dice)
        assert (impact.verdict, impact.amount) == by_the_book(die, score, armour, settings)


@VARIANTS
def test_against_dodging(damage, crit):
    settings = Settings(strike_damage=damage, strike_crit=crit, strike_defence="dodge")
    dice = ScriptedDice(1)
    cases = product(range(3, 20), range(9), range(1, 21), DEXTERITY_MODIFIERS.items())
    for score, armour, die, (dexterity, modifier) in cases:
        dice.script = [4]
        dodger = target(armour, dexterity)
        impact = strike_result(die, BASE, None, Order(score=score), dodger, settings, dice)
        expected = by_dodging(die, score, armour, modifier, 4, settings)
        assert (impact.verdict, impact.amount) == expected


@pytest.mark.parametrize(("edge", "choose"), [("advantage", min), ("disadvantage", max)])
def test_an_edge_keeps_the_higher_hit_then_blocked_then_a_miss(edge, choose):
    best_first = [*range(13, 4, -1), 4, 3, 2, 1]

    def rank(die):
        return best_first.index(die) if die <= 13 else len(best_first)

    for pair in product(range(1, 21), repeat=2):
        kept, _ = with_edge(list(pair), edge, 13, Guard(4), Settings())
        assert rank(kept) == choose(map(rank, pair))


@pytest.mark.parametrize(
    ("damage", "base"),
    [(Damage(1, 6), 4), (Damage(1, 8), 6), (Damage(2, 4, 1), 7), (Damage(0, 1, 5), 5)],
    ids=str,
)
def test_base_damage(damage, base):
    assert base_damage(damage) == base
