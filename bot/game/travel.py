"""Characters who travel between channels, and bringing two copies of one character together.

A character who leaves a channel carries a snapshot of how they were. When two copies meet, the
latest snapshot that they share shows what has happened to each since, as in a three-way merge.
"""

from collections.abc import Iterable
from time import time_ns
from zlib import crc32

from msgspec import json
from msgspec.structs import replace

from bot.game import limits
from bot.game.character import MOST_SNAPSHOTS, Character, Snapshot
from bot.game.xp import xp_of


def leaving(one: Character, channel: int, at: int | None = None) -> Character:
    """The copy that goes from this channel to another, `at` this time or else now."""
    at = at or time_ns() // 1000
    xp, gold = _gained(old for old in one.travels if old.channel != channel)
    own = xp_of(one) - xp, one.gold - gold
    snapshot = Snapshot(channel, at, xp_of(one), one.gold, _checksum(one), own)
    return replace(one, fled=False, dying=False, travels=_latest([*one.travels, snapshot]))


def reunited(here: Character, arrived: Character, channel: int) -> Character:
    """`here` is in this `channel`, and gains whatever is new to it in the copy that `arrived`."""
    if not (shared := _shared(here, arrived, channel)):
        return _with_no_shared_snapshot(here, arrived)
    base = max(shared, key=lambda one: one.at)
    # News may have arrived by several ways, so it is added up, unless snapshots have been dropped.
    is_whole = max(len(here.travels), len(arrived.travels)) < MOST_SNAPSHOTS
    known_xp, known_gold = _gained(shared) if is_whole else (base.xp, base.gold)
    xp, gold = xp_of(arrived) - known_xp, arrived.gold - known_gold
    # One who was away there may have rested with the others, but has nothing to bring back.
    is_changed = _checksum(arrived) != base.sheet and bool(xp or gold or not arrived.away)
    if not (xp or gold or is_changed):
        return here
    is_newer = is_changed and (
        _checksum(here) == base.sheet or _progress(arrived) > _progress(here)
    )
    return _merged(here, arrived, arrived if is_newer else here, xp_of(here) + xp, here.gold + gold)


def differ(one: Character, other: Character) -> bool:
    """In anything but where they stand and where they have been."""
    return (xp_of(one), one.gold, _checksum(one)) != (xp_of(other), other.gold, _checksum(other))


def _gained(snapshots: Iterable[Snapshot]) -> tuple[int, int]:
    gains = [one.own for one in snapshots]
    return sum(xp for xp, _ in gains), sum(gold for _, gold in gains)


def _shared(here: Character, arrived: Character, channel: int) -> list[Snapshot]:
    ours = {one.channel: one for one in here.travels}
    shared = [
        one if one.channel == channel or one.at < ours[one.channel].at else ours[one.channel]
        for one in arrived.travels
        if one.channel == channel or one.channel in ours
    ]
    # A later one may have been dropped to save room, and the same XP would then be added twice.
    known_since = here.travels[0].at if len(here.travels) == MOST_SNAPSHOTS else 0
    return [one for one in shared if one.at >= known_since]


def _with_no_shared_snapshot(here: Character, arrived: Character) -> Character:
    """Two of one name who share no snapshot are taken for one only if class and player agree."""
    is_same = (here.player, here.levels.keys()) == (arrived.player, arrived.levels.keys())
    if not (is_same and _progress(arrived) > _progress(here)):
        return here
    return _merged(
        here, arrived, arrived, max(xp_of(here), xp_of(arrived)), max(here.gold, arrived.gold)
    )


def _merged(here: Character, arrived: Character, sheet: Character, xp: int, gold: int) -> Character:
    return replace(
        sheet,
        name=here.name,
        xp=min(max(0, xp), limits.XP),
        gold=min(max(0, gold), limits.GOLD),
        away=here.away,
        behind=here.behind,
        fled=here.fled,
        travels=_latest([*here.travels, *arrived.travels]),
    )


def _progress(one: Character) -> tuple[int, bool, int]:
    """Of two sheets that have both changed, the one with more of this is kept."""
    return sum(one.levels.values()), one.is_lifeless, xp_of(one)


def _checksum(one: Character) -> int:
    bare = replace(one, name="", xp=None, gold=0, added_by=None, travels=())
    return crc32(json.encode(replace(bare, away=False, behind=False, fled=False, dying=False)))


def _latest(snapshots: Iterable[Snapshot]) -> tuple[Snapshot, ...]:
    """One for each channel, the oldest first."""
    in_order = sorted(snapshots, key=lambda one: one.at)
    last = {one.channel: one for one in in_order}
    return tuple(one for one in in_order if last[one.channel] is one)[-MOST_SNAPSHOTS:]
