"""What the defeated are worth. An orc is 10 XP."""

import pytest
from msgspec.structs import replace

from bot.game.character import Character
from bot.game.clock import after_a_fight
from bot.game.effects import Effect
from bot.game.foe import Band, Foe, Horde
from bot.game.table import Dungeon, Table
from bot.game.xp import tallied
from tests.game.helpers import listed

ORC = Foe("orc 1", "orc", 4, 4, listed("orc"))
PARTY = (Character("Brunn", "fighter", 1, 4, 8, 8),)


def under(status, seconds=None):
    return {"status": status, "effects": (Effect(status, seconds, status=status),)}


@pytest.mark.parametrize(
    ("state", "at_once", "after_the_fight"),
    [
        ({"hp": 1}, 0, 0),
        ({"hp": 0}, 10, 10),
        ({"hp": 0, "status": "dead"}, 10, 10),
        ({"status": "fled"}, 10, 10),
        ({"status": "petrified"}, 10, 10),
        (under("asleep"), 0, 10),
        (under("paralysed"), 0, 10),
        (under("webbed"), 0, 10),
        (under("poisoned"), 0, 0),
    ],
)
def test_a_foe_and_a_horde_are_counted_alike_and_once(state, at_once, after_the_fight):
    horde = Horde("orc", ORC.creature, (Band(500, 3, 4), replace(Band(99, 4, 4), **state)))
    table = tallied(Table(party=PARTY, foes=(replace(ORC, **state),), hordes=(horde,)))
    assert table.earned == 100 * at_once
    assert tallied(table) is table
    assert after_a_fight(after_a_fight(table, 0).table, 0).table.earned == 100 * after_the_fight
    assert sum(one.count for one in table.squads) == 599


def test_a_sleeper_whom_the_fights_own_turn_wakes_was_still_helpless_at_its_end():
    sleeper = replace(ORC, **under("asleep", seconds=600))
    table = after_a_fight(Table(party=PARTY, foes=(sleeper,), dungeon=Dungeon()), 0).table
    assert (table.earned, table.foes[0].status) == (10, "standing")
    assert tallied(table.updated(replace(table.foes[0], hp=0))).earned == 10
