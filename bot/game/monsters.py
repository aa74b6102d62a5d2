"""The B/X monsters and our soldiers for hire: the rows of their files, and what each becomes."""

import csv
import re
from importlib.resources import files
from typing import Literal

from msgspec import Struct

from bot.game.creature import (
    NO_TRAITS,
    Bane,
    Breath,
    Creature,
    HitDice,
    Paralysis,
    Poison,
    Regeneration,
    Resistance,
    Traits,
)
from bot.game.data import rows
from bot.game.weapons import NO_DAMAGE, Damage


class Hoard(Struct, frozen=True):
    """A monster's treasure types, rolled so many `times`, and any `gp` that it has besides."""

    types: tuple[str, ...] = ()
    in_lair: tuple[str, ...] = ()
    times: int = 1
    gp: int = 0


class Monster(Struct, frozen=True):
    """`in_dungeon` and `in_lair` are its number appearing, in dice notation.

    Entries that differ only in Hit Dice share a `name`.
    """

    name: str
    creature: Creature
    in_dungeon: str | None = None
    in_lair: str | None = None

    treasure: Hoard | None = None


def soldiers() -> list[Monster]:
    return [Monster(row["name"], _creature(row)) for row in _rows("troops.csv")]


def aliases() -> list[tuple[str, str]]:
    """A name that stands for several kinds is here once for each."""
    return [(row["name"], row["kind"]) for row in _rows("troop_aliases.csv")]


def _creature(row: dict[str, str]) -> Creature:
    return Creature(
        ac=int(row["ac"]),
        hd=HitDice.written(row["hd"]),
        attacks=(Damage.written(row["damage"]),),
        morale=int(row["morale"]),
        listed_thac0=int(row["thac0"]),
        traits=Traits(person=True),
    )


def _rows(file: str) -> list[dict[str, str]]:
    text = files("bot.game").joinpath("data", file).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


_UNARMOURED = 9

_THROWN = {"boulder", "rock", "thrown rock", "tail spike"}

_NEED_NO_HIT = {"gaze", "song", "magic", "lightning bolt"}


class _Attack(Struct):
    count: int
    name: str
    damage: str | None = None
    effects: tuple[str, ...] = ()

    @property
    def dice(self) -> Damage:
        return Damage.written(self.damage) if self.damage else NO_DAMAGE

    @property
    def riders(self) -> tuple[str, ...]:
        return tuple(effect.replace("_", " ") for effect in self.effects)

    def __str__(self) -> str:
        times = f"{self.count} × " if self.count > 1 else ""
        harm = " + ".join(filter(None, (self.damage, *self.riders)))
        return f"{times}{self.name} ({harm})" if harm else self.name


class _Power(Struct):
    """Each power fills in only its own terms."""

    damage: str | None = None
    element: str | None = None
    outcome: Literal["death"] | None = None
    targeting: str = "area"
    uses_per_day: int | None = None
    per_round_chance_in_six: int | None = None
    alternate: str | None = None
    levels: int = 1
    duration: str = "2d4"
    unaffected: tuple[str, ...] = ()
    vector: str | None = None
    onset_amount: int | None = None
    onset_dice: str | None = None
    save_modifier: int = 0
    per_round: int = 0
    delay_rounds: int = 0
    revive: str | None = None


class _Row(Struct):
    name: str
    hd: str
    thac0: int
    xp: int
    saves: tuple[int, int, int, int, int]
    ac: int | None = None
    morale: int | None = None
    stars: int = 0
    fixed_hp: int | None = None
    routines: list[list[_Attack]] = []
    appearing: dict[str, str] = {}
    kinds: tuple[str, ...] = ()
    harmed_only_by: tuple[Bane, ...] = ()
    immune_to: tuple[str, ...] = ()
    surprises_on: int = 2
    powers: dict[str, list[_Power]] = {}
    elements: dict[str, Resistance] = {}
    half_from: tuple[Literal["all", "silver"], ...] = ()
    save_bonus: dict[str, int] = {}
    to_be_hit: int = 0
    to_hit: int = 0
    to_hit_only: Literal["persons", "first attack"] | None = None
    hp_a_head: int | None = None
    hug: str | None = None
    initiative: Literal["wins", "loses"] | None = None
    move: dict[str, int] = {}
    reminders: tuple[str, ...] = ()
    treasure: Hoard | None = None

    def power(self, name: str) -> _Power | None:
        return next(iter(self.powers.get(name, ())), None)

    def petrifies_by(self, vector: str) -> bool:
        return any(power.vector == vector for power in self.powers.get("petrification", ()))

    @property
    def routine(self) -> list[_Attack]:
        """The first that does any damage."""
        harmful = [one for one in self.routines if any(attack.damage for attack in one)]
        return next(iter(harmful or self.routines), [])

    @property
    def blows(self) -> list[_Attack]:
        """What it rolls a d20 for, one by one."""
        rolled = [attack for attack in self.routine if attack.name not in _NEED_NO_HIT]
        return [attack for attack in rolled or self.routine for _ in range(attack.count)]

    @property
    def alternatives(self) -> list[_Attack]:
        return [attack for one in self.routines if one is not self.routine for attack in one]


def monsters() -> list[Monster]:
    return [_monster(row) for row in rows("monsters", _Row)]


def _monster(row: _Row) -> Monster:
    hd = HitDice.written(row.hd)
    creature = Creature(
        ac=_UNARMOURED if row.ac is None else row.ac,
        hd=HitDice(hd.whole, hd.plus, row.fixed_hp),
        attacks=tuple(blow.dice for blow in row.blows) or (NO_DAMAGE,),
        morale=row.morale,
        listed_thac0=row.thac0,
        traits=_traits(row),
    )
    dungeon, lair = (_notation(row.appearing.get(place)) for place in ("dungeon", "lair"))
    return Monster(_name(row.name), creature, dungeon, lair, treasure=row.treasure)


def _name(printed: str) -> str:
    """`hydra (5 HD)` is `hydra`, and `air elemental (greater)` is `greater air elemental`."""
    name = re.sub(r" \(\d+ HD\)", "", printed).replace("normal wolf", "wolf")
    return re.sub(r"(.+) \((.+)\)", r"\2 \1", name)


def _notation(printed: str | None) -> str | None:
    """By `1d6+1x10` the book means ten times the sum."""
    return printed and re.sub(r"(.+\+\d+)x", r"(\1)x", printed)


def _traits(row: _Row) -> Traits:
    names = tuple(blow.name for blow in row.blows)
    riders = tuple(blow.riders for blow in row.blows)
    thrown = [one for one in row.alternatives if one.name in _THROWN]
    return Traits(
        listed=True,
        attack_names=() if names == ("weapon",) else names,
        riders=riders if any(riders) else (),
        missiles=tuple(one.dice for one in thrown for _ in range(one.count)) or None,
        saves=row.saves,
        stars=row.stars,
        xp=row.xp,
        undead="undead" in row.kinds,
        immune_to=row.immune_to,
        harmed_only_by=row.harmed_only_by,
        always_hit=row.ac is None,
        surprises_on=row.surprises_on,
        paralysis=_paralysis(row),
        poison=_poison(row),
        drains=drain.levels if (drain := row.power("energy_drain")) else 1,
        breath=_breath(row),
        regeneration=_regeneration(row),
        reminders=_reminders(row),
        person="person" in row.kinds,
        enchanted="enchanted" in row.kinds,
        elements=tuple(row.elements.items()),
        half_from=row.half_from,
        save_bonus=row.save_bonus.get("all", 0),
        spell_save_bonus=row.save_bonus.get("spells", 0),
        to_be_hit=row.to_be_hit,
        to_hit=row.to_hit,
        to_hit_only=row.to_hit_only,
        hp_a_head=row.hp_a_head,
        hug=Damage.written(row.hug) if row.hug else None,
        initiative=row.initiative,
        move=max(row.move.get("walking", 0), row.move.get("flying", 0)) or max(row.move.values()),
    )


def _paralysis(row: _Row) -> Paralysis:
    if not (power := row.power("paralysis")):
        return NO_TRAITS.paralysis
    return Paralysis(
        Damage.written(power.duration),
        "elf" in power.unaffected,
        "larger_than_ogre" in power.unaffected,
    )


def _poison(row: _Row) -> Poison:
    if not (power := row.power("poison")):
        return NO_TRAITS.poison
    onset = power.onset_dice or power.onset_amount
    delay = Damage.written(str(onset)) if onset else None
    return Poison(power.outcome == "death", delay, power.save_modifier)


def _regeneration(row: _Row) -> Regeneration | None:
    if not (power := row.power("regeneration")):
        return None
    return Regeneration(power.per_round, power.delay_rounds, bool(power.revive))


def _breath(row: _Row) -> Breath | None:
    if row.petrifies_by("breath"):
        return Breath(outcome="petrified")
    if not (power := row.power("breath_weapon")):
        return None
    dice = None if power.damage == "current_hp" else power.damage
    return Breath(
        damage=Damage.written(dice) if dice else None,
        outcome="dead" if power.outcome else None,
        element=power.element,
        single=power.targeting == "single",
        uses=power.uses_per_day,
        chance_in_six=power.per_round_chance_in_six,
    )


def _reminders(row: _Row) -> tuple[str, ...]:
    found = [str(attack) for attack in row.routine if attack not in row.blows]
    if row.petrifies_by("gaze"):
        found.append("gaze (petrification)")
    found += [f"or {one}" for one in row.alternatives if one.name not in {"breath", *_THROWN}]
    if (breath := row.power("breath_weapon")) and breath.alternate:
        found.append(f"or breath ({breath.alternate.replace('_', ' ')})")
    found += [one for one in row.reminders if not any(one in told for told in found)]
    return tuple(dict.fromkeys(found))
