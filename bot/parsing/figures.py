"""Figures as they are typed: damage, a change to hit points, Hit Dice and armour class."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from bot.dice.expression import Expression, Roll, dice_for_range, roll
from bot.dice.notation import MOST_CHARACTERS, TYPOGRAPHY, in_plain_letters, parse
from bot.dice.source import Dice
from bot.game import limits
from bot.game.creature import HitDice
from bot.game.settings import Settings
from bot.game.weapons import SHIELD, SUITS, Damage
from bot.refusal import RefusalError, quoted

Each = TypeVar("Each")

_DICE = re.compile(r"(\d*) ?d ?(\d+|%)(?: ?([-+] ?\d+))?")
_RANGE = re.compile(r"(\d+) ?(?:-|to) ?(\d+)(?: ?(\+ ?\d+))?")
_REPEATED = re.compile(r"(\d+) ?[x*] ?(?=\d* ?d|\d+ ?-)")
_DIVISION = re.compile(r"[^/,]+/ ?(?!1$)\d+")


def read_damage(text: str) -> Damage:
    typed = _plain(text)
    if dice := _DICE.fullmatch(typed):
        sides = 100 if dice[2] == "%" else int(dice[2])
        return _rolled(int(dice[1] or 1), sides, _modifier(dice[3]))
    if (span := _RANGE.fullmatch(typed)) and int(span[1]) < int(span[2]):
        count, sides, modifier = dice_for_range(int(span[1]), int(span[2]))
        return _rolled(count, sides, modifier + _modifier(span[3]))
    if not typed.isdecimal():
        raise RefusalError(f"I cannot read {quoted(text)} as damage.", "1d6, 1d8+1, 2-7 or 4")
    if not 1 <= int(typed) <= limits.MODIFIER:
        raise RefusalError(f"Fixed damage is limited to 1 to {limits.MODIFIER}.", "4")
    return Damage(0, 1, int(typed))


def read_attacks(text: str) -> tuple[Damage, ...]:
    typed = _plain(text)
    if _DIVISION.fullmatch(typed):
        raise RefusalError(f"{quoted(text)} is a division, not a list of attacks.", "1d4/1d4/1d6")
    attacks = []
    for part in re.split(" ?[/,] ?", typed):
        repeated = _REPEATED.match(part)
        times, damage = (int(repeated[1]), part[repeated.end() :]) if repeated else (1, part)
        if not times or not damage:
            raise RefusalError(f"I cannot read {quoted(text)} as attacks.", "1d4/1d4/1d6")
        attacks.append((times, read_damage(damage)))
    return as_routine(attacks)


def as_routine(attacks: Sequence[tuple[int, Each]]) -> tuple[Each, ...]:
    """Two claws and a bite, as claw, claw, bite."""
    if sum(times for times, _ in attacks) > limits.ATTACKS:
        raise RefusalError(f"A creature is limited to {limits.ATTACKS} attacks.", "1d4/1d4/1d6")
    return tuple(attack for times, attack in attacks for _ in range(times))


def _plain(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise RefusalError(f"Damage is limited to {MOST_CHARACTERS} characters.", "1d8+1")
    return in_plain_letters(text)


def _modifier(text: str | None) -> int:
    return int(text.replace(" ", "")) if text else 0


def _rolled(count: int, sides: int, modifier: int) -> Damage:
    if not (1 <= count <= limits.DAMAGE_DICE and 1 <= sides <= limits.DAMAGE_SIDES):
        raise RefusalError(
            f"Damage is limited to 1 to {limits.DAMAGE_DICE} dice of 1 to {limits.DAMAGE_SIDES} "
            "sides.",
            "2d6",
        )
    if abs(modifier) > limits.MODIFIER:
        raise RefusalError(f"A damage modifier is limited to ±{limits.MODIFIER}.", "1d8+2")
    return Damage(count, sides, modifier)


_DICE_OVER_DICE = re.compile(r"d\d+[^/]*/\s*\d*d\d", re.IGNORECASE)


def read_amount(text: str) -> Expression:
    notation = parse(text)
    if notation.repeats > 1 or notation.goal:
        raise RefusalError(f"{quoted(text)} is not a single amount.", "1d8+1")
    return notation.expression


def read_hits(text: str) -> list[Expression]:
    """The damage of each attack: as books print it (`2-7`, `1d4/1d4/1d6`), or any notation."""
    try:
        return [damage.expression for damage in read_attacks(text)]
    except RefusalError:
        # As notation, a faulty list of attacks would pass for a division.
        if _DICE_OVER_DICE.search(text):
            raise
    return [read_amount(text)]


class Adjustment(Struct, frozen=True):
    """The sign belongs to the whole roll: `-1d6+1` takes off 1d6+1.

    With no roll it is a `percent`, of what is left if it is taken off and otherwise of the whole.
    """

    sign: str
    roll: Roll | None = None
    percent: int = 100

    def applied_to(self, now: int, full: int) -> int:
        whole = max(0, now) if self.sign == "-" else full
        amount = max(0, self.roll.total) if self.roll else whole * self.percent // 100
        return {"-": now - amount, "+": now + amount, "=": amount}[self.sign]


def read_adjustment(text: str, dice: Dice) -> Adjustment:
    typed = text.translate(TYPOGRAPHY).strip()
    if typed.lower() in ("full", "max"):
        return Adjustment("=")
    if not typed.startswith(("-", "+", "=")):
        raise RefusalError(
            f"{quoted(text)} is ambiguous. Start with - to take off, + to add or = to set.",
            "-3, +1d6, =12, -50% or full",
        )
    if share := re.fullmatch(r"(\d{1,3}) ?%", typed[1:].strip()):
        return Adjustment(typed[0], percent=int(share[1]))
    return Adjustment(typed[0], roll(read_amount(typed[1:]), dice))


FRACTION = r"(?:[½¼⅛⅓¾]|1 ?[/\u2044] ?[2348]|0?\.2?5)"
AND_A_HALF = r"(?: ?½| 1[/\u2044]2)(?!\d)"
HALF_A_HIT_DIE = 2  # hit points

_LABEL = r"(?:hd|hit dic?e)"
_HIT_DICE = re.compile(
    rf"(?:{_LABEL}[ :=]*)?"
    rf"(?:{FRACTION}|(?P<whole>\d{{1,9}})(?:d(?P<sides>4|6|8|10|12)|(?P<half>{AND_A_HALF}))?)\**"
    rf"(?: ?(?P<plus>[-+] ?\d{{1,9}}))?[ *]*{_LABEL}?"
)


def read_hit_dice(text: str) -> HitDice:
    found = _HIT_DICE.fullmatch(in_plain_letters(text))
    if not found:
        raise RefusalError(f"I cannot read {quoted(text)} as Hit Dice.", "2, 3+1, 1-1 or 1/2")
    whole, plus = int(found["whole"] or 0), int((found["plus"] or "0").replace(" ", ""))
    if found["half"]:
        plus += HALF_A_HIT_DIE
    if whole == 1 and found["sides"] in ("4", "6") and plus <= 0:
        return HitDice(0)
    if -plus > max(whole, 1):
        raise RefusalError(f"{quoted(text)} is a range of Hit Dice. Choose one.", str(whole))
    return checked_hit_dice(whole, plus)


def checked_hit_dice(whole: int, plus: int = 0) -> HitDice:
    if whole > limits.HIT_DICE or abs(plus) > limits.MODIFIER:
        raise RefusalError(
            f"Hit Dice are limited to {limits.HIT_DICE}, and their plus to {limits.MODIFIER}.",
            "3+1",
        )
    return HitDice(whole, plus)


_NO_SUIT = dict.fromkeys(("none", "unarmoured", "unarmored", "no", "robes", "clothes"), 0)
SUIT_NAMES = [*SUITS["bx"], "padded", "studded", "ring ?mail", "scale ?mail", "splint", "banded"]
WORST_BELOW_UNARMOURED = 3

_NUMBER = r"([-+]?\s*\d{1,6})"
_BOTH = re.compile(rf"(aac|dac|ac|)[\s:=]*{_NUMBER}\s*\[\s*{_NUMBER}\s*\]")
_ONE = re.compile(rf"(aac|dac|ac|)[\s:=]*{_NUMBER}")
# A helmet makes no difference to armour class, and `studded leather` is one suit.
_FILLER = re.compile(
    r"mail\b|\b(?:as|in|and|with|w|plus|an?|only|armou?r|ac|helm(?:et)?s?)\b|[,&+/]"
    r"|(?:(?<=studded)|(?<=padded))[ -]leather|(?:(?<=field)|(?<=full))[ -]plate|(?<=splint)ed"
)
_MAGIC = re.compile(r"\+ ?([1-9])(?!\d)")
_FIGURES = r"(?P<figures>(?:aac|dac|ac|)[ :=]*-?\d{1,6}(?: ?\[ ?-?\d{1,6} ?\])?)"
_GEAR = r"(?:[a-z ,&/'’.-]|\+ ?\d?)"
# A figure stands over whatever is said of the armour that gives it.
_DESCRIBED = [
    re.compile(rf"{_FIGURES} ?[(\[](?=[^a-z]*[a-z])[^()\[\]]*[)\]]"),
    re.compile(rf"{_FIGURES}[ ,:-]+(?P<worn>(?:\+\d )?[a-z]{_GEAR}*)"),
    re.compile(rf"[a-z+]{_GEAR}*?[(\[]{_FIGURES}[)\]]"),
    re.compile(rf"(?P<worn>[a-z+]{_GEAR}*?)[ ,:=](?<!\+ )(?!-){_FIGURES}"),
]


class Armour(Struct, frozen=True):
    """`ac` is descending. `ascending` is the ascending figure, where one was typed."""

    ac: int
    ascending: int | None = None


@lru_cache(256)
def read_armour(text: str, settings: Settings) -> Armour:
    typed = _undescribed(in_plain_letters(text), settings)
    if both := _BOTH.fullmatch(typed):
        armour = _both(both[1], _number(both[2]), _number(both[3]))
    elif one := _ONE.fullmatch(typed):
        armour = _figure(one[1], _number(one[2]), settings)
    elif (worn := find_worn(typed, settings)) is not None:
        armour = Armour(worn)
    else:
        raise RefusalError(
            f"I cannot read {quoted(text)} as an armour class.",
            f"{settings.shown_ac(6)}, AAC 13, DAC 6 or chain and shield",
        )
    if abs(armour.ac) > limits.ARMOUR_CLASS:
        raise RefusalError(
            f"Armour class is limited to {settings.shown_ac(limits.ARMOUR_CLASS)} at worst and "
            f"{settings.shown_ac(-limits.ARMOUR_CLASS)} at best.",
            f"AC {settings.shown_ac(6)}",
        )
    return armour


def is_only_worn(text: str, settings: Settings) -> bool:
    """Armour by name, with no figure that could hold a modifier."""
    return find_worn(in_plain_letters(text), settings) is not None


def find_worn(text: str, settings: Settings) -> int | None:
    """The AC of `chain and shield`, or None if the text is anything but a suit and a shield."""
    text = re.sub(r"\b(?:no|without) shield\b", "", text)
    pluses = [int(plus) for plus in _MAGIC.findall(text)]
    words = _FILLER.sub(" ", _MAGIC.sub(" ", text).replace("shields", "shield")).split()
    suits = [word for word in words if word != "shield"]
    has_shield = len(words) - len(suits)
    known = _NO_SUIT | SUITS[settings.edition]
    fits = len(suits) <= 1 and has_shield <= 1 and all(suit in known for suit in suits)
    if not words or len(pluses) > len(words) or not fits:
        return None
    protection = sum(known[suit] for suit in suits) + SHIELD * has_shield + sum(pluses)
    return settings.unarmoured - protection


def _undescribed(typed: str, settings: Settings) -> str:
    """`5 (chain)` is `5`. Words that are not set off by brackets must be armour."""
    for form in _DESCRIBED if len(typed) <= MOST_CHARACTERS else ():
        found = form.fullmatch(typed)
        if found and find_worn(found.groupdict().get("worn", "none"), settings) is not None:
            return found["figures"].replace(" ", "")
    return typed


def _both(label: str, first: int, second: int) -> Armour:
    """Some books put the ascending figure first: `13 [6]`."""
    if label == "aac" or (label != "dac" and first > 10 > second):
        return Armour(second, first)
    return Armour(first, second)


def _number(text: str) -> int:
    return int("".join(text.split()))


def _figure(label: str, figure: int, settings: Settings) -> Armour:
    bare = label in ("", "ac")
    ascending = settings.ascending if bare else label == "aac"
    armour = Armour(settings.flip(figure), figure) if ascending else Armour(figure)
    if bare and armour.ac > settings.unarmoured + WORST_BELOW_UNARMOURED:
        style, other, mark, setting = (
            ("ascending", "descending", "DAC", "descending")
            if ascending
            else ("descending", "ascending", "AAC", "ascending-10")
        )
        raise RefusalError(
            f"This table's armour is {style}, so AC {figure} would be far worse than none. "
            f"If it is {other}, write {mark} {figure}, or change the armour setting.",
            f"{mark} {figure} or /table settings armour:{setting}",
        )
    return armour
