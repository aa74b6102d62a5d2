"""Each treasure type's mean, against the mean worked out exactly from its row."""

import re
from statistics import fmean, stdev

import pytest

from bot.dice.source import SeededDice
from bot.game.treasure import roll_treasure
from tests.game.helpers import rows

*TYPES, WORTH = rows("treasure")
IN_GOLD = {"cp": 1 / 100, "sp": 1 / 10, "ep": 1 / 2, "gp": 1, "pp": 5}


def mean(dice):
    if dice.isdecimal():
        return int(dice)
    count, sides, times = re.fullmatch(r"(\d+)d(\d+)(?:x(\d+))?", dice).groups("1")
    return int(count) * (int(sides) + 1) / 2 * int(times)


IN_GOLD |= {"gems": fmean(WORTH["gems_d20"]), "jewellery": mean(WORTH["jewellery_gp"])}


def exactly(row):
    """The mean worth in gold, and the mean number of magic items."""
    gold = items = 0
    for entry in row["entries"]:
        chance, valuables = entry["chance_pct"] / 100, entry.get("valuables", {})
        gold += chance * sum(mean(dice) * IN_GOLD[kind] for kind, dice in valuables.items())
        items += chance * sum(map(mean, entry.get("magic", {}).values()))
    return gold, items


@pytest.mark.parametrize(("rolls", "times"), [(1000, 1), (200, 1000)])
@pytest.mark.parametrize("row", TYPES, ids=lambda row: row["type"])
def test_the_mean_is_within_four_standard_errors_of_the_exact_one(row, rolls, times):
    dice = SeededDice(25)
    found = [roll_treasure([row["type"]], times, dice) for _ in range(rolls)]
    gold = [one.in_copper / 100 / times for one in found]
    items = [one.magic.total() / times for one in found]
    for seen, exact in zip((gold, items), exactly(row), strict=True):
        assert abs(fmean(seen) - exact) <= 4 * stdev(seen) / rolls**0.5
