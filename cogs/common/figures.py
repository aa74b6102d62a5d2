"""How rolls, creatures and characters are written, wherever they appear."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil

from bot.dice.expression import Brackets, Expression, Negative, Operation, Pool, Roll, RolledPool
from bot.dice.source import MOST_DICE_SHOWN
from bot.game.character import characters_among
from bot.game.combatant import FRESH_POISON, Combatant
from bot.game.creature import (
    DRAIN,
    NO_TRAITS,
    PARALYSIS,
    POISON,
    Breath,
    Creature,
    Poison,
    Regeneration,
    Traits,
    worth,
)
from bot.game.editions import BX_PERILS, monster_saves
from bot.game.effects import DAY, FLEEING, HOUR, TURN, Duration, Effect
from bot.game.figures import Figures
from bot.game.foe import by_kind, foes_among, group_name
from bot.game.settings import Settings
from bot.game.table import BURNS_FOR
from bot.game.weapons import Damage, signed
from bot.game.words import counted, grouped, noun_for
from bot.parsing.figures import Adjustment
from bot.parsing.stat_blocks import Troops
from bot.store.tables import Change
from bot.ui.text import (
    bar,
    bold,
    capitalised,
    dotted,
    lines,
    listed,
    plain,
    pool,
    shortened,
    small,
    spaced,
    struck_out,
    when,
)

LONGEST_WORKING = 600
MOST_LAST_DICE = 500


def working(rolled: Roll) -> str:
    """The expression with each pool's dice in its place."""
    if isinstance(rolled.expression, Pool):
        return _pool(rolled.expression, rolled.pools[0])
    return _spelt_out(rolled.expression, iter(rolled.pools))


def damage_dice(rolled: Roll) -> str:
    """What stands before the `=` of a roll of damage."""
    return f"{rolled.expression} 🎲 {working(rolled)}" if rolled.pools else "Fixed"


def verdict(success: bool) -> str:
    return bold("Success" if success else "Failure")


def _spelt_out(expression: Expression, pools: Iterator[RolledPool]) -> str:
    match expression:
        case Pool():
            dice = _pool(expression, next(pools))
            return dice if dice.isdigit() else f"({dice})"
        case Operation(left, sign, right):
            return f"{_spelt_out(left, pools)} {sign} {_spelt_out(right, pools)}"
        case Negative(inner):
            return f"-{_spelt_out(inner, pools)}"
        case Brackets(inner):
            return f"({_spelt_out(inner, pools)})"
    return str(expression)


def _pool(dice: Pool, rolled: RolledPool) -> str:
    def shown(values: list[int]) -> str:
        if dice.count > MOST_DICE_SHOWN:
            return pool(values, tallied=True)
        if not dice.explodes:
            return " ".join(map(str, values))
        chains = (divmod(value, dice.sides) for value in values)
        return " ".join(f"{dice.sides}!+" * times + str(last) for times, last in chains)

    kept, dropped = shown(rolled.kept), struck_out(shown(rolled.dropped))
    return spaced(dropped, kept) if dice.keep_lowest else spaced(kept, dropped)


def adjustment_dice(adjustment: Adjustment) -> str:
    roll = adjustment.roll
    if roll is None or not roll.pools:
        return ""
    return f"{roll.expression} 🎲 {working(roll)[:LONGEST_WORKING]} = **{roll.total}**"


def last_change(entries: Sequence[Change]) -> str:
    """For `show`, in case the reply that had these dice never arrived."""
    for change in entries:
        if change.dice and not change.gm_only:
            return small(f"Last: {plain(change.summary)}", shortened(change.dice, MOST_LAST_DICE))
    return ""


def with_total(rolled: Roll) -> str:
    return f"{damage_dice(rolled)} = {bold(rolled.total)}"


MOST_DAMAGE_SPELT_OUT = 4

_IMMUNITIES = {
    "asleep": "sleep",
    "charmed": "charm",
    "poisoned": "poison",
    "paralysed": "paralysis",
}
MOST_BEARERS = 6
_SPECIALS = {
    "haste": "twice the attacks, and twice the speed",
    "striking": "+1d6 damage, and the weapon counts as magic",
    "invisibility": "foes pass over them, until they attack or cast",
    "silence": "they cannot cast",
    "missile ward": "ordinary missiles do not harm them",
    "evil ward": "enchanted creatures cannot touch them, unless they attack one",
}
_HALF_FROM = {"all": "whatever harms it", "silver": "silver"}
_RESISTANCES = {
    "immune": "immune to {}",
    "immune unless magical": "immune to {} that is not magical",
    "always saves": "always saves against magical {0}, and is immune to any other",
}


def details(creature: Creature, settings: Settings) -> str:
    """Small print to go under its figures."""
    return lines(power_details(creature), small(saves_and_worth(creature, settings)))


def power_details(creature: Creature) -> str:
    """Small print on its riders and powers. Nothing for a plain creature."""
    traits = creature.traits
    with_riders = when(any(traits.riders), ", ".join(attacks(creature)))
    return lines(*map(small, (with_riders, missiles(traits), *powers(traits))))


def damage_figure(creature: Creature) -> str:
    """`1d3/1d3/1d6`, or for a hydra `7 × 1d10`."""
    if all(one.is_nil for one in creature.attacks):
        return "no attack" if creature.is_harmless else "no damage"
    if len(creature.attacks) > MOST_DAMAGE_SPELT_OUT:
        return _runs(creature.attacks)
    return "/".join(map(str, creature.attacks))


def attacks(creature: Creature) -> list[str]:
    """`2 × claw 1d3 + paralysis`, for each run of like attacks."""
    each = (_attack(creature, index) for index in range(len(creature.attacks)))
    return [_times(len(list(run)), attack) for attack, run in groupby(each)]


def missiles(traits: Traits) -> str:
    return f"Missiles: {_runs(traits.missiles)}" if traits.missiles else ""


def powers(traits: Traits) -> list[str]:
    """A line for each."""
    immunities = ", ".join(plain(_IMMUNITIES.get(one, one)) for one in traits.immune_to)
    found = [
        *_terms_of_riders(traits),
        _breath(traits.breath) if traits.breath else "",
        _regeneration(traits.regeneration) if traits.regeneration else "",
        when(traits.harmed_only_by, f"harmed only by {' or '.join(traits.harmed_only_by)}"),
        *(_RESISTANCES[how].format(plain(element)) for element, how in traits.elements),
        *(f"half damage from {_HALF_FROM[one]}" for one in traits.half_from),
        when(traits.always_hit, "attacks on it always hit"),
        when(traits.to_be_hit, f"{traits.to_be_hit:+} to be hit"),
        when(traits.to_hit, f"{traits.to_hit:+} to hit ({traits.to_hit_only})"),
        when(traits.save_bonus, f"{traits.save_bonus:+} to saves"),
        when(traits.spell_save_bonus, f"{traits.spell_save_bonus:+} to saves against magic"),
        when(traits.hp_a_head, f"loses a head for each {traits.hp_a_head} damage"),
        when(traits.hug, f"hugs for {traits.hug} if both claws hit"),
        when(traits.initiative, f"always {traits.initiative} initiative"),
        when(traits.spells, f"spells: {', '.join(map(plain, traits.spells))}"),
        dotted(when(traits.undead, "undead"), when(immunities, f"immune to {immunities}")),
        when(traits.surprises_on > NO_TRAITS.surprises_on, f"surprises on 1-{traits.surprises_on}"),
        when(traits.reminders, f"for the GM to play: {', '.join(map(plain, traits.reminders))}"),
    ]
    return [capitalised(power) for power in found if power]


def saves_and_worth(creature: Creature, settings: Settings) -> str:
    saves = monster_saves(creature, settings.edition)
    five = " ".join(f"{peril[0].upper()}{saves[peril]}" for peril in BX_PERILS)
    stone = saves["petrification"]
    return dotted(
        spaced(f"SV {five}", when(stone != saves["paralysis"], f"Stone {stone}")),
        f"XP {worth(creature):,}",
    )


def _times(count: int, attack: object) -> str:
    return f"{count} × {attack}" if count > 1 else str(attack)


def _runs(damages: tuple[Damage, ...]) -> str:
    return "/".join(_times(len(list(run)), damage) for damage, run in groupby(damages))


def _attack(creature: Creature, index: int) -> str:
    names, damage = creature.traits.attack_names, creature.attacks[index]
    name = plain(names[index % len(names)]) if names else ""
    riders = " + ".join(map(plain, creature.traits.riders_of(index)))
    if damage.is_nil:
        return f"{name or 'hit'}: {riders or 'no damage'}"
    return spaced(name, str(damage), when(riders, f"+ {riders}"))


def _turns(turns: Damage) -> str:
    return f"{turns} turns" if turns.count else counted(turns.modifier, "turn")


def _terms_of_riders(traits: Traits) -> Iterator[str]:
    riders = {rider for riders in traits.riders for rider in riders}
    if PARALYSIS in riders:
        spared = when(traits.paralysis.spares_elves, ", not elves")
        yield f"paralysis: {_turns(traits.paralysis.turns)}{spared}"
    if POISON in riders:
        yield _poison(traits.poison)
    if DRAIN in riders:
        yield f"energy drain: {counted(traits.drains, 'level')}"


def _poison(poison: Poison) -> str:
    onset = f"in {_turns(poison.onset)}" if poison.onset else ""
    fate = spaced("die", onset) if poison.deadly else "be poisoned"
    return spaced("poison: save", signed(poison.modifier), "or", fate)


def _breath(breath: Breath) -> str:
    harm = f"save or be {breath.outcome}" if breath.outcome else breath.damage or "its hit points"
    terms = [
        str(harm),
        when(breath.single, "one target"),
        when(breath.uses, f"{breath.uses} a day"),
        when(breath.chance_in_six, f"{breath.chance_in_six} in 6"),
    ]
    return f"{spaced(plain(breath.element or ''), 'breath')}: {', '.join(filter(None, terms))}"


def _regeneration(regeneration: Regeneration) -> str:
    return (
        f"regenerates {regeneration.per_round} a round"
        + when(regeneration.delay, f" after {counted(regeneration.delay, 'round')}")
        + when(regeneration.returns, ", and rises again from 0")
    )


def armour(ac: int, settings: Settings) -> str:
    return f"AC {settings.shown_ac(ac)}"


def attack_figure(thac0: int, settings: Settings) -> str:
    return f"attack {settings.flip(thac0):+}" if settings.ascending else f"THAC0 {thac0}"


def creature_figures(
    creature: Creature, settings: Settings, thac0: int | None = None, *, with_ac: bool = True
) -> str:
    thac0 = creature.thac0 if thac0 is None else thac0
    return dotted(
        armour(creature.ac, settings) if with_ac else "",
        f"HD {creature.hd}",
        damage_figure(creature),
        "" if thac0 is None else attack_figure(thac0, settings),
        f"ML {creature.morale}" if creature.morale else "",
    )


def reading_notes(troops: Troops) -> str:
    """How a rolled count came out, and whatever was assumed or left out."""
    notes = [plain(note) for note in troops.notes]
    notes.append(when(troops.unused, f"Not used: {plain(', '.join(troops.unused))}"))
    if roll := troops.count_roll:
        notes.insert(0, f"{roll.expression} {plain(troops.name)}: {working(roll)} = {roll.total}")
    return lines(*map(small, notes))


def hit_points(hp: int, max_hp: int) -> str:
    return f"{bold(hp)}/{max_hp} hp"


def with_bar(one: Combatant) -> str:
    points = f"{bar(max(0, one.hp), one.max_hp)} {plain(one.name)} {hit_points(one.hp, one.max_hp)}"
    return dotted(points, when(one.side == "party", bold(" and ".join(afflictions(one)))))


def afflictions(one: Combatant) -> list[str]:
    """Someone can be poisoned as well as asleep or paralysed."""
    status = [] if one.status == one.well else [one.status]
    also_poisoned = one.is_poisoned and one.status != "poisoned"
    return status + ["poisoned"] * also_poisoned + ["dying"] * one.dying


def state_of(one: Combatant) -> str:
    """A foe's hit points are the GM's secret."""
    if one.side == "foes" or one.is_lifeless or not (one.is_up or one.hp or one.dying):
        return bold(one.condition)
    return dotted(
        when(not one.is_up, bold("down")),
        hit_points(one.hp, one.max_hp),
        *map(bold, afflictions(one)),
    )


def health(one: Combatant) -> str:
    has = one.is_up and (one.side == "party" or one.absence) and one.status != "petrified"
    return f"{plain(one.name)} {'has' if has else 'is'} {state_of(one)}"


def crowd(some: Sequence[Combatant]) -> str:
    """Characters by name, and foes by the head: `Brunn, 12 orcs`."""
    foes = map(group_name, by_kind(foes_among(some)).values())
    return listed([*(one.name for one in characters_among(some)), *foes])


def effects_on(some: Iterable[Combatant | Figures | None], timers: Iterable[Effect] = ()) -> str:
    """Small print: `bless: Brunn, Pip`. Those that are told in another way are left out."""
    borne = [
        (effect.name + when(effect.images, f" ×{effect.images}"), one.name)
        for one in some
        if one and one.effects
        for effect in one.effects
        if not effect.status and effect.name not in (FRESH_POISON.name, FLEEING.name)
    ]
    told = (
        f"{plain(name)}: {listed(dict.fromkeys(bearer for _, bearer in each), MOST_BEARERS)}"
        for name, each in grouped(borne, lambda pair: pair[0]).items()
    )
    return small(*told, *(plain(one.name) for one in timers if one.name not in BURNS_FOR))


def modifiers_of(effect: Effect) -> str:
    figures = {
        "to hit": effect.to_hit,
        "damage": effect.damage,
        "AC": effect.ac,
        "saves": effect.saves,
        "morale": effect.morale,
    }
    return dotted(
        *(f"{amount:+} {what}" for what, amount in figures.items() if amount),
        when(effect.status == "helpless", "helpless"),
        when(effect.armour, "armour as chain, and as plate and shield against missiles"),
        when(effect.resists, f"+2 saves and less damage from {plain(effect.resists or '')}"),
        when(effect.images, "each attack destroys an image"),
        _SPECIALS.get(effect.gives or "", ""),
    )


def time_left(effect: Effect, settings: Settings) -> str:
    if (seconds := effect.seconds) is None:
        return "until it is ended"
    for unit, each, least in (("day", DAY, 2), ("hour", HOUR, 5), ("turn", TURN, 1)):
        if seconds >= least * each:
            return counted(ceil(seconds / each), unit)
    return counted(ceil(seconds / settings.round_seconds), "round")


def running_on(one: Combatant, settings: Settings) -> str:
    """Each of their effects, with the time that it has left."""

    def told(effect: Effect) -> str:
        is_a_status = effect.status and effect.name in ("sleep", "paralysis", "poison")
        name = bold(effect.status) if is_a_status else plain(effect.name)
        left = time_left(effect, settings)
        if effect.fatal:
            return f"{name}: {left} to live"
        return spaced(name, when(effect.seconds, "for"), left)

    return when(not one.is_lifeless, dotted(*map(told, one.effects)))


def duration_line(lasts: Duration, heading: str = "For") -> str:
    count = max(1, lasts.roll.total)
    dice = when(lasts.roll.pools, f"{lasts.roll.expression} 🎲 {working(lasts.roll)} = ")
    return f"{heading} {dice}{bold(count)} {noun_for(count, lasts.unit)}"
