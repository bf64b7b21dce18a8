"""The geometry of editing, and a map's picture in its file."""

import math
from itertools import pairwise
from random import Random

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.errors import Refusal
from skirmish.geometry import area_edits
from skirmish.geometry.map import Area, square_at
from skirmish.storage import catalog
from tests.editors.editor_driver import photo

quick = settings(max_examples=60, derandomize=True, deadline=None)
inches = st.integers(0, 3600).map(lambda number: number / 100)
points = st.tuples(inches, inches)
squares = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1, unique=True)


@quick
@given(st.lists(points, max_size=25))
def test_any_scribble_gives_a_sound_outline_or_none(line):
    corners, _ = area_edits.traced(line, 0.06)
    assert not corners or shapely.Polygon(corners).is_valid


@pytest.mark.parametrize("name", area_edits.STAMPS)
def test_a_stamp_is_sound_and_comes_back_after_a_whole_turn(name):
    area = start = Area("wood", area_edits.stamped(area_edits.STAMPS[name](Random(1)), (9, 9), 3))
    for _ in range(24):
        area = area_edits.turned(area, math.tau / 24)
        assert shapely.Polygon(area.points).is_valid
    assert max(map(math.dist, area.points, start.points)) < 0.06


@quick
@given(squares)
def test_four_quarter_turns_bring_squares_back(some):
    area = start = Area("wood", squares=tuple(some))
    for _ in range(4):
        area = area_edits.quarter_turned(area)
    assert area == start


@quick
@given(points, points)
def test_a_stroke_leaves_no_gaps(start, end):
    stroke = area_edits.squares_along(start, end)
    assert (stroke[0], stroke[-1]) == (square_at(start), square_at(end))
    assert all(math.dist(one, other) == 1 for one, other in pairwise(stroke))


@quick
@given(st.lists(st.tuples(st.sampled_from(["wood", "town", "hill"]), squares), max_size=6))
def test_a_square_has_its_last_paint_and_perhaps_a_hill(strokes):
    areas, expected = (), {}
    for kind, stroke in strokes:
        areas = area_edits.painted(areas, kind, stroke)
        expected |= {(square, kind == "hill"): kind for square in stroke}
    found = [(square, area.kind) for area in areas for square in area.squares]
    assert sorted(found) == sorted((square, kind) for (square, _), kind in expected.items())


def test_paint_between_two_named_areas_keeps_both_names():
    one, other = Area("wood", (), ((0, 0),), "Oak"), Area("wood", (), ((2, 0),), "Ash")
    grown = Area("wood", (), ((0, 0), (1, 0)), "Oak")
    assert area_edits.painted([one, other], "wood", [(1, 0)]) == (grown, other)


def test_a_picture_in_a_file_spans_the_table_unless_it_says_otherwise(tmp_path):
    photo(tmp_path / "cloth.png")
    path = tmp_path / "map.toml"
    path.write_text('width = 48\n[underlay]\npicture = "cloth.png"\n')
    assert catalog.load_map(path).underlay.bounds == (0, 0, 48, 24)
    path.write_text('[underlay]\npicture = "cloth.png"\nwidth = 0\n')
    with pytest.raises(Refusal, match="underlay, width: should be at least 1"):
        catalog.load_map(path)
