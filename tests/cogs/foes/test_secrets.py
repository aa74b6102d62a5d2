"""Typed hit points never stand behind, or in, a message that the table sees."""

import pytest

from tests.ui.helpers import defer_every_rule

TROLLS = "2 trolls (AC 4; HD 6+3; 730hp/728hp)"
ONE = "1 troll, hp 730"
COMMANDS = {
    "foes add": {"troops": TROLLS},
    "skirmish start": {"foes": TROLLS},
    "fight start": {"foes": TROLLS},
    "battle start": {"attackers": TROLLS, "defenders": "20 dwarves"},
    "swarm": {"attackers": TROLLS, "ac": "5"},
    "save": {"who": TROLLS, "against": "spells"},
    "thac0": {"attacker": ONE, "ac": "5"},
    "morale": {"who": TROLLS},
}


def what_follows(said):
    return [said.then, *what_follows(said.then)] if said.then else []


def check_kept_from_the_table(said):
    public = [one for one in what_follows(said) if not one.private]
    assert said.private
    assert "troll" in public[0]
    assert not any("730" in one or "728" in one for one in public)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("deferred", [False, True])
async def test_the_gm_is_answered_first_and_alone(game, monkeypatch, command, deferred):
    await game.ann.add("Brunn")
    thinking = defer_every_rule(game, monkeypatch) if deferred else []
    check_kept_from_the_table(await game.gm(command, **COMMANDS[command]))
    assert thinking == [True] * deferred


@pytest.mark.parametrize("command", ["foes add", "swarm", "battle start"])
async def test_so_are_hit_points_that_cannot_be_read(game, command):
    options = dict(COMMANDS[command])
    options[next(iter(options))] = "2 trolls, hp 730 or 728, HD 6"
    asked = await game.gm.is_refused(command, **options)
    assert (asked.private, asked.then) == (True, None)
    used = await game.gm.press(asked, "Use it")
    public = [one.text for one in (used, used.then) if one and not one.private]
    assert "troll" in public[0]
    assert not any("730" in one or "728" in one for one in public)


async def test_the_table_hears_only_number_and_name(game):
    await game.gm("table settings", edition="bx")
    said = await game.gm("foes add", troops=TROLLS)
    assert "hp 730, 728" in said
    assert said.then.text == "Added **2 trolls**"


async def test_the_roll_keeps_its_note_and_its_marks(game):
    said = await game.gm("thac0", attacker=ONE, ac="5", faces="1 1 1", note="at the door")
    assert "at the door" in said.then
    assert "entered by hand" in said.then


async def test_revealing_a_secret_roll_reveals_no_hit_points(game):
    said = await game.gm("save", who="2 trolls, hp 730, 728", against="death", secret=True)
    assert (said.private, said.buttons, said.then.private) == (True, {}, True)
    assert "730" not in await game.gm.press(said.then, "Reveal")
