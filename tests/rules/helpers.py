"""Asking the rules directly, with no Discord in between."""

import asyncio
from contextlib import AsyncExitStack

from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from bot.dice.source import SeededDice
from bot.tables.scene import Caller
from bot.tables.seat import Seat, open_tables


async def no_wait(*, private=False):
    pass


def seat_at(tables, channel=1, user=1):
    return Seat(tables, Caller(user, channel), no_wait)


def run_machine(machine, database, seed, **effort):
    """Hypothesis is not async, so a machine is given a way to run each rule, and the tables."""
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        tables = runner.run(stack.enter_async_context(open_tables(database, SeededDice(seed))))
        try:
            run_state_machine_as_test(
                lambda: machine(runner.run, tables), settings=settings(**effort)
            )
        finally:
            runner.run(stack.aclose())
