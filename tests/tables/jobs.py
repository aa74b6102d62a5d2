"""Jobs for the worker, which imports this module to run them."""

import time

from bot.tables.seat import Run
from bot.tables.worker import OverAllowanceError


def sized(needs, seconds=None):
    """Gives the allowance under which it finished."""
    if seconds is not None and needs > seconds:
        raise OverAllowanceError
    time.sleep(needs)
    return seconds


def roll_then_dawdle(table, notes, dice):
    """Writes its first roll in the file `notes` each time that it starts."""
    with notes.open("a") as file:
        print(dice.roll(8, 100), file=file)
    until = time.thread_time() + 0.02
    while time.thread_time() < until:
        pass
    dice.roll(1, 6)
    return Run(table, "", None)
