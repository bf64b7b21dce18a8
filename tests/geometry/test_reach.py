"""The outline of the ground that a base can reach."""

from random import Random

import pytest
import shapely

from skirmish.geometry.routing.mover import Pace
from skirmish.geometry.routing.reach import reach
from tests.geometry.scene import crowded_table, make_mover, route_to
from tests.scenes import area


def test_the_reach_overlay_agrees_with_the_routes():
    random = Random(1)
    others = [(12, 10), (12, 11), (9, 13), (7, 8)]
    marsh = area("marsh", 5, 2, 15, 7)
    mover, runner = (make_mover((10, 10), others, [marsh], Pace(move, 1)) for move in (6, 20))
    lit = shapely.build_area(shapely.MultiLineString([(*ring, ring[0]) for ring in reach(mover)]))
    for _ in range(300):
        spot = (random.uniform(3, 17), random.uniform(3, 17))
        if runner.fits(spot) and abs((cost := route_to(runner, (10, 10), spot).cost) - 6) > 0.4:
            assert lit.contains(shapely.Point(spot)) == (cost < 6)


@pytest.mark.parametrize("seed", [3, 5, 6, 7, 9])
def test_the_reach_overlay_leaves_no_dots_in_pockets_that_are_closed_off(seed):
    on_foot, discs, _ = crowded_table(Random(seed), 45)
    assert len(reach(make_mover((9, 9), discs, on_foot.terrain.map.areas, Pace(6), size=18))) == 1
