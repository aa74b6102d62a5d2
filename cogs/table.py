"""`/table` and `/undo`."""

from collections import Counter
from collections.abc import Iterator

import discord
from discord import ChannelType, app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread, Transform
from discord.ext import commands
from msgspec.structs import asdict

from bot.client import Bot, Interaction
from bot.game import limits
from bot.game.character import Character
from bot.game.combatant import Combatant
from bot.game.foe import by_kind, headcount
from bot.game.roster import kinds_at
from bot.game.settings import (
    ArmourStyle,
    CheckMethod,
    Crits,
    Death,
    Edition,
    FirstHitPoints,
    FoeHitPoints,
    StrikeCrit,
    StrikeDamage,
    StrikeDefence,
    StrikeTies,
    Swarms,
    ToHitMethod,
)
from bot.game.table import Table
from bot.game.words import MOST_LOGGED, counted
from bot.rules import forget
from bot.rules import table as rules
from bot.rules.forget import SOMEONE, Asked, Forgotten, What
from bot.rules.table import BackTo, Copied, Undone, WhatToCopy
from bot.store.tables import NOBODY, Change
from bot.tables.scene import Outcome
from bot.ui.controls import Button, Control, Stamp
from bot.ui.reply import Reply, new_gm
from bot.ui.text import bold, dotted, lines, listed, plain, shortened, small, when
from cogs.common.answer import answer, on, options, upload
from cogs.common.board import Undo, in_public, level_up_buttons
from cogs.common.figures import health


class ForgetTable(Control, frozen=True, tag="forget-table"):
    pressed: Stamp


class ForgetMe(Control, frozen=True, tag="forget-me"):
    """`macros_were` is a checksum, since macros change while the table's stamp does not."""

    pressed: Stamp
    macros_were: int


Channel = AppCommandChannel | AppCommandThread


class WherePeoplePlay(app_commands.Transformer[Bot]):
    """A channel as the interaction tells of it: under a user install, none is in the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        threads = [ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread]
        return [ChannelType.text, ChannelType.news, ChannelType.voice, *threads]

    async def transform(self, _: Interaction, channel: Channel, /) -> Channel:
        return channel


class TableCommands(commands.Cog):
    table = app_commands.Group(name="table", description="This channel's settings, log and files")

    @table.command()
    async def settings(
        self,
        interaction: Interaction,
        edition: Edition | None = None,
        armour: ArmourStyle | None = None,
        method: ToHitMethod | None = None,
        checks: CheckMethod | None = None,
        pictures: bool | None = None,
        ping: bool | None = None,
        gm: discord.User | None = None,
        strike_damage: StrikeDamage | None = None,
        strike_crit: StrikeCrit | None = None,
        strike_ties: StrikeTies | None = None,
        strike_defence: StrikeDefence | None = None,
        autoplay: bool | None = None,
        death: Death | None = None,
        foe_hp: FoeHitPoints | None = None,
        crits: Crits | None = None,
        first_hp: FirstHitPoints | None = None,
        swarms: Swarms | None = None,
    ) -> None:
        """Show this table's settings, or change them

        Args:
            edition: Whose attack tables to use: B/X and OSE, or first or second edition AD&D
            armour: Descending, or ascending from 10 (OSE), 11 (BFRPG) or 12 (LotFP)
            method: How /thac0 works out a hit
            checks: How /check works out a chance
            pictures: Draw pictures beside the text
            ping: Mention the player whose turn it is, for play by post
            gm: Hand the table over
            strike_damage: Points over 10 add to base damage, multiply it, or do nothing
            strike_crit: Double damage on exactly the score, or on a natural 20
            strike_ties: Equal dice act together, or the lighter weapon acts first
            strike_defence: Armour blocks, or Dexterity blocks and armour may halve the damage
            autoplay: In a fight or a battle, those whom no player plays act by themselves
            death: Dead at 0, dead at -10, a save at 0, or down at 0 for the GM to rule on
            foe_hp: Foes' hit points are rolled in secret, or are 4 a Hit Die
            crits: A natural 20 deals ordinary, the most, or double damage
            first_hp: A rolled character's first hit die is rolled, or is its highest face
            swarms: In a fight, many foes on one character are one roll, or a d20 each
        """
        chosen = options(locals()) | {"gm_is_a_bot": bool(gm and gm.bot)}
        await answer(interaction, settings_shown, rules.settings, **chosen)

    @table.command()
    async def log(self, interaction: Interaction) -> None:
        """List the latest changes, with who made them and their dice"""
        await answer(interaction, log_shown, rules.log)

    @table.command(name="export")
    async def export_file(self, interaction: Interaction) -> None:
        """Get the whole table as a file"""
        await answer(interaction, exported, rules.export_file)

    @table.command(name="import")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Replace this table with one from a file. The GM stays

        Args:
            file: Made by /table export
        """
        await answer(interaction, imported, rules.import_file, upload(file))

    @table.command()
    async def copy(
        self,
        interaction: Interaction,
        channel: Transform[Channel, WherePeoplePlay],
        what: WhatToCopy = "all",
    ) -> None:
        """Bring characters, armies and wandering tables from another channel. Nobody is removed

        Args:
            channel: One of this server's that you can see, such as an expedition's thread
            what: prep is armies and wandering tables, in place of any of their names. Default: all
        """
        may_see = channel.guild_id == interaction.guild_id and channel.permissions.view_channel
        await answer(interaction, copied, rules.copy, channel.id, may_see, what)

    @table.command()
    async def forget(self, interaction: Interaction, what: What) -> None:
        """Delete this table, or what is stored about you. You are asked to confirm

        Args:
            what: me is your macros and, at this table, your characters and your name in the log
        """
        await answer(interaction, confirm_forgetting, forget.ask_to_forget, what)

    @app_commands.command()
    async def undo(self, interaction: Interaction, to: BackTo | None = None) -> None:
        """Take back this table's last change

        Args:
            to: For the GM: mine takes back all that others have done since your own last change
        """
        await answer(interaction, undone, rules.undo, to=to)


MOST_RESTORED = 12
BRIEF_CHANGES = 8
BRIEF_DICE = 200


def settings_shown(outcome: Outcome[list[str]]) -> Reply:
    table, given = outcome.table, outcome.report
    values = {name: bold(_setting(value)) for name, value in asdict(table.settings).items()}
    values["death"] = bold(table.settings.death_rule)
    if not given:
        values["gm"] = f"<@{table.gm}>" if table.gm else "nobody yet"
        rows = (f"`{name}` {value}" for name, value in values.items())
        return Reply(lines("**This table's settings**", *rows))
    changed = (f"`{name}` is now {values[name]}" for name in given if name != "gm")
    return Reply(lines(*changed, when("gm" in given, new_gm(table.gm))))


def _setting(value: object) -> object:
    if isinstance(value, bool):
        return "on" if value else "off"
    return value


def log_shown(outcome: Outcome[list[Change]]) -> Reply:
    if not (changes := outcome.report):
        return Reply("Nothing has changed at this table. Plain rolls are not kept.", private=True)
    heading = "**The latest changes**, newest first"
    in_full = (_entry(one, one.dice) for one in changes)
    in_brief = (_entry(one, shortened(one.dice, BRIEF_DICE)) for one in changes[:BRIEF_CHANGES])
    return Reply(lines(heading, *in_full), lines(heading, *in_brief), private=True)


def _entry(change: Change, dice: str) -> str:
    told = f"<t:{change.at}:R> {_doer(change)} {plain(change.summary)}"
    return lines(told + when(change.hidden, " 🔒"), when(dice, small(f"🎲 {dice}")))


def _doer(change: Change) -> str:
    return SOMEONE if change.user == NOBODY else f"<@{change.user}>"


def exported(outcome: Outcome[bytes]) -> Reply:
    text = f"This table, for `/table import`: {_contents(outcome.table)}"
    return Reply(text, file=("table.json", outcome.report), private=True)


def imported(outcome: Outcome[None]) -> Reply:
    hint = small("`/undo` brings back the table as it was")
    return Reply(lines(f"Imported {_contents(outcome.table)}", when(outcome.summary, hint)))


def copied(outcome: Outcome[Copied]) -> Reply:
    """This is shown in public, so it does not name an army or a wandering table."""
    report = outcome.report
    party = {"Added": report.added, "Updated": report.updated, "Left as they are": report.left}
    prep = {"army": report.armies, "wandering table": report.wandering}
    came = " and ".join(counted(count, noun) for noun, count in prep.items() if count)
    kept = f"Armies and wandering tables that differ here, and were kept: {report.prep_left}"
    notes = lines(
        when(came, f"Copied {came}"),
        when(report.prep_left, small(f"{kept}. `what:prep` replaces them")),
        when(report.settings == "taken", "Copied that channel's settings"),
        when(report.settings == "left", small("This table keeps its own settings")),
    )

    def told(most: int) -> str:
        named = (f"{bold(verb)}: {listed(names, most)}" for verb, names in party.items() if names)
        return lines(*named, notes) or "That channel has nothing new for this one."

    buttons = level_up_buttons(outcome.table.party, outcome.table.settings)
    return Reply(told(limits.PARTY), told(MOST_LOGGED), buttons)


def _contents(table: Table) -> str:
    """This is shown in public, so it does not mention a waiting encounter."""
    parts = [counted(len(table.party), "character"), counted(headcount(table.all_foes), "foe")]
    if table.armies:
        parts.append(counted(len(table.armies), "army"))
    if table.wandering:
        parts.append(counted(len(table.wandering), "wandering table"))
    if table.dungeon:
        parts.append(f"a dungeon in turn {table.dungeon.turn:,}")
    parts += [f"a {kind.name} in round {kind.round(table):,}" for kind in kinds_at(table)]
    return f"{', '.join(parts[:-1])} and {parts[-1]}"


LEAVES_NO_GM = lines(
    "You are the GM, so **this table will have no GM**, and anyone may then take it or delete it. "
    "Your secrets are deleted with you: the foes, any fight or battle, the armies, the wandering "
    "tables and any waiting encounter.",
    "To keep the game going, first hand it over with `/table settings gm:`",
)
HAS_NO_GM = lines(
    "The GM has asked to be forgotten, so **this table has no GM**. Any foes, fights and armies "
    "went with them.",
    small("To take the table, name yourself in `/table settings gm:`"),
)


def confirm_forgetting(outcome: Outcome[Asked]) -> Reply:
    stamp = outcome.stamps.table
    forget: ForgetMe | ForgetTable
    if outcome.report.what == "me":
        what = "your macros and, at this table, your characters and every mention of you"
        forget = ForgetMe(stamp, outcome.report.macros)
    else:
        what = f"this table's settings, log and undo history, with {_contents(outcome.table)}"
        forget = ForgetTable(stamp)
    leaves = outcome.report.what == "me" and outcome.table.gm == outcome.caller.user
    text = lines(f"This deletes {what}. It cannot be undone.", when(leaves, LEAVES_NO_GM))
    return Reply(text, controls=[Button("Forget", forget, "danger")], private=True)


def table_forgotten(_: Outcome[None]) -> Reply:
    return Reply("This table is forgotten: its settings, party, foes, fights, log and history.")


def me_forgotten(outcome: Outcome[Forgotten]) -> Reply:
    if not outcome.report.is_unreadable:
        text = "You are forgotten at this table, and your macros are deleted."
        return Reply(text, private=True, then=Reply(HAS_NO_GM) if outcome.report.was_gm else None)
    return Reply(
        "Your macros are deleted, and you are gone from this table's log. The table itself cannot "
        "be read, so it keeps what it had until its GM imports over it or forgets it.",
        private=True,
    )


def undone(outcome: Outcome[Undone]) -> Reply:
    undone, change = outcome.report, outcome.report.change
    if not change.summary:
        gm = outcome.table.gm
        still = when(gm, f", so <@{gm}> is still the GM")
        hint = "`/table settings gm:` hands over. Another `/undo` takes back the change before that"
        return Reply(lines(f"Undo never changes who is GM{still}.", small(hint)))
    whose = "" if change.user == outcome.caller.user else f" {_doer(change)}"
    text = lines(
        f"↩️ <@{outcome.caller.user}> undid:{whose} {plain(change.summary)}",
        _what_came_back(undone.was, outcome.table),
        when(undone.stays, small(f"<@{undone.stays}> is still the GM")),
    )
    return Reply(text, private=change.hidden)


def _what_came_back(was: Table, table: Table) -> str:
    alive, restored = [], []
    before = _everyone(was)
    for name, one in _everyone(table).items():
        old = before.get(name)
        if old and _is_slain(old) and not _is_slain(one):
            alive.append(name)
        is_told = one.side == "foes" and name in alive
        if not is_told and (old is None or _figures(old) != _figures(one)):
            restored.append(health(one) + when(old and _level(old) != _level(one), _level(one)))
    dead = _dead_troops(was)
    for (kind, is_a_force), count in _dead_troops(table).items():
        if (risen := dead[kind, is_a_force] - count) > 0:
            alive.append(counted(risen, kind))
    restored += _changed_hordes(was, table)
    more = when(len(restored) > MOST_RESTORED, f"and {len(restored) - MOST_RESTORED} more")
    return lines(
        when(alive, f"Alive again: {listed(alive)}"),
        when(restored, f"Restored: {dotted(*restored[:MOST_RESTORED], more)}"),
    )


def _everyone(table: Table) -> dict[str, Combatant]:
    champions = table.battle.champions if table.battle else {}
    return {name: one.foe for name, one in champions.items()} | table.by_name()


def _is_slain(one: Combatant) -> bool:
    """A character at 0 hit points may be only down."""
    return not one.hp and (one.side == "foes" or one.status == "dead")


def _figures(one: Combatant) -> tuple[int, str, str]:
    return one.hp, health(one), _level(one)


def _level(one: Combatant) -> str:
    levels = one.levels.values() if isinstance(one, Character) else ()
    return when(levels, f" at level {bold('/'.join(map(str, levels)))}")


def _dead_troops(table: Table) -> Counter[tuple[str, bool]]:
    """By name, and by whether it is a force of the battle or a horde."""
    forces = table.battle.forces if table.battle else ()
    dead = Counter({(one.name, True): one.dead for one in forces})
    for squad in table.squads:
        dead[squad.kind, False] += 0 if squad.hp else squad.count
    return dead


def _changed_hordes(was: Table, table: Table) -> Iterator[str]:
    before = by_kind(was.squads)
    for kind, squads in by_kind(table.squads).items():
        if squads != before.get(kind):
            yield in_public(squads)


async def setup(bot: Bot) -> None:
    await bot.add_cog(TableCommands())
    on(bot, Undo, undone, rules.undo)
    on(bot, ForgetTable, table_forgotten, forget.forget_table)
    on(bot, ForgetMe, me_forgotten, forget.forget_me)
