"""The posts' tables, worked out by the same rules that the commands use."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bot.game.attack import chance_of, needs
from bot.game.check import SPECIALIST, base_chance, goal_of
from bot.game.editions import soldier_thac0
from bot.game.figures import Figures
from bot.game.settings import CheckMethod, Edition, Settings, ToHitMethod
from bot.game.swarm import formulas
from bot.game.weapons import D6

ChartKind = Literal["swarm", "attack", "d100"]

SWARM_SIZES = (5, 8, 10, 15, 20)
LEVELS = (1, 2, 4, 6, 8, 10)


class Chart(Struct, frozen=True):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    key: str
    attacker: str = ""


def swarm_chart(settings: Settings) -> Chart:
    def cell(attackers: int, need: int) -> str:
        pools = formulas(attackers, need, [D6])
        return str(pools[0]) if pools else "d20s"

    # Ascending armour is the same figure in every edition.
    editions: dict[str, Edition] = (
        {"AC": settings.edition} if settings.ascending else {"B/X": "bx", "AD&D": "1e"}
    )
    rows = [
        [
            str(need),
            *(str(settings.shown_ac(soldier_thac0(one) - need)) for one in editions.values()),
            *(cell(attackers, need) for attackers in SWARM_SIZES),
        ]
        for need in range(10, 21)
    ]
    find = (
        "the ascending AC, or the number needed on a d20"
        if settings.ascending
        else "the AC under B/X or AD&D, or the number needed on a d20, which is also OSE's "
        "ascending AC"
    )
    return Chart(
        "Swarm damage, by number attacking",
        ["Needs", *editions, *map(str, SWARM_SIZES)],
        rows,
        f"For 1 HD and 1d6. Find {find}. Where it says d20s, roll each attack.",
    )


def attack_chart(summed: Figures, charted: Figures, settings: Settings) -> Chart:
    """`summed` is the attacker as To Roll 20 sees them, and `charted` as the matrix does."""

    def cell(attacker: Figures, ac: int, method: ToHitMethod) -> str:
        need = needs(attacker, ac, method, settings)
        return f"{need} ({chance_of(need)}%)" if need else "cannot"

    def adds(ac: int) -> int:
        skill = settings.flip(summed.thac0) if settings.ascending else 20 - summed.thac0 + ac
        return skill + summed.bonus

    if settings.ascending:
        figures = (
            f"Attack bonus {settings.flip(summed.thac0):+} by To Roll 20, and "
            f"{settings.flip(charted.thac0):+}"
        )
    else:
        figures = f"To Roll 20 bonus {20 - summed.thac0:+}, and THAC0 {charted.thac0}"
    rows = [
        [
            str(settings.shown_ac(ac)),
            f"{adds(ac):+}",
            cell(summed, ac, "to-roll-20"),
            cell(charted, ac, "matrix"),
        ]
        for ac in range(settings.unarmoured, -11, -1)
    ]
    return Chart(
        "To Roll 20 beside the matrix",
        ["AC", "Adds", "Roll 20", "Matrix"],
        rows,
        f"{figures} on the {settings.edition} matrix. Adds is all that goes on the die to reach "
        f"{'the AC' if settings.ascending else 20}. The other columns give the die needed, and "
        "its chance.",
        summed.name,
    )


def d100_chart(settings: Settings) -> Chart:
    method: CheckMethod = "d100-x4" if settings.checks == "d100-x4" else "d100"

    def cell(score: int, level: int) -> str:
        return f"{goal_of(base_chance(score, level, method), 100)}%"

    return Chart(
        f"Chances on {method}, by score and level",
        ["Score", *(f"L{level}" for level in LEVELS)],
        [[str(score), *(cell(score, level) for level in LEVELS)] for score in range(3, 21)],
        f"Each level adds 2, and a specialist adds {SPECIALIST}.",
    )
