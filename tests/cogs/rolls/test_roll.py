"""`/roll`, what every roll takes, macros, reactions and initiative."""

import re

import pytest

NOTATION = [
    (["3D8"], "8 8 7", "= **23**"),
    (["d%"], "100", "= **100**"),
    (["d66"], "4 2", "= **42**\n-# d66 is read as tens and units"),
    (["4d6k3", "4d6 kh3", "4d6d1", "4d6dl1"], "6 5 2 1", "4d6kh3\n🎲 6 5 2 ~~1~~ = **13**"),
    (["2d20kl1"], "17 4", "~~17~~ 4 = **4**"),
    (["2d6!"], "6 3 2", "= **11**"),
    (["3d6x10", "3d6 × 10"], "1 2 3", "(3 2 1) × 10 = **60**"),
    (["20+1d6*10"], "3", "= **50**"),
    (["2d8+-2", "2d8 − 2"], "3, 5", "= **6**"),
    (["2 d6"], "3 4", "= **7**"),
    (["1d6/2"], "5", "= **2**"),
    (["1d4-3"], "1", "= **-2**"),
    (["d20 kick door"], "9", "1d20 · kick door\n"),
    (["2d6 dragon"], "1 1", "2d6 · dragon\n"),
    (["2d6+1>=8"], "3 4", "= **8** → **Success**"),
    (["2-in-6", "2 in 6"], "2", "**Success**"),
    (["2-in-6"], "3", "**Failure**"),
    (["4d6+1 d1"], "1 4 5 6", "= **16**"),
    (["4d6 drop low"], "1 4 5 6", "= **15**"),
    (["2d20 keep high"], "4 15", "= **15**"),
    (["d20+2 adv"], "4 15", "= **17**"),
    (["d20 disadvantage"], "4 15", "= **4**"),
    (["6d6 count 5+", "6d6t5"], "1 2 5 6 3 5", "6 5 5 ~~3 2 1~~ = **3**\n-# each die showing 5 or"),
    (["4d6r1", "4d6ro1"], "1 4 5 6 3", "6 5 4 3 ~~1~~ = **18**"),
    (["2d6r1"], "1 4 1", "4 1 ~~1~~ = **5**\n-# a die showing 1 is rolled again, once"),
    (["d20+5; d8+1"], "12 3", "1d20+5\n🎲 12 + 5 = **17**\n1d8+1\n🎲 3 + 1 = **4**"),
    (["3d6x10gp"], "4 2 1", "= **70** gp"),
    (["1d6 × 1,000gp"], "4", "= **4000** gp"),
    (["2d6x10'"], "2 3", "= **50**'"),
    (["d%"], "70 3", "= **73**"),
    (["d%"], "70+3", "= **73**"),
    (["d100"], "3 70", "= **73**"),
    (["d%"], "00 0", "= **100**"),
    (["d%"], "00 5", "= **5**"),
    (["d%+d6"], "70 3", "70 + 3 = **73**"),
    (["d%+d6"], "70 3 4", "73 + 4 = **77**"),
]


def totals(text):
    return [int(total) for total in re.findall(r"(?m)= (?:\*\*|(?=-?\d+$))(-?\d+)", text)]


@pytest.mark.parametrize(
    ("dice", "faces", "shown"),
    [(dice, faces, shown) for spellings, faces, shown in NOTATION for dice in spellings],
)
async def test_notation(game, dice, faces, shown):
    said = await game.ann("roll", dice=dice, faces=faces)
    assert shown in said
    assert "entered by hand" in said


@pytest.mark.parametrize(
    "dice", ["2d1!", "1d0", "1/0", "8000000d8", "3d6+", "1d20 +x5", "7", "1d6/(1d1-1)"]
)
async def test_bad_notation_is_refused_with_an_example(game, dice):
    assert "Try " in await game.ann.is_refused("roll", dice=dice)


@pytest.mark.parametrize("dice", ["6 3d6", "6x3d6", "6#3d6"])
async def test_repeats_keep_their_order(game, dice):
    faces = " ".join(f"{face} {face} {face}" for face in (2, 6, 1, 4, 3, 5))
    said = await game.ann("roll", dice=f"{dice} ! new hireling", faces=faces)
    assert totals(said.text) == [6, 18, 3, 12, 9, 15]
    assert "new hireling" in said


async def test_long_rolls_keep_their_totals(game):
    assert len(totals((await game.ann("roll", dice="20#50d100")).text)) == 20
    huge = await game.ann("roll", dice="20#50d1000000")
    assert totals(huge.text) == totals((await huge.read("dice.txt")).decode())
    assert len(totals(huge.text)) == 20
    assert "6 ×61 = **366**" in await game.ann("roll", dice="61d6", faces="6 " * 61)


async def test_faces_must_fit(game):
    await game.ann.is_refused("roll", dice="3d6", faces="one two three")
    assert "the rest rolled" in await game.ann("roll", dice="1d20+2d6", faces="12 3")
    assert "the rest rolled" in await game.ann("roll", dice="1d20+2d6", faces="12")
    assert "= **100**" in await game.ann("roll", dice="d%", faces="00")
    assert "tens and units" in await game.ann.is_refused("roll", dice="d%", faces="73 3")

    miss = {"attacker": "19", "ac": "4", "damage": "1d6"}
    assert "5 not needed" in await game.ann("thac0", faces="2 5", **miss)
    await game.ann.is_refused("thac0", faces="2 7", **miss)


@pytest.mark.parametrize("faces", ["1 2", "1 2 3 4", "1 2 7", "0 1 2"])
async def test_faces_that_do_not_fit(game, faces):
    assert "3d6" in await game.ann.is_refused("roll", dice="3d6", faces=faces)


async def test_roll_again_outlives_a_restart_and_names_who_pressed(game):
    said = await game.ann("roll", dice="2d6+1>=8 # door +1", faces="1 1")
    await game.restart()
    game.dice.script = [6, 5]
    again = await game.bob.press(said, "Roll again")
    assert "door +1" in again
    assert "= **12** → **Success**" in again
    assert f"<@{game.bob.id}>" in again
    assert "by hand" not in again


@pytest.mark.parametrize("dice", ["d20+5 hit; 3d6x10gp", "20#50d100"])
async def test_roll_again_keeps_the_note_and_the_headings(game, dice):
    def without_dice(said):
        return [line for line in said.text.splitlines() if not line.startswith(("🎲", "-#"))]

    said = await game.ann("roll", dice=dice, note="*the* \\ door " * 15)
    again = await game.bob.press(await game.bob.press(said, "Roll again"), "Roll again")
    assert without_dice(again) == without_dice(said)
    assert again.text.startswith("📝")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("roll", {"dice": "d20"}),
        ("thac0", {"target": "orc", "damage": "9"}),
        ("strike", {"target": "orc", "score": 20}),
    ],
)
async def test_a_secret_twenty_is_private_until_revealed(game, command, options):
    await game.gm("foes add", troops="1 orc")
    before = await game.gm.export()
    said = await game.ann(command, faces="20", secret=True, note="in the dark", **options)
    assert said.private
    assert "**20**" in said
    assert "down" not in said
    assert await game.gm.export() == before
    assert "rolled" not in await game.gm("table log")

    revealed = await game.ann.press(said, "Reveal")
    assert not revealed.private
    assert said.text in revealed


async def test_a_long_secret_is_rolled_again_in_secret_and_revealed_whole(game):
    secret = await game.ann("roll", dice="20#50d100", secret=True)
    assert (await game.ann.press(secret, "Roll again")).private
    assert totals((await game.ann.press(secret, "Reveal")).text) == totals(secret.text)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("@everyone", r"\@everyone"),
        ("**x", r"\*\*x"),
        ("[a](http://b)", r"\[a\](http\://b)"),
        ("# big", r"\# big"),
        ("a\n# b", "a # b"),
    ],
)
async def test_notes_and_comments_stay_text(game, typed, shown):
    said = await game.ann("roll", dice=f"d6 # {typed}", note=typed)
    assert said.text.count(shown) == 2, said


async def test_reaction_and_initiative(game):
    assert "= **12** → **Friendly**" in await game.ann("reaction", modifier=1, faces="5 6")
    assert "**Attacks**" in await game.ann("reaction", modifier=-2, faces="1 1")
    assert "at once" in await game.ann("initiative", faces="3 3")
    first = await game.ann("initiative", faces="4 3")
    assert "The party acts first" in first
    game.dice.script = [1, 2]
    second = await game.bob.press(first, "Next round")
    assert "round 2" in second
    assert "The foes act first" in second
