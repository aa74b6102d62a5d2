"""Rows of data. Those in `bx` are Open Game Content: see the licence beside them."""

from importlib.resources import files
from typing import TypeVar

from msgspec.json import Decoder

Shape = TypeVar("Shape")


def rows(name: str, row: type[Shape], folder: str = "bx") -> list[Shape]:
    data = files("bot.game").joinpath("data", folder, f"{name}.jsonl").read_bytes()
    return Decoder(row).decode_lines(data)
