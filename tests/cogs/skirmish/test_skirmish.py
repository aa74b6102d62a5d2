"""`/skirmish`: everyone declares, and one throw of d20s settles the round."""

import re

from tests.cogs.skirmish.helpers import begin, hit_points, line_of, resolve
from tests.simulation import PUBLISHED, typed


async def test_the_posts_round(game):
    await game.gm.add("wizard", "magic-user", abilities="INT 16")
    await game.gm.add("fighter", ac="5", abilities="STR 15")
    await game.gm.add("thief", "thief", ac="7", abilities="DEX 15")
    await game.gm("skirmish start", foes="3 orcs, hp 20")
    await game.gm("strike", character="wizard", action="spell", target="orc 1", damage="4")
    rolls = {row["who"]: row["roll"] for row in PUBLISHED["strike_round"]}
    added = ["wizard", "fighter", "thief", "orc 1", "orc 2", "orc 3"]
    said = await resolve(game, typed(rolls[name] for name in added))

    outcomes = {
        "miss": "**Miss**",
        "spell works": "**Hit** · the spell works · 4 + 2 = **6** damage",
        "hit": "**Hit** = **4** damage",
        "hit unless armour is 5 or more": "**Hit** = **4** damage",
        "hit unless armour is 3 or more": "**Blocked** by fighter's armour 4",
    }
    for row, line in zip(PUBLISHED["strike_round"], said.text.splitlines()[1:7], strict=True):
        mark = "~~" if row["result"] == "miss" else "**"
        side = "over" if row["result"] == "miss" else "under"
        start = f"{mark}{row['roll']}{mark} {row['who']} ({side} {row['score']})"
        assert line.startswith(f"{start} → {outcomes[row['result']]}")


async def test_a_caster_who_is_hit_first_loses_the_spell(game):
    await begin(game, "2 orcs")
    await game.bob("strike", action="spell", target="orcs", damage="1d6")
    assert "spoiled" in line_of(await resolve(game, "20 8 20 9"), "Ysolde")
    assert await hit_points(game) == [20, 4, 4, 4]

    await game.gm("undo")
    said = await resolve(game, "20 9 20 9")
    assert "= **4** damage each to orc 1, orc 2, all **down**" in said
    assert await hit_points(game) == [20, 4, 0, 0]


async def test_who_drops_first_loses_the_blow_and_equal_dice_fell_each_other(game):
    await game.ann.add("Brunn", hp=4, abilities="STR 15", damage="1d8")
    await game.gm("skirmish start", foes="1 orc")
    said = await resolve(game, "8 9")
    assert "dropped before acting" in line_of(said, "Brunn")
    assert "The foes win" in said
    await game.gm.is_refused("skirmish resolve")

    await game.gm("undo")
    assert "Nobody is left standing" in await resolve(game, "9 9")
    assert await hit_points(game) == [0, 0]

    await game.gm("undo")
    await game.gm("table settings", strike_ties="lighter")
    await resolve(game, "9 9")
    assert await hit_points(game) == [0, 4]


async def test_a_blow_whose_target_has_dropped_goes_to_the_first_standing_enemy(game):
    await begin(game)
    await game.ann("strike", target="orc 2", attacks=2)
    await game.bob("strike", action="other")
    said = await resolve(game, "12 11 20 20 20")
    assert "No die: Ysolde" in said
    assert await hit_points(game) == [20, 8, 0, 0, 4]

    await game.gm("undo")
    await game.cal.add("Pip", hp=1)
    await game.gm("strike", character="orcs", target="Pip")
    await resolve(game, "20 20 20 9 8 20")
    assert (await hit_points(game))[:3] == [16, 8, 0]
    await resolve(game, "20 20 20 7 6 5")
    assert (await hit_points(game))[:3] == [4, 8, 0]


async def test_an_attack_stands_and_a_spell_does_not(game):
    await begin(game, "2 orcs, hp 30")
    await game.ann("strike", target="orc 2", edge="advantage")
    await game.gm("party hp", name="Brunn", change="=5")
    await game.bob("strike", action="spell", target="Brunn", damage="1d6")
    said = await resolve(game, "18 12 11 20 20")
    assert "= **5** hp to Brunn" in line_of(said, "Ysolde")
    assert "Round 2 · yet to declare: Ysolde" in said
    assert await hit_points(game) == [10, 8, 30, 24]

    await resolve(game, "5 13 10 20 20")
    assert await hit_points(game) == [10, 8, 26, 17]


async def test_the_rear_rank_is_passed_over_and_the_absent_roll_nothing(game):
    await begin(game, "4 orcs")
    await game.cal.add("Pip")
    await game.gm("party edit", name="Pip", away=True)
    await game.gm("party edit", name="Ysolde", behind=True)
    await game.gm("foes status", name="orc 1", status="asleep")
    await game.gm("foes status", name="orc 2", status="fled")
    await game.cal.is_refused("strike", target="orc")
    await game.ann.is_refused("strike", target="orc 2")
    await game.gm.is_refused("strike", character="orc 1")
    await game.gm("strike", character="orcs", target="party")
    await resolve(game, "4 20 9 8")
    assert await hit_points(game) == [12, 8, 10, 4, 4, 0, 4]


async def test_buttons_declare_and_one_resolve_is_one_round_across_a_restart(game):
    said = await begin(game, "3 orcs, hp 30")
    before = await hit_points(game)
    assert "yet to declare: Brunn, Ysolde" in said
    assert "yet to declare: Ysolde" in await game.ann.press(said, "Melee")
    assert "all have orders" in await game.bob("strike", action="spell")
    assert (await game.cal.press(said, "Melee")).refused
    assert (await game.ann.press(said, "Resolve")).refused

    await game.restart()
    game.dice.script = [12, 13, 9, 8, 7]
    played = await game.gm.press(said, "Resolve")
    assert "the spell works" in played
    assert "out of date" in await game.gm.press(said, "Resolve")
    assert "out of date" in await game.ann.press(said, "Missile")
    assert (await game.gm.export())["skirmish"]["round"] == 2
    assert await hit_points(game) == [12, 4, 24, 30, 30]

    await game.gm.press(played, "Undo")
    assert await hit_points(game) == before
    assert "Round 1 · all have orders" in await game.ann("skirmish show")
    await game.gm("skirmish end")
    assert (await game.gm.export())["skirmish"] is None


async def test_some_strikes_resolve_at_once_even_in_a_skirmish(game):
    await begin(game)
    before = await game.gm.export()
    assert "**Hit**" in await game.ann("strike", score=12, faces="11")
    assert "**Hit**" in await game.ann("strike", target="orc", secret=True, faces="11")
    await game.ann.is_refused("strike", target="orc", faces="11")
    await game.ann.is_refused("strike", character="orc 1")
    assert await game.gm.export() == before


async def test_morale_is_rolled_at_the_first_death_and_at_half(game):
    await begin(game, "4 orcs")
    assert "Morale" not in await resolve(game, "20 20 20 20 20 20")
    held = await resolve(game, "9 20 20 20 20 20 3 3")
    assert "Morale (first death)" in held
    assert "they hold" in held
    assert "Morale" not in await resolve(game, "20 20 20 20 20")
    said = await resolve(game, "9 20 20 20 20 4 3")
    assert "Morale (half down)" in said
    assert "The party wins" in said


async def test_a_check_that_the_gm_typed_is_not_rolled_again(game):
    await begin(game, "4 orcs")
    await game.gm("foes hp", name="orc 1", change="=0")
    await game.gm("morale", faces="1 1")
    assert "Morale" not in await resolve(game, "20 20 20 20 20")


async def test_fifty_characters_against_sixty_foes_lose_no_die(game):
    rows = [f"{f'{number:02}':*>40},fighter,1,5,30" for number in range(50)]
    party = "\n".join(["name,class,level,ac,hp", *rows]).encode()
    await game.gm("party import", file=("party.csv", party))
    await game.gm("skirmish start", foes=f"60 {'x' * 40}, AC 6, ML 8")
    faces = [1 + number % 20 for number in range(110)]
    said = await resolve(game, typed(faces))

    whole = (await said.read("dice.txt")).decode()
    told = re.findall(r"^([\d ]+) .*→ |\(([\d ]+)\)", whole, re.MULTILINE)
    assert sorted(map(int, " ".join(map("".join, told)).split())) == sorted(faces)
    in_brief = " ".join(re.findall(r"\*\* 🎲 (.*)", said.text)).split()
    assert sorted(map(int, in_brief)) == sorted(faces)
    assert "Round 2" in await game.gm("skirmish show")


async def test_a_command_that_decides_the_skirmish_says_so(game):
    await game.ann.add("Brunn")
    await game.gm("skirmish start", foes="2 orcs")
    assert "decides" not in await game.gm("foes status", name="orc 1", status="asleep")
    assert "decides the skirmish" in await game.gm("foes status", name="orc 2", status="fled")
