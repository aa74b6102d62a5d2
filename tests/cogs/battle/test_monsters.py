"""Breath, defences and powers among troops, and the defences of champions."""

import pytest

from tests.cogs.battle.helpers import champion, counts, forces, heroes, party, start, volleys


async def hp_of(game, name):
    return (await heroes(game))[name]["champion"]["foe"]["hp"]


@pytest.mark.parametrize(
    ("troops", "name"),
    [
        ("200 orcs led by a red dragon", "red dragon"),
        ("200 orcs and Smaug the red dragon", "Smaug"),
    ],
)
async def test_a_lone_monster_with_breath_comes_as_a_champion(game, troops, name):
    said = await start(game, troops)
    assert said.private
    assert "**40**/40" in said
    assert "40" not in said.then
    assert list(await forces(game)) == ["orcs", "bandits"]
    said = await game.gm.press(said.then, "Next")
    assert f"{name} breathes on the bandits · 20 kills" in said


async def test_a_force_breathes_a_fireball_each_three_times_however_it_is_split(game):
    await start(game, "3 red dragons", "1000 bandits and 10 ogres")
    said = await game.gm("battle attack", target="ogres", count=1)
    assert "1 red dragon breathes on the ogres · 20 kills\n**5** fall" in said
    assert "2 red dragons breathe on the bandits · 40 kills" in await game.gm("battle attack")
    for deed in ("breathe on the bandits · 60 kills",) * 2 + ("attack the bandits",):
        await game.gm("battle pass")
        assert f"3 red dragons {deed}" in await game.gm("battle attack")


async def test_a_third_of_some_hellhounds_breathe_and_the_rest_bite(game):
    await start(game, "12 hellhounds")
    said = await game.gm("battle attack")
    assert "4 hellhounds breathe on the bandits · 4 × 3d6" in said
    assert "8 hellhounds attack the bandits" in said


async def test_a_force_breathes_on_a_hero_with_its_average_hit_points(game):
    await game.ann.add("Brunn", hp=100)
    await start(game, "2 red dragons", "the party")
    await game.gm("battle attack", faces="1 20")
    assert (await party(game))["Brunn"]["hp"] == 100 - 40 - 20


@pytest.mark.parametrize("formation", ["mass", "by-unit"])
@pytest.mark.parametrize(
    ("breather", "target", "kills"),
    [
        ("red dragon", "fire giants", 0),
        ("red dragon", "red dragons", 10),
        ("red dragon", "mummies", 10),
        ("white dragon", "black puddings", 0),
        ("sea dragon", "skeletons", 0),
        ("gorgon", "gargoyles", 20),
    ],
)
async def test_troops_defences_hold_against_breath(game, breather, target, kills, formation):
    await start(game, breather, f"50 {target}", formation=formation)
    assert (f"· {kills} kills" if kills else "· **immune**") in await game.gm(
        "battle hero", action="breath"
    )


@pytest.mark.parametrize(
    ("spell", "target", "told"),
    [
        ("fireball", "fire giants", "**immune**"),
        ("fireball", "red dragons", "10 kills"),
        ("fireball", "black puddings", "20 kills"),
        ("lightning bolt", "black puddings", "**immune**"),
        ("lightning bolt", "gelatinous cubes", "**immune**"),
        ("magic missile", "black puddings", "**immune**"),
        ("magic missile", "gargoyles", "3d6 (+1 each)"),
    ],
)
async def test_troops_defences_hold_against_spells(game, spell, target, told):
    await game.ann.add("Ysolde", "magic-user", 6)
    await start(game, "the party", f"50 {target}")
    assert f"at the {target} · {told}" in await game.ann("cast", spell=spell)


@pytest.mark.parametrize(
    ("name", "faces", "taken"),
    [("fire giant", "", 0), ("red dragon", "", 18), ("mummy", " 1", 18), ("ogre, hp 50", " 1", 36)],
)
async def test_a_champions_defences_hold_against_a_fireball_of_36(game, name, faces, taken):
    await game.ann.add("Ysolde", "magic-user", 6)
    await start(game, "the party")
    await champion(game, name, "defenders")
    had = await hp_of(game, name := name.partition(",")[0])
    await game.ann("battle hero", action="fireball", target=name, faces="6 6 6 6 6 6" + faces)
    assert had - await hp_of(game, name) == taken


async def test_a_dragon_saves_its_breath_for_those_who_burn(game):
    await start(game, "red dragon", "50 fire giants and 9 orcs")
    assert "breathes on the orcs" in await game.gm("battle play", until="next")
    await game.gm("battle pass")
    assert "attacks the fire giants" in await game.gm("battle play", until="next")


async def test_peasants_cannot_harm_gargoyles_and_are_told_why(game):
    await start(game, "200 peasants, AC 9", "8 gargoyles")
    said = await game.gm("battle attack")
    assert said.text.startswith("200 peasants attack the gargoyles · **immune**\n-# Only magic")
    assert "`/battle adjust force:peasants weapon:magic`" in said
    assert (await counts(game))["gargoyles"] == 8


@pytest.mark.parametrize(
    ("target", "harmful"),
    [
        ("gargoyles", {"magic"}),
        ("werewolves", {"silver", "magic"}),
        ("black puddings", {"fire"}),
        ("fire giants", {"plain", "silver", "magic"}),
    ],
)
async def test_a_forces_weapon_decides_whom_it_harms(game, target, harmful):
    await start(game, "200 bandits", f"8 {target}")
    for weapon in ("plain", "silver", "magic", "fire"):
        await game.gm("battle adjust", force="bandits", weapon=weapon)
        assert ("**immune**" not in await game.gm("battle attack")) == (weapon in harmful)
        await game.gm("undo")


async def test_silver_does_half_to_wraiths_and_giants_strike_as_magic(game):
    await start(game, "40 bandits and 20 hill giants", "50 wraiths")
    await game.gm("battle adjust", force="bandits", weapon="silver")
    said = await game.gm("battle attack", faces="6 " * 8)
    assert "they take only half: 4 kills" in said
    assert "**1** falls" in said
    assert "only half" not in await game.gm("battle attack")
    assert (await counts(game))["wraiths"] < 49


async def test_standing_orders_pick_another_target(game):
    await game.ann.add("Brunn")
    await start(game, "200 bandits and the party", "80 gargoyles and 9 orcs")
    await champion(game, "wight", "defenders")
    await game.gm("battle orders", force="orcs", behind=True)
    await game.gm("battle orders", force="bandits", target="gargoyles")
    assert volleys(await game.ann("battle play", until="next")) == ["Brunn attacks the orcs"]
    assert volleys(await game.gm("battle attack")) == ["200 bandits attack the orcs"]
    await game.gm("undo")
    assert "attack wight · **immune**" in await game.gm("battle attack", target="wight")


async def test_a_hero_needs_the_right_weapon_against_troops_too(game):
    await game.ann.add("Brunn")
    await start(game, "the party", "8 gargoyles")
    said = await game.ann("battle hero", action="attack")
    assert "**immune**" in said
    assert "`/party edit name:Brunn damage:sword +1`" in said
    await game.gm("undo")
    await game.ann("party edit", name="Brunn", damage="sword +1")
    assert "**immune**" not in await game.ann("battle hero", action="attack")


async def test_a_battle_in_which_neither_side_can_harm_the_other_ends_at_once(game):
    await start(game, "20 werewolves", "20 shriekers and 9 yellow moulds")
    said = await game.gm("battle play", until="end")
    assert "**Neither side can harm the other**" in said
    assert await counts(game) == {"werewolves": 20, "shriekers": 0, "yellow moulds": 9}
    assert "neither side can harm" in await game.gm.is_refused("battle attack")
    assert "Next: " in await game.gm("battle adjust", force="werewolves", weapon="fire")
    sides = {"attackers": "9 werewolves", "defenders": "9 yellow moulds"}
    assert "Stalemate 100%" in await game.gm("battle odds", **sides)
    await game.gm("battle end")
    assert "so it ends before the first blow" in await game.gm("battle start", **sides)


async def test_it_goes_on_while_anyone_has_a_spell_that_would_tell(game):
    await game.ann.add("Ysolde", "magic-user", 5)
    await game.ann("party edit", name="Ysolde", spells="fireball, lightning bolt")
    assert "Next: **Ysolde**" in await start(game, "the party", "90 green slimes")
    assert "Neither side" in await game.ann("battle hero", action="fireball")


@pytest.mark.parametrize(
    ("attackers", "defenders", "told"),
    [
        # HD 3 needs 12 against AC 6, which makes 9 hits for twenty, and HD 6 needs 9.
        ("20 wights", "100 bandits", "Energy drain · 9 hits → **9 kills**\n**9** fall"),
        ("20 spectres", "100 bandits", "12 hits → **12 kills**\n**12** fall"),
        ("20 spectres", "100 gnolls, AC 6", "12 hits → **24 kills**\n**12** fall"),
        ("50 carcass crawlers", "900 bandits", "200 hits · a save needs 13 → **120** put out"),
        ("20 carcass crawlers", "100 skeletons", "**immune**"),
        ("20 ghouls", "100 elves", "paralysis does not touch them"),
        ("20 ghouls", "100 hill giants", "paralysis does not touch them"),
    ],
)
async def test_powers_put_troops_out(game, attackers, defenders, told):
    await start(game, attackers, defenders)
    assert told in await game.gm("battle attack")


async def test_those_who_fail_are_out_whatever_their_size_and_only_other_hits_roll_damage(game):
    await start(game, "10 cockatrices", "20 ogres")
    said = await game.gm("battle attack", faces="20 12 11 1 1  6 3")
    assert "5 hits · a save needs 12\n🎲 **20 12** ~~11 1 1~~ → **3** put out" in said
    [_, ogres] = (await forces(game)).values()
    assert (ogres["count"], ogres["wounds"]) == (17, 1)


async def test_a_champions_powers_work_on_troops(game):
    await start(game)
    await champion(game, "wight")
    assert "1 hit → **1 kill**" in await game.gm("battle hero", action="attack", faces="20")


@pytest.mark.parametrize(
    ("attackers", "first"), [("9 zombies", "defenders"), ("9 pit vipers", "attackers")]
)
async def test_some_kinds_always_lose_initiative_or_win_it(game, attackers, first):
    said = await game.gm("battle start", attackers=attackers, defenders="9 orcs")
    assert f"**Round 1** · {first} first" in said
    assert "Initiative 🎲" not in said


async def test_a_troll_that_a_fireball_fells_stays_dead(game):
    await game.ann.add("Ysolde", "magic-user", 6)
    await start(game, "the party")
    await champion(game, "troll", "defenders")
    said = await game.ann("battle hero", action="fireball", target="troll", faces="6 " * 6 + "1")
    assert "troll **dead**" in said
    assert "rise again" not in said
