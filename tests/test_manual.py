"""The manual is held to the bot."""

import re
from pathlib import Path

import pytest

from tests.reader import Reader, at_an_empty_table, commands_of, in_the_demo, read_line

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")]
# The architecture page shows how to add it.
MADE_UP = "party toast"


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def as_listed(option):
    choices = "\\|".join(choice.value for choice in option.choices)
    text = f"{option.display_name}: {choices}" if choices else option.display_name
    return f"`{text}`" if option.required else f"`[{text}]`"


async def test_the_command_page_lists_the_real_tree(game):
    page = text_of("docs/commands.md")
    listed = dict(re.findall(r"^\| `/([\w -]+)` \| (.*?) \| ", page, re.MULTILINE))
    assert listed == {
        name: " ".join(map(as_listed, command.parameters))
        for name, command in commands_of(game).items()
    }


@pytest.mark.parametrize("armour", ["descending", "ascending-10"])
@pytest.mark.parametrize("seated", [at_an_empty_table, in_the_demo])
@pytest.mark.parametrize("page", ["README.md", "docs/gm-guide.md"])
async def test_every_example_works_in_order(game, page, seated, armour):
    reader = await seated(game, armour)
    await reader.follow(text_of(page))


async def test_the_gms_guide_quotes_a_real_reply(game):
    battle = text_of("docs/gm-guide.md").partition("## War")[2].partition("###")[0]
    reader = await at_an_empty_table(game, "descending")
    await reader.follow(battle)
    quoted = re.findall(r"^> (.*?)\\?$", battle, re.MULTILINE)
    assert quoted
    assert reader.seen[1].text.splitlines()[: len(quoted)] == quoted


def examples_on(page):
    """Each block of commands that is followed by a quotation from the last one's reply."""
    found = re.findall(r"^```\n((?:/.*\n)+)```\n((?:> .*\n)+)", text_of(page), re.MULTILINE)
    assert found
    return [pytest.param(typed, quoted, id=typed.splitlines()[-1]) for typed, quoted in found]


@pytest.mark.parametrize(
    ("typed", "quoted"), [*examples_on("docs/commands.md"), *examples_on("docs/rules.md")]
)
async def test_the_reference_quotes_real_replies(game, typed, quoted):
    await game.gm.add("Brunn", level=6, damage="1d8+1", bonus=1, abilities="STR 15")
    await game.gm.add("Ysolde", "magic-user", level=6)
    for line in typed.splitlines():
        command, options = read_line(line, commands_of(game))
        said = await game.gm.tries(command.qualified_name, **options)
    shown = [line.removeprefix("-# ") for line in said.text.splitlines()]
    wanted = [line.removeprefix("> ").removesuffix("\\") for line in quoted.splitlines()]
    assert [line for line in shown if line in wanted] == wanted, said


@pytest.mark.parametrize("armour", ["descending", "ascending-10"])
async def test_a_player_can_follow_their_page(game, armour):
    await game.gm("table settings", armour=armour)
    await game.gm("foes add", troops="30 orcs and 4 skeletons")
    await game.gm("battle start", attackers="60 dwarves", defenders="100 bandits")
    await Reader(game, game.ann).follow(text_of("docs/players.md"))


async def test_the_formats_page_names_every_field_of_an_export(game):
    await game.ann.add("Brunn")
    table = await game.gm.export()
    page = text_of("docs/formats.md")
    assert [field for field in [*table, *table["party"][0]] if f"`{field}`" not in page] == []


@pytest.mark.parametrize("page", PAGES)
async def test_every_command_that_the_manual_shows_is_real(game, page):
    commands = commands_of(game)
    groups = {name.split()[0] for name in commands}
    for line in re.findall(r"`(/[a-z][a-z0-9-]+(?: [^`]*)?)`", text_of(page)):
        name = re.split(r" \w+:", line)[0].removeprefix("/")
        assert name in commands or name in groups or name == MADE_UP, f"{page.name}: {line}"
        if name in commands:
            options = {option.display_name for option in commands[name].parameters}
            assert set(re.findall(r" (\w+):", line)) <= options, f"{page.name}: {line}"


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), f"{page.name}: {path}"
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
