"""A reply as discord.py takes it, fitted to Discord's sizes."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from typing import Any

import discord
from discord import ComponentType, ui

from bot.ui.controls import MOST_OPTIONS, Button, Menu, rows_of
from bot.ui.reply import REVEAL, Reply
from bot.ui.text import lines, shortened, small, unmarked

MOST_CONTENT = 2000
MOST_IN_COMPONENTS = 4000
# Reveal posts the same content again, with a line of its own.
MOST_TO_REVEAL = MOST_CONTENT - 60


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def fit(reply: Reply, *, may_attach: bool) -> tuple[str, bytes | None]:
    """The text to send, and the whole of it as a file if that had to be shortened."""
    most = MOST_TO_REVEAL if REVEAL in reply.controls else MOST_IN_COMPONENTS
    if not reply.summed_up and length(reply.text[: most + 1]) <= most:
        return reply.text, None
    notice = small(
        "Shortened: the file has all of it"
        if may_attach
        else "Cut short, and I may not attach the rest in this channel"
    )
    text = _clipped(reply.brief or reply.text, most - len(notice) - 1)
    return lines(text, notice), unmarked(reply.text).encode() if may_attach else None


def _clipped(text: str, most: int) -> str:
    """Keeps the start and the end, which hold the outcome and the state."""
    if length(text) <= most:
        return text
    rows = [shortened(row, most // 5) for row in text.split("\n")]
    head: list[str] = []
    tail: list[str] = []
    room = most - len("…\n")
    while rows:
        kept, end = (tail, -1) if len(tail) <= len(head) else (head, 0)
        room -= length(rows[end]) + 1
        if room < 0:
            head.append("…")
            break
        kept.append(rows.pop(end))
    return "\n".join([*head, *reversed(tail)])


Component = dict[str, Any]

MOST_ALT_TEXT = 1000
# A longer text is made plain in a thread, which lets the loop run between its steps.
MOST_FITTED_AT_ONCE = 200_000
_STYLES = {style.name: style.value for style in discord.ButtonStyle}
_ROW = ComponentType.action_row.value
_BUTTON = ComponentType.button.value
_MENU = ComponentType.select.value
# One picture at a time, since each thread that draws takes its share of the GIL from the loop.
_PAINTER = ThreadPoolExecutor(1, "painter")


async def message_of(reply: Reply, *, may_attach: bool) -> dict[str, Any]:
    """Good for one request, since sending closes its files."""
    fitting, loop = partial(fit, reply, may_attach=may_attach), asyncio.get_running_loop()
    is_long = len(reply.text) > MOST_FITTED_AT_ONCE
    text, whole = await loop.run_in_executor(_PAINTER, fitting) if is_long else fitting()
    documents = [("dice.txt", whole)] if whole else []
    if reply.file and may_attach:
        documents.append(reply.file)
    files = [discord.File(BytesIO(data), name) for name, data in documents]
    picture = None
    if reply.picture and may_attach:
        drawn = await loop.run_in_executor(_PAINTER, reply.picture.draw)
        alt = reply.picture.alt[:MOST_ALT_TEXT]
        picture = discord.File(BytesIO(drawn), "picture.png", description=alt)
    message: dict[str, Any] = {"files": [picture, *files] if picture else files}
    if reply.pings:
        message["allowed_mentions"] = discord.AllowedMentions(
            users=[*map(discord.Object, reply.pings)]
        )
    rows = [{"type": _ROW, "components": [*map(_control, row)]} for row in rows_of(reply.controls)]
    if length(text) > MOST_CONTENT:
        return message | {"view": _Components([*_laid_out(text, picture, files), *rows])}
    return message | {"content": text} | ({"view": _Components(rows)} if rows else {})


class _Components(ui.View):
    """Written as Discord takes them. Building discord.py's items took a tenth of a command."""

    timeout = None

    def __init__(self, components: list[Component]) -> None:
        # Presses are routed by their id, so none of the state that a view keeps is needed.
        self._components = components

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return any(one["type"] != _ROW for one in self._components)


def _laid_out(
    text: str, picture: discord.File | None, files: list[discord.File]
) -> Iterator[Component]:
    """Components hold twice as much text as plain content does."""
    yield {"type": ComponentType.text_display.value, "content": text}
    if picture:
        shown = {"media": {"url": picture.uri}, "description": picture.description}
        yield {"type": ComponentType.media_gallery.value, "items": [shown]}
    for file in files:
        yield {"type": ComponentType.file.value, "file": {"url": file.uri}}


def _control(one: Button | Menu) -> Component:
    if isinstance(one, Button):
        style = _STYLES[one.style]
        return {"type": _BUTTON, "custom_id": one.id, "label": one.label, "style": style}
    options = [
        {"label": label, "value": control.parts[-1]}
        for label, control in one.options[:MOST_OPTIONS]
    ]
    return {"type": _MENU, "custom_id": one.id, "placeholder": one.placeholder, "options": options}
