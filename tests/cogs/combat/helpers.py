"""What the conversations about powers, conditions and hordes share."""

import json


async def brunn_against(game, troops, **sheet):
    """A fighter 4 saves on 10 (death), 11, 12 (paralysis), 13 (breath) and 14 (spells)."""
    await game.ann.add("Brunn", **{"level": 4, "ac": "4", "hp": 40, "damage": "1d8"} | sheet)
    await game.gm("foes add", troops=troops)


async def exported(game, name):
    table = await game.gm.export()
    return next(one for one in table["party"] + table["foes"] if one["name"] == name)


def turns_left(one):
    """Of each effect on someone in an export."""
    return [each["seconds"] / 600 if "seconds" in each else None for each in one["effects"]]


async def hit_points_of_foes(game):
    return [foe["hp"] for foe in (await game.gm.export())["foes"]]


async def undoable(game, member, command, /, **options):
    """The command in secret changes nothing, and nor does it with an undo. Then it is for real."""
    before = await game.gm.export()
    if not command.startswith(("party", "foes")):
        assert (await member(command, secret=True, **options)).private
        assert await game.gm.export() == before
    await member(command, **options)
    assert await game.gm.export() != before
    await game.gm("undo")
    assert await game.gm.export() == before
    return await member(command, **options)


def as_file(table):
    return "table.json", json.dumps(table).encode()
