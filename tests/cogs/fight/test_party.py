"""What the party is offered, and what it does by standing orders."""

import pytest

from tests.cogs.fight.helpers import (
    FOES_FIRST,
    act,
    add_behind,
    begin,
    each,
    lines_on_a_phone,
    play,
    two_fighters,
)

ALWAYS = {"Attack", "Pass", "Flee", "Next", "Play round", "Undo"}


@pytest.mark.parametrize(
    ("class_", "options", "foes", "offered"),
    [
        ("fighter", {}, "4 orcs", set()),
        ("fighter", {"level": 2}, "4 orcs", {"Cleave"}),
        ("fighter", {"level": 2, "missile": "1d6"}, "4 hobgoblins", {"Shoot"}),
        ("thief", {}, "4 skeletons", set()),
        ("cleric", {}, "4 skeletons", {"Turn undead"}),
        ("cleric", {"level": 2}, "4 orcs", {"Cast"}),
        ("magic-user", {}, "4 orcs", {"Cast"}),
    ],
)
async def test_only_what_someone_can_do_is_offered(game, class_, options, foes, offered):
    await game.ann.add("Brunn", class_, **options)
    said = await begin(game, foes)
    more = (await game.ann.press(said, "More")).buttons if "More" in said.buttons else {}
    assert {*said.buttons, *more} - {"More"} == ALWAYS | offered


async def test_the_rarer_actions_are_behind_more_and_buttons_go_as_their_users_act(game):
    await game.ann.add("Pip", "thief")
    await game.bob.add("Osric", "fighter/cleric", level=3, missile="1d4")
    said = await begin(game, "9 skeletons")
    assert len(said.message.components) == 3
    assert list(said.buttons) == [
        "Attack",
        "Turn undead",
        "Cast",
        "Next",
        "Play round",
        "Undo",
        "More",
    ]
    more = await game.ann.press(said, "More")
    assert more.private
    assert list(more.buttons) == ["Attack", "Pass", "Flee"]
    assert set((await act(game.bob, said, "Shoot")).buttons) == ALWAYS


@pytest.mark.parametrize(
    ("label", "foes"),
    [("Shoot", "9 orcs"), ("Cleave", "9 orcs"), ("Cast", "9 orcs"), ("Turn undead", "9 skeletons")],
)
async def test_a_press_that_the_character_cannot_make_costs_no_turn(game, label, foes):
    await game.ann.add("Pip", "thief")
    await game.bob.add("Osric", "fighter/cleric", level=3, missile="1d4")
    said = await begin(game, foes)
    assert (await game.ann.press(said, label)).refused
    assert not (await game.ann.press(said, "Attack")).refused


async def test_with_no_orders_each_does_the_usual(game):
    await game.ann.add("Brunn", level=8)
    await game.ann.add("Pip", "thief")
    await add_behind(game.ann, "Wren", missile="1d6")
    await add_behind(game.ann, "Ysolde", "magic-user")
    await begin(game, "1000 orcs and 1 ogre")
    await game.gm("fight orders", who="ogre", behind=True)
    said = await play(game)
    for told in ("Brunn cleaves", "Pip → orc", "Wren shoots orc", "Ysolde stays behind"):
        assert told in said


async def test_orders_pass_over_those_who_cannot_follow_them(game):
    await game.ann.add("Brunn", missile="1d6")
    await game.ann.add("Pip")
    await begin(game)
    assert "missile:1d6" in await game.ann.is_refused("fight orders", who="Pip", action="missile")
    said = await game.ann("fight orders", who="party", action="missile", target="brute 2")
    assert "unable to: Pip" in said
    assert "Brunn shoots brute 2" in await play(game)


async def test_five_fight_100_orcs_on_a_press_a_round_that_fits_a_phone(game):
    for name in ("Brunn", "Ysolde", "Osric", "Wren", "Tam"):
        await game.ann.add(name, level=6, ac="2", hp=60, damage="1d8+1")
    said = await begin(game, "100 orcs")
    for _ in range(12):
        said = await game.gm.press(said, "Play round")
        assert lines_on_a_phone(said) <= 21
        assert len(said.message.components) <= 2
        if "🏁" in said:
            break
    assert "**The party wins**" in said


async def test_cast_offers_what_is_left_in_private_and_asks_for_a_target(game):
    await game.ann.add("Ysolde", "magic-user", hp=50)
    said = await begin(game)
    offer = await game.ann.press(said, "Cast")
    assert offer.private
    assert {"Sleep", "Magic missile", "Shield"} <= set(offer.choices)
    assert not {"Fireball", "Web", "Bless"} & set(offer.choices)
    whom = await game.ann.choose(offer, "Magic missile")
    assert whom.private
    game.dice.script = [4]
    cast = await game.ann.choose(whom, "brute 2")
    assert not cast.private
    assert "the foes act" in cast
    assert await each(game, "foes", "hp") == {"brute 1": 50, "brute 2": 45}
    assert (await game.ann.choose(offer, "Sleep")).refused
    assert "Cast" not in (await play(game, "1 1 6 1")).buttons


async def test_a_cure_asks_whom_only_if_several_need_it(game):
    await two_fighters(game)
    await game.cal.add("Osric", "cleric", level=2)
    await game.gm("party status", name="Pip", status="paralysed")
    offer = await game.cal.press(await begin(game), "Cast")
    assert "Yet to act: Brunn, Pip" in await game.cal.choose(offer, "Cure light wounds")
    undone = await game.gm("undo")
    await game.gm("party hp", name="Brunn", change="-9")
    whom = await game.cal.choose(await game.cal.press(undone, "Cast"), "Cure light wounds")
    assert list(whom.choices) == ["Pip", "Brunn"]


async def test_a_blessing_counts_in_the_fight_and_outlasts_it(game):
    await game.ann.add("Osric", "cleric", level=4)
    await game.ann("cast", spell="bless")
    said = await begin(game)
    game.dice.script = [9, 3]
    assert "needs 9 🎲 **9** → **Hit** · 🎲 3 + 1 = **4**" in await game.ann.press(said, "Attack")
    await game.gm("fight end")
    assert "needs 9" in await game.ann("thac0", ac="9")


async def test_a_caster_who_was_hit_cannot_cast_that_round_but_the_gm_may_for_them(game):
    await game.ann.add("Ysolde", "magic-user", level=2, hp=50)
    await game.bob.add("Pip", hp=50)
    await begin(game, faces=FOES_FIRST)
    assert "Cast" not in (await play(game, "20 3 1")).buttons
    assert "cannot cast" in await game.ann.is_refused("cast", spell="magic-missile")
    await game.gm("cast", spell="magic-missile", character="Ysolde")
    said = await play(game, "1 6 1")
    assert not (await game.ann.press(said, "Cast")).refused


async def test_a_player_is_told_how_to_take_up_a_character_that_the_gm_typed_in(game):
    await game.gm("table settings", autoplay=True)
    await game.gm.add("Brunn")
    said = await begin(game)
    assert "The GM's Next plays the foes" in said
    assert "/party edit name:Brunn" in await game.ann.press(said, "Attack")
    await game.gm("party edit", name="Brunn", player=game.ann)
    assert "Brunn → brute 1" in await game.ann.press(said, "Attack")


async def test_with_more_than_25_spells_cast_asks_for_the_level_first(game):
    await game.ann.add("Ysolde", "magic-user", level=5)
    levels = await game.ann.press(await begin(game), "Cast")
    assert list(levels.buttons) == ["Level 1", "Level 2", "Level 3"]
    third = await game.ann.press(levels, "Level 3")
    assert "Haste" in third.choices
    assert "Sleep" not in third.choices


async def test_a_private_choice_of_target_leaves_the_gms_undo_good(game):
    await two_fighters(game)
    said = await begin(game)
    before = await game.gm.export()
    attacked = await game.ann.press(said, "Attack")
    await game.bob.choose(said, "brute 2")
    assert not (await game.gm.press(attacked, "Undo")).refused
    assert await game.gm.export() == before


@pytest.mark.parametrize(
    ("command", "options"),
    [("party status", {"status": "paralysed"}), ("party hp", {"change": "=0"})],
)
async def test_a_player_who_cannot_act_is_told_to_wait_or_ask_the_gm(game, command, options):
    await game.gm("table settings", death="down")
    await two_fighters(game)
    said = await begin(game)
    await game.gm(command, name="Brunn", **options)
    for refusal in (
        await game.ann.press(said, "Attack"),
        await game.ann.is_refused("thac0", target="brute"),
    ):
        assert "waiting for help, or ask the GM" in refusal
        assert "/party" not in refusal
