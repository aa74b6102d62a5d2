"""Reading a table's document in any format that a release has stored or exported."""

from contextlib import suppress
from typing import Any

import msgspec

from bot.game.bestiary import fit
from bot.game.creature import Traits
from bot.game.effects import TURN
from bot.game.table import Table

Document = dict[str, Any]

_TABLE = msgspec.json.Decoder(Table)


def decode_table(text: bytes | str, *, strict: bool = True) -> Table:
    """Raises msgspec's errors for what is no table."""
    with suppress(msgspec.ValidationError):
        return _TABLE.decode(text)
    document = msgspec.json.decode(text, type=Document)
    if document.get("format") in (1, "1"):
        try:
            _from_format_1(document)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise msgspec.ValidationError("It is not as format 1 was written") from error
    return msgspec.convert(document, Table, strict=strict, str_keys=True)


def _from_format_1(table: Document) -> None:
    table["format"] = 2
    for holder in _objects_in(table):
        if "max_hp" in holder:
            _counters_to_effects(holder)
        if holder.get("creature"):
            _add_listed_traits(holder["creature"], holder.get("kind") or holder["name"])
    if table.pop("blessed", False):
        for one in table.get("party", ()):
            one["effects"] += [_BLESS] * (one.get("status") != "dead")
    lights = (table.get("dungeon") or {}).pop("lights", {}).items()
    table["timers"] = [
        {"name": name, "seconds": left * TURN, "gives": "light"} for name, left in lights
    ]
    # The GM once called for a skirmish's morale check, which now comes by itself.
    (table.get("skirmish") or {}).pop("called", None)
    if fight := table.get("fight"):
        since = fight.pop("wounded_in", {})
        for foe in table.get("foes", ()):
            foe["hurt_for"] = min(20, fight["round"] - since.get(foe["name"], fight["round"]))
    for hero in (table.get("battle") or {}).get("heroes", ()):
        if (since := hero.pop("wounded_in", 0)) and hero.get("champion"):
            hero["champion"]["foe"]["hurt_for"] = min(20, table["battle"]["round"] - since)
        hero["typed"] = True


def _counters_to_effects(one: Document) -> None:
    """Sleep and paralysis had a count of `turns`. So had `poison`, with 0 for no onset."""
    status, turns, onset = one.get("status"), one.pop("turns", None), one.pop("poison", None)
    effects = one.setdefault("effects", [])
    if status in ("asleep", "paralysed"):
        name = "sleep" if status == "asleep" else "paralysis"
        effects.append({"name": name, "status": status, "seconds": turns * TURN if turns else None})
    if onset is not None or status == "poisoned":
        seconds = onset * TURN if onset else None
        effects.append(
            {"name": "poison", "status": "poisoned", "seconds": seconds, "fatal": bool(onset)}
        )


def _objects_in(node: object) -> list[Document]:
    if isinstance(node, dict):
        return [node, *_objects_in(list(node.values()))]
    return [one for part in node for one in _objects_in(part)] if isinstance(node, list) else []


def _add_listed_traits(creature: Document, name: str) -> None:
    """The first release stored no powers, and the second no defences. Its figures stay."""
    found = fit(name)
    if found.loose or not found.sizes or creature.get("ordinary"):
        return
    whole = creature.get("hd", {}).get("whole", 1)
    listed = min(found.sizes, key=lambda one: abs(one.creature.hd.whole - whole)).creature
    traits, stored = msgspec.to_builtins(listed.traits), creature.get("traits", {})
    if stored and not stored.get("listed"):
        traits = {name: traits[name] for name in _NEW_IN_FORMAT_2 if name in traits}
    elif stored:
        stored = {name: value for name, value in stored.items() if name not in _CORRECTED}
    if listed.hd.whole != whole:
        traits = {name: value for name, value in traits.items() if name not in ("saves", "xp")}
    if len(creature.get("attacks", ())) != len(listed.attacks):
        traits = {name: value for name, value in traits.items() if name not in _OF_ITS_ATTACKS}
    creature["traits"] = traits | stored


_NEW_IN_FORMAT_2 = Traits.__struct_fields__[Traits.__struct_fields__.index("person") :]
# The list itself has changed in these.
_CORRECTED = ("immune_to", "paralysis", "reminders")
_OF_ITS_ATTACKS = ("attack_names", "riders", "hug", "hp_a_head")
_BLESS = {"name": "bless", "seconds": 6 * TURN, "to_hit": 1, "damage": 1, "morale": 1, "level": 4}
