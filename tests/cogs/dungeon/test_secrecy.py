"""Players never see a wandering check, or an encounter that was not described."""

import re

import pytest

from tests.cogs.dungeon.helpers import FIVE_GOBLINS, in_public, messages


async def what_a_player_sees(game, channel, check, *, typed):
    gm, ann = game.gm.at(channel), game.ann.at(channel)
    await gm("dungeon start")
    first = await gm("dungeon turn")
    if typed:
        second = await gm("dungeon turn", faces=" ".join(map(str, check)))
        assert second.private, "anyone can read the options behind a public reply"
    else:
        game.dice.script = list(check)
        second = await gm.press(first, "Turn")
    assert any("goblins" in one for one in messages(second)) == (check[0] == 1)

    seen = [in_public(second), in_public(await gm("dungeon show"))]
    for said in (await ann.press(first, "Torch"), await ann("undo"), await ann("dungeon show")):
        seen += [(one.text, one.buttons) for one in messages(said)]
    seen += [(await ann.tries(command)).text for command in ("foes show", "table export", "undo")]
    seen += [await ann.suggest("thac0", "target"), await ann.suggest("encounter", "foes")]
    seen += [in_public(await gm("undo")), (await ann("table log")).text]
    return re.sub(r"<t:\d+:R>", "", repr(seen))


@pytest.mark.parametrize("typed", [False, True])
async def test_a_turn_looks_the_same_whatever_the_check_brought(game, typed):
    quiet, visited = (game.guild.create_text_channel(name) for name in ("quiet", "visited"))
    without = await what_a_player_sees(game, quiet, [5], typed=typed)
    assert await what_a_player_sees(game, visited, [1, *FIVE_GOBLINS], typed=typed) == without
    assert not re.search("🎲|check|by hand", without)


async def test_an_encounter_leaves_no_trace_for_players_until_it_is_described(game):
    await game.gm("dungeon start")
    log = (await game.ann("table log")).text
    assert not in_public(await game.gm("encounter", foes="2 trolls"))
    assert not in_public(await game.gm("undo"))
    said = await game.gm("encounter", foes="3 ghouls")
    assert (await game.ann("table log")).text == log
    assert "encounter" in await game.gm("table log")
    assert (await game.ann("dungeon show")).then is None
    assert "ghoul" not in await game.ann.is_refused("undo")

    told = await game.gm.press(said, "Describe")
    assert not told.private
    assert re.fullmatch(r"👁️ \*\*3 ghouls\*\*, \*\*\d+0\*\* feet away", told.text)
    assert "🎲" not in await game.ann("table log")


async def test_with_no_gm_an_encounter_is_still_its_rollers_alone(game):
    said = await game.gm("encounter", foes="3 ghouls")
    assert not in_public(said)
    assert "ghoul" not in await game.ann("dungeon show")
    assert (await game.ann.export())["encounter"] is None
    assert f"<@{game.gm.id}> is now this table's GM" in await game.gm.press(said, "Describe")


async def test_several_turns_look_the_same_whether_or_not_a_monster_came(game):
    seen = []
    for checks in ([6] * 5, [6, 1, *FIVE_GOBLINS]):
        channel = game.guild.create_text_channel("elsewhere")
        gm, ann = game.gm.at(channel), game.ann.at(channel)
        await ann.press(await gm("dungeon start"), "Torch")
        game.dice.script = checks
        seen.append(
            [in_public(await gm("dungeon turn", count=10)), in_public(await gm("dungeon end"))]
        )
    assert seen[0] == seen[1]


SECRETS = {
    "encounter": {"foes": "2 trolls"},
    "army save": {"name": "room 1", "troops": "2 trolls"},
    "wandering save": {"name": "caves", "rows": "2 trolls"},
}


@pytest.mark.parametrize("secret", SECRETS)
async def test_a_players_undo_and_buttons_work_the_same_after_a_secret_change(game, secret):
    async def what_ann_sees(in_secret):
        channel = game.guild.create_text_channel("elsewhere")
        gm, ann, bob = (one.at(channel) for one in (game.gm, game.ann, game.bob))
        await ann.add("Brunn")
        await gm("foes add", troops="1 orc")
        stale = await gm("fight start", faces="6 1")
        await gm("fight end")
        await gm("fight start", faces="6 1")
        await in_secret(gm)
        early = [await ann.press(stale, "Attack"), await ann("fight show")]
        await ann("party hp", name="Brunn", change="-1")
        await bob.add("Pip")
        await ann("party hp", name="Brunn", change="-2")
        board = await ann("fight show")
        await in_secret(gm)
        seen = [
            await bob.tries("undo"),
            await ann.press(board, "Undo"),
            await ann.press(board, "Undo"),
        ]
        seen += [await who.tries("undo") for who in (ann, bob, ann, ann)]
        asked = await bob("table forget", what="me")
        await in_secret(gm)
        seen += [await bob.press(asked, "Forget"), await ann("table log")]
        assert [one.refused for one in seen] == [
            True,
            False,
            True,
            True,
            False,
            False,
            True,
            False,
            False,
        ]
        told = [(re.sub(r"<t:\d+:R>", "", one.text), list(one.buttons)) for one in early + seen]
        return told, await gm.export()

    quiet, _ = await what_ann_sees(lambda gm: gm("dungeon show"))
    seen, table = await what_ann_sees(lambda gm: gm(secret, **SECRETS[secret]))
    assert seen == quiet
    assert "troll" in repr(table)
    assert [(one["name"], one["hp"]) for one in table["party"]] == [("Brunn", 10)]


async def test_the_gm_keeps_the_encounter_and_the_way_back_after_a_players_undo(game):
    await game.ann.press(await game.gm("dungeon start"), "Torch")
    rolled = await game.gm("encounter", foes="2 trolls")
    as_left = await game.gm.export()
    await game.ann("undo")
    assert (await game.gm.export())["encounter"] == as_left["encounter"]
    await game.gm("undo", to="mine")
    assert await game.gm.export() == as_left
    assert (await game.gm("undo")).private
    assert (await game.gm.press(rolled, "Describe")).refused


async def test_a_players_undo_does_not_pass_over_the_gms_orders_in_a_battle(game):
    await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    await game.ann.add("Brunn")
    board = await game.ann("battle show")
    await game.gm("battle orders", force="bandits", hold=True)
    await game.ann.is_refused("undo")
    assert (await game.ann.press(board, "Undo")).refused
