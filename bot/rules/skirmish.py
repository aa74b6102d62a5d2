"""`/strike`, `/skirmish` and their buttons."""

from functools import partial
from itertools import cycle
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game.character import Character
from bot.game.combatant import Combatant
from bot.game.foe import is_of_a_horde
from bot.game.harm import Wound, worst_dying
from bot.game.kind import chosen_target
from bot.game.roster import Ended, cleared_to_start, ended, require_two_sides
from bot.game.skirmish import Action, Order
from bot.game.skirmish.rounds import (
    NO_HORDES,
    SKIRMISH,
    Resolved,
    begin_skirmish,
    has_a_horde,
    has_acted,
    resolve_round,
    running_skirmish,
    skirmish_of,
    skirmish_winner,
    with_orders,
)
from bot.game.skirmish.strike import Strike, Striker, heals, resolve_strikes
from bot.game.table import Table
from bot.game.words import names_of
from bot.parsing import selection
from bot.parsing.figures import read_attacks
from bot.parsing.weapons import read_armament
from bot.refusal import Advice, RefusalError
from bot.rules.foes import Arrival, bring_in
from bot.rules.magic import whose_press
from bot.rules.targets import (
    check_attack,
    check_can_move,
    check_is_here,
    close_in,
    has_attacked,
    inflict,
    within_reach,
)
from bot.store.tables import Change
from bot.tables.scene import NO_OPTIONS, Outcome, RollOptions, Scene
from bot.tables.seat import Job, Run, Seat, play_run


class Struck(Struct, frozen=True):
    """`wounds` has one for each target, with all that the strikes did to them."""

    strikes: list[Strike]
    wounds: list[Wound]


def strikers_of(scene: Scene, text: str | None, score: int | None) -> list[Combatant]:
    if text is None:
        own = scene.own_character() if score is None else None
        return [own] if own else []
    return scene.using_if_alone(_numbered(selection.several(text, scene.table)))


def targets_of(
    scene: Scene, text: str | None, strikers: list[Combatant], order: Order
) -> list[Combatant]:
    """A blow has one target, but foes may share out the party's front rank."""
    if text is None:
        return []
    if order.action == "spell":
        return _numbered(selection.several(text, scene.table))
    if selection.is_the_party(text) and strikers and strikers[0].side == "foes":
        return within_reach(scene, text)
    return _numbered([selection.one(text, scene.table)])


def _numbered(named: list[Combatant]) -> list[Combatant]:
    if any(map(is_of_a_horde, named)):
        raise RefusalError(
            "Single-roll combat is for numbered foes, and those are a horde.",
            "/fight start or /thac0",
        )
    return named


def check_strike(
    scene: Scene, strikers: list[Combatant], order: Order, targets: list[Combatant]
) -> None:
    first = strikers[0] if strikers else None
    harmed = [one for one in targets if order.action != "other" and not heals(first, order, one)]
    check_attack(scene, strikers, harmed)
    for one in targets:
        check_is_here(one)


def strike_now(
    scene: Scene, who: list[Combatant], order: Order, targets: list[Combatant]
) -> Struck:
    if order.action == "other":
        raise RefusalError(
            "“Other” takes no die, so it is only for a skirmish.", "/strike action:melee"
        )
    if targets:
        check_strike(scene, who, order, targets)
    check_can_move(scene, *who)
    close_in(scene, who if order.action == "melee" else [], targets)
    _, strikes = resolve_strikes(scene.table, _aimed(who, order), scene.dice, retarget=False)
    cause = f"rolled a {order.action} strike" + (f" for {names_of(who)}" if who else "")
    wounds = inflict(scene, cause, _in_all(strikes))
    has_attacked(scene, cause, who, targets, wounds)
    return Struck(strikes, wounds)


def _in_all(strikes: list[Strike]) -> list[Wound]:
    wounds: dict[str, Wound] = {}
    for wound in (wound for strike in strikes for wound in strike.wounds):
        so_far = wounds.get(wound.target.name, Wound(wound.target, 0))
        wounds[wound.target.name] = so_far.then(wound)
    return list(wounds.values())


def _aimed(who: list[Combatant], order: Order) -> list[Striker]:
    if order.is_shared_out:
        in_turn = cycle(order.targets)
        return [Striker(one, replace(order, targets=(next(in_turn),))) for one in who]
    return [Striker(one, order) for one in who] or [Striker(None, order)]


class Declared(Struct, frozen=True):
    who: list[Combatant]
    order: Order


async def strike(
    seat: Seat,
    /,
    throw: RollOptions,
    damage: str | None = None,
    target: str | None = None,
    character: str | None = None,
    **ordered: Any,
) -> Outcome[Struck | Declared]:
    """Resolves at once, or else declares unless it is secret. `ordered` are fields of `Order`."""
    order = Order(**ordered)
    may_declare = (target is not None or order.score is None) and not throw.secret
    async with seat.scene(throw, changes=may_declare) as scene:
        strikers = strikers_of(scene, character, order.score)
        targets = targets_of(scene, target, strikers, order)
        order = replace(order, targets=tuple(one.name for one in targets))
        if weapon := None if damage is None else read_armament(damage):
            order = replace(
                order, damage=read_attacks(weapon.dice), metal=weapon.metal, element=weapon.element
            )
        report: Struck | Declared
        if may_declare and scene.table.skirmish and not skirmish_winner(scene.table):
            report = give_order(scene, strikers or [_own(scene)], order, targets)
        else:
            report = strike_now(scene, strikers, order, targets)
    return scene.outcome(report)


async def declare(seat: Seat, pressed: int, action: Action) -> Outcome[Declared]:
    """Each press is for the player's next character. An order that they typed keeps its figures."""
    async with seat.scene() as scene:
        who, before = _declaring(scene, pressed)
        order = Order(action)
        if before and before.action == action:
            order = before
        elif before and before.stands and order.stands:
            # Typed damage and a typed score were the other weapon's.
            order = replace(order, targets=before.targets, edge=before.edge)
        report = give_order(scene, [who], order, [])
    return scene.outcome(report)


async def choose_target(seat: Seat, pressed: int, target: str) -> Outcome[Declared]:
    """From the menu, where a kind means its first. It declares melee, unless they are shooting."""
    async with seat.scene() as scene:
        who, before = _declaring(scene, pressed)
        foe = chosen_target(scene.table, target)
        order = replace(before if before and before.stands else Order(), targets=(foe.name,))
        report = give_order(scene, [who], order, [foe])
    return scene.outcome(report)


async def bind(seat: Seat, pressed: int) -> Outcome[Declared]:
    async with seat.scene() as scene:
        who, _ = _declaring(scene, pressed)
        if not (patient := worst_dying(scene.table.party)):
            raise RefusalError("Nobody is dying.", Advice("another button"))
        report = give_order(scene, [who], Order("other", (patient.name,)), [])
    return scene.outcome(report)


def _declaring(scene: Scene, pressed: int) -> tuple[Character, Order | None]:
    """Whom a press is for, and the order that they have so far."""
    scene.require_turn(pressed, SKIRMISH)
    who = whose_press(scene, pressed, lambda _: True)
    return who, skirmish_of(scene.table).orders.get(who.name)


def _own(scene: Scene) -> Character:
    if own := scene.own_character():
        return own
    raise RefusalError(
        "In a skirmish a strike is declared for someone, and you have no character here.",
        "/party add or /strike character:orc 1",
    )


def give_order(
    scene: Scene, who: list[Combatant], order: Order, targets: list[Combatant]
) -> Declared:
    if scene.throw.faces is not None:
        raise RefusalError(
            "In a skirmish a strike is only declared, and all the dice are rolled together.",
            "/skirmish resolve faces:17 12 5",
        )
    check_strike(scene, who, order, targets)
    for one in () if scene.is_gm else who:
        if reason := has_acted(scene.table, one):
            raise RefusalError(reason, Advice("again next round"))
    if order.is_shared_out:
        # With no target, foes take the front rank in turn, whoever is in it by then.
        order = replace(order, targets=())
    summary = f"declared {order.words} for {names_of(who)}"
    scene.change(with_orders(scene.table, who, order), summary)
    return Declared(who, order)


async def start(seat: Seat, *, foes: str | None) -> Outcome[Arrival | None]:
    async with seat.scene() as scene:
        scene.require_gm("start a skirmish")
        scene.table = cleared_to_start(scene.table)
        arrival = None if foes is None else bring_in(scene, foes)
        if has_a_horde(table := scene.table):
            raise RefusalError(NO_HORDES, "/fight start")
        require_two_sides(table, SKIRMISH)
        scene.change(begin_skirmish(table), "started a skirmish")
    return scene.outcome(arrival)


# So many d20s take about 15 ms to settle and tell. A larger round goes to the worker.
MOST_AT_ONCE = 200
A_SPELL = 10


async def resolve(
    seat: Seat, throw: RollOptions = NO_OPTIONS, pressed: int | None = None
) -> Outcome[Resolved]:
    def prepare(scene: Scene) -> Job[Resolved]:
        scene.require_turn(pressed, SKIRMISH)
        scene.require_gm("resolve a round")
        running_skirmish(scene.table)
        return partial(_resolve, scene.table)

    return await play_run(seat, throw, prepare, is_long=_is_large((await seat.load()).table))


def _is_large(table: Table) -> bool:
    orders = table.skirmish.orders.values() if table.skirmish else []
    typed = sum(
        (one.attacks or len(one.damage or ())) + A_SPELL * (one.action == "spell") for one in orders
    )
    foes = sum(len(foe.creature.attacks) + A_SPELL * bool(foe.spells) for foe in table.able_foes)
    return len(table.party) + typed + foes > MOST_AT_ONCE


def _resolve(table: Table, dice: Dice) -> Run[Resolved]:
    table, resolved = resolve_round(table, dice)
    return Run(table, f"resolved round {resolved.round} of the skirmish", resolved)


async def show(seat: Seat) -> Outcome[list[Change]]:
    async with seat.scene(changes=False) as scene:
        skirmish_of(scene.table)
        last = await seat.latest(scene.stamps.of(SKIRMISH))
    return scene.outcome(last)


async def end(seat: Seat, pressed: int | None = None) -> Outcome[Ended]:
    async with seat.scene() as scene:
        scene.require_turn(pressed, SKIRMISH)
        scene.require_gm("end a skirmish")
        skirmish_of(scene.table)
        table, report = ended(scene.table, SKIRMISH)
        scene.change(table, "ended the skirmish")
    return scene.outcome(report)
