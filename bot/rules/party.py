"""`/party`: making and changing characters, their health, and the party's file."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.game import limits
from bot.game.character import (
    THREE_D6,
    Character,
    CharacterStatus,
    Outfitted,
    ScoreFaces,
    outfitted,
    roll_scores,
    scores_mark,
    with_agility,
    with_aim,
    with_strength,
)
from bot.game.classes import BX_CLASSES, CharacterClass, hit_die, scores_lacking
from bot.game.combatant import Combatant, with_ruling
from bot.game.harm import Wound, hurt
from bot.game.roster import fight_is_on, names_taken, renamed
from bot.game.settings import Settings
from bot.game.table import Table
from bot.game.words import find, key, names_of
from bot.parsing import selection
from bot.parsing.character import Sheet, blank, edited, hired, new_character, read_character_name
from bot.parsing.classes import read_classes
from bot.parsing.figures import Adjustment, is_only_worn, read_adjustment
from bot.parsing.party_file import read_party_file, write_party_file
from bot.parsing.selection import is_the_party
from bot.parsing.weapons import has_dice, weapon_plus
from bot.refusal import Advice, RefusalError
from bot.tables.scene import Outcome, RollOptions, Scene, Upload
from bot.tables.seat import Seat


class Entered(Struct, frozen=True):
    """`modified` is the character with any ability modifiers that the typed figures left out."""

    character: Character
    notes: list[str]
    modified: Character


class Removed(Struct, frozen=True):
    character: Character
    retainers: list[Character]


async def add(seat: Seat, sheet: Sheet) -> Outcome[Entered]:
    async with seat.scene() as scene:
        notes: list[str] = []
        character = new_character(sheet, scene.table.settings, notes)
        character = _enlist(scene, hired(character, sheet.retainer, scene.table.party))
    return scene.outcome(_entered(character, sheet, notes, scene.table.settings))


async def edit(seat: Seat, name: str, sheet: Sheet) -> Outcome[list[Entered]]:
    async with seat.scene() as scene:
        named = _named(scene, name)
        if sheet == Sheet():
            raise RefusalError("Say what to change.", f"/party edit name:{named[0].name} level:2")
        if named[1:] and sheet != Sheet(away=sheet.away, behind=sheet.behind):
            raise RefusalError(
                "Only away and behind can be changed for several characters at once.",
                f"/party edit name:{named[0].name}",
            )
        entries = [_edit_one(scene, one, sheet) for one in named]
        new = scene.using_if_alone([entry.character for entry in entries])[0]
        now = f", now {new.name}" if new.name != named[0].name else ""
        scene.change(scene.table, f"edited {names_of(named)}{now}")
    return scene.outcome(entries)


def _named(scene: Scene, text: str) -> list[Character]:
    """`party` takes in those who are away, since it is how they are brought back."""
    party = scene.table.party
    if is_the_party(text) and party:
        return list(party)
    return [one] if (one := find(text, party)) else selection.characters(text, scene.table)


def _edit_one(scene: Scene, old: Character, sheet: Sheet) -> Entered:
    scene.require_player(old.player, f"change {old.name}")
    table, notes = scene.table, list[str]()
    new = edited(hired(old, sheet.retainer, table.party), sheet, table.settings, notes)
    _require_may_recover(scene, old, new)
    if key(new.name) != key(old.name):
        _check_name(table, new.name)
    party = tuple(new if one.name == old.name else one for one in table.party)
    _require_room(scene, party)
    scene.table = renamed(replace(scene.table, party=party), old.name, new.name)
    return _entered(new, sheet, notes, table.settings)


async def claim(seat: Seat, name: str) -> Outcome[Character]:
    """The GM takes a character who is nobody's for their own."""
    async with seat.scene() as scene:
        scene.require_gm(f"take {name} for their own")
        free = (one for one in scene.table.party if one.player in (None, scene.caller.user))
        if not (found := next((one for one in free if one.name == name), None)):
            raise RefusalError(f"{name} has a player, or has left the party.", "/party show")
        character = scene.using(replace(found, player=scene.caller.user))
        if character != found:
            scene.change(scene.table.updated(character), f"took {name} for their own")
    return scene.outcome(character)


async def show(seat: Seat, name: str | None) -> Outcome[Character | None]:
    async with seat.scene(changes=False) as scene:
        character = None if name is None or is_the_party(name) else scene.member(name)
    return scene.outcome(character)


async def remove(seat: Seat, name: str) -> Outcome[Removed]:
    async with seat.scene() as scene:
        character = scene.member(name)
        scene.require_player(character.player, f"change {character.name}")
        # A player could otherwise cure them by removing them and adding them again.
        if character.status != "ok" or not character.is_up:
            require_gm_in_a_fight(
                scene, f"take {character.name} out, as they are {character.condition}"
            )
        party = tuple(one for one in scene.table.party if one is not character)
        scene.change(replace(scene.table, party=party), f"removed {character.name}")
    retainers = [one for one in party if one.retainer == character.name]
    return scene.outcome(Removed(character, retainers))


def _entered(character: Character, sheet: Sheet, notes: list[str], settings: Settings) -> Entered:
    """A typed bonus, or an AC typed as a number, is taken to have its modifier in it."""
    modified = character
    if sheet.abilities is not None:
        modified = _with_strength_lacking(character, sheet)
        if character.missile and not character.missile.bonus and "," not in (sheet.missile or ""):
            modified = with_aim(modified)
        if sheet.ac is not None and is_only_worn(sheet.ac, settings):
            modified = with_agility(modified)
    return Entered(character, notes, modified)


def _with_strength_lacking(character: Character, sheet: Sheet) -> Character:
    """A weapon that was given by name has only its own plus in its damage."""
    if not (strength := character.modifier("str")):
        return character
    modified, plus = character, weapon_plus(sheet.damage) if sheet.damage else 0
    if sheet.bonus is None and character.bonus == character.plus:
        modified = replace(with_strength(character), bonus=strength + plus)
    if sheet.damage and not has_dice(sheet.damage):
        modified = replace(modified, damage=replace(character.damage, modifier=strength + plus))
    return modified


def _enlist(scene: Scene, character: Character) -> Character:
    character = _owned(scene, character)
    _require_room(scene, (*scene.table.party, character))
    scene.change(joined(scene.table, character), f"added {character.name} to the party")
    return scene.using(character)


def _owned(scene: Scene, character: Character) -> Character:
    """With no player named it belongs to whoever adds it, unless that is the GM."""
    if (user := scene.caller.user) == scene.table.gm:
        return character
    return replace(
        character, player=user if character.player is None else character.player, added_by=user
    )


def _require_room(scene: Scene, party: Sequence[Character]) -> None:
    """A character counts against whoever added it too, or one stranger could fill the party."""

    def by_user(some: Sequence[Character]) -> Counter[int]:
        return Counter(user for one in some for user in {one.player, one.added_by} if user)

    counts, most = by_user(party), limits.CHARACTERS_EACH
    gainers = counts - by_user(scene.table.party)
    if any(counts[user] > most for user in gainers if user != scene.table.gm):
        scene.require_gm(f"let anyone have more than {most} characters at a table")


def require_gm_in_a_fight(scene: Scene, act: str) -> None:
    if not scene.is_gm and (kind := fight_is_on(scene.table)):
        raise RefusalError(
            f"In a {kind.name}, only the GM or a spell may {act}.",
            Advice("waiting for help, or ask the GM"),
        )


def _require_may_recover(scene: Scene, was: Combatant, now: Combatant) -> None:
    was_lifted = (
        any(one.status and one not in now.effects for one in was.effects) and not now.is_lifeless
    )
    gets_up = not was.is_up and now.hp > was.hp
    if was_lifted or gets_up or (was.is_lifeless and was.status != now.status):
        require_gm_in_a_fight(scene, f"get {was.name} up or lift a condition")


def joined(table: Table, *characters: Character) -> Table:
    for character in characters:
        _check_name(table, character.name)
    if len(table.party) + len(characters) > limits.PARTY:
        raise RefusalError(f"A party is limited to {limits.PARTY} characters.", "/party remove")
    return replace(table, party=(*table.party, *characters))


def _check_name(table: Table, name: str) -> None:
    if key(name) in map(key, names_taken(table)):
        raise RefusalError(
            f"The name {name} is taken at this table.", Advice("another name, or /party edit")
        )


class Recruited(Struct, frozen=True):
    """With no `made`, the recruit has yet to pick a class, and may be `barred` from the one named.

    `spare` are real dice that were typed for hit points and gold, and wait for the class.
    """

    recruit: Character
    faces: ScoreFaces
    made: Outfitted | None = None
    barred: CharacterClass | None = None
    spare: Sequence[str] = ()


async def roll(
    seat: Seat, throw: RollOptions, name: str, character_class: str | None, retainer: str | None
) -> Outcome[Recruited]:
    wanted = None if character_class is None else _one_class(character_class)
    async with seat.scene(throw) as scene:
        recruit = blank(read_character_name(name), scene.table.settings)
        recruit = hired(recruit, retainer, scene.table.party)
        # Refused before the dice are rolled, if the name is taken or the party is full.
        joined(scene.table, recruit)
        _require_room(scene, (*scene.table.party, _owned(scene, recruit)))
        faces = roll_scores(scene.dice)
        scores = {ability: sum(three) for ability, three in faces.items()}
        recruit = replace(recruit, abilities=scores, player=scene.caller.user)
        if wanted and not scores_lacking(wanted, recruit.scores):
            made = _enlist_recruit(scene, recruit, wanted)
        else:
            made = None
            _keep_for_later(scene, recruit)
    if made or not scene.by_hand:
        return scene.outcome(Recruited(recruit, faces, made, None if made else wanted))
    spare, scene.by_hand = scene.by_hand.not_needed, replace(scene.by_hand, not_needed=[])
    return scene.outcome(Recruited(recruit, faces, barred=wanted, spare=spare))


async def pick_class(
    seat: Seat, name: str, mark: str, character_class: CharacterClass, faces: str = ""
) -> Outcome[Outfitted]:
    async with seat.scene(RollOptions(faces=" ".join(faces) or None)) as scene:
        recruits = scene.table.recruits
        waiting = [one for one in recruits if (one.name, scores_mark(one)) == (name, mark)]
        if not waiting:
            raise RefusalError(
                f"{name} has a class already, or has rolled new scores since.", "/party show"
            )
        if not (own := [one for one in waiting if one.player == scene.caller.user]):
            raise RefusalError(f"Only whoever rolled {name} may pick the class.", "/party roll")
        made = _enlist_recruit(scene, own[0], character_class)
    return scene.outcome(made)


def _one_class(text: str) -> CharacterClass:
    (character_class, level), *others = read_classes(text).items()
    if others or level not in (None, 1):
        raise RefusalError(
            "A rolled character has one class, at level 1. /party edit can change that afterwards.",
            f"class:{character_class}",
        )
    return character_class


def _keep_for_later(scene: Scene, recruit: Character) -> None:
    """Past either limit, the scores that have waited longest are dropped."""
    scene.dice.forgo(1, max(map(hit_die, BX_CLASSES)))
    scene.dice.forgo(*THREE_D6)
    others = _other_recruits(scene, recruit)
    dropped = [one for one in others if one.player == recruit.player][: 1 - limits.CHARACTERS_EACH]
    recruits = (*(one for one in others if one not in dropped), recruit)[-limits.PARTY :]
    scene.change(replace(scene.table, recruits=recruits), f"rolled the scores of {recruit.name}")


def _enlist_recruit(scene: Scene, recruit: Character, character_class: CharacterClass) -> Outfitted:
    made = outfitted(recruit, character_class, scene.table.settings, scene.dice)
    scene.table = replace(scene.table, recruits=_other_recruits(scene, recruit))
    return replace(made, character=_enlist(scene, replace(made.character, player=None)))


def _other_recruits(scene: Scene, recruit: Character) -> tuple[Character, ...]:
    this = key(recruit.name), recruit.player
    return tuple(one for one in scene.table.recruits if (key(one.name), one.player) != this)


class HealthChanged(Struct, frozen=True):
    changed: Sequence[Combatant]
    passed_over: Sequence[Character]
    adjustment: Adjustment | None = None
    wounds: Sequence[Wound] = ()


async def hp(seat: Seat, name: str, change: str) -> Outcome[HealthChanged]:
    async with seat.scene() as scene:
        adjustment = read_adjustment(change, scene.dice)
        named, everyone = selection.characters(name, scene.table), selection.is_the_party(name)
        if not everyone and all(one.status == "dead" for one in named):
            raise RefusalError(
                f"{named[0].name} is dead, and hit points do not raise the dead.",
                f"/party status name:{named[0].name} status:ok",
            )
        raises = not everyone or adjustment == Adjustment("=")
        passed_over = [one for one in named if one.status == "dead" or not (one.is_up or raises)]
        wounds = []
        for character in (one for one in named if one not in passed_over):
            damage = character.hp - adjustment.applied_to(character.hp, character.max_hp)
            if damage > 0:
                scene.require_harm(character)
            wounds.append(hurt(character, damage, scene.table.settings, scene.dice))
            _require_may_recover(scene, character, wounds[-1].target)
        if changed := [wound.target for wound in wounds]:
            to = f" to {changed[0].hp}" if len(changed) == 1 else ""
            summary = f"changed the hit points of {names_of(changed)}{to}"
            scene.change(scene.table.updated(*changed), summary)
    return scene.outcome(HealthChanged(changed, passed_over, adjustment, wounds))


async def status(seat: Seat, name: str, status: CharacterStatus) -> Outcome[HealthChanged]:
    """The dead are raised only by name."""
    async with seat.scene() as scene:
        named, everyone = selection.characters(name, scene.table), selection.is_the_party(name)
        passed_over = [one for one in named if everyone and one.status == "dead"]
        changed = [with_ruling(one, status) for one in named if one not in passed_over]
        for character in changed:
            scene.require_player(character.player, f"change {character.name}")
            _require_may_recover(scene, scene.member(character.name), character)
        if changed:
            scene.change(scene.table.updated(*changed), f"marked {names_of(changed)} as {status}")
    return scene.outcome(HealthChanged(changed, passed_over))


class Imported(Struct, frozen=True):
    added: list[Character]
    updated: list[Character]
    entries: list[Entered]


async def import_file(seat: Seat, upload: Upload) -> Outcome[Imported]:
    data = await upload.read(seat.defer)
    async with seat.scene() as scene:
        known, settings = {one.name: one for one in scene.table.party}, scene.table.settings
        read = await asyncio.to_thread(read_party_file, data, scene.table.party, settings)
        added = [_owned(scene, one) for one, _ in read if one.name not in known]
        updated = []
        for new, _ in read:
            if (old := known.get(new.name)) and new != old:
                scene.require_player(old.player, f"change {old.name}")
                _require_may_recover(scene, old, new)
                updated.append(new)
        _require_room(scene, (*scene.table.updated(*updated).party, *added))
        if added or updated:
            table = joined(scene.table.updated(*updated), *added)
            scene.change(table, f"imported {names_of([*added, *updated])}")
    entries = [_entered(one, row.sheet, row.notes, settings) for one, row in read]
    return scene.outcome(Imported(added, updated, entries))


async def export_file(seat: Seat) -> Outcome[bytes]:
    async with seat.scene(changes=False) as scene:
        data = write_party_file(scene.table.party, scene.table.settings)
    return scene.outcome(data)
