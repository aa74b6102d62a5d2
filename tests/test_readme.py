"""The README's replies and its list of open content are held to the bot."""

import re
from pathlib import Path

import pytest

from tests.reader import Reader

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")
VOLLEY = [6] * 6 + [5] * 5 + [4] * 5 + [3, 3, 2, 2, 2, 2, 2, 1, 1]


def as_quoted(text):
    """GitHub has no small print but `<sub>`, and joins lines unless they end in a backslash."""
    lines = [
        re.sub(r"^-# (.*)", r"<sub>\1</sub>", line.removeprefix("> ")) for line in text.split("\n")
    ]
    return "> " + "\\\n> ".join(lines) + "\n\n"


@pytest.mark.parametrize(
    ("command", "dice"),
    [
        ("thac0", [14, 6]),
        ("swarm", [5, 5, 3, 3, 1]),
        ("strike", [13]),
        ("battle start", [*VOLLEY, 4, 2]),
    ],
)
async def test_the_reply_under_each_way_to_fight_is_real(game, command, dice):
    example, quote = re.search(
        rf"^(`/{command} .*?)^(> .*?\n\n)", README, re.MULTILINE | re.DOTALL
    ).groups()
    game.dice.script = dice
    reader = Reader(game, game.gm)
    await reader.follow(example)
    assert quote in [as_quoted(said.text) for said in reader.seen]


@pytest.mark.parametrize("page", ["README.md", "bot/game/data/bx/OGL.md"])
def test_every_data_file_is_declared_open_content(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    assert "every `.jsonl` file in `bot/game/data/bx/`" in text
    for file in (ROOT / "bot/game/data").rglob("*.*"):
        is_covered = file.suffix in (".py", ".pyc", ".md") or file.match("bx/*.jsonl")
        assert is_covered or f"`{file.relative_to(ROOT).as_posix()}`" in text
