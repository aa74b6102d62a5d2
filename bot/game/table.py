"""Everything that one channel remembers. This is also the export format."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count as numbers_from
from typing import Annotated, Literal, Self

from msgspec import Meta, json
from msgspec.structs import replace

from bot.dice.notation import MOST_CHARACTERS
from bot.game import limits
from bot.game.army import Army
from bot.game.battle import Battle
from bot.game.character import Character
from bot.game.combatant import Anyone, Camp, Combatant
from bot.game.creature import Creature
from bot.game.effects import Effects, gives
from bot.game.fight import Fight
from bot.game.foe import Band, Foe, Horde, Squad, headcount
from bot.game.limits import Record
from bot.game.settings import Settings
from bot.game.skirmish import Skirmish
from bot.game.words import key, tidy
from bot.refusal import RefusalError

Light = Literal["torch", "lantern"]

DEEPEST = 100
LAST_TURN = 10**9
BURNS_FOR: dict[Light, int] = {"torch": 6, "lantern": 24}
TURNS_BETWEEN_RESTS = 5
SURPRISED_ON = 2
TREASURES_REMEMBERED = 50

Depth = Annotated[int, Meta(ge=1, le=DEEPEST)]
TurnCount = Annotated[int, Meta(ge=0, le=LAST_TURN)]


class Dungeon(Record, frozen=True):
    """`turn` is how many have passed.

    `checked` is the last turn that the GM called. A fight's turn is played in public, so any
    wandering check that falls on it waits for the next call. `wandering` names the GM's own table
    of monsters, which is used in place of the level's.
    """

    level: Depth = 1
    turn: TurnCount = 0
    checked: TurnCount = 0
    unrested: TurnCount = 0
    wandering: limits.Name | None = None

    @property
    def needs_rest(self) -> bool:
        return self.unrested >= TURNS_BETWEEN_RESTS


class Monsters(Record, frozen=True):
    """Adventurers have no `creature`. An `individual` is one whose name is its own."""

    count: Annotated[int, Meta(ge=1, le=limits.HORDE)]
    name: limits.Name
    creature: Creature | None
    hit_points: tuple[limits.SomeHitPoints, ...] = ()
    individual: bool = False

    def __post_init__(self) -> None:
        if len(self.hit_points) not in (0, 1, self.count):
            raise ValueError("give one figure of hit points for them all, or one for each")
        if self.individual and self.count > 1:
            raise ValueError("an individual has a count of 1")
        if self.name != tidy(self.name):
            raise ValueError("the name has stray spaces or characters")


class Appearing(Record, frozen=True):
    """Where there are `dice`, their total takes the place of the monsters' count."""

    monsters: Monsters
    dice: Annotated[str, Meta(max_length=MOST_CHARACTERS)] | None = None


class WanderingRow(Record, frozen=True):
    """It is for any roll up to `last` that no earlier row is for."""

    last: Annotated[int, Meta(ge=1, le=limits.WANDERING_ROWS)]
    kinds: Annotated[tuple[Appearing, ...], Meta(min_length=1, max_length=limits.FORCES)]


class WanderingTable(Record, frozen=True):
    """A GM's own, with its monsters as they were read when it was saved.

    `dice` is how many are rolled on it, and so also the number of its first row.
    """

    name: limits.Name
    dice: Annotated[int, Meta(ge=1, le=limits.WANDERING_ROWS)]
    rows: Annotated[tuple[WanderingRow, ...], Meta(min_length=1, max_length=limits.WANDERING_ROWS)]

    @property
    def sides(self) -> int:
        return self.rows[-1].last // self.dice


class Encounter(Record, frozen=True):
    """The GM's secret, until it is `described`. Its `stamp` tells its buttons from an older's.

    `surprise` is the party's die and the monsters'. The party was `lit` if it had a light burning.
    """

    stamp: limits.Total
    monsters: Annotated[tuple[Monsters, ...], Meta(min_length=1, max_length=limits.FORCES)]
    surprise: tuple[limits.Face, limits.Face]
    distance: tuple[limits.Face, limits.Face]
    reaction: tuple[limits.Face, limits.Face]
    lit: bool = False
    described: bool = False
    wandering: bool = False

    @property
    def feet(self) -> int:
        return 10 * sum(self.distance)

    @property
    def has_figures(self) -> bool:
        return all(one.creature for one in self.monsters)

    @property
    def surprises_on(self) -> int:
        """Monsters of several kinds surprise on the lowest of their numbers."""
        kinds = [one.creature.traits.surprises_on for one in self.monsters if one.creature]
        return min(kinds, default=SURPRISED_ON)

    @property
    def caught_out(self) -> list[Camp]:
        party, foes = self.surprise
        sides: dict[Camp, bool] = {
            "party": party <= self.surprises_on,
            "foes": foes <= SURPRISED_ON and not self.lit,
        }
        return [side for side, is_caught in sides.items() if is_caught]

    @property
    def surprised(self) -> Camp | None:
        """None if both sides are surprised, since that cancels out."""
        return self.caught_out[0] if len(self.caught_out) == 1 else None


class Table(Record, frozen=True):
    """`earned` is the worth of the foes defeated since XP was last shared.

    `timers` are effects that nobody bears, such as a torch. One encounter may wait behind another:
    see `with_encounter`. `survivors` are the sides of the battle that was last ended, until the
    next begins. `recruits` have rolled their scores, and join the party once their `player` picks a
    class. `treasures_shared` has the ids of the latest, so that a Share button works once.
    """

    format: Literal[2] = 2
    gm: limits.UserId | None = None
    settings: Settings = Settings()
    party: Annotated[tuple[Character, ...], Meta(max_length=limits.PARTY)] = ()
    foes: Annotated[tuple[Foe, ...], Meta(max_length=limits.FOES_WITH_THE_FALLEN)] = ()
    battle: Battle | None = None
    skirmish: Skirmish | None = None
    hordes: Annotated[tuple[Horde, ...], Meta(max_length=limits.HORDES)] = ()
    armies: Annotated[tuple[Army, ...], Meta(max_length=limits.ARMIES)] = ()
    dungeon: Dungeon | None = None
    encounter: Encounter | None = None
    earned: limits.Xp = 0
    timers: Effects = ()
    other_encounter: Encounter | None = None
    survivors: Annotated[tuple[Army, ...], Meta(max_length=2)] = ()
    recruits: Annotated[tuple[Character, ...], Meta(max_length=limits.PARTY)] = ()
    fight: Fight | None = None
    wandering: Annotated[tuple[WanderingTable, ...], Meta(max_length=limits.WANDERING_TABLES)] = ()
    treasures_shared: Annotated[
        tuple[limits.UserId, ...], Meta(max_length=TREASURES_REMEMBERED)
    ] = ()

    @property
    def combatants(self) -> tuple[Combatant, ...]:
        """Those who have a name of their own, which none of a horde has."""
        return (*self.party, *self.foes)

    @property
    def squads(self) -> list[Squad]:
        return [one for place, horde in enumerate(self.hordes) for one in horde.squads(place)]

    @property
    def all_foes(self) -> list[Foe]:
        return [*self.foes, *self.squads]

    @property
    def able_foes(self) -> list[Foe]:
        return [foe for foe in self.all_foes if foe.may_act]

    def employer_of(self, retainer: Character) -> Character | None:
        return next((one for one in self.party if one.name == retainer.retainer), None)

    def by_name(self) -> dict[str, Combatant]:
        return {one.name: one for one in self.combatants}

    def updated(self, *changed: Combatant) -> Self:
        """With these in place of their namesakes, and each squad back in its horde."""
        party, foes, squads = self.party, self.foes, []
        for one in changed:
            if isinstance(one, Squad):
                squads.append(one)
            elif isinstance(one, Character):
                party = _with_namesake(party, one)
            elif isinstance(one, Foe):
                foes = _with_namesake(foes, one)
        hordes = self._hordes_after(squads, returning=True) if squads else self.hordes
        return replace(self, party=party, foes=foes, hordes=hordes)

    def without_foes(self, gone: Sequence[Foe]) -> Self:
        squads = [one for one in gone if isinstance(one, Squad)]
        names = {one.name for one in gone if not isinstance(one, Squad)}
        foes = tuple(foe for foe in self.foes if foe.name not in names)
        return replace(self, foes=foes, hordes=self._hordes_after(squads, returning=False))

    def _hordes_after(self, squads: list[Squad], *, returning: bool) -> tuple[Horde, ...]:
        hordes = []
        for place, horde in enumerate(self.hordes):
            own = [one for one in squads if one.horde == place]
            bands = [one.band for one in own if returning]
            hordes.append(horde.regrouped(own, bands) if own else horde)
        return tuple(horde for horde in hordes if horde.bands)

    def front_rank(self) -> list[Character]:
        """Those who can be reached: whoever is behind is passed over while any other stands."""
        standing = [one for one in self.party if one.may_act]
        return [one for one in standing if not one.behind] or standing

    def caught_by_breath(self) -> list[Character]:
        """The front rank, with those of it who are helpless."""
        reaches_the_rear = any(one.behind for one in self.front_rank())
        return [
            one for one in self.party if one.may_be_hit and (reaches_the_rear or not one.behind)
        ]

    @property
    def encounters(self) -> list[Encounter]:
        return [one for one in (self.encounter, self.other_encounter) if one]

    def with_encounter(self, new: Encounter) -> Self:
        """One that the GM prepared and one that wandered by never replace each other."""
        other = next((one for one in self.encounters if one.wandering != new.wandering), None)
        return replace(self, encounter=new, other_encounter=other)

    def without_encounter(self, gone: Encounter) -> Self:
        left = next((one for one in self.encounters if one != gone), None)
        return replace(self, encounter=left, other_encounter=None)

    def wandering_table(self, name: str | None) -> WanderingTable | None:
        return next((one for one in self.wandering if name and key(one.name) == key(name)), None)

    def with_secrets_of(self, other: "Table") -> Self:
        """With the other's encounters and preparations, of which the players know nothing."""
        dungeon = self.dungeon
        if dungeon and other.dungeon:
            dungeon = replace(dungeon, wandering=other.dungeon.wandering)
        table = replace(self, encounter=other.encounter, other_encounter=other.other_encounter)
        return replace(table, armies=other.armies, wandering=other.wandering, dungeon=dungeon)

    @property
    def is_lit(self) -> bool:
        return gives(self.timers, "light")


def _with_namesake(some: tuple[Anyone, ...], new: Anyone) -> tuple[Anyone, ...]:
    name = new.name
    for place, one in enumerate(some):
        if one.name == name:
            return (*some[:place], new, *some[place + 1 :])
    return some


def with_prep(
    table: Table, armies: Iterable[Army] = (), wandering: Iterable[WanderingTable] = ()
) -> Table:
    """With these armies and wandering tables, each in place of any that has its name."""
    kept_armies = tuple({key(one.name): one for one in (*table.armies, *armies)}.values())
    kept_tables = tuple({key(one.name): one for one in (*table.wandering, *wandering)}.values())
    if len(kept_armies) > limits.ARMIES:
        raise RefusalError(f"A table keeps {limits.ARMIES} armies at most.", "/army delete")
    if len(kept_tables) > limits.WANDERING_TABLES:
        raise RefusalError(
            f"A table keeps {limits.WANDERING_TABLES} wandering tables at most.",
            "/wandering delete",
        )
    if len(json.encode((kept_armies, kept_tables))) > limits.PREP_BYTES:
        raise RefusalError(
            "There is no room for that. A table's armies and wandering tables are limited to "
            f"{limits.PREP_BYTES // 1000} KB in all, which is about 1,000 entries of troops.",
            "/army delete or /wandering delete",
        )
    return replace(table, armies=kept_armies, wandering=kept_tables)


def require_room(table: Table) -> None:
    """The GM and the snapshots are not counted, since an import or a new thread changes them.

    They come to under 100 KB, which the limit on an upload leaves room for.
    """
    party = tuple(replace(one, travels=()) for one in table.party)
    if len(json.encode(replace(table, gm=None, party=party))) > limits.TABLE_BYTES:
        raise RefusalError(
            f"There is no room for that. A table is limited to {limits.TABLE_BYTES // 1000} KB, "
            "so that its export can be imported.",
            "/foes clear, /army delete, /effect end or /party remove",
        )


def is_a_horde(table: Table, kind: str, creature: Creature, count: int) -> bool:
    """Whether so many would arrive as one. More of a horde that stands always join it."""
    if any(one.may_be_hit and (one.kind, one.creature) == (kind, creature) for one in table.squads):
        return True
    return sum(foe.may_be_hit for foe in table.foes) + count > limits.FOES


def with_numbered(
    table: Table, kind: str, creature: Creature, hit_points: Sequence[int], *, named: bool = False
) -> tuple[Table, list[Foe]]:
    """Numbered on from the last of their kind. Past the limit, the oldest fallen foes go."""
    first = 1 + max((foe.number for foe in table.foes if foe.kind == kind), default=0)
    taken = {one.name.casefold() for one in table.combatants}
    names = (
        kind if named and number == 1 else f"{kind} {number}" for number in numbers_from(first)
    )
    free = (name for name in names if name.casefold() not in taken)
    new = [Foe(next(free), kind, hp, hp, creature) for hp in hit_points]
    too_many = max(0, len(table.foes) + len(new) - limits.FOES_WITH_THE_FALLEN)
    table = table.without_foes([foe for foe in table.foes if not foe.may_be_hit][:too_many])
    return replace(table, foes=(*table.foes, *new)), new


def with_horde(table: Table, kind: str, creature: Creature, hit_points: Counter[int]) -> Table:
    """At the limit, any horde that has nobody left is dropped to make room."""
    hordes = list(table.hordes)
    if (kind, creature) not in [(one.kind, one.creature) for one in hordes]:
        if len(hordes) == limits.HORDES:
            hordes = [one for one in hordes if any(squad.may_be_hit for squad in one.squads(0))]
        hordes.append(Horde(kind, creature, ()))
    place = [(one.kind, one.creature) for one in hordes].index((kind, creature))
    hordes[place] = hordes[place].regrouped([], (Band(n, hp, hp) for hp, n in hit_points.items()))
    if len(hordes) > limits.HORDES:
        raise RefusalError(f"A table holds {limits.HORDES} hordes.", "/foes clear or /battle start")
    if (count := headcount(one for one in hordes[place].squads(place) if one.hp)) > limits.HORDE:
        raise RefusalError(
            f"A horde is limited to {limits.HORDE:,}, and that would make {count:,}. "
            "Fight it as a mass battle.",
            "/battle start",
        )
    return replace(table, hordes=tuple(hordes))
