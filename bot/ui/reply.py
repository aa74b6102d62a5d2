"""A message that is ready to send, as plain data, and what any command's reply may gain."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.game.kind import Kind
from bot.tables.scene import Outcome
from bot.ui.controls import Button, Control, Menu, stacked
from bot.ui.text import lines, plain, small, when

MAY_NOT_ATTACH = (
    "⚠ I may not attach files here. Give me Attach Files in this channel, and ask again."
)


class Picture(Struct, frozen=True):
    draw: Callable[[], bytes]
    alt: str


class Reply(Struct, frozen=True):
    """Where `text` is too long or is to be `summed_up`, it is attached and `brief` is sent.

    `then` is a second message, which follows it up.
    """

    text: str
    brief: str | None = None
    controls: Sequence[Button | Menu] = ()
    picture: Picture | None = None
    file: tuple[str, bytes] | None = None
    private: bool = False
    pings: Sequence[int] = ()
    summed_up: bool = False
    shows_fight: bool = False
    then: "Reply | None" = None

    def framed(self, above: str = "", below: str = "") -> "Reply":
        brief = lines(above, self.brief, below) if self.brief else None
        return replace(self, text=lines(above, self.text, below), brief=brief)

    def continued(self, in_full: str, in_brief: str) -> "Reply":
        brief = lines(self.brief or self.text, in_brief)
        return replace(self, text=lines(self.text, in_full), brief=brief)

    @property
    def is_refusal(self) -> bool:
        return self.text.startswith("⚠")

    def without_files(self) -> "Reply":
        """A picture or a long text can do without. A reply whose point is its file cannot."""
        return Reply(MAY_NOT_ATTACH, private=True) if self.file else self

    def messages(self) -> list["Reply"]:
        """This one and those that follow it, each by itself."""
        return [replace(self, then=None), *self.then.messages()] if self.then else [self]


class Reveal(Control, frozen=True, tag="reveal"):
    pass


REVEAL = Button("Reveal", Reveal(), "primary")


def new_gm(user: int | None) -> str:
    return f"<@{user}> is now this table's GM."


class Panel(Struct, frozen=True):
    """How a kind of fight shows itself under another command's reply."""

    with_state: Callable[[Reply, Outcome[object]], Reply]
    decided: str


MOST_SPARE_FACES = 20
NEW_THREAD = "This thread starts with a copy of its channel's settings, GM and party."


def finished(reply: Reply, outcome: Outcome[object], panels: Mapping[Kind, Panel]) -> Reply:
    """The roll's marks go with a fight's dice or else first, and the table's news is public."""
    secret = outcome.throw.secret
    messages = reply.messages()
    if _is_the_tables_news(outcome) and not secret and all(one.private for one in messages):
        messages.append(Reply(""))
    public = next((at for at, one in enumerate(messages) if not one.private), 0)
    rolled = public if messages[public].shows_fight else 0
    messages[public] = _with_fights(messages[public], outcome, panels)
    messages[rolled] = _with_throw(messages[rolled], outcome)
    if outcome.notices or outcome.decided:
        messages[public] = messages[public].framed(below=_news(outcome, panels))
    if secret:
        messages = [replace(one, private=True) for one in messages]
    if not outcome.table.settings.pictures:
        messages = [replace(one, picture=None) for one in messages]
    return _chained(*messages)


def _is_the_tables_news(outcome: Outcome[object]) -> bool:
    """Neither a fight nor the GM's seat moves unseen."""
    moves_a_fight = outcome.played_on or outcome.decided or (outcome.to_show and outcome.summary)
    return bool(moves_a_fight) or "new gm" in outcome.notices


def _with_fights(reply: Reply, outcome: Outcome[object], panels: Mapping[Kind, Panel]) -> Reply:
    """A panel's buttons and pings join the reply's own."""
    if outcome.to_show is None:
        return reply
    others = [kind for kind in outcome.played_on if kind is not outcome.to_show]
    for kind in others if reply.shows_fight else [outcome.to_show, *others]:
        shown = panels[kind].with_state(reply, outcome)
        reply = replace(
            shown,
            controls=stacked(shown.controls, reply.controls),
            pings=list(dict.fromkeys([*reply.pings, *shown.pings])),
        )
    return reply


def _with_throw(reply: Reply, outcome: Outcome[object]) -> Reply:
    throw, by_hand = outcome.throw, outcome.by_hand
    marks = []
    if by_hand:
        marks.append("entered by hand" + when(by_hand.rolled_the_rest, ", the rest rolled"))
        if by_hand.not_needed:
            marks.append(f"{' '.join(by_hand.not_needed[:MOST_SPARE_FACES])} not needed")
    if throw.secret:
        marks.append("secret roll, which changes nothing")
        reply = replace(reply, controls=[REVEAL, *reply.controls])
    if not marks and not throw.note:
        return reply
    note = plain(throw.note or "")
    return reply.framed(when(note, f"📝 {note}"), small(*marks))


def _news(outcome: Outcome[object], panels: Mapping[Kind, Panel]) -> str:
    notices = {"new thread": NEW_THREAD, "new gm": new_gm(outcome.caller.user)}
    return lines(
        *(small(notices[notice]) for notice in outcome.notices),
        *(small(panels[kind].decided) for kind in outcome.decided),
    )


def _chained(first: Reply, *rest: Reply) -> Reply:
    """A panel may have had nothing to say, and Discord takes no empty message."""
    said = [one for one in rest if one.text]
    return replace(first, then=_chained(*said)) if said else first
