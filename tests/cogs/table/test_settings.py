"""`/table settings`, and the GM's seat."""

from tests.cogs.table.helpers import party


async def test_autoplay_is_set_and_shown_with_the_rest(game):
    assert "`autoplay` **off**" in await game.ann("table settings")
    assert "`autoplay` is now **on**" in await game.gm("table settings", autoplay=True)
    assert "`autoplay` **on**" in await game.ann("table settings")


async def gm_of(game):
    return (await game.manager.export())["gm"]


async def test_undoing_the_gms_first_act_leaves_them_the_gm(game):
    await game.gm("foes add", troops="1 orc")
    await game.gm("undo")
    assert await gm_of(game) == game.gm.id
    await game.ann.is_refused("foes add", troops="1 orc")


async def test_undo_does_not_take_back_a_handing_over(game):
    await game.gm("foes add", troops="1 orc")
    await game.gm("table settings", gm=game.bob, edition="1e")
    undone, still = (await game.gm("undo")).text.splitlines()
    assert undone.endswith("undid: set edition to 1e")
    assert f"<@{game.bob.id}> is still the GM" in still
    table = await game.bob.export()
    assert (table["gm"], table["settings"]["edition"]) == (game.bob.id, "bx")


async def test_undoing_a_plain_handover_does_not_claim_to(game):
    await game.gm("foes add", troops="1 orc")
    await game.gm("table settings", gm=game.bob)
    said = await game.bob("undo")
    assert f"<@{game.bob.id}> is still the GM" in said
    assert "undid" not in said.text + (await game.bob("table log")).text
    assert "added orc 1" in await game.bob("undo")


async def test_neither_undo_nor_a_private_command_makes_anyone_the_gm(game):
    await game.ann.add("Brunn")
    assert await party(game.bob) == ["Brunn"]
    await game.bob("table forget", what="table")
    await game.bob("undo")
    assert await gm_of(game) is None


async def test_a_bot_cannot_be_the_gm(game):
    robot = game.guild.add_member(game.env.create_user("robot", bot=True))
    assert "A bot cannot" in await game.gm.is_refused("table settings", gm=robot, edition="1e")
    assert "nobody yet" in await game.gm("table settings")
