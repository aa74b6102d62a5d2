"""Whatever has been played, a table can be exported, imported and undone."""

import json
from contextlib import suppress
from random import Random

import pytest

from bot.dice.source import SeededDice
from bot.parsing.character import Sheet
from bot.refusal import RefusalError
from bot.rules import muster
from bot.rules import party as members
from bot.rules import skirmish as rounds
from bot.rules.forget import forget_table
from bot.rules.table import settings, undo
from bot.tables.scene import NO_OPTIONS
from bot.tables.seat import open_tables
from tests.rules.helpers import seat_at
from tests.rules.moves import LOOKS, current, exported, import_table, moves

ODD_VALUES = [None, True, 0, 1, -1, 2, 12, 20, 30, -30, 100, -100, 9999, 10**5, 10**15, 0.5]
ODD_VALUES += ["", "Brunn", "orc 1", "orc", "bandits", "party", "fled", "left", "defenders", [], {}]


@pytest.fixture
async def gm(tmp_path):
    async with open_tables(tmp_path / "bot.db", SeededDice(20)) as tables:
        yield seat_at(tables)


async def make(gm, move):
    """Gives the outcome, or None if the move is refused."""
    reply, rule, *arguments = move
    options = arguments.pop() if arguments and isinstance(arguments[-1], dict) else {}
    with suppress(RefusalError):
        outcome = await rule(gm, *arguments, **options)
        assert reply(outcome).text or outcome.played_on
        return outcome


@pytest.mark.parametrize("seed", range(6))
async def test_undo_gives_each_earlier_table_and_an_export_comes_back_whole(gm, seed):
    random = Random(seed)
    first = await settings(gm, gm=gm.caller.user)
    tables = {first.stamps.table: first.table}
    while len(tables) <= 60:
        if outcome := await make(gm, random.choice(moves(random))):
            tables.setdefault(outcome.stamps.table, outcome.table)
        assert await current(gm) == tables[max(tables)]

    data = await exported(gm)
    for earlier in reversed(list(tables.values())[-51:-1]):
        undone = await undo(gm)
        assert undone.table == earlier
    with pytest.raises(RefusalError, match="nothing to undo"):
        await undo(gm)

    await forget_table(gm, undone.stamps.table)
    assert (await current(gm)).combatants == ()
    await import_table(gm, data)
    assert await exported(gm) == data


def slots(node):
    """Every container and key in a JSON document."""
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def tampered(data, random):
    document = json.loads(data)
    for node, key in random.sample(list(slots(document)), 2):
        alike = [value for value in ODD_VALUES if type(value) is type(node[key])]
        node[key] = random.choice(alike if random.random() < 0.8 else ODD_VALUES)
    return json.dumps(document).encode()


async def test_an_edited_export_is_refused_or_can_be_shown_and_played(gm):
    await members.add(gm, Sheet("Brunn", "cleric", 6, "chain", 30))
    await rounds.start(gm, foes="2 orcs")
    await muster.start(gm, NO_OPTIONS, attackers="60 dwarves", defenders="100 bandits")
    await muster.join(gm, "attackers", character="Brunn", spells=None)
    data, random, accepted = await exported(gm), Random(20), 0
    for _ in range(300):
        try:
            await import_table(gm, tampered(data, random))
        except RefusalError:
            continue
        accepted += 1
        for move in LOOKS + random.sample(moves(random), 10):
            await make(gm, move)
    assert accepted > 20
