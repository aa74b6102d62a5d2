import json
from importlib.resources import files

from bot.game.bestiary import fit


def listed(name):
    """The least of the one kind that this name means."""
    return next((monster.creature for monster in fit(name).sizes), None)


def rows(name):
    text = files("bot.game").joinpath(f"data/bx/{name}.jsonl").read_text()
    return [json.loads(line) for line in text.splitlines()]


CLASSES = {row["name"]: row for row in rows("classes")}
