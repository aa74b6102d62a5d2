"""Finds the entries of the list of monsters that a typed name fits."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from bot.dice.parser import NUMBER_WORD, number_of
from bot.game.monsters import Monster, aliases, monsters, soldiers
from bot.game.words import grouped, key, singular


def _each(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SPELLINGS = {
    "gray": "grey", "mold": "mould", "saber": "sabre", "sabertooth": "sabretooth",
    "specter": "spectre", "doppleganger": "doppelganger", "gryphon": "griffon",
    "griffin": "griffon", "draught": "draft", "wooly": "woolly", "rhino": "rhinoceros",
    "djinn": "djinni", "genie": "djinni", "efreet": "efreeti", "chimaera": "chimera",
    "dwarven": "dwarf", "dwarvish": "dwarf", "elven": "elf", "elvish": "elf", "gnomish": "gnome",
    "orcish": "orc", "ork": "orc", "skeletal": "skeleton",
}  # fmt: skip

# These may be left out: `scorpion` means the giant scorpion, since the list has no other.
OPTIONAL_WORDS = _each("giant normal lesser")
# `orc archers` are orcs and `skeleton horses` are skeletons, but `goblin sharks` are not goblins.
UNDEAD_FORMS = _each("skeleton zombie")
OCCUPATIONS = _each(
    "bandit berserker brigand buccaneer pirate dervish nomad trader acolyte veteran peasant "
    "archer crossbowman longbowman footman horseman rider"
)
PEOPLES = OCCUPATIONS | _each(
    "human man dwarf elf halfling gnome kobold goblin orc hobgoblin gnoll bugbear ogre troglodyte "
    "neanderthal merman centaur minotaur troll giant ghoul wight mummy vampire pixie nixie sprite "
    "wererat werewolf"
)
BEASTS = _each(
    "ant ape bat bear beast bee beetle bird boar bug cat centipede crab crow dog dragon eel fish "
    "fly frog fungus grub hawk horse hound leech lion lizard moth ooze owl rat scorpion serpent "
    "shark slime slug snail snake spider tick tiger toad vine wasp weed wolf worm"
)
# A `wolf pack` is of wolves, but `wolf spiders` and `wolf moss` are something else.
RANKS = _each(
    "pack herd swarm flock horde band leader alpha chief chieftain boss king queen lord lady "
    "prince princess captain champion elder mother matriarch patriarch male female cub pup young "
    "whelp hatchling spawn adult mount steed rider warrior guardian sentinel servant minion scout "
    "hunter worker drone"
)
_AFTER_THE_NOUN = re.compile(r" (?:of|with|in|from|on|at|the) .*| \w{1,2}$")


def spelt_words(name: str) -> list[str]:
    """Singular, without accents, and spelt as the list spells them."""
    bare = re.sub(r"[\u0300-\u036f]|(?<=\))e?s\b", "", unicodedata.normalize("NFD", key(name)))
    words = map(singular, re.findall(r"[^\W\d_]+", bare))
    return [singular(_SPELLINGS.get(word, word)) for word in words]


def in_spoken_order(name: str) -> list[str]:
    """Books index `fire beetle` as `Beetle, Fire` or `Beetle (Fire)`."""
    parts = re.split(r"[,(]", re.sub(r"\)e?s\b", "", name))
    return spelt_words(" ".join(reversed(parts)))


def before_any_remark(name: str) -> list[str]:
    """The `wolves` of `wolves of the north`, `wolves (hungry)` and `wolves B`."""
    return spelt_words(_AFTER_THE_NOUN.sub("", re.split(r"[,(:]", key(name))[0].strip()))


_LONGEST_KIND = 3  # words
_LONGEST_NAME = 200  # characters, which bounds the work on a name from a file
HEADS = re.compile(rf"(?ai)(?:\bwith )?\b(\d{{1,9}}|{NUMBER_WORD})[ -]head(?:s|ed)\b")


class Fit(Struct, frozen=True):
    """The `kinds` that a name may mean. It is `exact` if it is the one kind's own name.

    It is `loose` if it is only how their names end, as `toad` is of `giant toad`.
    """

    kinds: tuple[str, ...] = ()
    exact: bool = False
    loose: bool = False
    heads: int | None = None

    @property
    def is_calling(self) -> bool:
        """Whether it is an occupation, such as `archers`, which any people may have."""
        return any(spelt_words(kind)[-1] in OCCUPATIONS for kind in self.kinds)

    @property
    def sizes(self) -> list[Monster]:
        """The entries of the one kind, from the fewest Hit Dice up. None if there are several."""
        return _SIZES[self.kinds[0]] if len(self.kinds) == 1 else []


def _spelling(name: str) -> str:
    """Without spaces, so that `lizardmen` and `war-horses` are found too."""
    return "".join(spelt_words(name))


def _by_name(monsters: list[Monster]) -> dict[str, list[Monster]]:
    in_order = sorted(monsters, key=lambda one: (one.name, one.creature.hd.whole))
    return grouped(in_order, lambda one: one.name)


def _families(names: list[str]) -> dict[str, tuple[str, ...]]:
    """`dragon` is each of the dragons, and `scorpion` the giant one. A `dog` is no blink dog."""
    members = defaultdict(list)
    for name in names:
        parts = spelt_words(name)
        for start in range(1, len(parts)):
            members["".join(parts[start:])].append(name)
    return {
        ending: tuple(sorted(found))
        for ending, found in members.items()
        if len(found) > 1 or OPTIONAL_WORDS.issuperset(_spelling(found[0]).rsplit(ending, 1)[:1])
    }


def _meanings(pairs: list[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    meant: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for name, kind in pairs:
        meant[_spelling(name)] += (kind,)
    return meant


_BOOK = _by_name(monsters())
_SIZES = _BOOK | _by_name(soldiers())
_ALIASES = aliases()
_NAMES = _meanings([(kind, kind) for kind in _SIZES] + _ALIASES)
_KINDS = _families(list(_BOOK)) | _NAMES
_OF_ONE_KIND = sorted(
    name for name in {*_SIZES, *dict(_ALIASES)} if len(_NAMES[_spelling(name)]) == 1
)


def kinds() -> list[str]:
    """Every name that means one kind."""
    return list(_OF_ONE_KIND)


@lru_cache(1024)
def is_a_kind(name: str) -> bool:
    """Whether this is the whole name of a kind, or of a family such as `dragons`."""
    return _spelling(name) in _KINDS


@lru_cache(1024)
def fit(name: str) -> Fit:
    """By the whole name, else by the first of its words that say what they are."""
    if len(name) > _LONGEST_NAME:
        return Fit()
    counted = HEADS.search(name)
    heads = number_of(counted[1]) if counted else None
    name = HEADS.sub("", name)
    if indexed := _under_its_family(name):
        return Fit(indexed, exact=True)
    parts = spelt_words(name)
    wholes = "".join(in_spoken_order(name)), "".join(parts)
    within = _kinds_within(parts, len(before_any_remark(name)))
    if not (spellings := [*filter(_KINDS.get, wholes), *within]):
        return Fit()
    found = _KINDS[spellings[0]]
    # `giant spider of the black widow sort` goes on to say which.
    for index, word in enumerate(parts if len(found) > 1 else ()):
        for spelling in (word, "".join(parts[index : index + 2])):
            if len(one := _NAMES.get(spelling, ())) == 1 and one[0] in found:
                return Fit(one, heads=heads)
    return Fit(found, _spelling(found[0]) in wholes, spellings[0] not in _NAMES, heads)


def _under_its_family(name: str) -> tuple[str, ...]:
    """The kind that books index as `Cat, Panther` or `Spider, Giant (Black Widow)`."""
    family, *members = map(_spelling, re.split(r"[,(]", name))
    kind = _NAMES.get(members[-1], ()) if members else ()
    is_a_member = kind and (kind[0] in _KINDS[family] if family in _KINDS else family in BEASTS)
    return kind if is_a_member and len(kind) == 1 else ()


def _kinds_within(parts: list[str], remark: int) -> Iterator[str]:
    """The spellings of the kinds that these may be. Words from `remark` on follow the noun."""
    for start in range(len(parts)):
        for end in range(min(len(parts), start + _LONGEST_KIND), start, -1):
            spelling, rest = "".join(parts[start:end]), parts[end:remark]
            found = (_KINDS if end == remark else _NAMES).get(spelling)
            if found and _is_still_that_kind(found[0], rest, in_remark=start >= remark):
                yield spelling


def _is_still_that_kind(kind: str, rest: list[str], *, in_remark: bool) -> bool:
    """Whether a name with this kind in it, and then the `rest`, is still of that kind."""
    noun = spelt_words(kind)[-1]
    if noun in UNDEAD_FORMS:
        return True
    if noun in PEOPLES:
        return not rest or rest[-1] not in BEASTS
    return not in_remark and RANKS.issuperset(rest)
