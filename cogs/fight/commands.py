"""`/fight`, and its buttons."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.client import Bot, Interaction
from bot.game.combatant import Camp
from bot.game.fight import FRONTAGE, MOST_DISTANCE, MOST_FRONTAGE, FightAction
from bot.game.fight.rounds import FIGHT
from bot.game.kind import Until
from bot.rules import fight as rules
from bot.rules import suggestions
from bot.tables.scene import NO_OPTIONS, RollOptions
from bot.ui.reply import Panel
from cogs.common.answer import TROOPS, answer, on, options, suggest
from cogs.fight import replies
from cogs.fight.replies import tell

ANYONE = suggest(
    suggestions.groups, suggestions.the_party, suggestions.characters, suggestions.foes
)


class FightCommands(commands.Cog):
    fight = app_commands.Group(name="fight", description="The ordinary fight, on buttons")

    @fight.command()
    @app_commands.autocomplete(foes=TROOPS)
    async def start(
        self,
        interaction: Interaction,
        foes: str | None = None,
        surprised: Camp | None = None,
        frontage: Range[int, 1, MOST_FRONTAGE] = FRONTAGE,
        distance: Range[int, 0, MOST_DISTANCE] = 0,
        faces: str | None = None,
    ) -> None:
        """Start a fight between the party and the foes

        Args:
            foes: Troops to add first, such as 4 ghouls, or 100 orcs and 2 ogres
            surprised: The other side has a free round
            frontage: How many foes can reach one character. Default: 6
            distance: Feet between the sides. Default: they are in contact
            faces: Real dice for initiative: the party's, then the foes'
        """
        await answer(interaction, replies.started, rules.start, **options(locals()))

    @fight.command(name="orders")
    @app_commands.autocomplete(who=ANYONE, target=ANYONE)
    async def give_orders(
        self,
        interaction: Interaction,
        who: str,
        target: str | None = None,
        action: FightAction | None = None,
        behind: bool | None = None,
    ) -> None:
        """Set what someone does when nobody presses for them. Give only who to clear it

        Args:
            who: Characters or foes: Hob, party, orcs, orc 1-3
            target: One foe or a kind, or for foes a character
            action: What they do each round. With autoplay, nobody then waits for their player
            behind: Keep them out of the front rank, so that they are attacked last
        """
        await answer(interaction, replies.ordered, rules.give, who, target, action, behind)

    @fight.command()
    async def play(self, interaction: Interaction, until: Until, faces: str | None = None) -> None:
        """Play on by standing orders

        Args:
            until: next is the rest of this side's turn
            faces: Real dice, in the order that I would roll them
        """
        await answer(interaction, replies.played, rules.play, RollOptions(faces=faces), until, tell)

    @fight.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the fight, its orders, and who has yet to act"""
        await answer(interaction, replies.shown, rules.show)

    @fight.command()
    async def end(self, interaction: Interaction) -> None:
        """End the fight, and take the defeated foes off the table"""
        await answer(interaction, replies.ended, rules.end)


async def setup(bot: Bot) -> None:
    bot.panels[FIGHT] = Panel(replies.with_state, "That decides the fight.")
    await bot.add_cog(FightCommands())
    on(bot, replies.PlayFight, replies.played, rules.play, throw=NO_OPTIONS, tell=tell)
    on(bot, replies.EndFight, replies.ended, rules.end)
    on(bot, replies.TakeAction, replies.acted, rules.act)
    on(bot, replies.ChooseTarget, replies.aimed, rules.choose_target)
    on(bot, replies.MoreActions, replies.more, rules.more_actions)
    on(bot, replies.PartingBlows, replies.parted, rules.parting_blows)
    on(bot, replies.DropSomething, replies.dropped, rules.drop_something)
