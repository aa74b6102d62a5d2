"""`/party status`, and what healing does for the down and the dead."""

import pytest

from tests.cogs.party.helpers import exported_rows, member, sheet_file


@pytest.mark.parametrize("status", ["asleep", "paralysed", "poisoned", "petrified", "dead"])
async def test_a_status_shows_with_the_name_and_is_exported_and_undone(game, status):
    await game.ann.add("Brunn")
    assert f"**{status}**" in await game.ann("party status", name="Brunn", status=status)
    assert f"**{status}**" in await game.bob("party show")
    assert f"**{status}**" in await game.bob("party show", name="Brunn")
    assert (await member(game))["status"] == (await exported_rows(game))[0]["status"] == status
    await game.ann("undo")
    assert {"status": "ok", "hp": 10}.items() <= (await member(game)).items()


async def test_healing_the_party_by_an_amount_passes_over_the_down(game):
    await game.gm("table settings", death="down")
    for name, change in [("Brunn", "=0"), ("Ida", "=0"), ("Tam", "=1")]:
        await game.ann.add(name)
        await game.ann("party hp", name=name, change=change)
    said = await game.ann("party hp", name="party", change="+3")
    assert "Tam has **4**/10 hp\nPassed over the **down**: Brunn, Ida" in said
    assert "**down**: Brunn, Ida" in await game.ann("party hp", name="party", change="+50%")
    assert (await member(game))["hp"] == 0

    assert "Ida has **3**/10" in await game.ann("party hp", name="Ida", change="+3")
    assert "Brunn has **10**/10" in await game.ann("party hp", name="party", change="full")


async def test_only_a_status_by_name_raises_the_dead(game):
    await game.ann.add("Brunn")
    await game.ann("party status", name="Brunn", status="dead")
    assert "/party status" in await game.ann.is_refused("party hp", name="Brunn", change="full")
    assert "**dead**: Brunn" in await game.ann("party hp", name="party", change="full")
    assert "**dead**: Brunn" in await game.ann("party status", name="party", status="ok")
    await game.ann("party edit", name="Brunn", hp=20)
    row = {"name": "Brunn", "current hp": 5, "status": "ok"}
    assert "Still dead" in await game.ann("party import", file=sheet_file(row))
    assert {"status": "dead", "hp": 0}.items() <= (await member(game)).items()

    await game.ann("party status", name="Brunn", status="ok")
    assert {"status": "ok", "hp": 1}.items() <= (await member(game)).items()


@pytest.mark.parametrize(
    ("command", "options"), [("party hp", {"change": "=0"}), ("party status", {"status": "asleep"})]
)
async def test_a_players_default_is_a_character_who_can_act(game, command, options):
    await game.ann.add("Brunn")
    await game.ann.add("Ida")
    await game.ann(command, name="Ida", **options)
    assert "Brunn needs" in await game.ann("save", against="death")
    assert "Brunn against" in await game.ann("thac0", ac="5")


async def test_a_weapon_is_set_changed_and_cleared(game):
    assert "silver weapon" in await game.ann.add("Brunn", weapon="silver")
    await game.ann("party edit", name="Brunn", weapon="magic")
    assert (await member(game))["weapon"] == "magic"
    await game.ann("party edit", name="Brunn", clear="weapon")
    assert (await member(game))["weapon"] is None
