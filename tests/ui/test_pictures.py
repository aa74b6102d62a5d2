from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor

from bot.dice.odds import Bar
from bot.ui.canvas import AMBER, BLUE, CARD, MARGIN, Canvas, legible
from cogs.battle.pictures import Line, Outlook, draw_shares, draw_strength
from cogs.combat import draw_grid
from cogs.rolls import draw_spread

WIDE = "W" * 40
HORDE = [
    Line(WIDE, "defenders" if force else "attackers", [None] * force + [100_000] * (401 - force))
    for force in range(24)
]
EXTREMES = {
    "24 forces": partial(draw_strength, HORDE, 9000),
    "empty forces": partial(
        draw_strength, [Line("", "attackers", [0, 0]), Line("鬼\n\0", "defenders", [None, None])], 0
    ),
    "shares": partial(
        draw_shares, WIDE, [Outlook(WIDE, 1, 0), Outlook("", 0, 1), Outlook("é", 0, 0)]
    ),
    "one total": partial(draw_spread, WIDE, [Bar(-5, -5, 1, 1)]),
    "huge totals": partial(
        draw_spread, "", [Bar(n * 10**190, (n + 1) * 10**190 - 1, 0.025, 0) for n in range(40)]
    ),
    "grid": partial(draw_grid, WIDE, ["Needs"] * 8, [["12d6+12"] * 8] * 3),
}


def pixels_of(colour, png):
    return (np.array(Image.open(BytesIO(png))) == ImageColor.getrgb(colour)).all(axis=2)


def runs(flags):
    """Where each unbroken run starts and stops."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


@pytest.mark.parametrize("draw", EXTREMES.values(), ids=EXTREMES)
def test_nothing_strays_into_the_margins(draw):
    blank, edge = pixels_of(CARD, draw()), MARGIN - 4
    assert not blank.all()
    blank[edge:-edge, edge:-edge] = True
    assert blank.all()


def test_threads_draw_the_same_picture():
    draw = EXTREMES["shares"]
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: draw(), range(8))) == {draw()}


def test_a_long_name_is_shortened_and_keeps_its_number():
    canvas = Canvas("", 100)
    short = canvas.shortened("Heavy crossbowmen of the north march 12", 200)
    assert short.startswith("Heavy")
    assert short.endswith("12")
    assert "…" in short
    assert canvas.length(short) <= 200
    assert canvas.shortened("orc\narchers", 200) == "orc archers"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Doppelgänger Орки", "Doppelgänger Орки"),
        ("鬼の軍", "force 2"),
        ("🐺 riders", "riders (force 2)"),
        ("🧌!", "force 2"),
        ("גולם", "force 2"),
    ],
)
def test_a_name_that_the_font_lacks_has_a_stand_in(name, shown):
    assert legible(name, "force 2") == shown


def test_a_missing_letter_is_never_drawn_as_a_box():
    assert Canvas("鬼 riders", 100).png() == Canvas("riders", 100).png()


def test_a_share_is_as_long_as_its_chance():
    def length(chance):
        return pixels_of(AMBER, draw_shares("", [Outlook("", chance, 0)])).sum(axis=1).max()

    assert length(0.5) / length(1) == pytest.approx(0.5, abs=0.02)


def test_bars_are_as_tall_as_their_chances_and_the_goal_is_striped():
    png = draw_spread("", [Bar(1, 1, 0.1, 0), Bar(2, 2, 0.3, 0), Bar(3, 3, 0.6, 0.6)])
    plain, met = pixels_of(BLUE, png), pixels_of(AMBER, png)
    first, second = (plain[:, start].sum() for start, _ in runs(plain.any(axis=0)))
    assert second / first == pytest.approx(3, rel=0.05)
    top, bottom = runs(met.any(axis=1))[-1]
    assert (bottom - top) / first == pytest.approx(6, rel=0.05)
    assert len(runs(met[bottom - 5])) > 3


def test_a_line_is_as_high_as_its_strength():
    def level(count):
        lines = [Line("", "attackers", [count] * 2), Line("", "defenders", [100, 0])]
        return pixels_of(AMBER, draw_strength(lines, 0)).sum(axis=1).argmax()

    assert (level(0) - level(25)) / (level(0) - level(100)) == pytest.approx(0.25, abs=0.02)


def test_crowded_cells_do_not_touch():
    png = draw_grid("", ["█" * 4] * 9, [])
    inked = np.array(Image.open(BytesIO(png)).convert("L"))[90:110] > 100
    gaps = np.diff(runs(~inked.any(axis=0)))
    assert (gaps >= 5).sum() == 10
