"""What someone who is not the GM cannot do to the party, by any route."""

import pytest

from tests.cogs.party.helpers import member, sheet_file

SHEET = {"level": 1, "ac": "9", "hp": 4}


def row(name, **more):
    return {"name": name, "class": "thief", **SHEET, **more}


async def test_a_player_has_eight_characters_at_most(game):
    gm, ann, bob = game.gm, game.ann, game.bob
    await gm("table settings", edition="bx")
    await bob.add("Bobs")
    waiting = await ann("party roll", name="Late")
    await ann("party import", file=sheet_file(*(row(f"No {n}") for n in range(7))))
    await ann.add("Gift", player=game.cal)
    await gm.add("Eighth", player=ann)

    before, hers = await gm.export(), f"<@{ann.id}>"
    for said in (
        await ann.tries("party add", name="More", class_="thief", **SHEET),
        await ann.tries("party add", name="More", class_="thief", player=bob, **SHEET),
        await ann.tries("party roll", name="More"),
        await ann.press(waiting, "Thief"),
        await ann.tries("party import", file=sheet_file(row("More"))),
        await bob.tries("party add", name="More", class_="thief", player=ann, **SHEET),
        await bob.tries("party edit", name="Bobs", player=ann),
        await bob.tries("party import", file=sheet_file(row("Bobs", player=hers))),
        await bob.tries("party import", file=sheet_file(*(row(f"B {n}") for n in range(8)))),
    ):
        assert said.refused
        assert "more than 8" in said
    assert await gm.export() == before
    await ann("party edit", name="No 1", level=2)
    await bob.add("Another")


@pytest.mark.parametrize("kind", ["fight", "skirmish"])
@pytest.mark.parametrize("state", ["paralysed", "poisoned", "petrified", "dead", "down"])
async def test_in_a_fight_a_player_neither_lifts_a_condition_nor_gets_up(game, kind, state):
    gm, ann = game.gm, game.ann
    await gm("table settings", death="minus-ten")
    await ann.add("Brunn")
    await game.bob.add("Pip")
    await gm(f"{kind} start", foes="2 orcs")
    if state == "down":
        await gm("party hp", name="Brunn", change="-13")
    else:
        await gm("party status", name="Brunn", status=state)

    def plight(one):
        return one["status"], one["hp"] > 0, one["effects"], one["dying"]

    before = plight(await member(game))
    routes = [
        (ann, "party status", {"status": "ok"}),
        (ann, "party hp", {"change": "full"}),
        (game.bob, "party hp", {"change": "+5"}),
        (game.bob, "party hp", {"name": "party", "change": "=5"}),
        (ann, "party edit", {"hp": 50, "level": 5}),
        (ann, "party remove", {}),
    ]
    refusals = [await who.tries(act, **{"name": "Brunn"} | given) for who, act, given in routes]
    for cells in ({"status": "ok"}, {"current hp": 5}):
        await ann.tries("party import", file=sheet_file({"name": "Brunn"} | cells))
    assert plight(await member(game)) == before
    assert any("ask the GM" in said for said in refusals)

    await gm(f"{kind} end")
    await ann("party status", name="Brunn", status="ok")
    assert "**50**/50" in await ann("party hp", name="Brunn", change="full")
