"""Heroes who wait, and play that does not wait for the GM."""

from tests.cogs.battle.helpers import heroes, start, volleys


async def test_a_hero_passes_by_button_by_command_or_by_order(game):
    await game.ann.add("Ysolde", "magic-user", 6, hp=500)
    said = await start(game, "400 dwarves and the party", "400 bandits")
    assert "Ysolde passes" in await game.ann.press(said, "Pass")
    await game.ann("undo")
    assert "Next: **dwarves**" in await game.ann("battle hero", action="pass")
    await game.ann("battle orders", force="Ysolde", hold=True)
    await game.gm("battle play", until="end")
    assert (await heroes(game))["Ysolde"]["spells"] == {"fireball": 1, "missiles": 2}


async def test_a_players_own_next_spends_no_spell(game):
    await game.ann.add("Ysolde", "magic-user", 6)
    said = await start(game, "the party")
    assert "Attack, Fireball, Missiles → bandits" in said
    game.dice.script = [20, 3]
    said = await game.ann.press(said, "Next")
    assert volleys(said) == ["Ysolde attacks the bandits"]
    assert "a kill takes 4 damage" in said


async def test_a_heal_stales_nothing_and_an_old_press_brings_fresh_buttons(game):
    await game.ann.add("Brunn")
    first = await start(game, "40 dwarves and the party")
    await game.ann("party hp", name="Brunn", change="-1")
    await game.ann("party hp", name="Brunn", change="+1")
    await game.ann.press(first, "Attack")
    refusal = await game.gm.press(first, "Next")
    assert "out of date" in refusal
    assert volleys(await game.gm.press(refusal, "Next")) == ["40 dwarves attack the bandits"]


async def test_a_heros_button_never_plays_whoever_comes_after_them(game):
    await game.ann.add("Brunn")
    said = await start(game, "40 dwarves and the party")
    await game.ann("party hp", name="Brunn", change="=0")
    assert "Brunn (dead)" in await game.gm.press(said, "Attack")


async def test_autoplay_plays_until_a_player_is_due_and_stops_when_none_can_act(game):
    await game.ann.add("Brunn", hp=500)
    await game.gm("table settings", autoplay=True)
    said = await start(game, "400 bandits", "400 dwarves and the party")
    assert volleys(said) == ["400 bandits attack the dwarves"]
    said = await game.ann.press(said, "Pass")
    assert len(volleys(said)) == 2
    assert "**Round 2**" in said
    assert "Next: **Brunn**" in said
    await game.ann("party hp", name="Brunn", change="=0")
    said = await game.ann("battle show")
    assert "**Round 2**" in said
    assert "Next: **dwarves**" in said


async def test_autoplay_leaves_the_rest_of_a_huge_turn_to_the_gm(game):
    await game.ann.add("Brunn")
    await game.gm("table settings", autoplay=True)
    horde = "600 orcs, 600 goblins and 600 kobolds"
    said = await start(game, horde, "9000 dwarves and the party", formation="by-unit")
    assert "Next: **kobolds**" in said
    assert "Next: **Brunn**" in await game.gm.press(said, "Next")


async def test_with_ping_the_gm_is_mentioned_when_play_waits_for_them(game):
    await game.ann.add("Brunn")
    await game.gm("table settings", ping=True)
    said = await game.ann.press(await start(game, "40 dwarves and the party"), "Pass")
    assert f"waiting for <@{game.gm.id}>" in said
    assert game.env.http_requests[-1].json["data"]["allowed_mentions"]["users"] == [game.gm.id]


async def test_the_log_has_a_targets_whole_name_so_that_it_can_be_forgotten(game):
    await game.ann.add("Ysolde")
    await start(game, defenders="the party")
    await game.gm("battle orders", force="dwarves", target="ysold")
    assert "dwarves: target Ysolde" in await game.gm("table log")
