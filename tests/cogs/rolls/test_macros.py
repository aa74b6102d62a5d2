"""`/macro`, and macros within a roll."""

import pytest

from bot.dice.notation import parse_rolls
from bot.store import macros


async def test_macros_are_their_owners_at_every_table(game):
    assert (await game.ann("macro save", name="Sword", dice="1d8+1")).private
    elsewhere = game.ann.at(game.guild.create_text_channel("other"))
    assert "1d8+1 · Sword\n🎲 7 + 1 = **8**" in await elsewhere("roll", dice="sword", faces="7")
    assert await game.ann.suggest("roll", "dice", "sw") == ["Sword", "sw"]
    await game.bob.is_refused("roll", dice="sword")

    assert "It was `1d8+1`" in await game.ann("macro save", name="sword", dice="1d8+2")
    listed = await game.ann("macro list")
    assert "1d8+2" in listed
    assert "1d8+1" not in listed
    await game.ann.is_refused("macro save", name="d20", dice="1d6")
    await game.ann.is_refused("macro save", name="axe", dice="1d0")

    await game.ann("macro delete", name="sword")
    await game.ann.is_refused("roll", dice="sword")


async def test_a_macro_takes_a_bonus_or_a_comment(game):
    await game.ann("macro save", name="sword", dice="1d8+1")
    assert "= **8**" in await game.ann("roll", dice="sword+2", faces="5")
    said = await game.ann("roll", dice="sword vs orc", faces="5")
    assert "sword vs orc\n🎲 5 + 1 = **6**" in said


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("swrod", "sword"),
        ("swrod+2", "sword+2"),
        ("swrod vs orc", "sword vs orc"),
        ("d20+snaek atack", "d20+sneak attack"),
        ("sneak", "sneak attack"),
        ("axe", "3d6+2"),
    ],
)
async def test_a_slip_suggests_the_macro(game, typed, advice):
    await game.ann("macro save", name="sword", dice="1d8+1")
    await game.ann("macro save", name="sneak attack", dice="2d6")
    assert f"Try `{advice}`" in await game.ann.is_refused("roll", dice=typed)


async def test_deleting_needs_the_whole_name(game):
    await game.ann("macro save", name="sword", dice="1d8")
    await game.ann("macro save", name="magic sword", dice="1d8+1")
    await game.ann("macro delete", name="Sword")
    assert "Try `/macro list`" in await game.ann.is_refused("macro delete", name="sword")
    assert "Try `magic sword`" in await game.ann.is_refused("macro delete", name="magic swrod")
    assert "magic sword" in await game.ann("macro list")


async def test_a_macro_within_a_macro_is_written_out_in_the_advice(game):
    await game.ann("macro save", name="sword", dice="1d8")
    assert "Try `1d8+2`" in await game.ann.is_refused("macro save", name="smite", dice="sword+2")


async def test_a_stored_macro_whose_name_reads_as_notation_is_still_rolled(game):
    async with game.env.bot.tables.database.transaction() as transaction:
        await macros.save(transaction, game.ann.id, macros.Macro("d20 adv", "2d20kh1+5"))
    assert "= **20**" in await game.ann("roll", dice="d20 adv", faces="4 15")


async def test_a_word_that_is_no_macro_is_told_of_macros(game):
    assert "one of your macros" in await game.ann.is_refused("roll", dice="sword")


# The dice and comments are what the parsers of commits 6cf44a0 (database version 1) and d2ab9d4
# (version 3) gave. Where version 3 refused the text, it can only have been saved by version 1.
@pytest.mark.parametrize(
    ("version", "text", "rolls"),
    [
        *(
            (version, "1d20 stealth advantage", [("1d20", "stealth advantage")])
            for version in (1, 3)
        ),
        *((version, "2d6 low", [("2d6", "low")]) for version in (1, 3)),
        *((version, "1d8+1 d6", [("1d8+1d6", "")]) for version in (1, 3)),
        *((version, "d6 ace", [("1d6", "ace")]) for version in (1, 3)),
        *((version, "d20+5/d8", [("(1d20+5/1d8)", "")]) for version in (1, 3)),
        (1, "4d6 drop low", [("4d6", "drop low")]),
        (3, "4d6 drop low", [("4d6kh3", "")]),
        (3, "4d6 drop low stealth advantage", [("4d6", "drop low stealth advantage")]),
        (1, "6 4d6k3>=12 count sixes", [("6#4d6kh3 >= 12", "count sixes")]),
        (1, "d20 # hit; d8 # harm", [("1d20", "hit, d8 # harm")]),
        (3, "d20 # hit; d8 # harm", [("1d20", "hit"), ("1d8", "harm")]),
        (3, "d20 adv; 1d4-2 (minimum of 1)", [("2d20kh1", ""), ("1d4-2", "(minimum of 1)")]),
        (3, "4d6r1 seven times", [("4d6r1", "seven times")]),
    ],
)
async def test_a_stored_macro_rolls_as_it_did_when_it_was_saved(game, version, text, rolls):
    async with game.env.bot.tables.database.transaction() as transaction:
        await macros.save(transaction, game.ann.id, macros.Macro("old", text))
        await macros.migrate_macros(transaction, version)
        [macro] = await macros.all_of(transaction, game.ann.id)
    assert [(str(one), one.comment) for one in parse_rolls(macro.dice)] == rolls


@pytest.mark.parametrize(("version", "text"), [(1, "D8 + 1 sword"), (3, "d20 adv"), (4, "d6 ace")])
async def test_a_macro_that_needs_no_migration_keeps_its_spelling(game, version, text):
    async with game.env.bot.tables.database.transaction() as transaction:
        await macros.save(transaction, game.ann.id, macros.Macro("old", text))
        await macros.migrate_macros(transaction, version)
        assert await macros.all_of(transaction, game.ann.id) == [macros.Macro("old", text)]
