"""Files that each release wrote open whole, and play on. The fixtures are never written again."""

import json
import shutil
from pathlib import Path

from tests.loopback import Seat
from tests.process.helpers import do, export

DATA = Path(__file__).parents[1] / "data"
EXPORT = (DATA / "format-1.json").read_bytes()
POSTED_NEXT = "play:13:next"
# What format 2 holds in another way. tests/game/test_formats.py checks each of them.
REWRITTEN = {"format", "immune_to", "turns", "poison", "blessed", "lights", "wounded_in", "called"}


def holds(new, old):
    """A later release may add fields, and must keep all that were there."""
    if isinstance(old, dict):
        kept = {key: value for key, value in old.items() if key not in REWRITTEN}
        return all(key in new and holds(new[key], value) for key, value in kept.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


async def check_foes_play_as_before(gm):
    """Each reply has what the first release's had, for the same dice."""
    hit = await do(gm, "thac0", attacker="orc 1", target="Brunn", faces="17 5")
    assert "orc 1 against Brunn (AC 2) · needs 17" in hit.text
    assert "1d6 🎲 5 = **5** damage\nBrunn has **26**/38 hp" in hit.text
    await do(gm, "undo")
    swarm = await do(gm, "swarm", attackers="orcs", ac="9", faces="12 9 3")
    assert "2 orcs against AC 9 · needs 10" in swarm.text
    assert "ML 6" in (await do(gm, "morale", who="orcs", faces="3 3", secret=True)).text


async def check_whole_and_plays_on(gm):
    assert holds(await export(gm), json.loads(EXPORT))
    await check_foes_play_as_before(gm)
    assert "Ysolde" in (await do(gm, "skirmish resolve", faces="20 20 20 20")).text
    changes = 2
    while "Play stops" in (await do(gm, "battle play", until="end")).text:
        changes += 1
    table = await export(gm)
    assert table["skirmish"]["round"] == 2
    assert "Next" not in (await do(gm, "battle show")).buttons
    return changes


async def test_a_database_and_an_export_of_format_1(discord):
    shutil.copyfile(DATA / "format-1.sqlite", discord.folder / "bot.db")
    await discord.start()
    gm, ann = Seat(discord, user=1), Seat(discord, user=2)
    assert "2d4+1" in (await do(ann, "roll", dice="wand")).text
    assert "25d6: 6 6 6 6 6 6 5" in (await do(gm, "table log")).text
    assert (await do(gm, "battle show")).buttons["Next"][1] == POSTED_NEXT
    # One more undo takes back the last change that the first release made.
    for _ in range(await check_whole_and_plays_on(gm) + 1):
        await do(gm, "undo")
    assert (await export(gm))["party"][0]["hp"] == 38

    elsewhere = Seat(discord, user=1, channel=2)
    await do(elsewhere, "table import", file=("table.json", EXPORT))
    await check_whole_and_plays_on(elsewhere)


async def open_and_check_whole(discord, release):
    shutil.copyfile(DATA / f"release-{release}.sqlite", discord.folder / "bot.db")
    exported = (DATA / f"release-{release}.json").read_bytes()
    await discord.start()
    gm, ann, elsewhere = (Seat(discord, *place) for place in ((1, 1), (2, 1), (1, 2)))
    await do(elsewhere, "table import", file=("table.json", exported))
    for seat in (gm, elsewhere):
        assert holds(await export(seat), json.loads(exported))
    assert "2d4+1" in (await do(ann, "roll", dice="wand")).text
    return gm, ann


async def test_a_database_and_an_export_of_release_1_1(discord):
    """Caught in a tied round, with a horde, a champion, an army, an encounter and a recruit."""
    gm, ann = await open_and_check_whole(discord, "1.1")
    assert "6d6: 1 1 1 2 2 2" in (await do(gm, "table log")).text

    attack = (await do(gm, "fight show")).buttons["Attack"]
    assert attack[1] == "fight-act:12:melee"
    assert "Brunn → ghoul 2" in (await ann.press(attack)).text
    assert "red dragon" in (await do(gm, "battle play", until="round")).text
    for _ in range(3):
        await do(gm, "undo")
    assert [foe["hp"] for foe in (await export(gm))["foes"]] == [8, 8, 27]


async def test_a_database_and_an_export_of_release_2_0(discord):
    """Caught with a fight at a distance, a siege, a spell, a timer and a wandering table."""
    gm, _ = await open_and_check_whole(discord, "2.0")
    await do(gm, "undo")
    assert [foe["hp"] for foe in (await export(gm))["foes"]] == [17, 17]
    assert "60 feet" in (await do(gm, "fight show")).text
    assert "red dragon" in (await do(gm, "battle play", until="round")).text
