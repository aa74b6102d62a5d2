"""Who is meant, among the party and the foes: `Brunn`, `orc`, `orcs`, `orc 5-8`, `orc 2, ogre`."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from bot.dice.notation import TYPOGRAPHY
from bot.game import limits
from bot.game.bestiary import fit
from bot.game.character import Character, characters_among
from bot.game.combatant import Anyone, Combatant
from bot.game.foe import Foe, Squad, by_kind, first_of, foes_among, headcount, is_of_a_horde
from bot.game.table import Table
from bot.game.words import find, key, noun_for, plural, singular, unknown
from bot.refusal import RefusalError, quoted

_THE_PARTY = ("party", "the party", "whole party", "the whole party")
_BETWEEN_NAMES = re.compile(r" ?[,;&] ?(?:and )?| and ")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3} [^\W\d])")
_NUMBERED = re.compile(r"(.*?) ?#?(\d{1,9})(?: ?(?:-|to) ?(\d{1,9}))?")
_COUNTED = re.compile(r"(all|\d{1,9}) (?:the )?(.+)")
_SOME_OF_A_KIND = re.compile(
    r"(?:the )?(?:(?P<count>\d{1,4}) )?(?P<kind>\D+?)(?: ?#?(?P<number>\d{1,2}))?"
)


class TooFewError(RefusalError):
    """More of a kind were asked for than are there. Some commands then read the text as troops."""


Eligible = Callable[[Combatant], bool]


def able(one: Combatant) -> bool:
    return one.may_act


def within_harm(one: Combatant) -> bool:
    return one.may_be_hit


def anyone(_: Combatant) -> bool:
    return True


class _Kind(Struct, frozen=True):
    name: str
    foes: list[Foe]


def select(
    text: str,
    table: Table,
    *,
    whole: bool = False,
    eligible: Eligible = able,
) -> list[Combatant] | None:
    """None if any part of the text names nobody here. With `whole`, part of a name will not do.

    A kind gives those of it who are `eligible`, or failing any, those who are asleep.
    """
    if not (table.party or table.foes or table.hordes) or len(text) > limits.TROOPS_TEXT:
        return None
    selector = _Selector(table, whole, eligible)
    if exact := selector.named.get(key(text)):
        return [exact]
    found: dict[object, Combatant] = {}
    for part in _BETWEEN_NAMES.split(_THOUSANDS.sub("", key(text)).strip(",; ")):
        if (some := selector.read(part)) is None:
            return None
        found |= {
            (one.horde, one.origin) if isinstance(one, Squad) else one.name: one for one in some
        }
    return list(found.values())


def several(
    text: str, table: Table, what: str = "character or foe", eligible: Eligible = able
) -> list[Combatant]:
    if found := select(text, table, eligible=eligible):
        return found
    raise nobody(text, table, what)


def one(text: str, table: Table) -> Combatant:
    return only(text, several(text, table))


def only(text: str, found: Sequence[Combatant]) -> Combatant:
    """A bare plural gives the first of its kind. Any other list is one too many."""
    [first], count = first_of(found, 1), headcount(found)
    is_spelt_out = re.search(r"\d", text) or _BETWEEN_NAMES.search(key(text))
    if count > 1 and (is_spelt_out or first.side == "party"):
        raise RefusalError(f"{quoted(text)} is {count:,} of them, and this takes one.", first.name)
    return first


def foes(text: str, table: Table, eligible: Eligible = able) -> list[Foe]:
    return foes_among(several(text, Table(foes=table.foes, hordes=table.hordes), "foe", eligible))


def characters(text: str, table: Table) -> list[Character]:
    """Here `party` takes in those who are down, since they are the ones to heal."""
    if is_the_party(text) and (present := [one for one in table.party if not one.away]):
        return present
    return characters_among(several(text, Table(party=table.party), "character"))


def is_the_party(text: str) -> bool:
    return key(text) in _THE_PARTY


def able_first(some: Sequence[Anyone]) -> list[Anyone]:
    return sorted(some, key=lambda one: (not one.may_act, not one.may_be_hit))


def nobody(text: str, table: Table, what: str) -> RefusalError:
    names = names_at(table)
    if what == "character" or (is_the_party(text) and what != "foe"):
        return unknown(text, names, what, "/party add")
    if troops := missing_troops(text):
        return RefusalError(unknown(text, names, what, "").cause, f"/foes add troops:{troops}")
    either = "" if what == "foe" else "/party add or "
    return unknown(text, names, what, f"{either}/foes add troops:4 orcs")


def names_at(table: Table) -> list[str]:
    """Of the characters, and of each kind of foe."""
    kinds = dict.fromkeys(foe.kind for foe in table.all_foes)
    return [*(one.name for one in table.party), *kinds]


def missing_troops(text: str) -> str | None:
    """What to add to the table for this name to be found, if it is a listed monster's."""
    if not (found := _SOME_OF_A_KIND.fullmatch(key(text)[: limits.NAME_LENGTH])):
        return None
    kind, listed = found["kind"], fit(found["kind"])
    count = int(found["count"] or found["number"] or (1 if singular(kind) == kind else 4))
    if not listed.exact:
        # Any dragon will serve as an example for `dragon`.
        kind = next((one for one in listed.kinds if one.endswith(singular(kind))), "")
    return f"{count} {noun_for(count, kind)}" if count and kind else None


class _Selector:
    def __init__(self, table: Table, whole: bool, eligible: Eligible) -> None:
        self.table, self.whole, self.eligible = table, whole, eligible
        self.named = {key(one.name): one for one in table.combatants}
        self.foes = table.all_foes
        self.kinds = [_Kind(*each) for each in by_kind(self.foes).items()]
        self.last_kind: _Kind | None = None

    def read(self, part: str) -> Sequence[Combatant] | None:
        if part in _THE_PARTY and self.table.party:
            return self.party()
        if part in ("foes", "the foes", "all", "all foes") and self.foes:
            return self.available(_Kind("foe", self.foes))
        if (character := self.named.get(part)) and character.side == "party":
            return [character]
        return (
            self.by_number(part) or self.by_count(part) or self.by_name(part.removeprefix("the "))
        )

    def party(self) -> list[Character]:
        present = [one for one in self.table.party if one.may_be_hit]
        if standing := [one for one in present if self.eligible(one)] or present:
            return standing
        raise RefusalError("Nobody in the party is standing.", "/party hp name:party change:full")

    def by_number(self, part: str) -> list[Foe] | None:
        if not (found := _NUMBERED.fullmatch(part.translate(TYPOGRAPHY))):
            return None
        # In `orc 2, 5` the second number is an orc too.
        kind = self.last_kind = self.kind(found[1]) if found[1] else self.last_kind
        if kind is None:
            return None
        first, last = sorted((int(found[2]), int(found[3] or found[2])))
        if not (numbered := [foe for foe in kind.foes if not is_of_a_horde(foe)]):
            raise RefusalError(
                f"The {plural(kind.name)} are a horde, and have no numbers.",
                f"{kind.name} or 20 {plural(kind.name)}",
            )
        if missing := {first, last} - {foe.number for foe in numbered}:
            raise RefusalError(f"There is no {kind.name} {min(missing)}.", kind.foes[0].name)
        return [foe for foe in numbered if first <= foe.number <= last]

    def by_count(self, part: str) -> list[Foe] | None:
        if not (found := _COUNTED.fullmatch(part)) or not (kind := self.kind(found[2])):
            return None
        there = self.available(kind)
        if found[1] == "all":
            return there
        if not 0 < int(found[1]) <= (most := headcount(there)):
            are = "is" if most == 1 else "are"
            raise TooFewError(
                f"You asked for {quoted(part)}, and there {are} {most:,}.", f"all {found[2]}"
            )
        return first_of(able_first(there), int(found[1]))

    def by_name(self, part: str) -> Sequence[Combatant] | None:
        choices: list[Character | _Kind] = [*self.table.party, *self.kinds]
        # A kind's whole name comes first: `wolves` are never the character called Wolf.
        found = (
            find(part, self.kinds, whole=True)
            or find(part, choices, whole=self.whole)
            or find(singular(part), choices, whole=self.whole)
        )
        if not isinstance(found, _Kind):
            return [found] if found else None
        is_plural = singular(part) != part and part != key(found.name)
        there = self.available(found)
        return there if is_plural else first_of(able_first(there), 1)

    def kind(self, name: str) -> _Kind | None:
        return find(singular(name), self.kinds, whole=self.whole)

    def available(self, kind: _Kind) -> list[Foe]:
        present = [foe for foe in kind.foes if foe.may_be_hit]
        if there := [foe for foe in kind.foes if self.eligible(foe)] or present:
            return there
        raise TooFewError(f"No {kind.name} is left standing.", "/foes show")
