"""What can happen in a battle. The engine lists these as it plays, and the replies tell them."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bot.game.attack import Attack
from bot.game.battle import Actor, Force, Side
from bot.game.battle.matchup import Matchup
from bot.game.battle.volley import Row, UnitMorale
from bot.game.casting import Cast
from bot.game.clock import TimePassed
from bot.game.combatant import Combatant
from bot.game.foe import Foe
from bot.game.harm import Blast, Wound
from bot.game.morale import MoraleCheck
from bot.game.swarm import Wave


class NewRound(Struct, frozen=True):
    """`throws` are the attackers' and the defenders' d6. All but the last were ties.

    No side is `first` when they strike together.
    """

    round: int
    first: Side | None
    throws: Sequence[Sequence[int]]


class AtAForce(Struct, frozen=True):
    """`target` is the force afterwards, when so many have `fallen`."""

    target: Force
    fallen: int


class Volley(AtAForce, frozen=True):
    """A blast has no `rows`, and only its `kills`. Only an attack has a `matchup`."""

    attacker: Actor
    action: str
    attackers: int
    blessed: int
    matchup: Matchup | None
    rows: Sequence[Row]
    kills: int


class SpellOnTroops(AtAForce, frozen=True):
    """Cast on as many of the force as it would reach in an ordinary fight."""

    cast: Cast


class AtAHero(Struct, frozen=True):
    """`target` is the hero afterwards."""

    target: Combatant


class HeroAttacked(AtAHero, frozen=True):
    attacker: Force
    wave: Wave
    wound: Wound


class Duel(AtAHero, frozen=True):
    attack: Attack


class BreathOnHero(AtAHero, frozen=True):
    attacker: Foe
    blast: Blast


class WoundsBound(Struct, frozen=True):
    hero: str
    patient: str


class ForceBlessed(Struct, frozen=True):
    caster: str
    force: str
    blessed: int


class ForceMorale(Struct, frozen=True):
    force: str
    score: int
    check: MoraleCheck


class Idle(Struct, frozen=True):
    """A force holds, a hero passes, or either has no attack that does damage."""

    name: str
    why: Literal["hold", "pass", "harmless"]


class Futile(Struct, frozen=True):
    """An attack that is not rolled, since its target is immune to all but its `banes`."""

    attacker: Actor
    attackers: int
    target: Actor
    banes: Sequence[str]


class Withdrawal(Struct, frozen=True):
    heroes: list[str]


class Rally(Struct, frozen=True):
    force: Force
    returned: int


Attacked = Volley | SpellOnTroops | HeroAttacked | Duel | BreathOnHero
Diceless = ForceBlessed | Idle | WoundsBound | Futile | Withdrawal | Rally
Event = NewRound | Attacked | Cast | ForceMorale | UnitMorale | TimePassed | Diceless
