"""`/monster`. The figures are those of the list's file."""

import pytest

ENTRIES = {
    "ghouls": [
        "AC 6 · HD 2\\* · THAC0 18 · ML 9",
        "2 × claw 1d3 + paralysis, bite 1d3 + paralysis",
        "Paralysis: 2d4 turns, not elves",
        "SV D12 W13 P14 B15 S16 · XP 25",
        "Appearing: 1d6 · 2d8 in a lair",
    ],
    "wight": ["touch: energy drain", "Harmed only by silver or magic"],
    "dragon, red": ["Fire breath: its hit points, 3 a day"],
    "7-headed hydra": ["HD 7", "7 × bite 1d10"],
    "vampire": ["HD 7", "I took the least"],
    "troll": ["Regenerates 3 a round"],
    "green slime": ["no AC", "Attacks on it always hit"],
    "shrieker": ["No attack"],
    "orc archers": ["**Orc**", "nearest on my list"],
}


@pytest.mark.parametrize("name", ENTRIES)
async def test_an_entry(game, name):
    said = await game.ann("monster", name=name)
    assert said.private
    assert [part for part in ENTRIES[name] if part not in said] == []


async def test_reveal_shows_the_table_what_was_looked_up(game):
    said = await game.gm("monster", name="owlbear")
    revealed = await game.gm.press(said, "Reveal")
    assert not revealed.private
    assert said.text in revealed


async def test_an_ascending_table_sees_its_own_armour(game):
    await game.gm("table settings", armour="ascending-10")
    assert "AC 13 · HD 1 · attack +0" in await game.gm("monster", name="orc")


@pytest.mark.parametrize(
    ("name", "cause"), [("giant spider", "Which"), ("owl", "not on my list"), ("gobiln", "goblin")]
)
async def test_a_refusals_advice_works(game, name, cause):
    said = await game.gm.is_refused("monster", name=name)
    assert cause in said
    await game.gm("monster", name=said.text.split("`")[1])


@pytest.mark.parametrize(("command", "option"), [("thac0", "attacker"), ("swarm", "attackers")])
async def test_one_with_no_attack_makes_none_unless_given_damage(game, command, option):
    options = {option: "1 shrieker", "ac": "5"}
    assert "shrieker has no attack" in await game.gm.is_refused(command, **options)
    assert "= **4** damage" in await game.gm(command, **options, damage="1d6", faces="20 4")


async def test_one_with_no_armour_is_hit_without_a_die(game):
    await game.gm("foes add", troops="green slime")
    assert "**Hit**, with no die" in await game.gm("thac0", target="green slime", faces="3")
