"""`/table` and `/undo`: settings, the log, and a table to and from somewhere else."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.game.character import Character
from bot.game.roster import kinds_at, settled
from bot.game.settings import Settings
from bot.game.table import Table, with_prep
from bot.game.travel import differ, leaving, reunited
from bot.game.words import HasName, counted, key
from bot.parsing.table_file import read_table_file, write_table_file
from bot.refusal import Advice, RefusalError
from bot.rules.forget import without_secrets
from bot.rules.party import joined
from bot.store import tables
from bot.store.tables import Change, Undoable
from bot.tables.scene import BECAME_THE_GM, OUT_OF_DATE, Outcome, Scene, Upload, given
from bot.tables.seat import AS_A_NEW_CHANGE, Seat

TOOK_THE_TABLE, HANDED_OVER = "took the table", "handed the table over"
UNDID = "undid: "


async def settings(
    seat: Seat, /, *, gm: int | None = None, gm_is_a_bot: bool = False, **options: object
) -> Outcome[list[str]]:
    """Reports the names of the settings that were given."""
    if gm_is_a_bot:
        raise RefusalError("A bot cannot be the GM.", Advice("/table settings gm: with a person"))
    names = list(given(**options, gm=gm))
    async with seat.scene(changes=bool(names)) as scene:
        if names:
            _apply(scene, given(**options), gm)
    return scene.outcome(names)


def _apply(scene: Scene, chosen: dict[str, object], gm: int | None) -> None:
    takes_it = scene.caller.in_group_dm and gm == scene.caller.user
    if not takes_it:
        scene.require_gm("change the table's settings")
    told = [f"set {name} to {str(value).lower()}" for name, value in chosen.items()]
    if gm is not None:
        told.append(TOOK_THE_TABLE if gm == scene.caller.user else HANDED_OVER)
        scene.notices = [notice for notice in scene.notices if notice != "new gm"]
    settings = replace(scene.table.settings, **chosen)
    scene.change(replace(scene.table, settings=settings, gm=gm or scene.table.gm), ", ".join(told))


LOG_SHOWN = 20


async def log(seat: Seat) -> Outcome[list[Change]]:
    async with seat.scene(changes=False) as scene:
        entries = await seat.latest(scene.stamps.table, LOG_SHOWN, with_hidden=scene.is_gm)
        seen = [one if scene.is_gm or not one.gm_only else replace(one, dice="") for one in entries]
    return scene.outcome(seen)


BackTo = Literal["mine"]


class Undone(Struct, frozen=True):
    """`change` is the oldest that was taken back. Its summary is empty if it only changed the GM.

    `was` is the table before the undo. `stays` is the GM, if it was someone else before the change.
    """

    change: Change
    was: Table
    stays: int | None


async def undo(
    seat: Seat, pressed: int | None = None, *, to: BackTo | None = None
) -> Outcome[Undone]:
    """It never changes who is GM. A player's passes over the GM's secret changes, which stay."""
    async with seat.scene() as scene:
        history = await tables.read_history(seat.tables.database.reader, seat.caller.channel)
        rows, was = await _to_take_back(seat, scene, history, pressed, to), scene.table
        if any(row.change.user != seat.caller.user or row.later for row in rows):
            scene.require_gm_if_any("undo someone else's change")
        if any(row.played_others for row in rows):
            scene.require_gm_if_any("undo that, since the fight then played on by itself")
        before, change = await _table_before(seat, rows[-1]), _as_one_change(rows)
        scene.undoes, scene.is_gm_only = replace(rows[-1], change=change), change.hidden
        if rows != history[: len(rows)]:
            await _require_only_secrets_since(seat, scene, history[: history.index(rows[0])])
            before = before.with_secrets_of(was)
            scene.undoes = replace(scene.undoes, id=AS_A_NEW_CHANGE)
        summary = UNDID + change.summary if change.summary else "kept the same GM in an undo"
        scene.change(replace(before, gm=was.gm), summary)
        touched = (kind for kind in kinds_at(scene.table) if kind.is_touched(was, scene.table))
        scene.to_show = next(touched, None)
    return scene.outcome(Undone(change, was, None if was.gm == before.gm else was.gm))


async def _table_before(seat: Seat, row: Undoable) -> Table:
    if (before := await tables.table_before(seat.tables.database.reader, row)) is None:
        raise RefusalError(
            "What I stored of the table before that change is damaged, so it cannot be undone.",
            "/table log",
        )
    return before


async def _require_only_secrets_since(seat: Seat, scene: Scene, newer: list[Undoable]) -> None:
    """Some changes are left out of the players' log and yet are part of play, such as orders."""
    if newer and (await _table_before(seat, newer[-1])).with_secrets_of(scene.table) != scene.table:
        scene.require_gm_if_any("undo someone else's change")


async def _to_take_back(
    seat: Seat, scene: Scene, history: list[Undoable], pressed: int | None, to: BackTo | None
) -> list[Undoable]:
    """The newest first."""
    is_player, since = scene.table.gm is not None and not scene.is_gm, list[Change]()
    if pressed is not None and pressed != scene.stamps.table:
        reader = seat.tables.database.reader
        count = await tables.changes_since(reader, seat.caller.channel, pressed)
        since = await seat.latest(scene.stamps.table, count or 0, with_hidden=True)
        if count is None or (not is_player and any(one.hidden for one in since)):
            raise scene.with_fresh_buttons(OUT_OF_DATE, "/undo")
    if not (seen := _as_players_know_it(history) if is_player else history):
        raise RefusalError("There is nothing to undo at this table.", "/table log")
    return _since_their_own(scene, seen) if to else seen[: 1 + sum(not one.hidden for one in since)]


def _as_players_know_it(history: list[Undoable]) -> list[Undoable]:
    """Without the GM's secret changes, the undos that passed over them, or what those took back."""
    seen: list[Undoable] = []
    for row in history:
        its_undo = row.change.user, UNDID + row.change.summary
        if row.later or row.played_others:
            seen.append(row)
        elif seen and (seen[-1].change.user, seen[-1].change.summary) == its_undo:
            seen.pop()
        elif not row.change.hidden:
            seen.append(row)
    return seen


def _since_their_own(scene: Scene, history: list[Undoable]) -> list[Undoable]:
    """For a new GM who has changed nothing yet, the handover counts as their own change."""
    scene.require_gm_if_any("undo other people's changes")
    user = scene.caller.user
    for place, row in enumerate(history):
        if row.change.user == user or (row.by_gm and user == scene.table.gm):
            if row.later:
                break
            if not place:
                raise RefusalError("Nobody has changed the table since you last did.", "/undo")
            return history[:place]
    raise RefusalError("The undo history does not reach back to a change of yours.", "/undo")


def _as_one_change(rows: list[Undoable]) -> Change:
    """The oldest that the players may hear of, with a count of the others."""
    change = next((row.change for row in reversed(rows) if not row.change.hidden), rows[-1].change)
    summary = change.summary
    for phrase in (TOOK_THE_TABLE, HANDED_OVER, BECAME_THE_GM):
        summary = "" if summary == phrase else summary.removesuffix(f", {phrase}")
    if others := len(rows) - 1 + sum(row.later for row in rows):
        more = counted(others, "later change")
        summary = f"{summary}, and {more}" if summary else more
    return replace(change, summary=summary)


async def export_file(seat: Seat) -> Outcome[bytes]:
    """Where there is no GM anyone may, but gets none of what a former GM may have left."""
    async with seat.scene(changes=False) as scene:
        scene.require_gm_if_any("export the table")
    table = scene.table if scene.is_gm else without_secrets(scene.table)
    return scene.outcome(write_table_file(table))


async def import_file(seat: Seat, upload: Upload) -> Outcome[None]:
    # Asked twice, so that a stranger's file is never even downloaded.
    (await seat.load(even_unreadable=True)).require_gm("import a table")
    table = read_table_file(await upload.read(seat.defer))
    async with seat.scene(even_unreadable=True) as scene:
        scene.require_gm("import a table")
        scene.change(settled(replace(table, gm=scene.table.gm), scene.dice), "imported a table")
    return scene.outcome(None)


WhatToCopy = Literal["all", "party", "prep"]


class Copied(Struct):
    """`prep_left` counts the armies and wandering tables that differ here, and were kept."""

    added: list[str] = []
    updated: list[str] = []
    left: list[str] = []
    armies: int = 0
    wandering: int = 0
    prep_left: int = 0
    settings: Literal["taken", "left"] | None = None


async def copy(
    seat: Seat, channel: int, may_see: bool, what: WhatToCopy = "all"
) -> Outcome[Copied]:
    async with seat.scene() as scene:
        scene.require_gm("copy another table")
        other, table, copied = await _other_table(seat, channel, may_see), scene.table, Copied()
        if what != "prep":
            arriving = [leaving(one, channel) for one in other.party]
            table = _with_travellers(table, arriving, seat.caller.channel, copied)
        # A GM's preparations are secret, and so are copied only for that GM.
        if what != "party" and other.gm == seat.caller.user:
            table = _with_prep_of(table, other, copied, replacing=what == "prep")
        elif what == "prep":
            raise RefusalError(
                "Only that channel's GM may copy its armies and wandering tables.", "what:party"
            )
        if what == "all" and other.settings != table.settings:
            copied.settings = "taken" if table.settings == Settings() else "left"
            table = replace(table, settings=other.settings) if copied.settings == "taken" else table
        scene.change(table, "copied from another channel")
    return scene.outcome(copied)


async def _other_table(seat: Seat, channel: int, may_see: bool) -> Table:
    example = Advice("another channel")
    if channel == seat.caller.channel:
        raise RefusalError("That is this channel. Name the one to copy from.", example)
    if not may_see:
        raise RefusalError("I copy only from a server channel that you can see.", example)
    if not (other := await tables.load(seat.tables.database.reader, channel, seat.caller.user)):
        raise RefusalError("That channel has no settings or party to copy.", example)
    if other.is_unreadable:
        raise RefusalError("That channel's table is damaged, and cannot be read.", example)
    return other.table


def _with_travellers(
    table: Table, arriving: list[Character], channel: int, copied: Copied
) -> Table:
    known = {key(one.name): one for one in table.party}
    for one in arriving:
        if here := known.get(key(one.name)):
            table = table.updated(now := reunited(here, one, channel))
            (copied.updated if differ(here, now) else copied.left).append(here.name)
        else:
            table = joined(table, one)
            copied.added.append(one.name)
    return table


def _with_prep_of(table: Table, other: Table, copied: Copied, *, replacing: bool) -> Table:
    """An expedition's thread has old copies of everything, so replacing has to be asked for."""

    def to_take(theirs: Sequence[HasName], ours: Sequence[HasName]) -> list[HasName]:
        known = {key(one.name): one for one in ours}
        different = [one for one in theirs if known.get(key(one.name)) != one]
        taken = [one for one in different if replacing or key(one.name) not in known]
        copied.prep_left += len(different) - len(taken)
        return taken

    armies = to_take(other.armies, table.armies)
    wandering = to_take(other.wandering, table.wandering)
    copied.armies, copied.wandering = len(armies), len(wandering)
    return with_prep(table, armies, wandering) if armies or wandering else table
