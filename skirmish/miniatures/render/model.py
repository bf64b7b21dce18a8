"""Paints, and the model: painted meshes joined into the arrays that drawing needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from skirmish.miniatures.colors import Color
from skirmish.miniatures.render.mesh import Floats, Indices, Mesh, joined, unit

_SHADES = {
    "dark": ((12, 8, 20), 0.4),
    "dim": ((12, 16, 24), 0.15),
    "bright": ((255, 244, 170), 0.12),
    "light": ((255, 248, 225), 0.36),
}


@dataclass(frozen=True, slots=True)
class Paint:
    """A color and its finish. `gloss`, `metal`, `glow` and `rough` each run from 0 to 1."""

    color: Color
    gloss: float = 0.06
    metal: float = 0
    glow: float = 0
    rough: float = 0  # how strongly its grain shows
    grain: tuple[float, float] = (0, 0)  # marks to the inch: across, and upward
    mottle: float = 0  # how strongly it is stained and weathered
    dusting: Color = (0, 0, 0)  # the color of moss or snow on what faces upward
    dusted: float = 0  # the share of that which the dusting covers

    def shaded(self, shade: str) -> Self:
        """This paint made "dark", "dim", "bright" or "light", or left as it is by ""."""
        if not shade:
            return self
        toward, share = _SHADES[shade]
        red, green, blue = (
            round(own + (end - own) * share) for own, end in zip(self.color, toward, strict=True)
        )
        return replace(self, color=(red, green, blue))


@dataclass(frozen=True, slots=True, eq=False)
class Model:
    """Something to draw. Each array has a row for each coordinate or corner."""

    points: Floats
    normals: Floats
    triangles: Indices
    triangle_paints: Indices
    paints: tuple[Paint, ...]

    @classmethod
    def of(cls, meshes: Sequence[Mesh], paint_named: Callable[[str], Paint]) -> Self:
        """The model of these meshes. Whatever reaches below the ground is pressed flat on it."""
        names = list(dict.fromkeys(mesh.paint for mesh in meshes))
        whole = joined(meshes)
        points = whole.points.T.copy()
        points[2] = np.maximum(points[2], 0)
        paints = np.array([names.index(mesh.paint) for mesh in meshes], np.int32)
        return cls(
            points,
            unit(whole.normals.T.copy(), axis=0),
            whole.triangles.T.copy(),
            paints.repeat([len(mesh.triangles) for mesh in meshes]),
            tuple(map(paint_named, names)),
        )
