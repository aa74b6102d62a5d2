"""A skirmish from its start to its end: orders, buttons, whom it waits for, and what follows."""

import json

from tests.cogs.fight.helpers import lines_on_a_phone
from tests.cogs.skirmish.helpers import begin, resolve


async def test_melee_keeps_a_declared_damage_and_edge(game):
    said = await begin(game)
    await game.ann("strike", target="orc 2", damage="2d6", edge="advantage")
    before = await game.gm.export()
    assert "**melee** at orc 2 · 2d6 · advantage" in await game.ann.press(said, "Melee")
    assert await game.gm.export() == before
    assert "**missile** at orc 2 · advantage" in await game.ann.press(said, "Missile")


async def test_foes_who_fled_an_earlier_fight_do_not_delay_half_down(game):
    await game.gm("foes add", troops="6 goblins")
    await game.gm("foes status", name="goblins", status="fled")
    await begin(game, "2 orcs")
    assert "half down" in await resolve(game, "9 20 20 20 1 1")
    await game.gm("undo")
    await game.gm("foes status", name="goblins", status="standing")
    assert "first death" in await resolve(game, "9" + " 20" * 9)


async def test_foes_who_flee_this_one_count_towards_the_half(game):
    await begin(game, "2 orcs, 4 goblins")
    await game.gm("foes status", name="goblins", status="fled")
    assert "morale" not in await game.gm("skirmish show")
    assert "half down" in await resolve(game, "9 20 20 20")


async def test_a_won_skirmish_stays_won_and_has_an_end_button(game):
    await begin(game, "1 orc")
    won = await resolve(game, "9 20 20")
    assert list(won.buttons) == ["End", "Undo"]
    await game.gm("foes add", troops="3 goblins")
    shown = await game.gm("skirmish show")
    assert "The party wins" in shown
    assert "morale" not in shown
    assert "**Hit**" in await game.ann("strike", target="goblin", faces="9")
    assert "is over** after 1 round" in await game.gm.press(won, "End")
    assert "out of date" in await game.gm.press(won, "End")
    assert "morale" not in await game.gm("skirmish start")


async def test_one_that_was_stored_with_no_ending_is_not_reopened(game):
    await begin(game, "1 orc")
    await resolve(game, "9 20 20")
    table = await game.gm.export()
    del table["skirmish"]["ending"]
    await game.gm("skirmish end")
    await game.gm("table import", file=("table.json", json.dumps(table).encode()))
    await game.gm("foes add", troops="3 goblins")
    assert "The party wins" in await game.gm("skirmish show")


async def test_three_blows_on_equal_dice_fell_one_goblin_once(game):
    await game.cal.add("Pip")
    await begin(game, "3 goblins")
    said = await resolve(game, "9 9 9 20 20 20")
    assert said.text.count("damage to goblin 1") == 3
    assert said.text.count("**down**") == 1
    assert "**down** from the 9s together" in said


async def test_a_heal_or_a_roll_stales_nothing_and_an_old_press_gets_fresh_buttons(game):
    said = await begin(game, "3 orcs, hp 30")
    await game.gm("party hp", name="Brunn", change="-3")
    await game.ann("party hp", name="Brunn", change="+2")
    await game.ann("thac0", target="orc", faces="20 1")
    assert not (await game.ann.press(said, "Melee")).refused
    game.dice.script = [20] * 5
    assert "Round 2" in await game.gm.press(said, "Resolve")
    stale = await game.bob.press(said, "Missile")
    assert stale.refused
    assert "Ysolde declared **missile**" in await game.bob.press(stale, "Missile")


async def test_the_gm_is_mentioned_once_the_players_have_declared(game):
    await game.gm("table settings", ping=True)
    said = await begin(game)
    assert f"<@{game.ann.id}> <@{game.bob.id}>" in said
    assert "<@" not in await game.ann("cast", spell="bless", scroll=True)
    assert "<@" not in await game.ann.press(said, "Melee")
    assert f"<@{game.gm.id}>" in await game.bob.press(said, "Melee")
    assert f"<@{game.gm.id}>" in await game.bob("cast", spell="sleep")
    assert "<@" not in await game.bob("skirmish show")


async def test_a_horde_is_refused_at_the_start_and_later(game):
    await game.ann.add("Brunn")
    assert "/fight" in await game.gm.is_refused("skirmish start", foes="100 orcs")
    await game.gm("skirmish start", foes="2 orcs and 1 ogre")
    assert "/fight" in await game.gm.is_refused("foes add", troops="100 goblins")
    assert not (await game.gm.export())["hordes"]


async def test_typed_hit_points_are_answered_in_private(game):
    await game.ann.add("Brunn")
    said = await game.gm("skirmish start", foes="2 orcs, hp 7919")
    assert said.private
    assert not said.then.private
    assert "7919" not in said.then
    assert "Resolve" in said.then.buttons


async def test_the_aftermath_comes_once_whether_it_is_decided_or_ended(game):
    await game.gm("dungeon start")
    first = (await game.gm.export())["dungeon"]["turn"]
    await begin(game, "1 orc")
    assert "took a turn" in await resolve(game, "9 20 20")
    assert "took a turn" not in await game.gm("skirmish end")
    await game.gm("skirmish start", foes="1 orc")
    assert "took a turn" in await game.gm("skirmish end")
    table = await game.gm.export()
    assert (table["dungeon"]["turn"], table["earned"]) == (first + 2, 10)


async def test_it_waits_for_a_fight_to_be_decided_and_then_takes_its_place(game):
    await game.ann.add("Brunn", hp=100)
    await game.gm("fight start", foes="1 orc", surprised="foes")
    assert "/fight end" in await game.gm.is_refused("skirmish start", foes="2 goblins")
    await game.gm("foes hp", name="orc", change="=0")
    await game.gm("skirmish start", foes="2 goblins")
    assert (await game.gm.export())["fight"] is None
    assert "/skirmish end" in await game.gm.is_refused("fight start")


async def test_the_menu_declares_a_blow_at_a_target_and_keeps_the_weapon(game):
    said = await begin(game)
    assert list(said.choices) == ["orcs", "orc 1", "orc 2", "orc 3"]
    assert "Brunn declared **melee** at orc 3" in await game.ann.choose(said, "orc 3")
    assert "**missile** at orc 3" in await game.ann.press(said, "Missile")
    await game.gm("foes hp", name="orc 1", change="=0")
    assert "**missile** at orc 2" in await game.ann.choose(said, "orcs")
    assert "out of the fight" in await game.ann.choose(said, "orc 1")


async def test_spell_is_offered_only_while_someone_has_one(game):
    await game.ann.add("Brunn")
    assert "Spell" not in (await game.gm("skirmish start", foes="2 ogres")).buttons
    await game.bob.add("Ysolde", "magic-user")
    assert "Spell" in (await game.gm("skirmish show")).buttons


async def test_a_crowd_is_told_together_with_every_die_and_the_round_fits_a_phone(game):
    for name in ("Osric", "Pip", "Wren"):
        await game.cal.add(name, ac="5", hp=20)
    await begin(game, "12 goblins")
    said = await resolve(game, "9 8 7 6 5 20 19 18 17 16 13 12 11 10 9 2 14 1 1")
    assert "Hit: d20 ≤ score, over armour" in said
    assert "**9** Osric (≤10) → **Hit** #1 = **4** · **down**" in said
    assert "12 goblins (≤13) · **Miss** ~~20 19 18 17 16 14~~ · **Blocked** ~~2~~" in said
    assert "**13** → **Hit** Osric = **7** · **13** hp" in said
    assert lines_on_a_phone(said) <= 19
    assert len(said.message.components) == 3
