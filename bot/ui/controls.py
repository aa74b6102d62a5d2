"""Buttons and menus, and their router. What a press means is a struct that travels in its id."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

MOST_ID_CHARACTERS = 100
MOST_IN_A_ROW = 5
MOST_ROWS = 5
MOST_OPTIONS = 25

Stamp = Annotated[int, Meta(ge=0)]


class Control(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """Its id is its tag and then its fields, with colons between: `play:13:next`.

    Only the last field may hold a colon. To change what the fields mean, change the tag too: a
    press that cannot be read is answered with fresh buttons.
    """

    @property
    def parts(self) -> list[str]:
        return [*map(str, msgspec.to_builtins(self))]

    @property
    def id(self) -> str:
        return ":".join(self.parts)

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def from_id(cls, text: str) -> Self:
        parts = text.split(":", len(cls.__struct_fields__))
        return msgspec.convert(parts, cls, strict=False)


class Button(Struct, frozen=True):
    """Those with the same `row` stand together, and wrap at five."""

    label: str
    control: Control
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    row: int = 0

    @property
    def id(self) -> str:
        return self.control.id


class Menu(Struct, frozen=True):
    """Its options are controls that differ only in their last field, which is the choice."""

    placeholder: str
    options: Sequence[tuple[str, Control]]
    row: int = 0

    @property
    def id(self) -> str:
        return ":".join(self.options[0][1].parts[:-1])


def rows_of(controls: Sequence[Button | Menu]) -> Iterator[Sequence[Button | Menu]]:
    """A menu fills a row, below any buttons that share its number."""
    for row in sorted({one.row for one in controls}):
        buttons = [one for one in controls if one.row == row and isinstance(one, Button)]
        for start in range(0, len(buttons), MOST_IN_A_ROW):
            yield buttons[start : start + MOST_IN_A_ROW]
        yield from ([one] for one in controls if one.row == row and isinstance(one, Menu))


def stacked(above: Sequence[Button | Menu], below: Sequence[Button | Menu]) -> list[Button | Menu]:
    """Within what Discord takes: each id once, and five rows."""
    if not below:
        return list(above)
    taken = {one.id for one in above}
    rows = [*rows_of(above), *rows_of([one for one in below if one.id not in taken])]
    return [replace(one, row=number) for number, row in enumerate(rows[:MOST_ROWS]) for one in row]
