"""A spell and a class are each a row of data, with no code."""

from unittest.mock import patch

from bot.game.classes import CLASS_SPELLINGS, CLASSES, add_class
from bot.game.spells import SPELLBOOK, SPELLS_BY_NAME, add_spell


async def test_a_class_with_a_kin_is_one_row(game):
    with patch.dict(CLASSES), patch.dict(CLASS_SPELLINGS):
        add_class({"name": "templar", "kin": "cleric", "also": "tpl", "cleaves": True})
        await game.ann.add("Guy", "tpl", level=5)
        await game.gm("foes add", troops="4 skeletons")
        # A cleric of level 5 saves against death on 9, and destroys skeletons.
        assert "needs 9" in await game.ann("save", against="death")
        assert "5 attacks" in await game.ann("cleave", ac="9")
        assert "**destroyed**" in await game.ann("turn-undead")


async def test_a_damage_spell_is_one_row(game):
    row = {"name": "frost bolt", "list": "magic-user", "level": 1, "aim": "enemy"}
    await game.ann.add("Nim", "magic-user")
    await game.gm("foes add", troops="1 ogre, hp 20")
    with patch.dict(SPELLS_BY_NAME), patch("bot.game.spells.SPELLBOOK", [*SPELLBOOK]):
        add_spell(row | {"damage": "2d6", "element": "cold", "save": "spells"})
        assert "= **9** damage" in await game.ann("cast", spell="frost bolt", faces="4 5 1")
        assert "has no frost bolt" in await game.ann.is_refused("cast", spell="frost bolt")
    assert (await game.gm.export())["foes"][0]["hp"] == 11
