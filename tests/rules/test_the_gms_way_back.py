"""Whatever others do, and however much of it, the GM can get back to their own last change."""

from contextlib import suppress
from itertools import count
from random import Random

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule
from msgspec.structs import replace

from bot.refusal import RefusalError
from bot.rules.table import settings, undo
from bot.store.tables import UNDO_DEPTH
from tests.rules.helpers import run_machine, seat_at
from tests.rules.moves import moves
from tests.rules.test_any_evening import make

GM, PLAYER, STRANGER = 1, 2, 3
# The history promises the way back to so many of the GM's changes.
KEPT_FOR_THE_GM = 5
SEEDS = st.integers(0, 10**6)
_channels = count(1)


class Evening(RuleBasedStateMachine):
    """`standing` has each change that has not been undone: who made it, and the table after it."""

    def __init__(self, run, tables):
        super().__init__()
        channel = next(_channels)
        self.run, self.standing, self.ways_back = run, [], 0
        self.seats = {user: seat_at(tables, channel, user) for user in (GM, PLAYER, STRANGER)}

    def table(self):
        return self.run(self.seats[GM].load()).table

    def note(self, user):
        if not self.standing or self.table() != self.standing[-1][1]:
            self.standing.append((user, self.table()))
            self.ways_back = min(KEPT_FOR_THE_GM, self.ways_back + (user == GM))

    @initialize(autoplay=st.booleans())
    def take_the_table(self, autoplay):
        self.run(settings(self.seats[GM], gm=GM, autoplay=autoplay))
        self.note(GM)

    @rule(user=st.sampled_from([GM, PLAYER, STRANGER]), seed=SEEDS)
    def play(self, user, seed):
        random = Random(seed)
        for move in random.sample(moves(random), 8):
            self.run(make(self.seats[user], move))
            self.note(user)

    @rule(times=st.sampled_from([1, UNDO_DEPTH - 1, UNDO_DEPTH + 2]))
    def flood(self, times):
        async def fidget():
            async with self.seats[STRANGER].scene() as scene:
                scene.change(replace(scene.table, earned=scene.table.earned + 1), "fidgeted")

        for _ in range(times):
            self.run(fidget())
            self.note(STRANGER)

    @rule(user=st.sampled_from([PLAYER, STRANGER]))
    def a_player_undoes(self, user):
        with suppress(RefusalError):
            self.run(undo(self.seats[user]))
            assert self.standing.pop()[0] == user
        assert self.table() == self.standing[-1][1]

    @rule(and_their_own=st.booleans())
    def the_gm_goes_back(self, and_their_own):
        if self.standing[-1][0] == GM:
            with pytest.raises(RefusalError, match="Nobody has changed"):
                self.run(undo(self.seats[GM], to="mine"))
        else:
            self.run(undo(self.seats[GM], to="mine"))
        while self.standing[-1][0] != GM:
            self.standing.pop()
        assert self.table() == self.standing[-1][1]
        if and_their_own and self.ways_back > 1:
            self.standing.pop()
            self.ways_back -= 1
            assert self.run(undo(self.seats[GM])).table == self.standing[-1][1]

    def teardown(self):
        if self.standing:
            self.the_gm_goes_back(and_their_own=False)


def test_the_gm_can_always_get_back_to_their_own_last_change(tmp_path):
    run_machine(Evening, tmp_path / "bot.db", 20, max_examples=10, stateful_step_count=25)
