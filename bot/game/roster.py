"""The kinds of fight, and keeping each up to date as characters and foes come and go."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game.battle.muster import BATTLE
from bot.game.character import Character, with_employers
from bot.game.clock import Aftermath, after_a_fight
from bot.game.combatant import risen
from bot.game.fight.rounds import FIGHT
from bot.game.fight.turns import is_fleeing, stopped_fleeing
from bot.game.foe import Foe
from bot.game.kind import Kind
from bot.game.skirmish.rounds import SKIRMISH
from bot.game.table import Table
from bot.game.xp import tallied
from bot.refusal import RefusalError

KINDS: tuple[Kind, ...] = (BATTLE, SKIRMISH, FIGHT)


def kinds_at(table: Table) -> list[Kind]:
    return [kind for kind in KINDS if kind.is_at(table)]


def fight_is_on(table: Table) -> Kind | None:
    """Any kind of fight that is still to be decided."""
    return next((kind for kind in kinds_at(table) if not kind.is_decided(table)), None)


def require_no_fight(table: Table, act: str) -> None:
    if kind := fight_is_on(table):
        raise RefusalError(
            f"A {kind.name} is on, and the party cannot {act} until it is over.",
            f"/{kind.name} show or /{kind.name} end",
        )


def on_buttons(table: Table) -> Kind:
    """Whether the table has a skirmish or an ordinary fight. The two share some buttons."""
    return SKIRMISH if table.skirmish else FIGHT


def called_off(table: Table) -> Aftermath | None:
    """For a fight or a skirmish whose foes have been taken away. None if there is none to end."""
    kind = on_buttons(table)
    if not kind.is_at(table) or kind.stored(table).ending:
        return None
    return after_a_fight(replace(table, fight=None, skirmish=None), kind.round(table) - 1)


def cleared_to_start(table: Table) -> Table:
    """A table has a fight or a skirmish, not both. One that is decided makes way for the next."""
    for kind in (SKIRMISH, FIGHT):
        if kind.is_at(table) and not kind.is_decided(table):
            raise RefusalError(
                f"A {kind.name} is already being fought.", f"/{kind.name} end or /foes add"
            )
    return _regrouped(replace(table, skirmish=None, fight=None))


def _regrouped(table: Table) -> Table:
    """Once a fight is over, those who ran from it are back with the party."""
    if table.fight and not table.fight.ending:
        return table
    ran = (one for one in table.party if one.fled or is_fleeing(one))
    back = [replace(stopped_fleeing(one), fled=False) for one in ran]
    return table.updated(*back) if back else table


def defeated_among(foes: Iterable[Foe], ending: str | None) -> list[Foe]:
    """Those whose XP has been counted. One who has got up again counts only if the party won."""
    return [foe for foe in foes if foe.counted and (ending == "party" or not foe.may_act)]


class Ended(Struct, frozen=True):
    """`table` still has the fight, for the summary. Only an undecided one has an `aftermath`."""

    table: Table
    aftermath: Aftermath | None


def ended(table: Table, kind: Kind) -> tuple[Table, Ended]:
    """The table without its fight or skirmish, and without the foes who were defeated."""
    ending = kind.stored(table).ending
    aftermath = None if ending else after_a_fight(table, kind.round(table) - 1)
    table = aftermath.table if aftermath else table
    left = table.without_foes(defeated_among(table.all_foes, ending))
    return replace(left, fight=None, skirmish=None), Ended(table, aftermath)


def require_two_sides(table: Table, kind: Kind) -> None:
    if not table.party:
        raise RefusalError(
            "The party is empty. Make a character first.", "/party roll name:Tam class:fighter"
        )
    if not table.front_rank():
        raise RefusalError("Nobody in the party is standing.", _remedy(table.party[0]))
    if not table.able_foes:
        raise RefusalError("There are no foes standing.", f"/{kind.name} start foes:4 orcs")


def _remedy(one: Character) -> str:
    if one.away:
        return f"/party edit name:{one.name} away:False"
    if one.condition == "down":
        return f"/party hp name:{one.name} change:full"
    return f"/party status name:{one.name} status:ok"


def names_taken(table: Table) -> list[str]:
    return [*table.by_name(), *(name for kind in kinds_at(table) for name in kind.names(table))]


def renamed(table: Table, old: str, new: str) -> Table:
    """With everything that named a character following its new name."""
    return _with_names(table, {name: name for name in table.by_name()} | {old: new})


def _with_names(table: Table, names: Mapping[str, str]) -> Table:
    for kind in kinds_at(table):
        table = kind.with_names(table, names)
    party, recruits = with_employers(table.party, names), with_employers(table.recruits, names)
    return replace(table, party=party, recruits=recruits)


def settled(table: Table, dice: Dice, before: Table | None = None) -> Table:
    """With nothing that names someone who is gone, and every fight ready to go on.

    Given the table `before` a change, it skips what that change cannot have upset.
    """
    if before is None or _names(before) != _names(table):
        table = _with_names(table, {name: name for name in table.by_name()})
    for kind in kinds_at(table):
        if before is None or kind.is_unsettled(before, table):
            table = kind.settled(table, dice)
    if any(one.dying for one in table.party) and not fight_is_on(table):
        table = table.updated(*(risen(one, one.hp) for one in table.party))
    return tallied(_regrouped(table))


def _names(table: Table) -> list[str]:
    return [one.name for one in table.combatants] + [one.kind for one in table.hordes]


def without(table: Table, user: int) -> Table:
    """With no trace of the user: not their characters, their commands or their seat as GM."""
    for kind in kinds_at(table):
        table = kind.without(table, user)
    party = tuple(
        replace(one, added_by=None) if one.added_by == user else one
        for one in table.party
        if one.player != user
    )
    recruits = tuple(one for one in table.recruits if one.player != user)
    return replace(table, gm=None if table.gm == user else table.gm, party=party, recruits=recruits)


def staled(before: Table, after: Table) -> list[str]:
    """The names of the fights whose posted buttons a change puts out of date."""
    return [kind.name for kind in kinds_at(after) if kind.stales(before, after)]


def decided_in_passing(before: Table, after: Table) -> list[Kind]:
    """A fight can be ended by a command that is no part of it, such as a roll of saves."""
    return [
        kind
        for kind in kinds_at(after)
        if kind.is_at(before)
        and not kind.is_played(before, after)
        and kind.is_decided(after)
        and not kind.is_decided(before)
    ]
