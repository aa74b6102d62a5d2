"""Replies to `/battle` and `/army`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import asdict, replace

from bot.game import limits
from bot.game.army import Army, Company, Uses
from bot.game.battle import SIDES, USUAL_OPTIONS, Actor, Battle, Force, Hero, Options, Side
from bot.game.battle.events import Event
from bot.game.battle.field import Field, battle_of, field_of
from bot.game.battle.odds import ExtraFireball, Forecast, OtherFirst, Together, Trials, WhatIf
from bot.game.battle.volley import KILL
from bot.game.clock import Aftermath
from bot.game.foe import Foe
from bot.game.kind import STALEMATE_ROUNDS
from bot.game.settings import Settings
from bot.game.table import Table
from bot.game.words import agreeing, counted, first_few, noun_for
from bot.rules.battle import Ordered, Played
from bot.rules.muster import EXAMPLE, Adjusted, BattleChanged, Kept, SavedArmy, spells_in_words
from bot.store.tables import Change
from bot.tables.scene import Outcome
from bot.tables.seat import Story
from bot.ui.controls import Button
from bot.ui.reply import REVEAL, Picture, Reply
from bot.ui.text import bold, code, dotted, lines, listed, percent, plain, small, when
from cogs.battle.board import (
    ShowChampions,
    closing_buttons,
    drawn_names,
    force_figures,
    frontage_of,
    orders_of,
    pictured,
    standings,
    with_state,
    with_story,
)
from cogs.battle.pictures import Outlook, draw_shares
from cogs.battle.story import so_many, tell, the
from cogs.common.board import aftermath_lines, paused_for, undo_button
from cogs.common.figures import (
    adjustment_dice,
    creature_figures,
    last_change,
    power_details,
    reading_notes,
    state_of,
    with_bar,
)


def champion_figures(foe: Foe, spells: Uses, settings: Settings) -> str:
    return lines(
        dotted(with_bar(foe), when(foe.status != foe.well, foe.status)),
        small(creature_figures(foe.creature, settings)),
        power_details(foe.creature),
        small(spells_in_words(spells), when(foe.breaths, f"{counted(foe.breaths, 'breath')} used")),
    )


MOST_NAMED = 8
NO_HIT_POINTS = small("A force falls by kills, so hit points count only for a `/battle champion`")


def mustered(outcome: Outcome[BattleChanged]) -> Reply:
    """If the newcomers' figures include hit points, only the GM is shown them."""
    report, table = outcome.report, outcome.table
    news = lines(_news(report, table), _left_out(report))
    rest = lines(
        when(report.verb == "start", _rules(battle_of(table).options)),
        tell(report.events, table).in_full,
    )
    figures = "" if report.verb == "leave" else _figures(report, table)
    is_secret = _has_champions(report) or any(troops.is_secret for troops in report.troops)
    if not (figures and is_secret):
        return with_state(Reply(lines(news, figures, rest), news), outcome)
    then = with_state(Reply(lines(news, rest), news), outcome)
    return Reply(lines(_news(report, table), figures), private=True, then=then)


def ordered(outcome: Outcome[Ordered]) -> Reply:
    """Nobody else sees orders. The table hears only if they have ended someone's turn."""
    then = _moved_on(Reply(""), outcome.report.events, outcome) if outcome.report.moved else None
    return Reply(_as_ordered(outcome), private=True, then=then)


def aimed(outcome: Outcome[Ordered]) -> Reply:
    return with_state(Reply(_as_ordered(outcome), private=True), outcome, detail=None, ping=False)


def _as_ordered(outcome: Outcome[Ordered]) -> str:
    whom, field = outcome.report.whom, field_of(outcome.table)
    told = orders_of(outcome.report.orders, field)
    if isinstance(whom, str):
        return f"Orders for the {whom}: {dotted(told, frontage_of(field, whom) or 'no frontage')}"
    name = the(whom.name) if isinstance(whom, Force) else plain(whom.name)
    return f"Orders for {name}: {told or 'the usual ones'}"


def adjusted(outcome: Outcome[Adjusted]) -> Reply:
    """A champion's figures go to the GM alone, and the table is told how it looks."""
    report, actor = outcome.report, outcome.report.actor
    dice = adjustment_dice(report.adjustment) if report.adjustment else ""
    if isinstance(actor, Force):
        news = dotted(
            f"Adjusted: {_named([actor])}",
            when(actor.status != "standing", actor.status),
            when(report.killed, f"{report.killed:,} counted as dead"),
        )
        figures = when(report.is_refitted, force_figures(actor, outcome.table))
        told = lines(news, dotted(dice, figures) if dice else small(figures))
        reply = Reply(told, controls=_undo(outcome))
        return _moved_on(reply, report.events, outcome) if report.moved else reply
    foe = field_of(outcome.table).heroes[actor.name].combatant
    figures = when(report.is_refitted, _figures_of(actor, outcome.table))
    then = Reply(f"Adjusted: {plain(foe.name)} {state_of(foe)}")
    then = _moved_on(then, report.events, outcome) if report.moved else then
    return Reply(lines(dice, figures or with_bar(foe)), private=True, then=then)


def _undo(outcome: Outcome[object]) -> list[Button]:
    """After a command that changed nothing, it would take back the one before."""
    return [undo_button(outcome.stamps)] if outcome.changed else []


def _moved_on(reply: Reply, events: Sequence[Event], outcome: Outcome[object]) -> Reply:
    """With fresh buttons, and the board only if something more has happened."""
    if events:
        return with_state(with_story(reply, tell(events, outcome.table)), outcome)
    return with_state(reply, outcome, detail=None)


def champions(outcome: Outcome[list[Hero]]) -> Reply:
    return Reply(lines(*(_figures_of(one, outcome.table) for one in outcome.report)), private=True)


def shown(outcome: Outcome[list[Change]]) -> Reply:
    """The orders of whoever is the caller's to command follow in private."""
    reply = with_state(Reply(""), outcome, detail="figures", ping=False)
    if battle_of(outcome.table).champions:
        button = Button("Champions", ShowChampions(), row=1)
        reply = replace(reply, controls=[*reply.controls, button])
    field, user = field_of(outcome.table), outcome.caller.user
    is_gm = outcome.caller.manages or user == outcome.table.gm
    own = (one for one in field.actors if one.stands and (is_gm or one.player == user))
    orders = [
        f"{plain(one.name)}: {told}"
        for one in own
        if (told := orders_of(replace(one.orders, behind=one.behind), field))
    ]
    then = Reply(lines(bold("Standing orders"), *orders), private=True) if orders else None
    return replace(reply.framed(below=last_change(outcome.report)), then=then)


def ended(outcome: Outcome[tuple[Table, Aftermath | None]]) -> Reply:
    was, aftermath = outcome.report
    buttons = list(closing_buttons(battle_of(was), outcome.stamps))
    reply = pictured(Reply(standings(field_of(was), was, closing=True), controls=buttons), was)
    return reply.framed(below=aftermath_lines(aftermath)) if aftermath else reply


def _has_champions(report: BattleChanged) -> bool:
    return any(isinstance(one, Hero) and one.champion for one in report.actors)


def _figures(report: BattleChanged, table: Table) -> str:
    several = len(report.actors) > 1
    forces = [one for one in report.actors if isinstance(one, Force)]
    unused = (
        one.hit_points for one in report.troops if one.count > 1 or not _has_champions(report)
    )
    return lines(
        *(_figures_of(one, table, named=several) for one in report.actors),
        *map(reading_notes, report.troops),
        when(forces and any(unused), NO_HIT_POINTS),
        _without_morale(forces, battle_of(table)),
    )


def _without_morale(forces: Sequence[Force], battle: Battle) -> str:
    names = [one.name for one in forces if one.creature.morale is None]
    if not names or battle.options.morale == "off":
        return ""
    how = code(f"/battle adjust force:{names[0]} morale:8")
    return small(f"With no morale score, {listed(names)} will never flee. To give one: {how}")


def _figures_of(actor: Actor, table: Table, *, named: bool = True) -> str:
    if isinstance(actor, Force):
        return small(when(named, plain(actor.name)), force_figures(actor, table))
    if actor.champion is None:
        return ""
    spells = field_of(table).heroes[actor.name].spells
    return champion_figures(actor.champion.foe, spells, table.settings)


def _rules(options: Options) -> str:
    """How to read the dice, and any option that is not the usual one."""
    usual = asdict(USUAL_OPTIONS)
    chosen = (f"{name}:{value}" for name, value in asdict(options).items() if value != usual[name])
    return small(
        f"A damage die of {KILL} or more kills, and lower dice add up",
        when(options.to_hit == "simple", "THAC0 is 21 minus Hit Dice"),
        *map(code, chosen),
    )


def _news(report: BattleChanged, table: Table) -> str:
    first, *others = actors = report.actors
    if report.verb == "start":
        sides = (_named([one for one in actors if one.side == side]) for side in SIDES)
        return f"⚔️ {' against '.join(sides)}"
    if report.verb == "leave":
        return f"{_named(actors)} leaves the battle"
    count = sum(one.count if isinstance(one, Force) else 1 for one in actors)
    spells = ""
    if isinstance(first, Hero) and not others and not first.champion:
        spells = spells_in_words(field_of(table).heroes[first.name].spells)
    return dotted(f"{_named(actors)} {agreeing('join', count)} the {first.side}", spells)


def _named(actors: Sequence[Actor]) -> str:
    names = [
        so_many(one.count, one) if isinstance(one, Force) else plain(one.name) for one in actors
    ]
    return bold(first_few(names, MOST_NAMED))


def _left_out(report: BattleChanged) -> str:
    names = [f"{plain(one.name)} ({one.condition})" for one in report.left_out]
    return when(names, f"Left out: {first_few(names, MOST_NAMED)}")


STALEMATE = f"**Stalemate**: {STALEMATE_ROUNDS} rounds have not decided it. The battle stays open."


def action(outcome: Outcome[Sequence[Event]]) -> Reply:
    return _told(tell(outcome.report, outcome.table), outcome)


def passed(outcome: Outcome[Sequence[Event]]) -> Reply:
    return action(outcome).framed(above="The turn passes")


def played(outcome: Outcome[Played]) -> Reply:
    report = outcome.report
    if not report.story.in_full:
        waits = Reply("It is a player's turn. They, or the GM, can press a green button.")
        return with_state(waits, outcome, detail=None)
    paused = paused_for(report.in_danger) if report.in_danger else ""
    return _told(report.story, outcome, STALEMATE if report.stalemate else paused)


def _told(story: Story, outcome: Outcome[object], ending: str = "") -> Reply:
    return with_state(with_story(Reply(""), story).framed(below=ending), outcome)


MOST_FORCES_NAMED = 6
MOST_IN_MATCHUP = 4
LEAST_MARGIN = 0.1


def odds(outcome: Outcome[Forecast]) -> Reply:
    forecast, trials = outcome.report, outcome.report.trials
    fight, field = battle_of(forecast.table), field_of(forecast.table)
    if trials is None:
        return Reply(
            "This battle is too big to play out often enough for odds. Try the same fight with a "
            "tenth of the troops, or in the mass formation.",
            private=True,
        )
    chances = lines(_matchup(field), _chances(trials), _basis(forecast, fight, trials))
    what_ifs = lines(when(forecast.what_ifs, "\n**What if**"), *map(_what_if, forecast.what_ifs))
    return Reply(
        lines(chances, _costs(field, trials), what_ifs),
        lines(chances, what_ifs),
        [REVEAL],
        _who_wins(trials, forecast.what_ifs, drawn_names(fight)),
        private=True,
    )


def _who_wins(trials: Trials, what_ifs: list[WhatIf], names: Mapping[str, str]) -> Picture:
    def share(label: str, tried: Trials) -> Outlook:
        return Outlook(label, tried.chance("attackers"), tried.chance("defenders"))

    shares = [share("As it stands", trials)]
    shares += [share(_label(one, names.__getitem__), one.trials) for one in what_ifs]
    alt = "; ".join(
        f"{one.label}: attackers {percent(one.attackers)}, defenders {percent(one.defenders)}"
        for one in shares
    )
    return Picture(partial(draw_shares, "Who wins", shares), alt)


def _matchup(field: Field) -> str:
    def side_of(side: Side) -> str:
        forces = [one for one in field.forces.values() if one.side == side and one.strikes]
        heroes = [one for one in field.heroes.values() if one.side == side and one.strikes]
        names = [so_many(force.count, force.stored()) for force in forces]
        return first_few([*names, *(plain(hero.name) for hero in heroes)], MOST_IN_MATCHUP)

    return " against ".join(map(side_of, SIDES))


def _chances(trials: Trials) -> str:
    stalemates = when(trials.wins[None], f"Stalemate {percent(trials.chance(None), 1)}")
    ruins = when(trials.wins["nobody"], f"Nobody wins {percent(trials.chance('nobody'), 1)}")
    wins = (bold(f"{side.capitalize()} win {_chance(trials, side)}") for side in SIDES)
    return lines(*wins, ruins, stalemates)


def _chance(trials: Trials, side: Side) -> str:
    """In whole points, except near 0% and 100%, where rounding would make it look certain."""
    chance = trials.chance(side)
    nearest_end = min(chance, 1 - chance)
    places = 0 if nearest_end >= 0.01 else 1 if nearest_end >= 0.001 else 2
    return f"{round(100 * chance, places):g}%"


def _basis(forecast: Forecast, fight: Battle, trials: Trials) -> str:
    first = "initiative rolled" if forecast.rolls_for_first else f"{fight.turn} strike next"
    widths = " and ".join(map(str, dict.fromkeys(fight.frontage.values())))
    return small(
        f"{_margin(trials)} points (95% sure), from {trials.battles:,} battles",
        "both strike together" if fight.options.initiative == "together" else first,
        f"morale {fight.options.morale}",
        when(widths, f"frontage {widths}"),
    )


def _margin(trials: Trials) -> str:
    return f"±{max(LEAST_MARGIN, 100 * trials.margin):.1f}"


def _costs(field: Field, trials: Trials) -> str:
    def dead(names: list[str]) -> int:
        return round(sum(trials.dead[name] for name in names) / trials.battles)

    standing = [force for force in field.forces.values() if force.stands]
    if len(standing) <= MOST_FORCES_NAMED:
        losses = [so_many(dead([force.name]), force.stored()) for force in standing]
    else:
        losses = [
            counted(dead([one.name for one in standing if one.side == side]), side)
            for side in SIDES
        ]
    falls = [
        f"{plain(hero.name)} {percent(trials.falls[hero.name] / trials.battles)}"
        for hero in field.heroes.values()
        if hero.stands
    ]
    return lines(
        when(losses, f"Likely losses: {', '.join(losses)}"),
        f"Likely length: {trials.rounds / trials.battles:.1f} rounds",
        when(falls, f"Chance of falling: {', '.join(falls)}"),
    )


def _label(what_if: WhatIf, named: Callable[[str], str]) -> str:
    match what_if:
        case OtherFirst():
            return f"The {what_if.side} strike first"
        case Together():
            return "Both strike together" + when(what_if.from_next_round, ", from next round")
        case ExtraFireball():
            return f"One more fireball for {named(what_if.caster)}"
    force = what_if.force
    name = named(force.name)
    several = noun_for(force.count, name) if name == force.name and not force.individual else name
    return f"An even fight takes about {force.count:,} {several}"


def _what_if(what_if: WhatIf) -> str:
    tried = what_if.trials
    chances = ", ".join(f"{side} {_chance(tried, side)}" for side in SIDES)
    neither = tried.chance(None) + tried.chance("nobody")
    chances += when(neither >= 0.005, f", neither {percent(neither)}")
    return lines(plain(_label(what_if, str)), small(chances, _margin(tried)))


MOST_OF_AN_ARMY = 6
MOST_HIT_POINTS = 12
MOST_ARMIES_NAMED = 40


def army_saved(outcome: Outcome[SavedArmy]) -> Reply:
    army, replaced = outcome.report.army, outcome.report.replaced
    text = lines(
        f"Saved {_in_full(army, outcome.table.settings)}",
        *map(reading_notes, outcome.report.troops),
        small(f"It was {_roll_call(replaced)}") if replaced else "",
        _how_to_field(army),
    )
    return Reply(text, controls=_undo(outcome), private=True)


def survivors_kept(outcome: Outcome[list[Kept]]) -> Reply:
    left = [one.army for one in outcome.report if not one.army.is_empty]
    text = lines(*map(_kept, outcome.report), *map(_how_to_field, left[:1]))
    return Reply(text, controls=_undo(outcome), private=True)


def _kept(kept: Kept) -> str:
    losses = [
        plain(one.name) if one.individual else plain(counted(one.lost, one.name))
        for one in kept.returning
        if one.lost
    ]
    lost = f"It lost {first_few(losses, MOST_OF_AN_ARMY) or 'nobody'}"
    if kept.army.is_empty:
        return lines(f"{bold(plain(kept.army.name))} is wiped out, and no longer saved", lost)
    was = small(f"It was {_roll_call(kept.replaced)}") if kept.replaced else ""
    return lines(f"Kept {_in_brief(kept.army)}", when(kept.returning, lost), was)


def army_shown(outcome: Outcome[Army | None]) -> Reply:
    table = outcome.table
    if army := outcome.report:
        return Reply(lines(_in_full(army, table.settings), _how_to_field(army)), private=True)
    if not table.armies:
        return Reply(f"This table has no armies. Save one with {code(EXAMPLE)}", private=True)
    room = small(f"{len(table.armies)} of {limits.ARMIES} armies")
    names = listed((one.name for one in table.armies), MOST_ARMIES_NAMED)
    return Reply(lines(*map(_in_brief, table.armies), room), lines(names, room), private=True)


def army_deleted(outcome: Outcome[Army]) -> Reply:
    text = f"Deleted {_in_brief(outcome.report)}"
    return Reply(text, controls=_undo(outcome), private=True)


def _in_brief(army: Army) -> str:
    return f"{bold(plain(army.name))}: {_roll_call(army)}"


def _roll_call(army: Army) -> str:
    names = [so_many(one.count, one) for one in army.companies]
    return first_few([*names, *(plain(one.foe.name) for one in army.champions)], MOST_OF_AN_ARMY)


def _in_full(army: Army, settings: Settings) -> str:
    return lines(
        bold(plain(army.name)),
        *(_company(one, settings) for one in army.companies),
        *(champion_figures(one.foe, one.spells, settings) for one in army.champions),
    )


def _company(company: Company, settings: Settings) -> str:
    points = first_few([str(hp) for hp in company.hit_points], MOST_HIT_POINTS)
    figures = small(
        creature_figures(company.creature, settings),
        when(company.bonus, f"{company.bonus:+} to hit"),
        when(company.weapon, f"{company.weapon} weapons"),
        when(points, f"{points} hp"),
    )
    return lines(so_many(company.count, company), figures, power_details(company.creature))


def _how_to_field(army: Army) -> str:
    return small(f"Field it by name: {code(f'/battle start attackers:{army.name}')}")
