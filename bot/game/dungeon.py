"""The dungeon: exploring it turn by turn, wandering monsters and encounters."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import Roll, roll
from bot.dice.notation import parse
from bot.dice.source import Dice
from bot.game import limits
from bot.game.bestiary import fit
from bot.game.clock import TimePassed, pass_turns
from bot.game.data import rows
from bot.game.monsters import Monster
from bot.game.table import Dungeon, Encounter, Monsters, Table, WanderingTable
from bot.refusal import RefusalError


class Wanderers(Struct, frozen=True):
    """A row of the tables. Where it has several monsters, they differ only in Hit Dice."""

    from_level: int
    d20: int
    count: str
    one_of: tuple[str, ...] = ()
    adventurers: str | None = None


class Wandering(Struct, frozen=True):
    """An encounter from the table called `source`, the `faces` that chose it, and its `numbers`."""

    encounter: Encounter
    source: str
    faces: list[int]
    numbers: list[Roll]
    adventurers: str | None = None


_ROWS = {(row.from_level, row.d20): row for row in rows("wandering", Wanderers)}
_FIRST_LEVELS = {first for first, _ in _ROWS}


def roll_encounter(table: Table, monsters: Sequence[Monsters], stamp: int, dice: Dice) -> Encounter:
    [party], [foes] = dice.roll(1, 6), dice.roll(1, 6)
    distance, reaction = _2d6(dice), _2d6(dice)
    return Encounter(stamp, tuple(monsters), (party, foes), distance, reaction, table.is_lit)


def wander(table: Table, level: int, stamp: int, dice: Dice) -> Wandering:
    """Any die for Hit Dice comes last, so that real dice go in one order for every row."""
    [d20] = dice.roll(1, 20)
    row = _ROWS[max(first for first in _FIRST_LEVELS if first <= level), d20]
    number = roll(parse(row.count).expression, dice)
    encounter = roll_encounter(table, (), stamp, dice)
    if row.adventurers:
        monsters = Monsters(number.total, "adventurer", None)
    else:
        [pick] = dice.roll(1, len(row.one_of)) if len(row.one_of) > 1 else [1]
        monster = _entry(row.one_of[pick - 1])
        monsters = Monsters(number.total, monster.name, monster.creature)
    met = replace(encounter, monsters=(monsters,), wandering=True)
    return Wandering(met, f"Level {level}", [d20], [number], row.adventurers)


def wander_on(table: Table, own: WanderingTable, stamp: int, dice: Dice) -> Wandering:
    faces, monsters, numbers = dice.roll(own.dice, own.sides), [], []
    for kind in next(row for row in own.rows if sum(faces) <= row.last).kinds:
        count = kind.monsters.count
        if kind.dice:
            numbers.append(roll(parse(kind.dice).expression, dice))
            count = min(max(1, numbers[-1].total), limits.HORDE)
        monsters.append(replace(kind.monsters, count=count))
    met = replace(roll_encounter(table, monsters, stamp, dice), wandering=True)
    return Wandering(met, own.name, faces, numbers)


def wander_here(table: Table, stamp: int, dice: Dice) -> Wandering:
    """On the GM's own table for this dungeon, or else on the one for the party's level of it."""
    dungeon = table.dungeon or Dungeon()
    if own := table.wandering_table(dungeon.wandering):
        return wander_on(table, own, stamp, dice)
    return wander(table, dungeon.level, stamp, dice)


def _2d6(dice: Dice) -> tuple[int, int]:
    first, second = dice.roll(2, 6)
    return first, second


def _entry(printed: str) -> Monster:
    """The tables tell entries of one name apart as `hydra (7 HD)`."""
    name, _, size = printed.partition(" (")
    sizes = fit(name).sizes
    return next(one for one in sizes if size in ("", f"{one.creature.hd.whole} HD)"))


def dungeon_of(table: Table) -> Dungeon:
    if table.dungeon is None:
        raise RefusalError("The party is not in the dungeon.", "/dungeon start")
    return table.dungeon


TURNS_BETWEEN_CHECKS = 2
A_MONSTER_COMES = 1


class Exploration(Struct, frozen=True):
    """The `checks`, what they brought and the turn that it `came_in` are the GM's secret."""

    table: Table
    passed: TimePassed
    checks: list[int]
    wandering: Wandering | None
    came_in: int = 0


def explore(table: Table, turns: int, stamp: int, dice: Dice, *, resting: bool) -> Exploration:
    """All of the turns pass even if a monster comes, or the players could tell that one had."""
    dungeon, news, checks, wandering = dungeon_of(table), TimePassed(), list[int](), None
    last, turn = dungeon.turn + turns, dungeon.checked
    # Checks that fell on a fight's turns are made now. One monster is enough.
    while (turn := turn + TURNS_BETWEEN_CHECKS - turn % TURNS_BETWEEN_CHECKS) <= last:
        checks += dice.roll(1, 6)
        if A_MONSTER_COMES in checks:
            then = pass_turns(table, max(1, turn - dungeon.turn), TimePassed())
            wandering = wander_here(then, stamp, dice)
            table = table.with_encounter(wandering.encounter)
            break
    if not checks:
        dice.forgo(1, 6)
    table = pass_turns(table, turns, news, resting=resting)
    table = replace(table, dungeon=replace(dungeon_of(table), checked=dungeon_of(table).turn))
    return Exploration(table, news, checks, wandering, max(turn, dungeon.turn + 1))
