"""Heroes and champions spend the same spells as in a fight, and effects run by its rounds."""

import pytest

from tests.cogs.battle.helpers import champion, counts, heroes, next_round, party, start

SHAMAN = "Grak, AC 7, HD 5, hp 30, 1d6, Spells: hold person, magic missile"


async def mage(game, level=6, spells=None, defenders="100 bandits"):
    await game.ann.add("Ysolde", "magic-user", level)
    if spells:
        await game.ann("party edit", name="Ysolde", spells=spells)
    return await start(game, "40 dwarves and the party", defenders)


async def test_a_list_is_what_a_hero_has_and_it_is_spent_for_the_day(game):
    said = await mage(game, spells="fireball, fireball, sleep")
    assert "2 fireball" in said
    assert "Missiles" not in said.buttons
    await game.ann.press(said, "Fireball")
    await next_round(game)
    assert "**20** fall" in await game.ann("cast", spell="fireball")
    assert "Fireball" not in (await next_round(game)).buttons
    await game.gm("battle end")
    await game.ann.is_refused("cast", spell="fireball")
    await game.gm("rest")
    assert "2 fireball" in await start(game, "the party")


async def test_with_no_list_the_allowance_is_held_to_the_slots_that_are_left(game):
    await game.ann.add("Ysolde", "magic-user", 6)
    await game.ann("cast", spell="shield")
    assert "1 fireball, 1 missile · shield" in await start(game, "the party")
    await game.ann("battle hero", action="fireball")
    await game.gm("battle pass")
    assert "in this battle" in await game.ann.is_refused("cast", spell="fireball")
    said = await game.ann("cast", spell="sleep")
    assert "missile" not in said
    assert (await party(game))["Ysolde"]["spent"] == ["shield", "fireball", "sleep"]
    await game.gm("battle pass")
    assert "**20** fall" in await game.ann("cast", spell="fireball", scroll=True)


async def test_spells_on_joining_stand_over_the_sheet(game):
    await game.ann.add("Ysolde", "magic-user", 1)
    await start(game)
    said = await game.ann("battle join", side="attackers", spells="2 fireball")
    for _ in range(2):
        assert "**20** fall" in await game.ann.press(said, "Fireball")
        said = await next_round(game)
    assert "Fireball" not in said.buttons


@pytest.mark.parametrize(
    ("spell", "defenders", "faces", "lost"),
    [
        ("sleep", "100 bandits", "4 5", 9),
        ("sleep", "100 gnolls", "4 5", 4),
        ("sleep", "100 skeletons", None, 0),
        ("web", "100 ogres", None, 4),
        ("charm person", "100 bandits", "1", 1),
        ("charm person", "100 bandits", "20", 0),
        ("hold person", "100 bandits", "3  1 1 20", 2),
        ("death spell", "100 gnolls", "1 1 2 2  1 1 20", 2),
    ],
)
async def test_troops_that_a_spell_puts_out_are_losses(game, spell, defenders, faces, lost):
    await mage(game, 12, defenders=defenders)
    before = await game.gm.export()
    said = await game.ann("cast", spell=spell, **({"faces": faces} if faces else {}))
    assert f"**{lost}** fall" in said
    assert "Next: **dwarves**" in said
    assert list((await counts(game)).values()) == [40, 100 - lost]
    assert (await party(game))["Ysolde"]["spent"] == [spell]
    await game.ann("undo")
    assert await game.gm.export() == before


@pytest.mark.parametrize(
    ("spell", "target", "why"),
    [
        ("sleep", "dwarves", "same side"),
        ("haste", "bandits", "enemy's side"),
        ("shield", "dwarves", "Only its caster"),
        ("web", "nobody", "no force or hero"),
    ],
)
async def test_a_spell_at_the_wrong_target_is_refused_and_not_spent(game, spell, target, why):
    await mage(game)
    assert why in await game.ann.is_refused("cast", spell=spell, target=target)
    assert not (await party(game))["Ysolde"]["spent"]


async def test_troops_keep_no_effects_and_the_gm_is_told_so(game):
    await mage(game)
    assert "the GM rules" in await game.ann("cast", spell="haste", target="dwarves")


async def test_haste_on_the_party_doubles_a_heros_blows(game):
    await game.bob.add("Brunn", level=6, damage="1d8")
    await mage(game)
    await game.ann("cast", spell="haste", target="party")
    # Six attacks that need 11 make three dice.
    assert "· 6d8" in await game.bob("battle hero", action="attack")


async def test_a_lone_caster_is_a_champion_and_spends_its_own_list_in_secret(game):
    await game.ann.add("Brunn", hp=30)
    said = await start(game, SHAMAN, "40 dwarves and the party")
    assert "hold person" in said
    assert "Missiles" not in said.then.buttons
    assert not any(word in said.then.text.lower() for word in ("hold person", "missile"))
    assert "One more fireball" not in await game.ann("battle odds")
    assert "Grak casts missiles" in await game.gm.press(said.then, "Next")
    await game.gm("battle pass")
    said = await game.gm("cast", spell="hold person", character="Grak", target="Brunn", faces="1")
    assert "Brunn is **paralysed**" in said
    assert "Next: **dwarves**" in said
    assert (await heroes(game))["Grak"]["champion"]["foe"]["spent"] == [
        "magic missile",
        "hold person",
    ]
    assert "Grak attacks" in await game.gm.press(await game.gm("battle pass"), "Next")


async def test_a_giant_is_out_of_the_battle_for_the_two_rounds_that_a_web_holds_it(game):
    await mage(game)
    await champion(game, "hill giant", "defenders")
    assert "hill giant is **webbed**" in await game.ann("cast", spell="web", target="giant")
    assert "Next: **bandits**" in await game.gm("battle pass")
    assert "web ends" not in await game.gm("battle pass")
    assert "web ends" in await next_round(game)
    assert "Next: **hill giant**" in await game.gm("battle pass")


async def test_effects_count_and_run_out_by_a_battles_rounds(game):
    await game.bob.add("Pip")
    await game.ann.add("Brunn")
    await start(game, "Brunn")
    await game.gm("effect add", name="fury", target="party", lasts="2 rounds", to_hit=3)
    await game.gm("effect add", name="fuse", lasts="1 round")
    assert "needs 10" in await game.ann("battle hero", action="attack")
    said = await game.gm("battle pass")
    assert "fuse ends" in said
    assert "fury ends" not in said
    assert "fury ends for Brunn, Pip" in await next_round(game)
    assert "needs 13" in await game.ann("battle hero", action="attack")


async def test_a_battle_that_was_fought_takes_a_turn(game):
    await mage(game)
    await game.ann("cast", spell="shield")
    await game.gm("battle end")
    [shield] = (await party(game))["Ysolde"]["effects"]
    assert shield["seconds"] == 600


async def test_the_silenced_cast_nothing(game):
    await mage(game)
    await champion(game, SHAMAN, "defenders")
    await game.gm("battle pass")
    await game.gm("cast", spell="silence", character="Grak", target="Ysolde", faces="1")
    assert "Fireball" not in (await game.gm("battle pass")).buttons
    assert "silenced" in await game.ann.is_refused("battle hero", action="fireball")
