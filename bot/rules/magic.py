"""`/cast` and `/turn-undead`, which the buttons of a fight and a skirmish go through too."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.game.attack import of_its_kind
from bot.game.casting import (
    Cast,
    Casting,
    apply_spell,
    enemies_of,
    is_of_use,
    side_of,
    within_its_reach,
    worth_aiming_at,
)
from bot.game.character import Character, main_character
from bot.game.classes import turning_level_of
from bot.game.combatant import Combatant
from bot.game.editions import Peril
from bot.game.effects import gives
from bot.game.foe import Foe, by_kind, foes_among, headcount, is_of_a_horde, squads_among
from bot.game.kind import ActionTaken
from bot.game.roster import kinds_at, on_buttons
from bot.game.spells import (
    Spell,
    Terms,
    casting_level,
    has_a_spell_left,
    levels_of,
    read_spell_name,
    spell_named,
    spells_left,
    uses_left,
)
from bot.game.table import Table
from bot.game.turning import TWO_DICE, Turning, may_turn, roll_turning, turning_level
from bot.game.words import all_of, find
from bot.parsing import selection
from bot.parsing.character import read_lasts
from bot.parsing.figures import read_damage
from bot.parsing.weapons import read_armament
from bot.refusal import Advice, RefusalError
from bot.rules.targets import check_attack, check_is_here, check_may_act
from bot.tables.scene import Outcome, RollOptions, Scene
from bot.tables.seat import Seat


def caster_named(
    scene: Scene, text: str | None, is_able: Callable[[Character], object]
) -> Combatant | None:
    """With no text, one of the caller's characters who is able to, or else their main one."""
    if text is not None:
        champions = [one for kind in kinds_at(scene.table) for one in kind.champions(scene.table)]
        return find(text, champions, whole=True) or scene.using(selection.one(text, scene.table))
    able = [one for one in scene.table.party if one.may_act and is_able(one)]
    return main_character(able, scene.caller.user, scene.last_used) or scene.own_character()


def check_caster(scene: Scene, caster: Combatant | None) -> None:
    if caster:
        scene.require_control(caster)
        check_may_act(scene, caster)


class Offer(Struct, frozen=True):
    """The spells that a character can cast now."""

    caster: Character
    spells: list[Spell]


class Aiming(Struct, frozen=True):
    """A spell that waits for its caster to choose among `targets`, each as it would be typed."""

    casting: Casting
    targets: list[str]


async def cast(
    seat: Seat,
    throw: RollOptions,
    *,
    spell: str,
    target: str | None = None,
    character: str | None = None,
    level: int | None = None,
    scroll: bool = False,
    damage: str | None = None,
    save: Peril | None = None,
    lasts: str | None = None,
) -> Outcome[Cast | Casting | None]:
    """Reports a `Casting` if a skirmish only declares it, and None if a battle tells of it."""
    name, terms = read_spell_name(spell), _terms(damage, save, lasts)
    async with seat.scene(throw) as scene:
        caster = caster_named(scene, character, partial(_has, scene, name))
        row = terms.applied_to(spell_named(name, levels_of(caster)))
        casting = Casting(row, caster, level or casting_level(caster, row), (), scroll, terms)
        _check_may_cast(scene, casting)
        report = None
        if not _cast_in_battle(scene, casting, target):
            report = _cast(scene, replace(casting, targets=_targets(scene, row, target)))
    return scene.outcome(report)


async def offer_spells(seat: Seat, pressed: int, level: int) -> Outcome[Offer]:
    """The Cast button. A `level` of 0 is for them all."""
    async with seat.scene(changes=False) as scene:
        edition = scene.table.settings.edition
        who = whose_press(scene, pressed, lambda one: has_a_spell_left(one, edition))
        if not (spells := [one for one in spells_left(who, edition) if level in (0, one.level)]):
            raise RefusalError(
                f"{who.name} has no spell to cast.",
                Advice("another button, or /cast with scroll:True"),
            )
        _check_may_cast(scene, Casting(spells[0], who, 1))
    return scene.outcome(Offer(who, spells))


async def choose_spell(
    seat: Seat, pressed: int, name: str, target: str | None = None
) -> Outcome[Cast | Casting | Aiming]:
    """With no `target`, it asks for one if the choice matters."""
    async with seat.scene() as scene:
        who = whose_press(scene, pressed, partial(_has, scene, name))
        spell = spell_named(name, who.levels)
        _check_may_cast(scene, casting := Casting(spell, who, casting_level(who, spell)))
        choices = [target] if target else _choices(scene.table, casting)
        report: Cast | Casting | Aiming = Aiming(casting, choices)
        if len(choices) <= 1:
            targets = _targets(scene, spell, next(iter(choices), None))
            if spell.missiles and targets:
                targets = of_its_kind(scene.table, targets[0])
            report = _cast(scene, replace(casting, targets=targets))
    return scene.outcome(report)


def whose_press(scene: Scene, pressed: int, is_able: Callable[[Character], object]) -> Character:
    """The presser's main character, or another of theirs if only that one is able to."""
    scene.require_turn(pressed, kind := on_buttons(scene.table))
    waiting = kind.playable(scene.table, scene.caller.user, scene.last_used, is_gm=scene.is_gm)
    scene.using_as_main(waiting[0])
    return next(filter(is_able, waiting), waiting[0])


def _has(scene: Scene, name: str, who: Character) -> bool:
    return bool(uses_left(who, spell_named(name, who.levels), scene.table.settings.edition))


def _terms(damage: str | None, save: Peril | None, lasts: str | None) -> Terms:
    typed = None if damage is None else read_armament(damage)
    return Terms(
        read_damage(typed.dice) if typed else None,
        typed.element if typed else None,
        save,
        None if lasts is None else read_lasts(lasts),
    )


def _choices(table: Table, casting: Casting) -> list[str]:
    """Each kind of foe, and each one by name if the spell may be for one alone."""
    spell = casting.spell
    if spell.aim in (None, "self", "allies"):
        return []
    useful = worth_aiming_at(spell, casting.caster, table)
    kinds = by_kind(foes_among(useful))
    groups = [all_of(kind) if headcount(some) > 1 else some[0].name for kind, some in kinds.items()]
    names = [one.name for one in useful if not is_of_a_horde(one)]
    if spell.takes_one or spell.missiles or spell.dispels:
        return [*names, *by_kind(squads_among(useful))]
    everyone = ["foes"] * (len(kinds) > 1)
    return list(dict.fromkeys([*everyone, *groups, *(names if spell.number else ())]))


def _targets(scene: Scene, spell: Spell, text: str | None) -> list[Combatant]:
    if text is None:
        return []
    eligible = selection.anyone if spell.is_a_cure else selection.within_harm
    named = selection.several(text, scene.table, eligible=eligible)
    if spell.takes_one:
        useful_first = sorted(named, key=lambda one: not is_of_use(spell, None, one))
        return [selection.only(text, useful_first)]
    # Of `orc 1-6`, those who have fallen or fled are passed over.
    named = [one for one in named if one.may_be_hit] or named
    if spell.rolls_its_reach:
        return selection.able_first(named)
    if headcount(named) <= spell.most:
        return named
    is_counted = re.search(r"\d", text)
    if scene.is_gm and (is_counted or re.search(r"(?i)\ball\b", text)):
        return named
    if is_counted:
        raise RefusalError(
            f"That is {headcount(named):,} of them, and only the GM may catch more than "
            f"{spell.most} in one spell.",
            Advice(f"{spell.most} or fewer"),
        )
    return within_its_reach(spell, named, scene.table)


def _check_may_cast(scene: Scene, casting: Casting) -> None:
    """The GM may always cast."""
    caster, spell, table = casting.caster, casting.spell, scene.table
    check_caster(scene, caster)
    if caster is None or scene.is_gm:
        return
    instead = Advice("something else, or ask the GM to cast it for you")
    if gives(caster.effects, "silence"):
        raise RefusalError(f"{caster.name} is silenced, and cannot cast.", instead)
    for kind in kinds_at(table):
        if reason := kind.forbids_casting(table, caster):
            raise RefusalError(reason, instead)
    if not (casting.scroll or uses_left(caster, spell, table.settings.edition)):
        rested = uses_left(replace(caster, spent=()), spell, table.settings.edition)
        why = "Spent spells come back with /rest. " * bool(rested)
        raise RefusalError(
            f"{caster.name} has no {spell.name} to cast. {why}"
            "If it is from a scroll or an item, say so.",
            f"/cast spell:{spell.name} scroll:True",
        )


def _check_targets(scene: Scene, casting: Casting) -> None:
    spell, caster, targets = casting.spell, casting.caster, casting.targets
    is_at_enemies = spell.aim and not spell.is_friendly and not spell.dispels
    is_hostile = spell.damage or spell.save or is_at_enemies
    if is_hostile and not (spell.raises and all(not one.traits.undead for one in targets)):
        check_attack(scene, [], targets)
        return
    for one in targets:
        check_is_here(one)
        if one.side == "foes" and spell.is_friendly:
            scene.require_gm(f"cast {spell.name} on a foe")
        if spell.aim == "self" and caster and one != caster:
            raise RefusalError(
                f"Only its caster can have {spell.name}.", Advice("it with no target")
            )
    if spell.is_a_cure:
        _check_is_needed(scene.table, casting)


def _check_is_needed(table: Table, casting: Casting) -> None:
    """With nobody at the table a cure is still rolled, for a character kept on paper."""
    spell, caster = casting.spell, casting.caster
    some = casting.targets or side_of(caster, table, own=True)
    if some and not any(is_of_use(spell, caster, one) for one in some):
        who = f"{some[0].name} is {some[0].condition}" if casting.targets else "Nobody needs it"
        raise RefusalError(
            f"{who}, so {spell.name} would do nothing. It is not spent.",
            Advice("another spell or target"),
        )


def _cast(scene: Scene, casting: Casting) -> Cast | Casting:
    _check_targets(scene, casting)
    if _declare(scene, casting):
        return casting
    table, report = apply_spell(scene.table, casting, scene.dice)
    summary = f"cast {_logged(casting)}"
    if table != scene.table:
        scene.change(table, summary)
    scene.action = ActionTaken(summary, casting.caster, report.shaken)
    return replace(report, applied=not scene.throw.secret)


def _cast_in_battle(scene: Scene, casting: Casting, target: str | None) -> bool:
    caster, is_free = casting.caster, casting.scroll or scene.is_gm
    for kind in () if scene.throw.secret else kinds_at(scene.table):
        if played := kind.casting(scene.table, casting, target, scene.dice, is_free=is_free):
            scene.change(played.table, f"cast {_logged(casting)}")
            scene.played_on[kind], scene.to_show = played.events, kind
            return True
    if caster and not is_of_a_horde(caster) and caster not in scene.table.combatants:
        cause = f"{caster.name} casts only on their turn in the battle, and not in secret."
        raise RefusalError(cause, "/battle show")
    return False


def _logged(casting: Casting) -> str:
    return casting.spell.name + (f" for {casting.caster.name}" if casting.caster else "")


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


class Turned(Struct, frozen=True):
    """A secret turning is not `applied`."""

    cleric: Combatant | None
    turning: Turning
    applied: bool


async def turn_by_command(
    seat: Seat,
    throw: RollOptions,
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


async def turn_by_press(seat: Seat, pressed: int) -> Outcome[Turned]:
    async with seat.scene() as scene:
        who = whose_press(scene, pressed, lambda one: may_turn(one, scene.table))
        if not turning_level(who):
            raise RefusalError(f"{who.name} is no cleric.", Advice("another button"))
        report = turn_undead(scene, who)
    return scene.outcome(report)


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
    scene.action = ActionTaken(summary, cleric)
    return Turned(cleric, turning, applied=not scene.throw.secret)


def _own_level(scene: Scene, cleric: Combatant | None) -> int:
    if cleric and (level := turning_level(cleric)):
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
            "As far as I know none of them is undead, so there is nothing to turn.",
            Advice("something else. If they are undead, the GM can roll it with them as target"),
        )
    present = [foe for foe in undead if foe.may_be_hit]
    check_attack(scene, [], present or undead)
    return present
