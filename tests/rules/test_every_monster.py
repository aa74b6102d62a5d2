"""Each row of the list arrives, attacks, saves, takes the field, and is exported and imported."""

import pytest

from bot.dice.source import SeededDice
from bot.game.data import rows
from bot.game.words import plural
from bot.refusal import RefusalError
from bot.rules import battle as play
from bot.rules import foes, muster
from bot.rules import foes as monster
from bot.rules.combat import save, thac0
from bot.tables.scene import NO_OPTIONS, RollOptions
from bot.tables.seat import open_tables
from cogs.battle import replies as battle_replies
from cogs.battle import replies as muster_replies
from cogs.battle.story import tell
from cogs.combat import attacked, saved
from cogs.foes import added, monster_shown
from tests.rules.helpers import seat_at
from tests.rules.moves import current, exported, import_table

ROWS = rows("monsters", dict)


@pytest.fixture
async def tables(tmp_path):
    async with open_tables(tmp_path / "bot.db", SeededDice(20)) as tables:
        yield tables


async def play_out(gm, elsewhere, row):
    name, several = row["name"], plural(row["name"])
    assert f"XP {row['xp']:,}" in monster_shown(await monster.monster(gm, name)).text
    assert f"XP {row['xp']:,}" in added(await foes.add(gm, name, False)).text
    first, *others = (await foes.add(gm, f"2 {several}", False)).table.foes
    assert [one.creature for one in others] == [first.creature] * 2

    if row["attacks"] != ["0"] or "riders" in row:
        said = attacked(
            await thac0(
                gm, RollOptions(faces="20"), attacker=first.name, ac="0", attacks=1, method="matrix"
            )
        ).text
        assert f"needs {row['thac0'] - 2 * (row.get('to_hit_only') == 'first attack')}" in said
        assert "**Hit**" in said
    else:
        with pytest.raises(RefusalError, match="has no attack"):
            await thac0(gm, NO_OPTIONS, attacker=first.name, ac="0", attacks=1, method="matrix")
    said = saved(await save(gm, NO_OPTIONS, against="breath", who=first.name)).text
    assert f"needs {row['saves'][3] - row.get('save_bonus', 0)}" in said

    outcome = await muster.start(gm, NO_OPTIONS, attackers=f"40 {several}", defenders="40 orcs")
    assert outcome.table.battle.forces[0].creature == first.creature
    assert f"HD {first.creature.hd}" in muster_replies.mustered(outcome).text
    # Green slime and orcs with plain weapons could not harm each other.
    await muster.adjust(gm, outcome.table.battle.forces[1].name, weapon="fire")
    assert battle_replies.played(await play.play_on(gm, "round", tell)).text

    await import_table(elsewhere, await exported(gm))
    assert await current(elsewhere) == await current(gm)


async def test_every_monster(tables):
    assert len(ROWS) == 233
    for channel, row in enumerate(ROWS, 2):
        await play_out(seat_at(tables, channel), seat_at(tables), row)
