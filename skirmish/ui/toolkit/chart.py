"""Drawing a chart in the window."""

from collections.abc import Sequence

from pygame import FRect

from skirmish.reports.chart import SERIES_COLORS, Chart, ColorName
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import (
    BAD,
    BLUE,
    BORDER,
    GOOD,
    MUTED,
    ORANGE,
    PANEL,
    TEXT,
    Color,
    mix,
)
from skirmish.ui.toolkit.ui import Ui

_COLORS: dict[ColorName, Color] = {
    "blue": BLUE,
    "orange": ORANGE,
    "green": GOOD,
    "purple": mix(BLUE, BAD, 0.5),
    "red": BAD,
    "ink": TEXT,
    "gray": MUTED,
}


def draw_chart(ui: Ui, plot: FRect, chart: Chart, sides: Sequence[Color] = ()) -> None:
    """Draw a chart's series inside `plot`, and its axes' labels to the left of it and below it.

    If the series are a battle's `sides`, they take those colors.
    """
    colors = _COLORS | dict(zip(SERIES_COLORS, sides, strict=False))
    box = (plot.left, plot.top, plot.width, plot.height)
    for value, label in chart.x.labels.items():
        x, _ = chart.place((value, 0), box)
        ui.text((x - 20, plot.bottom + 6, 40, 16), label, 11, MUTED, align="center")
        if chart.x.grid:
            ui.line((x, plot.top), (x, plot.bottom), color=BORDER)
    for value, label in chart.y.labels.items():
        _, y = chart.place((0, value), box)
        ui.text((plot.left - 46, y - 8, 38, 16), label, 11, MUTED, align="right")
        if chart.y.grid:
            ui.line((plot.left, y), (plot.right, y), color=BORDER)
    for series in chart.series:
        points = [chart.place(point, [each * ui.scale for each in box]) for point in series.points]
        color, size = colors[series.color], series.size * ui.scale
        if series.kind == "area":
            shapes.polygon(ui.surface, color, points, round(255 * series.opacity))
        elif series.kind == "line":
            dash = 7 * ui.scale if series.dashed else 0
            shapes.polyline(ui.surface, mix(PANEL, color, series.opacity), points, size, dash)
        else:
            for point in points:
                shapes.disc(ui.surface, color, point, size, round(255 * series.opacity))
