"""Who is meant where troops may be typed: a list for one side, or whoever makes a roll."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game import limits
from bot.game.army import Army, Champion, Company
from bot.game.bestiary import fit, kinds
from bot.game.combatant import Combatant
from bot.game.creature import Creature
from bot.game.figures import Classed, Stranger
from bot.game.table import Table
from bot.game.words import key, nearest
from bot.parsing.classes import find_class, find_class_and_level
from bot.parsing.figures import read_attacks, read_hit_dice
from bot.parsing.selection import Eligible, able, is_the_party, names_at, select
from bot.parsing.stat_blocks import Troops, read_troops, split_troops
from bot.refusal import Advice, RefusalError, quoted


class Listed(Struct, frozen=True):
    """`troops` are all but the party, with an army's champion as troops of one.

    They are made up of `parts`. `party` is whether any of the party is listed, and `characters` are
    those who were named, unless it is the whole of it.
    """

    parts: list[Troops | Army]
    party: bool = False
    characters: tuple[str, ...] = ()

    @property
    def troops(self) -> list[Troops]:
        return [one for part in self.parts for one in _troops_in(part)]

    @property
    def typed(self) -> list[Troops]:
        return [part for part in self.parts if isinstance(part, Troops)]

    def as_army(self, name: str) -> Army:
        """Troops who were given no name take the army's."""
        companies: list[Company] = []
        champions: list[Champion] = []
        for part in self.parts:
            if isinstance(part, Army):
                companies += part.companies
                champions += part.champions
            else:
                company = Company(part.name or name, part.count, part.creature, 0, part.hit_points)
                companies.append(replace(company, individual=part.individual))
        return Army(name, tuple(companies), tuple(champions))


def read_list(text: str, table: Table, dice: Dice, *, appearing: bool = False) -> Listed:
    """With `appearing`, troops that were given no count roll their number appearing."""
    names = (key(army.name).removeprefix("the ") for army in table.armies)
    armies = [spelling for name in names for spelling in (f"the {name}", name)]
    members = {key(one.name): one.name for one in table.party}
    parts: list[Troops | Army] = []
    characters, whole_party = [], False
    items = split_troops(text, ["the party", "party", *armies, *members])
    if len(set(items)) > limits.ENTRIES:
        raise RefusalError(
            f"A list of troops is limited to {limits.ENTRIES} different entries.",
            Advice("adding the rest with a second command"),
        )
    for item in items:
        if is_the_party(item):
            whole_party = True
        elif army := army_named(item, table.armies):
            parts.append(army)
        elif member := members.get(key(item)):
            characters.append(member)
        else:
            parts.append(read_troops(item, table.settings, dice, appearing=appearing))
    named = () if whole_party else tuple(dict.fromkeys(characters))
    return Listed(parts, whole_party or bool(named), named)


def army_named(text: str, armies: Iterable[Army]) -> Army | None:
    """With or without `the`."""
    typed = key(text)
    alike = (
        one for one in armies if key(one.name).removeprefix("the ") == typed.removeprefix("the ")
    )
    return min(alike, key=lambda one: key(one.name) != typed, default=None)


def _troops_in(part: Troops | Army) -> list[Troops]:
    if isinstance(part, Troops):
        return [part]
    foes = (champion.foe for champion in part.champions)
    return [
        *map(_as_troops, part.companies),
        *(Troops(1, foe.name, foe.creature, (foe.hp,), individual=True) for foe in foes),
    ]


def _as_troops(company: Company) -> Troops:
    troops = Troops(company.count, company.name, company.creature, company.hit_points)
    return replace(troops, individual=company.individual and company.count == 1)


_HIT_DICE = re.compile(
    r"(?:hd|hit dic?e)\W*[\d½][\d\W½]*|[\d½][\d\W½]*(?:hd|hit dic?e)\W*", re.IGNORECASE
)
_FIGURES = re.compile(
    r"\b(?:hd|hit dic?e|thac[0o]|ml|morale|ac|hp|dmg|damage)\b|^\d", re.IGNORECASE
)


Who = list[Combatant] | Classed | Stranger | Troops


def read_who(
    text: str, table: Table, dice: Dice, *, counted: bool = True, eligible: Eligible = able
) -> Who:
    """Where their number does not matter, troops need not be `counted`."""
    text = text.strip()
    if len(text) > limits.TROOPS_TEXT:
        raise RefusalError(f"That is limited to {limits.TROOPS_TEXT:,} characters.", "fighter 7")
    classed = find_class_and_level(text)
    if classed and not any(key(one.name) == key(text) for one in table.combatants):
        return Classed(*classed)
    if found := select(text, table, whole=True, eligible=eligible):
        return found
    if _HIT_DICE.fullmatch(text):
        hd = read_hit_dice(text)
        return Stranger(f"HD {hd}", Creature(table.settings.unarmoured, hd), armed=False)
    is_listed = bool(fit(text).kinds)
    # `orc` may be the orc archers on the table, but it is not Orcbane.
    if (found := select(text, table, eligible=eligible)) and not (
        is_listed and found[0].side == "party"
    ):
        return found
    if is_listed or _FIGURES.search(text):
        if not counted and not re.match(r"d?\d", text, re.IGNORECASE):
            text = f"1 {text}"
        return read_troops(text, table.settings, dice, needs_ac=False)
    if character_class := find_class(text):
        raise RefusalError(f"Give the {character_class}'s level too.", f"{character_class} 3")
    raise RefusalError(
        f"{quoted(text)} is nobody at this table, and no class or kind of troops that I know.",
        _meant(text, table),
    )


def _meant(text: str, table: Table) -> str:
    if is_the_party(text):
        return "/party add"
    return nearest(text, names_at(table)) or nearest(text, kinds()) or "fighter 7 or 3+1 HD or orc"


def refitted(creature: Creature, damage: str | None, hd: str | None) -> Creature:
    if damage is not None:
        creature = replace(creature, attacks=read_attacks(damage))
    if hd is not None:
        creature = replace(creature, hd=read_hit_dice(hd), listed_thac0=None, ordinary=False)
    return creature


def refitted_troops(troops: Troops, damage: str | None, hd: str | None) -> Troops:
    """Without the note on where their missing figures came from, once that is untrue."""
    if damage is None and hd is None:
        return troops
    notes = tuple(note for note in troops.notes if note not in troops.assumed)
    return replace(troops, creature=refitted(troops.creature, damage, hd), notes=notes)
