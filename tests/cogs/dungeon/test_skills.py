"""`/check skill`, and the dungeon's Listen and Search."""

import pytest

from tests.cogs.dungeon.helpers import FIVE_GOBLINS, in_public, messages
from tests.game.helpers import CLASSES, rows
from tests.ui.helpers import defer_every_rule

THIEVES = {
    "open-locks": "open_locks",
    "find-traps": "find_remove_treasure_traps",
    "move-silently": "move_silently",
    "hide": "hide_in_shadows",
    "climb": "climb_sheer_surfaces",
    "pick-pockets": "pick_pockets",
}


async def holds(player, skill, goal, mark, **options):
    made = await player("check", skill=skill, faces=str(goal), **options)
    assert mark in made
    assert "**Success**" in made
    assert "**Failure**" in await player("check", skill=skill, faces=str(goal + 1), **options)


@pytest.mark.parametrize("level", [1, 3, 14])
async def test_a_thief_has_the_chances_of_their_level(game, level):
    await game.ann.add("Pip", "thief", level=level)
    row = CLASSES["thief"]["skills"][level - 1]
    for skill, column in THIEVES.items():
        await holds(game.ann, skill, min(99, row[column]), f"· {min(99, row[column])}%")
    await holds(game.ann, "listen", row["hear_noise"], f"{row['hear_noise']} in 6")


@pytest.mark.parametrize(
    ("name", "listen", "search", "traps"),
    [
        ("fighter", 1, 1, 1),
        ("dwarf", 2, 2, 2),
        ("elf", 2, 2, 1),
        ("halfling", 2, 1, 1),
        ("witch as elf", 2, 2, 1),
    ],
)
async def test_anyone_listens_and_searches_in_six(game, name, listen, search, traps):
    await game.ann.add("Brunn", name)
    for skill, goal in {"listen": listen, "search": search, "find-traps": traps}.items():
        await holds(game.ann, skill, goal, f"{goal} in 6")
    assert "Brunn is not one" in await game.ann.is_refused("check", skill="open-locks")


async def test_strength_forces_a_door(game):
    await game.ann.add("Brunn", abilities="STR 16")
    await holds(game.ann, "force-door", 4, "4 in 6 (67%)")
    await holds(game.ann, "force-door", 3, "3 in 6", modifier=-1)
    for row in (one for one in rows("abilities") if "open_doors" in one):
        goal = row["open_doors"]
        await holds(game.bob, "force-door", goal, f"{goal} in 6", score=row["min_score"])
    assert "assumed STR 10" in await game.bob("check", skill="force-door")


async def test_a_skill_takes_a_level_and_refuses_the_options_of_other_checks(game):
    said = await game.ann("check", skill="open-locks", level=3, faces="22")
    assert "25%" in said
    assert "Critical" not in said
    assert "level:3" in await game.ann.is_refused("check", skill="open-locks")
    for other in ({"percent": 50}, {"ability": "dex"}, {"method": "d20-under"}, {"score": 9}):
        await game.ann.is_refused("check", skill="listen", **other)


@pytest.fixture
async def panel(game):
    for name, calling in {
        "Brunn": "fighter",
        "Dagny": "dwarf",
        "Ysolde": "elf",
        "Z": "elf",
    }.items():
        await game.ann.add(name, calling)
    await game.ann("party edit", name="Z", away=True)
    return await game.gm("dungeon start")


async def test_listen_is_the_gms_secret_and_takes_no_time(game, panel):
    before, game.dice.script = await game.gm.export(), [2, 2, 3]
    said = await game.gm.press(panel, "Listen")
    assert not in_public(said)
    assert said.text.splitlines()[1:] == [
        "Brunn · 1 in 6 · 🎲 **2** → **Failure**",
        "Dagny · 2 in 6 · 🎲 **2** → **Success**",
        "Ysolde · 2 in 6 · 🎲 **3** → **Failure**",
    ]
    assert await game.gm.export() == before
    assert (await game.ann.press(panel, "Listen")).refused


async def test_a_slow_listen_is_deferred_in_private(game, panel, monkeypatch):
    thinking = defer_every_rule(game, monkeypatch)
    await game.gm.press(panel, "Listen")
    assert thinking == [True]


async def test_search_takes_a_turn_in_public_and_is_rolled_in_private(game, panel):
    game.dice.script = [1, 2, 2]
    public, found = messages(await game.gm.press(panel, "Search"))
    assert "**Turn 1** · the party searches" in public
    assert "🎲" not in public
    assert found.private
    assert [line.partition("→ ")[2] for line in found.text.splitlines()[1:]] == [
        "**Success**",
        "**Success**, for traps only",
        "**Success**, for secret doors only",
    ]
    assert (await game.gm.press(panel, "Search")).refused

    game.dice.script = [6, 6, 6, 1, *FIVE_GOBLINS]
    _, _, monster = messages(await game.gm.press(public, "Search"))
    assert monster.private
    assert "**5 goblins**" in monster
    assert "🎲" not in await game.ann("table log")
