"""Paints any part of one map's ground."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.scenery.ground import features, mats
from skirmish.scenery.ground.canvas import Canvas
from skirmish.scenery.ground.features import Neighbors, Patch
from skirmish.scenery.ground.outline import Floats, Outline
from skirmish.scenery.shapes import Shapes, polygons
from skirmish.scenery.style import Style

Feature = Callable[[Canvas, Patch], None]

_OVERSPILL = 0.6  # inches outside an area within which it may change the ground


class GroundPainter:
    def __init__(self, shapes: Shapes, style: Style) -> None:
        self._shapes, self._style = shapes, style
        fords = shapes.merged("ford", "road") - shapes.merged("bridge").buffer(1)
        others = (shapes.merged("road"), shapes.ruts, fords, shapes.merged("marsh"))
        self._neighbors = Neighbors(*(Outline(shape, shapes.table) for shape in others))
        self._features = [
            (feature, Outline(part, shapes.table))
            for feature, shape in self._layers()
            for part in polygons(shape)
        ]

    def canvas(self, x: Floats, y: Floats, scale: float, turns: int) -> Canvas:
        """The bare mat at these columns and rows."""
        rgb = np.empty((3, len(y), len(x)), np.float32)
        x, y, table = x.astype(np.float32), y.astype(np.float32), self._shapes.table.bounds
        canvas = Canvas(x, y, rgb, scale, turns, self._style.colors, table).blank("dark")
        if on_table := canvas.within(table, 2 / scale):
            mats.MATS[self._style.mat](on_table)
        return canvas

    def paint_terrain(self, canvas: Canvas) -> None:
        if not (on_table := canvas.within(canvas.table, 2 / canvas.scale)):
            return
        for feature, outline in self._features:
            if part := on_table.within(outline.bounds, _OVERSPILL):
                depth = part.lattice_depth(outline, features.REACH)
                if depth.max() > -_OVERSPILL:
                    feature(part, Patch(outline, depth, self._neighbors))

    def finish(self, canvas: Canvas) -> NDArray[np.uint8]:
        """Add the grid and the surround. Returns rows of RGB pixels, as the view shows them."""
        if self._shapes.grid:
            mats.grid(canvas, self._style.inches)
        mats.surround(canvas)
        pixels = canvas.rgb.clip(0, 255).astype(np.uint8)
        return np.rot90(pixels.transpose(1, 2, 0), -canvas.turns)

    def _layers(self) -> Iterator[tuple[Feature, BaseGeometry]]:
        """Each feature and its ground, from the lowest up."""
        shapes = self._shapes

        def ground(kind: str) -> Feature:
            feature: Feature = getattr(features, self._style.kinds[kind]["ground"])
            return feature

        yield from ((ground("field"), shape) for _, shape in shapes.each("field"))
        for kind in ("marsh", "wood", "town", "works"):
            yield ground(kind), shapes.merged(kind)
        yield features.bare, shapes.merged("ford")
        yield ground("road"), shapes.merged("road", "bridge")
        yield ground("hill"), shapes.high
        yield features.river, shapes.water
        yield from ((ground("ruin"), shape) for _, shape in shapes.each("ruin"))
        for kind in ("rock", "hedge", "wall", "house"):
            yield ground(kind), shapes.merged(kind)
