"""A spell and a class are each a row of data, with no code."""

from unittest.mock import patch

from bot.game.classes import CLASS_SPELLINGS, CLASSES, add_class
from bot.game.spells import SPELLBOOK, Spell
from bot.rules.magic import cast
from bot.tables.scene import RollOptions
from tests.rules.helpers import seat_at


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
    frost = Spell("frost", "blast", "magic-user", (5,), "cold")
    await game.gm("foes add", troops="1 ogre, hp 20")
    seat = seat_at(game.env.bot.tables, game.channel.id, game.gm.id)
    with patch.dict(SPELLBOOK, frost=frost):
        outcome = await cast(seat, RollOptions(faces="4 5 1"), spell="frost", level=2)
    assert outcome.table.foes[0].hp == 11
