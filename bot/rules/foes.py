"""`/foes` and `/monster`."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game import limits
from bot.game.combatant import Combatant, is_immune, with_status
from bot.game.creature import hit_points
from bot.game.foe import Foe, FoeStatus, foes_among
from bot.game.harm import hurt
from bot.game.monsters import Monster
from bot.game.table import Table, is_a_horde, rolled_hit_points, with_horde, with_numbered
from bot.game.words import key, names_of, plural
from bot.parsing import selection
from bot.parsing.figures import Adjustment, read_adjustment
from bot.parsing.lists import read_list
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
        """Hit points were typed, and anyone can read the options behind a public reply."""
        return any(one.troops.is_secret for one in self.kinds)


async def add(seat: Seat, troops: str, rolled: bool) -> Outcome[Arrival]:
    async with seat.scene() as scene:
        scene.require_gm("add foes")
        arrival = bring_in(scene, troops, rolled=rolled)
    return scene.outcome(arrival)


async def hp(seat: Seat, name: str, change: str) -> Outcome[tuple[Adjustment, list[Foe]]]:
    async with seat.scene() as scene:
        scene.require_gm_if_any("change a foe's hit points")
        adjustment = read_adjustment(change, scene.dice)
        foes = [
            adjusted_foe(foe, adjustment)
            for foe in selection.foes(name, scene.table, selection.anyone)
        ]
        scene.change(scene.table.updated(*foes), f"changed the hit points of {names_of(foes)}")
        scene.dice_are_gm_only = True
    return scene.outcome((adjustment, foes))


async def status(seat: Seat, name: str, status: FoeStatus) -> Outcome[tuple[list[Foe], list[Foe]]]:
    """Reports those who were changed, and those who never sleep."""

    def can_become_so(foe: Combatant) -> bool:
        return foe.hp > 0 and foe.may_act != (status == "standing")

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
        if not (foes := [with_status(foe, status) for foe in named if foe.hp]):
            name = named[0].name
            raise RefusalError(f"{name} is down.", f"/foes hp name:{name} change:full")
        scene.change(scene.table.updated(*foes), f"marked {names_of(foes)} as {status}")
    return scene.outcome((foes, sleepless))


async def remove(seat: Seat, name: str) -> Outcome[list[Foe]]:
    async with seat.scene() as scene:
        scene.require_gm("remove foes")
        foes = selection.foes(name, scene.table, selection.anyone)
        _take_away(scene, foes)
    return scene.outcome(foes)


async def clear(seat: Seat) -> Outcome[list[Foe]]:
    async with seat.scene() as scene:
        scene.require_gm("clear the foes")
        if not (foes := scene.table.all_foes):
            raise RefusalError("There are no foes to clear.", "/foes add troops:4 orcs")
        _take_away(scene, foes)
    return scene.outcome(foes)


async def show(seat: Seat) -> Outcome[bool]:
    """Reports whether the caller may see the numbers."""
    async with seat.scene(changes=False) as scene:
        may_see = scene.is_gm
    return scene.outcome(may_see)


def bring_in(scene: Scene, text: str, *, rolled: bool) -> Arrival:
    listed = read_list(text, scene.table, scene.dice)
    if listed.party:
        raise RefusalError("The party cannot be among its own foes.", "4 orcs and 1 ogre")
    return bring_troops(scene, listed.troops, rolled=rolled)


def bring_troops(scene: Scene, listed: Sequence[Troops], *, rolled: bool = False) -> Arrival:
    table, kinds, dice = scene.table, [], scene.dice if rolled else None
    for troops in listed:
        kind, foes = _kind(table, troops), list[Foe]()
        if is_a_horde(table, kind, troops.creature, troops.count):
            table = with_horde(table, kind, troops.creature, _tallied_hit_points(troops, dice))
        else:
            points = _hit_points(troops, dice)
            table, foes = with_numbered(
                table, kind, troops.creature, points, named=troops.individual
            )
        kinds.append(Newcomers(troops, kind, foes))
    came = (names_of(one.foes) or f"{one.troops.count:,} {plural(one.kind)}" for one in kinds)
    scene.change(table, f"added {', '.join(came)}")
    scene.dice_are_gm_only = rolled
    return Arrival(kinds)


def _tallied_hit_points(troops: Troops, dice: Dice | None) -> Counter[int]:
    if len(troops.hit_points) > 1:
        return Counter(troops.hit_points)
    if dice and not troops.hit_points:
        return rolled_hit_points(troops.creature, troops.count, dice)
    [each] = _hit_points(replace(troops, count=1), None)
    return Counter({each: troops.count})


def _hit_points(troops: Troops, dice: Dice | None) -> Sequence[int]:
    if len(troops.hit_points) == 1:
        return troops.hit_points * troops.count
    return troops.hit_points or [hit_points(troops.creature.hd, dice) for _ in range(troops.count)]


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
    [foe] = foes_among([hurt(foe, foe.hp - hp).target])
    return replace(foe, burnt=min(foe.burnt, foe.max_hp - foe.hp))


def _take_away(scene: Scene, foes: list[Foe]) -> None:
    scene.change(scene.table.without_foes(foes), f"removed {names_of(foes)}")


async def monster(seat: Seat, name: str) -> Outcome[tuple[Monster, list[str]]]:
    """Reports the entry, and notes on how it was chosen."""
    async with seat.scene(changes=False) as scene:
        found = read_monster(name)
    return scene.outcome(found)
