"""Every option that takes a name suggests the names that are there."""

import pytest
from discord import app_commands

NAMED = {"name", "character", "attacker", "target", "who", "force", "troops"}
NAMED |= {"attackers", "defenders", "foes"}
NEW_NAMES = {
    ("party add", "name"),
    ("party roll", "name"),
    ("macro save", "name"),
    ("army save", "name"),
    ("wandering save", "name"),
    ("effect add", "name"),
}


def named_options(bot):
    commands = (one for one in bot.tree.walk_commands() if isinstance(one, app_commands.Command))
    options = {(one.qualified_name, its.name) for one in commands for its in one.parameters}
    return {(command, option) for command, option in options if option in NAMED} - NEW_NAMES


def a_name_for(command, option):
    """Something typed, and what must be suggested for it."""
    family = command.split()[0]
    if command in ("monster", "battle champion"):
        return "gobl", "goblin"
    if option in ("troops", "attackers", "defenders", "foes"):
        return "12 gobl", "12 goblins"
    if family in ("army", "wandering"):
        return "han", "Red Hand" if family == "army" else "Hanging Wood"
    if (family, option) == ("effect", "name"):
        return "fu", "fuse"
    if family == "macro":
        return "sm", "smite"
    if family == "battle" and option != "character":
        return "BAN", "bandits"
    if family == "party" or option == "character":
        return "bru", "Brunn"
    return "orc", "orc 2"


async def test_every_option_that_takes_a_name(game):
    await game.ann.add("Brunn")
    await game.ann("macro save", name="smite", dice="1d8")
    await game.ann("effect add", name="fuse")
    await game.gm("foes add", troops="2 orcs")
    game.dice.script = [6, 1]
    await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    await game.ann("battle join", side="attackers")
    await game.gm("army save", name="Red Hand", troops="9 orcs")
    await game.gm("wandering save", name="Hanging Wood", rows="9 orcs")
    asker = {"army": game.gm, "wandering": game.gm}
    names = {option: a_name_for(*option) for option in named_options(game.env.bot)}
    lacking = [
        option
        for option, (typed, name) in names.items()
        if name not in await asker.get(option[0].split()[0], game.ann).suggest(*option, typed)
    ]
    assert not lacking
    assert await game.ann.suggest("roll", "dice") == ["smite"]
    assert await game.bob.suggest("roll", "dice") == []


async def test_what_is_suggested_first_and_what_is_left_out(game):
    await game.bob.add("Hob")
    await game.ann.add("Brunn")
    assert await game.ann.suggest("party edit", "name") == ["Brunn", "Hob"]
    assert "8 wolves" in await game.gm.suggest("foes add", "troops", "8 wolf")

    await game.gm("foes add", troops="40 orcs")
    await game.gm("foes hp", name="orc 1", change="=0")
    targets = await game.ann.suggest("thac0", "target")
    assert (targets[0], len(targets)) == ("orc 2", 25)

    await game.gm("foes add", troops="2 cavalry")
    await game.gm("foes status", name="orcs", status="asleep")
    assert (await game.gm.suggest("foes status", "name"))[:2] == ["orcs", "all cavalry"]
    assert await game.ann.suggest("thac0", "target", "(" * 100) == ["(" * 100]
    assert await game.ann.suggest("thac0", "target", "o" * 101) == []


@pytest.mark.parametrize(
    ("typed", "first", "absent"),
    [
        ("2 bears", "2 bears", "2 bugbears"),
        ("3 ants", "3 ants", "3 hill giants"),
        ("2 giants", "2 giants", "2 giant rats"),
        ("2 dragon", "2 dragon", "2 dragonflies"),
        ("12 gobl", "12 goblins", "12 hobgoblins"),
        ("1 dwa", "1 dwarf", "1 dwarves"),
        ("2d6 wolv", "2d6 wolves", "2d6 werewolves"),
        ("200 orcs, 10 og", "200 orcs, 10 ogres", "10 ogres"),
        ("1,200 orcs and 1 og", "1,200 orcs and 1 ogre", "1 ogre"),
        ("1,200 og", "1,200 ogres", "200 ogres"),
        ("40 pikemen, AC 5, 1d8", "40 pikemen, AC 5, 1d8", "40 pikemen, AC 5, 1d8 acolytes"),
    ],
)
async def test_troops_are_completed_and_what_was_typed_stays_a_choice(game, typed, first, absent):
    choices = await game.gm.suggest("battle start", "attackers", typed)
    assert choices[0] == first
    assert typed in choices
    assert absent not in choices


async def test_what_was_typed_is_a_choice_among_many(game):
    await game.gm("foes add", troops="40 orcs")
    choices = await game.ann.suggest("thac0", "target", "or")
    assert (choices[0], choices[-1], len(choices)) == ("orc 1", "or", 25)


async def test_a_name_is_found_whatever_its_spaces(game):
    await game.ann.add("Brunn")
    await game.gm("foes add", troops="2 Owl Bears, AC 5, HD 5")
    assert "Owl Bear 1" in await game.ann.suggest("thac0", "target", "owlb")
    assert "Owl Bear 1" in await game.ann("thac0", target="owlbear")
    assert "Try `Owl Bear`" in await game.ann.is_refused("thac0", target="owlbaer")
    assert "Try `/foes add" in await game.gm.is_refused("thac0", target="orc")


async def test_a_horde_is_offered_as_a_target(game):
    await game.gm("foes add", troops="1000 orcs")
    assert "orcs" in await game.ann.suggest("thac0", "target", "or")


async def test_armies_are_offered_to_the_gm_alone(game):
    await game.ann.add("Brunn")
    await game.gm("army save", name="Red Host", troops="200 goblins")
    listed = ("battle start", "attackers", "10 ogres and ho")
    assert "10 ogres and Red Host" in await game.gm.suggest(*listed)
    assert "10 ogres and Red Host" not in await game.ann.suggest(*listed)
    with_them = await game.gm.suggest("battle start", "attackers", "60 elves and the p")
    assert with_them[0] == "60 elves and the party"
