"""Finds the props of one map, by the rules that its style has for each kind of terrain."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, islice, pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.area_edits import Bounds
from skirmish.geometry.map import Area
from skirmish.geometry.points import Point, bearing
from skirmish.scenery.props import lines, scatter
from skirmish.scenery.props.bridge import bridge_on
from skirmish.scenery.props.house import house_on
from skirmish.scenery.props.prop import Prop
from skirmish.scenery.shapes import Shapes, polygons
from skirmish.scenery.style import Style, Table

_PLACINGS: dict[str, Callable[[Table, BaseGeometry], Iterator[Prop]]] = {
    "scattered": scatter.scattered,
    "rows": scatter.in_rows,
    "edge": scatter.along_edge,
    "packed": scatter.packed,
    "fence": lines.round_edge,
}
_BUILT = ("house", "wall", "door", "rock", "bridge")
_MAX_PROPS = 30_000  # of one kind of terrain; only a map that is no use for play has more
_GRID_BRIDGE_INSET = 0.7
_MANY_CORNERS = 2000
_FAR_SCALE, _LITTER_SCALE = 10, 14  # pixels to the inch
_LOW = 0.6  # the height of a wall that is not solid, as a share of one that is


class _Index:
    """Props, to be looked up by where they stand."""

    def __init__(self, groups: Iterable[Iterator[Prop]]) -> None:
        self._all = [prop for group in groups for prop in islice(group, _MAX_PROPS)]
        places = np.array([prop.at for prop in self._all]).reshape(-1, 2)
        reach = np.array([prop.design.radius * prop.size for prop in self._all])[:, None]
        self._low, self._high = places - reach, places + reach

    def near(self, bounds: Bounds) -> list[Prop]:
        found = ((self._high > bounds[:2]) & (self._low < bounds[2:])).all(1)
        return [self._all[n] for n in np.flatnonzero(found)]


class Props:
    def __init__(self, shapes: Shapes, style: Style) -> None:
        self._shapes, self._style = shapes, style
        self._scattered = _Index(self._on_open_ground())
        covered = ("wood", "marsh", "ruin", "town", "works", "field", "hedge", "road", "ford")
        self._covered = [shapes.merged(kind) for kind in ("river", *covered, *_BUILT)]
        shapely.prepare(self._covered)
        self._is_intricate = shapely.get_num_coordinates(self._covered).sum() > _MANY_CORNERS

    @cached_property
    def _built(self) -> "_Index":
        return _Index((self._barriers(), self._doors(), self._buildings()))

    def near(self, bounds: Bounds, scale: float) -> list[Prop]:
        """The props that may show in some bounds, at so many pixels to the inch."""
        props = self._scattered.near(bounds)
        if self._is_intricate and scale < _FAR_SCALE:
            # Each wall and house needs a picture of its own, and from afar its ground will do.
            return [prop for prop in props if prop.degrees is None]
        props += self._built.near(bounds)
        return [*props, *self._litter(bounds)] if scale >= _LITTER_SCALE else props

    def _litter(self, bounds: Bounds) -> Iterator[Prop]:
        """The tufts, pebbles and the like that lie on the bare mat in and round some bounds."""
        around = shapely.box(*bounds).buffer(0.5).bounds
        table = self._shapes.table.buffer(-0.3)
        for rule in self._style.kinds["mat"]["props"]:
            spots = scatter.lattice(rule, around)
            x, y = spots[:, :1], spots[:, 1:2]
            bare = shapely.contains_xy(table, x, y) > shapely.contains_xy(self._covered, x, y)
            yield from scatter.props_at(rule, spots[bare.all(1)])

    def _on_open_ground(self) -> Iterator[Iterator[Prop]]:
        shapes = self._shapes
        built = shapes.merged(*_BUILT)
        roads = shapes.merged("road", "ford")
        taken = shapely.union_all([built, roads, shapes.water])
        for kind in ("wood", "marsh", "ruin", "town", "works"):
            yield self._filled(kind, shapes.merged(kind) - taken)
        others = shapes.merged("wood", "marsh", "ruin", "town", "works", "field")
        yield self._filled("hill", shapes.high - taken - others)
        water = (shapes.water & shapes.table) - built - shapes.merged("bridge").buffer(1)
        yield self._filled("ford", water & roads)
        # The banks' props are placed on the whole river, or some would line a bridge or ford.
        banks = self._filled("river", shapes.water)
        open_water = water - roads
        shapely.prepare(open_water)
        yield (prop for prop in banks if shapely.contains_xy(open_water, *prop.at))
        yield chain.from_iterable(
            self._filled("crop" if area.has("cover") else "field", shape - taken)
            for area, shape in shapes.each("field")
        )
        yield self._filled("solid", shapes.given("solid", "hedge"))
        yield self._filled("cover", shapes.given("cover", "field", *_BUILT) - taken)
        for solid, kind in ((True, "rock"), (False, "scree")):
            rocks = [shape for area, shape in shapes.each("rock") if area.has("solid") == solid]
            yield self._filled(kind, shapely.union_all(rocks))

    def _filled(self, kind: str, shape: BaseGeometry) -> Iterator[Prop]:
        size = self._style.kinds[kind].get("size", 1)
        # Smaller props are placed on a larger shape, which is then shrunk with them.
        for part in polygons(shapely.transform(shape, lambda points: points / size)):
            for rule in self._style.kinds[kind]["props"]:
                for prop in _PLACINGS[rule["placing"]](rule, part):
                    x, y = prop.at
                    yield prop._replace(at=(x * size, y * size), size=prop.size * size)

    def _barriers(self) -> Iterator[Prop]:
        doors = self._shapes.merged("door")
        for kind in ("wall", "hedge"):
            for area, shape in self._shapes.each(kind):
                rule = self._style.kinds[kind]
                if area.thickness >= rule.get("thick", {}).get("from", math.inf):
                    rule = {**rule, **rule["thick"]}
                height = _LOW if kind == "wall" and not area.has("solid") else 1
                if not area.line:
                    yield from lines.round_edge({**rule, "margin": rule["thickness"] / 2}, shape)
                    continue
                # What is left of its line, once the doorways are cut out.
                left = shapely.line_merge(
                    shapely.LineString(self._line(area)) & shape, directed=True
                )
                for part in shapely.get_parts(left):
                    props = lines.along_line(rule, list(part.coords), area.thickness, height)
                    # A door has posts of its own.
                    yield from (
                        prop
                        for prop in props
                        if not (prop.forward and doors.dwithin(shapely.Point(prop.at), 0.2))
                    )

    def _doors(self) -> Iterator[Prop]:
        rule = self._style.kinds["door"]
        for area, _ in self._shapes.each("door"):
            for ends in pairwise(self._line(area)):
                yield from lines.along_line(rule["open" if area.open else "shut"], ends)

    def _buildings(self) -> Iterator[Prop]:
        shapes = self._shapes
        for _, shape in shapes.each("house"):
            yield from map(house_on, polygons(shape))
        for area, shape in shapes.each("bridge"):
            for ends in pairwise(self._line(area)):
                if ends[0] != ends[1]:
                    span = shapely.LineString(ends).buffer(area.thickness / 2, cap_style="flat")
                    yield bridge_on(span, shapes.water, bearing(*ends))
            if not area.line:
                inset = _GRID_BRIDGE_INSET * shapes.grid
                yield from (bridge_on(part, shapes.water, None, inset) for part in polygons(shape))

    def _line(self, area: Area) -> list[Point]:
        return [(x * self._shapes.inches, y * self._shapes.inches) for x, y in area.line]
