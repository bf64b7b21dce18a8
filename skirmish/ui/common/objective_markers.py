"""Drawing the objective markers that players put down."""

from collections.abc import Sequence

from pygame import Rect

from skirmish.miniatures import ArmyColors
from skirmish.tabletop.aids.templates import ObjectiveMarker
from skirmish.ui.art import shapes
from skirmish.ui.art.icons import icon
from skirmish.ui.art.palette import INK, IVORY, Color, bright
from skirmish.ui.board.pen import Pen

_RADIUS = 0.6  # inches
_SQUARE_RADIUS = 0.3  # on a grid
_MIN_RADIUS = 10  # units
_MIN_NAMED_SCALE = 6  # units to an inch; a smaller table has no room for names


def marker_color(marker: ObjectiveMarker, colors: Sequence[ArmyColors]) -> Color:
    """The color of the side that holds a marker. `colors` are those of all the sides."""
    side = marker.side
    return bright(colors[side]) if side is not None and 0 <= side < len(colors) else IVORY


def draw_objective_marker(pen: Pen, marker: ObjectiveMarker, color: Color) -> Rect:
    """Draw a marker with its name, and return the pixels that they cover."""
    center, unit, scale = pen.camera.pixel(marker.at), pen.ui.scale, pen.camera.scale
    radius = max((_SQUARE_RADIUS if pen.grid else _RADIUS) * scale, min(_MIN_RADIUS * unit, scale))
    shapes.disc(pen.surface, INK, center, radius + 1.5 * unit)
    shapes.disc(pen.surface, color, center, radius)
    box = Rect(0, 0, 2 * radius, 2 * radius).move_to(center=center)
    if scale < _MIN_NAMED_SCALE * unit:
        return box
    if len(marker.name) <= 2:
        size = min(40, round(radius / unit * 1.2))
        pen.ui.text(pen.ui.units(box), marker.name, size, INK, "bold", "center")
        return box
    shapes.centered(pen.surface, icon("objective", round(radius * 1.4), INK), center)
    return box.union(pen.tag(marker.at, marker.name, color, -radius - 11 * unit, 11))
