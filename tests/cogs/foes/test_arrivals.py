"""What is said of typed troops, and how one with a name of their own is called."""

import pytest

GAUNTS = "2 gaunts: AC 6, HD 2*, Att 1 × touch (paralysis), MV 90', SV D8 W9 P10 B13 S12, XP 47"


async def test_a_pasted_block_is_shown_and_played_whole(game):
    await game.ann.add("Brunn")
    said = await game.gm("foes add", troops=GAUNTS)
    for part in ("touch: paralysis", "SV D8 W9 P10 B13 S12", "XP 47"):
        assert part in said
    assert "needs 13" in await game.gm("save", who="gaunt 1", against="breath")
    hit = await game.gm("thac0", attacker="gaunt 1", target="Brunn", faces="20 1")
    assert "**10**/10 hp · **paralysed**" in hit


@pytest.mark.parametrize(
    ("command", "option", "more"),
    [
        ("swarm", "attackers", {"ac": "5"}),
        ("save", "who", {"against": "death"}),
        ("thac0", "attacker", {"ac": "5"}),
        ("morale", "who", {}),
    ],
)
async def test_a_roll_names_what_it_did_not_use(game, command, option, more):
    said = await game.gm(command, **{option: "1 gaunt: HD 2, ML 8 (9 at home), MV 12"}, **more)
    assert not said.private
    assert "Not used: “9 at home”" in said


@pytest.mark.parametrize("name", ["Barnabas", "Carmen"])
@pytest.mark.parametrize("count", ["", "1 "])
async def test_one_with_a_name_has_no_number(game, count, name):
    assert f"Added **{name}**\n" in await game.gm("foes add", troops=f"{count}{name}, AC 5, ML 8")
    assert [foe["name"] for foe in (await game.gm.export())["foes"]] == [name]
    assert f"{name} is **wounded**" in await game.gm(
        "thac0", target=f"{name} 1", faces="20", damage="1"
    )
    assert f"1 {name} against" in await game.gm("swarm", attackers=name, ac="5")
    assert f" {name} " in await game.gm("morale", who=name, faces="1 1")
    assert f"**{name}** wounded" in await game.ann("foes show")


async def test_one_of_a_kind_is_numbered_and_a_list_comes_whole(game):
    await game.gm("foes add", troops="1 orc, 2 wolves and Grok the ogre")
    names = [foe["name"] for foe in (await game.gm.export())["foes"]]
    assert names == ["orc 1", "wolf 1", "wolf 2", "Grok"]


async def test_a_hordes_fixed_hit_points_are_not_rolled(game):
    await game.gm("foes add", troops="70 normal rats", rolled=True)
    [horde] = (await game.gm.export())["hordes"]
    assert [(band["count"], band["hp"]) for band in horde["bands"]] == [(70, 1)]


@pytest.mark.parametrize("at_the_table", [False, True])
async def test_a_roll_for_one_kind_refuses_a_list(game, at_the_table):
    if at_the_table:
        await game.gm("foes add", troops="4 orcs")
    for troops in ("6 orcs and 2 ogres", "2 orcs (AC 6, HD 1) with 2 wolves"):
        assert "one kind" in await game.gm.is_refused("swarm", attackers=troops, ac="5")
        assert "one kind" in await game.gm.is_refused("save", who=troops, against="death")


async def test_a_list_of_too_many_different_entries_is_refused_before_it_is_read(game):
    troops = ", ".join(f"{count} orcs" for count in range(1, 82))
    assert "80 different entries" in await game.gm.is_refused("foes add", troops=troops)
