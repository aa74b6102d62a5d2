"""A table as a JSON file: written by an export, and checked whole before an import."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator

import msgspec

from bot.game import limits
from bot.game.combatant import with_effects
from bot.game.formats import decode_table
from bot.game.kind import MOST_SO_FAR
from bot.game.roster import kinds_at
from bot.game.table import Table
from bot.game.words import key, name_faults
from bot.parsing import file_text
from bot.parsing.character import RESERVED_NAMES
from bot.parsing.figures import read_amount
from bot.refusal import Advice, RefusalError, quoted

LONGEST_FAULT = 200  # characters, since msgspec quotes whatever it found
_EXAMPLE = Advice("a file made by /table export")


class _Heading(msgspec.Struct):
    format: int


def write_table_file(table: Table) -> bytes:
    """Indented, unless that would make it too big to import."""
    compact = msgspec.json.encode(table)
    indented = msgspec.json.format(compact, indent=2)
    return (indented if len(indented) < limits.UPLOAD_BYTES else compact) + b"\n"


def read_table_file(data: bytes) -> Table:
    text = data.removeprefix(BOM_UTF8)
    try:
        if msgspec.json.decode(text, type=_Heading, strict=False).format > Table().format:
            raise RefusalError("That file is from a newer release of this bot.", _EXAMPLE)
        table = decode_table(text, strict=False)
    except msgspec.ValidationError as error:
        raise RefusalError(f"That is not a table's export: {_in_words(error)}.", _EXAMPLE) from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        file_text(data)  # This refuses it if the fault is its encoding.
        raise RefusalError(
            f"That file is not JSON, or is damaged: {_in_words(error)}. "
            "A party's CSV goes to /party import.",
            _EXAMPLE,
        ) from None
    if fault := next(_faults(table), None):
        raise RefusalError(f"That export does not hold together: {fault}.", _EXAMPLE)
    return table


def _in_words(error: Exception) -> str:
    told = str(error)[:LONGEST_FAULT].removeprefix("JSON is malformed: ")
    told = told.replace("`", "").replace(" - at $.", " at ")
    return told[:1].lower() + told[1:]


def _faults(table: Table) -> Iterator[str]:
    yield from name_faults([one.name for one in table.combatants])
    for one in (*table.combatants, *table.squads):
        if one.hp > one.max_hp:
            yield f"{one.name} has more hit points than the maximum"
        if with_effects(one, one.effects).status != one.status:
            yield f"{one.name}'s status does not follow from their effects"
        if one.dying and (one.is_up or one.is_lifeless):
            yield f"{one.name} cannot be dying"
    yield from _party_faults(table)
    yield from _foe_faults(table)
    yield from name_faults([army.name for army in table.armies])
    for army in (*table.armies, *table.survivors):
        yield from army.faults()
    yield from _wandering_faults(table)
    for kind in kinds_at(table):
        if kind.round(table) > MOST_SO_FAR:
            yield f"a fight is limited to {MOST_SO_FAR:,} rounds"
        yield from kind.faults(table)


def _party_faults(table: Table) -> Iterator[str]:
    members = {one.name for one in table.party}
    for one in (*table.party, *table.recruits):
        yield from name_faults([one.name])
        if key(one.name) in RESERVED_NAMES:
            yield f"{quoted(one.name)} has a meaning in commands, so it cannot be a name"
        if one.retainer and one.retainer not in members:
            yield f"{one.name}'s employer, {quoted(one.retainer)}, is not in the party"
    for one in table.party:
        if one.retainer == one.name:
            yield f"{one.name} cannot be their own retainer"


def _foe_faults(table: Table) -> Iterator[str]:
    yield from name_faults(list({foe.kind for foe in table.foes}))
    for foe in table.foes:
        if not re.fullmatch(rf"{re.escape(foe.kind)}( [1-9][0-9]{{0,7}})?", foe.name):
            yield f"{quoted(foe.name)} must be named by its kind and a number, as in {foe.kind} 1"
    for horde in table.hordes:
        yield from name_faults([horde.kind])


def _wandering_faults(table: Table) -> Iterator[str]:
    yield from name_faults([own.name for own in table.wandering])
    for own in table.wandering:
        lasts = [own.dice - 1, *(row.last for row in own.rows)]
        if lasts != sorted(set(lasts)) or lasts[-1] % own.dice:
            yield f"the rows of the wandering table {own.name} do not fit its dice"
    kinds = [kind for own in table.wandering for row in own.rows for kind in row.kinds]
    for kind in kinds:
        if kind.dice and (kind.monsters.individual or kind.monsters.hit_points[1:]):
            yield f"the number of {kind.monsters.name} cannot be rolled"
    for dice in {kind.dice for kind in kinds if kind.dice}:
        read_amount(dice)
