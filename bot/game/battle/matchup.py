"""What one attacker can do to one target: the roll that it needs, their defences, its powers.

The odds ask this of every volley, so it is worked out once for each pair.
"""

from itertools import starmap

from bot.dice.source import Dice, SystemDice
from bot.game.battle.volley import Power, Volleys, kills_a_hit, volleys_of
from bot.game.casting import is_of_use
from bot.game.combatant import Combatant, is_immune
from bot.game.creature import DRAIN, POWERS_ON_A_HIT, Breath, Creature
from bot.game.figures import Figures
from bot.game.foe import Foe
from bot.game.harm import Wound, defence_against
from bot.game.powers import Rider, breath_source, with_powers
from bot.game.settings import Settings
from bot.game.spells import Spell
from bot.game.swarm import need_for


class Matchup:
    """`attacks` are those that can harm the target, and `powers` has the power of each, if any do.

    `spared` names the powers that the target is immune to. Given `batch_dice`, `volleys` rolls
    kills in advance for the odds, and `stocks` caches its lists by the number of attackers.
    """

    def __init__(
        self, attacker: Figures, target: Combatant, settings: Settings, batch_dice: Dice | None
    ) -> None:
        self._attacker, self._target, self._settings = attacker, target, settings
        ac = target.armour_class(missile=attacker.source.how == "missile")
        self.need = need_for(attacker.against(target).net_thac0, ac)
        self.defence = defence_against(attacker.source, target)
        self.spared: list[str] = []
        traits = attacker.traits
        powers = {riders: self._power_among(riders) for riders in dict.fromkeys(traits.riders)}
        routine = [
            (damage.as_plain_dice, powers.get(traits.riders_of(place)))
            for place, damage in enumerate(attacker.pooled_attacks)
            if damage.is_nil or self.defence != "immune"
        ]
        routine = [(damage, power) for damage, power in routine if power or not damage.is_nil]
        self.harms = bool(routine)
        self.attacks = tuple(damage for damage, _ in routine)
        self.powers = tuple(power for _, power in routine) * any(power for _, power in routine)
        # What each attacker of a great many can be expected to kill.
        self.kills_each = sum(starmap(kills_a_hit, routine)) * (21 - self.need) / 20
        self.kills_each /= 2 if self.defence == "half" else 1
        self.volleys: Volleys | None = None
        if batch_dice and not (self.powers or self.defence):
            self.volleys = volleys_of(self.attacks, batch_dice)
        self.stocks: dict[int, list[int]] = {}

    def _power_among(self, riders: tuple[str, ...]) -> Power | None:
        """Found by trying a hit as a fight would play it, so that the two cannot disagree."""
        traits, target = self._attacker.traits, self._target
        takes = target.creature.hd.kills_to_fell if isinstance(target, Foe) else 1
        for name in riders:
            if name not in POWERS_ON_A_HIT:
                continue
            hit = Wound(target, 0), [Rider(name, traits)]
            for tried in with_powers([hit], self._settings, SystemDice())[0].powers:
                if name == DRAIN:
                    return Power(name, None, min(tried.levels, takes), tried.levels >= takes)
                if tried.saves and tried.saves[0].need > 1:
                    return Power(name, min(21, tried.saves[0].need), takes, True)
            self.spared += [name] * (name not in self.spared)
        return None


def breath_harms(creature: Creature, breath: Breath, target: Combatant) -> bool:
    if breath.element == "poison" and is_immune(target, "poisoned"):
        return False
    is_physical = breath.element or not breath.outcome
    return not is_physical or defence_against(breath_source(creature, breath), target) != "immune"


def spell_harms(spell: Spell, caster: Combatant, target: Combatant) -> bool:
    """Whether it could put them out of a battle, or wound them."""
    disables = spell.outcome or (spell.effect and spell.effect.status)
    is_hostile = not spell.is_friendly and bool(spell.damage or disables)
    return is_hostile and is_of_use(spell, caster, target)
