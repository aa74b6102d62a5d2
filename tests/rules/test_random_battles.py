"""Random commands on random battles, through the rules and the replies that the cogs use."""

import re
from collections import Counter
from contextlib import suppress
from itertools import count
from typing import get_args

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule
from msgspec import to_builtins

from bot.dice.source import SeededDice
from bot.game.army import Arms
from bot.game.battle import (
    SIDES,
    Force,
    Formation,
    HeroAction,
    InitiativeRule,
    MoraleRule,
    Options,
    ToHitRule,
    events,
)
from bot.game.battle.field import Field, HeroInPlay, field_of
from bot.game.battle.muster import BATTLE
from bot.game.battle.play import play_battle
from bot.game.casting import Cast
from bot.game.spells import SPELLBOOK
from bot.parsing.character import Sheet
from bot.parsing.table_file import read_table_file, write_table_file
from bot.refusal import RefusalError
from bot.rules import battle, muster
from bot.rules import muster as army
from bot.rules import muster as champions
from bot.rules import party as health
from bot.rules import party as members
from bot.rules.battle import orders
from bot.rules.magic import cast
from bot.rules.muster import adjust
from bot.rules.table import settings, undo
from bot.tables.scene import NO_OPTIONS
from bot.ui.message import fit, length
from bot.ui.reply import Panel, finished
from cogs.battle import replies
from cogs.battle.board import with_state
from cogs.battle.replies import mustered
from cogs.battle.story import tell
from cogs.common.spells import was_cast
from tests.rules.helpers import run_machine, seat_at


def choice(literal):
    return st.sampled_from(get_args(literal))


def maybe(values):
    return st.none() | values


HEROES = {"Brunn": "fighter", "Ysolde": "magic-user", "Osric": "cleric"}
KINDS = [
    "dwarves",
    "bandits",
    "trolls",
    "giant rats",
    "gnolls",
    "gargoyles",
    "wights",
    "ghouls",
    "hellhounds",
    "white dragons",
    "mummies",
    "zombies",
    "imps" + "_*_*" * 9 + " (AC 2, HD 3, 20d100/1d2-1/2, ML 5)",
]
troops = st.builds(
    "{} {}".format, st.sampled_from([1, 3, 19, 20, 47, 130, 700, 100_000]), st.sampled_from(KINDS)
)
lists = st.lists(troops, min_size=1, max_size=3).map(" and ".join)
CHAMPIONS = ["red dragon", "hellhound", "ghoul", "wight", "troll", "shrieker", "cockatrice"]
WIZARD, HIS_HIT_POINTS = "Vex, AC 9, HD 7, hp 987", re.compile(r"/987|987 hp")
options = st.builds(Options, *map(choice, (MoraleRule, Formation, InitiativeRule, ToHitRule)))
sides, places, heroes = st.sampled_from(SIDES), st.integers(0, 30), st.sampled_from(list(HEROES))
channels = count(1)
PANELS = {BATTLE: Panel(with_state, "Decided")}


def action_in(event):
    """Who acted, how many of them, and how many of them there were to act."""
    match event:
        case events.Volley(attacker=Force() as by) | events.Futile(attacker=Force() as by):
            return by.name, event.attackers, by.count + by.falling
        case events.HeroAttacked(attacker=by):
            return by.name, event.wave.swarm.attackers, by.count + by.falling
        case events.Volley(attacker=by) | events.Futile(attacker=by):
            return by.name, 1, 1
        case events.BreathOnHero(attacker=by) if not by.has_attacked:
            return by.name, 1, 1
        case events.Duel():
            return event.attack.attacker.name, 1, 1
        case (Cast() as cast) | events.SpellOnTroops(cast=cast):
            return cast.casting.caster.name, 1, 1
        case (
            events.ForceBlessed(caster=name) | events.WoundsBound(name) | events.Idle(name, "pass")
        ):
            return name, 1, 1
    return None


class Battles(RuleBasedStateMachine):
    def __init__(self, run, tables):
        super().__init__()
        self.run, self.gm = run, seat_at(tables, next(channels))
        self.stamp = 0
        self.tables = []
        self.happened = []

    @property
    def battle(self):
        return self.tables[-1].battle

    def force(self, place):
        return self.battle.forces[place % len(self.battle.forces)].name

    def hero_at(self, place):
        heroes = self.battle.heroes
        return heroes[place % len(heroes)].name if heroes and place is not None else None

    def target(self, place):
        return None if place is None else self.battle.actors[place % len(self.battle.actors)].name

    def do(self, asked, reply):
        self.told = None
        with suppress(RefusalError):
            outcome = self.run(asked)
            if reply:
                is_brief = reply in (replies.ordered, replies.adjusted, replies.survivors_kept)
                self.check_reply(finished(reply(outcome), outcome, PANELS), is_brief)
            if outcome.stamps.table != self.stamp:
                self.stamp = outcome.stamps.table
                self.note_attacks(outcome.report if reply is replies.action else self.told or [])
                self.tables.append(outcome.table)
                self.check()

    def check_reply(self, reply, is_brief):
        public = [one.text for one in reply.messages() if not one.private]
        for message in reply.messages():
            text, _ = fit(message, may_attach=True)
            assert 0 < length(text) <= 4000
            assert message.private or not HIS_HIT_POINTS.search(message.text)
        if not is_brief:
            assert "Next: " in public[-1] or "🏁" in public[-1]

    def note_attacks(self, happened):
        """Counts who attacked in which round, and with how many. None may pass its own number."""
        sent = Counter(self.happened[-1] if self.happened else {})
        number = self.battle.round if self.tables else 1
        for event in happened:
            if isinstance(event, events.NewRound):
                number = event.round
            elif deed := action_in(event):
                name, attackers, most = deed
                sent[number, name] += attackers
                assert sent[number, name] <= most
        self.happened.append(sent)

    def check(self):
        table = self.tables[-1]
        for force in table.battle.forces:
            assert min(force.count, force.dead, force.fled, force.wounds) >= 0
            assert force.count + force.dead + force.fled == force.fielded
            assert not force.falling or table.battle.options.initiative == "together"
        foes = [one.foe for one in table.battle.champions.values()]
        assert all(-10 < one.hp <= one.max_hp for one in (*table.party, *foes))
        assert not table.foes
        assert read_table_file(write_table_file(table)) == table
        assert to_builtins(field_of(table).as_table()) == to_builtins(table)

    @initialize(
        attackers=lists,
        defenders=lists,
        heroes=st.booleans(),
        options=options,
        frontage=st.sampled_from([None, None, 1, 30]),
        death=st.sampled_from(["zero", "minus-ten", "save", "down"]),
    )
    def start(self, attackers, defenders, heroes, options, frontage, death):
        defenders += " and the party" * heroes
        self.run(settings(self.gm, death=death))
        for name, calling in HEROES.items():
            self.run(
                members.add(
                    self.gm, Sheet(name=name, character_class=calling, level=6, ac="3", hp=25)
                )
            )
        self.do(
            muster.start(
                self.gm,
                NO_OPTIONS,
                attackers=attackers,
                defenders=defenders,
                frontage=frontage,
                **to_builtins(options),
            ),
            mustered,
        )

    @rule(
        side=sides,
        text=st.sampled_from([*CHAMPIONS, WIZARD]),
        spells=maybe(st.just("2 fireball, 1 missiles, 1 heal, 1 bless")),
    )
    def champion(self, side, text, spells):
        self.do(champions.champion(self.gm, side, troops=text, spells=spells), mustered)

    @rule(side=sides)
    def save_army(self, side):
        self.do(army.save_army(self.gm, name="Host", troops=None, side=side), None)

    @rule(side=sides, text=lists | st.sampled_from(["Host", "surviving attackers"]))
    def add(self, side, text):
        self.do(muster.add(self.gm, side, text, None), mustered)

    @rule(side=sides, name=heroes)
    def join(self, side, name):
        self.do(muster.join(self.gm, side, character=name, spells=None), mustered)

    @rule(hero=places)
    def leave(self, hero):
        self.do(muster.leave(self.gm, self.hero_at(hero)), mustered)
        # A champion who comes under the same name is another.
        for gone in [one for one in self.happened[-1] if one[1] not in self.battle.names]:
            del self.happened[-1][gone]

    @rule(force=maybe(places), enemy=maybe(places), number=maybe(st.integers(1, 30)))
    def attack(self, force, enemy, number):
        name = force and self.force(force)
        self.do(
            battle.attack(
                self.gm, NO_OPTIONS, force=name or None, target=self.target(enemy), count=number
            ),
            replies.action,
        )

    @rule(action=choice(HeroAction), hero=maybe(places), enemy=maybe(places))
    def hero(self, action, hero, enemy):
        name = self.hero_at(hero)
        self.do(
            battle.hero(self.gm, NO_OPTIONS, action, character=name, target=self.target(enemy)),
            replies.action,
        )

    @rule(until=st.sampled_from(["next", "round"]))
    def play_on(self, until):
        def listen(happened, table):
            self.told = happened
            return tell(happened, table)

        # A round of great forces is played in the worker, which cannot be listened to.
        small = not battle.is_long(self.tables[-1], until)
        self.do(
            battle.play_on(self.gm, until if small else "next", listen),
            replies.played,
        )

    @rule()
    def pass_turn(self):
        self.do(battle.pass_turn(self.gm), replies.passed)

    @rule(force=places, modifier=st.integers(-6, 2))
    def morale(self, force, modifier):
        self.do(battle.morale(self.gm, NO_OPTIONS, self.force(force), modifier), replies.action)

    @rule(
        force=places,
        enemy=maybe(places),
        number=maybe(st.integers(0, 25)),
        hold=maybe(st.booleans()),
        behind=maybe(st.booleans()),
    )
    def orders(self, force, enemy, number, hold, behind):
        self.do(
            orders(
                self.gm,
                self.target(force),
                target=self.target(enemy),
                count=number,
                hold=hold,
                behind=behind,
            ),
            replies.ordered,
        )

    @rule(
        force=places,
        changes=st.builds(
            dict,
            count=maybe(st.sampled_from(["-5", "+20", "=0", "=40", "full"])),
            hd=maybe(st.sampled_from(["1", "5"])),
            weapon=maybe(choice(Arms)),
            status=maybe(st.sampled_from(["standing", "fled", "removed"])),
        ),
    )
    def adjust(self, force, changes):
        self.do(adjust(self.gm, self.target(force), **changes), replies.adjusted)

    @rule(name=heroes, change=st.sampled_from(["=0", "full", "-9"]))
    def hit_points(self, name, change):
        self.do(health.hp(self.gm, name, change), None)

    @rule(side=sides, number=maybe(st.integers(0, 25)), hold=maybe(st.booleans()))
    def orders_for_a_side(self, side, number, hold):
        self.do(orders(self.gm, side, count=number, hold=hold), replies.ordered)

    @rule(spell=st.sampled_from(SPELLBOOK), enemy=maybe(places))
    def cast(self, spell, enemy):
        if isinstance(up := field_of(self.tables[-1]).up, HeroInPlay):
            aim = {"spell": spell.name, "target": self.target(enemy), "character": up.name}
            self.do(cast(self.gm, NO_OPTIONS, **aim), was_cast)

    @rule()
    def keep_survivors(self):
        stamps = self.run(self.gm.load()).stamps
        for _ in range(2):
            once = self.tables[-1].armies
            self.do(muster.keep_survivors(self.gm, stamps.of(BATTLE)), replies.survivors_kept)
        assert self.tables[-1].armies == once

    @rule()
    def undo(self):
        if len(self.tables) > 1:
            outcome = self.run(undo(self.gm))
            self.stamp = outcome.stamps.table
            del self.tables[-1], self.happened[-1]
            assert outcome.table == self.tables[-1]

    def teardown(self):
        if self.tables:
            field = Field(self.tables[-1], SeededDice(1))
            while play_battle(field, "end"):
                pass
            assert field.up is None or field.round >= self.battle.round + 200
            self.note_attacks(field.events)
            self.tables.append(field.as_table())
            self.check()


def test_random_battles_keep_their_books(tmp_path):
    run_machine(Battles, tmp_path / "bot.db", seed=4, max_examples=40, stateful_step_count=40)
