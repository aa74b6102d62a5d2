"""`/check`."""

from typing import Any

from msgspec import Struct

from bot.game.character import Character
from bot.game.check import Attempt, Check, roll_check, roll_skill
from bot.game.settings import CheckMethod
from bot.refusal import RefusalError
from bot.tables.scene import Outcome, RollOptions
from bot.tables.seat import Seat


class Checked(Struct, frozen=True):
    character: Character | None
    effects: int
    check: Check


async def check(
    seat: Seat,
    /,
    throw: RollOptions,
    method: CheckMethod | None,
    character: str | None,
    **tried: Any,
) -> Outcome[Checked]:
    """`tried` are the fields of `Attempt`."""
    attempt = Attempt(**tried)
    async with seat.scene(throw, changes=False) as scene:
        typed_figures = (attempt.score, attempt.level, attempt.percent) != (None, None, None)
        who = scene.character(character) if character or not typed_figures else None
        if attempt.skill and method:
            raise RefusalError(
                "A skill has its own die, and takes no method.", "/check skill:listen"
            )
        if attempt.skill:
            rolled = roll_skill(attempt.skill, attempt, who, scene.dice)
        else:
            usual = scene.table.settings.checks if attempt.percent is None else "d100"
            rolled = roll_check(attempt, who, method or usual, scene.dice)
    return scene.outcome(Checked(who, attempt.effects, rolled))
