"""A battle's pictures: each force's strength round by round, and the odds."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from bot.game.battle import SIDES, Side
from bot.ui.canvas import (
    AMBER,
    BAND,
    BELOW_TITLE,
    BLUE,
    BODY,
    CARD,
    FAINT,
    INK,
    LEFT,
    MARGIN,
    RIGHT,
    RULE,
    SMALL,
    Box,
    Canvas,
    round_step,
)

Point = tuple[float, float]

COLOURS: dict[Side, str] = {"attackers": AMBER, "defenders": BLUE}
TINTS: dict[Side, str] = {"attackers": "#5e4b33", "defenders": "#34496a"}
PLOT_TOP, PLOT_BOTTOM, CHART_BOTTOM = 180, 420, 496
HEADING, PANEL, HERO, GAP = 52, 106, 40, 20
MOST_MARKERS = 12


class Line(Struct, frozen=True):
    """A force's strength at the end of each round, or None before it joined."""

    name: str
    side: Side
    counts: Sequence[int | None]
    reinforcements: int = 0
    fled: int = 0


class Badge(Struct, frozen=True):
    """A hero as the battle left them. A champion's `health` is a secret."""

    name: str
    side: Side
    state: str
    health: float | None


def draw_strength(
    lines: Sequence[Line], first_round: int | None, heroes: Sequence[Badge] = ()
) -> bytes:
    """`first_round` is the round that the counts begin with, and 0 is the start of the battle.

    It is None if no round was played.
    """
    by_side = ([line for line in lines if line.side == side] for side in SIDES)
    sides = [forces for forces in by_side if forces]
    panelled = sides if len(lines) > len(sides) else []
    columns = 2 if len(lines) <= 10 else 3
    tops = [CHART_BOTTOM if sides else BELOW_TITLE]
    for forces in panelled:
        tops.append(tops[-1] + HEADING + ceil(len(forces) / columns) * PANEL)
    below = HEADING + len(heroes) * HERO if heroes else 0
    canvas = Canvas("Strength, round by round" if sides else "The field", tops[-1] + below + MARGIN)
    if sides:
        _chart(canvas, [_together(forces) for forces in sides], first_round)
    if heroes:
        _heroes(canvas, heroes, tops[-1])
    for top, forces in zip(tops, panelled, strict=False):
        _panels(canvas, forces, top, columns)
    return canvas.png()


def _together(forces: list[Line]) -> Line:
    if len(forces) == 1:
        return forces[0]
    rounds = zip(*(force.counts for force in forces), strict=True)
    totals = [sum(filter(None, counts)) for counts in rounds]
    late = sum(_first(force) for force in forces if force.counts[0] is None)
    joined = late + sum(force.reinforcements for force in forces)
    side, fled = forces[0].side, sum(force.fled for force in forces)
    return Line(f"All {side}", side, totals, joined, fled)


def _chart(canvas: Canvas, sides: list[Line], first_round: int | None) -> None:
    peak = max(map(_peak, sides))
    step = round_step(peak / 5)
    levels = range(0, peak + step, step)
    plot = canvas.scale(PLOT_TOP, PLOT_BOTTOM, [f"{level:,}" for level in levels])
    plot = plot._replace(left=plot.left + 10, right=plot.right - 10)
    if first_round is None:
        canvas.text(plot.x(0.5), plot.bottom + 40, "Before the first blow", ink=FAINT, align="m")
    else:
        _rounds(canvas, plot, range(first_round, first_round + len(sides[0].counts)))
    for place, line in enumerate(sides):
        _legend(canvas, line, BELOW_TITLE + 14 + 40 * place)
    # The defenders' larger marker goes underneath, so that both show where the lines meet.
    for line in reversed(sides):
        points = _points(line, plot, levels[-1])
        canvas.draw.line(points, COLOURS[line.side], 5)
        for point in points[:: -max(1, ceil(len(points) / MOST_MARKERS))]:
            _marker(canvas, point, line.side)


def _rounds(canvas: Canvas, plot: Box, rounds: range) -> None:
    step = round_step(len(rounds) / 8)
    for place, number in enumerate(rounds):
        if number % step == 0:
            canvas.tick(plot.x(place / (len(rounds) - 1)), plot.bottom, str(number))
    canvas.text(plot.x(0.5), plot.bottom + 58, "Round", ink=FAINT, align="m")


def _legend(canvas: Canvas, line: Line, y: float) -> None:
    canvas.draw.line((LEFT, y, LEFT + 48, y), COLOURS[line.side], 5)
    _marker(canvas, (LEFT + 24, y), line.side)
    change, left = _change(line), LEFT + 62
    room = RIGHT - left - canvas.length(change, BODY) - GAP
    canvas.text(left, y, canvas.shortened(line.name, room, BODY), BODY)
    canvas.text(RIGHT, y, change, BODY, COLOURS[line.side], "r")


def _marker(canvas: Canvas, point: Point, side: Side) -> None:
    x, y = point
    if side == "attackers":
        canvas.draw.circle(point, 8, COLOURS[side])
    else:
        canvas.draw.rectangle((x - 9, y - 9, x + 9, y + 9), CARD, COLOURS[side], 4)


def _panels(canvas: Canvas, forces: list[Line], top: int, columns: int) -> None:
    side = forces[0].side
    _marker(canvas, (LEFT + 10, top + 24), side)
    canvas.text(LEFT + 32, top + 24, side.title(), BODY, COLOURS[side])
    canvas.text(RIGHT, top + 24, "each to its own scale", ink=FAINT, align="r")
    pitch = (RIGHT - LEFT + GAP) / columns
    for place, force in enumerate(forces):
        row, column = divmod(place, columns)
        x, y = LEFT + column * pitch, top + HEADING + row * PANEL
        _panel(canvas, force, Box(x, y, x + pitch - GAP, y + PANEL - 10))


def _panel(canvas: Canvas, force: Line, box: Box) -> None:
    room, change = box.right - box.left, _change(force)
    canvas.text(box.left, box.top + 12, canvas.shortened(force.name, room))
    size = min(SMALL, int(SMALL * room / (canvas.length(change) + 4)))
    canvas.text(box.left, box.top + 40, change, size, FAINT)
    plot = box._replace(top=box.top + 58, right=box.right - 4)
    canvas.block(plot, BAND)
    if points := _points(force, plot, _peak(force)):
        floor = [(plot.right, plot.bottom), (points[0][0], plot.bottom)]
        canvas.draw.polygon(points + floor, TINTS[force.side])
        canvas.draw.line(points, COLOURS[force.side], 3)
        canvas.draw.circle(points[-1], 4, COLOURS[force.side])


def _heroes(canvas: Canvas, heroes: Sequence[Badge], top: int) -> None:
    canvas.text(LEFT, top + 24, "Heroes", BODY)
    for place, hero in enumerate(sorted(heroes, key=lambda one: one.side)):
        y = top + HEADING + (place + 0.5) * HERO
        gauge = Box(RIGHT - 320, y - 8, RIGHT - 180, y + 8)
        _marker(canvas, (LEFT + 10, y), hero.side)
        canvas.text(LEFT + 32, y, canvas.shortened(hero.name, gauge.left - LEFT - 32 - GAP))
        canvas.text(RIGHT, y, hero.state, ink=COLOURS[hero.side], align="r")
        if hero.health is None:
            canvas.text(gauge.left, y, "champion", ink=FAINT)
        else:
            canvas.block(gauge, BAND)
            canvas.block(gauge._replace(right=gauge.x(hero.health)), COLOURS[hero.side])


def _points(line: Line, plot: Box, ceiling: int) -> list[Point]:
    return [
        (plot.x(place / (len(line.counts) - 1)), plot.y(count / ceiling))
        for place, count in enumerate(line.counts)
        if count is not None
    ]


def _peak(line: Line) -> int:
    return max(filter(None, line.counts), default=1)


def _first(line: Line) -> int:
    return next((count for count in line.counts if count is not None), 0)


def _change(line: Line) -> str:
    if (last := line.counts[-1]) is None:
        return "not yet joined"
    joined = f" + {line.reinforcements:,}" if line.reinforcements else ""
    fled = f", {line.fled:,} fled" if line.fled else ""
    return f"{_first(line):,}{joined} → {last:,}{fled}"


FIRST_ROW, ROW, FIGURE = BELOW_TITLE + 48, 96, 92
APART = 24


class Outlook(Struct, frozen=True):
    """Each side's chance of winning. In the rest, neither wins."""

    label: str
    attackers: float
    defenders: float


def draw_shares(title: str, shares: Sequence[Outlook]) -> bytes:
    standing, *what_ifs = shares
    gap = APART if what_ifs else 0
    canvas = Canvas(title, FIRST_ROW + len(shares) * ROW + gap + 12)
    _shares_legend(canvas, any(share.attackers + share.defenders < 0.998 for share in shares))
    _row(canvas, standing, FIRST_ROW)
    if what_ifs:
        canvas.block(Box(LEFT, FIRST_ROW + ROW + 6, RIGHT, FIRST_ROW + ROW + 8), RULE)
    for place, share in enumerate(what_ifs, 1):
        _row(canvas, share, FIRST_ROW + APART + place * ROW)
    return canvas.png()


def _shares_legend(canvas: Canvas, neither: bool) -> None:
    y = BELOW_TITLE + 14
    canvas.block(Box(LEFT, y - 14, LEFT + 28, y + 14), AMBER)
    canvas.text(LEFT + 38, y, "Attackers win", ink=AMBER)
    canvas.block(Box(RIGHT - 28, y - 14, RIGHT, y + 14), BLUE, striped=True)
    canvas.text(RIGHT - 38, y, "Defenders win", ink=BLUE, align="r")
    if neither:
        canvas.block(Box(258, y - 14, 286, y + 14), RULE)
        canvas.text(296, y, "Neither", ink=FAINT)


def _row(canvas: Canvas, share: Outlook, top: int) -> None:
    bar = Box(LEFT + FIGURE, top + 40, RIGHT - FIGURE, top + 80)
    label = canvas.shortened(share.label, RIGHT - LEFT, BODY)
    canvas.text(bar.x(0.5), top + 18, label, BODY, align="m")
    canvas.block(bar, RULE)
    canvas.block(bar._replace(right=bar.x(share.attackers)), AMBER)
    canvas.block(bar._replace(left=bar.x(1 - share.defenders)), BLUE, striped=True)
    canvas.text(bar.left - 10, bar.y(0.5), _percent(share.attackers), BODY, AMBER, "r")
    canvas.text(bar.right + 10, bar.y(0.5), _percent(share.defenders), BODY, BLUE)
    even = bar.x(0.5)
    canvas.draw.regular_polygon((even, bar.bottom + 4, 9), 3, fill=INK, outline=CARD)


def _percent(chance: float) -> str:
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
