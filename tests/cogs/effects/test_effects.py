"""`/effect` and `/rest`."""

from tests.cogs.combat.helpers import brunn_against, exported


async def test_an_effect_changes_every_roll_and_is_named(game):
    await brunn_against(game, "1 ogre, hp 50")
    await game.ann("effect add", name="heroism", target="Brunn", to_hit=2, damage=3, ac=1, saves=4)
    await game.ann("effect add", name="Heroism", target="Brunn", to_hit=2, damage=3, ac=1, saves=4)
    said = await game.ann("thac0", target="ogre", faces="10 1")
    assert "needs 10" in said
    assert "= **4** damage" in said
    assert "Heroism: Brunn" in said
    assert "(AC 3)" in await game.gm("thac0", attacker="ogre", target="Brunn", faces="2")
    assert "needs 6" in await game.ann("save", against="death")
    assert "Heroism until it is ended" in await game.ann("party show", name="Brunn")
    assert "Heroism ends for Brunn" in await game.ann("effect end", name="heroism")
    assert "needs 10" in await game.ann("save", against="death")


async def test_a_timer_runs_out_in_the_round_that_it_should(game):
    await brunn_against(game, "1 brute, AC -9, HD 1, hp 999, 1d2, ML 12", hp=999)
    await game.gm("fight start")
    await game.ann("effect add", name="burning fuse", lasts="3 rounds")
    told = ["burning fuse ends" in await game.gm("fight play", until="round") for _ in range(4)]
    assert told == [False, False, True, False]


async def test_in_a_fight_a_player_cannot_shed_what_holds_them(game):
    await brunn_against(game, "1 ogre")
    await game.bob.add("Pip")
    await game.gm("fight start")
    await game.gm("effect add", name="net", target="Brunn", helpless=True)
    assert "ask the GM" in await game.ann.is_refused("effect end", name="net")
    await game.ann.is_refused("effect add", name="net", target="Brunn")
    assert "**Hit**, with no die" in await game.gm("thac0", attacker="ogre", target="Brunn")
    await game.gm.is_refused("rest")


async def test_a_night_ends_hours_and_brings_back_breath_and_days_heal(game):
    await brunn_against(game, "1 white dragon")
    await game.gm("save", from_="white dragon", who="Brunn", faces="20")
    await game.gm("effect add", name="oil", target="party", lasts="6 hours")
    await game.gm("effect add", name="curse", target="party", lasts="2 days")
    said = await game.gm("rest")
    assert "oil ends" in said
    assert "curse" not in said
    assert (await exported(game, "white dragon 1"))["breaths"] == 0
    said = await game.gm("rest", days=2, faces="3 2")
    assert "curse ends" in said
    assert "Brunn has **33**/40" in said


async def test_a_time_that_cannot_be_read_is_refused(game):
    for lasts in ("soon", "3", "0 rounds", "3 weeks"):
        await game.ann.is_refused("effect add", name="fuse", lasts=lasts)
