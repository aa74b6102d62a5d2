"""What a table stores of a skirmish. `strike` reads its d20s, and `rounds` plays it."""

from typing import Annotated, Literal

from msgspec import Meta, field

from bot.game import limits
from bot.game.combatant import CombatantName, Ending, Names
from bot.game.limits import Record
from bot.game.spells import NO_TERMS, Spell, Terms, spell_named
from bot.game.weapons import Attacks, Element, Metal

Action = Literal["melee", "missile", "spell", "other"]
Edge = Literal["advantage", "disadvantage"]


class DeclaredSpell(Record, frozen=True):
    title: limits.Name
    level: Annotated[int, Meta(ge=1, le=limits.HIT_DICE)]
    scroll: bool = False
    terms: Terms = NO_TERMS

    @property
    def row(self) -> Spell:
        return spell_named(self.title, {})


class Order(Record, frozen=True):
    """What someone means to do. A figure that is None comes from their sheet, or their target's.

    `spell` is set by `/cast`. The action `spell` without it deals `damage`, or the GM rules on it.
    Whoever has `turned` the undead has rolled already, and does nothing else this round.
    `metal` and `element` go with typed `damage`. The action `other` binds a target who is dying.
    """

    action: Action = "melee"
    targets: Names = ()
    score: limits.Score | None = None
    armour: Annotated[int, Meta(ge=0, le=20)] | None = None
    damage: Attacks | None = None
    attacks: Annotated[int, Meta(ge=1, le=limits.ATTACKS)] | None = None
    edge: Edge | None = None
    spell: DeclaredSpell | None = None
    turned: bool = False
    metal: Metal | None = None
    element: Element | None = None

    @property
    def words(self) -> str:
        if self.turned:
            return "turn undead"
        return self.spell.row.name if self.spell else self.action

    @property
    def stands(self) -> bool:
        """An attack holds for the next round. A spell or anything else is declared anew."""
        return self.action in ("melee", "missile")

    @property
    def is_shared_out(self) -> bool:
        """A spell falls on all of its targets, but blows at several take one each."""
        return self.stands and len(self.targets) > 1


class Skirmish(Record, frozen=True):
    """`checked` is how many of the foes' two morale checks have fallen due.

    `down_before` were down or gone when it began, and do not count for morale. Once it has an
    `ending` it stays decided, whoever comes or gets up.
    """

    round: limits.Round = 1
    orders: dict[CombatantName, Order] = field(default_factory=dict)
    down_before: Names = ()
    checked: Annotated[int, Meta(ge=0, le=2)] = 0
    ending: Ending | None = None
