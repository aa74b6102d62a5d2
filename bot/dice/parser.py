"""Reads one roll by recursive descent: its terms, what modifies each pool, and its comment."""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from fractions import Fraction

from msgspec.structs import replace

from bot.dice.expression import (
    A_ONE,
    MOST_REPEATS,
    Brackets,
    Expression,
    Goal,
    Negative,
    Notation,
    Operation,
    Pool,
    check_dice,
    dice_for_range,
    dice_in,
    pools_in,
    with_pool,
)
from bot.dice.source import MOST_DICE
from bot.refusal import Advice, RefusalError, quoted

NUMBER_WORDS = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "nine": 9, "ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14,
    "fifteen": 15, "sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20,
    "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
}  # fmt: skip
_UNITS = "|".join(word for word, number in NUMBER_WORDS.items() if number < 10)
# The longest come first, so that `sixty` is not `six`. ASCII only, or a dotless i would match.
NUMBER_WORD = rf"(?a:(?:{'|'.join(reversed(NUMBER_WORDS))})(?:(?<=ty)[- ](?:{_UNITS})\b)?)"


def number_of(typed: str) -> int:
    """Digits, or what `NUMBER_WORD` matched, such as `twenty-five`."""
    words = typed.lower().replace("-", " ").split()
    return sum(NUMBER_WORDS[word] for word in words) if typed[-1].isalpha() else int(typed)


def token(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\s*(?:{pattern})", re.IGNORECASE)


class Reader:
    """`text` is what was typed with keyboard signs in it, letter for letter."""

    def __init__(self, typed: str, text: str) -> None:
        self.typed, self.text = typed, text
        self.place = 0

    @property
    def read(self) -> str:
        return self.typed[: self.place]

    @property
    def rest(self) -> str:
        return self.typed[self.place :]

    def peek(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        return wanted.match(self.text, self.place)

    def take(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        if found := wanted.match(self.text, self.place):
            self.place = found.end()
        return found


_SIGNS_IN_COMMENT = re.compile(
    r"""^(?![,:;.]?(?:\s|$))                  # glued to the dice: 2d6r1
      | ^\W*(?:\d+\b|[a-z]{1,2}\d)            # a stray number or modifier: 2d6 ro1
      | ^\W*[dhlx]\W*$                        # a modifier's letter alone: 2d20 h
      | ^\s*(?:[-+*/<>=≥≤)^%]|\(\s*$)         # a stray sign
      | \b\d*d(?:\d|%)                        # dice among the words
      | (?:\+|\s[-*x/]|[<>=≥≤])\s*\d          # a sum among the words: 1d8 sword +1
    """,
    re.IGNORECASE | re.VERBOSE,
)

_COUNT = rf"(?:\d+s?|ones|{NUMBER_WORD})\b"
_SMALL_WORD = r"(?:on|a|an|any|all|the|if|below|under|above|over)"
_EXTREME = r"(?:high|low)(?:est|er)\b"
_WORDS = re.compile(
    rf"""\b(?:plus|minus|times|divided\ by)\s+{_COUNT} | \b{_COUNT}\s+times\b
      | \b(?:keep|drop|take)(?:p?ing)?\s+(?:the\s+)?(?:{_EXTREME}|best\b|worst\b)
      | ^\W*(?:keep|drop|best|worst|top|min(?:imum)?|max(?:imum)?|x|ro?)\s+{_COUNT}
      | ^\W*(?:{_EXTREME}|best|worst|twice|max|half|halved|doubled?|explod(?:es?|ing))\W*$
      | \b(?:re[- ]?roll(?:ing)?|explod(?:es?|ing))\s+(?:{_SMALL_WORD}\s+)*(?:{_COUNT}|{_EXTREME})
      | \b(?:\ds|ones)\s+(?:are\s+)?(?:re-?rolled|explode)
      | ^\W*(?:no|ignor(?:e|ing))\s+(?:\d'?s|ones)\W*$
      | \bround(?:ed|ing)?\s+up\W*$
      | ^\W*(?:(?:with|w/|at)\s*)?(?:dis|(?:dis)?adv(?:antage)?)\b
      | \b(?:dis)?adv\b | [(\[](?:dis)?advantage[)\]] | ^\W*(?:da|dadv)\W*$
      | ^\W*d?(?:is+)?adv[ae]\w{{0,3}}g\w{{0,2}}\b  # misspelt
      | (?:\bwith|\bw/|\bat)\s*(?:dis)?advantage\b
      | (?<!the\ )(?<!an\ )(?<!no\ )(?<!take\ )\b(?:dis)?advantage\W*$
    """,
    re.IGNORECASE | re.VERBOSE,
)


_WORDS_FOR_SEVERAL = re.compile(
    rf"""\b(?:keep|drop|discard|remove|ignore|minus|less|without)(?:p?ing)?[\s-]*(?:the\s+)?
        (?:{_COUNT}\s+)?(?:high|low|{_EXTREME}|top|bottom|best|worst|smallest|largest)\b
      | \b(?:take|pick|choose|use)\s+(?:the\s+)?(?:high|low|{_EXTREME}|best|better|worst|worse)\W*$
      | ^\W*(?:high|low)\W*$ | ^\W*(?:{_EXTREME}|best|worst)\s+(?:of\s+)?{_COUNT}
      | \b(?:count(?:ing)?|successes|hits\ on)\s+(?:(?:on|of|at|the)\s+)?(?:{_COUNT}|sixes)
      | \bcount\s+(?:successes|hits)\b | \b(?:keep|drop)\s+\d+\W*$
    """,
    re.IGNORECASE | re.VERBOSE,
)

# A face that the dice show, named as one to count: `hits on 4+`, `TN 5`, `how many 6s`.
_FACE = re.compile(
    r"""\b(?:tn?|target\ number|count(?:ing)?(?:\ \w+)?)\ (\d+)\b | ^\W*target\ (\d+)\W*$
      | \b(\d+)(?:\+|'?s\b|\ or\ (?:more|better|higher))
    """,
    re.IGNORECASE | re.VERBOSE,
)
_AFTER_A_REROLL = re.compile(
    rf"\W*(?:(?:and|or)\s+{_COUNT}|forever|until|repeatedly|again|always)",
    re.IGNORECASE,
)

# Words that choose among dice, and those that go with them. A comment has some other word.
_CHOOSING = [
    "high", "hi", "higher", "highest", "low", "lo", "lower", "lowest", "best", "better", "worst",
    "worse", "middle", "median", "least", "greater", "greatest", "smaller", "smallest", "larger",
    "largest", "bigger", "biggest", "min", "max", "minimum", "maximum", "evens", "sixes", "fives",
    "successes", "rr",
]  # fmt: skip
_WITH_THEM = [
    "keep", "keeping", "kept", "drop", "dropping", "dropped", "take", "taking", "discard",
    "discarded", "remove", "removed", "ignore", "ignored", "lose", "sans", "throw", "toss", "out",
    "away", "off", "no", "not", "count", "counting", "only", "just", "use", "pick", "the", "a",
    "an", "of", "and", "or", "but", "with", "both", "one", "two", "three", "four", "five", "six",
    "die", "dice", "roll", "rolls", "result", "value",
]  # fmt: skip


_DICE_WORDS = re.compile(r"(?i)\b(?:and|plus|then|keep|drop|re-?roll|count|hits|success|explod)")
EXPLODING = r"(?:e|ex|aces?|acing|explod(?:es?|ing)(?:\ dice)?|open[-\ ]ended)"
_RULES = re.compile(
    rf"""^\W*(?:{EXPLODING}|[kr]|wild|penetrating|avg|average|thrice|tripled?|squared)\W*$
      | \bexplod(?:es?|ing)\W*$ | ^\W*(?:half|double|triple)\ (?:damage|dmg|it|the\ \w+)\W*$
      | \b(?:min(?:imum)?|max(?:imum)?|floor|cap(?:ped)?\ (?:at|of))\W*
          (?:(?:of|is|at|damage|dmg|result)\W+){{0,2}}(?<!floor\ )(?:{_COUNT}|zero)
      | \b(?:at\ (?:least|most)|(?:no|not|never)\ (?:\w+\ than|below|above|under|over))\ {_COUNT}
      | \b{_COUNT}\ (?:minimum|maximum|at\ (?:least|most))\b
    """,
    re.IGNORECASE | re.VERBOSE,
)


def names_a_rule(rest: str) -> bool:
    """Whether this text after the dice asks for explosions, a least or greatest total, or such."""
    return bool(_RULES.search(rest))


def looks_like_notation(rest: str, pools: Sequence[Pool]) -> bool:
    """Whether this text after the dice was meant to change the roll, in signs or in words."""
    if _SIGNS_IN_COMMENT.search(rest) or _WORDS.search(rest):
        return True
    if any(pool.reroll or pool.target for pool in pools) and _AFTER_A_REROLL.match(rest):
        return True
    if any(pool.count > 2 and _names_a_face(rest, pool) for pool in pools):
        return True
    several = any(pool.count > 1 for pool in pools)
    return several and (bool(_WORDS_FOR_SEVERAL.search(rest)) or _is_only_about_dice(rest))


def is_only_in_doubt(rest: str) -> bool:
    """`sword +1` may well be a comment, but `.5` and `drop lowset` are surely none."""
    starts_with_a_word = re.match(r"[,:;]? [^\W\d]{3}", rest)
    words = re.sub(r"\S*\d\S*", "", rest)
    return bool(starts_with_a_word and _SIGNS_IN_COMMENT.search(rest)) and not (
        _WORDS.search(rest) or names_a_rule(rest) or _DICE_WORDS.search(words)
    )


def _names_a_face(rest: str, pool: Pool) -> bool:
    return any(int("".join(face)) <= pool.sides for face in _FACE.findall(rest))


def _is_only_about_dice(rest: str) -> bool:
    """`lowest dropped` is, and `drop lowset`, but not `low blow`."""
    words = re.findall(r"[^\W\d]+", rest.lower())
    if len(words) == 2 and _is_near(words[0], ["keep", "drop"]) and _is_near(words[1], _CHOOSING):
        return True
    return {*words} <= {*_CHOOSING, *_WITH_THEM} and any(word in _CHOOSING for word in words)


def _is_near(typed: str, words: list[str]) -> bool:
    return bool(get_close_matches(typed, words, 1, 0.8))


NO_ADVICE = Advice("one of the forms in /help topic:dice")

_RANGE = re.compile(r"(\d+)-(\d+)(?![\dd])")
_FRACTION = re.compile(r"(\d+)/(\d+)")
_ROUTINE = re.compile(r"d\d[^/]*(?:/\d+d\d[^/]*){2}|^1d20[-+]\d+/\d+d\d")


def refuse_lookalikes(text: str, repeats: int) -> None:
    """Old books write ranges, chances and several attacks with the signs of arithmetic."""
    times = f"{repeats}#" if repeats > 1 else ""
    if (found := _RANGE.match(text)) and int(found[1]) < int(found[2]):
        count, sides, modifier = dice_for_range(int(found[1]), int(found[2]))
        dice, rest = f"{count}d{sides}{modifier:+}".removesuffix("+0"), text[found.end() :]
        meant = f"({dice}){rest}" if modifier and rest[:1] in ("×", "/") else dice + rest
        can_be_rolled = count <= MOST_DICE and sides <= MOST_SIDES and sides != 66
        raise RefusalError(
            f"{quoted(found[0])} is a range. Write it as dice.",
            times + meant if can_be_rolled else NO_ADVICE,
        )
    if (found := _FRACTION.match(text)) and int(found[1]) < int(found[2]):
        rest = text[found.end() :]
        part = f"{found[1]}{rest}/{found[2]}" if found[1] == "1" and rest[1:].isdecimal() else ""
        raise RefusalError(
            f"{quoted(found[0])} is a fraction, which would round down to 0.",
            f"{times}{part or f'{found[1]}-in-{found[2]}'}" if part or not rest else NO_ADVICE,
        )
    if _ROUTINE.search(text):
        raise RefusalError(
            f"{quoted(text)} looks like several attacks or rolls, but here / divides.",
            f"{text.replace('/', '; ')} or {text.replace('/', '+')}",
        )


def is_late_drop(pool: re.Match[str], earlier: re.Match[str] | None) -> bool:
    """Other bots read the end of `4d6+1 d1` as a number, and then a die to drop.

    In `d20+5 d8+1` a second roll may start there. Each match is a count, any space before the
    `d`, and sides.
    """
    count, space, sides = pool.groups()
    if not (earlier and count and space and sides.isdecimal()):
        return False
    if int(sides) == 1 or earlier[2]:
        return int(sides) == 1
    text = pool.string
    before, after = text[: pool.end(1)], text[pool.end(2) :]
    if int(sides) < int(earlier[1] or 1):
        dropping = f"{text[: earlier.end()]}d{sides}{text[earlier.end() : pool.end(1)]}"
        raise RefusalError(
            f"{quoted(pool[0])} may be more dice, or may drop {sides} of {earlier[0].strip()}.",
            f"{before}{after} or {dropping}{text[pool.end() :]}",
        )
    if earlier[3] == "20" or text[pool.start(1) - 1] in "+-":
        raise RefusalError(
            f"{quoted(pool[0])} may be {count} dice, or may end one roll and start another.",
            f"{before}; {after} or {before}{after}",
        )
    return False


_REPEATS = r"\d+(?:\s*#\s*(?=[\d(-]|d[\d%])|\s*x\s*(?=\d*\s*d|\()|\s+(?=\d+\s*[d-]|\())"


class Macros:
    """A user's macros. `token` finds a name, and `repeats` the `3#` before a name or dice."""

    def __init__(self, dice_by_name: Mapping[str, str]) -> None:
        # A name with no letter would take the place of a number.
        names = (name for name in dice_by_name if any(map(str.isalpha, name)))
        self._names = sorted(names, key=len, reverse=True)
        self._dice = dice_by_name
        patterns = [rf"{_pattern(name)}(?![\w'’])" for name in self._names] or ["(?!)"]
        self.token = token("|".join(f"({pattern})" for pattern in patterns))
        any_name = "|".join(patterns)
        before_a_name = rf"(?!{any_name})\d+(?:\s*[#x]|\s)(?=\s*(?:{any_name}))"
        self.repeats = token(rf"(?=(\d+))(?:{before_a_name}|{_REPEATS})")

    def named(self, found: re.Match[str]) -> tuple[str, str]:
        """The name that `token` found, and its dice."""
        name = self._names[(found.lastindex or 1) - 1]
        return name, self._dice[name]


def with_macros(notation: Notation, used: Sequence[tuple[str, list[Notation]]]) -> list[Notation]:
    """The roll, with the names, repeats, goals and units of the macros that its dice came from."""
    words = []
    for name, rolls in used:
        first = rolls[0]
        is_changed = notation.expression != first.expression
        if len(rolls) > 1 and replace(notation, comment="") == Notation(first.expression):
            comment = f"{first.comment or name} {notation.comment}".strip()
            return [replace(first, comment=comment), *rolls[1:]]
        if len(rolls) > 1 or (len(used) > 1 and (first.goal or first.repeats > 1)):
            raise RefusalError(f"{quoted(name)} is more than one sum, so it stands alone.", name)
        is_under = first.goal and "<" in first.goal.sign and not notation.goal
        if is_under and is_changed and isinstance(notation.expression, Operation):
            raise RefusalError(
                f"{quoted(name)} is rolled under, so that could change the die or the chance.",
                str(first),
            )
        notation = replace(
            notation,
            repeats=notation.repeats * first.repeats,
            goal=notation.goal or first.goal,
            unit=notation.unit or first.unit,
        )
        words.append(first.comment or name)
    return [replace(notation, comment=f"{', '.join(words)} {notation.comment}".strip())]


def _pattern(name: str) -> str:
    return re.sub("['’]", "['’]", r"\s+".join(map(re.escape, name.split())))


NO_MACROS = Macros({})

_MODIFIER_NUMBER = rf"(?:\d+|(?a:{'|'.join(list(NUMBER_WORDS)[:12])}))"
_PLURAL = r"(?:['’]?s|es)"
_SIGN = r"[<>]=?|[=≥≤]"
_SIGNS = {"≥": ">=", "≤": "<="}
_KEEPING = ("keep", "take", "pick", "choose", "use")
_HIGH = r"high(?:est|er)?|hi?|best|better|top|(?:larg|bigg|great)e(?:st|r)"
_LOW = r"low(?:est|er)?|lo?|worst|worse|bottom|least|small(?:est|er)"

# `4d6 drop lowest 6 times` and `4d6 drop lowest x6` are not a count to drop, or a product.
KEEP_IN_WORDS = (
    rf"(?:(?P<verb>{'|'.join(_KEEPING)}|drop|discard|remove|ignore|minus|without|toss)(?:p?ing)?"
    rf"[\s-]*(?:the\s+)?|(?=(?:best|top|highest|worst|lowest)\s+{_MODIFIER_NUMBER}))"
    rf"(?:(?P<before>{_MODIFIER_NUMBER})\b\s*)?"
    rf"(?:(?P<end>{_HIGH}|{_LOW})\b"
    rf"(?(before)|(?:\s+(?P<after>{_MODIFIER_NUMBER})\b)?)|(?(before)|(?!)))"
    r"(?:\s*(?:die|dice|rolls?|results?)\b)?"
    rf"(?!\s*(?:{_MODIFIER_NUMBER}\s+)?times|\s*(?:twice|x\s*\d\W*$))"
)
REROLL_IN_WORDS = (
    rf"re[- ]?roll(?:ing)?\s*(?:(?:all|any|on(?:\s+a)?)\s+)?"
    rf"(?P<face>{_MODIFIER_NUMBER})(?P<plural>{_PLURAL})?"
    rf"(?P<twos>(?:\s*(?:and|&|or|,)\s*|(?<=1)-|(?<=s)-(?=2s))(?:2|two){_PLURAL}?)?(?:\s+once)?\b"
    r"(?!(?<=\d)-\d)"
)
ADVANTAGE = r"(?:(?P<against>dis(?:[- ]?adv(?:antage)?|ad)?)|adv(?:antage)?)(?![\w'’]|-[a-z]{2})"
MINIMUM = r"min(?:imum|\.)?(?:\s+of|:)?\s*(?P<least>\d+|one)\b"


def _in_words(pattern: str) -> re.Pattern[str]:
    return token(
        rf"(?:,|(?P<open>[(\[]))?\s*(?:(?:and|with|w/|at|on)\s*)?{pattern}(?(open)\s*[)\]])"
    )


MAY_MODIFY = token(r"[!a-z(\[,]|-\s*[lh]")
WITH_ADVANTAGE = _in_words(ADVANTAGE)
# After a space, `!` opens a comment and `d6` is another die.
_EXPLODE = re.compile(
    r"!|\s+!(?=\s*(?:$|[-+*/)<>=]|[kd][hl]?\d))|\s+explod(?:es?|ing)$", re.IGNORECASE
)
_KEEP = token(r"(k[hl]?|d[hl]|(?<!\s)d(?=\d)|d(?=1\b))(?:\s*(\d+)|(?![a-z]))")
# After a number or a bracket, `k` may be thousands and `d6` may be meant as dice.
_LATE_KEEP = token(r"(k[hl]|k(?=\s*\d)|d[hl]|(?<=\s)d(?=\s*1\b))(?:\s*(\d+)|(?![a-z]))")
_LESS_ONE = token(r"-\s*([lh])(?![\w-])")
_WORDED_KEEP = _in_words(KEEP_IN_WORDS)
_NOUN = token(r"(?!(?:for|on|to|vs|and|with|re-?roll\w*|[rtx]o?\d*)\b)[a-z]")
_REROLL = token(rf"ro?({_SIGN})?(\d+)")
_WORDED_REROLL = _in_words(REROLL_IN_WORDS)
_TARGET = token(rf"(?:t|cs(?=[<>=≥≤]))({_SIGN})?(\d+)(?:\+(?!\s*[\w(]))?")
_WORDED_TARGET = _in_words(
    r"(?:count(?:ing)?(?:\s+(?:successes|hits))?|successes)\s*(?:(?:on|of|at)\s+)?"
    rf"(?P<sign>{_SIGN})?\s*(?P<face>{_MODIFIER_NUMBER})(?P<plural>{_PLURAL})?"
    r"(?:(?P<up>\+(?!\d)|\s+(?:or|and)\s+(?:more|better|higher|up|above|over)\b)"
    r"|(?P<down>-(?!\d)|\s+(?:or|and)\s+(?:less|lower|under|below)\b)|(?(sign)|(?(plural)|(?!)))\b)"
)


def goal_of(sign: str, number: str) -> Goal:
    return Goal(_SIGNS.get(sign, sign), number_of(number))


def modified(reader: Reader, pool: Pool) -> Pool:
    """With whatever directly follows the pool."""
    while reader.rest and (
        changed := (
            _exploding(reader, pool)
            or _keeping(reader, pool, _KEEP)
            or _rerolling(reader, pool)
            or _counting(reader, pool)
        )
    ):
        pool = _checked(changed)
    return pool


def modified_late(reader: Reader, expression: Expression) -> Expression:
    """With whatever follows the sum, as in `4d6+1 drop low`, if only one pool can be meant."""
    if len(pools := pools_in(expression)) != 1:
        return expression
    [pool] = pools
    while changed := _keeping(reader, pool, _LATE_KEEP) or _rerolling(reader, pool):
        pool = _checked(changed)
    return with_pool(expression, pools[0], pool)


def with_advantage(expression: Expression, goal: Goal | None, *, against: bool) -> Expression:
    """Two of the d20, or of the only die. Where the goal is to roll under, low is the better."""
    pools = pools_in(expression)
    pools = [one for one in pools if one.sides == 20] or pools
    if len(pools) != 1 or not _is_one_die(pool := pools[0]):
        raise RefusalError(
            "Advantage is for a single die. Say how many dice to roll, and which to keep.",
            "3d6 keep lowest 2" if against else "3d6 keep highest 2",
        )
    if pool.sides == 100 and not goal:
        raise RefusalError(
            "On a d100 either the high or the low roll may be the better.", "2d100kl1 or 2d100kh1"
        )
    under = goal is not None and "<" in goal.sign
    return with_pool(expression, pool, replace(pool, count=2, keep=1, keep_lowest=against != under))


def _is_one_die(pool: Pool) -> bool:
    """In `2d20 adv` the second die is already there."""
    return not (pool.keep or pool.target) and pool.count <= (2 if pool.sides == 20 else 1)


def _exploding(reader: Reader, pool: Pool) -> Pool | None:
    if pool.explodes or not reader.take(_EXPLODE):
        return None
    if pool.sides == 1:
        raise RefusalError("A d1 would explode for ever.", "2d6!")
    if reader.rest.startswith(("<", ">", "=")):
        raise RefusalError(
            "Dice explode on their highest face only. To test the total, leave a space.",
            "2d6! >= 8",
        )
    return replace(pool, explodes=True)


def _keeping(reader: Reader, pool: Pool, signs: re.Pattern[str]) -> Pool | None:
    if pool.keep is not None:
        return None
    if found := reader.take(signs):
        how = found[1].lower()
        return _kept(pool, found[2], drop=how[0] == "d", lowest=how in ("kl", "dl", "d"))
    if found := reader.take(_LESS_ONE):
        return _kept(pool, None, drop=True, lowest=found[1] in "lL")
    if pool.count == 1 or not (found := reader.peek(_WORDED_KEEP)):
        return None
    verb, end = (found["verb"] or "keep").lower(), (found["end"] or "").lower()
    # `take 10` and `keep high ground` may be only words.
    is_sure = end.endswith("st") and verb in ("keep", "drop") and found["verb"]
    if not (end or verb in ("keep", "drop")) or (
        not is_sure and _NOUN.match(reader.text, found.end())
    ):
        return None
    reader.take(_WORDED_KEEP)
    drop = verb not in _KEEPING
    lowest = bool(re.fullmatch(_LOW, end)) if end else drop
    return _kept(pool, found["before"] or found["after"], drop=drop, lowest=lowest)


def _kept(pool: Pool, typed: str | None, *, drop: bool, lowest: bool) -> Pool:
    number = number_of(typed or "1")
    keep = pool.count - number if drop else number
    if not 1 <= keep <= pool.count:
        verb = "drop" if drop else "keep"
        raise RefusalError(f"That would {verb} {number} of the dice, out of {pool.count}.", "4d6k3")
    return replace(pool, keep=keep, keep_lowest=lowest != drop)


def _rerolling(reader: Reader, pool: Pool) -> Pool | None:
    if pool.reroll:
        return None
    if found := reader.take(_REROLL):
        faces, is_sure = goal_of(found[1] or "=", found[2]), bool(found[1])
    elif found := reader.take(_WORDED_REROLL):
        faces, is_sure = goal_of("=", found["face"]), bool(found["plural"]) and not found["twos"]
        if found["twos"] and faces == A_ONE:
            faces, is_sure = Goal("<=", 2), True
    else:
        return None
    if not is_sure and faces != A_ONE:
        raise RefusalError(
            f"{quoted(found[0])} may mean {faces.number} and under, or {faces.number} alone.",
            f"{pool}r<={faces.number} or {pool}r={faces.number}",
        )
    return replace(pool, reroll=faces)


def _counting(reader: Reader, pool: Pool) -> Pool | None:
    if pool.target:
        return None
    if found := reader.take(_TARGET):
        return replace(pool, target=goal_of(found[1] or ">=", found[2]))
    if found := reader.take(_WORDED_TARGET):
        sign = found["sign"] or (">=" if found["up"] else "<=" if found["down"] else "=")
        return replace(pool, target=goal_of(sign, found["face"]))
    return None


def _checked(pool: Pool) -> Pool:
    if pool.tens_and_units and (pool.explodes or pool.reroll or pool.target):
        raise RefusalError(
            "A d66 is read as tens and units, so it cannot explode, be rolled again or be counted.",
            f"{pool.count}d66",
        )
    if (pool.explodes and (pool.reroll or pool.target)) or (pool.target and pool.keep):
        raise RefusalError(
            f"Games differ on what {pool} means, so I do not guess.", "4d6r1k3, 6d6t5 or 2d6!"
        )
    for goal in filter(None, (pool.reroll, pool.target)):
        telling = (1, pool.sides, min(max(goal.number, 1), pool.sides))
        if len(met := set(map(goal.met_by, telling))) == 1:
            which = "Every" if met == {True} else "No"
            raise RefusalError(f"{which} face of a d{pool.sides} is {goal}.", "4d6r1 or 6d6t5")
    return pool


MOST_BRACKETS = 20
MOST_SIDES = 1_000_000

_CHANCE = token(r"(\d+)[\s-]*in[\s-]*(\d+)")
_POOL = token(r"(\d*)(\s*)d\s*(\d+|%)")
_NUMBER = token(r"\d{1,3}(?:,\d{3})+(?!\d)|\d+")
# Three places might be a thousands mark.
_DECIMAL = token(r"\d{0,6}\.\d\d?(?!\d|\s*d[\d%])")
_SUM = token(r"([-+])")
_PRODUCT = token(r"([*/]|x(?=\s*(?:[\d(]|[d.]\d)))")
_OPEN, _CLOSE = token(r"\("), token(r"\)")
UNIT_WORDS = (
    r"(?:[cegps]p|g|xp|hp|dmg|damage|gold|silver|coins?|cn|lbs?|kg|ft|foot|feet|yds?|yards?|mi"
    r"|miles?|mph|k?m|rounds?|rds|turns?|secs?|seconds?|mins?|minutes?|hrs?|hours?|days?|wks?"
    r"|weeks?|months?|yrs?|years?)\b"
)
_UNIT = re.compile(rf"{UNIT_WORDS}|['’\u2032\"”\u2033%](?!\w)", re.IGNORECASE)
_GOAL = token(r"(>=|<=|[<>=≥≤])\s*(-?\d+)")
# Words that follow, as in `min 1 per die`, may change what it means.
_MINIMUM = _in_words(rf"{MINIMUM}(?(open)|(?=\s*(?:$|[#)<>=≥≤])))")
_MARKED_COMMENT = re.compile(r"\s*#|\s+!")


class UnreadError(RefusalError):
    """Words that are neither notation nor a comment, after any dice that were read."""

    def __init__(self, cause: str, dice: str, rest: str) -> None:
        super().__init__(cause, NO_ADVICE if dice else "3d6+2")
        self.dice, self.rest = dice, rest


class Parser(Reader):
    """`expand` reads a macro's own dice."""

    reads_a_minimum = True

    def __init__(
        self, typed: str, text: str, macros: Macros, expand: Callable[[str], list[Notation]]
    ) -> None:
        super().__init__(typed, text)
        self.macros, self.expand = macros, expand
        self.used: list[tuple[str, list[Notation]]] = []
        self.last_pool: re.Match[str] | None = None
        self.advantage: re.Match[str] | None = None

    def rolls(self) -> list[Notation]:
        """There are several only where a macro holds several."""
        notation = self.notation()
        rolls = with_macros(notation, self.used) if self.used else [notation]
        for one in rolls:
            check_dice(dice_in(one))
        return rolls

    def notation(self) -> Notation:
        repeats = self.repeats()
        goal: Goal | None = None
        if chance := self.take(_CHANCE):
            if (die := _die(1, int(chance[2]))).tens_and_units:
                raise RefusalError("A d66 is read as tens and units, so it has no 66 faces.", "d66")
            expression: Expression = die
            goal = Goal("<=", int(chance[1]))
        else:
            expression = self.sum(0)
            if "-" in self.text or "/" in self.text:
                refuse_lookalikes(str(expression), repeats)
        if not self.rest and not self.advantage:
            return Notation(expression, repeats, goal)
        unit = found[0] if not chance and (found := self.take(_UNIT)) else ""
        expression = self.late(expression)
        if not chance and (floored := self.with_minimum(expression)):
            expression = Brackets(floored)
        if not goal and (found := self.take(_GOAL)):
            goal = goal_of(found[1], found[2])
            expression = self.late(expression)
        if self.advantage:
            aim = goal or next((one.goal for _, rolls in self.used for one in rolls), None)
            expression = with_advantage(expression, aim, against=bool(self.advantage["against"]))
        return Notation(expression, repeats, goal, self.comment(expression), unit)

    def repeats(self) -> int:
        if not (found := self.take(self.macros.repeats)):
            return 1
        if not 1 <= int(found[1]) <= MOST_REPEATS:
            raise RefusalError(
                f"A roll is repeated 1 to {MOST_REPEATS} times. To multiply, put the number last.",
                "6#3d6 or 3d6x100",
            )
        return int(found[1])

    def sum(self, depth: int) -> Expression:
        left = self.product(depth)
        while found := self.take(_SUM):
            sign, right = found[1], self.product(depth)
            if isinstance(right, Negative):
                sign, right = "-" if sign == "+" else "+", right.inner
            left = Operation(left, sign, right)
        return left

    def product(self, depth: int) -> Expression:
        left = self.term(depth)
        while found := self.take(_PRODUCT):
            if decimal := self.take(_DECIMAL):
                ratio = Fraction(decimal[0].strip())
                times, over = ratio.as_integer_ratio()[:: -1 if found[1] == "/" else 1]
                left = Operation(left if times == 1 else Operation(left, "×", times), "/", over)
            else:
                left = Operation(left, "/" if found[1] == "/" else "×", self.term(depth))
            if left.sign == "/" and left.right == 0:
                raise RefusalError("That divides by zero.", "1d6/2")
        return left

    def term(self, depth: int) -> Expression:
        if (found := self.peek(_POOL)) and not is_late_drop(found, self.last_pool):
            return self.pool(found)
        if found := self.take(self.macros.token):
            return self.macro(found)
        if found := self.take(_NUMBER):
            return int(found[0].replace(",", ""))
        if found := self.take(_SUM):
            term = self.term(depth)
            return _negated(term) if found[1] == "-" else term
        if self.take(_OPEN):
            return self.brackets(depth + 1)
        if not self.place:
            raise UnreadError(f"{quoted(self.typed)} does not start with dice.", "", self.rest)
        instead = f"not {quoted(self.rest)}" if self.rest else "and nothing follows"
        raise RefusalError(f"Dice or a number must follow {quoted(self.read)}, {instead}.", "3d6+2")

    def brackets(self, depth: int) -> Expression:
        if depth > MOST_BRACKETS:
            raise RefusalError(f"Brackets are limited to {MOST_BRACKETS} levels.", "(2d6+1)x10")
        inner = self.sum(depth)
        inner = self.with_minimum(inner) or inner
        if not self.take(_CLOSE):
            raise RefusalError("A bracket is opened and not closed.", "(2d6+1)x10")
        return Brackets(inner)

    def with_minimum(self, expression: Expression) -> Operation | None:
        """Not the `min 2` of `4d6 min 2`, which other bots apply to each die."""
        if not (self.reads_a_minimum and (found := self.peek(_MINIMUM))):
            return None
        if (least := number_of(found["least"])) > 1 and dice_in(Notation(expression)) > 1:
            return None
        self.place = found.end()
        return Operation(expression, "min", least)

    def pool(self, found: re.Match[str]) -> Pool:
        self.last_pool, self.place = found, found.end()
        pool = _die(int(found[1] or 1), 100 if found[3] in ("%", "00") else int(found[3]))
        if self.peek(MAY_MODIFY):
            pool = modified(self, pool)
            self.note_advantage()
        return pool

    def macro(self, found: re.Match[str]) -> Expression:
        name, dice = self.macros.named(found)
        is_added = self.text[: found.start()].rstrip()[-1:] in ("", "+", "#")
        self.used.append((name, rolls := self.expand(dice)))
        self.note_advantage()
        expression = rolls[0].expression
        if isinstance(expression, Pool) or (is_added and not self.peek(_PRODUCT)):
            return expression
        return Brackets(expression)

    def note_advantage(self) -> None:
        self.advantage = self.advantage or self.take(WITH_ADVANTAGE)

    def late(self, expression: Expression) -> Expression:
        expression = modified_late(self, expression)
        self.note_advantage()
        return expression

    def is_no_comment(self, rest: str, pools: Sequence[Pool]) -> bool:
        return looks_like_notation(rest, pools) or names_a_rule(rest)

    def comment(self, expression: Expression) -> str:
        rest = self.text[self.place :]
        if not self.take(_MARKED_COMMENT) and self.is_no_comment(rest, pools_in(expression)):
            raise UnreadError(
                f"{quoted(self.rest)} looks like notation, but I cannot read it. "
                "If it is a comment, put # before it.",
                self.read,
                self.rest,
            )
        return " ".join(self.rest.lstrip(",:;.").split())


def _negated(term: Expression) -> Expression:
    return term.inner if isinstance(term, Negative) else Negative(term)


def _die(count: int, sides: int) -> Pool:
    if not 1 <= sides <= MOST_SIDES:
        raise RefusalError(f"A die has 1 to {MOST_SIDES:,} sides, not {sides:,}.", "1d20")
    if count == 0:
        raise RefusalError(f"0d{sides} has no dice to roll.", "1d20")
    return Pool(count, sides)
