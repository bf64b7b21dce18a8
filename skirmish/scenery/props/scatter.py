"""Props that are spread over the ground, such as trees, reeds and boulders."""

import math
from collections.abc import Iterator

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.area_edits import Bounds
from skirmish.geometry.points import Point
from skirmish.miniatures.render.noise import uniform
from skirmish.scenery.props.prop import Piece, Prop
from skirmish.scenery.shapes import largest_circle, long_axis, segments
from skirmish.scenery.style import Table

Spots = NDArray[np.float64]  # rows of x, y and two random numbers

_PERIOD = 61
_RANDOM = uniform((_PERIOD, _PERIOD, 4), 3)
_SIZE_STEP = 0.05  # sizes are rounded, so that few pictures are needed
_MAX_BOULDER = 1.75  # inches of radius
_LONE_AREA = 2.2  # square inches; a smaller rock is one standing stone
_MIN_BOULDER, _SMALL_BOULDER = 0.16, 0.5


def lattice(rule: Table, bounds: Bounds, origin: Point = (0, 0), seed: int = 0) -> Spots:
    """The spots of a loose lattice in some bounds. Each keeps its place whatever the bounds."""
    spacing = np.broadcast_to(rule["spacing"], 2)
    first = np.floor((np.array(bounds[:2]) - origin) / spacing).astype(int)
    last = np.ceil((np.array(bounds[2:]) - origin) / spacing).astype(int)
    rows, columns = np.mgrid[first[1] : last[1], first[0] - 1 : last[0]].reshape(2, -1)
    seed += round(31 * spacing[0])
    random = _RANDOM[(rows + seed) % _PERIOD, columns % _PERIOD]
    places = np.column_stack([columns + rows % 2 * rule.get("stagger", 0.5), rows]) + 0.5
    places += (random[:, :2] - 0.5) * rule.get("disorder", 0.7)
    return np.column_stack([places * spacing + origin, random[:, 2:]])


def props_at(rule: Table, spots: Spots) -> Iterator[Prop]:
    """One of a rule's models at each spot, in one of its sizes."""
    pieces, (least, most) = [Piece(name) for name in rule["models"]], rule.get("size", (1, 1))
    for x, y, size, which in spots.tolist():
        rounded = round((least + size * (most - least)) / _SIZE_STEP) * _SIZE_STEP
        yield Prop(pieces[int(which * len(pieces))], (x, y), rounded)


def scattered(rule: Table, shape: BaseGeometry) -> Iterator[Prop]:
    """Props all over a shape, but for a margin inside its edge."""
    spots = _lattice_on(rule, shape)
    spots = _inside(spots, shape, rule.get("margin", 0.15))
    if not len(spots) and rule.get("always"):
        spots = np.array([(*largest_circle(shape)[0], 0, 0)])
    return props_at(rule, spots)


def in_rows(rule: Table, shape: BaseGeometry) -> Iterator[Prop]:
    """Props in rows along a shape's longer side, as crops grow."""
    bearing = long_axis(shape)[0]
    cos, sin = math.cos(bearing), math.sin(bearing)
    axes = np.array([(cos, sin), (-sin, cos)])
    spots = lattice(rule, shapely.transform(shape, lambda points: points @ axes.T).bounds)
    spots[:, :2] = spots[:, :2] @ axes
    spots[:, 3] = shape.area % 1  # one crop to a field
    return props_at(rule, _inside(spots, shape, rule.get("margin", 0.15)))


def along_edge(rule: Table, shape: BaseGeometry) -> Iterator[Prop]:
    """Props at uneven steps just inside a shape's edge."""
    edges = segments(shape)
    lengths = np.hypot(*(edges[:, 1] - edges[:, 0]).T)
    ends = lengths.cumsum()
    random = uniform((int(ends[-1] / rule["spacing"]), 4), len(edges))
    along = (np.arange(len(random)) + 0.15 + 0.7 * random[:, 0]) * rule["spacing"]
    edge = np.searchsorted(ends, along)
    way = (edges[edge, 1] - edges[edge, 0]) / lengths[edge, None]
    inward = way[:, ::-1] * (-1, 1) * rule["margin"] * (0.8 + 0.5 * random[:, 1:2])
    places = edges[edge, 1] - way * (ends[edge] - along)[:, None] + inward
    return props_at(rule, _inside(np.hstack([places, random[:, 2:]]), shape, rule["margin"] * 0.6))


def packed(rule: Table, shape: BaseGeometry) -> Iterator[Prop]:
    """Props of radius 1, each scaled to fill the largest gap that is left in a shape."""
    step = max(0.13, math.sqrt(shape.area / 4000))
    spots = _inside(_lattice_on({"spacing": step}, shape), shape, 0)
    edges = shapely.STRtree(np.asarray(shapely.linestrings(segments(shape))))
    _, room = edges.query_nearest(
        shapely.points(spots[:, :2]), return_distance=True, all_matches=False
    )
    room = np.minimum(room * 1.06, max(_MAX_BOULDER, step) * (0.7 + 0.3 * spots[:, 2]))
    free = np.ones(len(spots), bool)
    for n in np.argsort(-room):
        if free[n] and room[n] > _MIN_BOULDER:
            x, y, _, which = spots[n].tolist()
            free &= np.hypot(spots[:, 0] - x, spots[:, 1] - y) > 0.72 * room[n] + 0.5 * room
            size = round(room[n] / _SIZE_STEP) * _SIZE_STEP
            names = rule["small" if size < _SMALL_BOULDER else "models"]
            if shape.area < _LONE_AREA and room[n] == room.max():
                names = rule["lone"]
            yield Prop(Piece(names[int(which * len(names))]), (x, y), size)


def _lattice_on(rule: Table, shape: BaseGeometry) -> Spots:
    """A lattice that moves with a shape, and differs from that of another shape."""
    return lattice(rule, shape.bounds, shape.bounds[:2], round(shape.area))


def _inside(spots: Spots, shape: BaseGeometry, margin: float) -> Spots:
    edge = shape.boundary
    shapely.prepare([shape, edge])
    spots = spots[shapely.contains_xy(shape, spots[:, 0], spots[:, 1])]
    return np.asarray(spots[~shapely.dwithin(edge, shapely.points(spots[:, :2]), margin)])
