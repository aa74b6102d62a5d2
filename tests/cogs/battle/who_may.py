from tests.cogs.who_may import BATTLE, GM, OWNER, Command, Press


class Choose(Press):
    async def by(self, member, game):
        return await member.choose(await self.under.by(member, game), self.label)


HERO_ACTS = ("ann", Command("battle hero", action="attack"))
HERO_LEAVES = ("ann", Command("battle leave"))
TWO_FORCES = {"attackers": "9 elves", "defenders": "9 gnolls"}


SAVED = ("gm", Command("army save", name="Red Hand", troops="20 orcs"))
DECIDED = ("gm", Command("battle adjust", force="bandits", status="removed"))

HARMLESS = ["army show", "battle odds", "battle show"]
HARMLESS_CONTROLS = ["odds", "champions"]
ACTS = [
    (GM, Command("battle start", **TWO_FORCES), ("gm", Command("battle end"))),
    (GM, Command("battle add", side="attackers", troops="9 elves")),
    (GM, Command("battle champion", side="attackers", troops="ogre")),
    (OWNER, Command("battle join", side="attackers", character="Brunn"), HERO_LEAVES),
    (GM, Command("battle join", side="defenders", character="Brunn")),
    (GM, Command("battle join", side="attackers", character="Brunn", spells="9 fireballs")),
    (GM, Command("battle join", side="attackers", character="Hob")),
    (OWNER, Command("battle leave", character="Brunn")),
    (OWNER, Command("battle attack", force="archers")),
    (GM, Command("battle attack", force="dwarves")),
    (OWNER, Command("battle orders", force="archers", hold=True)),
    (GM, Command("battle orders", force="dwarves", hold=True)),
    (GM, Command("battle orders", force="attackers", count=20)),
    (GM, Command("battle adjust", force="archers", weapon="magic")),
    (OWNER, Command("battle adjust", force="archers", count="-1")),
    (GM, Command("battle adjust", force="archers", count="+1")),
    (OWNER, Command("battle orders", force="Brunn", hold=True)),
    (OWNER, Choose("bandits", "battle-aim", BATTLE)),
    (OWNER, Press("Pass", "act", BATTLE)),
    (GM, Command("battle adjust", force="bandits", count="-1")),
    (OWNER, Command("battle hero", action="attack", character="Brunn")),
    (OWNER, Press("Attack", "act", BATTLE)),
    (GM, Command("battle play", until="next"), HERO_ACTS),
    (GM, Press("Next", "play", BATTLE), HERO_ACTS),
    (GM, Press("Play round", "play", BATTLE), HERO_ACTS),
    (GM, Command("battle play", until="end")),
    (GM, Command("battle morale", force="archers", faces="6 6")),
    (GM, Press("Rally", "rally", BATTLE)),
    (GM, Command("battle pass")),
    (GM, Command("battle end")),
    (GM, Command("army save", name="Red Hand", side="attackers")),
    (GM, Command("army delete", name="Red Hand"), SAVED),
    (GM, Press("Keep survivors", "survivors", BATTLE), DECIDED),
]
