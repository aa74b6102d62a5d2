"""Where faces come from: the system, a seed or real dice. Everything that rolls is handed one."""

import re
import secrets
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bot.refusal import Advice, RefusalError, quoted

Tally = NDArray[np.int64]

MOST_DICE_SHOWN = 60
MOST_DICE = 1000

# Seeded by the operating system, once in each process.
_TALLIER = np.random.default_rng()


class Dice(ABC):
    @abstractmethod
    def roll(self, count: int, sides: int) -> list[int]:
        """One pool, in the order rolled."""

    @abstractmethod
    def tally(self, times: int, count: int, sides: int, *, top: int, rows: int = 1) -> Tally:
        """Roll `count`d`sides` so many times in each row, and count how often each total came up.

        Column 0 is the lowest total. The last column is `top` and everything above it.
        """

    def forgo(self, count: int, sides: int) -> None:  # noqa: B027
        """Note a pool that was not needed after all, such as the damage of a miss."""

    def expect(self, sides: Sequence[int]) -> None:  # noqa: B027
        """Note every die that is to be rolled, where that is known before the first."""

    def in_secret(self) -> "Dice":
        """For dice that nobody is shown. They take no typed faces, and stay out of the log."""
        return self

    def faces(self, count: int, sides: int) -> Counter[int]:
        """How often each face came up in a pool of any size."""
        if count <= MOST_DICE_SHOWN:
            return Counter(self.roll(count, sides))
        [tally] = self.tally(count, 1, sides, top=sides).tolist()
        return Counter({face: often for face, often in enumerate(tally, 1) if often})


class SystemDice(Dice):
    """The operating system's randomness."""

    def roll(self, count: int, sides: int) -> list[int]:
        # One draw, read as `count` digits in base `sides`: as fair as a draw for each die.
        number = secrets.randbelow(sides**count)
        faces = []
        for _ in range(count):
            number, digit = divmod(number, sides)
            faces.append(digit + 1)
        return faces

    def tally(self, times: int, count: int, sides: int, *, top: int, rows: int = 1) -> Tally:
        return _TALLIER.multinomial(times, _chances(count, sides, top), rows)


class SeededDice(Dice):
    """A fast generator for simulation, which repeats itself when it is given a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self._generator = np.random.default_rng(seed)
        self._stock: defaultdict[int, list[int]] = defaultdict(list)

    def roll(self, count: int, sides: int) -> list[int]:
        stock = self._stock[sides]
        while (rest := len(stock) - count) < 0:
            stock += self._generator.integers(1, sides + 1, count + 2048).tolist()
        faces = stock[rest:]
        del stock[rest:]
        return faces

    def tally(self, times: int, count: int, sides: int, *, top: int, rows: int = 1) -> Tally:
        return self._generator.multinomial(times, _chances(count, sides, top), rows)


def chance_of_each_total(count: int, sides: int) -> NDArray[np.float64]:
    """From the lowest total up."""
    chances = np.ones(1)
    for _ in range(count):
        chances = np.convolve(chances, np.full(sides, 1 / sides))
    return chances


@lru_cache(256)
def _chances(count: int, sides: int, top: int) -> NDArray[np.float64]:
    below = chance_of_each_total(count, sides)[: top - count]
    return np.append(below, max(0.0, 1 - below.sum()))


MOST_POOLS_NAMED = 8
LONGEST_EXAMPLE = 30
_WITHOUT_FACES = Advice("the same command without faces")


class TypedFaces(Dice):
    """Hands out typed faces in order. The first pool must be whole; `rest` rolls what follows."""

    def __init__(self, text: str, rest: Dice) -> None:
        words = re.findall(r"[^\s,;+/]+", text)
        if not words or not all(re.fullmatch(r"\d{1,7}", word) for word in words):
            raise RefusalError(
                f"Faces are the numbers on your dice, and {quoted(text)} is not a list of them.",
                "faces: 6 5 5 2",
            )
        self._typed = words
        self._rest = rest
        self._taken: list[tuple[int, int]] = []
        self._forgone: list[tuple[int, int]] = []
        self._used = 0
        self.rolled_the_rest = False

    def roll(self, count: int, sides: int) -> list[int]:
        if count == 0:
            return []
        if self._used == len(self._typed):
            self.rolled_the_rest = True
            return self._rest.roll(count, sides)
        self._taken.append((count, sides))
        faces = self._next(count, sides)
        missing = count - len(faces)
        if missing and (not self._used or missing > MOST_DICE):
            raise self._misfit(f"You gave {len(self._typed)}, which is too few")
        if wrong := [face for face in faces if not 1 <= face <= sides]:
            raise self._misfit(f"A d{sides} has no {wrong[0]}")
        self._used += len(faces)
        return faces + self.roll(missing, sides)

    def tally(self, times: int, count: int, sides: int, *, top: int, rows: int = 1) -> Tally:
        if self._used == len(self._typed):
            self.rolled_the_rest = True
            return self._rest.tally(times, count, sides, top=top, rows=rows)
        faces = np.array(self.roll(rows * times * count, sides)).reshape(rows, times, count)
        columns = np.minimum(faces.sum(axis=2), top) - count
        return np.array([np.bincount(row, minlength=top - count + 1) for row in columns])

    def forgo(self, count: int, sides: int) -> None:
        self._forgone.append((count, sides))

    def in_secret(self) -> Dice:
        return self._rest.in_secret()

    def expect(self, sides: Sequence[int]) -> None:
        """With one face too many for each d100, those were rolled as a pair of ten-sided dice."""
        if len(self._typed) == len(sides) + sides.count(100):
            words = iter(self._typed)
            self._typed = [
                _percentile(next(words), next(words)) if die == 100 else next(words)
                for die in sides
            ]

    def finish(self) -> list[str]:
        """The faces that were not needed. Any that no roll could have used are refused."""
        spare = self._typed[self._used :]
        for count, sides in self._forgone:
            faces = self._next(count, sides)
            if len(faces) == count and all(1 <= face <= sides for face in faces):
                self._used += count
        if self._used < len(self._typed):
            raise self._misfit(f"You gave {len(self._typed)}, which is too many")
        return spare

    def _next(self, count: int, sides: int) -> list[int]:
        words = self._typed[self._used : self._used + count]
        # Real dice print their highest face as 0 or 00.
        highest = {10: "0", 100: "00"}.get(sides)
        return [sides if word == highest else int(word) for word in words]

    def _misfit(self, fault: str) -> RefusalError:
        if not self._taken:
            return RefusalError("No dice are rolled here.", _WITHOUT_FACES)
        wanted = ", then ".join(
            f"{count}d{sides}" for count, sides in self._taken[:MOST_POOLS_NAMED]
        )
        return RefusalError(
            f"This roll wants faces for {wanted}. {fault}.", _example(*self._taken[0])
        )


def _percentile(first: str, second: str) -> str:
    """`70 3`, `3 70` and `7 3` are all 73, and `00 0` is 100."""
    tens, units = (second, first) if len(second) > len(first) else (first, second)
    if not re.fullmatch(r"\d0? \d", f"{tens} {units}"):
        raise RefusalError(
            f"A d100 is one face, or tens and units, and {first} {second} is neither.",
            "faces: 73 or faces: 70 3",
        )
    return str(int(tens[0] + units) or 100)


def _example(count: int, sides: int) -> str:
    if count > LONGEST_EXAMPLE:
        return _WITHOUT_FACES
    return "faces: " + " ".join(str(sides - die % sides) for die in range(count))


MOST_CHARACTERS = 1500


class DiceRecorder(Dice):
    """Passes every roll on to `source`, and writes down as much as a log entry holds."""

    def __init__(self, source: Dice) -> None:
        self._source = source
        self._seen = ""
        self.tallies = 0

    def __str__(self) -> str:
        seen = self._seen.removesuffix(" · ")
        return seen if len(seen) <= MOST_CHARACTERS else seen[:MOST_CHARACTERS] + "…"

    def add(self, seen: str) -> None:
        """Take down what another witness saw."""
        if seen:
            self._seen += f"{seen} · "

    def roll(self, count: int, sides: int) -> list[int]:
        faces = self._source.roll(count, sides)
        if faces and len(self._seen) <= MOST_CHARACTERS:
            self._seen += f"{count}d{sides}: {' '.join(map(str, faces))} · "
        return faces

    def tally(self, times: int, count: int, sides: int, *, top: int, rows: int = 1) -> Tally:
        tally = self._source.tally(times, count, sides, top=top, rows=rows)
        self.tallies += 1
        if len(self._seen) <= MOST_CHARACTERS:
            totals = reversed(list(enumerate(tally.sum(axis=0).tolist(), count)))
            seen = ", ".join(f"{total} ×{often}" for total, often in totals if often)
            self._seen += f"{rows * times * count}d{sides}: {seen} · "
        return tally

    def forgo(self, count: int, sides: int) -> None:
        self._source.forgo(count, sides)

    def in_secret(self) -> Dice:
        return self._source.in_secret()

    def expect(self, sides: Sequence[int]) -> None:
        self._source.expect(sides)
