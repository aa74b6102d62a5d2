"""How a spell or a turning is told, wherever it is cast."""

from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec.structs import replace

from bot.game.casting import GIANTS_HIT_DICE, Cast, Casting, hit_dice_of, is_among_the_greater
from bot.game.character import Character
from bot.game.classes import SpellList
from bot.game.foe import Foe, foes_among, headcount
from bot.game.harm import Blast
from bot.game.roster import on_buttons
from bot.game.settings import Edition
from bot.game.spells import Spell, prepared_left, slots_left
from bot.game.turning import Need, Turning, turning_row
from bot.game.words import Member, agreeing, grouped, noun_for
from bot.rules.magic import Aiming, Offer, Turned
from bot.tables.scene import Outcome
from bot.ui.controls import MOST_OPTIONS, Button, Control, Menu, Stamp
from bot.ui.reply import Reply
from bot.ui.text import bold, capitalised, dotted, lines, plain, small, when
from cogs.common.figures import crowd, duration_line, health, modifiers_of, verdict, with_total
from cogs.common.wounds import attack_line, saves_in_brief, saves_in_full, wound_lines

ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th")
_SPARED = {"immune": "**immune**", "no person": "no person, so it does nothing"}


class OfferSpells(Control, frozen=True, tag="cast"):
    """A `level` of 0 is for spells of any level."""

    pressed: Stamp
    level: int


class ChooseSpell(Control, frozen=True, tag="spell"):
    pressed: Stamp
    name: str


class AimSpell(Control, frozen=True, tag="spell-at"):
    pressed: Stamp
    name: str
    target: str


class TurnUndead(Control, frozen=True, tag="turn-undead"):
    pressed: Stamp


def offered(outcome: Outcome[Offer]) -> Reply:
    """Spells that the bot resolves come first. If a menu cannot hold all, it asks for a level."""
    caster, spells = outcome.report.caster, outcome.report.spells
    stamp = outcome.stamps.of(on_buttons(outcome.table))
    question = f"What does {plain(caster.name)} cast?"
    left = small(spells_in_hand(caster, outcome.table.settings.edition))
    levels = sorted({one.level for one in spells if one.level})
    if len(spells) > MOST_OPTIONS and len(levels) > 1:
        buttons = [
            Button(f"Level {level}", OfferSpells(stamp, level), "success") for level in levels
        ]
        return Reply(lines(f"{question} Pick its level.", left), controls=buttons, private=True)
    in_order = sorted(spells, key=lambda one: (one.aim is None, one.level))
    options = [(capitalised(one.name), ChooseSpell(stamp, one.name)) for one in in_order]
    return Reply(lines(question, left), controls=[Menu("Spell", options)], private=True)


def spells_in_hand(caster: Character, edition: Edition) -> str:
    """What is left of their list, or else of their slots."""
    if caster.spells:
        left = (
            plain(name) + when(uses > 1, f" ×{uses}")
            for name, uses in prepared_left(caster).items()
        )
        return f"Left: {', '.join(left) or 'none'}"
    slots = (slots_left(caster, one, edition) or () for one in get_args(SpellList))
    counts = [f"{ORDINALS[at]} ×{count}" for each in slots for at, count in enumerate(each)]
    return when(counts, f"Left: {dotted(*counts)}")


def was_cast(outcome: Outcome[Cast | Casting | Aiming | None]) -> Reply:
    match report := outcome.report:
        case Aiming():
            return _aim(report, outcome)
        case Casting():
            aimed = first_targets(report.spell, report.targets)
            return Reply(_heading(report, "declared", when(aimed, f" at {crowd(aimed)}")))
        case Cast():
            return Reply(cast_lines(report), cast_lines(report, brief=True))
    return Reply("")


def first_targets(spell: Spell, targets: Sequence[Member]) -> Sequence[Member]:
    """Missiles all go at the first. The others are only whom they move on to if that one drops."""
    return targets[:1] if spell.missiles else targets


def _aim(aiming: Aiming, outcome: Outcome[object]) -> Reply:
    name, party = aiming.casting.spell.name, {one.name: one for one in outcome.table.party}
    stamp = outcome.stamps.of(on_buttons(outcome.table))
    menu = Menu("Target", [(one, AimSpell(stamp, name, one)) for one in aiming.targets])
    allies = (health(party[one]) for one in aiming.targets if one in party)
    text = lines(f"{bold(capitalised(plain(name)))} on whom?", *allies)
    return Reply(text, controls=[menu], private=True)


def cast_lines(cast: Cast, *, brief: bool = False) -> str:
    return lines(f"✨ {_heading(cast.casting, 'casts')}", result_lines(cast, brief=brief))


def result_lines(cast: Cast, *, brief: bool = False) -> str:
    """A secret spell changes nobody, and must not tell who would have fallen."""
    spell = cast.casting.spell
    unit = "damage" if spell.missiles else "hp" if spell.healing else "images"
    wounds = cast.wounds if cast.applied else []
    return lines(
        f"{with_total(cast.reach)} {_reached(cast.reach.total, spell)}" if cast.reach else "",
        f"{with_total(cast.amount)} {unit}" if cast.amount else "",
        *(attack_line(one) for one in cast.attacks),
        _saves(cast, cast.blast, brief=brief) if cast.blast else wound_lines(wounds),
        _under_it(cast),
        *_lifted(cast),
        duration_line(cast.lasts) if cast.lasts and _took_hold(cast) else "",
        *(
            f"{crowd(some)} {agreeing('are', headcount(some))} {_SPARED.get(why, why)}"
            for why, some in cast.spared.items()
        ),
        small(*_footnotes(cast)),
    )


def _saves(cast: Cast, rolled: Blast, *, brief: bool) -> str:
    if not (rolled.hazard.damage or (rolled.hazard.peril and rolled.caught)):
        return ""
    rolled = replace(rolled, wounds=list(cast.wounds) if cast.applied else [])
    return saves_in_brief(rolled) if brief and rolled.caught else saves_in_full(rolled)


def _took_hold(cast: Cast) -> bool:
    return not cast.casting.targets or not cast.blast or bool(cast.blast.affected)


def _under_it(cast: Cast) -> str:
    """Who has come under its effect."""
    if not (cast.blast and (effect := cast.blast.hazard.effect)):
        return ""
    if not (some := cast.blast.affected):
        had_saves = any(one.saves for one in cast.blast.caught)
        return when(cast.casting.targets and not had_saves, "It takes nobody")
    if effect.status:
        verb = agreeing("fall" if effect.status == "asleep" else "are", headcount(some))
        fate = f"{verb} {bold(effect.status)}" if cast.applied else f"would be {effect.status}"
        return f"{crowd(some)} {fate}"
    is_only_timed = cast.casting.spell.aim is None and not cast.casting.targets
    verb = agreeing("have", headcount(some)) if cast.applied else "would have"
    return when(not is_only_timed, f"{crowd(some)} {verb} {bold(plain(effect.name))}")


def _lifted(cast: Cast) -> Iterator[str]:
    spell = cast.casting.spell
    for name, ended in grouped(cast.ended, lambda each: each[1]).items():
        bearers = [one for one, _ in ended if one]
        ends = "ends" if cast.applied else "would end"
        yield f"{plain(name)} {ends}" + when(bearers, f" for {crowd(bearers)}")
    for one, name, chance, die in cast.resisted:
        yield f"{plain(name)} stays on {plain(one.name)} · {chance}% 🎲 {die}"
    if spell.dispels and not (cast.ended or cast.resisted):
        yield "There is no spell on them to dispel"
    if cast.applied and not cast.blast and spell.is_a_cure:
        yield from map(health, cast.changed)


def _footnotes(cast: Cast) -> Iterator[str]:
    spell, rolled = cast.casting.spell, cast.blast
    if spell.aim is None or (spell.unaimed and not cast.casting.targets):
        yield when(spell.range, f"Range: {spell.range}")
        yield f"Duration: {spell.lasts}" if spell.lasts and isinstance(spell.lasts, str) else ""
        yield when(not (spell.damage or spell.unaimed), "The GM rules on what it does")
    if rolled and rolled.affected and rolled.hazard.effect:
        yield when(not rolled.hazard.effect.status, modifiers_of(rolled.hazard.effect))
        if spell.or_one_of and is_among_the_greater(spell, rolled.affected[0]):
            yield f"Only one of {hit_dice_of(rolled.affected[0])} HD, whatever the dice"
        if spell.for_giants and any(
            hit_dice_of(one).whole >= GIANTS_HIT_DICE for one in foes_among(rolled.affected)
        ):
            yield f"A giant breaks free in {spell.for_giants.count} rounds"
    if rolled and not cast.reach and sum(one.count for one in rolled.caught) == spell.most:
        yield f"It catches {spell.most}, unless the GM names more"


def _heading(casting: Casting, verb: str, at: str = "") -> str:
    caster, spell = casting.caster, plain(casting.spell.name)
    what = f"{plain(caster.name)} {verb} {bold(spell)}" if caster else bold(capitalised(spell))
    goes_by_level = casting.spell.per_level or casting.spell.missiles or casting.spell.dispels
    return dotted(
        what + at,
        when(goes_by_level, f"level {casting.level}"),
        when(casting.scroll, "from a scroll"),
    )


def turned(outcome: Outcome[Turned]) -> Reply:
    turning, cleric, applied = outcome.report.turning, outcome.report.cleric, outcome.report.applied
    who = f"{plain(cleric.name)} tries to turn undead" if cleric else "Turning undead"
    needs = [(crowd(kind.foes), kind.need) for kind in turning.kinds] or [
        (f"HD {plain(column)}", need) for column, need in turning_row(turning.level).items()
    ]
    text = lines(
        dotted(f"☀️ {who}", f"level {turning.level}"),
        with_total(turning.attempt) if turning.attempt else "",
        *(dotted(name, _against(need, turning)) for name, need in needs),
        f"{with_total(turning.hit_dice)} Hit Dice of undead are affected"
        if turning.hit_dice
        else "",
        _fate(turning.destroyed, bold("destroyed"), applied=applied),
        _fate(turning.turned, f"{bold('turned')} and gone", applied=applied),
    )
    return Reply(text)


def _against(need: Need | None, turning: Turning) -> str:
    if need is None:
        return "too strong at this level"
    asked = f"needs {need}" if isinstance(need, int) else "needs no roll"
    return f"{asked} → {verdict(turning.meets(need))}"


def _fate(some: Sequence[Foe], fate: str, *, applied: bool) -> str:
    verb = agreeing("are", headcount(some)) if applied else "would be"
    return when(some, f"{crowd(some)} {verb} {fate}")


def _reached(total: int, spell: Spell) -> str:
    return "HD of creatures" if spell.hit_dice else noun_for(total, "creature")
