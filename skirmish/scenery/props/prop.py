"""A prop: one model at one place on the table."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from skirmish.geometry.points import Point
from skirmish.miniatures.render.model import Model
from skirmish.miniatures.render.shapes import Shape, build
from skirmish.scenery.style import Style, read


class Design(Protocol):
    """What a prop is a model of. Designs are hashable, and equal ones share a picture."""

    @property
    def radius(self) -> float:
        """How far from its origin the model and its shadow may reach in a picture."""

    def solids(self, style: Style) -> Shape: ...


@dataclass(frozen=True, slots=True)
class Piece:
    """One of the models in `sprites/scenery`, stretched along its x, y and z."""

    name: str
    stretch: tuple[float, float, float] = (1, 1, 1)

    @property
    def radius(self) -> float:
        return 3.4 * max(self.stretch)

    def solids(self, style: Style) -> Shape:
        return [{"use": self.name, "scale": self.stretch}]


class Prop(NamedTuple):
    design: Design
    at: Point
    size: float = 1  # as a multiple of the design's own
    degrees: float | None = None  # the bearing of its x axis; None if it is alike from all sides
    forward: float = 0  # inches by which it counts as nearer the viewer, for the order of drawing

    @property
    def is_walked_on(self) -> bool:
        """Whether it lies under all other props, and hides no figure."""
        return self.forward == -math.inf


def is_plant(design: Design) -> bool:
    return isinstance(design, Piece) and design.name in read("plants")


def models() -> Mapping[str, Shape]:
    """The solids of every piece, by name."""
    return read("plants", "stones", "buildings", "colony")


def model_of(design: Design, style: Style, pixels_per_inch: float) -> Model:
    return Model.of(build(design.solids(style), pixels_per_inch, models()), style.paint)
