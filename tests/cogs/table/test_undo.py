"""What takes a place in the history, who may undo it, and what an undo says."""

import pytest
from msgspec.structs import replace

from bot.store.tables import UNDO_DEPTH
from tests.cogs.table.helpers import every_row, log
from tests.process.helpers import query
from tests.rules.helpers import seat_at


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("party hp", {"name": "Brunn", "change": "+0"}),
        ("party hp", {"name": "Brunn", "change": "full"}),
        ("party status", {"name": "Brunn", "status": "ok"}),
        ("party edit", {"name": "Brunn", "level": 1}),
        ("foes hp", {"name": "orc", "change": "+0"}),
        ("table settings", {"edition": "bx"}),
    ],
)
async def test_a_change_that_changes_nothing_is_not_kept(game, command, options):
    await game.gm("foes add", troops="1 orc")
    await game.gm.add("Brunn")
    before = every_row(game)
    await game.gm(command, **options)
    assert every_row(game) == before


async def flood(game, member, times=UNDO_DEPTH + 10, *, keeps_undo_fresh=False):
    for _ in range(times):
        async with seat_at(game.env.bot.tables, game.channel.id, member.id).scene() as scene:
            scene.change(replace(scene.table, earned=scene.table.earned + 1), "fidgeted")
            scene.keeps_undo_fresh = keeps_undo_fresh


async def slay_the_dragons(game):
    """Gives the table as the GM left it."""
    await game.gm("foes add", troops="2 dragons, AC 2, HD 3, hp 17")
    left = await game.gm.export()
    await game.cal("cast", spell="fireball", level=40)
    await flood(game, game.cal)
    return left


@pytest.mark.parametrize("undone_first", [0, 3])
async def test_the_gm_gets_back_past_any_number_of_changes(game, undone_first):
    left = await slay_the_dragons(game)
    for _ in range(undone_first):
        await game.gm("undo")
    await game.cal.is_refused("undo", to="mine")
    said = await game.gm("undo", to="mine")
    assert await game.gm.export() == left
    assert f"and {60 - undone_first} later changes" in said
    assert "Alive again: dragon 1, dragon 2" in said
    assert "17" not in said.text.partition("later changes")[2]
    assert "Nobody has changed" in await game.gm.is_refused("undo", to="mine")
    assert "added dragon 1" in await game.gm("undo")


async def test_a_gm_who_played_on_unaware_can_still_get_back(game):
    left = await slay_the_dragons(game)
    await game.gm("table settings", edition="1e")
    await flood(game, game.cal)
    for to in ({"to": "mine"}, {}, {"to": "mine"}):
        await game.gm("undo", **to)
    assert await game.gm.export() == left


async def test_a_managers_changes_do_not_cost_the_gm_the_way_back(game):
    left = await slay_the_dragons(game)
    await flood(game, game.manager)
    await game.gm("undo", to="mine")
    assert await game.gm.export() == left


async def test_a_new_gm_gets_back_to_the_handover(game):
    await game.bob.add("Brunn")
    await game.gm("table settings", gm=game.bob)
    left = await game.bob.export()
    await flood(game, game.cal)
    await game.bob("undo", to="mine")
    assert await game.bob.export() == left


async def test_changes_that_were_dropped_are_undone_together_and_by_the_gm_alone(game):
    left = await slay_the_dragons(game)
    for _ in range(UNDO_DEPTH):
        await game.cal("undo")
    await game.cal.is_refused("undo")
    assert "and 10 later changes" in await game.gm("undo")
    assert await game.gm.export() == left


async def test_the_history_stays_bounded(game):
    for edition in ("1e", "2e") * 4:
        await game.gm("table settings", edition=edition)
        await flood(game, game.cal)
    assert query(game.database, "SELECT count(*) FROM history") == [(UNDO_DEPTH + 10,)]


async def start_a_fight(game):
    await game.ann.add("Brunn", hp=3)
    await game.gm("fight start", foes="2 ogres, hp 777", faces="6 1")
    return await game.gm("fight show")


async def test_a_player_cannot_undo_a_defeat_that_autoplay_dealt(game):
    await game.gm("table settings", autoplay=True)
    shown = await start_a_fight(game)
    game.dice.script = [1, 20, 6]
    said = await game.ann.press(shown, "Attack")
    assert "The foes win" in said
    assert "played on by itself" in await game.ann.is_refused("undo")
    assert (await game.ann.press(said, "Undo")).refused
    undone = await game.gm.press(said, "Undo")
    assert "Restored: Brunn has **3**/3" in undone
    assert "Attack" in undone.buttons


@pytest.mark.parametrize("has_company", [False, True])
async def test_the_last_press_is_a_players_own_unless_it_plays_others(game, has_company):
    shown = await start_a_fight(game)
    if has_company:
        await game.ann.add("Hob", retainer="Brunn")
    await game.ann.press(shown, "Attack")
    assert (await game.ann.tries("undo")).refused == has_company


async def test_a_player_may_undo_an_attack_out_of_turn(game):
    await game.ann.press(await start_a_fight(game), "Attack")
    await game.ann("thac0", target="ogre 1", faces="19 4")
    said = await game.ann("undo")
    assert "Restored: ogre 1 is" in said
    assert "77" not in said.text.replace(str(game.ann.id), "")


async def test_a_player_cannot_undo_what_a_battle_played_by_itself(game):
    await game.ann.add("Brunn", level=9, hp=90)
    await game.gm(
        "battle start", attackers="60 dwarves", defenders="100 bandits", first="attackers"
    )
    await game.ann("battle join", side="attackers")
    await game.gm("table settings", autoplay=True)
    await game.ann("battle hero", action="attack")
    await game.ann.is_refused("undo")
    said = await game.gm("undo")
    assert "dwarves" in said.text.partition("Alive again: ")[2].splitlines()[0]


async def test_an_undo_tells_of_a_level_a_life_and_one_who_returns(game):
    await game.ann.add("Brunn", level=3)
    await game.ann("party edit", name="Brunn", level=1)
    assert "at level **3**" in await game.ann("undo")
    await game.ann("party status", name="Brunn", status="dead")
    assert "Alive again: Brunn\nRestored: Brunn has **10**/10" in await game.ann("undo")
    await game.ann("party remove", name="Brunn")
    assert "Restored: Brunn has **10**/10" in await game.ann("undo")


async def test_an_undo_tells_of_a_horde(game):
    await game.gm("foes add", troops="100 orcs")
    await game.cal("save", against="death", who="30 orcs", damage="99")
    assert "Alive again: 30 orcs\nRestored: **100 orcs** stand" in await game.gm("undo")


async def test_an_undo_button_outlasts_a_change_that_keeps_it_fresh(game):
    await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    before = await game.gm.export()
    said = await game.gm("battle attack")
    await flood(game, game.ann, 2, keeps_undo_fresh=True)
    assert (await game.ann.press(said, "Undo")).refused
    assert "and 2 later changes" in await game.gm.press(said, "Undo")
    assert await game.gm.export() == before
    assert "out of date" in await game.gm.press(said, "Undo")
    assert sum("fidgeted" in entry for entry in await log(game.gm)) == 2


async def test_any_other_change_puts_an_undo_button_out_of_date(game):
    said = await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    for keeps_undo_fresh in (False, True):
        await flood(game, game.ann, 1, keeps_undo_fresh=keeps_undo_fresh)
        assert "out of date" in await game.gm.press(said, "Undo")
