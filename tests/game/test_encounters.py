"""Every row of the wandering tables, and surprise."""

import re
from itertools import product

import pytest

from bot.game.creature import worth
from bot.game.dungeon import roll_encounter, wander
from bot.game.effects import Effect
from bot.game.table import Monsters, Table
from tests.game.helpers import listed, rows
from tests.simulation import ScriptedDice

MONSTERS = {row["name"]: row for row in rows("monsters")}
LEVELS = {1: [1], 2: [2], 3: [3], 4: [4, 5], 6: [6, 7], 8: [8, 9, 100]}


def loaded(*faces):
    dice = ScriptedDice(1)
    dice.script = list(faces)
    return dice


@pytest.mark.parametrize(
    "row", rows("wandering"), ids=lambda row: "{from_level}-{d20}".format(**row)
)
def test_a_row_gives_its_monster_in_its_numbers(row):
    count, sides, plus = re.fullmatch(r"(?:(\d+)d(\d+))?\+?(\d+)?", row["count"]).groups("0")
    choices = enumerate(row.get("one_of", [None]), 1)
    for level, face, (pick, name) in product(LEVELS[row["from_level"]], (1, int(sides)), choices):
        dice = loaded(row["d20"], *[face] * int(count), 6, 6, 1, 2, 3, 4, pick)
        encounter = wander(Table(), level, 0, dice).encounter
        [met] = encounter.monsters
        assert met.count == int(count) * face + int(plus)
        assert (encounter.feet, sum(encounter.reaction)) == (30, 7)
        if name is None:
            assert (met.name, met.creature) == ("adventurer", None)
            continue
        printed = MONSTERS[name]
        assert met.name == re.sub(r"^normal | \(.*", "", name)
        assert (met.creature.listed_thac0, worth(met.creature)) == (printed["thac0"], printed["xp"])
        assert encounter.surprises_on == printed.get("surprises_on", 2)


@pytest.mark.parametrize("name", ["orc", "bugbear", "crab spider", "shadow"])
@pytest.mark.parametrize("lights", [(), (Effect("lantern", gives="light"),)])
def test_surprise_for_every_pair_of_dice(name, lights):
    table, monsters = Table(timers=lights), [Monsters(1, name, listed(name))]
    sides = {(True, False): "party", (False, True): "foes"}
    for party, foes in product(range(1, 7), repeat=2):
        caught = (party <= MONSTERS[name].get("surprises_on", 2), foes <= 2 and not lights)
        assert roll_encounter(table, monsters, 0, loaded(party, foes)).surprised == sides.get(
            caught
        )
