"""`/help`, followed as a new user would."""

from typing import get_args

import pytest

from cogs.help import Topic
from tests.reader import at_an_empty_table, in_the_demo

RELEASED = ["start", "dice", "attacks", "checks", "party", "skirmish", "battle", "troops", "table"]


@pytest.mark.parametrize("armour", ["descending", "ascending-10"])
@pytest.mark.parametrize("seated", [at_an_empty_table, in_the_demo])
async def test_every_example_works_in_order(game, seated, armour):
    reader = await seated(game, armour)
    start = await reader.member("help")
    assert len(start.buttons) == len(get_args(Topic)) - 1
    for page in [start, *[await reader.member.press(start, label) for label in start.buttons]]:
        assert page.private
        await reader.follow(page.text)


@pytest.mark.parametrize("topic", get_args(Topic)[1:])
async def test_any_page_can_be_the_second(game, topic):
    reader = await at_an_empty_table(game, "descending")
    for one in ("start", topic):
        await reader.follow((await game.gm("help", topic=one)).text)


async def test_someone_alone_plays_their_own_character(game):
    reader = await at_an_empty_table(game, "descending")
    await reader.follow((await game.gm("help")).text)
    assert reader.seen[-1].text.startswith("Aldo against AC 5")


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
