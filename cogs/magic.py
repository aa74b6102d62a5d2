"""`/cast` and `/turn-undead`."""

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.client import Bot, Interaction
from bot.game import limits
from bot.game.spells import SPELLBOOK, SpellTitle
from bot.rules import magic as rules
from bot.rules import suggestions
from bot.tables.scene import RollOptions
from cogs.common.answer import Feature, Note, answer, roll_options, suggest
from cogs.common.spells import turned, was_cast

CasterLevel = Range[int, 1, limits.LEVEL]
CASTERS = suggest(suggestions.characters, suggestions.foes)


class MagicCommands(Feature):
    @app_commands.command()
    @roll_options
    @app_commands.choices(spell=[Choice(name=one, value=one) for one in SPELLBOOK])
    @app_commands.autocomplete(
        target=suggest(suggestions.groups, suggestions.characters, suggestions.foes),
        character=CASTERS,
    )
    async def cast(
        self,
        interaction: Interaction,
        spell: SpellTitle,
        target: str | None = None,
        character: str | None = None,
        level: CasterLevel | None = None,
        note: Note | None = None,
        secret: bool = False,
        faces: str | None = None,
    ) -> None:
        """Cast a spell, and apply it. In a skirmish, this declares it

        Args:
            spell: Which spell. I count no spell slots
            target: Such as orcs, 10 orcs or Brunn. Default: your enemies, or the worst hurt
            character: Default: your own. The GM may name a foe
            level: The caster's, as for a scroll. Default: their own
        """
        await answer(
            interaction,
            was_cast,
            rules.cast,
            RollOptions(note, secret, faces),
            spell=spell,
            target=target,
            character=character,
            level=level,
        )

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
        await answer(
            interaction,
            turned,
            rules.turn_by_command,
            RollOptions(note, secret, faces),
            target=target,
            character=character,
            level=level,
        )


async def setup(bot: Bot) -> None:
    await bot.add_cog(MagicCommands(bot))
