"""`/party`: characters, their hit points and their files."""

import csv
import io

import pytest


async def hit_points(seat):
    return {one["name"]: (one["hp"], one["max_hp"]) for one in (await seat.export())["party"]}


def party_file(*names):
    rows = "".join(f"{name},fighter,1,4,8\n" for name in names)
    return "party.csv", f"name,class,level,ac,hp\n{rows}".encode()


async def test_one_add_arms_every_attack_and_undo_heals_the_orc(game):
    await game.gm("foes add", troops="2 orcs, hp 12")
    await game.ann.add("Brunn", level=7, ac="2", hp=40, bonus=2, damage="1d8+1")

    # THAC0 14 against the orc's AC 6, with +2.
    said = await game.ann("thac0", target="orc", faces="6 8")
    assert "needs 6" in said
    assert "**Hit**" in said
    assert "= **9**" in said
    assert "orc 1 is **wounded**" in said
    assert [foe["hp"] for foe in (await game.gm.export())["foes"]] == [3, 12]

    said = await game.ann("undo")
    assert not said.private
    assert "Brunn's attack" in said
    assert "orc 1 is **unhurt**" in said
    assert [foe["hp"] for foe in (await game.gm.export())["foes"]] == [12, 12]


async def test_armour_of_zero_and_below_is_shown_and_used(game):
    await game.gm.add("Brunn", ac="0", hp=30)
    await game.gm.add("Ysolde", ac="−2")
    said = await game.bob("party show")
    assert "AC 0" in said
    assert "AC -2" in said
    assert "2d6" in await game.gm("swarm", attackers="20 goblins", target="Brunn", faces="6 5")
    assert (await hit_points(game.gm))["Brunn"] == (19, 30)


async def test_hit_points_are_held_between_none_and_full(game):
    await game.gm("table settings", death="down")
    await game.ann.add("Brunn", hp=12)
    game.dice.script = [4]
    for change, left in [("-3", 9), ("=2", 2), ("+1d6", 6), ("+20", 12), ("−99", 0), ("FULL", 12)]:
        await game.ann("party hp", name="brunn", change=change)
        assert await hit_points(game.gm) == {"Brunn": (left, 12)}
    assert "ambiguous" in await game.ann.is_refused("party hp", name="Brunn", change="3")

    await game.ann("party hp", name="Brunn", change="-5")
    await game.ann("party edit", name="Brunn", hp=20)
    assert await hit_points(game.gm) == {"Brunn": (15, 20)}


async def test_the_default_character_is_the_one_last_used(game):
    await game.ann.add("Brunn")
    await game.ann.add("Ysolde")
    await game.bob.add("Hob")
    assert "Ysolde" in await game.ann("thac0")

    await game.ann("thac0", attacker="Brunn")
    await game.ann("thac0", attacker="Hob")
    await game.restart()
    assert "Brunn" in await game.ann("check")
    assert "Hob" in await game.bob("thac0")

    await game.ann("party edit", name="Brunn", away=True)
    assert "Ysolde" in await game.ann("thac0")
    assert "soldier" in await game.cal("thac0")


async def test_a_character_is_its_players_else_its_makers_and_the_gms_is_nobodys(game):
    await game.gm("table settings", edition="bx")
    await game.ann.add("Brunn")
    await game.ann.add("Ysolde", player=game.bob)
    await game.gm.add("Hob")
    players = [one["player"] for one in (await game.gm.export())["party"]]
    assert players == [game.ann.id, game.bob.id, None]


async def test_a_typed_thac0_and_a_player_can_be_cleared(game):
    await game.ann.add("Brunn", thac0=12)
    assert "THAC0 19" in await game.ann("party edit", name="Brunn", clear="thac0")
    assert "the GM's" in await game.ann("party edit", name="Brunn", clear="player")


async def test_a_name_is_short_unused_and_no_word_of_the_commands(game):
    await game.gm("foes add", troops="1 orc")
    await game.ann.add("Brunn")
    assert await hit_points(game.gm) == {"Brunn": (10, 10)}


@pytest.mark.parametrize(
    ("name", "cause"),
    {
        "BRUNN": "taken",
        "Orc 1": "taken",
        "x" * 41: "40",
        "Party": "Party",
    }.items(),
)
async def test_a_name_that_cannot_be_used(game, name, cause):
    await game.gm("foes add", troops="1 orc")
    await game.ann.add("Brunn")
    sheet = {"class_": "thief", "level": 1, "ac": "7", "hp": 4}
    assert cause in await game.bob.is_refused("party add", name=name, **sheet)


async def test_fifty_characters_are_all_shown_and_are_the_limit(game):
    names = [f"{number:x<40}" for number in range(10, 60)]
    await game.gm("party import", file=party_file(*names))
    said = await game.ann("party show")
    assert [name for name in names if name not in said] == []
    assert "50" in await game.ann.is_refused(
        "party add", name="Brunn", class_="thief", level=1, ac="7", hp=4
    )


async def test_a_formula_stays_text_in_a_spreadsheet_and_comes_back(game):
    await game.gm("table settings", armour="ascending-11")
    await game.gm.add("=1+1", ac="17", missile="1d6, +1", abilities="STR 15", player=game.ann)
    await game.gm("party edit", name="=1+1", thac0=17)
    await game.gm.add('\'Tis, "I"', ac="11")
    before = await game.gm.export()
    data = await (await game.gm("party export")).read("party.csv")
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]

    for one in before["party"]:
        await game.gm("party remove", name=one["name"])
    await game.gm("party import", file=("party.csv", data))
    assert await game.gm.export() == before
    assert before["party"][0]["name"] == "=1+1"


async def test_names_are_shown_as_typed(game):
    escaped = {
        "@everyone": r"\@everyone",
        "**x": r"\*\*x",
        "[a](http://b)": r"\[a\](http\://b)",
        "# big": r"\# big",
        "<@1>": r"\<@1>",
    }
    for name, shown in escaped.items():
        assert shown in await game.ann.add(name)
        assert shown in await game.ann("party show")
        assert shown in await game.ann("party hp", name=name, change="-1")
        assert shown.lstrip("\\") in await game.ann("undo")
        assert shown in await game.ann("party remove", name=name)


async def test_a_quick_upload_is_refused_without_deferring(game):
    said = await game.ann.is_refused(
        "party import", file=("party.csv", "name\nBrunn".encode("utf-16"))
    )
    assert "CSV UTF-8" in said
