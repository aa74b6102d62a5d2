"""A second Python, in which each job has a thread, so that a short one can pass a long one.

`python -m bot.tables.process` is that Python. Jobs and answers are pickled through its pipes.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from threading import Lock, Thread
from typing import IO, Any

# With Python's usual 5 ms, NumPy would wait that long for the GIL after each of its calls.
SECONDS_A_TURN = 0.0005
# To save memory: no job uses BLAS, and a malloc arena for each thread would keep what it had freed.
_THRIFT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}


class ProcessEndedError(Exception):
    pass


class Process:
    def __init__(self) -> None:
        # The child imports the bot from the same place, whether or not it is installed.
        settings = {"PYTHONPATH": os.pathsep.join(sys.path)} | _THRIFT
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | settings,
        )
        assert self._child.stdin
        self._jobs = _Outbox(self._child.stdin)
        self._numbers = count()
        self._awaited: dict[int, Future[bytes]] = {}
        self._ended = False
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def call(self, job: Callable[[], Any]) -> Any:
        """Blocks until the job has returned or raised."""
        number, answer = next(self._numbers), Future[bytes]()
        pickled = pickle.dumps(job)
        self._awaited[number] = answer
        if self._ended:
            raise ProcessEndedError
        # If the pipe is broken, the listener will fail this answer in a moment.
        with suppress(OSError, ValueError):
            self._jobs.put(number, pickled)
        result, error = pickle.loads(answer.result())
        if error:
            raise error
        return result

    def end(self) -> None:
        self._child.kill()
        self._listener.join()

    def _listen(self) -> None:
        assert self._child.stdout
        with suppress(OSError), self._child:
            for number, answer in _inbox(self._child.stdout):
                self._awaited.pop(number).set_result(answer)
        self._ended = True
        for unanswered in list(self._awaited.values()):
            unanswered.set_exception(ProcessEndedError())


class _Outbox:
    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._lock = pipe, Lock()

    def put(self, number: int, pickled: bytes) -> None:
        with self._lock:
            pickle.dump((number, pickled), self._pipe)
            self._pipe.flush()


def _inbox(pipe: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def _work(number: int, pickled: bytes, answers: _Outbox, importing: Lock) -> None:
    try:
        with importing:
            job = pickle.loads(pickled)
        answer = pickle.dumps((job(), None))
    except Exception as error:
        error.add_note(traceback.format_exc())
        answer = pickle.dumps((None, error))
    answers.put(number, answer)


def _serve() -> None:
    # Ctrl-C reaches the whole process group, and it is for the bot to end its worker.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    sys.setswitchinterval(SECONDS_A_TURN)
    answers, importing = _Outbox(sys.stdout.buffer), Lock()
    sys.stdout = sys.stderr
    for number, pickled in _inbox(sys.stdin.buffer):
        Thread(target=_work, args=(number, pickled, answers, importing)).start()
    # The pipe closes even when the bot is killed.
    os._exit(0)


if __name__ == "__main__":
    _serve()
