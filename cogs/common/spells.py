"""How a spell or a turning is told, wherever it is cast."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game.casting import (
    MOST_CAUGHT,
    Cast,
    Casting,
    Cure,
    Darts,
    PartyBlessed,
    Sleep,
    not_yet_learnt,
)
from bot.game.character import Character
from bot.game.combatant import Combatant
from bot.game.foe import Foe, headcount
from bot.game.harm import Blast
from bot.game.settings import Edition
from bot.game.turning import Need, Turning, turning_row
from bot.game.words import agreeing
from bot.rules.magic import Turned
from bot.tables.scene import Outcome
from bot.ui.reply import Reply
from bot.ui.text import bold, capitalised, dotted, lines, plain, small, when
from cogs.common.figures import crowd, health, verdict, with_total
from cogs.common.wounds import saves_in_brief, saves_in_full, wound_lines


def was_cast(outcome: Outcome[Cast | Casting]) -> Reply:
    report = outcome.report
    if isinstance(report, Casting):
        at = when(report.targets, f" at {crowd(report.targets)}")
        return Reply(_heading(report, "declared", at))
    return Reply(cast_lines(report), cast_lines(report, brief=True))


def scrolls_only(caster: Character, edition: Edition) -> str:
    """Small print for wherever a class's spells are offered."""
    beyond = ", ".join(spell.words for spell in not_yet_learnt(caster, edition))
    return small(when(beyond, f"At this level, only from a scroll: {beyond}"))


def cast_lines(cast: Cast, *, brief: bool = False) -> str:
    return lines(f"✨ {_heading(cast.casting, 'casts')}", result_lines(cast, brief=brief))


def result_lines(cast: Cast, *, brief: bool = False) -> str:
    """A secret spell fells nobody, and must not tell who would have fallen."""
    match result := cast.result:
        case Sleep():
            return _slumber(result, applied=cast.applied)
        case Darts():
            return lines(
                f"{with_total(result.damage)} damage",
                when(cast.applied, wound_lines(result.wounds)),
            )
        case Blast():
            return _blast(result if cast.applied else replace(result, wounds=[]), brief=brief)
        case Cure():
            return _cure(result, applied=cast.applied)
        case PartyBlessed():
            return _blessing(result, applied=cast.applied)


def _heading(casting: Casting, verb: str, at: str = "") -> str:
    caster, spell = casting.caster, casting.spell.words
    what = f"{plain(caster.name)} {verb} {bold(spell)}" if caster else bold(capitalised(spell))
    return dotted(
        what + at, when(casting.spell.effect in ("blast", "darts"), f"level {casting.level}")
    )


def _slumber(slumber: Sleep, *, applied: bool) -> str:
    sleepers = slumber.sleepers
    fate = f"{agreeing('fall', headcount(sleepers))} **asleep**" if applied else "would sleep"
    return lines(
        f"{with_total(slumber.hit_dice)} HD of creatures",
        f"{crowd(sleepers)} {fate}" if sleepers else when(slumber.at_anyone, "It takes nobody"),
        when(sleepers or not slumber.at_anyone, f"For {with_total(slumber.turns)} turns"),
        _spared(slumber.immune, "immune"),
        _spared(slumber.too_strong, "too strong"),
        small(when(slumber.single, "Only one of 4+1 HD, whatever the dice")),
    )


def _spared(some: Sequence[Combatant], why: str) -> str:
    return when(some, f"{crowd(some)} {agreeing('are', headcount(some))} {why}")


def _blast(rolled: Blast, *, brief: bool) -> str:
    is_full = sum(save.count for _, save in rolled.saves) == MOST_CAUGHT
    return lines(
        saves_in_brief(rolled) if brief and rolled.saves else saves_in_full(rolled),
        small(when(is_full, f"It catches {MOST_CAUGHT}, unless the GM names more")),
    )


def _cure(cure: Cure, *, applied: bool) -> str:
    healing = f"{with_total(cure.healing)} hp" if cure.healing else ""
    if cure.patient is None:
        return lines(healing, small("Nobody standing is hurt. Name whoever is down as `target`"))
    if cure.healing:
        return lines(healing, when(applied, health(cure.patient)))
    return f"{plain(cure.patient.name)} {'can' if applied else 'would'} **move** again"


def _blessing(blessing: PartyBlessed, *, applied: bool) -> str:
    state = "is already" if blessing.again else "is" if applied else "would be"
    return lines(
        f"The party {state} **blessed**",
        small("+1 to hit and damage, through this fight or else the next"),
    )


def turned(outcome: Outcome[Turned]) -> Reply:
    return Reply(turning_lines(outcome.report))


def turning_lines(report: Turned) -> str:
    turning, cleric = report.turning, report.cleric
    who = f"{plain(cleric.name)} tries to turn undead" if cleric else "Turning undead"
    needs = [(crowd(kind.foes), kind.need) for kind in turning.kinds] or [
        (f"HD {plain(column)}", need) for column, need in turning_row(turning.level).items()
    ]
    return lines(
        dotted(f"☀️ {who}", f"level {turning.level}"),
        with_total(turning.attempt) if turning.attempt else "",
        *(dotted(name, _against(need, turning)) for name, need in needs),
        f"{with_total(turning.hit_dice)} HD give way" if turning.hit_dice else "",
        _fate(turning.destroyed, bold("destroyed"), applied=report.applied),
        _fate(turning.turned, f"{bold('turned')} and gone", applied=report.applied),
    )


def _against(need: Need | None, turning: Turning) -> str:
    if need is None:
        return "too strong at this level"
    asked = f"needs {need}" if isinstance(need, int) else "needs no roll"
    return f"{asked} → {verdict(turning.meets(need))}"


def _fate(some: Sequence[Foe], fate: str, *, applied: bool) -> str:
    verb = agreeing("are", headcount(some)) if applied else "would be"
    return when(some, f"{crowd(some)} {verb} {fate}")
