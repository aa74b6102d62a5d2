"""Each source of damage, through each kind of fight, meets a monster's defences alike."""

import random

import pytest
from msgspec.structs import replace

from bot.dice.source import SeededDice
from bot.game.army import Champion
from bot.game.battle import Battle, Hero
from bot.game.battle.attacks import hero_act, hero_cast
from bot.game.battle.field import Field
from bot.game.casting import Casting, apply_spell
from bot.game.character import Character
from bot.game.fight import Fight
from bot.game.fight.turns import FightInPlay
from bot.game.foe import Foe
from bot.game.monsters import monsters
from bot.game.settings import Settings
from bot.game.skirmish import DeclaredSpell, Order
from bot.game.skirmish.strike import Striker, resolve_strikes
from bot.game.spells import spell_named
from bot.game.table import Table
from bot.game.weapons import Damage
from tests.game.helpers import rows

HP = 900


class Loaded(SeededDice):
    """A d20 shows `d20`, and any other die shows 1."""

    def __init__(self, d20):
        super().__init__(0)
        self.d20 = d20

    def roll(self, count, sides):
        return [self.d20 if sides == 20 else 1] * count


def by_the_book(row, amount, metal, element, *, is_a_spell=False):
    banes, resistance = row.get("harmed_only_by"), row.get("elements", {}).get(element)
    harms = (
        not banes or element in banes or metal in banes or (metal == "magic" and "silver" in banes)
    )
    if not harms or resistance == "immune" or (resistance and metal != "magic"):
        return 0
    amount //= 2 if resistance == "always saves" and is_a_spell else 1
    return amount // 2 if {"all", metal} & {*row.get("half_from", ())} else amount


@pytest.mark.parametrize("part", range(4))
def test_every_monster_meets_random_damage_alike_in_all_three_games(part):
    chance = random.Random(part)
    for row, monster in list(zip(rows("monsters"), monsters(), strict=True))[part::4]:
        foe = Foe("it", "it", HP, HP, monster.creature)
        for metal in ("plain", "silver", "magic"):
            amount, element = chance.randint(8, 60), chance.choice([None, "fire", "cold", "acid"])
            who = Character(
                "Al", "fighter", 1, 9, 9, 9, Damage(0, 1, amount), metal=metal, element=element
            )
            table = Table(party=(who,), foes=(foe,), fight=Fight("party"))
            assert weapon_damage(table) == [by_the_book(row, amount, metal, element)] * 3, row[
                "name"
            ]
        for name, element in (("fireball", "fire"), ("lightning", "lightning")):
            level = chance.randint(8, 40)
            expected = by_the_book(row, level, "magic", element, is_a_spell=True)
            assert spell_damage(table, name, level) == [expected] * 3, row["name"]


def weapon_damage(table):
    [who], [foe] = table.party, table.foes
    play = FightInPlay(table, Loaded(20))
    play.strike(who, play.figures(who), [foe])
    flat = replace(table, settings=Settings(strike_damage="flat"))
    struck, _ = resolve_strikes(
        flat, [Striker(who, Order(targets=("it",), score=20))], Loaded(20), retarget=True
    )
    field, hero, champion = battle_of_two(table, Loaded(20))
    hero_act(field, hero, "attack", champion)
    return [HP - play.table.foes[0].hp, HP - struck.foes[0].hp, HP - champion.hp]


def spell_damage(table, name, level):
    """Every d20 is a 1, which fails a save. No listed monster's bonus makes up for that."""
    [who], [foe] = table.party, table.foes
    casting = Casting(spell_named(name, {}), who, level, [foe])
    cast, _ = apply_spell(table, casting, Loaded(1))
    order = Order("spell", ("it",), spell=DeclaredSpell(name, level))
    struck, _ = resolve_strikes(table, [Striker(who, order)], Loaded(1), retarget=True)
    field, hero, champion = battle_of_two(table, Loaded(1))
    hero_cast(field, hero, casting, [champion])
    return [HP - cast.foes[0].hp, HP - struck.foes[0].hp, HP - champion.hp]


def battle_of_two(table, dice):
    [who], [foe] = table.party, table.foes
    heroes = (
        Hero(who.name, "attackers", {}),
        Hero(foe.name, "defenders", {}, champion=Champion(foe, {})),
    )
    field = Field(replace(table, foes=(), battle=Battle((), heroes)), dice)
    return field, *field.heroes.values()
