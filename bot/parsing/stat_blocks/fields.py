"""A stat block's fields, read into figures."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec import Struct

from bot.game import limits
from bot.game.classes import CharacterClass, Levels
from bot.game.creature import HitDice
from bot.game.editions import BX_PERILS, class_saves, class_thac0
from bot.game.settings import Edition, Settings
from bot.game.words import singular
from bot.parsing.classes import find_class, find_class_and_level, read_classes
from bot.parsing.figures import (
    AND_A_HALF,
    FRACTION,
    checked_hit_dice,
    find_worn,
    read_armour,
    read_hit_dice,
)
from bot.parsing.stat_blocks.attacks import (
    ARMS,
    DICE,
    WEAPON,
    Routine,
    is_a_rider,
    looks_like_damage,
    read_routine,
)
from bot.parsing.stat_blocks.entries import (
    THROW,
    WHOSE,
    Entry,
    Readings,
    Remarks,
    Subject,
    Topic,
    is_acks,
    is_advanced,
    is_basic,
    morale_on_2d6,
    read_hit_points,
)
from bot.refusal import RefusalError, quoted

FiveSaves = tuple[int, int, int, int, int]
SavesAs = tuple[CharacterClass, int]

_SAVE = r"([1-9]|[12]\d|30)(?![\dd%])\+?"
_GAP = r"[ ,;/|]{0,3}"
# Some books call wands rays, and paralysis hold.
_BY_LETTER = _GAP.join(rf"{letter}[a-z]*:? ?{_SAVE}" for letter in ("d", "[wr]", "[ph]", "b", "s"))
_AS_HIT_DICE = r"(?: \((?:[a-z]{1,2} ?\d{0,2}|\d{1,2}|[a-z-]+ \d{1,2})\))?"
_FIVE = [re.compile(form + _AS_HIT_DICE) for form in (_BY_LETTER, "[ ,/]{1,3}".join([_SAVE] * 5))]
_ONE_FOR_ALL = re.compile(rf"{_SAVE}(?=$|[,;.)]| \()(?!, ?\d)")
_AS_A_CLASS = re.compile(
    r"(?:as:? )?(?:an? )?(?P<who>\d+\w\w[ -]level [a-z-]+|[a-z][a-z .-]{0,20}?[ :]{0,2}\d{1,2}\b"
    r"|[a-z]+(?: (?:hu)?man)?)"
)
_WHOLE_NUMBER = r"\d{1,3}(?:,\d{3}){1,2}(?!\d)|\d{1,9}(?![\dd]|\.\d)"
_XP = re.compile(rf"({_WHOLE_NUMBER})(?: ?xp\b)?(?: (?:each|ea|apiece)\b)?")
_RANK_THEN_XP = re.compile(rf"(?:[ivxab]+|[<\d+]+) ?/ ?{_XP.pattern}")
_APPEARING = re.compile(r"(?:0 \(|[a-z ]+\()?([1-9]\d*d\d+(?:[-+x]\d+)?|[1-9]\d*(?:-\d+)?)\)?")


def saves(value: str) -> tuple[FiveSaves, str] | None:
    """Some games have one save for every peril."""
    for form in _FIVE:
        if found := form.match(value):
            death, wands, paralysis, breath, spells = map(int, found.groups())
            return (death, wands, paralysis, breath, spells), found[0]
    one = _ONE_FOR_ALL.match(value)
    return one and ((save := int(one[1]), save, save, save, save), one[0])


def saves_as(value: str) -> tuple[SavesAs, str] | None:
    """`D12 W13` is the start of five saves, and no dwarf."""
    if human := re.match(r"0(?:[ -]level)? (?:hu)?man", value):
        return ("normal-human", 0), human[0]
    found = _AS_A_CLASS.match(value)
    if not found or re.match(r"[ ,]+[a-z] ?\d", value[found.end() :]):
        return None
    if find_class(found["who"]) == "normal-human":
        return ("normal-human", 0), found[0]
    level = re.search(r"\d+", found["who"])
    known = find_class_and_level(found["who"]) if level and int(level[0]) <= limits.LEVEL else None
    return known and (known, found[0])


def xp(value: str, *, after_a_rank: bool) -> tuple[int, str] | None:
    """`CL/XP 3/60` has a challenge level first."""
    found = (_RANK_THEN_XP if after_a_rank else _XP).match(value)
    return found and (int(found[1].replace(",", "")), found[0])


def number_appearing(value: str) -> tuple[str, str] | None:
    found = _APPEARING.match(value)
    return found and (found[1], found[0])


# Alignment, and people and sex: `hef` is a half-elf and female.
WHO = (
    r"(?:(?:[lnc][gne]|n|lawful|neutral|chaotic|good|evil|(?:fe)?male|an?|(?:h[aefo]?|[edg])[mf])"
    r" ){1,4}"
)
_WHO_FIRST = re.compile(rf"^{WHO}(?=[a-z]|\d\S)")
_SEX = re.compile(r" (?:fe)?male\b")
_PEOPLE_AFTER_LEVEL = re.compile(r"(?<=level )(?:human|half-\w+|elven|dwarven|elf|dwarf) (?=[a-z])")


def find_levels(text: str) -> Levels | None:
    """`I 9` is Intelligence, and no illusionist."""
    typed = _WHO_FIRST.sub("", text.lower().strip(" .*()"))
    typed = _PEOPLE_AFTER_LEVEL.sub("", _SEX.sub("", singular(typed)))
    if typed in ("nm", "normal man", "normal human"):
        return {"normal-human": 0}
    if typed[1:2] == " " or not re.search(r"\d", typed) or re.search(r"\dd\d", typed):
        return None
    if known := find_class_and_level(typed):
        return dict([known])
    with suppress(RefusalError):
        classes = read_classes(typed)
        if None not in classes.values():
            return {name: level or 0 for name, level in classes.items()}
    return None


def best_saves(classes: Levels, edition: Edition) -> FiveSaves | None:
    """For one of several classes. One of a single class saves as that."""
    if len(classes) == 1:
        return None
    each = [class_saves(*one, edition) for one in classes.items()]
    death, wands, paralysis, breath, spells = (
        min(one[peril] for one in each) for peril in BX_PERILS
    )
    return death, wands, paralysis, breath, spells


MEAN_HIT_DIE = 4.5
MORALE = range(2, 13)

_WHOLE = r"\d{1,9}(?![\d%½]|\.\d|d\d)"
_ARMOUR = re.compile(
    rf"(?P<first>[-+]? ?{_WHOLE})\**"
    r"(?: ?(?P<bracket>[\[(/]) ?(?:[ad]ac:? ?)?(?P<second>[-+]?\d+)\** ?(?:[\])]|(?=[,;]|$)))?"
)
_HIT_DICE = re.compile(
    rf"(?P<dice>(?:{FRACTION}|\d+(?:{AND_A_HALF}|d(?:4|6|8|10|12)?)?)(?![\d½]|[./]\d|d\d)\**)"
    r"(?: ?[-+] ?\d+(?!\d|d\d| to hit))?(?:\**[ -]?(?:hd|hit dic?e)\b)?"
)
_HIT_POINTS_AS_DICE = re.compile(
    r"(?P<low>\d{1,4})?(?: ?(?P<sign>-|to|d) ?(?P<high>\d{1,4}))?(?<=\d)"
    r" ?(?:hps?|hit points?|h\.p)\b"
)


def armour(value: str, style: str, settings: Settings) -> tuple[int, str] | None:
    """`style` is `aac`, `dac`, or `ac` for the table's own."""
    found = _ARMOUR.match(value)
    if not found:
        worn = re.split(r"[,;(]", value)[0]
        ac = find_worn(worn, settings)
        return None if ac is None else (ac, worn)
    if _is_both_styles(found):
        return read_armour(f"{style} {found['first']} [{found['second']}]", settings).ac, found[0]
    return read_armour(f"{style} {found['first']}", settings).ac, found["first"]


def armour_from_zero(value: str, settings: Settings) -> tuple[int, str] | None:
    found = re.match(_WHOLE, value)
    return found and (
        read_armour(f"dac {settings.unarmoured - int(found[0])}", settings).ac,
        found[0],
    )


def _is_both_styles(found: re.Match[str]) -> bool:
    """`6 [13]` and `6 (13)` are one armour in two styles, but `14 (11)` is with it and without."""
    if found["bracket"] in (None, "["):
        return bool(found["bracket"])
    figures = int(found["first"].replace(" ", "")), int(found["second"])
    return sum(figures) in (19, 20) and min(figures) < 9


def hit_dice(value: str) -> tuple[HitDice, str] | None:
    """Of a range or a choice, such as `5-12` or `3/4/5`, the first."""
    if first := re.match(r"[2-9]\**(?=/\d)", value):
        return read_hit_dice(first[0]), first[0]
    found = _HIT_DICE.match(value)
    if not found:
        return None
    span = re.match(r"(\d+)\** ?- ?(\d+)", found[0])
    used = found["dice"] if span and int(span[2]) > int(span[1]) else found[0]
    return read_hit_dice(re.sub(r"(?<=\d)d(?!\d)|-(?=h)", "", used)), used


def hit_points_as_dice(value: str) -> tuple[HitDice, str] | None:
    """Small creatures and golems have `1-4 hp`, `1d4 hp` or `45 hp` in place of Hit Dice."""
    found = _HIT_POINTS_AS_DICE.match(value)
    if not found:
        return None
    low, high = int(found["low"] or 1), int(found["high"] or found["low"])
    mean = (low + high * (low if found["sign"] == "d" else 1)) / 2
    if mean < MEAN_HIT_DIE:
        return HitDice(1, -1) if (low, high) == (1, 7) else HitDice(0), found[0]
    return checked_hit_dice(round(mean / MEAN_HIT_DIE)), found[0]


def leading_level(value: str) -> tuple[int, str] | None:
    first = re.split(r"[,;()]", value)[0]
    if classes := find_levels(first) or find_levels(f"level {first}"):
        return max(classes.values()), first
    found = re.match(_WHOLE, value)
    return found and (int(found[0]), found[0])


def leading_thac0(
    value: str, settings: Settings, *, is_bonus: bool = False
) -> tuple[int, str] | None:
    found = re.match(rf"[-+]?{_WHOLE}", value)
    # An unsigned `to hit 17` is no bonus, but a number to roll against some unnamed armour.
    if not found or (is_bonus and re.match(r"\d\d", value)):
        return None
    figure = settings.flip(int(found[0])) if is_bonus or value[0] == "+" else int(found[0])
    if abs(figure) > limits.THAC0:
        raise RefusalError(f"THAC0 is limited to ±{limits.THAC0}.", "20 orcs, THAC0 19")
    as_a_bonus = re.match(r" ?[\[(][-+]?\d+[\])]| to hit\b", value[found.end() :])
    return figure, found[0] + (as_a_bonus[0] if as_a_bonus else "")


def morale(value: str) -> tuple[int, str] | None:
    """Not `55%`, nor the `Steady (11-12)` of the second edition, which rolls 2d10."""
    found = re.match(rf"({_WHOLE})(?! ?- ?\d| %)(?: \(?(?:on )?2d6\)?)?", value)
    return (int(found[1]), found[0]) if found and int(found[1]) in MORALE else None


def morale_on_2d10(value: str) -> tuple[int, str] | None:
    """Of a range such as `Steady (11-12)`, the first."""
    found = re.match(rf"(?:[a-z]+\.? \(?)?({_WHOLE})(?! %)(?: ?- ?\d+)?(?:\)| \([a-z]+\))?", value)
    return (int(found[1]), found[0]) if found and 2 <= int(found[1]) <= 20 else None


_NUMBER = re.compile(r"[-+]?\d+")


def of_one_creature(fields: list[Entry], remarks: Remarks) -> Iterator[Entry]:
    """The first field on each topic, up to where another creature's block starts."""
    seen: dict[Topic, Entry] = {}
    for field in _without_description(fields, remarks):
        first = seen.get(field.topic)
        if _is_special_damage(field, seen):
            remarks.quote(str(field))
        elif field.topic in ("aside", "prose") or not (first and first.value):
            seen[field.topic] = field
            yield field
        elif not _NUMBER.match(field.value):
            remarks.quote(str(field))
        elif not _says_again(field, first):
            if field.topic in ("ac", "hd") and {"ac", "hd"} <= seen.keys():
                remarks.note(f"I read one stat block, and stopped at {quoted(str(field))}.")
                return
            remarks.note(f"That figure was already given, so I passed over {quoted(str(field))}.")


def _without_description(fields: list[Entry], remarks: Remarks) -> Iterator[Entry]:
    """A sentence above the block may start like a field: `Attack on sight. AC 6, Att 1 × bite`."""
    start = next((place for place, field in enumerate(fields) if field.topic in ("ac", "hd")), 0)
    in_block = {field.topic for field in fields[start:]} - {"aside", "prose"}
    for place, field in enumerate(fields):
        if place < start and field.topic in in_block and not _NUMBER.search(field.value):
            remarks.quote(str(field))
        else:
            yield field


def _is_special_damage(field: Entry, seen: dict[Topic, Entry]) -> bool:
    """The breath's, in `Atk bite (1d6); Special: breath, damage 3d6`."""
    armed = "attacks" in seen and DICE.search(seen["attacks"].value)
    return field.topic == "damage" and "prose" in seen and bool(armed)


def _says_again(field: Entry, first: Entry) -> bool:
    """As in `Hydra, 5 HD: AC 5, HD 5`."""
    return not first.label and _NUMBER.findall(field.value)[:1] == _NUMBER.findall(first.value)[:1]


Figure = TypeVar("Figure")

_SECOND_FIGURE = re.compile(r"\**(?: \([^()]*\))? ?(?:or|to|[-/+]) ?-?\d[\dd]*")
_PIECE = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|[^,;)\]])+")
_REMARK = re.compile(r"^[ *]*\([^()]*\)")
# A comma may part two powers, but the `save or die` after one is part of it.
_CLAUSE = re.compile(
    r"(?:\([^()]*\)|,(?= (?:save|death|die|[-+]\d to save|charm|hold|sleep|and )|\d)|[^,;])+"
)
_OF_POWERS = re.compile(
    r"\b(?:regen|undead|immun|breath|gaze|only)|(?:silver|magic|weapons?) to hit"
)
_BEFORE_A_POWER = re.compile(rf"\. (?=\W*(?:{_OF_POWERS.pattern}))")
_WORD = re.compile("[a-z]{3,}")
_NOTHING = re.compile(r"nil|none|no|n/a|-+|see (?:below|text)|standard")


class Special(Struct, frozen=True):
    """Words that may tell of a power. Those with a `label` are named by it, if they do not."""

    text: str
    is_an_attack: bool = True
    label: str = ""


class Ledger:
    """Whatever follows a figure joins `unlabelled`, where bare damage or a level may be found."""

    def __init__(
        self, fields: list[Entry], unlabelled: list[str], settings: Settings, remarks: Remarks
    ) -> None:
        self.settings, self.remarks = settings, remarks
        self.unlabelled = list(unlabelled)
        own = list(of_one_creature(fields, remarks))
        self.asides = [field for field in own if field.topic in ("aside", "prose")]
        self.fields: dict[Topic, Entry] = {field.topic: field for field in own}
        self._specials: list[Special] = []

    def value(self, topic: Topic) -> str:
        return self.fields[topic].value if topic in self.fields else ""

    def taken(self, topic: Topic, read: tuple[Figure, str] | None) -> Figure | None:
        """The figure that was read, once the rest of its field is accounted for."""
        if not (field := self.fields.get(topic)):
            return None
        if read is None:
            fault = "is not a 2d6 score" if topic == "morale" else "is no figure that I can read"
            first, *rest = _PIECE.findall(field.value) or [""]
            self.remarks.note(f"{quoted(f'{field.label} {first}')} {fault}: I left it out.")
            self.unlabelled += rest
            return None
        self._account_for(field, read[1])
        return read[0]

    def aside(
        self, subject: Subject, read: Callable[[str], tuple[Figure, str] | None]
    ) -> Figure | None:
        for field in self.asides:
            if field.subject == subject and (found := read(field.value)):
                self.asides.remove(field)
                self._account_for(field, found[1])
                return found[0]
        return None

    def loose(self, find: Callable[[str], Figure | None]) -> Figure | None:
        """The first that is found among what has no label."""
        for piece in self.unlabelled:
            if (found := find(piece.strip(" .*("))) is not None:
                self.unlabelled.remove(piece)
                return found
        return None

    def pass_over_asides(self) -> None:
        for field in self.asides:
            pieces = _PIECE.findall(field.value) or [""]
            first, *rest = (part for piece in pieces for part in _BEFORE_A_POWER.split(piece))
            if field.subject in ("attack", "defence"):
                self._specials += _clauses(field.value, is_an_attack=field.subject == "attack")
            elif field.subject == "other":
                self._specials.append(Special(str(field).lower(), False, field.label))
            elif field.subject in ("saves", "xp", "rank and xp") or len(_WORD.findall(first)) > 3:
                self.remarks.quote(str(field))
            else:
                self.remarks.name(field.label)
                self._keep(rest, may_be_figures=field.topic == "aside")
                if first == "undead":
                    self._specials.append(Special(first))

    def specials(self, apart: Iterable[str]) -> tuple[Special, ...]:
        """The last thing to be read. Whatever else is left is passed over."""
        pieces = [piece.strip(" .*(") for piece in self.unlabelled]
        told = [piece for piece in pieces if is_a_rider(piece) or _OF_POWERS.search(piece)]
        if unread := [piece for piece in pieces if re.search(r"\w", piece) and piece not in told]:
            self.remarks.note(f"I passed over {', '.join(map(quoted, unread))}.")
        loose = (special for text in (*apart, *told) for special in _clauses(text))
        return (*loose, *self._specials)

    def _keep(self, pieces: list[str], *, may_be_figures: bool) -> None:
        """`MV 12, 1d6` goes on to damage, and `MV 12, fly 24` only says more of movement."""
        for piece in pieces:
            is_a_figure = (looks_like_damage(piece) and DICE.search(piece)) or find_levels(piece)
            if (may_be_figures and is_a_figure) or _OF_POWERS.search(piece):
                self.unlabelled.append(piece)
            elif _WORD.search(piece):
                self.remarks.quote(piece)

    def _account_for(self, field: Entry, used: str) -> None:
        rest = field.value.removeprefix(used)
        if (second := _SECOND_FIGURE.match(rest)) and field.topic not in ("aside", "prose"):
            self.remarks.note(f"Of {quoted(f'{field.label} {used}{second[0]}')}, I took {used}.")
            rest = rest[second.end() :]
        for piece in _PIECE.finditer(rest):
            # What is joined to a figure is a remark on it, unless it has dice: `AC 7 1d6`.
            if piece.start() or DICE.search(_REMARK.sub("", piece[0])):
                self.unlabelled.append(piece[0])
            elif find_worn(piece[0].strip(" ()*."), self.settings) is None:
                self.remarks.quote(piece[0])


def _clauses(text: str, *, is_an_attack: bool = True) -> Iterator[Special]:
    for clause in _CLAUSE.findall(text):
        if (words := clause.strip(" .*")) and not _NOTHING.fullmatch(words):
            yield Special(words, is_an_attack)


AFTER_HIT_DICE = re.compile(r"\** ?[(\[]([-+]\d{1,2})(?: to hit| ab| attack)?(?:[)\]]|$)")

_BY_ITSELF = re.compile(r"(?:^|\()([-+]\d+)(?: to hit)?(?=$|[,;)]| \(| \d*d\d)")
_AFTER_A_NAME = re.compile(
    r"(?<![a-z])(?P<name>[a-z]{3,})(?: \([a-z/ ]+\))? (?P<bonus>[-+]\d{1,2})"
    r"(?P<plainly> to hit| melee| missile| ranged)?(?=$|[,;]| \(| \d*d\d| or | and | fire)"
)


def bare_bonus(text: str) -> str | None:
    found = re.fullmatch(r"([-+]\d{1,2})(?: to hit|\))", text)
    return found and found[1]


def from_a_throw(text: str, settings: Settings, remarks: Remarks) -> int | None:
    """ACKS gives the number that hits the unarmoured."""
    if not (throws := THROW.findall(text)) or abs(int(throws[0])) > 20:
        return None
    remarks.note(f"I took {throws[0]}+ as what they need to hit the unarmoured.")
    return int(throws[0]) + settings.unarmoured


def from_the_attacks(
    attacks: str, settings: Settings, remarks: Remarks, *, has_hit_dice: bool
) -> int | None:
    """Beside Hit Dice, `sword +1 (1d8+1)` is a magic sword."""
    bonuses = _BY_ITSELF.findall(attacks)
    for found in () if bonuses else _AFTER_A_NAME.finditer(attacks):
        if has_hit_dice and ARMS.search(found["name"]) and not found["plainly"]:
            remarks.note(
                f"I took the {found['bonus']} of their {found['name']} as no attack bonus."
            )
        else:
            bonuses.append(found["bonus"])
    if not bonuses or not (read := leading_thac0(bonuses[0], settings, is_bonus=True)):
        return None
    for_all = ", for every attack" if len(set(bonuses)) > 1 else ""
    remarks.note(f"I took {bonuses[0]} as their attack bonus{for_all}.")
    return read[0]


MOST_STARS = 20


class StatBlock(Struct, frozen=True, kw_only=True):
    """What the text gave. `names_morale` holds even where that morale is no 2d6 score."""

    ac: int | None = None
    hd: HitDice | None = None
    stars: int = 0
    hit_points: Readings = ()
    routine: Routine = Routine()
    thac0: int | None = None
    morale: int | None = None
    names_morale: bool = False
    saves: FiveSaves | None = None
    saves_as: SavesAs | None = None
    xp: int | None = None
    appearing: str | None = None
    specials: tuple[Special, ...] = ()


def read_stat_block(
    fields: list[Entry],
    unlabelled: list[str],
    settings: Settings,
    remarks: Remarks,
    *,
    uncounted: bool = False,
) -> StatBlock:
    """The number appearing is read only for those who are `uncounted`."""
    if not fields and not unlabelled:
        return StatBlock()
    return _Reader(fields, unlabelled, settings, remarks).read(uncounted=uncounted)


def _at_level(level: int, value: str) -> tuple[Levels, str] | None:
    classes = find_levels(f"{value} {level}")
    return (classes, value) if classes else None


def _on_level(level: int, classes: Levels) -> str:
    who = "/".join(f"{name} {its}" for name, its in classes.items())
    return f"I took level {level} as their Hit Dice{who and f' ({who})'}."


def _may_be_no_damage(unlabelled: str) -> bool:
    """Dice in a sentence, or beside a word that is no weapon, may count anything."""
    words = re.findall(r"[a-z]{2,}", unlabelled)
    return len(words) > 4 or (bool(words) and not WEAPON.search(unlabelled))


class _Reader:
    def __init__(
        self, fields: list[Entry], unlabelled: list[str], settings: Settings, remarks: Remarks
    ) -> None:
        self.settings, self.remarks = settings, remarks
        self.ledger = Ledger(fields, unlabelled, settings, remarks)
        self.is_advanced = is_advanced(fields)
        self.is_basic = is_basic(fields) and not self.is_advanced
        self.is_acks = is_acks(fields)
        self.classes: Levels | None = None

    def read(self, *, uncounted: bool) -> StatBlock:
        ledger, edition = self.ledger, self.settings.edition
        self.classes = ledger.loose(find_levels)
        ac, (hd, bonus), level = self.armour(), self.hit_dice(), self.level()
        hit_points, thac0, morale = self.hit_points(), self.thac0(bonus), self.morale()
        (saves, saves_as), xp = self.saves(), self.xp()
        appearing = ledger.aside("appearing", number_appearing) if uncounted else None
        ledger.pass_over_asides()
        routine = self.routine()
        if ac is None:
            ac = ledger.loose(lambda piece: find_worn(piece, self.settings))
        # Among a monster's figures, a bare `F2` is only how it saves.
        is_classed = bool(self.classes) or hd is None
        if classes := self.classes or ledger.loose(find_levels):
            best = max(classes.items(), key=lambda one: one[1])
            if not saves and not saves_as:
                saves, saves_as = best_saves(classes, edition), best
            if thac0 is None and is_classed:
                thac0 = min(class_thac0(*each, edition) for each in classes.items())
            level = best[1]
        if hd is None and level is not None:
            hd = checked_hit_dice(level)
            self.remarks.note(_on_level(level, classes or {}))
        elif "level" in ledger.fields and not classes:
            self.remarks.name(ledger.fields["level"].label)
        return StatBlock(
            ac=ac,
            hd=hd,
            stars=self.stars(),
            hit_points=hit_points,
            routine=routine,
            thac0=thac0,
            morale=morale,
            names_morale="morale" in ledger.fields,
            saves=saves,
            saves_as=None if saves else saves_as,
            xp=xp,
            appearing=appearing,
            specials=ledger.specials(routine.apart),
        )

    def armour(self) -> int | None:
        ledger = self.ledger
        if self.is_acks and (read := armour_from_zero(ledger.value("ac"), self.settings)):
            self.remarks.note(f"I took AC {read[1]} to count up from 0, as in ACKS.")
            return ledger.taken("ac", read)
        labels: tuple[Topic, ...] = ("dac", "ac", "aac")
        # Beside an AAC, a plain AC is the descending one.
        styles = {"ac": "dac"} if ledger.value("aac") else {}
        found = [
            ledger.taken(one, armour(ledger.value(one), styles.get(one, one), self.settings))
            for one in labels
            if one in ledger.fields
        ]
        return next((ac for ac in found if ac is not None), None)

    def hit_dice(self) -> tuple[HitDice | None, str]:
        """With any attack bonus that follows them: `15 (+11)`."""
        value = self.ledger.value("hd")
        if points := hit_points_as_dice(value):
            if not points[0].under_one:
                self.remarks.note(f"I took {quoted(points[1])} as {points[0]} Hit Dice.")
            return self.ledger.taken("hd", points), ""
        read = hit_dice(value)
        if not read and value[:1].isalpha() and (level := leading_level(value)):
            self.classes = find_levels(level[1])
            self.ledger.taken("hd", level)
            return None, ""
        if read and (bonus := AFTER_HIT_DICE.match(value, len(read[1]))):
            return self.ledger.taken("hd", (read[0], value[: bonus.end()])), bonus[1]
        return self.ledger.taken("hd", read), ""

    def stars(self) -> int:
        found = re.match(r"[\d½/ +-]*(?:to \d+)?(\*+)", self.ledger.value("hd"))
        return min(len(found[1]), MOST_STARS) if found else 0

    def level(self) -> int | None:
        read = leading_level(self.ledger.value("level"))
        if read and not self.classes:
            self.classes = find_levels(read[1]) or find_levels(f"level {read[1]}")
            self.classes = self.classes or self.ledger.aside("class", partial(_at_level, read[0]))
        return self.ledger.taken("level", read)

    def hit_points(self) -> Readings:
        hd, value = self.ledger.value("hd"), self.ledger.value("hp")
        if not value and (fixed := re.match(r"(\d{1,9}) ?(?:hp|hit p)", hd)):
            return ((int(fixed[1]),),)
        # In `HD 3 to 5 (13/18/22hp)` there is one for each size, and not for each creature.
        if re.match(r"[2-9]\** ?(?:/|to |-(?!1\b))", hd) and (
            first := re.match(r"\d+(?=/)", value)
        ):
            return self.ledger.taken("hp", (((int(first[0][:9]),),), first[0])) or ()
        read = read_hit_points(value)
        for remark in re.findall(WHOSE, read[1] if read else ""):
            self.remarks.quote(remark)
        return self.ledger.taken("hp", read) or ()

    def thac0(self, after_hit_dice: str) -> int | None:
        ledger, settings = self.ledger, self.settings
        attacks, bonus = ledger.value("attacks"), ledger.value("bonus")
        if self.is_acks and (thac0 := from_a_throw(bonus or attacks, settings, self.remarks)):
            return thac0
        thac0 = ledger.taken("thac0", leading_thac0(ledger.value("thac0"), settings))
        by_bonus = ledger.taken("bonus", leading_thac0(bonus, settings, is_bonus=True))
        loose = after_hit_dice
        # With descending armour, `+2 to hit` is on top of what Hit Dice give.
        if settings.ascending and not loose and thac0 is None and by_bonus is None:
            loose = ledger.loose(bare_bonus) or ""
        in_passing = settings.flip(int(loose)) if loose else None
        for figure in (thac0, by_bonus, in_passing):
            if figure is not None and abs(figure) <= limits.THAC0:
                return figure
        has_hit_dice = "hd" in ledger.fields or "level" not in ledger.fields
        return from_the_attacks(attacks, settings, self.remarks, has_hit_dice=has_hit_dice)

    def morale(self) -> int | None:
        value = self.ledger.value("morale")
        on_2d10 = morale_on_2d10(value)
        if on_2d10 and self.settings.edition == "2e" and not self.is_basic:
            score = morale_on_2d6(on_2d10[0])
            self.remarks.note(
                f"Second edition rolls morale on 2d10, so I took {on_2d10[0]} as {score} on 2d6. "
                "A score with (2d6) after it stands."
            )
            return self.ledger.taken("morale", (score, on_2d10[1]))
        read = morale(value)
        if read and self.is_advanced:
            self.remarks.note(
                f"Morale {read[0]} in an AD&D block is not a 2d6 score: I left it out."
            )
            self.ledger.taken("morale", read)
            return None
        return self.ledger.taken("morale", read)

    def saves(self) -> tuple[FiveSaves | None, SavesAs | None]:
        five = self.ledger.aside("saves", saves)
        return five, None if five else self.ledger.aside("saves", saves_as)

    def xp(self) -> int | None:
        plain = self.ledger.aside("xp", lambda value: xp(value, after_a_rank=False))
        ranked = self.ledger.aside("rank and xp", lambda value: xp(value, after_a_rank=True))
        return ranked if plain is None else plain

    def routine(self) -> Routine:
        ledger = self.ledger
        attacks, damage = ledger.value("attacks"), ledger.value("damage")
        if not damage and not looks_like_damage(attacks):
            damage = ",".join(filter(looks_like_damage, ledger.unlabelled))
            ledger.unlabelled = [one for one in ledger.unlabelled if not looks_like_damage(one)]
            if _may_be_no_damage(damage):
                self.remarks.note(f"I took their damage from {quoted(damage)}.")
        routine = read_routine(attacks, damage, self.remarks)
        if not routine.attacks and (damage or attacks) not in ("", "1"):
            self.remarks.note(f"I found no damage in {quoted(damage or attacks)}.")
        return routine
