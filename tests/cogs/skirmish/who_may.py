from tests.cogs.who_may import ANYONE, GM, OWNER, Command, Press

BLEEDING = ("gm", Command("table settings", death="minus-ten"))
HOB_DROPS = ("gm", Command("party hp", name="Hob", change="-52"))


SHOW = Command("skirmish show")
BEGIN = ("gm", Command("skirmish start"))

WIN = ("gm", Command("foes hp", name="foes", change="=0"))
WIZARD = ("gm", Command("party edit", name="Brunn", spells="sleep"))
ALONE = ("gm", Command("party remove", name="Hob"))
CLERIC = ("gm", Command("party edit", name="Brunn", class_="cleric", level=2))
UNDEAD = ("gm", Command("foes add", troops="3 skeletons"))

HARMLESS = ["skirmish show"]
HARMLESS_CONTROLS = []
ACTS = [
    (ANYONE, Command("strike", score=12, target="orc", faces="9")),
    (GM, Command("strike", score=12, target="Hob", faces="9")),
    (GM, Command("skirmish start")),
    (OWNER, Command("strike", character="Brunn", target="orc"), BEGIN),
    (GM, Command("strike", character="orc 1", target="Brunn"), BEGIN),
    ({"ann"}, Press("Melee", "declare", SHOW), ALONE, BEGIN),
    ({"ann"}, Press("orc 2", "skirmish-target", SHOW), ALONE, BEGIN),
    (GM, Command("skirmish resolve"), BEGIN),
    (GM, Press("Resolve", "resolve", SHOW), BEGIN),
    (GM, Command("skirmish end"), BEGIN),
    (GM, Press("End", "skirmish-end", SHOW), BEGIN, WIN),
    ({"ann"}, Press("Sleep", "spell", Press("Spell", "cast", SHOW)), WIZARD, BEGIN),
    ({"ann"}, Press("Turn undead", "turn-undead", SHOW), CLERIC, UNDEAD, BEGIN),
    ({"ann"}, Press("Bind", "skirmish-bind", SHOW), BLEEDING, BEGIN, HOB_DROPS),
]
