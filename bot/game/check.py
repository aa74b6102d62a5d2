"""Checks: on a d100 by ability and level, on a d20 under the score, or of a B/X skill."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Literal

from msgspec import Struct

from bot.dice.source import Dice
from bot.game.character import UNKNOWN_SCORE, Character, door_chance
from bot.game.classes import Ability, Levels, Skill, class_name, class_row, thief_skills
from bot.game.figures import ability_for
from bot.game.settings import CheckMethod
from bot.refusal import RefusalError

CheckKind = Literal["skill", "attack", "spell", "save"]

SPECIALIST = 20
EXTRA_EFFECT = 10
UNKNOWN_LEVEL = 1

# Each part of a chance, with what it is for.
Parts = list[tuple[int, str]]


class Attempt(Struct, frozen=True, kw_only=True):
    """What is tried. A figure that is left out is the character's, if there is one."""

    ability: Ability | None = None
    kind: CheckKind | None = None
    score: int | None = None
    level: int | None = None
    specialist: bool | None = None
    percent: int | None = None
    modifier: int = 0
    defence: int = 0
    effects: int = 0
    skill: Skill | None = None


class Check(Struct, frozen=True):
    """`assumed` holds the figures that were neither typed nor the character's.

    `only` is all that a search found, where it succeeded by an elf's or a dwarf's better chance.
    """

    kind: CheckKind
    ability: Ability | None
    sides: int
    terms: Parts
    die: int
    assumed: list[str]
    skill: Skill | None = None
    only: Sequence[str] = ()

    @property
    def goal(self) -> int:
        return goal_of(self.terms, self.sides)

    @property
    def percent(self) -> int:
        return round(self.goal * 100 / self.sides)

    @property
    def success(self) -> bool:
        return self.die <= self.goal

    @property
    def doubles(self) -> bool:
        return self.sides == 100 and not self.skill and (self.die % 11 == 0 or self.die == 100)

    @property
    def tens(self) -> int:
        return max(1, self.die // 10)

    @property
    def damage(self) -> int | None:
        if self.kind != "attack" or self.sides != 100 or not self.success:
            return None
        return self.tens * (2 if self.doubles else 1)


def goal_of(terms: Parts, sides: int) -> int:
    return min(max(sum(amount for amount, _ in terms), 0), sides)


def base_chance(score: int, level: int, method: CheckMethod) -> Parts:
    times = 4 if method == "d100-x4" else 3
    return [(times * score, f"({times} × score {score})"), (2 * level, f"(2 × level {level})")]


def roll_check(attempt: Attempt, who: Character | None, method: CheckMethod, dice: Dice) -> Check:
    kind, ability = _kind(attempt), attempt.ability
    if who and not ability and kind in ("attack", "spell"):
        ability = ability_for(who.character_class, kind)
    score = attempt.score or (who.score(ability) if who and ability else UNKNOWN_SCORE)
    if method == "d20-under":
        sides, terms = 20, _under_the_score(attempt, score)
    else:
        sides, terms = 100, _chance(attempt, who, kind, score, method)
    dice.expect([sides])
    [die] = dice.roll(1, sides)
    assumed = list(_assumed(attempt, who, ability, method))
    return Check(kind, ability, sides, [term for term in terms if term[0]], die, assumed)


def _assumed(
    attempt: Attempt, who: Character | None, ability: Ability | None, method: CheckMethod
) -> Iterator[str]:
    if attempt.percent is not None:
        return
    if attempt.score is None and not (who and ability in who.abilities):
        yield f"{ability.upper() if ability else 'a score of'} {UNKNOWN_SCORE}"
    if attempt.level is None and not who and method != "d20-under":
        yield f"level {UNKNOWN_LEVEL}"


def _kind(attempt: Attempt) -> CheckKind:
    implied: CheckKind = "spell" if attempt.effects else "skill"
    kind = attempt.kind or ("attack" if attempt.defence else implied)
    if (attempt.defence and kind != "attack") or (attempt.effects and kind != "spell"):
        raise RefusalError(
            "Defence is for an attack, and extra effects are for a spell.",
            "/check kind:attack defence:10",
        )
    return kind


def _under_the_score(attempt: Attempt, score: int) -> Parts:
    if attempt.defence or attempt.effects or attempt.specialist or attempt.percent is not None:
        raise RefusalError(
            "A d20 under the score takes no percent, defence, effects or specialist.",
            "/check method:d20-under score:13 modifier:-2",
        )
    return [(score, "score"), (attempt.modifier, "modifier")]


def _chance(
    attempt: Attempt, who: Character | None, kind: CheckKind, score: int, method: CheckMethod
) -> Parts:
    specialist = attempt.specialist
    if attempt.percent is None:
        own_level = who.level if who else UNKNOWN_LEVEL
        base = base_chance(score, own_level if attempt.level is None else attempt.level, method)
        if specialist is None and who:
            specialist = class_row(who.character_class).specialty == kind
    elif (attempt.score, attempt.level) == (None, None):
        base = [(attempt.percent, "")]
    else:
        raise RefusalError("Give a percent, or a score and level, not both.", "/check percent:55")
    return [
        *base,
        (SPECIALIST if specialist else 0, "specialist"),
        (attempt.modifier, "modifier"),
        *(
            (5 * {"attack": one.to_hit, "save": one.saves}.get(kind, 0), one.name)
            for one in (who.effects if who else ())
        ),
        (-attempt.defence, "defence"),
        (-EXTRA_EFFECT * attempt.effects, "extra effects"),
    ]


# Anyone's chance in six. Any other skill but forcing a door is a thief's.
_FOR_ANYONE: dict[Skill, int] = {"listen": 1, "search": 1, "find-traps": 1}
_THIEVES: dict[Skill, str] = {
    "listen": "hear_noise",
    "open-locks": "open_locks",
    "find-traps": "find_remove_treasure_traps",
    "move-silently": "move_silently",
    "hide": "hide_in_shadows",
    "climb": "climb_sheer_surfaces",
    "pick-pockets": "pick_pockets",
}
MOST_FOR_A_THIEF = 99


def roll_skill(skill: Skill, attempt: Attempt, who: Character | None, dice: Dice) -> Check:
    """`score` is Strength, for a door, and `level` is a thief's."""
    is_door, assumed = skill == "force-door", []
    score, level = (attempt.score, None) if is_door else (None, attempt.level)
    if attempt != Attempt(skill=attempt.skill, score=score, level=level, modifier=attempt.modifier):
        raise RefusalError(
            f"The chance for {skill} comes from the character's sheet. The only options that "
            f"change it are modifier and {'score' if is_door else 'level'}.",
            f"/check skill:{skill} modifier:-1",
        )
    levels = dict(who.levels if who else {}) | ({"thief": level} if level else {})
    if is_door:
        strength = score or (who.abilities.get("str") if who else None)
        assumed = [] if strength else [f"STR {UNKNOWN_SCORE}"]
        strength = strength or UNKNOWN_SCORE
        sides, base = 6, (door_chance(strength), f"for STR {strength}")
    else:
        sides, base = _skill_chance(skill, levels, who)
    terms = [base, (attempt.modifier, "modifier")]
    if sides == 100:
        terms.append((min(0, MOST_FOR_A_THIEF - base[0] - attempt.modifier), "(never certain)"))
    dice.expect([sides])
    [die] = dice.roll(1, sides)
    is_narrow = skill == "search" and 1 < die - attempt.modifier <= base[0]
    spotted = [spots for one in levels if is_narrow and (spots := class_row(one).spots)]
    return Check(
        "skill", None, sides, [one for one in terms if one[0]], die, assumed, skill, spotted
    )


def _skill_chance(
    skill: Skill, levels: Levels, who: Character | None
) -> tuple[int, tuple[int, str]]:
    """The die, and the best chance on it that any of the classes has."""
    thieves = [
        (getattr(own, _THIEVES[skill]), f"for a level {level} thief")
        for one, level in levels.items()
        if skill in _THIEVES and (own := thief_skills(one, level))
    ]
    if thieves and skill != "listen":
        return 100, max(thieves)
    gifted = [(class_row(one).in_six.get(skill, 0), f"as {class_name(one)}") for one in levels]
    best = max((_FOR_ANYONE.get(skill, 0), ""), *thieves, *gifted, (0, ""), key=itemgetter(0))
    if not best[0]:
        raise RefusalError(
            f"Only a thief has a chance to {skill.replace('-', ' ')}"
            + (f", and {who.name} is not one." if who else ". Name one, or give their level."),
            "/check ability:dex" if who else f"/check skill:{skill} level:3",
        )
    return 6, best
