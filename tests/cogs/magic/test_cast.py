"""`/cast`, whose spells take effect at once outside a skirmish."""

from tests.cogs.combat.helpers import turns_left
from tests.cogs.magic.helpers import foes, horde, party
from tests.simulation import typed


async def wizard_against(game, troops, level=1):
    await game.ann.add("Ysolde", "magic-user", level=level, hp=20)
    await game.gm("foes add", troops=troops)


async def test_sleep_takes_the_weakest_first_and_passes_over_the_undead(game):
    await wizard_against(game, "2 bugbears, 2 skeletons, 1 troll, 1 ogre, 3 kobolds")
    before = await game.gm.export()
    said = await game.ann("cast", spell="sleep", faces="4 4 1 2 3 4")
    assert "2d8 🎲 4 4 = **8** HD" in said
    assert "3 kobolds, bugbear 1 fall **asleep**\nFor 4d4 🎲 4 3 2 1 = **10** turns" in said
    assert "2 skeletons are **immune**\ntroll 1 is too strong" in said
    left = [turns_left(foe) for foe in (await game.gm.export())["foes"]]
    assert left == [[10], *[[]] * 5, [10], [10], [10]]

    await game.ann("undo")
    assert await game.gm.export() == before


async def test_sleep_takes_one_of_four_plus_one_whatever_the_dice(game):
    await wizard_against(game, "2 ogres")
    assert "ogre 1 falls **asleep**" in await game.ann("cast", spell="sleep", faces="1 1")
    assert await foes(game, "status") == ["asleep", "standing"]


async def test_missiles_never_miss_and_move_on_unless_one_foe_is_named(game):
    await wizard_against(game, "4 orcs", level=6)
    said = await game.ann("cast", spell="magic-missile", target="orcs", faces="3 1 1")
    assert "3d6+3 🎲 3 1 1 + 3 = **8** damage" in said.text.replace("(", "").replace(")", "")
    assert await foes(game, "hp") == [0, 0, 4, 4]
    await game.ann("cast", spell="magic-missile", target="orc 4", faces="6 6 6")
    assert await foes(game, "hp") == [0, 0, 4, 0]
    assert "already down" in await game.ann.is_refused(
        "cast", spell="sleep", target="orc 4", scroll=True
    )


async def test_a_fireball_is_a_die_a_level_and_a_save_halves_it(game):
    await wizard_against(game, "2 trolls", level=5)
    await game.gm("foes status", name="troll 2", status="asleep")
    said = await game.ann("cast", spell="fireball", target="trolls", faces="3 3 3 3 3 20 1")
    assert "= **15** damage" in said
    assert "27" not in said
    assert await foes(game, "hp") == [20, 12]
    assert await foes(game, "burnt") == [7, 15]
    await game.ann("cast", spell="lightning", scroll=True, level=1, faces="4 1 1")
    assert await foes(game, "hp") == [16, 8]
    assert await foes(game, "burnt") == [7, 15]


async def test_a_blast_catches_twenty_unless_the_gm_names_more(game):
    await wizard_against(game, "10000 orcs", level=5)
    dice = typed([6] * 5)
    said = await game.ann("cast", spell="fireball", faces=dice)
    assert "**20** fall · 9,980 orcs stand" in said
    await game.ann("cast", spell="lightning", scroll=True, target="all orcs", faces=dice)
    await game.gm("cast", spell="fireball", target="orcs", faces=dice)
    assert "only the GM" in await game.ann.is_refused(
        "cast", spell="fireball", target="21 orcs", scroll=True
    )
    await game.gm("cast", spell="fireball", target="940 orcs", faces=dice)
    await game.ann("cast", spell="sleep", faces="8 8")
    await game.ann("cast", spell="magic-missile", faces="1")
    assert await horde(game) == {
        ("standing", 0): 1000,
        ("asleep", 4): 16,
        ("standing", 2): 1,
        ("standing", 4): 8983,
    }


async def test_a_foe_casts_at_the_party_with_its_hit_dice_for_a_level(game):
    await game.bob.add("Brunn", level=5, hp=30)
    await wizard_against(game, "1 warlock, AC 9, HD 3")
    said = await game.gm("cast", spell="fireball", character="warlock", faces="2 2 2 20 1")
    assert "level 3" in said
    assert await party(game, "hp") == [27, 14]
    assert "Brunn is too strong" in await game.gm("cast", spell="sleep", character="warlock")
    assert await party(game, "status") == ["ok", "asleep"]
    assert "asleep" in await game.ann.is_refused("cast", spell="sleep")


async def test_a_secret_spell_changes_nothing_and_tells_of_nobody_falling(game):
    await wizard_against(game, "5 orcs", level=6)
    before = await game.gm.export()
    for spell in ("sleep", "magic-missile", "fireball", "web", "bless"):
        said = await game.ann("cast", spell=spell, secret=True, scroll=True)
        assert said.private
        assert not any(word in said for word in ("fall", "**down**", "wounded", "**asleep**"))
    assert await game.gm.export() == before


async def test_with_nobody_at_the_table_the_dice_are_still_rolled(game):
    assert "= **9** HD" in await game.ann("cast", spell="sleep", faces="4 5")
    assert "= **7** damage" in await game.ann("cast", spell="fireball", level=2, faces="3 4")
    assert "= **5** damage" in await game.ann("cast", spell="magic-missile", faces="4")


async def test_a_sleep_too_weak_for_anyone_says_so(game):
    await wizard_against(game, "2 bugbears")
    said = await game.ann("cast", spell="sleep", faces="1 1")
    assert "It takes nobody" in said
    assert "turns" not in said


async def test_sleepers_save_with_the_rest_of_their_kind(game):
    await wizard_against(game, "5 orcs, 1 ogre", level=5)
    await game.gm("foes status", name="orc 1-4", status="asleep")
    said = await game.ann("cast", spell="fireball", faces="2 2 2 2 2 1 1 1 1 1 20")
    assert "5 orcs · needs 16" in said
    assert await foes(game, "hp") == [0] * 5 + [12]


async def test_a_cure_goes_to_the_dying_then_the_paralysed_then_the_worst_hurt(game):
    await game.gm("table settings", edition="1e")
    for name in ("Brunn", "Pip", "Tam"):
        await game.bob.add(name, hp=20)
    await game.ann.add("Osric", "cleric", level=2)
    assert "not spent" in await game.ann.is_refused("cast", spell="cure")
    await game.gm("party hp", name="Brunn", change="=4")
    await game.gm("party status", name="Pip", status="paralysed")
    await game.gm("party hp", name="Tam", change="-22")
    assert "Tam has **5**/20 hp" in await game.ann("cast", spell="cure", faces="6")
    assert "paralysis ends for Pip" in await game.ann("cast", spell="cure", faces="3")
    assert "Brunn has **8**/20 hp" in await game.ann("cast", spell="cure", faces="3")
    assert await party(game, "status") == ["ok"] * 4
    assert "Pip is unhurt" in await game.ann.is_refused("cast", spell="cure", target="Pip")
    await game.gm("party status", name="Brunn", status="dead")
    assert "Brunn is dead" in await game.ann.is_refused("cast", spell="cure", target="Brunn")


async def test_a_blessing_lasts_six_turns_whatever_fights_come(game):
    await game.ann.add("Osric", "cleric", level=4, hp=100)
    await game.ann("cast", spell="bless")
    for kind in ("fight", "skirmish") * 3:
        assert "needs 12" in await game.ann("thac0", ac="6", faces="12")
        await game.gm(f"{kind} start", foes="1 orc")
        said = await game.gm(f"{kind} end")
    assert "bless ends" in said
    assert "needs 13" in await game.ann("thac0", ac="6", faces="12")
