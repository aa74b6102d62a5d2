"""What format 2 holds in another way than format 1 did."""

import json
from pathlib import Path

from bot.game.clock import TimePassed, pass_turns
from bot.game.combatant import is_immune
from bot.game.formats import decode_table

DATA = Path(__file__).parents[1] / "data"


def fixture(name):
    return json.loads((DATA / name).read_text())


def test_sleep_poison_blessings_and_lights_are_still_running():
    old = fixture("release-1.1.json")
    old["party"][0] |= {"status": "paralysed", "turns": 3, "poison": 2}
    old["party"][1] |= {"status": "ok", "hp": 0}
    old["foes"][0] |= {"status": "asleep", "turns": 7}
    old["dungeon"]["lights"], old["blessed"] = {"torch": 4}, True
    table = decode_table(json.dumps(old))
    first, second, *_ = table.party
    assert {one.name: one.seconds // 600 for one in first.effects} == {
        "paralysis": 3,
        "poison": 2,
        "bless": 6,
    }
    assert (second.condition, second.dying) == ("down", False)
    assert [(one.name, one.seconds) for one in (*table.foes[0].effects, *table.timers)] == [
        ("sleep", 4200),
        ("torch", 2400),
    ]
    assert pass_turns(table, 2, TimePassed()).party[0].status == "dead"


def test_the_first_releases_monsters_gain_their_powers_and_keep_their_wounds():
    old = fixture("format-1.json")
    ghoul = {
        "ac": 6,
        "hd": {"whole": 2, "plus": 0},
        "attacks": [{"count": 1, "sides": 3, "modifier": 0}] * 3,
    }
    old["foes"][0] |= {"name": "ghoul 1", "kind": "ghoul", "hp": 3, "max_hp": 8, "creature": ghoul}
    old["foes"][1] |= {"name": "skeleton 1", "kind": "skeleton"}
    ghoul, skeleton, *_ = decode_table(json.dumps(old)).foes
    assert (ghoul.hp, ghoul.traits.riders_of(2), skeleton.traits.undead) == (
        3,
        ("paralysis",),
        True,
    )
    assert is_immune(ghoul, "asleep")


def test_the_second_releases_monsters_gain_their_defences():
    [dragon] = decode_table((DATA / "release-1.1.json").read_bytes()).battle.champions.values()
    assert dragon.foe.traits.elements == (("fire", "always saves"),)
