from tests.cogs.who_may import GM, Command

HARMLESS = ["monster", "foes show"]
HARMLESS_CONTROLS = []
ACTS = [
    (GM, Command("foes add", troops="1 ogre")),
    (GM, Command("foes hp", name="orc", change="-1")),
    (GM, Command("foes status", name="orc", status="asleep")),
    (GM, Command("foes remove", name="orc")),
    (GM, Command("foes clear")),
]
