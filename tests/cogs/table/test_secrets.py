"""What is the GM's alone gets out through neither the log, an undo nor an export."""

from msgspec.structs import replace

from tests.cogs.table.helpers import forget, log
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


async def test_with_no_gm_anyone_exports_all_but_the_encounter(game):
    await game.gm("foes add", troops="2 orcs, hp 77")
    await game.gm("army save", name="Red Hand", troops="20 orcs")
    await game.gm("encounter", foes="3 ghouls")
    before = await game.gm.export()
    await forget(game.gm, "me")
    assert await game.ann.export() == before | {"gm": None, "encounter": None}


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
