"""Every class at every level: the bonus, the limit of one level, and the hit points gained."""

import pytest
from msgspec.structs import replace

from bot.game.character import Character
from bot.game.xp import level_reached, levelled_up, share_for
from tests.game.helpers import rows
from tests.simulation import ScriptedDice

CLASSES = rows("classes")
FORTUNE = 10**7


def one_of(printed, level, **abilities):
    return Character("Brunn", printed["name"], level, 9, 20, 20, abilities=abilities)


@pytest.mark.parametrize(
    ("printed", "level"),
    [
        pytest.param(one, level, id=f"{one['name']}-{level}")
        for one in CLASSES
        for level in range(1, len(one["levels"]) + 1)
    ],
)
def test_a_class_rises_from_each_level_to_the_next_and_no_further(printed, level):
    character = one_of(printed, level, con=13)
    now, *ahead = printed["levels"][level - 1 :]
    rich = share_for(character, FORTUNE, "bx").character
    assert rich.xp == (ahead[1]["xp"] - 1 if len(ahead) > 1 else now["xp"] + FORTUNE)
    if not ahead:
        assert level_reached(rich, "bx") is None
        return

    needed = ahead[0]["xp"] - now["xp"]
    assert level_reached(share_for(character, needed - 1, "bx").character, "bx") is None
    assert level_reached(share_for(character, needed, "bx").character, "bx").level == level + 1

    dice = ScriptedDice(1)
    dice.script = [printed["hit_die"]]
    gain = levelled_up(rich, level_reached(rich, "bx"), dice)
    flat = ahead[0].get("plus", 0) - now.get("plus", 0)
    assert gain.character.max_hp == 20 + (flat if level >= 9 else printed["hit_die"] + 1)
    assert (gain.character.level, gain.sides) == (level + 1, printed["hit_die"])
    assert level_reached(gain.character, "bx") is None


@pytest.mark.parametrize("printed", CLASSES, ids=lambda one: one["name"])
def test_the_prime_requisite_comes_after_a_retainers_half(printed):
    for row in printed["xp_bonus"]:
        character = one_of(printed, 1, **row["with"])
        assert share_for(character, 1000, "bx").gained == 1000 + 10 * row["percent"]
        hired = replace(character, retainer="Ysolde")
        assert share_for(hired, 201, "bx").gained == 100 + row["percent"]
        assert share_for(character, FORTUNE, "2e").gained == FORTUNE
