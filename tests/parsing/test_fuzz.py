"""Whatever is typed or uploaded gives values that the store accepts, or a refusal."""

import re
from contextlib import suppress
from random import Random

import msgspec

from bot.dice.source import SeededDice
from bot.game.settings import Settings
from bot.parsing.party_file import read_party_file, write_party_file
from bot.parsing.stat_blocks import read_troops
from bot.refusal import RefusalError
from tests.parsing.test_party_file import FORMS, ZOE
from tests.parsing.test_pasted_figures import BUGS, WIZARD
from tests.parsing.test_stat_blocks import BLOCKS

SEED = 1
ROUNDS = 2500
OTHER_BLOCKS = [
    *("2d6 wolves", "20 orcs, 1d8", BUGS, WIZARD, "Captain Verrin, hm F5/T4: AC 3; hp 31"),
    "4 orcs: hp 8 (x2), 2x2; HD 1* (+2); CL/XP 3/60; Save as Cleric 5; NA 2-8",
    "1 ash dragon: #At 2 claws/1 bite + 1 hug or breath, Dam 1d8/1d8/1d8 + drain 2 levels",
    "2 ghouls, D 1d3 + poison. Poison: death in 1d4 turns (+2 save).",
    "2 trolls, Special: regenerate (3hp/round), breathes fire (2d6), gaze, only hit by silver",
]
SCRAPS = [
    *"()[],;:/*+-–×x#.'\"%½²٣İ\0\n\t ",
    *("0", "00", "7", "101", "9" * 30, "d", "d0", "1d6", "2-8", "1e99", " or ", " and ", " hp"),
    *(" HD ", " AC ", " D ", " Att ", " ML ", " level ", " AB ", "F99", "none", "\ud800"),
    *(" SV ", " XP ", " SA ", " + poison", " breath ", " turns", " Foo: ", " ☐", " (x2)", " 6+"),
]


def mangled(text, random):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(random.randint(1, 6)):
        place = random.randrange(len(pieces) + 1)
        pieces[place : place + random.randint(0, 2)] = random.choices(
            SCRAPS, k=random.randint(0, 2)
        )
    return "".join(pieces)


def check_storable(record):
    assert msgspec.json.decode(msgspec.json.encode(record), type=type(record)) == record


def test_mangled_troops():
    random, dice = Random(SEED), SeededDice(SEED)
    for text in random.choices([*BLOCKS, *OTHER_BLOCKS], k=ROUNDS):
        with suppress(RefusalError):
            troops = read_troops(mangled(text, random), Settings(), dice, needs_ac=False)
            check_storable(troops.creature)
            assert 1 <= troops.count <= 100_000
            assert len(troops.name) <= 40
            assert len(troops.hit_points) in (0, 1, troops.count)


def test_mangled_party_files():
    random = Random(SEED)
    export = write_party_file([ZOE], Settings()).decode()
    sheet = (
        "name,class,level,ac,hp,damage,missile,weapon,status,xp,retainer\n"
        'Ida,elf F/MU,3/2,chain +1 and shield,9,Sword +1 (1d8),long bow,silver,dead,"4,500",\n'
        "Hob,human thief,1,7 (leather),4,1-8/1-12,sling +1,dagger,asleep,0,Ida"
    )
    for text in random.choices([*FORMS.values(), *[export, sheet] * 10], k=ROUNDS):
        data = mangled(text, random).encode(errors="surrogatepass")
        with suppress(RefusalError):
            for character, _ in read_party_file(data, [], Settings()):
                check_storable(character)
                assert character.hp <= character.max_hp
