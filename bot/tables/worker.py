"""Heavy work, done in another process so that it never holds up anyone else's roll."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot.refusal import Advice, RefusalError
from bot.tables.process import Process, ProcessEndedError
from bot.tables.scene import Defer

log = logging.getLogger(__name__)

Result = TypeVar("Result")

MOST_WAITING = 8
MOST_FOR_ONE_USER = 2
MOST_SECONDS_A_JOB = 30.0
SECONDS_KEPT_IDLE = 300.0


class _Queue:
    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.users: list[int] = []

    def admit(self, user: int) -> None:
        if self.users.count(user) >= MOST_FOR_ONE_USER:
            cause = "I am still working on your last two requests."
        elif len(self.users) >= MOST_WAITING:
            cause = "Sorry, I am busy with heavy work for other tables."
        else:
            self.users.append(user)
            return
        raise RefusalError(cause, Advice("the same again in a little while"))


class Worker:
    """One process, which starts when it is needed and ends when long idle.

    Each function has a short queue of its own, so neither a fight nor the odds of some dice wait
    behind someone's what-ifs.
    """

    def __init__(self) -> None:
        self._process: Process | None = None
        self._queues: defaultdict[Callable[..., object], _Queue] = defaultdict(_Queue)
        self._idle: asyncio.TimerHandle | None = None

    async def run(self, user: int, defer: Defer, job: partial[Result]) -> Result:
        """`job` is pickled, so its function is a module's own."""
        queue = self._queues[job.func]
        queue.admit(user)
        if self._idle:
            self._idle.cancel()
        try:
            await defer()
            async with queue.turn:
                return await self._run(job)
        finally:
            queue.users.remove(user)
            if not any(one.users for one in self._queues.values()):
                self._idle = asyncio.get_running_loop().call_later(SECONDS_KEPT_IDLE, self.close)

    def close(self) -> None:
        if self._process:
            self._process.end()
            self._process = None

    async def _run(self, job: partial[Result]) -> Result:
        # The second try is for a process that died while idle, or was ended for another's job.
        for _ in range(2):
            process = self._process = self._process or Process()
            try:
                async with asyncio.timeout(MOST_SECONDS_A_JOB):
                    result: Result = await asyncio.to_thread(process.call, job)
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
