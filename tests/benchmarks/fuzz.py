"""Seeded fuzzing of the readers, each in a process with a cap on its memory and its time."""

import asyncio
import multiprocessing
import os
import resource
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random
from time import process_time
from unittest.mock import patch

from bot.dice.expression import roll_repeatedly
from bot.dice.notation import parse_rolls
from bot.dice.parser import Macros
from bot.dice.source import SeededDice
from bot.game.limits import TROOPS_TEXT, UPLOAD_BYTES
from bot.game.settings import Settings
from bot.game.table import Table
from bot.parsing.lists import read_list
from bot.parsing.party_file import read_party_file
from bot.parsing.stat_blocks import read_troops
from bot.parsing.table_file import read_table_file
from bot.refusal import RefusalError
from tests.benchmarks.figure import Figure
from tests.parsing.test_fuzz import SCRAPS, mangled
from tests.parsing.test_party_file import FORMS
from tests.parsing.test_stat_blocks import BLOCKS

MOST_BYTES = 512 << 20
MOST_CPU_SECONDS = 60
DICE = SeededDice(20)
NOTATION = [
    "3d6+2", "4d6kh3", "6#3d6 ! hireling", "(2d6!+1)*10>=8", "2-in-6", "d%/d66", "1000d1000000dl5",
    "20x50d2!", "d20 kick door", "4d6+1 drop the lowest, reroll 1s and 2s", "d20+2>=15 (with adv)",
    "6d6 count 5 or more", "4d6ro<2k3", "d20+5 hit; 6d6t5, 1d6 × 1,000gp", "3#sword+2 vs orc",
    "hit: d20; harm: d8", "4d6 throw out the lowest six times",
]  # fmt: skip
LISTS = ["200 orcs, 10 ogres and a red dragon", "2d6 wolves; 3 trolls (AC 4; HD 6+3) + 9 elves"]
EXPORT = Path(__file__).parents[1] / "data" / "format-1.json"


def notation(text):
    for read in parse_rolls(text, Macros({"sword": "1d8+1"})):
        roll_repeatedly(read.expression, read.repeats, DICE)


def troops(text):
    read_troops(text, Settings(), DICE, needs_ac=False)


def troop_list(text):
    read_list(text, Table(), DICE)


def party_file(text):
    read_party_file(text.encode(errors="surrogatepass"), [], Settings())


def table_file(text):
    read_table_file(text.encode(errors="surrogatepass"))


def inputs(seeds, longest, mangles, floods):
    """Seeds with small changes, and then seeds with a scrap repeated up to the size limit."""
    random = Random(20)
    for seed in random.choices(seeds, k=mangles):
        yield mangled(seed, random)
    for seed in random.choices(seeds, k=floods):
        start = random.randrange(len(seed))
        own = seed[start : start + random.choice([1, 2, 5, 50])]
        scrap = random.choice([own, "".join(random.choices(SCRAPS, k=random.randint(1, 2)))])
        size, taken = (len(one.encode(errors="surrogatepass")) for one in (scrap, seed))
        yield seed[:start] + scrap * ((longest - taken) // size) + seed[start:]


def fuzz(reader, *arguments):
    """The number of inputs, the slowest with its time, and those that raised a fault."""
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))
    times, faults = [], []
    for text in inputs(*arguments):
        began = process_time()
        try:
            with suppress(RefusalError):
                reader(text)
        except Exception as error:
            faults.append(f"{error!r:.80} on {text!r:.200}")
        middle = len(text) // 2
        times.append((process_time() - began, text[max(0, middle - 15) : middle + 15]))
    return len(times), max(times), faults


async def run(_):
    readers = {
        notation: (NOTATION, 200, 20_000, 5000),
        troops: (list(BLOCKS), TROOPS_TEXT, 10_000, 1500),
        troop_list: ([*LISTS, *BLOCKS], TROOPS_TEXT, 3000, 500),
        party_file: (list(FORMS.values()), UPLOAD_BYTES, 5000, 300),
        table_file: ([EXPORT.read_text()], UPLOAD_BYTES, 2000, 300),
    }
    for reader, arguments in readers.items():
        # NumPy would otherwise reserve address space for a thread on every core.
        with (
            patch.dict(os.environ, OPENBLAS_NUM_THREADS="1"),
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
        ):
            job = pool.submit(fuzz, reader, *arguments)
            tried, (seconds, text), faults = await asyncio.wrap_future(job)
        name = reader.__name__.replace("_", " ")
        note = "\n".join(faults[:3])
        yield Figure(f"{name}: faults in {tried:,} inputs", len(faults), most=0, note=note)
        yield Figure(
            "  slowest input, in CPU time", 1000 * seconds, "ms", most=100, note=f"…{text!r}…"
        )
