"""Triangle meshes, and the transforms that place them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.int32]
Transform = NDArray[np.float64]  # 4 by 4; `a @ b` applies b first

MIRROR: Transform = np.diag([-1.0, 1, 1, 1])


@dataclass(frozen=True, slots=True, eq=False)
class Mesh:
    """The surface of one solid. Its triangles run counterclockwise as seen from outside."""

    points: Floats
    normals: Floats
    triangles: Indices
    paint: str = ""


def transform(
    at: ArrayLike = (0, 0, 0), turn: Sequence[float] = (0, 0, 0), scale: ArrayLike = 1
) -> Transform:
    """A transform that scales, turns by degrees about x, y and z in that order, then moves."""
    (cx, sx), (cy, sy), (cz, sz) = ((math.cos(a), math.sin(a)) for a in map(math.radians, turn))
    result = np.eye(4)
    result[:3, :3] = np.multiply(
        [
            [cz * cy, cz * sy * sx - sz * cx, cz * sy * cx + sz * sx],
            [sz * cy, sz * sy * sx + cz * cx, sz * sy * cx - cz * sx],
            [-sy, cy * sx, cy * cx],
        ],
        scale,
    )
    result[:3, 3] = at
    return result


def moved(meshes: Iterable[Mesh], by: Transform) -> list[Mesh]:
    """The meshes after a transform, which may stretch or mirror them."""
    linear, shift = by[:3, :3].T.astype(np.float32), by[:3, 3].astype(np.float32)
    for_normals = np.linalg.inv(linear).T
    order = -1 if np.linalg.det(linear) < 0 else 1
    return [
        Mesh(
            mesh.points @ linear + shift,
            mesh.normals @ for_normals,
            mesh.triangles[:, ::order],
            mesh.paint,
        )
        for mesh in meshes
    ]


def joined(meshes: Sequence[Mesh]) -> Mesh:
    """The meshes as one, with the paint of the first."""
    starts = np.cumsum([0, *(len(mesh.points) for mesh in meshes[:-1])], dtype=np.int32)
    return Mesh(
        np.concatenate([mesh.points for mesh in meshes]),
        np.concatenate([mesh.normals for mesh in meshes]),
        np.concatenate([m.triangles + start for m, start in zip(meshes, starts, strict=True)]),
        meshes[0].paint,
    )


def unit(vectors: ArrayLike, axis: int = -1) -> Floats:
    """The vectors along an axis, each scaled to length 1. A zero vector stays zero."""
    array = np.asarray(vectors, np.float32)
    result: Floats = array / np.sqrt((array * array).sum(axis, keepdims=True) + 1e-24)
    return result
