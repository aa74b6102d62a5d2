"""The foes' turn, their morale and their powers."""

import re

import pytest

from tests.cogs.fight.helpers import (
    BRUTES,
    FOES_FIRST,
    TIE,
    add_behind,
    begin,
    each,
    play,
    two_fighters,
)


def swarms(said):
    return {
        name: int(count) for count, name in re.findall(r"(\d+) \w+ (?:→|shoot) (\w+)", said.text)
    }


@pytest.mark.parametrize(
    ("foes", "options", "expected"),
    [
        ("9 orcs", {}, {"Brunn": 5, "Pip": 4}),
        ("30 orcs", {}, {"Brunn": 6, "Pip": 6}),
        ("10000 orcs", {"frontage": 8}, {"Brunn": 8, "Pip": 8}),
        ("6 orcs", {}, {}),
        ("8 troglodytes", {}, {}),
        ("8 ogres", {}, {}),
    ],
)
async def test_four_simple_foes_on_one_are_a_swarm_within_the_frontage(
    game, foes, options, expected
):
    await two_fighters(game, hp=999)
    await add_behind(game.cal, "Ysolde")
    await begin(game, foes, FOES_FIRST, **options)
    said = await play(game)
    assert swarms(said) == expected
    assert "→ Ysolde" not in said


async def test_a_swarm_is_the_roll_that_the_command_makes(game):
    await game.ann.add("Brunn", ac="6", hp=99)
    typed = await game.gm("swarm", attackers="6 orcs", ac="6", faces="4 2")
    await begin(game, "6 orcs", FOES_FIRST)
    assert "2d6+1\n🎲 4 2 + 1 = **7**" in typed
    assert "6 orcs → Brunn 2d6+1 🎲 4 2 = **7** · **92** hp" in await play(game, "4 2")


async def test_those_who_shoot_all_attack_and_reach_the_rear(game):
    await two_fighters(game, hp=999)
    await add_behind(game.cal, "Ysolde", hp=999)
    await begin(game, "100 orcs", FOES_FIRST)
    assert "as one" in await game.gm.is_refused("fight orders", who="20 orcs", action="missile")
    await game.gm("fight orders", who="orcs", action="missile")
    assert swarms(await play(game)) == {"Brunn": 34, "Pip": 33, "Ysolde": 33}


async def test_orders_aim_and_hold_until_they_are_lifted(game):
    await two_fighters(game)
    await begin(game, f"3 {BRUTES}", FOES_FIRST)
    await game.gm("fight orders", who="brute 1-2", target="Pip")
    await game.gm("fight orders", who="brute 3", action="hold")
    assert "brute 1, brute 2: target **Pip**" in await game.ann("fight show")
    said = await play(game)
    assert said.text.count("→ Pip") == 2
    assert "brute 3 holds" in said
    await game.gm("fight orders", who="brutes")
    assert "target" not in await game.ann("fight show")
    assert "same side" in await game.gm.is_refused("fight orders", who="Pip", target="Brunn")


async def test_the_strongest_find_room_first(game):
    await game.ann.add("Brunn", hp=999)
    await begin(game, "10 goblins and 1 ogre", FOES_FIRST)
    said = await play(game)
    assert "ogre 1 → Brunn" in said
    assert swarms(said) == {"Brunn": 5}


async def test_foes_move_on_from_the_fallen_to_those_behind(game):
    await game.ann.add("Brunn", hp=1)
    await add_behind(game.cal, "Ysolde")
    await begin(game, faces=FOES_FIRST)
    assert "brute 2 → Ysolde" in await play(game, "20 3 1")


async def test_foes_whom_the_gm_rolled_for_do_not_act_again(game):
    await two_fighters(game)
    await begin(game, faces=FOES_FIRST)
    await game.gm("thac0", attacker="brute 1", target="Pip")
    assert "brute 1 →" not in await play(game)


async def test_a_dragon_breathes_first_and_then_on_an_even_chance_while_it_has_uses(game):
    await game.ann.add("Brunn", hp=999)
    await add_behind(game.cal, "Ysolde")
    await begin(game, "1 red dragon", surprised="party")
    await game.gm("fight orders", who="party", action="hold")
    assert "**40** damage" in await play(game, "1 6 1")
    assert await each(game, "party", "hp") == {"Brunn": 959, "Ysolde": 10}
    assert "red dragon 1 → Brunn" in await play(game, "4 1 1 1 6 1", "round")
    assert "1 breath left" in await play(game, "3 1 6 1", "round")
    assert "0 breaths left" in await play(game, "1 1 6 1", "round")
    assert "breathes" not in await play(game, "1 1 1", "round")


async def test_a_dragon_slain_on_a_tie_breathes_as_it_began_the_round(game):
    await game.ann.add("Brunn", hp=99)
    await begin(game, "1 red dragon", TIE)
    await game.gm("foes hp", name="dragon", change="=0")
    assert "**The party wins**" in await play(game, "1")
    assert await each(game, "party", "hp") == {"Brunn": 59}
    assert await each(game, "foes", "hp") == {"red dragon 1": 0}


@pytest.mark.parametrize(("faces", "hp"), [("2 6 6 6 1", 32), ("3 20 6", 44)])
async def test_a_hellhound_breathes_at_one_on_2_in_6(game, faces, hp):
    await two_fighters(game)
    await begin(game, "1 hellhound", FOES_FIRST)
    await play(game, faces)
    assert await each(game, "party", "hp") == {"Brunn": hp, "Pip": 50}


async def test_a_troll_regenerates_after_three_rounds_but_not_a_fireball(game):
    await game.ann.add("Ysolde", "magic-user", level=5, hp=999)
    await begin(game, "1 troll")
    await game.gm("fight orders", who="Ysolde, troll", action="hold")
    await game.gm("foes hp", name="troll", change="-4")
    await game.ann("cast", spell="fireball", faces="2 2 2 2 2 1")
    seen = []
    for _ in range(5):
        await play(game, until="round")
        seen.append((await each(game, "foes", "hp"))["troll 1"])
    assert seen == [13, 13, 16, 17, 17]


async def test_morale_is_rolled_at_the_first_death_and_at_half_not_counting_the_old_dead(game):
    await game.ann.add("Brunn", hp=999)
    await game.gm("foes add", troops="5 kobolds")
    await game.gm("foes status", name="kobolds", status="fled")
    await begin(game, "6 orcs")
    await game.gm("fight orders", who="foes, Brunn", action="hold")
    told = []
    for number in range(1, 4):
        await game.gm("foes hp", name=f"orc {number}", change="=0")
        game.dice.script = [1, 1] if number < 3 else [6, 6]
        told.append((await play(game, until="round")).text)
    assert [re.findall(r"Morale \((.*?)\)", one) for one in told] == [
        ["first death"],
        [],
        ["half out"],
    ]
    assert "they flee" in told[-1]
    assert "Defeated: 6 orcs" in told[-1]


async def test_a_horde_checks_at_a_quarter_and_a_half(game):
    await game.ann.add("Brunn", hp=999)
    await begin(game, "100 orcs")
    await game.gm("fight orders", who="foes, Brunn", action="hold")
    checks = []
    for count in (24, 1, 24, 1):
        await game.gm("foes hp", name=f"{count} orcs", change="=0")
        game.dice.script = [1, 1]
        checks.append("Morale" in await play(game, until="round"))
    assert checks == [False, True, False, True]


async def test_foes_who_find_nobody_after_their_target_drops_are_accounted_for(game):
    await game.ann.add("Brunn", hp=1)
    await game.bob.add("Pip", hp=999)
    await begin(game, "20 ogres", FOES_FIRST)
    said = await play(game, "20 5")
    assert (said.text.count("→ Brunn"), said.text.count("→ Pip")) == (1, 6)
    assert "13 ogres find no room" in said

    await game.gm("undo")
    await game.gm("party hp", name="Pip", change="=1")
    assert "18 ogres have nobody left to attack" in await play(game, "20 5 20 5")


@pytest.mark.parametrize("foes", ["1 ogre and 1 orc", "1 ogre and 100 orcs"])
async def test_foes_ordered_behind_are_attacked_last_and_strike_no_blow(game, foes):
    await game.ann.add("Brunn", hp=999)
    await begin(game, foes)
    await game.gm("fight orders", who="ogre", behind=True)
    assert "ogre 1: **behind**" in await game.ann("fight show")
    said = await play(game, "1 1", "round")
    assert "Brunn → orc" in said
    assert "ogre 1 stays behind" in said
    await game.gm("foes status", name="orcs", status="fled")
    said = await play(game, until="round")
    assert "Brunn → ogre 1" in said
    assert "ogre 1 → Brunn" in said


async def test_behind_for_a_character_goes_on_their_sheet(game):
    await two_fighters(game)
    await begin(game)
    await game.bob("fight orders", who="Pip", behind=True)
    assert await each(game, "party", "behind") == {"Brunn": False, "Pip": True}


@pytest.mark.parametrize(
    ("foes", "faces", "acts"),
    [
        ("2 zombies", FOES_FIRST, "the party acts"),
        ("2 zombies", TIE, "the party acts"),
        ("2 zombies and 1 orc", FOES_FIRST, "the foes act"),
        ("2 pit vipers", "6 1", "the foes act"),
        ("2 pit vipers and 1 orc", "6 1", "the party acts"),
    ],
)
async def test_zombies_lose_initiative_and_pit_vipers_win_it_when_they_are_alone(
    game, foes, faces, acts
):
    await two_fighters(game)
    said = await begin(game, foes, faces)
    assert acts in said
    assert "A tie" not in said


def needs(said):
    return [int(need) for need in re.findall(r"→ Brunn · needs (\d+)", said.text)]


async def test_a_berserker_has_two_more_to_hit_a_person(game):
    await game.ann.add("Brunn", hp=999)
    await begin(game, "1 berserker and 1 hobgoblin", FOES_FIRST)
    # Both have 1+1 HD, and so add 2 against AC 9.
    assert needs(await play(game)) == [7, 9]


@pytest.mark.parametrize("count", [1, 5])
async def test_a_stirge_has_two_more_on_its_first_attack_only(game, count):
    await game.ann.add("Brunn", hp=999)
    await begin(game, f"{count} stirges", FOES_FIRST)
    await game.gm("fight orders", who="Brunn", action="hold")
    await play(game, until="round")
    assert all((await each(game, "foes", "has_attacked")).values())
    if count == 1:
        assert needs(await play(game, until="round")) == [10]
        await game.gm("undo")
        await game.gm("undo")
        assert needs(await play(game)) == [8]


async def test_a_hydra_that_has_taken_32_has_one_bite(game):
    await game.ann.add("Brunn", hp=999)
    await begin(game, "1 hydra, HD 5", FOES_FIRST)
    await game.gm("foes hp", name="hydra", change="-32")
    assert "🎲 **20** → **Hit** · 🎲 7 = **7** · **992** hp" in await play(game, "20 7")


@pytest.mark.parametrize(("faces", "hp"), [("20 20 1 1 1 3 4", 41), ("20 1 20 1 1", 48)])
async def test_an_owl_bear_hugs_only_with_both_claws(game, faces, hp):
    await game.ann.add("Brunn", hp=50)
    await begin(game, "1 owl bear", FOES_FIRST)
    assert f"**{hp}**" in await play(game, faces)
    assert await each(game, "party", "hp") == {"Brunn": hp}


async def test_a_breath_catches_the_paralysed(game):
    await two_fighters(game)
    await game.gm("party status", name="Pip", status="paralysed")
    await begin(game, "1 red dragon", FOES_FIRST)
    await play(game, "20 1")
    assert await each(game, "party", "hp") == {"Brunn": 30, "Pip": 10}


@pytest.mark.parametrize(
    ("crits", "faces", "dealt"), [("none", "20 2", 2), ("max", "20", 6), ("double", "20 2", 4)]
)
async def test_a_natural_20_goes_by_the_tables_rule_for_both_sides(game, crits, faces, dealt):
    await game.gm("table settings", crits=crits)
    await game.ann.add("Brunn", hp=50)
    await begin(game)
    await game.gm("fight orders", who="brute 2", action="hold")
    await play(game, f"{faces} {faces}", "round")
    assert await each(game, "party", "hp") == {"Brunn": 50 - dealt}
    assert await each(game, "foes", "hp") == {"brute 1": 50 - dealt, "brute 2": 50}


@pytest.mark.parametrize(("foes", "d20s"), [("6 orcs", 6), ("100 orcs", 0)])
async def test_with_swarms_off_each_rolls_a_d20_unless_it_is_of_a_horde(game, foes, d20s):
    await game.gm("table settings", swarms="off")
    await game.ann.add("Brunn", hp=999)
    await begin(game, foes, FOES_FIRST)
    assert len(needs(await play(game))) == d20s
