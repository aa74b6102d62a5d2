"""An export as editors save it gives the same table, and one that makes no sense is refused."""

import json

import pytest

from bot.game import limits
from bot.parsing.table_file import read_table_file, write_table_file
from bot.refusal import RefusalError

BJORN = {"name": "Björn", "class": "fighter", "level": 6, "ac": 2, "hp": 31, "max_hp": 38}
ORC = {"name": "orc 1", "kind": "orc", "hp": 4, "max_hp": 4, "creature": {"ac": 6}}
HORDE = {"kind": "orc", "creature": {"ac": 6}, "bands": [{"count": 99, "hp": 4, "max_hp": 4}]}


def export(**parts):
    return json.dumps({"format": 1, "party": [BJORN], **parts}, indent=2, ensure_ascii=False)


@pytest.mark.parametrize(
    "data",
    [
        export().encode("utf-8-sig"),
        export().replace("\n", "\r\n").encode(),
        export().replace("31", "31.0").encode(),
        export().replace("31", '"31"').encode(),
    ],
)
def test_as_editors_save_it(data):
    [character] = read_table_file(data).party
    assert (character.name, character.hp, character.max_hp) == ("Björn", 31, 38)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"party": [BJORN | {"hp": 31.5}]}, "party[0].hp"),
        ({"party": [BJORN | {"player": 1.4560744439808e18}]}, "party[0].player"),
        ({"party": [BJORN | {"hp": 39}]}, "more hit points than the maximum"),
        ({"party": [BJORN, BJORN | {"name": "BJÖRN"}]}, "used twice"),
        ({"party": [BJORN | {"name": "Party"}]}, "cannot be a name"),
        ({"party": [BJORN | {"name": f"Björn {n}"} for n in range(51)]}, "50"),
        ({"party": [BJORN | {"retainer": "Brunn"}]}, "is not in the party"),
        ({"party": [BJORN | {"retainer": "Björn"}]}, "their own retainer"),
        ({"recruits": [BJORN | {"name": "party"}]}, "cannot be a name"),
        ({"recruits": [BJORN | {"name": "a\nb"}]}, "stray"),
        ({"hordes": [HORDE | {"kind": "a\nb"}]}, "stray"),
        ({"hordes": [HORDE | {"bands": [{"count": 9, "hp": 5, "max_hp": 4}]}]}, "the maximum"),
        ({"foes": [ORC | {"name": "Grug"}]}, "its kind and a number"),
        ({"skirmish": {"orders": {"orc 1": {}}}}, "not at the table"),
        ({"skirmish": {"round": 10**15}}, "rounds"),
    ],
)
def test_what_makes_no_sense_is_refused_with_its_cause(parts, cause):
    with pytest.raises(RefusalError) as refusal:
        read_table_file(export(**parts).encode())
    assert cause in refusal.value.cause


def test_a_foe_may_have_a_name_of_its_own():
    data = export(foes=[ORC | {"name": "Grug", "kind": "Grug"}]).encode()
    assert [foe.name for foe in read_table_file(data).foes] == ["Grug"]


def test_the_most_armies_are_exported_small_enough_to_import():
    company = {"count": 200, "creature": {"ac": 4}, "hit_points": [4] * 200}
    companies = [company | {"name": f"rank {n}"} for n in range(7)]
    armies = [{"name": f"army {n}", "companies": companies} for n in range(limits.ARMIES)]
    table = read_table_file(export(armies=armies).encode())
    assert len(data := write_table_file(table)) <= 1 << 20 < len(export(armies=armies))
    assert read_table_file(data) == table
