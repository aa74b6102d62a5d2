"""The typed text, which is crossed out as it is read, and the labelled fields that it holds."""

import re
import string
from itertools import islice
from typing import NamedTuple

from bot.dice.notation import TYPOGRAPHY
from bot.dice.parser import NUMBER_WORD
from bot.game.bestiary import fit, is_a_kind
from bot.game.words import singular
from bot.parsing.figures import AND_A_HALF, FRACTION, SUIT_NAMES
from bot.refusal import quoted

# What a letter becomes once it is used, or is known to be left over. `tidy` lets neither be typed.
USED, LEFT = "\0", "\1"
BREAKS = ",;:([|.•·"
EDGES = f" *_)]{BREAKS}{USED}"
MOST_PIECES = 60  # ample for any block, and it bounds the work on a page of prose

JOINT = (
    r"(?:(?:armed |equipped |along )?with|and|plus|or|wearing|wielding|carrying|riding|mounted on"
    r"|(?:led|commanded|accompanied|followed|guarded|ridden) by|including|escorting|guarding|[&+])"
)
RANK = (
    r"(?:leader|chief|chieftain|boss|king|queen|captain|lieutenant|ser[gj]eant|champion|shaman"
    r"|bodyguard|commander|alpha)s?"
)
MISSILE = re.compile(r"(?:bow|\bsling|\bjavelin|\bdart|\barrow)s?\b")
ARMS = re.compile(
    rf"{MISSILE.pattern}|(?:sword|axe|hammer|spear|staff|\b(?:weapon|pike|lance|dagger|club|mace"
    r"|flail|halberd|pole ?-?arm|scimitar|knife|knives|cudgel|morning ?star|whip|trident))s?\b"
)
SUIT = re.compile(rf"\b(?:{'|'.join(SUIT_NAMES)})(?:mail)?\b|\b(?:mail|armou?r)\b")
KIT = re.compile(rf"{ARMS.pattern}|{SUIT.pattern}|\b(?:shield|helm|helmet)s?\b")
WEAPON = re.compile(
    rf"{ARMS.pattern}|\b(?:damage|dmg|each|bite|claw|fist|slam|sting|horn|gore|touch|tentacle"
    r"|tail|hoo[fv]|kick|beak|talon|tusk|pincer|punch|butt)"
)
FIGURE = re.compile(
    rf"{LEFT}|(?:[\d½¼¾⅓⅛¹²³]|\b(?!one\b)(?:{NUMBER_WORD}|dozen|hundred|thousand)\b)"
    r"(?![ -]?handed)"
)
FULL_STOP = re.compile(r"(?<!vs)\. ")
WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")

_PLAIN = TYPOGRAPHY | str.maketrans(string.ascii_uppercase + "×", string.ascii_lowercase + "x")
# Text from a scanned book has the letter l for the digit: `ld6`, `HD 3 + l`.
_SCANNED_ONE = re.compile(r"\bl(?=d\d|-\d)|(?:(?<=\d[-+])|(?<=\d [-+] ))l\b")
_BRACKET = re.compile(r"[(\[\])]")
_UNUSED = re.compile(f"[^{USED}]+")
_JOINED = re.compile(rf"(?:^| ){JOINT} (?:(?:an?|the|their|some) )?")
_A_LEADER = re.compile(rf"\b(?:led by|riding)\b|^(?:(?:an?|the|their|one) )?(?:\w+ )?{RANK}$")


def bracket_ends(text: str) -> dict[int, int]:
    """Where each bracket ends, by where it starts. One that is never closed has no entry."""
    opened, ends = [], {}
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened:
            ends[opened.pop()] = bracket.end()
    return ends


def without_brackets(text: str) -> str:
    """With a `_` for each letter inside them, so that places in it stay the same."""
    for start, end in bracket_ends(text).items():
        text = text[: start + 1] + "_" * (end - start - 2) + text[end - 1 :]
    return text


class Page:
    """One kind's text. Whatever reads a figure crosses it out, so none can be lost unnoticed."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = _SCANNED_ONE.sub("1", typed.translate(_PLAIN))
        self.notes: list[str] = []
        self.ignored: list[tuple[int, str]] = []

    def unread(self) -> list["Span"]:
        runs = (Span(self, *run.span()).trimmed() for run in _UNUSED.finditer(self.text))
        return [run for run in runs if run.text]

    def remainder(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """What is left over, as it was typed, and the names of whatever else was not used."""
        left_over = []
        for run in self.unread():
            if FIGURE.search(run.text) or _may_be_a_creature(run.text):
                # The `-12` of `5-12` means little without the rest of its word.
                glue = "" if self.typed[run.start] in ",;. " else "0123456789d+-–*"
                run.start = len(self.typed[: run.start].rstrip(glue))
                left_over.append(run.words)
            elif WORD.search(_JOINED.sub("", f"{run.text} ")):
                run.ignore()
        return tuple(left_over), tuple(dict.fromkeys(name for _, name in sorted(self.ignored)))


def _may_be_a_creature(text: str) -> bool:
    """`and spears` is only equipment, but `and Franz` or `wolves` may be someone else."""
    first, *joined = _JOINED.split(text)
    if not first and not text.startswith(("or ", "+")):
        return not all(map(KIT.search, joined))
    parts = [first.removeprefix("a ").removeprefix("an "), *joined]
    return bool(_A_LEADER.search(text)) or any(map(is_a_kind, parts))


class Span:
    """A stretch of a page. Places that are given to its methods count from its start."""

    def __init__(self, page: Page, start: int, end: int) -> None:
        self.page, self.start, self.end = page, start, max(start, end)

    @property
    def text(self) -> str:
        return self.page.text[self.start : self.end]

    @property
    def typed(self) -> str:
        return self.page.typed[self.start : self.end]

    @property
    def words(self) -> str:
        """As typed, and fit to be quoted."""
        typed = self.typed.lstrip(" ,;:.*|").rstrip(" ,;:.*|([=")
        unclosed = typed.count("(") - typed.count(")")
        return typed.removesuffix(")") if unclosed < 0 else typed + ")" * unclosed

    def part(self, start: int, end: int | None = None) -> "Span":
        return Span(self.page, self.start + start, self.end if end is None else self.start + end)

    def to(self, last: "Span") -> "Span":
        return Span(self.page, self.start, last.end)

    def trimmed(self, edges: str = EDGES) -> "Span":
        return self.part(
            len(self.text) - len(self.text.lstrip(edges)), len(self.text.rstrip(edges))
        )

    def split(self, joint: re.Pattern[str], *, in_brackets: bool = False) -> list["Span"]:
        """The pieces between the joints. A joint in brackets counts only if that is asked for."""
        text = self.text if in_brackets else without_brackets(self.text)
        joints = islice(joint.finditer(text), MOST_PIECES)
        places = [0, *(place for one in joints for place in one.span()), len(text)]
        pieces = map(self.part, places[::2], places[1::2])
        return [piece.trimmed(f" .*{USED}") for piece in pieces if piece.text.strip(EDGES)]

    def write(self, text: str) -> None:
        self.page.text = self.page.text[: self.start] + text + self.page.text[self.end :]

    def use(self) -> None:
        """What is already known to be left over stays so."""
        self.write(LEFT.join(USED * len(piece) for piece in self.text.split(LEFT)))

    def leave(self) -> None:
        self.write(LEFT * (self.end - self.start))

    def ignore(self, name: str = "") -> None:
        """The reply will list it as not used, by this name or else by its words."""
        if name or self.text.strip(EDGES + LEFT):
            self.page.ignored.append((self.start, name or quoted(self.trimmed().words)))
        self.use()

    def advance(self, length: int) -> None:
        self.part(0, length).use()
        self.start += length

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Use what matches at the start, and move on past it."""
        if found := pattern.match(self.text):
            self.advance(found.end())
        return found


LABELS = {
    "ac": "ac, a.c, armor class, armour class, armor, armour",
    "aac": "aac, ascending ac",
    "dac": "dac, descending ac",
    "hd": "hd, h.d, hit dice, hit die, hitdice, level/hit dice",
    "level": "level, lvl, lv",
    "class": "class",
    "hp": "hp, hps, h.p, hit points, hit point, hit-points, htk",
    "attacks": "at, att, atts, atk, atks, attk, attack, attacks, attack(s), no. of attacks, "
    "no.of attacks, no of attacks, no. attacks, number of attacks, number attacks, of attacks",
    "damage": "d, da, dg, dm, dam, dmg, damage, damage/attack, damage/attacks, "
    "damage per attack, attack/damage",
    "thac0": "thac0, thaco, thacø, thac 0, th, to hit ac 0, to hit ac0",
    "bonus": "ab, bab, bhb, attack bonus, atk bonus, hit bonus, to hit, to-hit, attack throw",
    "morale": "ml, mor, mrl, moral, morale",
    "saves": "sv, sav, save, saves, save as, saves as, saving throw, saving throws",
    "xp": "xp, x.p, exp, xpv, xp value, experience, cl/xp, level/xp, level/x.p, level/xp value, "
    "level/x.p. value, challenge level/xp, hde/xp",
    "move": "mv, move, movement, speed",
    "appearing": "na, enc, no. enc, no. app, no. appearing, no appearing, number appearing, "
    "no. encountered, number encountered, appearing, app, encounters, dungeon enc",
    "spells": "spells, spells memorized, spells memorised, spells prepared, spell, 1st, 1st level",
    "special": "sa, sp, special, special attack, special attacks, special abilities",
    "defence": "sd, sq, special defense, special defenses, special defence, special defences",
    "notes": "notes",
    # The manual lists these two. The first runs to a comma, and the second to a semicolon.
    "ignored": "al, align, alignment, sz, size, int, intelligence, mr, magic resistance, init, "
    "initiative",
    "ignored list": "equipment, gear, possessions, tt, treasure, treasure type, hoard, "
    "hoard class, hc, % in lair, in lair, lair probability, frequency, climate/terrain, climate, "
    "organization, activity cycle, diet, psionic ability, attack/defense modes, wilderness enc, "
    "type, monster type, vision, senses, habitat, terrain, languages",
}
TOPICS = {label: topic for topic, labels in LABELS.items() for label in labels.split(", ")}
# These may run to a sentence, in which a word such as `damage` is no label.
PROSE = {"special", "defence", "notes", "spells", "appearing", "class", "ignored list", "other"}
ASIDES = {"saves", "xp", "move", "ignored"}

# These turn up in names and sentences too, so a number after one does not make it a label.
_EVERYDAY = {"at", "da", "th", "level", "lv", "lvl", "to hit", "to-hit", "size", "special"}
_ONLY_WITH_A_COLON = {
    "class", "spell", "1st", "1st level", "type", "monster type", "vision", "senses", "habitat",
    "terrain", "languages",
}  # fmt: skip
_NEVER_IN_A_NAME = {"frequency", "alignment", "treasure type", "special attacks", "save as"}

HIT_POINTS = r" ?(?:hps?|hit points?|h\.p)\b"
HIT_DICE = (
    rf"(?:{FRACTION}|(?<!^)\d{AND_A_HALF}|\d{{1,3}})(?: ?[-+] ?\d{{1,3}})?"
    r"\*{0,4}[ -]?(?:hd|hit dic?e)\b"
)
# `2 Hit Dice`, `14, 11, 9 hp`, `2 claw attacks`. Each group is named for its topic.
_FIGURE_FIRST = (
    rf"(?P<hd>{HIT_DICE})"
    r"|(?P<hp>(?!(?<=\d,)\d{3})(?:\d{0,3}d\d{1,3}(?:[-+]\d{1,3})?"
    rf"|(?:\d{{1,5}}+(?:,? and |, ?|/)){{0,60}}+\d{{1,5}}){HIT_POINTS}(?! ?(?:/ ?|per |a )[rt]))"
    r"|(?P<xp>\d[\d,]{0,8} ?xp(?=$|[,;.)]| each))"
    r"|(?P<attacks>\d{1,2} (?:[a-z]+ ){0,3}attacks?\b)"
    r"|(?P<ac>-?\d{1,2} ac(?=$|[,;)]))"
    r"|(?P<morale>\d{1,2} (?:ml|morale)(?=$|[,;)]))"
)
_TOKEN = re.compile(
    rf"[(\[]|(?<![\w'’@+])(?:(?<![/-])(?=[-\dd½¼])(?:{_FIGURE_FIRST})"
    r"|[*_]{0,2}(?P<hash># ?)?"
    rf"(?P<label>{'|'.join(map(re.escape, sorted(TOPICS, key=len, reverse=True)))})"
    r"(?![^\W\d_]|['’]|-[a-z])\.?[*_]{0,2}(?P<colon> ?[:=])?[*_]{0,2}[ |]*"
    r"|(?<![/-])(?P<other>[a-z][a-z/-]{1,20})[*_]{0,2}:[*_]{0,2} ?)"
)
_STARTS_A_FIGURE = re.compile(r"[-+]? ?[\d½¼]|d\d")
_OWN_FIGURE = re.compile(r"[*_]{0,2}(?: ?[:=])?[*_]{0,2} ?(?:[½¼]|\d+(?![\dd]| ?hp))")
_OWN_COUNT = re.compile(r" ?:| ?\d+(?![\dd-])")
_AFTER_A_FIGURE = re.compile(r"\d,? $")
_AFTER_A_D = re.compile(r"\d+ ?- ?\d|\d*d\d|by |special")
# What follows `Size`, `Save` or `Int` where it is a label, and not a word of the name.
_CODE_OR_GRADE = re.compile(
    r"(?!AC|HD|HP|ML)[A-Z]{1,2}\d{0,2}\b|(?i:tiny|small|medium|large|huge|non|semi|animal|low|avg"
    r"|average|very|high|lawful|neutral|chaotic|none|nil|[a-z]\d{1,2}|[a-z](?=[,;]| ac| hd))\b"
)
_IN_A_SENTENCE = re.compile(r"\b(?:to|vs\.?|against|of|as|has|have|is|an?|the|their|its|or) $")
# `save or die`, the male dwarf of `dm F5`, and the last of five saves.
_NO_LABEL = re.compile(
    r"sav(?:e|ing throw) (?:or|vs|versus|against|at|for|to|with)\b|spells:? \d+(?:$|[,;.)]| \()"
    r"|dm (?!d\d)[a-z/]{1,7} ?\d+(?![\dd-])"
)
_DASH_FOR_COLON = re.compile(r"(?:hd|dice|ml|morale) (- )\d|\bac-\d.{0,40}\bhd(-)\d")
_WORDS_OF_A_LABEL = re.compile(r"\b[A-Z][a-z]+ (?:[A-Za-z]+ )?$")

_SCORE = r"\**:?\** ?[-+]?\d{1,2}(?:/\d\d)?(?![\dd]|-\d)(?: \([-+]?\d\))?"
_ABILITIES = re.compile(
    rf"\b(?:s{_SCORE}(?:[,;]? \**(?:[dciwx]|c[hno]){_SCORE}){{2,5}}"
    rf"|(?<!of )(?:str|wis|dex|con|cha){_SCORE}(?:[,;]? int{_SCORE})?)"
)
_COUNTED = re.compile(
    rf"(?:(?<![\w+/-])(?:\d*d\d+(?:[-+]\d+)?|\d+(?:-\d+)?|{NUMBER_WORD})(?: x)?"
    rf"|(?:[,;(] ?|(?<= ){JOINT} )an?) (?=((?:[a-z'-]+ ?){{1,3}})(\(?\d*d\d)?)"
)


class Field(NamedTuple):
    """The `label` is empty where the figure came first, as in `2 HD`."""

    topic: str
    label: Span
    value: Span


def fields_of(page: Page) -> list[Field]:
    """In their order. Ability scores are crossed out first, since `D 15` looks like damage."""
    page.text = _ABILITIES.sub(lambda scores: USED * len(scores[0]), page.text)
    return _Scanner(page).scan()


def leave_second_creatures(page: Page, start: int, fields: list[Field]) -> None:
    """Counted kinds from `start` on, which a field might otherwise take for its own words."""
    values = {field.value.start for field in fields if field.topic not in {"ignored", *PROSE}}
    for found in islice(_COUNTED.finditer(page.text, start), MOST_PIECES):
        words = found[1].split()
        name = next(filter(is_a_kind, (" ".join(words[:length]) for length in (3, 2, 1))), "")
        # `2 snakes (1d4)` and `2 wolf claws` are attacks.
        is_a_limb = singular(name) == name and WEAPON.search(" ".join(words[1:2]))
        is_an_attack = is_a_limb or (found[2] and not fit(name).exact)
        if name and not (found[0][0].isdecimal() and (found.start() in values or is_an_attack)):
            Span(page, found.start(), found.end() + len(name)).trimmed().leave()


class _Scanner:
    """Finds what looks like a label, and judges by its surroundings whether it is one."""

    def __init__(self, page: Page) -> None:
        self.page, self.typed, self.text = page, page.typed, page.text
        self.bracket_ends = bracket_ends(self.text)
        self.open_until = [len(self.text)]
        self.fields: list[Field] = []
        self.topic, self.value_start = "", -1

    def scan(self) -> list[Field]:
        place = 0
        while token := _TOKEN.search(self.text, place):
            if len(self.fields) == MOST_PIECES:
                Span(self.page, token.start(), len(self.text)).leave()
                break
            place = self.take(token)
        dash = _DASH_FOR_COLON.search(self.text)
        for _, label, value in self.fields:
            text = value.text.rstrip(f"{BREAKS} {USED}")
            value.end = value.start + len(text.removesuffix("**" * (label.text.count("**") == 1)))
            if dash and text.startswith(dash[1] or dash[2]):
                label.end = value.start = value.start + len(dash[1] or dash[2])
        return self.fields

    def take(self, token: re.Match[str]) -> int:
        """Start a field at this token if it is a label, and say where to look for the next."""
        start, end = token.span()
        if token["label"] and self.is_label(token):
            self.start_field(TOPICS[token["label"]], start, end)
        elif token["other"] and self.is_unknown_label(token):
            words = _WORDS_OF_A_LABEL.search(
                self.typed, max(self.value_start + 1, start - 40), start
            )
            self.start_field("other", words.start() if words else start, end)
        elif token.lastgroup in LABELS:
            if not self.is_figure_first(token):
                return start + 1
            self.start_field(token.lastgroup, start, start)
        elif start in self.bracket_ends:
            if self.fields and not self.opens_new_field(end):
                return self.bracket_ends[start]
            self.open_until.append(self.bracket_ends[start] - 1)
        return end

    def start_field(self, topic: str, start: int, value_start: int) -> None:
        """It runs to the next one, or to the end of the bracket that it is in."""
        for last in self.fields[-1:]:
            last.value.end = min(last.value.end, start)
        while self.open_until[-1] < start:
            self.open_until.pop()
        self.topic, self.value_start = topic, value_start
        value = Span(self.page, value_start, self.open_until[-1])
        self.fields.append(Field(topic, Span(self.page, start, value_start), value))

    def opens_new_field(self, place: int) -> bool:
        """Brackets hold remarks, `AC 6 (leader AC 4)`, unless they start as `HD 2 (hp 9)` does."""
        token = self.topic not in {"attacks", "damage", *PROSE} and _TOKEN.match(self.text, place)
        topic = TOPICS.get(token["label"] or token.lastgroup or "") if token else None
        return topic is not None and all(field.topic != topic for field in self.fields)

    def follows_break(self, place: int) -> bool:
        return self.text[max(0, place - 4) : place].rstrip(" *_").endswith(tuple(BREAKS + USED))

    def is_figure_first(self, token: re.Match[str]) -> bool:
        """In `AC 7 HD 2` the 7 is spoken for, and in `20 HD 2` the label has its own figure."""
        start, end = token.span()
        is_taken = start == self.value_start or self.topic in {token.lastgroup, *PROSE}
        before = self.text[max(0, start - 6) : start]
        # These have only one figure, so the 3 of `HD 2 3 attacks 1-3` is not theirs.
        if (
            token["attacks"]
            and self.topic in ("ac", "hd", "morale")
            and _AFTER_A_FIGURE.search(before)
        ):
            return not is_taken and not _OWN_COUNT.match(self.text, end)
        has_a_colon = self.fields and self.text[end:][:1] == ":"
        if is_taken or has_a_colon or _OWN_FIGURE.match(self.text, end):
            return False
        # The 3 of `fighter 3, 14 hp` starts no list, and the 1 of `4 + 1 HD` is no Hit Die.
        is_a_level = "," in token[0] and before[-2:-1].isalpha() and not before.endswith("with ")
        runs_on = token["attacks"] or self.topic in {"attacks", "damage", *ASIDES} or is_a_level
        ends_a_sum = before.endswith(("+ ", "- ", "to ")) or not (start or token["hd"])
        return self.follows_break(start) or not (runs_on or ends_a_sum)

    def is_unknown_label(self, token: re.Match[str]) -> bool:
        """Not the `bite: 1d6` among the attacks, nor the `Fly: 60'` of their movement."""
        is_a_word = self.typed[token.start()].islower() and not self.typed.islower()
        is_own = is_a_word or _STARTS_A_FIGURE.match(self.text, token.end())
        if is_own and self.topic in ("attacks", "damage", "saves", "move"):
            return "." in self.text[token.start() - 12 : token.start()]
        return bool(self.fields) and token.start() != self.value_start

    def is_label(self, token: re.Match[str]) -> bool:
        (start, end), label, topic = token.span(), token["label"], TOPICS[token["label"]]
        figure = bool(_STARTS_A_FIGURE.match(self.text, end))
        # A D is also a die (`d8`), a save against death (`D12`) and Dexterity (`D 15`).
        is_damage = _AFTER_A_D.match(self.text, end) or (
            token[0] != "d" and self.topic == "attacks"
        )
        is_a_letter = label == "d" and (
            start == self.value_start or not (token["colon"] or is_damage)
        )
        goes_on = topic == self.topic == "hp" or (self.topic == "spells" and topic == "level")
        if is_a_letter or goes_on or _NO_LABEL.match(self.text, start):
            return False
        if token["colon"] or (token["hash"] and (self.fields or figure)):
            # `Living Armor: AC 3` has a name that only looks like a label.
            following = _TOKEN.match(self.text, end)
            is_a_name = following and following["label"] not in (None, "d") and topic not in PROSE
            return bool(self.fields or not is_a_name)
        if label in _ONLY_WITH_A_COLON or start == self.value_start:
            return figure and start == self.value_start and self.topic not in ASIDES
        return self.ends_field(token, figure) if self.fields else self.ends_heading(token, figure)

    def ends_field(self, token: re.Match[str], figure: bool) -> bool:
        """The `hp` of `SA poison; hp 5` does, but not the `AC` of `+1 to AC 7`."""
        start, label = token.start(), token["label"]
        capital, parted = self.typed[token.start("label")].isupper(), self.follows_break(start)
        if not parted and _IN_A_SENTENCE.search(self.typed, max(0, start - 9), start):
            return False
        if self.topic not in PROSE:
            return (figure and (capital or parted)) or (
                (figure or parted or capital) and (label not in _EVERYDAY or (capital and parted))
            )
        if capital:
            return figure or (parted and TOPICS[label] != "ac") or label in _NEVER_IN_A_NAME
        is_short = len(label) <= 3 and parted
        return figure and (is_short or (self.typed.islower() and label not in _EVERYDAY))

    def ends_heading(self, token: re.Match[str], figure: bool) -> bool:
        """`10 attack dogs` and `2 level 3 clerics` have names that only look like labels."""
        (start, end), label, topic = token.span(), token["label"], TOPICS[token["label"]]
        if topic in ASIDES | PROSE and _CODE_OR_GRADE.match(self.typed, end):
            return bool(WORD.search(self.text, 0, start))
        if self.follows_break(start):
            capital = self.typed[token.start("label")].isupper() and label != "special"
            return figure or capital or topic in ("ac", "hp", "attacks", "damage", "spells")
        if topic == "level":
            return figure and not self.text[end + 2 :].lstrip()[:4].isalpha()
        return label in _NEVER_IN_A_NAME or (figure and label not in _EVERYDAY)
