"""The post's two battles, die for die."""

from tests.cogs.battle.helpers import counts
from tests.simulation import PUBLISHED, typed

THE_POSTS = {"attackers": "60 dwarves", "defenders": "100 bandits", "morale": "off"}


async def test_the_first_battle(game):
    await game.gm("battle start", **THE_POSTS, first="defenders", formation="whole-units")
    for volley in PUBLISHED["first_battle"]:
        said = await game.gm("battle attack", faces=typed(volley["faces"]))
        assert f"{volley['attackers']} {volley['force']} attack" in said
        assert f"· {volley['dice']}\n" in said
        assert f"**{volley['kills']}** fall · {volley['left']} " in said
    assert await counts(game) == {"dwarves": 8, "bandits": 84}


async def test_a_volley_looks_as_it_should(game):
    await game.gm("battle start", **THE_POSTS, first="defenders")
    said = await game.gm(
        "battle attack", faces=typed(reversed(PUBLISHED["first_battle"][0]["faces"]))
    )
    assert said.text.startswith(
        "100 bandits attack the dwarves (AC 4) · 25d6\n"
        "🎲 **6 6 6 6 6 6 5 5 5 5 5 4 4 4 4 4** · **3+1** **3+1** **2+2** **2+2** · ~~2~~\n"
        "**20** fall · 40 dwarves stand\n"
    )
    assert "entered by hand" in said
    assert list(said.buttons) == ["Next", "Play round", "Odds", "Undo"]


async def volley_of(game, attackers, force, blessed=0, faces=None):
    enemy = "200 bandits" if force == "dwarves" else "200 dwarves"
    await game.gm(
        "battle start",
        attackers=f"{attackers} {force}",
        defenders=enemy,
        first="attackers",
        morale="off",
    )
    for cleric in ("Osric", "Wulfrun")[: -(-blessed // 20)]:
        await game.gm("battle join", side="attackers", character=cleric)
        await game.gm("battle hero", action="bless", character=cleric)
    said = await game.gm("battle attack", **({"faces": typed(faces)} if faces else {}))
    await game.gm("battle end")
    await game.gm("rest")
    return said


async def test_every_volley_of_the_second_battle(game):
    for cleric in ("Osric", "Wulfrun"):
        await game.gm.add(cleric, "cleric", 6)
    for volley in PUBLISHED["second_battle"]:
        force, attackers, faces = volley["force"], volley["attackers"], volley["faces"]
        if "post_rolls" in volley:
            assert f"· {volley['dice']}\n" in await volley_of(
                game, attackers, force, volley["blessed"]
            )
            # So many as roll only the dice that the author did.
            attackers = {"8d6": 32, "5d8": 14}[volley["post_rolls"]]
            said = await volley_of(game, attackers, force, faces=faces)
        else:
            said = await volley_of(game, attackers, force, volley["blessed"], faces)
            assert f"· {volley['dice']}\n" in said
        assert f"**{volley['kills']}** fall" in said


async def test_bandits_against_a_hero(game):
    await game.gm.add("Brunn", hp=500)
    await game.gm("battle start", **THE_POSTS, first="defenders")
    await game.gm("battle join", side="attackers", character="Brunn")
    for swarm in PUBLISHED["bandits_against_a_hero"]:
        await game.gm("party edit", name="Brunn", ac=str(swarm["ac"]))
        said = await game.gm("battle attack", target="Brunn", count=swarm["attackers"])
        assert (
            f"{swarm['attackers']} bandits attack Brunn (AC {swarm['ac']}) · {swarm['dice']}\n"
            in said
        )


async def test_the_second_battle_is_set_up_in_seven_commands_and_fought_with_buttons(game):
    players = {"Brunn": game.ann, "Ysolde": game.bob, "Osric": game.cal}
    await game.ann.add("Brunn", "fighter", 6, "2", 38, damage="1d8+1", bonus=1)
    await game.bob.add("Ysolde", "magic-user", 6, "9", 16)
    await game.cal.add("Osric", "cleric", 6, "3", 27)
    await game.gm("battle start", **THE_POSTS, first="defenders")
    for player in players.values():
        said = await player("battle join", side="attackers")
    pressed = []
    while "Next" in said.buttons:
        seat = next((seat for name, seat in players.items() if f"Next: **{name}**" in said), None)
        offers = (
            label for label in ("Fireball", "Bless", "Missiles", "Attack") if label in said.buttons
        )
        pressed.append(next(offers) if seat else "Play round")
        said = await (seat or game.gm).press(said, pressed[-1])
        assert not said.refused, said
    assert " win** after " in said
    assert [pressed.count(spell) for spell in ("Fireball", "Bless", "Missiles")] == [1, 2, 2]
