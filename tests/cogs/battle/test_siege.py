"""Frontage, orders for a whole side, and who hears of orders."""

import re

from tests.cogs.battle.helpers import champion, counts, forces, start, volleys


async def test_a_keep_is_set_up_in_three_commands_and_fought_by_buttons(game):
    players = {"Brunn": game.ann, "Ysolde": game.bob, "Osric": game.cal}
    await game.ann.add("Brunn", "fighter", 6, "2", 38, damage="1d8+1")
    await game.bob.add("Ysolde", "magic-user", 6, "9", 16)
    await game.cal.add("Osric", "cleric", 6, "3", 27)

    await game.gm("army save", name="Red Hand", troops="200 orcs led by a red dragon")
    keep = "80 footmen, 40 archers and the party"
    said = (await game.gm("battle start", attackers="Red Hand", defenders=keep, frontage=40)).then
    await game.gm("battle orders", force="archers", cover=2, behind=True)

    told = ""
    while "Next" in said.buttons:
        seat = next((seat for name, seat in players.items() if f"Next: **{name}**" in said), None)
        said = await (seat or game.gm).press(said, "Attack" if seat else "Play round")
        assert not said.refused, said
        told += said.text + "\n"
    assert "red dragon breathes on the footmen" in told
    assert "40 archers attack" in told
    assert max(map(int, re.findall(r"(\d+) (?:orcs|footmen) attack", told))) == 40

    dead = (await forces(game))["orcs"]["dead"]
    assert f"It lost {dead} orcs" in await game.gm.press(said, "Keep survivors")
    await start(game, "Red Hand")
    assert (await counts(game))["orcs"] == 200 - dead


async def test_forces_fill_the_frontage_in_turn_and_those_behind_shoot_over_it(game):
    said = await start(
        game, "25 orcs, 30 gnolls, 9 ogres and 60 archers", "500 bandits", frontage=40
    )
    assert "Attackers · frontage 40" in said
    await game.gm("battle orders", force="archers", behind=True)
    assert volleys(await game.gm("battle play", until="round")) == [
        "25 orcs attack the bandits",
        "15 gnolls attack the bandits",
        "60 archers attack the bandits",
        "40 bandits attack the gnolls",
    ]
    await game.gm("battle attack", force="ogres")
    await game.gm("battle attack", force="gnolls", count=5)
    await game.restart()
    await game.gm("battle orders", force="attackers", count=20)
    assert "Only 6" in await game.gm.is_refused("battle attack", force="orcs", count=7)
    assert "Next: **archers**" in await game.gm("battle attack", force="orcs")
    assert "frontage of 20 is full" in await game.gm.is_refused("battle attack", force="gnolls")


async def test_a_players_force_has_first_call_on_the_frontage_and_heroes_need_none(game):
    await game.ann.add("Brunn")
    await start(game, "100 dwarves and the party", frontage=30)
    await game.gm("battle add", side="attackers", troops="20 elves", player=game.ann)
    assert volleys(await game.ann("battle play", until="round")) == [
        "Brunn attacks the bandits",
        "20 elves attack the bandits",
    ]
    assert volleys(await game.gm("battle attack")) == ["10 dwarves attack the bandits"]


async def test_those_who_can_do_nothing_take_no_room(game):
    await start(game, "200 bandits and 30 elves", "8 gargoyles", frontage=20)
    await game.gm("battle adjust", force="elves", weapon="magic")
    await game.gm("battle attack")
    assert volleys(await game.gm("battle attack")) == ["20 elves attack the gargoyles"]


async def test_orders_for_a_side_go_to_all_of_its_forces(game):
    await start(game, "100 dwarves", "60 bandits and 50 orcs")
    said = await game.gm("battle orders", force="defenders", cover=2, count=70)
    assert said.text == "Orders for the defenders: cover 2 · frontage 70"
    said = await game.gm("battle play", until="round")
    assert "100 dwarves attack the bandits (AC 4)" in said
    assert sum(map(int, re.findall(r"(\d+) (?:bandits|orcs) attack", said.text))) == 70
    await game.gm("battle orders", force="the defenders", hold=True, count=0)
    said = await game.gm("battle play", until="round")
    assert "dwarves attack the orcs (AC 4)" in said
    assert said.text.count("Holding their ground") == 2
    assert "frontage" not in said
    assert "defenders" in await game.gm.suggest("battle orders", "force", "def")


async def test_the_odds_follow_frontage_defences_and_powers(game):
    async def chance(attackers, defenders, **options):
        sides = {"attackers": attackers, "defenders": defenders, "morale": "off"}
        said = await game.gm("battle odds", **sides, **options)
        return float(re.search(r"Attackers win ([\d.]+)%", said.text)[1])

    # Each dwarf deals about five thirds of what a bandit does, which tells only at equal numbers.
    assert await chance("140 bandits", "100 dwarves", frontage=20) < 15
    assert await chance("180 bandits", "100 dwarves") > 85
    assert await chance("200 bandits", "8 gargoyles") == 0
    assert await chance("10 carcass crawlers", "30 bandits") > 95


async def test_nobody_sees_the_orders_of_a_force_that_is_not_theirs(game):
    await start(game, defenders="100 bandits and 9 orcs")
    await champion(game, "ogre")
    board = await game.gm("battle add", side="attackers", troops="20 elves", player=game.ann)
    for said in [
        await game.gm("battle orders", force="bandits", target="elves", count=37),
        await game.gm("battle orders", force="ogre", target="orcs"),
        await game.ann("battle orders", force="elves", count=13),
    ]:
        assert said.private
        assert "\n" not in said
        assert not said.then
    shown = await game.bob("battle show")
    for said in (shown, await game.bob("table log")):
        assert not re.search(r"against (elves|orcs)|target|→ orcs|\b(37|13)\b(?!:)", said.text)
    assert not shown.then
    assert (await game.ann("battle show")).then.text == "**Standing orders**\nelves: 13 at most"
    assert "bandits: against elves · 37 at most" in (await game.gm("battle show")).then
    assert volleys(await game.gm.press(board, "Next")) == ["ogre attacks the orcs"]


async def test_an_adjustment_is_a_line_or_two_and_the_buttons_go_on_working(game):
    board = await start(game, "40 dwarves and 5 elves")
    said = await game.gm("battle adjust", force="bandits", count="-5")
    assert said.text == "Adjusted: **95 bandits** · 5 counted as dead"
    said = await game.gm("battle adjust", force="bandits", count="-1d4", ac="9")
    assert len(said.text.splitlines()) == 2
    assert "40 dwarves attack the bandits (AC 9)" in await game.gm.press(board, "Next")
    said = await game.gm("battle adjust", force="elves", status="fled")
    assert said.text == "Adjusted: **5 elves** · fled\n> Next: **bandits**"
    assert "bandits attack" in await game.gm.press(said, "Next")


async def test_an_order_that_ends_a_turn_tells_the_table_only_who_is_next(game):
    await start(game)
    await game.gm("battle attack", count=20)
    said = await game.gm("battle orders", force="dwarves", count=20)
    assert said.then.text == "> Next: **bandits**"
    assert not said.then.private


async def test_a_player_who_presses_anothers_button_is_told_whose_turn_it_is(game):
    await game.ann.add("Brunn")
    await game.bob.add("Pip")
    said = await start(game, "the party", "9 orcs and 9 elves")
    for refusal in [
        await game.bob.press(said, "Attack"),
        await game.bob.press(said, "Next"),
        await game.bob.choose(said, "elves"),
    ]:
        assert refusal.text.startswith("⚠ It is Brunn's turn.")
