"""Initiative, who acts when, and the buttons."""

import asyncio

import pytest

from bot.rules import fight as turn
from tests.cogs.fight.helpers import BRUTES, FOES_FIRST, TIE, begin, each, play, two_fighters
from tests.rules.helpers import seat_at
from tests.simulation import Member


async def five_players(game):
    players = [game.ann, game.bob, game.cal]
    for name in ("dee", "eve"):
        member = game.guild.add_member(game.env.create_user(name))
        players.append(Member(member, game.channel))
    for player, name in zip(players, ("Brunn", "Pip", "Osric", "Wren", "Tam"), strict=True):
        await player.add(name, "elf", level=2, ac="2", hp=40)
    return players


@pytest.mark.parametrize("autoplay", [False, True])
async def test_five_fight_four_ghouls_on_one_command_and_a_press_each_a_round(game, autoplay):
    await game.gm("table settings", autoplay=autoplay)
    players, gm_presses = await five_players(game), 0
    said = (await game.gm("fight start", foes="4 ghouls")).then
    while "🏁" not in said:
        if "the foes act" in said:
            said, gm_presses = await game.gm.press(said, "Next"), gm_presses + 1
            continue
        posted = said
        for player in players:
            if "🏁" not in said and "Attack" in said.buttons:
                said = await player.press(posted, "Attack")
                assert not said.private, said
    assert "**The party wins**" in said
    assert "Defeated: 4 ghouls" in said
    rounds = (await game.gm.export())["fight"]["round"]
    assert gm_presses == 0 if autoplay else rounds - 1 <= gm_presses <= rounds


async def test_five_may_press_one_message_at_once(game):
    players = await five_players(game)
    stamp = int((await begin(game)).buttons["Attack"].split(":")[1])
    # SimCord makes one press at a time, so these go straight to the rule.
    seats = [seat_at(game.env.bot.tables, game.channel.id, player.id) for player in players]
    outcomes = await asyncio.gather(*(seat.run(turn.act, stamp, "melee") for seat in seats))
    assert len({one.report[0].attacks[0].attacker.name for one in outcomes}) == 5
    assert "the foes act" in await game.gm("fight show")


async def test_the_gm_alone_sees_the_figures(game):
    await two_fighters(game)
    said = await game.gm("fight start", foes="4 ghouls", faces="5 3")
    assert said.private
    assert "AC 6" in said
    assert not said.then.private
    assert "**4 ghouls**" in said.then
    assert "HD" not in said.then
    assert "Round 1 · party 🎲 5, foes 🎲 3 · the party acts\n> Yet to act: Brunn, Pip" in said.then


async def test_each_acts_once_and_the_last_ends_the_turn(game):
    await two_fighters(game)
    said = await begin(game)
    assert "Yet to act: Brunn" in await game.bob.press(said, "Attack")
    assert "Pip has already acted" in await game.bob.press(said, "Attack")
    await game.ann("party hp", name="Brunn", change="-1")
    await game.cal("roll", dice="d20")
    assert "the foes act" in await game.ann.press(said, "Pass")

    stale = await game.gm.press(said, "Next")
    assert stale.refused
    game.dice.script = [1, 1, 2, 5]
    assert "Round 2 · party 🎲 2, foes 🎲 5 · the foes act" in await game.gm.press(stale, "Next")


async def test_a_players_others_follow_orders_unless_commanded(game):
    await game.ann.add("Brunn", hp=50)
    await game.ann.add("Wren", hp=50)
    await game.ann.add("Hob", hp=50, retainer="Brunn")
    await game.ann("thac0", attacker="Brunn", ac="9")
    said = await begin(game)
    commanded = await game.ann("thac0", attacker="Wren", target="brute 2", faces="1")
    assert "Yet to act: Brunn · by orders: Hob" in commanded
    said = await game.ann.press(said, "Attack")
    assert [line.split()[0] for line in said.text.splitlines()[:2]] == ["Brunn", "Hob"]
    assert "the foes act" in said


async def test_the_gm_plays_those_who_are_nobodys(game):
    await game.gm("table settings", gm=game.gm)
    await game.gm.add("Hob")
    await game.gm.add("Nob")
    said = await begin(game)
    assert "Yet to act: Nob" in await game.gm.press(said, "Attack")
    assert "no character" in await game.ann.press(said, "Attack")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("thac0", {}),
        ("thac0", {"ac": "5"}),
        ("cleave", {"target": "brutes"}),
        ("strike", {"target": "brute"}),
        ("cast", {"spell": "bless", "scroll": True}),
        ("turn-undead", {"level": 1, "target": "zombie"}),
    ],
)
async def test_a_typed_roll_is_the_action_and_out_of_turn_it_says_so(game, command, options):
    await two_fighters(game)
    await begin(game, f"2 {BRUTES}")
    await game.gm("foes add", troops="9 zombies")
    assert "Yet to act: Pip" in await game.ann(command, **options)
    assert "Brunn has already acted this round" in await game.ann(command, **options)
    await play(game)
    assert "Brunn acted out of turn" in await game.ann(command, **options)


async def test_a_secret_roll_is_no_action(game):
    await two_fighters(game)
    said = await begin(game)
    await game.ann("thac0", secret=True)
    assert not (await game.ann.press(said, "Attack")).refused


async def test_real_dice_go_at_the_standing_target_until_it_drops(game):
    await two_fighters(game)
    said = await begin(game, "3 orcs, ML 12")
    assert list(said.choices) == ["orcs", "orc 1", "orc 2", "orc 3"]
    assert (await game.ann.choose(said, "orc 3")).private
    await game.bob.choose(said, "orc 3")
    assert "orc 3 is **down**" in await game.ann("thac0", faces="19 6")
    assert "out of the fight" in await game.ann.choose(said, "orc 3")
    assert "Pip → orc 1" in await game.bob.press(said, "Attack")


async def test_the_menu_holds_25_with_every_kind(game):
    await two_fighters(game)
    said = await begin(game, "40 goblins and 1 ogre and 100 kobolds")
    assert list(said.choices)[:4] == ["goblins", "ogre 1", "kobolds", "goblin 1"]
    assert len(said.choices) == 25


async def test_on_a_tie_even_the_last_foe_strikes(game):
    await game.ann.add("Brunn", hp=3)
    await begin(game, "1 orc", TIE)
    said = await game.ann("thac0", faces="19 6")
    assert "orc 1 is **down**" in said
    assert "🏁" not in said
    assert "**Nobody is left standing**" in await play(game, "19 6")


async def test_on_a_tie_a_horde_strikes_with_those_who_began(game):
    await two_fighters(game, hp=999)
    await begin(game, "70 orcs, ML 12", TIE, frontage=100)
    await game.gm("foes hp", name="60 orcs", change="=0")
    await play(game)
    assert "35 orcs → Brunn" in await play(game)


@pytest.mark.parametrize(("surprised", "acts"), [("party", "foes act"), ("foes", "party acts")])
async def test_surprise_is_a_free_round(game, surprised, acts):
    await two_fighters(game)
    said = await begin(game, surprised=surprised)
    assert f"surprised · the {acts}" in said
    assert "Round 2 · party 🎲 6, foes 🎲 2" in await play(game, "1 1 6 2")


async def test_a_fight_stays_over_and_makes_way_for_the_next(game):
    await two_fighters(game)
    await begin(game, "1 orc")
    assert "already being fought" in await game.gm.is_refused("skirmish start")
    assert "already being fought" in await game.gm.is_refused("fight start")
    assert "**The party wins**" in (await game.gm("foes hp", name="orc", change="=0")).then
    assert "Round" not in await game.gm("foes add", troops="2 orcs")
    assert "over" in await game.gm.is_refused("fight play", until="next")
    assert "**1 ogre**, and the foes who were already here" in await begin(game, "1 ogre")
    await game.gm("fight end")
    await game.gm("skirmish start")
    assert "already being fought" in await game.gm.is_refused("fight start")


async def test_automatic_play_stops_after_200_rounds(game):
    await game.ann.add("Brunn", hp=9999, weapon="plain")
    await begin(game, "1 gargoyle")
    said = await play(game, until="end")
    assert "**Stalemate**" in said
    assert "Round 201" in said
    assert b"Round 200" in await said.read("dice.txt")


async def test_autoplay_plays_from_the_start_and_stops_with_no_player_able(game):
    await game.gm("table settings", autoplay=True, ping=True)
    await game.ann.add("Brunn", hp=4)
    await game.gm.add("Hob", hp=50)
    said = await begin(game, faces="1 6 1 1")
    assert "brute 1 → Brunn" in said
    assert f"Yet to act: Brunn · by orders: Hob\n> Waiting for <@{game.ann.id}>" in said
    game.dice.script = [1, 1, 6, 1, 20, 6]
    said = await game.ann.press(said, "Pass")
    assert "= **6** · **dead**" in said
    assert f"Yet to act: Hob\n> Waiting for <@{game.gm.id}>" in said


async def test_the_gm_is_pinged_when_play_waits_for_them(game):
    await game.gm("table settings", ping=True)
    await two_fighters(game)
    said = await begin(game)
    assert "<@" not in await game.ann.press(said, "Pass")
    assert f"<@{game.gm.id}>" in await game.bob.press(said, "Pass")


async def test_undo_takes_back_a_press_and_the_turn_that_it_ended(game):
    await two_fighters(game)
    said = await begin(game)
    await game.ann.press(said, "Attack")
    before = await game.gm.export()
    stale = await game.gm.press(said, "Undo")
    assert stale.refused
    assert "Attack" in stale.buttons
    undone = await game.gm.press(await game.bob.press(said, "Attack"), "Undo")
    assert await game.gm.export() == before
    assert "the foes act" in await game.bob.press(undone, "Attack")


async def test_a_rename_and_a_removal_are_followed(game):
    await two_fighters(game)
    said = await begin(game, faces=FOES_FIRST)
    await game.gm("fight orders", who="brutes", target="Pip")
    await game.bob("party edit", name="Pip", rename="Pippin")
    said = await game.gm.press(said, "Next")
    assert "brute 1 → Pippin" in said
    await game.ann.press(said, "Pass")
    assert "Round 2" in await game.gm("party remove", name="Pippin")


async def test_the_table_is_told_that_initiative_was_entered_by_hand(game):
    await two_fighters(game)
    assert "entered by hand" in await begin(game)


@pytest.mark.parametrize(("faces", "is_explained"), [("20 6 1", True), ("1 1", False)])
async def test_a_slain_foe_that_strikes_on_a_tie_is_explained(game, faces, is_explained):
    await game.ann.add("Brunn")
    await begin(game, "1 orc", TIE)
    said = await play(game, faces, until="round")
    assert ("as they began the round" in said) == is_explained


async def test_the_board_marks_numbers_and_strikes_out_the_destroyed(game):
    await game.ann.add("Osric", "cleric", level=5)
    await begin(game, "2 ogres and 3 skeletons")
    await game.gm("foes hp", name="ogre 1", change="-1")
    said = await game.ann("turn-undead", faces="1 1")
    assert "**ogre** #2 unhurt · #1 wounded\n> **skeleton** #3 unhurt · ~~#1-2~~ dead" in said


@pytest.mark.parametrize("kind", ["fight", "skirmish"])
async def test_the_summary_has_this_fights_xp_and_the_tally_and_end_clears_the_defeated(game, kind):
    await two_fighters(game)
    await game.gm("foes add", troops="1 ogre")
    await game.gm("foes hp", name="ogre", change="=0")
    await game.gm(f"{kind} start", foes="3 orcs")
    await game.gm("foes status", name="orc 1", status="asleep")
    won = await game.gm("foes status", name="orc 2-3", status="fled")
    assert "Defeated: 3 orcs, for **30** XP" in won
    assert "In all, 155 XP" in won
    await game.gm("foes add", troops="1 goblin")
    await game.gm.press(won, "End")
    assert list(await each(game, "foes", "hp")) == ["goblin 1"]


@pytest.mark.parametrize("kind", ["fight", "skirmish"])
async def test_clearing_the_foes_calls_it_off(game, kind):
    await two_fighters(game)
    await game.gm(f"{kind} start", foes="3 orcs")
    said = await game.gm("foes clear")
    assert "called off" in said
    assert "wins" not in said
    table = await game.gm.export()
    assert (table[kind], table["earned"]) == (None, 0)


async def test_with_autoplay_a_standing_action_does_not_hold_up_the_round(game):
    await game.gm("table settings", autoplay=True)
    await two_fighters(game, hp=999)
    said = await begin(game)
    assert "Yet to act: Pip · by orders: Brunn" in await game.ann(
        "fight orders", who="Brunn", action="melee"
    )
    said = await game.bob.press(said, "Pass")
    assert "Brunn → brute 1" in said
    assert "Round 2" in said
    assert "Brunn holds" in await game.ann.press(said, "Pass")


async def test_autoplay_by_standing_orders_stops_at_half_hit_points(game):
    await game.gm("table settings", autoplay=True)
    await game.ann.add("Brunn", hp=12)
    await begin(game, f"1 {BRUTES}")
    game.dice.script = [20, 5, 6, 1, 20, 1, 6, 1]
    said = await game.ann("fight orders", who="Brunn", action="hold")
    assert "Round 3" in said
    assert "Standing orders wait for Brunn" in said
    assert await each(game, "party", "hp") == {"Brunn": 6}
    assert (await game.bob.press(said, "Next")).refused


async def test_autoplay_plays_ten_rounds_at_most_and_then_anyone_may_press_next(game):
    await game.gm("table settings", autoplay=True)
    await game.ann.add("Brunn", hp=9999)
    await begin(game, "1 gargoyle")
    said = await game.ann("fight orders", who="Brunn", action="melee")
    assert (await game.gm.export())["fight"]["round"] == 11
    assert (await game.ann.press(said, "Play round")).refused
    assert "Anyone may press Next" in await game.ann.press(said, "Next")
    assert (await game.gm.export())["fight"]["round"] == 21
    await game.ann.is_refused("undo")


async def test_autoplay_leaves_a_huge_turn_for_a_press_of_next(game):
    await game.gm("table settings", autoplay=True)
    await game.ann.add("Brunn", hp=9999)
    said = await begin(game, "60 zorks (AC 5; HD 1; hp 99; #AT 12; D 1d2)", frontage=100)
    said = await game.ann.press(said, "Pass")
    assert "the foes act" in said
    assert b"zork 60" in await (await game.ann.press(said, "Next")).read("dice.txt")
