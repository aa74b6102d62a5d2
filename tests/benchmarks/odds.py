"""How sure and how quick the odds are, and what they cost a bystander."""

import asyncio
import re
from statistics import quantiles
from time import thread_time

from bot.dice.source import SeededDice
from bot.game.battle import Battle, Force, Options
from bot.game.battle.muster import begin_battle
from bot.game.battle.odds import Effort, run_trials
from bot.game.table import Table
from tests.benchmarks.bystander import bystander, new_seat, watched_bot
from tests.benchmarks.figure import Figure
from tests.benchmarks.heavy import FORMATIONS
from tests.game.helpers import listed
from tests.process.helpers import add_hero, do, start_battle, start_largest_battle

EVEN_FIGHT = {
    "attackers": "72 dwarves", "defenders": "100 bandits", "first": "attackers", "morale": "off",
}  # fmt: skip


async def run(folder):
    async with watched_bot(folder) as discord:
        for name in ("/odds 1000d6, starting the worker", "/odds 1000d6"):
            reply = await do(new_seat(discord), "odds", dice="1000d6")
            assert "exact" in reply.text
            yield Figure(name, reply.seconds, "s", most=1)

        even = await do(new_seat(discord), "battle odds", **EVEN_FIGHT)
        yield margin("72 dwarves against 100 bandits, margin", even, 1)
        yield Figure("  its whole answer", even.seconds, "s", most=5)
        yield Figure("  battles played", battles_a_second(), "a second")

        for morale in ("off", "heavy-losses"):
            reply = await do(await second_battle(new_seat(discord), morale), "battle odds")
            yield margin(f"the second battle, morale {morale}, margin", reply, 1.5)
            yield Figure("  its whole answer", reply.seconds, "s")

        for formation in FORMATIONS:
            await start_largest_battle(gm := new_seat(discord), formation=formation)
            reply = await do(gm, "battle odds")
            note = "too big" if "too big" in reply.text else margin("", reply, 0).note
            yield Figure(f"24 × 100,000, {formation}", reply.seconds, "s", most=10, note=note)

        battles = asyncio.gather(
            *(do(new_seat(discord), "battle odds", **EVEN_FIGHT) for _ in "123")
        )
        await asyncio.sleep(0.2)
        small = await do(new_seat(discord), "odds", dice="4d6k3")
        await battles
        yield Figure("/odds 4d6k3 behind three battles' odds", small.seconds, "s", most=1)

        async with bystander(discord) as seen:
            await asyncio.gather(
                *(do(new_seat(discord), "battle odds", **EVEN_FIGHT) for _ in "123")
            )
        name, note = "/roll under odds without pause, 99th percentile", f"{len(seen.rolls)} rolls"
        yield Figure(name, quantiles(seen.rolls, n=100)[-1], "ms", most=100, note=note)
        yield Figure("  longest stall", seen.longest_stall, "ms", most=50)


async def second_battle(gm, morale):
    await start_battle(gm, morale=morale)
    await add_hero(gm, "Brunn", "fighter", ac="2", hp=38, damage="1d8+1")
    await add_hero(gm, "Ysolde", "magic-user", ac="9", hp=16, damage="1d4")
    await add_hero(gm, "Osric", "cleric", ac="3", hp=27)
    await do(gm, "battle join", side="attackers", character="party")
    return gm


def battles_a_second():
    forces = (
        Force("dwarves", "attackers", 72, 72, listed("dwarf")),
        Force("bandits", "defenders", 100, 100, listed("bandit")),
    )
    battle, dice = Battle(forces, options=Options(morale="off")), SeededDice(1)
    table = begin_battle(Table(), battle, "attackers", dice).as_table()
    began = thread_time()
    return run_trials(table, False, dice, Effort()).battles / (thread_time() - began)


def margin(name, reply, most):
    points, battles = re.search(r"±([\d.]+) points.*?([\d,]+) battles", reply.text).groups()
    chance = re.search(r"Attackers win ([\d.]+%)", reply.text)[1]
    note = f"{battles} battles, attackers win {chance}"
    return Figure(name, float(points), "points", most=most, note=note)
