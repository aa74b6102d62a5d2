"""Autocomplete: the names that fit what has been typed so far. It never tells of hit points."""

import re
from collections.abc import Awaitable, Callable, Sequence

from bot.game.bestiary import kinds
from bot.game.classes import CLASSES
from bot.game.spells import SPELLBOOK, spells_left
from bot.game.table import Table
from bot.game.treasure import TYPES
from bot.game.words import all_of, noun_for, singular, squashed, starts_a_word, tidy, words_of
from bot.tables.seat import Seat

Suggester = Callable[[Seat, str], Awaitable[list[str]]]

MOST = 25
LONGEST = 100
USUAL_COUNT = "10"

# The comma of `1,200 orcs` does not end an item.
_LAST_ITEM = re.compile(
    r"(?P<before>.*(?:[;&]|,(?!\d{3})|\s(?:and|with|\+)\s)\s*)?"
    r"(?P<count>\d[\d,]*(?:[d-]\d+)?(?:[-+x]\d+)?)?\s*(?P<name>.*)",
    re.IGNORECASE,
)


async def suggestions(seat: Seat, typed: str, sources: Sequence[Suggester]) -> list[str]:
    """Enter takes the first choice, so what was typed leads unless another only completes it."""
    typed = typed.strip()
    if len(typed) > LONGEST:
        return []
    found = [name for source in sources for name in await source(seat, typed)]
    found = [name for name in dict.fromkeys(found) if len(name) <= LONGEST]
    if not typed:
        return found[:MOST]
    start = squashed(typed)
    found.sort(key=lambda name: (squashed(name) != start, not squashed(name).startswith(start)))
    others = [name for name in found if name != typed][: MOST - 1]
    if others and typed not in found and _completes(others[0], typed):
        return [*others, typed]
    return [typed, *others]


def _completes(name: str, typed: str) -> bool:
    """`dragon turtles` completes `drag`, but is not what `dragon` means."""
    words = words_of(typed)
    is_whole = words_of(name)[: len(words)] == words != words_of(name)
    return squashed(name).startswith(squashed(typed)) and not is_whole


def at_the_table(names: Callable[[Table, int], list[str]]) -> Suggester:
    """From a function of the table and the user."""

    async def source(seat: Seat, typed: str) -> list[str]:
        return fitting(typed, names(await seat.cached_table(), seat.caller.user))

    return source


def one_of(*names: str) -> Suggester:
    async def source(_: Seat, typed: str) -> list[str]:
        return fitting(typed, names)

    return source


@at_the_table
def characters(table: Table, user: int) -> list[str]:
    return [one.name for one in sorted(table.party, key=lambda one: one.player != user)]


@at_the_table
def the_party(table: Table, _: int) -> list[str]:
    return ["party"] if table.party else []


@at_the_table
def foes(table: Table, _: int) -> list[str]:
    return [foe.name for foe in table.all_foes if foe.may_be_hit]


@at_the_table
def all_foes(table: Table, _: int) -> list[str]:
    return [foe.name for foe in table.all_foes]


@at_the_table
def groups(table: Table, _: int) -> list[str]:
    return [all_of(foe.kind) for foe in table.all_foes if foe.may_be_hit]


@at_the_table
def forces(table: Table, _: int) -> list[str]:
    return [one.name for one in table.battle.forces] if table.battle else []


@at_the_table
def heroes(table: Table, _: int) -> list[str]:
    return [one.name for one in table.battle.heroes_present] if table.battle else []


@at_the_table
def champions(table: Table, _: int) -> list[str]:
    return list(table.battle.champions) if table.battle else []


async def spells(seat: Seat, typed: str) -> list[str]:
    """What the caller's characters have left comes first."""
    table = await seat.cached_table()
    own = (one for one in table.party if one.player == seat.caller.user)
    left = (spell.name for one in own for spell in spells_left(one, table.settings.edition))
    return fitting(typed, [*left, *(spell.name for spell in SPELLBOOK)])


@at_the_table
def effects(table: Table, _: int) -> list[str]:
    borne = (effect for one in (*table.party, *table.all_foes) for effect in one.effects)
    return [effect.name for effect in (*borne, *table.timers)]


async def troops(_: Seat, typed: str) -> list[str]:
    """Completes the last item of a list: `200 orcs, 10 og`."""
    before, count, name = _last_item(typed)
    if before and not name:
        return []
    count = count or USUAL_COUNT
    nouns = [noun_for(1 if count == "1" else 2, kind) for kind in kinds()]
    return [f"{before}{count} {noun}" for noun in fitting(name, nouns)]


async def armies(seat: Seat, typed: str) -> list[str]:
    """For the GM alone, since an army may be a surprise."""
    before, count, name = _last_item(typed)
    if count or not (scene := await seat.load()).is_gm:
        return []
    return [before + one for one in fitting(name, [army.name for army in scene.table.armies])]


async def wandering_tables(seat: Seat, typed: str) -> list[str]:
    """For the GM alone."""
    scene = await seat.load()
    return fitting(typed, [own.name for own in scene.table.wandering if scene.is_gm])


async def party_in_a_list(seat: Seat, typed: str) -> list[str]:
    before, count, name = _last_item(typed)
    if count or not (before and name and (await seat.cached_table()).party):
        return []
    return [before + one for one in fitting(name, ["the party"])]


def _last_item(typed: str) -> tuple[str, ...]:
    """What comes before it, its count and its name."""
    item = _LAST_ITEM.fullmatch(tidy(typed))
    return item.groups("") if item else ("", "", "")


monsters = one_of(*kinds())
classes = one_of(*CLASSES)
treasure_types = one_of(*TYPES)


def fitting(typed: str, names: Sequence[str]) -> list[str]:
    """Those with a word that starts so, and first those that do. `wolf` fits `wolves`."""
    if not typed.strip():
        return list(names)
    start = squashed(typed)
    found = [
        name for name in names if starts_a_word(typed, name) or starts_a_word(typed, singular(name))
    ]
    return sorted(found, key=lambda name: not squashed(singular(name)).startswith(start))
