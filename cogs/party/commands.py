"""`/party`."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.client import Bot, Interaction
from bot.game import limits
from bot.game.character import HIGHEST_SAVE, CharacterStatus
from bot.game.weapons import Metal
from bot.parsing.character import Clearable, Sheet
from bot.rules import party as rules
from bot.rules import suggestions
from cogs.common.answer import CHARACTERS, Level, Modifier, answer, on, options, suggest, upload
from cogs.party import replies
from cogs.party.replies import Claim, PickClass

HitPoints = Range[int, 1, limits.HIT_POINTS]
Thac0 = Range[int, -limits.THAC0, limits.THAC0]
SaveValue = Range[int, 0, HIGHEST_SAVE]
Xp = Range[int, 0, limits.XP]

RETAINER = "If this is a retainer, their employer's name"
sheet_options = app_commands.describe(
    name="The character's name",
    character_class="Such as fighter, MU, F/T, fighter 3/thief 2 or witch as magic-user",
    level="Their level",
    ac="2, AAC 17 or plate and shield",
    hp="Maximum hit points",
    damage="The weapon or its damage: sword +1, silver dagger, torch or 1d8+1. Default: 1d6",
    bonus="To hit, from Strength and magic, and not from level",
    missile="A second weapon or its damage, and its bonus to hit: long bow, +1",
    abilities="Six scores (Str Int Wis Dex Con Cha), or STR 15, DEX 12",
    thac0="Only if it differs from the class table's",
    save="For /strike: a spell's die at or under this is blocked. Default: 0",
    player="Who plays the character. Default: you, unless you are the GM",
    metal="What their main weapon is, for monsters that only silver or magic can harm",
    retainer=RETAINER,
)
sheet_names = app_commands.rename(character_class="class", metal="weapon")
CLASSES = suggest(suggestions.classes)
ANY_OR_ALL = suggest(suggestions.characters, suggestions.the_party)


class PartyCommands(commands.Cog):
    party = app_commands.Group(name="party", description="The characters at this table")

    @party.command()
    @sheet_options
    @sheet_names
    @app_commands.autocomplete(character_class=CLASSES, retainer=CHARACTERS)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        character_class: str,
        level: Level,
        ac: str,
        hp: HitPoints,
        damage: str | None = None,
        bonus: Modifier | None = None,
        missile: str | None = None,
        abilities: str | None = None,
        thac0: Thac0 | None = None,
        save: SaveValue | None = None,
        player: discord.User | None = None,
        metal: Metal | None = None,
        retainer: str | None = None,
    ) -> None:
        """Add a character, whose figures every roll will then use"""
        await answer(interaction, replies.added, rules.add, Sheet(**options(locals())))

    @party.command()
    @app_commands.rename(character_class="class")
    @app_commands.describe(retainer=RETAINER)
    @app_commands.autocomplete(character_class=CLASSES, retainer=CHARACTERS)
    async def roll(
        self,
        interaction: Interaction,
        name: str,
        character_class: str | None = None,
        retainer: str | None = None,
        faces: str | None = None,
    ) -> None:
        """Roll a new character: 3d6 in order, hit points, gold and a kit

        Args:
            name: The character's name
            character_class: Default: pick one once you have seen the scores
            faces: Your real dice: 3d6 each for Str Int Wis Dex Con Cha, the hit die, 3d6 for gold
        """
        await answer(interaction, replies.rolled, rules.roll, **options(locals()))

    @party.command()
    @sheet_options
    @sheet_names
    @app_commands.autocomplete(name=CHARACTERS, character_class=CLASSES, retainer=CHARACTERS)
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        character_class: str | None = None,
        level: Level | None = None,
        ac: str | None = None,
        hp: HitPoints | None = None,
        damage: str | None = None,
        bonus: Modifier | None = None,
        missile: str | None = None,
        abilities: str | None = None,
        thac0: Thac0 | None = None,
        save: SaveValue | None = None,
        player: discord.User | None = None,
        rename: str | None = None,
        away: bool | None = None,
        behind: bool | None = None,
        metal: Metal | None = None,
        retainer: str | None = None,
        xp: Xp | None = None,
        spells: str | None = None,
        move: Range[int, 0, limits.FEET] | None = None,
        gold: str | None = None,
        notes: Range[str, 1, limits.NOTES] | None = None,
        next_level: Range[int, 1, limits.XP] | None = None,
        saves: str | None = None,
        clear: Clearable | None = None,
    ) -> None:
        """Change a character

        Args:
            rename: A new name
            away: Left out of fights and shares. For this, name may be several names, or party
            behind: In the rear rank, where foes pass over them. It too takes several names
            xp: Their experience points in all
            spells: What they have prepared, such as sleep, web, web
            move: Feet a round. Default: 40 unarmoured, 30 in leather, 20 in metal
            gold: +50, -12 or =100
            notes: Anything else, such as what they carry. These replace the old notes
            next_level: The XP that it takes, for a class or an edition whose table I lack
            saves: Five numbers in the order of your sheet, if they differ from the class's
            clear: Back to the class's own figures, or to none of what you pick
        """
        changes = options(locals())
        changes["name"] = changes.pop("rename")
        await answer(interaction, replies.edited, rules.edit, name, Sheet(**changes))

    @party.command()
    @app_commands.autocomplete(name=ANY_OR_ALL)
    async def hp(self, interaction: Interaction, name: str, change: str) -> None:
        """Wound or heal a character

        Args:
            name: A character, or party for everyone
            change: -3, +1d6, =12 or full
        """
        await answer(interaction, replies.hp, rules.hp, name, change)

    @party.command()
    @app_commands.autocomplete(name=ANY_OR_ALL)
    async def status(self, interaction: Interaction, name: str, status: CharacterStatus) -> None:
        """Rule that a character is asleep, paralysed, poisoned, petrified, dead or well again

        Args:
            name: A character, or party for everyone
            status: ok lifts any of the others, and raises the dead with 1 hit point
        """
        await answer(interaction, replies.status, rules.status, name=name, status=status)

    @party.command()
    @app_commands.autocomplete(name=CHARACTERS)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        """Show the party, or one character's whole sheet

        Args:
            name: Default: everyone
        """
        await answer(interaction, replies.shown, rules.show, name)

    @party.command()
    @app_commands.autocomplete(name=CHARACTERS)
    async def remove(self, interaction: Interaction, name: str) -> None:
        """Take a character out of the party

        Args:
            name: Which one
        """
        await answer(interaction, replies.removed, rules.remove, name)

    @party.command(name="import")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Add or update characters from a spreadsheet

        Args:
            file: A CSV with the columns name, class, level, ac and hp, and any others of /party add
        """
        await answer(interaction, replies.imported, rules.import_file, upload(file))

    @party.command(name="export")
    async def export_file(self, interaction: Interaction) -> None:
        """Get the party as a CSV file"""
        await answer(interaction, replies.exported, rules.export_file)


async def setup(bot: Bot) -> None:
    await bot.add_cog(PartyCommands())
    on(bot, Claim, replies.claimed, rules.claim)
    on(bot, PickClass, replies.made, rules.pick_class)
