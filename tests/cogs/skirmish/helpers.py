async def begin(game, foes="3 orcs"):
    """Brunn strikes under 15 with armour 4. Ysolde casts under 16, and has no armour."""
    await game.ann.add("Brunn", ac="5", hp=20, abilities="STR 15")
    await game.bob.add("Ysolde", "magic-user", hp=8, abilities="INT 16")
    said = await game.gm("skirmish start", foes=foes)
    return said.then if said.private else said


async def resolve(game, faces):
    return await game.gm("skirmish resolve", faces=faces)


async def hit_points(game):
    table = await game.gm.export()
    return [one["hp"] for one in (*table["party"], *table["foes"])]


def line_of(said, name):
    [line] = [line for line in said.text.splitlines() if f" {name} (" in line]
    return line


async def seconds_left(game, side):
    """Of each one's first effect."""
    everyone = (await game.gm.export())[side]
    return [one["effects"][0]["seconds"] if one["effects"] else None for one in everyone]
