"""The heaviest commands that the limits allow, and how long each holds up the event loop."""

import asyncio
import json
from functools import partial
from math import inf
from string import ascii_lowercase

from bot.game.limits import ARMIES, FORCES, HORDE, HORDES, UPLOAD_BYTES
from tests.benchmarks.bystander import bystander, new_seat, watched_bot
from tests.benchmarks.figure import Figure
from tests.process.helpers import add_hero, do, export, start_battle, start_largest_battle

FORMATIONS = ("mass", "whole-units", "by-unit")
MOST_STALL = 50
HEADER = "name,class,level,ac,hp,damage,abilities,notes\n"
ROWS = [
    f"Hero number {n} of the long grey marshes,fighter,6,2,900,1d8+1,15 9 10 12 14 11,"
    for n in range(10, 60)
]
GIANTS = "giants, AC 4, HD 90, " + "/".join(["1d6"] * 10)
UNDO_STATES = 50
ZORKS = "60 zorks (AC -5; HD 1; hp 9999; #AT 12; D 1d2)"
BUSY_TABLES = 50
MONSTERS = "AC 5, HD 9, 20d100/20d99/20d98/20d97/20d96/20d95/20d94/20d93/20d92/20d91"


async def largest_battles(folder):
    async with watched_bot(folder) as discord:
        battles = {formation: {"formation": formation} for formation in FORMATIONS}
        battles["by-unit stalemate"] = {"formation": "by-unit", "figures": "AC 0, 1d2"}
        for name, options in battles.items():
            await start_largest_battle(gm := new_seat(discord), **options)
            async with bystander(discord) as seen:
                end = await do(gm, "battle play", until="end")
            assert "Next" not in end.buttons or "Stalemate" in end.text
            yield Figure(f"24 × 100,000 to the end, {name}", end.seconds, "s", most=5)
            yield Figure("  slowest /roll meanwhile", max(seen.rolls), "ms", most=100)
            yield Figure("  longest stall", seen.longest_stall, "ms", most=MOST_STALL)


async def stalls(folder):
    (folder / "crowds").mkdir()
    async with watched_bot(folder / "crowds") as discord:
        for crowd in (many_at_once, small_beside_big):
            async for figure in crowd(discord):
                yield figure
    async with watched_bot(folder) as discord:
        for name, prepare in SCENES.items():
            act = await prepare(new_seat(discord))
            try:
                async with bystander(discord) as seen:
                    await act()
            except TimeoutError:
                yield Figure(name, inf, "ms", most=MOST_STALL, note="a command went unanswered")
                return
            note = f"slowest /roll {max(seen.rolls):.0f} ms"
            yield Figure(name, seen.longest_stall, "ms", most=MOST_STALL, note=note)


async def small_fight(gm):
    await add_hero(gm)
    await do(gm, "fight start", foes="4 orcs")
    return partial(gm.slash, "fight play", until="end")


async def small_battle(gm):
    await start_battle(gm)
    return partial(gm.slash, "battle play", until="end")


async def small_beside_big(discord):
    """A small fight is played to its end, again and again, for as long as the zorks' lasts."""
    await do(gm := new_seat(discord), "party import", file=party_file())
    await do(gm, "fight start", foes=ZORKS, frontage=100)
    seconds = []
    async with bystander(discord) as seen:
        big = asyncio.create_task(do(gm, "fight play", until="end"))
        while not big.done():
            play = await small_fight(new_seat(discord))
            seconds.append((await play()).seconds)
            await asyncio.sleep(0.2)
    note = f"it takes {big.result().seconds:.1f} s"
    yield Figure(
        "50 against 60 zorks, to the end", seen.longest_stall, "ms", most=MOST_STALL, note=note
    )
    yield Figure("  slowest fight with 4 orcs meanwhile", max(seconds), "s", most=1)


async def many_at_once(discord):
    starts = (small_fight, small_battle) * (BUSY_TABLES // 2)
    plays = [await start(new_seat(discord)) for start in starts]
    async with bystander(discord) as seen:
        replies = await asyncio.gather(*(play() for play in plays))
    name = f"{BUSY_TABLES} fights and battles to the end at once"
    yield Figure(name, seen.longest_stall, "ms", most=MOST_STALL)
    note = f"the last is answered in {max(one.seconds for one in replies):.1f} s"
    yield Figure("  refused", sum("⚠" in one.text for one in replies), most=0, note=note)


async def pressing(label, times, gm, **options):
    async def act(reply):
        for _ in range(times):
            if label in reply.buttons:
                reply = await gm.press(reply.buttons[label])
                assert not reply.private, reply.text

    return partial(act, await start_largest_battle(gm, **options))


async def pictures(gm):
    await start_largest_battle(gm)
    await do(gm, "battle play", until="end")

    async def act():
        charts = (do(gm, "chart", kind=kind) for kind in ("swarm", "attack", "d100") * 2)
        ended = do(gm, "battle end")
        await asyncio.gather(*charts, do(gm, "odds", dice="100d100"), ended)

    return act


def party_file(padding=""):
    return ("party.csv", (HEADER + "".join(f"{row}{padding}\n" for row in ROWS)).encode())


async def party_imports(gm):
    async def act():
        await do(gm, "party import", file=party_file("x" * 20_000))
        await do(gm, "party import", file=party_file(("," * 190 + "\n") * 95))
        await do(gm, "party export")

    return act


async def fill_the_table(gm):
    await do(gm, "party import", file=party_file())
    await do(gm, "foes add", troops="60 ogres")
    await start_largest_battle(gm)
    for letter in ascii_lowercase[:ARMIES]:
        await do(gm, "army save", name=f"Host {letter}", troops=" and ".join(["9 trolls"] * FORCES))


async def table_import(gm):
    await fill_the_table(gm)
    data = json.dumps(await export(gm)).encode().ljust(UPLOAD_BYTES)

    async def act():
        await do(gm, "table import", file=("table.json", data))
        for command in ("table export", "table log", "party show", "foes show", "undo"):
            await do(gm, command)

    return act


async def forgetting(gm):
    await fill_the_table(gm)
    for _ in range(UNDO_STATES):
        await do(gm, "party hp", name="party", change="-1")
    asked = await do(gm, "table forget", what="me")
    return partial(gm.press, asked.buttons["Forget"])


async def fight(foes, gm):
    await do(gm, "party import", file=party_file())

    async def act():
        await do(gm, "fight start", foes=foes, frontage=100)
        for until in ("next", "next", "round", "end"):
            await gm.slash("fight play", until=until)

    return act


async def add_hordes(gm, **options):
    for letter in ascii_lowercase[:HORDES]:
        await do(gm, "foes add", troops=f"{HORDE} {letter}-giants, AC 4, HD 9, 2d6", **options)


async def saves_of_hordes(gm):
    await add_hordes(gm, rolled=True)

    async def act():
        for _ in range(4):
            await do(gm, "save", who="foes", against="breath", damage="1d4+1")

    return act


async def round_against_hordes(gm):
    await do(gm, "party import", file=party_file())
    await add_hordes(gm)
    await do(gm, "fight start", frontage=100)
    return partial(do, gm, "fight play", until="round")


async def longest_list(gm):
    """It may be refused, but must be read first."""
    return partial(gm.slash, "foes add", troops="1 orc," * 333)


async def autoplay(gm):
    await add_hero(gm, player=gm.user)
    await start_largest_battle(gm, formation="by-unit", first="attackers")
    await do(gm, "battle join", side="defenders", character="Brunn")
    return partial(do, gm, "table settings", autoplay=True)


async def skirmish(gm):
    await do(gm, "party import", file=party_file())

    async def act():
        await do(gm, "skirmish start", foes=f"60 {GIANTS}")
        for _ in range(3):
            await do(gm, "skirmish resolve")

    return act


async def big_rolls(gm):
    await do(gm, "party import", file=party_file())

    async def act():
        await do(gm, "roll", dice="20#50d1000000")
        await do(gm, "save", against="breath", who="party", damage="1000d6")
        await do(gm, "undo")
        await do(gm, "swarm", attackers=f"100000 horrors, {MONSTERS}", target="party")
        await do(gm, "swarm", attackers="100000 goblins", ac="9")

    return act


async def small_round(gm):
    """The most troops whose round is played without the worker, with the most dice."""
    return await pressing("Play round", 2, gm, count=125, figures=MONSTERS, formation="by-unit")


async def first_worker(gm):
    await start_battle(gm)
    return lambda: asyncio.gather(do(gm, "battle play", until="end"), do(gm, "odds", dice="3d6"))


SCENES = {
    "starting the worker": first_worker,
    **{
        f"24 × 100,000 by {label}, {formation}": partial(
            pressing, label, times, formation=formation
        )
        for label, times in (("Next", 26), ("Play round", 3))
        for formation in FORMATIONS
    },
    "the same by Next, by-unit, ten attacks of 20d100": partial(
        pressing, "Next", 4, formation="by-unit", figures=MONSTERS
    ),
    "24 × 125 by Play round, ten attacks of 20d100": small_round,
    "eight pictures at once": pictures,
    "party imports of 1 MB": party_imports,
    "the fullest table: import, export, show, undo": table_import,
    "forgetting the GM of the fullest table": forgetting,
    "skirmish of 50 against 60": skirmish,
    "fight of 50 against 60": partial(fight, f"60 {GIANTS}"),
    "fight of 50 against 10,000": partial(fight, f"10000 {GIANTS}"),
    "24 × 100,000 by autoplay, by-unit": autoplay,
    "the largest roll, save and swarms": big_rolls,
    "Play round, 50 against 12 hordes": round_against_hordes,
    "`1 orc,` typed 333 times": longest_list,
    "four saves of 12 rolled hordes of 10,000": saves_of_hordes,
}
