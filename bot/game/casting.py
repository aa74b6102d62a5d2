"""Casting a spell: whom it reaches, and what its parts do to them. All three games come here."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import Roll, roll
from bot.dice.source import Dice
from bot.game import limits
from bot.game.attack import Attack, attack, thac0_rule
from bot.game.character import Character
from bot.game.classes import class_row
from bot.game.combatant import (
    Anyone,
    Combatant,
    is_immune,
    raised,
    with_effect,
    with_effects,
    without_effects,
)
from bot.game.creature import HitDice
from bot.game.effects import Duration, Effect, Lasts, added, gives
from bot.game.figures import figures_of
from bot.game.foe import Foe, first_of, headcount, is_of_a_horde, one_by_one
from bot.game.harm import (
    Blast,
    Hazard,
    Wound,
    blast,
    damage_taken,
    damaged,
    defence_against,
    disrupted_by,
    hurt,
    landed,
)
from bot.game.settings import Edition, Settings
from bot.game.spells import NO_TERMS, Spell, Terms, casting_level, levels_of, spells_left, spend
from bot.game.table import Table
from bot.game.weapons import NO_DAMAGE, Source

GIANTS_HIT_DICE = 8
PERCENT_A_LEVEL = 5


class Casting(Struct, frozen=True):
    """A caster who is None is on the party's side. With no `targets` the spell finds its own.

    One from a `scroll` is not spent. The `terms` that were typed are in the `spell` already.
    """

    spell: Spell
    caster: Combatant | None
    level: int
    targets: Sequence[Combatant] = ()
    scroll: bool = False
    terms: Terms = NO_TERMS


class Cast(Struct):
    """What a spell did. `changed` are all whom it touched, as it left them.

    `reach` is the roll for how many it takes, and `amount` that for its missiles, healing or
    images. `spared` has those whom it cannot touch, by the reason. Each that `resisted` being
    dispelled has its chance and its die. A secret one is not `applied`.
    """

    casting: Casting
    reach: Roll | None = None
    lasts: Duration | None = None
    amount: Roll | None = None
    blast: Blast | None = None
    attacks: Sequence[Attack] = ()
    wounds: Sequence[Wound] = ()
    changed: list[Combatant] = []
    spared: dict[str, list[Combatant]] = {}
    ended: list[tuple[Combatant | None, str]] = []
    resisted: list[tuple[Combatant, str, int, int]] = []
    timer: Effect | None = None
    applied: bool = True

    @property
    def shaken(self) -> list[str]:
        """Those who were hit or failed a save."""
        return [*(self.blast.shaken if self.blast else ()), *disrupted_by(self.wounds)]


def hit_dice_of(one: Combatant) -> HitDice:
    """A character has one for each level."""
    return one.creature.hd if isinstance(one, Foe) else HitDice(max(levels_of(one).values()))


def weakest_first(some: Iterable[Anyone]) -> list[Anyone]:
    return sorted(some, key=lambda one: (hit_dice_of(one).whole, hit_dice_of(one).plus))


def as_many_as_fit(some: Iterable[Anyone], total: int) -> list[Anyone]:
    """The weakest first, each counting its whole Hit Dice and at least 1."""
    taken = []
    for one in weakest_first(some):
        each = max(1, hit_dice_of(one).whole)
        for part in first_of([one], total // each):
            taken.append(part)
            total -= each * part.count
    return taken


def side_of(caster: Combatant | None, table: Table, *, own: bool) -> list[Combatant]:
    """Their allies or their enemies, without whoever is away or has fled."""
    is_a_foe = caster is not None and caster.side == "foes"
    side: Sequence[Combatant] = table.all_foes if is_a_foe == own else table.party
    return [one for one in side if not one.absence]


def enemies_of(caster: Combatant | None, table: Table) -> list[Combatant]:
    """Those who can act come first. The charmed are enemies no longer."""
    enemies = side_of(caster, table, own=False)
    there = (one for one in enemies if one.may_be_hit and one.status != "charmed")
    return sorted(there, key=lambda one: not one.may_act)


def why_spared(spell: Spell, one: Combatant) -> str | None:
    """As the end of `they are ...`, for someone whom this spell cannot touch."""
    status = spell.effect.status if spell.effect else None
    is_undead = one.traits.undead
    if (status and is_immune(one, status)) or (spell.only in ("persons", "living") and is_undead):
        return "immune"
    if spell.only == "persons" and not one.is_person:
        return "no person"
    if spell.up_to_hd is not None:
        hd = hit_dice_of(one)
        if (hd.whole, hd.plus) > (spell.or_one_of or (spell.up_to_hd, limits.MODIFIER)):
            return "too strong"
    return None


def _to_end(spell: Spell, one: Combatant) -> list[str]:
    """The names of what it would lift from them."""
    names = [
        each.name for each in one.effects if each.status in spell.ends or each.name in spell.ends
    ]
    return names + ["petrification"] * (one.status == "petrified" and one.status in spell.ends)


def is_of_use(spell: Spell, caster: Combatant | None, one: Combatant) -> bool:
    """Whether it could do anything to them that its caster would want."""
    if spell.dispels:
        is_ally = one.side == (caster.side if caster else "party")
        return any(each.level and each.is_harmful == is_ally for each in one.effects)
    if spell.raises:
        return one.status == "dead" and one.side == "party"
    if spell.is_a_cure:
        is_hurt = one.hp < one.max_hp and not one.is_lifeless and (one.is_up or one.side == "party")
        return bool(_to_end(spell, one) or (spell.healing and is_hurt))
    if not one.may_be_hit or why_spared(spell, one):
        return False
    if spell.damage:
        return defence_against(_source(spell), one) != "immune"
    if spell.effect and spell.effect.gives == "silence" and not _casts_spells(one):
        return False
    return one.may_act and all(each.name != spell.name for each in one.effects)


def _casts_spells(one: Combatant) -> bool:
    return bool(one.spells) or any(class_row(each).spells for each in levels_of(one))


def worth_aiming_at(spell: Spell, caster: Combatant | None, table: Table) -> list[Combatant]:
    """Those on whom it could do something, the likeliest first."""
    if spell.aim == "self":
        some = [caster] if caster else []
    elif spell.is_friendly:
        some = sorted(side_of(caster, table, own=True), key=partial(_urgency, spell, caster))
    else:
        allies = side_of(caster, table, own=True) if spell.dispels else []
        some = [*allies, *enemies_of(caster, table)] if spell.aim else []
    return [one for one in some if is_of_use(spell, caster, one)]


def _urgency(spell: Spell, caster: Combatant | None, one: Combatant) -> tuple[float, ...]:
    """Healing goes to the dying, the paralysed, then the worst hurt. Other help, to the caster."""
    if not spell.healing:
        return (one != caster,)
    return not one.dying, one.is_up, not _to_end(spell, one), one.hp / one.max_hp


def _own_targets(spell: Spell, caster: Combatant | None, table: Table) -> list[Combatant]:
    """Whom it goes to when nobody is named."""
    if spell.unaimed or spell.aim is None:
        return []
    if spell.aim == "self":
        return [caster] if caster else []
    useful = worth_aiming_at(spell, caster, table)
    if spell.dispels or spell.is_a_cure:
        return within_its_reach(spell, useful, table)
    allies = [one for one in side_of(caster, table, own=True) if one.may_be_hit]
    others = allies if spell.is_friendly else enemies_of(caster, table)
    return within_its_reach(spell, useful + [one for one in others if one not in useful], table)


def within_its_reach(spell: Spell, some: Sequence[Combatant], table: Table) -> list[Combatant]:
    """As many as it can take, those who can act first. They save in the table's order."""
    if spell.takes_one:
        return first_of(some, 1)
    if spell.rolls_its_reach:
        return list(some)
    places = {name: place for place, name in enumerate(table.by_name())}
    caught = first_of(sorted(some, key=lambda one: not one.may_act), spell.most)
    return sorted(caught, key=lambda one: places.get(one.name, len(places)))


def foes_spell(foe: Foe, table: Table) -> Casting | None:
    """The first on its list that would do something."""
    if not foe.spells or is_of_a_horde(foe) or gives(foe.effects, "silence"):
        return None
    for spell in spells_left(foe, table.settings.edition):
        if useful := worth_aiming_at(spell, foe, table):
            hidden = [one for one in table.party if gives(one.effects, "invisibility")]
            seen = [one for one in useful if one not in hidden]
            targets = within_its_reach(spell, seen or useful, table)
            return Casting(spell, foe, casting_level(foe, spell), targets)
    return None


def apply_spell(table: Table, casting: Casting, dice: Dice) -> tuple[Table, Cast]:
    """Spend it, and put what it does on the table."""
    spell, caster = casting.spell, casting.caster
    if caster and not is_of_a_horde(caster):
        caster = after_casting(table.by_name()[caster.name], casting, table.settings.edition)
        table = table.updated(caster)
    # The caster may be among the targets, and has just changed.
    targets = [caster if caster and one.name == caster.name else one for one in casting.targets]
    targets = targets or _own_targets(spell, caster, table)
    cast = resolve_spell(replace(casting, caster=caster, targets=targets), table.settings, dice)
    table, cast.wounds = landed(table, cast.wounds, cast.changed)
    cancelled = next((one for one in table.timers if one.name == spell.cancels), None)
    if cast.timer and cancelled:
        cast.timer, cast.lasts, cast.ended = None, None, [(None, cancelled.name)]
        return replace(table, timers=tuple(one for one in table.timers if one != cancelled)), cast
    return replace(table, timers=added(table.timers, cast.timer)) if cast.timer else table, cast


def after_casting(caster: Anyone, casting: Casting, edition: Edition) -> Anyone:
    caster = caster if casting.scroll else spend(caster, casting.spell, edition)
    return without_effects(caster, lambda one: one.gives == "invisibility")


def resolve_spell(casting: Casting, settings: Settings, dice: Dice) -> Cast:
    """What it does to the targets that it has. Those in `wounds` are not in `changed` too."""
    spell, cast = casting.spell, Cast(casting)
    if spell.dispels:
        _dispel(cast, dice)
    elif spell.raises and not any(one.traits.undead for one in casting.targets):
        _raise(cast, settings, dice)
    elif spell.ends or spell.healing:
        _cure(cast, settings, dice)
    elif spell.missiles:
        _missiles(cast, settings, dice)
    elif spell.touch and casting.caster and casting.targets:
        _touch(cast, casting.caster, settings, dice)
    else:
        _blast(cast, _within_reach(cast, dice), settings, dice)
    return cast


def _source(spell: Spell, level: int = 1) -> Source:
    damage = spell.damage_at(level)
    return Source("spell", "magic", spell.element, dice=damage.count if damage else 1)


def _within_reach(cast: Cast, dice: Dice) -> list[Combatant]:
    """The targets that it can affect, up to the number or Hit Dice that it rolls."""
    spell, able = cast.casting.spell, []
    for one in cast.casting.targets:
        if why := why_spared(spell, one):
            cast.spared.setdefault(why, []).append(one)
        elif one.may_act or (one.may_be_hit and not (spell.effect and spell.effect.status)):
            able.append(one)
    limit = spell.hit_dice or (spell.number if headcount(able) != 1 else None)
    if limit is None:
        if spell.number:
            dice.forgo(spell.number.count, spell.number.sides)
        return able
    cast.reach = roll(limit.expression, dice)
    lesser = [one for one in able if not is_among_the_greater(spell, one)]
    if not lesser:
        return first_of(able, 1)
    total = cast.reach.total
    return as_many_as_fit(lesser, total) if spell.hit_dice else first_of(lesser, total)


def is_among_the_greater(spell: Spell, one: Combatant) -> bool:
    """Too strong to be taken with others, as sleep takes one creature of 4+1 Hit Dice."""
    if spell.or_one_of is None or spell.up_to_hd is None:
        return False
    hd = hit_dice_of(one)
    return hd.whole > spell.up_to_hd or (hd.whole, hd.plus) == spell.or_one_of


def _effect(cast: Cast, settings: Settings, dice: Dice) -> Effect | None:
    """With its time rolled. A spell that is only timed is an effect that changes nothing."""
    spell, level = cast.casting.spell, cast.casting.level
    if isinstance(spell.lasts, Lasts):
        cast.lasts = spell.lasts.rolled(settings, dice, level)
    elif spell.effect is None:
        return None
    if spell.images:
        cast.amount = roll(spell.images.expression, dice)
    return replace(
        spell.effect or Effect(spell.name),
        seconds=cast.lasts.seconds if cast.lasts else None,
        images=cast.amount.total if cast.amount else 0,
        level=level,
    )


def _blast(cast: Cast, taken: list[Combatant], settings: Settings, dice: Dice) -> None:
    spell, caster, level = cast.casting.spell, cast.casting.caster, cast.casting.level
    dealt = spell.damage_at(level)
    damage = roll(dealt.expression, dice) if dealt else None
    effect = None if spell.outcome else _effect(cast, settings, dice)
    if effect and not cast.casting.targets:
        if caster and spell.aim is None and not (spell.damage or spell.save):
            taken = [caster]
        elif spell.aim != "enemies" or spell.unaimed:
            cast.timer = Effect(spell.name, effect.seconds, gives="light" if spell.shines else None)
    bonus = spell.alone if headcount(taken) == 1 and cast.reach is None else 0
    hazard = Hazard(spell.save, damage, bonus, _source(spell, level), spell.outcome, effect)
    cast.blast = rolled = blast(hazard, taken, settings, dice)
    held = {id(one): _for_giants(one, spell, settings, dice) for one in rolled.affected}
    cast.wounds = [one for one in rolled.wounds if one.is_felt]
    cast.changed = [
        held.get(id(one.target), one.target) for one in rolled.wounds if not one.is_felt
    ]


def _for_giants(one: Combatant, spell: Spell, settings: Settings, dice: Dice) -> Combatant:
    """A giant breaks out of a web sooner."""
    if not (spell.for_giants and one.side == "foes" and hit_dice_of(one).whole >= GIANTS_HIT_DICE):
        return one
    seconds = spell.for_giants.rolled(settings, dice).seconds
    return with_effect(one, replace(one.effects[-1], seconds=seconds))


def _missiles(cast: Cast, settings: Settings, dice: Dice) -> None:
    """They move on as each target drops."""
    spell, level = cast.casting.spell, cast.casting.level
    each, source, wounds = spell.damage or NO_DAMAGE, _source(spell), []
    cast.amount = roll((spell.damage_at(level) or each).expression, dice)
    flying = [each.value([face]) for face in cast.amount.pools[0].kept]
    for target in one_by_one(cast.casting.targets, len(flying)):
        dealt = 0
        while flying and damage_taken(target, dealt, source) < target.hp:
            dealt += flying.pop(0)
        wounds.append(damaged(target, dealt, source, settings, dice))
    cast.wounds = wounds


def _touch(cast: Cast, caster: Combatant, settings: Settings, dice: Dice) -> None:
    spell = cast.casting.spell
    own = figures_of(caster, settings.edition, thac0_rule(settings.method))
    weapon = caster.bonus if isinstance(caster, Character) else 0
    hand = replace(own, bonus=own.bonus - weapon, creature=None, source=_source(spell))
    blow = (spell.damage or NO_DAMAGE).expression
    cast.attacks = attack(hand, cast.casting.targets, settings, dice, blows=[blow])
    cast.wounds = [one.wound for one in cast.attacks]


def _cure(cast: Cast, settings: Settings, dice: Dice) -> None:
    """It lifts a condition or it heals, not both. Someone who is down is healed."""
    spell, patients = cast.casting.spell, first_of(cast.casting.targets, 1)
    for patient in patients:
        if (names := _to_end(spell, patient)) and (patient.is_up or not spell.healing):
            well = with_effects(patient, (one for one in patient.effects if one.name not in names))
            if patient.status == "petrified":
                well = with_effects(replace(well, status=well.well), well.effects)
            cast.changed = [raised(well) if patient.status == "dead" else well]
            cast.ended = [(cast.changed[0], name) for name in names]
    if spell.healing and cast.ended:
        dice.forgo(spell.healing.count, spell.healing.sides)
    elif spell.healing:
        cast.amount = roll(spell.healing.expression, dice)
        cast.changed = [hurt(one, -cast.amount.total, settings, dice).target for one in patients]


def _raise(cast: Cast, settings: Settings, dice: Dice) -> None:
    if weakness := _effect(cast, settings, dice):
        dead = (one for one in cast.casting.targets if one.status == "dead")
        # Weakness is no spell, and cannot be dispelled.
        cast.changed = [
            with_effect(raised(one), replace(weakness, name="weakness", level=0)) for one in dead
        ]


def _dispel(cast: Cast, dice: Dice) -> None:
    """A spell survives 5% of the time for each level by which its caster is the higher."""
    for one in cast.casting.targets:
        left = [each for each in one.effects if not each.level]
        for effect in (each for each in one.effects if each.level):
            chance = PERCENT_A_LEVEL * (effect.level - cast.casting.level)
            if chance > 0 and (die := dice.roll(1, 100)[0]) <= chance:
                left.append(effect)
                cast.resisted.append((one, effect.name, chance, die))
            else:
                cast.ended.append((one, effect.name))
        cast.changed.append(with_effects(one, left))
