"""`/effect` and `/rest`."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.game.clock import TimePassed, after_resting
from bot.game.combatant import Combatant, with_effect, without_effects
from bot.game.effects import Duration, Effect, Hindrance, added
from bot.game.harm import hurt
from bot.game.roster import require_no_fight
from bot.game.table import Table
from bot.game.words import counted, key, names_of, pick, read_name
from bot.parsing import selection
from bot.parsing.character import read_lasts
from bot.refusal import RefusalError
from bot.rules.party import require_gm_in_a_fight
from bot.tables.scene import Outcome, RollOptions, Scene
from bot.tables.seat import Seat


class EffectAdded(Struct, frozen=True):
    """With no `bearers` it is a plain timer."""

    effect: Effect
    bearers: list[Combatant]
    lasts: Duration | None


class EffectEnded(Struct, frozen=True):
    name: str
    bearers: list[Combatant]


class Rested(Struct, frozen=True):
    """`healed` has each character, and the faces of their dice."""

    days: int
    passed: TimePassed
    healed: list[tuple[Combatant, list[int]]]


async def add(
    seat: Seat,
    name: str,
    *,
    target: str | None = None,
    lasts: str | None = None,
    to_hit: int = 0,
    damage: int = 0,
    ac: int = 0,
    saves: int = 0,
    helpless: bool = False,
) -> Outcome[EffectAdded]:
    async with seat.scene() as scene:
        table = scene.table
        time = None if lasts is None else read_lasts(lasts).rolled(table.settings, scene.dice)
        status: Hindrance | None = "helpless" if helpless else None
        seconds = time.seconds if time else None
        effect = Effect(read_name(name), seconds, to_hit, damage, ac, saves, status=status)
        bearers = [] if target is None else _bearers(scene, target)
        for one in bearers:
            scene.require_player(one.player, f"put an effect on {one.name}")
            _require_may_end(scene, one, effect.name)
        if bearers:
            bearers = [with_effect(one, effect) for one in bearers]
            scene.change(scene.table.updated(*bearers), f"put {effect.name} on {names_of(bearers)}")
        else:
            scene.change(_with_timer(scene, effect), f"started the timer {effect.name}")
    return scene.outcome(EffectAdded(effect, bearers, time))


async def end(seat: Seat, name: str, target: str | None = None) -> Outcome[EffectEnded]:
    """With no `target`, for everyone who has it and is the caller's to play, and for any timer."""
    async with seat.scene() as scene:
        table = scene.table
        some = [*table.party, *table.all_foes] if target is None else _bearers(scene, target)
        timers = table.timers if target is None else ()
        borne = (effect for one in some for effect in one.effects)
        running = {key(effect.name): effect for effect in (*timers, *borne)}
        name = pick(name, running.values(), "effect", "/party show").name
        bearers = [one for one in some if _named(one.effects, name)]
        own = [one for one in bearers if one.player == scene.caller.user]
        if own and target is None and not scene.is_gm:
            bearers, timers = own, ()
        for one in bearers:
            scene.require_player(one.player, f"end an effect on {one.name}")
            _require_may_end(scene, one, name)
        if _named(timers, name):
            scene.require_gm_if_any("end a timer")
        bearers = [
            without_effects(one, lambda each: key(each.name) == key(name)) for one in bearers
        ]
        left = tuple(one for one in table.timers if one not in _named(timers, name))
        scene.change(replace(scene.table.updated(*bearers), timers=left), f"ended {name}")
    return scene.outcome(EffectEnded(name, bearers))


async def rest(seat: Seat, throw: RollOptions, days: int = 0) -> Outcome[Rested]:
    """Poison and the like run their course first, so whoever they kill is not healed."""
    async with seat.scene(throw) as scene:
        scene.require_gm("call a rest")
        require_no_fight(scene.table, "rest")
        table = after_resting(scene.table, days, passed := TimePassed())
        healed = []
        for one in table.party if days else ():
            if one.hp < one.max_hp and not (one.is_lifeless or one.away):
                faces = scene.dice.roll(days, 3)
                healed.append((hurt(one, -sum(faces), table.settings, scene.dice).target, faces))
        rested = counted(days, "day") if days else "a night"
        scene.change(table.updated(*(one for one, _ in healed)), f"rested the party for {rested}")
    return scene.outcome(Rested(days, passed, healed))


def _bearers(scene: Scene, text: str) -> list[Combatant]:
    if selection.is_the_party(text):
        living = [one for one in selection.characters(text, scene.table) if one.status != "dead"]
        return [*living] or selection.several(text, scene.table)
    return selection.several(text, scene.table, eligible=selection.within_harm)


def _named(effects: Iterable[Effect], name: str) -> list[Effect]:
    return [one for one in effects if key(one.name) == key(name)]


def _require_may_end(scene: Scene, who: Combatant, name: str) -> None:
    if any(one.is_harmful for one in _named(who.effects, name)):
        require_gm_in_a_fight(scene, f"end {name} on {who.name}")


def _with_timer(scene: Scene, effect: Effect) -> Table:
    if effect != Effect(effect.name, effect.seconds):
        raise RefusalError(
            "With no target this is only a timer. Say whom it changes.", "target:party"
        )
    if _named(scene.table.timers, effect.name):
        scene.require_gm_if_any("restart a timer")
    return replace(scene.table, timers=added(scene.table.timers, effect))
