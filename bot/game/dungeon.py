"""The dungeon: turns going by, wandering monsters and encounters."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import Roll, roll
from bot.dice.notation import parse
from bot.dice.source import Dice
from bot.game.bestiary import fit
from bot.game.combatant import Combatant, after_a_turn
from bot.game.data import rows
from bot.game.monsters import Monster
from bot.game.table import LAST_TURN, Dungeon, Encounter, Light, Monsters, Table
from bot.game.xp import tallied, tallied_with_the_helpless
from bot.refusal import RefusalError


class Wanderers(Struct, frozen=True):
    """A row of the tables. Where it has several monsters, they differ only in Hit Dice."""

    from_level: int
    d20: int
    count: str
    one_of: tuple[str, ...] = ()
    adventurers: str | None = None


class Wandering(Struct, frozen=True):
    """An encounter from the table for a `level`, and the dice that chose it."""

    encounter: Encounter
    level: int
    row: Wanderers
    number: Roll


_ROWS = {(row.from_level, row.d20): row for row in rows("wandering", Wanderers)}
_FIRST_LEVELS = {first for first, _ in _ROWS}


def roll_encounter(table: Table, monsters: Sequence[Monsters], stamp: int, dice: Dice) -> Encounter:
    [party], [foes] = dice.roll(1, 6), dice.roll(1, 6)
    distance, reaction = _2d6(dice), _2d6(dice)
    lit = bool(table.dungeon and table.dungeon.lights)
    return Encounter(stamp, tuple(monsters), (party, foes), distance, reaction, lit)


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
    return Wandering(replace(encounter, monsters=(monsters,)), level, row, number)


def _2d6(dice: Dice) -> tuple[int, int]:
    first, second = dice.roll(2, 6)
    return first, second


def _entry(printed: str) -> Monster:
    """The tables tell entries of one name apart as `hydra (7 HD)`."""
    name, _, size = printed.partition(" (")
    sizes = fit(name).sizes
    return next(one for one in sizes if size in ("", f"{one.creature.hd.whole} HD)"))


class TimePassed(Struct, frozen=True):
    """What some turns brought. The `freed` are as they were, asleep or paralysed."""

    turns: int = 0
    burnt_out: Sequence[Light] = ()
    freed: Sequence[Combatant] = ()
    killed: Sequence[Combatant] = ()

    def then(self, later: "TimePassed") -> "TimePassed":
        return TimePassed(
            self.turns + later.turns,
            [*self.burnt_out, *later.burnt_out],
            [*self.freed, *later.freed],
            [*self.killed, *later.killed],
        )


def dungeon_of(table: Table) -> Dungeon:
    if table.dungeon is None:
        raise RefusalError("The party is not in the dungeon.", "/dungeon start")
    return table.dungeon


def pass_turn(table: Table, *, resting: bool = False) -> tuple[Table, TimePassed]:
    dungeon = dungeon_of(table)
    timed = [one for one in (*table.party, *table.all_foes) if one.turns or one.poison]
    fates = [(one, after_a_turn(one)) for one in timed]
    # Time runs on for foes who have fled or fallen, but the party hears nothing of it.
    seen = [(was, now) for was, now in fates if was.side == "party" or was.may_be_hit]
    passage = TimePassed(
        turns=1,
        burnt_out=[light for light, left in dungeon.lights.items() if left == 1],
        freed=[was for was, now in seen if was.is_helpless and now.may_act],
        killed=[now for was, now in seen if now.status == "dead" != was.status],
    )
    later = replace(
        dungeon,
        turn=min(dungeon.turn + 1, LAST_TURN),
        unrested=0 if resting else min(dungeon.unrested + 1, LAST_TURN),
        lights={light: left - 1 for light, left in dungeon.lights.items() if left > 1},
    )
    return replace(table.updated(*(now for _, now in fates)), dungeon=later), passage


def dying(table: Table) -> list[Combatant]:
    """The characters whom poison will kill in the next turn."""
    return [one for one in table.party if one.poison == 1 and after_a_turn(one) != one]


TURNS_BETWEEN_CHECKS = 2
A_MONSTER_COMES = 1


class Exploration(Struct, frozen=True):
    """The `checks`, and what they brought, are the GM's secret."""

    table: Table
    passage: TimePassed
    checks: list[int]
    wandering: Wandering | None


def explore(table: Table, turns: int, stamp: int, dice: Dice, *, resting: bool) -> Exploration:
    passage, checks, wandering = TimePassed(), list[int](), None
    while passage.turns < turns and not wandering:
        table, latest = pass_turn(table, resting=resting)
        passage = passage.then(latest)
        dungeon = dungeon_of(table)
        checks += _checks(dungeon, dice)
        if A_MONSTER_COMES in checks:
            wandering = wander(table, dungeon.level, stamp, dice)
            table = replace(table, encounter=wandering.encounter)
        table = replace(table, dungeon=replace(dungeon, checked=dungeon.turn))
    if not checks:
        dice.forgo(1, 6)
    return Exploration(table, passage, checks, wandering)


def _checks(dungeon: Dungeon, dice: Dice) -> list[int]:
    """This turn's, and any that fell on a fight's. One monster is enough."""
    due = dungeon.turn // TURNS_BETWEEN_CHECKS - dungeon.checked // TURNS_BETWEEN_CHECKS
    faces: list[int] = []
    while len(faces) < due and A_MONSTER_COMES not in faces:
        faces += dice.roll(1, 6)
    return faces


class Aftermath(Struct, frozen=True):
    """`passage` is the turn that the fight took, if the party is in the dungeon."""

    table: Table
    passage: TimePassed | None = None


def after_a_fight(table: Table) -> Aftermath:
    """The helpless are counted first, since the turn may wake them."""
    table = replace(tallied_with_the_helpless(table), blessed=False)
    if table.dungeon is None:
        return Aftermath(table)
    table, passage = pass_turn(table)
    return Aftermath(tallied(table), passage)
