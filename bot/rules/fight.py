"""`/fight` and its buttons: the GM's part, a player's turn, and standing orders."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.dice.source import Dice
from bot.game.character import Character, characters_among
from bot.game.combatant import Camp, Combatant
from bot.game.fight import FRONTAGE, NO_ORDERS, FightAction, FightOrders
from bot.game.fight.events import Event
from bot.game.fight.rounds import (
    FIGHT,
    MOST_AT_ONCE,
    begin_fight,
    play_fight,
    plays_itself,
    roll_initiative,
    turn_size,
)
from bot.game.fight.turns import (
    MOST_BLOWS,
    FightInPlay,
    fight_of,
    gains_by_cleaving,
    routed_foes,
    running_fight,
    strike_parting_blows,
    take_action,
    targets_of,
    unable_to,
)
from bot.game.foe import by_kind, foes_among, headcount, is_of_a_horde, squads_among
from bot.game.harm import worst_dying
from bot.game.kind import ActionTaken, Until, aimed_at, chosen_target, no_character, played_by
from bot.game.roster import Ended, cleared_to_start, ended, require_two_sides
from bot.game.table import Table
from bot.game.words import first_few, plural
from bot.parsing import selection
from bot.refusal import Advice, RefusalError
from bot.rules.foes import Arrival, bring_in
from bot.rules.magic import whose_press
from bot.rules.targets import MOST_WOUNDS_LOGGED, check_attack
from bot.store.tables import Change
from bot.tables.scene import Outcome, RollOptions, Scene, Told, given
from bot.tables.seat import Job, Run, Seat, play_run


async def start(
    seat: Seat,
    throw: RollOptions,
    *,
    foes: str | None,
    surprised: Camp | None,
    frontage: int,
    distance: int = 0,
) -> Outcome[Arrival | None]:
    async with seat.scene(throw) as scene:
        bring = None if foes is None else partial(bring_in, scene, foes)
        arrival = start_fight(scene, bring, surprised, frontage, distance=distance)
    return scene.outcome(arrival)


def start_fight(
    scene: Scene,
    bring: Callable[[], Arrival] | None,
    surprised: Camp | None,
    frontage: int = FRONTAGE,
    *,
    distance: int = 0,
) -> Arrival | None:
    """Initiative is rolled before the foes are brought, so that typed faces are its own."""
    scene.require_gm("start a fight")
    scene.table = cleared_to_start(scene.table)
    if surprised:
        scene.dice.forgo(2, 6)
    opening = surprised or roll_initiative(scene.dice)
    arrival = bring() if bring else None
    require_two_sides(scene.table, FIGHT)
    summary = f"{scene.summary}, and started a fight" if arrival else "started a fight"
    scene.change(begin_fight(scene.table, opening, frontage, distance), summary)
    return arrival


async def play(
    seat: Seat,
    throw: RollOptions,
    until: Until,
    tell: Callable[[Sequence[Event], Table], Told],
    pressed: int | None = None,
) -> Outcome[Told]:
    """This is for the GM, but anyone may press Next when autoplay has stopped for a long turn."""

    def prepare(scene: Scene) -> Job[Told]:
        scene.require_turn(pressed, FIGHT)
        running_fight(scene.table)
        if until != "next" or throw.faces or not plays_itself(scene.table):
            scene.require_gm("play the fight on")
        scene.played_others = True
        return partial(_play, scene.table, until, tell)

    is_long = until == "end" or _is_large((await seat.load()).table)
    return await play_run(seat, throw, prepare, is_long=is_long)


def _is_large(table: Table) -> bool:
    """Whether a round is too much for the event loop, given that autoplay may follow it."""
    if table.fight is None:
        return False
    size = turn_size(table, "party") + turn_size(table, "foes")
    return size > MOST_AT_ONCE // (2 if table.settings.autoplay else 1)


def _play(
    table: Table, until: Until, tell: Callable[[Sequence[Event], Table], Told], dice: Dice
) -> Run[Told]:
    play, began = FightInPlay(table, dice), fight_of(table)
    play_fight(play, until)
    played = {
        "next": f"a turn in round {began.round}",
        "round": f"round {began.round}",
        "end": f"on from round {began.round}",
    }
    return Run(play.table, f"played {played[until]} of the fight", tell(play.events, play.table))


async def show(seat: Seat) -> Outcome[list[Change]]:
    async with seat.scene(changes=False) as scene:
        fight_of(scene.table)
        last = await seat.latest(scene.stamps.table)
    return scene.outcome(last)


async def end(seat: Seat, pressed: int | None = None) -> Outcome[Ended]:
    async with seat.scene() as scene:
        scene.require_turn(pressed, FIGHT)
        scene.require_gm("end a fight")
        fight_of(scene.table)
        table, report = ended(scene.table, FIGHT)
        scene.change(table, "ended the fight")
    return scene.outcome(report)


async def parting_blows(seat: Seat, pressed: int) -> Outcome[Sequence[Event]]:
    async with seat.scene() as scene:
        scene.require_turn(pressed, FIGHT)
        scene.require_gm("call for parting blows")
        if not routed_foes(scene.table):
            raise RefusalError("The foes who fled are out of reach now.", "/fight show")
        strike_parting_blows(play := FightInPlay(scene.table, scene.dice))
        scene.change(play.table, "played the party's parting blows")
    return scene.outcome(play.events)


async def drop_something(seat: Seat, pressed: int) -> Outcome[int]:
    """Reports the d6 for whether food or treasure stops the pursuit."""
    async with seat.scene() as scene:
        scene.require_turn(pressed, FIGHT)
        if scene.own_character() is None:
            scene.require_gm("drop something for the party", "its players or the GM")
        if not (fight := fight_of(scene.table)).pursued:
            raise RefusalError("The party has dropped something already.", "/fight end")
        [die] = scene.dice.roll(1, 6)
        table = replace(scene.table, fight=replace(fight, pursued=False))
        scene.change(table, "dropped food or treasure")
        scene.played_others = True
    return scene.outcome(die)


async def more_actions(seat: Seat, pressed: int) -> Outcome[list[Character]]:
    """Reports those for whom the presser may act."""
    async with seat.scene(changes=False) as scene:
        scene.require_turn(pressed, FIGHT)
        own = FIGHT.playable(scene.table, seat.caller.user, scene.last_used, is_gm=scene.is_gm)
    return scene.outcome(own)


ANOTHER = Advice("another button")
_LOGGED = {
    "melee": "attack",
    "missile": "shot",
    "cleave": "cleave",
    "bind": "first aid",
    "hold": "pass",
    "flee": "retreat",
}


async def act(seat: Seat, pressed: int, action: FightAction) -> Outcome[Sequence[Event]]:
    cleaves = action == "cleave"
    async with seat.scene() as scene:
        is_suited = gains_by_cleaving if cleaves else lambda one: not unable_to(one, action)
        who, table = whose_press(scene, pressed, is_suited), scene.table
        if reason := unable_to(who, action):
            raise RefusalError(f"{who.name} {reason}.", ANOTHER)
        if action == "bind" and not worst_dying(table.party):
            raise RefusalError("Nobody is dying.", ANOTHER)
        targets = targets_of(table, who, to_cleave=cleaves, most=None if cleaves else MOST_BLOWS)
        if cleaves and not targets:
            raise RefusalError("No foe of 1 HD or less is left to cleave.", ANOTHER)
        take_action(play := FightInPlay(table, scene.dice), who, action, targets)
        scene.change(play.table, f"played {who.name}'s {_LOGGED[action]}")
        scene.action = ActionTaken(scene.summary, who)
    return scene.outcome(play.events)


class Ordered(Struct, frozen=True):
    """`orders` are only what was changed. Those who are `unable` were passed over."""

    who: Sequence[Combatant]
    orders: FightOrders
    unable: Sequence[Combatant] = ()


async def give(
    seat: Seat, who: str, target: str | None, action: FightAction | None, behind: bool | None = None
) -> Outcome[Ordered]:
    """If no order is given, those that they have are cleared."""
    async with seat.scene() as scene:
        running_fight(scene.table)
        named = selection.several(who, scene.table, eligible=selection.within_harm)
        for one in named:
            scene.require_control(one)
        _check_whole_hordes(scene, named)
        unable = _unable(named, action)
        aim = None if target is None else _target(scene, target, named)
        able = [one for one in named if one not in unable]
        _record(scene, ordered := Ordered(able, FightOrders(action, aim, behind), unable))
    return scene.outcome(ordered)


async def choose_target(seat: Seat, pressed: int, target: str) -> Outcome[Ordered]:
    """For all of the presser's characters, or the GM's for those who are nobody's."""
    async with seat.scene() as scene:
        scene.require_turn(pressed, FIGHT)
        running_fight(scene.table)
        if not (own := played_by(scene.table, seat.caller.user, is_gm=scene.is_gm)):
            refusal, orders = no_character(scene.table), "/fight orders who:party target:orcs"
            raise RefusalError(refusal.cause, orders) if scene.is_gm else refusal
        chosen_target(scene.table, target)
        _record(scene, ordered := Ordered(own, FightOrders(target=target)))
        scene.keeps_undo_fresh = True
    return scene.outcome(ordered)


def _check_whole_hordes(scene: Scene, named: Sequence[Combatant]) -> None:
    for kind, some in by_kind(squads_among(named)).items():
        whole = (one for one in scene.table.squads if one.kind == kind and one.may_be_hit)
        if headcount(some) < headcount(whole):
            raise RefusalError("A horde takes its orders as one.", f"who:{plural(kind)}")


def _unable(named: Sequence[Combatant], action: FightAction | None) -> Sequence[Combatant]:
    if (foes := foes_among(named)) and action == "flee":
        raise RefusalError(
            "Only the party flees by order. For foes, set their status.",
            f"/foes status name:{plural(foes[0].kind)} status:fled",
        )
    if foes and action in ("cleave", "bind"):
        raise RefusalError(f"Only characters can {action}.", "action:melee")
    unable = [one for one in characters_among(named) if unable_to(one, action)]
    if len(unable) == len(named):
        name = unable[0].name
        remedy = f"/party edit name:{name} missile:1d6" if action == "missile" else "action:melee"
        raise RefusalError(f"{name} {unable_to(unable[0], action)}.", remedy)
    return unable


def _target(scene: Scene, text: str, named: Sequence[Combatant]) -> str:
    """One combatant's name, or a kind of foe."""
    found = selection.several(text, scene.table, eligible=selection.within_harm)
    if own := [one for one in named if one.side == found[0].side]:
        raise RefusalError(
            f"{found[0].name} is on the same side as {own[0].name}.",
            Advice("a target on the other side, with orders for one side at a time"),
        )
    foes, first = foes_among(found), found[0]
    if foes and len(foes) == len(found) and {foe.kind for foe in foes} == {foes[0].kind}:
        whole_kind = len(foes) >= len(aimed_at(scene.table, foes[0].kind)) > 1
        if is_of_a_horde(first) or (whole_kind and foes[0].may_be_hit):
            return foes[0].kind
    check_attack(scene, [], [selection.only(text, found)])
    return first.name


def _record(scene: Scene, ordered: Ordered) -> None:
    table, fight, new = scene.table, running_fight(scene.table), ordered.orders
    names = [one.name for one in ordered.who if not is_of_a_horde(one)]
    kinds = list(by_kind(squads_among(ordered.who)))
    orders = _amended(fight.orders, names, new)
    # Whether a character is behind goes on their sheet.
    for one in characters_among(ordered.who) if new.behind is not None else ():
        table = table.updated(replace(one, behind=new.behind))
        orders[one.name] = replace(orders[one.name], behind=None)
    fight = replace(fight, orders=orders, horde_orders=_amended(fight.horde_orders, kinds, new))
    scene.played.update(names)
    whom = first_few([*names, *map(plural, kinds)], MOST_WOUNDS_LOGGED)
    scene.change(replace(table, fight=fight), f"gave orders to {whom}")


def _amended(
    book: dict[str, FightOrders], names: Sequence[str], new: FightOrders
) -> dict[str, FightOrders]:
    """Any order that `new` leaves out is kept, but an empty `new` clears them all."""
    if new == NO_ORDERS:
        return book | dict.fromkeys(names, new)
    changes = given(**asdict(new))
    return book | {name: replace(book.get(name, NO_ORDERS), **changes) for name in names}
