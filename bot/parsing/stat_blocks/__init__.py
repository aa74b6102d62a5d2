"""Troops as they are typed or pasted: a count, a name and any stat block."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import Expression, Roll, roll
from bot.dice.notation import parse
from bot.dice.parser import NUMBER_WORDS
from bot.dice.source import Dice
from bot.game import limits
from bot.game.bestiary import Fit, fit, kinds
from bot.game.creature import POISON, Breath, Creature, HitDice, Traits
from bot.game.monsters import Monster
from bot.game.settings import Settings
from bot.game.weapons import Damage, formula
from bot.game.words import key, plural, read_name, singular, starts_a_word, tidy
from bot.parsing.classes import find_class_and_level
from bot.parsing.figures import dice_for_range, find_worn
from bot.parsing.stat_blocks.attacks import (
    DENIED,
    DICE,
    MOST_RIDERS,
    NOT_BY_A_HIT,
    OTHER_RIDERS,
    SPECIAL,
    WEAPON,
    Routine,
    looks_like_damage,
    powers_in,
    said_of_a_power,
    with_terms,
)
from bot.parsing.stat_blocks.entries import (
    Remarks,
    Topic,
    before_hit_points,
    bracket_ends,
    for_so_many,
    holds_hit_points,
    lowered,
    split_entries,
    without_leader,
)
from bot.parsing.stat_blocks.fields import (
    WHO,
    Special,
    StatBlock,
    find_levels,
    hit_dice,
    read_stat_block,
)
from bot.refusal import Advice, RefusalError, quoted

MOST_UNLABELLED = 12

_WORDS = NUMBER_WORDS | {"a": 1, "an": 1, "twenty": 20}
__all__ = ["Troops", "holds_hit_points", "read_monster", "read_troops", "split_troops"]
_WORDS |= {"a dozen": 12, "a hundred": 100, "a thousand": 1000}

_COUNT = (
    r"\d*d[\d%]+(?: ?(?:[-+*]|x(?= ?\d)) ?(?:\d*d)?\d+){0,9}"  # 2d6+3, 1d6x10
    r"|\d+ ?(?:-|to) ?\d+|\d{1,3}(?:[, ]\d{3})+|\d+"  # 2-8, 1,200, 15
)
COUNT_FIRST = re.compile(
    rf"({_COUNT})(?: ?x(?= |$)|(?=[a-z]{{3}})|(?=[ :(]|$|,(?!\d)))(?! headed)"
    rf"|({'|'.join(sorted(_WORDS, key=len, reverse=True))}) "
    rf"(?!(?:hundred|thousand|dozen|few|score|headed|handed|eyed|{'|'.join(NUMBER_WORDS)})\b)"
)
_COUNT_LAST = re.compile(rf" ?[(\[][x#]?({_COUNT})(?: appearing)?[)\]]| x ?(\d+)$")
_BAD_COUNT = re.compile(r"[-+]? ?\d[\d.,/+-]*k?(?= |$)(?! headed)")
_ROOM_NUMBER = re.compile(r"\d+[a-z]?\. (?=.*\(\d)")
_MORE_COUNT = re.compile(
    r"(?:dozens?|hundreds?|thousands?|score|(?:units?|groups?|bands?|squads?|companies) of"
    r"|(?:thir|for|fif|six|seven|eigh|nine)(?:ty|teen)|fourteen)\b"
)
_TIMES = re.compile(r"\d+ ?[x*] ?\d+ ")
_SECOND_KIND = re.compile(
    rf"(?:(?:,|[ (](?:and|with)| [&+]) \d[\dd]*| (?:and|&) (?:{'|'.join(_WORDS)})) ([a-z -]+)"
)
_WEARING = re.compile(r" (?:in|with|wearing) (.+)$")
_TO_HIT = re.compile(r" ([-+]\d+ to hit)$")
_LAST_PIECE = re.compile(r"(?:[,;:] ?| \()([^,;:(]+?)\)?$| (\d*d\d\S*(?: damage| dmg)?)$")
_WHO = re.compile(rf"(?:{WHO})?(?:human |half-elf )?(?:(?:fe)?male )?")
_CODE_LAST = re.compile(
    rf"(?<=[a-z])(?: [-–—])? ((?i:{WHO})?(?:F|Ftr|MU|M-U|Cl|Th)\d[\w/]*|[hed][mf] [A-Z]\S*\d"
    r"|(?:Fighter|Cleric|Thief|Magic-[Uu]ser) \d\d?)$"
)
_SOME_FIGURE = re.compile(r"[-+]?\d[\d/+-]*(?: [a-z ]+)?|[a-z]{1,5} -?\d+")
_MARKDOWN_LINE = re.compile(r"^(?:[#>]+ |[-*•] (?=\D))+")
# A page that is pasted flat has only a space between its title and its first sentence.
_SENTENCE = re.compile(
    r"[;:.] |(?<=[^\W\d]|[)*])(?<!\bof)(?<!\b[Tt]he) (?="
    r"[A-Z][a-z-]*,? (?!(?:of|the|with|in|from|on|x)\b|(?:and|or) [A-Z])[a-z]{2}"  # Sly men
    r"|\d[\d½-]*['’\u2032]"  # 3’ tall
    r"|(?i:(?:small|medium|large)\S* [a-z-]+[—-](?:semi|sentient|animal|mindless|genius)))"
)
_EDGES = " ,;:([|-–—•"


class Heading(Struct, frozen=True):
    """`unlabelled` are figures that follow the name: the `1d8` of `40 pikemen, 1d8`."""

    count: Expression | None
    name: str
    unlabelled: list[str]
    has_article: bool


def read_heading(text: str, settings: Settings, remarks: Remarks) -> Heading:
    text = _MARKDOWN_LINE.sub("", text)
    from_a_book = text.rstrip(" *").endswith((":", "—", "–")) or text.startswith("**")
    text = text.removesuffix(" * ").rstrip(_EDGES)
    if from_a_book:
        text = _without_stars(text)
    count, name = _count_and_name(text, remarks, from_a_book=from_a_book)
    _check_one_kind(name := before_hit_points(name, remarks))
    name, unlabelled = _without_figures(re.sub(" (?:with|each|of)$", "", name), settings)
    name = _shortened(name.lstrip(" ,;:").rstrip(_EDGES + "."), remarks)
    if find_class_and_level(singular(name)):
        unlabelled.append(singular(name))
    if count is None and not name:
        raise RefusalError("Troops start with a count or a name.", "20 orcs")
    return Heading(count, name, unlabelled, bool(re.match("(?i)an? ", text)))


def _without_stars(text: str) -> str:
    """Those of Markdown's emphasis, and the one that books put after a monster's name."""
    return text.replace("*", "").rstrip(_EDGES)


def _count_and_name(
    text: str, remarks: Remarks, *, from_a_book: bool
) -> tuple[Expression | None, str]:
    """A count that is typed in front of `Goblins (6):` replaces the book's."""
    count, name = _count_first(text)
    if _TIMES.match(lowered(text)) or _MORE_COUNT.match(lowered(name).lstrip()):
        raise RefusalError(f"Give the count of {quoted(text)} as one number.", "24 orcs")
    last = _COUNT_LAST.search(lowered(name))
    if not last or (count is not None and not from_a_book):
        return count, name
    if count is None:
        count = read_count(last[1] or last[2])
    else:
        remarks.note(f"I passed over the second count, {quoted(last[0])}.")
    return count, name[: last.start()] + name[last.end() :]


def _count_first(text: str) -> tuple[Expression | None, str]:
    typed = lowered(text)
    if found := COUNT_FIRST.match(typed):
        return read_count(found[1]) if found[1] else _WORDS[found[2]], text[found.end() :]
    if room := _ROOM_NUMBER.match(typed):
        return None, text[room.end() :]
    if bad := _BAD_COUNT.match(typed):
        raise RefusalError(f"I cannot read {quoted(bad[0])} as a count.", "1200 orcs or 2d6 wolves")
    return None, text


def read_count(typed: str) -> Expression:
    if "d" in typed:
        return parse(typed).expression
    low, *high = (int(end) for end in re.split("-|to", re.sub("[, ]", "", typed)))
    if not high:
        return low
    if not low < high[0] <= limits.TROOPS:
        raise RefusalError(f"I cannot read {quoted(typed)} as a count.", "2-8 wolves")
    return parse(formula(*dice_for_range(low, high[0]))).expression


def _check_one_kind(name: str) -> None:
    second = _SECOND_KIND.search(lowered(name))
    if second and fit(second[1][: limits.NAME_LENGTH]).kinds:
        raise RefusalError(
            f"I cannot tell one kind from the next in {quoted(name)}.", "20 orcs and 5 ogres"
        )


def _without_figures(name: str, settings: Settings) -> tuple[str, list[str]]:
    figures: list[str] = []
    while len(figures) < MOST_UNLABELLED and (last := _LAST_PIECE.search(lowered(name))):
        piece = last[1] or last[2]
        # A number in brackets is part of the name: `guards (2)`.
        if piece.endswith(" heads") or not (
            DICE.search(piece)
            or (_SOME_FIGURE.fullmatch(piece) and not (last[0][0] == ":" or last[0][-1] == ")"))
            or find_levels(piece)
            or (_WHO.fullmatch(f"{piece} ") and (figures or name[: last.start()][-1:].isdigit()))
            or find_worn(piece, settings) is not None
        ):
            break
        figures.insert(0, piece)
        name = name[: last.start()]
    if (code := _CODE_LAST.search(name)) and find_levels(code[1]):
        name, figures = name[: code.start()], [code[1].lower(), *figures]
    if bonus := _TO_HIT.search(lowered(name)):
        name, figures = name[: bonus.start()], [bonus[1], *figures]
    worn = _WEARING.search(lowered(name))
    if worn and find_worn(worn[1], settings) is not None:
        name, figures = name[: worn.start()], [worn[1], *figures]
    return name, figures


def _end_of_name(text: str) -> re.Match[str] | None:
    ends = (_SENTENCE.search(text), re.search(r", | [(–—-]", text))
    return next((end for end in ends if end and end.start() <= limits.NAME_LENGTH), None)


def _shortened(name: str, remarks: Remarks) -> str:
    """A description after the name is dropped where the two are too long together."""
    if len(name) > limits.NAME_LENGTH and (end := _end_of_name(name)):
        remarks.note(f"I passed over {quoted(name[end.start() :].lstrip(',;:. '))}.")
        name = name[: end.start()]
    return name and read_name(name)


_MANY = {"cavalry", "infantry", "militia", "folk", "people", "foot"}
_TITLE = re.compile(
    r"(?i)(?:sir|dame|lord|lady|king|queen|prince|princess|baron|count|duke|captain|ser[gj]eant"
    r"|brother|sister|father|mother|master|mistress|old) "
)
_ENDS_AS_A_NAME = re.compile(r"[ao]s$")
_ENDS_AS_A_KIND = re.compile(r"(?:ing|er|or|ist|ite|oid|ard|[ae]nt|ian|ie)s$|[^r]men$| \w*[^aeo]s$")


def number_appearing(printed: str | None, monster: Monster | None) -> Expression | None:
    if printed:
        return read_count(printed)
    listed = monster and (monster.in_dungeon or monster.in_lair)
    return parse(listed).expression if listed else None


def one_alone(name: str, remarks: Remarks) -> int:
    """The count of troops that were given none, if their name may be that of one."""
    noun = re.split(r"[,(]| with | the ", name)[0].rstrip(" *.")
    last = noun.rpartition(" ")[2]
    is_personal = last[:1].isupper() and not fit(noun).kinds
    if last.lower() not in _MANY:
        if singular(noun) == noun:
            return 1
        if is_personal and (_TITLE.match(noun) or _ENDS_AS_A_NAME.search(noun)):
            return 1
        if is_personal and not _ENDS_AS_A_KIND.search(noun):
            remarks.note(f"I took {quoted(noun)} as the name of one. Several need a count.")
            return 1
    raise RefusalError(
        f"How many {quoted(name)} are there? Put the count first, even if it is 1.", f"20 {name}"
    )


def is_individual(heading: Heading) -> bool:
    """`Barnabas` and `Grok the ogre` are, but not `Ogre`, `a Fen Hag` or `1 hedge wizard`."""
    name = heading.name
    if not name or heading.has_article or heading.count not in (None, 1):
        return False
    if not fit(name).kinds:
        return name[0].isupper() or singular(name) != name
    own, *kind = re.split(r" the |, | \(", name)
    is_titled = bool(kind or _TITLE.match(name)) and not fit(name).exact
    return is_titled and own[0].isupper() and not fit(own).kinds


def rolled_count(count: Expression, dice: Dice) -> tuple[int, Roll | None]:
    rolled = roll(count, dice)
    if not 1 <= rolled.total <= limits.TROOPS:
        came_to = f", and {count} came to {rolled.total:,}" if rolled.pools else ""
        raise RefusalError(f"Troops number 1 to {limits.TROOPS:,}{came_to}.", "100 orcs")
    return rolled.total, rolled if rolled.pools else None


_JOINT = re.compile(
    r"(?:[,;] | ?;|,(?!\d{3}\b)|(?<!\d),| )(?:and|&|\+(?= )|plus|with|led by) "
    r"|[,;] | ?;|,(?!\d{3}\b)|(?<!\d),|\. |(?<=[a-z)]) (?=\d+ [a-z])"
)
_NO_CREATURES = re.compile(
    r"(?:x|[cseg]p|each|ea|apiece|respectively|heads?|hands?|ft|feet|gold|coins?|gems?|shields?|rounds?|turns?|times"
    r"|levels?|points?|per|in|to|vs|of|or|more|str|dex|con|int|wis|cha)\b"
)
_ITEM_SENTENCE = re.compile(r"\. [a-z]+ [a-z]+ ")
_ARMOUR: set[Topic] = {"ac", "aac", "dac"}


class _Piece:
    """The text between two joints. It may start an item, or go on with the one before."""

    def __init__(self, joint: str, text: str, outside_brackets: str) -> None:
        self.joint = joint.strip(",; ") or joint.strip().replace(";", ",")
        self.text = text
        heading, fields = split_entries(f"z, {text}")
        self.has_armour = any(field.topic in _ARMOUR for field in fields)
        self.has_figures = self.has_armour or any(field.topic == "hd" for field in fields)
        self.is_bracketed = bool(fields) and heading.rstrip(" *").endswith(("(", "["))
        outside = fields if outside_brackets == text else split_entries(f"z, {outside_brackets}")[1]
        self.topics = [field.topic for field in outside]
        heading = lowered(heading[3:])
        self.count = COUNT_FIRST.match(heading)
        self.name = re.split(r"[(\[:]", heading[self.count.end() if self.count else 0 :])[0]
        self.name = self.name.strip(" *.")[: limits.NAME_LENGTH]

    @property
    def is_listed(self) -> bool:
        return bool(fit(self.name).kinds) and not WEAPON.fullmatch(singular(self.name.split()[-1]))

    @property
    def may_be_a_creature(self) -> bool:
        """Unlike `2 claws`, `1d8`, `10 gp each` and `fighter 3`."""
        if not (self.name[:1].isalpha() or fit(self.name).heads) or _NO_CREATURES.match(self.name):
            return False
        if self.is_listed:
            return bool(self.count) or not find_class_and_level(self.name)
        return self.is_bracketed or not (WEAPON.search(self.name) or looks_like_damage(self.name))


# Each item of a list is cut up again as it is read.
_piece = lru_cache(1024)(_Piece)


class _Item:
    """One kind so far. `topic` is that of the field that its text has left open, if any."""

    def __init__(self, first: _Piece, *, is_whole: bool) -> None:
        self.first, self.is_whole = first, is_whole
        self.pieces = 0
        self.topic: Topic | None = None
        self.has_armour = False
        self.take(first)

    def take(self, piece: _Piece) -> None:
        self.pieces += 1
        self.has_armour |= piece.has_armour
        if piece.topics:
            self.topic = piece.topics[-1]
        elif piece.joint == "." and _ITEM_SENTENCE.match(f". {lowered(piece.text)} "):
            self.topic = "prose"

    def ends_before(self, piece: _Piece, following: _Piece | None) -> bool:
        if self.is_whole:
            return True
        if not piece.may_be_a_creature:
            return False
        if piece.count:
            armour_follows = following and following.has_armour and not following.name
            if piece.has_armour or (armour_follows and self.has_armour and self.topic != "prose"):
                return piece.joint != "" or self.first.is_bracketed
        elif piece.is_bracketed and piece.has_armour and (self.first.count or self.has_armour):
            return piece.joint != "," or self.has_armour or not self.is_indexed_as(piece)
        if self.topic == "prose" or piece.joint == ".":
            return False
        return self.ends_before_a_count(piece) if piece.count else self.ends_before_a_name(piece)

    def ends_before_a_count(self, piece: _Piece) -> bool:
        if not piece.joint:
            is_complete = self.first.is_bracketed or fit(self.first.name).exact
            return piece.is_listed and is_complete and self.pieces == 1 and not self.topic
        if self.topic in ("attacks", "damage"):
            # The `2 snakes (1d4)` of a medusa are an attack.
            rest = lowered(piece.text).partition(piece.name)[2]
            return piece.is_listed and (piece.has_figures or not looks_like_damage(rest))
        if piece.is_listed or piece.has_figures:
            return True
        if piece.joint in ("with", "led by") or self.topic == "aside":
            return False
        return piece.joint != "," or not self.topic

    def ends_before_a_name(self, piece: _Piece) -> bool:
        if piece.joint == "with":
            return False
        if self.topic:
            return piece.joint != "," and fit(piece.name).exact
        is_troops = self.first.is_listed or self.has_armour
        if piece.joint != ",":
            is_plain = self.pieces == 1 and (self.has_armour or fit(self.first.name).exact)
            return is_troops and (piece.is_listed or is_plain)
        if not (is_troops and piece.is_listed) or piece.topics or self.is_indexed_as(piece):
            return False
        if fit(piece.name).is_calling and self.pieces == 1 and not self.has_armour:
            raise RefusalError(
                f"Is {quoted(piece.text)} a second kind, or what the first are? "
                "Give a second kind its count, or leave out the comma.",
                f"{self.first.text}, 1 {singular(piece.text)}",
            )
        return True

    def is_indexed_as(self, piece: _Piece) -> bool:
        """`Rat, Giant` and `Snake, Pit Viper` are each one name."""
        family, both = fit(self.first.name), fit(f"{self.first.name}, {piece.name}")
        narrows = len(family.kinds) > 1 and len(both.kinds) == 1
        return both.exact or narrows or piece.name in ("giant", "great", "medium")


def split_troops(text: str, names: Iterable[str] = ()) -> list[str]:
    """Each item as it was typed. One of `names`, such as `the party`, stands whole."""
    check_length(text)
    typed = tidy(text)
    whole = {key(name) for name in names}
    spans = list(_spans(typed, whole))
    if len(spans) == 1:
        return [typed]
    masked = _without_brackets(typed)
    pieces = [_piece(joint, typed[start:end], masked[start:end]) for joint, start, end in spans]
    starts: list[tuple[int, int]] = []
    item = None
    for index, (piece, (_, start, end)) in enumerate(zip(pieces, spans, strict=True)):
        following = next(iter(pieces[index + 1 : index + 2]), None)
        is_whole = key(piece.text) in whole
        if item is None or is_whole or item.ends_before(piece, following):
            item = _Item(piece, is_whole=is_whole)
            starts.append((start, end))
        else:
            item.take(piece)
            starts[-1] = starts[-1][0], end
    return [typed[start:end] for start, end in starts] or [typed]


def check_length(text: str) -> None:
    if len(text) > limits.TROOPS_TEXT:
        raise RefusalError(
            f"Troops are limited to {limits.TROOPS_TEXT:,} characters.",
            Advice("the name and the figures, without the description"),
        )


def _without_brackets(text: str) -> str:
    """Letter for letter, so that places in it stay the same."""
    letters, done = list(text), 0
    for start, end in sorted(bracket_ends(text).items()):
        if start >= done:
            letters[start + 1 : end - 1], done = "_" * (end - start - 2), end
    return "".join(letters)


def _spans(text: str, whole: set[str]) -> Iterator[tuple[str, int, int]]:
    """Each piece's joint, start and end. A joint in brackets or in a whole name does not count."""
    joints = [
        (found[0], *found.span()) for found in _JOINT.finditer(lowered(_without_brackets(text)))
    ]
    joints.append(("", len(text), len(text)))
    joint, start, index = "", 0, 0
    while index < len(joints):
        near = range(index, min(len(joints), index + limits.NAME_LENGTH // 2)) if whole else ()
        index = max((at for at in near if key(text[start : joints[at][1]]) in whole), default=index)
        if text[start : joints[index][1]].strip():
            yield joint, start, joints[index][1]
        joint, _, start = joints[index]
        index += 1


HYDRA = "hydra"


def read_monster(text: str) -> tuple[Monster, list[str]]:
    """The entry that a name means, such as `ghouls` or `vampire (8 HD)`, and any notes on it."""
    check_length(text)
    heading, fields = split_entries(tidy(text))
    sizes = (hit_dice(field.value) for field in fields if field.topic == "hd")
    hd = next((size[0] for size in sizes if size), None)
    found, notes = fit(name := heading.rstrip(" ,(")), list[str]()
    if len(found.kinds) > 1:
        raise which(name, found)
    if not (monster := of_size(found, hd, notes)):
        guess = misspelt_kind(name) or next(
            (one for one in kinds() if starts_a_word(name, one)), "ogre"
        )
        raise RefusalError(f"{quoted(text)} is not on my list of monsters.", guess)
    if not found.exact or (hd and hd.whole != monster.creature.hd.whole):
        notes.append(f"This is the nearest on my list to {quoted(text)}.")
    return monster, [*notes, *filter(None, [monster.note])]


def of_size(found: Fit, hd: HitDice | None, notes: list[str]) -> Monster | None:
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


def which(name: str, found: Fit, count: str = "") -> RefusalError:
    *others, last = found.kinds
    first = others[0] if count in ("", "1") else plural(others[0])
    return RefusalError(
        f"Which do you mean by {quoted(name)}: {', '.join(others)} or {last}?"
        + (" For any other, give its AC and Hit Dice." if count else ""),
        f"{count} {first}".strip(),
    )


def misspelt_kind(name: str) -> str | None:
    """The kind that this may be a misspelling of."""
    return next(iter(get_close_matches(singular(key(name)), kinds(), n=1, cutoff=0.8)), None)


DRAGONS_BREATH = Breath(uses=3)

_VENOMOUS = re.compile("bite|sting|fang")


def merged(
    name: str, block: StatBlock, monster: Monster | None, settings: Settings, remarks: Remarks
) -> Creature:
    usual = monster.creature if monster else Creature(settings.unarmoured)
    resized = block.hd not in (None, replace(usual.hd, fixed=None))
    attacks = block.routine.attacks or usual.attacks
    traits = _with_figures(usual.traits, block, resized=resized)
    if block.routine.is_only_special and any(traits.riders):
        attacks = usual.attacks
    elif block.routine.attacks:
        traits = _with_routine(traits, block.routine, len(usual.attacks), remarks)
    if "dragon" in name.lower() and any("breath" in one.text for one in block.specials):
        traits = replace(traits, breath=traits.breath or DRAGONS_BREATH)
    for special in block.specials:
        traits = _with_special(traits, special, attacks, remarks)
    return Creature(
        ac=usual.ac if block.ac is None else block.ac,
        hd=block.hd if block.hd and resized else usual.hd,
        attacks=attacks,
        morale=block.morale if block.names_morale else usual.morale,
        thac0=block.thac0,
        listed_thac0=None if resized else usual.listed_thac0,
        ordinary=monster is None and block.hd is None,
        traits=traits,
    )


def _with_figures(traits: Traits, block: StatBlock, *, resized: bool) -> Traits:
    if resized:
        traits = replace(traits, saves=None, xp=None)
    if block.stars not in (0, traits.stars):
        traits = replace(traits, stars=block.stars, xp=None)
    if block.xp is not None:
        traits = replace(traits, xp=block.xp)
    if block.saves or block.saves_as:
        traits = replace(traits, listed=False, saves=block.saves, saves_as=block.saves_as)
    return traits if block.ac is None else replace(traits, always_hit=False)


def _with_routine(traits: Traits, routine: Routine, usual: int, remarks: Remarks) -> Traits:
    """The list's riders stand, unless the block names some that they lack."""
    typed, listed = _all_of(routine.riders), _all_of(traits.riders)
    for text in routine.terms:
        traits, said = with_terms(traits, text)
        remarks.quote("" if said else said_of_a_power(text))
    count = len(routine.attacks)
    if typed and not (listed and typed == [SPECIAL]):
        if count == usual and set(typed) <= set(listed) and routine.is_loose:
            return traits
        lost = [rider for rider in listed if rider not in typed]
        traits = replace(traits, riders=routine.riders, attack_names=routine.names)
    elif count == usual:
        return replace(traits, attack_names=routine.names or traits.attack_names)
    else:
        # What all of the list's attacks share carries over to any number of them.
        lost = listed if len(set(traits.riders)) > 1 else []
        riders = () if lost else traits.riders[:1] * count
        traits = replace(traits, riders=riders, attack_names=routine.names)
    if lost:
        remarks.note(f"These are not the list's attacks, so I left out its {', '.join(lost)}.")
    return traits


def _all_of(riders: tuple[tuple[str, ...], ...]) -> list[str]:
    return list(dict.fromkeys(rider for some in riders for rider in some))


def _with_special(
    traits: Traits, special: Special, attacks: tuple[Damage, ...], remarks: Remarks
) -> Traits:
    traits, said = with_terms(traits, special.text)
    powers = [] if NOT_BY_A_HIT.search(special.text) else powers_in(special.text)
    if special.is_an_attack:
        for power in powers:
            traits = _with_rider(traits, power, len(attacks), remarks)
    has_them = bool(powers) and set(powers) <= set(_all_of(traits.riders))
    if said and (has_them or not powers or traits.breath):
        return traits
    if has_them:
        remarks.quote(said_of_a_power(special.text))
    elif special.label:
        remarks.name(special.label)
    elif _may_remind(traits, special):
        return replace(traits, reminders=_reminded(traits, special.text))
    else:
        remarks.quote(special.text)
    return traits


def _may_remind(traits: Traits, special: Special) -> bool:
    text = special.text
    fits = len(text) <= limits.NAME_LENGTH and len(traits.reminders) < limits.ATTACKS
    is_a_power = NOT_BY_A_HIT.search(text) or OTHER_RIDERS.search(text)
    return fits and special.is_an_attack and bool(is_a_power) and not DENIED.search(text)


def _reminded(traits: Traits, text: str) -> tuple[str, ...]:
    """A gaze or a hug that the list knows of is told once."""
    means = (NOT_BY_A_HIT.findall(text) or OTHER_RIDERS.findall(text))[0]
    is_known = any(means in one for one in (*traits.reminders, *_all_of(traits.riders)))
    return traits.reminders if is_known else (*traits.reminders, re.sub(r"^1 (?:x )?", "", text))


def _with_rider(traits: Traits, power: str, count: int, remarks: Remarks) -> Traits:
    """For a power that the block gives apart from the attacks."""
    riders = [traits.riders_of(attack) for attack in range(count)]
    if any(power in some for some in riders):
        return traits
    marked = [place for place, some in enumerate(riders) if SPECIAL in some]
    stings = [place for place, name in enumerate(traits.attack_names) if _VENOMOUS.search(name)]
    places = marked or ((stings[-1:] or [count - 1]) if power == POISON else [*range(count)])
    for place in places:
        riders[place] = (*(one for one in riders[place] if one != SPECIAL), power)[:MOST_RIDERS]
    if count > 1 and not marked:
        which = "every attack" if len(places) > 1 else "one attack only"
        remarks.note(f"I took {power} to come with {which}.")
    return replace(traits, riders=tuple(riders))


class Troops(Struct, frozen=True):
    """`hit_points` holds one value for them all, one for each in order, or none.

    `notes` are sentences on what was left out or assumed. `assumed` are those of them that say
    where the missing figures came from, and `unused` names the rest of the text, such as movement.
    An `individual` is one whose name is their own.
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

    @property
    def is_secret(self) -> bool:
        """Even hit points that could not be read would show, in the notes or in the command."""
        return self.names_hit_points or bool(self.hit_points)

    @property
    def name_of_one(self) -> str:
        return self.name if self.individual else singular(self.name)


def read_troops(
    text: str, settings: Settings, dice: Dice, *, needs_ac: bool = True, appearing: bool = False
) -> Troops:
    """With `appearing`, troops that were given no count roll their number appearing."""
    remarks = Remarks()
    start, fields = split_entries(_of_one_kind(text, remarks))
    heading = read_heading(start, settings, remarks)
    uncounted = appearing and heading.count is None
    block = read_stat_block(fields, heading.unlabelled, settings, remarks, uncounted=uncounted)
    found = _fit(heading, block, settings, needs_ac=needs_ac)
    assumed: list[str] = []
    monster = of_size(found, block.hd, assumed)
    individual = is_individual(heading)
    number = heading.count
    if uncounted and (block.appearing or not individual):
        number = number_appearing(block.appearing, monster)
    count, count_roll = rolled_count(
        one_alone(heading.name, remarks) if number is None else number, dice
    )
    hit_points = for_so_many(block.hit_points, count, remarks)
    assumed += _assumed(heading.name, block, monster, goes_unsaid=found.exact and not remarks.notes)
    creature = merged(heading.name, block, monster, settings, remarks)
    return Troops(
        count,
        heading.name,
        creature,
        hit_points,
        count_roll,
        (*remarks.notes, *assumed),
        tuple(assumed),
        individual=individual and not count_roll and count == 1,
        unused=tuple(remarks.unused),
        names_hit_points=holds_hit_points(text),
    )


def _of_one_kind(text: str, remarks: Remarks) -> str:
    check_length(text)
    first, *others = split_troops(without_leader(tidy(text), remarks))
    if others:
        raise RefusalError(f"This takes one kind, and {quoted(others[0])} is a second.", first)
    return first


def _fit(heading: Heading, block: StatBlock, settings: Settings, *, needs_ac: bool) -> Fit:
    """`toads` with figures of their own are not the list's giant toads."""
    found = fit(heading.name)
    if found.loose and (block.ac is not None or (block.hd and not needs_ac)):
        return Fit()
    lacks_ac = needs_ac and block.ac is None
    usual = "" if heading.count is None else str(heading.count)
    if len(found.kinds) > 1 and (lacks_ac or block == StatBlock()):
        raise which(heading.name, found, usual)
    if lacks_ac and not found.kinds:
        raise _unknown_armour(
            heading.name, usual or str(one_alone(heading.name, Remarks())), settings
        )
    return found


def _unknown_armour(name: str, count: str, settings: Settings) -> RefusalError:
    cause = f"{quoted(name)} is not on my list of troops. " if name else ""
    advice = f"{count} {name}".strip() + f", AC {settings.shown_ac(6)}"
    if kind := misspelt_kind(name):
        cause += f"Is it {quoted(kind)}, misspelt? "
        meant = kind if count == "1" else plural(kind)
        advice = f"{count} {meant} or {advice}".strip()
    return RefusalError(
        f"{cause}What is their armour class? Give it as AC and a number.",
        advice,
    )


def _assumed(
    name: str, block: StatBlock, monster: Monster | None, *, goes_unsaid: bool
) -> list[str]:
    """Where the missing figures came from, unless that goes without saying."""
    if monster is None:
        usual = [
            text
            for text, given in [("1 HD", block.hd), ("1d6", block.routine.attacks)]
            if not given
        ]
        unlisted = f"{quoted(name)} is not on my list of troops, so " if name else ""
        return [f"{unlisted}I assumed {' and '.join(usual)}."] if usual else []
    given = {
        "AC": block.ac is not None,
        "Hit Dice": block.hd,
        "damage": block.routine.attacks,
        "morale": block.names_morale,
    }
    taken = [figure for figure in given if not given[figure]]
    notes = [monster.note] if monster.note and not block.routine.attacks else []
    if taken and not goes_unsaid:
        notes.append(f"From the list's {monster.name}: {', '.join(taken)}.")
    return notes
