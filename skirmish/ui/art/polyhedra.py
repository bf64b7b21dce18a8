"""The shapes of dice. Each is the solid that lies inside a set of equally distant planes."""

import math
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float64]

_GOLDEN = (1 + math.sqrt(5)) / 2
_D10_SLOPE = 0.9  # of its faces' normals, which makes it about as tall as it is wide
_SIGNS = list(product((1, -1), repeat=2))
_CORNERS = list(product((1, -1), repeat=3))


def _cycled(vectors: list[tuple[float, float, float]]) -> list[tuple[float, ...]]:
    return [(*each[shift:], *each[:shift]) for each in vectors for shift in range(3)]


# The outward normals of each solid, by its number of faces.
_NORMALS = {
    4: [each for each in _CORNERS if math.prod(each) > 0],
    6: _cycled([(1, 0, 0), (-1, 0, 0)]),
    8: _CORNERS,
    10: [
        (math.cos(n * math.pi / 5), math.sin(n * math.pi / 5), _D10_SLOPE * (-1) ** n)
        for n in range(10)
    ],
    12: _cycled([(0, a, b * _GOLDEN) for a, b in _SIGNS]),
    20: [*_CORNERS, *_cycled([(0, a / _GOLDEN, b * _GOLDEN) for a, b in _SIGNS])],
}


class Face(NamedTuple):
    normal: Vectors
    corners: Vectors  # in order round the face


@cache
def solid_for(faces: int) -> tuple[Face, ...]:
    """The faces of the smallest usual die that has so many, or of a d10 above twenty.

    The solid fits a sphere of radius 1. Its first face looks along z, and stands upright.
    """
    count = 6 if faces < 4 else next((each for each in _NORMALS if each >= faces), 10)
    normals = np.array(_NORMALS[count], float)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    triples = np.array(list(combinations(normals, 3)))
    triples = triples[np.abs(np.linalg.det(triples)) > 1e-6]
    points = np.linalg.solve(triples, np.ones((len(triples), 3, 1)))[..., 0]
    points = np.unique(points[(points @ normals.T < 1 + 1e-6).all(axis=1)].round(6), axis=0)
    solid = [_face(normal, points[points @ normal > 1 - 1e-4]) for normal in normals]
    upright, radius = _upright(solid[0]), np.linalg.norm(points, axis=1).max()
    return tuple(Face(upright @ normal, corners @ upright.T / radius) for normal, corners in solid)


def _face(normal: Vectors, corners: Vectors) -> Face:
    spokes = corners - corners.mean(axis=0)
    angles = np.arctan2(spokes @ np.cross(normal, spokes[0]), spokes @ spokes[0])
    return Face(normal, corners[np.argsort(angles)])


def _upright(face: Face) -> Vectors:
    """The rotation that turns a face toward z, with its farthest corner up or a square level."""
    spokes = face.corners - face.normal
    lengths = np.linalg.norm(spokes, axis=1)
    square = len(spokes) == 4 and np.ptp(lengths) < 1e-3
    up = spokes[0] + spokes[1] if square else spokes[lengths.argmax()]
    up = up / np.linalg.norm(up)
    return np.array([np.cross(up, face.normal), up, face.normal])


def rotation(axis: tuple[float, float, float], angle: float) -> Vectors:
    """The matrix that turns by an angle in radians about an axis."""
    x, y, z = np.array(axis) / math.hypot(*axis)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.asarray(np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross)
