"""`/foes` and `/monster`. In public a foe has a condition and no numbers."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from discord import app_commands
from discord.ext import commands

from bot.client import Bot, Interaction
from bot.game.editions import monster_thac0
from bot.game.foe import Foe, FoeStatus, by_kind, group_name, headcount, is_of_a_horde, squads_among
from bot.game.limits import PREPARED
from bot.game.monsters import Monster
from bot.game.settings import Settings
from bot.parsing.figures import Adjustment
from bot.refusal import Advice, RefusalError
from bot.rules import foes as rules
from bot.rules import suggestions
from bot.rules.foes import Arrival, FoesRemoved
from bot.tables.scene import Outcome
from bot.ui.reply import REVEAL, Reply
from bot.ui.text import (
    bold,
    capitalised,
    dotted,
    lines,
    listed,
    plain,
    pool,
    shortened,
    small,
    spaced,
    when,
)
from cogs.common.answer import TROOPS, UseIt, answer, suggest
from cogs.common.board import (
    aftermath_lines,
    announced,
    dungeon_buttons,
    horde_line,
    in_public,
)
from cogs.common.figures import (
    adjustment_dice,
    armour,
    attack_figure,
    attacks,
    creature_figures,
    effects_on,
    health,
    missiles,
    power_details,
    powers,
    saves_and_worth,
    with_bar,
)

name_option = app_commands.describe(name="orc 2, orcs, 4 orcs, orc 5-8, or a list with commas")
FOES = suggest(suggestions.groups, suggestions.all_foes)


class FoesCommands(commands.Cog):
    foes = app_commands.Group(name="foes", description="Monsters with hit points of their own")

    @foes.command()
    @app_commands.autocomplete(troops=TROOPS)
    async def add(self, interaction: Interaction, troops: str, rolled: bool | None = None) -> None:
        """Add foes. More than 60 come as a horde

        Args:
            troops: 4 orcs and 1 ogre, 2d6 wolves, or a stat block
            rolled: Roll their hit points, or give them 4 a Hit Die. Default: the table's foe_hp
        """
        await answer(interaction, added, rules.add, troops, rolled)

    @foes.command()
    @name_option
    @app_commands.autocomplete(name=FOES)
    async def hp(self, interaction: Interaction, name: str, change: str) -> None:
        """Wound or heal foes

        Args:
            change: -3, +1d6, =12 or full
        """
        await answer(interaction, hp_changed, rules.hp, name, change)

    @foes.command()
    @name_option
    @app_commands.autocomplete(name=FOES)
    async def status(self, interaction: Interaction, name: str, status: FoeStatus) -> None:
        """Put foes to sleep or to flight, or back on their feet

        Args:
            status: Only those standing act
        """
        await answer(interaction, status_changed, rules.status, name, status)

    @foes.command()
    @name_option
    @app_commands.autocomplete(name=FOES)
    async def remove(self, interaction: Interaction, name: str) -> None:
        """Take foes off the table"""
        await answer(interaction, removed, rules.remove, name)

    @foes.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the foes. The GM sees their hit points, in private"""
        await answer(interaction, shown, rules.show)

    @foes.command()
    async def clear(self, interaction: Interaction) -> None:
        """Take all the foes off the table"""
        await answer(interaction, removed, rules.clear)


class MonsterCommands(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(name=suggest(suggestions.monsters))
    async def monster(self, interaction: Interaction, name: str) -> None:
        """Look up a monster, in private: its figures, attacks, powers, saves and XP

        Args:
            name: owl bear, red dragon or 7-headed hydra
        """
        await answer(interaction, monster_shown, rules.monster, name=name)


async def use_it(interaction: Interaction, press: UseIt) -> None:
    if not (command := interaction.client.held.pop(press.command, None)):
        raise RefusalError(
            "That was used already, or I have restarted and no longer have the text.",
            Advice("sending the command again"),
        )
    await command(interaction)


MOST_TOTALS = 200
MOST_NAMED = 6
_NONE = "There are no foes at this table. Try `/foes add troops:4 orcs`."


def added(outcome: Outcome[Arrival]) -> Reply:
    return announced(outcome.report, outcome.table, Reply)


def hp_changed(outcome: Outcome[tuple[Adjustment, list[Foe]]]) -> Reply:
    adjustment, foes = outcome.report
    hordes = {one.kind for one in squads_among(foes)}
    numbered = [foe for foe in foes if not is_of_a_horde(foe)]
    shown = [*numbered, *(one for one in outcome.table.squads if one.kind in hordes)]
    return Reply(lines(adjustment_dice(adjustment), _with_hit_points(shown)), private=True)


def status_changed(outcome: Outcome[tuple[list[Foe], list[Foe]]]) -> Reply:
    foes, sleepless = outcome.report
    passed_over = when(sleepless, f"Sleep does not touch {_names(sleepless)}")
    if headcount(foes) == 1 and not foes[0].may_act:
        return Reply(lines(health(foes[0]), passed_over))
    return Reply(lines(f"Now {bold(foes[0].status)}: {_names(foes)}", passed_over))


def removed(outcome: Outcome[FoesRemoved]) -> Reply:
    told, aftermath = f"Removed {_names(outcome.report.foes)}", outcome.report.aftermath
    if aftermath is None:
        return Reply(told)
    text = lines(told, f"🏁 {bold('The fight is called off')}", aftermath_lines(aftermath))
    return Reply(text, controls=dungeon_buttons(outcome.table))


def shown(outcome: Outcome[bool]) -> Reply:
    table = outcome.table
    if not outcome.report:
        return Reply(in_public(table.all_foes) or _NONE)
    alike = groupby(table.all_foes, lambda foe: (foe.kind, foe.creature))
    told = (_for_the_gm(list(foes), table.settings) for _, foes in alike)
    brief = dotted(
        *(f"{plain(foe.name)} {bold(foe.hp)}" for foe in table.foes), in_public(table.squads)
    )
    return Reply(lines(*told) or _NONE, brief, private=True)


def _for_the_gm(alike: Sequence[Foe], settings: Settings) -> str:
    casters = (foe for foe in alike if foe.spent)
    return lines(
        _with_hit_points(alike),
        effects_on(alike),
        small(*(f"{plain(one.name)} has cast {listed(one.spent, PREPARED)}" for one in casters)),
        small(creature_figures(alike[0].creature, settings)),
        power_details(alike[0].creature),
    )


def _names(foes: Sequence[Foe]) -> str:
    """A few are told by name, and many by their number."""
    if headcount(foes) <= MOST_NAMED and not squads_among(foes):
        return listed(foe.name for foe in foes)
    return listed(map(group_name, by_kind(foes).values()))


def _with_hit_points(foes: Sequence[Foe]) -> str:
    """For the GM. A horde's are a count for each total."""
    named = (
        dotted(with_bar(foe), when(foe.condition not in ("unhurt", "wounded"), foe.condition))
        for foe in foes
        if not is_of_a_horde(foe)
    )
    return lines(*named, *map(_horde_hit_points, by_kind(squads_among(foes)).values()))


def _horde_hit_points(squads: list[Foe]) -> str:
    totals = Counter[int]()
    for one in squads:
        totals[one.hp] += one.count * one.may_be_hit
    points = shortened(pool(+totals, tallied=True), MOST_TOTALS)
    return dotted(horde_line(squads), when(points, f"hp {points}"))


def monster_shown(outcome: Outcome[tuple[Monster, list[str]]]) -> Reply:
    (monster, notes), settings = outcome.report, outcome.table.settings
    creature, traits = monster.creature, monster.creature.traits
    text = lines(
        bold(capitalised(monster.name)),
        dotted(
            "no AC" if traits.always_hit else armour(creature.ac, settings),
            f"HD {creature.hd}{plain('*' * traits.stars)}",
            attack_figure(monster_thac0(creature, "book", settings.edition), settings),
            when(creature.morale, f"ML {creature.morale}"),
        ),
        "No attack" if creature.is_harmless else f"Attacks: {', '.join(attacks(creature))}",
        missiles(traits),
        *powers(traits),
        saves_and_worth(creature, settings),
        dotted(
            when(
                traits.move, f"Moves {traits.move} {'foot' if traits.move == 1 else 'feet'} a round"
            ),
            _treasure(monster),
        ),
        _appearing(monster),
        *(small(plain(note)) for note in notes),
    )
    return Reply(text, controls=[REVEAL], private=True)


def _appearing(monster: Monster) -> str:
    numbers = dotted(
        monster.in_dungeon or "", when(monster.in_lair, f"{monster.in_lair} in a lair")
    )
    return when(numbers, f"Appearing: {numbers}")


def _treasure(monster: Monster) -> str:
    if (hoard := monster.treasure) is None:
        return ""
    carried = spaced(
        ", ".join(hoard.types),
        when(hoard.times > 1, f"×{hoard.times}"),
        when(hoard.gp, f"and {hoard.gp:,} gp"),
    )
    return spaced(
        "Treasure", carried, when(hoard.in_lair, f"({', '.join(hoard.in_lair)} in a lair)")
    )


async def setup(bot: Bot) -> None:
    await bot.add_cog(FoesCommands())
    await bot.add_cog(MonsterCommands())
    bot.router.add(UseIt, use_it)
