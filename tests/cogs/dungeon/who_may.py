from tests.cogs.who_may import ANYONE, GM, OWNER, Command, Press

SHOW = Command("dungeon show")
ENTER = ("gm", Command("dungeon start"))
WOLVES = Command("encounter", foes="2 wolves")


class PressOnTheGms(Press):
    """A button on a reply that only the GM can ask for, though all may see it."""

    async def by(self, member, game):
        return await member.press(await self.under.by(game.gm, game), self.label)


HOB_DOWN = ("gm", Command("party hp", name="Hob", change="=0"))
A_FORTUNE = ("gm", Command("xp", treasure=130_000))

FOREST = Command("wandering save", name="forest", rows="1d6 wolves; 1 owl bear")
NO_BATTLE = ("gm", Command("battle end"))

# Those that only the GM may use are refused to a player in their own tests.
HARMLESS = ["dungeon show", "wandering show", "treasure"]
HARMLESS_CONTROLS = ["listen"]
ACTS = [
    (GM, Command("dungeon start")),
    (GM, Command("dungeon turn"), NO_BATTLE, ENTER),
    (GM, Press("Turn", "dungeon-turn", SHOW), NO_BATTLE, ENTER),
    (GM, Press("Rest", "dungeon-rest", SHOW), NO_BATTLE, ENTER),
    (ANYONE, Press("Torch", "light", SHOW), ENTER),
    (GM, Command("dungeon end"), ENTER),
    (GM, Command("encounter")),
    (GM, Press("Describe", "describe", WOLVES)),
    (GM, Press("Fight", "engage", WOLVES)),
    (GM, Press("Search", "search", SHOW), NO_BATTLE, ENTER),
    (GM, FOREST),
    (GM, Command("wandering delete", name="forest"), ("gm", FOREST)),
    (GM, Press("Share", "share", Command("treasure", type="T"))),
    (GM, Command("xp", treasure=100)),
    (OWNER, PressOnTheGms("Level up", "level-up", Command("xp")), HOB_DOWN, A_FORTUNE),
]
