"""`/strike` and `/skirmish`: the dice, how a skirmish stands, and its buttons."""

from collections.abc import Container, Iterator, Sequence

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands
from msgspec.structs import replace

from bot.client import Bot, Interaction
from bot.game.casting import Casting
from bot.game.foe import Foe, by_kind
from bot.game.roster import Ended
from bot.game.settings import Settings
from bot.game.skirmish import Action, Edge, Order
from bot.game.skirmish.rounds import (
    SKIRMISH,
    Resolved,
    foes_in,
    has_acted,
    skirmish_of,
    skirmish_winner,
    spell_order,
    yet_to_declare,
)
from bot.game.skirmish.strike import Strike, StrikeResult, score_of
from bot.game.spells import has_a_spell_left
from bot.game.table import Table
from bot.game.turning import may_turn
from bot.game.words import counted, grouped
from bot.rules import skirmish as rules
from bot.rules import suggestions
from bot.rules.foes import Arrival
from bot.rules.magic import Turned
from bot.rules.skirmish import Declared, Struck
from bot.store.tables import Change
from bot.tables.scene import Outcome, RollOptions
from bot.ui.controls import Button, Control, Menu, Stamp
from bot.ui.reply import Panel, Reply
from bot.ui.text import (
    bold,
    dotted,
    lines,
    listed,
    panel,
    plain,
    pool,
    small,
    struck_out,
    term,
    when,
)
from cogs.common.answer import (
    TROOPS,
    AttackCount,
    Note,
    Score,
    answer,
    on,
    options,
    roll_options,
    suggest,
)
from cogs.common.board import (
    ENDINGS,
    aftermath_lines,
    announced,
    final_board,
    mentions,
    sides,
    sides_after_blows,
    sides_in_brief,
    spoils,
    target_choices,
    time_lines,
    undo_button,
    whom_to_ping,
)
from cogs.common.figures import crowd, effects_on, last_change
from cogs.common.spells import OfferSpells, TurnUndead, cast_lines, first_targets, result_lines
from cogs.common.wounds import (
    SMALLEST_CROWD,
    left_with,
    morale_lines,
    power_lines,
    reminders,
    toll,
    wound_lines,
)


class Declare(Control, frozen=True, tag="declare"):
    pressed: Stamp
    action: Action


class BindWounds(Control, frozen=True, tag="skirmish-bind"):
    pressed: Stamp


class AimBlow(Control, frozen=True, tag="skirmish-target"):
    pressed: Stamp
    target: str


class Resolve(Control, frozen=True, tag="resolve"):
    pressed: Stamp


class EndSkirmish(Control, frozen=True, tag="skirmish-end"):
    pressed: Stamp


MOST_TARGETS_NAMED = 6
MOST_NAMED_AS_WAITING = 2
MOST_IN_FULL = 6
# In a round longer than this, nobody will look for their hit points beside the blows.
MOST_READ = 1500


class SkirmishCommands(commands.Cog):
    skirmish = app_commands.Group(name="skirmish", description="A fight in single-roll rounds")

    @app_commands.command()
    @roll_options
    @app_commands.autocomplete(
        target=suggest(suggestions.foes, suggestions.groups, suggestions.characters),
        character=suggest(suggestions.characters, suggestions.groups, suggestions.foes),
    )
    async def strike(
        self,
        interaction: Interaction,
        score: Score | None = None,
        armour: Range[int, 0, 20] | None = None,
        damage: str | None = None,
        target: str | None = None,
        action: Action = "melee",
        attacks: AttackCount | None = None,
        edge: Edge | None = None,
        character: str | None = None,
        note: Note | None = None,
        secret: bool = False,
        faces: str | None = None,
    ) -> None:
        """One d20 for hit and damage. In a skirmish, this declares your action

        Args:
            score: The ability score to roll at or under. Default: your character's
            armour: Leather 2, chain 4, plate 6, and 1 more for a shield. Default: the target's
            damage: Dice such as 1d8+1, which become a fixed amount, or that amount itself
            target: A foe or party member. A spell may have several, and heals an ally
            action: Default: melee
            attacks: How many dice
            edge: Roll two dice, and keep the better or the worse
            character: Default: your own. The GM may name foes
        """
        await answer(interaction, strike, rules.strike, **options(locals()))

    @skirmish.command()
    @app_commands.autocomplete(foes=TROOPS)
    async def start(self, interaction: Interaction, foes: str | None = None) -> None:
        """Start a skirmish between the party and the foes

        Args:
            foes: Troops to add first, such as 12 goblins and 1 ogre
        """
        await answer(interaction, started, rules.start, foes=foes)

    @skirmish.command()
    async def resolve(self, interaction: Interaction, faces: str | None = None) -> None:
        """Throw everyone's d20, and settle the round

        Args:
            faces: Real dice: the party in the order added, then the foes in the order added
        """
        await answer(interaction, resolved, rules.resolve, RollOptions(faces=faces))

    @skirmish.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the skirmish, its orders, and who has yet to declare"""
        await answer(interaction, shown, rules.show)

    @skirmish.command()
    async def end(self, interaction: Interaction) -> None:
        """End the skirmish, and take the defeated foes off the table"""
        await answer(interaction, ended, rules.end)


def strike(outcome: Outcome[Struck | Declared]) -> Reply:
    if isinstance(report := outcome.report, Declared):
        pings, who = gm_if_awaited(outcome), listed(one.name for one in report.who)
        text = lines(f"{who} declared {_order(report.order)}", status(outcome.table, pings))
        return Reply(text, controls=buttons(outcome), pings=pings)
    told = (f"🎲 {strike_line(one, secret=outcome.throw.secret)}" for one in report.strikes)
    # Those whom a blow felled are told on its own line.
    left = [one for one in report.wounds if one.target.is_up or one.powers or not one.applied]
    fallen = [one for one in report.wounds if one not in left]
    footer = how_damage_came(report.strikes, outcome.table.settings)
    effects = effects_on(one.who for one in report.strikes)
    text = lines(*told, wound_lines(left), *reminders(fallen), footer, effects)
    return Reply(text, lines(dice_in_brief(report.strikes), wound_lines(report.wounds)))


def under_another(reply: Reply, outcome: Outcome[object]) -> Reply:
    """Under the reply to a command that is not the skirmish's own."""
    if isinstance(report := outcome.report, Casting):
        score = score_of(report.caster, spell_order(report), None, outcome.table.settings)
        chance = f"It works on a d20 of {score} or under ({5 * min(score, 20)}%)"
        reply = reply.framed(below=small(f"{chance}, unless a higher die hits the caster first"))
    is_an_order = isinstance(report, Casting | Turned)
    return with_state(reply, outcome, gm_if_awaited(outcome) if is_an_order else None)


def started(outcome: Outcome[Arrival | None]) -> Reply:
    hint = small(
        "Declare with a button, `/strike` or `/cast`, and then the GM presses Resolve. "
        "Anyone who has not declared strikes in melee"
    )

    def begun(arrived: str) -> Reply:
        reply = Reply(lines("⚔️ **A skirmish begins**", arrived))
        return with_state(reply, outcome, in_full=True).framed(below=hint)

    return announced(outcome.report, outcome.table, begun) if outcome.report else begun("")


def resolved(outcome: Outcome[Resolved]) -> Reply:
    played, table = outcome.report, outcome.table
    heading = small(bold(f"Round {played.round}"), how_to_read(table.settings))
    why = "first death" if skirmish_of(table).checked == 1 else "half down"
    others = lines(
        when(played.bound, f"Wounds bound: {crowd(played.bound)}"),
        small(when(played.others, f"No die: {listed(one.name for one in played.others)}")),
        morale_lines(played.morale, why) if played.morale else "",
        time_lines(played.passed),
    )
    crowds = _crowds(played.strikes, table.settings)
    wounds = [wound for one in played.strikes for wound in one.wounds]
    effects = effects_on(one.who for one in played.strikes)
    text = lines(
        heading, *_round(played.strikes, crowds, table), *reminders(wounds), others, effects
    )
    spells = (cast_lines(one.cast, brief=True) for one in played.strikes if one.cast)
    brief = lines(heading, dice_in_brief(played.strikes), *spells, others)
    hits = (hit for some in crowds.values() for one in some for hit in one.hits)
    told = {hit.target.name for hit in hits if hit.target}
    return with_state(Reply(text, brief), outcome, told=told if len(text) < MOST_READ else set())


def shown(outcome: Outcome[list[Change]]) -> Reply:
    orders = skirmish_of(outcome.table).orders
    standing = (one for one in outcome.table.party if one.may_act and one.name in orders)
    given = (small(f"{plain(one.name)}: {_order(orders[one.name])}") for one in standing)
    reply = with_state(Reply(""), outcome, pings=[], in_full=True)
    return replace(reply, text=lines(reply.text, *given)).framed(below=last_change(outcome.report))


def ended(outcome: Outcome[Ended]) -> Reply:
    skirmish, foes = skirmish_of(outcome.report.table), foes_in(outcome.report.table)
    fought = when(skirmish.round > 1, f" after {counted(skirmish.round - 1, 'round')}")
    heading = lines(f"🏁 **The skirmish is over**{fought}", spoils(foes, skirmish.ending))
    return final_board(outcome, heading, foes, skirmish.down_before)


def _order(order: Order) -> str:
    figures = [
        f"score {order.score}" if order.score else "",
        "" if order.armour is None else f"armour {order.armour}",
        "/".join(map(str, order.damage or ())),
        counted(order.attacks, "attack") if order.attacks else "",
        order.edge or "",
    ]
    aimed = first_targets(order.spell.row, order.targets) if order.spell else order.targets
    at = when(aimed, f" at {listed(aimed, MOST_TARGETS_NAMED)}")
    return dotted(f"{bold(order.words)}{at}", *figures)


def with_state(
    reply: Reply,
    outcome: Outcome[object],
    pings: list[int] | None = None,
    *,
    in_full: bool = False,
    told: Container[str] = (),
) -> Reply:
    """The board leaves out those already `told` of. By default it pings whoever is awaited."""
    table = outcome.table
    if (skirmish := table.skirmish) is None:
        return reply
    pings = awaited(outcome) if pings is None else pings
    foes, gone, below = foes_in(table), skirmish.down_before, status(table, pings)
    if in_full:
        board = sides(table, foes, gone)
    else:
        board = sides_after_blows(table, foes, gone, told, reply.text)
    after = lines(*map(aftermath_lines, outcome.played_on.get(SKIRMISH, ())))
    reply = reply.continued(
        lines(panel(board, below), after),
        lines(panel(sides_in_brief(table, foes, gone), below), after),
    )
    return replace(reply, controls=buttons(outcome), pings=pings, shows_fight=True)


def awaited(outcome: Outcome[object]) -> list[int]:
    table = outcome.table
    return [] if skirmish_winner(table) else whom_to_ping(outcome, yet_to_declare(table))


def gm_if_awaited(outcome: Outcome[object]) -> list[int]:
    """After a declaration only the GM is pinged. The players were pinged as the round began."""
    return [user for user in awaited(outcome) if user == outcome.table.gm]


def status(table: Table, pings: list[int]) -> str:
    skirmish = skirmish_of(table)
    if winner := skirmish_winner(table):
        return lines(f"🏁 {bold(ENDINGS[winner])}", spoils(foes_in(table), skirmish.ending))
    waiting = [one.name for one in yet_to_declare(table)]
    orders = f"yet to declare: {listed(waiting)}" if waiting else "all have orders"
    if len(waiting) == sum(one.may_act for one in table.party) > MOST_NAMED_AS_WAITING:
        orders = "all are yet to declare"
    return lines(dotted(f"Round {skirmish.round}", orders), mentions(pings))


def buttons(outcome: Outcome[object]) -> list[Button | Menu]:
    """Three rows: the usual actions, the targets, and the GM's with the rarer actions."""
    table, stamps = outcome.table, outcome.stamps
    undo, stamp = undo_button(stamps, row=1), stamps.of(SKIRMISH)
    if skirmish_winner(table):
        return [Button("End", EndSkirmish(stamp), "primary", 1), undo]
    able = [one for one in table.party if one.may_act and not has_acted(table, one)]
    may_cast = any(has_a_spell_left(one, table.settings.edition) for one in able)
    offered: list[tuple[str, Control, int, bool]] = [
        ("Melee", Declare(stamp, "melee"), 0, True),
        ("Missile", Declare(stamp, "missile"), 0, True),
        ("Spell", OfferSpells(stamp, 0), 0, may_cast),
        ("Other", Declare(stamp, "other"), 0, True),
        ("Turn undead", TurnUndead(stamp), 1, any(may_turn(one, table) for one in able)),
        ("Bind", BindWounds(stamp), 1, any(one.dying for one in table.party)),
    ]
    actions = [Button(label, press, "success", row) for label, press, row, fits in offered if fits]
    targets = [(label, AimBlow(stamp, name)) for name, label in target_choices(table.foes)]
    menu = [Menu("Target", targets)] if targets[1:] else []
    return [Button("Resolve", Resolve(stamp), "primary", 1), undo, *actions, *menu]


MOST_GUARDS_TOLD = 3
_LOST = {
    "down": "dropped before acting",
    "dead": "dropped before acting",
    "spoiled": "hit first, so the spell is spoiled",
    "no target": "nobody left to strike",
}
_DAMAGE_RULES = {
    "add": "plus 1 for each point over 10",
    "multiply": "times the points over 10",
    "flat": "and nothing more",
}


def how_to_read(settings: Settings) -> str:
    guard = "armour" if settings.strike_defence == "armour" else "dodge"
    rule = {"add": ", +1 a point over 10", "multiply": " × the points over 10", "flat": ""}
    return f"Hit: d20 ≤ score, over {guard}. Damage: the weapon's{rule[settings.strike_damage]}"


def _crowds(strikes: Sequence[Strike], settings: Settings) -> dict[str, list[Strike]]:
    """The blows of each kind of foe that has enough strikers to be told in one line."""
    blows = (one for one in strikes if _is_simple(one, settings))
    kinds = grouped(blows, lambda one: one.who.kind if isinstance(one.who, Foe) else "")
    return {kind: some for kind, some in kinds.items() if kind and _heads(some) >= SMALLEST_CROWD}


def _is_simple(strike: Strike, settings: Settings) -> bool:
    """A blow with one die. An edge has two, and so does a table that plays with dodging."""
    return strike.order.stands and not strike.order.edge and settings.strike_defence == "armour"


def _heads(strikes: Sequence[Strike]) -> int:
    return len({one.who.name for one in strikes if one.who})


def _round(
    strikes: Sequence[Strike], crowds: dict[str, list[Strike]], table: Table
) -> Iterator[str]:
    """From the highest die. A crowd is told at its first hit, or last if it has none."""
    crowded = {id(one): kind for kind, some in crowds.items() for one in some}
    foes, untold = foes_in(table), dict(crowds)
    is_busy, by_number = max(len(strikes), len(foes)) > MOST_IN_FULL, len(by_kind(foes)) == 1
    for one in strikes:
        if (kind := crowded.get(id(one))) is None:
            is_short = is_busy and _is_simple(one, table.settings)
            line = _short_line(one, by_number=by_number) if is_short else strike_line(one)
            yield lines(line, _powers(one), panel(result_lines(one.cast)) if one.cast else "")
        elif one.hits and kind in untold:
            yield _crowd_line(kind, untold.pop(kind), table)
    yield from (_crowd_line(kind, some, table) for kind, some in untold.items())


def _powers(strike: Strike) -> str:
    """The saves that it called for, and what came of them."""
    if not (wounds := [one for one in strike.wounds if one.powers]):
        return ""
    stricken = [one for one in wounds if any(effect.outcome for effect in one.powers)]
    return lines(*map(power_lines, wounds), toll(stricken))


def _short_line(strike: Strike, *, by_number: bool) -> str:
    """For a round of many dice. Where the foes are of one kind, a number says who was hit."""
    verdict = _best_verdict(strike)
    die = bold(strike.die) if verdict in ("Hit", "Blocked") else struck_out(strike.die)
    start = f"{die} {plain(strike.who.name if strike.who else '')} (≤{strike.score}) →"
    if strike.lost or (result := strike.results[0]).image or not (target := result.target):
        return f"{start} {_no_blow(strike)}"
    if verdict != "Hit":
        armour = when(verdict == "Blocked", f" by armour {result.guard.blocks}")
        return f"{start} {bold(verdict)}{armour}"
    name = plain(target.name)
    if by_number and isinstance(target, Foe) and target.name != target.kind:
        name = f"#{target.number}"
    left = (left_with(one.target) for one in strike.wounds if one.damage and not one.powers)
    return dotted(f"{start} **Hit** {name} = **{_taken(result)}**", *left)


def _taken(result: StrikeResult) -> int:
    return result.amount if result.taken is None else result.taken


def _no_blow(strike: Strike) -> str:
    if not strike.lost:
        return "a mirror image"
    return _LOST.get(strike.lost, f"{strike.lost} before acting")


def _crowd_line(kind: str, strikes: Sequence[Strike], table: Table) -> str:
    """A crowd's dice: one line for all that failed, and one for each target that was hit."""

    def outcome(one: Strike) -> str:
        if one.lost or one.results[0].image:
            return "fell first" if one.lost in ("down", "dead") else _no_blow(one)
        return bold(_best_verdict(one))

    def landed(name: str, some: list[Strike]) -> str:
        damage, left = sum(_taken(one.hits[0]) for one in some), left_with(table.by_name()[name])
        dice = bold(pool(one.die for one in some))
        return dotted(f"{dice} → **Hit** {plain(name)} = **{damage}**", left)

    alike = grouped(strikes, outcome)
    hits = grouped(
        alike.pop("**Hit**", ()), lambda one: one.hits[0].target and one.hits[0].target.name
    )
    scores = "/".join(map(str, sorted({one.score for one in strikes})))
    failed = (f"{what} {struck_out(pool(one.die for one in some))}" for what, some in alike.items())
    told = (landed(name, some) for name, some in hits.items() if name)
    heading = f"{plain(counted(_heads(strikes), kind))} (≤{scores})"
    return lines(small(heading, *failed), *told, *map(_powers, strikes))


def strike_line(strike: Strike, *, secret: bool = False) -> str:
    """A secret strike fells nobody, and must not tell who would have fallen."""
    hits = strike.hits
    blocks = [result for result in strike.results if result.verdict == "blocked"]
    start = _die(strike, counts=bool(hits or blocks))
    blocked = f"**Blocked** by {', '.join(map(_guard, blocks))}" if blocks else ""
    if strike.lost or any(result.image for result in strike.results):
        return f"{start} → {_no_blow(strike)}"
    if not hits:
        fails = when(strike.order.spell, f"{strike.order.words} fails")
        return f"{start} → {dotted(blocked or '**Miss**', fails)}"
    text = f"{start} → **Hit**"
    if strike.order.spell:
        return f"{text} · the spell works: {bold(strike.order.words)}"
    if strike.order.action == "spell":
        is_bare = strike.base is None and not strike.order.targets
        text += " · the spell works" + when(is_bare, ", as the GM rules")
    if harms := [result for result in hits if not result.heals]:
        text += _dealt(harms) + when(not secret, _felled(harms, strike))
    if heals := [result for result in hits if result.heals]:
        text += _dealt(heals)
    return dotted(text, blocked)


def _die(strike: Strike, *, counts: bool) -> str:
    die = bold(strike.die) if counts else struck_out(strike.die)
    other = "" if strike.discarded is None else f" {struck_out(strike.discarded)}"
    name = f" {plain(strike.who.name)}" if strike.who else ""
    return f"{die}{other}{name} ({_asked(strike)})"


def _asked(strike: Strike) -> str:
    """What the die had to be, in words that agree with what became of it."""
    score = strike.score + max((result.guard.exposed for result in strike.results), default=0)
    if any(hit.sure for hit in strike.hits):
        return "cannot miss"
    if strike.hits and strike.die > score:
        return "natural 20"
    if strike.die == score:
        return f"exactly {score}"
    return f"{'under' if strike.die < score else 'over'} {score}"


def _guard(result: StrikeResult) -> str:
    whose = f"{plain(result.target.name)}'s " if result.target else ""
    return f"{whose}{result.guard.by} {result.guard.blocks}"


def _dealt(hits: list[StrikeResult]) -> str:
    """Only a spell has several targets, and it does the same to each."""
    first = hits[0]
    names = ", ".join(plain(result.target.name) for result in hits if result.target)
    if first.base is None or first.taken == 0:
        return when(names, f" on {names}") + when(first.taken == 0, ", to no effect")
    working = _working(first)
    sum_of = "" if working == str(first.base) else f" · {working}"
    what = "hp" if first.heals else "damage"
    each = " each" if len(hits) > 1 else ""
    return f"{sum_of} = **{first.amount}** {what}{each}" + (f" to {names}" if names else "")


def _felled(hits: list[StrikeResult], strike: Strike) -> str:
    """Those whom the damage felled. Any whom a power kills are told with that power."""
    fatal = [one for one in strike.wounds if not (one.target.is_up or one.powers)]
    down = [one.target.name for one in fatal]
    fate = bold("dead" if fatal and all(one.target.status == "dead" for one in fatal) else "down")
    if len(down) == len(hits) == 1 and fatal[0].damage > hits[0].amount:
        return f", {fate} from the {strike.die}s together"
    if len(down) == len(hits):
        return f", all {fate}" if len(down) > 1 else f", {fate}"
    return f" · {fate}: {', '.join(map(plain, down))}" if down else ""


def _working(result: StrikeResult) -> str:
    steps = [f"{result.base}{term(result.plus)}" + when(result.times > 1, f" × {result.times}")]
    if result.critical:
        steps.append("doubled by a critical")
    if result.soak_die is not None:
        how = "halved by" if result.soaked else "through"
        steps.append(f"{how} armour {result.guard.soaks} (🎲 {result.soak_die})")
    return ", ".join(steps)


def how_damage_came(strikes: Sequence[Strike], settings: Settings) -> str:
    bases = dict.fromkeys(str(strike.base) for strike in strikes if strike.base is not None)
    rule = _DAMAGE_RULES[settings.strike_damage]
    guards = dict.fromkeys(
        f"blocked at or under {result.guard.blocks}"
        for strike in strikes
        for result in strike.results
        if result.guard.blocks
    )
    exposed = max((result.guard.exposed for one in strikes for result in one.results), default=0)
    return small(
        when(bases, f"base damage {'/'.join(bases)}, {rule}"),
        *list(guards)[:MOST_GUARDS_TOLD],
        when(exposed, f"the target's poor Dexterity raised the score by {exposed}"),
    )


def dice_in_brief(strikes: Sequence[Strike]) -> str:
    """Every die, by what became of it, for a throw too large to tell line by line."""
    rows: dict[str, list[int]] = {
        label: [] for label in ("Hit", "Blocked", "Miss", "Lost", "Not kept", "Armour")
    }
    for strike in strikes:
        rows[_best_verdict(strike)].append(strike.die)
        if strike.discarded is not None:
            rows["Not kept"].append(strike.discarded)
        rows["Armour"] += [result.soak_die for result in strike.results if result.soak_die]
    return lines(*(f"**{label}** 🎲 {pool(dice)}" for label, dice in rows.items() if dice))


def _best_verdict(strike: Strike) -> str:
    verdicts = {result.verdict.capitalize() for result in strike.results}
    return next((one for one in ("Hit", "Blocked", "Miss") if one in verdicts), "Lost")


async def setup(bot: Bot) -> None:
    bot.panels[SKIRMISH] = Panel(under_another, "That decides the skirmish.")
    await bot.add_cog(SkirmishCommands())
    on(bot, Declare, strike, rules.declare)
    on(bot, BindWounds, strike, rules.bind)
    on(bot, AimBlow, strike, rules.choose_target)
    on(bot, Resolve, resolved, rules.resolve)
    on(bot, EndSkirmish, ended, rules.end)
