"""Turns that the GM calls, and turns that fights take."""

from hypothesis import given
from hypothesis import strategies as st

from bot.dice.source import SeededDice
from bot.game.clock import after_a_fight
from bot.game.dungeon import explore
from bot.game.table import Dungeon, Table

A_FIGHT = 0


class Sixes(SeededDice):
    def roll(self, count, sides):
        return [sides] * count


@given(st.lists(st.integers(A_FIGHT, 4), max_size=12))
def test_every_second_turn_has_one_check_whether_or_not_a_fight_took_it(steps):
    table, checks = Table(dungeon=Dungeon()), []
    for step in [*steps, 1]:
        if step == A_FIGHT:
            table = after_a_fight(table, 3).table
        else:
            explored = explore(table, step, 0, Sixes(), resting=False)
            table, checks = explored.table, checks + explored.checks
    turns = sum(max(1, step) for step in steps) + 1
    assert (table.dungeon.turn, len(checks)) == (turns, turns // 2)


def test_one_check_in_six_brings_a_monster():
    table, dice = Table(dungeon=Dungeon(turn=1)), SeededDice(6)
    came = sum(bool(explore(table, 1, 0, dice, resting=False).wandering) for _ in range(1200))
    assert 160 < came < 240
