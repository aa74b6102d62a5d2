"""`/foes`: numbered monsters, and one command for a whole group of them."""


async def foes(game, figure):
    return {foe["name"]: foe[figure] for foe in (await game.gm.export())["foes"]}


async def test_hit_points_are_as_given_else_four_a_die_else_rolled(game):
    await game.gm("foes add", troops="2 orcs, hp 5, 3")
    await game.gm("foes add", troops="1 Orc")
    await game.gm("foes add", troops="1 goblin")
    await game.gm("foes add", troops="1 ogre")
    game.dice.script, game.dice.really_rolled = [8, 7], True
    await game.gm("foes add", troops="1 wolf", rolled=True)
    assert await foes(game, "hp") == {
        "orc 1": 5,
        "orc 2": 3,
        "orc 3": 4,
        "goblin 1": 3,
        "ogre 1": 17,
        "wolf 1": 17,
    }


async def test_sleep_a_fireball_and_a_rush_are_one_command_each(game):
    await game.gm("foes add", troops="9 orcs, hp 12")
    await game.ann.add("Brunn", hp=50)
    await game.bob.add("Ysolde")
    await game.bob("party edit", name="Ysolde", behind=True)

    await game.gm("foes status", name="4 orcs", status="asleep")
    assert "#5-9 unhurt · #1-4 asleep" in await game.ann("foes show")
    assert "5 orcs" in await game.gm("swarm", attackers="orcs", target="party", faces="6 6 6")
    assert [one["hp"] < one["max_hp"] for one in (await game.gm.export())["party"]] == [True, False]

    await game.gm("foes status", name="orcs", status="standing")
    await game.bob("save", against="spells", who="orcs", damage="2d6", faces="6 4 20" + " 1" * 8)
    assert list((await foes(game, "hp")).values()) == [7] + [2] * 8


async def test_hit_points_are_changed_in_private_and_the_fallen_can_be_removed(game):
    await game.gm("foes add", troops="3 orcs")
    assert (await game.gm("foes hp", name="orc 1", change="=20")).private
    await game.gm("foes hp", name="orc 2-3", change="-9")
    assert await foes(game, "hp") == {"orc 1": 20, "orc 2": 0, "orc 3": 0}
    assert "is down" in await game.gm.is_refused("foes status", name="orc 2", status="standing")

    await game.gm("foes hp", name="orcs", change="=2")
    assert await foes(game, "hp") == {"orc 1": 2, "orc 2": 2, "orc 3": 2}

    await game.gm("foes hp", name="orc 2", change="-9")
    await game.gm("foes remove", name="orcs")
    assert "no foes" in await game.gm.is_refused("foes clear")


async def test_sixty_foes_with_the_longest_names_are_the_most_with_numbers(game):
    await game.gm("foes add", troops=f"60 {'x' * 35} mice, AC 9")
    assert "as a horde" in await game.gm("foes add", troops="1 orc")
    assert " 60 **4**" in await game.gm("foes show")
    await game.gm("foes clear")
    assert await foes(game, "hp") == {}
