"""A fight in play, and the party's turn: who has yet to act, at whom, and how."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game.attack import attack, attacks_made, thac0_rule
from bot.game.character import USUAL_MOVE, Character
from bot.game.classes import cleaving_level
from bot.game.combatant import Combatant, risen, with_effect, without_effects
from bot.game.effects import FLEEING, gives
from bot.game.fight import NO_ORDERS, Fight, FightAction, FightOrders
from bot.game.fight.events import AttacksMade, Cleaved, ClosedIn, Event, Idle, WoundsBound
from bot.game.figures import Figures, figures_of
from bot.game.foe import Foe, Squad, is_of_a_horde
from bot.game.harm import Wound, disrupted_by, is_badly_hurt, landed, worst_dying
from bot.game.kind import aimed_at, has_a_spell_to_cast, none_here
from bot.game.swarm import cleave_through
from bot.game.table import Table
from bot.game.words import grouped
from bot.refusal import RefusalError

PARTING_BONUS = -FLEEING.ac
PURSUIT_STOPS_ON = 3
# A cleave may fell any number, but even a hasted character has only two attacks.
MOST_BLOWS = 2


START = "/fight start foes:4 orcs"


def fight_of(table: Table) -> Fight:
    if table.fight is None:
        raise none_here(table, "fight", START)
    return table.fight


def running_fight(table: Table) -> Fight:
    if (fight := fight_of(table)).ending:
        raise RefusalError("That fight is over.", START)
    return fight


class FightInPlay:
    def __init__(self, table: Table, dice: Dice) -> None:
        self.table, self.dice = table, dice
        self.events: list[Event] = []

    @property
    def fight(self) -> Fight:
        return fight_of(self.table)

    def update(self, **changes: object) -> None:
        self.table = replace(self.table, fight=replace(self.fight, **changes))

    def figures(self, who: Combatant, *, missile: bool = False) -> Figures:
        settings = self.table.settings
        return figures_of(who, settings.edition, thac0_rule(settings.method), missile=missile)

    def strike(self, who: Combatant, figures: Figures, targets: Sequence[Combatant]) -> None:
        made = attack(figures, targets, self.table.settings, self.dice)
        self.events.append(AttacksMade(made, self.land([one.wound for one in made])))
        self.table = attacks_made(self.table, [who], targets)

    def land(self, wounds: Sequence[Wound]) -> list[Wound]:
        self.table, felt = landed(self.table, wounds)
        if casters := [one for one in felt if one.target.side == "party" or one.target.spells]:
            self.shake(disrupted_by(one for one in casters if not is_of_a_horde(one.target)))
        return felt

    def shake(self, names: Iterable[str]) -> None:
        """They cannot cast this round."""
        shaken = self.fight.shaken
        if new := [name for name in dict.fromkeys(names) if name not in shaken]:
            self.update(shaken=(*shaken, *new))

    def close_in(self) -> bool:
        """Whether this turn's side can strike in melee, once it has made its one move."""
        fight = self.fight
        if fight.gap and not fight.closed and (feet := min(fight.gap, pace(self.table))):
            self.update(gap=fight.gap - feet, closed=True)
            self.events.append(ClosedIn(fight.turn, feet, fight.gap - feet))
        return not self.fight.gap

    def gather_the_idle(self, since: int) -> None:
        """Move the `Idle` events from index `since` on to the end, merged by their reason."""
        idle = [one for one in self.events[since:] if isinstance(one, Idle)]
        self.events[since:] = [one for one in self.events[since:] if not isinstance(one, Idle)]
        for why, alike in grouped(idle, lambda one: one.why).items():
            self.events.append(Idle([who for one in alike for who in one.who], why))


def speed_of(one: Combatant) -> int:
    """Feet a round."""
    if isinstance(one, Character):
        return one.speed
    move = USUAL_MOVE if one.traits.move is None else one.traits.move
    return move * (2 if gives(one.effects, "haste") else 1)


def pace(table: Table) -> int:
    """How far this turn's side moves: the speed of its slowest, among those who can move at all."""
    side: Sequence[Combatant] = table.party if fight_of(table).turn == "party" else table.all_foes
    return min(filter(None, (speed_of(one) for one in side if one.may_act)), default=0)


def is_fleeing(who: Combatant) -> bool:
    return FLEEING in who.effects


def _may_fight(who: Character) -> bool:
    return who.may_act and FLEEING not in who.effects


def yet_to_act(table: Table) -> list[Character]:
    fight = fight_of(table)
    if fight.ending or fight.turn != "party":
        return []
    return [one for one in table.party if one.name not in fight.acted and _may_fight(one)]


def players_due(table: Table, waiting: Sequence[Character]) -> list[Character]:
    """Those whose players have yet to act. A retainer counts only if their player has no other."""
    names = fight_of(table).finished
    finished = [None, *[one.player for one in table.party if one.name in names]]
    return [
        one
        for one in waiting
        if one.player not in finished and not (one.retainer and _has_a_leader(table, one.player))
    ]


def awaited(table: Table, waiting: Sequence[Character]) -> list[Character]:
    """With autoplay, nobody waits for one with a standing action, unless they are badly hurt."""

    def plays_by_orders(one: Character) -> bool:
        action = orders_of(table, one).action
        return action == "flee" or bool(action and not is_badly_hurt(one))

    due = players_due(table, waiting)
    return [one for one in due if not plays_by_orders(one)] if table.settings.autoplay else due


def _has_a_leader(table: Table, player: int | None) -> bool:
    own = (one for one in table.party if one.player == player and not one.retainer)
    return any(map(_may_fight, own))


def party_is_done(table: Table) -> bool:
    """Whether the last player has acted, or there is nobody left to act or to fight."""
    if not foes_stand(table):
        return True
    if awaited(table, waiting := yet_to_act(table)):
        return False
    acted = fight_of(table).acted
    return not waiting or any(one.player for one in table.party if one.name in acted)


def foes_stand(table: Table) -> bool:
    return any(foe.may_act for foe in table.foes) or any(one.standing for one in table.hordes)


def orders_of(table: Table, who: Combatant) -> FightOrders:
    fight = fight_of(table)
    if isinstance(who, Squad):
        return fight.horde_orders.get(who.kind, NO_ORDERS)
    return fight.orders.get(who.name, NO_ORDERS)


def is_behind(table: Table, foe: Foe) -> bool:
    """As it was ordered, or else if it has a spell to cast."""
    ordered = orders_of(table, foe).behind
    return has_a_spell_to_cast(foe) if ordered is None else ordered


def targets_of(
    table: Table, who: Character, *, to_cleave: bool = False, most: int | None = None
) -> list[Foe]:
    """The target and then its fellows: the one that was chosen, or else the first in front."""
    foes, ordered = table.all_foes, orders_of(table, who).target
    in_order = chain(
        aimed_at(table, ordered) if ordered else (),
        (foe for foe in foes if foe.may_act and not is_behind(table, foe)),
        (foe for foe in foes if foe.may_act),
    )
    if (first := next((foe for foe in in_order if not to_cleave or is_small(foe)), None)) is None:
        return []
    fellows = (foe for foe in foes if foe.kind == first.kind and foe.may_act and foe != first)
    return list(islice(chain([first], fellows), most))


def gains_by_cleaving(who: Character) -> bool:
    return cleaving_level(who.levels) > 1


def is_small(foe: Foe) -> bool:
    return foe.creature.hd.to_hit == 1


def unable_to(who: Character, action: FightAction | None) -> str | None:
    """Why not, as the end of a sentence."""
    if action == "cleave" and not cleaving_level(who.levels):
        return "is no fighter, and cannot cleave"
    return "has no missile weapon" if action == "missile" and not who.missile else None


def play_the_rest(play: FightInPlay) -> None:
    """By standing orders, for as long as there is anyone to fight."""
    began, front = len(play.events), [one.name for one in play.table.front_rank()]
    for who in yet_to_act(play.table):
        if not foes_stand(play.table):
            break
        action = orders_of(play.table, who).action
        may_cleave = action == "cleave" or play.table.hordes
        targets = targets_of(play.table, who, most=None if may_cleave else MOST_BLOWS)
        if action == "bind" and not worst_dying(play.table.party):
            action = None
        if action := action or _usual(play.fight, who, targets[0], in_front=who.name in front):
            take_action(play, who, action, targets)
        else:
            play.events.append(Idle([who], "behind"))
    play.gather_the_idle(began)


def _usual(fight: Fight, who: Character, target: Foe, *, in_front: bool) -> FightAction | None:
    if who.missile and (fight.gap or not in_front):
        return "missile"
    if not in_front:
        return None
    return "cleave" if is_of_a_horde(target) and gains_by_cleaving(who) else "melee"


def take_action(
    play: FightInPlay, who: Character, action: FightAction, targets: Sequence[Foe]
) -> None:
    """A cleave that they cannot make is a plain attack."""
    if action == "hold":
        play.events.append(Idle([who]))
    elif action == "flee":
        _flee(play, who)
    elif action == "bind" and (patient := worst_dying(play.table.party)):
        play.table = play.table.updated(risen(patient, patient.hp))
        play.events.append(WoundsBound(who, patient))
    elif action != "missile" and not play.close_in():
        play.events.append(Idle([who], "too far"))
    elif action == "cleave" and cleaving_level(who.levels) and is_small(targets[0]):
        _cleave(play, who, targets)
    else:
        play.strike(who, play.figures(who, missile=action == "missile"), targets)


def _cleave(play: FightInPlay, who: Character, targets: Sequence[Foe]) -> None:
    figures, ac = play.figures(who), targets[0].armour_class()
    rolled, wounds = cleave_through(
        figures, cleaving_level(who.levels), ac, targets, play.table.settings, play.dice
    )
    play.events.append(Cleaved(who, rolled, play.land(wounds)))
    play.table = attacks_made(play.table, [who], targets)


def _flee(play: FightInPlay, who: Character) -> None:
    """Whoever is in contact must first live through the foes' next turn."""
    [who] = [one for one in play.table.party if one.name == who.name]
    in_contact = not play.fight.gap and who in play.table.front_rank()
    who = with_effect(who, FLEEING) if in_contact else replace(who, fled=True)
    play.table = play.table.updated(who)
    play.events.append(Idle([who], "fleeing" if in_contact else "fled"))


def let_the_fleeing_go(play: FightInPlay) -> None:
    """After the foes' turn. Any whom they have dropped or paralysed stay where they are."""
    if fleeing := [stopped_fleeing(one) for one in play.table.party if is_fleeing(one)]:
        gone = [replace(one, fled=True) for one in fleeing if one.may_act]
        play.table = play.table.updated(*fleeing, *gone)
        play.events += [Idle(gone, "fled")] * bool(gone)


def stopped_fleeing(who: Character) -> Character:
    return without_effects(who, FLEEING.__eq__)


def name_in_orders(foe: Foe) -> str:
    return foe.kind if is_of_a_horde(foe) else foe.name


def routed_foes(table: Table) -> list[Foe]:
    """Those who are open to parting blows, if anyone can strike them."""
    if not (routed := fight_of(table).routed) or not _pursuers(table):
        return []
    fled = (foe for foe in table.all_foes if foe.status == "fled" and foe.is_up)
    return [foe for foe in fled if name_in_orders(foe) in routed]


def _pursuers(table: Table) -> list[Character]:
    return [one for one in table.front_rank() if not is_fleeing(one)]


def strike_parting_blows(play: FightInPlay) -> None:
    """One attack each, even for the hasted."""
    for who in _pursuers(play.table):
        if targets := routed_foes(play.table)[:1]:
            own = play.figures(who)
            own = replace(own, bonus=own.bonus + PARTING_BONUS, attacks=own.attacks[:1])
            play.strike(who, own, targets)
    play.update(routed=())
