"""A player never sees a foe's hit points, or someone else's secret roll."""

import re

import pytest


def numbers_in(text):
    """Leaving out mentions, timestamps and XP."""
    return {int(number) for number in re.findall(r"\d+", re.sub(r"<[@t].*?>|XP \S+", "", text))}


async def all_that_a_player_can_ask(seat):
    commands = ["foes show", "party show", "skirmish show", "table log", "table export"]
    texts = [(await seat.tries(command)).text for command in commands]
    texts += await seat.suggest("foes hp", "name") + await seat.suggest("thac0", "target")
    texts.append((await (await seat("party export")).read("party.csv")).decode())
    return "\n".join(texts)


async def test_hit_points_that_are_given_rolled_or_set_stay_hidden(game):
    gm, ann = game.gm, game.ann
    await ann.add("Brunn", level=8, hp=99)
    said = [await gm("foes add", troops="2 orcs, hp 731, 737")]
    said.append(await gm.is_refused("foes add", troops="1 chief, AC 5, 741hp, HD 3, hp 743"))
    said.append(await gm.press(said[-1], "Use it"))
    game.dice.script, game.dice.really_rolled = [8] * 90, True
    said.append(await gm("foes add", troops="1 titan, AC 0, HD 90", rolled=True))
    said.append(await gm("foes hp", name="orc 2", change="=755"))
    said.append(await gm("foes hp", name="orc 2", change="=750+1d6"))
    said.append(await gm("undo"))
    said.append(await ann("thac0", target="orc", faces="20 3"))
    said.append(await ann("undo"))
    said.append(await ann("save", against="breath", who="orcs", damage="1d6"))
    said.append(await gm("skirmish start"))
    said.append(await gm("skirmish resolve"))

    seen = "\n".join([one.text for one in said if not one.private])
    seen += await all_that_a_player_can_ask(ann)
    assert not numbers_in(seen) & set(range(700, 760))
    assert "90d8" not in seen

    assert 720 in numbers_in((await gm("foes show")).text)


async def test_a_cleave_does_not_tell_how_much_felled_each_foe(game):
    await game.gm("foes add", troops="2 orcs, hp 37, 90")
    # Eight attacks that need 13 make three dice: 100 damage, of which 63 reach the second orc.
    said = await game.ann("cleave", level=8, target="orc", damage="1d100", faces="50 30 10")
    assert "= **100**" in said
    assert [foe["hp"] for foe in (await game.gm.export())["foes"]] == [0, 27]
    seen = [said, await game.ann("table log"), await game.ann("undo")]
    assert not numbers_in(" ".join(one.text for one in seen)) & {37, 63, 27, 90}


async def test_a_secret_blow_cannot_be_used_to_probe_a_foe(game):
    await game.gm("foes add", troops="1 orc, hp 3")
    await game.ann.add("Brunn")
    blow = {"target": "orc", "damage": "5", "secret": True}
    assert "down" not in await game.ann("thac0", faces="20", **blow)
    assert "down" not in await game.ann("strike", faces="9", **blow)
    assert "down" not in await game.ann(
        "save", against="breath", who="orc", damage="9", secret=True
    )


@pytest.mark.parametrize(
    ("command", "options"),
    {
        "roll": {"dice": "d20"},
        "thac0": {"target": "orc", "faces": "20"},
        "swarm": {"attackers": "orcs", "target": "Brunn"},
        "cleave": {"level": 8, "target": "orc"},
        "strike": {"target": "orc", "character": "Brunn"},
        "save": {"against": "death", "who": "orcs", "damage": "6d6"},
        "morale": {"who": "orcs", "faces": "6 6"},
        "check": {},
        "reaction": {},
        "initiative": {},
    }.items(),
)
async def test_a_secret_roll_leaves_no_trace(game, command, options):
    await game.ann.add("Brunn")
    await game.gm("skirmish start", foes="4 orcs")
    before = await all_that_a_player_can_ask(game.bob), await game.gm.export()
    assert (await game.gm(command, secret=True, **options)).private
    assert (await all_that_a_player_can_ask(game.bob), await game.gm.export()) == before
