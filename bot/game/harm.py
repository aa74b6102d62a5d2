"""Damage reaching someone: their defences, their wounds, and the table's rule for death.

Damage from any source, in any kind of fight, goes through `damaged`.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import Roll
from bot.dice.source import Dice
from bot.game.character import DEAD_AT
from bot.game.combatant import (
    Anyone,
    Combatant,
    is_immune,
    killed_by_poison,
    risen,
    with_effect,
    with_effects,
    with_status,
)
from bot.game.editions import Peril
from bot.game.effects import Effect, gives
from bot.game.figures import Figures, Someone, figures_of
from bot.game.foe import Squad, first_of, foes_among
from bot.game.saves import Save, roll_crowd, roll_saves
from bot.game.settings import Edition, Settings
from bot.game.table import Table
from bot.game.weapons import LEAST_DAMAGE, Source

# What the target's nature did to some damage. A blow kills one who is `asleep`.
Defence = Literal["immune", "half", "always saves", "asleep"]

BURNS = ("fire", "acid")


class PowerResult(Struct, frozen=True):
    """A power that came with one or more hits, or the save against death that they brought.

    With no `outcome` it was saved against, or else it is only a name. `roll` is a hug's damage, or
    the turns that paralysis lasts or that poison takes.
    """

    rider: str
    saves: Sequence[Save] = ()
    outcome: (
        Literal["paralysed", "poisoned", "petrified", "dead", "drained", "immune", "hugged"] | None
    ) = None
    roll: Roll | None = None
    levels: int = 0


class Wound(Struct, frozen=True):
    """Damage that was taken, with all that came with it, and its target afterwards.

    `standing` is how many of the target's horde are left, and `images` how many mirror images took
    an attack in their place. A secret roll's is not `applied`.
    """

    target: Combatant
    damage: int
    powers: Sequence[PowerResult] = ()
    defence: Defence | None = None
    source: Source | None = None
    images: int = 0
    standing: int = 0
    applied: bool = True

    @property
    def is_felt(self) -> bool:
        return bool(self.damage or self.powers or self.defence or self.images)

    def then(self, later: "Wound") -> "Wound":
        """Both as one, for a target who is hit again."""
        told = later if later.defence else self
        return Wound(
            later.target,
            self.damage + later.damage,
            [*self.powers, *later.powers],
            told.defence,
            told.source,
            self.images + later.images,
        )


def defence_against(source: Source, target: Combatant | Figures) -> Defence | None:
    traits, is_magic = target.traits, source.metal == "magic"
    if target.effects and _is_warded(source, target.effects):
        return "immune"
    if banes := traits.harmed_only_by:
        # Magic harms whatever silver does.
        harms = source.element in banes or source.metal in banes or (is_magic and "silver" in banes)
        if not harms:
            return "immune"
    if resistance := source.element and dict(traits.elements).get(source.element):
        if resistance == "immune" or not is_magic:
            return "immune"
        if resistance == "always saves":
            return "always saves"
    return "half" if "all" in traits.half_from or source.metal in traits.half_from else None


def _is_warded(source: Source, effects: Sequence[Effect]) -> bool:
    if source.how == "melee" and source.is_enchanted and gives(effects, "evil ward"):
        return True
    is_stopped = source.how == "missile" and gives(effects, "missile ward")
    return source.metal != "magic" and (is_stopped or _resists(source, effects))


def _resists(source: Source, effects: Sequence[Effect]) -> bool:
    return source.element is not None and any(one.resists == source.element for one in effects)


def damage_taken(
    target: Combatant | Figures, amount: int, source: Source, *, saved: bool = False
) -> int:
    """What gets through their defences. A save halves it, rounding down."""
    return _after_defence(defence_against(source, target), target.effects, amount, source, saved)


def _after_defence(
    defence: Defence | None, effects: Sequence[Effect], amount: int, source: Source, saved: bool
) -> int:
    if defence == "immune":
        return 0
    if _resists(source, effects):
        amount = max(amount - source.dice, min(amount, source.dice))
    amount //= 2 if saved else 1
    return max(amount // 2, min(amount, 1)) if defence == "half" else amount


def damaged(
    target: Combatant,
    amount: int,
    source: Source,
    settings: Settings,
    dice: Dice,
    *,
    saved: bool = False,
) -> Wound:
    if not amount:
        return Wound(target, 0)
    defence = defence_against(source, target)
    taken = _after_defence(defence, target.effects, amount, source, saved)
    if taken and is_slain_asleep(target, source):
        slain = with_status(target, "dead") if target.side == "party" else replace(target, hp=0)
        wound, defence = Wound(slain, taken), "asleep"
    else:
        wound = hurt(target, taken, settings, dice)
    if taken and source.element in BURNS and target.traits.regeneration:
        wound = replace(wound, target=_burnt(wound.target, taken))
    return replace(wound, defence=defence, source=source) if defence else wound


def is_slain_asleep(target: Combatant, source: Source) -> bool:
    return source.how == "melee" and target.status == "asleep"


def _burnt(target: Combatant, damage: int) -> Combatant:
    """Damage from fire or acid does not regenerate, and a foe that it kills stays dead."""
    [foe] = foes_among([target])
    if not foe.is_up:
        return with_status(foe, "dead")
    return replace(foe, burnt=min(foe.burnt + damage, foe.max_hp - foe.hp))


def hurt(target: Combatant, damage: int, settings: Settings, dice: Dice) -> Wound:
    """Hit points come off whatever the defences, as when the GM rules so. Negative damage heals."""
    if target.status == "dead" or not damage:
        return Wound(target, 0)
    hp = target.hp - damage
    if damage < 0:
        return Wound(risen(target, min(hp, target.max_hp)), damage)
    if hp > 0 or target.side == "foes":
        return Wound(replace(target, hp=max(hp, 0)), damage)
    rule = settings.death_rule
    if rule == "zero" or (rule == "minus-ten" and hp <= DEAD_AT):
        return Wound(with_status(target, "dead"), damage)
    if rule == "minus-ten":
        return Wound(replace(target, hp=hp, dying=True), damage)
    if rule == "down" or not target.is_up:
        return Wound(risen(target, 0), damage)
    [save] = roll_saves([figures_of(target, settings.edition)], "death", 0, dice)
    left = risen(target, 0) if save.made else with_status(target, "dead")
    return Wound(left, damage, [PowerResult("death", [save], None if save.made else "dead")])


def hits_images(target: Combatant, attacks: int) -> Wound:
    """Each attack on someone who has mirror images destroys one, and does nothing else."""
    if not (lost := min(attacks, target.images)):
        return Wound(target, 0)
    left = (
        replace(one, images=one.images - lost) if one.images else one
        for one in target.effects
        if not 0 < one.images <= lost
    )
    return Wound(with_effects(target, left), 0, images=lost)


def is_badly_hurt(one: Combatant) -> bool:
    return 2 * one.hp <= one.max_hp


def worst_dying(some: Iterable[Anyone]) -> Anyone | None:
    """Whose wounds to bind first."""
    return min((one for one in some if one.dying), key=lambda one: one.hp, default=None)


def newly_in_danger(before: Iterable[Combatant], after: Iterable[Combatant]) -> list[Combatant]:
    """Players' characters who have just dropped to half their hit points, which pauses play."""
    safe = {one.name for one in before if one.player and not is_badly_hurt(one)}
    return [one for one in after if one.name in safe and is_badly_hurt(one)]


def disrupted_by(wounds: Iterable[Wound]) -> list[str]:
    """Those who were hit or failed a save, which spoils a spell."""
    return [wound.target.name for wound in wounds if wound.damage > 0 or wound.powers]


def landed(
    table: Table, wounds: Sequence[Wound], changed: Sequence[Combatant] = ()
) -> tuple[Table, list[Wound]]:
    """The table with these wounds applied, and those of them that did anything.

    Any others who have `changed` go in at the same time, since a horde is regrouped as a whole.
    """
    if not ((felt := [wound for wound in wounds if wound.is_felt]) or changed):
        return table, []
    table = table.updated(*changed, *(wound.target for wound in felt))
    return table, [
        replace(wound, standing=table.hordes[wound.target.horde].standing)
        if isinstance(wound.target, Squad)
        else wound
        for wound in felt
    ]


class Hazard(Struct, frozen=True):
    """Something that catches several at once: a fireball, a trap, a dragon's breath.

    A save against its `peril` halves its `damage`, and negates its `outcome` or `effect`. With no
    peril there is no save. A dragon's damage `is_hit_points`: those that it has left.
    """

    peril: Peril | None
    damage: Roll | None = None
    bonus: int = 0
    source: Source = Source("other")
    outcome: Literal["dead", "petrified"] | None = None
    effect: Effect | None = None
    is_hit_points: bool = False

    @property
    def full_damage(self) -> int:
        return max(LEAST_DAMAGE, self.damage.total) if self.damage else 0


class Caught(Struct, frozen=True):
    """Someone in a hazard, as they were before. A defence may spare them their `saves`."""

    who: Someone
    figures: Figures
    defence: Defence | None
    saves: Sequence[Save] = ()

    @property
    def count(self) -> int:
        return self.who.count if isinstance(self.who, Combatant) else 1

    @property
    def made(self) -> int:
        """How many of them saved."""
        if self.defence == "always saves":
            return self.count
        return sum(save.count for save in self.saves if save.made)

    def takes(self, hazard: Hazard, *, saved: bool) -> int:
        return damage_taken(self.figures, hazard.full_damage, hazard.source, saved=saved)


class Blast(Struct, frozen=True):
    """`affected` are those who came under the hazard's effect, as it left them."""

    hazard: Hazard
    edition: Edition
    caught: list[Caught]
    wounds: list[Wound]
    affected: Sequence[Combatant] = ()

    @property
    def shaken(self) -> list[str]:
        return [one.figures.name for one in self.caught if one.saves and one.made < one.count]


def blast(hazard: Hazard, some: Sequence[Someone], settings: Settings, dice: Dice) -> Blast:
    caught = _with_saves(hazard, [_caught(hazard, one, settings.edition) for one in some], dice)
    wounds: list[Wound] = []
    affected: list[Combatant] = []
    for one in caught:
        if not (isinstance(who := one.who, Combatant) and who.may_be_hit):
            continue
        for count, saved in ((one.made, True), (one.count - one.made, False)):
            for part in first_of([who], count):
                wound = _suffer(hazard, part, one.defence, settings, dice, saved=saved)
                is_resisted = saved or one.defence == "immune"
                if hazard.effect and wound.target.may_be_hit and not is_resisted:
                    wound = replace(wound, target=with_effect(wound.target, hazard.effect))
                    affected.append(wound.target)
                wounds.append(wound)
    return Blast(hazard, settings.edition, caught, wounds, affected)


def _caught(hazard: Hazard, who: Someone, edition: Edition) -> Caught:
    figures, source = figures_of(who, edition), hazard.source
    defence = defence_against(source, figures) if hazard.damage or source.element else None
    if source.element == "poison" and isinstance(who, Combatant) and is_immune(who, "poisoned"):
        defence = "immune"
    # "Always saves" means nothing against a hazard that allows no save.
    return Caught(who, figures, None if defence == "always saves" and not hazard.peril else defence)


def _with_saves(hazard: Hazard, caught: list[Caught], dice: Dice) -> list[Caught]:
    """Those with names save first, in order, and then any of a horde."""
    if (peril := hazard.peril) is None:
        return caught
    terms = peril, hazard.bonus, dice, hazard.source.element
    rolling = [at for at, one in enumerate(caught) if one.defence not in ("immune", "always saves")]
    named = [at for at in rolling if not isinstance(caught[at].who, Squad)]
    for _ in range(len(caught) - len(rolling)):
        dice.forgo(1, 20)
    faces = roll_saves([caught[at].figures for at in named], *terms)
    saves = {at: [save] for at, save in zip(named, faces, strict=True)}
    for at in rolling:
        saves[at] = saves.get(at) or roll_crowd(caught[at].figures, caught[at].count, *terms)
    return [replace(one, saves=saves.get(at, ())) for at, one in enumerate(caught)]


def _suffer(
    hazard: Hazard,
    target: Combatant,
    defence: Defence | None,
    settings: Settings,
    dice: Dice,
    *,
    saved: bool,
) -> Wound:
    if hazard.outcome and not saved and defence != "immune":
        is_poison = hazard.source.element == "poison"
        left = killed_by_poison(target) if is_poison else with_status(target, hazard.outcome)
        return Wound(left, 0, [PowerResult(hazard.peril or "magic", outcome=hazard.outcome)])
    return damaged(target, hazard.full_damage, hazard.source, settings, dice, saved=saved)
