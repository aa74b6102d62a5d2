"""A battle as it stands, with its buttons, below whatever a reply has to tell."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from bot.game.battle import ENEMY, SIDES, Battle, Force, Orders, Side, survivors
from bot.game.battle.field import Field, ForceInPlay, HeroInPlay, battle_of, field_of
from bot.game.battle.muster import BATTLE
from bot.game.battle.orders import enemy_of
from bot.game.battle.play import open_actions
from bot.game.editions import monster_thac0
from bot.game.kind import Until
from bot.game.spells import IN_BATTLE
from bot.game.table import Table
from bot.game.words import counted
from bot.rules.battle import Offer
from bot.rules.muster import spells_in_words
from bot.store.tables import Stamps
from bot.tables.scene import Outcome
from bot.tables.seat import Story
from bot.ui.canvas import legible
from bot.ui.controls import MOST_OPTIONS, Button, Control, Menu, Stamp
from bot.ui.reply import Picture, Reply
from bot.ui.text import bar, bold, code, dotted, lines, listed, panel, plain, small, spaced, when
from cogs.battle.pictures import Badge, Line, draw_strength
from cogs.battle.story import round_heading, tell
from cogs.common.board import undo_button
from cogs.common.figures import armour, attack_figure, creature_figures, state_of


class Play(Control, frozen=True, tag="play"):
    pressed: Stamp
    until: Until


class Act(Control, frozen=True, tag="act"):
    pressed: Stamp
    action: Offer
    name: str


class Aim(Control, frozen=True, tag="battle-aim"):
    pressed: Stamp
    target: str


class RallyForce(Control, frozen=True, tag="rally"):
    pressed: Stamp
    place: Annotated[int, Meta(ge=0)]


class KeepSurvivors(Control, frozen=True, tag="survivors"):
    pressed: Stamp


class ShowChampions(Control, frozen=True, tag="champions"):
    pass


class AskOdds(Control, frozen=True, tag="odds"):
    pass


MOST_CHARACTERS = 3000
SHORT_NAME = 12
MOST_WINNERS_NAMED = 4
# In place of a bar, which would give its hit points away.
CHAMPION = "`-champion-`"

# Each shows less than the one before: every force's figures, then notes and spells, then neither.
Detail = Literal["figures", "notes", "short names"]


def standings(field: Field, table: Table, *, closing: bool = False) -> str:
    """With as much detail as fits."""
    text = _board("notes", field, table, closing=closing)
    is_too_long = len(text) > MOST_CHARACTERS
    return _board("short names", field, table, closing=closing) if is_too_long else text


def _board(detail: Detail, field: Field, table: Table, *, closing: bool = False) -> str:
    closing, first = closing or field.up is None, None if field.together else field.first
    heading = _result(field, battle_of(table)) if closing else round_heading(field.round, first)
    return panel(heading, *(_side(side, field, table, detail, closing=closing) for side in SIDES))


def force_figures(force: Force, table: Table) -> str:
    creature, rule, settings = force.creature, battle_of(table).options.to_hit, table.settings
    thac0 = monster_thac0(creature, rule, settings.edition)
    by_rule = monster_thac0(replace(creature, thac0=None), rule, settings.edition)
    as_typed = f"as typed, where the {rule} rule gives {attack_figure(by_rule, settings)}"
    return dotted(
        creature_figures(replace(creature, ac=force.ac), settings, thac0),
        when(force.bonus, f"{force.bonus:+} to hit"),
        when(force.weapon, f"{force.weapon} weapons"),
        when(thac0 != by_rule, as_typed),
        f"<@{force.player}>" if force.player else "",
    )


def orders_of(orders: Orders, field: Field) -> str:
    """A target who is out of the fight is not shown, though the order applies if they return."""
    target = orders.target if orders.target and field.actor(orders.target).stands else None
    return dotted(
        when(orders.hold, "hold"),
        f"against {plain(target)}" if target else "",
        f"{orders.count:,} at most" if orders.count else "",
        when(orders.cover, f"cover {orders.cover}"),
        when(orders.behind, "behind"),
    )


def frontage_of(field: Field, side: Side) -> str:
    return f"frontage {field.frontage[side]:,}" if side in field.frontage else ""


def _result(field: Field, battle: Battle) -> str:
    rounds = battle.rounds_played
    length = f"after {counted(rounds, 'round')}" if rounds else "before the first blow"
    if field.up:
        return f"🏁 **The battle is called off** {length}"
    if field.contested:
        return lines(
            f"🏁 **Neither side can harm the other**, so it ends {length}",
            small(f"Better weapons would reopen it: {code('/battle adjust weapon:magic')}"),
        )
    if field.winner is None:
        return f"🏁 **Nobody holds the field** {length}"
    winners = listed((one.name for one in field.standing(field.winner)), MOST_WINNERS_NAMED)
    return f"🏁 **The {field.winner} win** {length}: {winners}"


def _side(side: Side, field: Field, table: Table, detail: Detail, *, closing: bool) -> str:
    frontage = when(not closing, frontage_of(field, side))
    rows = [small(side.capitalize() + when(closing, " at the end"), frontage)]
    heroes = (one for one in field.heroes.values() if one.side == side and one.status != "left")
    rows += (_hero(hero, field, detail, closing=closing) for hero in heroes)
    for force in battle_of(table).forces:
        if force.side == side:
            rows.append(_closing_tally(force, detail) if closing else _force(force, field, detail))
            if detail == "figures":
                rows.append(small(force_figures(force, table)))
    return lines(*rows)


def _name(name: str, detail: Detail) -> str:
    """A short name keeps its end, which may be all that tells two apart."""
    if detail == "short names" and len(name) > SHORT_NAME:
        name = f"{name[: SHORT_NAME - 4]}…{name[-3:]}"
    return plain(name)


def _force(force: Force, field: Field, detail: Detail) -> str:
    strength = bar(force.standing, force.fielded)
    name = _name(force.noun(force.count), detail)
    is_owed = force.falling and field.forces[force.name] in field.waiting()
    owed = f"strikes with {force.count + force.falling:,}" if is_owed else ""
    if force.status != "standing":
        gone = spaced(when(force.count, f"{force.count:,}"), name)
        return dotted(f"{strength} ~~{gone}~~ {force.status}", owed)
    notes = dotted(
        owed,
        f"{force.blessed:,} blessed" if force.blessed else "",
        f"{force.fled:,} fled" if force.fled else "",
    )
    return dotted(f"{strength} **{force.count:,}** {name}", when(detail != "short names", notes))


def _closing_tally(force: Force, detail: Detail) -> str:
    """Those who fled may come back, so only the dead are lost."""
    strength = bar(force.standing, force.fielded)
    name = _name(force.noun(force.standing), detail)
    tally = small(
        f"{force.dead:,} dead",
        f"{force.all_fled:,} fled",
        when(force.status == "removed", f"{force.count:,} removed"),
        f"{round(100 * force.dead / force.fielded)}% lost",
    )
    return lines(f"{strength} **{force.standing:,}** {name}", tally)


def _hero(hero: HeroInPlay, field: Field, detail: Detail, *, closing: bool) -> str:
    one, in_detail = hero.combatant, hero.stands and not closing and detail != "short names"
    notes = small(
        when(hero.status == "withdrawn", "withdrawn"),
        one.absence or "",
        when(hero.is_champion and detail == "figures", armour(one.armour_class(), field.settings)),
        when(in_detail and not hero.is_champion, spells_in_words(hero.spells)),
        when(in_detail, ", ".join(plain(effect.name) for effect in one.effects)),
        when(hero.falling and hero in field.waiting(), "still strikes this round"),
    )
    mark = CHAMPION if hero.is_champion else bar(max(0, hero.hp), hero.max_hp)
    return lines(f"{mark} {_name(hero.name, detail)} {state_of(one)}", notes)


def strength_picture(table: Table) -> Picture:
    battle, names = battle_of(table), drawn_names(battle_of(table))
    lines = [replace(line, name=names[line.name]) for line in _lines(battle)]
    heroes = [hero for hero in field_of(table).heroes.values() if hero.status != "left"]
    badges = [_badge(hero, names[hero.name]) for hero in heroes]
    ends = [f"{one.name} from {one.fielded:,} to {one.standing:,}" for one in battle.forces]
    ends += [f"{hero.name} {badge.state}" for hero, badge in zip(heroes, badges, strict=True)]
    first_round = battle.round - max(1, len(battle.strengths)) if battle.rounds_played else None
    return Picture(
        partial(draw_strength, lines, first_round, badges),
        f"Strength round by round: {'; '.join(ends)}",
    )


def strength_by_round(battle: Battle) -> str:
    def counts(line: Line) -> str:
        course = " → ".join("–" if count is None else str(count) for count in line.counts)
        return spaced(plain(line.name), course, when(line.fled, f"({line.fled} fled)"))

    rows = ["Round by round", *map(counts, _lines(battle))]
    return when(battle.forces, panel(*map(small, rows)))


def drawn_names(battle: Battle) -> dict[str, str]:
    """A name that the font lacks is drawn as its side and its place there."""
    places, names = Counter[Side](), {}
    for actor in battle.actors:
        places[actor.side] += 1
        names[actor.name] = legible(actor.name, f"{actor.side} {places[actor.side]}")
    return names


def _badge(hero: HeroInPlay, name: str) -> Badge:
    one = hero.combatant
    if hero.is_champion:
        return Badge(name, hero.side, one.condition, None)
    state = f"{one.hp}/{one.max_hp} hp" if one.may_act else one.condition
    return Badge(name, hero.side, state, max(0, one.hp) / one.max_hp)


def _lines(battle: Battle) -> list[Line]:
    """A force has no count for the rounds before it joined, and an unplayed round has no row."""
    now = tuple(force.standing for force in battle.forces)
    starts = battle.strengths or (now,)
    rows = [*(starts if battle.is_mid_round or len(starts) == 1 else starts[:-1]), now]
    is_whole = len(battle.strengths) == battle.round
    lines = []
    for place, force in enumerate(battle.forces):
        counts = [row[place] if place < len(row) else None for row in rows]
        first = next(count for count in counts if count is not None)
        joined = max(0, force.fielded - first) if is_whole and counts[0] is not None else 0
        lines.append(Line(force.name, force.side, counts, joined, force.all_fled))
    return lines


MOST_RALLIES = 4


def controls(field: Field, battle: Battle, stamps: Stamps) -> Iterator[Button | Menu]:
    stamp = stamps.of(BATTLE)
    if up := field.up:
        for offer in _offers(field):
            yield Button(offer.capitalize(), Act(stamp, offer, up.name), "success")
        if isinstance(up, HeroInPlay):
            yield _targets(field, up, stamp)
        yield Button("Next", Play(stamp, "next"), "primary", row=1)
        yield Button("Play round", Play(stamp, "round"), row=1)
        yield Button("Odds", AskOdds(), row=1)
        yield undo_button(stamps, row=1)
    else:
        yield from closing_buttons(battle, stamps)
    yield from _rallies(battle, stamp)


def closing_buttons(battle: Battle, stamps: Stamps) -> Iterator[Button]:
    if survivors(battle):
        yield Button("Keep survivors", KeepSurvivors(stamps.of(BATTLE)), "primary", row=1)
    yield undo_button(stamps, row=1)


def _offers(field: Field) -> Sequence[Offer]:
    """What whoever is next may choose from. Next is all that the GM's own forces need."""
    if isinstance(up := field.up, HeroInPlay):
        # Everyone sees the buttons, and a champion's spells are the GM's secret.
        return [one for one in open_actions(field, up) if not (up.is_champion and one in IN_BATTLE)]
    return ("attack", "hold") if up and up.player else ()


def _targets(field: Field, hero: HeroInPlay, stamp: int) -> Menu:
    """Heroes come first, and so are never the ones that a full menu leaves out."""
    enemies = field.standing(ENEMY[hero.side])[:MOST_OPTIONS]
    options = [(one.name, Aim(stamp, one.name)) for one in enemies]
    return Menu("Target" + when(not hero.is_champion, f": {enemy_of(field, hero).name}"), options)


def _rallies(battle: Battle, stamp: int) -> Iterator[Button]:
    forces = enumerate(battle.forces)
    routed = [(place, one) for place, one in forces if one.all_fled and one.status != "removed"]
    for place, force in routed[-MOST_RALLIES:]:
        label = "Rally" if len(routed) == 1 else f"Rally {force.name}"
        yield Button(label, RallyForce(stamp, place), "danger", row=2)


LONGEST_STORY = 2000
LONGEST_BY_ROUND = 600


def with_state(
    reply: Reply, outcome: Outcome[object], *, detail: Detail | None = "notes", ping: bool = True
) -> Reply:
    """With no `detail` there is no board, unless the battle is decided, but only who is next."""
    table, field = outcome.table, field_of(outcome.table)
    if happened := outcome.played_on.get(BATTLE):
        reply = with_story(reply, tell(happened, table))
    due = (field.up.player or table.gm) if field.up and table.settings.ping and ping else None
    if detail == "figures":
        reply = _with_figures(reply, field, table)
    elif detail or happened or not field.up:
        reply = reply.framed(below=standings(field, table))
    reply = replace(
        reply.framed(below=_next(field, due)),
        controls=list(controls(field, battle_of(table), outcome.stamps)),
        # The GM is not pinged in the reply to their own press.
        pings=[due] if due and not due == table.gm == outcome.caller.user else [],
        shows_fight=True,
    )
    return reply if field.up else pictured(reply, table)


def with_story(reply: Reply, story: Story) -> Reply:
    reply = reply.continued(story.in_full, story.in_brief)
    return replace(reply, summed_up=reply.summed_up or len(reply.text) > LONGEST_STORY)


def pictured(reply: Reply, table: Table) -> Reply:
    """The figures behind the picture are in the text too, or else in the file with the rest."""
    by_round = strength_by_round(battle_of(table))
    return replace(
        reply.continued(by_round, ""),
        picture=strength_picture(table),
        summed_up=reply.summed_up or len(by_round) > LONGEST_BY_ROUND,
    )


def _with_figures(reply: Reply, field: Field, table: Table) -> Reply:
    """Figures that do not fit go in a file."""
    in_full = _board("figures", field, table)
    if len(in_full) <= MOST_CHARACTERS:
        return reply.framed(below=in_full)
    brief = lines(reply.text, standings(field, table), small("Too many to show their figures"))
    return replace(reply, text=lines(reply.text, in_full), brief=brief, summed_up=True)


def _next(field: Field, due: int | None) -> str:
    if (up := field.up) is None:
        return ""
    left = f"{field.ready(up):,} yet to attack" if isinstance(up, ForceInPlay) and up.sent else ""
    waits = f"waiting for <@{due}>" if due else when(up.player, "waiting for their player")
    aims = _aims(field, up) if isinstance(up, HeroInPlay) and not up.is_champion else []
    return panel(dotted(f"Next: {bold(plain(up.name))}", left, waits), *aims)


def _aims(field: Field, hero: HeroInPlay) -> list[str]:
    """Whom each of the hero's buttons is for."""
    actions = defaultdict[str, list[str]](list)
    for action, target in open_actions(field, hero).items():
        if action != "pass":
            actions[target.name].append(action.capitalize())
    return [small(f"{', '.join(some)} → {plain(target)}") for target, some in actions.items()]
