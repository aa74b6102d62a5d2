"""Forgetting, and a table's files, hold for whatever any feature has stored or logged."""

import json

import pytest

from bot.parsing.table_file import read_table_file
from tests.cogs.table.helpers import every_byte, forget
from tests.cogs.test_who_may import FEATURES, set_the_table
from tests.process.helpers import query

ACTING = {one.__package__.rpartition(".")[2]: one.ACTS for one in FEATURES if one.ACTS}
del ACTING["table"]


@pytest.mark.parametrize("feature", ACTING)
async def test_no_act_leaves_a_trace_of_a_player_who_is_forgotten(game, feature):
    await set_the_table(game)
    as_set = ("table.json", json.dumps(await game.gm.export()).encode())
    for may, act, *first in ACTING[feature]:
        # A character who has been given away is no longer theirs to take.
        if str(act) != "party edit name player":
            await game.gm("table import", file=as_set)
            for doer, step in first:
                await step.by(getattr(game, doer), game)
            await act.by(game.ann if "ann" in may else game.gm, game)

    assert not (await forget(game.ann, "me")).refused
    left = every_byte(game).lower()
    assert [trace for trace in (b"brunn", b"wren", b"%d" % game.ann.id) if trace in left] == []
    states = query(game.database, "SELECT document FROM tables UNION SELECT document FROM history")
    assert len(states) > 5
    assert all(read_table_file(state.encode()).gm in (game.gm.id, None) for (state,) in states)
