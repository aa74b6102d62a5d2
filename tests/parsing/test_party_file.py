"""Party files as spreadsheets save them."""

import csv
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.game.character import Character, Weapon
from bot.game.classes import CLASSES, Ability
from bot.game.combatant import with_status
from bot.game.effects import Effect
from bot.game.settings import ArmourStyle, Settings
from bot.game.spells import SPELLBOOK
from bot.game.weapons import Damage, Element, Metal
from bot.parsing.party_file import read_party_file, read_rows, write_party_file
from bot.refusal import RefusalError

TABLE = Settings()
PARALYSIS = Effect("paralysis", status="paralysed")
HEADER = "name,class,level,ac,hp\n"
CLEAN = "name,class,level,ac,hp,abilities\nZoë,magic-user,5,-1,14,8 16 10 12 9 11\n"
SCORES = {"str": 8, "int": 16, "wis": 10, "dex": 12, "con": 9, "cha": 11}
ZOE = Character("Zoë", "magic-user", level=5, ac=-1, hp=14, max_hp=14, abilities=SCORES, xp=20_000)


def read_bytes(data, party=(), table=TABLE):
    return [character for character, _ in read_party_file(data, party, table)]


def read(text, party=()):
    return read_bytes(text.encode(), party)


FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": "\ufeff" + CLEAN,
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "header case": CLEAN.replace("name,class", " NAME , Class"),
    "header order": "abilities,hp,ac,level,class,name\n8 16 10 12 9 11,14,-1,5,magic-user,Zoë",
    "armor class": CLEAN.replace(",ac,", ",Armor Class,"),
    "ascending column": CLEAN.replace(",ac,", ",AAC,").replace("-1", "20"),
    "a column for each ability": "name,class,level,ac,hp,Str,Int,Wis,Dexterity,Con,Cha\n"
    "Zoë,magic-user,5,-1,14,8,16,10,12,9,11",
    "unknown columns": "deity,player," + CLEAN.replace("\nZoë", "\n120,Sam,Zoë"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,,,,\n\n"),
    "title": "The Tuesday party; autumn,,,\n\n" + CLEAN,
    "markdown": "# The party\n\n| Name | Class | Level | AC | HP | Abilities |\n"
    "|---|:--|--:|-|-|-|\n| **Zoë** | magic-user | 5 | -1 | 14 | 8 16 10 12 9 11 |\n\nOn Tuesdays.",
    "in a code fence": f"```csv\n{CLEAN}```\n",
    "bars alone": CLEAN.replace(",", " | "),
    "MU": CLEAN.replace("magic-user", "MU"),
    "Magic User": CLEAN.replace("magic-user", "Magic User"),
    "level in the class": CLEAN.replace("magic-user,5", "MU 5,"),
    "formatted numbers": CLEAN.replace("5,-1,14", "5.0,−1.00,1.4E+01"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_party(form):
    assert read(FORMS[form]) == [ZOE]


@pytest.mark.parametrize(
    "text",
    [
        "name,class,level,ac,hp\nTam,T,1,7,3/6",
        "name,class,level,ac,hp,Max HP\nTam,T,1,7,3,6",
        "name,class,level,ac,HP (current),HP (max)\nTam,T,1,7,3,6",
    ],
)
def test_wounds(text):
    assert [(tam.hp, tam.max_hp) for tam in read(text)] == [(3, 6)]


@pytest.mark.parametrize(
    ("title", "cell", "figures"),
    [
        *(
            ("XP", cell, {"xp": 24_500})
            for cell in (
                "24,500",
                "24.500,00",
                "24\u00a0500",
                "24500.0",
                "2.45E+04",
                "24,500/40,000",
            )
        ),
        ("XP (next level)", "40,000", {}),
        ("Status", "Paralyzed", {"status": "paralysed", "effects": (PARALYSIS,)}),
        ("GP", "1,200 gp", {"gold": 1200}),
        ("Movement", "120' (40')", {"move": 40}),
        ("Saving Throws", "D13 W14 P13 B16 S15", {"saves": (13, 14, 13, 16, 15)}),
        ("Next Level", "40,000", {"next_level": 40_000}),
        ("Spells", "Sleep, Web x2", {"spells": ("sleep", "web", "web")}),
        ("HP", "-3/14", {"hp": -3}),
        ("Condition", "Alive", {}),
        ("Weapon", "SILVER", {"metal": "silver"}),
        ("Weapon", "Dagger", {"damage": Damage(1, 4)}),
        (
            "Weapon",
            "Dagger +1",
            {"damage": Damage(1, 4, 1), "metal": "magic", "bonus": 1, "plus": 1},
        ),
        *(("Retainer", cell, {}) for cell in ("FALSE", "no", "-")),
    ],
)
def test_weapon_status_xp_and_retainer_as_they_are_saved(title, cell, figures):
    assert read(f'name,level,{title}\nZoë,5,"{cell}"', [ZOE]) == [replace(ZOE, **figures)]


@pytest.mark.parametrize("column", ["level", "damage"])
@pytest.mark.parametrize("cell", ["2-Mar", "Jan-08", "3/2/2026", "2026-03-02", "02. Mär"])
def test_a_cell_that_a_spreadsheet_made_a_date_of_is_refused(column, cell):
    with pytest.raises(RefusalError, match="made a date"):
        read(f"name,{column}\nZoë,{cell}", [ZOE])


def test_a_known_name_is_updated_by_the_cells_that_are_filled():
    assert read("name,level,hp\nZOË,6,", [ZOE]) == [replace(ZOE, level=6, xp=40_000)]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    text = 'Title\n\nname,level,notes\nTam,1,"two\nlines"\n\nIda,2,\n'
    assert [row.number for row in read_rows(text.encode())] == [4, 6]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Ida,jester,1,7,6", "jester"),
        ("Ida,T,one,7,6", "one"),
        ("Ida,T,1.5,7,6", "1.5"),
        ("Ida,T,1,14,6", "AAC 14"),
        ("Ida,T,1,7,", "hp"),
        (",T,1,7,6", "name"),
        ("TAM,T,1,7,6", "row 2"),
        ("Ida,the Red,T,1,7,6", "more cells"),
        ('"Ida,T,1,7,6\nBo,T,1,7,6', "quotation mark"),
    ],
)
def test_a_bad_row_is_named_by_its_number(row, cause):
    with pytest.raises(RefusalError) as refusal:
        read(f"{HEADER}Tam,T,1,7,6\n{row}")
    assert refusal.value.cause.startswith("Row 3: ")
    assert cause in refusal.value.cause


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (CLEAN.encode("utf-16"), "CSV UTF-8"),
        (b"", "header"),
        (b"Tam,T,1,7,6", "header"),
        (HEADER.encode(), "no characters"),
        (b"name,ac,Armor Class\nTam,1,2", "mean the same"),
        (b"name,player\nTam,1.23457E+17", "mention"),
        ((HEADER + "".join(f"Tam {n},T,1,7,6\n" for n in range(51))).encode(), "50"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(RefusalError, match=cause):
        read_rows(data)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-", "@Tam", "007", "'Tis", "'=1"])
def test_a_name_like_a_formula_stays_text_and_imports_as_it_was(name):
    party = [replace(ZOE, name=name, player=123456789012345678)]
    data = write_party_file(party, TABLE)
    [row] = csv.DictReader(data.decode("utf-8-sig").splitlines())
    assert (row["name"], row["player"]) == (f"'{name}", "<@123456789012345678>")
    assert read_bytes(data) == party


modifiers = st.integers(-100, 100)
damages = st.builds(Damage, st.integers(1, 20), st.integers(1, 100), modifiers) | st.builds(
    Damage, st.just(0), st.just(1), st.integers(1, 100)
)
elements = st.none() | st.sampled_from(get_args(Element))
sheets = st.builds(
    Character,
    name=st.text("bZé戦=+-@'\",;1", min_size=1, max_size=40),
    character_class=st.sampled_from([*CLASSES, "sun priest as friar"]),
    level=st.integers(0, 40),
    ac=st.integers(-30, 30),
    hp=st.integers(-9, 50),
    max_hp=st.integers(50, 9999),
    damage=damages,
    bonus=modifiers,
    missile=st.none()
    | st.builds(Weapon, damages, modifiers, st.sampled_from([None, "silver", "magic"]), elements),
    abilities=st.dictionaries(st.sampled_from(get_args(Ability)), st.integers(1, 30)),
    thac0=st.none() | modifiers,
    save=st.integers(0, 19),
    player=st.none() | st.integers(0, 2**63 - 1),
    away=st.booleans(),
    behind=st.booleans(),
    element=elements,
    plus=modifiers,
    spells=st.lists(
        st.sampled_from([*(one.name for one in SPELLBOOK), "entangle"]), max_size=80
    ).map(tuple),
    move=st.none() | st.integers(0, 10_000),
    gold=st.integers(0, 10**12),
    notes=st.text("bZé=+-@'\",;1|", max_size=500),
    saves=st.none() | st.tuples(*[st.integers(1, 30)] * 5),
    next_level=st.none() | st.integers(1, 10**12),
    metal=st.none() | st.sampled_from(get_args(Metal)),
    xp=st.integers(0, 5_000_000),
)
characters = st.builds(
    with_status, sheets, st.sampled_from(["ok", "asleep", "paralysed", "petrified", "dead"])
)
tables = st.builds(Settings, armour=st.sampled_from(get_args(ArmourStyle)))


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(characters, min_size=1, max_size=3, unique_by=lambda c: c.name), tables, tables)
def test_an_export_imports_whole_at_any_table(party, here, there):
    assert read_bytes(write_party_file(party, here), [], there) == party


@pytest.mark.parametrize(
    "text",
    [
        "Name,Class,Level,HP,AC,Weapons\nJory,Fighter,2,13,4,Polearm (1d10)",
        "|Name|Class|Level|HP|AC|Weapons|\n|-|-|-|-|-|-|\n|Jory|F|2|13|4|Polearm (1d10), dagger|",
    ],
)
def test_a_column_of_weapons_gives_the_damage(text):
    [jory] = read(text)
    assert (jory.name, jory.hp, jory.ac, jory.damage) == ("Jory", 13, 4, Damage(1, 10))


@pytest.mark.parametrize("text", ['{"name": "Jory", "class": "fighter"}', '[\n {"name": "Jory"}]'])
def test_json_is_refused_as_such(text):
    with pytest.raises(RefusalError, match="JSON") as refusal:
        read(text)
    assert refusal.value.example.startswith("/party add ")


def test_each_column_that_was_not_used_is_named_once():
    text = "name,Deity,class,level,ac,hp,Player,,\nJory,9,F,2,4,13,Sam,x,\nNim,3,T,2,6,6,Jo,,"
    assert [row.notes for row in read_rows(text.encode())] == [
        ["I did not use the file's columns “Deity”, “Player”, number 8."],
        [],
    ]
    assert read_rows(write_party_file([ZOE], TABLE))[0].notes == []


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("gold", "3 gp 5 sp"),
        ("gold", "-4"),
        ("move", "fast"),
        ("saves", "F2"),
        ("spells", "2/1"),
        ("notes", "x" * 501),
        ("next level", "max"),
    ],
    ids=lambda text: text[:12],
)
def test_a_column_in_a_form_of_the_sheets_own_is_passed_over_with_a_note(column, cell):
    [(zoe, row)] = read_party_file(f"name,{column}\nZoë,{cell}".encode(), [ZOE], TABLE)
    assert zoe == ZOE
    assert row.notes[0].startswith(f"I passed over the {column}.")
