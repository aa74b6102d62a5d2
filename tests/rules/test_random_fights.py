"""Random presses and commands on random fights, through the rules and replies that the cogs use."""

import re
from collections import Counter
from itertools import count
from typing import get_args

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule
from msgspec.structs import astuple, replace

from bot.dice.source import SeededDice
from bot.game.fight import FightAction, events
from bot.game.fight.rounds import FIGHT, play_fight
from bot.game.fight.turns import FightInPlay
from bot.game.foe import is_of_a_horde
from bot.game.settings import Death
from bot.game.spells import SPELLBOOK
from bot.parsing.character import Sheet
from bot.parsing.table_file import read_table_file, write_table_file
from bot.refusal import RefusalError
from bot.rules import fight as orders
from bot.rules import fight as rounds
from bot.rules import fight as turn
from bot.rules import foes
from bot.rules import party as members
from bot.rules.combat import Attacked, thac0
from bot.rules.magic import choose_spell, turn_by_press
from bot.rules.table import settings as set_up
from bot.rules.table import undo
from bot.tables.scene import NO_OPTIONS
from bot.tables.seat import open_tables
from bot.ui.controls import MOST_ROWS, rows_of
from bot.ui.message import fit, length
from bot.ui.reply import Panel, finished
from cogs.combat import attacked
from cogs.common.spells import turned, was_cast
from cogs.fight import replies
from cogs.fight.replies import tell, with_state
from tests.rules.helpers import run_machine, seat_at

PANELS = {FIGHT: Panel(with_state, "")}
# No roll here comes near these hit points, so any four digits in public would be a leak.
TITAN = "1 _*titan*_, AC 9, HD 2, hp 7919, 1d4"
KINDS = ["4 ghouls", "13 orcs", "70 kobolds", "1 troll", "2 hellhounds", "1 white dragon", TITAN]
KINDS += ["61 ghouls", "2 wights", "1 shrieker", "1 cockatrice", "3 skeletons"]
PARTY = [("Brunn", "fighter", 2), ("Ysolde", "magic-user", 3), ("Osric", "cleric", 4)]
PARTY += [("Wren", "elf", 2), ("Hob", "thief", 1)]
NAMES = [name for name, *_ in PARTY] + ["party", "foes", "ghoul 2", "orcs", "kobolds", "troll"]

users, names = st.integers(1, 4), st.sampled_from(NAMES)
actions, channels = st.sampled_from(get_args(FightAction)), count(1)


async def set_the_table(tables, channel, autoplay=False, death="zero", players=True):
    await set_up(seat_at(tables, channel), gm=1, autoplay=autoplay, death=death)
    for name, character_class, user in PARTY:
        sheet = Sheet(name, character_class, 5, "chain", 25, missile="1d6")
        await members.add(seat_at(tables, channel, user if players else 1), sheet)


def blows_in(happened, number):
    """Each character's or numbered foe's own attack, with its round."""
    for event in happened:
        match event:
            case events.RoundBegan():
                number = event.round
            case events.AttacksMade():
                yield number, event.attacks[0].attacker.name
            case events.Cleaved():
                yield number, event.fighter.name
            case events.Breathed() if not is_of_a_horde(event.foe):
                yield number, event.foe.name


def those_in(event):
    """Whoever struck a blow, or was struck at."""
    match event:
        case events.AttacksMade(attacks):
            return {attacks[0].attacker.name, *(one.target.name for one in attacks)}
        case events.SwarmAttacked(wave):
            return {wave.targets[0].name}
        case events.Cleaved(fighter):
            return {fighter.name}
    return set()


class WithEvents(replies.FightStory, frozen=True):
    happened: tuple = ()


def tell_with_events(happened, table):
    """A large round is told in the worker, so its events come back with the story."""
    return WithEvents(*astuple(tell(happened, table)), tuple(happened))


class Fights(RuleBasedStateMachine):
    def __init__(self, run, tables):
        super().__init__()
        self.run, self.tables, self.channel = run, tables, next(channels)
        self.history, self.stamps = [], None

    def seat(self, user=1):
        return seat_at(self.tables, self.channel, user)

    def do(self, asked, reply=None):
        try:
            outcome = self.run(asked)
        except RefusalError:
            return None
        if reply:
            self.check_reply(finished(reply(outcome), outcome, PANELS))
        if outcome.stamps != self.stamps:
            own = (
                outcome.report
                if reply is replies.acted
                else getattr(outcome.report, "happened", ())
            )
            happened = [*own, *outcome.played_on.get(FIGHT, ())]
            self.check_reach(happened, outcome)
            blows = self.check_blows(happened, outcome.report)
            self.history.append((outcome.table, blows))
            self.stamps = outcome.stamps
            assert read_table_file(write_table_file(outcome.table)) == outcome.table
        return outcome

    def check_reply(self, reply):
        for message in reply.messages():
            assert 0 < length(fit(message, may_attach=True)[0]) <= 4000
            assert len(list(rows_of(message.controls))) <= MOST_ROWS
            if not message.private:
                assert not re.search(r"\b7\d{3}\b|7,\d{3}\b", message.text)
                for line in re.findall(r".*/\d+ hp", message.text):
                    assert any(name in line for name, *_ in PARTY)

    def check_reach(self, happened, outcome):
        """Nobody strikes in melee across a gap, and those who fled take no further part."""
        if not self.history or (before := self.history[-1][0]).fight.ending:
            return
        gap, fled = before.fight.gap, {one.name: one.hp for one in before.party if one.fled}
        if isinstance(typed := outcome.report, Attacked) and typed.tries and typed.tries[0].target:
            assert typed.tries[0].target.name not in fled
            if typed.actor and typed.actor.side != typed.tries[0].target.side:
                assert typed.actor.name not in fled
                assert not (gap := outcome.table.fight.gap)
        if not outcome.table.fight.ending:
            assert fled.items() <= {(one.name, one.hp) for one in outcome.table.party if one.fled}
        for event in happened:
            if isinstance(event, events.ClosedIn):
                assert event.gap == gap - event.feet >= 0
                gap = event.gap
            elif isinstance(event, events.Idle) and event.why == "fled":
                fled |= {one.name: one.hp for one in event.who}
            elif names := those_in(event):
                rolls = getattr(event, "attacks", ())
                shoots = any(one.attacker.source.how == "missile" for one in rolls)
                assert shoots or getattr(event, "missile", False) or not gap
                assert not fled.keys() & names

    def check_blows(self, happened, report):
        if not self.history:
            return Counter()
        table, blows = self.history[-1]
        fight, named = table.fight, table.by_name()
        new = [one for one in blows_in(happened, fight.round) if one[1] in named]
        cured = {one.name for one in getattr(report, "changed", ())}
        for _, name in new:
            assert named[name].may_act or name in fight.ready or name in cured
        blows = blows + Counter(new)
        assert max(blows.values(), default=1) == 1
        return blows

    @initialize(
        kinds=st.lists(st.sampled_from(KINDS), min_size=1, max_size=3, unique=True),
        surprised=st.sampled_from([None, "party", "foes"]),
        frontage=st.sampled_from([1, 6, 20]),
        autoplay=st.booleans(),
        distance=st.sampled_from([0, 0, 30, 200]),
        death=st.sampled_from(get_args(Death)),
    )
    def start(self, kinds, surprised, frontage, autoplay, distance, death):
        self.run(set_the_table(self.tables, self.channel, autoplay, death))
        for kind in kinds:
            self.run(foes.add(self.seat(), kind, False))
        start = rounds.start(
            self.seat(),
            NO_OPTIONS,
            foes=None,
            surprised=surprised,
            frontage=frontage,
            distance=distance,
        )
        assert self.do(start, replies.started)

    @property
    def stamp(self):
        return self.stamps.of(FIGHT)

    @rule(user=users, action=actions)
    def press(self, user, action):
        self.do(turn.act(self.seat(user), self.stamp, action), replies.acted)

    @rule(
        user=users,
        spell=st.sampled_from([one.name for one in SPELLBOOK if one.aim and one.level < 4]),
        aim=st.none() | names,
    )
    def cast(self, user, spell, aim):
        self.do(choose_spell(self.seat(user), self.stamp, spell, aim), was_cast)

    @rule()
    def turn_undead(self):
        self.do(turn_by_press(self.seat(4), self.stamp), turned)

    @rule()
    def parting_blows(self):
        self.do(turn.parting_blows(self.seat(), self.stamp), replies.parted)

    @rule(user=users)
    def drop_something(self, user):
        self.do(turn.drop_something(self.seat(user), self.stamp), replies.dropped)

    @rule(user=users, aim=st.none() | names)
    def roll(self, user, aim):
        self.do(thac0(self.seat(user), NO_OPTIONS, target=aim), attacked)

    @rule(
        who=names,
        aim=st.none() | names,
        action=st.none() | actions,
        behind=st.none() | st.booleans(),
    )
    def order(self, who, aim, action, behind):
        self.do(orders.give(self.seat(), who, aim, action, behind), replies.ordered)

    @rule(until=st.sampled_from(["next", "round"]))
    def play(self, until):
        self.do(rounds.play(self.seat(), NO_OPTIONS, until, tell_with_events), replies.played)

    @rule(name=names, status=st.sampled_from(["asleep", "fled", "standing"]))
    def rule_on_foes(self, name, status):
        self.do(foes.status(self.seat(), name, status))

    @rule(troops=st.sampled_from(KINDS))
    def reinforce(self, troops):
        self.do(foes.add(self.seat(), troops, True))

    @rule()
    def undo(self):
        if self.history[1:]:
            undone = self.run(undo(self.seat()))
            self.history.pop()
            self.stamps = undone.stamps
            assert undone.table == self.history[-1][0]

    def teardown(self):
        if self.history and not (table := self.history[-1][0]).fight.ending:
            # With their orders lifted, since two sides that hold never meet.
            fight = replace(table.fight, orders={}, horde_orders={})
            play = FightInPlay(replace(table, fight=fight), self.tables.dice)
            for _ in range(len(PARTY) + 1):
                play_fight(play, "end")
            assert play.fight.ending


def test_random_fights(tmp_path):
    run_machine(Fights, tmp_path / "bot.db", seed=20, max_examples=25, stateful_step_count=30)


@pytest.mark.parametrize("troops", ["4 ghouls and 1 troll", "300 orcs and 1 white dragon"])
async def test_next_until_the_end_is_the_same_fight_as_until_end(tmp_path, troops):
    async def fought(until):
        async with open_tables(tmp_path / f"{until}.db", SeededDice(20)) as tables:
            # Play to the end would stop for a player's character.
            await set_the_table(tables, 1, players=False)
            gm = seat_at(tables)
            outcome = await rounds.start(gm, NO_OPTIONS, foes=troops, surprised=None, frontage=6)
            while not outcome.table.fight.ending:
                outcome = await rounds.play(gm, NO_OPTIONS, until, tell)
            return outcome.table

    assert await fought("next") == await fought("end")
