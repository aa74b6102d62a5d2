"""`/cast` and `/turn-undead`, which the buttons of a fight and a skirmish go through too."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.game.casting import (
    MOST_CAUGHT,
    Cast,
    Casting,
    apply_spell,
    casting_level,
    caught_among,
    enemies_of,
    may_be_cured,
    spells_of,
    turning_level,
)
from bot.game.character import Character, main_character
from bot.game.classes import turning_level_of
from bot.game.combatant import Combatant
from bot.game.foe import Foe, foes_among, headcount
from bot.game.kind import ActionTaken
from bot.game.roster import kinds_at
from bot.game.spells import SPELLBOOK, Spell, SpellTitle
from bot.game.turning import TWO_DICE, Turning, roll_turning
from bot.parsing import selection
from bot.refusal import Advice, RefusalError
from bot.rules.targets import check_attack, check_is_here, check_may_act
from bot.tables.scene import Outcome, RollOptions, Scene
from bot.tables.seat import Seat


def caster_named(
    scene: Scene, text: str | None, is_able: Callable[[Character], object]
) -> Combatant | None:
    """With no text, one of the caller's characters who is able to, or else their main one."""
    if text is not None:
        return scene.using(selection.one(text, scene.table))
    able = [one for one in scene.table.party if one.may_act and is_able(one)]
    return main_character(able, scene.caller.user, scene.last_used) or scene.own_character()


def check_caster(scene: Scene, caster: Combatant | None) -> None:
    if caster:
        scene.require_control(caster)
        check_may_act(caster)


async def cast(
    seat: Seat,
    throw: RollOptions,
    *,
    spell: SpellTitle,
    target: str | None = None,
    character: str | None = None,
    level: int | None = None,
) -> Outcome[Cast | Casting]:
    """A spell that a fight takes as a declaration is reported as it was aimed."""
    row = SPELLBOOK[spell]
    async with seat.scene(throw) as scene:
        caster = caster_named(scene, character, lambda one: row in spells_of(one))
        level = level or casting_level(caster, row, scene.table.settings.edition)
        casting = Casting(row, caster, level, _targets(scene, row, target))
        check_casting(scene, casting)
        report = casting if _declare(scene, casting) else _cast_now(scene, casting)
    return scene.outcome(report)


def cast_spell(
    scene: Scene, spell: Spell, caster: Combatant, targets: Sequence[Combatant] = ()
) -> Cast:
    """At the caster's own level."""
    level = casting_level(caster, spell, scene.table.settings.edition)
    caught = caught_among(targets, scene.table) if spell.effect == "blast" else targets
    casting = Casting(spell, caster, level, caught)
    check_casting(scene, casting)
    return _cast_now(scene, casting)


def _targets(scene: Scene, spell: Spell, text: str | None) -> list[Combatant]:
    if text is None:
        return []
    named = selection.several(text, scene.table, eligible=selection.within_harm)
    if spell.effect == "healing":
        return [selection.only(text, sorted(named, key=lambda one: one.hp == one.max_hp))]
    # Of `orc 1-6`, those who have fallen or fled are passed over.
    named = [one for one in named if one.may_be_hit] or named
    if spell.effect != "blast":
        return selection.able_first(named)
    if headcount(named) <= MOST_CAUGHT:
        return named
    is_counted = re.search(r"\d", text)
    if scene.is_gm and (is_counted or re.search(r"(?i)\ball\b", text)):
        return named
    if is_counted:
        raise RefusalError(
            f"That is {headcount(named):,} of them, and only the GM may catch more than "
            f"{MOST_CAUGHT} in one spell.",
            Advice(f"{MOST_CAUGHT} or fewer"),
        )
    return caught_among(named, scene.table)


def check_casting(scene: Scene, casting: Casting) -> None:
    caster, effect = casting.caster, casting.spell.effect
    check_caster(scene, caster)
    if caster:
        check_not_forbidden(scene, caster, "something else")
    if effect == "healing":
        for patient in casting.targets:
            _check_patient(scene, patient)
    elif effect != "blessing":
        check_attack(scene, [], casting.targets)
    elif any(one and one.side == "foes" for one in (caster, *casting.targets)):
        raise RefusalError(
            "I keep a blessing only for the party. Give a foe its +1 by hand.", "/thac0 bonus:1"
        )


def check_not_forbidden(scene: Scene, caster: Combatant, instead: str) -> None:
    for kind in () if scene.is_gm else kinds_at(scene.table):
        if reason := kind.forbids_casting(scene.table, caster):
            raise RefusalError(reason, Advice(f"{instead}, or ask the GM to cast it for you"))


def _check_patient(scene: Scene, patient: Combatant) -> None:
    if patient.side == "foes":
        scene.require_gm("heal a foe")
    check_is_here(patient)
    if not may_be_cured(patient):
        raise RefusalError(
            f"{patient.name} is {patient.condition}, which is past a cure.",
            Advice("another target"),
        )


def _declare(scene: Scene, casting: Casting) -> bool:
    """A secret spell is never a declaration."""
    for kind in () if scene.throw.secret else kinds_at(scene.table):
        if table := kind.declaring(scene.table, casting):
            if scene.throw.faces is not None:
                raise RefusalError(
                    f"In a {kind.name} a spell is only declared, and is rolled with the round.",
                    Advice("the same command without faces"),
                )
            scene.change(table, f"declared {_logged(casting)}")
            scene.to_show = kind
            return True
    return False


def _cast_now(scene: Scene, casting: Casting) -> Cast:
    table, report = apply_spell(scene.table, casting, scene.dice)
    summary = f"cast {_logged(casting)}"
    if table != scene.table:
        scene.change(table, summary)
    scene.deed = ActionTaken(summary, casting.caster, report.shaken)
    return replace(report, applied=not scene.throw.secret)


def _logged(casting: Casting) -> str:
    return casting.spell.words + (f" for {casting.caster.name}" if casting.caster else "")


class Turned(Struct, frozen=True):
    """A secret turning is not `applied`."""

    cleric: Combatant | None
    turning: Turning
    applied: bool


async def turn_by_command(
    seat: Seat,
    throw: RollOptions,
    *,
    target: str | None = None,
    character: str | None = None,
    level: int | None = None,
) -> Outcome[Turned]:
    async with seat.scene(throw) as scene:
        cleric = caster_named(scene, character, lambda one: turning_level_of(one.levels))
        targets = (
            [] if target is None else selection.foes(target, scene.table, selection.within_harm)
        )
        turned = turn_undead(scene, cleric, targets, level)
    return scene.outcome(turned)


def turn_undead(
    scene: Scene,
    cleric: Combatant | None,
    targets: Sequence[Combatant] = (),
    level: int | None = None,
) -> Turned:
    check_caster(scene, cleric)
    level = level or _own_level(scene, cleric)
    undead = _undead(scene, targets or enemies_of(cleric, scene.table), are_named=bool(targets))
    # Someone with real dice may have thrown both pairs before learning that one would do.
    both_thrown = len(re.findall(r"\d+", scene.throw.faces or "")) > TWO_DICE.count
    table, turning = roll_turning(scene.table, level, undead, scene.dice, roll_anyway=both_thrown)
    for kind in kinds_at(table):
        if cleric and (after := kind.after_turning(table, cleric)) != table:
            table, scene.to_show = after, None if scene.throw.secret else kind
    summary = "rolled to turn the undead" + (f" for {cleric.name}" if cleric else "")
    if table != scene.table:
        scene.change(table, summary)
    scene.deed = ActionTaken(summary, cleric)
    return Turned(cleric, turning, applied=not scene.throw.secret)


def _own_level(scene: Scene, cleric: Combatant | None) -> int:
    if cleric and (level := turning_level(cleric, scene.table.settings.edition)):
        return level
    who = f"{cleric.name} is no cleric" if cleric else "You have no character here"
    raise RefusalError(f"{who}, so give the level to turn at.", "/turn-undead level:3")


def _undead(scene: Scene, among: Sequence[Combatant], *, are_named: bool) -> list[Foe]:
    """With nobody there at all, the dice are rolled for undead that the GM keeps on paper.

    The GM may name foes of their own making, whom nothing marks as undead.
    """
    undead = [foe for foe in foes_among(among) if foe.traits.undead]
    if are_named and scene.is_gm and not undead:
        undead = foes_among(among)
    if among and not undead:
        raise RefusalError(
            "I know none of them to be undead, so there is nothing to turn.",
            Advice("something else. If they are undead, the GM can roll it with them as target"),
        )
    present = [foe for foe in undead if foe.may_be_hit]
    check_attack(scene, [], present or undead)
    return present
