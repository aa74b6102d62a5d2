"""Parsing and rolling, beside the d20 package. Neither keeps a parse for next time."""

from functools import partial
from timeit import timeit

import d20

from bot.dice.expression import roll
from bot.dice.notation import parse
from bot.dice.source import SystemDice
from tests.benchmarks.figure import Figure

CALLS = 200
TURNS = 25


def ours(text, dice):
    return roll(parse(text).expression, dice).total


def theirs(text, roller):
    # With comments allowed, d20 passes over its cache.
    return roller.roll(text, allow_comments=True).total


def microseconds(*calls):
    """Each one's best, taking turns so that a busy moment falls on both."""
    turns = [[timeit(call, number=CALLS) for call in calls] for _ in range(TURNS)]
    return [min(times) / CALLS * 1e6 for times in zip(*turns, strict=True)]


async def run(_):
    for text in ("1d20+5", "4d6kh3", "25d6"):
        we, they = microseconds(
            partial(ours, text, SystemDice()), partial(theirs, text, d20.Roller())
        )
        note = f"{we:.0f} µs to {they:.0f}"
        yield Figure(f"{text}, speed against d20", they / we, "×", least=3, note=note)
