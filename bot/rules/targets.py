"""Who makes a roll and at whom, whether they may, and what the roll leaves on the table."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.dice.notation import TYPOGRAPHY
from bot.game import limits
from bot.game.attack import attacks_made
from bot.game.combatant import Combatant
from bot.game.creature import Creature
from bot.game.figures import Someone, Stranger, Typed, soldier
from bot.game.foe import is_of_a_horde
from bot.game.harm import Wound, disrupted_by, landed
from bot.game.kind import ActionTaken, cannot_act
from bot.game.roster import fight_is_on, kinds_at
from bot.game.settings import Settings
from bot.game.words import key, names_of, squashed, words_of
from bot.parsing import selection
from bot.parsing.figures import Armour, read_armour
from bot.parsing.lists import read_who
from bot.parsing.stat_blocks import Troops, read_troops
from bot.refusal import Advice, RefusalError, quoted
from bot.tables.scene import Scene


def check_attack(
    scene: Scene, attackers: Sequence[Combatant], targets: Sequence[Combatant]
) -> None:
    for attacker in attackers:
        scene.require_control(attacker)
        check_may_act(scene, attacker)
    for target in targets:
        scene.require_harm(target)
        check_is_here(target)
        if not target.may_be_hit:
            raise RefusalError(
                f"{target.name} is already {target.condition}.", Advice("another target")
            )


def close_in(scene: Scene, attackers: Sequence[Combatant], targets: Sequence[Combatant]) -> None:
    """Before a typed melee attack on the other side, since a fight's sides may be apart."""
    if scene.throw.secret or not attackers or all(one.side == attackers[0].side for one in targets):
        return
    for kind in kinds_at(scene.table):
        if (table := kind.closing_in(scene.table, attackers)) is not scene.table:
            scene.change(table, "closed with the enemy")


def check_has_an_attack(name: str, creature: Creature) -> None:
    if creature.is_harmless:
        raise RefusalError(f"{name} has no attack. To roll one anyway, give it.", "damage:1d6")


def check_is_here(who: Combatant) -> None:
    if who.absence == "away":
        raise RefusalError(f"{who.name} is away.", f"/party edit name:{who.name} away:False")
    if who.absence and who.side == "party":
        raise cannot_act(who)
    if who.absence and who.is_up:
        raise RefusalError(f"{who.name} has fled.", f"/foes status name:{who.name} status:standing")


def check_may_act(scene: Scene, who: Combatant) -> None:
    if who.may_act:
        return
    if who.side == "foes":
        raise RefusalError(
            f"{who.name} is {who.condition}, and only those standing act.", "/foes show"
        )
    check_is_here(who)
    if not scene.is_gm and fight_is_on(scene.table):
        raise cannot_act(who)
    remedy = f"/party status name:{who.name} status:ok"
    if who.condition == "down":
        remedy = f"/party hp name:{who.name} change:+1d6"
    raise RefusalError(f"{who.name} is {who.condition}, and cannot act.", remedy)


def check_can_move(scene: Scene, *actors: Combatant | None) -> None:
    """For a roll with no target, which is allowed even to someone who is down or away."""
    for one in filter(None, actors):
        if one.is_hindered or one.is_lifeless:
            check_may_act(scene, one)


MOST_WOUNDS_LOGGED = 10


def is_callers(scene: Scene, who: Combatant) -> bool:
    """Whether they are the caller's to play, as everyone is the GM's."""
    return scene.is_gm or who.player == scene.caller.user


def acted(scene: Scene, cause: str, who: Sequence[Combatant], shaken: Sequence[str] = ()) -> None:
    """Tells any fight who acted. A roll for someone else's character does not use their turn."""
    own = [one for one in who if is_callers(scene, one)]
    if own or shaken:
        scene.action = ActionTaken(cause, next(iter(own), None), shaken, own[1:])


def has_attacked(
    scene: Scene,
    cause: str,
    who: Sequence[Combatant],
    targets: Sequence[Combatant],
    wounds: Sequence[Wound],
) -> None:
    """As `acted`, for an attack, which also ends its maker's invisibility."""
    if targets and (table := attacks_made(scene.table, who, targets)) != scene.table:
        scene.change(table, scene.summary or cause)
    acted(scene, cause, who, disrupted_by(wounds))


def inflict(
    scene: Scene, cause: str, wounds: Sequence[Wound], *, in_all: int | None = None
) -> list[Wound]:
    """Applies the wounds, and returns those to report. A secret roll reports only its saves.

    Damage that passes from foe to foe is logged `in_all`: each share would tell their hit points.
    """
    if scene.throw.secret:
        return [replace(wound, applied=False) for wound in wounds if wound.powers]
    table, dealt = landed(scene.table, wounds)
    if table != scene.table:
        targets = list({wound.target.name: wound.target for wound in dealt}.values())
        told = _wounds_for_the_log(dealt) if in_all is None else f"{in_all} to {names_of(targets)}"
        scene.change(table, f"{cause}: {told}")
    return dealt


def _wounds_for_the_log(wounds: Sequence[Wound]) -> str:
    told = list(dict.fromkeys(map(_wound_for_the_log, wounds)))
    return ", ".join(told if len(told) <= MOST_WOUNDS_LOGGED else [*told[:MOST_WOUNDS_LOGGED], "…"])


def _wound_for_the_log(wound: Wound) -> str:
    name = wound.target.name
    if wound.damage < 0:
        return f"{-wound.damage} hp back to {name}"
    outcomes = " and ".join(
        one.outcome for one in wound.powers if one.outcome and one.outcome != "immune"
    )
    if outcomes and not wound.damage:
        return f"{name} {outcomes}"
    return f"{wound.damage} to {name}" + (f" ({outcomes})" if outcomes else "")


# `17`, `THAC0 17`, `+3`, or both as OSE prints them: `17 [+2]`.
_FIGURE = re.compile(
    r"(thac[0o]|ab|)[\s:]*([-+]?)\s*(\d{1,6})(?:\s*\[\s*[-+]?\d+\s*\])?", re.IGNORECASE
)


def attacker_named(scene: Scene, text: str | None, armour: Armour | None = None) -> Someone:
    """With no text, the caller's character or a soldier."""
    if text is None:
        return by_default(scene)
    if figure := _FIGURE.fullmatch(text.translate(TYPOGRAPHY).strip()):
        return _typed(figure, scene.table.settings, armour)
    who = read_who(text, scene.table, scene.dice, counted=False)
    if isinstance(who, list):
        return scene.using(selection.only(text, who))
    if not isinstance(who, Troops):
        return who
    if who.count > 1:
        raise RefusalError(
            f"That is {who.count:,} attackers, and this rolls for one.",
            "/swarm attackers:15 goblins",
        )
    scene.troops.append(who)
    return Stranger(who.name_of_one or "A creature", who.creature)


def by_default(scene: Scene) -> Someone:
    return scene.own_character() or soldier(scene.table.settings.edition)


def _typed(figure: re.Match[str], settings: Settings, armour: Armour | None) -> Typed:
    label, number = figure[1].lower(), int(figure[2] + figure[3])
    if abs(number) > limits.THAC0:
        raise RefusalError(f"A THAC0 or attack bonus is limited to {limits.THAC0}.", "17 or +3")
    if label.startswith("thac") or not (label or figure[2]):
        return Typed(f"THAC0 {number}", number)
    name = f"Attack {number:+}"
    if armour and armour.ascending is not None:
        return Typed(name, armour.ascending + armour.ac - number, armour.ascending)
    return Typed(name, settings.flip(number) if settings.ascending else 20 - number)


def aim(
    scene: Scene, text: str | None, attacker: Combatant | None, *, several: bool = False
) -> list[Combatant]:
    """The target, and then others of its group to move on to. A list needs `several` attacks."""
    if text is None:
        return []
    named = selection.able_first(_named(scene, text, selection.within_harm, attacker))
    if not all(one.side == "foes" if several else is_of_a_horde(one) for one in named):
        selection.only(text, named)
    check_attack(scene, [attacker] if attacker else [], named[:1])
    return [one for one in named if one.may_be_hit and one.side == named[0].side]


def standing_target(scene: Scene, who: Combatant | None) -> list[Combatant]:
    """In a fight, whoever's turn it is need not name their target."""
    if who is None or scene.throw.secret or not is_callers(scene, who):
        return []
    return [one for kind in kinds_at(scene.table) for one in kind.target_of(scene.table, who)]


def within_reach(scene: Scene, text: str) -> list[Combatant]:
    """The targets of a swarm. `party` means its front rank."""
    named = _named(scene, text, selection.able)
    return (selection.is_the_party(text) and [*scene.table.front_rank()]) or named


def _named(
    scene: Scene, text: str, eligible: selection.Eligible, attacker: Combatant | None = None
) -> list[Combatant]:
    """Its refusals never suggest the attacker as a target, or a GM's command to a player."""
    table = scene.table
    found = selection.select(text, table, eligible=eligible)
    troops = selection.missing_troops(text)
    # `orc` is not short for Orcbane.
    if found and not (troops and found[0].side == "party" and not _is_called(found[0], text)):
        return found
    if not troops:
        others = tuple(one for one in table.party if one != attacker)
        raise selection.nobody(text, replace(table, party=others), "character or foe")
    raise RefusalError(
        f"There is no foe called {quoted(text)} at this table. The GM adds foes with /foes add. "
        "To roll without one, give an ac in place of the target.",
        f"/foes add troops:{troops}"
        if scene.is_gm or table.gm is None
        else f"ac:{table.settings.shown_ac(_usual_ac(scene, troops))}",
    )


def _is_called(one: Combatant, text: str) -> bool:
    return squashed(text) in (squashed(one.name), *words_of(one.name))


def _usual_ac(scene: Scene, troops: str) -> int:
    return read_troops(troops, scene.table.settings, scene.dice, needs_ac=False).creature.ac


def typed_armour(scene: Scene, ac: str | None) -> Armour | None:
    """It is used in place of the target's own, as for cover or a blow from behind."""
    if ac is None:
        return None
    try:
        return read_armour(ac, scene.table.settings)
    except RefusalError:
        if any(key(one.name) == key(ac) for one in scene.table.combatants):
            cause = f"{quoted(ac)} is someone at this table, and not an armour class."
            raise RefusalError(cause, f"target:{ac}") from None
        raise
