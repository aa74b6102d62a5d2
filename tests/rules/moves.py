"""Commands of every feature, chosen at random and given straight to the rules."""

from functools import partial

from bot.game.battle import SIDES
from bot.game.spells import SPELLBOOK
from bot.parsing.character import Sheet
from bot.parsing.table_file import read_table_file
from bot.rules import battle as play
from bot.rules import dungeon as encounters
from bot.rules import dungeon as turns
from bot.rules import dungeon as xp
from bot.rules import foes, muster
from bot.rules import party as health
from bot.rules import party as members
from bot.rules import party as party_files
from bot.rules import skirmish as rounds
from bot.rules import table as files
from bot.rules.battle import orders
from bot.rules.combat import cleave, morale, save, swarm, thac0
from bot.rules.magic import cast, turn_by_command
from bot.rules.muster import adjust
from bot.rules.skirmish import strike
from bot.rules.table import settings
from bot.tables.scene import NO_OPTIONS, Upload
from cogs import dungeon as encounter_replies
from cogs import dungeon as turn_replies
from cogs import foes as foe_replies
from cogs import skirmish as skirmish_replies
from cogs import table as table_replies
from cogs import xp as xp_replies
from cogs.battle import replies as battle_replies
from cogs.battle import replies as muster_replies
from cogs.battle.story import tell
from cogs.combat import attacked, cleaved, morale_checked, saved, swarmed
from cogs.common.spells import turned, was_cast
from cogs.party import replies as health_replies
from cogs.party import replies as member_replies

CHARACTERS = ["Brunn", "Ysolde", "=1+1", "Björn"]
FOES = ["orc", "orcs", "2 orcs", "ogre", "orc 2"]
FORCES = ["dwarves", "bandits", "wolves"]


async def exported(gm):
    return (await files.export_file(gm)).report


async def import_table(gm, data):
    async def download():
        return data

    return await files.import_file(gm, Upload(len(data), download))


async def current(gm):
    return read_table_file(await exported(gm))


async def engage(gm):
    kept = (await gm.load()).table.encounter
    return await encounters.fight_encounter(gm, kept.stamp if kept else 0)


def moves(random):
    """Each is the reply to use, the rule, and what the rule is given after its seat."""
    pick = random.choice
    who, foe, force, side = pick(CHARACTERS), pick(FOES), pick(FORCES), pick(SIDES)
    anyone, change = pick([who, foe]), pick(["-3", "+1d6", "=0", "full"])
    sheet = Sheet(who, pick(["fighter", "cleric", "elf"]), 6, "chain", 30, player=pick([None, 2]))
    edit = pick([Sheet(name=pick(CHARACTERS)), Sheet(away=pick([True, False])), Sheet(hp=9)])
    options = {"formation": pick(["mass", "by-unit"]), "initiative": pick(["once", "each-round"])}
    start = {"attackers": "60 dwarves", "defenders": "100 bandits", **options}
    adjustment = pick([{"count": change}, {"status": "fled"}, {"hd": "3"}])
    declared = pick(["melee", "missile", "spell", "other"])
    spell = {"spell": pick(SPELLBOOK).name, "target": pick([None, anyone]), "character": anyone}
    blow = {"action": declared, "damage": "1d6", "target": anyone, "character": who}
    action = pick(["attack", "fireball", "missiles", "bless", "heal"])
    mustered, acted = muster_replies.mustered, battle_replies.action
    return [
        (member_replies.added, members.add, sheet),
        (member_replies.added, members.add, sheet),
        (member_replies.edited, members.edit, who, edit),
        (health_replies.hp, health.hp, who, change),
        (member_replies.removed, members.remove, who),
        (foe_replies.added, foes.add, pick(["1d6 orcs", "1 ogre"]), True),
        (foe_replies.hp_changed, foes.hp, foe, change),
        (foe_replies.status_changed, foes.status, foe, pick(["standing", "asleep", "fled"])),
        (foe_replies.removed, foes.remove, foe),
        (table_replies.settings_shown, settings, {"edition": pick(["bx", "1e", "2e"])}),
        (attacked, thac0, NO_OPTIONS, {"attacker": who, "target": foe, "bonus": 5, "attacks": 2}),
        (swarmed, swarm, NO_OPTIONS, {"attackers": "orcs", "target": "party"}),
        (cleaved, cleave, NO_OPTIONS, {"target": foe, "character": who}),
        (saved, save, NO_OPTIONS, {"against": "breath", "who": anyone, "damage": "2d6"}),
        (morale_checked, partial(morale, score=None, who=foe, modifier=0), NO_OPTIONS),
        (skirmish_replies.started, partial(rounds.start, foes=pick(["3 orcs", "2 ghouls"]))),
        (skirmish_replies.strike, strike, NO_OPTIONS, blow),
        (was_cast, cast, NO_OPTIONS, spell),
        (turned, turn_by_command, NO_OPTIONS, {"character": who, "level": 2}),
        (skirmish_replies.resolved, rounds.resolve),
        (turn_replies.started, turns.start, pick([1, 4])),
        (turn_replies.passed, partial(turns.turn, count=pick([1, 6]))),
        (turn_replies.lit_up, turns.light_up, pick(["torch", "lantern"])),
        (
            encounter_replies.met,
            encounters.encounter,
            NO_OPTIONS,
            pick([None, "Grell, AC 5"]),
            None,
        ),
        (encounter_replies.fight_started, engage),
        (xp_replies.shared, xp.share, pick([0, 50_000]), 0),
        (xp_replies.levelled_up, xp.level_up, who, 6),
        (mustered, muster.start, NO_OPTIONS, start),
        (mustered, muster.add, side, "2d6 wolves", 2),
        (mustered, partial(muster.join, character=who, spells=None), side),
        (mustered, muster.leave, who),
        (muster_replies.ordered, orders, force, {"target": pick([who, *FORCES])}),
        (muster_replies.adjusted, adjust, force, adjustment),
        (acted, partial(play.attack, force=None, target=None, count=pick([None, 10])), NO_OPTIONS),
        (acted, partial(play.hero, character=who, target=None), NO_OPTIONS, action),
        (acted, play.morale, NO_OPTIONS, force, -2),
        (battle_replies.passed, play.pass_turn),
        (battle_replies.played, play.play_on, pick(["next", "round"]), tell),
        pick([(muster_replies.ended, muster.end), (skirmish_replies.ended, rounds.end)]),
    ]


LOOKS = [
    (member_replies.shown, members.show, None),
    (member_replies.exported, party_files.export_file),
    (foe_replies.shown, foes.show),
    (turn_replies.shown, turns.show),
    (muster_replies.shown, muster.show),
    (skirmish_replies.shown, rounds.show),
]
