"""Random evenings, held against a plain count of seconds and of spells."""

from contextlib import suppress

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.parsing.character import Sheet
from bot.refusal import RefusalError
from bot.rules import battle as battles
from bot.rules import dungeon, effects, fight, magic, muster, party, skirmish
from bot.rules.table import settings, undo
from bot.tables.scene import NO_OPTIONS
from cogs.battle.story import tell as tell_battle
from cogs.fight.replies import tell
from tests.rules.helpers import run_machine, seat_at

# Nobody can harm anybody, so only the test ends a fight.
STATUES = "2 statues, AC 9, HD 9, hp 9999, 1d2, ML 12"
SLOTS = {1: 2, 2: 1}
SPELLS = {"read magic": 1, "ventriloquism": 1, "knock": 2, "fly": 3}


class Evenings(RuleBasedStateMachine):
    """`past` has the model before each change that undo can take back."""

    channels = iter(range(1, 10**6))

    def __init__(self, run, tables):
        super().__init__()
        self.run, self.tables, self.channel = run, tables, next(self.channels)
        self.now, self.ends, self.cast, self.kind, self.rounds = 0, {}, (), None, 0
        self.past = []

    def seat(self, user=1):
        """A new one each time, which like a restart keeps nothing but the database."""
        return seat_at(self.tables, self.channel, user)

    def do(self, rule):
        before = self.run(self.seat().load()).stamps.table
        model = self.now, dict(self.ends), self.cast, self.kind, self.rounds
        with suppress(RefusalError):
            if self.run(rule).stamps.table != before:
                self.past.append(model)
            return True
        return False

    @initialize(edition=st.sampled_from(["bx", "1e"]))
    def begin(self, edition):
        self.round = 10 if edition == "bx" else 60
        self.run(settings(self.seat(), edition=edition))
        self.run(party.add(self.seat(2), Sheet("Nim", "magic-user", 3, "-9", 9999, "1")))
        self.run(dungeon.start(self.seat(), 1))

    @rule(
        name=st.sampled_from("abc"),
        count=st.integers(1, 3),
        unit=st.sampled_from(["round", "turn", "hour", "day"]),
        bearer=st.sampled_from([None, "Nim"]),
    )
    def add(self, name, count, unit, bearer):
        assert self.do(effects.add(self.seat(), name, target=bearer, lasts=f"{count} {unit}s"))
        seconds = {"round": self.round, "turn": 600, "hour": 3600, "day": 86_400}[unit]
        self.ends[name, bearer] = self.now + count * seconds

    @rule(kind=st.sampled_from(["fight", "skirmish", "battle"]))
    def start_or_end(self, kind):
        gm = self.seat()
        if self.kind:
            assert self.do(
                {"fight": fight, "skirmish": skirmish, "battle": muster}[self.kind].end(gm)
            )
            if self.rounds or self.kind != "battle":
                self.now += 600 - self.rounds * self.round % 600
            self.kind = None
            return
        if kind == "fight":
            assert self.do(fight.start(gm, NO_OPTIONS, foes=STATUES, surprised=None, frontage=1))
        elif kind == "skirmish":
            assert self.do(skirmish.start(gm, foes=STATUES))
        else:
            assert self.do(muster.start(gm, NO_OPTIONS, attackers=STATUES, defenders=STATUES))
        self.kind, self.rounds = kind, 0

    @rule()
    def play_a_round(self):
        if self.kind == "fight":
            assert self.do(fight.play(self.seat(), NO_OPTIONS, "round", tell))
        elif self.kind == "skirmish":
            assert self.do(skirmish.resolve(self.seat()))
        elif self.kind == "battle":
            assert self.do(battles.play_on(self.seat(), "round", tell_battle))
        self.now, self.rounds = self.now + self.round * bool(self.kind), self.rounds + 1

    @rule(count=st.integers(1, 7))
    def explore(self, count):
        assert self.do(dungeon.turn(self.seat(), count=count)) == (not self.kind)
        self.now += 0 if self.kind else 600 * count

    @rule(days=st.integers(0, 2))
    def rest(self, days):
        assert self.do(effects.rest(self.seat(), NO_OPTIONS, days)) == (not self.kind)
        if not self.kind:
            self.now, self.cast = self.now + (86_400 * days or 12 * 3600), ()

    @rule(spell=st.sampled_from(list(SPELLS)))
    def cast_a_spell(self, spell):
        if self.kind is None and self.round == 10:
            has_a_slot = self.cast.count(level := SPELLS[spell]) < SLOTS.get(level, 0)
            assert self.do(magic.cast(self.seat(2), NO_OPTIONS, spell=spell)) == has_a_slot
            self.cast += (level,) * has_a_slot

    @rule()
    def take_back(self):
        if self.past:
            self.run(undo(self.seat()))
            self.now, self.ends, self.cast, self.kind, self.rounds = self.past.pop()

    @invariant()
    def each_effect_has_just_its_time_left(self):
        table = self.run(self.seat().load()).table
        borne = {None: table.timers, "Nim": table.party[0].effects}
        left = {
            (one.name, who): one.seconds
            for who, some in borne.items()
            for one in some
            if one.name in "abc"
        }
        assert left == {which: end - self.now for which, end in self.ends.items() if end > self.now}


def test_no_effect_ends_early_or_late_and_nobody_casts_more_than_they_have(tmp_path):
    run_machine(Evenings, tmp_path / "bot.db", seed=20, max_examples=25, stateful_step_count=30)
