"""A creature's attacks and powers, as books print them."""

import re
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bot.dice.parser import NUMBER_WORD, number_of
from bot.game import creature, limits
from bot.game.creature import DRAIN, PARALYSIS, POISON, Bane, Breath, Regeneration, Traits
from bot.game.weapons import NO_DAMAGE, Damage
from bot.game.words import singular
from bot.parsing.figures import as_routine, read_damage
from bot.parsing.stat_blocks.entries import ARMS, FIGURE, LEFT, MISSILE, USED, WEAPON, WORD, Span
from bot.refusal import RefusalError

SPECIAL = "special"
MOST_RIDERS = 4

# The groups are those of `POWERS_ON_A_HIT`. In a `paralysing poison` the poison is only the means.
_POWER = re.compile(
    r"(\b(?:(?:poison|venom) \()?paral[yi]\w*(?: (?:poison|venom|toxin))?)"
    r"|(\b(?:poison|venom|toxin)\w*)|(\bpetrif\w*|\bto stone\b)"
    r"|(\b(?:energy|level|life)[ -]drain\w*|\bdrains? (?:\w+ ){0,2}(?:levels?|energy)\b"
    r"|(?:^|(?<=\+ )|(?<=plus ))(?:drain$|(?:[12]|one|two) (?:energy )?levels?\b))"
)
NOT_BY_A_HIT = re.compile(r"\b(?:gaze|glance|stare|breath\w*|song|gas|cloud|aura|spores?|spits)\b")
DENIED = re.compile(r"\b(?:immun|unaffected|resist|unharmed|not? |non-|cure|neutrali|detect)")
OTHER_RIDERS = re.compile(
    r"\b(?:charm|disease|sleep|hugs?\b|rust(?!y)|stun|curse|confus|blind|swallow|constrict|web|entangle"
    r"|slow|fear|blood|rot|drain|grab|engulf|save or|save vs|special\b|see (?:below|text|desc))"
)


class Special(NamedTuple):
    """Words that may tell of a power. If it `may_go_unused`, its figures need not be read.

    It `is_labelled` if it stands under a label such as `SA`, which says that it is a power.
    """

    span: Span
    text: str
    is_an_attack: bool = True
    may_go_unused: bool = True
    is_labelled: bool = False


def set_apart(span: Span, **flags: bool) -> Special:
    """It is crossed out for now, and judged once the creature's other powers are known."""
    text = " ".join(span.text.replace(USED, " ").replace(LEFT, " ").split())
    span.use()
    return Special(span, text, **flags)


def powers_in(text: str) -> dict[str, int]:
    """Where each is first named. Those after a word such as `immune` are not the creature's own."""
    denied, powers = DENIED.search(text), dict[str, int]()
    for found in _POWER.finditer(text, 0, denied.start() if denied else len(text)):
        powers.setdefault(creature.POWERS_ON_A_HIT[(found.lastindex or 1) - 1], found.start())
    return powers


def is_a_rider(text: str) -> bool:
    return bool(powers_in(text) or OTHER_RIDERS.search(text))


# Dice also count coins, time, distance and lost Strength.
_NO_UNIT = (
    r"(?![\d%'’\"”]|\.\d| ?(?:[cseg]p|rounds?|rds?|turns?|days?|hours?|ft|feet|attacks?|times"
    r"|levels?|gold|coins|gems|appearing"
    r"|(?:points? )?(?:of )?(?:str|strength|con|constitution|dex|dexterity|wis|wisdom))\b)"
)
# The 1 in `1d6+1d4` is no modifier, nor is the one in `1d4 + 1 level`.
_AMOUNT = r"[-+] ?\d+(?![\d%]|d\d|-\d)"
_MODIFIER = (
    rf"(?:{_AMOUNT}| {_AMOUNT}(?! ?(?!(?:or|and|plus|each|per|by|with|damage|dmg)\b)[a-z]))?"
)
_START = r"(?:(?<![\w.+])|(?<=\dx))"
_FIXED = r"\d+(?= ?(?:$|[)(+*,]|(?:hp|hit points?|points?|pts?|damage|dmg|plus|each|or|and)\b))"
DICE = re.compile(rf"{_START}\d*d\d+{_NO_UNIT}{_MODIFIER}")
# Dice, a range such as `2-7`, or a fixed amount in brackets after a name, as in `bite (1)`.
DAMAGE = re.compile(
    rf"{DICE.pattern}|{_START}(?<!-)(?P<low>\d+) ?(?:-|to) ?(?P<high>\d+){_NO_UNIT}(?!d\d| in \d)"
    rf"(?:(?= ?\+){_MODIFIER})?|(?<=[\w) ]\(){_FIXED}{_NO_UNIT}"
)
_FIXED_FIRST = re.compile(rf"{_FIXED}{_NO_UNIT}(?! \([-+]\d+\))")
_TIMES = re.compile(
    rf"(\d+|{NUMBER_WORD})(?: ?[x*@](?![a-z])|$|:| (?=$|\(|\+|[a-z])(?!to\b|hand|in\b))"
)
_TIMES_LAST = re.compile(r"\(?(?<![a-z])x ?(?!10\b)(\d+)(?![\dd-])\)?|\((\d+) ?x\)")
_BONUS = re.compile(r"(?<![\w+-])[-+]\d{1,2}(?![\dd%])(?: to hit| melee| missile| ranged)?")
_NO_NAME = re.compile(
    r"\b(?:x|attacks?|doing|nil|none|for|damage|dmg|each|all|per \w+|hp|hit points?|points?|pts?"
    r"|of|by|at|and|plus)\b"
)
_BEFORE_A_RIDER = re.compile(r"[&,;]|(?=\+|\bplus\b|\bor (?!die|be |death|turn))|\band\b")
# Every hit does at least 1, so this needs no reading.
_AT_LEAST_ONE = re.compile(r"\(min(?:imum|\.)?(?: of)? 1\)")
_A_TERM = re.compile(r"\b(?:saves?|die|death|turns?|levels?)\b|^[-+]?\d\)?$")
_NOT_EVERY_HIT = re.compile(r"\b(?:if|when|vs|against|on a|to hit|weapon|bonus|then)\b")


def find_damage(text: str) -> re.Match[str] | None:
    found = DAMAGE.finditer(text)
    return next((one for one in found if int(one["low"] or 0) < int(one["high"] or 1)), None)


def _name_in(text: str) -> str:
    """The `claw` of `2 claws`. Some books put it in brackets: `1 (bite)`."""
    parts = map(WORD.findall, _NO_NAME.sub("", text.replace("2-h", "two-h")).split("("))
    return singular(" ".join(next(filter(None, parts), [])))[: limits.NAME_LENGTH].strip()


class Blow:
    """One printed attack, such as `2 × claw (1d3 + poison)`. Reading it crosses it out.

    In a field of damage a bare number is damage. Elsewhere it is how many attacks.
    """

    def __init__(self, span: Span, *, is_damage: bool) -> None:
        self.span, self.text = span, span.text
        self.name, self.riders, self.terms = "", list[str](), list[Special]()
        self.damage: Damage | None = None
        middle = 0 if is_damage else len(self.text.partition(" + ")[0].partition(" (")[0])
        if figure := (is_damage and _FIXED_FIRST.match(self.text)) or find_damage(self.text):
            self.damage = read_damage(figure[0]) if figure[0].strip("0") else NO_DAMAGE
            # Some books say it twice: `2-5 (1d4+1)`.
            again = f" ({self.damage})" * self.text.startswith(f" ({self.damage})", figure.end())
            span.part(middle := figure.start(), figure.end() + len(again)).use()
            if least := _AT_LEAST_ONE.search(self.text):
                span.part(*least.span()).use()
        before = span.part(0, middle)
        times = number_of(first[1]) if (first := before.take(_TIMES)) else None
        if times in (None, 1) and (last := _TIMES_LAST.search(span.text)):
            times = int(last[1] or last[2])
            span.part(*last.span()).use()
        self.times = times
        bonus = _BONUS.search(before.text)
        self.bonus = bonus and before.part(*bonus.span())
        if not FIGURE.search(name := _BONUS.sub("", before.text, count=1)):
            self.name, self.riders = _name_in(name), [*powers_in(name)]
            before.use()
        self.read_riders(span.part(middle))
        # `touch (energy drain)` deals none, but `dagger + poison` leaves its damage unsaid.
        is_none = self.text in ("nil", "none", "-") or (self.riders and not ARMS.search(self.text))
        self.damage = self.damage or (NO_DAMAGE if is_none else None)

    def read_riders(self, after: Span) -> None:
        terms: Span | None = None
        for piece in after.split(_BEFORE_A_RIDER, in_brackets=True):
            text = " ".join(
                piece.text.removeprefix("plus").lstrip("+").translate(_NO_MARKS).split()
            )
            words = None if FIGURE.search(text) else WORD.findall(_NO_NAME.sub("", text))
            is_added = piece.text.startswith(("+", "plus")) and not _NOT_EVERY_HIT.search(text)
            if piece.text.startswith("or "):
                self.terms.append(set_apart(piece))
            elif powers_in(text) or (terms and _A_TERM.search(text)):
                self.riders += powers_in(text)
                terms = (terms or piece).to(piece)
            elif (is_a_rider(text) or (is_added and words)) and len(text) <= limits.NAME_LENGTH:
                self.riders.append(SPECIAL if SPECIAL in text or text[:4] == "see " else text)
                piece.use()
            elif words is not None and len(words) < (
                1 if self.name else 2 + bool(WEAPON.search(text))
            ):
                self.name = self.name or _name_in(text)
                piece.use()
        if terms:
            self.terms.append(set_apart(terms, is_an_attack=False, may_go_unused=False))

    def put_back(self) -> None:
        self.span.write(self.text)


_NO_MARKS = str.maketrans(dict.fromkeys(f"()*.{USED}{LEFT}", " "))
# Prose starts at a full stop or semicolon, unless another attack plainly follows.
_PROSE = re.compile(r"(?:;|(?<!vs)(?<!pts)\. | \|)(?! ?(?:[\w -]{3,20} \(|\d*d\d|\d+-\d|or ))")
# `club or axe (1d6)` is one attack.
_OR = re.compile(r"(?=\bor\b(?! (?:die|be|death)\b))(?:(?<![a-z] )|(?!or [a-z -]+ \(___))")
_AND = re.compile(
    r"[,;&]|\band\b|/(?!round|rd\b|rnd|turn|day|hit\b)(?!(?<=d\d/)2$)"
    r"|(?<=\) )(?:\+|plus) (?=[a-z -]+\()|(?<=each )\+ (?=\d+[-d]\d)|(?<=\)) (?=\d+ x [a-z])"
    r"|(?:\+|plus) (?=\d+ (?:x |[a-z]+(?: \(| \d*d\d|$))(?<!level)(?<!levels)|gaze|breath)"
    rf"|(?:(?<=\d claws)|(?<=\d bite)) (?=\d (?!damage|dmg|each)(?:{WEAPON.pattern}))"
)
# `2 attacks, 1d4` and `claw/claw/bite (1d4/1d4/1d8)` are both fields in one.
_TWO_FIELDS = re.compile(r"(?:[,;] |(?<=[\ds]): | \((?=[\dd+ -]+[/,] ?\d+[-d]))(?=\d*d\d|\d+-\d)")
_NAMES_THEN_DICE = re.compile(r"([a-z]+(?:/[a-z]+)+) (?=([\dd+-]+(?:/[\dd+-]+)+))")
# In `2 claws/1 bite or breath/1 tail` the breath replaces the bite alone.
_BREATH_WITHIN = re.compile(r" or (?:1 )?breath(?= ?/ ?\d)")
_LAST_EFFECT = re.compile(r"(?:\+|plus|,) ?(?=\d*d\d|\d+-\d|(?!poison)[a-z])([^+,]*)$")


class Routine:
    """What the fields for attacks and for damage say, either of which may be missing.

    `each` has a blow for every attack. `specials` are the terms of their riders, and whatever was
    said beside them.
    """

    def __init__(self, attacks: Span | None, damage: Span | None) -> None:
        attacks, damage = _as_two_fields(attacks, damage)
        self.specials: list[Special] = []
        self.without_damage: list[Blow] = []
        named, dealt = self.choices(attacks), self.choices(damage)
        place = next((at for at, one in enumerate(dealt or named) if _is_harmful(one.text)), 0)
        in_step = not dealt or len(named) == len(dealt)
        blows = _blows(_spelt_out(self.chosen(named, place if in_step else 0)), is_damage=False)
        if dealt:
            blows = self.paired(blows, self.chosen(dealt, place))
        self.each = as_routine([(one.times or 1, one) for one in blows if self.is_rolled(one)])
        self.specials[:0] = [term for blow in dict.fromkeys(self.each) for term in blow.terms]
        self.attacks = tuple(blow.damage or NO_DAMAGE for blow in self.each)
        self.riders = tuple(tuple(dict.fromkeys(one.riders))[:MOST_RIDERS] for one in self.each)
        if dealt and self.each and not any(self.riders[:-1]):
            # The paralysis of `1d3/1d3/1d3 + paralysis` is for all, but a poison is in the last.
            is_one_name = len({blow.name for blow in self.each}) == 1 and self.each[0].name
            are_alike = len(set(self.attacks)) == 1 and (
                is_one_name or POISON not in self.riders[-1]
            )
            if are_alike or _says_all(self.each[-1]):
                self.riders = self.riders[-1:] * len(self.each)

    def choices(self, field: Span | None) -> list[Span]:
        if not field:
            return []
        field.write(field.text.replace("[", " ").replace("]", " "))
        if breath := _BREATH_WITHIN.search(field.text):
            self.specials.append(set_apart(field.part(*breath.span())))
        return [choice for start in field.split(_PROSE)[:1] for choice in start.split(_OR)]

    def chosen(self, choices: list[Span], place: int) -> list[Span]:
        """The parts of the one choice. The others go no further than they look like attacks."""
        for other in (*choices[:place], *choices[place + 1 :]):
            first, *rest = other.split(_AND) or [other]
            more = [one for one in rest if "/" in other.text or WEAPON.search(one.text)]
            self.specials.append(set_apart(first.to([first, *more][-1])))
        if place:
            choices[place].advance(len("or"))
        return choices[place].split(_AND) if choices else []

    def paired(self, counted: list[Blow], parts: list[Span]) -> list[Blow]:
        """Fit the damage to the attacks: `2 claws/1 bite` for `1d4/1d6` is three."""
        counted = self.without_gaze(counted, parts)
        blows = _blows(parts, is_damage=True)
        blows = _only(blows, [one for one in blows if one.damage] or blows[:1])
        if _total(blows) != _total(counted) and len(blows) != len(counted):
            counted = _only(counted, [one for one in counted if one.times is not None] or counted)
        blows = _only(blows, blows[: _total(counted) or None])
        pairs = _pairs(counted, blows)
        for attack, blow in pairs:
            if attack.damage not in (None, NO_DAMAGE, blow.damage):
                attack.span.leave()
            blow.name, blow.bonus = blow.name or attack.name, blow.bonus or attack.bonus
            blow.riders, blow.terms = blow.riders + attack.riders, blow.terms + attack.terms
        _only(counted, counted if pairs else [])
        return blows

    def without_gaze(self, counted: list[Blow], parts: list[Span]) -> list[Blow]:
        """In `1 bite + gaze` for `1d4 + petrification`, what follows the plus is the gaze's."""
        hits, last = counted[:-1], counted[-1] if counted[1:] and parts else None
        if not last or not (last.name == "hug" or NOT_BY_A_HIT.search(last.name)):
            return counted
        is_added = last.span.page.text.endswith(("+ ", "plus "), 0, last.span.start)
        if len(parts) > _total(hits) or (len(parts) == len(counted) and not is_added):
            return counted
        effect = _LAST_EFFECT.search(parts[-1].text)
        self.specials.append(
            Special(last.span, f"{last.name} ({effect[1]})" if effect else last.name)
        )
        parts[-1].part(*effect.span() if effect else (0, 0)).use()
        return hits

    def is_rolled(self, blow: Blow) -> bool:
        """A gaze or a breath needs no hit. One attack whose damage is not given keeps the usual."""
        if NOT_BY_A_HIT.search(blow.name):
            text = blow.text if blow.name in blow.text else f"{blow.name} ({blow.text})"
            self.specials.append(set_apart(blow.span)._replace(text=text))
            return False
        if blow.damage is None:
            blow.put_back()
            if blow.times == 1:
                blow.span.take(_TIMES)
            elif blow.times:
                blow.span.leave()
                self.without_damage += [blow] if blow.times <= limits.ATTACKS else []
        return blow.damage is not None


def _as_two_fields(attacks: Span | None, damage: Span | None) -> tuple[Span | None, Span | None]:
    if (attacks and damage) or not (one := attacks or damage):
        return attacks, damage
    if (both := _NAMES_THEN_DICE.match(one.text)) and both[1].count("/") >= both[2].count("/"):
        if both[1].count("/") == both[2].count("/"):
            return one.part(0, both.end(1)), one.part(both.end())
        # `claw/claw/bite 1d6/1d10` names an attack that has no dice.
        one.part(0, both.end(1)).leave()
        return None, one.part(both.end())
    if (
        attacks
        and (both := _TWO_FIELDS.search(one.text))
        and not find_damage(one.text[: both.start()])
    ):
        return one.part(0, both.start()), one.part(both.end())
    return attacks, damage


def _total(blows: list[Blow]) -> int:
    return sum(blow.times or 1 for blow in blows)


def _only(blows: list[Blow], kept: list[Blow]) -> list[Blow]:
    """The others count as not read."""
    for blow in blows:
        if blow not in kept:
            blow.put_back()
    return kept


def _says_all(blow: Blow) -> bool:
    return not {"all", "each"}.isdisjoint(WORD.findall(blow.text))


def _is_harmful(text: str) -> bool:
    figure = _FIXED_FIRST.match(text) or find_damage(text)
    return bool(figure and not NOT_BY_A_HIT.search(text, 0, figure.start()))


def _spelt_out(parts: list[Span]) -> list[Span]:
    """The bracket of `3 (2 claws, bite)` says what the three are."""
    number, _, listed = parts[0].text.partition(" (") if parts else ("", "", "")
    if number.isdecimal() and listed.endswith(")"):
        inner = parts[0].part(len(number) + 2, len(parts[0].text) - 1).split(_AND)
        counts = (_TIMES.match(one.text) for one in inner)
        if sum(number_of(one[1]) if one else 1 for one in counts) == int(number):
            parts[0].advance(len(number))
            return [*inner, *parts[1:]]
    return parts


def _blows(parts: list[Span], *, is_damage: bool) -> list[Blow]:
    """A part that is plainly no further attack is not read, and so is left over."""
    whole: list[Span] = []
    for part in parts:
        text, is_a_slot = part.text, part.page.text[: part.start].rstrip().endswith("/")
        is_own = is_a_slot or text[:1].isdecimal() or find_damage(text) or NOT_BY_A_HIT.search(text)
        if whole and is_a_rider(text) and not (is_own or WEAPON.match(text) or DENIED.search(text)):
            # In `1d6, poison` the poison is no second attack.
            whole[-1].end = part.end
        elif not whole or _is_another_attack(whole[0].text, text, is_damage=is_damage):
            whole.append(part)
    return [Blow(part, is_damage=is_damage) for part in whole]


def _is_another_attack(first: str, text: str, *, is_damage: bool) -> bool:
    """Not `plus 2d8 if both hit`, bare dice after a named attack, or a swordsman's bow."""
    start = text.partition("(")[0].partition(" + ")[0].replace("weapon", "")
    if start.startswith(("plus", "+ ", "hug")) or _NOT_EVERY_HIT.search(start):
        return False
    if not is_damage and not _name_in(DICE.sub("", text)):
        return not _name_in(DICE.sub("", first))
    are_armed = all(WEAPON.search(one) and find_damage(one) for one in (first, text))
    return not are_armed or bool(MISSILE.search(first)) == bool(MISSILE.search(text))


def _pairs(counted: list[Blow], blows: list[Blow]) -> list[tuple[Blow, Blow]]:
    """Each damage with its attack, or none if the two fields do not agree."""
    if not counted or not blows or _total(counted) > limits.TROOPS_TEXT:
        return []
    if len(blows) == 1 and not blows[0].times and (len(counted) == 1 or _says_all(blows[0])):
        blows[0].times = _total(counted)
    elif len(counted) == len(blows) and not any(blow.times for blow in blows):
        # Damage may name its attack, in any order: `1 bite, 2 claws` for `1d4 claw, 1d8 bite`.
        names = [blow.name for blow in blows]
        if all(one.name and one.name in names for one in counted):
            counted = sorted(counted, key=lambda one: names.index(one.name))
        for attack, blow in zip(counted, blows, strict=True):
            blow.times = attack.times
    attacks = [one for one in counted for _ in range(one.times or 1)]
    starts = [_total(blows[:place]) for place in range(len(blows))]
    fits = len(attacks) == _total(blows)
    return [(attacks[start], blow) for start, blow in zip(starts, blows, strict=True) if fits]


_TURNS = re.compile(r"(?<![\w+-])(\d{0,2}d\d{1,2}(?:\+\d{1,2})?|\d{1,2}(?:-\d{1,2})?)(?= turns?\b)")
_ELVES_SPARED = re.compile(r"(?:not|except|non-) ?el[fv]|elves.{0,60}(?:immune|unaffected)")
_DEADLY = re.compile(
    r"(?<!non.)(?<!not )(?<!non)\b(?:die|dies|deadly|fatal|lethal|kills?)\b"
    r"|(?<!vs )(?<!vs\. )(?<!versus )\bdeath\b"
)
_TO_THE_SAVE = re.compile(
    r"(?<![\w+-])([-+]\d)(?: bonus| penalty)?(?: to| on)? sav|sav[^,;()]{0,30}?([-+]\d)\b"
    r"|(?:poison|venom) \(?([-+]\d)\b"
)
_LEVELS = re.compile(r"\b([1-4]|one|two|three) (?:\w+ )?levels?\b|drain \(([1-4])\)")
_REGAINS = re.compile(
    r"\b([1-9]|1\d|20) ?(?:hps?|hit points?|points?)? ?(?:/ ?|per |a |each )r(?:ound|n?d)?\b"
    r"|regenerat\w+ \(?([1-9])(?: ?hp)?\)?$"
)
_DELAY = re.compile(r"\b(\d) rounds? after|after (\d) rounds?")
ONLY_HARMED = re.compile(
    r"only (?:be )?(?:harmed|hit|hurt|damaged|wounded|struck)"
    r"|(?:harmed|hit|hurt|damaged|wounded|struck) only|weapons? (?:is |are )?(?:\w+ )?to hit"
    r"|(?:silver|magic) to hit|immune to (?:normal|mundane|non-?magic\w*) (?:weapon|attack|damage)"
)
_IMMUNE = re.compile(
    r"(?:immun\w+ to|un(?:affect|harm)ed by)((?:(?! but| except| vuln| take| from| only)[^.;(])*)"
)
_NO_BREATH = re.compile(rf"{_IMMUNE.pattern}|vs\.? breath")
_USES = re.compile(r"\b([1-9]|three|two) ?(?:x|times)? ?(?:/ ?|per |a )day")
_BANES: dict[Bane, tuple[str, ...]] = {
    "silver": ("silver",),
    "magic": ("magic", "silver", "+1", "+2", "+3", "immune to"),
    "fire": ("fire",),
    "cold": ("cold",),
}
_IMMUNITIES = {"sleep": "asleep", "charm": "charmed", "poison": "poisoned", "paraly": "paralysed"}
ELEMENTS = ("fire", "cold", "lightning", "acid", "gas")
_BREATHED = (*ELEMENTS, "frost", "steam", "poison")


class Terms:
    """What one remark says of any power. `rest` is the remark without the figures that count."""

    def __init__(self, traits: Traits, text: str) -> None:
        self.traits, self.text, self.rest, self.says_anything = traits, text, text, False
        self.read_powers_on_a_hit()
        self.read_defences()
        if any(word.startswith("breath") for word in WORD.findall(_NO_BREATH.sub("", text))):
            self.read_breath()

    def set(self, **terms: object) -> None:
        self.traits, self.says_anything = replace(self.traits, **terms), True

    def about(self, power: str) -> str:
        """From a power's name to the next one's, with any word such as `deadly` before it."""
        if (start := (powers := powers_in(self.text)).get(power)) is None:
            return ""
        end = min((place for place in powers.values() if place > start), default=None)
        return self.text[self.text.rfind(" ", 0, max(0, start - 1)) + 1 : end]

    def number(self, found: re.Match[str] | None) -> int:
        typed = next(filter(None, found.groups())) if found else ""
        self.rest = self.rest.replace(typed, "", 1)
        return number_of(typed or "0")

    def amount(self, found: re.Match[str] | None) -> Damage | None:
        with suppress(RefusalError):
            amount = found and read_damage(found[0])
            self.rest = self.rest.replace(found[0] if found else "", "", 1)
            return amount
        return None

    def read_powers_on_a_hit(self) -> None:
        about, usual = self.about(PARALYSIS), self.traits.paralysis
        turns, spares = self.amount(_TURNS.search(about)), bool(_ELVES_SPARED.search(about))
        if turns or spares:
            spares = spares or usual.spares_elves
            new = replace(usual, turns=turns or usual.turns, spares_elves=spares)
            self.set(paralysis=usual if new == usual else new)
        about = self.about(POISON)
        if modifier := self.number(_TO_THE_SAVE.search(about)):
            self.set(poison=replace(self.traits.poison, modifier=modifier))
        # An onset that is not in turns is for the GM to keep.
        is_slow = any(unit in about for unit in (" round", " hour", " day", " minute"))
        if _DEADLY.search(about) and ((onset := self.amount(_TURNS.search(about))) or not is_slow):
            self.set(poison=replace(self.traits.poison, deadly=True, onset=onset))
        about = self.about(DRAIN)
        if levels := 2 if "double" in about else self.number(_LEVELS.search(about)):
            self.set(drains=levels)

    def read_defences(self) -> None:
        text, traits = self.text, self.traits
        if "regen" in text and (per_round := self.number(_REGAINS.search(text))):
            usual = traits.regeneration or Regeneration(per_round)
            delay = self.number(_DELAY.search(text)) or usual.delay
            self.set(regeneration=replace(usual, per_round=per_round, delay=delay))
        banes = tuple(bane for bane, words in _BANES.items() if any(one in text for one in words))
        if banes and ONLY_HARMED.search(text):
            self.rest = self.rest.replace("+1", "", 1)
            self.set(harmed_only_by=banes)
        to = "" if text.startswith("paraly") else " ".join(_IMMUNE.findall(text))
        if found := [status for word, status in _IMMUNITIES.items() if word in to]:
            self.set(immune_to=tuple(dict.fromkeys([*traits.immune_to, *found])))
        how = "immune unless magical" if "normal" in to or "non-magic" in to else "immune"
        if elements := {word: how for word in WORD.findall(to) if word in ELEMENTS}:
            self.set(elements=tuple((dict(traits.elements) | elements).items()))
        if text.startswith("undead"):
            self.set(undead=True)

    def read_breath(self) -> None:
        element = next((word for word in WORD.findall(self.text) if word in _BREATHED), None)
        terms = self.traits.breath or Breath()
        if creature.PETRIFICATION in powers_in(self.text):
            terms = replace(terms, damage=None, outcome="petrified")
        elif damage := self.amount(find_damage(self.text)):
            terms = replace(terms, damage=damage, outcome=None)
        elif not (self.traits.breath or "current h" in self.text or "its h" in self.text):
            return
        uses = self.number(_USES.search(self.text)) or terms.uses
        self.set(breath=replace(terms, element=terms.element or element, uses=uses))
