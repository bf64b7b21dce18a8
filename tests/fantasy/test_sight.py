"""Sight into, out of and through cover (F21)."""

import math
from random import Random

import pytest
import shapely

from skirmish.geometry.map import Area
from skirmish.rules.fantasy import GAME
from skirmish.rules.fantasy.sight import in_sight
from tests.fantasy.scene import Scene, area, figure

BOW = figure("Bow", range=15)
WOOD = area("wood", 10, 10, 30, 20)


def shoot_each_other(one, other, *areas, base=1):
    """Whether two archers have a shot, which must be so for both or for neither."""
    north = [(figure(range=15, base=base), *other)]
    scene = Scene([(BOW, *one)], north, *areas, at="shooting")
    if scene.waits_for("initiative"):
        return False
    assert scene.prompt.targets == {"a1": ["b1"]}
    assert scene.aim().prompt.targets == {"b1": ["a1"]}
    return True


@pytest.mark.parametrize(
    ("shooter", "target", "seen"),
    [
        ((25, 23), (18, 19.5), True),
        ((18, 25), (18, 18.5), True),
        ((18, 25), (18, 18.4), False),
        ((31, 18.6), (18, 18.6), False),
        ((31, 18.6), (27, 18.6), True),
        ((31, 18.6), (26.99, 18.6), False),
    ],
)
def test_a_figure_on_the_edge_is_seen_through_up_to_three_inches_of_its_area(shooter, target, seen):
    assert shoot_each_other(shooter, target, WOOD) == seen


@pytest.mark.parametrize(
    ("base", "y", "seen"), [(2, 18.5, True), (2, 18.4, False), (0.6, 19.1, True), (0.6, 19, False)]
)
def test_the_edge_is_shallower_for_a_small_base_and_no_deeper_for_a_large_one(base, y, seen):
    assert shoot_each_other((18, 25), (18, y), WOOD, base=base) == seen


def test_figures_in_one_area_see_each_other_at_a_gap_of_up_to_two_inches():
    assert shoot_each_other((15, 15), (18, 15), WOOD)
    assert not shoot_each_other((15, 15), (18.01, 15), WOOD)
    assert not shoot_each_other((18, 20.5), (18, 18), WOOD)
    assert not shoot_each_other((15, 15), (18, 15), WOOD, area("rock", 16, 14, 17, 16))


def test_other_cover_on_the_line_blocks():
    assert not shoot_each_other((18, 25), (18, 19), WOOD, area("ruin", 17, 22, 19, 22.1))


def test_each_figure_has_three_inches_of_its_own_area():
    assert shoot_each_other((12, 24), (22, 19), WOOD, area("ruin", 0, 23, 20, 30))


def test_all_parts_of_the_line_in_a_concave_area_add_up():
    def horseshoe(arm):
        outer = ((10, 10), (30, 10), (30, 22 + arm), (15, 22 + arm), (15, 22), (25, 22), (25, 20))
        return Area("wood", (*outer, (10, 20)))

    assert shoot_each_other((18, 28), (18, 19), horseshoe(2))
    assert not shoot_each_other((18, 28), (18, 19), horseshoe(2.1))


def test_overlapping_areas_have_one_edge():
    assert not shoot_each_other((18, 25), (18, 19.5), WOOD, area("ruin", 10, 19, 30, 21.5))
    assert shoot_each_other((18, 25), (18, 19.5), WOOD, area("ruin", 10, 19, 30, 20.5))


def test_the_reason_and_the_card_say_that_a_figure_is_deep_in_cover():
    north = [(BOW, 18, 18), (BOW, 20, 19)]
    scene = Scene([(BOW, 18, 25)], north, WOOD, at="shooting")
    assert scene.prompt.why_not("a1", "b1") == "Out of sight: deep in cover"
    situations = [GAME.card(scene.battle, scene[name]).situation for name in ("b1", "b2")]
    assert [each.split(" · ")[0] for each in situations] == ["Deep in cover", "In cover"]


@pytest.mark.parametrize("at", [(18, 25), (18, 19), (18, 15), (31, 18.6)])
def test_the_threat_overlay_shows_the_ground_that_a_shooter_sees(at):
    scene = Scene([(BOW, *at)], [(BOW, 1, 1)], WOOD, area("rock", 22, 24, 24, 27))
    (outline,) = GAME.threat(scene.battle, scene["a1"]).shot
    shape, random, checked = shapely.Polygon(outline), Random(0), 0
    for _ in range(400):
        spot = (at[0] + random.uniform(-12, 12), at[1] + random.uniform(-12, 12))
        # The outline is drawn through a few rays, so it is only near the truth.
        if math.dist(at, spot) < 15 and shape.exterior.distance(shapely.Point(spot)) > 1.5:
            seen = in_sight(scene.battle.terrain, scene["a1"], scene["b1"].changed(at=spot))
            assert shape.contains(shapely.Point(spot)) == seen, spot
            checked += 1
    assert checked > 150
