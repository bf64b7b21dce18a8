"""Moving pieces by hand."""

import cmath
import math
from itertools import combinations
from random import Random

import pygame
import pytest

from skirmish.tabletop.manual_moves import Group, files_of
from skirmish.tabletop.units import unit_of
from tests.free.driver import FreeDriver
from tests.free.tables import RIDERS, begin

RIDER, PIKE, CAPTAIN, ENEMY = "a1", "a4", "a14", "b14"


def ahead_of(figure, inches, right=0):
    return figure.at[0] + right, figure.at[1] - inches


def overlap(one, other):
    (a, radius_a), (b, radius_b) = one.footprint.core(), other.footprint.core()
    return a.buffer(radius_a - 1e-5).intersects(b.buffer(radius_b - 1e-5))


@pytest.fixture
def table(window):
    return FreeDriver(window, RIDERS, RIDERS)


def test_a_drag_moves_a_unit_along_its_waypoints_and_shows_the_length(table, window):
    start, other = table[PIKE], table["a5"]
    window.move(table.pixel(PIKE))
    window.press(table.pixel(PIKE))
    window.move(table.pixel(ahead_of(start, 8)), held=True)
    window.key("w")
    window.move(end := table.pixel(ahead_of(start, 8, 6)), held=True)
    shown = [text for text in window.app.ui.drawn_text if text.endswith('"')]
    window.release(end)
    assert table["a5"].at == pytest.approx(ahead_of(other, 8, 6), abs=0.2)
    assert table[PIKE].spent == pytest.approx(14, abs=0.3)
    assert table.reports[-1].detail in shown
    table.press("Undo")
    assert (table[PIKE], table["a5"]) == (start, other)


def test_a_limit_is_a_multiple_of_the_move_or_a_typed_length(table, window):
    table.key("q", "q")
    table.drag(PIKE, ahead_of(table[PIKE], 20))
    assert table[PIKE].spent == pytest.approx(6)
    table.press("Other")
    window.type("5cm")
    table.key("return")
    table.drag(CAPTAIN, ahead_of(table[CAPTAIN], 20))
    assert table[CAPTAIN].spent == pytest.approx(5 / 2.54, abs=1e-3)


def test_a_base_stops_at_contact_unless_shift_is_held(table):
    table.drag(ENEMY, (24, 20))
    table.drag(CAPTAIN, ENEMY)
    assert table[CAPTAIN].gap(table[ENEMY]) == pytest.approx(0, abs=1e-6)
    assert math.dist(table[CAPTAIN].at, table[ENEMY].at) == pytest.approx(1)
    table.key("escape")
    table.drag(CAPTAIN, ENEMY, mod=pygame.KMOD_SHIFT)
    assert math.dist(table[CAPTAIN].at, table[ENEMY].at) < 0.2


def test_after_a_charge_a_key_acts_on_the_charger(table):
    table.drag(CAPTAIN, ENEMY)
    table.key("a", "x")
    assert (table[CAPTAIN].marks, table[ENEMY].marks) == ({"activated"}, set())
    assert (table[CAPTAIN].wounds, table[ENEMY].wounds) == (3, 2)


def test_an_undo_empties_the_hand_of_a_piece_that_it_takes_away(table):
    table.click(CAPTAIN)
    table.press("Copy")
    table.click((24, 24))
    table.key("g")
    table.key("z", mod=pygame.KMOD_CTRL)
    table.click((20, 20))
    assert len(table.battle.armies[0]) == 14


def test_no_drag_leaves_bases_of_any_shape_overlapping():
    session, random, contacts = begin(RIDERS, RIDERS), Random(1), 0
    battle = session.battle
    for _ in range(60):
        held, target = random.sample(list(battle.figures.values()), 2)
        group = Group(battle, unit_of(battle, held))
        aim = complex(*target.at) - complex(*held.at) + cmath.rect(1.5, random.uniform(0, 7))
        session.apply(group.along([group.dragged(aim, 0)]), 0)
        moved = unit_of(battle, battle.figures[held.id])
        others = [each for each in battle.figures.values() if each not in moved]
        assert not any(overlap(a, b) for a in moved for b in others)
        contacts += any(a.gap(b) < 1e-6 for a in moved for b in others)
    assert contacts > 30


def test_a_unit_wheels_about_a_corner_and_forms_ranks(table):
    table.drag(PIKE, (24, 24))
    table.key("3")
    pikes = unit_of(table.battle, table[PIKE])
    assert files_of(pikes) == 3
    assert not any(overlap(a, b) for a, b in combinations(pikes, 2))
    left = table.screen.pieces._shown_handles()[0]
    table.drag(left.at, (left.pivot[0], left.pivot[1] - 9))
    wheeled = unit_of(table.battle, table[PIKE])
    assert [each.facing for each in wheeled] == pytest.approx([0] * 10, abs=0.02)
    for before, after in zip(pikes, wheeled, strict=True):
        assert math.dist(after.at, left.pivot) == pytest.approx(math.dist(before.at, left.pivot))


def test_a_stray_shows_its_gap_at_the_cohesion_and_in_the_unit_that_were_set(table, window):
    table.drag(RIDER, (24, 24))
    table.key("escape")
    table.drag(RIDER, ahead_of(table[RIDER], 5.4), mod=pygame.KMOD_CTRL)
    assert window.sees('" apart')
    table.key("escape")
    for label in ("Lengths", "Centimeters", "Done"):
        table.press(label)
    table.click(RIDER)
    assert window.sees(" cm apart")
    table.key("escape")
    for label in ("Lengths", *["More: Cohesion"] * 6, "Done"):
        table.press(label)
    table.click(RIDER)
    assert not window.sees("apart")
