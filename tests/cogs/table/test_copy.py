"""`/table copy`: expeditions that come home from their threads, and preparations."""

from itertools import permutations

import pytest

from tests.cogs.table.helpers import party

FIELDS = ("xp", "gold", "level", "hp", "away")


async def sheets(member):
    return {one["name"]: tuple(map(one.get, FIELDS)) for one in (await member.export())["party"]}


async def expedition(game, staying):
    game.env.backend.create_thread(game.channel.id, "expedition", game.gm.id)
    gm = game.gm.at(game.channel.threads[-1])
    await gm("party edit", name=staying, away=True)
    return gm


@pytest.fixture
async def home(game):
    await game.gm("army save", name="room 1", troops="4 orcs")
    await game.gm("wandering save", name="forest", rows="1d6 wolves")
    for name in ("Brunn", "Ida", "Pip", "Tam"):
        await game.ann.add(name)
    return game.gm


@pytest.mark.parametrize("order", permutations([0, 1]))
async def test_two_expeditions_come_home_in_either_order(game, home, order):
    """Pip goes on both, and Tam on neither."""
    threads = north, south = (
        await expedition(game, "Ida, Tam"),
        await expedition(game, "Brunn, Tam"),
    )
    await north("effect add", name="tired", target="Ida", lasts="1 hour")
    game.dice.script = [5]
    await north.press(await north("xp", treasure=4000), "Level up Brunn")
    await south("xp", treasure=600)
    await south("party hp", name="Ida", change="-4")
    await home("party edit", name="Tam", gold="+7")
    await home("party edit", name="Ida", gold="+1")

    for at in order:
        said = await home("table copy", channel=threads[at].channel)
        assert f"**Updated**: {('Brunn', 'Ida')[at]}, Pip" in said
        assert f"**Left as they are**: {('Ida', 'Brunn')[at]}, Tam" in said
    expected = {
        "Brunn": (2000, 2000, 2, 15, False),
        "Ida": (300, 301, 1, 6, False),
        "Pip": (2300, 2300, 1, 10, False),
        "Tam": (0, 7, 1, 10, False),
    }
    assert await sheets(home) == expected
    assert "Level up" in said.buttons

    await game.restart()
    for thread in threads:
        assert "Updated" not in await home("table copy", channel=thread.channel)
    assert await sheets(home) == expected


async def test_an_older_state_never_overwrites_and_nobody_is_removed(game, home):
    thread = await expedition(game, "Tam")
    await thread("party remove", name="Pip")
    await thread.add("Hob")
    await home("party status", name="Brunn", status="dead")
    await home("party edit", name="Ida", level=3)
    before = await sheets(home)
    assert "**Added**: Hob" in await home("table copy", channel=thread.channel)
    assert before.items() < (await sheets(home)).items()
    await home("undo")
    assert await sheets(home) == before


async def test_namesakes_who_were_made_apart_are_one_only_if_class_and_player_agree(game, home):
    other = game.guild.create_text_channel("other")
    await game.ann.at(other).add("Brunn", level=2)
    await game.ann.at(other).add("Ida", "thief", level=5)
    await game.bob.at(other).add("Pip", level=5)
    await game.ann.at(other).add("Tam", hp=3)
    said = await home("table copy", channel=other)
    assert "**Updated**: Brunn\n**Left as they are**: Ida, Pip, Tam" in said


async def test_prep_comes_without_the_party_and_replaces_only_when_asked(game, home):
    async def orcs():
        return (await home.export())["armies"][0]["companies"][0]["count"]

    await home("table settings", crits="max")
    desk = home.at(game.guild.create_text_channel("desk"))
    await desk("table settings", edition="1e")
    await desk("army save", name="Room 1", troops="9 orcs")
    await desk("wandering save", name="swamp", rows="1 troll")
    assert "nothing new" in await home("table copy", channel=desk.channel, what="party")

    said = await home("table copy", channel=desk.channel)
    assert all(
        told in said for told in ("1 wandering table", "`what:prep`", "keeps its own settings")
    )
    assert "swamp" not in said
    assert (await orcs(), len(await party(home))) == (4, 4)
    assert (await home.export())["settings"]["edition"] == "bx"

    await desk.add("Hob")
    assert "Copied 1 army" in await home("table copy", channel=desk.channel, what="prep")
    assert (await orcs(), len(await party(home))) == (9, 4)
    await game.manager.is_refused("table copy", channel=desk.channel, what="prep")


async def test_a_new_thread_has_the_wandering_tables(game, home):
    assert "wolves" in await (await expedition(game, "Tam"))("wandering show", name="forest")
