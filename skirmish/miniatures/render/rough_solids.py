"""The solids that scenery is made of: stones, foliage and masonry. A `seed` varies each.

Each gives a mesh for every shade of its paint, so that no two neighboring blocks look alike.
"""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from skirmish.miniatures.render import solids
from skirmish.miniatures.render.mesh import Mesh, unit
from skirmish.miniatures.render.noise import uniform
from skirmish.miniatures.render.solids import Array

Shades = dict[str, Mesh]  # by the word that follows the paint's name

_SHADES = ("dim", "", "bright")
_SMALLEST_LEAF = 2  # pixels
_WORN = 90  # the greater this is, the sharper a stone's edges are


def stone(
    radii: Sequence[float], detail: float, *, seed: int = 0, faces: int = 16, square: float = 0
) -> Shades:
    """A boulder with so many flat faces and worn edges. `square`, up to 1, makes it a slab."""
    ball = solids.ball(1, min(110, 4 * detail * max(radii)))
    random = uniform((faces, 4), seed)
    ways = _spread(faces) + (random[:, :3] - 0.5) * 0.75
    ways[:, 2] *= np.where(np.abs(ways[:, 2]) < 0.7, 1 - 0.8 * square, 1 + 4 * square)
    planes = unit(ways) / (0.74 + 0.24 * random[:, 3:])
    nearness = np.maximum(np.einsum("ni,fi->nf", ball.points, planes), 0)
    weights = (nearness / nearness.max(1, keepdims=True)) ** _WORN
    reach = np.minimum(1.12 + 0.2 * square, weights.sum(1) ** (-1 / _WORN) / nearness.max(1))
    points = ball.points * reach[:, None] * radii
    # Each face is broken into smaller ones, which only the light shows.
    chips = unit(uniform((6 * faces, 3), seed + 1) - 0.5)
    chip = np.einsum("ni,fi->nf", ball.points, chips).argmax(1)
    normals = unit(np.einsum("nf,fi->ni", weights, planes) / radii)
    normals = unit(normals + 0.5 * (uniform((6 * faces, 3), seed + 2)[chip] - 0.5))
    return {"": Mesh(points.astype(np.float32), normals, ball.triangles)}


def foliage(
    radii: Sequence[float], detail: float, *, seed: int = 0, leaf: float = 0.1, droop: float = 0
) -> Shades:
    """An ellipsoid that is covered in leaves, each about `leaf` long. They hang by `droop`."""
    (a, b, c), leaf = radii, max(leaf, _SMALLEST_LEAF / max(detail, 1))
    count = round(4.6 * (a * b + b * c + a * c) / leaf**2)
    random = uniform((count, 9), seed) - 0.5
    outward = unit(_spread(count) + random[:, :3] * 0.2)
    lumps = 1 + 0.1 * np.sin(outward * 5 + seed).sum(1) * 0.6 + 0.2 * random[:, 3]
    centers, smooth = outward * lumps[:, None] * radii, unit(outward / radii)
    facing = unit(smooth + random[:, 4:7] * 1.1 + (0, 0, 0.45))
    wanted = random[:, [7, 2, 5]] + droop * (outward - (0, 0, 0.8))
    across = unit(np.cross(facing, wanted))
    along = np.cross(across, facing)
    half = across * (0.62 - 0.25 * min(1, droop))
    corners = centers[:, None] + leaf * np.stack([along, -half, -along * 0.8, half], axis=1)
    # Leaves are lit mostly as the whole is, or the shape would be lost in glitter.
    normals = unit(smooth + 0.7 * facing)[:, None].repeat(4, axis=1)
    triangles = np.array([(0, 1, 2), (0, 2, 3), (0, 2, 1), (0, 3, 2)], np.int32)
    shades = _copies(corners, normals, triangles, random[:, 8] * 0.7 + 0.42 + 0.3 * outward[:, 2])
    return {**shades, "dark": solids.ball(np.multiply(radii, 0.9).tolist(), detail / 4)}


def blocks(
    size: Sequence[float],
    detail: float,
    *,
    block: Sequence[float],
    seed: int = 0,
    uneven: float = 0.5,
    skyline: Sequence[float] = (1, 1),
) -> Shades:
    """A wall of blocks that stands on the origin, or a row of tiles or planks.

    `block` is the usual length and height of one. `skyline` gives the share of the wall's height
    that is left at even steps along it.
    """
    length, thickness, height = size
    courses = max(1, round(height / block[1]))
    rows = []
    for course in range(courses):
        count = max(1, round(length / block[0]))
        joints = np.arange(count + 2) - 0.5 * ((course + seed) % 2 if count > 1 else 0)
        joints[1:count] += (uniform(count - 1, seed + course) - 0.5) * 0.7 * uneven
        joints = np.unique(joints.clip(0, count)) / count
        middles = (joints[1:] + joints[:-1]) / 2
        left = np.interp(middles, np.linspace(0, 1, len(skyline)), skyline)
        kept = (course + 0.5) / courses < left
        rows.append(np.column_stack([middles, np.diff(joints), middles * 0 + course])[kept])
    middles, widths, levels = np.vstack(rows).T
    random, rise = uniform((len(levels), 6), seed) - 0.5, height / courses
    sizes = np.column_stack(
        [widths * length, *[np.full_like(widths, n) for n in (thickness, rise)]]
    )
    sizes[:, 1:] *= 1 + random[:, :2] * uneven * (0.3, 0.25)
    centers = np.column_stack([(middles - 0.5) * length, 0 * middles, (levels + 0.5) * rise])
    bevel = min(0.012 + 0.05 * uneven, 0.3 * min(block[0], thickness, rise))
    corner, inset, normals, triangles = _block()
    points = centers[:, None] + corner * sizes[:, None] / 2 - inset * bevel
    tilted = unit(normals + random[:, None, 2:5] * 0.35 * uneven)
    return _copies(points, tilted, triangles, random[:, 5] + 0.5)


@cache
def _block() -> tuple[Array, Array, Array, np.ndarray]:
    """A block with round edges: each point's corner, inset and normal, and then its triangles."""
    around = [(1, -1, 0), (1, 1, 0), (1, 1, 1), (-1, 1, 1)]  # the signs of x and y, and the axis
    around += [(-x, -y, axis) for x, y, axis in around]
    corners = np.array([[(x, y, z) for x, y, _ in around] for z in (-1, -1, 1, 1)], float)
    sides = np.eye(3)[[axis for *_, axis in around]]
    ends = np.eye(3)[[2] * 8]
    normals = corners * np.array([ends, sides, sides, ends])
    triangles = [(24, 26, 28), (24, 28, 30), (0, 4, 2), (0, 6, 4)]
    for ring in (0, 8, 16):
        for step in range(8):
            a, b = ring + step, ring + (step + 1) % 8
            triangles += [(a, b, b + 8), (a, b + 8, a + 8)]
    flat = [each.reshape(-1, 3) for each in (corners, corners - normals, normals)]
    return flat[0], flat[1], flat[2], np.array(triangles, np.int32)


def _copies(points: Array, normals: Array, triangles: np.ndarray, brightness: Array) -> Shades:
    """The meshes of many small solids with the same triangles, by a brightness from 0 to 1."""
    shade_of, meshes = np.digitize(brightness, (0.33, 0.68)), {}
    for number, shade in enumerate(_SHADES):
        if count := int((chosen := shade_of == number).sum()):
            starts = np.arange(count, dtype=np.int32)[:, None, None] * points.shape[1]
            meshes[shade] = Mesh(
                points[chosen].reshape(-1, 3).astype(np.float32),
                normals[chosen].reshape(-1, 3).astype(np.float32),
                (triangles + starts).reshape(-1, 3),
            )
    return meshes


def _spread(count: int) -> Array:
    """So many directions, evenly spread."""
    up = 1 - (2 * np.arange(count) + 1) / count
    angles, out = np.arange(count) * math.pi * (3 - math.sqrt(5)), np.sqrt(1 - up * up)
    return np.column_stack([out * np.cos(angles), out * np.sin(angles), up])
