"""`/dungeon`, `/encounter` and `/xp`."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.game import limits
from bot.game.character import Character
from bot.game.clock import out_of_the_dungeon
from bot.game.dungeon import Exploration, Wandering, dungeon_of, explore, roll_encounter, wander
from bot.game.effects import TURN, Effect, added
from bot.game.foe import Foe
from bot.game.roster import require_no_fight
from bot.game.table import BURNS_FOR, Dungeon, Encounter, Light, Monsters, Table
from bot.game.words import find
from bot.game.xp import Gain, Share, level_reached, levelled_up, share_for
from bot.parsing.stat_blocks import Troops
from bot.refusal import Advice, RefusalError
from bot.rules.fight import start_fight
from bot.rules.foes import Arrival, bring_troops, read_troop_list
from bot.tables.scene import NO_OPTIONS, Outcome, RollOptions, Scene
from bot.tables.seat import Seat


async def start(seat: Seat, level: int | None) -> Outcome[bool]:
    """In the dungeon already, it takes the stairs, and the count goes on. It reports if it did."""
    async with seat.scene() as scene:
        scene.require_gm("lead the party into the dungeon")
        was = scene.table.dungeon
        if was and level in (None, was.level):
            raise RefusalError(
                f"The party is on level {was.level} of the dungeon already. Give another level to "
                "take the stairs, or end this visit first.",
                "/dungeon show or /dungeon end",
            )
        dungeon = replace(was or Dungeon(), level=level or 1)
        scene.change(
            replace(scene.table, dungeon=dungeon),
            f"took the party to dungeon level {dungeon.level}",
        )
    return scene.outcome(was is not None)


async def turn(
    seat: Seat,
    throw: RollOptions = NO_OPTIONS,
    *,
    count: int = 1,
    resting: bool = False,
    pressed: int | None = None,
) -> Outcome[Exploration]:
    """A button is good until the GM next calls a turn, whatever fights come between."""
    async with seat.scene(throw) as scene:
        scene.require_gm("call a turn")
        dungeon = dungeon_of(scene.table)
        require_no_fight(scene.table, "rest" if resting else "explore")
        if pressed is not None and not dungeon.checked <= pressed <= dungeon.turn:
            scene.require_fresh(pressed, dungeon.turn, "/dungeon show")
        explored = explore(scene.table, count, scene.stamps.table, scene.dice, resting=resting)
        act = "called a rest in" if resting else "went on to"
        scene.change(explored.table, f"{act} turn {dungeon_of(explored.table).turn:,}")
        scene.dice_are_gm_only = True
    return scene.outcome(explored)


async def light_up(seat: Seat, light: Light) -> Outcome[Light]:
    """A new one takes the place of the old, so a second press has nothing to change."""
    async with seat.scene() as scene:
        dungeon_of(scene.table)
        if (lit := Effect(light, BURNS_FOR[light] * TURN, gives="light")) not in scene.table.timers:
            scene.change(
                replace(scene.table, timers=added(scene.table.timers, lit)), f"lit a {light}"
            )
    return scene.outcome(light)


async def show(seat: Seat) -> Outcome[list[Encounter]]:
    """To the GM it reports the encounters that are kept, in the dungeon or out of it."""
    async with seat.scene(changes=False) as scene:
        encounters = scene.table.encounters if scene.is_gm else []
    return scene.outcome(encounters)


async def end(seat: Seat) -> Outcome[Dungeon]:
    async with seat.scene() as scene:
        scene.require_gm("lead the party out of the dungeon")
        dungeon = dungeon_of(scene.table)
        scene.change(out_of_the_dungeon(scene.table), "led the party out of the dungeon")
    return scene.outcome(dungeon)


class Met(Struct, frozen=True):
    """The monsters were `typed`, or else came `wandering`."""

    encounter: Encounter
    typed: list[Troops]
    wandering: Wandering | None = None
    level_unused: bool = False


class Engaged(Struct, frozen=True):
    """`displaced` were at the table, and had never been defeated."""

    arrival: Arrival | None
    displaced: list[Foe]


async def encounter(
    seat: Seat, throw: RollOptions, foes: str | None, level: int | None
) -> Outcome[Met]:
    async with seat.scene(throw) as scene:
        scene.require_gm_if_any("roll an encounter")
        table, stamp = scene.table, scene.stamps.table
        if foes is None:
            came = wander(table, level or (table.dungeon or Dungeon()).level, stamp, scene.dice)
            met = Met(came.encounter, [], came)
        else:
            typed = _read(scene, foes)
            rolled = roll_encounter(table, [_monsters(one) for one in typed], stamp, scene.dice)
            met = Met(rolled, typed, level_unused=level is not None)
        scene.change(table.with_encounter(met.encounter), "rolled an encounter")
        scene.is_gm_only = True
    return scene.outcome(met)


async def describe(seat: Seat, pressed: int) -> Outcome[Encounter]:
    async with seat.scene() as scene:
        scene.require_gm("describe an encounter")
        kept = _kept(scene, pressed)
        if not kept.described:
            told = replace(kept, described=True)
            scene.change(scene.table.with_encounter(told), "described an encounter")
    return scene.outcome(kept)


async def fight_encounter(seat: Seat, pressed: int) -> Outcome[Engaged]:
    """Earlier foes leave the table, or whoever was fled from or left asleep would join in."""
    async with seat.scene() as scene:
        scene.require_gm("start a fight")
        kept = _kept(scene, pressed)
        if not kept.has_figures:
            raise RefusalError("Adventurers have no figures.", "/fight start foes:4 veterans")
        displaced = [foe for foe in scene.table.all_foes if not foe.counted]
        arrival = start_fight(scene, partial(_bring, scene, kept), kept.surprised)
    return scene.outcome(Engaged(arrival, displaced))


def _bring(scene: Scene, kept: Encounter) -> Arrival:
    scene.table = replace(scene.table.without_encounter(kept), foes=(), hordes=())
    troops = [
        Troops(one.count, one.name, one.creature, one.hit_points, individual=one.individual)
        for one in kept.monsters
        if one.creature
    ]
    return bring_troops(scene, troops)


def _kept(scene: Scene, pressed: int) -> Encounter:
    kept = next((one for one in scene.table.encounters if one.stamp == pressed), None)
    if kept is None:
        raise RefusalError(
            "That encounter is over, or another has taken its place, so nothing was done.",
            "/dungeon show" if scene.table.encounters else "/encounter",
        )
    return kept


def _read(scene: Scene, text: str) -> list[Troops]:
    listed = read_troop_list(scene, text, appearing=True)
    if listed.party:
        raise RefusalError("The party cannot meet itself.", "goblins and 1 ogre")
    if len(listed.troops) > limits.FORCES:
        raise RefusalError(f"An encounter is limited to {limits.FORCES} kinds.", "goblins")
    if any(one.count > limits.HORDE for one in listed.troops):
        raise RefusalError(
            f"An encounter is limited to {limits.HORDE:,} of a kind. More is a mass battle.",
            "/battle start",
        )
    return listed.troops


def _monsters(troops: Troops) -> Monsters:
    name = troops.name or "foe"
    return Monsters(troops.count, name, troops.creature, troops.hit_points, troops.individual)


class Award(Struct, frozen=True):
    foes: int
    treasure: int
    extra: int

    @property
    def total(self) -> int:
        return self.foes + self.treasure + self.extra


class Shared(Struct, frozen=True):
    award: Award
    shares: list[Share]
    passed_over: list[Character]


async def share(seat: Seat, treasure: int, extra: int) -> Outcome[Shared | None]:
    """With nothing to share, it reports None, so that a level left waiting is offered again."""
    async with seat.scene() as scene:
        scene.require_gm("share out XP")
        table, shared = scene.table, None
        award, edition = Award(table.earned, treasure, extra), table.settings.edition
        if award != Award(0, 0, 0):
            shared = _divided(award, table)
            table = table.updated(*(one.character for one in shared.shares))
            scene.change(replace(table, earned=0), f"shared out {award.total:,} XP")
        elif not any(level_reached(one, edition) for one in table.party):
            raise RefusalError(
                "There is nothing to share: the tally of defeated foes is at 0.", "/xp treasure:500"
            )
    return scene.outcome(shared)


async def level_up(seat: Seat, name: str, levels: int) -> Outcome[Gain]:
    """`levels` is how many they had when the button was posted, so that it works once."""
    async with seat.scene() as scene:
        character = find(name, scene.table.party, whole=True)
        if character is None:
            raise RefusalError(f"{name} has left the party, or has another name.", "/party show")
        scene.require_player(character.player, f"level up {character.name}")
        sheet = f"/party show name:{character.name}"
        if sum(character.levels.values()) != levels:
            raise RefusalError(f"That button is spent: {name}'s level has changed since.", sheet)
        if not (reached := level_reached(character, scene.table.settings.edition)):
            raise RefusalError(f"{name} has no level to gain.", sheet)
        gain = levelled_up(character, reached, scene.dice)
        scene.change(scene.table.updated(gain.character), f"took {name} to level {reached.level}")
    return scene.outcome(gain)


def _divided(award: Award, table: Table) -> Shared:
    if award.total < 0:
        raise RefusalError(
            f"That comes to {award.total:,} XP, and a share cannot take XP away.",
            "/party edit xp:",
        )
    if not table.party:
        raise RefusalError("There is no party to share XP among.", "/party roll or /party add")
    if not (present := [one for one in table.party if one.may_be_hit]):
        raise RefusalError(
            "Nobody can take a share: everyone is down, dead, petrified or away.",
            Advice("again once someone is back, since the tally keeps"),
        )
    each, edition = award.total // len(present), table.settings.edition
    shares = [share_for(one, each, edition) for one in present]
    return Shared(award, shares, [one for one in table.party if not one.may_be_hit])
