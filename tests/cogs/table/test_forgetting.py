"""After `/table forget`, nothing is left of what was to be deleted, and all else is."""

import json

import pytest

from bot.parsing.table_file import read_table_file
from bot.rules.forget import remains_of
from tests.cogs.table.helpers import every_byte, every_row, forget, log, party
from tests.process.helpers import query


async def play_an_evening(game):
    gm, ann, bob = game.gm, game.ann, game.bob
    await gm("foes add", troops="4 orcs, hp 50")
    await ann("macro save", name="smite", dice="1d8+3")
    await bob.add("Alric", hp=50)
    await bob.add("Firstname", hp=50)
    await bob("party edit", name="Firstname", player=ann)
    await gm("party edit", name="Firstname", rename="Secondname")
    await gm.add("Departed", player=ann)
    await gm("party hp", name="Departed", change="-1")
    await gm("party remove", name="Departed")
    await gm("undo")
    await gm("party remove", name="Departed")
    await ann.add("Al")
    await ann.add("Gift")
    await ann("party edit", name="Gift", player=bob)
    await gm("battle start", attackers="60 dwarves", defenders="100 bandits", first="attackers")
    await gm("battle add", side="attackers", troops="20 archers", player=ann)
    await ann("battle join", side="attackers", character="Secondname")
    await gm("battle orders", force="bandits", target="Secondname")
    await gm("skirmish start")
    await ann("strike", character="Secondname", target="orc")
    await gm("strike", character="orc 2", target="Secondname")
    await gm("table settings", gm=ann)
    await ann("table settings", gm=gm)


async def test_forget_me_takes_all_that_is_theirs_and_nothing_else(game):
    await play_an_evening(game)
    traces = [str(game.ann.id), "smite", "Firstname", "Secondname", "Departed", '"Al"', " Al "]
    await game.ann("table forget", what="me")
    assert all(trace in every_row(game) for trace in traces)

    assert (await forget(game.ann, "me")).private
    assert [trace for trace in traces if trace in every_row(game)] == []
    assert [trace for trace in traces if trace.encode() in every_byte(game)] == []
    assert game.ann.id.to_bytes(8) not in every_byte(game)
    assert "added Alric" in every_row(game)
    assert "archers" in await game.bob("battle show")
    await game.gm("skirmish resolve")
    assert await party(game.gm) == ["Alric", "Gift"]


async def test_the_gm_can_undo_all_the_way_and_nobody_comes_back(game):
    await play_an_evening(game)
    await forget(game.ann, "me")
    parties = []
    while not (await game.gm.tries("undo")).refused:
        table = await game.gm.export()
        assert str(game.ann.id) not in json.dumps(table)
        parties.append(tuple(one["name"] for one in table["party"]))
        assert read_table_file(json.dumps(table).encode()).gm == game.gm.id
    assert list(dict.fromkeys(parties)) == [("Alric", "Gift"), ("Alric",), ()]
    assert table["foes"] == []


async def test_a_strangers_deed_stays_in_the_log_and_can_be_undone(game):
    await game.gm("foes add", troops="3 orcs")
    before = await game.gm.export()
    await game.cal("save", against="death", who="foes", damage="99")
    [deed, _] = await log(game.gm)
    await forget(game.cal, "me")
    assert (await log(game.ann))[1] == deed.replace(f"<@{game.cal.id}>", "someone")
    await game.cal.is_refused("undo")
    assert "undid: someone " in await game.gm("undo")
    assert await game.gm.export() == before


async def test_a_table_with_no_trace_of_them_is_untouched(game):
    started = await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    before = every_row(game)
    await game.cal("macro save", name="smite", dice="1d8")
    await forget(game.cal, "me")
    assert every_row(game) == before
    assert not (await game.gm.press(started, "Next")).refused


async def test_a_fight_that_they_are_no_part_of_keeps_its_buttons(game):
    await game.ann.add("Brunn")
    started = await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    await forget(game.ann, "me")
    assert not (await game.gm.press(started, "Next")).refused


@pytest.mark.parametrize("name", ["the", "to", "added", "1", "Al", "Bold"])
async def test_a_name_that_is_also_a_word_takes_nothing_from_other_entries(game, name):
    await game.ann.add(name)
    await game.gm("foes add", troops="1 orc")
    await game.bob.add("Al the Bold")
    await game.bob("party hp", name="Al the Bold", change="-9")
    await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    await game.gm("battle end")
    *others, _ = await log(game.gm)
    await forget(game.ann, "me")
    assert (await log(game.gm))[1:-1] == others


@pytest.mark.parametrize("name", ["ysolde", "Ysolde", "Ysolde (*)", "伊索德"])
async def test_a_name_goes_from_whatever_others_did_with_the_character(game, name):
    gm = game.gm
    await gm("foes add", troops="1 orc, hp 90")
    await gm.add(name, hp=90, player=game.ann)
    await game.bob("party hp", name=name, change="+1")
    await gm("thac0", attacker=name, target="orc", faces="19")
    await gm("thac0", attacker="orc 1", target=name, faces="19")
    await gm("battle start", attackers="60 dwarves", defenders="100 bandits", first="attackers")
    await gm("battle join", side="attackers", character=name)
    await gm("battle play", until="round")
    await gm("undo")
    assert sum(name[:3] in entry for entry in await log(gm)) >= 5
    await forget(game.ann, "me")
    assert name.encode() not in every_byte(game)


async def test_a_name_that_has_passed_to_another_stays_with_them(game):
    await game.gm("foes add", troops="1 orc")
    await game.ann.add("Brunn", level=2)
    await game.ann("party remove", name="Brunn")
    await game.bob.add("Brunn", level=3)
    await forget(game.ann, "me")
    assert await party(game.gm) == ["Brunn"]
    assert (await log(game.gm))[1:3] == [
        f"<@{game.bob.id}> added Brunn to the party",
        "someone removed someone",
    ]
    for _ in range(2):
        await game.gm("undo")
        assert await party(game.gm) == []


@pytest.mark.parametrize("since", ["character", "macro"])
@pytest.mark.parametrize("is_used", [False, True])
async def test_an_old_button_deletes_nothing_that_was_made_since(game, since, is_used):
    await game.ann.add("Brunn")
    asked = await game.ann("table forget", what="me")
    if is_used:
        await game.ann.press(asked, "Forget")
    if since == "character":
        await game.ann.add("Ysolde")
    else:
        await game.ann("macro save", name="smite", dice="1d8")
    before = every_row(game)
    assert "out of date" in await game.ann.press(asked, "Forget")
    assert every_row(game) == before


async def test_forget_table_takes_this_table_and_no_other(game):
    elsewhere = game.cal.at(game.guild.create_text_channel("elsewhere"))
    await elsewhere.add("Wren")
    await play_an_evening(game)

    assert not (await forget(game.gm, "table")).private
    traces = [game.channel.id, game.gm.id, game.bob.id, "Alric", "orc", "dwarves"]
    assert [trace for trace in traces if str(trace).encode() in every_byte(game)] == []
    assert "Wren" in await elsewhere("party show")
    assert "smite" in await game.ann("macro list")


async def test_a_confirmation_lapses_when_the_table_changes(game):
    await game.gm("foes add", troops="1 orc")
    asked = await game.gm("table forget", what="table")
    await game.ann.add("Brunn")
    assert "out of date" in await game.gm.press(asked, "Forget")
    assert "Brunn" in await game.ann("party show")


async def test_scores_that_wait_for_a_class_go_and_a_namesakes_stay(game):
    for member, face in ((game.ann, "3 "), (game.ann, "4 "), (game.bob, "3 ")):
        await member("party roll", name="Wren", faces=face * 18)
    await game.ann("party roll", name="Ysolde")
    await game.ann("undo")
    await forget(game.ann, "me")
    assert "Ysolde" not in every_row(game)
    assert (await log(game.gm))[3:] == [
        f"<@{game.bob.id}> rolled the scores of Wren",
        *["someone rolled the scores of someone"] * 2,
    ]
    assert [one["player"] for one in (await game.gm.export())["recruits"]] == [game.bob.id]


async def test_anothers_retainer_stays_and_no_longer_names_them(game):
    await game.gm("foes add", troops="1 orc")
    await game.ann.add("Brunn")
    await game.ann.add("Pip", retainer="Brunn")
    await game.gm.add("Hob", retainer="Brunn")
    await game.bob("party roll", name="Wren", retainer="Brunn")
    await forget(game.ann, "me")
    assert await party(game.gm) == ["Hob"]
    assert [name for name in ("Brunn", "Pip") if name in every_row(game)] == []


async def test_a_change_by_another_process_meanwhile_is_not_written_over(game, monkeypatch):
    def overtaken(*given):
        query(game.database, "UPDATE tables SET change_id = change_id + 1")
        return remains_of(*given)

    await game.ann.add("Brunn")
    monkeypatch.setattr("bot.rules.forget.remains_of", overtaken)
    assert "out of date" in await forget(game.ann, "me")
    assert await party(game.ann) == ["Brunn"]


async def test_a_name_goes_however_it_was_typed(game):
    await game.ann.add("Ysolde")
    await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    await game.gm("battle join", side="attackers", character="ysol")
    await game.gm("battle orders", force="bandits", target="ysold")
    await forget(game.ann, "me")
    assert "ysol" not in every_row(game).lower()
