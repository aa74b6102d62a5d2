"""Each death rule in a battle, and play that stops for a hero in danger."""

import pytest

from tests.cogs.battle.helpers import champion, next_round, party, start


async def felled(game, rule, faces=""):
    """An ogre deals 8 to Brunn, who has 5. It is then the attackers' turn again."""
    await game.gm("table settings", death=rule)
    await game.ann.add("Brunn", hp=5)
    await game.bob.add("Osric", "cleric", 2)
    await start(game, "40 dwarves and the party")
    await champion(game, "ogre", "defenders")
    await game.gm("battle pass")
    before = await game.gm.export()
    blow = {"action": "attack", "target": "Brunn", "faces": f"19 8 {faces}"}
    await game.gm("battle hero", **blow)
    await game.gm("undo")
    assert await game.gm.export() == before
    await game.gm("battle hero", **blow)
    return await game.gm("battle pass")


async def brunn(game):
    one = (await party(game))["Brunn"]
    return one["hp"], "dying" if one["dying"] else one["status"]


@pytest.mark.parametrize(
    ("rule", "faces", "state", "healed"),
    [
        ("zero", "", (0, "dead"), None),
        ("save", "11", (0, "dead"), None),
        ("save", "12", (0, "ok"), 5),
        ("down", "", (0, "ok"), 5),
        ("minus-ten", "", (-4, "dying"), 1),
    ],
)
async def test_each_rule_and_then_a_cure_of_five(game, rule, faces, state, healed):
    said = await felled(game, rule, faces)
    assert await brunn(game) == state
    assert ("Heal" in said.buttons) == bool(healed)
    assert ("Bind" in said.buttons) == (rule == "minus-ten")
    said = await game.bob.tries("battle hero", action="heal", faces="4")
    assert await brunn(game) == ((healed, "ok") if healed else state)
    assert ("Next: **Brunn**" in said) == bool(healed)


async def test_the_dying_lose_one_a_round_and_die_at_minus_ten(game):
    assert "Brunn is **dying**, at **-4** hp" in await felled(game, "minus-ten")
    for _ in range(5):
        await next_round(game)
    assert await brunn(game) == (-9, "dying")
    assert "Brunn dies of wounds" in await next_round(game)
    await game.gm("undo")
    assert await brunn(game) == (-9, "dying")


async def test_binding_takes_a_comrades_action_and_stops_the_bleeding(game):
    said = await game.bob.press(await felled(game, "minus-ten"), "Bind")
    assert "Osric binds the wounds of Brunn" in said
    assert "Next: **dwarves**" in said
    await game.bob("undo")
    assert await brunn(game) == (-4, "dying")
    await game.bob("battle hero", action="bind")
    await next_round(game)
    assert await brunn(game) == (-4, "ok")
    assert "dying" in await game.bob.is_refused("battle hero", action="bind")
    await game.bob("cast", spell="cure light wounds", faces="1")
    assert await brunn(game) == (-2, "ok")


async def test_standing_orders_heal_the_dying_or_else_bind_them(game):
    await felled(game, "minus-ten")
    assert "Osric binds" in await game.bob("battle play", until="next")
    await game.gm("undo")
    await game.gm("party edit", name="Osric", clear="player")
    assert "casts **cure light wounds**" in await game.gm("battle play", until="next")
    assert (await brunn(game))[1] == "ok"


@pytest.mark.parametrize("is_ended", [False, True])
async def test_nobody_goes_on_bleeding_once_it_is_over(game, is_ended):
    await felled(game, "minus-ten")
    if is_ended:
        await game.gm("battle end")
    else:
        await game.gm("battle leave", character="ogre")
        await game.gm("battle adjust", force="bandits", count="=0")
    assert await brunn(game) == (-4, "ok")
    await game.gm("undo")
    assert await brunn(game) == (-4, "dying")


async def test_play_to_the_end_stops_once_at_half_hit_points_and_plays_on_when_asked(game):
    await game.ann.add("Brunn", level=9, hp=100, ac="9")
    await game.gm.add("Hob", hp=101)
    await start(game, "1000 bandits", "the party")
    await game.gm("party edit", name="Hob", clear="player")
    said = await game.gm("battle play", until="end")
    assert "Play stops, since Brunn is at half hit points or less" in said
    assert 0 < (await party(game))["Brunn"]["hp"] <= 50
    assert "Stalemate" not in said
    assert "**The attackers win**" in await game.gm("battle play", until="end")
