"""A house that is built to fit an outline."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.points import Point, ahead, bearing
from skirmish.miniatures.render.shapes import Entry, Shape
from skirmish.scenery.props.prop import Prop
from skirmish.scenery.shapes import largest_circle, long_axis, polygons, segments
from skirmish.scenery.style import Style, Table

_SIZES = (3.4, 9)  # a house that is longer or shorter is built at this length, and scaled
_MAX_CORNERS = 24
_WALL_HEIGHT = 1.45
_EAVES = 0.1  # how far the roof reaches past the walls
_ROW = 0.21  # of the ground that one row of tiles covers
_MAX_RISE = 1.35
_PITCH = 0.8  # the rise of a roof for an inch of ground


def house_on(shape: shapely.Polygon) -> Prop:
    way, length, _ = long_axis(shape)
    size = length / min(max(length, _SIZES[0]), _SIZES[1])
    center = shapely.oriented_envelope(shape).centroid.coords[0]
    outline: BaseGeometry = shapely.Polygon(shape.exterior)
    tolerance = 0.05 * size
    while shapely.get_num_coordinates(outline := outline.simplify(tolerance)) > _MAX_CORNERS:
        tolerance *= 2
    cos, sin = math.cos(way), math.sin(way)
    # A model's y runs up the screen, and the table's runs down.
    corners = (shapely.get_coordinates(outline)[:-1] - center) @ [(cos, sin), (sin, -cos)] / size
    design = House(tuple((x, y) for x, y in corners.round(2).tolist()))
    return Prop(design, (center[0], center[1]), size, math.degrees(way))


@dataclass(frozen=True, slots=True)
class House:
    """A house whose longer side lies along x. A rectangle has gables, and any other hips."""

    outline: tuple[Point, ...]

    @property
    def radius(self) -> float:
        return max(math.hypot(*corner) for corner in self.outline) + 2.6

    def solids(self, style: Style) -> Shape:
        rule, shape = style.kinds["house"], shapely.Polygon(self.outline).buffer(0)
        shape = shape or shapely.MultiPoint(self.outline).convex_hull.buffer(0.1, quad_segs=1)
        variant = round(shape.area * 7)
        walls = _inset(shape, 0.05) or shape
        solids = [*_prisms(walls, 0, _WALL_HEIGHT, "plaster"), *_fronts(walls, rule)]
        if not rule["roofs"]:
            return [*solids, *_flat_roof(shape, rule, variant)]
        paint = rule["roofs"][variant % len(rule["roofs"])]
        if shape.area > 0.92 * shape.envelope.area:
            return [*solids, *_gabled_roof(shape, paint)]
        return [*solids, *_hipped_roof(shape, paint)]


def _fronts(walls: BaseGeometry, rule: Table) -> Iterator[Entry]:
    """The timbers, doors and windows of each wall, in bays that are modeled 1 inch wide."""
    for start, end in segments(walls).tolist():
        length, way = math.dist(start, end), bearing(start, end)
        count = max(1, round(length))
        for number in range(count):
            is_door = count > 2 and number == count // 2
            has_window = length > 0.7 and (count < 3 or (number - count // 2) % 3 != 0)
            bay = rule["bays"][2 if is_door else int(has_window)]
            at = ahead(start, way, (number + 0.5) * length / count)
            yield _placed({"use": bay, "scale": (length / count, 1, 1)}, at, 0, way)


def _gabled_roof(shape: BaseGeometry, paint: str) -> Iterator[Entry]:
    half_length, half_width = shape.bounds[2:]
    run = half_width + _EAVES
    pitch, rows = min(_PITCH, _MAX_RISE / run), max(1, round(run / _ROW))
    end, ridge = half_length + _EAVES, _WALL_HEIGHT + run * pitch
    for row in range(rows):
        y, z = run * (1 - row / rows), _WALL_HEIGHT + run * pitch * row / rows
        yield _tiles((-end, -y), (end, -y), z, pitch, paint, row)
        yield _tiles((end, y), (-end, y), z, pitch, paint, row + 50)
    gable = [
        (-half_width, _WALL_HEIGHT - 0.02),
        (half_width, _WALL_HEIGHT - 0.02),
        (0, ridge - 0.06),
    ]
    lying = {"turn": (90, 0, 90), "at": (0.05 - half_length, 0, 0)}
    yield {"prism": gable, "height": 2 * half_length - 0.1, "paint": "plaster", **lying}
    truss = {"use": "gable", "scale": (run, 1, run * pitch), "mirror": True}
    yield _placed(truss, (half_length - 0.04, 0), _WALL_HEIGHT, math.pi / 2)
    yield _ridge((-end, 0, ridge), (end, 0, ridge), paint)
    yield {"use": "chimney", "at": (half_length * 0.55, 0.12, ridge - 0.45)}


def _hipped_roof(shape: BaseGeometry, paint: str) -> Iterator[Entry]:
    middle, depth = largest_circle(shape)
    pitch = min(_PITCH, _MAX_RISE / (depth + _EAVES))
    for row in range(math.ceil((depth + _EAVES) / _ROW)):
        ring, z = _inset(shape, row * _ROW - _EAVES), _WALL_HEIGHT + row * _ROW * pitch
        yield from _prisms(_inset(ring, 0.12), z - 0.1, 0.14, f"{paint} dark")
        edges = segments(ring).tolist()
        for number, (start, end) in enumerate(edges):
            yield _tiles(start, end, z, pitch, paint, 9 * row + number)
        # Each corner has a cap, which runs up to the nearest point of the next row.
        above = _inset(ring, _ROW) or _inset(ring, _ROW / 3) or ring
        for start, _ in edges:
            upper = shapely.shortest_line(shapely.Point(start), above).coords[1]
            yield _ridge((*start, z), (*upper, z + _ROW * pitch), paint)
    top = _WALL_HEIGHT + depth * pitch
    yield {"use": "chimney", "at": (*middle, top - 0.35)}


def _flat_roof(shape: BaseGeometry, rule: Table, variant: int) -> Iterator[Entry]:
    yield from _prisms(_inset(shape, 0.12), _WALL_HEIGHT, 0.03, "terrace")
    for start, end in segments(_inset(shape, 0.1)).tolist():
        length, way = math.dist(start, end), bearing(start, end)
        count = max(1, round(length))
        for number in range(count):
            parapet = {"use": rule["parapet"], "scale": (length / count, 1, 1)}
            yield _placed(parapet, ahead(start, way, (number + 0.5) * length / count), 0, way)
    free = _inset(shape, 0.2)
    for number in range(6):
        if not free or (room := largest_circle(free))[1] < 0.35:
            break
        name = rule["on_roof"][(variant + number) % len(rule["on_roof"])]
        size = min(room[1], 0.85)
        yield {"use": name, "scale": size, "at": (*room[0], _WALL_HEIGHT + 0.03)}
        free -= shapely.Point(room[0]).buffer(size * 1.1)


def _tiles(start: Point, end: Point, z: float, pitch: float, paint: str, seed: int) -> Entry:
    """One row of tiles, which slopes up and to the left from a line."""
    length = max(0.05, math.dist(start, end))
    size, slope = (length, 0.06, 1.3 * _ROW * math.hypot(1, pitch)), math.atan(pitch)
    way = bearing(start, end)
    return {
        "blocks": size,
        "block": (0.26, size[2]),
        "uneven": 0.3,
        "seed": seed,
        "paint": paint,
        "turn": (math.degrees(slope) - 100, 0, math.degrees(way)),
        "at": (*ahead(start, way, length / 2), z + 0.06),
    }


def _ridge(start: tuple[float, ...], end: tuple[float, ...], paint: str) -> Entry:
    path = np.column_stack([np.add([start, end], (0, 0, 0.06)), (0.075, 0.07)])
    return {"tube": path.tolist(), "paint": f"{paint} dim"}


def _prisms(shape: BaseGeometry, z: float, height: float, paint: str) -> Iterator[Entry]:
    for part in polygons(shape):
        corners = part.exterior.coords[:-1]
        yield {"prism": corners, "height": height, "paint": paint, "at": (0, 0, z)}


def _placed(entry: Entry, at: Point, z: float, way: float) -> Entry:
    return {**entry, "at": (*at, z), "turn": (0, 0, math.degrees(way))}


def _inset(shape: BaseGeometry, inches: float) -> BaseGeometry:
    return shape.buffer(-inches, join_style="mitre", mitre_limit=2)
