"""Troops as they are typed or pasted: a count, a name and any stat block.

Every number in the text is used, or stands under a label that is known to be ignored. Any other is
`left_over`, as is a second creature.
"""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import Expression, Roll, dice_for_range, roll
from bot.dice.notation import parse
from bot.dice.parser import NUMBER_WORD, number_of
from bot.dice.source import Dice
from bot.game import limits
from bot.game.bestiary import HEADS, Fit, fit, is_a_kind, kinds
from bot.game.creature import POISON, Breath, Creature, HitDice, Traits
from bot.game.monsters import Monster
from bot.game.settings import Settings
from bot.game.weapons import formula
from bot.game.words import key, noun_for, plural, read_name, singular, starts_a_word, tidy
from bot.parsing.stat_blocks import attacks, entries
from bot.parsing.stat_blocks.attacks import SPECIAL, Special, Terms, find_damage, powers_in
from bot.parsing.stat_blocks.entries import FIGURE, JOINT, KIT, WEAPON, Field, Page, Span, fields_of
from bot.parsing.stat_blocks.fields import JOINED, WHO, StatBlock, find_levels, take_hit_dice
from bot.refusal import Advice, RefusalError, quoted

HYDRA = "hydra"
DRAGONS_BREATH = Breath(uses=3)


class Troops(Struct, frozen=True):
    """`hit_points` holds one value for them all, one for each in order, or none.

    `left_over` are the words, as typed, that hold a figure or a creature which was not read. They
    may hold hit points. `unused` names what is harmless to leave out, such as alignment.
    `notes` are sentences on what was assumed, and `assumed` are those of them that say where the
    missing figures came from. An `individual` is one whose name is their own.
    """

    count: int
    name: str
    creature: Creature
    hit_points: tuple[int, ...] = ()
    count_roll: Roll | None = None
    notes: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()
    individual: bool = False
    unused: tuple[str, ...] = ()
    names_hit_points: bool = False
    left_over: tuple[str, ...] = ()

    @property
    def is_secret(self) -> bool:
        """Even hit points or spells that could not be read would show in the command."""
        return self.names_hit_points or bool(self.hit_points)

    @property
    def name_of_one(self) -> str:
        return self.name if self.individual else singular(self.name)


_HIT_POINTS = re.compile(
    r"(?i)(?<![a-z])(?:h\.?p\.?s?|htk|hit[ -]points?)(?![a-z])[\W_]{0,9}d?\d"
    r"|\d[\W_]{0,3}(?:h\.?ps?|hit[ -]points?)(?![a-z])"
    r"|\b(?:hd|hit dice)\W*(?:[\d½][\d+*½/-]*|[+*/-]) \(\d+,"
)


def holds_hit_points(text: str) -> bool:
    """Hit points or a list of spells, read or not, since the text itself gives them away."""
    if _HIT_POINTS.search(text):
        return True
    if "spell" not in text.lower() and "1st" not in text.lower():
        return False
    fields = fields_of(Page(tidy(text)))
    return len(fields) == entries.MOST_PIECES or any(one.topic == "spells" for one in fields)


def read_troops(
    text: str, settings: Settings, dice: Dice, *, needs_ac: bool = True, appearing: bool = False
) -> Troops:
    """With `appearing`, troops that were given no count roll their number appearing."""
    troops, number = _read(text, settings, needs_ac, appearing)
    rolled = None if isinstance(number, int) else roll(number, dice)
    if not 1 <= (count := rolled.total if rolled else troops.count) <= limits.TROOPS:
        came_to = f", and {number} came to {count:,}" if rolled else ""
        raise RefusalError(f"Troops number 1 to {limits.TROOPS:,}{came_to}.", "100 orcs")
    return replace(troops, count=count, count_roll=rolled) if rolled else troops


_AMOUNTS = {"a": 1, "an": 1, "a dozen": 12, "a hundred": 100, "a thousand": 1000}
_COUNT = (
    r"\d*d[\d%]+(?: ?(?:[-+*]|x(?= ?\d)) ?(?:\d*d)?\d+){0,9}"  # 2d6+3, 1d6x10
    r"|\d+ ?(?:-|to) ?\d+|\d{1,3}(?:[, ]\d{3})+|\d+"  # 2-8, 1,200, 15
)
_COUNT_FIRST = re.compile(
    rf"({_COUNT})(?: ?x(?= |$|\d)|(?=[a-z]{{3}})|(?=[ :(]|$|,(?!\d)))(?! headed)"
    rf"|({'|'.join(reversed(_AMOUNTS))}|(?>{NUMBER_WORD})) (?!few|headed|handed|eyed)"
)
_COUNT_LAST = re.compile(rf" ?[(\[][x#]?({_COUNT})(?: appearing)?[)\]]| x ?(\d+)\b")
_MORE_COUNT = re.compile(
    r" ?(?:dozen|hundred|thousand|score|(?:unit|group|band|squad)s? of|\d+ (?!head))"
)
_BAD_COUNT = re.compile(r"[-+]? ?\d[\d.,/+-]*k?(?= |$)(?! headed)")
# Markdown, and the number of a room or of a table's row: `14. Orcs (6)`, `7-8: 1d6 orcs`.
_BEFORE_THE_COUNT = re.compile(
    r"(?:[#>]+ |[*•] |- )*(\d+[a-z]?\. (?=\d|.*\(\d)|\d+ ?- ?\d+[:.] (?!a?ac\b)"
    r"|(?:\d+ ?- ?\d+|\d+:|\d+(?= \d*d\d)) (?=\d[\dd+-]* (?!hd|hp|ac\b|hit|dam)[a-z]))?"
)
_NAME_AFTER_HIT_DICE = re.compile(rf"(?i)^(\S+) ({entries.HIT_DICE}) ([^\d,;:(]+)(?=$|[,;:(])")
_A_LABEL = r"(?:a?ac|hd|hp|ml|thac[0o]|armou?r class|hit dice|hit points|morale)[ :*]{0,4}-?\d"
_OWN_FIGURE = re.compile(rf"\b{_A_LABEL}")
_OWN_OR_SEVERAL = re.compile(rf"\b{_A_LABEL}|^(?!1 )\d|^[^,(]*s\b")
# `, leader AC 1` or `. Old Snagg: hp 31`
_ANOTHERS_FIGURES = re.compile(
    r"(?:(?P<bracket>\()|[,;.] | (?=with |and |plus |led by ))\**(?:[a-z0-9]+ ){0,4}?"
    rf"{entries.RANK}(?: \(\d+\))?[ :(*]{{1,6}}(?:has |have |is |with )?(?:{_A_LABEL}|\d+ ?h[pd]\b)"
    rf"|(?P<next>\. )\**(?!stat|combat)[a-z]+(?: [a-z]+)?[ (\d)*]{{0,8}}:\** {_A_LABEL}"
)
_ENDS_A_NAME = re.compile(
    rf"[{entries.USED}{entries.LEFT};|†‡]|(?<=s)/|:(?= |$)| [-•·] | {JOINT}(?= |$)| each\b"
    rf"| in (?=.{{0,30}}?(?:{KIT.pattern}))|(?<![^ (,])(?!\d+(?:st|nd|rd|th) (?!level))[^ (,]*[\d½]"
)
_PARTS_A_NAME = re.compile(r", ?| ?\(| (?=[a-z])")
_LABEL_IN_A_NAME = re.compile(r"(?<=[a-z]{2}s) [A-Z][A-Za-z ]*: |(?<=\w{4})\. ")
# A page that is pasted flat has only a space between its title and its first sentence.
_SENTENCE = re.compile(
    rf"{_LABEL_IN_A_NAME.pattern}|(?<=[^\W\d]|[)*])(?<!\bof)(?<!\b[Tt]he) (?="
    r"[A-Z][a-z-]*,? (?!(?:of|the|with|in|from|on|x|an?|male|female)\b|(?:and|or) [A-Z])[a-z]{2}"
    r"|(?i:(?:small|medium|large)\S* [a-z-]+[—-](?:semi|sentient|animal|mindless|genius)))"
)
_TITLE = re.compile(
    r"(?i)(?:sir|dame|lord|lady|king|queen|prince|princess|baron|count|duke|captain|ser[gj]eant"
    r"|brother|sister|father|mother|master|mistress|old) "
)
_ENDS_AS_A_KIND = re.compile(r"(?:ing|er|or|ist|ite|oid|ard|[ae]nt|ian|ie)s$|[^r]men$| \w*[^aeo]s$")
# What led up to a figure that has ended the name, as in `goblins in 2 ranks`.
_DANGLING = re.compile(r"(?: (?:the|of|in|on|at|from|for|by|to|under|behind|within|about))+$")
_MANY = {"cavalry", "infantry", "militia", "folk", "people", "foot"}
_EDGES = " ,;:([|-–—•."
_DAGGERS = {"†": ("silver", "magic"), "‡": ("magic",)}
_VENOMOUS = ("bite", "stin", "fang")


@lru_cache(256)
def _read(
    text: str, settings: Settings, needs_ac: bool, appearing: bool
) -> tuple[Troops, Expression]:
    """With their count, which may be dice. It is cached, since a long list may repeat itself."""
    first, *others = split_troops(text)
    if others:
        raise RefusalError(f"This takes one kind, and {quoted(others[0])} is a second.", first)
    page = Page(_NAME_AFTER_HIT_DICE.sub(r"\1 \3, \2", first))
    _leave_anothers_figures(page)
    heading = _Heading(page, fields := fields_of(page))
    entries.leave_second_creatures(page, heading.span.start, fields)
    heading.read_name(block := StatBlock(page, fields, settings))
    block.read_the_rest(name := heading.name)
    found, assumed = _fit(heading, block, needs_ac=needs_ac), list[str]()
    monster = _of_size(found, block.hd, assumed)
    number = heading.count
    if number is None:
        number = (appearing and _number_appearing(heading, block, monster)) or heading.one_alone()
    count = number if isinstance(number, int) else 0
    hit_points = block.hit_points_of(count)
    assumed += _assumed(name, block, monster, goes_unsaid=found.exact and not page.notes)
    creature = _merged(name, block, monster)
    left_over, unused = page.remainder()
    name = noun_for(count, found.kinds[0]) if found.exact and "," in name else name
    troops = Troops(
        count,
        name,
        creature,
        hit_points,
        notes=tuple(dict.fromkeys([*page.notes, *assumed])),
        assumed=tuple(assumed),
        individual=count == 1 and heading.is_individual,
        unused=unused,
        names_hit_points=holds_hit_points(text),
        left_over=left_over,
    )
    return troops, number


def check_length(text: str) -> None:
    if len(text) > limits.TROOPS_TEXT:
        raise RefusalError(
            f"Troops are limited to {limits.TROOPS_TEXT:,} characters.",
            Advice("the name and the figures, without the description"),
        )


def _leave_anothers_figures(page: Page) -> None:
    """`Orc, leader: AC 4` is the leader's own block, but `3 orcs, leader AC 4` is not theirs."""
    for found in _ANOTHERS_FIGURES.finditer(page.text):
        if (_OWN_FIGURE if found["next"] else _OWN_OR_SEVERAL).search(page.text, 0, found.start()):
            end = page.text.find(")", found.end()) + 1 if found["bracket"] else 0
            Span(page, found.start(), end or len(page.text)).leave()


class _Heading:
    """What comes before the first field. `kind` is the words of the name that say what they are."""

    def __init__(self, page: Page, fields: list[Field]) -> None:
        self.span = span = Span(page, 0, fields[0].label.start if fields else len(page.text))
        if (before := span.take(_BEFORE_THE_COUNT)) and before[1]:
            page.ignored.append((0, quoted(before[1].strip(" .:"))))
        self.typed, self.has_article = span.words, span.text.startswith(("a ", "an "))
        self.is_from_a_book = span.text[:2] == "**" or span.text.rstrip(" *").endswith((":", "-"))
        self.count: Expression | None = None
        if found := span.take(_COUNT_FIRST) or _COUNT_LAST.search(span.text):
            self.count = _read_count(found[1] or found[2])
            span.part(*found.span() if found.re is _COUNT_LAST else (0, 0)).use()
        if (found and _MORE_COUNT.match(span.text)) or (not found and _BAD_COUNT.match(span.text)):
            cause = f"Give the count of {quoted(self.typed)} as one number, or as dice."
            raise RefusalError(cause, "24 orcs or 2d6 wolves")

    def read_name(self, block: StatBlock) -> None:
        span, is_one = self.span.trimmed(" ,;:"), self.count in (None, 1)
        # The heads of a hydra are part of its name.
        span.write(HEADS.sub(lambda heads: "_" * len(heads[0]), span.text, count=1))
        block.read_class(self.span, is_one=is_one)
        whole, span = span, span.part(0, self.length_of_name(span))
        name = span.typed.replace("*", "") if self.is_from_a_book else span.typed.removesuffix(" *")
        name = name.rstrip(_EDGES).strip()
        if span.end < whole.end or name.endswith((" the", " of")):
            name = _DANGLING.sub("", name)
        name = name or (block.classes and noun_for(2 - is_one, "/".join(block.classes))) or ""
        span.use()
        if self.count is None and not name:
            raise RefusalError("Troops start with a count or a name.", "20 orcs")
        self.name = self.kind = name and read_name(name)
        own, _, kind = name.partition(" the ")
        if is_one and is_a_kind(kind) and own.istitle() and not (block.classes or fit(own).kinds):
            self.name, self.kind = own, kind

    def length_of_name(self, span: Span) -> int:
        """It stops before any figure, equipment, second creature or description."""
        text, most = span.text, limits.NAME_LENGTH
        ends = (end for end in _ENDS_A_NAME.finditer(text) if not self.goes_on(span, end))
        length = next((end.start() for end in ends), len(text))
        form = _SENTENCE if len(text) > most else _LABEL_IN_A_NAME
        if sentence := form.search(span.typed, 0, most + 20):
            length = min(length, sentence.start())
        if length <= most and fit(text[:length]).exact:
            return length
        for joint in _PARTS_A_NAME.finditer(text, 0, min(length, most + 2)):
            is_too_long = length > most and joint[0] != " "
            if is_too_long or _is_no_name(
                text[: joint.start()], joint[0], text[joint.end() : length]
            ):
                return joint.start()
        return length

    def goes_on(self, span: Span, joint: re.Match[str]) -> bool:
        """`20 rank and file` is one kind, but `Hans and Franz` may be two."""
        if joint[0] != " and" or len(span.text) > 2 * limits.NAME_LENGTH:
            return False
        first, second = span.typed[: joint.start()], span.typed[joint.end() :].strip(_EDGES)
        if self.count is None and f"{first} {second}".istitle():
            figures = span.page.typed[span.start + joint.end() + 1 + len(second) :]
            cause = f"Is {quoted(self.typed)} one or two? Give each their own figures."
            raise RefusalError(cause, f"{first}{figures} and {second}{figures}")
        is_noun = singular(first) != first or fit(first).kinds or KIT.search(second.lower())
        return not (self.count in (None, 1) or is_noun or fit(second).exact)

    @property
    def is_individual(self) -> bool:
        """`Barnabas` and `Grok, ogre` are, but not `Ogre`, `a Fen Hag` or `1 hedge wizard`."""
        name, found = self.name, fit(self.name)
        own, *kind = name.replace(" the ", ", ").replace(" (", ", ").split(", ")
        is_titled = bool(kind or _TITLE.match(name)) and not found.exact and not fit(own).kinds
        is_own = name[:1].isupper() and is_titled if found.kinds else name[:1].isupper()
        return not self.has_article and (is_own or (not found.kinds and singular(name) != name))

    def one_alone(self) -> int:
        """The count of troops that were given none, if their name may be that of one."""
        noun = self.name.partition(",")[0].partition("(")[0].partition(" the ")[0].rstrip(" *.")
        last = noun.rpartition(" ")[2]
        is_a_name = _TITLE.match(noun) or self.kind != self.name or not _ENDS_AS_A_KIND.search(noun)
        is_personal = last[:1].isupper() and not fit(noun).kinds and is_a_name
        if last.lower() in _MANY or not (singular(noun) == noun or is_personal):
            cause = f"How many {quoted(self.name)} are there? Put the count first, even if it is 1."
            raise RefusalError(cause, f"20 {self.name}")
        if singular(noun) != noun and not _TITLE.match(noun) and noun[-2:] not in ("as", "os"):
            self.span.page.notes.append(f"I took {quoted(noun)} as one. Several need a count.")
        return 1


def _is_no_name(before: str, joint: str, rest: str) -> bool:
    """`Moth, Grave` goes on, but not `bandits (plate, mace)`, `orcs (ogres)` or `orcs sword`."""
    words = rest.replace("(", ",").replace(" " if joint == " " else ")", ",").partition(",")[0]
    is_several, kind = singular(before) != before, fit(words)
    is_more = KIT.search(words) or FIGURE.search(words) or (kind.exact and not kind.is_calling)
    if joint == " ":
        return is_several and bool(is_more)
    is_a_remark = (
        WEAPON.search(words) or powers_in(words) or JOINED.match(words) or words == "undead"
    )
    is_open = joint.endswith("(") and ")" not in rest
    return bool(
        (is_more and (is_several or not kind.exact))
        or is_a_remark
        or is_open
        or not WHO.sub("", words)
    )


def _read_count(typed: str) -> Expression:
    if typed[-1].isalpha():
        return _AMOUNTS.get(typed) or number_of(typed)
    if "d" in typed:
        return parse(typed).expression
    low, *high = map(int, typed.replace(",", "").replace(" ", "").replace("to", "-").split("-"))
    if not high:
        return low
    if not low < high[0] <= limits.TROOPS:
        raise RefusalError(f"I cannot read {quoted(typed)} as a count.", "2-8 wolves")
    return parse(formula(*dice_for_range(low, high[0]))).expression


def _number_appearing(heading: _Heading, block: StatBlock, monster: Monster | None) -> Expression:
    """A block with its own figures is of one creature, unless it says how many appear."""
    if block.appearing:
        start = block.fields["appearing"].label.start
        block.page.ignored = [one for one in block.page.ignored if one[0] != start]
        return _read_count(block.appearing)
    is_one = heading.is_individual or (block.has_figures and singular(heading.name) == heading.name)
    listed = monster and not is_one and (monster.in_dungeon or monster.in_lair)
    return parse(listed).expression if listed else 0


def _fit(heading: _Heading, block: StatBlock, *, needs_ac: bool) -> Fit:
    """`toads` with figures of their own are not the list's giant toads."""
    name, found = heading.name, fit(heading.kind)
    if found.loose and (block.ac is not None or (block.hd and not needs_ac)):
        return Fit()
    lacks_ac = needs_ac and block.ac is None
    count = "" if heading.count is None else str(heading.count)
    if len(found.kinds) > 1 and (lacks_ac or not block.has_figures):
        raise _which(heading.kind, found, count)
    if not lacks_ac or found.kinds:
        return found
    cause = f"{quoted(name)} is not on my list of troops. " if name else ""
    advice = f"{'' if count else heading.one_alone()} {block.page.typed}".strip()
    advice = advice if len(advice) <= 2 * limits.NAME_LENGTH else f"{count or 1} {name}"
    if kind := _misspelt_kind(name):
        cause += f"Is it {quoted(kind)}, misspelt? "
        advice = f"{count or 1} {kind if count in ('', '1') else plural(kind)} or {advice}"
    cause += "What is their armour class? Give it as AC and a number."
    raise RefusalError(cause, f"{advice}, AC {block.settings.shown_ac(6)}")


def _assumed(
    name: str, block: StatBlock, monster: Monster | None, *, goes_unsaid: bool
) -> list[str]:
    """Where the missing figures came from, unless that goes without saying."""
    hd, damage = block.hd, block.routine.attacks
    if monster is None:
        usual = " and ".join(text for text, given in [("1 HD", hd), ("1d6", damage)] if not given)
        unlisted = f"{quoted(name)} is not on my list of troops, so " if name else ""
        return [f"{unlisted}I assumed {usual}."] if usual else []
    given = block.ac is not None, hd, damage, "morale" in block.fields
    figures = zip(("AC", "Hit Dice", "damage", "morale"), given, strict=True)
    taken = "" if goes_unsaid else ", ".join(figure for figure, typed in figures if not typed)
    whose = f" for {quoted(name)}" if name else ""
    return [f"I used my list's {monster.name}{whose}: {taken}."] if taken else []


def _merged(name: str, block: StatBlock, monster: Monster | None) -> Creature:
    usual = monster.creature if monster else Creature(block.settings.unarmoured)
    resized = block.hd not in (None, replace(usual.hd, fixed=None))
    traits, routine = _with_figures(usual.traits, block, resized=resized), block.routine
    damage = routine.attacks or usual.attacks
    # The `special` of `1-3/1-3/1-3 + special` is whatever the list says that it is.
    is_as_listed = any(traits.riders) and _all_of(routine.riders) == [SPECIAL]
    if is_as_listed and all(one.is_nil for one in damage):
        damage = usual.attacks
    elif routine.attacks and not (is_as_listed and len(damage) == len(usual.attacks)):
        traits = _with_routine(traits, routine)
    if "dragon" in name.lower() and any("breath" in one.text for one in block.specials):
        traits = replace(traits, breath=traits.breath or DRAGONS_BREATH)
    for special in block.specials:
        traits = _with_special(traits, special, len(damage))
    if lost := [one for one in _all_of(usual.traits.riders) if one not in _all_of(traits.riders)]:
        note = f"These are not the list's attacks, so I left out its {', '.join(lost)}."
        block.page.notes.append(note)
    return Creature(
        ac=usual.ac if block.ac is None else block.ac,
        hd=block.hd if block.hd and resized else usual.hd,
        attacks=damage,
        morale=block.morale if "morale" in block.fields else usual.morale,
        thac0=block.thac0,
        listed_thac0=None if resized else usual.listed_thac0,
        ordinary=monster is None and block.hd is None,
        traits=traits,
    )


def _with_figures(traits: Traits, block: StatBlock, *, resized: bool) -> Traits:
    new: dict[str, object] = {"saves": None, "xp": None} if resized else {}
    if block.stars not in (0, traits.stars):
        new |= {"stars": block.stars, "xp": None}
    if block.xp is not None:
        new["xp"] = block.xp
    if block.saves or block.saves_as:
        saves = tuple(block.saves) if block.saves else None
        new |= {"listed": False, "saves": saves, "saves_as": block.saves_as}
    if banes := next((_DAGGERS[mark] for mark in _DAGGERS if mark in block.page.typed), None):
        new["harmed_only_by"] = banes
    new["move"] = traits.move if block.move is None else block.move
    new |= {"spells": tuple(block.spells), "person": traits.person or block.is_a_person}
    return replace(traits, always_hit=traits.always_hit and block.ac is None, **new)


def _with_routine(traits: Traits, routine: attacks.Routine) -> Traits:
    """Typed attacks replace the listed ones whole. A choice stays if the block offers it too."""
    names = tuple(blow.name for blow in routine.each)
    offered = " ".join(special.text for special in routine.specials)
    choices = (one for one in traits.reminders if one.startswith("or "))
    gone = [one for one in choices if one.split()[1] not in f"{offered} gaze breath"]
    return replace(
        traits,
        attack_names=names if all(names) else (),
        riders=routine.riders if any(routine.riders) else (),
        missiles=traits.missiles
        if traits.missiles and str(traits.missiles[0]) in offered
        else None,
        reminders=tuple(one for one in traits.reminders if one not in gone),
        hug=None,
        hp_a_head=None,
    )


def _all_of(riders: tuple[tuple[str, ...], ...]) -> list[str]:
    return list(dict.fromkeys(rider for some in riders for rider in some))


def _with_special(traits: Traits, special: Special, count: int) -> Traits:
    """What it says is played, or kept as a reminder, or named as not used, or left over."""
    span, text, is_an_attack, may_go_unused, is_labelled = special
    terms = Terms(traits, text)
    traits, is_no_hit = terms.traits, attacks.NOT_BY_A_HIT.search(text)
    powers = {} if is_no_hit else powers_in(text)
    for power in powers if is_an_attack else ():
        traits = _with_rider(traits, power, count, span.page)
    has_them = bool(powers) and set(powers) <= set(_all_of(traits.riders))
    is_played = has_them or (terms.says_anything and (not powers or bool(traits.breath)))
    means = not attacks.DENIED.search(text) and (is_no_hit or attacks.OTHER_RIDERS.search(text))
    has_room = len(traits.reminders) < limits.ATTACKS
    if means and is_an_attack and has_room and len(text) <= limits.NAME_LENGTH and not is_played:
        return _with_reminder(traits, text, means[0])
    has_a_figure = FIGURE.search(terms.rest)
    says_more = has_a_figure or not is_played or (not terms.says_anything and text.count(" ") > 1)
    if says_more and is_labelled and has_room and entries.WORD.search(text):
        if stop := entries.FULL_STOP.search(span.typed):
            description = span.part(stop.end())
            description.ignore(quoted(description.words))
        power = entries.FULL_STOP.split(text)[0]
        return _with_reminder(traits, power, power)
    if has_a_figure and not may_go_unused:
        span.leave()
    elif says_more:
        span.ignore(quoted(span.words))
    return traits


def _with_reminder(traits: Traits, text: str, about: str) -> Traits:
    """A gaze or a hug that the list knows of is told once."""
    if any(about in one for one in (*traits.reminders, *_all_of(traits.riders))):
        return traits
    reminder = text.removeprefix("1 ").removeprefix("x ")
    if len(reminder) > limits.NAME_LENGTH:
        reminder = reminder[: limits.NAME_LENGTH].rsplit(" ", 1)[0][: limits.NAME_LENGTH - 1] + "…"
    return replace(traits, reminders=(*traits.reminders, reminder))


def _with_rider(traits: Traits, power: str, count: int, page: Page) -> Traits:
    """For a power that the block gives apart from the attacks."""
    riders = [traits.riders_of(attack) for attack in range(count)]
    if any(power in some for some in riders):
        return traits
    marked = [place for place, some in enumerate(riders) if SPECIAL in some]
    stings = [place for place, name in enumerate(traits.attack_names) if name[:4] in _VENOMOUS]
    places = marked or ((stings[-1:] or [count - 1]) if power == POISON else [*range(count)])
    for place in places:
        others = [one for one in riders[place] if one != SPECIAL]
        riders[place] = (*others, power)[: attacks.MOST_RIDERS]
    if count > 1 and not marked:
        which = "every attack" if len(places) > 1 else "one attack only"
        page.notes.append(f"I took {power} to come with {which}.")
    return replace(traits, riders=tuple(riders))


def read_monster(text: str) -> tuple[Monster, list[str]]:
    """The entry that a name means, such as `ghouls` or `vampire (8 HD)`, and any notes on it."""
    check_length(text)
    fields = fields_of(page := Page(tidy(text)))
    hd = next((take_hit_dice(field.value) for field in fields if field.topic == "hd"), None)
    name = page.typed[: fields[0].label.start if fields else None].rstrip(" ,(")
    found, notes = fit(name), list[str]()
    if len(found.kinds) > 1:
        raise _which(name, found)
    if not (monster := _of_size(found, hd, notes)):
        guess = _misspelt_kind(name) or next(
            (one for one in kinds() if starts_a_word(name, one)), "ogre"
        )
        raise RefusalError(f"{quoted(text)} is not on my list of monsters.", guess)
    if not found.exact or (hd and hd.whole != monster.creature.hd.whole):
        notes.append(f"This is the nearest on my list to {quoted(text)}.")
    return monster, notes


def _of_size(found: Fit, hd: HitDice | None, notes: list[str]) -> Monster | None:
    """Of entries that differ only in Hit Dice, the nearest to those given, else the least."""
    if len(sizes := found.sizes) < 2:
        return next(iter(sizes), None)
    least, most = sizes[0].creature.hd.whole, sizes[-1].creature.hd.whole
    name, heads = sizes[0].name, found.heads if sizes[0].name == HYDRA else None
    if heads is not None and not hd and not least <= heads <= most:
        raise RefusalError(
            f"The list's hydras have {least} to {most} heads. Give the figures of any other.",
            "1 hydra, HD 3, Att 3 × bite (1d10)",
        )
    if not hd and heads is None:
        notes.append(f"The list's {name} has {least} to {most} Hit Dice: I took the least.")
    wanted = hd.whole if hd else heads or least
    return min(sizes, key=lambda one: abs(one.creature.hd.whole - wanted))


def _which(name: str, found: Fit, count: str = "") -> RefusalError:
    *others, last = found.kinds
    first = others[0] if count in ("", "1") else plural(others[0])
    return RefusalError(
        f"Which do you mean by {quoted(name)}: {', '.join(others)} or {last}?"
        + (" For any other, give its AC and Hit Dice." if count else ""),
        f"{count} {first}".strip(),
    )


def _misspelt_kind(name: str) -> str | None:
    """The kind that this may be a misspelling of."""
    return next(iter(get_close_matches(singular(key(name)), kinds(), n=1, cutoff=0.8)), None)


_JOINT = re.compile(
    r"(?:[,;] | ?;|,(?!\d{3}\b)|(?<!\d),| )(?:and|&|\+(?= )|plus|with|led by) "
    r"|[,;] | ?;|,(?!\d{3}\b)|(?<!\d),|\. |(?<=[a-z)]) (?=\d+ [a-z])"
)
_NO_CREATURES = re.compile(
    r"(?:x|[cseg]p|each|ea|apiece|respectively|heads?|hands?|ft|feet|gold|coins?|gems?|rounds?"
    r"|turns?|times|levels?|points?|per|in|to|vs|of|or|more|str|dex|con|int|wis|cha)\b"
)


class _Piece:
    """The text between two joints. It may start an item, or go on with the one before."""

    def __init__(self, joint: str, text: str) -> None:
        self.joint, self.text = joint.strip(",; ") or joint.strip().replace(";", ","), text
        # After a name and a comma, as it would be in a block.
        fields = fields_of(page := Page(f"z, {text}"))
        self.has_armour = any(field.topic.endswith("ac") for field in fields)
        self.has_figures = self.has_armour or any(field.topic == "hd" for field in fields)
        outside = entries.without_brackets(page.text)
        self.topics = [one.topic for one in fields if outside[one.label.start] != "_"]
        heading = page.text[3 : fields[0].label.start if fields else None]
        self.count = _COUNT_FIRST.match(heading)
        name = heading[self.count.end() if self.count else 0 :].replace("[", "(").replace(":", "(")
        self.is_a_block = bool(fields) and "(" in name
        self.name = name = name.partition("(")[0].strip(" *.")[: limits.NAME_LENGTH]
        is_a_thing = KIT.fullmatch(last := name.rpartition(" ")[2]) or WEAPON.fullmatch(
            singular(last)
        )
        self.is_listed = bool(fit(name).kinds) and not is_a_thing
        # `20 rank` is not yet a whole name, so `and file (AC 6)` goes on with it.
        is_one = heading.startswith(("1 ", "a ", "an "))
        self.is_troops = self.count and (is_one or self.is_listed or singular(name) != name)
        self.is_classed = len(name) > 4 and bool(find_levels(name))
        self.has_damage = bool(find_damage(page.text[self.count.end() + 3 if self.count else 0 :]))
        # Unlike `2 claws`, `1d8`, `10 gp each`, `chainmail (AC 5)` and `fighter 3`.
        is_named = (name[:1].isalpha() or fit(name).heads) and not _NO_CREATURES.match(name)
        is_own = self.is_a_block and (self.count or self.joint == "," or not KIT.search(name))
        is_gear = is_a_thing or WEAPON.search(name) or find_damage(name)
        is_a_creature = is_named and (self.is_listed or is_own or not is_gear)
        self.may_be_a_creature = bool(self.count if self.is_classed else is_a_creature)


_piece = lru_cache(1024)(_Piece)


class _Item:
    """One kind so far. `topic` is that of the field that its text has left open, if any."""

    def __init__(self, first: _Piece) -> None:
        self.first, self.pieces, self.topic, self.has_armour = first, 0, "", False

    def take(self, piece: _Piece) -> None:
        self.pieces += 1
        self.has_armour |= piece.has_armour
        is_a_sentence = piece.joint == "." and " " in piece.text
        self.topic = [self.topic, *["other"] * is_a_sentence, *piece.topics][-1]

    def ends_before(self, piece: _Piece, following: _Piece | None) -> bool:
        first, in_prose = self.first, self.topic in ("special", "defence", "notes", "other")
        if not piece.may_be_a_creature:
            return False
        if not piece.joint:
            is_next = piece.has_armour or (piece.is_listed and self.pieces == 1 and not self.topic)
            return is_next and (
                first.is_a_block or (fit(first.name).exact and not piece.has_armour)
            )
        if (
            piece.has_armour
            and (piece.count or piece.is_a_block)
            and (first.name or self.has_armour)
        ):
            return bool(
                piece.count or self.has_armour or (first.is_troops and not self.is_index(piece))
            )
        armour_follows = following and following.has_armour and not following.name
        if armour_follows and self.has_armour and (piece.count or piece.joint == "and"):
            return not in_prose
        if in_prose or piece.joint == ".":
            return False
        return self.ends_before_a_count(piece) if piece.count else self.ends_before_a_name(piece)

    def ends_before_a_count(self, piece: _Piece) -> bool:
        """`Verrin, a 5th-level fighter` is one man, and the `2 snakes (1d4)` of a medusa bite."""
        if piece.is_classed:
            return piece.joint != "," or singular(self.first.name) != self.first.name
        if self.topic in ("attacks", "damage"):
            return piece.is_listed and (piece.has_figures or not piece.has_damage)
        is_joined = piece.joint != "," and self.topic not in entries.PROSE if self.topic else True
        is_a_kind = piece.is_listed or piece.has_figures
        return is_a_kind or (is_joined and piece.joint not in ("with", "led by"))

    def ends_before_a_name(self, piece: _Piece) -> bool:
        is_troops, is_exact = self.first.is_listed or self.has_armour, fit(piece.name).exact
        if self.topic or piece.joint == "with":
            return piece.joint not in (",", "with") and is_exact
        if piece.joint != ",":
            is_plain = self.pieces == 1 and (self.has_armour or fit(self.first.name).exact)
            return is_troops and (piece.is_listed or is_plain)
        if not (is_troops and piece.is_listed) or piece.topics or self.is_index(piece):
            return False
        if fit(piece.name).is_calling and self.pieces == 1 and not self.has_armour:
            cause = (
                f"Is {quoted(piece.text)} a second kind? Give it a count, or leave out the comma."
            )
            raise RefusalError(cause, f"{self.first.text}, 1 {singular(piece.text)}")
        return True

    def is_index(self, piece: _Piece) -> bool:
        """`Rat, Giant` and `Snake, Pit Viper` are each one name."""
        is_one = fit(f"{self.first.name}, {piece.name}").exact
        return piece.joint == "," and (is_one or piece.name in ("giant", "great", "medium"))


def split_troops(text: str, names: Iterable[str] = ()) -> list[str]:
    """Each item as it was typed. One of `names`, such as `the party`, stands whole."""
    check_length(text)
    typed, whole = tidy(text), {key(name) for name in names}
    if len(spans := list(_spans(typed, whole))) < 2:
        return [typed]
    pieces = [_piece(joint, typed[start:end]) for joint, start, end in spans]
    items, item = list[tuple[int, int]](), None
    for piece, following, (_, start, end) in zip(pieces, [*pieces[1:], None], spans, strict=True):
        is_whole = bool(whole) and key(piece.text) in whole
        if item is None or is_whole or item.ends_before(piece, following):
            item = _Item(piece)
            items.append((start, end))
        item.take(piece)
        items[-1], item = (items[-1][0], end), None if is_whole else item
    return [typed[start:end] for start, end in items]


def _spans(text: str, whole: set[str]) -> Iterator[tuple[str, int, int]]:
    """Each piece's joint, start and end. A joint in brackets or in a whole name does not count."""
    found = _JOINT.finditer(entries.without_brackets(Page(text).text))
    joints = [*((one[0], *one.span()) for one in found), ("", len(text), len(text))]
    reach = max((len(_JOINT.findall(name)) for name in whole), default=0)
    joint, start, index = "", 0, 0
    while index < len(joints):
        near = range(index + 1, min(len(joints), index + reach + 1))
        index = max((at for at in near if key(text[start : joints[at][1]]) in whole), default=index)
        if text[start : joints[index][1]].strip():
            yield joint, start, joints[index][1]
        joint, _, start = joints[index]
        index += 1
