"""Foes who cast, and a fight between two parties of casters."""

import json

from tests.cogs.fight.helpers import FOES_FIRST, act, each, play, two_fighters


async def add_foes(game, troops, **spells):
    await game.gm("foes add", troops=troops)
    table = await game.gm.export()
    for foe in table["foes"]:
        if foe["kind"] in spells:
            foe["creature"].setdefault("traits", {})["spells"] = spells[foe["kind"]]
    await game.gm("table import", file=("table.json", json.dumps(table).encode()))


BAND = "1 shaman, AC 9, HD 3, hp 30, ML 12 and 1 brute, AC 9, HD 1, hp 50, ML 12"


async def test_a_caster_stays_behind_and_casts_the_first_spell_that_would_do_something(game):
    await two_fighters(game)
    await add_foes(game, BAND, shaman=["cure light wounds", "magic missile"])
    said = await game.gm("fight start", faces="6 1")
    assert "missile" not in said
    said = await play(game, "1 1 4 1 6 1", "round")
    assert said.text.count("→ brute 1") == 2
    assert "shaman 1 casts **magic missile**" in said
    assert "shaman 1 stays behind" in await play(game, "1 1 1 6 1", "round")
    assert "shaman 1 casts **cure light wounds**" in await play(game, "20 3 1 2 1 6 1", "round")
    assert "shaman 1 →" in await play(game, until="round")


async def test_a_caster_who_was_hit_this_round_does_not_cast(game):
    await two_fighters(game)
    await add_foes(game, BAND, shaman=["sleep"])
    await game.gm("fight start", faces="6 1")
    await game.ann("thac0", target="shaman", faces="20 1")
    assert "shaman 1 stays behind" in await play(game, until="round")


async def test_the_gms_cast_is_the_foes_action(game):
    await two_fighters(game)
    await add_foes(game, BAND, shaman=["magic missile", "magic missile"])
    await game.gm("fight start", faces=FOES_FIRST)
    await game.gm("cast", character="shaman", spell="magic missile")
    assert "shaman 1 " not in await play(game)


async def test_in_a_skirmish_a_caster_casts_and_is_attacked_last(game):
    await game.ann.add("Brunn", hp=50)
    await add_foes(game, BAND, shaman=["magic missile"])
    await game.gm("skirmish start")
    said = await game.gm("skirmish resolve", faces="9 5 20 3")
    assert "damage to brute 1" in said
    assert await each(game, "party", "hp") == {"Brunn": 46}


async def cast(player, said, spell, target=None):
    said = await player.choose(await act(player, said, "Cast"), spell)
    said = await player.choose(said, target) if target else said
    assert not said.private, said
    return said


async def test_two_parties_of_casters_fight_by_buttons_alone(game):
    gm, mage, cleric, fighter = game.gm, game.ann, game.bob, game.cal
    await mage.add("Ysolde", "magic-user", level=6, hp=30)
    await mage("party edit", name="Ysolde", spells="haste, web, mirror image")
    await cleric.add("Osric", "cleric", level=6, ac="2", hp=40)
    await cleric("party edit", name="Osric", spells="hold person, cure serious wounds")
    await fighter.add("Brunn", level=6, ac="2", hp=60, damage="1d8+3")
    await add_foes(
        game,
        "1 wizard, AC 9, HD 4, hp 12, ML 12 and 1 priest, AC 4, HD 4, hp 16, ML 12"
        " and 2 guards, AC 4, HD 2, hp 30, ML 12",
        wizard=["mirror image", "magic missile"],
        priest=["hold person"],
    )
    said = await gm("fight start", faces="6 1")

    assert "**haste**" in await cast(mage, said, "Haste")
    game.dice.script = [1, 1, 1, 1, 1]
    assert "priest 1 is **paralysed**" in await cast(cleric, said, "Hold person", "priest 1")
    game.dice.script = [20, 20, 1, 1]
    said = await fighter.press(said, "Attack")
    assert "Brunn → guard 1 · needs 13 🎲 **20 20** → **Hit** ×2" in said
    game.dice.script = [2, 1, 20, 6, 6, 1]
    said = await gm.press(said, "Next")
    assert "wizard 1 casts **mirror image**" in said
    hurt = next(name for name, hp in (await each(game, "party", "hp")).items() if hp % 10)

    game.dice.script = [1, 1]
    assert "2 guards are **webbed**" in await cast(mage, said, "Web", "guards")
    game.dice.script = [3, 3]
    assert f"{hurt} has" in await cast(cleric, said, "Cure serious wounds")
    said = await fighter.press(said, "Attack")
    assert "2 mirror images of wizard 1 vanish" in said
    game.dice.script = [1, 6, 1]
    said = await gm.press(said, "Next")
    assert "wizard 1 casts **magic missile**" in said

    game.dice.script = [3]
    assert "mirror image ×3: Ysolde" in await gm.press(
        await cast(mage, said, "Mirror image"), "Next"
    )
    said = await gm("fight show")
    assert "Cast" not in said.buttons
    while "🏁" not in said:
        said = await gm.press(said, "Play round")
    assert "**The party wins**" in said
    assert "Defeated: wizard 1, priest 1, 2 guards" in said
