"""What the party is offered, and what it does by standing orders."""

import re

import pytest

from tests.cogs.fight.helpers import FOES_FIRST, add_behind, begin, each, play, two_fighters

ALWAYS = {"Attack", "Pass", "Next", "Play round", "Undo"}


@pytest.mark.parametrize(
    ("class_", "options", "foes", "offered"),
    [
        ("fighter", {}, "4 orcs", {"Cleave"}),
        ("fighter", {"missile": "1d6"}, "4 hobgoblins", {"Shoot"}),
        ("thief", {}, "4 skeletons", set()),
        ("cleric", {}, "4 skeletons", {"Turn"}),
        ("cleric", {"level": 2}, "4 orcs", {"Cast"}),
        ("magic-user", {}, "4 orcs", {"Cast"}),
    ],
)
async def test_only_what_someone_can_do_is_offered(game, class_, options, foes, offered):
    await game.ann.add("Brunn", class_, **options)
    assert set((await begin(game, foes)).buttons) == ALWAYS | offered


@pytest.mark.parametrize("label", ["Shoot", "Cleave", "Cast", "Turn"])
async def test_a_press_that_the_character_cannot_make_costs_no_turn(game, label):
    await game.ann.add("Pip", "thief")
    await game.bob.add("Osric", "fighter/cleric", level=3, missile="1d4")
    said = await begin(game, "9 skeletons")
    assert (await game.ann.press(said, label)).refused
    assert not (await game.ann.press(said, "Attack")).refused


async def test_with_no_orders_each_does_the_usual(game):
    await game.ann.add("Brunn", level=8)
    await game.ann.add("Pip", "thief")
    await add_behind(game.ann, "Wren", missile="1d6")
    await add_behind(game.ann, "Ysolde", "magic-user")
    await begin(game, "1000 orcs")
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


async def test_four_lords_fight_100_orcs_on_a_press_a_round_that_fits_a_phone(game):
    for name in ("Brunn", "Pip", "Wren", "Tam"):
        await game.ann.add(name, level=8, ac="2", hp=60, damage="1d8+1")
    said = await begin(game, "100 orcs")
    for _ in range(12):
        said = await game.gm.press(said, "Play round")
        # A phone's screen holds some 26 lines of 36 characters above the buttons.
        shown = [re.sub(r"[*~`]|^> |^-# ", "", line) for line in said.text.splitlines()]
        assert sum(-(-len(line) // 36) for line in shown) <= 26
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
    said = await play(game, "20 3 1")
    assert "cannot cast" in await game.ann.press(said, "Cast")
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
