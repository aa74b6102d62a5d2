"""A character who goes to and fro between a home channel and its threads."""

from itertools import count

from hypothesis import example, given
from hypothesis import strategies as st
from msgspec import json
from msgspec.structs import replace

from bot.game.character import Character
from bot.game.travel import leaving, reunited

HOME = 0
BRUNN = Character("Brunn", "fighter", 1, 4, 10, 10, xp=0, gold=1000)
STEPS = st.tuples(st.sampled_from(["earn", "earn at home", "home", "out"]), st.integers(1, 3))


class Campaign:
    def __init__(self):
        self.clock, self.copies = count(1), {HOME: BRUNN}

    def copy(self, source, to):
        come = leaving(self.copies[source], source, next(self.clock))
        here = self.copies.get(to)
        # By way of JSON, as a table is stored.
        self.copies[to] = json.decode(
            json.encode(reunited(here, come, to) if here else come), type=Character
        )

    def change(self, channel, **changes):
        self.copies[channel] = replace(self.copies[channel], **changes)


@given(st.lists(STEPS, max_size=25))
def test_whatever_is_earned_or_spent_anywhere_comes_home_exactly_once(steps):
    campaign, earned = Campaign(), 0
    for step, thread in steps:
        if thread not in campaign.copies or step == "out":
            campaign.copy(HOME, thread)
        if step == "home":
            campaign.copy(thread, HOME)
        elif step != "out":
            where, earned = thread if step == "earn" else HOME, earned + 1
            one = campaign.copies[where]
            campaign.change(where, xp=one.xp + 100, gold=one.gold - 7)
    for thread in campaign.copies.keys() - {HOME}:
        campaign.copy(thread, HOME)
    assert (campaign.copies[HOME].xp, campaign.copies[HOME].gold) == (
        100 * earned,
        1000 - 7 * earned,
    )


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=25))
@example([(1, 1), (2, 2), (1, 3), (2, 3), (1, 0), (2, 0)])
def test_copies_straight_from_thread_to_thread_count_nothing_twice(steps):
    campaign, earned = Campaign(), 0
    for thread in (1, 2, 3):
        campaign.copy(HOME, thread)
    for source, to in [*steps, (1, HOME), (2, HOME), (3, HOME)]:
        if source == to:
            one, earned = campaign.copies[to], earned + 1
            campaign.change(to, xp=one.xp + 100, gold=one.gold - 7)
        else:
            campaign.copy(source, to)
    home = campaign.copies[HOME]
    assert (home.xp, home.gold) == (100 * earned, 1000 - 7 * earned)


def test_a_long_campaign_loses_nothing_and_an_old_thread_adds_nothing_twice():
    campaign = Campaign()
    for thread in range(1, 41):
        campaign.copy(HOME, thread)
        campaign.change(thread, xp=100 * thread)
        campaign.copy(thread, HOME)
    for thread in range(1, 41):
        campaign.copy(thread, HOME)
    assert campaign.copies[HOME].xp == 4000


def test_a_sheet_that_changes_back_to_how_it_was_is_still_the_newer():
    campaign = Campaign()
    campaign.copy(HOME, 1)
    for hp in (3, 10):
        campaign.change(1, hp=hp)
        campaign.copy(1, HOME)
        assert campaign.copies[HOME].hp == hp
