"""Cuts a stat block into its heading and its labelled fields."""

import re
import string
from itertools import product
from typing import Literal

from msgspec import Struct

from bot.dice.notation import TYPOGRAPHY
from bot.game import limits
from bot.game.words import singular
from bot.parsing.classes import find_class
from bot.parsing.figures import AND_A_HALF, FRACTION
from bot.refusal import quoted


class Remarks:
    """`notes` are sentences on what was assumed or in doubt. `unused` names all the rest."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self.unused: list[str] = []

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def name(self, label: str) -> None:
        if label not in self.unused:
            self.unused.append(label)

    def quote(self, text: str) -> None:
        """Bare punctuation is nothing to speak of."""
        if re.search(r"[^\W_]", text):
            self.name(quoted(_trimmed(text)))


def _trimmed(text: str) -> str:
    text = text.lstrip(" ,;:.*|)]").rstrip(" ,;:.*|([")
    if text.count(")") > text.count("("):
        text = text.removesuffix(")")
    return re.sub(r"^\(([^()]*)\)?$|^\[([^\[\]]*)\]?$", r"\1\2", text)


# `aside` is a short field beside the main figures. `prose` is longer, and may mention any figure.
Topic = Literal[
    "ac", "aac", "dac", "hd", "level", "hp", "attacks", "damage", "thac0", "bonus", "morale",
    "aside", "prose",
]  # fmt: skip

# What is read from the one or the other. A label that we do not know is `other`.
Subject = Literal["saves", "xp", "rank and xp", "appearing", "attack", "defence", "class", "other"]

SUBJECTS: dict[Subject, str] = {
    "saves": "sv, sav, save, saves, save as, saves as, saving throw, saving throws",
    "xp": "xp, x.p, exp, xpv, xp value, experience",
    "rank and xp": "cl/xp, level/xp, level/x.p, level/xp value, level/x.p. value, "
    "challenge level/xp, hde/xp",
    "appearing": "na, enc, no. enc, no. app, no. appearing, no appearing, number appearing, "
    "no. encountered, number encountered, appearing, app, encounters, dungeon enc",
    "class": "class",
    "attack": "sa, sp, special, special attack, special attacks, special abilities",
    "defence": "sd, sq, special defense, special defenses, special defence, special defences, "
    "notes",
}
LABELS: dict[Topic, str] = {
    "ac": "ac, a.c, armor class, armour class, armor, armour",
    "aac": "aac, ascending ac",
    "dac": "dac, descending ac",
    "hd": "hd, h.d, hit dice, hit die, hitdice, level/hit dice",
    "level": "level, lvl, lv",
    "hp": "hp, hps, h.p, hit points, hit point, hit-points, htk",
    "attacks": "at, att, atts, atk, atks, attk, attack, attacks, attack(s), no. of attacks, "
    "no.of attacks, no of attacks, no. attacks, number of attacks, number attacks, of attacks",
    "damage": "d, da, dg, dm, dam, dmg, damage, damage/attack, damage/attacks, "
    "damage per attack, attack/damage",
    "thac0": "thac0, thaco, thacø, thac 0, th, to hit ac 0, to hit ac0",
    "bonus": "ab, bab, bhb, attack bonus, atk bonus, hit bonus, to hit, to-hit, attack throw",
    "morale": "ml, mor, mrl, moral, morale",
    "aside": f"{SUBJECTS['saves']}, {SUBJECTS['xp']}, {SUBJECTS['rank and xp']}, mv, move, "
    "movement, speed, al, align, alignment, sz, size, int, intelligence, mr, magic resistance, "
    "init, initiative",
    "prose": f"{SUBJECTS['attack']}, {SUBJECTS['defence']}, {SUBJECTS['appearing']}, spells, "
    "equipment, gear, tt, treasure, treasure type, hoard, hoard class, hc, % in lair, in lair, "
    "lair probability, frequency, climate/terrain, climate, organization, activity cycle, diet, "
    "psionic ability, attack/defense modes, wilderness enc, possessions",
}
SUBJECT_OF = {label: one for one, labels in SUBJECTS.items() for label in labels.split(", ")}
TOPICS = {label: topic for topic, labels in LABELS.items() for label in labels.split(", ")}

# These turn up in names and sentences too, so a number after one does not make it a label.
EVERYDAY_WORDS = {"at", "da", "th", "level", "lv", "lvl", "to hit", "to-hit", "size", "special"}
# These are never part of a name, with a number after them or not.
NO_NAMES = {"frequency", "alignment", "climate", "treasure type", "special attacks", "save as"}
# Before a colon these are labels wherever they stand, though we have no use for them.
USUAL_OTHERS = {
    "type", "vision", "senses", "habitat", "terrain", "environment", "rarity", "languages",
    "class", "race", "source", "category", "description",
}  # fmt: skip

# Each way that a list may be meant: `2x8` is two of 8, or eight of 2.
Readings = tuple[tuple[int, ...], ...]

_UNIT = r" ?(?:hps?|hit points?|h\.p)\b"
_TIMES = r"\d{1,3}(?![\dd-])"
_REPEAT = rf"(?: ?\((?:x ?{_TIMES}|{_TIMES} ?x)\)| ?[x@] ?{_TIMES}|\({_TIMES}\))"
_BETWEEN = r"(?:,? (?:and|&) | ?[,/] ?)"
# Not a number that starts something else: `1d8`, `2 claws`, `2 x claw`, `2x1d4`.
_POINTS = (
    rf"\d{{1,9}}(?![\d%½'’]|\.\d|d\d|[-+]\d)(?:{_UNIT})?(?:{_REPEAT}(?:{_UNIT})?|(?! ?x)"
    r"(?! (?!hp|hit p|each|ea\b|and\b|apiece|resp)[a-z]))"
)
WHOSE = r"\([a-z ]{3,20}\)"
_LIST = re.compile(
    r"\d*d\d+(?: ?[-+] ?\d+)? \((?P<mean>\d{1,9})\)"
    rf"|(?>{_POINTS}(?:(?:(?: {WHOSE})?{_BETWEEN}|; | \| | ){_POINTS})*"
    r"|\d+(?:-\d+){2,}(?![\dd]))(?: (?:each|ea|apiece|respectively)\b)?"
)
# `9hp`, `14, 11, 9 hp`, `30hp/28hp`. The 200 of `XP 1,200, 9 hp` is spoken for.
UNIT_LAST = (
    r"(?!(?<=\d,)\d{3})(?=\d[\d ,/()x@&]{0,300}+(?:h|and))"
    rf"(?:\d{{1,5}}(?:{_UNIT})?{_REPEAT}?(?:{_BETWEEN}| )){{0,{limits.FOES}}}"
    rf"\d{{1,5}}{_REPEAT}?{_UNIT}(?! ?(?:/ ?|per |a |each |every )(?:r|turn))"
)
# For the GM to tick off.
_BOXES = re.compile(r"(?<=[\dpP])(?: ?(?:[☐-☒■-▣○●◯◻-◾❏-❒⬜\uf06f\uf0a8]|\[ ?\])|(?: O+\b))+")

_LABELLED_AGAIN = re.compile(r"(?i)\bhp:? ?\d+(?:[,;]{0,2} hp:? ?\d+)+")
_IN_BRACKETS = re.compile(r"(?i)\bhp:? ?[(\[](\d[\d,/ ]*)[)\]]")
_NUMBERED = re.compile(r"#\d{1,2}[:=] ?(?=\d)")
_AFTER_HIT_DICE = re.compile(r"(?i)(\b(?:hd|hit dice):? ?[\d+*½/-]{1,8} \()(?=\d+(?:, ?\d+)+\))")

_MENTION = re.compile(
    r"(?i)(?<![a-z])(?:h\.?p\.?s?|htk|hit[ -]points?)(?![a-z])[\W_]{0,9}\d"
    r"|\d[\W_]{0,3}(?:h\.?ps?|hit[ -]points?)(?![a-z])"
)


def holds_hit_points(text: str) -> bool:
    """Whether or not they can be read, since the text itself gives them away."""
    return bool(_MENTION.search(text) or _AFTER_HIT_DICE.search(text))


def before_hit_points(name: str, remarks: Remarks) -> str:
    """A name is public, so any that could not be read must not stay in it."""
    if not (found := _MENTION.search(name)):
        return name
    kept = name[: found.start()].rstrip("0123456789 ,;:/([")
    remarks.note(f"I passed over {quoted(name[len(kept) :].lstrip(' ,;:'))}.")
    return kept


def as_one_list(text: str) -> str:
    """`hp 5 ☐☐☐☐☐ 4`, `hp 5, hp 4` and `HD 1 (5, 4)` all have `hp 5, 4`."""
    text = _AFTER_HIT_DICE.sub(r"\1hp ", _BOXES.sub(",", text))
    text = _IN_BRACKETS.sub(r"hp \1", _NUMBERED.sub("", text) if "hp #" in text.lower() else text)
    return _LABELLED_AGAIN.sub(lambda run: "hp " + ", ".join(re.findall(r"\d+", run[0])), text)


def read_hit_points(value: str) -> tuple[Readings, str] | None:
    if not (found := _LIST.match(value)):
        return None
    if found["mean"]:
        return ((int(found["mean"]),),), found[0]
    forward: list[int] = []
    backward: list[int] = []
    for one in re.finditer(rf"(\d+)(?:{_UNIT})?({_REPEAT})?", found[0]):
        repeat = one[2] or ""
        first, second = int(one[1]), int(re.sub(r"\D", "", repeat) or 1)
        may_be_a_count = repeat and "(" not in repeat and first < 1000
        forward += [second] * first if may_be_a_count and "@" in repeat else [first] * second
        backward += [second] * first if may_be_a_count else [first] * second
    return (tuple(forward), tuple(backward)), found[0]


def for_so_many(readings: Readings, count: int, remarks: Remarks) -> tuple[int, ...]:
    """One value for them all, one for each, or none."""
    if not readings:
        return ()
    given = next((one for one in readings if len(one) == count), readings[0])
    if not given or not all(1 <= points <= limits.HIT_POINTS for points in given):
        remarks.note(f"Hit points are 1 to {limits.HIT_POINTS:,}, so I left these out.")
    elif len(given) not in (1, count):
        remarks.note(f"I left out the hit points: {len(given)} figures do not fit {count:,}.")
    else:
        return given
    return ()


_CAPITALS = re.compile(r"(?:\b[A-Z][A-Za-z]+ ){0,2}$")
_SHORT_THEN_A_LABEL = re.compile(r"(?!an? |the )\w[^.:;]{0,50}?[A-Za-z][*_]{0,2}:")
_REACH = 50


def label_after_name(typed: str, start: int, end: int) -> int | None:
    """`shell bugs Type: Vermin` has one, and `Tusk Titan: a huge beast` has none."""
    before = typed[:start].rstrip("*_")
    words, label = re.findall(r"[^\W\d_]+", before[-_REACH:]), typed[start:end].strip(" *_:")
    if not words:
        return None
    if label.lower() in USUAL_OTHERS:
        return len(before.removesuffix("Monster ") if len(words) > 1 else before)
    if label[0].isupper() and words[-1].islower() and singular(words[-1]) != words[-1]:
        return len(before)
    if not label[0].isupper() or not _SHORT_THEN_A_LABEL.match(typed, end):
        return None
    capitals = _CAPITALS.search(before, max(0, len(before) - _REACH))
    if capitals and re.search(r"\b(?!the |of )[a-z]+ $", before[: capitals.start()]):
        return capitals.start()
    stands_out = label.isupper() and not before.isupper()
    runs_on = words[1:] and "," not in typed[end:].partition(":")[0]
    return len(before) if stands_out or runs_on or singular(words[-1]) != words[-1] else None


def label_after_value(typed: str, value_start: int, start: int) -> int:
    """With the words before it that are its own: `Night Vision:`, `. Energy drain:`."""
    if not typed[start].isupper():
        opening = re.search(r"\b[A-Z][a-z]+(?: [a-z]+){0,2} $", typed[:start][-_REACH:])
        first = start - len(opening[0]) if opening else start
    else:
        capitals = _CAPITALS.search(typed, max(value_start + 1, start - _REACH), start)
        first = capitals.start() if capitals else start
    return first if first > value_start else start


_HIT_DICE = (
    rf"(?:{FRACTION}|(?<!^)\d{AND_A_HALF}|\d{{1,3}})(?: ?[-+] ?\d{{1,3}})?"
    r"\*{0,4}[ -]?(?:hd|hit dic?e)\b"
)
# `2 Hit Dice`, `9hp`, `2 claw attacks`. Each group is named for its topic.
_FIGURE_FIRST = (
    rf"(?P<hd>{_HIT_DICE})"
    rf"|(?P<hp>{UNIT_LAST})"
    r"|(?P<xp>\d[\d,]{0,8} ?xp(?=$|[,;.)]| each))"
    r"|(?P<attacks>\d{1,2} (?:[a-z]+ ){0,3}attacks?\b)"
    r"|(?P<ac>-?\d{1,2} ac(?=$|[,;)]))"
    r"|(?P<morale>\d{1,2} (?:ml|morale)(?=$|[,;)]))"
)
# `AC `, `#At `, `**Hit Dice:** `
_LABEL_FIRST = (
    r"[*_]{0,2}(?P<hash># ?)?"
    rf"(?P<label>{'|'.join(map(re.escape, sorted(TOPICS, key=len, reverse=True)))})"
    r"(?![^\W\d_]|['’]|-[a-z])\.?[*_]{0,2}(?P<colon> ?[:=])?[*_]{0,2}[ |]*"
)
_OTHER_LABEL = r"(?<![/-])(?P<other>[a-z][a-z/-]{1,20})[*_]{0,2}:[*_]{0,2} ?"
TOKEN = re.compile(
    rf"[(\[]|(?<![\w'’@+])(?:(?<![/-])(?:{_FIGURE_FIRST})|{_LABEL_FIRST}|{_OTHER_LABEL})"
)

_SCORE = r":? ?[-+−–]?\d{1,2}(?:/\d\d)?(?![\dd]|-\d)(?: \([-+]?\d\))?"
_ABILITIES = re.compile(
    rf"(?i)\b(?:s{_SCORE}(?:[,;]? (?:[dciwx]|c[hno]){_SCORE}){{2,5}}"
    rf"|str{_SCORE}(?:[,;]? (?:int|wis|dex|con|cha|chr){_SCORE}){{2,5}})"
)
_BARE_SAVES = re.compile(r"(?<=[,;] )(?=D ?\d+,? W ?\d+,? P ?\d)")
_HIT_DICE_THEN_NAME = re.compile(rf"^(\S+) ({_HIT_DICE}) ([^\d,;:(]+)(?=$|[,;:(])", re.IGNORECASE)


def in_usual_form(text: str) -> str:
    """With the name first, a label on its saves, one list of hit points and no ability scores."""
    text = _ABILITIES.sub("", as_one_list(_BARE_SAVES.sub("SV ", text)))
    return _HIT_DICE_THEN_NAME.sub(r"\1 \3, \2", text)


_PLAIN = TYPOGRAPHY | str.maketrans(string.ascii_uppercase + "×", string.ascii_lowercase + "x")
# Text from a scanned book has the letter l for the digit: `ld6`, `HD 3 + l`.
_SCANNED_ONE = re.compile(r"\bl(?=d\d|-\d)|(?:(?<=\d[-+])|(?<=\d [-+] ))l\b")
_BREAKS = ",;:([|.•·"
_OFTEN_IN_WORDS = ("ac", "attacks", "damage", "morale", "aside", "prose")

_FIGURE = re.compile(r"[-+]? ?[\d½¼]|d\d")
_OWN_FIGURE = re.compile(r"[*_]{0,2}(?: ?[:=])?[*_]{0,2} ?(?:[½¼]|\d+(?![\dd]))")
_DICE_OR_RANGE = re.compile(r"\d+ ?- ?\d|\d*d\d")
_LEVEL_THEN_BLOCK = re.compile(r"\d+(?:[,;:)]| (?:ac|hp|hd)\b)")
_ABBREVIATION_AFTER_NAME = re.compile(r"(?<=[a-z] )[A-Z]{2} (?!AC|HD)\w")
# What follows `Size`, `Save` or `Int` where it is a label, and not a word of the name.
_CODE_OR_GRADE = re.compile(
    r"(?!AC|HD|HP|ML)[A-Z]{1,2}\d{0,2}\b|(?i:tiny|small|medium|large|huge|non|semi|animal|low|avg"
    r"|average|very|high|lawful|neutral|chaotic|none|nil|[a-z]\d{1,2}|[a-z](?=[,;]| ac| hd))\b"
)
_IN_A_SENTENCE = re.compile(r"\b(?:to|vs\.?|against|of|as|has|have|is|an?|the|their|its|or) $")
# `save or die`, and the male dwarf of `dm F5`.
_NO_LABEL = re.compile(
    r"sav(?:e|ing throw) (?:or|vs|versus|against|at|for|to)\b|dm (?!d\d)[a-z/]{1,7} ?\d+(?![\dd-])"
)
_DASH_FOR_COLON = re.compile(r"(?:hd|dice|ml|morale) (- )\d|\bac-\d.{0,40}\bhd(-)\d")


class Entry(Struct):
    """`value` is plain and runs to the next label. `key` is the label as our lists spell it.

    `label` is as it was typed, and empty where the figure came first.
    """

    topic: Topic
    label: str
    key: str
    value: str = ""

    @property
    def subject(self) -> Subject | None:
        return SUBJECT_OF.get(self.key, None if self.key in TOPICS else "other")

    def __str__(self) -> str:
        return f"{self.label} {self.value}"


def lowered(text: str) -> str:
    """Lower case and without typography, letter for letter, so that places in it stay the same."""
    return _SCANNED_ONE.sub("1", text.translate(_PLAIN))


def split_entries(text: str) -> tuple[str, list[Entry]]:
    """The heading as it was typed, and the fields in their order."""
    return _Scanner(in_usual_form(text)).split()


def bracket_ends(text: str) -> dict[int, int]:
    """Where each bracket ends, by where it starts. One that is never closed has no entry."""
    opened, ends = [], {}
    for bracket in re.finditer(r"[(\[\])]", text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened:
            ends[opened.pop()] = bracket.end()
    return ends


class _Scanner:
    """Finds what looks like a label, and judges by its surroundings whether it is one."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = lowered(typed)
        self.bracket_ends = bracket_ends(self.text)
        self.heading = typed
        self.fields: list[Entry] = []
        self.value_start = 0
        self.emphasis = ""

    @property
    def topic(self) -> Topic | None:
        return self.fields[-1].topic if self.fields else None

    def split(self) -> tuple[str, list[Entry]]:
        place = 0
        while token := TOKEN.search(self.text, place):
            place = self.take(token)
        self.end_field(len(self.text))
        if dash := _DASH_FOR_COLON.search(self.text):
            for field in self.fields:
                field.value = field.value.removeprefix(dash[1] or dash[2])
        return self.heading, self.fields

    def take(self, token: re.Match[str]) -> int:
        """Start a field at this token if it is a label, and say where to look for the next."""
        if token["label"]:
            if self.is_label(token):
                self.start_field(token["label"], token.start(), token.end())
        elif token["other"]:
            if (start := self.start_of_other_label(token)) is not None:
                self.start_field(token["other"], start, token.end())
        elif token.lastgroup:
            if not self.is_figure_first(token):
                return token.start() + 1
            self.start_field(token.lastgroup, token.start(), token.start())
        elif self.fields and not self.opens_new_field(token.end()):
            return self.bracket_ends.get(token.start(), token.end())
        return token.end()

    def start_field(self, key: str, start: int, value_start: int) -> None:
        self.end_field(start)
        label = self.typed[start:value_start].strip(" *_:=|")
        self.fields.append(Entry(TOPICS.get(key, "prose"), label, key))
        self.value_start = value_start
        self.emphasis = "**" if self.text[start:value_start].count("**") == 1 else ""

    def end_field(self, end: int) -> None:
        if self.fields:
            value = self.text[self.value_start : end].rstrip(_BREAKS + " ")
            self.fields[-1].value = value.removesuffix(self.emphasis)
        else:
            self.heading = self.typed[:end]

    def opens_new_field(self, place: int) -> bool:
        """Brackets hold remarks, `AC 6 (leader AC 4)`, unless they start as `HD 2 (hp 9)` does."""
        token = TOKEN.match(self.text, place)
        if not token or self.topic in ("attacks", "damage", "prose"):
            return False
        topic = TOPICS.get(token["label"] or token.lastgroup or "")
        return topic is not None and all(field.topic != topic for field in self.fields)

    def follows_break(self, place: int) -> bool:
        return self.text[max(0, place - 4) : place].rstrip(" *_").endswith(tuple(_BREAKS))

    def starts_value(self, place: int) -> bool:
        return bool(self.fields) and place == self.value_start

    def is_figure_first(self, token: re.Match[str]) -> bool:
        """In `AC 7 HD 2` the 7 is spoken for, and in `20 HD 2` the label has its own figure."""
        start, end = token.span()
        if self.starts_value(start) or _OWN_FIGURE.match(self.text, end):
            return False
        if self.topic in ("prose", token.lastgroup) or (self.fields and self.text[end:][:1] == ":"):
            return False
        if self.follows_break(start):
            return True
        if token["attacks"] or self.topic in ("attacks", "damage", "aside"):
            return False
        if token["hp"] and not token[0].partition("h")[0].strip().isdecimal():
            # The 3 of `fighter 3, 14 hp` starts no list.
            before = self.text[max(0, start - 20) : start].split()
            word = before[-1] if before else "level"
            if word == "level" or (word.isalpha() if self.fields else find_class(word)):
                return False
        ends_a_sum = self.text.endswith(("+ ", "- ", "to "), 0, start)
        return not ends_a_sum and bool(start or token["hd"])

    def start_of_other_label(self, token: re.Match[str]) -> int | None:
        """Where a `Label:` that we do not know begins, if that is what this is."""
        following = TOKEN.match(self.text, token.end())
        opens_block = bool(following and following["label"] not in (None, "d"))
        if not self.fields:
            return None if opens_block else label_after_name(self.typed, token.start(), token.end())
        if following and not following["colon"] and not _FIGURE.match(self.text, following.end()):
            opens_block = False
        names_an_attack = self.topic in ("attacks", "damage") and _DICE_OR_RANGE.match(
            self.text, token.end()
        )
        if opens_block or names_an_attack or self.starts_value(token.start()):
            return None
        return label_after_value(self.typed, self.value_start, token.start())

    def is_label(self, token: re.Match[str]) -> bool:
        figure = bool(_FIGURE.match(self.text, token.end()))
        if _NO_LABEL.match(self.text, token.start()) or (
            token["label"] == "d" and not self.is_damage(token)
        ):
            return False
        if token["hash"] and (self.fields or figure or token["colon"]):
            return True
        if not self.fields:
            return self.ends_heading(token, figure=figure)
        if self.starts_value(token.start()) and not token["colon"]:
            return figure and (
                self.topic != "aside" or self.fields[-1].label.lower() == "alignment"
            )
        if self.follows_break(token.start()):
            return self.is_parted_label(token, figure=figure)
        return self.is_run_on_label(token, figure=figure)

    def is_capital(self, token: re.Match[str]) -> bool:
        return self.typed[token.start("label")].isupper()

    def is_damage(self, token: re.Match[str]) -> bool:
        """A D is also a die (`d8`), a save against death (`D12`) and Dexterity (`D 15`)."""
        if token["colon"] or _DICE_OR_RANGE.match(self.text, token.end()):
            return True
        return token[0] != "d" and self.topic == "attacks"

    def is_parted_label(self, token: re.Match[str], *, figure: bool) -> bool:
        """After punctuation: the `hp` of `SA poison; hp 5`, but not `SA rage, attack bonus +2`."""
        if token["colon"] or self.is_capital(token):
            return True
        if self.topic == "prose":
            return figure and (len(token["label"]) <= 3 or self.typed.islower())
        return figure or token["label"] not in EVERYDAY_WORDS

    def is_run_on_label(self, token: re.Match[str], *, figure: bool) -> bool:
        """With no punctuation before it: the `AC` of `HD 1 AC 7`, but not of `+1 to AC 7`."""
        start, capital = token.start(), self.is_capital(token)
        everyday = token["label"] in EVERYDAY_WORDS
        if token["colon"]:
            return capital or not everyday
        if _IN_A_SENTENCE.search(self.typed, max(0, start - 9), start):
            return False
        if capital and token["label"] in NO_NAMES:
            return True
        if self.topic == "prose":
            return figure and (capital or (self.typed.islower() and not everyday))
        if figure:
            return capital or not everyday
        return capital and TOPICS[token["label"]] in _OFTEN_IN_WORDS

    def ends_heading(self, token: re.Match[str], *, figure: bool) -> bool:
        """`Living Armor: AC 3` and `10 attack dogs` have names that only look like labels."""
        label = token["label"]
        if token["colon"]:
            following = TOKEN.match(self.text, token.end())
            return figure or not following or following["label"] in (None, "d")
        if TOPICS[label] in ("aside", "prose") and _CODE_OR_GRADE.match(self.typed, token.end()):
            return self.typed[: token.start()].strip().lstrip(string.digits) != ""
        if self.follows_break(token.start()):
            opens_block = self.is_capital(token) and label != "special"
            return figure or opens_block or TOPICS[label] in ("ac", "attacks", "damage")
        if TOPICS[label] == "level":
            return bool(_LEVEL_THEN_BLOCK.match(self.text, token.end()))
        if label in NO_NAMES or _ABBREVIATION_AFTER_NAME.match(self.typed, token.start()):
            return True
        return figure and label not in EVERYDAY_WORDS


_RANK = (
    r"(?:leader|chief|chieftain|boss|king|queen|captain|lieutenant|ser[gj]eant|champion|shaman"
    r"|bodyguard|commander|alpha)s?"
)
_LABEL = r"(?:a?ac|hd|hp|ml|thac[0o]|armou?r class|hit dice|hit points|morale)"
_THEIR_FIGURE = (
    r"(?: \(\d+\))?(?P<link>[ :(*]{1,6})(?:(?:has|have|is|with) )?"
    rf"(?P<figure>(?P<label>{_LABEL})[ :*]{{0,4}}-?\d+|\d+ ?(?P<unit>hp|hd)\b)"
)
_LEADER = re.compile(
    r"(?P<mark>[,;.] | ?\(| (?:with|and|plus|led by) (?=(?:an?|their|one|1) ))\**"
    rf"(?P<who>(?:(?:an?|the|their|one|1) )?(?:(?!with |if )[a-z]+ )?{_RANK}){_THEIR_FIGURE}"
)
_NEXT_CREATURE = re.compile(
    rf"\. \**(?P<who>[a-z]+(?: [a-z]+)?)(?=[ (\d)*]{{0,8}}:){_THEIR_FIGURE}"
)
_NO_CREATURES = {*TOPICS, "combat", "stats", "statistics", "each"}
_SEVERAL = re.compile(r"^(?!1 )\d[\d,d+-]* |\((?!1\))\d[\dd-]*\)")
_LEADERS_FIGURE = re.compile(rf"\b({_LABEL})[ :*]{{0,4}}-?\d")


def without_leader(text: str, remarks: Remarks) -> str:
    """The note names who was left out, and none of their figures, which may be secret."""
    typed = lowered(text)
    if not (other := _leader(typed) or _next_creature(typed)):
        return text
    remarks.note(f"I passed over the figures for {quoted(text[slice(*other.span('who'))])}.")
    return text[: other.start()] + text[_end(other) :]


def _leader(text: str) -> re.Match[str] | None:
    for found in _LEADER.finditer(text):
        before = text[: found.start()]
        if _LEADERS_FIGURE.search(before):
            # Brackets after a figure are a remark on it, which the fields pass over anyway.
            if "(" not in found["mark"] and not _in_a_remark(before):
                return found
        # `Orc, leader: AC 4` and `Orc (leader): AC 4` are the leader's own blocks.
        elif _SEVERAL.search(before) or singular(before) != before:
            return found
    return None


def _in_a_remark(before: str) -> bool:
    bracket = before.rfind("(")
    return bracket > before.rfind(")") and bool(_LEADERS_FIGURE.search(before, 0, bracket))


def _next_creature(text: str) -> re.Match[str] | None:
    own = _LEADERS_FIGURE.search(text)
    others = _NEXT_CREATURE.finditer(text, own.end() if own else len(text))
    return next((other for other in others if other["who"] not in _NO_CREATURES), None)


def _end(other: re.Match[str]) -> int:
    """In `hp 9 each, leader hp 16, ML 8` the troops' own block goes on after the one figure."""
    text, start = other.string, other.start()
    if other[0].lstrip().startswith("("):
        return text.find(")", other.end()) + 1 or len(text)
    last_label = _LEADERS_FIGURE.findall(text, 0, start)[-1:]
    is_exception = last_label == [other["label"] or other["unit"]] and other["link"] == " "
    return other.end() if is_exception and text[start - 1] != ")" else len(text)


_ADVANCED_LABELS = {
    "sz", "magic resistance", "climate/terrain", "activity cycle", "organization", "diet",
}  # fmt: skip
_MORALE_RATING = re.compile(
    r"\d+[ (,]+(?:unreliable|unsteady|average|avg|steady|elite|champion|fanatic|fearless)\b(?! \d)"
)
_ACKS_LABELS = {"dungeon enc", "wilderness enc", "attack throw"}
_SIGNED_MORALE = re.compile(r"(?:[-+][0-4]|0)(?![\d%-])")
_NO_ACKS_ARMOUR = re.compile(r"1[3-9]|[2-9]\d|\d+ ?\[")
THROW = re.compile(r"(?<![\w+-])(-?\d{1,2})\+(?=$|[,;)/]| \(| each| or )")
_BASIC = {
    "ac": r"-?\d+ ?\[",
    "hd": r"[\d+-]+\*",
    "morale": r"\d+ \(?(?:on )?2d6",
    "saves": r"[a-z]{1,2}\d",
}


def is_advanced(fields: list[Entry]) -> bool:
    """AD&D rolls morale on 2d10, so its 11 is middling where B/X's is nearly fearless."""
    rated = any(field.topic == "morale" and _MORALE_RATING.match(field.value) for field in fields)
    return rated or any(field.key in _ADVANCED_LABELS for field in fields)


def is_basic(fields: list[Entry]) -> bool:
    """Only B/X and its kin print two styles of armour, stars, or saves as `F4` or `D12 W13`."""
    signs = ((_BASIC.get(field.subject or field.topic), field.value) for field in fields)
    return any(re.match(sign, value) for sign, value in signs if sign)


def is_acks(fields: list[Entry]) -> bool:
    """ACKS counts armour class up from 0. Its morale is signed, and it hits on a throw of `6+`."""
    if any(field.key in _ACKS_LABELS for field in fields):
        return True
    if any(field.topic == "ac" and _NO_ACKS_ARMOUR.match(field.value) for field in fields):
        return False
    return any(
        (field.topic == "morale" and _SIGNED_MORALE.match(field.value))
        or (field.topic in ("attacks", "bonus") and THROW.search(field.value))
        for field in fields
    )


def morale_on_2d6(on_2d10: int) -> int:
    """The score that holds most nearly as often."""

    def chance(score: int, sides: int) -> float:
        return sum(sum(dice) <= score for dice in product(range(1, sides + 1), repeat=2)) / sides**2

    # On 2d6 a 12 never checks, which only the fearless may claim.
    scores = range(2, 13 if on_2d10 >= 19 else 12)
    return min(scores, key=lambda score: abs(chance(score, 6) - chance(on_2d10, 10)))
