"""Rulers, sight lines, rings and templates."""

import math

import pytest

from skirmish.tabletop.aids.rulers import Ruler
from skirmish.tabletop.aids.templates import ObjectiveMarker, Ring, Template
from skirmish.tabletop.commands import SetMark
from skirmish.tabletop.figures import FACE_DOWN
from skirmish.tabletop.free_commands import SetHeight
from tests.by_hand import turn
from tests.free.tables import begin

FIGURES = [
    {"name": "Mage"},
    {"name": "Cart", "base": "4x2in", "shape": "rectangle"},
    {"name": "Orc", "count": 3, "unit": "Mob"},
]
PLACES = [[10, 10], [20, 10], [30, 10], [31, 10], [32, 10]]
WOOD = {"kind": "wood", "name": "Copse", "points": [[12, 8], [15, 8], [15, 12], [12, 12]]}


@pytest.fixture
def session():
    sides = [{"army": {"name": "Band", "figures": FIGURES}, "places": PLACES}]
    return begin(sides=sides, map={"width": 48, "height": 48, "areas": [WOOD]})


def test_a_ruler_measures_from_edge_to_edge_of_any_base_and_counts_height(session):
    table = session.battle
    assert Ruler("a1", "a2").reading(table) == '8.5"'
    session.apply(turn("a2", 0), 0)
    assert Ruler("a1", "a2").reading(table) == '7.5"'
    session.apply(SetHeight(("a1",), 3), 0)
    assert Ruler("a1", (10, 14.5)).reading(table) == '5" (4" across, 3" up)'


def test_a_sight_line_names_what_it_crosses_in_order_but_no_hidden_piece(session):
    table, line = session.battle, Ruler("a1", "a4", sight=True)
    assert line.sight_words(table) == 'Crosses Copse for 3", Cart, Orc 1'
    session.apply(SetMark(("a2",), FACE_DOWN, True), 0)
    assert "Cart" not in line.sight_words(table)
    assert Ruler((0, 8), (18, 8)).sight_words(table) == "Crosses nothing"


@pytest.mark.parametrize(
    ("aid", "words"),
    [
        (Template("circle", (31, 10), 3), "All 3 of Mob"),
        (Template("circle", (31, 10), 2), "All 3 of Mob (2 partly)"),
        (Template("circle", (31, 10), 1), "Orc 2"),
        (Template("line", (10.5, 10), 20), "Cart (partly); Orc 1"),
        (Template("cone", (31, 17), 8, 3, -math.pi / 2), "All 3 of Mob (2 partly)"),
        (Template("cone", (31, 17), 8, 3, math.pi / 2), "nobody"),
        (Ring("a1", 8.5), "Cart (partly)"),
        (Ring("a1", 8.49), "nobody"),
        (Ring("a1", 9, 90), "nobody"),
    ],
)
def test_an_aid_lists_who_is_under_it(session, aid, words):
    assert aid.detail(session.battle) == words


def test_an_objective_counts_the_bases_that_reach_its_radius(session):
    covered = ObjectiveMarker("A", (26.5, 10), 3).covered(session.battle)
    assert [each.figure.id for each in covered] == ["a3"]
