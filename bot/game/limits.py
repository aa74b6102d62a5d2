"""How much a table holds, the range of each figure, and the base of all that it stores."""

from typing import Annotated

from msgspec import Meta, Struct

NAME_LENGTH = 40
TROOPS_TEXT = 2000
ENTRIES = 80  # that differ, in one list of troops
UPLOAD_BYTES = 1 << 20
TROOPS = 100_000
ATTACKS = 12
DAMAGE_DICE = 20
DAMAGE_SIDES = 100
FORCES = 24
HEROES = 12
PARTY = 50
CHARACTERS_EACH = 8
FOES = 60
FOES_WITH_THE_FALLEN = 120
HORDE = 10_000
HORDES = 12
ARMIES = 100
WANDERING_TABLES = 20
WANDERING_ROWS = 100
# Of a whole table, so that its export is small enough to import.
TABLE_BYTES = 900_000
# Of all its armies and wandering tables together, so that they leave room to play.
PREP_BYTES = 500_000
NOTES = 500
GOLD = 10**12
XP = 10**12
HIT_DICE = 100
HIT_POINTS = 9999
LEVEL = 40
SCORE = 30
SPELLS = 20
PREPARED = 80
MODIFIER = 100
ARMOUR_CLASS = 30
THAC0 = 100
FEET = 10_000

Name = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
UserId = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Count = Annotated[int, Meta(ge=0, le=TROOPS)]
Total = Annotated[int, Meta(ge=0, le=10**15)]
Round = Annotated[int, Meta(ge=1, le=10**15)]
HitPoints = Annotated[int, Meta(ge=0, le=HIT_POINTS)]
SomeHitPoints = Annotated[int, Meta(ge=1, le=HIT_POINTS)]
Xp = Annotated[int, Meta(ge=0, le=XP)]
Gold = Annotated[int, Meta(ge=0, le=GOLD)]
Score = Annotated[int, Meta(ge=1, le=SCORE)]
Modifier = Annotated[int, Meta(ge=-MODIFIER, le=MODIFIER)]
ArmourClass = Annotated[int, Meta(ge=-ARMOUR_CLASS, le=ARMOUR_CLASS)]
Thac0 = Annotated[int, Meta(ge=-THAC0, le=THAC0)]
Face = Annotated[int, Meta(ge=1, le=6)]
Feet = Annotated[int, Meta(ge=0, le=FEET)]
SpellNames = Annotated[tuple[Name, ...], Meta(max_length=PREPARED)]


class Record(Struct, frozen=True, forbid_unknown_fields=True, gc=False, cache_hash=True):
    """An unknown field is an error, so that a misspelt key in an import is not passed over.

    What is frozen and comes from JSON has no cycles, so the garbage collector can leave it alone.
    """
