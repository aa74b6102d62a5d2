"""Every spell in the data, in each kind of fight and outside them."""

import pytest

from bot.dice.source import SeededDice
from bot.game.battle.muster import BATTLE
from bot.game.combatant import with_effect
from bot.game.effects import Effect
from bot.game.spells import SPELLBOOK
from bot.parsing.character import Sheet
from bot.rules import fight, foes, magic, muster, party, skirmish
from bot.rules.table import undo
from bot.tables.scene import NO_OPTIONS, RollOptions
from bot.tables.seat import open_tables
from cogs.battle.story import tell
from cogs.common.spells import was_cast
from cogs.skirmish import resolved
from tests.rules.helpers import seat_at

FOES = "3 orcs, 1 ogre, 1 wight"


async def set_the_table(gm, game):
    """Somebody needs each of the cures."""
    await foes.add(gm, FOES, rolled=False)
    for name in ("Nim", "Hurt", "Stone", "Dead"):
        await party.add(gm, Sheet(name, "elf", 9, "5", 500, abilities="18 18 18 18 18 18"))
    await party.hp(gm, "Hurt", "-100")
    if game == "fight":
        await fight.start(gm, RollOptions(faces="6 1"), foes=None, surprised=None, frontage=6)
    elif game == "skirmish":
        await skirmish.start(gm, foes=None)
    elif game == "battle":
        await muster.start(
            gm,
            NO_OPTIONS,
            attackers="the party and 60 dwarves",
            defenders="99 orcs",
            first="attackers",
        )
    for name, status in (("Stone", "petrified"), ("Dead", "dead"), ("Hurt", "poisoned")):
        await party.status(gm, name, status)
    async with gm.scene() as scene:
        hurt = with_effect(scene.member("Hurt"), Effect("cause fear", status="afraid", level=1))
        scene.change(scene.table.updated(with_effect(hurt, Effect("cause disease"))), "cursed Hurt")


@pytest.mark.parametrize("game", [None, "fight", "skirmish", "battle"])
async def test_each_is_answered_spent_once_and_undone_exactly(tmp_path, game):
    async with open_tables(tmp_path / "bot.db", SeededDice(1)) as tables:
        await set_the_table(gm := seat_at(tables), game)
        for name in dict.fromkeys(spell.name for spell in SPELLBOOK):
            before = (await party.edit(gm, "Nim", Sheet(spells=f"{name}, {name}"))).table
            outcome = await magic.cast(gm, NO_OPTIONS, spell=name, character="Nim")
            said = (
                tell(outcome.played_on[BATTLE], outcome.table).in_full
                if game == "battle"
                else was_cast(outcome).text
            )
            assert "Nim" in said, name
            if game == "skirmish":
                outcome = await skirmish.resolve(gm)
                assert resolved(outcome).text
                await undo(gm)
            assert outcome.table.party[0].spent == (name,)
            assert (await undo(gm)).table == before, name
