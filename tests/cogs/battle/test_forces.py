"""Forces: how they hit, split, take orders and are adjusted."""

import pytest

from tests.cogs.battle.helpers import forces, start


async def test_more_kills_than_defenders(game):
    await start(game, "20 bandits", "3 dwarves")
    said = await game.gm("battle attack", faces="6 6 6 5 4")
    assert "**3** fall · 0 dwarves stand" in said
    assert "**The attackers win** after 1 round" in said
    assert "3 dead · 0 fled · 100% lost" in said
    assert "dwarves 3 → 0" in said
    assert "from 3 to 0" in said.files["picture.png"].description
    assert "decided" in await game.gm.is_refused("battle attack", force="dwarves")


async def test_removing_the_last_force_decides_it_and_a_new_one_reopens_it(game):
    await start(game)
    assert "attackers win" in await game.gm("battle adjust", force="bandits", status="removed")
    assert "Next: **dwarves**" in await game.gm("battle add", side="defenders", troops="9 orcs")
    assert "being fought" in await game.gm.is_refused(
        "battle start", attackers="1 orc", defenders="1 elf"
    )


async def test_a_whole_name_beats_a_part_and_a_part_of_two_asks_which(game):
    await start(game, defenders="50 Orc archers")
    await game.gm("battle add", side="defenders", troops="30 Orc")
    assert "attack the Orc (AC 6)" in await game.gm("battle attack", target="orc", count=20)
    assert "Orc archers or Orc?" in await game.gm.is_refused("battle attack", target="or")


async def test_names_stay_text(game):
    await start(game, "20 @everyone, AC 6", "20 **x, AC 6")
    await game.gm("battle add", side="attackers", troops="20 [a](http://b), AC 6")
    said = await game.gm("battle add", side="defenders", troops="20 # big, AC 6")
    for escaped in (r"\@everyone", r"\*\*x", r"\[a\](http\://b)", r"\# big"):
        assert escaped in said
    assert game.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}
    assert set(await forces(game)) == {"@everyone", "**x", "[a](http://b)", "# big"}


async def test_two_forces_of_one_name_are_told_apart(game):
    await start(game, "100 bandits", "90 bandits")
    assert set(await forces(game)) == {"bandits", "bandits B"}


@pytest.mark.parametrize(
    ("troops", "to_hit", "dice"),
    [
        ("20 bandits", "simple", "1d6"),
        ("20 bandits", "book", "2d6"),
        ("20 lizard men, 1d6", "simple", "3d6"),
        ("20 bandits, THAC0 17", "simple", "4d6"),
    ],
)
async def test_to_hit_is_simple_or_by_the_book_unless_it_was_typed(game, troops, to_hit, dice):
    said = await start(game, troops, "100 knights, AC 0", to_hit=to_hit)
    assert ("where the simple rule gives THAC0 20" in said) == ("THAC0" in troops)
    assert f"(AC 0) · {dice}\n" in await game.gm("battle attack")
    await game.gm("battle end")


async def test_several_attacks_add_their_own_dice(game):
    await start(game, "20 trolls", "100 knights, AC 0")
    # HD 6+3 has THAC0 14, so each attack makes seven dice.
    assert "· 14d6 + 7d10\n" in await game.gm("battle attack")


async def test_a_big_creature_takes_a_kill_a_hit_die_and_wounds_carry_over(game):
    await start(game, "20 bandits", "10 ogres, AC 4")
    assert "**1** falls · 9 ogres stand" in await game.gm("battle attack", faces="6 6 6 6 6")
    await game.gm("battle pass")
    assert "**1** falls · 8 ogres stand" in await game.gm("battle attack", faces="6 6 6 1 1")
    assert (await forces(game))["ogres"]["wounds"] == 0


async def test_a_handful_roll_each_d20(game):
    await start(game, "3 bandits", "10 dwarves")
    said = await game.gm("battle attack", faces="16 15 20 3 1")
    assert "needs 16" in said
    assert "**20 16** ~~15~~" in said
    assert "**3+1**\n**1** falls" in said


@pytest.mark.parametrize("faces", ["6 6 6 6", "6 6 6 6 7", "6 6 6 6 6 6", "6 6 6 6 6 1 1"])
async def test_faces_that_do_not_fit_are_refused_with_the_dice_wanted(game, faces):
    await start(game, "20 bandits", "10 dwarves")
    assert "5d6" in await game.gm.is_refused("battle attack", faces=faces)
    assert (await forces(game))["dwarves"]["count"] == 10


async def test_a_force_splits_its_attack_and_never_acts_twice(game):
    await start(game, "60 dwarves")
    await game.gm("battle add", side="attackers", troops="20 elves")
    await game.gm("battle add", side="defenders", troops="30 orcs")
    assert "40 yet to attack" in await game.gm("battle attack", target="orcs", count=20)
    assert "Only 40" in await game.gm.is_refused("battle attack", count=41)
    assert "40 dwarves attack the bandits" in await game.gm("battle attack")
    assert "twice" in await game.gm.is_refused("battle attack", force="dwarves")
    assert "attackers' turn" in await game.gm.is_refused("battle attack", force="orcs")
    assert "same side" in await game.gm.is_refused("battle attack", target="dwarves")
    assert "Next: **bandits**" in await game.gm("battle pass")
    assert "30 orcs" not in await game.gm("battle attack", force="orcs")


async def test_standing_orders(game):
    await start(game, "100 dwarves")
    await game.gm("battle add", side="defenders", troops="30 orcs")

    async def next_attack(force, **orders):
        await game.gm("battle orders", force=force, **orders)
        said = await game.gm("battle attack")
        await game.gm("undo")
        return said.text.partition("\n")[0]

    assert await next_attack("bandits", cover=2) == "100 dwarves attack the bandits (AC 4) · 25d8"
    assert await next_attack("bandits", behind=True) == "100 dwarves attack the orcs (AC 6) · 35d8"
    assert await next_attack("dwarves", count=20) == "20 dwarves attack the orcs (AC 6) · 7d8"
    assert (
        await next_attack("dwarves", target="bandits")
        == "20 dwarves attack the bandits (AC 4) · 5d8"
    )
    assert (
        await next_attack("dwarves", target="any", count=0)
        == "100 dwarves attack the orcs (AC 6) · 35d8"
    )
    assert await next_attack("orcs", behind=True) == "100 dwarves attack the bandits (AC 4) · 25d8"
    assert await next_attack("dwarves", hold=True) == "Holding their ground: the dwarves"


async def test_adjusting(game):
    await start(game)
    await game.gm("battle orders", force="dwarves", target="bandits")
    for change, count in (("-5", 95), ("+20", 115), ("=40", 40)):
        await game.gm("battle adjust", force="bandits", count=change)
        assert (await forces(game))["bandits"]["count"] == count
    assert "ambiguous" in await game.gm.is_refused("battle adjust", force="bandits", count="5")
    assert "100,000" in await game.gm.is_refused("battle adjust", force="bandits", count="+100000")
    await game.gm("battle adjust", force="bandits", rename="reavers", ac="leather")
    await game.gm("battle adjust", force="dwarves", bonus=2, damage="1d10")
    assert (await forces(game))["dwarves"]["orders"]["target"] == "reavers"
    assert "attack the reavers (AC 7) · 20d10" in await game.gm("battle attack")


async def test_a_percentage_off_is_of_those_left_and_any_other_is_of_those_fielded(game):
    await start(game)
    for change, count in (("-50%", 50), ("-50%", 25), ("=40%", 40), ("+10%", 51)):
        await game.gm("battle adjust", force="bandits", count=change)
        assert (await forces(game))["bandits"]["count"] == count


async def test_initiative_ties_again_and_may_be_rolled_each_round(game):
    said = await game.gm(
        "battle start",
        attackers="40 dwarves",
        defenders="40 orcs",
        initiative="each-round",
        faces="3 3 2 5",
    )
    assert "**Round 1** · defenders first" in said
    await game.gm("battle pass")
    game.dice.script = [6, 1]
    said = await game.gm("battle pass")
    assert "attackers **6**, defenders **1**" in said
    assert "**Round 2** · attackers first" in said


async def test_a_stalemate_leaves_the_battle_open(game):
    await start(game, "1 giant rat", "1 giant rat")
    said = await game.gm("battle play", until="end")
    assert "**Stalemate**" in said
    assert "**Round 201**" in said
    assert "Next" in said.buttons
    assert (await said.read("dice.txt")).decode().count(" attacks the ") == 400


async def test_the_largest_battle_fits(game):
    names = [f"{'_*' * 18} xx{chr(ord('a') + number)}" for number in range(24)]
    troops = [f"100000 {name}, AC 5, 1d6/1d8/2d4/1d100, ML 9" for name in names]
    await start(game, *troops[:2], formation="by-unit", morale="every-loss")
    for number, text in enumerate(troops[2:]):
        await game.gm("battle add", side=("attackers", "defenders")[number % 2], troops=text)
    for number in range(12):
        await game.gm.add(f"{'~|' * 18} {number:03}", "elf", 9)
    await game.gm("battle join", side="attackers", character="party")
    assert "24 forces" in await game.gm.is_refused("battle add", side="attackers", troops="1 orc")
    await game.gm.add("Late")
    assert "12 heroes" in await game.gm.is_refused(
        "battle join", side="attackers", character="Late"
    )
    for said in (await game.gm("battle show"), await game.gm("battle play", until="round")):
        assert said.text.count("`█") == 36
    said = await game.gm("battle play", until="end")
    assert " win** after " in said
    assert said.text.count("% lost") == 24
    assert set(said.files) == {"picture.png", "dice.txt"}


async def test_full_brings_back_the_dead_and_no_more(game):
    await start(game)
    await game.gm("battle adjust", force="dwarves", count="-15")
    for _ in range(2):
        await game.gm("battle adjust", force="dwarves", count="full")
        dwarves = (await forces(game))["dwarves"]
        assert (dwarves["count"], dwarves["dead"], dwarves["fielded"]) == (40, 0, 40)


async def test_a_phones_apostrophe_makes_no_new_name(game):
    await start(game, "20 Bran's men, AC 6", "20 Bran’s men, AC 6")
    assert list(await forces(game)) == ["Bran's men", "Bran’s men B"]
    await game.gm("battle attack", force="Bran's men")


async def test_a_change_of_count_shows_its_dice_and_who_died(game):
    await start(game)
    game.dice.script = [4, 3]
    said = await game.gm("battle adjust", force="bandits", count="-2d6")
    assert "**93 bandits** · 7 counted as dead\n2d6 🎲 4 3 = **7**" in said


async def test_naming_a_force_that_holds_makes_it_attack(game):
    await start(game)
    await game.gm("battle orders", force="dwarves", hold=True)
    assert "40 dwarves attack" in await game.gm("battle attack", force="dwarves")


async def test_the_gm_gives_a_force_that_is_already_there_to_a_player(game):
    await start(game)
    await game.bob.is_refused("battle orders", force="dwarves", hold=True)
    assert f"<@{game.bob.id}>" in await game.gm("battle adjust", force="dwarves", player=game.bob)
    await game.bob("battle orders", force="dwarves", hold=True)
    assert "Only the GM" in await game.bob.is_refused(
        "battle adjust", force="dwarves", player=game.ann
    )
    assert str(game.bob.id) not in (await game.gm("table log")).text.partition("adjusted")[2]


async def test_a_command_that_changes_nothing_offers_no_undo_of_the_one_before(game):
    assert "Undo" in (await game.gm("army save", name="Red Hand", troops="9 orcs")).buttons
    assert not (await game.gm("army save", name="Red Hand", troops="9 orcs")).buttons


async def test_a_battle_starts_by_naming_only_the_unusual_options(game):
    said = await start(game, formation="by-unit")
    assert "`morale:off` · `formation:by-unit`" in said
    assert "initiative:" not in said


async def test_a_fights_command_in_a_battle_points_to_the_battles(game):
    await start(game)
    assert "`/battle end`" in await game.gm.is_refused("fight end")
