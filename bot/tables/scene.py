"""One caller at one table, for the length of one command: who may do what, and what changed."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, Literal, Protocol, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice, DiceRecorder, TypedFaces
from bot.game.character import Character, characters_among, main_character
from bot.game.combatant import Anyone, Combatant
from bot.game.kind import ActionTaken, Kind, how_to_take_over
from bot.game.limits import UPLOAD_BYTES
from bot.game.roster import kinds_at, settled
from bot.game.settings import Settings
from bot.game.table import Table
from bot.game.words import pick
from bot.parsing.stat_blocks import Troops
from bot.refusal import Advice, RefusalError
from bot.store.tables import Stamps, Stored, Undoable

QUICK_DOWNLOAD = 0.5
MANY_TALLIES = 100
BECAME_THE_GM = "became the GM"


class Defer(Protocol):
    """Called once before slow work, so that whoever asked can be told to wait."""

    async def __call__(self, *, private: bool = False) -> None: ...


class Caller(Struct, frozen=True):
    """`parent` is the channel that a thread belongs to."""

    user: int
    channel: int
    parent: int | None = None
    manages: bool = False
    in_group_dm: bool = False


class RollOptions(Struct, frozen=True):
    """The options that every roll takes."""

    note: str | None = None
    secret: bool = False
    faces: str | None = None


NO_OPTIONS = RollOptions()


def given(**options: object) -> dict[str, object]:
    """The options that were not left out."""
    return {name: value for name, value in options.items() if value is not None}


class Upload(Struct, frozen=True):
    size: int
    download: Callable[[], Awaitable[bytes]]

    async def read(self, defer: Defer) -> bytes:
        if self.size > UPLOAD_BYTES:
            raise RefusalError(
                f"An upload is limited to 1 MB, and that file has {self.size:,} bytes.",
                Advice("a file made by /party export or /table export"),
            )
        download = asyncio.ensure_future(self.download())
        # Deferring fixes who sees the reply, so it is left until it is needed.
        await asyncio.wait([download], timeout=QUICK_DOWNLOAD)
        if not download.done():
            await defer()
        return await download


Report = TypeVar("Report", covariant=True)
Told = TypeVar("Told")
Notice = Literal["new thread", "new gm"]


class NotYoursError(RefusalError):
    def __init__(self, cause: str, gm: int, *, anyone_may_take_over: bool = False) -> None:
        super().__init__(cause, "/table settings gm:")
        self.gm = gm
        self.anyone_may_take_over = anyone_may_take_over


class ByHand(Struct, frozen=True):
    rolled_the_rest: bool
    not_needed: list[str]

    @classmethod
    def once_finished(cls, faces: TypedFaces) -> Self:
        return cls(faces.rolled_the_rest, faces.finish())


class Outcome(Struct, Generic[Report], frozen=True):
    """What a rule gives back: its own report, and the table as it was committed.

    `to_show` is a fight whose state the reply should show, and `decided` are the fights that the
    rule ended. `played_on` has what each fight then did by itself. `summary` is the log's entry,
    and is empty if nothing changed or the change is the GM's secret. `troops` are those that were
    typed for this one roll and are not stored.
    """

    report: Report
    table: Table
    caller: Caller
    throw: RollOptions
    stamps: Stamps
    notices: list[Notice]
    by_hand: ByHand | None
    to_show: Kind | None
    decided: list[Kind]
    played_on: dict[Kind, Sequence[Any]]
    summary: str
    troops: list[Troops]
    changed: bool
    is_long_to_tell: bool


class StaleError(RefusalError):
    """A press that came too late. `outcome` lets the refusal show the fight's current buttons."""

    def __init__(self, cause: str, example: str, outcome: Outcome[None]) -> None:
        super().__init__(cause, example)
        self.outcome = outcome


class LeftOverError(RefusalError):
    """Some words of these troops were not read. The caller may have them used as they are."""

    def __init__(self, troops: Sequence[Troops], settings: Settings) -> None:
        super().__init__("I could not read all of that.", Advice("it without those words"))
        self.troops, self.settings = troops, settings


class Scene:
    """A rule may set these flags to describe its change:

    - `is_gm_only` hides its entry in the log from the players, and `dice_are_gm_only` its dice.
    - `keeps_undo_fresh` is for a change, such as a private choice of target, that must not put
      Undo buttons out of date. A press then takes back this change too.

    Troops that were typed go in `listed`, or in `troops` if they are for one roll only.
    """

    def __init__(self, caller: Caller, throw: RollOptions, stored: Stored, dice: Dice) -> None:
        self.caller = caller
        self.throw = throw
        self.table = stored.table
        self.stamps = stored.stamps
        self.last_used = self._used_before = stored.last_used
        self.notices: list[Notice] = []
        self._faces = None if throw.faces is None else TypedFaces(throw.faces, dice)
        self.dice = DiceRecorder(self._faces or dice)
        self.by_hand: ByHand | None = None
        self.summary = ""
        self.dice_are_gm_only = False
        self.is_gm_only = False
        self.action: ActionTaken | None = None
        self.played_on: dict[Kind, Sequence[Any]] = {}
        self.to_show: Kind | None = None
        self.decided: list[Kind] = []
        self.undoes: Undoable | None = None
        self.keeps_undo_fresh = False
        self.played_others = False
        self.played: set[str] = set()
        self.may_take_seat = True
        self.troops: list[Troops] = []
        self.listed: list[Troops] = []

    def change(self, table: Table, summary: str) -> None:
        """`summary` goes in the log after the caller's name. A secret roll changes nothing."""
        if not self.throw.secret:
            self.table, self.summary = table, summary

    def require_all_read(self) -> None:
        typed = {id(one): one for one in (*self.listed, *self.troops) if one.left_over}
        if typed:
            raise LeftOverError([*typed.values()], self.table.settings)

    def play_on(self, before: Table) -> None:
        """Once the rule is done: let the fights catch up with it, and act of their own accord."""
        if self.throw.secret or not (self.summary or self.action):
            return
        self.table = settled(self.table, self.dice, before)
        if self.action and self.action.acted and self.action.acted.name == self._main(before):
            self.action = replace(self.action, is_main=True)
        for kind in kinds_at(self.table) if self.undoes is None else ():
            if played := kind.played_on(before, self.table, self.action, self.dice):
                if self.action and played.table != before:
                    self.summary = self.summary or self.action.summary
                if played.events and _is_more_than_a_note(kind, self.table, played.table):
                    self.played_others = True
                self.table, self.played_on[kind] = played.table, played.events
                self.to_show = self.to_show or kind
        if any(self.played_on.values()):
            self.table = settled(self.table, self.dice, before)

    def _main(self, before: Table) -> str | None:
        main = main_character(before.party, self.caller.user, self._used_before)
        return main.name if main else None

    def using_as_main(self, who: Character) -> None:
        """Treat this as the caller's main character, whichever one they used last."""
        self._used_before = self.using(who).name

    def put_down_dice(self) -> None:
        if self._faces:
            self.by_hand = ByHand.once_finished(self._faces)

    def outcome(self, report: Told) -> Outcome[Told]:
        return Outcome(
            report,
            self.table,
            self.caller,
            self.throw,
            self.stamps,
            self.notices,
            self.by_hand,
            self.to_show,
            self.decided,
            self.played_on,
            "" if self.is_gm_only else self.summary,
            self.troops,
            bool(self.summary),
            self.dice.tallies > MANY_TALLIES,
        )

    @property
    def is_gm(self) -> bool:
        return self.caller.manages or self.caller.user == self.table.gm

    def require_gm(self, act: str, who: str = "the GM") -> None:
        """The first to do a GM's act becomes the GM."""
        self.require_gm_if_any(act, who)
        if self.table.gm is None and self.may_take_seat and not self.throw.secret:
            self.change(replace(self.table, gm=self.caller.user), BECAME_THE_GM)
            self.notices.append("new gm")

    def require_gm_if_any(self, act: str, who: str = "the GM") -> None:
        """Like `require_gm`, but the caller does not become the GM of a table that has none."""
        if self.table.gm is not None and not self.is_gm and not self.throw.secret:
            raise NotYoursError(
                f"Only {who} may {act}.",
                self.table.gm,
                anyone_may_take_over=self.caller.in_group_dm,
            )

    def require_player(self, player: int | None, act: str) -> None:
        if player != self.caller.user:
            self.require_gm(act, "their player or the GM" if player else "the GM")

    def require_control(self, who: Combatant) -> None:
        """Only their player or the GM may act for someone."""
        self.played.add(who.name)
        try:
            self.require_player(who.player, f"play {who.name}")
        except NotYoursError as refusal:
            if who.side == "party" and who.player is None:
                refusal.example = how_to_take_over(who)
            raise

    def require_harm(self, target: Combatant) -> None:
        """Anyone may attack a foe."""
        if target.side == "party":
            self.played.add(target.name)
            self.require_player(target.player, f"take hit points from {target.name}")

    def require_turn(self, pressed: int | None, kind: Kind) -> None:
        """A press from an earlier turn of a fight is refused, with fresh buttons."""
        if pressed is not None and (pressed != self.stamps.of(kind) or not kind.is_at(self.table)):
            self.to_show = kind if kind.is_at(self.table) else None
            example = f"/{kind.name} {'show' if self.to_show else 'start'}"
            raise StaleError(OUT_OF_DATE, example, self.outcome(None))

    def with_fresh_buttons(self, cause: str, example: str) -> StaleError:
        """A refusal that carries the buttons of the fight that changed last."""
        self.to_show = max(kinds_at(self.table), key=self.stamps.of, default=None)
        return StaleError(cause, example, self.outcome(None))

    def own_character(self) -> Character | None:
        return main_character(self.table.party, self.caller.user, self.last_used)

    def member(self, name: str) -> Character:
        return pick(name, self.table.party, "character", "/party add")

    def character(self, name: str | None) -> Character | None:
        if name is None:
            return self.own_character()
        return self.using(self.member(name))

    def using(self, who: Anyone) -> Anyone:
        self.played.add(who.name)
        is_retainer = any(one.retainer for one in characters_among([who]))
        if who.player == self.caller.user and not is_retainer:
            self.last_used = who.name
        return who

    def using_if_alone(self, named: list[Combatant]) -> list[Combatant]:
        """If the caller names several characters, none of them becomes the one last used."""
        if len(named) == 1:
            self.using(named[0])
        return named


def _is_more_than_a_note(kind: Kind, before: Table, after: Table) -> bool:
    """Whether a fight moved on or touched the rest of the table, besides noting who has acted."""
    rest = replace(after, **{kind.name: getattr(before, kind.name)})
    return kind.stales(before, after) or rest != before


OUT_OF_DATE = "That button is out of date: play has moved on, so nothing was done."
