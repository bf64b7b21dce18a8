"""Dice expressions: how they are read, what they score, and their odds."""

import contextlib
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.errors import Refusal
from skirmish.tabletop.aids.expression import parse
from skirmish.tabletop.aids.odds import odds_of
from skirmish.tabletop.aids.throws import DiceRoll


def rolled(text, *faces):
    script = iter(faces)
    roll = DiceRoll.of(parse(text), lambda _: next(script))
    assert next(script, None) is None
    return roll


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("D20 + 3", "d20+3"),
        ("/roll 1d20−1", "d20-1"),
        ("3+d20", "d20+3"),
        ("2W6", "2d6"),
        ("２ｄ６", "2d6"),
        ("3d", "3d6"),
        ("d%", "d100"),
        ("12d6 4+", "12d6>=4"),
        ("12d6 on 4+", "12d6>=4"),
        ("12d6≥4", "12d6>=4"),
        ("4d6k3", "4d6kh3"),
        ("4d6dl", "4d6kh3"),
        ("2d20dh1", "2d20kl1"),
        ("10d6>=3r1", "10d6r1>=3"),
        ("2d6x10", "2d6*10"),
        ("2*(d6+1)", "d6*2+2"),
        ("d20+3 15+", "d20+3>=15"),
        ("d20+d4>=15", "(d20+d4)>=15"),
        ("3+d20>=15", "d20+3>=15"),
        ("3d6>=4+2d8>=4", "3d6>=4+2d8>=4"),
    ],
)
def test_what_players_type_is_understood(typed, usual):
    assert str(parse(typed)) == usual


@pytest.mark.parametrize(
    ("text", "faces", "words"),
    [
        ("d20", [17], "17"),
        ("d20+3", [17], "17 + 3 = 20"),
        ("2d6-d4", [2, 5, 3], "5 2 3 gives 4"),
        ("3d6>=4", [5, 2, 6], "6 5 2 = 2 successes"),
        ("4d6kh3", [3, 1, 6, 5], "6 5 3 (1) = 14"),
        ("2d20kl1", [12, 4], "(12) 4 = 4"),
        ("(2d6)<=7", [3, 4], "4 3 = 7, success"),
        ("2d6r1", [1, 1, 4], "4 1 = 5"),
        ("2d6!>=4", [6, 4, 1], "6 4 1 = 2 successes"),
        ("d6!", [6] * 6, "6 6 6 6 6 6 = 36"),
        ("d66", [17], "35"),
    ],
)
def test_scripted_dice_score_as_written(text, faces, words):
    assert rolled(text, *faces).words == words


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no dice"),
        ("7", "no dice"),
        ("2d6 3", "“3” is not understood"),
        ("2d6+", "not finished"),
        ("(2d6", "not finished"),
        ("lots", "“lots” is not understood"),
        ("0d6", "at least one"),
        ("d1", "2 to 1000 faces"),
        ("150d6+51d8", "at most 200 dice"),
        ("3d6kh4", "Keep 1 to 3"),
        ("d6+" + "9" * 30, "at most 9999"),
        ("d6+" * 40, "at most 80 characters"),
    ],
)
def test_a_bad_expression_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse(text)


def test_a_count_that_cannot_succeed_suggests_the_total():
    assert "(2d6)>=7" in parse("2d6>=7").warning
    assert not parse("2d6>=6").warning


def chances_over_every_sequence(expression):
    chances, scripts = Counter(), [((), Fraction(1))]
    while scripts:
        script, chance = scripts.pop()
        left = list(script)

        def next_die(faces, left=left):
            if not left:
                raise IndexError(faces)
            return left.pop(0)

        try:
            chances[DiceRoll.of(expression, next_die).result] += chance
        except IndexError as more:
            (faces,) = more.args
            scripts += [((*script, 1 + each), chance / faces) for each in range(faces)]
    return chances


@pytest.mark.parametrize(
    "text",
    [
        *("d20+3", "2d6", "3d6>=4", "4d4kh3", "3d4kl2", "d66", "2d4-d3*2", "d20+d4>=15"),
        *("2d4r1", "2d4r<3>=3", "2d3!", "2d3!>=2", "2d3r3!", "2d3!kh1", "3d3>=2-2d4=1"),
        *("3d4kh2>=3", "3d4kh2<3", "3d4kl2>2", "3d4kh2=2", "3d4r1kl1<=2", "(3d4>=3)>=2", "2d6>=7"),
    ],
)
def test_the_odds_equal_those_of_rolling_every_sequence_of_dice(text):
    odds = odds_of(parse(text))
    assert {each: odds.chance(each) for each in odds.ways} == chances_over_every_sequence(
        parse(text)
    )


def test_odds_that_would_stall_are_not_worked_out():
    assert odds_of(parse("200d1000kh100")) is None
    assert odds_of(parse("200d6>=4")).mean == 100


PARTS = ["d6", "2d4", "3", "0", "+", "+", "-", "*2", "(", ")", "kh1", "r1", "!", ">=2", "<3", " "]


@settings(max_examples=500, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PARTS), max_size=8).map("".join))
def test_any_text_is_refused_or_reads_back_from_its_usual_spelling(text):
    expression = None
    with contextlib.suppress(Refusal):
        expression = parse(text)
    assert expression is None or parse(str(expression)) == expression
