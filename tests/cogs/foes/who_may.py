from tests.cogs.who_may import GM, Command

HARMLESS = ["monster", "foes show"]
# It runs its own caller's command again, which then decides who may.
HARMLESS_CONTROLS = ["use-it"]
ACTS = [
    (GM, Command("foes add", troops="1 ogre")),
    (GM, Command("foes hp", name="orc", change="-1")),
    (GM, Command("foes status", name="orc", status="asleep")),
    (GM, Command("foes remove", name="orc")),
    (GM, Command("foes clear")),
]
