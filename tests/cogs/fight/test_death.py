"""The table's rule for death, played through a fight and a skirmish."""

import pytest

from tests.cogs.fight.helpers import PARTY_FIRST, act, begin, each, play

BRUTE = "1 brute, AC 9, HD 1, hp 50, 1d6, ML 12"


class Fight:
    """Each round, the brute deals Brunn 4 or misses. The party does no harm."""

    name = "fight"

    def __init__(self, game):
        self.game = game

    async def begin(self):
        await begin(self.game, BRUTE)
        await self.game.gm("fight orders", who="brute", target="Brunn")
        await self.game.gm("fight orders", who="party", action="hold")

    async def blow(self, save=""):
        return await play(self.game, f"20 4 {save} {PARTY_FIRST}", "round")

    async def lull(self):
        return await play(self.game, f"1 {PARTY_FIRST}", "round")


class Skirmish(Fight):
    name = "skirmish"

    async def begin(self):
        await self.game.gm("skirmish start", foes=BRUTE)

    async def blow(self, save=""):
        return await self.game.gm("skirmish resolve", faces=f"20 20 9 {save}")

    async def lull(self):
        self.game.dice.script = [20, 20]
        said = await self.game.gm("skirmish resolve")
        self.game.dice.script = []
        return said


@pytest.fixture(params=[Fight, Skirmish])
def kind(request, game):
    return request.param(game)


async def begin_under(kind, death):
    await kind.game.gm("table settings", death=death)
    await kind.game.ann.add("Brunn", hp=2)
    await kind.game.bob.add("Pip", hp=50)
    await kind.begin()


async def brunn(game):
    one = (await game.gm.export())["party"][0]
    return one["hp"], one["status"], one["dying"]


@pytest.mark.parametrize(
    ("death", "save", "left", "mark"),
    [
        ("zero", "", (0, "dead", False), "**dead**"),
        ("down", "", (0, "ok", False), "**down**"),
        ("save", "12", (0, "ok", False), "**Success**"),
        ("save", "11", (0, "dead", False), "**Failure**"),
        ("minus-ten", "", (-3, "ok", True), "**dying**"),
    ],
)
async def test_a_blow_past_zero_goes_by_the_rule_and_can_be_undone(
    game, kind, death, save, left, mark
):
    await begin_under(kind, death)
    before = await game.gm.export()
    said = await kind.blow(save)
    assert mark in said
    assert await brunn(game) == left
    await game.gm.press(said, "Undo")
    assert await game.gm.export() == before


async def test_the_dying_lose_a_point_a_round_and_die_at_minus_ten(game, kind):
    await begin_under(kind, "minus-ten")
    await kind.blow()
    for _ in range(6):
        await kind.lull()
    assert await brunn(game) == (-9, "ok", True)
    assert "Brunn dies of wounds" in await kind.lull()
    await game.gm("undo")
    assert await brunn(game) == (-9, "ok", True)
    await game.gm(f"{kind.name} end")
    assert await brunn(game) == (-9, "ok", False)


async def test_a_comrades_action_binds_them(game, kind):
    await begin_under(kind, "minus-ten")
    said = await kind.blow()
    assert "ask the GM" in await game.ann.press(said, "Bind")
    await act(game.bob, said, "Bind")
    assert "Bind" not in (await kind.lull()).buttons
    assert await brunn(game) == (-3, "ok", False)
    await game.gm("undo")
    await game.gm("undo")
    assert await brunn(game) == (-3, "ok", True)


async def test_the_dead_leave_the_board_after_their_fight(game, kind):
    await begin_under(kind, "zero")
    await kind.blow()
    assert "Brunn" in await game.gm(f"{kind.name} show")
    assert "Brunn" in await game.gm(f"{kind.name} end")
    assert "Brunn" not in await game.gm(f"{kind.name} start")
    assert "Brunn" not in await game.gm(f"{kind.name} end")
    assert "Brunn" in await game.gm("party show")


async def test_play_to_the_end_stops_once_at_half_hit_points_and_plays_on_when_asked(game):
    await game.ann.add("Brunn", hp=12)
    await begin(game, BRUTE)
    await game.gm("fight orders", who="Brunn", action="hold")
    said = await play(game, "20 5 6 1 20 1 6 1", "end")
    assert "Play stops, since Brunn is at half" in said
    assert await each(game, "party", "hp") == {"Brunn": 6}
    assert "**The foes win**" in await play(game, "20 1 6 1 20 6", "end")
