"""The smooth kinds of solid. Each is a grid of points, turned into a mesh.

`detail` is the pixels per inch at which a curved solid must still look smooth.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any, Literal

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.miniatures.render.mesh import Mesh, joined, unit

Array = NDArray[np.floating[Any]]
Rows = Sequence[Sequence[float]]

_SHARP_CORNER = math.cos(math.radians(48))


def ball(radius: float | Sequence[float], detail: float, *, square: float = 0) -> Mesh:
    """A sphere or, with three radii, an ellipsoid. `square`, up to 1, rounds it toward a box."""
    radii = np.broadcast_to(radius, 3)
    sides = _sides(radii.max(), detail)
    latitude = np.linspace(-math.pi / 2, math.pi / 2, sides // 2 + 1)
    points = _revolved(np.cos(latitude), np.sin(latitude), _circle(sides))
    if square:
        points /= np.linalg.norm(points, 2 + 4 * square, axis=-1, keepdims=True)
    return _surface(points * radii)


def box(size: Sequence[float], *, top: Sequence[float] = (1, 1), bevel: float = 0.012) -> Mesh:
    """A box about the origin, with beveled edges. `top` scales the x and y of its top face."""
    x, y, z = np.divide(size, 2)
    bevel = min(bevel, 0.6 * min(x, y, z))

    def ring(height: float, inset: float) -> Array:
        a, b = (x - inset, y - inset) * (1 + np.subtract(top, 1) * (height + z) / (2 * z))
        cut = min(bevel, a, b)
        half = np.array([(a, cut - b), (a, b - cut), (a - cut, b), (cut - a, b)])
        return np.column_stack([np.vstack([half, -half]), np.full(8, height)])

    rings = [ring(-z, bevel), ring(bevel - z, 0), ring(z - bevel, 0), ring(z, bevel)]
    ends = (0, 0, 1)
    return _surface(_faceted(np.array([rings[0] * ends, *rings, rings[-1] * ends])))


def tube(
    path: Rows, detail: float, *, ends: Literal["round", "flat"] = "round", straight: bool = False
) -> Mesh:
    """A limb, horn, cone or cylinder through rows of x, y, z and radius.

    A fifth number makes it oval: the first radius then lies along x, and the second across it.
    It curves smoothly through its rows, unless it is `straight`.
    """
    rows = np.array([(*row, row[3])[:5] for row in path], float)
    if not straight:
        rows = _spline(len(rows), _steps(detail)) @ rows
    centers, radii = rows[:, :3], np.maximum(rows[:, 3:], 1e-3)
    along = unit(np.gradient(centers, axis=0))
    side = np.eye(3)[int(abs(along[0, 0]) > 0.9)]
    sideways = []
    for direction in along:
        side = side - direction * (side @ direction)
        sideways.append(side := side / math.hypot(*side))
    circle = _circle(_sides(radii.max(), detail))
    first = np.array(sideways) * radii[:, :1]
    second = _cross(along, np.array(sideways)) * radii[:, 1:]
    spokes = first[:, None] * circle[:, :1] + second[:, None] * circle[:, 1:]

    def cap(row: int, outward: int) -> Array:
        if ends == "flat":
            widths, heights = np.array([1.0, 0]), np.zeros(2)
        else:
            angles = np.linspace(0, math.pi / 2, max(2, len(circle) // 4) + 1)[1:]
            widths, heights = np.cos(angles), np.sin(angles) * radii[row].min() * outward
        middles = centers[row] + heights[:, None, None] * along[row]
        rings: Array = middles + widths[:, None, None] * spokes[row]
        return rings

    return _surface(np.concatenate([cap(0, -1)[::-1], centers[:, None] + spokes, cap(-1, 1)]))


def lathe(
    profile: Rows,
    detail: float,
    *,
    arc: Sequence[float] | None = None,
    folds: int = 0,
    sides: int = 0,
) -> Mesh:
    """A helmet, skirt or wheel: rows of radius and height, swept about the z axis.

    `arc` sweeps only from one angle to another, in degrees from the front toward the right.
    `folds` pleats it, more deeply toward its last row. `sides` gives it so many flat faces.
    """
    rows = np.array(profile, float)
    count = sides or max(_sides(rows[:, 0].max(), detail), folds * (_steps(detail) + 2))
    if arc:
        angles = np.radians(np.linspace(arc[0], arc[1], count + 1))
    else:
        angles = np.arange(count) * math.tau / count
    points = _revolved(rows[:, 0], rows[:, 1], np.column_stack([np.sin(angles), np.cos(angles)]))
    if folds:
        phase = np.arange(len(angles)) * math.tau * folds / count
        points[..., :2] *= 1 + np.outer(np.linspace(0, 0.09, len(rows)), np.cos(phase))[..., None]
    edges = unit(np.diff(rows, axis=0))
    sharp = (edges[:-1] * edges[1:]).sum(1) < _SHARP_CORNER
    points = _faceted(points) if sides else np.repeat(points, [1, *(1 + sharp), 1], axis=0)
    solid = not arc and rows[0, 0] == rows[-1, 0] == 0
    return _surface(points, wraps=not arc, solid=solid)


def blade(outline: Rows, *, thick: float = 0.03, edge: float = 0.3) -> Mesh:
    """A blade, shield or plank: an outline of x and z, whose middle can see all its corners.

    `edge` is the share of the way to the middle over which it grows to its full thickness.
    """
    rim = np.insert(np.array(outline, float), 1, 0, axis=1)
    middle = rim.mean(0)
    inner = rim + (middle - rim) * edge
    center = np.broadcast_to(middle, rim.shape)
    half = np.array([0, thick / 2, 0])
    rings = [center - half, inner - half, rim, inner + half, center + half]
    return _surface(_faceted(np.array(rings)))


def prism(outline: Rows, *, height: float) -> Mesh:
    """An outline of x and y, of any shape, raised from the ground to a height."""
    polygon = shapely.orient_polygons(shapely.make_valid(shapely.Polygon(outline)))
    parts = shapely.orient_polygons(shapely.constrained_delaunay_triangles(polygon))
    flat = shapely.get_coordinates(parts).reshape(-1, 4, 2)[:, :3].reshape(-1, 2)
    top = np.insert(flat, 2, height, axis=1).astype(np.float32)
    triangles = np.arange(len(top), dtype=np.int32).reshape(-1, 3)
    up = np.broadcast_to(np.array([0, 0, 1], np.float32), top.shape)
    rings = [np.insert(np.array(outline, float), 2, level, axis=1) for level in (0, height)]
    ends = [Mesh(top, up, triangles), Mesh(top - top * up, -up, triangles[:, ::-1])]
    return joined([_surface(_faceted(np.array(rings))), *ends])


def cloth(grid: Sequence[Rows], detail: float, *, folds: float = 0, depth: float = 0.025) -> Mesh:
    """A cloak, banner or wing: a smooth sheet through rows of points, all of one length.

    `folds` is the number of waves along a row. They grow to `depth` at the last row.
    """
    control = np.array(grid, float)
    rows, columns, _ = control.shape
    steps = _steps(detail)
    down = _spline(rows, steps)
    across = _spline(columns, max(steps, math.ceil(folds * (steps + 3) / (columns - 1))))
    points = across @ np.tensordot(down, control, 1)
    if folds:
        normals = unit(_cross(np.gradient(points, axis=0), np.gradient(points, axis=1)))
        waves = np.sin(np.linspace(0, math.tau * folds, len(across)))
        points += normals * np.outer(np.linspace(0.2, 1, len(down)) * depth, waves)[..., None]
    return _surface(points, wraps=False, solid=False)


def _sides(radius: float, detail: float) -> int:
    """How many sides a circle needs to look round: a multiple of four, for symmetry."""
    return 4 * min(12, max(1, round(1.15 * math.sqrt(radius * detail) + 0.3)))


def _steps(detail: float) -> int:
    """How many straight pieces stand for a curve between two given points."""
    return min(6, max(2, round(math.sqrt(detail) / 3.3)))


@cache
def _circle(sides: int) -> Array:
    angles = np.arange(sides) * math.tau / sides
    return np.column_stack([np.cos(angles), np.sin(angles)])


@cache
def _spline(count: int, steps: int) -> Array:
    """The weights of `count` points at each step along the Catmull-Rom curve through them."""
    points = np.eye(count)
    if count == 2:
        return points
    t = np.arange(steps)[:, None] / steps
    ease, bow = t * t * (3 - 2 * t), t * (1 - t)
    pieces = [
        a + ease * (b - a) + bow * ((1 - t) * u - t * v)
        for (a, u), (b, v) in pairwise(zip(points, np.gradient(points, axis=0), strict=True))
    ]
    return np.vstack([*pieces, points[-1:]])


def _revolved(radii: Array, heights: Array, circle: Array) -> Array:
    points = np.empty((len(radii), len(circle), 3))
    points[..., :2] = radii[:, None, None] * circle
    points[..., 2] = heights[:, None]
    return points


def _faceted(points: Array) -> Array:
    """The grid with every row and column doubled, so that no two faces share a normal."""
    return points.repeat(2, axis=0).repeat(2, axis=1)


def _cross(a: Array, b: Array) -> Array:
    """The cross product, without the checks that make `np.cross` slow on small arrays."""
    return a[..., [1, 2, 0]] * b[..., [2, 0, 1]] - a[..., [2, 0, 1]] * b[..., [1, 2, 0]]


@cache
def _quads(rows: int, columns: int, wraps: bool) -> NDArray[np.int32]:
    index = np.arange(rows * columns, dtype=np.int32).reshape(rows, columns)
    if wraps:
        index = np.column_stack([index, index[:, 0]])
    corners = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    return np.stack(corners, axis=-1).reshape(-1, 4)


def _surface(grid: Array, *, wraps: bool = True, solid: bool = True) -> Mesh:
    """The mesh of a grid of points. One that is not `solid` shows from both sides."""
    points = grid.reshape(-1, 3).astype(np.float32)
    quads = _quads(grid.shape[0], grid.shape[1], wraps)
    corners = points[quads]
    areas = _cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
    real = (areas * areas).sum(1) > 1e-14
    quads, areas = quads[real], areas[real]
    normals, faces = np.zeros_like(points), unit(areas)
    for corner in quads.T:
        normals[corner] += faces
    front = Mesh(points, unit(normals), quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3))
    back = Mesh(points, -front.normals, front.triangles[:, ::-1])
    if not solid:
        return joined([front, back])
    volume = (areas * points[quads[:, 0]]).sum()
    return front if volume > 0 else back
