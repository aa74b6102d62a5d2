"""The gap between the sides, running away, and parting blows."""

import pytest

from tests.cogs.fight.helpers import (
    BRUTES,
    FOES_FIRST,
    PARTY_FIRST,
    TIE,
    act,
    add_behind,
    begin,
    each,
    play,
    two_fighters,
)


async def gap(game):
    return (await game.gm.export())["fight"]["gap"]


async def test_from_120_feet_to_contact_under_arrows_by_buttons_alone(game):
    await game.ann.add("Wren", hp=99, missile="1d6")
    said = await begin(game, "2 orcs, hp 99", distance=120)
    for feet in (120, 80, 40):
        assert f"**{feet} feet** apart" in said
        said = await game.ann.press(said, "Shoot")
        assert "Wren shoots orc 1" in said
        game.dice.script = [6, 1] if feet > 40 else []
        said = await game.gm.press(said, "Next")
        assert "The foes close **40 feet**" in said
        assert ("→ Wren" in said) == (feet == 40)
        assert ("2 orcs are too far away" in said) == (feet > 40)
    assert "apart" not in said


async def test_a_side_closes_once_a_turn_at_the_pace_of_its_slowest(game):
    await game.ann.add("Brunn", ac="plate")
    await game.bob.add("Pip", ac="leather")
    said = await begin(game, distance=40)
    assert "The party closes **20 feet**" in await game.bob.press(said, "Attack")
    assert "Brunn is too far away" in await game.ann.press(said, "Attack")
    assert await gap(game) == 20
    await game.gm("fight orders", who="foes", action="hold")
    await play(game, PARTY_FIRST)
    said = await play(game)
    assert "closes **20 feet**, into contact\nBrunn → brute 1" in said


async def test_with_no_orders_those_who_can_shoot_across_the_gap_do(game):
    await game.ann.add("Wren", hp=999, missile="1d6")
    await begin(game, "1 stone giant", distance=100)
    said = await play(game, until="round")
    assert "Wren shoots stone giant 1" in said
    assert "stone giant 1 shoots Wren" in said
    assert await gap(game) == 100


async def test_spells_turning_and_breath_cross_the_gap(game):
    await game.ann.add("Ysolde", "magic-user", hp=99)
    await game.bob.add("Osric", "cleric", hp=99)
    await begin(game, "1 white dragon and 2 skeletons", distance=500)
    await game.ann("cast", spell="magic missile", target="dragon")
    assert "**turned**" in await game.bob("turn-undead", faces="6 6 1 1")
    assert "breathes" in await play(game)
    assert await gap(game) == 500


@pytest.mark.parametrize("command", ["thac0", "cleave", "strike"])
async def test_typed_melee_closes_the_gap_if_it_can_and_is_otherwise_refused(game, command):
    await two_fighters(game)
    await begin(game, distance=31)
    before = await game.gm.export()
    assert "31 feet apart" in await game.ann.is_refused(command, target="brute")
    await game.gm.is_refused("thac0", attacker="brute", target="Brunn")
    assert await game.gm.export() == before
    await game.gm("party edit", name="Brunn", move=40)
    await game.gm("party edit", name="Pip", move=40)
    await game.ann(command, target="brute")
    assert await gap(game) == 0


async def test_a_foe_that_cannot_move_holds_nobody_back(game):
    await two_fighters(game)
    await begin(game, "1 yellow mould and 1 orc", FOES_FIRST, distance=100)
    assert "The foes close **40 feet**" in await play(game)


async def test_from_an_encounter_to_an_escape_by_buttons_alone(game):
    await game.ann.add("Brunn", ac="plate")
    met = await game.gm("encounter", foes="4 kobolds", faces="6 6 3 4 3 3")
    game.dice.script = [6, 1]
    said = await game.gm.press(met, "Fight")
    assert "**70 feet** apart" in said
    said = await act(game.ann, said, "Flee")
    assert "**The party flees**" in said
    assert "**may pursue**" in said
    game.dice.script = [3]
    assert "**Success**: they stop" in await game.ann.press(said, "Drop food or treasure")
    assert (await game.ann.press(said, "Drop food or treasure")).refused
    await game.gm("undo")
    game.dice.script = [4]
    assert "**Failure**" in await game.ann.press(
        await game.gm("fight show"), "Drop food or treasure"
    )
    assert await each(game, "party", "fled") == {"Brunn": False}


async def test_whoever_flees_from_contact_is_attacked_at_two_more_and_then_is_out(game):
    await two_fighters(game)
    said = await begin(game)
    await act(game.ann, said, "Flee")
    await game.bob.press(said, "Pass")
    said = await play(game, "1 1 6 1")
    assert "→ Brunn · needs 8" in said
    assert "→ Pip · needs 10" in said
    assert "Brunn has **fled**" in said
    assert "Brunn has fled" in await game.ann.press(said, "Attack")
    assert "Brunn has fled" in await game.ann.is_refused("thac0", target="brute")
    assert "Brunn has fled" in await game.gm.is_refused("thac0", attacker="brute", target="Brunn")
    assert "→ Brunn" not in await play(game, until="round")
    await game.gm("fight end")
    await game.ann("thac0", target="brute")


async def test_whoever_is_fleeing_does_nothing_more_while_the_foes_turn_is_to_come(game):
    await two_fighters(game)
    await begin(game, faces=FOES_FIRST)
    said = await play(game, "1 1")
    await act(game.ann, said, "Flee")
    game.dice.script = [6, 1]
    said = await game.bob.press(said, "Pass")
    assert "Brunn is fleeing" in await game.ann.press(said, "Attack")
    assert "Brunn →" not in await play(game)


async def test_the_gm_sends_the_whole_party_and_the_reply_names_who_was_left(game):
    await game.gm("table settings", death="down")
    await game.ann.add("Brunn", hp=1)
    await add_behind(game.cal, "Ysolde")
    await begin(game, "1 zombie")
    await game.gm("fight orders", who="party", action="flee")
    assert "Ysolde has **fled**" in await play(game)
    said = await play(game, "20 5")
    assert "**The party flees**" in said
    assert "Left behind: Brunn (down)" in said
    assert "**gets away**" in said
    assert "Drop food or treasure" not in said.buttons
    await game.gm.press(said, "End")
    assert list(await each(game, "foes", "hp")) == ["zombie 1"]


async def test_a_sleeper_whom_the_party_runs_from_is_not_defeated(game):
    await game.ann.add("Brunn")
    said = await begin(game, "2 orcs", distance=50)
    await game.gm("foes status", name="orc 2", status="asleep")
    assert "Defeated" not in await act(game.ann, said, "Flee")
    assert (await game.gm.export())["earned"] == 0


async def test_foes_do_not_flee_by_order(game):
    await two_fighters(game)
    await begin(game)
    assert "status:fled" in await game.gm.is_refused("fight orders", who="brutes", action="flee")


@pytest.mark.parametrize("foes", ["3 orcs", "100 orcs"])
async def test_the_front_rank_has_one_parting_blow_each_at_two_more(game, foes):
    await two_fighters(game)
    await add_behind(game.cal, "Ysolde")
    await begin(game, foes)
    await game.gm("fight orders", who="party", action="hold")
    await game.gm("foes hp", name="orc 1" if foes == "3 orcs" else "25 orcs", change="=0")
    said = await play(game, "6 6")
    earned = (await game.gm.export())["earned"]
    assert (await game.ann.press(said, "Parting blows")).refused
    game.dice.script = [11, 4, 10]
    blows = await game.gm.press(said, "Parting blows")
    assert blows.text.count("needs 11") == 2
    assert ("~~#1-2~~ down" if foes == "3 orcs" else "74 fled · ~~26~~ down") in blows
    assert "Parting blows" not in blows.buttons
    assert (await game.gm.press(said, "Parting blows")).refused
    assert (await game.gm.export())["earned"] == earned


async def test_there_are_no_parting_blows_across_a_gap_or_a_turn_later(game):
    await two_fighters(game)
    await begin(game, f"2 orcs and 1 {BRUTES}", distance=10)
    assert "Parting blows" not in (await game.gm("morale", who="orc 1", faces="6 6")).buttons
    await game.ann("thac0", target="brute")
    assert "Parting blows" in (await game.gm("morale", who="orc 2", faces="6 6")).buttons
    assert "Parting blows" not in (await play(game)).buttons


async def test_a_foe_shot_down_on_a_tie_does_not_cross_the_gap(game):
    await game.ann.add("Wren", missile="1d6")
    await begin(game, "1 orc", TIE, distance=100)
    said = await play(game, "20 6", "round")
    assert "**The party wins**" in said
    assert "→ Wren" not in said
