"""Damage reaching someone, and healing. Every source of damage comes through here."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import Roll
from bot.dice.source import Dice
from bot.game.character import Metal
from bot.game.combatant import Combatant, is_immune, with_status
from bot.game.editions import Peril
from bot.game.figures import Someone, figures_of
from bot.game.foe import Squad, foes_among
from bot.game.saves import Save, roll_crowd, roll_saves
from bot.game.settings import Edition
from bot.game.table import Table
from bot.game.weapons import LEAST_DAMAGE

# What the target's nature had to say to a blow.
Defence = Literal["proof", "perhaps proof", "asleep"]


class PowerResult(Struct, frozen=True):
    """A rider that came with one or more hits. With no `outcome` it was saved against, or else
    it is only a name. `turns` is how long it lasts, or how long poison takes."""

    rider: str
    saves: Sequence[Save] = ()
    outcome: Literal["paralysed", "poisoned", "petrified", "dead", "drained", "immune"] | None = (
        None
    )
    turns: Roll | None = None
    levels: int = 0


class Wound(Struct, frozen=True):
    """Damage that was dealt, with all that came with it, and its target afterwards.

    `standing` is how many of the target's horde are left. A secret roll's is not `applied`.
    """

    target: Combatant
    damage: int
    effects: Sequence[PowerResult] = ()
    defence: Defence | None = None
    standing: int = 0
    applied: bool = True

    @property
    def is_felt(self) -> bool:
        return bool(self.damage or self.effects or self.defence)


def hurt(target: Combatant, damage: int, *, fire: bool = False) -> Wound:
    """Negative damage heals, though not the dead. Hit points stay between 0 and the maximum."""
    if target.status == "dead":
        return Wound(target, 0)
    target = replace(target, hp=min(max(target.hp - damage, 0), target.max_hp))
    return Wound(target.burnt_by(damage) if fire else target, damage)


def struck(target: Combatant, damage: int, metal: Metal | None, *, melee: bool = True) -> Wound:
    """By a weapon of that metal, or one of which nothing is known."""
    if not damage:
        return Wound(target, 0)
    defence = defence_against(metal, target)
    if defence == "proof":
        return Wound(target, 0, defence=defence)
    if melee and target.status == "asleep":
        slain = with_status(target, "dead") if target.side == "party" else replace(target, hp=0)
        return Wound(slain, damage, defence="asleep")
    wound = hurt(target, damage)
    return replace(wound, defence=defence) if defence else wound


def defence_against(metal: Metal | None, target: Combatant) -> Defence | None:
    """Magic harms whatever silver does. A sheet says nothing of fire or cold, so the GM rules."""
    banes = target.traits.harmed_only_by
    if not banes or metal in banes or (metal == "magic" and "silver" in banes):
        return None
    return "proof" if metal and {"silver", "magic"} & {*banes} else "perhaps proof"


def disrupted_by(wounds: Iterable[Wound]) -> list[str]:
    """Those who were hit or failed a save, which spoils a spell."""
    return [wound.target.name for wound in wounds if wound.damage > 0 or wound.effects]


def of_its_kind(table: Table, first: Combatant) -> list[Combatant]:
    """A target and then its fellows, for blows that move on."""
    kinds = {foe.kind for foe in foes_among([first])}
    fellows = [foe for foe in table.all_foes if foe.kind in kinds and foe.may_be_hit]
    if isinstance(first, Squad):
        return sorted(
            fellows, key=lambda foe: not (isinstance(foe, Squad) and foe.origin == first.origin)
        )
    return [first, *(foe for foe in fellows if foe != first)]


def landed(table: Table, wounds: Sequence[Wound]) -> tuple[Table, list[Wound]]:
    """The table with these wounds on it, and those that were felt, with how many now stand."""
    if not (felt := [wound for wound in wounds if wound.is_felt]):
        return table, []
    table = table.updated(*(wound.target for wound in felt))
    return table, [
        replace(wound, standing=table.hordes[wound.target.horde].standing)
        if isinstance(wound.target, Squad)
        else wound
        for wound in felt
    ]


class Hazard(Struct, frozen=True):
    """A save halves its `damage`, and negates its `outcome`. `bonus` is to the save.

    A dragon's damage `is_hit_points`: those that it has left.
    """

    peril: Peril
    damage: Roll | None = None
    bonus: int = 0
    element: str | None = None
    outcome: Literal["dead", "petrified"] | None = None
    is_hit_points: bool = False

    @property
    def full_damage(self) -> int:
        return max(LEAST_DAMAGE, self.damage.total) if self.damage else 0


class Blast(Struct, frozen=True):
    """`saves` are each with whoever made it, as they were before."""

    hazard: Hazard
    edition: Edition
    saves: list[tuple[Someone, Save]]
    wounds: list[Wound]

    @property
    def shaken(self) -> list[str]:
        return [save.saver.name for _, save in self.saves if not save.made]


def blast(hazard: Hazard, caught: Sequence[Someone], edition: Edition, dice: Dice) -> Blast:
    """Those with names save first, in order, and then any of a horde."""
    named = [one for one in caught if not isinstance(one, Squad)]
    figures = [figures_of(one, edition) for one in named]
    saves = [*zip(named, roll_saves(figures, hazard.peril, hazard.bonus, dice), strict=True)]
    for squad in (one for one in caught if isinstance(one, Squad)):
        crowd = roll_crowd(
            figures_of(squad, edition), squad.count, hazard.peril, hazard.bonus, dice
        )
        saves += [(squad.some(save.count), save) for save in crowd]
    wounds = [
        _wound(one, save, hazard)
        for one, save in saves
        if isinstance(one, Combatant) and one.may_be_hit
    ]
    return Blast(hazard, edition, saves, [wound for wound in wounds if wound.is_felt])


def _wound(target: Combatant, save: Save, hazard: Hazard) -> Wound:
    is_spared = save.made or (hazard.element == "poison" and is_immune(target, "poisoned"))
    if hazard.outcome and not is_spared:
        effect = PowerResult(hazard.peril, outcome=hazard.outcome)
        return Wound(with_status(target, hazard.outcome), 0, [effect])
    return hurt(target, save.share_of(hazard.full_damage), fire=hazard.element in ("fire", "acid"))
