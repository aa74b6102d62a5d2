"""Classes beyond the seven, and figures that are typed in place of a class's."""

import pytest

from tests.cogs.party.helpers import member, sheet_file

OSE = (
    "acrobat assassin barbarian bard drow druid duergar gnome half-elf half-orc illusionist knight "
    "paladin ranger svirfneblin"
)
DOLMENWOOD = "breggle enchanter friar grimalkin hunter magician mossling woodgrue"
ADND = "cavalier monk thief-acrobat conjurer necromancer"


@pytest.mark.parametrize("edition", ["bx", "1e", "2e"])
async def test_the_usual_classes_are_known_and_none_is_offered_its_kins_level(game, edition):
    await game.gm("table settings", edition=edition)
    names = f"{OSE} {DOLMENWOOD} {ADND}".split()
    rows = ({"name": f"A {name}", "class": name, "level": 2, "ac": 5, "hp": 6} for name in names)
    await game.gm("party import", file=sheet_file(*rows))
    said = await game.gm("xp", extra=10**7)
    mages = ["Level up A magician", "Level up A conjurer"]
    assert list(said.buttons) == (mages if edition == "bx" else [])
    assert "next_level" in said
    for name in names:
        assert "**Saves**" in await game.ann("party show", name=f"A {name}")


async def test_a_gnome_in_a_file_is_added_by_its_kin(game):
    file = b"Name,Class,Level,HP,AC,Weapons\nNim,Gnome,2,6,6,Dagger"
    await game.ann("party import", file=("party.csv", file))
    said = await game.ann("party show", name="Nim")
    assert all(told in said for told in ("gnome 2", "death 8", "gnome as dwarf"))


@pytest.mark.parametrize(
    ("typed", "stored", "death"),
    [
        ("Witch as MU", "witch as magic-user", 13),
        ("gnome as dwarf", "gnome", 8),
        ("bard as thief", "bard as thief", 13),
        ("half-ogre as fighter 1", "half-ogre as fighter", 12),
        ("sun priest as friar/thief", "sun priest as friar", 11),
        ("Mossling Hunter", "hunter", 12),
    ],
)
async def test_any_other_is_named_with_its_kin(game, typed, stored, death):
    await game.ann.add("Nim", typed)
    assert (await member(game, "Nim"))["class"] == stored
    await game.restart()
    assert f"needs {death}" in await game.ann("save", against="death")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Witch", "witch"),
        ("witch as snark", "witch"),
        ("**x** as elf", "gnome"),
        ("a as b as elf", "a"),
    ],
)
async def test_an_unknown_class_is_refused_with_that_form(game, typed, advice):
    said = await game.ann.is_refused("party add", name="Nim", class_=typed, level=1, ac="9", hp=4)
    assert f"`{advice} as dwarf`" in said


@pytest.mark.parametrize(("edition", "name", "die"), [("bx", "druid", 6), ("1e", "fighter", 10)])
async def test_a_level_comes_at_the_sheets_own_figure_which_is_then_asked_for_again(
    game, edition, name, die
):
    asking = "`/party edit name:Brunn next_level:`"
    await game.gm("table settings", edition=edition)
    assert asking in await game.ann.add("Brunn", name)
    assert not (await game.gm("xp", extra=2400)).buttons
    assert "level 2 at 2,500" in await game.ann("party edit", name="Brunn", next_level=2500)
    said = await game.gm("xp", extra=9000)
    assert asking not in said

    game.dice.script = [die]
    risen = await game.ann.press(said, "Level up")
    assert f"1d{die} 🎲 {die}" in risen
    assert asking in risen
    assert not risen.buttons
    assert {"level": 2, "xp": 11_400, "max_hp": 10 + die}.items() <= (await member(game)).items()
    await game.ann("party edit", name="Brunn", level=3, next_level=12_000)
    assert {"xp": 11_400, "next_level": 12_000}.items() <= (await member(game)).items()


@pytest.mark.parametrize(
    ("edition", "order"),
    [
        ("bx", "death wands paralysis breath spells"),
        ("1e", "paralysis petrification wands breath spells"),
        ("2e", "poison wands petrification breath spells"),
    ],
)
async def test_five_saves_are_taken_in_the_order_of_the_editions_sheet(game, edition, order):
    await game.gm("table settings", edition=edition)
    await game.ann.add("Brunn")
    await game.ann("party edit", name="Brunn", saves="D3 W4, 5/6 7")
    for need, peril in enumerate(order.split(), 3):
        assert f"needs {need} " in await game.ann("save", against=peril)
    for faulty in ("1 2 3 4", "0 2 3 4 5"):
        assert "five numbers" in await game.ann.is_refused("party edit", name="Brunn", saves=faulty)
    await game.ann("party edit", name="Brunn", clear="saves")
    assert "needs 7 " not in await game.ann("save", against="spells")


@pytest.mark.parametrize(("level", "need"), [(2, None), (3, "7"), (4, "T")])
async def test_a_paladin_turns_as_a_cleric_two_levels_lower(game, level, need):
    await game.ann.add("Guy", "paladin", level=level)
    said = await game.ann("party show", name="Guy")
    assert f"**Turning** 1 HD **{need}**" in said if need else "Turning" not in said
    if level == 3:
        await game.gm("foes add", troops="2 skeletons")
        assert "needs 7" in await game.ann("turn-undead")
