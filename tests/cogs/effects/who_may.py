from tests.cogs.who_may import ANYONE, GM, OWNER, Command

NO_BATTLE = ("gm", Command("battle end"))
BRAVE = ("gm", Command("effect add", name="brave", target="Brunn", to_hit=1))
FUSE = ("gm", Command("effect add", name="fuse"))

HARMLESS = []
HARMLESS_CONTROLS = []
ACTS = [
    (ANYONE, Command("effect add", name="fuse", lasts="3 rounds")),
    (OWNER, Command("effect add", name="brave", target="Brunn")),
    (GM, Command("effect add", name="brave", target="orcs")),
    (OWNER, Command("effect end", name="brave"), BRAVE),
    (GM, Command("effect end", name="fuse"), FUSE),
    (GM, Command("rest"), NO_BATTLE, ("gm", Command("effect add", name="fuse", lasts="3 rounds"))),
]
