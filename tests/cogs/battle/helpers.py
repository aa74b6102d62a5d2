"""What the battle tests share."""

from collections import Counter
from functools import cache
from itertools import combinations


async def start(game, attackers="40 dwarves", defenders="100 bandits", **options):
    options = {"first": "attackers", "morale": "off"} | options
    return await game.gm("battle start", attackers=attackers, defenders=defenders, **options)


async def forces(game):
    return {force["name"]: force for force in (await game.gm.export())["battle"]["forces"]}


@cache
def most_groups(values):
    """By trying every way to take out a group of 4 or more."""
    best = 0
    for size in range(1, 5):
        for chosen in set(combinations(values, size)):
            if sum(chosen) >= 4:
                rest = Counter(values) - Counter(chosen)
                best = max(best, 1 + most_groups(tuple(sorted(rest.elements()))))
    return best


async def heroes(game):
    return {hero["name"]: hero for hero in (await game.gm.export())["battle"]["heroes"]}


async def champion(game, troops, side="attackers", **options):
    """Gives what the table is told."""
    return (await game.gm("battle champion", side=side, troops=troops, **options)).then


def volleys(said):
    """Who attacked whom."""
    return [line.partition(" (")[0] for line in said.text.splitlines() if " (AC " in line]


async def played_out(game):
    """To the end, asking again whenever play stops for a hero in danger."""
    while "Play stops" in (said := await game.gm("battle play", until="end")):
        pass
    return said


async def counts(game):
    return {name: force["count"] for name, force in (await forces(game)).items()}


async def party(game):
    return {one["name"]: one for one in (await game.gm.export())["party"]}


async def next_round(game):
    """From the attackers' turn, with nobody acting."""
    await game.gm("battle pass")
    return await game.gm("battle pass")
