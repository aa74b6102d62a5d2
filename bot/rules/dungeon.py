"""`/dungeon`, `/encounter`, `/wandering`, `/treasure` and `/xp`."""

import asyncio
import re
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.game import limits
from bot.game.bestiary import fit
from bot.game.character import Character
from bot.game.check import Attempt, Check, roll_skill
from bot.game.classes import Skill
from bot.game.clock import out_of_the_dungeon
from bot.game.dungeon import (
    Exploration,
    Wandering,
    dungeon_of,
    explore,
    roll_encounter,
    wander,
    wander_here,
    wander_on,
)
from bot.game.effects import TURN, Effect, added
from bot.game.foe import Foe
from bot.game.monsters import Hoard
from bot.game.roster import require_no_fight
from bot.game.table import (
    BURNS_FOR,
    TREASURES_REMEMBERED,
    Appearing,
    Dungeon,
    Encounter,
    Light,
    Monsters,
    Table,
    WanderingRow,
    WanderingTable,
    with_prep,
)
from bot.game.treasure import TYPES, Treasure, roll_treasure
from bot.game.words import find, key, pick, read_name
from bot.game.xp import Gain, Share, divided_gold, level_reached, levelled_up, share_for
from bot.parsing.character import is_reserved
from bot.parsing.lists import army_named
from bot.parsing.stat_blocks import Troops, read_monster
from bot.parsing.wandering import EXAMPLE, file_rows, numbered, typed_rows
from bot.refusal import Advice, RefusalError, quoted
from bot.rules.fight import start_fight
from bot.rules.foes import Arrival, bring_troops, read_troop_list
from bot.tables.scene import NO_OPTIONS, OUT_OF_DATE, Outcome, RollOptions, Scene, Upload
from bot.tables.seat import Seat

# As the name of a wandering table, it means the book's for the level.
STANDARD = "standard"


async def start(
    seat: Seat, level: int | None, wandering: str | None = None
) -> Outcome[Dungeon | None]:
    """Inside the dungeon, it changes the level and keeps the turn. Reports it as it was."""
    async with seat.scene() as scene:
        scene.require_gm("lead the party into the dungeon")
        was = scene.table.dungeon
        dungeon = was or Dungeon()
        if wandering is not None:
            own = None if key(wandering) == STANDARD else _wandering_table(scene, wandering).name
            dungeon = replace(dungeon, wandering=own)
        dungeon = replace(dungeon, level=level or dungeon.level)
        if dungeon == was and wandering is None:
            raise RefusalError(
                f"The party is on level {dungeon.level} of the dungeon already. Give another level "
                "to take the stairs, or end this visit first.",
                "/dungeon show or /dungeon end",
            )
        summary = f"took the party to dungeon level {dungeon.level}"
        if was and was.level == dungeon.level:
            summary, scene.is_gm_only = "chose another wandering table", True
        scene.change(replace(scene.table, dungeon=dungeon), summary)
    return scene.outcome(was)


async def turn(
    seat: Seat,
    throw: RollOptions = NO_OPTIONS,
    *,
    count: int = 1,
    resting: bool = False,
    pressed: int | None = None,
) -> Outcome[Exploration]:
    async with seat.scene(throw) as scene:
        _require_may_explore(scene, "rest" if resting else "explore", pressed)
        explored = _explore(scene, "called a rest in" if resting else "went on to", count, resting)
    return scene.outcome(explored)


def _require_may_explore(scene: Scene, act: str, pressed: int | None) -> None:
    """A button is good until the GM next calls a turn, whatever fights come between."""
    scene.require_gm("call a turn")
    dungeon = dungeon_of(scene.table)
    require_no_fight(scene.table, act)
    if pressed is not None and not dungeon.checked <= pressed <= dungeon.turn:
        raise RefusalError(f"{OUT_OF_DATE} Use the buttons on the newest message.", "/dungeon show")


def _explore(scene: Scene, act: str, count: int = 1, resting: bool = False) -> Exploration:
    explored = explore(scene.table, count, scene.stamps.table, scene.dice, resting=resting)
    scene.change(explored.table, f"{act} turn {dungeon_of(explored.table).turn:,}")
    scene.dice_are_gm_only = True
    return explored


Tried = list[tuple[Character, Check]]


async def listen(seat: Seat) -> Outcome[Tried]:
    """It takes no time, and leaves no trace."""
    async with seat.scene(changes=False) as scene:
        scene.require_gm("roll for the whole party")
        tried = _everyone_tries(scene, "listen")
    return scene.outcome(tried)


async def search(seat: Seat, pressed: int) -> Outcome[tuple[Tried, Exploration]]:
    async with seat.scene() as scene:
        _require_may_explore(scene, "search", pressed)
        searched = _everyone_tries(scene, "search"), _explore(scene, "called a search in")
    return scene.outcome(searched)


def _everyone_tries(scene: Scene, skill: Skill) -> Tried:
    if not (able := [one for one in scene.table.party if one.may_act]):
        raise RefusalError(f"Nobody in the party is able to {skill}.", "/party show or /party roll")
    return [(one, roll_skill(skill, Attempt(), one, scene.dice)) for one in able]


async def light_up(seat: Seat, light: Light) -> Outcome[Light]:
    """A new one takes the place of the old, so a second press has nothing to change."""
    async with seat.scene() as scene:
        dungeon_of(scene.table)
        table, lit = scene.table, Effect(light, BURNS_FOR[light] * TURN, gives="light")
        if lit not in table.timers:
            scene.change(replace(table, timers=added(table.timers, lit)), f"lit a {light}")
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
    """The monsters were `typed`, or else wandered `wandering`."""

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
        table, stamp, dice = scene.table, scene.stamps.table, scene.dice
        typed, wandered = list[Troops](), None
        if foes is None:
            wandered = (
                wander(table, level, stamp, dice) if level else wander_here(table, stamp, dice)
            )
        elif scene.is_gm and (own := table.wandering_table(foes)):
            wandered = wander_on(table, own, stamp, dice)
        else:
            typed = _read(scene, foes)
        rolled = (
            wandered.encounter
            if wandered
            else roll_encounter(table, [*map(_monsters, typed)], stamp, dice)
        )
        scene.change(table.with_encounter(rolled), "rolled an encounter")
        scene.is_gm_only = True
    return scene.outcome(Met(rolled, typed, wandered, level_unused=bool(foes and level)))


async def describe(seat: Seat, pressed: int) -> Outcome[Encounter]:
    async with seat.scene() as scene:
        scene.require_gm("describe an encounter")
        kept = _encounter_pressed(scene, pressed)
        if not kept.described:
            told = replace(kept, described=True)
            scene.change(scene.table.with_encounter(told), "described an encounter")
    return scene.outcome(kept)


async def fight_encounter(seat: Seat, pressed: int) -> Outcome[Engaged]:
    """Earlier foes leave the table, or whoever was fled from or left asleep would join in."""
    async with seat.scene() as scene:
        scene.require_gm("start a fight")
        kept = _encounter_pressed(scene, pressed)
        if not kept.has_figures:
            raise RefusalError(
                "I have no figures for adventurers, so give your own.",
                "/fight start foes:4 veterans",
            )
        displaced = [foe for foe in scene.table.all_foes if not foe.counted]
        bring = partial(_bring, scene, kept)
        arrival = start_fight(scene, bring, kept.surprised, distance=kept.feet)
    return scene.outcome(Engaged(arrival, displaced))


def _bring(scene: Scene, kept: Encounter) -> Arrival:
    scene.table = replace(scene.table.without_encounter(kept), foes=(), hordes=())
    troops = [
        Troops(one.count, one.name, one.creature, one.hit_points, individual=one.individual)
        for one in kept.monsters
        if one.creature
    ]
    return bring_troops(scene, troops)


def _encounter_pressed(scene: Scene, pressed: int) -> Encounter:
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


class SavedTable(Struct, frozen=True):
    """`typed` is the troops of all of its rows, as they were read."""

    own: WanderingTable
    replaced: bool
    typed: list[Troops]


async def save_wandering(
    seat: Seat, name: str, rows: str | None, file: Upload | None
) -> Outcome[SavedTable]:
    # Asked twice, so that a stranger's file is never downloaded.
    (await seat.load()).require_gm("save a wandering table")
    if (rows is None) == (file is None):
        raise RefusalError("Give either its rows, or a file with a row on each line.", EXAMPLE)
    ranges = numbered(file_rows(await file.read(seat.defer)) if file else typed_rows(rows or ""))
    async with seat.scene() as scene:
        scene.require_gm("save a wandering table")
        name, read, typed = _wandering_name(scene.table, name), [], []
        for first, last, text in ranges:
            troops = _read_row(scene, first, text)
            read.append(WanderingRow(last, tuple(map(_appearing, troops))))
            typed += troops
            # A hundred stat blocks take long enough to hold up other tables.
            await asyncio.sleep(0)
        own = WanderingTable(name, ranges[0][0], tuple(read))
        saved = SavedTable(own, bool(scene.table.wandering_table(name)), typed)
        scene.change(with_prep(scene.table, wandering=[own]), f"saved the wandering table {name}")
        scene.is_gm_only = True
    return scene.outcome(saved)


def _wandering_name(table: Table, text: str) -> str:
    """It must not hide anything else that `/encounter` takes."""
    name = read_name(text)
    if is_reserved(name) or key(name) == STANDARD:
        fault = "has a meaning in commands"
    elif fit(name).exact or re.match(r"\d+(?:d\d+)? ", name) or army_named(name, table.armies):
        fault = "already means some troops"
    else:
        return name
    raise RefusalError(
        f"{quoted(name)} {fault}, so it cannot name a wandering table.", "name:forest"
    )


def _read_row(scene: Scene, number: int, text: str) -> list[Troops]:
    try:
        return _read(scene, text)
    except RefusalError as refusal:
        refusal.cause = f"Row {number}: {refusal.cause}"
        raise


def _appearing(troops: Troops) -> Appearing:
    if troops.count_roll is None:
        return Appearing(_monsters(troops))
    one_for_all = () if troops.hit_points[1:] else troops.hit_points
    each = replace(troops, count=1, hit_points=one_for_all, individual=False)
    return Appearing(_monsters(each), str(troops.count_roll.expression))


async def show_wandering(seat: Seat, name: str | None) -> Outcome[WanderingTable | None]:
    """Reports the one that was named."""
    async with seat.scene(changes=False) as scene:
        scene.require_gm("see the wandering tables")
        own = None if name is None else _wandering_table(scene, name)
    return scene.outcome(own)


async def delete_wandering(seat: Seat, name: str) -> Outcome[tuple[WanderingTable, bool]]:
    """Reports it, and whether the dungeon was using it."""
    async with seat.scene() as scene:
        scene.require_gm("delete a wandering table")
        table, own = scene.table, _wandering_table(scene, name)
        dungeon, left = table.dungeon, tuple(one for one in table.wandering if one is not own)
        if dungeon and table.wandering_table(dungeon.wandering) is own:
            dungeon = replace(dungeon, wandering=None)
        summary = f"deleted the wandering table {own.name}"
        scene.change(replace(table, wandering=left, dungeon=dungeon), summary)
        scene.is_gm_only = True
    return scene.outcome((own, dungeon != table.dungeon))


def _wandering_table(scene: Scene, name: str) -> WanderingTable:
    return pick(name, scene.table.wandering, "wandering table", "/wandering save")


class Found(Struct, frozen=True):
    """`monster` is whose `hoard` it is, if one was named."""

    hoard: Hoard
    count: int
    treasure: Treasure
    monster: str | None


async def treasure(seat: Seat, text: str, count: int) -> Outcome[Found]:
    async with seat.scene(changes=False) as scene:
        scene.require_gm_if_any("roll treasure")
        hoard, monster = _hoard(text)
        rolled = roll_treasure(hoard.types, count * hoard.times, scene.dice, count * hoard.gp)
    return scene.outcome(Found(hoard, count, rolled, monster))


def _hoard(text: str) -> tuple[Hoard, str | None]:
    """`A`, `R, S`, `UV` or `ogre`. Letters that run together must be capitals, and no monster."""
    example = "/treasure type:A or type:U, V or type:ogre"
    words = [one for one in re.findall(r"\w+", text) if one.lower() not in ("type", "types", "and")]
    letters = "".join(words).upper()
    are_apart = all(len(one) == 1 for one in words)
    if are_apart or (text.isupper() and len(letters) <= 4 and not fit(text).exact):
        if not 1 <= len(letters) <= len(TYPES) or not set(letters) <= TYPES.keys():
            raise RefusalError(
                f"{quoted(text)} is not among the treasure types, which are A to V.", example
            )
        return Hoard(tuple(letters)), None
    monster, _ = read_monster(text)
    if monster.treasure is None:
        raise RefusalError(f"My list gives no treasure for the {monster.name}.", example)
    return monster.treasure, monster.name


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


async def share(
    seat: Seat, treasure: int, extra: int = 0, roll_id: int | None = None
) -> Outcome[Shared | None]:
    """With nothing to share, it reports None, so that a level left waiting is offered again.

    `roll_id` is that of a rolled treasure, which is shared only once.
    """
    async with seat.scene() as scene:
        scene.require_gm("share out XP")
        table, shared = scene.table, None
        if roll_id in table.treasures_shared:
            raise RefusalError("That treasure has been shared already.", "/party show or /treasure")
        if roll_id is not None:
            remembered = (*table.treasures_shared, roll_id)[-TREASURES_REMEMBERED:]
            table = replace(table, treasures_shared=remembered)
        award, edition = Award(table.earned, treasure, extra), table.settings.edition
        if award != Award(0, 0, 0):
            shared = _divided(award, table)
            table = table.updated(*(one.character for one in shared.shares))
            scene.change(replace(table, earned=0), f"shared out {award.total:,} XP")
        elif not any(level_reached(one, edition) for one in table.party):
            raise RefusalError(
                "There is nothing to share: the tally of defeated foes is at 0, and a battle adds "
                "nothing to it. You can still award XP, alone or with treasure.",
                "/xp extra:500 or /xp treasure:500",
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
            raise RefusalError(f"That button is old: {name}'s level has changed since.", sheet)
        if not (reached := level_reached(character, scene.table.settings.edition)):
            raise RefusalError(f"{name} has no level to gain.", sheet)
        gain = levelled_up(character, reached, scene.dice, scene.table.settings.edition)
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
            Advice("again once someone is back. The XP is kept until then"),
        )
    each, edition = award.total // len(present), table.settings.edition
    purses = zip(present, divided_gold(award.treasure, present), strict=True)
    shares = [share_for(one, each, edition, gold) for one, gold in purses]
    return Shared(award, shares, [one for one in table.party if not one.may_be_hit])
