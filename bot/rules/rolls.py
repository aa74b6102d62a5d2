"""Rolls that need nothing from the table, their odds, and `/macro`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import Goal, Notation, Roll, roll_repeatedly, sides_in
from bot.dice.notation import MOST_CHARACTERS, parse_rolls
from bot.dice.odds import Odds, odds_of
from bot.dice.parser import NO_MACROS, Macros
from bot.game import editions
from bot.game.words import key, nearest, read_name, unknown, words_of
from bot.refusal import RefusalError, quoted
from bot.rules.suggestions import fitting
from bot.store import macros
from bot.store.macros import Macro
from bot.tables.scene import Outcome, RollOptions
from bot.tables.seat import Seat


class Rolled(Struct, frozen=True):
    notation: Notation
    rolls: list[Roll]


class Reaction(Struct, frozen=True):
    faces: list[int]
    modifier: int
    total: int
    mood: str


class Initiative(Struct, frozen=True):
    round: int
    party: int
    foes: int


async def roll(seat: Seat, throw: RollOptions, text: str) -> Outcome[list[Rolled]]:
    notations = await read_notation(seat, text)
    with seat.apart(throw) as scene:
        if throw.faces:
            scene.dice.expect(sides_in(notations))
        rolled = [
            Rolled(one, roll_repeatedly(one.expression, one.repeats, scene.dice))
            for one in notations
        ]
    return scene.outcome(rolled)


async def reaction(seat: Seat, throw: RollOptions, modifier: int) -> Outcome[Reaction]:
    with seat.apart(throw) as scene:
        faces = scene.dice.roll(2, 6)
    total = sum(faces) + modifier
    return scene.outcome(Reaction(faces, modifier, total, editions.reaction(total)))


async def initiative(seat: Seat, throw: RollOptions, number: int = 1) -> Outcome[Initiative]:
    with seat.apart(throw) as scene:
        [party], [foes] = scene.dice.roll(1, 6), scene.dice.roll(1, 6)
    return scene.outcome(Initiative(number, party, foes))


class RollOdds(Struct, frozen=True):
    notation: Notation
    odds: Odds


async def odds(seat: Seat, text: str, at_least: int | None) -> Outcome[RollOdds]:
    notation, *others = await read_notation(seat, text)
    if others:
        raise RefusalError("I cannot work out several rolls at once.", f"/odds dice:{notation}")
    if at_least is not None:
        notation = replace(notation, goal=Goal(">=", at_least))
    async with seat.scene(changes=False) as scene:
        job = partial(odds_of, notation.expression, notation.goal)
    return scene.outcome(
        RollOdds(notation, await seat.tables.worker.run(seat.caller.user, seat.defer, job))
    )


MOST_MACROS = 100
MOST_RESPELT = 3

_BARE_DICE = re.compile(r"[-+*/×x#!()<>=%\d\sdkhl]+", re.IGNORECASE)
_PHRASE = re.compile(r"\b[^\W\d]{2,}(?:[ '’-][^\W\d]+)*")


class SavedMacro(Struct, frozen=True):
    macro: Macro
    replaced: Macro | None


async def read_notation(seat: Seat, text: str) -> list[Notation]:
    """A macro's whole name comes before any other reading. Bare dice spare the database."""
    if _BARE_DICE.fullmatch(text):
        with suppress(RefusalError):
            return _with_dice(text)
    saved = await _saved(seat)
    if macro := _named(text, saved):
        first, *others = _with_dice(macro.dice)
        return [replace(first, comment=first.comment or macro.name), *others]
    try:
        return _with_dice(text, saved)
    except RefusalError:
        for meant in _respellings(text, [macro.name for macro in saved]):
            if _is_notation(meant, saved):
                raise RefusalError(f"{quoted(text)} is neither dice nor a macro.", meant) from None
        raise


async def macro_names(seat: Seat, typed: str) -> list[str]:
    return fitting(typed, [macro.name for macro in await _saved(seat)])


async def list_macros(seat: Seat) -> Outcome[list[Macro]]:
    return seat.outcome(await _saved(seat))


async def save_macro(seat: Seat, name: str, dice: str) -> Outcome[SavedMacro]:
    macro = Macro(read_name(name), " ".join(dice.split()))
    await _check_dice(seat, macro.dice)
    async with seat.tables.database.transaction() as transaction:
        saved = await macros.all_of(transaction, seat.caller.user)
        replaced = _named(macro.name, saved)
        if not replaced and _is_notation(macro.name):
            raise RefusalError(
                f"{quoted(name)} is notation already, so it cannot name a macro.", "sword"
            )
        if not replaced and len(saved) >= MOST_MACROS:
            raise RefusalError(f"You can keep {MOST_MACROS} macros.", "/macro delete")
        await macros.save(transaction, seat.caller.user, macro)
    return seat.outcome(SavedMacro(macro, replaced))


async def delete_macro(seat: Seat, name: str) -> Outcome[Macro]:
    """It cannot be undone, so it takes the whole name."""
    async with seat.tables.database.transaction() as transaction:
        saved = await macros.all_of(transaction, seat.caller.user)
        if not (macro := _named(name, saved)):
            raise _not_saved(name, [one.name for one in saved])
        await macros.delete(transaction, seat.caller.user, macro.name)
    return seat.outcome(macro)


async def _check_dice(seat: Seat, dice: str) -> None:
    if not _is_notation(dice):
        rolls = await read_notation(seat, dice)
        raise RefusalError("A macro cannot hold another macro.", "; ".join(map(str, rolls)))


def _not_saved(name: str, names: list[str]) -> RefusalError:
    """Only a slip in the whole name is mended: `sword` may be gone, and is not `magic sword`."""
    refusal = unknown(name, names, "macro", "/macro list")
    is_whole = len(words_of(refusal.example)) <= len(words_of(name))
    return refusal if is_whole else RefusalError(refusal.cause, "/macro list")


def _named(name: str, saved: list[Macro]) -> Macro | None:
    return next((macro for macro in saved if key(macro.name) == key(name)), None)


def _respellings(text: str, names: list[str]) -> Iterator[str]:
    """With the nearest name in place of some words: `swrod+2` as `sword+2`."""
    for phrase in islice(_PHRASE.finditer(text[:MOST_CHARACTERS]), MOST_RESPELT):
        words = phrase[0].split(" ")[:MOST_RESPELT]
        starts = [" ".join(words[:count]) for count in range(1, len(words) + 1)]
        if not (name := next(filter(None, (nearest(one, names) for one in starts[::-1])), None)):
            continue
        start = nearest(name, starts) or starts[0]
        if key(start) != key(name):
            yield text[: phrase.start()] + name + text[phrase.start() + len(start) :]


def _with_dice(text: str, saved: Sequence[Macro] = ()) -> list[Notation]:
    typed = key(text) if saved else ""
    used = {macro.name: macro.dice for macro in saved if key(macro.name) in typed}
    notations = parse_rolls(text, Macros(used) if used else NO_MACROS)
    if any(isinstance(one.expression, int) for one in notations):
        raise RefusalError(f"{quoted(text)} has no dice to roll.", "1d20")
    return notations


def _is_notation(text: str, saved: Sequence[Macro] = ()) -> bool:
    with suppress(RefusalError):
        return bool(_with_dice(text, saved))
    return False


async def _saved(seat: Seat) -> list[Macro]:
    return await macros.all_of(seat.tables.database.reader, seat.caller.user)
