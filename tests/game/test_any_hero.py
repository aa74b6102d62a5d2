"""A battle's hero is any combatant."""

import pytest

from bot.dice.source import SeededDice, TypedFaces
from bot.game.army import Champion
from bot.game.battle import Battle, Force, Hero, Orders, muster
from bot.game.battle.play import step
from bot.game.creature import Creature, HitDice
from bot.game.foe import Foe
from bot.game.table import Table
from bot.game.weapons import Damage

OGRE = Foe("ogre", "ogre", 19, 19, Creature(5, HitDice(4, 1), (Damage(1, 10),)))


@pytest.mark.parametrize("champion", [None, Champion(OGRE, {})])
def test_a_foe_fights_as_a_hero_and_takes_the_wounds(champion):
    forces = (
        Force("orcs", "attackers", 20, 20, Creature(6)),
        Force("guards", "defenders", 21, 21, Creature(6), orders=Orders(target="ogre")),
    )
    battle = Battle(forces, (Hero("ogre", "attackers", {}, champion=champion),))
    # By the simple rule HD 4+1 has THAC0 16, and twenty guards roll 6d6 against AC 5.
    dice = TypedFaces("10 4 1 1 1 1 2 2", SeededDice(1))
    field = muster.begin_battle(Table(foes=() if champion else (OGRE,)), battle, "attackers", dice)
    step(field, field.up)
    assert field.forces["guards"].count == 20
    step(field, field.forces["guards"])
    table = field.as_table()
    [ogre] = [*table.foes, *(one.foe for one in table.battle.champions.values())]
    assert ogre.hp == 19 - 8
