"""Jobs for the worker, which imports this module to run them."""

import time

from bot.tables.process import pause_if_due
from bot.tables.seat import Run


def dawdle(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


def sized(pauses, then_sleeps=0):
    """It outlasts so many allowances of a millisecond or two."""
    for _ in range(pauses):
        dawdle(0.005)
        pause_if_due()
    time.sleep(then_sleeps)
    return pauses


def roll_then_dawdle(table, notes, dice):
    """Writes a line in the file `notes` each time that it starts."""
    with notes.open("a") as file:
        print("started", file=file)
    dawdle(0.02)
    return Run(table, "", dice.roll(3, 1))
