"""Replies to `/party`, and a character's sheet."""

from collections.abc import Iterable, Iterator, Sequence

from bot.game.character import (
    GOLD_A_PIP,
    Character,
    Outfitted,
    Weapon,
    loyalty,
    open_classes,
    scores_mark,
)
from bot.game.classes import (
    Ability,
    CharacterClass,
    bx_class,
    class_name,
    has_own_tables,
    hit_die,
    prime_bonus,
    scores_lacking,
    spells_a_day,
    thief_skills,
    turning_level_of,
)
from bot.game.combatant import Combatant
from bot.game.editions import BX_PERILS, Peril, ability_modifier
from bot.game.figures import figures_of
from bot.game.settings import Edition, Settings
from bot.game.table import Table
from bot.game.turning import turning_row
from bot.game.words import counted, grouped
from bot.game.xp import lacks_next_level, level_due, next_level, xp_bonus, xp_of
from bot.rules.party import Entered, HealthChanged, Imported, Recruited, Removed
from bot.tables.scene import Outcome
from bot.ui.controls import Button, Control
from bot.ui.reply import Reply
from bot.ui.text import bold, code, dotted, lines, listed, plain, small, spaced, term, when
from cogs.common.board import level_up_buttons
from cogs.common.figures import (
    adjustment_dice,
    afflictions,
    armour,
    attack_figure,
    effects_on,
    health,
    hit_points,
    running_on,
    with_bar,
)
from cogs.common.spells import ORDINALS, spells_in_hand
from cogs.common.wounds import power_lines


class PickClass(Control, frozen=True, tag="class"):
    """`faces` are any real dice for hit points and gold, a digit each."""

    character_class: CharacterClass
    mark: str
    faces: str
    name: str


class Claim(Control, frozen=True, tag="claim"):
    name: str


MOST_NOTES = 6
READY = small("Now a fight's buttons, `/thac0`, `/check` and `/save` roll with these figures")


def added(outcome: Outcome[Entered]) -> Reply:
    one, settings = outcome.report.character, outcome.table.settings
    notes = [*_notes(outcome.report, settings), asking_for_next_level([one], settings)]
    text = lines(f"Added {figures(one, settings)}", scores(one), *notes)
    return welcome(text, one, outcome.caller.user)


def welcome(text: str, one: Character, user: int) -> Reply:
    """With how to play a character who has just joined."""
    if one.retainer:
        example = code(f"/thac0 attacker:{one.name}")
        return Reply(lines(text, small(f"Name them to roll: {example}")))
    if one.player is not None:
        return Reply(lines(text, when(one.player == user, READY)))
    how = f"To play them as your own, press below, or use {_how_to_claim(one.name)}"
    return Reply(lines(text, small(how)), controls=[Button("Play as my own", Claim(one.name))])


def claimed(outcome: Outcome[Character]) -> Reply:
    return Reply(lines(f"<@{outcome.caller.user}> plays {bold(plain(outcome.report.name))}", READY))


def edited(outcome: Outcome[list[Entered]]) -> Reply:
    (entry, *others), settings = outcome.report, outcome.table.settings
    if others:
        return Reply(_places([each.character for each in outcome.report]))
    one = entry.character
    return Reply(
        lines(
            f"Changed {figures(one, settings)}",
            scores(one),
            small(experience(one, settings.edition)),
            when(one.saves, _saves(one, settings.edition)),
            when(one.spells, small(f"Prepared: {', '.join(map(plain, one.spells))}")),
            when(one.notes, small(f"Notes: {plain(one.notes)}")),
            *_notes(entry, settings),
            asking_for_next_level([one], settings),
        ),
        controls=level_up_buttons([one], settings),
    )


def _places(some: Sequence[Character]) -> str:
    places = grouped(
        some, lambda one: "Away" if one.away else "Behind" if one.behind else "In front"
    )
    return lines(
        *(f"{bold(at)}: {listed(one.name for one in there)}" for at, there in places.items())
    )


def asking_for_next_level(some: Iterable[Character], settings: Settings) -> str:
    if not (names := [one.name for one in some if lacks_next_level(one, settings.edition)]):
        return ""
    how = code(f"/party edit name:{names[0]} next_level:")
    return small(f"How much XP does the next level take for {listed(names)}? Tell me with {how}")


def shown(outcome: Outcome[Character | None]) -> Reply:
    party, settings = outcome.table.party, outcome.table.settings
    if outcome.report:
        controls = level_up_buttons([outcome.report], settings)
        return Reply(whole_sheet(outcome.report, outcome.table), controls=controls)
    if not party:
        return Reply(
            "The party is empty. Try `/party roll name:Brunn`, or "
            "`/party add name:Brunn class:fighter level:1 ac:chain hp:8`."
        )
    rows = (
        lines(
            with_bar(one),
            small(
                _class_and_level(one),
                armour(one.ac, settings),
                str(one.damage),
                *_place_and_player(one),
            ),
        )
        for one in party
    )
    brief = (
        spaced(
            plain(one.name),
            f"{bold(one.hp)}/{one.max_hp}",
            armour(one.ac, settings),
            *afflictions(one),
        )
        for one in party
    )
    effects = effects_on(party, outcome.table.timers)
    controls = level_up_buttons(party, settings)
    return Reply(lines(*rows, effects), lines(*brief), controls=controls)


def removed(outcome: Outcome[Removed]) -> Reply:
    freed = [one.name for one in outcome.report.retainers]
    told = f"Removed {bold(plain(outcome.report.character.name))} from the party"
    return Reply(lines(told, when(freed, small(f"No longer anyone's retainer: {listed(freed)}"))))


def imported(outcome: Outcome[Imported]) -> Reply:
    report, settings = outcome.report, outcome.table.settings
    told = [
        f"{verb} {counted(len(some), 'character')}: {listed(one.name for one in some)}"
        for verb, some in (("Added", report.added), ("Updated", report.updated))
        if some
    ]
    text = lines(*told) or "Nothing in the party has changed."
    if nobodys := [one.name for one in report.added if one.player is None and not one.retainer]:
        text = lines(text, small(f"To play one as your own, use {_how_to_claim(nobodys[0])}"))
    text = lines(text, asking_for_next_level([*report.added, *report.updated], settings))
    notes = [note for entry in report.entries for note in _notes(entry, settings, named=True)]
    # With many notes, the file that is attached has them all.
    return Reply(
        lines(text, *notes),
        lines(text, *notes[:MOST_NOTES]),
        summed_up=len(notes) > MOST_NOTES,
        controls=level_up_buttons([*report.added, *report.updated], settings),
    )


def exported(outcome: Outcome[bytes]) -> Reply:
    text = f"{counted(len(outcome.table.party), 'character')}, for a spreadsheet or `/party import`"
    return Reply(text, file=("party.csv", outcome.report), private=True)


def _how_to_claim(name: str) -> str:
    return f"{code(f'/party edit name:{name} player:')} and pick yourself"


def _notes(entry: Entered, settings: Settings, *, named: bool = False) -> list[str]:
    name = when(named, f"{plain(entry.character.name)}:")
    notes = [*map(plain, entry.notes), _modifiers(entry.character, entry.modified, settings)]
    return [small(spaced(name, note)) for note in notes if note]


def _modifiers(one: Character, modified: Character, settings: Settings) -> str:
    missile, weapon = modified.missile, modified.weapon(missile=False)
    # Bare dice keep the weapon's metal, but not its element.
    damage = weapon.described if weapon.element else weapon.damage
    strength = spaced(
        when(modified.bonus != one.bonus, f"bonus:{modified.bonus}"),
        when(modified.damage != one.damage, f"damage:{damage}"),
    )
    dexterity = spaced(
        when(modified.ac != one.ac, f"ac:{settings.shown_ac(modified.ac)}"),
        f"missile:{_missile(missile)}" if missile and missile != one.missile else "",
    )
    lacking: dict[Ability, str] = {"str": strength, "dex": dexterity}
    worth = [
        f"{ability.upper()} {one.scores[ability]} gives {one.modifier(ability):+}"
        for ability, options in lacking.items()
        if options
    ]
    command = code(spaced(f"/party edit name:{one.name}", strength, dexterity))
    book = when(settings.edition != "bx", " in B/X")
    return when(
        worth, f"{' and '.join(worth)}{book}, which these figures lack. To apply it: {command}"
    )


def rolled(outcome: Outcome[Recruited]) -> Reply:
    report, settings = outcome.report, outcome.table.settings
    recruit = report.recruit
    scores = lines(
        f"{bold(plain(recruit.name))} rolls 3d6 in order",
        *(
            f"🎲 {_faces(three)} = {ability.upper()} {_score(sum(three))}"
            for ability, three in report.faces.items()
        ),
    )
    if report.made:
        text = lines(scores, _outfit(report.made, settings))
        return welcome(text, report.made.character, outcome.caller.user)
    offer = lines(
        _barred(report.barred, recruit) if report.barred else "",
        "Pick a class.",
        _prime_requisites(recruit) if settings.edition == "bx" else _whose_figures(settings),
    )
    buttons = [_button(one, recruit, report.spare) for one in open_classes(recruit)]
    return Reply(lines(scores, offer), controls=buttons)


def made(outcome: Outcome[Outfitted]) -> Reply:
    text = _outfit(outcome.report, outcome.table.settings)
    return welcome(text, outcome.report.character, outcome.caller.user)


def _faces(faces: Sequence[int]) -> str:
    return " ".join(map(str, faces))


def _score(score: int) -> str:
    modifier = ability_modifier(score)
    return spaced(bold(score), when(modifier, f"({modifier:+})"))


def _barred(character_class: CharacterClass, recruit: Character) -> str:
    lacking = scores_lacking(character_class, recruit.scores).items()
    needs = " and ".join(f"{ability.upper()} {least}" for ability, least in lacking)
    return f"To be {'an' if character_class == 'elf' else 'a'} {character_class} takes {needs}."


def _prime_requisites(recruit: Character) -> str:
    bonuses = {one: prime_bonus(one, recruit.scores) for one in open_classes(recruit)}
    told = dotted(*(f"{one} {bonus:+}%" for one, bonus in bonuses.items() if bonus))
    return when(told, small(f"XP: {told}"))


def _button(character_class: CharacterClass, recruit: Character, spare: Sequence[str]) -> Button:
    """A face that the class's hit die lacks was not rolled for that class."""
    faces = [int(face) for face in spare]
    fits = faces and faces[0] <= hit_die(character_class)
    digits = when(fits, "".join(map(str, faces)))
    control = PickClass(character_class, scores_mark(recruit), digits, recruit.name)
    return Button(character_class.capitalize(), control)


def _outfit(made: Outfitted, settings: Settings) -> str:
    one, kit = made.character, made.kit
    modifier, to_the_rear = one.modifier("con"), code(f"/party edit name:{one.name} behind:True")
    face = f"{'🎲' if settings.first_hp == 'rolled' else 'at its highest,'} {made.hit_face}"
    things = dict.fromkeys([kit.suit, when(kit.shield, "shield"), kit.weapon, kit.missile])
    return lines(
        f"Hit points 1d{hit_die(one.character_class)} {face}{term(modifier, 'CON')} = "
        + spaced(bold(one.max_hp), when(made.hit_face + modifier < 1, "(at least 1)")),
        f"Gold 3d6×{GOLD_A_PIP} 🎲 {_faces(made.gold_faces)} = {bold(one.gold)} gp",
        f"Kit: {', '.join(filter(None, things))}",
        f"Added {figures(one, settings)}",
        when(not kit.suit, small(f"With no armour, the rear rank is safer: {to_the_rear}")),
        _whose_figures(settings),
    )


def _whose_figures(settings: Settings) -> str:
    return when(settings.edition != "bx", small("Classes, modifiers and dice are B/X's figures"))


def hp(outcome: Outcome[HealthChanged]) -> Reply:
    report = outcome.report
    dice = adjustment_dice(report.adjustment) if report.adjustment else ""
    saves, states = map(power_lines, report.wounds), map(health, report.changed)
    return Reply(lines(dice, *saves, *states, _passed_over(report)))


def status(outcome: Outcome[HealthChanged]) -> Reply:
    def state(one: Combatant) -> str:
        status = bold(" and ".join(afflictions(one)) or one.status)
        points = dotted(
            when(not one.is_up, bold("down")), when(one.hp, hit_points(one.hp, one.max_hp))
        )
        return dotted(f"{plain(one.name)} is {status}", when(one.status != "dead", points))

    told = map(state, outcome.report.changed)
    return Reply(lines(*told, _passed_over(outcome.report)))


def _passed_over(report: HealthChanged) -> str:
    down = [one.name for one in report.passed_over if one.status != "dead"]
    dead = [one.name for one in report.passed_over if one.status == "dead"]
    is_healing = report.adjustment and report.adjustment.sign != "-"
    return lines(
        when(down, f"Passed over the **down**: {listed(down)}"),
        when(dead, f"Passed over the **dead**: {listed(dead)}"),
        when(down and is_healing, small("To heal someone who is down, name them or use `full`")),
    )


def figures(one: Character, settings: Settings) -> str:
    missile = one.missile
    return lines(
        dotted(
            bold(plain(one.name)),
            _class_and_level(one),
            armour(one.ac, settings),
            hit_points(one.hp, one.max_hp),
            *map(bold, afflictions(one)),
        ),
        small(
            attack_figure(figures_of(one, settings.edition).thac0, settings),
            when(one.bonus, f"{one.bonus:+} to hit"),
            spaced(f"damage {one.damage}", one.element or ""),
            when(one.metal, f"{one.metal} weapon"),
            f"missile {_missile(missile)} to hit" if missile else "",
            when(one.save, f"save {one.save}"),
            f"move {one.speed} feet",
            *_place_and_player(one),
        ),
    )


def _missile(weapon: Weapon) -> str:
    return f"{weapon.described}, {weapon.bonus:+}"


def scores(one: Character) -> str:
    return small(*(f"{ability.upper()} {score}" for ability, score in one.abilities.items()))


def _class_and_level(one: Character) -> str:
    return f"{'/'.join(map(class_name, one.levels))} {'/'.join(map(str, one.levels.values()))}"


def _place_and_player(one: Character) -> list[str]:
    return [
        f"{plain(one.retainer)}'s retainer" if one.retainer else "",
        when(one.behind, "behind"),
        when(one.away, "away"),
        f"<@{one.player}>" if one.player else "the GM's",
    ]


def experience(one: Character, edition: Edition) -> str:
    coming, bonus = next_level(one, edition), xp_bonus(one) if edition == "bx" else 0
    rank = class_name(coming.character_class) if coming and one.other_classes else "level"
    return dotted(
        f"XP {bold(f'{xp_of(one):,}')}",
        f"{rank} {coming.level} at {coming.xp:,}" if coming else "",
        when(bonus, f"{bonus:+}%"),
        when(level_due(one, edition), bold("reached")),
        f"{bold(f'{one.gold:,}')} gp",
    )


def whole_sheet(one: Character, table: Table) -> str:
    edition, effects = table.settings.edition, running_on(one, table.settings)
    hired = [plain(other.name) for other in table.party if other.retainer == one.name]
    kin = [
        f"{class_name(own)} as {bx_class(own)}"
        for own in one.levels
        if own not in (bx_class(own), "normal-human")
    ]
    return lines(
        figures(one, table.settings),
        scores(one),
        experience(one, edition),
        _saves(one, edition),
        *_spells(one, edition),
        when(one.spells, f"{bold('Prepared')} {', '.join(map(plain, one.spells))}"),
        small(spells_in_hand(one, edition)),
        when(effects, f"{bold('Effects')} {effects}"),
        _turning(turning_level_of(one.levels)),
        *(_skills(*each) for each in one.levels.items()),
        when(one.retainer, f"{bold('Loyalty')} {loyalty(table.employer_of(one))}"),
        when(hired, f"{bold('Retainers')} {', '.join(hired)}"),
        when(one.notes, f"{bold('Notes')} {plain(one.notes)}"),
        when(edition != "bx", small("Turning and skills are B/X's figures")),
        when(kin, small(f"Missing figures come from a similar class: {', '.join(kin)}")),
        asking_for_next_level([one], table.settings),
    )


def _saves(one: Character, edition: Edition) -> str:
    own = figures_of(one, edition)
    perils: Sequence[Peril] = BX_PERILS
    if edition != "bx":
        perils = ("death", "paralysis", "petrification", "wands", "breath", "spells")
    told = [f"{peril} {own.saves[peril]}" for peril in perils]
    return lines(
        f"{bold('Saves')} {dotted(*told[:3])}",
        dotted(*told[3:]),
        when(own.wisdom, small(f"WIS {own.wisdom:+} against spells and wands")),
    )


def _spells(one: Character, edition: Edition) -> Iterator[str]:
    for name, level in one.levels.items():
        if has_own_tables({name: level}, edition) and (daily := spells_a_day(name, level)):
            counts = (f"{nth} ×{count}" for nth, count in zip(ORDINALS, daily, strict=False))
            yield spaced(
                bold("Spells a day"), when(one.other_classes, f"as {name}"), dotted(*counts)
            )


def _turning(level: int) -> str:
    row = turning_row(level)
    needs = dotted(*(f"{plain(hd)} HD {bold(need)}" for hd, need in row.items()))
    key = small("On 2d6", when(level > 1, "T turns and D destroys, with no roll"))
    return when(row, lines(f"{bold('Turning')} {needs}", key))


def _skills(character_class: CharacterClass, level: int) -> str:
    if not (skills := thief_skills(character_class, level)):
        return ""
    return lines(
        f"{bold('Skills')} climb {skills.climb_sheer_surfaces}% · hear {skills.hear_noise}-in-6",
        f"open locks {skills.open_locks}% · traps {skills.find_remove_treasure_traps}%",
        f"move silently {skills.move_silently}% · hide {skills.hide_in_shadows}%",
        f"pick pockets {skills.pick_pockets}%",
    )
