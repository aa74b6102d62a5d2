"""What is the GM's alone gets out through neither the log, an undo nor an export."""

import json

import pytest
from msgspec.structs import replace

from bot.parsing.table_file import read_table_file
from bot.rules.forget import forget_everywhere
from tests.cogs.table.helpers import every_byte, forget, log, party
from tests.process.helpers import query
from tests.rules.helpers import seat_at


async def change_in_secret(game):
    async with seat_at(game.env.bot.tables, game.channel.id, game.gm.id).scene() as scene:
        scene.dice.roll(1, 997)
        scene.change(replace(scene.table, earned=5), "laid an ambush")
        scene.is_gm_only = True
    return scene.outcome(None)


async def test_a_hidden_change_and_its_undoing_are_in_the_gms_log_alone(game):
    await game.gm("foes add", troops="1 orc")
    seen = await log(game.ann)
    assert not (await change_in_secret(game)).summary
    assert "1d997" in await game.gm("table log")
    assert "ambush" not in await game.ann.is_refused("undo")

    undone = await game.gm("undo")
    assert (undone.private, undone.then) == (True, None)
    assert ["ambush" in entry for entry in await log(game.gm)] == [True, True, False]
    assert await log(game.ann) == seen
    assert "1d997" not in await game.ann("table log")


async def keep_secrets(game):
    gm = game.gm
    await game.ann.add("Brunn")
    await gm("foes add", troops="2 orcs, hp 7771 and 500 goblins, hp 7772")
    await gm("foes hp", name="orc 1", change="-1d997")
    await gm("army save", name="Red Hand", troops="20 trolls")
    await gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    await gm("battle end")
    await gm("wandering save", name="Mirkwood", rows="1 owl bear")
    await gm("dungeon start", wandering="Mirkwood")
    await gm("encounter", foes="3 ghouls")
    await gm("encounter")
    await gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    await gm("battle champion", side="defenders", troops="Grell, AC 2, HD 9, hp 7773")
    await gm("fight start")
    words = [b"Red Hand", b"troll", b"ghoul", b"surviving", b"Mirkwood", b"owl bear"]
    return [b":7771", b":7772", b":7773", b"1d997", *words]


@pytest.mark.parametrize("by_the_host", [False, True])
async def test_the_gms_secrets_go_with_the_gm(game, by_the_host):
    secrets = await keep_secrets(game)
    assert [one for one in secrets if one not in every_byte(game)] == []
    if by_the_host:
        await forget_everywhere(game.env.bot.tables, game.gm.id)
    else:
        await forget(game.gm, "me")
    assert [one for one in secrets if one in every_byte(game)] == []
    assert await party(game.ann) == ["Brunn"]
    while not (await game.ann.tries("undo")).refused:
        assert read_table_file(json.dumps(await game.ann.export()).encode()).foes == ()


async def test_the_gm_is_warned_and_the_channel_is_told(game):
    await keep_secrets(game)
    asked = await game.gm("table forget", what="me")
    assert "will have no GM" in asked
    assert "`/table settings gm:`" in asked
    said = await game.gm.press(asked, "Forget")
    assert (said.private, said.then.private) == (True, False)
    assert "has no GM" in said.then
    assert "now this table's GM" in await game.ann("table settings", gm=game.ann)


async def test_a_gm_who_hands_over_first_leaves_the_game_whole(game):
    await keep_secrets(game)
    await game.gm("table settings", gm=game.bob)
    before = await game.bob.export()
    asked = await game.gm("table forget", what="me")
    assert "no GM" not in asked
    assert (await game.gm.press(asked, "Forget")).then is None
    assert await game.bob.export() == before


async def test_secrets_that_an_earlier_release_left_with_no_gm_are_not_exported(game):
    secrets = await keep_secrets(game)
    query(game.database, "UPDATE tables SET document = json_set(document, '$.gm', NULL)")
    exported = json.dumps(await game.ann.export(), separators=(",", ":")).encode()
    assert [one for one in secrets if one in exported] == []


async def test_only_their_gm_copies_a_tables_armies(game):
    await game.gm("army save", name="Red Hand", troops="20 orcs")
    for member, armies in ((game.ann, []), (game.gm, ["Red Hand"])):
        elsewhere = member.at(game.guild.create_text_channel("elsewhere"))
        said = await elsewhere("table copy", channel=game.channel)
        assert [one["name"] for one in (await elsewhere.export())["armies"]] == armies
        assert ("1 army" in said) == bool(armies)


async def test_nobody_becomes_the_gm_unseen(game):
    said = await game.gm("army save", name="Red Hand", troops="20 orcs")
    assert (said.private, said.then.private) == (True, False)
    assert said.then.text == f"-# <@{game.gm.id}> is now this table's GM."
