"""The charts of a balance report."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from skirmish.analysis.balance.handicap import Handicap
from skirmish.analysis.estimates import Estimate
from skirmish.reports.balance.blocks import estimate_text, number_text
from skirmish.reports.chart import (
    PERCENT_AXIS,
    SERIES_COLORS,
    Axis,
    Chart,
    Series,
    band,
    round_numbers,
)

_MAX_LABEL = 28  # letters


class Row(NamedTuple):
    label: str
    estimates: Sequence[Estimate | None]  # one for each series
    reference: float | None = None  # a value to compare them with
    starts_group: bool = False


def interval_chart(
    title: str,
    rows: Sequence[Row],
    ticks: Sequence[float],
    spec: str,
    names: Sequence[str] = (),
    reference: str = "",
) -> Chart:
    """Rows of estimates, each a dot on its interval. The last two arguments are for the legend."""
    x = Axis(ticks[0], ticks[-1], {tick: number_text(tick, spec) for tick in ticks}, grid=True)
    series, labels = [], dict[float, str]()
    for y, row in enumerate(rows):
        labels[y] = row.label if len(row.label) <= _MAX_LABEL else row.label[: _MAX_LABEL - 1] + "…"
        if row.starts_group and y:
            series.append(Series("line", [(x.start, y - 0.5), (x.end, y - 0.5)], "gray", 1, 0.3))
        if (at := row.reference) is not None:
            series.append(Series("line", [(at, y - 0.3), (at, y + 0.3)], "ink", 2))
        for index, (estimate, color) in enumerate(zip(row.estimates, cycle(SERIES_COLORS))):
            if estimate:
                level = y - 0.5 + (index + 1) / (len(row.estimates) + 1)
                ends = [(estimate.low, level), (estimate.high, level)]
                dots = [(estimate.value, level)] if x.start <= estimate.value <= x.end else []
                tip = str(estimate_text(estimate, spec.replace("0f", "1f")))
                series.append(Series("line", ends, color, 3, 0.55, tip=tip))
                series.append(Series("dots", dots, color, 4.5, tip=tip))
    legend = dict(zip(SERIES_COLORS, names, strict=False))
    if reference:
        legend["ink"] = reference
    height = len(rows) * (14 + 8 * len(names) if len(rows) > 12 else 34)
    return Chart(title, x, Axis(len(rows) - 0.5, -0.5, labels), series, legend, height)


def handicap_chart(title: str, handicap: Handicap, side: int) -> Chart:
    """The favorite's chance against what it gives up, in its 95% band."""
    curve, color = list(enumerate(handicap.curve)), SERIES_COLORS[side]
    most = len(curve) - 1
    series = [
        Series("line", [(0, 0.5), (most, 0.5)], "gray", 1),
        band([(x, each.low) for x, each in curve], [(x, each.high) for x, each in curve], color),
        Series("line", [(x, each.value) for x, each in curve], color, 3),
        Series("dots", [(x, each.value) for x, each in curve if x == handicap.even], color, 7),
    ]
    labels = {tick: f"{tick:.0f}" for tick in round_numbers(0, max(10, most)) if tick <= most}
    return Chart(title, Axis(0, most, labels), PERCENT_AXIS, series, height=190)
