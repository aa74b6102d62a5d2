"""Each spell that the bot plays out, with the book's figures, and what casting spends."""

import pytest

from tests.cogs.combat.helpers import exported, turns_left
from tests.cogs.magic.helpers import foes


async def duel(game, foes="1 bandit, hp 30"):
    """A magic-user 6 is AC 9, and saves against spells on 12. The bandit does on 15."""
    await game.ann.add("Nim", "magic-user", level=6, hp=40)
    await game.gm("foes add", troops=foes)


async def scroll(game, spell, **options):
    return await game.ann("cast", spell=spell, scroll=True, **options)


async def effects(game, name="Nim"):
    return {one["name"]: one.get("seconds") for one in (await exported(game, name))["effects"]}


@pytest.mark.parametrize(
    ("spell", "faces", "status", "turns"),
    [
        ("hold person", "16", "paralysed", 6),
        ("hold monster", "16", "paralysed", 12),
        ("charm person", "14", "charmed", None),
        ("charm monster", "14", "charmed", None),
        ("web", "3 4", "webbed", 7),
        ("light", "14", "blind", 12),
        ("continual darkness", "14", "blind", None),
        ("cause fear", "14", "afraid", 2),
        ("blight", "14", "standing", 6),
        ("silence", "14", "standing", 12),
    ],
)
async def test_a_spell_that_takes_hold_of_one_foe(game, spell, faces, status, turns):
    await duel(game)
    await scroll(game, spell, target="bandit", level=6, faces=faces)
    bandit = await exported(game, "bandit 1")
    assert (bandit["status"], turns_left(bandit)) == (status, [turns])


@pytest.mark.parametrize(
    ("spell", "faces", "status"),
    [
        ("finger of death", "11", "dead"),
        ("finger of death", "12", "standing"),
        ("disintegrate", "11", "dead"),
        ("death spell", "1 1 1 1 11", "dead"),
        ("flesh to stone", "13", "petrified"),
        ("flesh to stone", "14", "standing"),
    ],
)
async def test_a_spell_that_a_save_negates(game, spell, faces, status):
    await duel(game, "1 orc")
    await scroll(game, spell, target="orc", faces=faces)
    assert await foes(game, "status") == [status]


async def test_hold_person_takes_a_d4_of_persons_and_no_others(game):
    await duel(game, "4 orcs, 1 wolf, 1 ghoul")
    said = await scroll(game, "hold person", target="foes", faces="3 15 16 1")
    assert await foes(game, "status") == ["paralysed", "standing", "paralysed", *["standing"] * 3]
    assert "ghoul 1 is **immune**" in said


async def test_a_web_holds_four_and_a_giant_for_two_rounds(game):
    await duel(game, "1 hill giant, 5 orcs")
    await scroll(game, "web", faces="1 1")
    assert await foes(game, "status") == ["webbed"] * 4 + ["standing"] * 2
    assert await effects(game, "hill giant 1") == {"web": 20}


async def test_the_death_spell_spares_the_undead_and_eight_hit_dice(game):
    await duel(game, "1 hill giant, 1 wight, 3 ogres")
    await scroll(game, "death spell", faces="2 2 2 3 1 1")
    assert await foes(game, "status") == ["standing", "standing", "dead", "dead", "standing"]


async def test_shield_and_protection_from_evil_make_better_armour_and_saves(game):
    await duel(game)
    await scroll(game, "shield")
    assert "(AC 4)" in await game.gm("thac0", attacker="bandit", target="Nim", faces="2")
    assert "(AC 2)" in await game.gm(
        "thac0", attacker="bandit", target="Nim", missile=True, faces="2"
    )
    await scroll(game, "protection from evil")
    assert "(AC 3)" in await game.gm("thac0", attacker="bandit", target="Nim", faces="2")
    assert "needs 11" in await game.ann("save", against="spells")


async def test_protection_keeps_off_the_enchanted_until_they_are_attacked(game):
    await duel(game, "1 gargoyle")
    await scroll(game, "protection from evil")
    blow = {"attacker": "gargoyle", "target": "Nim", "attacks": 1, "faces": "20 3"}
    assert "**immune**" in await game.gm("thac0", **blow)
    await game.ann("thac0", target="gargoyle", faces="2")
    assert "**37**/40" in await game.gm("thac0", **blow)


async def test_ordinary_missiles_do_not_pass_the_protection(game):
    await duel(game)
    await scroll(game, "protection from normal missiles")
    said = await game.gm("thac0", attacker="bandit", target="Nim", missile=True, faces="20 6")
    assert "**immune**" in said


@pytest.mark.parametrize("element", ["fire", "cold"])
async def test_resistance_is_two_on_the_save_and_one_off_each_die(game, element):
    await duel(game)
    await scroll(game, f"resist {element}")
    said = await game.gm(
        "save", against="spells", who="Nim", damage=f"3d6 {element}", faces="6 6 6 9"
    )
    assert "needs 10" in said
    assert "takes 15" in said


async def test_haste_doubles_attacks_and_striking_adds_a_magic_die(game):
    await duel(game, "1 gargoyle, hp 30")
    await scroll(game, "haste")
    await scroll(game, "striking")
    said = await game.ann("thac0", target="gargoyle", faces="20 20 1 2 3 4")
    assert "haste: Nim · striking: Nim" in said
    assert await foes(game, "hp") == [20]
    assert await effects(game) == {"haste": 1800, "striking": 600}


async def test_each_attack_destroys_a_mirror_image(game):
    await duel(game, "1 ghoul")
    await scroll(game, "mirror image", faces="2")
    said = await game.gm("thac0", attacker="ghoul", target="Nim", faces="2")
    assert "2 mirror images of Nim vanish" in said
    assert await effects(game) == {}


@pytest.mark.parametrize(
    "act",
    [
        ("thac0", {"target": "bandit"}),
        ("cast", {"spell": "shield"}),
        ("strike", {"target": "bandit"}),
    ],
)
async def test_invisibility_ends_with_an_attack_or_a_spell(game, act):
    await duel(game)
    await scroll(game, "invisibility")
    assert await effects(game) == {"invisibility": None}
    await game.ann(act[0], **act[1])
    assert "invisibility" not in await effects(game)


async def test_the_silenced_cannot_cast(game):
    await duel(game)
    await game.gm("cast", spell="silence", character="bandit", target="Nim", faces="1")
    assert "silenced" in await game.ann.is_refused("cast", spell="shield")


async def test_dispel_magic_may_fail_against_a_higher_caster(game):
    await duel(game)
    await game.gm("cast", spell="blight", character="bandit", level=10, faces="1")
    assert "blight stays on Nim · 20% 🎲 20" in await scroll(game, "dispel magic", faces="20")
    assert "blight ends for Nim" in await scroll(game, "dispel magic", faces="21")


async def test_light_shines_for_its_time_and_darkness_cancels_it(game):
    await duel(game)
    await scroll(game, "light")
    assert turns_left({"effects": (await game.gm.export())["timers"]}) == [12]
    assert "light ends" in await scroll(game, "darkness")
    assert (await game.gm.export())["timers"] == []


async def test_wounds_are_caused_by_touch_and_cured_by_the_dice(game):
    await duel(game)
    await scroll(game, "cause serious wounds", target="bandit", faces="19 3 4")
    assert await foes(game, "hp") == [21]
    await game.gm("cast", spell="cure serious wounds", target="bandit", faces="1 2")
    assert await foes(game, "hp") == [26]


async def test_the_dead_the_petrified_and_the_poisoned_can_be_brought_back(game):
    await duel(game, "1 pit viper, 1 wight")
    await game.bob.add("Brunn")
    await game.gm("thac0", attacker="pit viper", target="Brunn", faces="20 1 1")
    assert "Brunn has **1**/10" in await scroll(game, "neutralize poison")
    await game.gm("party status", name="Brunn", status="petrified")
    assert "Brunn has **1**/10" in await scroll(game, "stone to flesh")
    await game.gm("party status", name="Brunn", status="dead")
    await game.ann.is_refused("cast", spell="neutralize poison", scroll=True)
    assert "**weak**" in await scroll(game, "raise dead")
    assert await effects(game, "Brunn") == {"weakness": 14 * 86_400}
    assert "**dead**" in await scroll(game, "raise dead", target="wight", faces="1")


async def test_any_other_spell_is_announced_and_timed(game):
    await duel(game)
    said = await game.ann("cast", spell="fly", faces="3")
    assert "= **9** turns" in said
    assert "Range: touch" in said
    assert await effects(game) == {"fly": 9 * 600}


async def test_a_spell_of_another_book_is_cast_as_typed(game):
    await duel(game)
    await game.ann("party edit", name="Nim", spells="cone of cold, stinking cloud")
    await game.ann(
        "cast",
        spell="Cone of Cold",
        target="bandit",
        damage="2d4+2 cold",
        save="spells",
        faces="4 4 20",
    )
    await game.ann(
        "cast", spell="stinking cloud", target="bandit", save="poison", lasts="3 rounds", faces="1"
    )
    assert await foes(game, "hp") == [25]
    assert await effects(game, "bandit 1") == {"stinking cloud": 30}
    await game.ann.is_refused("cast", spell="cone of cold")


async def test_slots_limit_a_caster_with_no_list_until_a_rest(game):
    await game.ann.add("Nim", "magic-user")
    assert "scroll:True" in await game.ann.is_refused("cast", spell="fireball")
    await game.ann("cast", spell="shield")
    assert "Left: 1st ×0" in await game.ann("party show", name="Nim")
    await game.ann.is_refused("cast", spell="sleep")
    await game.gm("rest")
    await game.ann("cast", spell="sleep")


async def test_a_list_limits_anyone_and_a_cleric_may_reverse_it(game):
    await game.ann.add("Brunn")
    await game.ann("party edit", name="Brunn", spells="cure light wounds, web x2")
    for spell in ("cause light wounds", "web", "web"):
        await game.ann("cast", spell=spell)
    for spell in ("cause light wounds", "web", "sleep"):
        await game.ann.is_refused("cast", spell=spell)
    assert "Left: none" in await game.ann("party show", name="Brunn")
