"""What a table stores of a fight. `turns` and `foes` play it, in the order that `rounds` sets."""

from typing import Annotated, Literal

from msgspec import Meta, field

from bot.game import limits
from bot.game.combatant import Camp, CombatantName, Ending, Names
from bot.game.limits import Record

FightAction = Literal["melee", "missile", "cleave", "bind", "hold", "flee"]
FightEnding = Literal[Ending, "fled"]

FRONTAGE = 6
MOST_FRONTAGE = 100
MOST_DISTANCE = 1000
MOST_ROUTED = limits.FOES_WITH_THE_FALLEN + limits.HORDES


class FightOrders(Record, frozen=True):
    """Standing orders, in which None means the default. A `target` is one combatant, or a kind.

    Only foes use `behind`, since a character has that on their sheet.
    """

    action: FightAction | None = None
    target: CombatantName | None = None
    behind: bool | None = None


NO_ORDERS = FightOrders()


class Fight(Record, frozen=True):
    """`initiative` is the party's die and the foes'. A surprise round has none.

    A horde's members have no names, so it is listed under its kind. `finished` are the characters
    who ended their player's turn by acting, and the `shaken` were hit or failed a save this round.
    On tied initiative, `ready` has the hit points that each foe began the round with, and
    `hordes_ready` the number who stood.

    `out_before` were out of action when the fight began, and do not count for morale. `checks` is
    how many of the two morale checks have fallen due. Some monsters make one side `always_first`.
    The `opened` have used their opening breath. Once there is an `ending`, the fight stays decided.

    `gap` is the feet between the sides, and `closed` is whether this turn's side has made its move.
    The `routed` have just failed their morale in contact, and are open to parting blows. A party
    that has fled is `pursued` until it drops something.
    """

    turn: Camp
    round: limits.Round = 1
    initiative: tuple[limits.Face, limits.Face] | None = None
    frontage: Annotated[int, Meta(ge=1, le=MOST_FRONTAGE)] = FRONTAGE
    orders: dict[CombatantName, FightOrders] = field(default_factory=dict)
    horde_orders: dict[limits.Name, FightOrders] = field(default_factory=dict)
    acted: Names = ()
    hordes_acted: dict[limits.Name, limits.Total] = field(default_factory=dict)
    finished: Names = ()
    shaken: Names = ()
    ready: dict[CombatantName, limits.SomeHitPoints] = field(default_factory=dict)
    hordes_ready: dict[limits.Name, limits.Total] = field(default_factory=dict)
    out_before: Names = ()
    checks: Annotated[int, Meta(ge=0, le=2)] = 0
    always_first: Camp | None = None
    opened: Names = ()
    ending: FightEnding | None = None
    gap: limits.Feet = 0
    closed: bool = False
    routed: Annotated[tuple[CombatantName, ...], Meta(max_length=MOST_ROUTED)] = ()
    pursued: bool = False

    @property
    def is_tied(self) -> bool:
        return not self.always_first and len(set(self.initiative or ())) == 1

    @property
    def first(self) -> Camp:
        """To act in this round."""
        party, foes = self.initiative or (0, 0)
        return self.always_first or ("party" if party >= foes else "foes")

    @property
    def is_last_turn(self) -> bool:
        """Of this round."""
        return self.initiative is None or self.turn != self.first


def other_side(side: Camp) -> Camp:
    return "foes" if side == "party" else "party"
