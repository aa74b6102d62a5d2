"""The small pieces of replies."""

import pytest

from bot.game.words import counted


@pytest.mark.parametrize(
    ("count", "noun", "verb", "said"),
    [
        (1, "dwarves", "", "1 dwarf"),
        (2, "dwarf", "", "2 dwarves"),
        (0, "hit", "", "0 hits"),
        (1, "ogre", "join", "1 ogre joins"),
        (1000, "orcs", "join", "1,000 orcs join"),
        (1, "men-at-arms", "are down", "1 man-at-arms is down"),
        (1, "harpies", "rally", "1 harpy rallies"),
        (1, "heroes", "miss", "1 hero misses"),
        (1, "torch", "go out", "1 torch goes out"),
        (1, "elves", "stay", "1 elf stays"),
        (3, "die", "", "3 dice"),
    ],
)
def test_a_count_its_noun_and_its_verb_agree(count, noun, verb, said):
    assert counted(count, noun, verb) == said
