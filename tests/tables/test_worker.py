"""The worker's queues, their bounds, and a process that dies."""

import asyncio
import math
import os
import signal
import sys
import threading
import time
from contextlib import closing
from functools import partial
from operator import truediv

import pytest

from bot.dice.notation import parse
from bot.refusal import RefusalError
from bot.tables import worker as module
from bot.tables.worker import MOST_FOR_ONE_USER, MOST_WAITING, Worker
from tests.process.helpers import is_alive, until
from tests.tables.jobs import sized

PID = partial(os.getpid)


@pytest.fixture
def worker():
    with closing(Worker()) as worker:
        yield worker


async def at_once():
    pass


async def all_together(worker, users):
    jobs = (worker.run(user, at_once, PID) for user in users)
    results = await asyncio.gather(*jobs, return_exceptions=True)
    return [one.cause if isinstance(one, RefusalError) else one > 0 for one in results]


async def test_the_queue_is_bounded_and_empties_again(worker):
    *served, last = await all_together(worker, range(MOST_WAITING + 1))
    assert served == [True] * MOST_WAITING
    assert "busy" in last
    assert await all_together(worker, [MOST_WAITING]) == [True]


async def test_one_user_cannot_fill_the_queue(worker):
    *greedy, other = await all_together(worker, [1] * 50 + [2])
    assert greedy.count(True) == MOST_FOR_ONE_USER
    assert "still working" in greedy[-1]
    assert other is True


async def test_a_job_passes_a_full_queue_of_another_kind(worker):
    slow = [
        asyncio.create_task(worker.run(user, at_once, partial(time.sleep, 20)))
        for user in range(MOST_WAITING)
    ]
    await asyncio.sleep(0)
    assert await all_together(worker, [0]) == [True]
    assert [one.cancel() for one in slow] == [True] * MOST_WAITING
    worker.close()


async def test_a_small_job_passes_big_ones_of_its_own_kind(worker, monkeypatch):
    monkeypatch.setattr(module, "ALLOWANCES", (0.001, 0.002))
    big = [
        asyncio.create_task(worker.run_by_size(user, at_once, partial(sized, 2, then_sleeps=20)))
        for user in range(MOST_WAITING)
    ]
    await until(lambda: len(worker._queues[sized, math.inf].users) == MOST_WAITING)
    small = (worker.run_by_size(user, at_once, partial(sized, user % 2)) for user in range(100))
    assert await asyncio.gather(*small) == [0, 1] * 50
    with pytest.raises(RefusalError, match="busy"):
        await worker.run_by_size(99, at_once, partial(sized, 2))
    # The refused job is dropped, which leaves the main thread, the big jobs and this one.
    async with asyncio.timeout(10):
        threads = partial(threading.active_count)
        while await worker.run(1, at_once, threads) > MOST_WAITING + 2:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert [one.cancel() for one in big] == [True] * MOST_WAITING
    worker.close()


async def test_a_worker_that_died_while_idle_is_replaced_unnoticed(worker):
    first = await worker.run(1, at_once, PID)
    os.kill(first, signal.SIGKILL)
    assert await worker.run(1, at_once, PID) not in (first, os.getpid())


async def test_a_worker_that_keeps_dying_is_not_blamed_on_the_request(worker):
    with pytest.raises(RefusalError, match="worker process stopped") as refused:
        await worker.run(1, at_once, partial(os._exit, 1))
    assert "the same again" in refused.value.example
    assert await all_together(worker, [1]) == [True]


async def test_a_job_that_runs_on_is_ended_and_the_next_is_served(worker, monkeypatch):
    first = await worker.run(1, at_once, PID)
    with monkeypatch.context() as patch:
        patch.setattr(module, "MOST_SECONDS_A_JOB", 0.05)
        with pytest.raises(RefusalError, match="too much"):
            await worker.run(1, at_once, partial(time.sleep, 60))
    assert not is_alive(first)
    assert await all_together(worker, [1]) == [True]


async def test_a_worker_is_kept_while_in_use_and_ends_when_idle(worker, monkeypatch):
    monkeypatch.setattr(module, "SECONDS_KEPT_IDLE", 0.05)
    first = await worker.run(1, at_once, PID)
    await asyncio.gather(
        worker.run(1, at_once, PID), worker.run(1, at_once, partial(time.sleep, 0.1))
    )
    assert await worker.run(1, at_once, PID) == first
    await until(lambda: not is_alive(first))
    assert await worker.run(1, at_once, PID) != first


async def test_a_refusal_comes_back_from_the_worker(worker):
    with pytest.raises(RefusalError, match="1,000 dice"):
        await worker.run(1, at_once, partial(parse, "8000000d8"))


async def test_a_bug_comes_back_with_its_traceback(worker):
    with pytest.raises(ZeroDivisionError) as raised:
        await worker.run(1, at_once, partial(truediv, 1, 0))
    assert "Traceback" in raised.value.__notes__[0]


async def test_neither_printing_nor_size_garbles_an_answer(worker):
    assert await worker.run(1, at_once, partial(print, "stray", flush=True)) is None
    assert await worker.run(1, at_once, partial(bytes.upper, b"x" * 10**6)) == b"X" * 10**6


async def test_it_needs_no_standard_error(worker, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert await all_together(worker, [1]) == [True]
