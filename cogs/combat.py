"""`/thac0`, `/swarm`, `/cleave`, `/save`, `/morale` and `/chart`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands
from msgspec.structs import replace

from bot.client import Bot, Interaction
from bot.game import limits
from bot.game.attack import AttackRoll, best_ac, chance_of, total_needed
from bot.game.charts import Chart, ChartKind
from bot.game.combatant import Combatant
from bot.game.editions import Peril
from bot.game.figures import Someone, soldier
from bot.game.foe import foes_among, headcount, is_of_a_horde
from bot.game.morale import MoraleResult
from bot.game.powers import riders_of
from bot.game.settings import Settings, ToHitMethod
from bot.game.swarm import MOST_IN_MELEE, ORDINARY_HIT_POINTS, Wave, is_simple
from bot.game.table import Table
from bot.game.weapons import LEAST_DAMAGE
from bot.game.words import agreeing, counted, noun_for, plural, singular
from bot.parsing.stat_blocks import Troops
from bot.rules import combat as rules
from bot.rules import suggestions
from bot.rules.combat import AttackAt, Attacked, Cleave, Saved, Swarmed
from bot.tables.scene import Outcome
from bot.ui.canvas import (
    AMBER,
    BAND,
    BELOW_TITLE,
    BODY,
    FAINT,
    INK,
    LEFT,
    MARGIN,
    RIGHT,
    Box,
    Canvas,
    legible,
)
from bot.ui.reply import Picture, Reply
from bot.ui.text import bold, capitalised, code, dotted, lines, plain, small, term, when
from cogs.common.answer import (
    CHARACTERS,
    TARGETS,
    AttackCount,
    Modifier,
    Note,
    answer,
    options,
    roll_options,
    suggest,
)
from cogs.common.figures import armour, attack_figure, creature_figures, damage_dice, effects_on
from cogs.common.wounds import (
    breathes,
    critical,
    die_needed,
    morale_lines,
    saves_in_brief,
    saves_in_full,
    still_afflicted,
    swarm_dice,
    swarm_formula,
    why_d20s,
    why_no_die,
    wound_lines,
)

aiming_options = app_commands.describe(
    ac="6, AAC 13, DAC 6, 6 [13] or chain and shield",
    target="A foe or party member, who supplies the AC and takes the damage",
)


class CombatCommands(commands.Cog):
    @app_commands.command()
    @roll_options
    @aiming_options
    @app_commands.autocomplete(
        attacker=suggest(suggestions.characters, suggestions.foes, suggestions.monsters),
        target=TARGETS,
    )
    async def thac0(
        self,
        interaction: Interaction,
        attacker: str | None = None,
        ac: str | None = None,
        target: str | None = None,
        bonus: Modifier = 0,
        damage: str | None = None,
        missile: bool = False,
        attacks: AttackCount | None = None,
        backstab: bool = False,
        method: ToHitMethod | None = None,
        note: Note | None = None,
        secret: bool = False,
        faces: str | None = None,
    ) -> None:
        """Roll to hit, and roll the damage

        Args:
            attacker: A character or foe, fighter 7, 3+1 HD, orc, 17 or +3. Default: your character
            bonus: Added to the die
            damage: Such as 1d8+1, 1d8 fire, torch or silver dagger. Default: the attacker's own
            missile: Use the character's missile weapon
            attacks: How many d20s
            backstab: +4 to hit, and double damage
            method: Default: the table's
        """
        await answer(interaction, attacked, rules.thac0, **options(locals()))

    @app_commands.command()
    @roll_options
    @aiming_options
    @app_commands.autocomplete(
        attackers=suggest(suggestions.groups, suggestions.armies, suggestions.troops),
        target=suggest(suggestions.the_party, suggestions.characters, suggestions.foes),
    )
    async def swarm(
        self,
        interaction: Interaction,
        attackers: str,
        ac: str | None = None,
        target: str | None = None,
        damage: str | None = None,
        hd: str | None = None,
        needs: Range[int, 1, 30] | None = None,
        note: Note | None = None,
        secret: bool = False,
        faces: str | None = None,
    ) -> None:
        """Turn many attacks into one roll of damage

        Args:
            attackers: 15 goblins, 2d6 wolves, the table's orcs, or a stat block
            damage: Of one hit, such as 1d8 or 1d3/1d3/1d6
            hd: Their Hit Dice, such as 2+1
            needs: The number that they need on a d20, in place of an AC
        """
        await answer(interaction, swarmed, rules.swarm, **options(locals()))

    @app_commands.command()
    @roll_options
    @aiming_options
    @app_commands.autocomplete(target=TARGETS, character=CHARACTERS)
    async def cleave(
        self,
        interaction: Interaction,
        ac: str | None = None,
        target: str | None = None,
        level: Range[int, 1, limits.LEVEL] | None = None,
        damage: str | None = None,
        character: str | None = None,
        note: Note | None = None,
        secret: bool = False,
        faces: str | None = None,
    ) -> None:
        """A fighter's one attack a level, as one roll of damage

        Args:
            level: The fighter's level, for someone who is not in the party
            damage: The weapon's, such as 1d8+1
            character: Default: your own
        """
        await answer(interaction, cleaved, rules.cleave, **options(locals()))

    @app_commands.command()
    @roll_options
    @app_commands.autocomplete(
        who=suggest(
            suggestions.the_party,
            suggestions.groups,
            suggestions.characters,
            suggestions.foes,
            suggestions.troops,
        ),
        breather=suggest(suggestions.foes),
    )
    @app_commands.rename(breather="from")
    async def save(
        self,
        interaction: Interaction,
        against: Peril | None = None,
        who: str | None = None,
        bonus: Modifier = 0,
        damage: str | None = None,
        breather: str | None = None,
        note: Note | None = None,
        secret: bool = False,
        faces: str | None = None,
    ) -> None:
        """Roll a saving throw, for one or for a group

        Args:
            against: What it is against. With from, breath
            who: party, orcs, 12 goblins, fighter 7 or 3 HD. Default: your character
            bonus: Added to the die
            damage: Rolled once, halved for those who save, and taken off
            breather: A foe whose breath it is, which supplies the effect
        """
        await answer(interaction, saved, rules.save, **options(locals()))

    @app_commands.command()
    @roll_options
    @app_commands.autocomplete(
        who=suggest(
            suggestions.groups, suggestions.foes, suggestions.characters, suggestions.monsters
        )
    )
    async def morale(
        self,
        interaction: Interaction,
        score: Range[int, 2, 12] | None = None,
        who: str | None = None,
        modifier: Modifier = 0,
        note: Note | None = None,
        secret: bool = False,
        faces: str | None = None,
    ) -> None:
        """Check morale with one roll. Foes who fail have fled

        Args:
            score: Their morale score. Default: their own
            who: Foes, or a kind of troops. With no score either: all the foes standing
            modifier: Added to the score
        """
        await answer(interaction, morale_checked, rules.morale, **options(locals()))

    @app_commands.command()
    @app_commands.autocomplete(
        attacker=suggest(suggestions.characters, suggestions.foes, suggestions.monsters)
    )
    async def chart(
        self, interaction: Interaction, kind: ChartKind, attacker: str | None = None
    ) -> None:
        """Draw the swarm table, the attack matrix or the d100 chances

        Args:
            kind: Which chart
            attacker: For the attack chart, as in /thac0. Default: your character
        """
        await answer(interaction, charted, rules.chart, kind, attacker)


def attacked(outcome: Outcome[Attacked]) -> Reply:
    attack = outcome.report
    wounded = wound_lines(attack.wounds)
    if not attack.tries:
        return Reply(lines(f"{plain(attack.attacker.name)} attacks", wounded))
    full, brief = zip(*map(_full_and_brief, _merged(attack.tries)), strict=True)
    stand_in = _no_character(attack.who, outcome.table, "attacker")
    notes = (*_reminders(attack), _other_method(attack), stand_in)
    return Reply(lines(*full, wounded, *notes), lines(*brief, wounded))


def _no_character(who: Someone, table: Table, option: str) -> str:
    """Why a soldier was rolled for. The GM's characters are nobody's, so one of them is offered."""
    if not table.party or who != soldier(table.settings.edition):
        return ""
    one = min(table.party, key=lambda one: (not one.may_act, one.player is not None))
    example = code(f"{option}:{one.name}")
    return small(f"You have no character of your own here. To roll for one, add {example}")


def _merged(tries: list[AttackAt]) -> list[AttackAt]:
    """Those of a horde have no names to tell them apart, so they share a heading."""

    def heading(one: AttackAt) -> object:
        return one.target and one.target.name, one.rolls[0].die is None

    runs = (list(run) for _, run in groupby(tries, heading))
    return [replace(run[0], rolls=[rolled for one in run for rolled in one.rolls]) for run in runs]


def _reminders(attack: Attacked) -> list[str]:
    """With no target there is nobody to save, so what a hit brings is only named."""
    actor, traits, first = attack.actor, attack.attacker.traits, attack.tries[0]
    if not (actor or first.target or attack.attacker.creature):
        return []
    hits = [place for place, rolled in enumerate(first.rolls) if rolled.hit and not first.target]
    riders = dict.fromkeys(plain(rider.name) for rider in riders_of(traits, hits))
    rolled_at = (one.target for one in attack.tries if one.rolls[0].die)
    is_own_target = actor and actor.side == "party" and actor == first.target
    return [
        still_afflicted([actor, *rolled_at], attack.wounds),
        when(riders, small(f"A hit brings {' and '.join(riders)}: give a `target` to play it")),
        when(is_own_target, small("That was their own blow. For a foe's, give an `attacker`")),
    ]


def _full_and_brief(attack: AttackAt) -> tuple[str, str]:
    rolls = sorted(attack.rolls, key=lambda one: -(one.die or 0))
    heading = _heading(attack, sure=rolls[0].die is None)
    landed = [rolled.dealt for rolled in rolls if rolled.damage]
    total = when(len(landed) > 1 and attack.ac is not None, f"In all = **{sum(landed)}** damage")
    full = (lines(_die(attack, one), small(*_sum(attack, one)), _damage(one)) for one in rolls)
    brief = (dotted(_die(attack, one), when(one.damage, f"{one.dealt} damage")) for one in rolls)
    return lines(heading, *full, total), lines(heading, *brief, total)


def _heading(attack: AttackAt, *, sure: bool) -> str:
    name = plain(attack.attacker.name)
    if attack.ac is None:
        return f"{name} attacks"
    if attack.target and sure:
        return f"{name} against {plain(attack.target.name)} ({why_no_die(attack.target)})"
    against = _armour(attack, attack.ac)
    if attack.target:
        against = f"{plain(attack.target.name)} ({against})"
    return f"{name} against {against} · {die_needed(attack.need)}"


def _armour(attack: AttackAt, ac: int) -> str:
    """An attack bonus is shown against the ascending figure that it was held to."""
    if attack.aac is None or attack.ac is None:
        return armour(ac, attack.settings)
    return f"{'AC' if attack.settings.ascending else 'AAC'} {attack.aac + attack.ac - ac}"


def _die(attack: AttackAt, rolled: AttackRoll) -> str:
    if rolled.die is None:
        return "**Hit**, with no die"
    if attack.ac is None:
        return f"🎲 **{rolled.die}** → {bold(capitalised(_best(attack, rolled.die)))}"
    return f"🎲 **{rolled.die}** → {bold('Hit' if rolled.hit else 'Miss')}"


def _best(attack: AttackAt, die: int) -> str:
    best = best_ac(die, attack.attacker, attack.settings)
    if best is None:
        return "hits no normal armour"
    return "hits any AC" if best == -limits.ARMOUR_CLASS else f"hits {_armour(attack, best)}"


def _sum(attack: AttackAt, rolled: AttackRoll) -> list[str]:
    if rolled.die is None:
        return []
    natural = when(rolled.die in (1, 20) and attack.settings.has_naturals, f"natural {rolled.die}")
    if attack.ac is None:
        return [_working(attack, rolled.die), natural]
    chance = f"{chance_of(attack.need)}%"
    return [_working(attack, rolled.die), natural, chance, _best(attack, rolled.die)]


def _working(attack: AttackAt, die: int) -> str:
    attacker, settings, ac = attack.attacker, attack.settings, attack.ac
    bonus, rolled = term(attacker.bonus, "bonus"), die + attacker.bonus
    if settings.method == "matrix":
        total = f"{die}{bonus} = {rolled}" if bonus else str(die)
        if ac is None:
            return f"{total} on the matrix"
        cell = total_needed(attacker.thac0, ac, "matrix", settings)
        return f"{total} against the matrix's {cell}"
    if settings.ascending or attack.aac is not None:
        skill = _attack_bonus(attack)
        against = "" if ac is None else f" against {_armour(attack, ac)}"
        return f"{die}{term(skill, attacker.skill)}{bonus} = {rolled + skill}{against}"
    if settings.method == "thac0":
        less = f"({die}{bonus})" if bonus else str(die)
        return f"THAC0 {attacker.thac0} - {less} = {attacker.thac0 - rolled}"
    skill = 20 - attacker.thac0
    steps = f"{die}{term(skill, attacker.skill)}{bonus}"
    if ac is None:
        return f"{steps} = {rolled + skill}, which hits if the target's AC brings it to 20"
    return f"{steps}{term(ac, 'AC')} = {rolled + skill + ac} against 20"


def _attack_bonus(attack: AttackAt) -> int:
    if attack.aac is None or attack.ac is None:
        return attack.settings.flip(attack.attacker.thac0)
    return attack.aac + attack.ac - attack.attacker.thac0


def _damage(rolled: AttackRoll) -> str:
    if rolled.damage is None:
        return ""
    least = when(rolled.damage.total < LEAST_DAMAGE, " (a hit does at least 1)")
    return f"{damage_dice(rolled.damage)}{critical(rolled)} = **{rolled.dealt}** damage{least}"


def _other_method(attack: Attacked) -> str:
    """Says so where the matrix and the sum give different chances."""
    first, other = attack.tries[0], attack.other_need
    if other == first.need:
        return ""
    by_matrix = first.settings.method == "matrix"
    chance = f"{chance_of(other)}%" + (f", on {other} or more" if other else "")
    return small(f"{'To Roll 20' if by_matrix else 'The matrix'} would give {chance}")


def swarmed(outcome: Outcome[Swarmed]) -> Reply:
    swarmed, settings = outcome.report, outcome.table.settings
    alone = len(swarmed.waves) == 1
    waves = [(_wave_heading(wave, settings, alone=alone), wave.swarm) for wave in swarmed.waves]
    first = swarmed.waves[0].swarm
    need = f"needs {first.need}" if alone and first.pools else ""
    read_as = (_read_as(troops, need, settings) for troops in swarmed.troops)
    reasons = dict.fromkeys(small(_why_d20s(wave)) for wave in swarmed.waves)
    wounded = wound_lines(swarmed.wounds)
    attackers = (wave.attacker for wave in swarmed.waves)
    return Reply(
        lines(
            *(lines(heading, swarm_dice(one)) for heading, one in waves),
            wounded,
            effects_on([*attackers, *(one.target for one in swarmed.wounds)]),
            *read_as,
            *reasons,
            *_cautions(swarmed),
        ),
        lines(wounded, *(f"{heading} = **{one.total}**" for heading, one in waves)),
    )


def cleaved(outcome: Outcome[Cleave]) -> Reply:
    cleave, settings = outcome.report, outcome.table.settings
    rolled = cleave.swarm
    name = (
        plain(cleave.character.name) if cleave.character else f"A level {rolled.attackers} fighter"
    )
    against = _against(cleave.target, cleave.ac, settings)
    is_aimed = cleave.target and not outcome.throw.secret
    big = any(
        foe.creature.hd.whole > 1 for foe in foes_among([cleave.target] if cleave.target else [])
    )
    return Reply(
        lines(
            f"{name} cleaves {against} · {swarm_formula(rolled)}",
            swarm_dice(rolled),
            wound_lines(cleave.wounds)
            or when(not is_aimed, _fallen(rolled.total // ORDINARY_HIT_POINTS)),
            still_afflicted([cleave.character, cleave.target], cleave.wounds),
            small(
                counted(rolled.attackers, "attack"),
                attack_figure(cleave.thac0, settings),
                when(rolled.blows[0].die, why_d20s(rolled.attackers))
                if rolled.blows
                else f"needs {rolled.need}",
            ),
            small(when(big, "A cleave is meant for creatures of 1 HD")),
        )
    )


def _fallen(count: int) -> str:
    if count == 0:
        return f"Too little to fell a creature of {ORDINARY_HIT_POINTS} hp"
    creatures = noun_for(count, "creature")
    return f"About {bold(count)} {creatures} of {ORDINARY_HIT_POINTS} hp {agreeing('fall', count)}"


def _wave_heading(wave: Wave, settings: Settings, *, alone: bool) -> str:
    """A wave that is `alone` has its need in the small print."""
    rolled = wave.swarm
    count = rolled.attackers + wave.images
    who = f"{count:,} {plain(wave.name or noun_for(count, 'attacker'))}"
    if wave.ac is not None:
        who = f"{who} {_against(next(iter(wave.targets), None), wave.ac, settings)}"
    need = f"needs {rolled.need}" if rolled.pools and not alone else ""
    return dotted(who, swarm_formula(rolled), need)


def _why_d20s(wave: Wave) -> str:
    rolled = wave.swarm
    if wave.attacker.traits.has_power_on_a_hit:
        if rolled.pools:
            return "Too many to roll each d20, so their power on a hit is left to the GM"
        if any(map(is_of_a_horde, wave.targets)):
            return "Each rolls a d20. Against a horde, their power on a hit is left to the GM"
        return "The swarm is for simple creatures: these have a power on a hit, so each rolls a d20"
    return when(rolled.blows and rolled.blows[0].die, why_d20s(rolled.attackers))


def _read_as(troops: Troops, need: str, settings: Settings) -> str:
    figures = creature_figures(troops.creature, settings, with_ac=False)
    return small(plain(troops.name), when(not troops.is_secret, figures), need)


def _against(target: Combatant | None, ac: int, settings: Settings) -> str:
    figure = armour(ac, settings)
    return f"against {plain(target.name)} ({figure})" if target else f"against {figure}"


def _cautions(swarmed: Swarmed) -> list[str]:
    mighty = not all(is_simple(troops.creature) for troops in swarmed.troops)
    crowds = Counter[str]()
    for wave in swarmed.waves:
        on_each = wave.swarm.attackers // max(1, headcount(wave.targets))
        crowds[wave.targets[0].name if wave.targets else ""] += on_each
    crowded = max(crowds.values()) > MOST_IN_MELEE
    kind = plain(plural(singular(swarmed.troops[0].name)))
    return [
        when(swarmed.others, small(f"These are not the {kind} at the table")),
        when(mighty, small("The swarm method was meant for simpler creatures")),
        when(crowded, small(f"In melee, only {MOST_IN_MELEE} could reach one target")),
    ]


def saved(outcome: Outcome[Saved]) -> Reply:
    rolled, breather = outcome.report.blast, outcome.report.breather
    heading = lines(breathes(breather) if breather else "", f"Save against {rolled.hazard.peril}")
    stand_in = _no_character(rolled.caught[0].who, outcome.table, "who")
    in_full = lines(heading, saves_in_full(rolled), stand_in)
    return Reply(in_full, lines(heading, saves_in_brief(rolled)))


PHONE_COLUMNS = 27


def charted(outcome: Outcome[Chart]) -> Reply:
    drawn = outcome.report
    title, pictured = (
        f"{name}: {drawn.title}" if name else drawn.title
        for name in (drawn.attacker, legible(drawn.attacker, "attacker"))
    )
    return Reply(
        lines(bold(plain(title)), *_blocks([drawn.headings, *drawn.rows]), small(drawn.key)),
        picture=Picture(
            partial(draw_grid, pictured, drawn.headings, drawn.rows),
            f"{title}. The message has the same table as text.",
        ),
    )


def _blocks(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """As many narrow tables as it takes, each starting with the first column."""
    labels, *columns = (
        [cell.rjust(max(map(len, column))) for cell in column] for column in zip(*rows, strict=True)
    )
    block = labels
    for column in columns:
        if len(block[0]) + 1 + len(column[0]) > PHONE_COLUMNS:
            yield lines("```", *block, "```")
            block = labels
        block = [f"{row} {cell}" for row, cell in zip(block, column, strict=True)]
    yield lines("```", *block, "```")


ROW, PADDING = 40, 12
Cells = Sequence[str]


def draw_grid(title: str, headings: Cells, rows: Sequence[Cells]) -> bytes:
    lines = [headings, *rows]
    canvas = Canvas(title, BELOW_TITLE + len(lines) * ROW + MARGIN)
    size, widths = _fitted(canvas, lines)
    lefts = list(accumulate(widths, initial=LEFT))
    for place, (label, *cells) in enumerate(lines):
        top = BELOW_TITLE + place * ROW
        if place % 2:
            canvas.block(Box(LEFT, top, RIGHT, top + ROW), BAND)
        canvas.text(LEFT + PADDING / 2, top + ROW / 2, label, size, AMBER)
        for cell, left, width in zip(cells, lefts[1:], widths[1:], strict=False):
            canvas.text(left + width / 2, top + ROW / 2, cell, size, INK if place else AMBER, "m")
    canvas.block(Box(LEFT, BELOW_TITLE + ROW - 2, RIGHT, BELOW_TITLE + ROW), FAINT)
    return canvas.png()


def _fitted(canvas: Canvas, lines: Sequence[Cells]) -> tuple[int, list[float]]:
    """The largest lettering that fits, and column widths that fill the card."""
    columns = zip(*lines, strict=True)
    needs = [max(canvas.length(cell, BODY) for cell in set(column)) + 1 for column in columns]
    size = min(BODY, int(BODY * (RIGHT - LEFT - PADDING * len(needs)) / sum(needs)))
    spare = (RIGHT - LEFT - sum(needs) * size / BODY) / len(needs)
    return size, [need * size / BODY + spare for need in needs]


_NOT_THE_BATTLE = "This does not touch the battle. For a force in it, use `/battle morale`"


def morale_checked(outcome: Outcome[MoraleResult]) -> Reply:
    result, groups = outcome.report, outcome.report.groups
    text = lines(morale_lines(result), small("Morale holds on 2d6 at or under the score"))
    if any(group.foes for group in groups):
        return Reply(text)
    deserts = any(group.is_retainer and not group.holds(result.check) for group in groups)
    is_named = any(group.name for group in groups)
    hints = (
        when(deserts, "If they leave, `/party edit` them with `away:True`"),
        when(not is_named, "This moved nobody: name foes with `who` to check theirs"),
        when(outcome.table.battle, _NOT_THE_BATTLE),
    )
    return Reply(lines(text, *map(small, hints)))


async def setup(bot: Bot) -> None:
    await bot.add_cog(CombatCommands())
