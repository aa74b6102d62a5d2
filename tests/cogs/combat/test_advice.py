"""A target who is not there: the advice does what was meant."""

import pytest


@pytest.mark.parametrize(
    ("target", "troops"),
    [
        ("orc", "1 orc"),
        ("Goblins", "4 goblins"),
        ("wolf 2", "2 wolves"),
        ("20 orcs", "20 orcs"),
        ("owlbear", "1 owlbear"),
        ("dragon", "1 black dragon"),
    ],
)
async def test_whoever_may_add_foes_is_told_to_add_that_kind(game, target, troops):
    await game.ann.add("Orcbane")
    assert f"Try `/foes add troops:{troops}`" in await game.ann.is_refused("thac0", target=target)
    await game.ann("foes add", troops=troops)
    assert "Orcbane against" in await game.ann("thac0", target=target, attacks=2)


@pytest.mark.parametrize(("armour", "ac"), [("descending", "5"), ("ascending-10", "14")])
@pytest.mark.parametrize("command", ["thac0", "cleave"])
async def test_a_player_is_given_its_armour_class(game, command, armour, ac):
    await game.gm("table settings", armour=armour)
    await game.ann.add("Brunn", ac="chain")
    assert f"Try `ac:{ac}`" in await game.ann.is_refused(command, target="ogre")
    assert f"AC {ac}" in await game.ann(command, ac=ac)


async def test_nobody_is_advised_to_attack_themselves(game):
    await game.ann.add("Brunn")
    assert "Brunn" not in await game.ann.is_refused("thac0", target="Bruno")
    assert "Try `Brunn`" in await game.ann.is_refused("thac0", attacker="orc", target="Bruno")
    assert "their own blow" in await game.ann("thac0", target="Brunn")


async def test_a_character_may_go_by_a_monsters_name(game):
    await game.ann.add("Wolf Larsen")
    assert "against Wolf Larsen" in await game.ann("thac0", attacker="orc", target="wolf")


@pytest.mark.parametrize(
    ("command", "options", "advice"),
    [
        ("save", {"against": "death", "who": "Burnn"}, "Brunn"),
        ("thac0", {"attacker": "Burnn", "ac": "5"}, "Brunn"),
        ("thac0", {"attacker": "gobiln", "ac": "5"}, "goblin"),
        ("thac0", {"attacker": "orc", "target": "Ysolde"}, "/party add"),
        ("foes add", {"troops": "2 gobilns"}, "2 goblins"),
    ],
)
async def test_a_slip_in_any_name_is_mended(game, command, options, advice):
    await game.ann.add("Brunn")
    assert f"Try `{advice}`" in await game.gm.is_refused(command, **options)


async def test_a_party_that_is_not_there_is_to_be_added(game):
    assert "Try `/party add`" in await game.gm.is_refused("save", against="death", who="the party")


async def test_someone_with_no_character_is_told_how_to_roll_for_one(game):
    gm, hint = game.gm, "no character of your own"
    await gm("table settings", edition="bx")
    assert hint not in await gm("thac0", ac="5")
    await game.ann.add("Pip")
    await gm.add("Brunn")
    assert "`attacker:Brunn`" in await gm("thac0", ac="5")
    assert "`who:Brunn`" in await gm("save", against="death")
    assert hint not in await gm("thac0", ac="5", attacker="19")
    assert hint not in await game.ann("thac0", ac="5")
