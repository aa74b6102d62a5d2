"""An encounter's Fight button, and the turn that a fight takes."""

import pytest

from tests.cogs.dungeon.helpers import CALM, FIVE_GOBLINS, edited, messages


@pytest.fixture(autouse=True)
async def delving(game):
    await game.ann.add("Brunn", level=9, ac="0", hp=90)
    await game.gm("dungeon start")


async def fight(game, foes, faces=CALM):
    return await game.gm.press(await game.gm("encounter", foes=foes, faces=faces), "Fight")


@pytest.mark.parametrize(
    ("surprise", "opening"),
    [
        ("1 6", "the party is surprised · the foes act"),
        ("6 1", "the foes are surprised · the party acts"),
        ("1 1", "party 🎲"),
        ("6 6", "party 🎲"),
    ],
)
async def test_fight_has_those_foes_and_that_surprise(game, surprise, opening):
    said = await fight(game, "2 orcs, AC 4, hp 77, 33", surprise)
    assert not said.private
    assert said.then is None
    assert "**2 orcs**" in said
    assert opening in said
    assert not any(secret in said for secret in ("77", "33", "AC 4"))
    table = await game.gm.export()
    assert [(foe["hp"], foe["creature"]["ac"]) for foe in table["foes"]] == [(77, 4), (33, 4)]
    assert table["encounter"] is None


async def test_hordes_and_individuals_come_as_they_would_if_typed(game):
    await fight(game, "Barnabas, AC 5")
    assert [foe["name"] for foe in (await game.gm.export())["foes"]] == ["Barnabas"]
    assert not (await edited(game, lambda _: None)).refused
    await game.gm("fight end")
    await fight(game, "300 orcs and 1 ogre")
    table = await game.gm.export()
    assert [foe["name"] for foe in table["foes"]] == ["ogre 1"]
    assert [band["count"] for horde in table["hordes"] for band in horde["bands"]] == [300]


async def test_fight_is_the_gms_works_once_and_follows_undo(game):
    told = await game.gm.press(await game.gm("encounter", foes="2 orcs"), "Describe")
    assert (await game.ann.press(told, "Fight")).refused
    assert not (await game.gm.press(told, "Fight")).refused
    assert "encounter is over" in await game.gm.press(told, "Fight")
    await game.gm("undo")
    assert not (await game.gm.press(told, "Fight")).refused
    assert len((await game.gm.export())["foes"]) == 2


@pytest.mark.parametrize("kind", ["fight", "skirmish"])
async def test_an_encounter_waits_for_the_fighting_to_end_and_is_fought_alone(game, kind):
    await game.gm(f"{kind} start", foes="2 trolls")
    said = await game.gm("encounter", foes="2 orcs")
    assert f"/{kind} end" in await game.gm.press(said, "Fight")
    await game.gm(f"{kind} end")
    assert "Taken off the table: 2 trolls" in await game.gm.press(said, "Fight")
    assert {foe["kind"] for foe in (await game.gm.export())["foes"]} == {"orc"}


@pytest.mark.parametrize("kind", ["fight", "skirmish"])
async def test_a_fight_takes_one_turn_and_its_sleepers_are_earned_once(game, kind):
    await game.gm(f"{kind} start", foes="2 orcs")
    won = await game.gm("foes status", name="orcs", status="asleep")
    await game.gm.tries(f"{kind} end")
    table = await game.gm.export()
    assert (table["dungeon"]["turn"], table["earned"]) == (1, 20), won

    assert "Taken off" not in await fight(game, "1 goblin")
    assert "**Turn 2** · the fight took a turn" in await game.gm("fight end")
    assert (await game.gm.export())["earned"] == 20


async def test_a_check_that_fell_on_a_fights_turn_is_made_in_private_at_the_next(game):
    await game.gm("dungeon turn")
    await fight(game, "1 kobold")
    won = await game.gm("fight play", until="end")
    assert "**Turn 2**" in won
    assert "check" not in won
    game.dice.script = [1, *FIVE_GOBLINS]
    public, private = messages(await game.gm.press(won, "Turn"))
    assert "**Turn 3**" in public
    assert private.private
    assert "**5 goblins**" in private


async def test_an_encounter_changed_on_import_to_have_no_figures_cannot_be_fought(game):
    said = await game.gm("encounter", foes="2 orcs and 1 ogre")
    await edited(game, lambda table: table["encounter"]["monsters"][0].update(creature=None))
    assert "/fight start" in await game.gm.press(said, "Fight")


@pytest.mark.parametrize("kind", ["fight", "skirmish", "battle"])
async def test_no_turn_passes_while_any_fight_is_on(game, kind):
    panel = await game.gm("dungeon show")
    sides = (
        {"attackers": "20 orcs", "defenders": "20 elves"}
        if kind == "battle"
        else {"foes": "2 orcs"}
    )
    await game.gm(f"{kind} start", **sides)
    for label in ("Turn", "Rest", "Search"):
        assert f"/{kind} end" in await game.gm.press(panel, label)
    assert f"/{kind} end" in await game.gm.is_refused("dungeon turn")
    await game.gm(f"{kind} end")
    assert not (await game.gm.press(panel, "Turn")).refused


@pytest.mark.parametrize("first", [0, 1])
async def test_a_wandering_monster_and_a_prepared_encounter_are_both_kept(game, first):
    prepared = await game.gm("encounter", foes="2 trolls")
    game.dice.script = [1, *FIVE_GOBLINS]
    came = (await game.gm("dungeon turn", count=2)).then
    assert len(messages(await game.gm("dungeon show"))) == 3
    both = [(prepared, "**2 trolls**"), (came, "**5 goblins**")]
    for said, who in (both[first], both[1 - first]):
        assert who in await game.gm.press(await game.gm.press(said, "Describe"), "Fight")
        await game.gm("fight end")
    assert (await game.gm("dungeon show")).then is None


async def test_the_party_can_listen_and_search_straight_after_a_fight(game):
    await game.gm("fight start", foes="2 orcs")
    said = await game.gm("fight end")
    assert list(said.buttons) == ["Turn", "Rest", "Torch", "Lantern", "Listen", "Search"]
    assert not (await game.gm.press(said, "Search")).refused
