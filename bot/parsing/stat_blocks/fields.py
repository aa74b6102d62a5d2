"""A stat block's figures, read from its labelled fields and then from what has no label."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from typing import TypeVar

from bot.dice.notation import MOST_CHARACTERS, TYPOGRAPHY
from bot.dice.parser import NUMBER_WORD, number_of
from bot.game import limits
from bot.game.classes import CharacterClass, Levels
from bot.game.creature import HitDice
from bot.game.editions import BX_PERILS, class_saves, class_thac0
from bot.game.settings import Settings
from bot.game.words import singular
from bot.parsing import figures
from bot.parsing.classes import find_class, find_class_and_level, read_classes
from bot.parsing.figures import AND_A_HALF, FRACTION, find_worn
from bot.parsing.stat_blocks import attacks, entries
from bot.parsing.stat_blocks.attacks import DICE, Routine, Special, find_damage, set_apart
from bot.parsing.stat_blocks.entries import FIGURE, HIT_POINTS, JOINT, WORD, Field, Page, Span
from bot.refusal import RefusalError, quoted

Figure = TypeVar("Figure")

MEAN_HIT_DIE = 4.5
MOST_STARS = 20
MOST_INCHES = 48

_WHOLE = r"\d{1,9}(?![\d%½]|\.\d|d\d)"
_NUMBER = re.compile(rf"[-+]?{_WHOLE}")
_ARMOUR = re.compile(
    rf"(?P<first>[-+]? ?{_WHOLE})\**"
    r"(?: ?(?P<bracket>[\[(/]) ?(?:[ad]ac:? ?)?(?P<second>[-+]?\d+)\** ?(?:[\])]|(?=[,;]|$)))?"
)
_HIT_DICE = re.compile(
    rf"((?:{FRACTION}|\d+(?:{AND_A_HALF}|d(?:4|6|8|10|12))?)(?![\d½]|\.\d|d\d)\**"
    r"(?: ?\+ ?\d+(?!\d|d\d| to hit)| ?- ?[12](?![\dd]))?)\**(?:d\b|[ -]?(?:hd|hit dic?e)\b)?"
)
_POINTS_AS_DICE = re.compile(
    rf"(?P<low>\d{{1,4}})?(?: ?(?P<sign>-|to|d) ?(?P<high>\d{{1,4}}))?(?<=\d){HIT_POINTS}"
)
_ROLLED_POINTS = re.compile(
    rf"(?:(?P<hd>\d\d?d8(?:\+\d\d?|-1)?|1d4)(?![\d+-])|\d*d\d+(?: ?[-+] ?\d+)?)(?:{HIT_POINTS})?"
    r"(?: each)?(?: \((?P<mean>\d{1,9})\))?"
)
_LIST_IN_BRACKETS = re.compile(r" \(\d+(?:, ?\d+)+\)")
# One of a list, with what parts it from the one before, which may be boxes for the GM to tick.
_POINTS = re.compile(
    r"(?P<joint>(?:[ ,;:/|(&☐-☒■-▣○●◯◻-◾❏-❒⬜\uf06f\uf0a8]|-(?=\d+-|\d+$)|\[ ?\]|\bo+\b|and\b|hp"
    rf"|#\d\d?[:=])++)?(?P<points>\d{{1,9}})(?![\d%½'’+]|\.\d|d\d)(?:{HIT_POINTS})?"
    r"(?: ?\(x ?(?P<times>\d{1,3})\)|\((?P<again>\d{1,3})\)| ?(?P<sign>[x@]) ?(?P<by>\d{1,3})\b)?"
    rf"(?:{HIT_POINTS})?(?: \({entries.RANK}\))?(?: (?:each|ea|apiece|respectively)\b)?"
    r"(?: o+\b)*(?(joint)(?=$|\W\W|\W$|[^\w ]| \d| and| hp))"
)
_SAVE = r"([1-9]|[12]\d|30)(?![\dd%])\+?"
# Some books call wands rays, and paralysis hold. Some games have one save for every peril.
_SAVES = re.compile(
    r"[ ,;/|]{0,3}".join(rf"{one}[a-z]*:? ?{_SAVE}" for one in ("d", "[wr]", "[ph]", "b", "s"))
    + rf"|{'[ ,/]{1,3}'.join([_SAVE] * 5)}|{_SAVE}(?=$|[,;.)]| \()"
)
_AS_A_CLASS = re.compile(
    r"(?:as:? )?(?:an? )?(\d+\w\w[ -]level [a-z-]+|[a-z][a-z .-]{0,20}?[ :]{0,2}\d{1,2}\b"
    r"|(?:0(?:[ -]level)? )?[a-z]+(?: (?:hu)?man)?)(?![ ,]+[a-z] ?\d)"
)
# `CL/XP 3/60` has a challenge level first.
_XP = re.compile(
    r"(?:(?:[ivxab]+|[<\d+]{1,3}) ?/ ?)?(\d{1,3}(?:,\d{3}){1,2}(?!\d)|\d{1,9}(?![\dd]|\.\d))"
    r"(?: ?xp\b)?(?: (?:each|ea|apiece)\b)?"
)
_FOR_EACH_POINT = re.compile(r" ?\+ ?\d+ ?(?:/|per) ?hp")
_MORALE = re.compile(
    rf"(?P<rating>[a-z]+\.? \(?)?(?P<score>{_WHOLE})(?! %)(?P<to> ?- ?\d+)?(?(rating)\)?)"
    r"(?P<basic> \(?(?:on )?2d6\)?)?(?P<grade> \((?:unsteady|average|steady|elite|fearless)\))?"
)
_APPEARING = re.compile(r"(?:0 \(|[a-z ]+\()?([1-9]\d*d\d+(?:[-+x]\d+)?|[1-9]\d*(?:-\d+)?)\)?")
_FEET = r"(?:['’\u2032](?!['’])| ?ft\b\.?| feet)"
_INCHES = r"[\"”\u2033]|['’]{2}"
_SPEED = re.compile(
    r"[ ,;(]*(?P<slash>//?|[*@])? ?(?P<before>(?:[a-z]+[.:]? ){0,2})(?P<speed>\d{1,3})"
    rf"(?![\dd%]|-\d)(?P<unit>(?P<feet>{_FEET})|{_INCHES})?"
    rf"(?: ?\((?P<inner>\d{{1,3}})(?(unit)(?:{_FEET}|{_INCHES}))\))?(?: feet)?"
    r"(?P<after> \(?(?:fly|swim|burrow|climb|glid|in web)[a-z]*\b(?!:? \d)\)?| \([a-e]\))?\)?"
)
_WAYS = ("fl", "glid", "run", "walk", "land", "human")
_OTHER_WAYS = ("sw", "b", "cl", "web", "wb", "in web", "jp", "unarmo")
_SPELL = re.compile(
    r"(?:(?:\d(?:st|nd|rd|th)(?:[ -]level)?|(?:level|lvl?) ?\d|\d(?= ?:))\**(?: ?[:-]| )[* ]*)?"
    rf"(?:(?P<times>\d\d?|{NUMBER_WORD}) ?x )?"
    r"(?P<name>[a-z][a-z'’ /-]{0,40}?(?: \d\d['’](?: r\w*)?)?)\**"
    r"(?: ?\(?x ?(?P<again>\d\d?)\)?| \((?P<more>\d)\))?"
)
_REMARK = re.compile(r"[ *†‡]*(\([^()]*\)|\[[^\[\]]*\])")
_THROW = re.compile(r"(?<![\w+-])(-?1?\d|20)\+(?=$|[,;)/]| \(| each| or )")
_TO_HIT = re.compile(r"(?:[-+]\d\d?|\d)(?![\dd])(?: to hit| ab| attack)?")
_RESTATED = re.compile(r"[-+]?\d\d?|[a-z]{1,2}|[a-z-]+ ?\d\d?")
# The commas of `immune to fire, cold and sleep` part nothing.
_ONE_OF_A_LIST = rf" (?:{'|'.join(attacks.ELEMENTS)}|charm|hold|sleep)(?:$|[,;.]| and| or)"
_PIECES = re.compile(rf"[;|•·]|,(?!{_ONE_OF_A_LIST})|\. |: | - ")
_SPELL_BREAKS = re.compile(r"[,;|•·]|\. |\band\b| (?=\d(?:st|nd|rd|th)\b|level \d)")
_PHRASES = re.compile(rf"{_PIECES.pattern}|[()]")
JOINED = re.compile(rf"\b(?:{JOINT}|an?|as)\b")
_ENDS_A_LIST = re.compile(r"[;|•·]|\. (?!\d)")
_KIT_PIECES = re.compile(rf"[,;()]|\b{JOINT}\b|\bin\b|&")
# A comma may part two powers, but the `save or die` after one is part of it.
_CLAUSES = re.compile(rf";|,(?!\d|{_ONE_OF_A_LIST}| (?:save|death|die|[-+]\d to save|and |or ))")
_NOTHING = {"nil", "none", "no", "n/a", "-", "--", "see below", "see text", "standard", "†", "‡"}

# Alignment, and people and sex: `hef` is a half-elf and female.
WHO = re.compile(
    r"\b(?:[lnc][gne]|n|lawful|neutral|chaotic|good|evil|(?:fe)?male|(?:h[aefo]?|[edg])[mf]"
    r"|(?<=level )(?:human|half-\w+|elven|dwarven)|human(?= \w+ \d))(?: |$)"
)
_BARE_SAVES = re.compile(r"\bd ?\d+,? w ?\d")

_ADVANCED_LABELS = {"sz", "magic resistance", "climate/terrain", "organization", "diet"}
_ACKS_LABELS = {"dungeon enc", "wilderness enc", "attack throw"}


def find_levels(text: str) -> Levels | None:
    """`I 9` is Intelligence, and no illusionist. `d8` is a die, and no dwarf."""
    if len(text) > MOST_CHARACTERS or not FIGURE.search(text):
        return {"normal-human": 0} if text == "nm" else None
    typed = singular(WHO.sub("", text).strip(" .*()"))
    if typed[:2] in ("s ", "i ", "w ", "d ", "c ", "a ") or DICE.search(typed):
        return None
    if known := find_class_and_level(typed):
        return dict([known])
    with suppress(RefusalError):
        classes = read_classes(typed)
        if None not in classes.values():
            return {name: level or 0 for name, level in classes.items()}
    return None


def _tells_of_a_power(text: str) -> bool:
    starts = ("regen", "undead", "immun", "unharmed", "breath", "gaze")
    is_named = any(word.startswith(starts) for word in WORD.findall(text))
    return is_named or bool(attacks.ONLY_HARMED.search(text))


def take_hit_dice(value: Span) -> HitDice | None:
    """Of a range or a choice, such as `5-12` or `3/4/5`, only the first."""
    found = value.take(_HIT_DICE)
    return found and figures.read_hit_dice(found[1])


def morale_on_2d6(on_2d10: int) -> int:
    """The score that holds most nearly as often."""

    def chance(score: int, sides: int) -> float:
        return sum(sum(dice) <= score for dice in product(range(1, sides + 1), repeat=2)) / sides**2

    # On 2d6 a 12 never checks, which only the fearless may claim.
    scores = range(2, 13 if on_2d10 >= 19 else 12)
    return min(scores, key=lambda score: abs(chance(score, 6) - chance(on_2d10, 10)))


class StatBlock:
    """What the text gave. The labelled fields are read at once, and the rest after the name."""

    def __init__(self, page: Page, fields: list[Field], settings: Settings) -> None:
        self.page, self.settings = page, settings
        self.fields = _one_of_each(fields)
        self.specials, self.bonuses, self.spells = list[Special](), list[Span](), list[str]()
        self.classes: Levels = {}
        self.saves_as: tuple[CharacterClass, int] | None = None
        self.stars, self.appearing, self.is_a_person = 0, "", False
        self.points = list[int](), list[int]()
        self.labels = {field.label.words.lower() for field in fields}
        self.texts = defaultdict(str, {one.topic: one.value.text for one in self.fields.values()})
        self.is_acks = self.looks_like_acks()
        for field in fields:
            self.read_prose(field)
        armours = (self.read(topic, self.read_armour) for topic in ("dac", "ac", "aac"))
        self.ac = next(iter([ac for ac in armours if ac is not None]), None)
        self.morale = self.read("morale", self.read_morale)
        self.hd = self.read("hd", self.read_hit_dice)
        self.level = self.read("level", self.read_level)
        self.read("hp", self.read_hit_points)
        self.thac0 = self.read("thac0", self.read_thac0)
        self.read("bonus", self.read_bonus)
        self.saves = self.read("saves", self.read_saves)
        self.xp = self.read("xp", self.read_xp)
        self.move = self.read("move", self.read_move)

    @property
    def has_figures(self) -> bool:
        return bool(self.fields.keys() - {"appearing"} or self.classes or self.routine.attacks)

    def looks_like_acks(self) -> bool:
        """ACKS counts armour class up from 0. Its morale is signed, and it hits on `6+`."""
        armour, morale = _NUMBER.match(self.texts["ac"]), _NUMBER.match(self.texts["morale"])
        is_signed = morale and morale[0][0] in "-+0" and abs(int(morale[0])) <= 4
        may_be = armour and int(armour[0]) <= 12 and "[" not in self.texts["ac"]
        has_marks = may_be and (is_signed or _THROW.search(self.texts["attacks"]))
        return bool(has_marks or self.labels & _ACKS_LABELS)

    def read(self, topic: str, reader: Callable[[Span], Figure | None]) -> Figure | None:
        """A bracket after the figure is a remark on it, and is never read as anything else."""
        if topic not in self.fields:
            return None
        _, label, value = self.fields[topic]
        self.topic = topic
        figure = reader(value)
        if value.start == label.end:
            unread = label.to([*value.split(_PIECES), value][0])
            (unread.leave if FIGURE.search(unread.text[len(label.text) :]) else unread.ignore)()
            return None
        label.use()
        while found := _REMARK.match(value.text):
            self.read_remark(value.part(*found.span(1)))
            value.start += found.end()
        return figure

    def read_remark(self, remark: Span) -> None:
        """After AC, morale and saves it may hold another score, such as `(9 with leader)`."""
        words, topic = remark.text[1:-1], self.topic
        numbers = len(_NUMBER.findall(words)) if topic.endswith(("ac", "morale", "saves")) else 0
        # `THAC0 17 [+2]` and `S16 (F2)` say one thing in two ways.
        is_restated = topic in ("thac0", "saves") and _RESTATED.fullmatch(words)
        if topic == "hd" and words[:1] in "+-" and _TO_HIT.fullmatch(words):
            self.bonuses.append(remark)
        elif find_worn(words, self.settings) is not None or is_restated:
            remark.use()
        elif not FIGURE.search(words) or (numbers == 1 and not DICE.search(words)):
            remark.ignore()
        elif not (topic == "hd" and find_levels(words)):
            remark.leave()

    def read_prose(self, field: Field) -> None:
        topic, label, value = field
        if topic in ("special", "defence", "notes"):
            self.read_specials(field)
        elif topic == "other":
            self.specials.append(
                set_apart(label.to(value), is_an_attack=False, may_go_unused=False)
            )
        elif topic == "spells":
            label.use()
            for piece in value.split(_SPELL_BREAKS):
                self.read_spell(piece)
        elif topic in ("ignored", "ignored list", "appearing"):
            if topic == "appearing" and (found := _APPEARING.match(value.text)):
                self.appearing = self.appearing or found[1]
            label.ignore(label.words.strip("_"))
            for whole in value.split(_PIECES if topic == "ignored" else _ENDS_A_LIST)[:1]:
                for piece in whole.split(_PIECES):
                    if not _tells_of_a_power(piece.text):
                        piece.use()

    def read_specials(self, field: Field) -> None:
        """What follows a full stop may be only a description."""
        topic, label, value = field
        label.use()
        stop = entries.FULL_STOP.search(value.text)
        end = value.start + stop.start() if stop else value.end
        for one in value.split(_CLAUSES):
            is_labelled = topic != "notes" and one.start < end and entries.LEFT not in one.text
            special = set_apart(one, is_an_attack=topic == "special", is_labelled=is_labelled)
            self.specials.append(special)

    def read_spell(self, piece: Span) -> None:
        is_no_spell = piece.text in _NOTHING or piece.text.startswith(("immun", "undead"))
        found = None if is_no_spell else _SPELL.fullmatch(piece.text)
        times = number_of(found["times"] or found["again"] or found["more"] or "1") if found else 0
        fits = found and len(found["name"]) <= limits.NAME_LENGTH
        if found and fits and 0 < times <= limits.PREPARED - len(self.spells):
            self.spells += [found["name"].strip()] * times
            piece.use()
        elif found or FIGURE.search(piece.text):
            piece.leave()

    def read_armour(self, value: Span) -> int | None:
        if not (found := _ARMOUR.match(value.text)):
            worn = value.text.replace(";", ",").replace("(", ",").partition(",")[0]
            ac = find_worn(worn, self.settings)
            value.advance(0 if ac is None else len(worn))
            return ac
        first, second = int(found["first"].replace(" ", "")), int(found["second"] or 99)
        # `6 [13]` and `6 (13)` are one armour in two styles, but `14 (11)` is with it and without.
        is_both = found["bracket"] == "[" or (first + second in (19, 20) and min(first, second) < 9)
        value.advance(found.end() if is_both else found.end("first"))
        # Beside an AAC, a plain AC is the descending one.
        style = "dac" if self.topic == "ac" and "aac" in self.fields else self.topic
        if self.is_acks:
            self.page.notes.append(f"I took AC {first} to count up from 0, as in ACKS.")
            style, first = "dac", self.settings.unarmoured - first
        return figures.read_armour(f"{style} {first}" + f" [{second}]" * is_both, self.settings).ac

    def read_hit_dice(self, value: Span) -> HitDice | None:
        """Small creatures and golems have `1-4 hp`, `1d4 hp` or `45 hp` in place of Hit Dice."""
        self.stars = min(value.text.replace(";", ",").partition(",")[0].count("*"), MOST_STARS)
        if points := value.take(_POINTS_AS_DICE):
            low, high = int(points["low"] or 1), int(points["high"] or points["low"])
            mean = (low + high * (low if points["sign"] == "d" else 1)) / 2
            self.points = ([], []) if points["sign"] else ([low], [low])
            if mean < MEAN_HIT_DIE:
                return HitDice(1, -1) if (low, high) == (1, 7) else HitDice(0)
            hd = figures.checked_hit_dice(round(mean / MEAN_HIT_DIE))
            self.page.notes.append(f"I took {quoted(points[0])} as {hd} Hit Dice.")
            return hd
        if not (dice := take_hit_dice(value)):
            self.read_level(value)
        elif "hp" not in self.fields and _LIST_IN_BRACKETS.match(value.text):
            self.read_hit_points(value)
        return dice

    def read_level(self, value: Span) -> int | None:
        first = value.text.replace(";", ",").replace("(", ",").partition(",")[0].rstrip(" -")
        if classes := find_levels(first) or find_levels(f"level {first}"):
            self.classes, self.is_a_person = classes, True
            value.advance(len(first))
        found = value.take(_NUMBER) if first[:1].isdecimal() and not classes else None
        return int(found[0]) if found else None

    def read_hit_points(self, value: Span) -> None:
        """Each way that the list may be meant: `2x8` is two of 8, or eight of 2."""
        forward, backward = self.points = list[int](), list[int]()
        if rolled := _ROLLED_POINTS.match(value.text):
            self.points = ([int(rolled["mean"])],) * 2 if rolled["mean"] else self.points
            # Eight-sided dice are Hit Dice, and one that is smaller is half a Hit Die.
            hd = (
                figures.read_hit_dice(rolled["hd"]) if rolled["hd"] and not rolled["mean"] else None
            )
            self.hd = self.hd or hd
            value.advance(rolled.end() if rolled["mean"] or (hd and hd == self.hd) else 0)
        while not rolled and len(forward) <= limits.HORDE and (one := value.take(_POINTS)):
            first, second = int(one["points"]), int(one["times"] or one["again"] or one["by"] or 1)
            may_be_a_count = one["sign"] and first < 1000
            forward += [second] * first if may_be_a_count and "@" in one[0] else [first] * second
            backward += [second] * first if may_be_a_count else [first] * second

    def hit_points_of(self, count: int) -> tuple[int, ...]:
        """One value for them all, one for each, or none."""
        given = next((one for one in self.points if len(one) == count), self.points[0])
        if len(given) in (0, 1, count) and all(1 <= one <= limits.HIT_POINTS for one in given):
            return tuple(given)
        note = f"Hit points are 1 to {limits.HIT_POINTS:,}: one figure for all, or one for each."
        self.page.notes.append(note)
        _, label, value = self.fields.get("hp") or self.fields["hd"]
        label.to(value.part(0, 0)).leave()
        return ()

    def read_thac0(self, value: Span) -> int | None:
        if not (found := value.take(_NUMBER)):
            return None
        figure = self.settings.flip(int(found[0])) if found[0][0] == "+" else int(found[0])
        if abs(figure) > limits.THAC0:
            raise RefusalError(f"THAC0 is limited to ±{limits.THAC0}.", "20 orcs, THAC0 19")
        return figure

    def read_bonus(self, value: Span) -> None:
        """An unsigned `to hit 17` is no bonus, but a number to roll against some unnamed armour."""
        if self.is_acks and _THROW.match(value.text):
            value.start += self.read_throw(value)
        elif found := _TO_HIT.match(value.text):
            self.bonuses.append(value.part(*found.span()))
            value.start += found.end()

    def read_throw(self, span: Span) -> int:
        """ACKS gives the number that hits the unarmoured. This returns how long it is."""
        if found := _THROW.search(span.text):
            self.page.notes.append(f"I took {found[0]} as what they need to hit the unarmoured.")
            self.thac0 = int(found[1]) + self.settings.unarmoured
            span.write(span.text.replace(found[0], " " * len(found[0])))
        return len(found[0]) if found else 0

    def read_morale(self, value: Span) -> int | None:
        """Not `55%`, nor the `Steady (11-12)` of the second edition, which rolls 2d10."""
        if not (found := _MORALE.match(value.text)):
            return None
        score, is_advanced = int(found["score"]), bool(self.labels & _ADVANCED_LABELS)
        # Only B/X and its kin print two styles of armour, stars, or saves as `F4` or `D12`.
        marks = "[" in self.texts["ac"], "*" in self.texts["hd"], self.texts["saves"][:1].isalpha()
        is_basic = found["basic"] or (any(marks) and not is_advanced)
        if self.settings.edition == "2e" and not is_basic and 2 <= score <= 20:
            self.page.notes.append(
                f"Second edition rolls morale on 2d10, so I took {score} as "
                f"{(score := morale_on_2d6(score))} on 2d6. A score with (2d6) after it stands."
            )
        elif not 2 <= score <= 12 or is_advanced or any(found.group("rating", "to", "grade")):
            self.page.notes.append("Their morale is not a 2d6 score, so I left it out.")
            return None
        value.advance(found.end())
        return score

    def read_saves(self, value: Span) -> list[int] | None:
        if found := value.take(_SAVES):
            return ([int(one) for one in found.groups() if one] * 5)[:5]
        if found := _AS_A_CLASS.match(value.text):
            is_normal = found[1][0] == "0" or find_class(found[1]) == "normal-human"
            with suppress(RefusalError):
                self.saves_as = ("normal-human", 0) if is_normal else find_class_and_level(found[1])
            value.advance(found.end() if self.saves_as else 0)
        return None

    def read_xp(self, value: Span) -> int | None:
        found = value.take(_XP)
        if found and (each := _FOR_EACH_POINT.match(value.text)):
            value.part(*each.span()).ignore()
        return found and int(found[1].replace(",", ""))

    def read_move(self, value: Span) -> int | None:
        """Feet a round, at the fastest on land or in the air."""
        speeds: list[tuple[re.Match[str], str]] = []
        while len(speeds) < entries.MOST_PIECES and (one := _SPEED.match(value.text)):
            way = (one["before"] or one["after"] or "").strip(" (")
            if speeds and not (one["slash"] or way.startswith(_WAYS + _OTHER_WAYS)):
                break
            speeds.append((one, way))
            is_odd = one["inner"] and not one["unit"] and int(one["inner"]) > int(one["speed"]) // 3
            value.advance(one.end("speed") if is_odd else one.end())
        # Basic Fantasy gives feet a round. Feet a turn come in thirties.
        by_round = self.settings.armour == "ascending-11" or any(
            int(o["speed"]) % 30 for o, _ in speeds
        )
        feet = (
            int(one["speed"]) if "speed" in self.labels else _feet_a_round(one, by_round)
            for one, way in speeds
            if one["slash"] in (None, "/") and not way.startswith(_OTHER_WAYS)
        )
        return max(feet, default=None)

    def pieces(self, joint: re.Pattern[str] = _PIECES) -> list[Span]:
        runs, in_brackets = self.page.unread()[: entries.MOST_PIECES], joint is not _PIECES
        pieces = [piece for run in runs for piece in run.split(joint, in_brackets=in_brackets)]
        return pieces[: entries.MOST_PIECES]

    def read_class(self, heading: Span, *, is_one: bool) -> None:
        """From a piece such as `F3` or `4th level fighter`, or from how the name ends."""
        for piece in self.pieces(_PHRASES):
            in_heading = piece.start < heading.end
            if not self.classes and (found := _class_in(piece, is_one, may_end_a_name=in_heading)):
                # Among a monster's figures, a bare `F2` is only how it saves.
                self.classes, self.is_a_person = found, in_heading or self.hd is None

    def read_the_rest(self, name: str) -> None:
        for piece in self.pieces():
            if self.saves is None and _BARE_SAVES.match(piece.text):
                self.saves = self.read_saves(piece)
            # With descending armour, `+2 to hit` is on top of what Hit Dice give.
            elif self.settings.ascending and "hit" in piece.text and _TO_HIT.fullmatch(piece.text):
                self.bonuses.append(piece)
        self.read_routine()
        self.read_kit()
        self.settle_class(name)
        self.settle_bonuses()
        for piece in self.pieces():
            is_short, text = piece.text.count(" ") < 4, piece.text
            if text in _NOTHING or not WHO.sub("", text):
                piece.use()
            elif _tells_of_a_power(text) or (is_short and attacks.is_a_rider(text)):
                self.specials.append(set_apart(piece, is_an_attack=is_short, may_go_unused=False))
        self.specials = [one for one in self.specials if one.text not in _NOTHING]

    def read_routine(self) -> None:
        fields = [self.fields.get(topic) for topic in ("attacks", "damage")]
        named, damage = (field.value if field else None for field in fields)
        for field in filter(None, fields):
            field.label.use()
        if named and self.is_acks:
            self.read_throw(named)
        if not damage and not (named and find_damage(named.text)):
            damage = self.unlabelled_damage()
            if named and damage and named.start <= damage.start < named.end:
                named.end = damage.start
        self.routine = Routine(named, damage)
        self.specials[:0] = self.routine.specials
        for blow in self.routine.without_damage[:1]:
            self.ask_for_damage(blow.span)

    def ask_for_damage(self, count: Span) -> None:
        """`#AT 2` is left over with its label, since a bare `2` would tell nobody what is wrong."""
        field = self.fields.get("attacks")
        if field and field.value.start == count.start:
            field.label.leave()
        self.page.notes.append(
            "I found the number of their attacks, but no dice for their damage. "
            "Give both, as in “#AT 2, D 1d6” or “#AT 3, D 1d3/1d3/1d6”."
        )

    def unlabelled_damage(self) -> Span | None:
        """Dice that stand alone or with a weapon's name, and any more that directly follow."""
        found: Span | None = None
        for piece in self.pieces():
            figure, is_armed = find_damage(piece.text), entries.WEAPON.search(piece.text)
            words = piece.text[: figure.start()] if figure and "d" in figure[0] else piece.text
            is_damage = figure and (is_armed or not WORD.search(words.replace("x", "")))
            is_damage = is_damage or piece.text.lstrip("0123456789") in (" damage", " dmg")
            if found and (
                piece.start > found.end + 2 or not (is_damage or attacks.powers_in(piece.text))
            ):
                break
            found = (found or piece).to(piece) if found or is_damage else None
        return found

    def read_kit(self) -> None:
        """A suit of armour gives the AC, unless a figure does."""
        pieces = self.pieces(_KIT_PIECES)
        suits = [one for one in pieces if entries.SUIT.search(one.text)]
        worn = [
            one
            for one in pieces
            if entries.KIT.search(one.text) and find_worn(one.text, self.settings) is not None
        ]
        if self.ac is None and set(suits) & set(worn):
            self.ac = find_worn(", ".join(one.text for one in worn), self.settings)
        for piece in suits if self.ac is None else worn:
            (piece.leave if self.ac is None else piece.use)()

    def settle_class(self, name: str) -> None:
        """A level goes with the name in `2 clerics (level 3)`. Several classes save as the best."""
        calling = self.texts["class"] or singular(name).lower().rpartition(" ")[2]
        if not self.classes and self.level and (found := find_levels(f"{calling} {self.level}")):
            self.classes, self.is_a_person = found, True
            for _, label, value in filter(None, [self.fields.get("class")]):
                label.to(value).use()
        each = [class_saves(*one, self.settings.edition) for one in self.classes.items()]
        if len(each) > 1 and not self.saves_as:
            self.saves = self.saves or [min(one[peril] for one in each) for peril in BX_PERILS]
        elif not self.saves:
            self.saves_as = self.saves_as or next(iter(self.classes.items()), None)
        level = max(self.classes.values(), default=self.level)
        if self.hd is None and level is not None:
            self.hd = figures.checked_hit_dice(level)
            who = "/".join(f"{name} {its}" for name, its in self.classes.items())
            self.page.notes.append(f"I took level {level} as their Hit Dice{who and f' ({who})'}.")
        if self.hd and self.level not in (None, self.hd.whole, *self.classes.values()):
            self.fields["level"].label.to(self.fields["level"].value.part(0, 0)).leave()

    def settle_bonuses(self) -> None:
        """There is one chance to hit, so a bonus that disagrees with the first is left over."""
        for blow in dict.fromkeys(self.routine.each):
            # `+1 spear` is a magic weapon. So is `sword +1`, unless there are only levels to go by.
            if bonus := blow.bonus:
                comes_first = self.page.typed[bonus.end : bonus.end + 2].strip().isalpha()
                is_a_plus = comes_first or "hd" in self.fields or "level" not in self.fields
                is_magic = is_a_plus and entries.ARMS.search(blow.name) and " " not in bonus.typed
                self.bonuses += [] if is_magic else [bonus]
                if not (is_magic and comes_first):
                    meaning = "a magic weapon's plus" if is_magic else "their attack bonus"
                    self.page.notes.append(f"I took {quoted(bonus.typed)} as {meaning}.")
        for span in self.bonuses:
            thac0 = self.settings.flip(int(_NUMBER.findall(span.typed.translate(TYPOGRAPHY))[0]))
            if self.thac0 is None and abs(thac0) <= limits.THAC0:
                self.thac0 = thac0
            (span.use if thac0 == self.thac0 else span.leave)()
        if self.thac0 is None and self.is_a_person:
            edition = self.settings.edition
            self.thac0 = min(class_thac0(*each, edition) for each in self.classes.items())


def _one_of_each(fields: list[Field]) -> dict[str, Field]:
    """The first on each topic that has a figure, since a sentence may start: `Attack at once`."""
    chosen: dict[str, Field] = {}
    for field in sorted(fields, key=lambda one: not FIGURE.search(one.value.text)):
        first = chosen.setdefault(field.topic, field)
        if first is field or field.topic in {"ignored", *entries.PROSE}:
            continue
        # `Hydra, 5 HD: AC 5, HD 5` only says the same twice.
        if not first.label.text and first.value.text.split()[0] == field.value.text.rstrip("*"):
            chosen[field.topic] = field
            first.value.use()
        elif field.topic in ("ac", "hd") and {"ac", "hd"} <= chosen.keys():
            # What follows is another creature's block.
            Span(field.label.page, field.label.start, len(field.label.page.text)).leave()
        elif FIGURE.search(field.value.text):
            field.label.to(field.value).leave()
    return {topic: one for topic, one in chosen.items() if entries.LEFT not in one.label.text}


def _feet_a_round(found: re.Match[str], by_round: bool) -> int:
    """`120' (40')` is a turn and a round. An inch is ten feet a turn."""
    speed = int(found["speed"])
    if found["inner"] and abs(speed - 3 * int(found["inner"])) <= 3:
        return int(found["inner"])
    if not found["feet"] and speed <= MOST_INCHES:
        return speed * 10 // 3
    return speed if by_round else speed // 3


def _class_in(piece: Span, is_one: bool, *, may_end_a_name: bool) -> Levels | None:
    """Several are not `a fighter`, and the `A1` of `Squad A1` is no assassin."""
    is_a_dwarf = is_one and may_end_a_name and piece.typed[0] == "D" and piece.text[1:].isdecimal()
    words = [f"dw{piece.text[1:]}"] if is_a_dwarf else piece.text.split(" ")
    for first in range(max(0, len(words) - 6), len(words)):
        text, before = " ".join(words[first:]), " ".join(words[:first])
        is_whole = not before or (is_one and before in ("a", "an"))
        is_a_code = text[:1] not in "fct" and text[1:].isdecimal()
        may_follow = not is_a_code if may_end_a_name else not any(map(str.isalpha, words[:first]))
        if (is_whole or (may_follow and not JOINED.search(before))) and (
            found := find_levels(text)
        ):
            piece.part(0 if is_whole else len(before)).use()
            return found
    return None
