"""Setting a battle up, changing it by hand and ending it, and the armies that `/army` keeps."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from operator import gt
from string import ascii_uppercase
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.game import limits
from bot.game.army import Arms, Army, Champion, Company, Origin, Returning, Uses
from bot.game.battle import (
    SIDES,
    Actor,
    Battle,
    Force,
    Hero,
    Options,
    Side,
    survivors,
    survivors_name,
)
from bot.game.battle.events import Event
from bot.game.battle.field import Field, HeroInPlay, InPlay, battle_of, field_of
from bot.game.battle.muster import (
    BATTLE,
    Status,
    at_full_strength,
    begin_battle,
    dismissed,
    enlist,
    recounted,
    resumed,
    set_status,
    with_actor,
    with_newcomer,
)
from bot.game.battle.volley import kills_a_hit
from bot.game.character import Character
from bot.game.clock import Aftermath, after_a_fight
from bot.game.combatant import with_status
from bot.game.creature import Creature
from bot.game.editions import monster_thac0
from bot.game.figures import figures_of
from bot.game.foe import Foe
from bot.game.morale import FEARLESS
from bot.game.roster import fight_is_on
from bot.game.settings import Settings
from bot.game.table import Table, with_prep
from bot.game.words import (
    MOST_LOGGED,
    first_few,
    grouped,
    key,
    names_of,
    pick,
    read_name,
    singular,
    tidy,
)
from bot.parsing.character import is_reserved, read_allowance
from bot.parsing.figures import Adjustment, read_adjustment, read_armour
from bot.parsing.lists import Listed, refitted
from bot.parsing.selection import is_the_party
from bot.parsing.stat_blocks import Troops
from bot.refusal import RefusalError, quoted
from bot.rules.foes import adjusted_foe, new_hit_points, read_troop_list
from bot.rules.targets import check_may_act
from bot.store.tables import Change
from bot.tables.scene import NotYoursError, Outcome, RollOptions, Scene, given
from bot.tables.seat import Seat


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else lettered: a second force of bandits is `bandits B`."""
    used = {"any", *map(key, taken)}
    if key(name) not in used:
        return name
    stem = name[: limits.NAME_LENGTH - len(" ZZ")].rstrip()
    # Letters, because a number would run into the force's count.
    letters = ("".join(pair) for pair in product(["", *ascii_uppercase], ascii_uppercase))
    lettered = (f"{stem} {letter}" for letter in letters if letter != "A")
    return next(one for one in lettered if key(one) not in used)


def force_named(table: Table, name: str) -> Force:
    battle = battle_of(table)
    if hero := next((one for one in battle.heroes if key(one.name) == key(name)), None):
        raise RefusalError(
            f"{hero.name} is a hero, and this is for a force.",
            f"/battle hero action:attack character:{hero.name}",
        )
    return pick(name, battle.forces, "force", "/battle show")


def actor_named(table: Table, name: str) -> Actor:
    return pick(name, battle_of(table).actors, "force or hero", "/battle show")


def hero_named(scene: Scene, name: str | None) -> Hero:
    """With no name: the caller's own, else the hero whose turn it is."""
    heroes = battle_of(scene.table).heroes_present
    if name is not None:
        return pick(name, heroes, "hero in this battle", "/battle join side:attackers")
    field = field_of(scene.table)
    waiting = [one.name for one in field.waiting()]
    own = [hero for hero in heroes if field.heroes[hero.name].player == scene.caller.user]
    gms_hero_is_up = scene.is_gm and isinstance(field.up, HeroInPlay) and not field.up.player
    if own and (any(hero.name in waiting for hero in own) or not gms_hero_is_up):
        return max(own, key=lambda hero: (hero.name in waiting, hero.name == scene.last_used))
    if isinstance(field.up, HeroInPlay):
        return field.up.stored()
    raise RefusalError(
        "You have no hero in this battle. Join it, or name a character.",
        "/battle join side:attackers",
    )


def require_command(scene: Scene, actor: InPlay) -> None:
    scene.require_player(actor.player, f"command {actor.name}")


def require_whoever_is_up(scene: Scene, up: InPlay) -> None:
    try:
        require_command(scene, up)
    except NotYoursError as refusal:
        turn = f"{up.name}'s turn" if isinstance(up, HeroInPlay) else f"the turn of the {up.name}"
        refusal.cause = f"It is {turn}. {refusal.cause}"
        raise


def spells_in_words(spells: Uses) -> str:
    left = ((name, uses) for name, uses in spells.items() if uses)
    return ", ".join(f"{uses} {singular(name) if uses == 1 else name}" for name, uses in left)


LONGEST_VALUE = 40


def logged_options(options: Mapping[str, object]) -> str:
    """`count +20, ac 4`."""
    return ", ".join(f"{name} {tidy(str(one))[:LONGEST_VALUE]}" for name, one in options.items())


_POSITION = re.compile(
    r"(?i) (?:(?:behind|under|in|with|taking) (?:\w+ )?cover|behind\b(?: the)?(?P<what>.*))$"
)
Verb = Literal["start", "add", "join", "leave"]


class BattleChanged(Struct, frozen=True):
    """Who came or went. `troops` is how new forces were read."""

    verb: Verb
    actors: Sequence[Actor]
    events: Sequence[Event]
    troops: Sequence[Troops] = ()
    left_out: Sequence[Character] = ()


class Arrivals:
    """Adds `actors` to a battle. `typed` is how troops were read, and `left_out` who cannot come.

    For the odds, champions have `average` hit points.
    """

    def __init__(self, scene: Scene, battle: Battle, *, average: bool = False) -> None:
        self.scene, self.battle, self._average = scene, battle, average
        self.actors: list[Actor] = []
        self.typed: list[Troops] = []
        self.left_out: list[Character] = []

    def read(self, text: str) -> Listed:
        listed = read_troop_list(self.scene, text)
        self.typed += listed.typed
        for troops in listed.typed:
            if position := _POSITION.search(troops.name):
                raise RefusalError(
                    f"{quoted(position[0])} is an order, not part of a name. "
                    "Add the troops without those words, and then give the order.",
                    f"/battle orders force:{troops.name[: position.start()]} "
                    + ("behind:True" if self._are_troops(position["what"]) else "cover:2"),
                )
        return listed

    def _are_troops(self, words: str | None) -> bool:
        """Whether the words after `behind` name other troops, and not something like a wall."""
        if words is None:
            return False
        names = [one.name for one in self.typed if not _POSITION.search(one.name)]
        return key(words) in ("", "them", "line", "lines", *map(key, names + self.battle.names))

    def add_list(self, text: str, side: Side, player: int | None = None) -> None:
        """A lone monster that breathes or casts comes as a champion, unless it is a player's."""
        listed = self.read(text)
        for part in listed.parts:
            army, saved = Listed([part]).as_army(side), self.drawn_from(part)
            for company in army.companies:
                traits, origin = company.creature.traits, _origin(saved, company.name)
                if company.count == 1 and (traits.breath or traits.spells) and player is None:
                    self.add_champion(self.promoted(company), side, origin)
                else:
                    self._add_force(company, side, player, origin)
            for champion in army.champions:
                self.add_champion(champion, side, _origin(saved, champion.foe.name))
        if listed.party:
            for character in self.recruits(listed.characters):
                self.add_character(character, side, None)
        if not any(one.side == side for one in self.actors):
            raise RefusalError(f"There is nobody in {quoted(text)}.", "60 dwarves")

    def drawn_from(self, part: Troops | Army) -> str | None:
        """The saved army that their losses go back to. One that is fielded again is only a copy."""
        fielded: list[Actor] = [*self.battle.forces, *self.battle.heroes]
        is_a_copy = any(one.origin and one.origin.army == part.name for one in fielded)
        return part.name if isinstance(part, Army) and not is_a_copy else None

    def promoted(self, company: Company) -> Champion:
        name, rolled = company.noun(1), False if self._average else None
        [hp] = company.hit_points or [new_hit_points(self.scene, company.creature, rolled=rolled)]
        return Champion(Foe(name, name, hp, hp, company.creature), {})

    def add_champion(self, champion: Champion, side: Side, origin: Origin | None) -> None:
        name, spells = self._free(champion.foe.name), champion.spells
        named = champion.named(name)
        self._add(Hero(name, side, spells, champion=named, typed=bool(spells), origin=origin))

    def add_character(self, character: Character, side: Side, spells: Uses | None) -> None:
        if any(one.name == character.name for one in self.actors):
            raise RefusalError(
                f"{character.name} cannot be on both sides.",
                "/battle start attackers:100 bandits defenders:60 dwarves and the party",
            )
        figures = figures_of(character, self.scene.table.settings.edition)
        self._add(enlist(self.battle, figures, side, spells))

    def recruits(self, names: Sequence[str]) -> list[Character]:
        """With no names, all of the party who can fight."""
        party = self.scene.table.party
        if names:
            named = [one for one in party if one.name in names]
            for character in named:
                check_may_act(self.scene, character)
            return named
        if not party:
            raise RefusalError("There is nobody in the party yet.", "/party add")
        self.left_out = [one for one in party if not one.may_act]
        if len(self.left_out) == len(party):
            raise RefusalError(f"None of the party can fight: {names_of(party)}.", "/party show")
        return [one for one in party if one.may_act]

    def report(self, verb: Verb, field: Field) -> BattleChanged:
        return BattleChanged(verb, self.actors, field.events, self.typed, self.left_out)

    def commit(self, verb: Verb, summary: str) -> BattleChanged:
        """Into a battle that has already begun."""
        field = resumed(self.scene.table, self.battle, self.actors, self.scene.dice)
        self.scene.change(field.as_table(), summary)
        return self.report(verb, field)

    def _add_force(
        self, one: Company, side: Side, player: int | None, origin: Origin | None
    ) -> None:
        force = Force(self._free(one.name), side, one.count, one.count, one.creature)
        force = replace(force, bonus=one.bonus, individual=one.individual, weapon=one.weapon)
        self._add(replace(force, player=player, origin=origin))

    def _add(self, actor: Actor) -> None:
        self.actors.append(actor)
        self.battle = with_newcomer(self.battle, actor)

    def _free(self, name: str) -> str:
        return free_name(name, [*self.battle.names, *(one.name for one in self.scene.table.party)])


def _origin(army: str | None, name: str) -> Origin | None:
    return Origin(army, name) if army else None


def two_sides(
    scene: Scene, attackers: str, defenders: str, empty: Battle, *, average: bool = False
) -> Arrivals:
    arrivals = Arrivals(scene, empty, average=average)
    for side, text in zip(SIDES, (attackers, defenders), strict=True):
        arrivals.add_list(text, side)
    return arrivals


class Adjusted(Struct, frozen=True):
    """A change of count has its `adjustment`, and the number that it `killed`.

    It `moved` the battle if the buttons that were posted no longer work.
    """

    actor: Actor
    events: Sequence[Event]
    moved: bool
    is_refitted: bool
    adjustment: Adjustment | None
    killed: int


async def start(
    seat: Seat,
    /,
    throw: RollOptions,
    attackers: str,
    defenders: str,
    first: Side | None = None,
    frontage: int | None = None,
    **options: Any,
) -> Outcome[BattleChanged]:
    async with seat.scene(throw) as scene:
        scene.require_gm("start a battle")
        if scene.table.battle and field_of(scene.table).up:
            raise RefusalError("A battle is being fought here. End it first.", "/battle end")
        empty = Battle((), options=Options(**options)).at_a_frontage(frontage)
        arrivals = two_sides(scene, attackers, defenders, empty)
        field = begin_battle(scene.table, arrivals.battle, first, scene.dice)
        sides = (names_of([one for one in arrivals.actors if one.side == side]) for side in SIDES)
        scene.change(field.as_table(), f"started a battle: {' against '.join(sides)}")
    return scene.outcome(arrivals.report("start", field))


async def add(seat: Seat, side: Side, troops: str, player: int | None) -> Outcome[BattleChanged]:
    async with seat.scene() as scene:
        scene.require_gm("add a force")
        arrivals = Arrivals(scene, battle_of(scene.table))
        arrivals.add_list(troops, side, player)
        named = [
            f"{one.count:,} {one.noun(one.count)}" if isinstance(one, Force) else one.name
            for one in arrivals.actors
        ]
        report = arrivals.commit("add", f"added {first_few(named, MOST_LOGGED)} to the {side}")
    return scene.outcome(report)


async def join(
    seat: Seat, side: Side, character: str | None, spells: str | None
) -> Outcome[BattleChanged]:
    async with seat.scene() as scene:
        arrivals = Arrivals(scene, battle_of(scene.table))
        known = None if spells is None else read_allowance(spells)
        for who in arrivals.recruits(_named(scene, character)):
            _require_may_join(scene, who, side, known)
            arrivals.add_character(who, side, known)
        named = "" if known is None else f", with {spells_in_words(known) or 'no spells'}"
        summary = f"sent {names_of(arrivals.actors)} to join the {side}{named}"
        report = arrivals.commit("join", summary)
    return scene.outcome(report)


async def leave(seat: Seat, name: str | None) -> Outcome[BattleChanged]:
    async with seat.scene() as scene:
        hero = hero_named(scene, name)
        require_command(scene, field_of(scene.table).actor(hero.name))
        field = dismissed(scene.table, hero, scene.dice)
        scene.change(field.as_table(), f"took {hero.name} out of the battle")
    return scene.outcome(BattleChanged("leave", [hero], field.events))


async def show(seat: Seat) -> Outcome[list[Change]]:
    async with seat.scene(changes=False) as scene:
        battle_of(scene.table)
        last = await seat.latest(scene.stamps.of(BATTLE))
    return scene.outcome(last)


async def end(seat: Seat) -> Outcome[tuple[Table, Aftermath | None]]:
    """Reports the table as it was, for the summary. A battle that was fought takes a turn."""
    async with seat.scene() as scene:
        scene.require_gm("end a battle")
        battle = battle_of(was := scene.table)
        table = replace(was, battle=None, survivors=survivors(battle))
        is_over = battle.rounds_played and not fight_is_on(table)
        aftermath = after_a_fight(table, battle.round - 1) if is_over else None
        scene.change(aftermath.table if aftermath else table, "ended the battle")
    return scene.outcome((was, aftermath))


def _named(scene: Scene, name: str | None) -> list[str]:
    """An empty list means the whole party."""
    if name is not None and is_the_party(name):
        return []
    if character := scene.character(name):
        return [character.name]
    raise RefusalError("A hero is a party member. Name one, or add your own.", "/party add")


def _require_may_join(scene: Scene, who: Character, side: Side, spells: Uses | None) -> None:
    scene.require_control(who)
    if field_of(scene.table).up is None:
        scene.require_gm("reopen a battle that is decided")
    if hero := battle_of(scene.table).hero(who.name):
        if hero.side != side:
            scene.require_gm(f"move {who.name} to the other side")
        if spells is not None:
            scene.require_gm("name a hero's spells after they have first joined")


async def champion(
    seat: Seat, side: Side, *, troops: str, spells: str | None
) -> Outcome[BattleChanged]:
    async with seat.scene() as scene:
        scene.require_gm("bring a champion")
        arrivals = Arrivals(scene, battle_of(scene.table))
        listed = arrivals.read(troops)
        if listed.party:
            raise RefusalError(
                "A champion is a foe. The party fights as heroes.", f"/battle join side:{side}"
            )
        one = _only_one(arrivals, listed, side)
        one = replace(one, spells=read_allowance(spells)) if spells else one
        saved = arrivals.drawn_from(listed.parts[0])
        arrivals.add_champion(one, side, _origin(saved, one.foe.name))
        report = arrivals.commit("add", f"brought {arrivals.actors[0].name} to the {side}")
    return scene.outcome(report)


async def show_champions(seat: Seat) -> Outcome[list[Hero]]:
    async with seat.scene(changes=False) as scene:
        scene.require_gm("see a champion's hit points")
        if not (heroes := [one for one in battle_of(scene.table).heroes_present if one.champion]):
            raise RefusalError("This battle has no champions.", "/battle champion")
    return scene.outcome(heroes)


def _only_one(arrivals: Arrivals, listed: Listed, side: Side) -> Champion:
    army, count = listed.as_army("champion"), sum(one.count for one in listed.troops)
    if count != 1:
        raise RefusalError(
            f"A champion is one foe, and that is {count:,}. Bring each by itself, or as troops.",
            f"/battle champion side:{side} troops:1 ogre or /battle add side:{side}",
        )
    return army.champions[0] if army.champions else arrivals.promoted(army.companies[0])


class Refit(Struct, frozen=True):
    """New figures, as they were typed. A `morale` of 0 takes the score away."""

    ac: str | None = None
    bonus: int | None = None
    damage: str | None = None
    hd: str | None = None
    morale: int | None = None
    weapon: Arms | None = None
    player: int | None = None

    def applied_to(self, creature: Creature, settings: Settings) -> Creature:
        if self.ac is not None:
            creature = replace(creature, ac=read_armour(self.ac, settings).ac)
        if self.morale == 1:
            raise RefusalError("A morale score is 2 to 12, or 0 for none.", "morale:8")
        if self.morale is not None:
            creature = replace(creature, morale=self.morale or None)
        return refitted(creature, self.damage, self.hd)


async def adjust(
    seat: Seat,
    /,
    force: str,
    count: str | None = None,
    rename: str | None = None,
    status: Status | None = None,
    **refits: Any,
) -> Outcome[Adjusted]:
    """A champion's `count` is its hit points. `refits` are the fields of `Refit`."""
    figures, refits = Refit(**refits), given(**refits)
    # A user's id in the log could not be forgotten with them.
    logged = refits | given(player=figures.player and "new")
    changes = given(count=count, **logged, rename=rename, status=status)
    async with seat.scene() as scene:
        actor, was, killed = actor_named(scene.table, force), scene.table, 0
        require_command(scene, field_of(was).actor(actor.name))
        if not changes:
            raise RefusalError("Say what to change.", f"/battle adjust force:{actor.name} count:-5")
        recount = None if count is None else read_adjustment(count, scene.dice)
        if isinstance(actor, Force):
            field, killed = _adjust_force(scene, actor, figures, status, recount)
            summary = f"adjusted the {actor.name}: {logged_options(changes)}"
        else:
            field = _adjust_champion(scene, actor, figures, status, recount)
            # The log names the options and not their values, which would tell its hit points.
            summary, scene.dice_are_gm_only = f"adjusted {actor.name}: {', '.join(changes)}", True
        table, name = _renamed(field.as_table(), actor, rename)
        scene.change(table, summary)
    actor, moved = actor_named(table, name), has_moved(was, table)
    return scene.outcome(Adjusted(actor, field.events, moved, bool(refits), recount, killed))


def has_moved(before: Table, after: Table) -> bool:
    return BATTLE.stales(before, after) or BATTLE.is_decided(before) != BATTLE.is_decided(after)


def _adjust_force(
    scene: Scene, force: Force, figures: Refit, status: Status | None, recount: Adjustment | None
) -> tuple[Field, int]:
    """Gives the battle, and how many the change counted as dead."""
    creature = figures.applied_to(force.creature, scene.table.settings)
    wounds = min(force.wounds, creature.hd.kills_to_fell - 1)
    arms = given(bonus=figures.bonus, weapon=figures.weapon, player=figures.player)
    if figures.player:
        scene.require_gm("give a force to a player")
    adjusted = replace(force, creature=creature, wounds=wounds, **arms)
    if recount == Adjustment("="):
        adjusted = at_full_strength(adjusted)
    elif recount:
        adjusted = recounted(adjusted, recount.applied_to(force.count, force.fielded))
    is_rearmed = adjusted.weapon not in (force.weapon, "plain")
    if status == "standing" or is_rearmed or _is_stronger(scene.table, force, adjusted):
        scene.require_gm("make a force stronger, or rally it")
    field = with_actor(scene.table, adjusted, scene.dice)
    if status is not None:
        set_status(field, field.forces[force.name], status)
    return field, max(0, adjusted.dead - force.dead)


def _adjust_champion(
    scene: Scene, hero: Hero, figures: Refit, status: Status | None, recount: Adjustment | None
) -> Field:
    if (champion := hero.champion) is None:
        raise RefusalError(
            f"{hero.name} is a character, so change their sheet.", "/party hp or /party edit"
        )
    for_a_force = given(**asdict(figures)).keys() - {"ac", "damage", "hd"}
    if for_a_force or status in ("fled", "removed"):
        raise RefusalError(
            "Bonus, morale, weapon, player and that status are only for a force. "
            "A champion can be taken out of the battle instead.",
            f"/battle leave character:{hero.name}",
        )
    creature = figures.applied_to(champion.foe.creature, scene.table.settings)
    foe = replace(champion.foe, creature=creature)
    foe = with_status(foe, foe.well) if status else foe
    foe = adjusted_foe(foe, recount) if recount else foe
    return with_actor(scene.table, replace(hero, champion=replace(champion, foe=foe)), scene.dice)


def _is_stronger(table: Table, was: Force, force: Force) -> bool:
    """In any one way, however much weaker it is in others."""

    def strengths(one: Force) -> tuple[float, ...]:
        creature, rule = one.creature, battle_of(table).options.to_hit
        attacks = [damage for damage in creature.attacks if not damage.is_nil]
        return (
            one.count,
            -one.wounds if one.creature.hd == was.creature.hd else -was.wounds,
            -creature.ac,
            one.bonus,
            -monster_thac0(creature, rule, table.settings.edition),
            creature.hd.kills_to_fell,
            creature.morale or FEARLESS,
            sum(damage.mean for damage in attacks),
            sum(map(kills_a_hit, attacks)),
        )

    return bool(force.count) and any(map(gt, strengths(force), strengths(was)))


def _renamed(table: Table, actor: Actor, text: str | None) -> tuple[Table, str]:
    if text is None:
        return table, actor.name
    battle, name = battle_of(table), read_name(text)
    others = {*battle.names, *(one.name for one in table.party)} - {actor.name}
    if free_name(name, others) != name:
        raise RefusalError(f"The name {name} is taken at this table.", "rename:the vanguard")
    names = {old: old for old in battle.names} | {actor.name: name}
    return replace(table, battle=battle.renaming(names)), name


EXAMPLE = "/army save name:Red Hand troops:200 orcs and 10 ogres"


class SavedArmy(Struct, frozen=True):
    """`troops` is how any that were typed were read."""

    army: Army
    replaced: Army | None
    troops: Sequence[Troops]


class Kept(Struct, frozen=True):
    """An empty `army` was wiped out. Survivors of no saved army may have `replaced` a namesake."""

    army: Army
    returning: Sequence[Returning] = ()
    replaced: Army | None = None


async def save_army(
    seat: Seat, *, name: str, troops: str | None, side: Side | None
) -> Outcome[SavedArmy]:
    async with seat.scene() as scene:
        scene.require_gm("save an army")
        name, typed = _army_name(scene.table, name), list[Troops]()
        if troops is not None and side is None:
            army, typed = _from_list(scene, name, troops)
        elif side is not None and troops is None:
            army = _from_side(scene.table, name, side)
        else:
            raise RefusalError("Give either its troops, or a side of the battle.", EXAMPLE)
        replaced = next((one for one in scene.table.armies if key(one.name) == key(name)), None)
        scene.change(_with_army(scene.table, army), f"saved the army {name}")
        scene.is_gm_only = True
    return scene.outcome(SavedArmy(army, replaced, typed))


async def keep_survivors(seat: Seat, pressed: int) -> Outcome[list[Kept]]:
    """Those of a saved army go back to it, and the rest are kept under their side's name."""
    async with seat.scene() as scene:
        table = scene.table
        if table.battle or pressed != scene.stamps.of(BATTLE) or not table.survivors:
            scene.require_turn(pressed, BATTLE)
        scene.require_gm("keep the survivors")
        if not (kept := _kept(table := scene.table)):
            raise RefusalError("No troops or champions have survived.", EXAMPLE)
        for one in sorted(kept, key=lambda one: not one.army.is_empty):
            table = _with_army(table, one.army)
        scene.change(table, f"kept the survivors as {names_of([one.army for one in kept])}")
        scene.is_gm_only = True
    return scene.outcome(kept)


def _survivors(table: Table) -> tuple[Army, ...]:
    """Of the battle at the table, or else of the one that was last ended."""
    return survivors(table.battle) if table.battle else table.survivors


def _kept(table: Table) -> list[Kept]:
    saved, sides = {key(one.name): one for one in table.armies}, _survivors(table)
    kept: dict[str, Kept] = {}
    for side in sides:
        for name, returning in grouped(side.returning, lambda one: one.origin.army).items():
            army = saved.get(key(name), Army(name))
            kept[key(name)] = Kept(army.taking_back(returning), returning)
    for side in sides:
        if (others := replace(side, returning=())).is_empty:
            continue
        if any(key(one.origin.army) == key(side.name) for one in side.returning):
            # The last battle's survivors were fielded, so these join them under the same name.
            back = kept[key(side.name)]
            parts = [Returning(Origin(side.name, one.name), 0, one) for one in others.companies]
            parts += (
                Returning(Origin(side.name, one.foe.name), 0, None, one) for one in others.champions
            )
            army = back.army.taking_back([*back.returning, *parts])
            kept[key(side.name)] = replace(back, army=army)
            continue
        if key(side.name) in kept:
            # Their enemies were fielded under that name, and keep it.
            name = f"surviving {Listed([others]).troops[0].name}"[: limits.NAME_LENGTH].strip()
            others = replace(others, name=free_name(name, kept))
        was = saved.get(key(others.name))
        kept[key(others.name)] = Kept(others, (), None if was == others else was)
    return list(kept.values())


async def show_army(seat: Seat, name: str | None) -> Outcome[Army | None]:
    """Reports the one that was named."""
    async with seat.scene(changes=False) as scene:
        scene.require_gm("see the armies")
        army = None if name is None else pick(name, scene.table.armies, "army", EXAMPLE)
    return scene.outcome(army)


async def delete_army(seat: Seat, name: str) -> Outcome[Army]:
    async with seat.scene() as scene:
        scene.require_gm("delete an army")
        army = pick(name, scene.table.armies, "army", "/army show")
        scene.change(_with_army(scene.table, Army(army.name)), f"deleted the army {army.name}")
        scene.is_gm_only = True
    return scene.outcome(army)


def _army_name(table: Table, text: str) -> str:
    name = read_name(text)
    if is_reserved(name):
        fault = "has a meaning in commands"
    elif key(name) in {key(one.name) for one in table.party}:
        fault = "is a character's name"
    elif re.match(r"[\d,]*\d(?:d\d+)?(?: |$)", name):
        fault = "reads as a count of troops"
    else:
        return name
    raise RefusalError(f"{quoted(name)} {fault}, so it cannot name an army.", "name:Red Hand")


def _from_list(scene: Scene, name: str, text: str) -> tuple[Army, list[Troops]]:
    listed = read_troop_list(scene, text)
    if listed.party:
        raise RefusalError(
            "An army cannot include the party. Save it without them, and name both in a battle.",
            f"/battle start attackers:{name} and the party",
        )
    return listed.as_army(name), listed.typed


def _from_side(table: Table, name: str, side: Side) -> Army:
    if not (table.battle or table.survivors):
        battle_of(table)
    sides = (one.whole for one in _survivors(table) if one.name == survivors_name(side))
    if (army := next(sides, Army(name))).is_empty:
        raise RefusalError(f"The {side} have no troops or champions left.", EXAMPLE)
    return replace(army, name=name)


def _with_army(table: Table, army: Army) -> Table:
    """In place of its namesake. One that is empty is deleted."""
    if len(army.companies) > limits.FORCES or len(army.champions) > limits.HEROES:
        raise RefusalError(
            f"An army is limited to {limits.FORCES} forces and {limits.HEROES} champions.", EXAMPLE
        )
    if army.is_empty:
        others = (one for one in table.armies if key(one.name) != key(army.name))
        return replace(table, armies=tuple(others))
    return with_prep(table, [army])
