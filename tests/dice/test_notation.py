"""Notation as people type it: read rightly or refused, and never misread."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice.expression import roll, roll_repeatedly
from bot.dice.notation import parse, parse_rolls, written
from bot.dice.parser import Macros
from bot.dice.source import SeededDice, TypedFaces
from bot.parsing.figures import read_hits
from bot.refusal import Advice, RefusalError


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [
        ("D20", "1d20"),
        (" d 20 + 5 ", "1d20+5"),
        ("d00", "1d100"),
        ("2d8 – 2", "2d8-2"),
        ("d20--2", "1d20+2"),
        ("d20----2", "1d20+2"),
        ("20-1d6", "20-1d6"),
        ("1-2d6", "1-2d6"),
        ("1d6 x 1,000", "1d6×1000"),
        ("6 × 3d6", "6×3d6"),
        ("(2d6+1)X10", "(2d6+1)×10"),
        ("1d6÷2", "1d6/2"),
        ("2d6 x .5 + 1", "2d6/2+1"),
        ("2d6/1.5", "2d6×2/3"),
        ("2d20kh", "2d20kh1"),
        ("4d6dh1", "4d6kl3"),
        ("4d6!k3", "4d6!kh3"),
        ("6 4d6k3", "6#4d6kh3"),
        ("3 1-in-6", "3#1d6 <= 1"),
        ("d% ≤ 55", "1d100 <= 55"),
        ("2d6! >= 8", "2d6! >= 8"),
        ("2d6 exploding", "2d6!"),
        ("4d6 + 2 d6", "4d6+2d6"),
        ("8 d6 + 2 d4", "8d6+2d4"),
        ("2d20+5 kh1", "2d20kh1+5"),
        ("4d6, drop the lowest", "4d6kh3"),
        ("4d6 (drop lowest)", "4d6kh3"),
        ("(4d6 drop low)x10", "(4d6kh3)×10"),
        ("5d6 drop two highest", "5d6kl3"),
        ("5d6 keep best 3 dice", "5d6kh3"),
        ("4d6 keep 3", "4d6kh3"),
        ("4d6 best 3", "4d6kh3"),
        ("4d6-L", "4d6kh3"),
        ("2d20+1 take the lower", "2d20kl1+1"),
        ("d20 adv+5", "2d20kh1+5"),
        ("d20+1d4 with advantage", "2d20kh1+1d4"),
        ("2d20 (dis)", "2d20kl1"),
        ("d20+2>=15 adv", "2d20kh1+2 >= 15"),
        ("d20<=12 adv", "2d20kl1 <= 12"),
        ("6d6 count sixes", "6d6t=6"),
        ("6d6 count 2 or less", "6d6t<=2"),
        ("6d6cs>4", "6d6t>4"),
        ("6d6t5+1>=3", "6d6t5+1 >= 3"),
        ("2d6ro<3", "2d6r<3"),
        ("2d6+3 reroll 1s and 2s", "2d6r<=2+3"),
        ("4d6 reroll ones drop lowest", "4d6r1kh3"),
        ("1d4hours", "1d4hours"),
        ("1d8dmg", "1d8dmg"),
        ("\uff12\uff44\uff16\uff0b\uff11", "2d6+1"),
        ("4d6 best three", "4d6kh3"),
        ("4d6 dropping lowest roll", "4d6kh3"),
        ("4d6 drop smallest", "4d6kh3"),
        ("2d20 keep hi", "2d20kh1"),
        ("2d20 use the worse", "2d20kl1"),
        ("d20 [adv]", "2d20kh1"),
        ("d20 dis-advantage", "2d20kl1"),
        ("4d6 reroll 1-2", "4d6r<=2"),
        ("d8 re roll on a 1", "1d8r1"),
        ("1d4-2 (minimum of 1)", "(1d4-2 min 1)"),
        ("(2d4-3, min 1)x10", "(2d4-3 min 1)×10"),
        ("d8 min 3 >= 4", "(1d8 min 3) >= 4"),
    ],
)
def test_how_it_is_read(typed, read_as):
    notation = parse(typed)
    assert (str(notation), notation.comment) == (read_as, "")


@pytest.mark.parametrize(
    "words",
    [
        "kick door",
        "dragon",
        "xorn",
        "keep watch",
        "drop the rope",
        "best guess",
        "disarm",
        "half-orc's spear",
        "round 3",
        "vs AC 5",
        "2nd attack",
        "(fire)",
        "take 10",
        "take the high road",
        "press the advantage",
        "count Orlok",
        "gold dragons",
        "the beast",
        "the keep",
        "low morale",
        "pick lock",
        "need 7+",
        "adventuring",
        "exploding barrel",
        "climb to floor 2",
        "ace of spades",
    ],
)
def test_words_are_a_whole_comment(words):
    notation = parse(f"2d6 {words}")
    assert (str(notation), notation.comment) == ("2d6", words)


@pytest.mark.parametrize(
    "rest",
    [
        "1d8",
        "and 1d8",
        "fire + 1d6 cold",
        "sword +1",
        "rr1",
        "h",
        "5",
        "plus 5",
        "minus two",
        "times 10",
        "six times",
        "twice",
        "strength drop low",
        "keep high ground",
        "drop lowest x6",
        "high",
        "count 5",
        "hits on 5+",
        "min 2",
        "stealth with advantage",
        "advantge",
        "lowest dropped",
        "throw out the lowest",
        "drop lowset",
        "keep middle",
        "TN 5",
        "success on 5+",
        "count above 4",
        "no 1s",
        "reroll lowest",
        "reroll 1-3",
        "explode on 6",
        "(minimum of 3)",
        "min 1 per die",
        "at least 5",
        "e",
        "ace",
        "fire, exploding",
        "half damage",
        "seven times",
    ],
)
def test_what_was_meant_to_change_the_roll_is_no_comment_unless_marked(rest):
    with pytest.raises(RefusalError, match="looks like notation"):
        parse(f"4d6 {rest}")
    assert parse(f"4d6 # {rest}").comment == rest


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2d1!", "for ever"),
        ("1d0", "sides"),
        ("1/0", "zero"),
        ("8000000d8", "1,000 dice"),
        ("3d6+", "nothing follows"),
        ("1d20 +x5", "not “x5”"),
        ("0d6", "no dice"),
        ("4d6k5", "keep 5"),
        ("(1d6", "bracket"),
        ("2-12", "range"),
        ("3-18 x 10", "range"),
        ("1/2d6", "fraction"),
        ("2/6", "fraction"),
        ("1d4/1d4/1d6", "several attacks"),
        ("2-in-66", "tens and units"),
        ("2d6!>5", "highest face"),
        ("1d6*1.000", "cannot read"),
        ("1d6/0.0", "zero"),
        ("2d6r2", "2 and under, or 2 alone"),
        ("4d6+1 d2", "may drop 2"),
        ("d20+5 d8+1", "may end one roll"),
        ("d20+5 / d8+1", "divides"),
        ("6d6 count 6s and 1s", "cannot read"),
        ("5d6 drop lowest and highest", "cannot read"),
        ("4d6 reroll 1s forever", "cannot read"),
        ("2d6 adv", "single die"),
        ("d20+d20 adv", "single die"),
        ("d% adv", "high or the low"),
        ("6d6t7", "No face"),
        ("6d6r<=6", "Every face"),
        ("6d6!t5", "Games differ"),
        ("d66r1", "tens and units"),
        ("2d6x10k", "cannot read"),
        ("(1d4)d6", "cannot read"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(RefusalError, match=cause):
        parse(typed)


@pytest.mark.parametrize(
    ("at_the_limit", "past_it", "limit"),
    [
        ("d6 " + "a" * 197, "d6 " + "a" * 198, "200 characters"),
        ("(" * 20 + "d6" + ")" * 20, "(" * 21 + "d6" + ")" * 21, "20 levels"),
        ("500d6+500d8", "500d6+501d8", "1,000 dice"),
        ("20#50d6", "20#51d6", "1,000 dice"),
        ("d1000000", "d1000001", "1,000,000 sides"),
        ("20#d6", "21#d6", "20 times"),
    ],
    ids=["characters", "brackets", "dice", "repeated dice", "sides", "repeats"],
)
def test_limits(at_the_limit, past_it, limit):
    parse(at_the_limit)
    with pytest.raises(RefusalError, match=limit):
        parse(past_it)


def test_explosions_count_towards_the_limit():
    with pytest.raises(RefusalError, match="1,000 dice"):
        roll_repeatedly(parse("1000d2!").expression, 1, SeededDice(1))


def test_damage_is_read_as_books_print_it_or_as_notation():
    assert [str(hit) for hit in read_hits("1-4/2-7")] == ["1d4", "1d6+1"]
    assert [str(hit) for hit in read_hits("1d8+1d6")] == ["1d8+1d6"]


@pytest.mark.parametrize("typed", ["2-7 fire", "1d4/1d6 bite", "6#1d6", "1d4; 1d6"])
def test_what_is_not_damage(typed):
    with pytest.raises(RefusalError):
        read_hits(typed)


MACROS = Macros(
    {
        "sword": "1d8+1",
        "sword of fire": "1d8+1d6 # burns",
        "2h axe": "1d10",
        "door": "2-in-6",
        "hit": "d20+3>=15",
        "both": "d20+5; d8+1",
        "2": "1d4",
    }
)


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        ("d20 hit, 2d6 harm", [("1d20", "hit"), ("2d6", "harm")]),
        ("2#d20;1-in-6", [("2#1d20", ""), ("1d6 <= 1", "")]),
        ("d20; kick door", [("1d20", "kick door")]),
        ("d20 # or; d8", [("1d20", "or; d8")]),
        ("d20 # +1; d8 # +2", [("1d20", "+1"), ("1d8", "+2")]),
        ("d20+2 sword", [("1d20+2", "sword")]),
        ("SWORD x2", [("(1d8+1)×2", "sword")]),
        ("20-sword", [("20-(1d8+1)", "sword")]),
        ("3#sword of fire+1", [("3#1d8+1d6+1", "burns")]),
        ("sword+2h axe", [("1d8+1+1d10", "sword, 2h axe")]),
        ("hit adv vs orc", [("2d20kh1+3 >= 15", "hit vs orc")]),
        ("door adv", [("2d6kl1 <= 2", "door")]),
        ("d20; sword", [("1d20", ""), ("1d8+1", "sword")]),
        ("both vs orc", [("1d20+5", "both vs orc"), ("1d8+1", "")]),
    ],
)
def test_several_rolls_and_macros(typed, rolls):
    assert [(str(one), one.comment) for one in parse_rolls(typed, MACROS)] == rolls


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("both+2", "stands alone"),
        ("door+1", "rolled under"),
        ("swords", "does not start with dice"),
        ("20#d6; d6", "20 rolls"),
        ("600d6; 600d6", "1,000 dice"),
        ("*".join(["sword"] * 33), "too long"),
    ],
)
def test_what_several_rolls_and_macros_cannot_do(typed, cause):
    with pytest.raises(RefusalError, match=cause):
        parse_rolls(typed, MACROS)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("2d6 plus 5", "2d6+5"),
        ("1d8 sword +1", "1d8+1 # sword"),
        ("d20 stealth adv", "d20 adv # stealth"),
        ("4d6 drop lowest x6", "6#4d6 drop lowest"),
        ("6d6 hits on 5+", "6d6 count 5+"),
        ("attack d20+5", "d20+5 attack"),
        ("/r 2d6", "2d6"),
        ("`2d6`", "2d6"),
        ("2w6", "2d6"),
        ("d20+5 d8+1", "d20+5; d8+1"),
        ("d20+5 & d8+1", "d20+5; d8+1"),
        ("hit: d20+5; harm: d8", "d20+5 # hit; d8 # harm"),
        ("best 3 of 4d6", "4d6 keep best 3"),
        ("4d6 drop lowest six times", "6#4d6 drop lowest"),
        ("6d6 count 5s and 6s", "6d6 count 5+"),
        ("6d6 count 1s and 2s", "6d6 count <=2"),
        ("2d6gp x10", "2d6x10gp"),
        ("d20 disadvantge", "d20 dis"),
        ("8d6+1 d2", "8d6+1d2 or 8d6d2+1"),
        ("3d6 e", "3d6!"),
        ("d6 ace", "d6!"),
        ("d8+2 aces", "d8!+2"),
        ("3-18", "3d6"),
        ("1d4-2, at least 1", "1d4-2 min 1"),
        ("1d4-2 damage (minimum 1)", "1d4-2 minimum 1 # damage"),
        ("6#2-7 x 10", "6#(1d6+1)×10"),
        ("2/6", "2-in-6"),
        ("1/2d6", "1d6/2"),
        ("2d6+2 half", "(2d6+2)/2"),
        ("2d6+1 times 3", "(2d6+1)x3"),
    ],
)
def test_the_advice_is_what_was_meant(typed, advice):
    with pytest.raises(RefusalError) as refused:
        parse_rolls(typed)
    assert f"{refused.value.example} or ".startswith(f"{advice} or ")


@pytest.mark.parametrize(("face", "total"), [("1", 1), ("3", 1), ("4", 2)])
def test_a_minimum_is_the_least_total(face, total):
    expression = parse("1d4-2 (minimum of 1)").expression
    assert roll(expression, TypedFaces(face, SeededDice(1))).total == total


def test_a_decimal_multiplies_before_the_total_is_rounded():
    assert roll(parse("3d8*1.5").expression, TypedFaces("2 4 6", SeededDice(1))).total == 18
    assert roll(parse("3d8*1.5").expression, TypedFaces("2 4 7", SeededDice(1))).total == 19


@pytest.mark.parametrize(
    "typed",
    [
        "4d6 (minimum of 2)",
        "1d4-2, at least 2",
        "1d6+1.5",
        "4d6 str drop lowest reroll 1s",
        "1-66",
    ],
)
def test_no_spelling_is_offered_where_none_gives_what_was_meant(typed):
    with pytest.raises(RefusalError) as refused:
        parse_rolls(typed)
    assert isinstance(refused.value.example, Advice)


PIECES = """d d6 4d6 d20 d% d66 0 1 2 20 999 , ; k kh kl dl d1 ! + - × * x / ( ) # >= < = in é ²
    r ro t cs count keep drop low highest the six s reroll adv dis gp ' sword door both kick min"""
pieces = st.lists(st.sampled_from([*PIECES.split(), *" " * 20]), max_size=8).map("".join)


@settings(max_examples=250, derandomize=True, deadline=None)
@given(st.sampled_from(["", "4d6", "d20+1", "sword"]), pieces | st.text(max_size=20))
def test_any_text_is_refused_or_rolled_and_its_echo_reads_the_same(start, text):
    try:
        notations = parse_rolls(start + text, MACROS)
        rolls = [roll_repeatedly(one.expression, one.repeats, SeededDice(1)) for one in notations]
    except RefusalError:
        return
    assert list(map(len, rolls)) == [one.repeats for one in notations]
    if all(one[0].pools for one in rolls):
        assert list(map(str, parse_rolls(written(notations)))) == list(map(str, notations))
