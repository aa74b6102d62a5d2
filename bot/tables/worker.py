"""Heavy work, done in another process so that it never holds up anyone else's roll."""

import asyncio
import logging
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from math import inf
from typing import TypeVar

from bot.refusal import Advice, RefusalError
from bot.tables.process import PausedError, Process, ProcessEndedError
from bot.tables.scene import Defer

log = logging.getLogger(__name__)

Result = TypeVar("Result")

MOST_WAITING = 8
MOST_FOR_ONE_USER = 2
# A queue whose jobs have an allowance empties fast, so it has room for many tables at once.
MOST_WAITING_IF_QUICK = 200
MOST_FOR_ONE_USER_AT_FIRST = 50
# A job of unknown size is given each of these in turn, in seconds of CPU, and then all it needs.
ALLOWANCES = (0.1, 1.0)
_numbers = count()
MOST_SECONDS_A_JOB = 30.0
MOST_QUEUES = 16
SECONDS_KEPT_IDLE = 300.0


class _Queue:
    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.users: list[int] = []

    def admit(self, user: int, seconds: float) -> None:
        most = MOST_WAITING if seconds == inf else MOST_WAITING_IF_QUICK
        most_for_one = MOST_FOR_ONE_USER_AT_FIRST if seconds == ALLOWANCES[0] else MOST_FOR_ONE_USER
        if self.users.count(user) >= most_for_one:
            cause = "I am still working on your earlier requests."
        elif len(self.users) >= most:
            cause = "Sorry, I am busy with heavy work for other tables."
        else:
            self.users.append(user)
            return
        raise RefusalError(cause, Advice("the same again in a little while"))


class Worker:
    """One process, which starts when it is needed and ends when it has long been idle.

    There is a queue for each function and allowance of time, and the first jobs of all the queues
    run side by side. So a small job waits only for other small jobs of its own kind.
    """

    def __init__(self) -> None:
        self._process: Process | None = None
        self._queues: defaultdict[object, _Queue] = defaultdict(_Queue)
        self._idle: asyncio.TimerHandle | None = None
        # Each running job holds a thread, and asyncio's own few are needed for other things.
        self._threads = ThreadPoolExecutor(thread_name_prefix="worker", max_workers=MOST_QUEUES)

    async def run(self, user: int, defer: Defer, job: partial[Result]) -> Result:
        """`job` is pickled, so its function must be defined at the top of a module."""
        return await self._queued(user, defer, next(_numbers), job, inf)

    async def run_by_size(self, user: int, defer: Defer, job: partial[Result]) -> Result:
        """For a job that calls `pause_if_due`. At each pause it moves to a slower queue."""
        number = next(_numbers)
        try:
            for seconds in ALLOWANCES:
                with suppress(PausedError):
                    return await self._queued(user, defer, number, job, seconds)
            return await self._queued(user, defer, number, job, inf)
        except BaseException:
            if self._process:
                self._threads.submit(self._process.drop, number)
            raise

    async def _queued(
        self, user: int, defer: Defer, number: int, job: partial[Result], seconds: float
    ) -> Result:
        queue = self._queues[job.func, seconds]
        queue.admit(user, seconds)
        if self._idle:
            self._idle.cancel()
        try:
            await defer()
            async with queue.turn:
                return await self._run(number, job, seconds)
        finally:
            queue.users.remove(user)
            if not any(one.users for one in self._queues.values()):
                self._idle = asyncio.get_running_loop().call_later(SECONDS_KEPT_IDLE, self.close)

    def close(self) -> None:
        if self._process:
            self._process.end()
            self._process = None

    async def _run(self, number: int, job: partial[Result], seconds: float) -> Result:
        loop = asyncio.get_running_loop()
        # The second try is for a process that died while idle, or was ended for another's job.
        for _ in range(2):
            process = self._process = self._process or Process()
            call = partial(process.call, number, job, seconds)
            try:
                async with asyncio.timeout(MOST_SECONDS_A_JOB):
                    result: Result = await loop.run_in_executor(self._threads, call)
            except ProcessEndedError:
                log.warning("The worker process ended during %s, and is replaced", job.func)
                if self._process is process:
                    self.close()
            except TimeoutError:
                log.warning("The worker ran out of time in %s, and is replaced", job.func)
                self.close()
                raise RefusalError(
                    "That was too much for the bot to work out.", Advice("something smaller")
                ) from None
            else:
                return result
        raise RefusalError(
            "My worker process stopped, so nothing was done. If it lasts, tell whoever hosts "
            "the bot: it may be short of memory.",
            Advice("the same again in a moment"),
        )
