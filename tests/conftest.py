import logging

import pytest
from hypothesis import settings

from tests.simulation import open_game

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_errors_logged(caplog, request):
    """SimCord hides an error in a button or in autocomplete, so any ERROR fails the test."""
    yield
    errors = [one for one in caplog.get_records("call") if one.levelno >= logging.ERROR]
    if not request.node.get_closest_marker("logs_errors"):
        assert not errors, "\n".join(logging.Formatter().format(one) for one in errors)


@pytest.fixture
async def game(tmp_path):
    async with open_game(tmp_path / "bot.db") as game:
        yield game
