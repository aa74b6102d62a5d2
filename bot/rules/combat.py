"""`/thac0`, `/swarm`, `/cleave`, `/save`, `/morale` and `/chart`."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.expression import Brackets, Expression, Operation, pools_in, roll
from bot.dice.source import MOST_DICE
from bot.game.attack import (
    AttackRoll,
    attack,
    damage_of,
    needs,
    of_its_kind,
    roll_attack,
    thac0_rule,
    with_extra,
)
from bot.game.bestiary import fit
from bot.game.character import Character, characters_among, loyalty
from bot.game.charts import Chart, ChartKind, attack_chart, d100_chart, swarm_chart
from bot.game.classes import cleaving_level
from bot.game.combatant import Combatant
from bot.game.creature import Creature
from bot.game.editions import Peril
from bot.game.effects import gives
from bot.game.figures import Figures, Someone, Stranger, Typed, attacks_under, figures_of, soldier
from bot.game.foe import Foe, Squad, foes_among, headcount
from bot.game.harm import Blast, Hazard, Wound, blast, disrupted_by
from bot.game.morale import MoraleGroup, MoraleResult, check_foes_morale, morale_groups
from bot.game.powers import breath_left, breathe
from bot.game.roster import kinds_at
from bot.game.settings import Settings, ToHitMethod
from bot.game.swarm import Swarm, Wave, cleave_through, roll_wave, wounds_from
from bot.game.weapons import D6, Metal, Source
from bot.game.words import key, plural, singular
from bot.parsing import selection
from bot.parsing.figures import read_attacks, read_hits
from bot.parsing.lists import Listed, Who, army_named, read_who, refitted_troops
from bot.parsing.stat_blocks import Troops, read_troops
from bot.parsing.weapons import Armament, read_armament
from bot.refusal import RefusalError, quoted
from bot.rules.targets import (
    acted,
    aim,
    attacker_named,
    by_default,
    check_attack,
    check_can_move,
    check_has_an_attack,
    check_is_here,
    check_may_act,
    close_in,
    has_attacked,
    inflict,
    is_callers,
    standing_target,
    typed_armour,
    within_reach,
)
from bot.tables.scene import Outcome, RollOptions, Scene
from bot.tables.seat import Seat

BACKSTAB = 4


class AttackAt(Struct, frozen=True):
    """The rolls at one target, at a bare AC, or at neither.

    `settings` are the table's, with the method that this roll used. `aac` is the ascending AC that
    was typed, where an attack bonus was held against it.
    """

    attacker: Figures
    target: Combatant | None
    ac: int | None
    need: int | None
    rolls: list[AttackRoll]
    settings: Settings
    aac: int | None


class Attacked(Struct, frozen=True):
    """`other_need` is the first try's by the matrix, or by To Roll 20 if the matrix was used."""

    who: Someone
    attacker: Figures
    tries: list[AttackAt]
    wounds: list[Wound]
    other_need: int | None

    @property
    def actor(self) -> Combatant | None:
        return self.who if isinstance(self.who, Combatant) else None


async def thac0(
    seat: Seat,
    throw: RollOptions,
    *,
    attacker: str | None = None,
    ac: str | None = None,
    target: str | None = None,
    bonus: int = 0,
    damage: str | None = None,
    missile: bool = False,
    attacks: int | None = None,
    backstab: bool = False,
    method: ToHitMethod | None = None,
) -> Outcome[Attacked]:
    async with seat.scene(throw, changes=target is not None) as scene:
        settings = replace(scene.table.settings, method=method or scene.table.settings.method)
        armour = typed_armour(scene, ac)
        who, typed_ac = attacker_named(scene, attacker, armour), armour.ac if armour else None
        actor = who if isinstance(who, Combatant) else None
        targets = _aimed(scene, actor, target, ac, several=(attacks or 1) > 1, missile=missile)
        weapon = None if damage is None else read_armament(damage)

        def figures_by(method: ToHitMethod) -> Figures:
            own = figures_of(who, settings.edition, thac0_rule(method), missile=missile)
            return _armed(replace(own, bonus=own.bonus + bonus + BACKSTAB * backstab), who, weapon)

        figures = figures_by(settings.method)
        if figures.creature and damage is None:
            check_has_an_attack(figures.name, figures.creature)
        blows = _damage_of_each(figures, weapon, attacks, is_aimed=bool(targets))
        blows = [_doubled(one) if one and backstab else one for one in blows]
        cause, aac = f"rolled {figures.name}'s attack", who.aac if isinstance(who, Typed) else None
        if targets:
            made = attack(figures, targets, settings, scene.dice, blows=blows, ac=typed_ac)
            tries = [
                AttackAt(one.attacker, one.target, one.ac, one.need, one.rolls, settings, aac)
                for one in made
                if one.rolls
            ]
            wounds = inflict(scene, cause, [one.wound for one in made])
        else:
            need = None if typed_ac is None else needs(figures, typed_ac, settings.method, settings)
            rolls = roll_attack(figures, typed_ac, blows, settings, scene.dice)
            tries, wounds = [AttackAt(figures, None, typed_ac, need, rolls, settings, aac)], []
        has_attacked(scene, cause, [actor] if actor else [], targets, wounds)
    other_need = None
    if tries and (first := tries[0]).ac is not None:
        other: ToHitMethod = "to-roll-20" if settings.method == "matrix" else "matrix"
        theirs = figures_by(other).against(first.target) if first.target else figures_by(other)
        other_need = needs(theirs, first.ac, other, settings)
    return scene.outcome(Attacked(who, figures, tries, wounds, other_need))


def _aimed(
    scene: Scene,
    actor: Combatant | None,
    target: str | None,
    ac: str | None,
    *,
    several: bool = False,
    missile: bool = False,
) -> list[Combatant]:
    """With neither a target nor an AC, a fight supplies the target."""
    targets = aim(scene, target, actor, several=several)
    if not targets and ac is None:
        targets = standing_target(scene, actor)
    check_can_move(scene, actor)
    close_in(scene, [actor] if actor and not missile else [], targets)
    return targets


def _doubled(damage: Expression) -> Expression:
    return Operation(Brackets(damage) if isinstance(damage, Operation) else damage, "×", 2)


def _damage_of_each(
    attacker: Figures, typed: Armament | None, attacks: int | None, *, is_aimed: bool
) -> list[Expression | None]:
    """The damage of each attack, where it is known. A routine repeats to fill the attacks."""
    routine = damage_of(attacker) or ([D6.expression] if is_aimed else [])
    if typed is not None:
        routine = [_with_effects_on(one, attacker) for one in read_hits(typed.dice)]
        routine *= 2 if gives(attacker.effects, "haste") else 1
    if not routine:
        return [None] * (attacks or 1)
    return [routine[number % len(routine)] for number in range(attacks or len(routine))]


def _with_effects_on(damage: Expression, attacker: Figures) -> Expression:
    if more := sum(one.damage for one in attacker.effects):
        damage = Operation(damage, "+" if more > 0 else "-", abs(more))
    return with_extra(damage, attacker)


def _armed(own: Figures, who: Someone, weapon: Armament | None) -> Figures:
    """With a weapon that was typed for this roll, whose plus takes the place of their own's."""
    if weapon is None or weapon.metal is None:
        return own
    had = who.plus if isinstance(who, Character) and own.source.how == "melee" else 0
    source = weapon.source(own.source)
    source = replace(source, metal="magic") if own.extra_damage else source
    return replace(own, bonus=own.bonus - had + weapon.plus, source=source)


class Swarmed(Struct, frozen=True):
    """`others` is set if the table has foes of this kind, but the attackers are different ones."""

    troops: list[Troops]
    waves: list[Wave]
    wounds: list[Wound]
    others: bool


async def swarm(
    seat: Seat,
    throw: RollOptions,
    *,
    attackers: str,
    ac: str | None = None,
    target: str | None = None,
    damage: str | None = None,
    hd: str | None = None,
    needs: int | None = None,
) -> Outcome[Swarmed]:
    async with seat.scene(throw, changes=target is not None) as scene:
        foes, kinds = _attackers(scene, attackers)
        check_can_move(scene, *foes)
        weapon = None if damage is None else read_armament(damage)
        kinds = [refitted_troops(troops, weapon.dice if weapon else None, hd) for troops in kinds]
        if all(troops.creature.is_harmless for troops in kinds):
            check_has_an_attack(kinds[0].name_of_one, kinds[0].creature)
        scene.troops += kinds
        shares = _shared_out(kinds, _targets(scene, target, foes))
        close_in(scene, foes, shares[0][1])
        settings, armour = scene.table.settings, typed_armour(scene, ac)
        if needs is None and armour is None and target is None:
            raise RefusalError(
                "Against what AC? Give an ac, a target, or the number that they need.",
                f"/swarm attackers:15 goblins ac:{settings.shown_ac(6)}",
            )
        waves, typed_ac = [], armour.ac if armour else None
        for troops, at in shares:
            name = troops.name_of_one if troops.count == 1 else troops.name
            own = _swarming(scene, troops, foes, weapon)
            waves.append(
                roll_wave(
                    name, own, troops.count, at, settings, scene.dice, ac=typed_ac, need=needs
                )
            )
        wounds = inflict(scene, "rolled a swarm", wounds_from(waves, settings, scene.dice))
        has_attacked(scene, "rolled a swarm", foes, [one.target for one in wounds], wounds)
        others = not foes and _at_the_table(scene, kinds[0]) is not None
    return scene.outcome(Swarmed(kinds, waves, wounds, others))


def _attackers(scene: Scene, text: str) -> tuple[list[Foe], list[Troops]]:
    """Foes on the table if the text names them, else troops."""
    try:
        found = selection.select(text, replace(scene.table, party=()), whole=True)
    except selection.TooFewError:
        if not text.lstrip()[:1].isdigit():
            raise
        return [], [_more_than_are_there(scene, text)]
    if found and text.lstrip()[:1].isdigit() and not found[0].may_act:
        return [], [_more_than_are_there(scene, text)]
    if not found and scene.is_gm and (army := army_named(text, scene.table.armies)):
        return [], Listed([army]).troops
    if not found and not (fit(text).kinds or re.search(r"\d", text)):
        raise RefusalError(
            f"I know no troops called {quoted(text)}. Say how many they are.", "15 goblins"
        )
    if not found:
        return [], [read_troops(text, scene.table.settings, scene.dice, needs_ac=False)]
    foes = foes_among(found)
    kinds = Counter[tuple[str, Creature]]()
    for foe in foes:
        kinds[foe.kind, foe.creature] += foe.count
    return foes, [
        Troops(count, kind if count == 1 else plural(kind), creature, individual=count == 1)
        for (kind, creature), count in kinds.items()
    ]


def _more_than_are_there(scene: Scene, text: str) -> Troops:
    """`15 goblins` with six on the table are fifteen others, with the same figures."""
    troops = read_troops(text, scene.table.settings, scene.dice, needs_ac=False)
    foe = _at_the_table(scene, troops)
    return replace(troops, creature=foe.creature, notes=()) if foe else troops


def _at_the_table(scene: Scene, troops: Troops) -> Foe | None:
    kind = singular(key(troops.name))
    return next((foe for foe in scene.table.all_foes if key(foe.kind) == kind), None)


def _targets(scene: Scene, text: str | None, foes: list[Foe]) -> list[list[Combatant]]:
    """Each by itself, but for a horde, which is one target."""
    if text is None:
        return []
    targets = within_reach(scene, text)
    check_attack(scene, foes, targets)
    together = groupby(targets, lambda one: one.horde if isinstance(one, Squad) else one.name)
    return [list(some) for _, some in together]


def _shared_out(
    kinds: list[Troops], targets: list[list[Combatant]]
) -> list[tuple[Troops, list[Combatant]]]:
    """Dealt out to the targets in turn, like cards."""
    if not targets:
        return [(troops, []) for troops in kinds]
    shares: list[tuple[Troops, list[Combatant]]] = []
    dealt = 0
    for troops in kinds:
        each, extra = divmod(troops.count, len(targets))
        for place, target in enumerate(targets):
            takes_an_extra = (place - dealt) % len(targets) < extra
            if count := (each + 1 if takes_an_extra else each):
                shares.append((replace(troops, count=count), target))
        dealt += troops.count
    return shares


def _swarming(scene: Scene, troops: Troops, foes: list[Foe], weapon: Armament | None) -> Figures:
    """Foes at the table bring the effects of the first of their kind."""
    own = (foe for foe in foes if key(foe.kind) == key(troops.name_of_one))
    who: Someone = next(
        (replace(foe, creature=troops.creature) for foe in own),
        Stranger(troops.name, troops.creature),
    )
    return _armed(figures_of(who, scene.table.settings.edition), who, weapon)


CLEAVE_EXAMPLE = "/cleave level:8 ac:leather"


class Cleave(Struct, frozen=True):
    character: Character | None
    target: Combatant | None
    ac: int
    thac0: int
    swarm: Swarm
    wounds: list[Wound]


async def cleave(
    seat: Seat,
    throw: RollOptions,
    *,
    ac: str | None = None,
    target: str | None = None,
    level: int | None = None,
    damage: str | None = None,
    character: str | None = None,
) -> Outcome[Cleave]:
    async with seat.scene(throw, changes=target is not None) as scene:
        fighter = scene.character(character) if character or level is None else None
        if fighter is None and level is None:
            raise RefusalError("Give the fighter's level, or add a character.", CLEAVE_EXAMPLE)
        targets = _aimed(scene, fighter, target, ac)
        victim = targets[0] if targets else None
        if typed := typed_armour(scene, ac):
            armour = typed.ac
        elif victim:
            armour = victim.armour_class()
        else:
            raise RefusalError("Against what AC? Give an ac or a target.", CLEAVE_EXAMPLE)
        if victim and headcount(targets) == 1:
            targets = of_its_kind(scene.table, victim)
        settings, weapon = scene.table.settings, None if damage is None else read_armament(damage)
        who = fighter or soldier(settings.edition)
        figures = _armed(figures_of(who, settings.edition), who, weapon)
        attacks = level or cleaving_level(figures.levels) or max(1, figures.level)
        dice = attacks_under(figures.effects, read_attacks(weapon.dice)) if weapon else None
        figures = replace(figures, attacks=dice or figures.attacks or (D6,))
        rolled, wounds = cleave_through(figures, attacks, armour, targets, settings, scene.dice)
        cause = f"rolled {fighter.name}'s cleave" if fighter else "rolled a cleave"
        wounds = inflict(scene, cause, wounds, in_all=rolled.total)
        has_attacked(scene, cause, [fighter] if fighter else [], targets, wounds)
    return scene.outcome(Cleave(fighter, victim, armour, figures.net_thac0, rolled, wounds))


class Saved(Struct, frozen=True):
    """`breather` has this use of its breath counted already."""

    blast: Blast
    breather: Foe | None = None


async def save(
    seat: Seat,
    throw: RollOptions,
    *,
    against: Peril | None = None,
    who: str | None = None,
    bonus: int = 0,
    damage: str | None = None,
    breather: str | None = None,
) -> Outcome[Saved]:
    wounding = damage is not None or breather is not None
    async with seat.scene(throw, changes=wounding) as scene:
        foe = None if breather is None else _breather(scene, breather, damage)
        savers = _who_must_save(scene, who, foe, wounding=wounding)
        foe, hazard = _hazard(scene, foe, against, damage, bonus)
        rolled = blast(hazard, savers, scene.table.settings, scene.dice)
        cause = f"rolled saves against {hazard.peril}"
        if foe:
            scene.change(scene.table.updated(foe), cause := f"rolled {foe.name}'s breath")
        rolled = replace(rolled, wounds=inflict(scene, cause, rolled.wounds))
        own = {one.name for one in scene.table.party if is_callers(scene, one)}
        shaken = [name for name in rolled.shaken if name in own] + disrupted_by(rolled.wounds)
        acted(scene, cause, [foe] if foe else [], shaken)
    return scene.outcome(Saved(rolled, foe))


def _breather(scene: Scene, text: str, damage: str | None) -> Foe:
    [foe] = foes_among([selection.only(text, selection.foes(text, scene.table))])
    scene.require_control(foe)
    if not scene.is_gm:
        raise RefusalError("Only the GM may roll a foe's breath.", "/save against:breath")
    check_may_act(scene, foe)
    if damage is not None:
        raise RefusalError("A breath brings its own damage.", f"/save from:{foe.name} who:party")
    if not breath_left(foe):
        lack = "has no breath left today" if foe.traits.breath else "has no breath weapon"
        raise RefusalError(f"{foe.name} {lack}.", "/save against:breath who:party damage:3d6")
    return foe


def _hazard(
    scene: Scene, foe: Foe | None, against: Peril | None, damage: str | None, bonus: int
) -> tuple[Foe | None, Hazard]:
    if foe and foe.traits.breath:
        foe, hazard = breathe(foe, foe.traits.breath, scene.dice)
        return foe, replace(hazard, peril=against or hazard.peril, bonus=bonus)
    if against is None:
        raise RefusalError("Against what? Choose it with `against`.", "/save against:spells")
    if damage is None:
        return None, Hazard(against, None, bonus)
    typed = read_armament(damage)
    amount, *more = read_hits(typed.dice)
    if more:
        raise RefusalError("A saving throw's damage is one roll.", "damage:6d6")
    rolled = roll(amount, scene.dice)
    is_magic = against in ("spells", "wands", "breath") or typed.metal == "magic"
    metal: Metal = "magic" if is_magic else typed.metal or "plain"
    dice = sum(pool.count for pool in pools_in(rolled.expression))
    return None, Hazard(against, rolled, bonus, Source("other", metal, typed.element, dice=dice))


def _who_must_save(
    scene: Scene, text: str | None, breather: Foe | None, *, wounding: bool
) -> Sequence[Someone]:
    """A breath that is aimed at nobody goes at the front rank."""
    single = bool(breather and breather.traits.breath and breather.traits.breath.single)
    front = scene.table.front_rank()[:1] if single else scene.table.caught_by_breath()
    if breather and text is None and front:
        return front
    savers = [
        one
        for one in _savers(scene, text, wounding=wounding)
        if not _is_the_breather(one, breather)
    ]
    present = [one for one in savers if isinstance(one, Combatant)]
    if breather and (not savers or (single and max(len(savers), headcount(present)) > 1)):
        first = next((one.name for one in (*present, *scene.table.party)), "fighter 3")
        takes = "takes one target" if savers else "cannot catch itself"
        raise RefusalError(
            f"{breather.name}'s breath {takes}.", f"/save from:{breather.name} who:{first}"
        )
    for one in present if wounding else ():
        scene.require_harm(one)
        check_is_here(one)
    return savers


def _is_the_breather(one: Someone, breather: Foe | None) -> bool:
    """If one of a horde breathes, none of that horde is caught."""
    if isinstance(one, Squad) and isinstance(breather, Squad):
        return one.horde == breather.horde
    return one == breather


def _savers(scene: Scene, text: str | None, *, wounding: bool) -> Sequence[Someone]:
    if text is None:
        return [by_default(scene)]
    try:
        who: Who = read_who(text, scene.table, scene.dice, eligible=selection.within_harm)
    except selection.TooFewError:
        if wounding:
            raise
        who = read_troops(text, scene.table.settings, scene.dice, needs_ac=False)
    if isinstance(who, Troops):
        scene.troops.append(who)
        return _strangers(who)
    return scene.using_if_alone(who) if isinstance(who, list) else [who]


def _strangers(troops: Troops) -> list[Stranger]:
    if troops.count > MOST_DICE:
        raise RefusalError(f"A roll is limited to {MOST_DICE:,} dice.", "who:12 goblins")
    name = f"{troops.name or 'creatures'} (HD {troops.creature.hd})"
    return [Stranger(name, troops.creature)] * troops.count


async def morale(
    seat: Seat, throw: RollOptions, score: int | None, who: str | None, modifier: int
) -> Outcome[MoraleResult]:
    on_table = who is not None or score is None
    async with seat.scene(throw, changes=on_table) as scene:
        report = _roll_morale(scene, _groups(scene, score, who), modifier)
    return scene.outcome(report)


def _groups(scene: Scene, score: int | None, text: str | None) -> list[MoraleGroup]:
    if text is None:
        if score is not None:
            return [MoraleGroup("", score)]
        standing = scene.table.able_foes
        if not standing:
            raise RefusalError("No foes are standing. Give a score.", "/morale score:8")
        return morale_groups(standing)
    who = read_who(text, scene.table, scene.dice, counted=False)
    if isinstance(who, Troops):
        scene.troops.append(who)
        return [MoraleGroup(who.name, score or who.creature.morale)]
    if not isinstance(who, list):
        return [MoraleGroup("", score)]
    others = [_loyalty(scene, one, score) for one in characters_among(who)]
    foes = foes_among(who)
    for one in who:
        if one.side == "foes" or not one.is_up or one.is_lifeless:
            check_may_act(scene, one)
    return others + morale_groups(foes, score)


def _loyalty(scene: Scene, who: Character, score: int | None) -> MoraleGroup:
    if who.retainer is None:
        return MoraleGroup(who.name, score)
    return MoraleGroup(who.name, score or loyalty(scene.table.employer_of(who)), is_retainer=True)


def _roll_morale(scene: Scene, groups: list[MoraleGroup], modifier: int) -> MoraleResult:
    if not any(one.score for one in groups):
        raise RefusalError("I know no morale score for them. Give one.", "/morale score:8")
    on_table = any(one.foes for one in groups)
    if on_table:
        scene.require_gm("check the foes' morale")
    table, result = check_foes_morale(scene.table, groups, modifier, scene.dice)
    for kind in kinds_at(table) if on_table and not scene.throw.secret else ():
        if checked := kind.after_morale(table):
            table, scene.to_show = checked, kind
    if table != scene.table:
        scene.change(table, f"checked morale: {headcount(result.fled) or 'none'} fled")
    return result


async def chart(seat: Seat, kind: ChartKind, attacker: str | None) -> Outcome[Chart]:
    async with seat.scene(changes=False) as scene:
        settings = scene.table.settings
        if attacker is not None and kind != "attack":
            raise RefusalError(
                "Only the attack chart takes an attacker.", "/chart kind:attack attacker:fighter 7"
            )
        if kind == "swarm":
            chart = swarm_chart(settings)
        elif kind == "d100":
            chart = d100_chart(settings)
        else:
            who = attacker_named(scene, attacker)
            summed = figures_of(who, settings.edition, "to-roll-20")
            charted = figures_of(who, settings.edition)
            chart = attack_chart(summed, charted, settings)
    return scene.outcome(chart)
