"""The odds, against a brute force and against figures that are known."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import ceil
from statistics import fmean, stdev

import pytest

from bot.dice.source import SeededDice
from bot.game.battle import Battle, Force, Hero, Options
from bot.game.battle.field import Field
from bot.game.battle.muster import begin_battle
from bot.game.battle.odds import Effort, EvenFight, forecast, run_trials
from bot.game.battle.play import play_battle
from bot.game.character import Character
from bot.game.creature import Creature
from bot.game.table import Table
from bot.game.weapons import Damage
from tests.cogs.battle.helpers import most_groups, start
from tests.game.helpers import listed

BANDIT, DWARF = Creature(6), Creature(4, attacks=(Damage(1, 8),))


def table_of(attackers, defenders, first, kind=BANDIT, initiative="once"):
    forces = (
        Force("ours", "attackers", attackers, attackers, kind),
        Force("theirs", "defenders", defenders, defenders, BANDIT),
    )
    return begin_battle(
        Table(),
        Battle(forces, options=Options(morale="off", initiative=initiative)),
        first,
        SeededDice(0),
    ).as_table()


def trials_of(*battle, battles=2500):
    return run_trials(table_of(*battle), False, SeededDice(6), Effort(battles, 60))


@cache
def kill_chances(attackers):
    """Of bandits against bandits, who need 14, from every way that the dice can fall."""
    chances = Counter()
    if attackers < 4:
        for hits in product([True] * 7 + [False] * 13, repeat=attackers):
            chances[sum(hits)] += 1 / 20**attackers
    else:
        chances[ceil(Fraction(attackers * 7, 20) - Fraction(1, 2))] = 1
    kills = Counter()
    for dice, chance in chances.items():
        for faces in product(range(1, 7), repeat=dice):
            kills[most_groups(tuple(sorted(faces)))] += chance / 6**dice
    return kills


@cache
def striker_wins(ours, theirs):
    """Exactly. If neither side kills, the same position comes round again."""
    if not ours or not theirs:
        return float(not theirs)

    def after_a_kill(striking, struck):
        chances = kill_chances(striking).items()
        return sum(
            chance * (1 - striker_wins(max(0, struck - kills), striking))
            for kills, chance in chances
            if kills
        )

    we_miss, they_miss = kill_chances(ours)[0], kill_chances(theirs)[0]
    they_kill_and_we_win = 1 - they_miss - after_a_kill(theirs, ours)
    return (after_a_kill(ours, theirs) + we_miss * they_kill_and_we_win) / (1 - we_miss * they_miss)


@pytest.mark.parametrize(("ours", "theirs"), [(1, 1), (2, 3), (5, 4), (4, 5), (8, 9), (12, 12)])
def test_small_battles_are_within_their_margin_of_the_exact_figure(ours, theirs):
    """A margin is missed one time in twenty by chance, and half as much again one time in 300."""
    trials = trials_of(ours, theirs, "attackers", battles=6000)
    error = abs(trials.chance("attackers") - striker_wins(ours, theirs))
    assert error <= 1.5 * trials.margin < 0.02


@cache
def wins_together(ours, theirs):
    """Exactly. A round in which nobody falls is played again."""
    if not ours or not theirs:
        return float(ours > 0)
    rounds = product(kill_chances(ours).items(), kill_chances(theirs).items())
    wins = sum(
        our_chance * their_chance * wins_together(max(0, ours - lost), max(0, theirs - killed))
        for (killed, our_chance), (lost, their_chance) in rounds
        if killed or lost
    )
    return wins / (1 - kill_chances(ours)[0] * kill_chances(theirs)[0])


@pytest.mark.parametrize(("ours", "theirs"), [(1, 1), (2, 3), (5, 4), (9, 9)])
def test_small_battles_struck_together_agree_with_the_exact_figures(ours, theirs):
    trials = trials_of(ours, theirs, None, BANDIT, "together")
    won, lost = wins_together(ours, theirs), wins_together(theirs, ours)
    for winner, chance in [("attackers", won), ("defenders", lost), ("nobody", 1 - won - lost)]:
        assert abs(trials.chance(winner) - chance) <= 1.5 * trials.margin


@pytest.mark.parametrize("formation", ["mass", "by-unit"])
def test_equal_sides_that_strike_together_win_equally_often(formation):
    creature = Creature(6, morale=8)
    forces = tuple(
        Force(f"{side} {count}", side, count, count, creature)
        for side in ("attackers", "defenders")
        for count in (30, 10)
    )
    battle = Battle(forces, options=Options(formation=formation, initiative="together"))
    table = begin_battle(Table(), battle, None, SeededDice(0)).as_table()
    trials = run_trials(table, False, SeededDice(6), Effort(2000, 60))
    assert trials.chance("attackers") > 0.3
    assert abs(trials.chance("attackers") - trials.chance("defenders")) <= 2 * trials.margin


@pytest.mark.parametrize(
    ("battle", "chance"),
    [
        ((100, 90, "defenders"), 0.25),
        ((5, 4, "defenders"), 0.72),
        ((5, 4, "attackers"), 0.88),
        ((72, 100, "attackers", DWARF), 0.5),
        ((90, 100, "defenders", DWARF), 0.5),
    ],
)
def test_known_figures(battle, chance):
    assert trials_of(*battle).chance("attackers") == pytest.approx(chance, abs=0.04)


@pytest.mark.parametrize("enemy", ["bandit", "gnoll", "wraith", "hellhound"])
def test_the_odds_lose_as_many_as_battles_that_are_told(enemy):
    party = (Character("Fig", "fighter", 6, 2, 38, 38), Character("Mag", "elf", 6, 5, 16, 16))
    heroes = (
        Hero("Fig", "attackers", {}),
        Hero("Mag", "attackers", {"missiles": 2, "bless": 1}, typed=True),
    )
    count = 60 // listed(enemy).hd.whole
    forces = (
        Force("ours", "attackers", 40, 40, DWARF, weapon="silver"),
        Force("theirs", "defenders", count, count, listed(enemy)),
    )
    battle, dice = Battle(forces, heroes).at_a_frontage(30), SeededDice(2)
    table = begin_battle(Table(party=party), battle, "defenders", dice).as_table()
    fields = [Field(table, dice) for _ in range(150)]
    for field in fields:
        play_battle(field, "end")
    trials = run_trials(table, False, dice, Effort(600, 60))
    for name in ("ours", "theirs"):
        dead = [field.forces[name].dead for field in fields]
        assert abs(trials.dead[name] / 600 - fmean(dead)) <= 0.1 + 4 * stdev(dead) / 150**0.5


def test_the_larger_force_that_strikes_first_all_but_always_wins():
    assert trials_of(100, 90, "attackers").chance("attackers") > 0.99


@pytest.mark.parametrize(("first", "dwarves"), [("attackers", 72), ("defenders", 90)])
def test_how_many_dwarves_make_it_even(first, dwarves):
    told = forecast(table_of(60, 100, first, DWARF), False, SeededDice(6), Effort(2000, 60))
    [even] = [one for one in told.what_ifs if isinstance(one, EvenFight)]
    assert even.force.count == pytest.approx(dwarves, abs=1)


def test_a_fight_that_is_even_needs_nobody_more():
    told = forecast(table_of(72, 100, "attackers", DWARF), False, SeededDice(6), Effort(2000, 60))
    assert told.what_ifs[-1].force.count in (72, 100)


def test_too_few_battles_give_no_odds():
    assert (
        forecast(table_of(60, 100, "attackers"), False, SeededDice(6), Effort(10_000, 0)).trials
        is None
    )


async def test_odds_of_the_running_battle_are_private_and_change_nothing(game):
    await game.ann.add("Ysolde", "magic-user", 6, hp=16)
    await start(game, "60 dwarves", first="defenders")
    posted = await game.ann("battle join", side="attackers")
    before = await game.gm.export()
    said = await game.bob.press(posted, "Odds")
    assert said.private
    assert re.search(
        r"Attackers win [\d.]+%\*\*\n\*\*Defenders win [\d.]+%\*\*\n"
        r"-# ±[\d.]+ points \(95% sure\), from 400 battles",
        said.text,
    )
    for part in (
        "Likely losses",
        "Likely length",
        "Chance of falling: Ysolde",
        "The attackers strike first",
        "One more fireball for Ysolde",
        "An even fight takes about",
    ):
        assert part in said
    assert await game.gm.export() == before
    revealed = await game.bob.press(said, "Reveal")
    assert not revealed.private
    assert said.text in revealed
    assert await revealed.read("picture.png") == await said.read("picture.png")


async def test_odds_of_typed_forces_need_no_battle_and_count_stalemates_apart(game):
    assert "no battle" in await game.ann.is_refused("battle odds")
    assert "both sides" in await game.ann.is_refused("battle odds", attackers="5 orcs")
    said = await game.ann("battle odds", attackers="1 giant rat", defenders="1 giant rat")
    assert "Attackers win 0%" in said
    assert "Stalemate 100%" in said
    assert (await game.gm.export())["battle"] is None


async def test_the_odds_of_typed_sides_say_what_was_left_over(game):
    sides = {"attackers": "2 orcs, 5, 1 ogre", "defenders": "3 elves"}
    asked = await game.gm.is_refused("battle odds", **sides)
    assert "Left over: “5”" in asked
    assert "2 orcs, 1 ogre against 3 elves" in await game.gm.press(asked, "Use it")
