"""Fights and battles that are played to the end, in the worker."""

import asyncio
from functools import partial

import pytest

from bot.parsing.character import Sheet
from bot.rules import battle, fight, muster, party
from bot.tables import worker
from bot.tables.scene import NO_OPTIONS
from bot.tables.seat import open_tables, play_run
from cogs.battle.story import tell as tell_battle
from cogs.fight.replies import tell as tell_fight
from tests.rules.helpers import seat_at
from tests.tables.jobs import roll_then_dawdle


@pytest.fixture
async def tables(tmp_path):
    async with open_tables(tmp_path / "bot.db") as tables:
        yield tables


async def test_fifty_tables_that_ask_at_once_are_all_answered(tables):
    seats = [seat_at(tables, channel=number, user=number) for number in range(1, 51)]
    for seat in seats[::2]:
        await party.add(seat, Sheet("Brunn", "fighter", 6, "chain", 30))
        await fight.start(seat, NO_OPTIONS, foes="4 orcs", surprised=None, frontage=6)
    for seat in seats[1::2]:
        await muster.start(seat, NO_OPTIONS, attackers="60 dwarves", defenders="100 bandits")
    outcomes = await asyncio.gather(
        *(fight.play(seat, NO_OPTIONS, "end", tell_fight) for seat in seats[::2]),
        *(battle.play_on(seat, "end", tell_battle) for seat in seats[1::2]),
    )
    assert [one.summary.startswith("played") for one in outcomes] == [True] * 50


async def test_a_run_that_moves_to_a_slower_queue_goes_on_where_it_paused(
    tables, tmp_path, monkeypatch
):
    def prepare(scene):
        return partial(roll_then_dawdle, scene.table, tmp_path / "notes")

    monkeypatch.setattr(worker, "ALLOWANCES", (0.001,))
    outcome = await play_run(seat_at(tables), NO_OPTIONS, prepare, is_long=True)
    assert outcome.report == [1, 1, 1]
    assert len(tables.worker._queues) == 2
    assert (tmp_path / "notes").read_text() == "started\n"
