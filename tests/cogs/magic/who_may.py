from tests.cogs.who_may import ANYONE, GM, OWNER, Command

UNDEAD = ("gm", Command("foes add", troops="3 skeletons"))
WOUND = ("gm", Command("party hp", name="Hob", change="=1"))
NO_BATTLE = ("gm", Command("battle end"))

HARMLESS = []
HARMLESS_CONTROLS = []
ACTS = [
    (ANYONE, Command("cast", spell="sleep", target="orcs", scroll=True), NO_BATTLE),
    (ANYONE, Command("cast", spell="cure", target="Hob", scroll=True), WOUND, NO_BATTLE),
    (OWNER, Command("cast", spell="magic-missile", character="Brunn", scroll=True), NO_BATTLE),
    (GM, Command("cast", spell="fireball", target="Hob", level=1, scroll=True), NO_BATTLE),
    (GM, Command("cast", spell="magic-missile", character="orc 1")),
    (ANYONE, Command("turn-undead", level=4), UNDEAD),
    (OWNER, Command("turn-undead", character="Brunn", level=4), UNDEAD),
]
