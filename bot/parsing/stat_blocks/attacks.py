"""A creature's attacks and powers, as books print them."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate, islice

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.parser import NUMBER_WORDS
from bot.game import limits
from bot.game.creature import (
    DRAIN,
    NO_TRAITS,
    PARALYSIS,
    PETRIFICATION,
    POISON,
    Bane,
    Breath,
    Regeneration,
    Traits,
)
from bot.game.weapons import NO_DAMAGE, Damage
from bot.game.words import singular
from bot.parsing.figures import as_routine, read_damage
from bot.parsing.stat_blocks.entries import Remarks
from bot.refusal import RefusalError, quoted

SPECIAL = "special"
MOST_RIDERS = 4

POWERS = {
    PARALYSIS: re.compile(r"\bparal[yi]\w*"),
    POISON: re.compile(r"\b(?:poison|venom|toxin)\w*"),
    PETRIFICATION: re.compile(r"\bpetrif\w*|\bto stone\b"),
    DRAIN: re.compile(
        r"\b(?:energy|level|life)[ -]drain\w*|\bdrains? (?:\w+ ){0,2}(?:levels?|energy)\b"
        r"|(?:^|(?<=\+ )|(?<=plus ))(?:drain$|(?:[12]|one|two) (?:energy )?levels?\b)"
    ),
}
NOT_BY_A_HIT = re.compile(r"\b(?:gaze|glance|stare|breath\w*|song|gas|cloud|aura|spores?|spits)\b")
DENIED = re.compile(r"\b(?:immun|unaffected|resist|unharmed|not? |non-|cure|neutrali|detect)")

OTHER_RIDERS = re.compile(
    r"\b(?:charm|disease|sleep|hug|rust|stun|curse|confus|blind|swallow|constrict|web|entangle"
    r"|slow|fear|blood|rot|drain|grab|engulf|save or|save vs)"
)
_SPECIAL = re.compile(r"\bspecial\b|\bsee (?:below|text|desc)")
_BETWEEN = re.compile(r"[+&,;]|\b(?:plus|and)\b")
_NOT_EVERY_HIT = re.compile(r"\b(?:if|when|vs|against|on a|to hit|weapon|bonus|str bonus)\b")


def powers_in(text: str) -> list[str]:
    """In a `paralysing poison` the poison is only the means."""
    found = [] if DENIED.search(text) else [name for name in POWERS if POWERS[name].search(text)]
    if re.search(r"paraly\w+ (?:poison|venom|toxin)|(?:poison|venom) \(paraly", text):
        return [name for name in found if name != POISON]
    return found


def said_of_a_power(text: str) -> str:
    """The `for 3d6 rounds` of `paralysis for 3d6 rounds`."""
    ends = [found.end() for form in POWERS.values() for found in form.finditer(text)]
    rest = text[max(ends, default=len(text)) :]
    return rest if re.search(r"\d|\w \w", rest) else ""


def is_a_rider(text: str) -> bool:
    """Plainly so, with no plus before it."""
    return bool(powers_in(text) or OTHER_RIDERS.search(text) or _SPECIAL.search(text))


def read_riders(text: str) -> tuple[tuple[str, ...], list[str]]:
    """From what follows an attack's damage: its riders, and the pieces that are none."""
    powers = powers_in(text)
    riders, rest, start, joint = list(powers), [], 0, ""
    for end in [*_BETWEEN.finditer(text), None]:
        piece = text[start : end.start() if end else len(text)]
        piece = " ".join(re.sub(r"[()\[\]*]", " ", piece).split()).strip(".")
        if not piece or (riders and (powers_in(piece) or (powers and _is_a_term(piece)))):
            pass
        elif _SPECIAL.search(piece):
            riders.append(SPECIAL)
        elif len(riders) < MOST_RIDERS and _is_named(piece, is_added=joint in ("+", "plus", "&")):
            riders.append(piece)
        else:
            rest.append(f"+{piece}" if joint == "+" and piece[0].isdigit() else piece)
        joint, start = (end[0], end.end()) if end else ("", 0)
    return tuple(dict.fromkeys(riders)), rest


def _is_a_term(piece: str) -> bool:
    return bool(re.search(r"\b(?:saves?|die|death|turns?|levels?)\b|^\d$", piece))


def _is_named(piece: str, *, is_added: bool) -> bool:
    fits = len(piece) <= limits.NAME_LENGTH and bool(re.search("[a-z]{3}", piece))
    return fits and (
        bool(OTHER_RIDERS.search(piece)) or (is_added and not _NOT_EVERY_HIT.search(piece))
    )


MISSILE = re.compile(r"(?:bow|\bsling|\bjavelin|\bdart|\barrow)s?\b")
ARMS = re.compile(
    rf"{MISSILE.pattern}|sword|axe\b|hammer|\b(?:weapon|spear|pike|lance|dagger|club|mace|staff"
    r"|flail|halberd|polearm|scimitar)"
)
WEAPON = re.compile(
    rf"{ARMS.pattern}|\b(?:damage|dmg|each|bite|claw|fist|slam|sting|horn|gore|touch)"
)

# Dice also count coins, time, distance and lost Strength.
_NO_UNIT = (
    r"(?![\d%'’\"”]| ?(?:[cseg]p|rounds?|rds?|turns?|days?|hours?|ft|feet|attacks?|times|levels?"
    r"|gold|coins|gems|appearing"
    r"|(?:points? )?(?:of )?(?:str|strength|con|constitution|dex|dexterity|wis|wisdom))\b)"
)
# The 1 in `1d6+1d4` is no modifier, nor is the one in `1d4 + 1 level`.
_AMOUNT = r"[-+] ?\d+(?![\d%]|d\d|-\d)"
_MODIFIER = (
    rf"(?:{_AMOUNT}| {_AMOUNT}(?! ?(?!(?:or|and|plus|each|per|by|with|damage|dmg)\b)[a-z]))?"
)
DICE = re.compile(rf"(?:(?<![\w.+])|(?<=\dx))\d*d\d+{_NO_UNIT}{_MODIFIER}")
_RANGE = re.compile(
    rf"(?:(?<![\w.+-])|(?<=\dx))(\d+) ?(?:-|to) ?(\d+){_NO_UNIT}(?!d\d| in \d)"
    rf"(?:(?= ?\+){_MODIFIER})?"
)
_FIXED = r"(\d+)(?= ?(?:$|[)(+*]|(?:hp|hit points?|points?|pts?|damage|dmg|plus|each|or|and)\b))"
# The 2 in `2 (+4) @ 1d8` is a number of attacks.
_FIXED_FIRST = re.compile(rf"{_FIXED}{_NO_UNIT}(?! \([-+]\d+\))")
_FIXED_IN_BRACKETS = re.compile(
    rf"(?<=[a-z])(?: \([a-z/ ]+\))?(?: [-+]\d+(?: melee)?)? ?\((?:[-+]\d+, )?{_FIXED}{_NO_UNIT}"
)
_BARE_DAMAGE = re.compile(r"\d+-\d+(?:/\d+-\d+)*|\d+(?:-\d+)? (?:damage|dmg)")
_MORE_DAMAGE = re.compile(r"^ ?[-+/] ?\d|^ ?x ?10\b|(?:\+|plus) ?\d+-\d|\dd\d|\bd\d")
_NONE = re.compile(r"(?:nil|none|no damage|0|-+)$")
_NAME = re.compile(r"[a-z][a-z' -]*[a-z]")
_NO_NAME = re.compile(
    rf"\b(?:x|{'|'.join(NUMBER_WORDS)})(?= |$)|\b(?:attacks?|doing|for|damage|dmg|each|all|per \w+"
    r"|hp|hit points?|points?|pts?|of|melee|to hit|by|at)\b"
)
_SAME_IN_DICE = re.compile(r"^ ?\(\d*d\d+(?:[-+]\d+)?\)")

_TIMES_FIRST = re.compile(
    rf"(\d+|{'|'.join(NUMBER_WORDS)})(?: ?[x*](?![a-z])|$|:| (?=\(|\+|[a-z])(?!to\b|hand|in\b))"
)
_TIMES_LAST = re.compile(r"(?<![a-z])x ?(?!10\b)(\d+)(?![\dd-])|\((\d+) ?x\)")
# `3/2` is three attacks in two rounds; `1-4` and `1d4` are a different number each round.
IN_TWO_ROUNDS = re.compile(r"([3-9]) ?/ ?2(?! ?(?!or\b|with\b|rounds)[\d/a-z])")
UNEVEN_TIMES = re.compile(rf"{IN_TWO_ROUNDS.pattern}|1/[23]$|\d+ ?(?:-|to) ?\d|\d*d\d+(?! ?\()")


class PrintedAttack(Struct, frozen=True):
    """`damage` and `times` are None where the text does not say."""

    text: str
    times: int | None
    damage: Damage | None
    name: str = ""
    riders: tuple[str, ...] = ()

    @property
    def is_harmful(self) -> bool:
        return self.damage is not None and not self.damage.is_nil


def looks_like_damage(text: str) -> bool:
    return bool(DICE.search(text) or _BARE_DAMAGE.fullmatch(text.strip()))


def find_figure(text: str) -> re.Match[str] | None:
    return DICE.search(text) or _RANGE.search(text)


def read_printed_attack(text: str, remarks: Remarks, *, is_damage: bool) -> PrintedAttack:
    """In a field of damage a bare number is damage. Elsewhere it is how many attacks."""
    figure = _damage_in(text, is_damage=is_damage)
    if figure is None:
        return _without_damage(text, remarks, is_damage=is_damage)
    damage = figure[0] if figure.re in (DICE, _RANGE) else figure[1]
    before, after = text[: figure.start()], text[figure.end() :]
    if _MORE_DAMAGE.search(_SAME_IN_DICE.sub("", after).partition(" or ")[0]):
        remarks.note(f"Of {quoted(text)}, only {damage} counts.")
    if not is_damage and UNEVEN_TIMES.match(before):
        remarks.note(f"I read {quoted(text)} as one attack.")
    times = times_in(before)
    if times in (None, 1) and (last := _TIMES_LAST.search(f"{before} {after}")):
        times = int(last[1] or last[2])
    name = name_in(before)
    after, *choices = re.split(
        r"\bor (?!die|be |death|turn)", _TIMES_LAST.sub("", after), maxsplit=1
    )
    riders, rest = read_riders(_SAME_IN_DICE.sub("", after))
    riders = tuple(dict.fromkeys([*powers_in(before), *riders]))
    for piece in (*rest, *(f"or {choice}" for choice in choices)):
        if not name and _is_only_a_name(piece):
            name = name_in(piece)
        elif re.search("[a-z]", _NO_NAME.sub("", piece)):
            remarks.quote(piece)
    dealt = read_damage(damage) if damage.strip("0") else NO_DAMAGE
    return PrintedAttack(text, times, dealt, name, riders)


def _without_damage(text: str, remarks: Remarks, *, is_damage: bool) -> PrintedAttack:
    """`touch (energy drain)` deals none, but `dagger + poison` only leaves its damage unsaid."""
    before, _, after = ("", "", text) if is_damage else re.sub(r" \+ ", " (", text).partition("(")
    if _NONE.match(text):
        return PrintedAttack(text, None, NO_DAMAGE)
    if ARMS.search(text) or not (is_a_rider(after) or powers_in(before)):
        return PrintedAttack(text, times_in(text), None, name_in(before))
    riders, rest = read_riders(after)
    for piece in rest:
        remarks.quote(piece)
    riders = tuple(dict.fromkeys([*powers_in(before), *riders]))
    return PrintedAttack(text, times_in(text), NO_DAMAGE, name_in(before), riders)


def _is_only_a_name(text: str) -> bool:
    """The `claw` of `1d4 claw`, or the `short sword` of `1d6 (short sword)`."""
    words = _NO_NAME.sub("", text).split()
    return len(words) < (3 if WEAPON.search(text) else 2) and not text.startswith("or ")


def name_in(text: str) -> str:
    """The `claw` of `2 claws`. Some books put it in brackets: `1 (bite)`."""
    found = _NAME.search(" ".join(_NO_NAME.sub("", text).split()))
    return singular(found[0])[: limits.NAME_LENGTH].strip() if found else ""


def times_in(text: str) -> int | None:
    found = _TIMES_FIRST.match(text)
    return found and (NUMBER_WORDS.get(found[1]) or int(found[1]))


def _damage_in(text: str, *, is_damage: bool) -> re.Match[str] | None:
    """The first figure, except that in the attack `1d4 heads (1d6)` it is the one in brackets."""
    spans = [span for span in _RANGE.finditer(text) if int(span[1]) < int(span[2])]
    found = [
        *DICE.finditer(text),
        *(span for span in spans if is_damage or span.start()),
        *_FIXED_IN_BRACKETS.finditer(text),
    ]
    if is_damage and (fixed := _FIXED_FIRST.match(text)):
        found.append(fixed)
    found.sort(key=re.Match.start)
    if not is_damage and len(found) > 1 and re.match(r"\d*d\d+ (?:x|[a-z]+s) ", text):
        return found[1]
    return found[0] if found else None


MOST_MARKS = 80  # ample for twelve attacks, and it bounds the work on a page of prose

NAMED_ATTACK = r"(?:\d+ (?:x )?)?[a-z-]+(?: [a-z-]+)? \(\d*d\d"
_MARK = re.compile(
    r"[()]|[,;&]|\band\b|\bor\b(?! (?:die|be|death)\b)"
    r"|/(?!round|rd\b|rnd|turn|day|hit\b)(?!(?<=d\d/)2$)"
    rf"|(?<=\) )(?:\+|plus) (?={NAMED_ATTACK})|(?<=each )\+ (?=\d+[-d]\d)"
    r"|(?<=\)) (?=\d+ x [a-z])"
    r"|(?:\+|plus) (?=\d+ (?:x |[a-z]+(?: \(| \d*d\d|$)))"
)
# In `2 claws/1 bite or breath/1 tail` the breath replaces the bite alone.
_BREATH_IN_A_ROUTINE = re.compile(r" or (?:1 )?breath(?= ?/ ?\d)")
_ONE_NAME_OR_ANOTHER = re.compile(r" [a-z -]+ \(\d*d\d")


def choices(text: str) -> list[list[str]]:
    """`a, b or c` is [[a, b], [c]]. Brackets stay whole, as does `club or axe (1d6)`."""
    text = _BREATH_IN_A_ROUTINE.sub("", text)
    found: list[list[str]] = [[]]
    depth = start = 0
    for mark in islice(_MARK.finditer(text), MOST_MARKS):
        part = text[start : mark.start()]
        if mark[0] in "()":
            depth = max(0, depth + (1 if mark[0] == "(" else -1))
        elif not depth and not (mark[0] == "or" and _shares_damage(part, text[mark.end() :])):
            found[-1].append(part)
            start = mark.end()
            if mark[0] == "or":
                found.append([])
    found[-1].append(text[start:])
    return [[name for part in parts if (name := part.strip(" [].*"))] for parts in found]


def _shares_damage(part: str, following: str) -> bool:
    only_a_name = re.fullmatch(r" ?(?:1 (?:x )?)?[a-z -]+", part)
    return bool(only_a_name and _ONE_NAME_OR_ANOTHER.match(following))


FOR_ALL = re.compile(r"\b(?:all|each)\b")


def fitted_to(blows: list[PrintedAttack], attacks: str, remarks: Remarks) -> list[PrintedAttack]:
    """The blows of a field of damage, as many as the field of attacks says and by its names."""
    fitted = _fitted(blows, attacks, remarks)
    kept = {blow.text for blow in fitted}
    for blow in blows:
        if not any(blow.text in text for text in kept):
            remarks.quote(blow.text)
    return _named(fitted, attacks)


def with_riders_of(blow: PrintedAttack, text: str) -> PrintedAttack:
    riders, _ = read_riders("".join(f"+ {rider} " for rider in blow.riders) + f"+ {text}")
    return replace(blow, text=f"{blow.text}, {text}", riders=riders)


def _folded(blows: list[PrintedAttack]) -> list[PrintedAttack]:
    """In `1d6, poison` the poison is no second attack."""
    folded = blows[:1]
    for blow in blows[1:]:
        if blow.riders and not blow.is_harmful:
            folded[-1] = with_riders_of(folded[-1], blow.text)
        else:
            folded.append(blow)
    return folded


def _named(blows: list[PrintedAttack], attacks: str) -> list[PrintedAttack]:
    """From `2 claws/1 bite` or `3 (2 claws, bite)`, where the two fields are in step."""
    listed = re.fullmatch(r"\d+ \(([^()]*)\)", attacks)
    parts = choices(listed[1] if listed else attacks)[0]
    names = [
        name_in(part.partition("+")[0])
        for part in parts
        for _ in range(min(times_in(part) or 1, limits.ATTACKS))
    ]
    places = [*accumulate((blow.times or 1 for blow in blows), initial=0)]
    if len(set(names)) == 1:
        return [replace(blow, name=blow.name or names[0]) for blow in blows]
    if len(names) < places[-1]:
        return blows
    return [
        replace(blow, name=blow.name or names[at]) for blow, at in zip(blows, places, strict=False)
    ]


def _fitted(blows: list[PrintedAttack], attacks: str, remarks: Remarks) -> list[PrintedAttack]:
    """Fit the damage to the number of attacks: `2 claws/1 bite` for `1d4/1d6` is three."""
    if (rate := IN_TWO_ROUNDS.match(attacks)) and len(blows) == 1:
        times = int(rate[1]) // 2
        remarks.note(f"Attacks are whole, so I took {quoted(rate[0])} as {times} a round.")
        return [replace(blows[0], times=times)]
    if UNEVEN_TIMES.match(attacks):
        remarks.note(f"I passed over the number of attacks, {quoted(attacks)}.")
        return blows
    options = choices(attacks)
    if not any(sum(blow.times or 1 for blow in blows) in _totals(parts) for parts in options):
        blows = blows if len(options[0]) == len(blows) else _folded(blows)
    harmful = [blow for blow in blows if blow.damage]
    given = {sum(blow.times or 1 for blow in some) for some in (blows, harmful)}
    numbered = [part for part in options[0] if times_in(part)]
    if not attacks or any(given & _totals(parts) for parts in options):
        return blows
    if len(options[0]) == len(blows) > 1:
        return _paired(blows, options[0])
    if len(harmful) == 1 and not harmful[0].times and numbered:
        return [_for_several(harmful[0], numbered, remarks)]
    if len(options) == 1 and numbered and _totals(numbered) == {1}:
        remarks.note("They have one attack, so only the first damage counts.")
        return [replace(harmful[0], times=1)]
    if numbered or len(harmful) > 1:
        remarks.note(
            f"The damage does not fit the attacks, {quoted(attacks)}. I went by the damage."
        )
    return blows


def _for_several(blow: PrintedAttack, attacks: list[str], remarks: Remarks) -> PrintedAttack:
    """One damage for `2 claws/1 bite` is the claws', unless it is for `all`."""
    if FOR_ALL.search(blow.text):
        return replace(blow, times=min(_totals(attacks)))
    for attack in attacks[1:]:
        if not is_a_rider(attack):
            remarks.note(f"I found no damage for {quoted(attack)}.")
    return replace(blow, times=times_in(attacks[0]))


def _totals(parts: list[str]) -> set[int]:
    """How many attacks these are, with and without a hug and those that have no number."""
    counts = [times_in(part) for part in parts]
    hugs = sum(part == "1 hug" for part in parts[1:])
    numbered = sum(count or 0 for count in counts)
    return {sum(count or 1 for count in counts), numbered, numbered - hugs}


def _paired(blows: list[PrintedAttack], attacks: list[str]) -> list[PrintedAttack]:
    """Each damage with the attack that it names, as `1d4 claw` does, else the one in its place."""
    paired = []
    for blow, in_its_place in zip(blows, attacks, strict=True):
        named = (attack for attack in attacks if _nouns(attack) & _nouns(blow.text))
        paired.append(replace(blow, times=times_in(next(named, in_its_place)) or blow.times))
    return paired


def _nouns(text: str) -> set[str]:
    return {singular(word) for word in re.findall(r"[a-z]{3,}", text)}


# Prose starts at a full stop or semicolon, unless another attack plainly follows.
_PROSE = re.compile(rf"(?:;|(?<!vs)(?<!pts)\. | \|)(?! ?(?:{NAMED_ATTACK}|\d*d\d|\d+-\d|or ))")
_RIDER = re.compile(
    r"^(?:\+ |(?:plus|then|save|poison|hug|swallow|constrict\w*)\b)|\b(?:if|when|vs|against|on a)\b"
)
_FIGURE = r"(?:\d*d\d+(?:[-+]\d+)?|\d+-\d+)"
# `2 attacks, 1d4` and `claw/claw/bite (1d4/1d4/1d8)` are both fields in one.
_COUNT_THEN_DAMAGE = re.compile(
    rf"([^(]+?)(?:[,;:] (?={_FIGURE})(.+)| \(({_FIGURE}(?: ?[/,] ?{_FIGURE})+)([^()]*)\)(.*))"
)


class Routine(Struct, frozen=True):
    """`names` and `riders` have an entry for each attack, or none.

    `terms` is the text of those with riders, and `apart` is what was said beside the attacks. It
    `is_loose` if the riders came after a list of damage, and so may be for any of it.
    """

    attacks: tuple[Damage, ...] = ()
    names: tuple[str, ...] = ()
    riders: tuple[tuple[str, ...], ...] = ()
    terms: tuple[str, ...] = ()
    apart: tuple[str, ...] = ()
    is_loose: bool = False

    @property
    def is_only_special(self) -> bool:
        return set(self.riders) == {(SPECIAL,)} and all(one.is_nil for one in self.attacks)


def read_routine(attacks: str, damage: str, remarks: Remarks) -> Routine:
    """From a block's fields for attacks and for damage, either of which may be empty."""
    if not attacks and not damage:
        return Routine()
    apart: list[str] = []
    attacks, damage = (_without_prose(text, remarks, apart) for text in (attacks, damage))
    both = None if damage else _COUNT_THEN_DAMAGE.fullmatch(attacks)
    if both and not find_figure(both[1]):
        attacks, damage = both[1], both[2] or both[3] + (both[4] or "")
        apart.append(both[5] or "")
    if blows := _first_choice(damage, remarks, apart, is_damage=True):
        blows = fitted_to(blows, _attacks_for(damage, attacks), remarks)
        apart += _beside_the_count(attacks, blows)
    elif not damage or DICE.search(attacks):
        blows = _first_choice(attacks, remarks, apart, is_damage=False)
        apart.append(damage)
    else:
        apart += [text for text in (attacks, damage) if is_a_rider(text)]
    return _in_play(blows, apart, remarks, is_loose=bool(damage))


def _in_play(
    blows: list[PrintedAttack], apart: list[str], remarks: Remarks, *, is_loose: bool
) -> Routine:
    """A gaze or a breath needs no hit, and so is no part of the routine."""
    rolled = []
    for blow in blows:
        if NOT_BY_A_HIT.search(blow.name):
            apart.append(blow.text if blow.name in blow.text else f"{blow.name} ({blow.text})")
        elif blow.damage is not None:
            rolled.append(blow)
        elif is_a_rider(blow.text) or blow.text[0] == "+":
            apart.append(blow.text)
        else:
            remarks.note(f"I found no damage in {quoted(blow.text)}.")
    each = as_routine([(blow.times or 1, blow) for blow in rolled])
    riders = tuple(blow.riders for blow in each)
    if is_loose and each and not any(riders[:-1]) and _is_for_all(each):
        riders = riders[-1:] * len(each)
    return Routine(
        tuple(blow.damage or NO_DAMAGE for blow in each),
        tuple(blow.name for blow in each) if all(blow.name for blow in each) else (),
        riders if any(riders) else (),
        tuple(blow.text for blow in rolled if blow.riders),
        tuple(filter(None, apart)),
        is_loose,
    )


def _is_for_all(blows: tuple[PrintedAttack, ...]) -> bool:
    """The paralysis of `1d3/1d3/1d3 + paralysis` is, but a poison is in the last alone."""
    are_alike = len({blow.damage for blow in blows}) == 1 and POISON not in blows[-1].riders
    return are_alike or bool(FOR_ALL.search(blows[-1].text))


def _beside_the_count(attacks: str, blows: list[PrintedAttack]) -> list[str]:
    """What the field of attacks says that the damage did not: `1 bite + poison or breath`."""
    first, *others = choices(attacks)
    said = " ".join(blow.name for blow in blows if blow.damage)
    pieces = (piece.strip() for part in first for piece in re.split(r"\+|plus|[(),;]", part))
    words = [piece for piece in pieces if name_in(piece) and name_in(piece) not in said]
    beside = [piece for piece in words if is_a_rider(piece) or not WEAPON.search(piece)]
    return beside + [f"or {'/'.join(parts)}" for parts in others if parts]


def _without_prose(text: str, remarks: Remarks, apart: list[str]) -> str:
    figure = find_figure(text)
    for prose in _PROSE.finditer(text, figure.end() if figure else 0):
        before, after = text[: prose.start()], text[prose.end() :]
        if before.count("(") <= before.count(")") and (figure or not looks_like_damage(after)):
            if find_figure(after) and not is_a_rider(after) and "breath" not in after:
                remarks.note(f"I passed over {quoted(after)}.")
            else:
                apart.append(after)
            return before
    return text


def _first_choice(
    text: str, remarks: Remarks, apart: list[str], *, is_damage: bool
) -> list[PrintedAttack]:
    """Of the attacks joined by `or`, the first that do any damage, or else anything at all."""
    options = [parts for parts in choices(text) if parts]
    tried = [_blows(parts, Remarks(), [], is_damage=is_damage) for parts in options]
    by_a_hit = [[one for one in some if not NOT_BY_A_HIT.search(one.name)] for some in tried]
    harmful = [place for place, some in enumerate(by_a_hit) if any(one.is_harmful for one in some)]
    others = [place for place, some in enumerate(tried) if any(one.damage for one in some)]
    if not (places := harmful or others):
        apart += [text] if not is_damage and is_a_rider(text) else []
        return []
    chosen = options.pop(places[0])
    apart += [f"or {'/'.join(parts)}" for parts in options]
    return _blows(chosen, remarks, apart, is_damage=is_damage)


def _blows(
    parts: list[str], remarks: Remarks, apart: list[str], *, is_damage: bool
) -> list[PrintedAttack]:
    blows: list[PrintedAttack] = []
    for part in parts:
        follows = any(blow.is_harmful for blow in blows)
        if follows and is_a_rider(part) and not is_damage and not re.match(r"\d|\w+ \(", part):
            blows[-1] = with_riders_of(blows[-1], part)
        elif follows and (_follows_from_a_hit(part) or _is_fallback(part, blows)):
            if is_a_rider(part):
                apart.append(part)
            else:
                remarks.note(f"I passed over {quoted(part)}.")
        else:
            blows.append(read_printed_attack(part, remarks, is_damage=is_damage))
    return blows


def _follows_from_a_hit(part: str) -> bool:
    """Damage that follows from a hit, and so is no attack: `plus 2d8 if both claws hit`."""
    blow = re.sub(r"\(.*\)", "", part).partition(" + ")[0]
    return bool(find_figure(part) and _RIDER.search(blow))


def _is_fallback(part: str, blows: list[PrintedAttack]) -> bool:
    """Nobody uses both weapons of `sword (1d8), bow (1d6)` in one round."""
    return bool(MISSILE.search(part)) != bool(MISSILE.search(blows[0].text)) and all(
        find_figure(text) and WEAPON.search(text) for text in (part, blows[0].text)
    )


def _attacks_for(damage: str, attacks: str) -> str:
    """Choices pair off in order: `1d4 or 1d8` is for `2 claws or bite`, so 1d4 is for the claws."""
    damages, options = choices(damage), choices(attacks)
    in_step = len(damages) == len(options) > 1 and len(damages[0]) == 1
    return "/".join(options[0]) if in_step and find_figure(damages[0][0]) else attacks


_POWER_AMOUNT = r"(\d{0,2}d\d{1,2}(?:\+\d{1,2})?|\d{1,2}(?:-\d{1,2})?)"
_TURNS = re.compile(rf"(?<![\w+-]){_POWER_AMOUNT}(?= turns?\b)")
_ELVES_SPARED = re.compile(r"(?:not|except|non-) ?el[fv]|elves.{0,60}(?:immune|unaffected)")
_DEADLY = re.compile(r"\b(?:die|dies|death|deadly|fatal|lethal|kills?)\b")
_NOT_DEADLY = re.compile(r"(?:non|not)[ -]?(?:deadly|fatal|lethal)|(?:vs\.?|versus) death(?! or d)")
_TO_THE_SAVE = re.compile(
    r"(?<![\w+-])([-+]\d)(?: bonus| penalty)?(?: to| on)? sav|sav[^,;()]{0,30}?([-+]\d)\b"
    r"|(?:poison|venom) \(?([-+]\d)\b"
)
_LEVELS = re.compile(r"\b([1-4]|one|two|three) (?:\w+ )?levels?\b|\b(double)\b|drain \(([1-4])\)")
_REGAINS = re.compile(
    r"\b([1-9]|1\d|20) ?(?:hps?|hit points?|points?)? ?(?:/ ?|per |a |each )r(?:ound|n?d)?\b"
    r"|regenerat\w+ \(?([1-9])(?: ?hp)?\)?$"
)
_DELAY = re.compile(r"\b(\d) rounds? after|after (\d) rounds?")
_ONLY_HARMED = re.compile(
    r"only (?:be )?(?:harmed|hit|hurt|damaged|wounded|struck)"
    r"|(?:harmed|hit|hurt|damaged|wounded|struck) only|weapons? (?:is |are )?(?:\w+ )?to hit"
    r"|(?:silver|magic) to hit|immune to (?:normal|mundane|non-?magic\w*) (?:weapon|attack|damage)"
)
_BANES: dict[Bane, str] = {
    "silver": "silver",
    "magic": r"magic|\+\d|immune to",
    "fire": r"\bfire",
    "cold": r"\bcold",
}
_IMMUNE = re.compile(r"(?:immune to|immunity to|unaffected by)([^.;]*)")
_IMMUNITIES = {"sleep": "asleep", "charm": "charmed", "poison": "poisoned", "paraly": "paralysed"}
_ELEMENT = re.compile(r"\b(?:fire|cold|frost|acid|lightning|gas|steam|poison)\b")
_USES = re.compile(r"\b([1-9]|three|two) ?(?:x|times)? ?(?:/ ?|per |a )day")


def with_terms(traits: Traits, text: str) -> tuple[Traits, bool]:
    """The traits with what one remark says of any power, and whether it said anything."""
    said = False
    for read in _READERS:
        if found := read(traits, text):
            traits, said = found, True
    return traits, said


def _about(power: str, text: str) -> str:
    """From a power's name to the next one's, with any word such as `deadly` before it."""
    if not (start := POWERS[power].search(text)) or DENIED.search(text, 0, start.start()):
        return ""
    others = (form.search(text, start.end()) for name, form in POWERS.items() if name != power)
    end = min((other.start() for other in others if other), default=len(text))
    return text[text.rfind(" ", 0, max(0, start.start() - 1)) + 1 : end]


def _amount(found: re.Match[str] | None) -> Damage | None:
    with suppress(RefusalError):
        return found and read_damage(found[0])
    return None


def _first(found: re.Match[str] | None) -> int | None:
    figure = found and next(filter(None, found.groups()))
    return (NUMBER_WORDS | {"double": 2}).get(figure) or int(figure) if figure else None


def _paralysis(traits: Traits, text: str) -> Traits | None:
    about = _about(PARALYSIS, text)
    turns, spares = _amount(_TURNS.search(about)), bool(_ELVES_SPARED.search(about))
    if not (turns or spares):
        return None
    usual = traits.paralysis
    terms = replace(usual, turns=turns or usual.turns, spares_elves=spares or usual.spares_elves)
    return replace(traits, paralysis=NO_TRAITS.paralysis if terms == NO_TRAITS.paralysis else terms)


def _poison(traits: Traits, text: str) -> Traits | None:
    about, terms = _about(POISON, text), traits.poison
    modifier = _first(_TO_THE_SAVE.search(about))
    if _DEADLY.search(_NOT_DEADLY.sub("", about)):
        onset = _amount(_TURNS.search(about))
        # An onset that is not in turns is for the GM to keep.
        is_timed = bool(onset) or not re.search(r"\b(?:rounds?|hours?|days?|minutes?)\b", about)
        terms = replace(terms, deadly=is_timed, onset=onset)
    elif modifier is None:
        return None
    return replace(traits, poison=replace(terms, modifier=modifier or terms.modifier))


def _drain(traits: Traits, text: str) -> Traits | None:
    levels = _first(_LEVELS.search(_about(DRAIN, text)))
    return replace(traits, drains=levels) if levels else None


def _regeneration(traits: Traits, text: str) -> Traits | None:
    if "regen" not in text or not (per_round := _first(_REGAINS.search(text))):
        return None
    usual = traits.regeneration or Regeneration(per_round)
    delay = _first(_DELAY.search(text)) or usual.delay
    return replace(traits, regeneration=replace(usual, per_round=per_round, delay=delay))


def _banes(traits: Traits, text: str) -> Traits | None:
    banes = tuple(bane for bane, word in _BANES.items() if re.search(word, text))
    if banes == ("silver",):
        banes = ("silver", "magic")
    return replace(traits, harmed_only_by=banes) if banes and _ONLY_HARMED.search(text) else None


def _immunities(traits: Traits, text: str) -> Traits | None:
    to = " ".join(_IMMUNE.findall(text))
    found = [status for word, status in _IMMUNITIES.items() if word in to]
    is_undead = bool(re.match(r"(?:(?:monster )?type:? )?undead\b", text))
    if not (found or is_undead) or POWERS[PARALYSIS].match(text):
        return None
    immune_to = tuple(dict.fromkeys([*traits.immune_to, *found]))
    return replace(traits, immune_to=immune_to, undead=traits.undead or is_undead)


def _breath(traits: Traits, text: str) -> Traits | None:
    if not re.search(r"\bbreath(?:es?)?\b", text) or re.search(r"(?:vs\.?|immune to) breath", text):
        return None
    element, damage = _ELEMENT.search(text), _amount(find_figure(text))
    terms = traits.breath or Breath()
    terms = replace(terms, element=terms.element or (element and element[0]))
    if POWERS[PETRIFICATION].search(text):
        terms = replace(terms, damage=None, outcome="petrified")
    elif damage:
        terms = replace(terms, damage=damage, outcome=None)
    elif not traits.breath and not re.search(r"current h|its h(?:p|it points)", text):
        return None
    return replace(traits, breath=replace(terms, uses=_first(_USES.search(text)) or terms.uses))


_READERS: list[Callable[[Traits, str], Traits | None]] = [
    _paralysis, _poison, _drain, _regeneration, _banes, _immunities, _breath,
]  # fmt: skip
