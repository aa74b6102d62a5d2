"""A second Python, in which each job has a thread, so that a short one can pass a long one.

`Process` is the bot's end of it, and `serve` the other. Jobs and answers are pickled through pipes.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread, current_thread
from time import thread_time
from typing import IO, Any

# With Python's usual 5 ms, NumPy would wait that long for the GIL after each of its calls.
SECONDS_A_TURN = 0.0005
# At Python's usual 700, the garbage collector searches a long fight's events again and again.
ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
# To save memory: no job uses BLAS, a malloc arena for each thread would keep what it had freed,
# and a traceback needs no column numbers.
_THRIFT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1", "PYTHONNODEBUGRANGES": "1"}


class ProcessEndedError(Exception):
    pass


class PausedError(Exception):
    """A job has used up its seconds, and waits to be given more or to be dropped."""


class Process:
    def __init__(self) -> None:
        # The child imports the bot from the same place, whether or not it is installed.
        settings = {"PYTHONPATH": os.pathsep.join(sys.path)} | _THRIFT
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__}; {__name__}.serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | settings,
        )
        assert self._child.stdin
        self._jobs = _Outbox(self._child.stdin)
        self._awaited: dict[int, Future[bytes]] = {}
        self._ended = False
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def call(self, number: int, job: Callable[[], Any], seconds: float) -> Any:
        """Start a job, or resume the one with this number. Blocks until it ends or pauses."""
        pickled = pickle.dumps(job)
        answer = self._awaited[number] = Future[bytes]()
        if self._ended:
            raise ProcessEndedError
        self._jobs.put(number, pickled, seconds)
        result, error = pickle.loads(answer.result())
        if error:
            raise error
        return result

    def drop(self, number: int) -> None:
        self._jobs.put(number, b"", 0)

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

    def put(self, *message: object) -> None:
        # A broken pipe is noticed by whoever reads the other one.
        with self._lock, suppress(OSError, ValueError):
            pickle.dump(message, self._pipe)
            self._pipe.flush()


def _inbox(pipe: IO[bytes]) -> Iterator[Any]:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


_paused: dict[int, SimpleQueue[float]] = {}
_importing = Lock()


class _Job(Thread):
    def __init__(self, number: int, pickled: bytes, seconds: float, answers: _Outbox) -> None:
        super().__init__()
        self.number, self.pickled, self.seconds, self.answers = number, pickled, seconds, answers

    def run(self) -> None:
        try:
            with _importing:
                job = pickle.loads(self.pickled)
            self.seconds += thread_time()
            answer = pickle.dumps((job(), None))
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer = pickle.dumps((None, error))
        self.answers.put(self.number, answer)


def pause_if_due() -> None:
    """A job of unknown size calls this often. Outside the worker it does nothing."""
    if isinstance(job := current_thread(), _Job) and thread_time() > job.seconds:
        granted = _paused[job.number] = SimpleQueue()
        job.answers.put(job.number, pickle.dumps((None, PausedError())))
        if not (seconds := granted.get()):
            sys.exit()  # It ends only this thread.
        job.seconds += seconds


def serve() -> None:
    # Ctrl-C reaches the whole process group, and it is for the bot to end its worker.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    sys.setswitchinterval(SECONDS_A_TURN)
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    answers, sys.stdout = _Outbox(sys.stdout.buffer), sys.stderr
    for number, pickled, seconds in _inbox(sys.stdin.buffer):
        if number in _paused:
            _paused.pop(number).put(seconds)
        elif pickled:
            _Job(number, pickled, seconds, answers).start()
    # The pipe closes even when the bot is killed.
    os._exit(0)
