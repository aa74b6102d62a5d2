"""Heroes: their actions, their spells and their standing orders."""

import pytest

from tests.cogs.battle.helpers import forces, start


async def hero(game, name, *sheet, side="attackers", spells=None, **options):
    await game.gm.add(name, *sheet, **options)
    return await game.gm(
        "battle join", side=side, character=name, **({"spells": spells} if spells else {})
    )


async def test_a_fighter_has_an_attack_a_level_against_small_fry_only(game):
    await start(game)
    await game.gm("battle add", side="defenders", troops="10 gnolls")
    await hero(game, "Brunn", "fighter", 6, damage="1d8+1", bonus=1)
    await hero(game, "Osric", "cleric", 6)
    # THAC0 17 and +1 against AC 6 needs 10: 6 × 11 / 20 is three dice.
    said = await game.gm("battle hero", action="attack", faces="3 2 1")
    assert "3d8 (+1 each)" in said
    assert "**2** fall" in said
    await game.gm("undo")
    assert "Brunn attacks the gnolls (AC 5) · needs 11" in await game.gm(
        "battle hero", action="attack", target="gnolls"
    )
    assert "Osric attacks the bandits (AC 6) · needs 11" in await game.gm(
        "battle hero", action="attack"
    )


@pytest.mark.parametrize(
    ("calling", "level", "spells"),
    [
        ("magic-user", 1, {"missiles": 1}),
        ("elf", 2, {"missiles": 2}),
        ("magic-user", 5, {"fireball": 1, "missiles": 2}),
        ("cleric", 1, {}),
        ("cleric", 2, {"heal": 1}),
        ("cleric", 4, {"heal": 1, "bless": 2}),
        ("thief", 9, {}),
    ],
)
async def test_spells_by_class_and_level(game, calling, level, spells):
    await start(game)
    await hero(game, "Hero", calling, level)
    assert (await game.gm.export())["battle"]["heroes"][-1]["spells"] == spells


async def test_spells_are_counted_and_rejoining_gains_nothing(game):
    await start(game)
    await hero(game, "Ysolde", "magic-user", 6)
    assert "**20** fall · 80 bandits" in await game.gm("battle hero", action="fireball")
    await game.gm("battle leave", character="Ysolde")
    assert "Next: **dwarves**" in await game.gm("battle join", side="attackers", character="Ysolde")
    await game.gm("battle pass")
    await game.gm("battle pass")
    assert "no fireball left" in await game.gm.is_refused("battle hero", action="fireball")
    assert "**2** fall" in await game.gm("battle hero", action="missiles", faces="3 1 1")
    said = await game.gm(
        "battle join", side="attackers", character="Ysolde", spells="2 Fireballs and magic missile"
    )
    assert "2 fireball, 1 missile\n" in said
    assert "sleep" in await game.gm.is_refused(
        "battle join", side="attackers", character="Ysolde", spells="1 sleep"
    )


@pytest.mark.parametrize(("level", "dice"), [(5, "1d6"), (6, "3d6"), (11, "5d6")])
async def test_missiles_grow_with_level(game, level, dice):
    await start(game)
    await hero(game, f"Mage {level}", "magic-user", level)
    assert f"· {dice} (+1 each)" in await game.gm("battle hero", action="missiles")


async def test_the_unblessed_fall_first(game):
    await start(game, "25 dwarves", "20 bandits")
    await hero(game, "Osric", "cleric", 6)
    await game.gm("battle hero", action="bless")
    await game.gm("battle pass")
    await game.gm("battle attack", faces="6 6 6 6 1")
    assert (await forces(game))["dwarves"]["blessed"] == 20
    await game.gm("battle adjust", force="dwarves", count="-3")
    assert (await forces(game))["dwarves"]["blessed"] == 18


async def test_hit_points_are_the_partys(game):
    await start(game, first="defenders")
    await hero(game, "Osric", "cleric", 6, "3", 20)
    await game.gm("battle attack", target="Osric", count=10, faces="3 2")
    assert "**15**/20" in await game.gm("party show")
    await game.gm("battle pass")
    await game.gm("battle hero", action="heal", faces="6")
    assert "**20**/20" in await game.gm("party show")


async def test_a_hero_takes_the_first_order_that_applies(game):
    await start(game, "20 dwarves", "500 bandits")
    await game.gm("battle orders", force="bandits", hold=True)
    await hero(game, "Merrin", "elf", 1, spells="1 missiles, 2 bless, 2 heal, 1 fireball")
    await game.gm("party hp", name="Merrin", change="=5")
    for action in (
        "casts fireball",
        "casts **cure light wounds**",
        "blesses the dwarves",
        "casts missiles",
        "attacks the",
    ):
        said = await game.gm("battle play", until="round")
        assert f"Merrin {action}" in said.text.splitlines()[0]


async def test_troops_turn_on_heroes_as_the_enemy_thins(game):
    await start(game, "60 dwarves", "30 bandits", first="defenders")
    await hero(game, "Osric", "cleric", 6, hp=300)
    await hero(game, "Brunn", "fighter", 6, hp=400)

    async def attacks(dwarves):
        await game.gm("battle adjust", force="dwarves", count=f"={dwarves}")
        said = await game.gm("battle attack")
        await game.gm("undo")
        return [
            line.partition(" (")[0] for line in said.text.splitlines() if "bandits attack" in line
        ]

    assert await attacks(30) == ["30 bandits attack the dwarves"]
    assert await attacks(29) == ["15 bandits attack Brunn", "15 bandits attack the dwarves"]
    assert await attacks(0) == ["20 bandits attack Brunn", "10 bandits attack Osric"]


async def test_with_no_troops_to_attack_a_hero_strikes_the_weakest_hero_once(game):
    await start(game)
    await hero(game, "Brunn", "elf", 6)
    await hero(game, "Grim", side="defenders", hp=30)
    await hero(game, "Snik", side="defenders", hp=20)
    await game.gm("battle adjust", force="bandits", status="removed")
    game.dice.script = [20, 5]
    said = await game.gm("battle play", until="next")
    assert "Brunn attacks Snik" in said
    assert "Snik has **15**/20" in said


async def test_a_hero_follows_the_character(game):
    await start(game)
    await hero(game, "Brunn")
    await game.gm("battle orders", force="bandits", target="Brunn")
    await game.gm("party edit", name="Brunn", rename="Bran")
    said = await game.gm("battle show")
    assert "Next: **Bran**" in said
    assert "against Bran" in said.then
    await game.gm("party remove", name="Bran")
    said = await game.gm("battle show")
    assert "Next: **dwarves**" in said
    assert "Bran" not in said
    assert not said.then
