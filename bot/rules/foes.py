"""`/foes` and `/monster`."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.game import limits
from bot.game.clock import Aftermath
from bot.game.combatant import Combatant, is_immune, with_ruling, with_status
from bot.game.creature import Creature, hit_points, roll_hit_points
from bot.game.foe import Foe, FoeStatus
from bot.game.monsters import Monster
from bot.game.roster import called_off
from bot.game.table import Table, is_a_horde, with_horde, with_numbered
from bot.game.words import key, names_of, plural
from bot.parsing import selection
from bot.parsing.figures import Adjustment, read_adjustment
from bot.parsing.lists import Listed, read_list
from bot.parsing.stat_blocks import Troops, read_monster
from bot.refusal import RefusalError
from bot.tables.scene import Outcome, Scene
from bot.tables.seat import Seat


class Newcomers(Struct, frozen=True):
    """Those of one kind who came. A horde has no numbered `foes`."""

    troops: Troops
    kind: str
    foes: list[Foe]


class Arrival(Struct, frozen=True):
    kinds: list[Newcomers]

    @property
    def is_secret(self) -> bool:
        """Hit points or spells were typed, which a public reply would let anyone read."""
        return any(one.troops.is_secret for one in self.kinds)


class FoesRemoved(Struct, frozen=True):
    """A fight that had nobody else left to fight is called off, and has an `aftermath`."""

    foes: list[Foe]
    aftermath: Aftermath | None


async def add(seat: Seat, troops: str, rolled: bool | None) -> Outcome[Arrival]:
    async with seat.scene() as scene:
        scene.require_gm("add foes")
        arrival = bring_in(scene, troops, rolled=rolled)
    return scene.outcome(arrival)


async def hp(seat: Seat, name: str, change: str) -> Outcome[tuple[Adjustment, list[Foe]]]:
    async with seat.scene() as scene:
        scene.require_gm_if_any("change a foe's hit points")
        adjustment = read_adjustment(change, scene.dice)
        named = selection.foes(name, scene.table, selection.anyone)
        foes = [adjusted_foe(foe, adjustment) for foe in named]
        scene.change(scene.table.updated(*foes), f"changed the hit points of {names_of(foes)}")
        scene.dice_are_gm_only = True
    return scene.outcome((adjustment, foes))


async def status(seat: Seat, name: str, status: FoeStatus) -> Outcome[tuple[list[Foe], list[Foe]]]:
    """Reports those who were changed, and those who never sleep."""

    def can_become_so(foe: Combatant) -> bool:
        return foe.is_up and foe.may_act != (status == "standing")

    async with seat.scene() as scene:
        scene.require_gm("change a foe's status")
        named = selection.foes(name, scene.table, can_become_so)
        sleepless = [foe for foe in named if status == "asleep" and is_immune(foe, status)]
        if len(sleepless) == len(named):
            raise RefusalError(
                f"Sleep does not touch {names_of(named)}.",
                f"/foes status name:{name} status:paralysed",
            )
        named = [foe for foe in named if foe not in sleepless]
        if not (foes := [with_ruling(foe, status) for foe in named if foe.is_up]):
            name = named[0].name
            raise RefusalError(f"{name} is down.", f"/foes hp name:{name} change:full")
        scene.change(scene.table.updated(*foes), f"marked {names_of(foes)} as {status}")
    return scene.outcome((foes, sleepless))


async def remove(seat: Seat, name: str) -> Outcome[FoesRemoved]:
    async with seat.scene() as scene:
        scene.require_gm("remove foes")
        removed = _take_away(scene, selection.foes(name, scene.table, selection.anyone))
    return scene.outcome(removed)


async def clear(seat: Seat) -> Outcome[FoesRemoved]:
    async with seat.scene() as scene:
        scene.require_gm("clear the foes")
        if not (foes := scene.table.all_foes):
            raise RefusalError("There are no foes to clear.", "/foes add troops:4 orcs")
        removed = _take_away(scene, foes)
    return scene.outcome(removed)


def _take_away(scene: Scene, foes: list[Foe]) -> FoesRemoved:
    table = scene.table.without_foes(foes)
    aftermath = None if table.able_foes else called_off(table)
    scene.change(aftermath.table if aftermath else table, f"removed {names_of(foes)}")
    return FoesRemoved(foes, aftermath)


async def show(seat: Seat) -> Outcome[bool]:
    """Reports whether the caller may see the numbers."""
    async with seat.scene(changes=False) as scene:
        may_see = scene.is_gm
    return scene.outcome(may_see)


def read_troop_list(scene: Scene, text: str, *, appearing: bool = False) -> Listed:
    """Saved armies are the GM's secret, so for anyone else their names mean nothing."""
    table = scene.table if scene.is_gm else replace(scene.table, armies=())
    listed = read_list(text, table, scene.dice, appearing=appearing)
    scene.listed += listed.typed
    return listed


def bring_in(scene: Scene, text: str, *, rolled: bool | None = None) -> Arrival:
    listed = read_troop_list(scene, text)
    if listed.party:
        raise RefusalError("The party cannot be among its own foes.", "4 orcs and 1 ogre")
    return bring_troops(scene, listed.troops, rolled=rolled)


def bring_troops(scene: Scene, listed: Sequence[Troops], *, rolled: bool | None = None) -> Arrival:
    """A horde always has average hit points."""
    table, kinds = scene.table, []
    for troops in listed:
        kind, foes = _kind(table, troops), list[Foe]()
        if is_a_horde(table, kind, troops.creature, troops.count):
            points = troops.hit_points or (hit_points(troops.creature.hd),)
            each = Counter(points) if points[1:] else Counter({points[0]: troops.count})
            table = with_horde(table, kind, troops.creature, each)
        else:
            given = troops.hit_points * (troops.count if len(troops.hit_points) == 1 else 1)
            own = given or [
                new_hit_points(scene, troops.creature, rolled=rolled) for _ in range(troops.count)
            ]
            table, foes = with_numbered(table, kind, troops.creature, own, named=troops.individual)
        kinds.append(Newcomers(troops, kind, foes))
    came = (names_of(one.foes) or f"{one.troops.count:,} {plural(one.kind)}" for one in kinds)
    scene.change(table, f"added {', '.join(came)}")
    return Arrival(kinds)


def new_hit_points(scene: Scene, creature: Creature, *, rolled: bool | None = None) -> int:
    if scene.table.settings.foe_hp == "rolled" if rolled is None else rolled:
        return roll_hit_points(creature.hd, scene.dice.in_secret())
    return hit_points(creature.hd)


def _kind(table: Table, troops: Troops) -> str:
    """Spelt as it already is at the table, if it is there."""
    kind = troops.name_of_one[: limits.NAME_LENGTH] or "foe"
    return next((foe.kind for foe in table.all_foes if key(foe.kind) == key(kind)), kind)


def adjusted_foe(foe: Foe, adjustment: Adjustment) -> Foe:
    """Setting hit points above the maximum makes a tougher foe, such as a chief."""
    hp = adjustment.applied_to(foe.hp, foe.max_hp)
    if foe.status == "dead" and hp > 0:
        foe = with_status(foe, foe.well)
    if adjustment.sign == "=" and hp > foe.max_hp:
        if hp > limits.HIT_POINTS:
            raise RefusalError(f"Hit points are limited to {limits.HIT_POINTS:,}.", "=12")
        foe = replace(foe, max_hp=hp)
    if foe.status != "dead":
        foe = replace(foe, hp=min(max(hp, 0), foe.max_hp))
    return replace(foe, burnt=min(foe.burnt, foe.max_hp - foe.hp))


async def monster(seat: Seat, name: str) -> Outcome[tuple[Monster, list[str]]]:
    """Reports the entry, and notes on how it was chosen."""
    async with seat.scene(changes=False) as scene:
        found = read_monster(name)
    return scene.outcome(found)
