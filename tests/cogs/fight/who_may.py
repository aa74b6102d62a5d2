from tests.cogs.who_may import GM, OWNER, Command, Press

SHOW = Command("fight show")
BEGIN = ("gm", Command("fight start", faces="6 1"))
WIN = ("gm", Command("foes hp", name="foes", change="=0"))
ALONE = ("gm", Command("party remove", name="Hob"))
CLERIC = ("gm", Command("party edit", name="Brunn", class_="cleric"))
PREPARED = ("gm", Command("party edit", name="Brunn", spells="bless, magic missile"))
ROUT = ("gm", Command("morale", who="orcs", faces="6 6"))
APART = ("gm", Command("fight start", distance=60, faces="6 1"))
FLEE = ("gm", Command("fight orders", who="party", action="flee"))
NEXT = ("gm", Command("fight play", until="next"))
UNDEAD = ("gm", Command("foes add", troops="2 skeletons"))
CAST = Press("Cast", "cast", SHOW)

HARMLESS = ["fight show"]
HARMLESS_CONTROLS = ["cast", "fight-more"]
ACTS = [
    (GM, Command("fight start")),
    (OWNER, Command("fight orders", who="Brunn", action="hold"), BEGIN),
    (GM, Command("fight orders", who="orcs", action="hold"), BEGIN),
    (GM, Command("fight play", until="next"), BEGIN),
    (GM, Press("Next", "fight-play", SHOW), BEGIN),
    ({"ann"}, Press("Attack", "fight-act", SHOW), ALONE, BEGIN),
    ({"ann"}, Press("orc 2", "fight-target", SHOW), ALONE, BEGIN),
    ({"ann"}, Press("Turn undead", "turn-undead", SHOW), CLERIC, UNDEAD, BEGIN),
    ({"ann"}, Press("Bless", "spell", CAST), PREPARED, BEGIN),
    ({"ann"}, Press("orc 2", "spell-at", Press("Magic missile", "spell", CAST)), PREPARED, BEGIN),
    (GM, Press("Parting blows", "fight-parting", SHOW), BEGIN, ROUT),
    (OWNER, Press("Drop food or treasure", "fight-drop", SHOW), APART, FLEE, NEXT),
    (GM, Command("fight end"), BEGIN),
    (GM, Press("End", "fight-end", SHOW), BEGIN, WIN),
]
