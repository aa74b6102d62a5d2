"""`/table` and `/undo`: settings, the log, and a table to and from somewhere else."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.game.roster import kinds_at, settled
from bot.game.table import Table
from bot.game.words import counted
from bot.parsing.table_file import read_table_file, write_table_file
from bot.refusal import Advice, RefusalError
from bot.rules.forget import without_secrets
from bot.rules.party import joined
from bot.store import tables
from bot.store.tables import Change, Undoable
from bot.tables.scene import BECAME_THE_GM, OUT_OF_DATE, Outcome, Scene, Upload, given
from bot.tables.seat import Seat

TOOK_THE_TABLE, HANDED_OVER = "took the table", "handed the table over"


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
    """It never changes who is GM."""
    async with seat.scene() as scene:
        rows = await _to_take_back(seat, scene, pressed, to)
        if any(row.change.user != seat.caller.user or row.later for row in rows):
            scene.require_gm_if_any("undo someone else's change")
        if any(row.played_others for row in rows):
            scene.require_gm_if_any("undo that, since the fight then played on by itself")
        if (before := await tables.table_before(seat.tables.database.reader, rows[-1])) is None:
            raise RefusalError(
                "What I stored of the table before that change is damaged, so it cannot be undone.",
                "/table log",
            )
        was, change = scene.table, _as_one_change(rows)
        summary = f"undid: {change.summary}" if change.summary else "kept the same GM in an undo"
        scene.change(replace(before, gm=was.gm), summary)
        scene.undoes, scene.is_gm_only = replace(rows[-1], change=change), change.hidden
        touched = (kind for kind in kinds_at(scene.table) if kind.is_touched(was, scene.table))
        scene.to_show = next(touched, None)
    return scene.outcome(Undone(change, was, None if was.gm == before.gm else was.gm))


async def _to_take_back(
    seat: Seat, scene: Scene, pressed: int | None, to: BackTo | None
) -> list[Undoable]:
    """The newest first."""
    reader, channel = seat.tables.database.reader, seat.caller.channel
    since: int | None = 0
    if pressed is not None and pressed != scene.stamps.table:
        since = await tables.changes_since(reader, channel, pressed)
    if since is None:
        raise scene.with_fresh_buttons(OUT_OF_DATE, "/undo")
    if not (history := await tables.read_history(reader, channel)):
        raise RefusalError("There is nothing to undo at this table.", "/table log")
    return _since_their_own(scene, history) if to else history[: since + 1]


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


async def copy(seat: Seat, channel: int, may_see: bool) -> Outcome[int]:
    """Reports how many armies came. They are a GM's secret, and so come only for that GM."""
    async with seat.scene() as scene:
        scene.require_gm("copy another table")
        example = Advice("another channel")
        if channel == seat.caller.channel:
            raise RefusalError("That is this channel. Name the one to copy from.", example)
        if not may_see:
            raise RefusalError("I copy only from a server channel that you can see.", example)
        if not (other := await tables.load(seat.tables.database.reader, channel, seat.caller.user)):
            raise RefusalError("That channel has no settings or party to copy.", example)
        if other.is_unreadable:
            raise RefusalError("That channel's table is damaged, and cannot be read.", example)
        armies = other.table.armies if other.table.gm == seat.caller.user else ()
        table = replace(
            scene.table,
            settings=other.table.settings,
            party=(),
            armies=armies or scene.table.armies,
        )
        scene.change(
            joined(table, *other.table.party), "copied another channel's settings and party"
        )
    return scene.outcome(len(armies))
