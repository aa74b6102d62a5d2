"""`/battle` in play: attacks, heroes, orders, morale, automatic play and the odds."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice, SeededDice
from bot.game.battle import (
    ENEMY,
    SIDES,
    Actor,
    Battle,
    Force,
    Hero,
    HeroAction,
    Options,
    Orders,
    Side,
    events,
)
from bot.game.battle.events import Event
from bot.game.battle.field import Field, ForceInPlay, HeroInPlay, InPlay, battle_of, field_of
from bot.game.battle.muster import BATTLE, begin_battle, resumed, set_status, with_actor
from bot.game.battle.odds import Effort, Forecast, forecast, struck_first_by
from bot.game.battle.play import (
    call_morale,
    check_stands,
    command_attack,
    command_force,
    command_hero,
    command_hold,
    command_pass,
    next_up,
    play_battle,
)
from bot.game.casting import Cast
from bot.game.combatant import Combatant
from bot.game.kind import Until
from bot.game.table import Table
from bot.game.words import key
from bot.refusal import RefusalError
from bot.rules.muster import (
    actor_named,
    force_named,
    has_moved,
    hero_named,
    logged_options,
    require_command,
    require_whoever_is_up,
    two_sides,
)
from bot.rules.suggestions import Suggester, at_the_table
from bot.tables.scene import NO_OPTIONS, Outcome, RollOptions, Scene, given
from bot.tables.seat import Job, Narrator, Run, Seat, Story, play_run

# A round goes to the worker if its troops have more damage dice than this between them.
MOST_DICE_AT_ONCE = 3000
Offer = Literal[HeroAction, "hold"]


class Played(Struct, frozen=True):
    story: Story
    stalemate: bool = False
    in_danger: Sequence[Combatant] = ()


async def attack(
    seat: Seat, throw: RollOptions, *, force: str | None, target: str | None, count: int | None
) -> Outcome[Sequence[Event]]:
    async with seat.scene(throw) as scene:
        field = Field(scene.table, scene.dice)
        who = _next_force(scene, field) if force is None else _force(scene, field, force)
        require_command(scene, who)
        if force is not None and target is None and count is None:
            command_attack(field, who)
        else:
            command_force(field, who, _target(scene, field, target), count)
        _record(scene, field)
    return scene.outcome(field.events)


async def hero(
    seat: Seat, throw: RollOptions, action: HeroAction, character: str | None, target: str | None
) -> Outcome[Sequence[Event]]:
    async with seat.scene(throw) as scene:
        field = Field(scene.table, scene.dice)
        require_command(scene, who := field.heroes[hero_named(scene, character).name])
        command_hero(field, who, action, _target(scene, field, target))
        _record(scene, field)
    return scene.outcome(field.events)


async def act(seat: Seat, pressed: int, action: Offer, name: str) -> Outcome[Sequence[Event]]:
    """An action that was offered to the one named."""
    async with seat.scene() as scene:
        scene.require_turn(pressed, BATTLE)
        field = Field(scene.table, scene.dice)
        actor = field.actor(actor_named(scene.table, name).name)
        if actor is field.up:
            require_whoever_is_up(scene, actor)
        require_command(scene, actor)
        if isinstance(actor, HeroInPlay):
            command_hero(field, actor, "pass" if action == "hold" else action, None)
        elif action != "hold":
            command_attack(field, actor)
        else:
            command_hold(field, actor)
        _record(scene, field)
    return scene.outcome(field.events)


async def morale(
    seat: Seat, throw: RollOptions, force: str, modifier: int
) -> Outcome[Sequence[Event]]:
    async with seat.scene(throw) as scene:
        scene.require_gm("call a morale check")
        field = Field(scene.table, scene.dice)
        call_morale(field, _force(scene, field, force), modifier)
        _record(scene, field)
    return scene.outcome(field.events)


async def rally(seat: Seat, pressed: int, place: int) -> Outcome[Sequence[Event]]:
    async with seat.scene() as scene:
        scene.require_turn(pressed, BATTLE)
        scene.require_gm("rally a force")
        field = Field(scene.table, scene.dice)
        forces = list(field.forces.values())
        if place >= len(forces):
            raise RefusalError("That force is not in this battle.", "/battle show")
        set_status(field, forces[place], "standing")
        _record(scene, field)
    return scene.outcome(field.events)


async def pass_turn(seat: Seat) -> Outcome[Sequence[Event]]:
    async with seat.scene() as scene:
        scene.require_gm("pass the turn")
        field = Field(scene.table, scene.dice)
        command_pass(field)
        scene.change(field.as_table(), f"passed the {battle_of(scene.table).turn}' turn")
    return scene.outcome(field.events)


async def play_on(
    seat: Seat, until: Until, tell: Narrator[Event], pressed: int | None = None
) -> Outcome[Played]:
    def prepare(scene: Scene) -> Job[Played]:
        scene.require_turn(pressed, BATTLE)
        up = next_up(field_of(scene.table))
        if until == "end":
            scene.require_gm("play a battle to its end")
        else:
            require_whoever_is_up(scene, up)
        return partial(_run, scene.table, until, scene.caller.user, scene.is_gm, tell)

    long = until != "next" and is_long((await seat.load()).table, until)
    return await play_run(seat, NO_OPTIONS, prepare, is_long=long)


def is_long(table: Table, until: Until) -> bool:
    forces = table.battle.forces if table.battle else ()
    return until == "end" or (until == "round" and sum(map(_dice_of, forces)) > MOST_DICE_AT_ONCE)


def _dice_of(force: Force) -> int:
    """Breath and powers bring saves, which are ten times the work."""
    creature = force.creature
    dice = force.standing * sum(damage.count or 1 for damage in creature.attacks)
    return dice * (10 if creature.traits.breath or creature.traits.has_power_on_a_hit else 1)


def _run(
    table: Table, until: Until, user: int, is_gm: bool, tell: Narrator[Event], dice: Dice
) -> Run[Played]:
    field = Field(table, dice)

    def is_the_callers(actor: InPlay) -> bool:
        return actor.player == user or (actor.player is None and is_gm)

    if until == "end":
        in_danger = play_battle(field, until)
    else:
        # A player spends a spell only by asking for it.
        player = None if user == table.gm else user
        in_danger = play_battle(field, until, is_the_callers, no_spells_for=player)
    table, is_stalemate = field.as_table(), until == "end" and bool(field.up) and not in_danger
    played = Played(tell(field.events, table), is_stalemate, in_danger)
    return Run(table, _logged_play(field.events) if field.events else "", played)


def _target(scene: Scene, field: Field, text: str | None) -> InPlay | None:
    return None if text is None else field.actor(actor_named(scene.table, text).name)


def _force(scene: Scene, field: Field, name: str) -> ForceInPlay:
    return field.forces[force_named(scene.table, name).name]


def _next_force(scene: Scene, field: Field) -> ForceInPlay:
    """The first that has yet to act, and for a player, the first of their own."""
    up = next_up(field)
    waiting = [one for one in field.waiting() if isinstance(one, ForceInPlay)]
    if not waiting:
        raise RefusalError(
            f"No force is left to act this turn. Next is {up.name}.", "/battle hero action:attack"
        )
    own = (force for force in waiting if force.player == scene.caller.user and not scene.is_gm)
    return next(own, waiting[0])


def _record(scene: Scene, field: Field) -> None:
    scene.change(field.as_table(), _logged_play(field.events))


# Any more cover than this is the GM's to give.
BEST_COVER = 4
_CLEARS = (("target", "any"), ("count", 0))


class Ordered(Struct, frozen=True):
    """`whom` is a force, a hero or a side, and a side's `orders` are only those just given.

    They `moved` the battle if the buttons that were posted no longer work.
    """

    whom: Actor | Side
    orders: Orders
    events: Sequence[Event]
    moved: bool


async def orders(seat: Seat, /, force: str, **options: object) -> Outcome[Ordered]:
    """`options` are fields of `Orders`. The target `any` and the count 0 clear an order."""
    new = given(**options)
    async with seat.scene() as scene:
        side = _side_named(battle_of(scene.table), force)
        report = _give_to_side(scene, side, new) if side else _give(scene, force, new)
    return scene.outcome(report)


async def aim(seat: Seat, pressed: int, target: str) -> Outcome[Ordered]:
    """The Target menu, which is for the hero whose turn it is."""
    async with seat.scene() as scene:
        scene.require_turn(pressed, BATTLE)
        require_whoever_is_up(scene, up := next_up(field_of(scene.table)))
        if not isinstance(up, HeroInPlay):
            raise RefusalError(f"That menu is for a hero, and next is {up.name}.", "/battle show")
        report = _give(scene, up.name, {"target": target})
    return scene.outcome(report)


def _side_named(battle: Battle, text: str) -> Side | None:
    """Unless a force has that name, as troops who were given no name do."""
    is_taken = key(text) in (key(one.name) for one in battle.actors)
    sides = (side for side in SIDES if key(text).removeprefix("the ") in (side, side[:-1]))
    return None if is_taken else next(sides, None)


def _give(scene: Scene, name: str, new: dict[str, Any]) -> Ordered:
    actor = actor_named(scene.table, name)
    require_command(scene, in_play := field_of(scene.table).actor(actor.name))
    check_stands(in_play)
    if isinstance(actor, Hero) and (new.get("count") or new.get("cover")):
        raise RefusalError(
            "A count and cover are for a force. A hero can have a target, hold, or stay behind.",
            f"/battle orders force:{actor.name} behind:True",
        )
    if new.get("cover", 0) > max(BEST_COVER, actor.orders.cover):
        scene.require_gm(f"give a force more cover than {BEST_COVER}")
    table, changes = scene.table, _read_orders(scene.table, actor.name, actor.side, new)
    actor = replace(actor, orders=replace(actor.orders, **changes))
    if new.get("behind") is False:
        # Their place in the marching order would keep them behind.
        sheets = (one for one in table.party if one.name == actor.name)
        table = table.updated(*(replace(one, behind=False) for one in sheets))
    return _ordered(scene, with_actor(table, actor, scene.dice), actor, actor.orders, new)


def _give_to_side(scene: Scene, side: Side, new: dict[str, Any]) -> Ordered:
    """Its `count` is its frontage, and the rest go to each of its forces."""
    scene.require_gm("give orders to a whole side")
    changes = _read_orders(scene.table, side, side, new)
    each = {name: order for name, order in changes.items() if name != "count"}
    battle = battle_of(scene.table).at_a_frontage(new.get("count"), [side])
    for force in battle.forces:
        if force.side == side:
            battle = battle.updated(replace(force, orders=replace(force.orders, **each)))
    return _ordered(scene, resumed(scene.table, battle, [], scene.dice), side, Orders(**each), new)


def _read_orders(table: Table, name: str, side: Side, new: dict[str, Any]) -> dict[str, Any]:
    """As they are stored. `new` is left with the target's whole name, for the log."""
    if not new:
        raise RefusalError("Say what the orders are.", f"/battle orders force:{name} hold:True")
    if "target" in new:
        new["target"] = _ordered_target(table, side, new["target"])
    return {name: None if (name, one) in _CLEARS else one for name, one in new.items()}


def _ordered(
    scene: Scene, field: Field, whom: Actor | Side, orders: Orders, new: dict[str, Any]
) -> Ordered:
    """Nobody may read another's orders in the log, so only the GM's entries say what they were."""
    was, scene.is_gm_only = scene.table, scene.is_gm
    name = whom if isinstance(whom, str) else whom.name
    summary = f"gave orders to {name if isinstance(whom, Hero) else f'the {name}'}"
    scene.change(field.as_table(), f"{summary}: {logged_options(new)}" if scene.is_gm else summary)
    return Ordered(whom, orders, field.events, has_moved(was, scene.table))


def _ordered_target(table: Table, side: Side, text: str) -> str:
    if key(text) == "any":
        return "any"
    target = actor_named(table, text)
    if target.side == side:
        raise RefusalError(f"The target, {target.name}, is on the same side.", "target:any")
    check_stands(field_of(table).actor(target.name))
    return target.name


EFFORT = Effort()
EXAMPLE = "/battle odds attackers:60 dwarves defenders:100 bandits"


async def odds(
    seat: Seat,
    /,
    *,
    attackers: str | None = None,
    defenders: str | None = None,
    first: Side | None = None,
    frontage: int | None = None,
    **options: object,
) -> Outcome[Forecast]:
    """With no sides it is about the running battle. `options` stand in place of its own."""
    options = given(**options)
    async with seat.scene(changes=False) as scene:
        if (attackers is None) != (defenders is None):
            raise RefusalError("Give both sides, or neither for the running battle.", EXAMPLE)
        if attackers is None or defenders is None:
            battle = _running(scene, first, options).at_a_frontage(frontage)
            field = Field(replace(scene.table, battle=battle), scene.dice)
        else:
            battle = Battle((), options=replace(Options(), **options)).at_a_frontage(frontage)
            sides = two_sides(scene, attackers, defenders, battle, average=True)
            scene.troops += sides.typed
            field = begin_battle(scene.table, sides.battle, first or "attackers", scene.dice)
    rolls_for_first = attackers is not None and first is None
    wait, table = partial(seat.defer, private=True), field.as_table()
    job = partial(forecast, table, rolls_for_first, SeededDice(), EFFORT, for_the_gm=scene.is_gm)
    return scene.outcome(await seat.tables.worker.run(seat.caller.user, wait, job))


def _running(scene: Scene, first: Side | None, options: dict[str, object]) -> Battle:
    if (battle := scene.table.battle) is None:
        raise RefusalError("There is no battle here, so name two sides.", EXAMPLE)
    next_up(field_of(scene.table))
    battle = replace(battle, options=replace(battle.options, **options))
    if first and first != battle.first:
        if battle.is_mid_round:
            raise RefusalError(
                f"The {battle.first} have already struck first this round.", "/battle odds"
            )
        battle = struck_first_by(battle, first)
    return battle


def targets_of(name: str | None, *, friendly: bool = False) -> Suggester:
    """Those who stand against this force or hero, or else against the caller's own.

    The GM plays both sides, so theirs is the one whose turn it is.
    """

    def standing(table: Table, user: int) -> list[str]:
        if table.battle is None:
            return []
        field = field_of(table)
        own = {one.side for one in field.actors if one.player == user and user != table.gm}
        side = own.pop() if len(own) == 1 else field.turn
        with suppress(RefusalError):
            side = actor_named(table, name).side if name else side
        return [one.name for one in field.standing(side if friendly else ENEMY[side])]

    return at_the_table(standing)


MOST_EVENTS = 3


def _logged_play(happened: Sequence[Event]) -> str:
    told = [phrase for event in happened if (phrase := _phrase(event))]
    more = f"; and {len(told) - MOST_EVENTS:,} more" if len(told) > MOST_EVENTS else ""
    return "played the battle: " + "; ".join(told[:MOST_EVENTS]) + more


_IDLE = {"hold": "the {} held their ground", "pass": "{} passed", "harmless": "{} did no damage"}


def _phrase(event: Event) -> str:
    match event:
        case events.Volley():
            return f"{event.attacker.name} felled {event.fallen:,} of the {event.target.name}"
        case events.HeroAttacked(target, attacker):
            return f"{attacker.name} dealt {event.wound.damage:,} to {target.name}"
        case events.Duel(target, made) if any(one.hit for one in made.rolls):
            return f"{made.attacker.name} dealt {made.wound.damage:,} to {target.name}"
        case events.Duel(target, made):
            return f"{made.attacker.name} missed {target.name}"
        case events.BreathOnHero(target, attacker):
            return f"{attacker.name} breathed on {target.name}"
        case Cast(casting) | events.SpellOnTroops(cast=Cast(casting)) if casting.caster:
            return f"{casting.caster.name} cast {casting.spell.name}"
        case events.ForceMorale():
            return f"the {event.force} {'held' if event.check.holds(event.score) else 'fled'}"
    return _without_dice(event)


def _without_dice(event: Event) -> str:
    match event:
        case events.WoundsBound():
            return f"{event.hero} bound the wounds of {event.patient}"
        case events.ForceBlessed():
            return f"{event.caster} blessed the {event.force}"
        case events.Idle():
            return _IDLE[event.why].format(event.name)
        case events.Futile():
            return f"{event.attacker.name} could not harm {event.target.name}"
        case events.Rally():
            return f"the {event.force.name} rallied"
    return ""
