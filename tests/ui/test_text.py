"""The small pieces of replies."""

import re

import pytest

from bot.game.words import counted
from bot.ui.text import plain, unmarked


@pytest.mark.parametrize(
    ("count", "noun", "verb", "said"),
    [
        (1, "dwarves", "", "1 dwarf"),
        (2, "dwarf", "", "2 dwarves"),
        (0, "hit", "", "0 hits"),
        (1, "ogre", "join", "1 ogre joins"),
        (1000, "orcs", "join", "1,000 orcs join"),
        (1, "men-at-arms", "are down", "1 man-at-arms is down"),
        (1, "harpies", "rally", "1 harpy rallies"),
        (1, "heroes", "miss", "1 hero misses"),
        (1, "torch", "go out", "1 torch goes out"),
        (1, "elves", "stay", "1 elf stays"),
        (3, "die", "", "3 dice"),
    ],
)
def test_a_count_its_noun_and_its_verb_agree(count, noun, verb, said):
    assert counted(count, noun, verb) == said


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("1. Tam", r"1\. Tam"),
        ("100. Tam", r"100\. Tam"),
        ("1234567890) Tam", r"1234567890\) Tam"),
        ("100.", r"100\."),
        ("1.5 feet", "1.5 feet"),
        ("-# Tam", r"\-# Tam"),
        (":+1: :smile:", r"\:+1: \:smile:"),
        ("https://example.org", r"https\://example.org"),
        ("Discord. Then peace", "Discord. Then peace"),
    ],
)
def test_markdown_is_shown_as_it_was_typed(typed, sent):
    assert plain(typed) == sent
    assert unmarked(sent) == typed


@pytest.mark.parametrize(
    "link",
    [
        "discord.gg/abc",
        "https://DISCORD.GG/abc",
        "discord.com/invite/abc",
        "ptb.discordapp.com/invite/abc",
        "discord.gift/abc",
        "discord.new/abc",
    ],
)
def test_no_link_to_discord_survives(link):
    sent = plain(f"join {link} now")
    assert not re.search(r"discord(app)?\.", sent.replace("\\", ""), re.IGNORECASE)
    assert unmarked(sent) == f"join {link} now"


async def test_no_reply_starts_a_list_or_holds_an_invite(game):
    name, gm = "100. Tam", game.gm
    replies = [
        await gm.add(name, hp=90),
        await gm.add("discord.gg/abc", hp=90),
        await gm("roll", dice="1d6 discord.gg/abc", note="discord.gg/abc"),
        await gm("macro save", name="discord.gg/abc", dice="1d6"),
        await gm("macro list"),
        await gm("party hp", name="party", change="-1"),
        await gm("party show"),
        await gm("party show", name=name),
        await gm("save", against="death", who="party"),
        await gm("fight start", foes="4 orcs"),
        await gm("fight play", until="round"),
        await gm("undo"),
        await gm("table log"),
        await gm.is_refused("party hp", name="discord.gg/xyz", change="-1"),
    ]
    for said in replies:
        outside_code = re.sub(r"`.*?`", "code", said.text)
        assert not re.search(r"^(> |-# )*100\.|discord\.gg", outside_code, re.MULTILINE), said
