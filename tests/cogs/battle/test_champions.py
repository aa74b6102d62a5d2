"""Foes who fight as heroes, and the blasts that they trade with the party."""

import re

import pytest

from tests.cogs.battle.helpers import champion, forces, heroes, start, volleys

WIZARD = "Vex, AC 9, HD 7, hp 23, 1d4"


async def test_a_champion_is_apart_from_the_foes_and_its_hit_points_are_the_gms(game):
    await start(game)
    said = await game.gm("battle champion", side="attackers", troops=WIZARD, spells="2 fireball")
    assert said.private
    assert "**23**/23" in said
    assert "**Vex** joins the attackers" in said.then
    shown = await game.ann("battle show")
    assert "**23**/23" in await game.gm.press(shown, "Champions")
    assert (await game.ann.press(shown, "Champions")).refused
    adjusted = await game.gm("battle adjust", force="Vex", count="-6")
    assert "**17**/23" in adjusted
    assert "Vex **wounded**" in adjusted.then
    for public in (said.then, shown, adjusted.then, await game.gm("battle end")):
        assert not re.search(r"\b(23|17)\b", public.text)
    assert "-6" not in await game.ann("table log")
    table = await game.gm.export()
    assert table["foes"] == table["party"] == []


async def test_a_champion_is_one_foe_and_the_gms_to_play(game):
    await start(game)
    assert "one foe" in await game.gm.is_refused(
        "battle champion", side="attackers", troops="2 ogres"
    )
    await champion(game, "ogre")
    await game.ann.is_refused("battle hero", action="attack", character="ogre")
    assert "no breath" in await game.gm.is_refused("battle hero", action="breath")
    assert "ogre B" in await champion(game, "1 ogre")
    await game.gm("battle leave", character="ogre")
    assert list(await heroes(game)) == ["ogre B"]


@pytest.mark.parametrize(
    ("defenders", "left", "wounds"),
    [("100 orcs", 80, 0), ("10 ogres", 5, 0), ("1 stone giant", 1, 5), ("3 ogres", 0, 0)],
)
async def test_a_fireball_is_twenty_kills_or_its_level_for_each(game, defenders, left, wounds):
    await game.ann.add("Ysolde", "magic-user", 5)
    await start(game, "the party", defenders)
    await game.ann("battle hero", action="fireball")
    [force] = (await forces(game)).values()
    assert (force["count"], force["wounds"]) == (left, wounds)


async def test_a_dragon_breathes_three_times_by_standing_orders_and_then_bites(game):
    await start(game, "1 orc", "1000 bandits")
    await game.gm("battle orders", force="bandits", hold=True)
    await champion(game, "red dragon")
    for _ in range(3):
        said = await game.gm("battle play", until="round")
        assert said.text.startswith("red dragon breathes on the bandits · 20 kills")
    assert "Breath" not in said.buttons
    assert "red dragon attacks the bandits" in await game.gm.press(said, "Next")


async def test_against_a_hero_a_blast_is_its_real_damage_and_a_save_halves_it(game):
    await game.ann.add("Ysolde", "magic-user", 5, hp=99)
    await start(game, "9 orcs", "the party")
    await champion(game, "red dragon")
    await champion(game, WIZARD, spells="fireball")
    await game.gm("battle hero", action="breath", faces="20")
    await game.gm("battle hero", action="fireball", faces="1 2 3 4 5 6 6  1")
    assert (await game.gm.export())["party"][0]["hp"] == 99 - 20 - 27
    await game.gm("battle pass")
    said = await game.ann("battle hero", action="fireball", target="dragon", faces="3 3 3 3 3  20")
    assert "**wounded**" in said
    assert (await heroes(game))["red dragon"]["champion"]["foe"]["hp"] == 40 - 7


async def test_a_player_picks_the_champion_from_the_menu_and_rolls_a_d20(game):
    await game.ann.add("Brunn", level=6, damage="1d8")
    await start(game, "the party")
    said = await champion(game, "ogre", "defenders")
    assert "Attack → bandits" in said
    assert list(said.choices) == ["ogre", "bandits"]
    chosen = await game.ann.choose(said, "ogre")
    assert chosen.private
    assert "Attack → ogre" in chosen
    game.dice.script = [12, 5]
    said = await game.ann.press(said, "Attack")
    assert "Brunn attacks ogre (AC 5) · needs 12" in said
    assert (await heroes(game))["ogre"]["champion"]["foe"]["hp"] == 17 - 5


async def test_a_champions_powers_work_and_the_paralysed_do_not_act(game):
    await game.ann.add("Brunn", hp=50)
    await start(game, "9 orcs", "9 dwarves and the party")
    await champion(game, "ghoul")
    said = await game.gm("battle hero", action="attack", target="Brunn", faces="20 1 1  2  1  3 3")
    assert "**paralysed**" in said
    assert "Next: **dwarves**" in await game.gm("battle pass")
    assert "paralysed" in await game.ann.is_refused("battle hero", action="attack")
    assert "Brunn" not in await game.ann("battle odds")


async def test_a_plain_weapon_does_nothing_to_a_wight(game):
    await game.ann.add("Brunn", weapon="plain")
    await start(game, "the party")
    await champion(game, "wight", "defenders")
    said = await game.ann("battle hero", action="attack", target="wight", faces="20 6")
    assert "wight **unhurt**" in said


async def test_troops_attack_a_champion_as_a_swarm(game):
    await start(game, "20 bandits")
    await champion(game, "ogre", "defenders")
    said = await game.gm("battle attack", target="ogre", faces="1 1 1 1 1 1")
    assert volleys(said) == ["20 bandits attack ogre"]
    assert (await heroes(game))["ogre"]["champion"]["foe"]["hp"] == 17 - 6


async def test_healing_does_not_raise_the_dead(game):
    await game.ann.add("Osric", "cleric", 6)
    await game.bob.add("Pip")
    await start(game, "the party")
    await game.gm("party status", name="Pip", status="dead")
    assert "dead" in await game.ann.is_refused("battle hero", action="heal", target="Pip")


async def test_troops_bring_their_powers_against_a_hero(game):
    await game.ann.add("Brunn", level=3, hp=30)
    await start(game, "2 wights", "9 dwarves and the party")
    said = await game.gm("battle attack", target="Brunn", faces="20 1")
    assert "Brunn is **drained** of 1 level" in said
    assert (await game.gm.export())["party"][0]["level"] == 2


async def test_a_troll_regenerates_from_the_third_round_but_not_what_was_burnt(game):
    await game.ann.add("Ysolde", "magic-user", 5)
    await start(game, "the party", "9 orcs")
    await champion(game, "troll", "defenders")
    await game.ann("battle hero", action="fireball", target="troll", faces="1 1 1 1 1  1")
    await game.gm("battle adjust", force="troll", count="-4")
    course = []
    for _ in range(5):
        said = await game.gm("battle pass")
        troll = (await heroes(game))["troll"]["champion"]["foe"]
        course.append((troll["hp"], "regenerates" in said))
        await game.gm("battle pass")
    assert course == [(18, False), (18, False), (21, True), (22, True), (22, False)]
