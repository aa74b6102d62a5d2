"""Real spells in a skirmish, which work if the caster's die does."""

from tests.cogs.magic.helpers import foes
from tests.cogs.skirmish.helpers import begin, hit_points, line_of, resolve, seconds_left
from tests.simulation import typed


async def test_sleep_is_declared_and_then_stops_the_blows_that_come_after_it(game):
    await begin(game)
    await game.bob.is_refused("cast", spell="sleep", faces="1 1")
    assert "Ysolde declared **sleep**" in await game.bob("cast", spell="sleep")
    assert await foes(game, "status") == ["standing"] * 3

    said = await resolve(game, "20 12 9 20 8 1 1 2 2 2 2")
    assert "2 orcs fall **asleep**" in said
    assert "asleep before acting" in line_of(said, "orc 1")
    assert await hit_points(game) == [16, 8, 4, 4, 4]
    assert await seconds_left(game, "foes") == [8 * 600 - 10, 8 * 600 - 10, None]

    await game.gm("undo")
    assert "sleep fails" in line_of(await resolve(game, "20 17 20 20 20"), "Ysolde")
    await game.gm("undo")
    assert "spoiled" in line_of(await resolve(game, "20 8 20 9 20"), "Ysolde")
    assert await foes(game, "status") == ["standing"] * 3


async def test_the_spell_button_offers_what_is_left_and_declares_it_at_a_target(game):
    said = await begin(game)
    await game.bob("party edit", name="Ysolde", spells="sleep, magic missile")
    offer = await game.bob.press(said, "Spell")
    assert set(offer.choices) == {"Sleep", "Magic missile"}
    assert (await game.ann.press(said, "Spell")).refused
    assert "Ysolde declared **sleep**" in await game.bob.choose(offer, "Sleep")

    whom = await game.bob.choose(offer, "Magic missile")
    assert "declared **magic missile**" in await game.bob.choose(whom, "orc 3")
    said = await resolve(game, "20 2 20 20 20 1")
    assert await hit_points(game) == [20, 8, 4, 4, 2]
    assert list((await game.bob.press(said, "Spell")).choices) == ["Sleep"]


async def test_a_blessing_adds_one_to_hit_and_damage_and_outlasts_the_skirmish(game):
    await begin(game, "1 orc, hp 30")
    await game.bob("cast", spell="bless", scroll=True)
    await resolve(game, "20 5 20")
    assert "5 + 6 = **11** damage" in line_of(await resolve(game, "16 20 20"), "Brunn")
    await game.gm("skirmish end")
    assert await seconds_left(game, "party") == [5 * 600] * 2


async def test_a_spell_whose_target_has_dropped_finds_another(game):
    await begin(game)
    await game.bob("cast", spell="magic-missile", target="orc 1")
    await resolve(game, "12 5 20 20 20 1")
    assert await hit_points(game) == [20, 8, 0, 2, 4]


async def test_turning_is_rolled_at_once_and_is_the_clerics_round(game):
    await game.cal.add("Osric", "cleric")
    await begin(game, "3 skeletons")
    await game.cal("turn-undead", faces="6 6 1 1")
    assert await foes(game, "status") == ["fled", "fled", "standing"]
    assert "No die: Osric" in await resolve(game, "20 20 20")


async def test_the_turn_button_is_the_clerics_whole_round(game):
    await game.cal.add("Osric", "cleric", level=2)
    assert "Turn undead" not in (await begin(game, "1 orc, hp 30")).buttons
    await game.gm("foes add", troops="3 zombies")
    said = await game.gm("skirmish show")
    assert "no cleric" in await game.ann.press(said, "Turn undead")

    game.dice.script = [3, 4, 1, 1]
    turned = await game.cal.press(said, "Turn undead")
    assert "zombie 1 is **turned**" in turned
    assert "yet to declare: Brunn, Ysolde" in turned
    for label in ("Turn undead", "Melee"):
        assert "takes the round" in await game.cal.press(said, label)
    assert "takes the round" in await game.cal.is_refused("cast", spell="cure")

    said = await resolve(game, "20 20 20 20 20")
    assert not (await game.cal.press(said, "Turn undead")).refused


async def test_cure_asks_whom_and_reaches_someone_who_is_down(game):
    await game.gm("table settings", death="down")
    await game.cal.add("Osric", "cleric", level=2)
    said = await begin(game, "1 orc")
    await game.gm("party hp", name="Brunn", change="-1")
    await game.gm("party hp", name="Ysolde", change="=0")
    asked = await game.cal.choose(await game.cal.press(said, "Spell"), "Cure light wounds")
    assert list(asked.choices) == ["Ysolde", "Brunn"]
    assert "**cure light wounds** at Ysolde" in await game.cal.choose(asked, "Ysolde")
    await resolve(game, "5 20 20 3")
    assert await hit_points(game) == [10, 19, 4, 4]


async def test_a_round_too_long_to_tell_still_tells_its_spells(game):
    party = "\n".join(
        ["name,class,level,ac,hp", *(f"{number:*>40},fighter,1,5,30" for number in range(48))]
    )
    await begin(game, "40 ghouls, 20 orcs")
    await game.gm("party import", file=("party.csv", party.encode()))
    await game.bob("cast", spell="sleep")
    said = await resolve(game, typed([20, 15, *[20] * 188, 2, 3]))
    assert "dice.txt" in said.files
    assert "5 orcs fall **asleep**" in said


async def test_whoever_has_the_casters_die_strikes_before_the_spell_is_told(game):
    await begin(game, "1 orc")
    await game.bob("cast", spell="magic-missile")
    said = await resolve(game, "20 9 9 6")
    assert said.text.index("damage to Brunn") < said.text.index("the spell works")
    assert await hit_points(game) == [16, 8, 0]


async def test_a_missile_is_declared_at_the_one_foe_that_was_chosen(game):
    offer = await game.bob.press(await begin(game), "Spell")
    said = await game.bob.choose(await game.bob.choose(offer, "Magic missile"), "orc 3")
    assert "Ysolde declared **magic missile** at orc 3 ·" in said
    assert "**magic missile** at orc 3\n" in (await game.gm("skirmish show")).text + "\n"


async def test_a_declared_spell_tells_its_chance(game):
    await begin(game)
    assert "a d20 of 16 or under (80%)" in await game.bob("cast", spell="sleep")


async def test_each_game_points_to_the_one_that_is_on(game):
    assert "/battle start" in await game.gm.is_refused("battle show")
    await begin(game)
    for command in ("fight show", "battle show"):
        assert "/skirmish show" in await game.gm.is_refused(command)
    await game.gm("skirmish end")
    await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    assert "/battle show" in await game.gm.is_refused("skirmish resolve")
    assert "bandits" in await game.bob.suggest("cast", "target", "ban")


async def test_one_who_falls_to_a_crowd_is_named_on_the_board(game):
    await begin(game, "8 orcs")
    said = await resolve(game, "20 20 " + "13 " * 8)
    assert "Ysolde **dead**" in said.text.partition("\n> ")[2]


async def test_a_crowds_blow_is_told_before_the_spell_that_came_after_it(game):
    await begin(game, "4 orcs")
    await game.bob("cast", spell="sleep")
    text = (await resolve(game, "20 6 12 2 2 2 8 8 1 1 1 1")).text
    assert text.index("**Hit** Brunn") < text.index("fall **asleep**")
