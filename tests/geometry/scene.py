"""One base among others and some terrain, with no game."""

import math

import shapely

from skirmish.geometry.base_index import BaseIndex, Disc
from skirmish.geometry.bases import Base, Footprint
from skirmish.geometry.map import Area, Map
from skirmish.geometry.points import ahead
from skirmish.geometry.random_terrain import blob
from skirmish.geometry.routing.mover import Mover, Pace
from skirmish.geometry.routing.pathfinder import Pathfinder
from skirmish.geometry.terrain import terrain_of


def index_of(discs):
    index = BaseIndex()
    for at, radius, figure_id in discs:
        index.put(figure_id, Footprint(Base.round(2 * radius), at))
    return index


def make_mover(at, others=(), areas=(), pace=None, size=36):
    discs = [
        each if isinstance(each, Disc) else Disc(each, 0.5, f"b{n}")
        for n, each in enumerate(others)
    ]
    terrain = terrain_of(Map("Table", size, size, tuple(areas)))
    return Mover(terrain, index_of(discs), Disc(at, 0.5, "me"), pace or Pace(100))


def route_to(mover, start, goal):
    return Pathfinder(mover).to(start, goal, mover.pace.allowance)


def route_into_contact(mover, start, target, left):
    return Pathfinder(mover).into_contact(start, target, left)


def crowded_table(random, count):
    """A mover at (9, 9) among bases, a third of them touching another, and a rock."""
    rock = Area("rock", blob(random, (random.uniform(3, 6), random.uniform(3, 15)), 2))
    mover, discs = make_mover((9, 9), areas=[rock], size=18), [Disc((9, 9), 0.5, "me")]
    while len(discs) <= count:
        radius, beside = random.choice([0.5, 0.5, 1]), random.choice(discs)
        at = (random.uniform(2, 16), random.uniform(2, 16))
        if random.random() < 0.33:
            at = ahead(beside.at, random.uniform(0, math.tau), beside.radius + radius)
        apart = all(math.dist(at, each.at) > radius + each.radius - 1e-9 for each in discs)
        if apart and mover.terrain.has_room(at, radius):
            discs.append(Disc(at, radius, f"b{len(discs)}"))
    return make_mover((9, 9), discs[1:], [rock], size=18), discs[1:], shapely.Polygon(rock.points)
