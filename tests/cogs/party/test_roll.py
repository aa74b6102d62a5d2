"""`/party roll`: one command and one press make a character who can fight."""

import pytest

from tests.cogs.party.helpers import member
from tests.game.helpers import CLASSES

# STR 16, INT 9, WIS 5, DEX 13, CON 15, CHA 10.
SCORES = "6 5 5  3 3 3  1 2 2  4 4 5  5 5 5  3 3 4"
FEEBLE = " ".join(["1"] * 18)


async def test_scores_then_a_press_make_a_fighter(game):
    said = await game.ann("party roll", name="Brunn", faces=SCORES)
    shown = ["STR **16** (+2)", "INT **9**\n", "WIS **5** (-2)", "DEX **13** (+1)", "CHA **10**"]
    assert [one for one in shown if one not in said] == []
    assert (await game.gm.export())["party"] == []
    assert (await game.bob.press(said, "Fighter")).refused

    await game.restart()
    game.dice.script = [7, 1, 2, 3]
    made = await game.ann.press(said, "Fighter")
    assert "7 + 1 CON = **8**" in made
    assert "= **60** gp" in made
    brunn = await member(game)
    assert (brunn["ac"], brunn["bonus"], brunn["damage"]) == (
        4 - 1,
        2,
        {"count": 1, "sides": 8, "modifier": 2},
    )
    assert (brunn["missile"]["bonus"], brunn["xp"], brunn["player"]) == (1, 0, game.ann.id)
    assert "needs 12" in await game.ann("thac0", ac="5")
    assert (await game.ann.press(said, "Thief")).refused


@pytest.mark.parametrize("name", CLASSES)
async def test_each_class_rolls_its_own_hit_die(game, name):
    die = CLASSES[name]["hit_die"]
    await game.ann.is_refused("party roll", name="Brunn", class_=name, faces=f"{SCORES} {die + 1}")
    said = await game.ann("party roll", name="Brunn", class_=name, faces=f"{SCORES} {die} 6 6 6")
    assert "= **180** gp" in said
    assert ("behind:True" in said) == (name == "magic-user")
    assert {"class": name, "level": 1, "hp": die + 1}.items() <= (await member(game)).items()
    assert "**Hit**" in await game.ann("thac0", ac="9", faces="19")


async def test_only_the_classes_that_the_scores_allow_are_offered(game):
    said = await game.ann("party roll", name="Brunn", class_="dwarf", faces=f"{FEEBLE} 2 1 1 1")
    assert "CON 9" in said
    assert list(said.buttons) == [
        name.capitalize() for name in CLASSES if not CLASSES[name].get("needs")
    ]
    made = await game.ann.press(said, "Thief")
    assert "2 - 3 CON = **1**" in made
    assert "= **30** gp" in made


async def test_scores_that_were_rolled_again_are_spent(game):
    first = await game.ann("party roll", name="Brunn", faces=SCORES)
    await game.ann("party roll", name="Brunn", faces=FEEBLE)
    assert (await game.ann.press(first, "Fighter")).refused


async def test_a_taken_name_is_refused_before_any_scores_are_seen(game):
    await game.bob.add("Brunn")
    assert "taken" in await game.ann.is_refused("party roll", name="brunn")


async def test_an_adnd_table_is_told_whose_figures_they_are(game):
    await game.gm("table settings", edition="1e")
    assert "B/X" in await game.ann("party roll", name="Brunn", class_="fighter")
    assert "B/X" in await game.ann("party show", name="Brunn")


@pytest.mark.parametrize("edition", ["bx", "1e", "2e"])
async def test_a_rolled_kit_has_the_ac_of_the_same_armour_typed(game, edition):
    await game.gm("table settings", edition=edition)
    await game.ann("party roll", name="Brunn", class_="fighter", faces=" ".join(["4"] * 18))
    await game.bob.add("Pip", ac="chain and shield")
    assert [one["ac"] for one in (await game.gm.export())["party"]] == [4, 4]


async def test_the_gm_is_told_how_to_play_a_character_and_only_they_may_take_it(game):
    await game.gm("table settings", edition="bx")
    assert "as your own" in await game.gm("party roll", name="Ida", class_="thief")
    said = await game.gm.add("Brunn")
    assert "/party edit name:Brunn player:" in said
    assert "A soldier" in await game.gm("thac0")
    assert (await game.ann.press(said, "Play as my own")).refused
    await game.gm.press(said, "Play as my own")
    assert "Brunn" in await game.gm("thac0")
