"""Running a battle from a phone."""

import pytest

from tests.cogs.battle.helpers import forces, start
from tests.simulation import open_game


async def test_a_stale_or_repeated_press_changes_nothing_and_says_why(game):
    first = await start(game, "400 dwarves", "500 bandits")
    second = await game.gm.press(first, "Next")
    after_one = await forces(game)
    for label in ("Next", "Play round", "Undo"):
        said = await game.gm.press(first, label)
        assert said.private
        assert "out of date" in said
    assert await forces(game) == after_one
    await game.gm.press(second, "Undo")
    assert "out of date" in await game.gm.press(second, "Undo")
    assert "out of date" in await game.gm.press(first, "Next")
    await game.gm("battle end")
    await start(game, "400 dwarves", "500 bandits")
    assert "out of date" in await game.gm.press(first, "Next")


async def test_next_outlives_a_restart_and_other_changes_to_the_table(game):
    said = await start(game)
    await game.ann.add("Brunn")
    await game.restart()
    assert "40 dwarves attack" in await game.gm.press(said, "Next")


async def test_play_stops_for_a_players_hero_and_offers_its_actions(game):
    await game.ann.add("Ysolde", "magic-user", 6)
    await start(game, first="defenders")
    said = await game.gm.press(await game.ann("battle join", side="attackers"), "Play round")
    assert "Next: **Ysolde**" in said
    assert list(said.buttons)[:3] == ["Attack", "Fireball", "Missiles"]
    before = await game.gm.export()
    again = await game.gm.press(said, "Next")
    assert "It is a player's turn" in again
    assert "█" not in again.text
    assert "Fireball" in again.buttons
    assert await game.gm.export() == before
    assert (await game.bob.press(said, "Fireball")).refused
    said = await game.ann.press(said, "Fireball")
    assert "**20** fall" in said
    assert "out of date" in await game.gm.press(again, "Missiles")
    assert (await game.ann.press(said, "Next")).refused


async def test_a_players_force_waits_for_them_but_not_at_the_end(game):
    await start(game)
    said = await game.gm("battle add", side="attackers", troops="20 elves", player=game.ann)
    said = await game.gm.press(said, "Play round")
    assert "Next: **elves**" in said
    assert "Holding their ground" in await game.ann.press(said, "Hold")
    assert (await game.ann.tries("battle play", until="end")).refused
    assert " win** after " in await game.gm("battle play", until="end")


async def test_ping_mentions_only_the_player_whose_turn_it_is(game):
    def pinged():
        return game.env.http_requests[-1].json["data"]["allowed_mentions"].get("users")

    await game.ann.add("Brunn")
    await start(game, first="defenders")
    await game.ann("battle join", side="attackers")
    await game.gm("battle attack")
    assert not pinged()
    await game.gm("undo")
    await game.gm("table settings", ping=True)
    assert f"<@{game.ann.id}>" in await game.gm("battle attack")
    assert pinged() == [game.ann.id]


async def test_pictures_can_be_turned_off(game):
    await game.gm("table settings", pictures=False)
    await start(game)
    said = await game.gm("battle end")
    assert "called off" in said
    assert not said.files
    assert (await game.gm.export())["battle"] is None


@pytest.mark.parametrize("formation", ["mass", "by-unit"])
async def test_next_until_the_end_is_the_same_battle_as_play_until_end(tmp_path, formation):
    async def fought(name, finish):
        async with open_game(tmp_path / f"{name}.db") as game:
            await game.gm.add("Ysolde", "magic-user", 6, hp=20)
            await game.gm.add("Osric", "cleric", 6, "3", 30)
            await start(
                game,
                "60 dwarves",
                formation=formation,
                morale="heavy-losses",
                initiative="each-round",
            )
            await game.gm(
                "battle add",
                side="defenders",
                troops="300 trolls" if formation == "mass" else "9 gnolls",
            )
            await finish(game, await game.gm("battle join", side="attackers", character="party"))
            table = await game.gm.export()
            return table["party"], table["battle"]

    async def press_next(game, said):
        while "Next" in said.buttons:
            said = await game.gm.press(said, "Next")

    async def play_to_the_end(game, _):
        await game.gm("battle play", until="end")

    assert await fought("next", press_next) == await fought("end", play_to_the_end)


async def test_the_attack_button_overrides_an_order_to_hold_for_one_round(game):
    await start(game)
    said = await game.gm("battle add", side="attackers", troops="20 elves", player=game.ann)
    await game.ann("battle orders", force="elves", hold=True)
    said = await game.gm.press(said, "Next")
    assert "20 elves attack the bandits" in await game.ann.press(said, "Attack")
    assert (await forces(game))["elves"]["orders"]["hold"]


async def test_a_player_is_told_how_to_be_given_the_gms_character(game):
    await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    await game.gm.add("Aldo", level=6)
    said = await game.ann.is_refused("battle join", side="attackers", character="Aldo")
    assert "/party edit name:Aldo" in said
    assert "/table settings" not in said
    assert "/xp extra:500" in await game.gm.is_refused("xp")


async def test_a_force_with_no_morale_is_pointed_out(game):
    said = await game.gm("battle start", attackers="60 dwarves", defenders="90 zorks, AC 6")
    assert "zorks will never flee" in said
    assert "ML 8" in await game.gm("battle adjust", force="zorks", morale=8)
