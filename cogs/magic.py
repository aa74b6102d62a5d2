"""`/cast` and `/turn-undead`."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.client import Bot, Interaction
from bot.game import limits
from bot.game.editions import Peril
from bot.rules import magic as rules
from bot.rules import suggestions
from cogs.common.answer import Note, answer, on, options, roll_options, suggest
from cogs.common.spells import (
    AimSpell,
    ChooseSpell,
    OfferSpells,
    TurnUndead,
    offered,
    turned,
    was_cast,
)

CasterLevel = Range[int, 1, limits.LEVEL]
CASTERS = suggest(suggestions.characters, suggestions.foes, suggestions.champions)


class MagicCommands(commands.Cog):
    @app_commands.command()
    @roll_options
    @app_commands.autocomplete(
        spell=suggest(suggestions.spells),
        target=suggest(
            suggestions.groups,
            suggestions.characters,
            suggestions.foes,
            suggestions.heroes,
            suggestions.forces,
        ),
        character=CASTERS,
    )
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        target: str | None = None,
        character: str | None = None,
        level: CasterLevel | None = None,
        scroll: bool = False,
        damage: str | None = None,
        save: Peril | None = None,
        lasts: str | None = None,
        note: Note | None = None,
        secret: bool = False,
        faces: str | None = None,
    ) -> None:
        """Cast a spell, spend it and apply it. In a skirmish, this declares it

        Args:
            spell: Any B/X spell, or any other name with its damage, save or lasts
            target: Such as orcs, 10 orcs or Brunn. Default: your enemies, or whoever needs it most
            character: Default: your own. The GM may name a foe
            level: The caster's. Default: their own
            scroll: It comes from a scroll or an item, and spends nothing
            damage: Such as 3d6 or 2d8 cold, for a spell that is not in the book
            save: What halves its damage, or stops it
            lasts: Such as 3 rounds or 1d4 turns
        """
        await answer(interaction, was_cast, rules.cast, **options(locals()))

    @app_commands.command(name="turn-undead")
    @roll_options
    @app_commands.autocomplete(
        target=suggest(suggestions.groups, suggestions.foes), character=CASTERS
    )
    async def turn_undead(
        self,
        interaction: Interaction,
        target: str | None = None,
        character: str | None = None,
        level: CasterLevel | None = None,
        note: Note | None = None,
        secret: bool = False,
        faces: str | None = None,
    ) -> None:
        """Turn or destroy the undead

        Args:
            target: Such as skeletons. Default: all the undead among the foes
            character: Default: your own cleric
            level: The cleric's. Default: their own
        """
        await answer(interaction, turned, rules.turn_by_command, **options(locals()))


async def setup(bot: Bot) -> None:
    await bot.add_cog(MagicCommands())
    on(bot, OfferSpells, offered, rules.offer_spells)
    on(bot, ChooseSpell, was_cast, rules.choose_spell)
    on(bot, AimSpell, was_cast, rules.choose_spell)
    on(bot, TurnUndead, turned, rules.turn_by_press)
