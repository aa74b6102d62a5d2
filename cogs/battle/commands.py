"""`/battle` and `/army`, and their buttons."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.client import Bot, Interaction
from bot.game import limits
from bot.game.army import Arms
from bot.game.battle import (
    SIDES,
    Formation,
    HeroAction,
    InitiativeRule,
    MoraleRule,
    Side,
    ToHitRule,
)
from bot.game.battle.muster import BATTLE, Status
from bot.game.kind import Until
from bot.rules import battle as rules
from bot.rules import muster, suggestions
from bot.rules.battle import targets_of
from bot.ui.reply import Panel
from bot.ui.sending import keep_private
from cogs.battle import replies
from cogs.battle.board import (
    Act,
    Aim,
    AskOdds,
    KeepSurvivors,
    Play,
    RallyForce,
    ShowChampions,
    with_state,
)
from cogs.battle.story import tell
from cogs.common.answer import TROOPS, Modifier, Note, answer, on, options, suggest

FORCES = suggest(suggestions.forces)
HEROES = suggest(suggestions.heroes)
ACTORS = suggest(suggestions.forces, suggestions.heroes, suggestions.one_of(*SIDES))
ADJUSTABLE = suggest(suggestions.forces, suggestions.champions)


async def targets(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """The other side from whoever the command names, or their own for a friendly spell."""
    options = interaction.namespace
    is_aid = options.action in ("heal", "bless", "bind")
    source = targets_of(options.force or options.character, friendly=is_aid)
    return await suggest(source)(interaction, typed)


async def ordered_targets(interaction: Interaction, typed: str) -> list[Choice[str]]:
    source = targets_of(interaction.namespace.force)
    return await suggest(source, suggestions.one_of("any"))(interaction, typed)


battle_options = app_commands.describe(
    attackers="200 orcs and 10 ogres, or 40 pikemen, AC 5, 1d8, or a stat block, or an army",
    defenders="60 dwarves and the party, or a count with any figures, or a stat block, or an army",
    first="Who strikes first. Default: each side rolls 1d6",
    morale="When a force checks. Default: at a quarter lost, and at half",
    formation="Who attacks: everyone (the default), whole twenties, or each twenty by itself",
    initiative="Rolled once (the default) or each round, or both sides strike together",
    to_hit="simple (the default) is THAC0 21 less Hit Dice, and book is the edition's",
    frontage="The most of each side who fight in a round, as at a breach. Default: no limit",
)


dice_options = app_commands.describe(
    faces="Your real dice, and then any for morale: 6 5 5 2", note="Words to show with the roll"
)


class BattleCommands(commands.GroupCog, group_name="battle"):
    """Mass battles at 20:1"""

    @app_commands.command()
    @battle_options
    @app_commands.autocomplete(attackers=TROOPS, defenders=TROOPS)
    async def start(
        self,
        interaction: Interaction,
        attackers: str,
        defenders: str,
        first: Side | None = None,
        morale: MoraleRule = "heavy-losses",
        formation: Formation = "mass",
        initiative: InitiativeRule = "once",
        to_hit: ToHitRule = "simple",
        frontage: Range[int, 1, limits.TROOPS] | None = None,
        faces: str | None = None,
    ) -> None:
        """Start a battle between two sides

        Args:
            faces: Real dice: any rolled counts, then initiative for attackers and defenders
        """
        await answer(interaction, replies.mustered, muster.start, **options(locals()))

    @app_commands.command()
    @app_commands.autocomplete(troops=TROOPS)
    async def add(
        self, interaction: Interaction, side: Side, troops: str, player: discord.User | None = None
    ) -> None:
        """Bring more forces to the battle

        Args:
            side: Whom they fight for
            troops: 20 archers and 2 trolls, or a count with figures, or a stat block, or an army
            player: Who may command them
        """
        await answer(interaction, replies.mustered, muster.add, **options(locals()))

    @app_commands.command()
    @app_commands.autocomplete(troops=suggest(suggestions.armies, suggestions.monsters))
    async def champion(
        self, interaction: Interaction, side: Side, troops: str, spells: str | None = None
    ) -> None:
        """Bring one foe as a hero, with hit points that only you see

        Args:
            side: Whom it fights for
            troops: red dragon, or a name with any figures, or a stat block
            spells: Such as 2 fireball, 1 missiles. It casts at its Hit Dice
        """
        keep_private(interaction)
        await answer(interaction, replies.mustered, muster.champion, **options(locals()))

    @app_commands.command()
    @app_commands.autocomplete(character=suggest(suggestions.characters, suggestions.the_party))
    async def join(
        self,
        interaction: Interaction,
        side: Side,
        character: str | None = None,
        spells: str | None = None,
    ) -> None:
        """Send a party member into the battle as a hero

        Args:
            side: Whom they fight for
            character: Default: your own. The GM may send the whole party
            spells: Such as 2 fireball, 1 missiles. Default: by class and level
        """
        await answer(interaction, replies.mustered, muster.join, **options(locals()))

    @app_commands.command()
    @app_commands.autocomplete(character=HEROES)
    async def leave(self, interaction: Interaction, character: str | None = None) -> None:
        """Take a hero or a champion out of the battle

        Args:
            character: Default: your own
        """
        await answer(interaction, replies.mustered, muster.leave, character)

    @app_commands.command(name="odds")
    @battle_options
    @app_commands.autocomplete(attackers=TROOPS, defenders=TROOPS)
    async def forecast(
        self,
        interaction: Interaction,
        attackers: str | None = None,
        defenders: str | None = None,
        first: Side | None = None,
        morale: MoraleRule | None = None,
        formation: Formation | None = None,
        initiative: InitiativeRule | None = None,
        to_hit: ToHitRule | None = None,
        frontage: Range[int, 0, limits.TROOPS] | None = None,
    ) -> None:
        """Who would win, and what would change it: this battle, or two sides that you name"""
        await answer(interaction, replies.odds, rules.odds, **options(locals()))

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the battle, with every force's figures and fresh buttons"""
        await answer(interaction, replies.shown, muster.show)

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """End the battle, and sum it up"""
        await answer(interaction, replies.ended, muster.end)

    @app_commands.command()
    @app_commands.autocomplete(force=ACTORS, target=ordered_targets)
    async def orders(
        self,
        interaction: Interaction,
        force: str,
        target: str | None = None,
        count: Range[int, 0, limits.TROOPS] | None = None,
        cover: Range[int, -20, 20] | None = None,
        hold: bool | None = None,
        behind: bool | None = None,
    ) -> None:
        """Give a force, a hero or a side orders that stand until they are changed

        Args:
            force: Which force, hero or champion, or attackers or defenders for all of their forces
            target: Whom it attacks, while they stand. any clears it
            count: The most that can attack, which for a side is its frontage. 0 clears it
            cover: How much better its AC is
            hold: It does not attack
            behind: Keep it at the back, where it shoots over any frontage and is attacked last
        """
        keep_private(interaction)
        await answer(interaction, replies.ordered, rules.orders, **options(locals()))

    @app_commands.command()
    @app_commands.autocomplete(force=ADJUSTABLE)
    async def adjust(
        self,
        interaction: Interaction,
        force: str,
        count: str | None = None,
        ac: str | None = None,
        bonus: Modifier | None = None,
        damage: str | None = None,
        hd: str | None = None,
        morale: Range[int, 0, 12] | None = None,
        rename: str | None = None,
        status: Status | None = None,
        weapon: Arms | None = None,
        player: discord.User | None = None,
    ) -> None:
        """Change a force's count, figures or status, or a champion's

        Args:
            force: Which force or champion
            count: -5 or -25% for losses, +20 for reinforcements, or =40. A champion's hit points
            ac: Its armour class
            bonus: Its bonus to hit
            damage: Such as 1d8 or 1d3/1d3/1d6
            hd: Its Hit Dice
            morale: Its morale score, or 0 for none
            rename: A new name
            status: standing also rallies those who fled
            weapon: What a force strikes with, for foes that plain weapons cannot harm
            player: Who may command the force
        """
        if count:
            keep_private(interaction)
        await answer(interaction, replies.adjusted, muster.adjust, **options(locals()))

    @app_commands.command()
    @dice_options
    @app_commands.autocomplete(force=FORCES, target=targets)
    async def attack(
        self,
        interaction: Interaction,
        force: str | None = None,
        target: str | None = None,
        count: Range[int, 1, limits.TROOPS] | None = None,
        faces: str | None = None,
        note: Note | None = None,
    ) -> None:
        """Attack with a force. With no options, the next one follows its standing orders

        Args:
            force: Default: the next one
            target: An enemy force or hero
            count: How many attack. The rest can then go for another target
        """
        await answer(interaction, replies.action, rules.attack, **options(locals()))

    @app_commands.command()
    @dice_options
    @app_commands.autocomplete(character=HEROES, target=targets)
    async def hero(
        self,
        interaction: Interaction,
        action: HeroAction,
        character: str | None = None,
        target: str | None = None,
        faces: str | None = None,
        note: Note | None = None,
    ) -> None:
        """Take a hero's action

        Args:
            action: A spell is used up. breath is a champion's, and bind is for the dying
            character: A hero or a champion. Default: your own
            target: Default: by standing orders
        """
        await answer(interaction, replies.action, rules.hero, **options(locals()))

    @app_commands.command()
    async def play(self, interaction: Interaction, until: Until) -> None:
        """Play on by standing orders

        Args:
            until: next is one action. next and round stop at a player's turn, and end does not
        """
        await answer(interaction, replies.played, rules.play_on, until, tell)

    @app_commands.command()
    @app_commands.autocomplete(force=FORCES)
    async def morale(
        self, interaction: Interaction, force: str, modifier: Modifier = 0, faces: str | None = None
    ) -> None:
        """Call a morale check

        Args:
            force: Which force
            modifier: Added to its score
            faces: Your real 2d6
        """
        await answer(interaction, replies.action, rules.morale, **options(locals()))

    @app_commands.command(name="pass")
    async def pass_turn(self, interaction: Interaction) -> None:
        """End this side's turn, whoever has yet to act"""
        await answer(interaction, replies.passed, rules.pass_turn)


ARMIES = suggest(suggestions.armies)


class ArmyCommands(commands.GroupCog, group_name="army"):
    """Armies that last from one battle to the next"""

    @app_commands.command()
    @app_commands.autocomplete(troops=TROOPS)
    async def save(
        self,
        interaction: Interaction,
        name: str,
        troops: str | None = None,
        side: Side | None = None,
    ) -> None:
        """Save an army, whose name then works wherever troops are asked for

        Args:
            name: What to call it
            troops: 200 orcs and 10 ogres, or a stat block
            side: In place of troops: this side of the battle, as it stands or as it ended
        """
        keep_private(interaction)
        await answer(interaction, replies.army_saved, muster.save_army, **options(locals()))

    @app_commands.command()
    @app_commands.autocomplete(name=ARMIES)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        """Show the table's armies, to you alone

        Args:
            name: One army, with its figures
        """
        await answer(interaction, replies.army_shown, muster.show_army, name)

    @app_commands.command()
    @app_commands.autocomplete(name=ARMIES)
    async def delete(self, interaction: Interaction, name: str) -> None:
        """Delete an army

        Args:
            name: Which army
        """
        await answer(interaction, replies.army_deleted, muster.delete_army, name)


async def setup(bot: Bot) -> None:
    decided = "That decides the battle. `/battle show` has the summary."
    bot.panels[BATTLE] = Panel(with_state, decided)
    await bot.add_cog(BattleCommands())
    await bot.add_cog(ArmyCommands())
    on(bot, Act, replies.action, rules.act)
    on(bot, Aim, replies.aimed, rules.aim)
    on(bot, Play, replies.played, rules.play_on, tell=tell)
    on(bot, RallyForce, replies.action, rules.rally)
    on(bot, AskOdds, replies.odds, rules.odds)
    on(bot, ShowChampions, replies.champions, muster.show_champions)
    on(bot, KeepSurvivors, replies.survivors_kept, muster.keep_survivors)
