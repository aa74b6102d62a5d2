"""A bug gets an answer, a traceback in the log and a rollback, wherever it happens."""

import logging

import pytest

from bot.store import tables
from bot.store import tables as changes

pytestmark = pytest.mark.logs_errors


async def bug(*_):
    raise ZeroDivisionError("for the host's eyes")


def logged(caplog):
    return [one.exc_info[0] for one in caplog.records if one.levelno >= logging.ERROR]


async def test_a_bug_in_a_command_or_a_button(game, monkeypatch, caplog):
    started = await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    before = await game.gm.export(), (await game.gm("table log")).text

    with monkeypatch.context() as patch:
        patch.setattr(changes, "commit", bug)
        answers = [await game.gm.tries("battle end"), await game.gm.press(started, "Undo")]
    for said in answers:
        assert said.private
        assert "went wrong" in said
        assert "eyes" not in said
    assert logged(caplog) == [ZeroDivisionError] * 2
    assert (await game.gm.export(), (await game.gm("table log")).text) == before
    assert "started a battle" in await game.gm.press(started, "Undo")


async def test_a_bug_in_autocomplete(game, monkeypatch, caplog):
    monkeypatch.setattr(tables, "load", bug)
    assert await game.ann.suggest("thac0", "target") == []
    assert logged(caplog) == [ZeroDivisionError]
