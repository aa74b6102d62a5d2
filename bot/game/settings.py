"""A table's house rules."""

from typing import Literal

from bot.game.limits import Record

Edition = Literal["bx", "1e", "2e"]
ArmourStyle = Literal["descending", "ascending-10", "ascending-11", "ascending-12"]
ToHitMethod = Literal["to-roll-20", "thac0", "matrix"]
CheckMethod = Literal["d100", "d100-x4", "d20-under"]
StrikeDamage = Literal["add", "multiply", "flat"]
StrikeCrit = Literal["none", "exact", "natural-20"]
StrikeTies = Literal["together", "lighter"]
StrikeDefence = Literal["armour", "dodge"]
Death = Literal["zero", "minus-ten", "save", "down"]
FoeHitPoints = Literal["rolled", "average"]
Crits = Literal["none", "max", "double"]
FirstHitPoints = Literal["rolled", "max"]
Swarms = Literal["auto", "off"]


class Settings(Record, frozen=True):
    edition: Edition = "bx"
    armour: ArmourStyle = "descending"
    method: ToHitMethod = "to-roll-20"
    checks: CheckMethod = "d100"
    pictures: bool = True
    ping: bool = False
    strike_damage: StrikeDamage = "add"
    strike_crit: StrikeCrit = "none"
    strike_ties: StrikeTies = "together"
    strike_defence: StrikeDefence = "armour"
    autoplay: bool = False
    death: Death | None = None
    foe_hp: FoeHitPoints = "rolled"
    crits: Crits = "none"
    first_hp: FirstHitPoints = "rolled"
    swarms: Swarms = "auto"

    @property
    def death_rule(self) -> Death:
        """Until the table chooses one, it goes by the edition."""
        return self.death or ("minus-ten" if self.edition == "1e" else "zero")

    @property
    def round_seconds(self) -> int:
        return 10 if self.edition == "bx" else 60

    @property
    def has_naturals(self) -> bool:
        """Whether an attack always misses on a 1 and always hits on a 20."""
        return self.edition != "1e"

    @property
    def ascending(self) -> bool:
        return self.armour != "descending"

    @property
    def unarmoured(self) -> int:
        """In descending AC, which is how every AC is stored."""
        return 9 if self.edition == "bx" else 10

    def flip(self, figure: int) -> int:
        """Descending AC to ascending, THAC0 to attack bonus, and either of them back."""
        ascending_from = int(self.armour[-2:]) if self.ascending else 10
        return self.unarmoured + ascending_from - figure

    def shown_ac(self, ac: int) -> int:
        return self.flip(ac) if self.ascending else ac
