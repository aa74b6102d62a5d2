import re

PARTY_FIRST, FOES_FIRST, TIE = "6 1", "1 6", "3 3"
# Foes who neither fall nor flee by accident.
BRUTES = "brutes, AC 9, HD 1, hp 50, 1d6, ML 12"


async def begin(game, foes=f"2 {BRUTES}", faces=PARTY_FIRST, **options):
    """Gives what the table is told."""
    return (await game.gm("fight start", foes=foes, faces=faces, **options)).then


async def two_fighters(game, hp=50):
    await game.ann.add("Brunn", hp=hp)
    await game.bob.add("Pip", hp=hp)


async def each(game, side, field):
    return {one["name"]: one[field] for one in (await game.gm.export())[side]}


async def play(game, faces=None, until="next"):
    return await game.gm("fight play", until=until, **({"faces": faces} if faces else {}))


async def add_behind(player, name, *class_, **options):
    await player.add(name, *class_, **options)
    await player("party edit", name=name, behind=True)


async def act(player, said, label):
    """A button, which may be behind More."""
    return await player.press(
        said if label in said.buttons else await player.press(said, "More"), label
    )


def lines_on_a_phone(said):
    """About 38 letters go in a line at 390 px, and 43 of small print."""
    shown = [
        (re.sub(r"[*~`]|^> |^-# ", "", line), line[:2] == "-#") for line in said.text.splitlines()
    ]
    return sum(-(-len(line) // (43 if is_small else 38)) for line, is_small in shown)
