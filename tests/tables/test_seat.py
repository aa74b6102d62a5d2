"""Changes that meet: in one process, and across two that share the file."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.tables.seat import open_tables
from tests.rules.helpers import seat_at


@pytest.fixture
async def here(tmp_path):
    async with open_tables(tmp_path / "bot.db") as tables:
        yield tables


@pytest.fixture
async def there(tmp_path, here):
    async with open_tables(tmp_path / "bot.db") as tables:
        yield tables


async def count_one(seat, *, to_change=True, meanwhile=None):
    async with seat.scene(changes=to_change) as scene:
        if meanwhile:
            await meanwhile()
        scene.change(replace(scene.table, earned=scene.table.earned + 1), "counted one")
    return scene.table.earned


@pytest.mark.parametrize("to_change", [True, False])
async def test_everyone_who_acts_at_once_is_served_once(here, to_change):
    seats = [seat_at(here, user=user) for user in range(1, 41)]
    counts = await asyncio.gather(*(seat.run(count_one, to_change=to_change) for seat in seats))
    assert sorted(counts) == list(range(1, 41))


async def test_a_rule_that_another_process_overtakes_is_run_again(here, there):
    interruptions = [count_one, count_one]

    async def interrupt():
        if interruptions:
            await interruptions.pop()(seat_at(there))

    seat = seat_at(here)
    assert await seat.run(count_one, meanwhile=interrupt) == 3
    assert len(await seat.latest(up_to=99, most=99)) == 3


async def test_a_rule_that_hangs_or_fails_holds_up_no_other_table(here):
    async def fail_after_another_table():
        assert await count_one(seat_at(here, channel=2)) == 1
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await count_one(seat_at(here), meanwhile=fail_after_another_table)
    assert [await count_one(seat_at(here, channel)) for channel in (1, 2)] == [1, 2]


async def test_a_look_makes_nobody_the_gm(here):
    async with seat_at(here).scene(changes=False) as scene:
        scene.require_gm("look")
    assert (scene.notices, (await seat_at(here).load()).table.gm) == ([], None)
