"""`/help`, followed as a new user would."""

from typing import get_args

import pytest

from cogs.help import Topic
from tests.reader import at_an_empty_table, in_the_demo

RELEASED = ["start", "dice", "attacks", "checks", "party", "skirmish", "battle", "troops", "table"]


@pytest.fixture(params=[False, True], ids=["gm", "player"])
def as_player(request):
    return request.param


def nobody_rolled_for_a_stranger(reader):
    return not [said for said in reader.seen if "A soldier" in said or "and level 1" in said]


@pytest.mark.parametrize("seated", [at_an_empty_table, in_the_demo])
async def test_every_example_works_in_order(game, seated, as_player):
    reader = await seated(game, "ascending-10", as_player=as_player)
    start = await reader.member("help")
    assert len(start.buttons) == len(get_args(Topic)) - 1
    for page in [start, *[await reader.member.press(start, label) for label in start.buttons]]:
        assert page.private
        assert not page.files
        await reader.follow(page.text)
    assert nobody_rolled_for_a_stranger(reader)


@pytest.mark.parametrize("topic", get_args(Topic))
@pytest.mark.parametrize("seated", [at_an_empty_table, in_the_demo])
async def test_any_page_can_be_the_first(game, seated, as_player, topic):
    reader = await seated(game, "descending", as_player=as_player)
    await reader.follow((await reader.member("help", topic=topic)).text)
    assert nobody_rolled_for_a_stranger(reader)


def test_the_released_topics_remain():
    assert set(RELEASED) <= set(get_args(Topic))


@pytest.mark.parametrize(
    "mishap",
    [
        "/party remove name:Aldo",
        "/party hp name:Aldo change:=0",
        "/party edit name:Aldo away:True",
        "/party status name:Aldo status:dead",
    ],
)
async def test_with_nobody_to_fight_the_advice_finds_someone(game, mishap):
    await game.gm.add("Aldo")
    reader = await at_an_empty_table(game, "descending")
    await reader.follow(mishap)
    await reader.follow((await game.gm.is_refused("fight start", foes="3 skeletons")).text)
    await game.gm("fight start", foes="3 skeletons")
