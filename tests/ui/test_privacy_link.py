"""`PRIVACY_URL`, from the host's settings to `/help`."""

import pytest

from bot.hosting import SetupError, read_settings


async def test_every_page_of_help_links_the_statement_if_there_is_one(game, monkeypatch):
    assert "Privacy" not in await game.ann("help")
    url = read_settings({"PRIVACY_URL": " https://example.org/a_(b) "}).privacy_url
    monkeypatch.setattr(game.env.bot, "privacy_url", url)
    first = await game.ann("help")
    for said in (first, await game.ann.press(first, "Dice")):
        assert "[Privacy statement](<https://example.org/a_(b)>)" in said


@pytest.mark.parametrize("url", ["example.org", "https://", "https://example.org/my page"])
def test_what_is_no_address_stops_the_start(url):
    with pytest.raises(SetupError, match="PRIVACY_URL"):
        read_settings({"PRIVACY_URL": url})
