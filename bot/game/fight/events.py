"""What can happen in a fight. The engine lists these as it plays, and the replies tell them."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bot.game.attack import Attack
from bot.game.casting import Cast
from bot.game.character import Character
from bot.game.clock import Aftermath, TimePassed
from bot.game.combatant import Camp, Combatant
from bot.game.foe import Foe
from bot.game.harm import Blast, Wound
from bot.game.morale import MoraleResult
from bot.game.swarm import Swarm, Wave

WhyIdle = Literal["hold", "behind", "too far", "no room", "no target", "fleeing", "fled"]


class RoundBegan(Struct, frozen=True):
    round: int
    initiative: tuple[int, int]
    always_first: Camp | None


class AttacksMade(Struct, frozen=True):
    """`wounds` leaves out any attack that did nothing to its target."""

    attacks: Sequence[Attack]
    wounds: Sequence[Wound]


class Cleaved(Struct, frozen=True):
    fighter: Character
    swarm: Swarm
    wounds: Sequence[Wound]


class SwarmAttacked(Struct, frozen=True):
    wave: Wave
    wounds: Sequence[Wound]
    missile: bool


class Breathed(Struct, frozen=True):
    foe: Foe
    blast: Blast


class BreathRoll(Struct, frozen=True):
    """A foe's die for whether it breathes, which it does on `chance` or under."""

    foe: Foe
    chance: int
    die: int


class Idle(Struct, frozen=True):
    """They strike no blow this turn."""

    who: Sequence[Combatant]
    why: WhyIdle = "hold"


class ClosedIn(Struct, frozen=True):
    """A side has moved so many `feet`, which leaves this `gap`."""

    side: Camp
    feet: int
    gap: int


class Escaped(Struct, frozen=True):
    """The party has fled, at the `speed` of its slowest. `foes_speed` is that of their fastest."""

    left_behind: Sequence[Character]
    speed: int
    foes_speed: int


class WoundsBound(Struct, frozen=True):
    who: Character
    patient: Character


class Paused(Struct, frozen=True):
    """Play to the end has stopped, since these are down to half their hit points."""

    who: Sequence[Combatant]


class StrikingOnATie(Struct, frozen=True):
    """A note that, on tied initiative, foes strike in spite of what the party just did to them."""


class MoraleChecked(Struct, frozen=True):
    why: str
    tested: MoraleResult


class OutOfTurn(Struct, frozen=True):
    """A typed roll that stands, though it is not their turn or they are acting `again`."""

    who: Combatant
    again: bool


class Stalemate(Struct, frozen=True):
    """Play to the end has given up."""


Event = (
    RoundBegan
    | AttacksMade
    | Cleaved
    | SwarmAttacked
    | Breathed
    | Cast
    | ClosedIn
    | Escaped
    | Idle
    | BreathRoll
    | StrikingOnATie
    | WoundsBound
    | Paused
    | OutOfTurn
    | Stalemate
    | TimePassed
    | MoraleChecked
    | Aftermath
)
