"""The one clock, by which effects run out: rounds in a fight, turns in the dungeon, and rest."""

from collections.abc import Container

from msgspec import Struct
from msgspec.structs import replace

from bot.game.character import DEAD_AT
from bot.game.combatant import (
    Anyone,
    Combatant,
    killed_by_poison,
    with_effect,
    with_effects,
    with_status,
    without_effects,
)
from bot.game.effects import DAY, HOUR, MOST_EFFECTS, TURN, Effect, run_down
from bot.game.foe import Foe
from bot.game.powers import regenerated
from bot.game.settings import Settings
from bot.game.table import BURNS_FOR, LAST_TURN, TURNS_BETWEEN_RESTS, Table
from bot.game.xp import tallied, tallied_with_the_helpless

NIGHT = 12 * HOUR
WEARY = Effect("no rest", to_hit=-1, damage=-1)


class TimePassed(Struct):
    """What some time brought, with everyone as it left them. A timer has no bearer."""

    turns: int = 0
    ended: list[tuple[Combatant | None, Effect]] = []
    killed: list[tuple[Combatant, str]] = []
    bled: list[Combatant] = []
    regenerated: list[Combatant] = []

    @property
    def is_news(self) -> bool:
        return bool(self.ended or self.killed or self.bled or self.regenerated)


class Aftermath(Struct, frozen=True):
    """The table once a fight is over, and the rest of the turn that it took."""

    table: Table
    passed: TimePassed


def is_timed(one: Combatant) -> bool:
    """Whether a round can change them."""
    return bool(one.effects or one.dying or one.traits.regeneration)


def _later(one: Anyone, seconds: int, news: TimePassed) -> Anyone:
    if not one.effects or one.status == "petrified":
        return one
    left, ended = run_down(one.effects, seconds)
    now = with_effects(one, left)
    if fatal := next((effect for effect in ended if effect.fatal), None):
        now = killed_by_poison(now) if fatal.status == "poisoned" else with_status(now, "dead")
    # Time runs on for the dead, and for foes who have fled or fallen, but nobody hears of it.
    if one.status != "dead" and (one.side == "party" or one.may_be_hit):
        news.killed += [(now, fatal.name)] if fatal else []
        news.ended += [] if fatal else [(now, effect) for effect in ended]
    return now


def a_round_later(one: Combatant, settings: Settings, news: TimePassed) -> Combatant:
    """Their effects run down, the dying bleed, and trolls and the like regenerate."""
    one = _later(one, settings.round_seconds, news)
    if one.dying and one.hp - 1 <= DEAD_AT:
        news.killed.append((one := with_status(one, "dead"), "wounds"))
    elif one.dying:
        news.bled.append(one := replace(one, hp=one.hp - 1))
    elif isinstance(one, Foe):
        had, one = one.hp, regenerated(one)
        news.regenerated += [one] * (one.hp > had)
    return one


def pass_round(table: Table, news: TimePassed, skipping: Container[str] = ()) -> Table:
    timed = (one for one in (*table.party, *table.all_foes) if is_timed(one))
    later = [a_round_later(one, table.settings, news) for one in timed if one.name not in skipping]
    table = table.updated(*later) if later else table
    return _timers_later(table, table.settings.round_seconds, news)


def _timers_later(table: Table, seconds: int, news: TimePassed) -> Table:
    if not table.timers:
        return table
    left, ended = run_down(table.timers, seconds)
    news.ended += [(None, effect) for effect in ended]
    return replace(table, timers=left)


def pass_turns(
    table: Table, turns: int, news: TimePassed, *, resting: bool = False, spent: int = 0
) -> Table:
    """`spent` is the seconds of them that rounds have taken already."""
    seconds, news.turns = turns * TURN - spent, news.turns + turns
    if resting:
        table = _weary(table, is_weary=False)
    later = [_later(one, seconds, news) for one in (*table.party, *table.all_foes) if one.effects]
    table = _timers_later(table.updated(*later), seconds, news)
    if (dungeon := table.dungeon) is None:
        return table
    unrested = 0 if resting else min(dungeon.unrested + turns, LAST_TURN)
    dungeon = replace(dungeon, turn=min(dungeon.turn + turns, LAST_TURN), unrested=unrested)
    return _weary(replace(table, dungeon=dungeon), is_weary=unrested > TURNS_BETWEEN_RESTS)


def _weary(table: Table, *, is_weary: bool) -> Table:
    if not is_weary:
        weary = (one for one in table.party if WEARY in one.effects)
        return table.updated(*(without_effects(one, WEARY.__eq__) for one in weary))
    present = (one for one in table.party if not (one.away or one.is_lifeless))
    fresh = (one for one in present if WEARY not in one.effects and len(one.effects) < MOST_EFFECTS)
    return table.updated(*(with_effect(one, WEARY) for one in fresh))


def out_of_the_dungeon(table: Table) -> Table:
    """Its torches, its weariness and whatever was waiting there are left behind."""
    timers = tuple(one for one in table.timers if one.name not in BURNS_FOR)
    table = replace(table, dungeon=None, encounter=None, other_encounter=None, timers=timers)
    return _weary(table, is_weary=False)


def after_a_fight(table: Table, rounds_passed: int) -> Aftermath:
    """A fight takes whole turns, at least one. Helpless foes give their XP before any wakes."""
    spent, news = rounds_passed * table.settings.round_seconds, TimePassed()
    table = pass_turns(tallied_with_the_helpless(table), spent // TURN + 1, news, spent=spent)
    return Aftermath(tallied(table), news)


def after_resting(table: Table, days: int, news: TimePassed) -> Table:
    """A night, or so many days. Spells and breath come back."""
    table = pass_turns(table, (days * DAY or NIGHT) // TURN, news, resting=True)
    casters = [replace(one, spent=()) for one in table.party if one.spent]
    foes = [replace(one, spent=(), breaths=0) for one in table.all_foes if one.spent or one.breaths]
    dungeon = table.dungeon and replace(table.dungeon, checked=table.dungeon.turn)
    return replace(table.updated(*casters, *foes), dungeon=dungeon)
