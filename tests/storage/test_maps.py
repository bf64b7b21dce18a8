import math

import pytest

from skirmish.games import game_named
from skirmish.storage.catalog import load_map

WOOD = '[[areas]]\nkind = "wood"\n'
TRIANGLE = WOOD + "points = [[1, 1], [5, 1], [3, 4]]\n"
CIRCLE = [[18 + 9 * math.cos(n / 80), 18 + 9 * math.sin(n / 80)] for n in range(501)]


def test_an_outline_may_be_closed_and_run_off_the_table(write):
    text = WOOD + "points = [[-2, 1], [5, 1], [3, 4], [-2, 1]]\nslow = false"
    (wood,) = load_map(write("m.toml", text)).areas
    assert wood.points == ((-2, 1), (5, 1), (3, 4))
    assert (wood.has("cover"), wood.has("slow")) == (True, False)


def test_squares_make_a_grid(write):
    table = load_map(write("m.toml", WOOD + "squares = [[0, 0], [7, 9]]"))
    assert (table.grid, table.width, table.height) == (True, 8, 10)
    assert table.areas[0].squares == ((0, 0), (7, 9))


def test_a_bare_table_suits_any_game(write):
    path = write("m.toml", "width = 12\nheight = 12")
    assert load_map(path, game_named("microbattle")).grid
    assert not load_map(path, game_named("fantasy")).grid


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("width = 241", 'width: 241" is over the limit of 240"'),
        ("grid = true\nheight = 101", "limit of 100 by 100"),
        ("grid = true\nheight = 8.5", "whole number of squares"),
        ("width = 0", "at least 1"),
        ("width = inf", "ordinary number"),
        (TRIANGLE * 501, "areas: has 501 items; the limit is 500"),
        (WOOD + f"points = {CIRCLE}", "501 corners; the limit is 500"),
        (WOOD + "points = [[0, 0], [4, 4], [4, 0], [0, 4]]", "crosses itself near [2, 2]"),
        (WOOD + "points = [[0, 0], [4, 4]]", "at least 3 corners"),
        (WOOD + "points = [[0, 0], [1, 1], [4, 4]]", "on one line"),
        (WOOD + "points = [[40, 0], [44, 4], [44, 0]]", "off the table"),
        (WOOD + "points = [[0, 0], [4, 4], [4]]", "points, item 3: has too few values"),
        (WOOD + "points = [[0, 0], [4, true], [4, 0]]", "item 2: should be a number, not true"),
        (WOOD + "points = [[0, 0], [4, nan], [4, 0]]", "ordinary number"),
        (WOOD + "squares = [[8, 0]]", "[8, 0] is not a square from [0, 0] to [7, 9]"),
        (WOOD + "squares = [[0.5, 0]]", "is not a square"),
        (TRIANGLE + WOOD + "squares = [[1, 1]]", "area 2: on an open table"),
        (TRIANGLE.replace("wood", "woods"), "did you mean 'wood'?"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_map_is_refused_with_its_cause(refused, text, cause):
    assert cause in refused(load_map, text)


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        ("microbattle", TRIANGLE, "played on a grid"),
        ("fantasy", WOOD + "squares = [[1, 1]]", "played on an open table"),
        ("fantasy", TRIANGLE.replace("wood", "town"), "fantasy has no town"),
    ],
)
def test_a_map_must_suit_its_game(refused, rules, text, cause):
    assert cause in refused(lambda path: load_map(path, game_named(rules)), text)
