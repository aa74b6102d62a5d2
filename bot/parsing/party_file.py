"""The party as a CSV file: a row for each character, under the options of `/party add`."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from itertools import dropwhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.notation import MOST_CHARACTERS, TYPOGRAPHY
from bot.game import limits
from bot.game.character import DEAD_AT, Character, CharacterStatus, Weapon
from bot.game.settings import Settings
from bot.game.weapons import Metal
from bot.game.words import first_few, key, noun_for, read_name
from bot.parsing import file_text
from bot.parsing.character import (
    FULL_NAMES,
    NO,
    SPELLINGS,
    YES,
    Sheet,
    blank,
    edited,
    hired,
    new_character,
)
from bot.parsing.weapons import find_metal, is_weapon
from bot.refusal import Advice, RefusalError, quoted

EXAMPLE = "name,class,level,ac,hp above Brunn,fighter,3,chain,18"
MOST_ROWS = 5000
MOST_COLUMNS = 200
MOST_NAMED_COLUMNS = 40
TOP_OF_FILE = 4000  # characters, in which the header must be
LONGEST_TITLE = 80
LONGEST_EXTRA = limits.PREPARED * (limits.NAME_LENGTH + 2)  # room for the longest list of spells

_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_UNESCAPED_BAR = re.compile(r"\|(?<!\\\|)")


def _rows_from_header(data: bytes) -> Iterator[tuple[int, list[str]]]:
    text = file_text(data).rstrip(",;\t \r\n")
    if _JSON.match(text):
        raise RefusalError(
            "That file is JSON, which I do not read as a party. Use a CSV file, or add each "
            "character by a command.",
            "/party add name:Brunn class:fighter level:3 ac:chain hp:18",
        )
    for separator in ",;\t|":
        # Under the wrong separator, quotation marks are out of place.
        with suppress(RefusalError):
            if any(_is_header(cells) for _, cells in _rows(text[:TOP_OF_FILE], separator)):
                return dropwhile(lambda row: not _is_header(row[1]), _rows(text, separator))
    raise RefusalError(
        "I found no header in that file. It needs a row of column titles, one of them “name”, "
        "and must be saved as “CSV UTF-8”.",
        EXAMPLE,
    )


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of each filled row, after the number that a spreadsheet shows for it."""
    lines, number = io.StringIO(text, newline=""), 0
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(map(_markdown, lines) if separator == "|" else rows, 1):
            if number > MOST_ROWS or "".join(cells[MOST_COLUMNS:]):
                raise RefusalError(
                    f"A file is limited to {MOST_ROWS:,} rows and {MOST_COLUMNS} columns.",
                    Advice("a sheet with only the party on it"),
                )
            stripped = [cell.strip() for cell in cells[:MOST_COLUMNS]]
            # A table that is copied from a chat may keep the fence around it.
            if any(stripped) and not cells[0].startswith("```"):
                yield number, stripped
    except csv.Error:
        raise RefusalError(
            f"Row {number + 1}: a quotation mark is out of place, or a cell is far too long.",
            '"Brunn ""the Bold""",fighter,3',
        ) from None


def _markdown(line: str) -> list[str]:
    """Only lines with a bar are the table's, and the one of dashes under its header is no row."""
    if "|" not in line or not line.strip("|-: \t\r\n"):
        return []
    cells = _UNESCAPED_BAR.split(line.strip().removeprefix("|"), MOST_COLUMNS)
    return [cell.strip().strip("*`").replace("\\|", "|") for cell in cells]


def _as_text(cell: str) -> str:
    """With the apostrophe that stops a spreadsheet from taking a cell for a formula or a number."""
    return cell if not cell or cell[0].isalpha() else f"'{cell}"


def _from_text(cell: str) -> str:
    return cell if cell[1:2].isalpha() else cell.removeprefix("'")


TITLES = {
    "name": "character, character name, char name, pc, pc name",
    "class": "character class, race/class, class/level",
    "level": "lvl, lv, lev",
    "ac": "armor class, armour class",
    "aac": "ascending ac",
    "dac": "descending ac",
    "armour": "armor",
    "hp": "hit points, hits",
    "max hp": "hp max, maximum hp, max hit points, maximum hit points, hit points max, total hp",
    "current hp": "hp current, cur hp, curr hp, hp now, hp left, current hit points",
    "damage": "dmg, dam, melee damage, weapon damage",
    "bonus": "to hit, to hit bonus, hit bonus",
    "missile": "missile damage, ranged damage, missile weapon, ranged weapon",
    "abilities": "ability scores, stats",
    "thac0": "thaco",
    "save": "save value",
    "player": "player id, discord id",
    "away": "absent",
    "behind": "rear rank",
    "weapon": "metal, weapons, weapon(s), melee weapon, main weapon",
    "status": "condition",
    "xp": "exp, experience, experience points, current xp, total xp, xp total",
    "retainer": "employer, retainer of, hired by",
    "plus": "weapon plus",
    "spells": "prepared spells, spells prepared",
    "move": "movement, mv",
    "gold": "gp, gold pieces",
    "notes": "note",
    "saves": "saving throws",
    "next level": "next level xp, xp for next level",
}
_OTHER_XP = re.compile(r"next|need|bonus|mod|%|\+")


def _letters(title: str) -> str:
    return re.sub(r"[\W_]", "", title.lower())


_COLUMNS: dict[str, str] = {
    _letters(title): column
    for column, titles in TITLES.items()
    for title in (column, *titles.split(", "))
}
_COLUMNS.update(SPELLINGS)


def column_of(title: str) -> str | None:
    """A remark in brackets is passed over, unless it decides the column: `HP (max)`."""
    title = title[:LONGEST_TITLE]
    column = _COLUMNS.get(_letters(title)) or _COLUMNS.get(_letters(title.partition("(")[0]))
    return None if column == "xp" and _OTHER_XP.search(title.lower()) else column


_FORMATTED = re.compile(r"[-+]?\d+(?:[.,]\d\d?|(?:[.,]\d+)?[eE]\+?\d\d?)")
_EMPTY = {"", "-", "--", "–", "—", "n/a"}
_STATUSES: dict[CharacterStatus, str] = {
    "ok": "ok okay alive active well fine healthy normal",
    "asleep": "asleep sleeping",
    "paralysed": "paralysed paralyzed",
    "poisoned": "poisoned",
    "petrified": "petrified stone",
    "dead": "dead deceased killed slain",
}
_DATE = re.compile(
    r"\d+([-/.])\d+\1(?:\d{4}|[2-9]\d)|\d{4}-.*|\d+[-. ]+[^\W\d]{3}.*|[^\W\d]{3}-\d+"
)
_BETWEEN_WEAPONS = re.compile(r",(?![^(]*\))| and | & ")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:[,.'’\s]\d{2})*(?:[,.'’\s]\d{3})+)(?:[.,]00?)?")


def read_row(row: dict[str, str], notes: list[str]) -> Sheet:
    if any(len(cell) > MOST_CHARACTERS for column, cell in row.items() if column not in _EXTRAS):
        raise RefusalError(f"A cell is limited to {MOST_CHARACTERS} characters.", "Brunn")
    cells = {column: _from_text(cell) for column, cell in row.items() if cell.lower() not in _EMPTY}
    levels = _levels(cells)
    damage, metal = _weapon(cells, notes)
    current_hp, hp = _hit_points(cells)
    sheet = Sheet(
        name=read_name(_from_text(row.get("name", ""))),
        character_class=cells.get("class"),
        level=levels[0] if levels else None,
        other_levels=levels[1:],
        ac=_armour(cells),
        hp=hp,
        current_hp=current_hp and max(DEAD_AT + 1, current_hp),
        damage=damage,
        bonus=_number(cells, "bonus"),
        missile=cells.get("missile"),
        abilities=_abilities(cells),
        thac0=_number(cells, "thac0"),
        save=_number(cells, "save"),
        player=_player(cells.get("player", "")),
        away=_flag(cells, "away"),
        behind=_flag(cells, "behind"),
        metal=metal,
        status=_status(cells, notes),
        xp=_amount(cells["xp"], "xp") if "xp" in cells else None,
        retainer=cells.get("retainer"),
        plus=_number(cells, "plus"),
    )
    return replace(sheet, **dict(_extras(cells, notes)))


def _whole(cell: str) -> str:
    """A whole number without what a cell's format adds to it: `4.00`, `4,0`, `4E+00`."""
    typed = cell.translate(TYPOGRAPHY)
    if not _FORMATTED.fullmatch(typed):
        return typed
    number = Decimal(typed.replace(",", "."))
    return str(int(number)) if number == int(number) else typed


def _number(cells: dict[str, str], column: str) -> int | None:
    if column not in cells:
        return None
    found = re.fullmatch(r"([-+]?\d+)(?:st|nd|rd|th| ?\[[-+]?\d+\])?", _whole(cells[column]))
    if not found:
        raise RefusalError(f"{quoted(cells[column])} under {column} is not a whole number.", "3")
    return int(found[1])


def _levels(cells: dict[str, str]) -> list[int]:
    cell = cells.get("level", "")
    if _DATE.fullmatch(cell):
        raise RefusalError(
            f"The spreadsheet made a date of the levels, {quoted(cell)}. Leave that cell empty, "
            "and give each level with its class.",
            "fighter 3/magic-user 2",
        )
    if re.fullmatch(r"\d+(?: ?/ ?\d+)+", cell):
        return [int(level) for level in cell.split("/")]
    level = _number(cells, "level")
    return [] if level is None else [level]


def _amount(cell: str, column: str) -> int | None:
    """`4,500`, `4.500,00`, `4 500 xp`, `90 gp`, or with the next level's: `4,500/8,000`."""
    earned = re.sub(r"(?i) ?(?:e?xp|gp)$", "", cell.partition("/")[0].strip())
    grouped = _GROUPED.fullmatch(earned)
    return _number({column: re.sub(r"\D", "", grouped[1]) if grouped else earned}, column)


def _move(cell: str) -> int | None:
    """Of `120' (40')`, the second is for a round."""
    return _amount(re.sub(r"['’)]|f(?:ee)?t\.?", "", cell.rpartition("(")[2]), "move")


# Many sheets have columns of these names in forms of their own, which must not refuse the file.
_EXTRAS: dict[str, Callable[[str], Any]] = {
    "spells": str,
    "move": _move,
    "gold": lambda cell: f"={_amount(cell, 'gold')}",
    "notes": str,
    "saves": str,
    "next level": lambda cell: _amount(cell, "next level"),
}


def _extras(cells: dict[str, str], notes: list[str]) -> Iterator[tuple[str, object]]:
    """Each is tried on a blank character, and is left out if `/party edit` would refuse it."""
    for column in filter(cells.get, _EXTRAS):
        try:
            if len(cells[column]) > LONGEST_EXTRA:
                raise RefusalError(f"A cell is limited to {LONGEST_EXTRA:,} characters.", EXAMPLE)
            field, given = column.replace(" ", "_"), _EXTRAS[column](cells[column])
            edited(blank("nobody", Settings()), Sheet(**{field: given}), Settings(), [])
            yield field, given
        except RefusalError as refusal:
            notes.append(f"I passed over the {column}. {refusal.cause}")


def _weapon(cells: dict[str, str], notes: list[str]) -> tuple[str | None, Metal | None]:
    """Many sheets name the weapon itself in this column, which then gives the damage."""
    damage, cell = cells.get("damage"), cells.get("weapon", "")
    for column in ("damage", "missile"):
        dice = cells.get(column, "").partition(",")[0]
        if _DATE.fullmatch(cells.get(column, "")) and not is_weapon(dice):
            raise RefusalError(
                f"The spreadsheet made a date of the {column}, {quoted(cells[column])}. "
                "Write it as dice.",
                "1d8",
            )
    # Of a list such as `Sword, dagger`, the first is the one in hand.
    first = cell if is_weapon(cell) else _BETWEEN_WEAPONS.split(cell)[0]
    metal = find_metal(first)
    if damage is None and is_weapon(first):
        if first != cell:
            notes.append(f"Of the weapons {quoted(cell)}, I took the first.")
        return first, metal
    if cell and not (damage or metal):
        notes.append(f"I passed over the weapon {quoted(cell)}.")
    return damage, metal


def _status(cells: dict[str, str], notes: list[str]) -> CharacterStatus | None:
    cell = cells.get("status", "")
    status = next((one for one, words in _STATUSES.items() if cell.lower() in words.split()), None)
    if cell and not status:
        notes.append(f"I passed over the status {quoted(cell)}.")
    return status


def _hit_points(cells: dict[str, str]) -> tuple[int | None, int | None]:
    """Current and maximum. A plain `hp` is whichever of them has no column of its own."""
    if both := re.fullmatch(r"(-?\d+) ?/ ?(\d+)", cells.get("hp", "")):
        return int(both[1]), int(both[2])
    current, plain, most = (_number(cells, column) for column in ("current hp", "hp", "max hp"))
    if most is None:
        return current, plain
    return plain if current is None else current, most


def _armour(cells: dict[str, str]) -> str | None:
    if "dac" in cells or ("ac" in cells and "aac" in cells and cells["ac"] != cells["aac"]):
        return f"DAC {_whole(cells.get('dac') or cells['ac'])}"
    if "aac" in cells:
        return f"AAC {_whole(cells['aac'])}"
    typed = cells.get("ac") or cells.get("armour")
    return typed and _whole(typed)


def _abilities(cells: dict[str, str]) -> str | None:
    # In a column of its own, whatever follows `18/` is exceptional Strength.
    scores = [
        f"{ability.upper()} {re.sub(r'^18/[0-9]{2}$', '18', _whole(cells[ability]))}"
        for ability in FULL_NAMES
        if ability in cells
    ]
    return ", ".join(filter(None, [cells.get("abilities"), *scores])) or None


def _player(cell: str) -> int | None:
    """Many sheets keep the player's own name here, which says nothing of their account."""
    if found := re.fullmatch(r"<@!?(\d+)>|(\d+)(?:[.,]00?)?", cell):
        return int(found[1] or found[2])
    if re.fullmatch(r"\d[\d.,'’\s]*(?:[eE]\+?\d+)?", cell):
        raise RefusalError(
            f"The spreadsheet made a number of the player's id, {quoted(cell)}, which loses its "
            "last digits. Write it as a mention.",
            "<@123456789012345678>",
        )
    return None


def _flag(cells: dict[str, str], column: str) -> bool | None:
    if column not in cells:
        return None
    if cells[column].lower() not in YES | NO:
        raise RefusalError(f"{quoted(cells[column])} under {column} is not yes or no.", "yes")
    return cells[column].lower() in YES


class PartyRow(Struct, frozen=True):
    """`number` is the one that a spreadsheet shows. `notes` has what was assumed or passed over."""

    number: int
    sheet: Sheet
    notes: list[str]


def read_rows(data: bytes) -> list[PartyRow]:
    rows = _rows_from_header(data)
    number, header = next(rows, (0, []))
    with _naming_row(number):
        columns = _columns(header)
    read: dict[str, PartyRow] = {}
    filled: set[int] = set()
    for number, cells in rows:
        filled.update(place for place, cell in enumerate(cells) if cell)
        notes: list[str] = []
        with _naming_row(number):
            sheet = read_row(_by_column(cells, columns), notes)
            _check_room(sheet.name or "", read)
        read[key(sheet.name or "")] = PartyRow(number, sheet, notes)
    if not read:
        raise RefusalError("That file has a header, but no characters below it.", EXAMPLE)
    first, *others = read.values()
    # A column of people's names says nothing of their accounts.
    if "player" in columns and not any(row.sheet.player for row in read.values()):
        place = columns.index("player")
        columns[place] = None if place in filled else "player"
    unused = [
        quoted(title[:LONGEST_TITLE]) if title else f"number {place + 1}"
        for place, title in enumerate(header)
        if not columns[place] and (title or place in filled)
    ]
    if unused:
        named = f"{noun_for(len(unused), 'column')} {first_few(unused, MOST_NAMED_COLUMNS)}"
        first.notes.insert(0, f"I did not use the file's {named}.")
    return [first, *others]


def read_party_file(
    data: bytes, party: Sequence[Character], settings: Settings
) -> list[tuple[Character, PartyRow]]:
    """A character for each row. One whose name is in the party is that member, updated."""
    rows, everyone = read_rows(data), {key(member.name): member for member in party}
    for row in rows:
        name = key(row.sheet.name or "")
        with _naming_row(row.number):
            if member := everyone.get(name):
                everyone[name] = edited(member, replace(row.sheet, name=None), settings, row.notes)
            else:
                everyone[name] = new_character(row.sheet, settings, row.notes)
    # An employer may be further down the file.
    read = []
    for row in rows:
        with _naming_row(row.number):
            character = everyone[key(row.sheet.name or "")]
            read.append((hired(character, row.sheet.retainer, list(everyone.values())), row))
    return read


def write_party_file(party: Sequence[Character], settings: Settings) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(_row(blank("nobody", settings), settings)))
    writer.writeheader()
    writer.writerows(_row(member, settings) for member in party)
    # Without a byte-order mark, Excel garbles accented names.
    return text.getvalue().encode("utf-8-sig")


@contextmanager
def _naming_row(number: int) -> Iterator[None]:
    try:
        yield
    except RefusalError as refusal:
        raise RefusalError(f"Row {number}: {refusal.cause}", refusal.example) from None


def _is_header(cells: list[str]) -> bool:
    columns = set(filter(None, map(column_of, cells)))
    return "name" in columns and len(columns) > 1


def _columns(header: list[str]) -> list[str | None]:
    columns = [column_of(title) for title in header]
    for place, column in enumerate(columns):
        if column and column in columns[:place]:
            first = header[columns.index(column)]
            raise RefusalError(
                f"The columns {quoted(first)} and {quoted(header[place])} mean the same. "
                "Rename or remove one.",
                EXAMPLE,
            )
    return columns


def _by_column(cells: list[str], columns: list[str | None]) -> dict[str, str]:
    if any(cells[len(columns) :]):
        raise RefusalError(
            "It has more cells than the header has titles. A cell that holds a comma needs quotes.",
            '"1d6, +1"',
        )
    return {column: cell for column, cell in zip(columns, cells, strict=False) if column}


def _check_room(name: str, rows: dict[str, PartyRow]) -> None:
    if key(name) in rows:
        raise RefusalError(
            f"{quoted(name)} is also on row {rows[key(name)].number}.", "one row for each name"
        )
    if len(rows) == limits.PARTY:
        raise RefusalError(f"A party is limited to {limits.PARTY} characters.", EXAMPLE)


def _row(member: Character, settings: Settings) -> dict[str, object]:
    """The AC is labelled, to hold at any table. The player is a mention, which is not rounded."""
    ascending = f" [{settings.flip(member.ac)}]" if settings.ascending else ""
    levels = member.levels.values()
    return {
        "name": _as_text(member.name),
        "class": "/".join(member.levels),
        "level": "/".join(map(str, levels)) if len(set(levels)) > 1 else member.level,
        "ac": f"DAC {member.ac}{ascending}",
        "hp": member.max_hp,
        "current hp": member.hp,
        "damage": Weapon(member.damage, element=member.element).described,
        "bonus": member.bonus,
        "missile": member.missile and f"{member.missile.described}, {member.missile.bonus:+}",
        **{ability: member.abilities.get(ability) for ability in FULL_NAMES},
        "thac0": member.thac0,
        "save": member.save,
        "player": None if member.player is None else f"<@{member.player}>",
        "away": "yes" if member.away else "no",
        "behind": "yes" if member.behind else "no",
        "weapon": member.metal,
        "status": member.status,
        "xp": member.xp,
        "retainer": member.retainer and _as_text(member.retainer),
        "plus": member.plus,
        "spells": _as_text(", ".join(member.spells)),
        "move": member.move,
        "gold": member.gold,
        "notes": _as_text(member.notes),
        "saves": member.saves and " ".join(map(str, member.saves)),
        "next level": member.next_level,
    }
