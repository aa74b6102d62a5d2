"""`/dungeon`: lights, rest, and what wears off or kills with time."""

import pytest

from tests.cogs.dungeon.helpers import FIVE_GOBLINS, edited, in_public, turns

TURN = 600  # seconds


@pytest.mark.parametrize(("label", "burns_for"), [("Torch", 6), ("Lantern", 24)])
async def test_a_light_burns_low_and_then_goes_out(game, label, burns_for):
    lit = await game.ann.press(await game.gm("dungeon start"), label)
    assert f"<@{game.ann.id}> lights a {label.lower()}" in lit
    assert f"{burns_for} turns" in lit

    game.dice.script = [6] * 12
    early = await game.gm("dungeon turn", count=burns_for - 2)
    low, out = await turns(game, early, 2)
    assert "burns low" not in early
    assert f"The {label.lower()} burns low: **1 turn** left" in low
    assert "**goes out**" in out
    assert "No light is burning" in out


async def test_a_second_press_of_torch_changes_nothing(game):
    said = await game.gm("dungeon start")
    await game.ann.press(said, "Torch")
    assert (await game.bob.press(said, "Torch")).private
    assert "lit a torch" in await game.ann("undo")
    assert "No light" in await game.ann("dungeon show")


async def test_rest_is_due_after_five_turns_and_takes_one(game):
    said = await turns(game, await game.gm("dungeon start"), 6)
    assert ["**rest** is due" in one for one in said] == [False] * 4 + [True] * 2
    assert ["-1 to hit" in one for one in said] == [False] * 5 + [True]
    [rested] = await turns(game, said[-1], 1, "Rest")
    assert "**Turn 7** · the party rests" in rested
    after = await turns(game, rested, 5)
    assert ["is due" in one for one in (rested, *after)] == [False] * 5 + [True]


async def test_a_button_passes_one_turn_however_often_it_is_pressed_and_outlives_the_bot(game):
    said = await game.gm("dungeon start")
    await game.restart()
    await game.ann.press(said, "Torch")
    assert "**Turn 1**" in await game.gm.press(said, "Turn")
    assert (await game.gm.press(said, "Turn")).refused
    assert (await game.gm.press(said, "Rest")).refused
    await game.gm("undo")
    assert "**Turn 1**" in await game.gm.press(said, "Turn")
    await game.gm("dungeon end")
    assert "/dungeon start" in await game.ann.press(said, "Torch")


async def test_sleep_and_paralysis_end_on_time_and_poison_kills_after_a_warning(game):
    for name in ("Brunn", "Pip", "Osric"):
        await game.ann.add(name)
    await game.gm("foes add", troops="3 orcs")

    def afflict(table):
        brunn, pip, osric = table["party"]
        under(brunn, "paralysis", "paralysed", seconds=2 * TURN)
        under(pip, "poison", "poisoned", seconds=3 * TURN, fatal=True)
        under(osric, "sleep", "asleep")
        for orc in table["foes"]:
            under(orc, "sleep", "asleep", seconds=TURN)

    def under(one, name, status, **terms):
        one.update(status=status, effects=[{"name": name, "status": status, **terms}])

    assert not (await edited(game, afflict)).refused
    said = await game.gm("dungeon start")
    shown = await game.ann("dungeon show")
    assert "Brunn: **paralysed** for 2 turns" in shown
    assert "Pip: **poisoned**: 3 turns to live" in shown
    assert "Osric: **asleep** until it is ended" in shown

    first, second, third = await turns(game, said, 3)
    assert "3 orcs wake" in first
    assert "Pip" not in first
    assert "Brunn moves again" in second
    assert "Poison kills Pip **next turn**" in second
    assert "Pip dies of poison: **dead**" in third
    assert [one["status"] for one in (await game.gm.export())["party"]] == ["ok", "dead", "asleep"]

    await game.gm("undo")
    assert (await game.gm.export())["party"][1]["status"] == "poisoned"


async def test_several_turns_all_pass_and_the_gm_is_told_when_the_monster_came(game):
    await game.gm("dungeon start")
    game.dice.script = [2, 1, *FIVE_GOBLINS]
    said = await game.gm("dungeon turn", count=10)
    assert "**Turn 10**" in said
    assert said.then.private
    assert "🎲 2 **1** · in turn 4" in said.then
    assert "**5 goblins**" in said.then


async def test_the_stairs_keep_the_count_and_change_the_table(game):
    await game.gm("dungeon start")
    await game.gm("dungeon turn")
    assert "already" in await game.gm.is_refused("dungeon start")
    assert "**Turn 1**" in await game.gm("dungeon start", level=3)
    assert "**2 ogres**" in await game.gm("dungeon turn", faces="1 16 2")
    assert "**2 turns**" in await game.gm("dungeon end")
    assert (await game.gm.export())["encounter"] is None


async def test_a_face_typed_for_a_turn_with_no_check_is_not_needed(game):
    await game.gm("dungeon start")
    said = await game.gm("dungeon turn", faces="1")
    assert "1 not needed" in said
    assert "**Turn 1**" in in_public(said)[0][0]
    await game.gm.is_refused("dungeon turn", faces="7")
    assert "**Turn 1**" in await game.ann("dungeon show")


async def test_outside_the_dungeon_the_way_in_is_shown(game):
    assert "/dungeon start" in await game.ann("dungeon show")
    assert "/dungeon start" in await game.gm.is_refused("dungeon turn")
    assert "/dungeon start" in await game.gm.is_refused("dungeon end")


async def test_an_adnd_table_is_told_whose_figures_they_are(game):
    await game.gm("table settings", edition="1e")
    for command in ("dungeon start", "dungeon turn", "dungeon show", "encounter"):
        assert "B/X" in await game.gm(command)


async def test_going_without_rest_costs_one_to_hit_and_damage_until_the_party_rests(game):
    async def blow():
        return await game.ann("thac0", ac="9", faces="15 4")

    await game.ann.add("Brunn")
    *_, fifth = await turns(game, await game.gm("dungeon start"), 5)
    assert "needs 10" in await blow()
    [sixth] = await turns(game, fifth, 1)
    said = await blow()
    assert all(told in said for told in ("needs 11", "= **3**", "no rest"))
    await turns(game, sixth, 1, "Rest")
    assert "needs 10" in await blow()


async def test_a_torch_burns_down_in_a_fight_and_in_a_nights_rest(game):
    await game.ann.add("Brunn", hp=90)
    await game.ann.press(await game.gm("dungeon start"), "Torch")
    await game.gm("fight start", foes="1 orc")
    await game.gm("fight end")
    assert "torch 5 turns" in await game.ann("dungeon show")
    assert "The torch **goes out**" in await game.gm("rest")
