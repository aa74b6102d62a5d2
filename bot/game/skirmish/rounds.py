"""A skirmish from round to round: orders, who has yet to declare, morale and the end."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import cycle

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice
from bot.game.casting import Casting, foes_spell
from bot.game.character import Character
from bot.game.clock import TimePassed, after_a_fight, pass_round
from bot.game.combatant import Combatant, Ending, risen
from bot.game.foe import Foe
from bot.game.kind import (
    ActionTaken,
    Kind,
    PlayedOn,
    cannot_act,
    no_character,
    none_here,
    played_by,
    renamed_each,
)
from bot.game.morale import (
    MoraleResult,
    check_foes_morale,
    checks_due,
    due_to_check,
)
from bot.game.skirmish import DeclaredSpell, Order, Skirmish
from bot.game.skirmish.strike import Strike, Striker, heals, is_open_to, opponents, resolve_strikes
from bot.game.table import Table
from bot.refusal import Advice, RefusalError, quoted

NO_HORDES = "A skirmish throws a d20 for every foe, and a horde is too many. Play it with /fight."


def skirmish_of(table: Table) -> Skirmish:
    if table.skirmish is None:
        raise none_here(table, "skirmish", "/skirmish start foes:4 orcs")
    return table.skirmish


def running_skirmish(table: Table) -> Skirmish:
    skirmish = skirmish_of(table)
    if skirmish_winner(table):
        raise RefusalError("This skirmish is decided.", "/skirmish end or /skirmish start")
    return skirmish


def begin_skirmish(table: Table) -> Table:
    dead = (one.name for one in table.party if one.status == "dead")
    down = (*dead, *(foe.name for foe in table.foes if not foe.may_be_hit))
    return replace(table, skirmish=Skirmish(down_before=down))


def foes_in(table: Table) -> list[Foe]:
    """Leaving out those who were already down or gone when the skirmish began."""
    down_before = skirmish_of(table).down_before
    return [foe for foe in table.foes if foe.name not in down_before]


def has_a_horde(table: Table) -> bool:
    return any(squad.may_be_hit for squad in table.squads)


def with_orders(table: Table, who: Iterable[Combatant], order: Order) -> Table:
    skirmish = skirmish_of(table)
    orders = skirmish.orders | {one.name: order for one in who}
    return replace(table, skirmish=replace(skirmish, orders=orders))


def has_acted(table: Table, who: Combatant) -> str | None:
    """If they have already spent this round, the sentence that says so."""
    if skirmish_of(table).orders.get(who.name, Order()).turned and not skirmish_winner(table):
        return f"{who.name} has tried to turn the undead, which takes the round."
    return None


def spell_order(casting: Casting) -> Order:
    spell = DeclaredSpell(casting.spell.name, casting.level, casting.scroll, casting.terms)
    return Order("spell", tuple(one.name for one in casting.targets), spell=spell)


def skirmish_winner(table: Table) -> Ending | None:
    """None while both sides have someone standing."""
    if table.skirmish and table.skirmish.ending:
        return table.skirmish.ending
    party, foes = (any(one.may_act for one in side) for side in (table.party, table.foes))
    if party:
        return None if foes else "party"
    return "foes" if foes else "nobody"


def yet_to_declare(table: Table) -> list[Character]:
    orders = skirmish_of(table).orders
    return [one for one in table.party if one.may_act and one.name not in orders]


def _strikers(table: Table, skirmish: Skirmish) -> list[Striker]:
    """Everyone who stands, party first, with their order aimed at someone who is there."""
    named = table.by_name()
    in_turn = cycle(opponents(table.foes[0], table))

    def order_of(who: Combatant) -> Order:
        if who.name in skirmish.orders:
            return skirmish.orders[who.name]
        casting = foes_spell(who, table) if isinstance(who, Foe) else None
        return spell_order(casting) if casting else Order()

    def aimed(who: Combatant, order: Order) -> Order:
        targets = tuple(name for name in order.targets if is_open_to(who, order, named[name]))
        if targets or not _needs_an_enemy(who, order, named):
            return replace(order, targets=targets)
        takes_turns = who.side == "foes" and not order.targets
        enemy = next(in_turn) if takes_turns else opponents(who, table)[0]
        return replace(order, targets=(enemy.name,))

    standing = (one for one in table.combatants if one.may_act)
    return [Striker(one, aimed(one, order_of(one))) for one in standing]


def _needs_an_enemy(who: Combatant, order: Order, named: dict[str, Combatant]) -> bool:
    """A blow does, and so does a spell that was given damage to deal."""
    if order.action != "spell":
        return order.stands
    return bool(order.damage) and not any(heals(who, order, named[name]) for name in order.targets)


class Resolved(Struct, frozen=True):
    """`others` did something that takes no die, such as binding the wounds of those in `bound`."""

    round: int
    strikes: list[Strike]
    others: list[Combatant]
    bound: list[Character]
    passed: TimePassed
    morale: MoraleResult | None


def resolve_round(table: Table, dice: Dice) -> tuple[Table, Resolved]:
    skirmish, passed, morale = skirmish_of(table), TimePassed(), None
    busy = {name: order for name, order in skirmish.orders.items() if order.action == "other"}
    others = [one for one in table.combatants if one.may_act and one.name in busy]
    tended = {name for one in others for name in busy[one.name].targets}
    bound = [risen(one, one.hp) for one in table.party if one.dying and one.name in tended]
    table = table.updated(*bound)
    table, strikes = resolve_strikes(table, _strikers(table, skirmish), dice, retarget=True)
    checked = max(skirmish.checked, _morale_checks(table))
    groups = due_to_check(table) if checked > skirmish.checked else []
    if groups and not skirmish_winner(table):
        table, morale = check_foes_morale(table, groups, 0, dice)
    # The last round runs into the rest of the turn that the skirmish takes.
    if not skirmish_winner(table):
        table = pass_round(table, passed)
    standing = {name: order for name, order in skirmish.orders.items() if order.stands}
    after = replace(skirmish, round=skirmish.round + 1, orders=standing, checked=checked)
    resolved = Resolved(skirmish.round, strikes, others, bound, passed, morale)
    return replace(table, skirmish=after), resolved


def _morale_checks(table: Table) -> int:
    """How many have fallen due. Once one foe has died, those who fled count towards the half."""
    foes = foes_in(table)
    if all(foe.is_up for foe in foes):
        return 0
    return checks_due(sum(not foe.may_be_hit for foe in foes), len(foes), first_death=True)


class SkirmishKind(Kind):
    name = "skirmish"

    def is_decided(self, table: Table) -> bool:
        return skirmish_winner(table) is not None

    def whose_turn(self, table: Table) -> object:
        """Everyone declares on the same buttons, which last for the round."""
        return table.skirmish and (table.skirmish.round, skirmish_winner(table))

    def with_names(self, table: Table, names: Mapping[str, str]) -> Table:
        skirmish = skirmish_of(table)
        orders = {
            names[name]: replace(order, targets=renamed_each(order.targets, names))
            for name, order in skirmish.orders.items()
            if name in names
        }
        down = renamed_each(skirmish.down_before, names)
        return replace(table, skirmish=replace(skirmish, orders=orders, down_before=down))

    def faults(self, table: Table) -> Iterator[str]:
        if has_a_horde(table) and not skirmish_winner(table):
            yield "the skirmish has a horde in it"
        named = table.by_name()
        for who, order in skirmish_of(table).orders.items():
            for name in (who, *order.targets):
                if name not in named:
                    yield f"the skirmish names {quoted(name)}, who is not at the table"

    def is_played(self, before: Table, after: Table) -> bool:
        return before.skirmish != replace(skirmish_of(after), ending=None)

    def settled(self, table: Table, dice: Dice) -> Table:
        """A foe who comes back counts for morale again."""
        skirmish, named = skirmish_of(table), table.by_name()
        still_out = tuple(name for name in skirmish.down_before if not named[name].may_be_hit)
        return replace(table, skirmish=replace(skirmish, down_before=still_out))

    def played_on(
        self, before: Table, table: Table, action: ActionTaken | None, dice: Dice
    ) -> PlayedOn | None:
        """Its one event is the aftermath, when it is decided."""
        skirmish = skirmish_of(table)
        if skirmish.ending or before.skirmish is None:
            return None
        # The first release stored no ending, so ask who was standing before this change.
        ending = skirmish_winner(before) if before.skirmish == skirmish else None
        if ending := ending or skirmish_winner(table):
            passed = min(skirmish.round, before.skirmish.round) - 1
            table = replace(table, skirmish=replace(skirmish, ending=ending))
            aftermath = after_a_fight(table, passed)
            return PlayedOn(aftermath.table, [aftermath])
        if has_a_horde(table):
            raise RefusalError(NO_HORDES, "/skirmish end")
        return None

    def declaring(self, table: Table, casting: Casting) -> Table | None:
        if casting.caster is None or skirmish_winner(table):
            return None
        return with_orders(table, [casting.caster], spell_order(casting))

    def after_turning(self, table: Table, cleric: Combatant) -> Table:
        if skirmish_winner(table):
            return table
        return with_orders(table, [cleric], Order("other", turned=True))

    def forbids_casting(self, table: Table, caster: Combatant) -> str | None:
        return has_acted(table, caster)

    def playable(
        self, table: Table, user: int, last_used: str | None, *, is_gm: bool
    ) -> list[Character]:
        """Their own, the undeclared first. The GM plays those who have no player."""
        orders = running_skirmish(table).orders
        if not (own := played_by(table, user, is_gm=is_gm)):
            raise no_character(table)
        if not (able := [one for one in own if one.may_act]):
            raise cannot_act(own[0])
        if not (free := [one for one in able if not has_acted(table, one)]):
            raise RefusalError(has_acted(table, able[0]) or "", Advice("again next round"))
        return sorted(free, key=lambda one: (one.name in orders, one.name != last_used))

    def after_morale(self, table: Table) -> Table:
        skirmish = skirmish_of(table)
        return replace(table, skirmish=replace(skirmish, checked=_morale_checks(table)))


SKIRMISH = SkirmishKind()
