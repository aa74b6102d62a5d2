"""How a battle is shown and summed up."""

import re

from bot.game.battle import Battle, Force
from bot.game.creature import Creature
from cogs.battle.board import drawn_names
from tests.cogs.battle.helpers import champion, start


async def test_the_summary_names_the_winners_and_keeps_the_fled_apart(game):
    await start(game, "20 bandits", "100 dwarves", morale="every-loss")
    said = await game.gm("battle attack", faces="6 6 6 6 6  6 6")
    assert "**The attackers win** after 1 round: bandits" in said
    assert "5 dead · 95 fled · 5% lost" in said
    assert "dwarves 100 → 0 (95 fled)" in said


async def test_a_round_that_nobody_played_is_not_counted(game):
    await start(game)
    assert "before the first blow" in await game.gm("battle end")
    await game.gm("undo")
    await game.gm("battle pass")
    await game.gm("battle pass")
    said = await game.gm("battle end")
    assert "after 1 round\n" in said
    assert "dwarves 40 → 40\n" in said


async def test_a_champion_who_has_left_still_fought(game):
    await start(game)
    await champion(game, "red dragon")
    await game.gm("battle hero", action="breath")
    await game.gm("battle leave", character="red dragon")
    said = await game.gm("battle end")
    assert "called off** after 1 round" in said
    assert "bandits 100 → 80" in said


async def test_reinforcements_before_the_first_blow_are_there_from_the_start(game):
    await start(game, "60 dwarves")
    await game.gm("battle adjust", force="dwarves", count="+40")
    await game.gm("battle adjust", force="dwarves", count="-12")
    assert "dwarves 100 → 88" in await game.gm("battle end")


async def test_cover_is_in_the_armour_class_that_is_shown(game):
    await start(game, "40 knights, AC 0")
    await game.gm("battle orders", force="bandits", cover=2)
    assert "AC 4 · HD 1" in await game.gm("battle show")


async def test_figures_that_do_not_fit_are_in_a_file(game):
    def side(first):
        return ", ".join(f"100 {'very ' * 5}big orcs {chr(first + n)}" for n in range(12))

    for number in range(12):
        await game.gm.add(f"Hero of the long grey marches {number}", "elf", 9)
    await start(game, side(ord("A")), side(ord("M")) + " and the party")
    said = await game.gm("battle show")
    assert "Too many to show their figures" in said
    assert (await said.read("dice.txt")).decode().count("AC 6") == 24


def test_a_name_that_the_font_lacks_is_drawn_as_its_side_and_place():
    forces = (Force(name, "attackers", 1, 1, Creature(6)) for name in ("orcs", "鬼の軍", "竜の軍"))
    names = drawn_names(Battle(tuple(forces)))
    assert list(names.values()) == ["orcs", "attackers 2", "attackers 3"]


async def test_the_file_of_dice_is_plain_text(game):
    await start(game, "900 **x~~, AC 6", "900 bandits", frontage=100)
    text = (await (await game.gm("battle play", until="end")).read("dice.txt")).decode()
    assert "100 **x~~ attack the bandits (AC 6) · 35d6\n🎲 6 6 " in text
    assert re.search(r" · \([123]\)\n\d+ falls? · ", text)
    assert not re.search(r"(?m)\*\*|~~|`|\\|^>|-# ", text.replace("**x~~", ""))
