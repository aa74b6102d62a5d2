"""Seeded duels against an exact count of every way that they can go."""

from functools import cache
from math import sqrt

import pytest

from bot.dice.source import SeededDice
from bot.game.character import Character
from bot.game.creature import Creature, HitDice
from bot.game.fight import rounds
from bot.game.fight.turns import FightInPlay
from bot.game.foe import Foe
from bot.game.table import Table
from bot.game.weapons import Damage

DUELS = 1200


def exactly(ours, theirs):
    """Each is (hit points, the die needed, the damage die). Gives the chance of each ending."""

    def after_a_blow(hp, need, sides):
        hit = (21 - need) / 20
        return [(hp, 1 - hit), *((max(0, hp - face), hit / sides) for face in range(1, sides + 1))]

    @cache
    def chance(ending, us, them):
        if not (us and them):
            return float(ending == ("party" if us else "foes" if them else "nobody"))
        total = nothing = 0
        for them_after, a in after_a_blow(them, *ours[1:]):
            for us_after, b in after_a_blow(us, *theirs[1:]):
                if (us_after, them_after) == (us, them):
                    nothing += a * b
                    continue
                we_are_first = chance(ending, us_after if them_after else us, them_after)
                they_are_first = chance(ending, us_after, them_after if us_after else them)
                together = chance(ending, us_after, them_after)
                total += a * b * (15 * we_are_first + 15 * they_are_first + 6 * together) / 36
        return total / (1 - nothing)

    return {ending: chance(ending, ours[0], theirs[0]) for ending in ("party", "foes", "nobody")}


# A level 1 fighter and a 1 HD monster have THAC0 19, and one of 2 HD has 18.
@pytest.mark.parametrize(
    ("ours", "theirs", "hit_dice"), [((3, 10, 8), (3, 10, 6), 1), ((9, 13, 8), (8, 14, 10), 2)]
)
def test_the_share_of_each_ending_agrees_with_a_brute_force(ours, theirs, hit_dice):
    our_ac, their_ac = 20 - hit_dice - theirs[1], 19 - ours[1]
    fighter = Character("Brunn", "fighter", 1, our_ac, ours[0], ours[0], Damage(1, ours[2]))
    creature = Creature(their_ac, HitDice(hit_dice), (Damage(1, theirs[2]),))
    table = Table(party=(fighter,), foes=(Foe("orc 1", "orc", theirs[0], theirs[0], creature),))
    dice, endings = SeededDice(20), []
    for _ in range(DUELS):
        play = FightInPlay(rounds.begin_fight(table, rounds.roll_initiative(dice), 6), dice)
        rounds.play_fight(play, "end")
        endings.append(play.fight.ending)
    for ending, chance in exactly(ours, theirs).items():
        error = sqrt(chance * (1 - chance) / DUELS)
        assert endings.count(ending) / DUELS == pytest.approx(chance, abs=3 * error)
