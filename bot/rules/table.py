"""`/table` and `/undo`: settings, the log, and a table to and from somewhere else."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game.roster import kinds_at, settled
from bot.game.table import Table
from bot.parsing.table_file import read_table_file, write_table_file
from bot.refusal import Advice, RefusalError
from bot.rules.party import joined
from bot.store import tables
from bot.store.tables import Change
from bot.tables.scene import Outcome, Scene, Upload, given
from bot.tables.seat import Seat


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
        told.append("took the table" if gm == scene.caller.user else "handed the table over")
        scene.notices = [notice for notice in scene.notices if notice != "new gm"]
    settings = replace(scene.table.settings, **chosen)
    scene.change(replace(scene.table, settings=settings, gm=gm or scene.table.gm), ", ".join(told))


LOG_SHOWN = 20


class Undone(Struct, frozen=True):
    """`was` is the table with the change still in it. The GM `stays` who was not GM before it."""

    change: Change
    was: Table
    stays: int | None


async def log(seat: Seat) -> Outcome[list[Change]]:
    async with seat.scene(changes=False) as scene:
        entries = await seat.latest(scene.stamps.table, LOG_SHOWN, with_hidden=scene.is_gm)
        seen = [one if scene.is_gm or not one.gm_only else replace(one, dice="") for one in entries]
    return scene.outcome(seen)


async def undo(seat: Seat, pressed: int | None = None) -> Outcome[Undone]:
    """It never moves the GM's seat."""
    async with seat.scene() as scene:
        scene.require_unchanged(pressed, "/undo")
        last = await tables.last_undoable(seat.tables.database.reader, seat.caller.channel)
        if last is None:
            raise RefusalError("There is nothing to undo at this table.", "/table log")
        if last.change.user != seat.caller.user:
            scene.require_gm_if_any("undo someone else's change")
        if last.before is None:
            raise RefusalError(
                "What I stored of the table before that change is damaged, so it cannot be undone.",
                "/table log",
            )
        was = scene.table
        scene.change(replace(last.before, gm=was.gm), f"undid: {last.change.summary}")
        scene.undoes, scene.is_gm_only = last.change, last.change.hidden
        touched = (kind for kind in kinds_at(scene.table) if kind.is_touched(was, scene.table))
        scene.to_show = next(touched, None)
    return scene.outcome(Undone(last.change, was, None if was.gm == last.before.gm else was.gm))


async def export_file(seat: Seat) -> Outcome[bytes]:
    """Where there is no GM, anyone may. An encounter is still for the one who will be."""
    async with seat.scene(changes=False) as scene:
        scene.require_gm_if_any("export the table")
    table = scene.table if scene.is_gm else replace(scene.table, encounter=None)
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
