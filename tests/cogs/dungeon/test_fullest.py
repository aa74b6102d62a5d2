"""The fullest table within the stated limits is exported, and imported again."""

import json

from tests.cogs.dungeon.helpers import edited
from tests.cogs.party.helpers import sheet_file

# Of the listed monsters, these are among the longest to store.
KINDS = ["chimera", "vampire", "red dragon", "mummy", "gorgon", "wraith"]
SPELLS = "20 protection from normal missiles, 60 protection from evil"


def troops(count, kinds=KINDS):
    return ", ".join(f"{count} {kind}" for kind in kinds)


async def test_with_a_hundred_armies_and_wandering_tables_up_to_the_limit(game):
    gm = game.gm
    sheet = {"class": "C/MU/T", "level": 14, "ac": 0, "hp": 99}
    await gm(
        "party import", file=sheet_file(*({"name": f"{n:é<40}", **sheet} for n in range(10, 60)))
    )
    await gm("party edit", name="10", spells=SPELLS, notes="é" * 500)
    await gm("effect add", name="a long and lingering curse", target="party", lasts="9 days")
    await gm("foes add", troops=troops(10))
    await gm("foes hp", name="all", change="=0")
    await gm("foes add", troops=troops(10))
    await gm("foes add", troops=troops(10_000))
    await gm("battle start", attackers=troops(99), defenders=troops(99))
    await gm("army save", name="army", troops=troops(3))

    def fill(table):
        first, [army] = table["party"][0], table["armies"]
        snapshot = {"at": 2**50, "xp": 10**6, "gold": 10**6, "sheet": 2**31, "own": [10**5] * 2}
        first["travels"] = [snapshot | {"channel": 2**60 + n} for n in range(16)]
        table["party"] = [first | {"name": one["name"]} for one in table["party"]]
        table["armies"] = [army | {"name": f"room {n}"} for n in range(99)]

    assert not (await edited(game, fill)).refused
    await gm("army save", name="the last", troops="1 orc")
    assert "100 armies" in await gm.is_refused("army save", name="one more", troops="1 orc")

    for number in range(20):
        said = await gm.tries("wandering save", name=f"level {number}", rows="1d4 chimeras;" * 20)
        if said.refused:
            break
    assert "500 KB" in said
    bigger = [
        await gm.tries("army save", name=f"room {n}", troops=troops(3, KINDS * 4))
        for n in (1, 2, 3)
    ]
    assert "500 KB" in bigger[-1]

    data = await (await gm("table export")).read("table.json")
    assert len(data) <= 1 << 20
    there = gm.at(game.guild.create_text_channel("elsewhere"))
    await there("table import", file=("table.json", data))
    assert await there.export() == json.loads(data)


async def test_long_lists_of_spells_and_effects_stop_short_of_what_an_import_takes(game):
    gm = game.gm
    await gm.add("Brunn")
    table, spells = await gm.export(), [f"{n}{'🔥' * 38}" for n in range(10, 90)]
    sheet = table["party"][0] | {"spells": spells, "spent": spells}
    table["party"] = [sheet | {"name": f"No {n}"} for n in range(32)]
    await gm("table import", file=("table.json", json.dumps(table, ensure_ascii=False).encode()))
    for number in range(24):
        said = await gm.tries("effect add", name=f"{number}{'🔥' * 38}", target="party")
        if said.refused:
            break
    assert "900 KB" in said

    data = await (await gm("table export")).read("table.json")
    there = gm.at(game.guild.create_text_channel("elsewhere"))
    await there("table import", file=("table.json", data))
    assert await there.export() == json.loads(data)
    await gm("party remove", name="No 31")
    await gm("undo")
