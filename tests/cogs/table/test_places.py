"""Threads, DMs, group DMs and uploads, against the real process. Each test has its own channels."""

import json
from dataclasses import replace

import pytest
import pytest_asyncio

from tests.loopback import DM, GROUP_DM, VIEW_AND_SEND, Discord, Seat

pytestmark = pytest.mark.asyncio(loop_scope="module")

COPY = "starts with a copy"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord(tmp_path_factory):
    async with Discord(tmp_path_factory.mktemp("places"), linger=0) as discord:
        await discord.start()
        yield discord
        assert not discord.faults
        assert "Traceback" not in discord.log


def seats(discord, channel, **place):
    return (Seat(discord, user, channel, **place) for user in (1, 2))


async def add(seat, name):
    return await seat.slash("party add", name=name, level=1, ac="4", hp=8, **{"class": "fighter"})


async def export(seat):
    return json.loads((await seat.slash("table export")).files["table.json"])


async def party(seat):
    return [one["name"] for one in (await export(seat))["party"]]


async def forget(seat, what):
    return await seat.press((await seat.slash("table forget", what=what)).buttons["Forget"])


async def test_a_thread_copies_its_parent_once_and_says_so(discord):
    gm, ann = seats(discord, 10)
    await gm.slash("table settings", edition="1e")
    await gm.slash("foes add", troops="2 orcs")
    await add(ann, "Brunn")

    gm_there, ann_there = seats(discord, 11, parent=10)
    assert COPY in (await ann_there.slash("party show")).text
    await add(ann, "Later")
    assert COPY not in (await add(ann_there, "Apart")).text
    thread = await export(gm_there)
    assert (thread["gm"], thread["settings"]["edition"], thread["foes"]) == (1, "1e", [])
    assert await party(gm_there) == ["Brunn", "Apart"]
    assert await party(gm) == ["Brunn", "Later"]

    await forget(gm_there, "table")
    assert await party(gm_there) == []


async def test_whoever_is_forgotten_in_a_new_thread_is_not_copied_into_it_later(discord):
    gm, ann = seats(discord, 20)
    await gm.slash("table settings", edition="1e")
    await add(ann, "Brunn")
    gm_there, ann_there = seats(discord, 21, parent=20)
    await forget(ann_there, "me")
    assert await party(gm_there) == []


async def test_copy_takes_the_settings_adds_to_the_party_and_keeps_the_gm_and_foes(discord):
    _, ann = seats(discord, 30)
    await add(ann, "Brunn")
    await ann.slash("table settings", edition="2e")
    await ann.slash("foes add", troops="1 ogre")
    gm, _ = seats(discord, 31, user_install=True)
    await add(gm, "Hob")
    await gm.slash("foes add", troops="1 orc")

    assert "this channel" in (await gm.slash("table copy", channel=31)).text
    assert "no settings or party" in (await gm.slash("table copy", channel=32)).text
    await gm.slash("table copy", channel=30)
    table = await export(gm)
    assert (table["gm"], table["settings"]["edition"]) == (1, "2e")
    assert [one["name"] for one in table["party"] + table["foes"]] == ["Hob", "Brunn", "orc 1"]


async def test_in_a_group_dm_anyone_may_take_the_table_publicly(discord):
    gm, ann = seats(discord, 40, context=GROUP_DM, user_install=True)
    await gm.slash("foes add", troops="2 orcs")
    assert "anyone can take the table" in (await ann.slash("foes clear")).text
    assert (await ann.slash("table settings", gm=3)).text.startswith("⚠")

    taken = await ann.slash("table settings", gm=2)
    assert (taken.text, taken.private) == ("<@2> is now this table's GM.", False)
    assert (await export(ann))["gm"] == 2


async def test_nobody_is_locked_out_of_their_own_dm(discord):
    alone, _ = seats(discord, 50, context=DM)
    await alone.slash("table settings", gm=3)
    assert "Added" in (await alone.slash("foes add", troops="2 orcs")).text


async def test_a_hostile_name_pings_nobody(discord):
    gm, _ = seats(discord, 60)
    replies = [await add(gm, "@everyone"), await gm.slash("undo"), await gm.slash("table log")]
    assert all("everyone" in one.text and not one.can_ping for one in replies)


async def test_a_row_updates_a_character_only_for_whoever_may_edit_it(discord):
    gm, ann = seats(discord, 65)
    await gm.slash("foes add", troops="1 orc")
    await add(ann, "Brunn")
    stranger, manager = replace(ann, user=3), replace(ann, user=4, manager=True)
    for seat, given, level in [(stranger, 2, 1), (ann, 3, 3), (manager, 4, 4), (gm, 5, 5)]:
        await seat.slash("party import", file=("party.csv", f"name,level\nbrunn,{given}".encode()))
        assert (await export(gm))["party"][0]["level"] == level


async def test_an_export_needs_leave_to_attach(discord):
    gm, _ = seats(discord, 70)
    reply = await replace(gm, bot_permissions=VIEW_AND_SEND).slash("table export")
    assert "Attach Files" in reply.text


@pytest.mark.parametrize(
    ("command", "data", "cause"),
    [
        ("party import", b"", "no header"),
        ("party import", "name,class\nBjörn,elf".encode("cp1252"), "CSV UTF-8"),
        ("party import", b"name,class,level,ac,hp\nA,elf,1,4,8\nB,elf,x,4,8", "Row 3"),
        ("table import", b"name,class\nBrunn,elf", "not JSON"),
        ("table import", b'{"format": 1, "party": [', "damaged"),
        ("table import", b'{"format": 3}', "newer"),
        ("table import", b'{"format": 1, "patry": []}', "patry"),
        ("table import", '{"format": 1}'.encode("utf-16"), "UTF-8"),
    ],
)
async def test_a_bad_upload_is_refused_with_its_cause(discord, command, data, cause):
    gm, _ = seats(discord, 80)
    await gm.slash("foes add", troops="1 orc")
    before = await export(gm)
    reply = await gm.slash(command, file=("upload", data))
    assert reply.text.startswith("⚠")
    assert cause in reply.text
    assert reply.private
    assert await export(gm) == before


@pytest.mark.parametrize("command", ["party import", "table import"])
async def test_an_oversized_upload_is_never_downloaded(discord, command):
    gm, _ = seats(discord, 90)
    discord.requests.clear()
    assert "1 MB" in (await gm.slash(command, file=("upload", b" " * (2**20 + 1)))).text
    assert not [path for _, path, _ in discord.requests if path.startswith("/cdn")]
