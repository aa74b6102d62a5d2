"""The path that every rule takes: read the table, let the rule play its scene, commit.

No transaction is open while a rule plays. Its change is written on condition that the table is
still as it was read, and if it is not, the rule is run again.
"""

import logging
import re
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Collection,
    Iterable,
    Iterator,
    Sequence,
)
from contextlib import (
    asynccontextmanager,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)
from functools import partial
from pathlib import Path
from time import time
from typing import Concatenate, Generic, ParamSpec

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice, DiceRecorder, SystemDice, Tally, TypedFaces
from bot.game.character import Character
from bot.game.roster import KINDS, decided_in_passing, names_taken, staled
from bot.game.table import Table
from bot.game.travel import leaving
from bot.refusal import Advice, RefusalError
from bot.store import tables
from bot.store.database import Database, brief_deadline, deadline, open_database
from bot.store.tables import Change, Commit, Named, OvertakenError, Stored
from bot.tables.process import pause_if_due
from bot.tables.scene import (
    NO_OPTIONS,
    ByHand,
    Caller,
    Defer,
    Outcome,
    Report,
    RollOptions,
    Scene,
    Told,
)
from bot.tables.worker import Worker


class Tables:
    def __init__(self, database: Database, dice: Dice, worker: Worker) -> None:
        self.database, self.dice, self.worker = database, dice, worker


@asynccontextmanager
async def open_tables(path: Path, dice: Dice | None = None) -> AsyncIterator[Tables]:
    async with open_database(path) as database:
        with closing(Worker()) as worker:
            yield Tables(database, dice or SystemDice(), worker)


log = logging.getLogger(__name__)

DAY = 24 * 60 * 60
MOST_RERUNS = 20
# As the id of what a scene `undoes`: the undo is added to the history, and takes nothing out of it.
AS_A_NEW_CHANGE = 0
_BLANK = Stored(Table())

Request = ParamSpec("Request")


class Seat:
    """A caller at their table. Every rule is given one."""

    def __init__(self, tables: Tables, caller: Caller, defer: Defer) -> None:
        self.tables, self.caller, self.defer = tables, caller, defer
        self._cached: Table | None = None
        self._was_overtaken = False
        self.accepts_left_over = False

    async def run(
        self,
        rule: Callable[Concatenate["Seat", Request], Awaitable[Told]],
        /,
        *request: Request.args,
        **named: Request.kwargs,
    ) -> Told:
        for _ in range(MOST_RERUNS):
            try:
                return await rule(self, *request, **named)
            except OvertakenError:
                self._was_overtaken = True
        return await rule(self, *request, **named)

    @asynccontextmanager
    async def scene(
        self,
        throw: RollOptions = NO_OPTIONS,
        *,
        changes: bool = True,
        even_unreadable: bool = False,
    ) -> AsyncIterator[Scene]:
        """Read the table for a rule, and commit what the rule has changed.

        A rule that `changes` the table waits for earlier changes there to finish. Any other rule
        starts at once and makes nobody the GM, though its roll may count as a turn in a fight.
        """
        changes = changes and not throw.secret
        until, queues = deadline(), changes or self._was_overtaken
        async with self.tables.database.turn_at(self.caller.channel) if queues else nullcontext():
            stored, inherited = await self._load(even_unreadable)
            scene = Scene(self.caller, throw, stored, self.tables.dice)
            scene.may_take_seat = changes
            # A new thread's copy is announced, so it waits for a command that everyone sees.
            if inherited := inherited and not throw.secret:
                scene.notices.append("new thread")
            yield scene
            if not self.accepts_left_over:
                scene.require_all_read()
            scene.play_on(stored.table)
            scene.put_down_dice()
            if scene.summary and (
                scene.table != stored.table or scene.undoes or stored.is_unreadable
            ):
                await self._commit(scene, stored, until)
                return
            # A change that left the table as it was takes no place in the log or the history.
            scene.summary = ""
        if inherited or scene.last_used != stored.last_used or _seems_idle(stored):
            # A roll is still good when the disk is full, or the database locked.
            with suppress(RefusalError):
                await self._note_use(scene, stored, inherited)

    async def load(self, *, even_unreadable: bool = False) -> Scene:
        """The table as it stands, in a scene that is never written."""
        stored, _ = await self._load(even_unreadable)
        return Scene(self.caller, NO_OPTIONS, stored, self.tables.dice)

    async def cached_table(self) -> Table:
        """For autocomplete, whose several sources share one read."""
        self._cached = self._cached or (await self.load()).table
        return self._cached

    @contextmanager
    def apart(self, throw: RollOptions) -> Iterator[Scene]:
        """For a roll that needs nothing from the table."""
        scene = Scene(self.caller, throw, _BLANK, self.tables.dice)
        yield scene
        scene.put_down_dice()

    def outcome(self, report: Told) -> Outcome[Told]:
        """For a rule that had no need of a scene."""
        return Scene(self.caller, NO_OPTIONS, _BLANK, self.tables.dice).outcome(report)

    async def latest(self, up_to: int, most: int = 1, *, with_hidden: bool = False) -> list[Change]:
        """From the log, the newest first."""
        reader, channel = self.tables.database.reader, self.caller.channel
        return await tables.read_log(reader, channel, up_to, most, with_hidden=with_hidden)

    async def _load(self, even_unreadable: bool) -> tuple[Stored, bool]:
        """The caller's table, and whether it is a new thread's copy of its parent."""
        reader, caller = self.tables.database.reader, self.caller
        if stored := await tables.load(reader, caller.channel, caller.user):
            if stored.is_unreadable and not even_unreadable:
                log.warning("The table in channel %s cannot be read", caller.channel)
                raise RefusalError(
                    "This table cannot be read: what I have stored of it is damaged. "
                    "Its GM can import an export over it, or start afresh.",
                    "/table import or /table forget what:table",
                )
            return stored, False
        parent = await tables.load(reader, caller.parent, caller.user) if caller.parent else None
        if caller.parent is None or parent is None or parent.is_unreadable:
            return _BLANK, False
        was = parent.table
        party = tuple(leaving(one, caller.parent) for one in was.party)
        table = Table(gm=was.gm, settings=was.settings, party=party)
        return Stored(replace(table, armies=was.armies, wandering=was.wandering)), True

    async def _commit(self, scene: Scene, stored: Stored, until: float) -> None:
        before, table = stored.table, scene.table
        scene.decided = decided_in_passing(before, table)
        # A button that went stale would tell the players of it.
        is_unseen = scene.is_gm_only and before.with_secrets_of(table) == table
        undoes = scene.undoes.id if scene.undoes and scene.undoes.id != AS_A_NEW_CHANGE else None
        work = Commit(
            table_id=self.caller.channel,
            read=stored.stamps.table,
            change=_entry(scene, before),
            table=table,
            before=None if undoes else stored.document,
            stales=staled(before, table),
            last_used=None if scene.last_used == stored.last_used else scene.last_used,
            undoes=undoes,
            by_gm=self.caller.user == before.gm or table.gm != before.gm,
            played_others=scene.played_others,
            keeps_undo_fresh=(scene.keeps_undo_fresh or is_unseen) and not scene.played_others,
        )
        change_id = await tables.commit(self.tables.database, work, until)
        scene.stamps = stored.stamps.after(change_id, work.stales)

    async def _note_use(self, scene: Scene, stored: Stored, inherited: bool) -> None:
        database, channel, user = self.tables.database, self.caller.channel, self.caller.user
        until = brief_deadline()
        if inherited or _seems_idle(stored):
            await tables.mark_used(database, channel, stored.table if inherited else Table(), until)
        if (name := scene.last_used) and name != stored.last_used:
            await tables.set_last_used(database, channel, stored.stamps.table, user, name, until)


def _seems_idle(stored: Stored) -> bool:
    return 0 < stored.used_at < time() - DAY


def _entry(scene: Scene, before: Table) -> Change:
    acted = {scene.action.acted.name} if scene.action and scene.action.acted else set()
    return Change(
        scene.caller.user,
        scene.summary,
        f"{scene.dice} (entered by hand)" if scene.by_hand else str(scene.dice),
        gm_only=scene.dice_are_gm_only or scene.is_gm_only,
        hidden=scene.is_gm_only,
        named=(
            _undone(scene.undoes.change)
            if scene.undoes
            else named_in(scene.summary, before, scene.table, scene.played | acted)
        ),
    )


def _undone(change: Change) -> list[Named] | None:
    """An undo repeats the summary, so it names the same characters, but none of them is new."""
    return None if change.named is None else [replace(one, is_new=False) for one in change.named]


class Story(Struct, frozen=True):
    """A run of play in words. The worker writes it too, since that takes as long as the play.

    `after` is shown below the state of the fight.
    """

    in_full: str
    in_brief: str
    after: str = ""


class Run(Struct, Generic[Report], frozen=True):
    """With no `summary`, play stopped at once and nothing changed."""

    table: Table
    summary: str
    report: Report
    dice: str = ""
    by_hand: ByHand | None = None


Job = Callable[[Dice], Run[Told]]
# From a kind of fight's own events to their words.
Narrator = Callable[[Sequence[Told], Table], Story]


async def play_run(
    seat: Seat, throw: RollOptions, prepare: Callable[[Scene], Job[Told]], *, is_long: bool
) -> Outcome[Told]:
    """A long run is played outside the table's queue, and stands only if the table is unchanged.

    `prepare` refuses whoever may not, and gives a job that can be pickled.
    """
    done = seen = None
    if is_long:
        seen = await seat.load()
        job = partial(_recorded, prepare(seen), throw.faces, seat.tables.dice)
        done = await seat.tables.worker.run_by_size(seat.caller.user, seat.defer, job)
    async with seat.scene() as scene:
        here = prepare(scene)
        if seen and scene.stamps != seen.stamps:
            raise RefusalError(
                "The table changed while I played, so that run does not count.",
                Advice("the same again"),
            )
        run = done or _recorded(here, throw.faces, seat.tables.dice)
        if run.summary:
            scene.change(run.table, run.summary)
            scene.dice.add(run.dice)
        scene.by_hand = run.by_hand
    return scene.outcome(run.report)


class _PausingDice(DiceRecorder):
    """Play rolls dice all the time, so this is where a run pauses when its seconds are up."""

    def roll(self, count: int, sides: int) -> list[int]:
        pause_if_due()
        return super().roll(count, sides)

    def tally(self, times: int, count: int, sides: int, *, top: int, rows: int = 1) -> Tally:
        pause_if_due()
        return super().tally(times, count, sides, top=top, rows=rows)


def _recorded(job: Job[Told], faces: str | None, dice: Dice) -> Run[Told]:
    typed = None if faces is None else TypedFaces(faces, dice)
    run = job(witness := _PausingDice(typed or dice))
    by_hand = ByHand.once_finished(typed) if typed else None
    return replace(run, dice=str(witness), by_hand=by_hand)


def named_in(summary: str, before: Table, after: Table, played: Collection[str]) -> list[Named]:
    """The characters whom a summary names. The caller acted for or against those `played`."""
    return [*_recruited(summary, before, after), *_of_the_party(summary, before, after, played)]


def _recruited(summary: str, before: Table, after: Table) -> list[Named]:
    """A recruit who has just been rolled is the last in the list."""
    return [
        Named(one.name, one.player, is_recruit=True)
        for one in after.recruits[-1:]
        if summary.endswith(f" {one.name}") and after.recruits != before.recruits
    ]


def _of_the_party(
    summary: str, before: Table, after: Table, played: Collection[str]
) -> list[Named]:
    party = {one.name: one for one in (*before.party, *after.party) if one.name in summary}
    if not party:
        return []
    names = {name for name in (*names_taken(before), *names_taken(after)) if name in summary}
    found = any_of(names).findall(summary)
    formerly = {new: old for old, new in renames(before, after).items()}
    known = {*before.by_name(), *formerly}
    return [
        Named(name, one.player, formerly.get(name), is_new=name not in known)
        for name, one in party.items()
        if name in found
        and (not may_be_a_word(name) or name in played or _is_concerned(one, before, after))
    ]


def any_of(names: Iterable[str]) -> re.Pattern[str]:
    """As whole words, and the longest that fits: Alric is not Al, and nor is Al the Bold."""
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")


def may_be_a_word(name: str) -> bool:
    """The log's own words are in small letters: `Brunn` must be a name, but `the` need not."""
    return name.isascii() and name == name.lower()


def renames(before: Table, after: Table) -> dict[str, str]:
    """Old name to new. A rename shows as one new name, in the same place with the same player."""
    if len(before.party) != len(after.party):
        return {}
    pairs = zip(before.party, after.party, strict=True)
    changed = [(old, new) for old, new in pairs if old.name != new.name]
    return {
        old.name: new.name for old, new in changed if len(changed) == 1 and old.player == new.player
    }


def _is_concerned(who: Character, before: Table, after: Table) -> bool:
    """Whether the change replaced this character, or altered a fight that names them."""
    if not all(any(one is who for one in table.party) for table in (before, after)):
        return True
    fights = ((getattr(before, kind.name), getattr(after, kind.name)) for kind in KINDS)
    moved = [(old, new) for old, new in fights if old != new]
    return msgspec.json.encode(who.name) in msgspec.json.encode(moved)
