"""The report's pictures, as SVG. Each is 900 units wide."""

import math
from collections.abc import Callable, Sequence
from html import escape
from typing import NamedTuple

from skirmish.analysis.balance.handicap import Handicap
from skirmish.analysis.estimates import Estimate
from skirmish.reports.balance.blocks import Chart, spelled
from skirmish.reports.web_page import chart

Scale = Callable[[float], float]

_LABELS, _LEFT, _RIGHT = 215, 240, 875
_TOP = 62  # under the key and the axis
_LONGEST_LABEL = 28


class Bar(NamedTuple):
    label: str
    estimates: Sequence[Estimate | None]  # one for each series
    mark: float | None = None
    apart: bool = False  # it begins a new group


def intervals(
    label: str,
    bars: Sequence[Bar],
    ticks: Sequence[float],
    form: str,
    series: Sequence[str] = (),
    mark: str = "",
) -> Chart:
    """A row for each bar: a dot on its interval, and an upright mark to compare it with."""
    x = _scale(ticks[0], ticks[-1], _LEFT, _RIGHT)
    pitch = 12 + 8 * max(1, len(series)) if len(bars) > 12 else 34
    rows, y = [], _TOP - pitch / 2
    for number, bar in enumerate(bars):
        if bar.apart and number:
            rule = y + pitch / 2 + 3
            rows.append(f'<line x1="20" x2="{_RIGHT}" y1="{rule}" y2="{rule}"/>')
            y += 6
        y += pitch
        rows.append(_bar(bar, x, y, form, (ticks[0], ticks[-1])))
    bottom = y + pitch / 2
    axis = [
        f'<line x1="{x(tick)}" x2="{x(tick)}" y1="{_TOP - 4}" y2="{bottom}"/>'
        + "".join(
            f'<text x="{x(tick)}" y="{at}">{format(tick, form).replace("-", "−")}</text>'
            for at in ((_TOP - 12, bottom + 20) if len(bars) > 12 else (_TOP - 12,))
        )
        for tick in ticks
    ]
    height = bottom + (28 if len(bars) > 12 else 6)
    return Chart(chart(label, height, [*_key(label, series, mark), *axis, *rows]))


def ticks_for(low: float, high: float) -> list[float]:
    """Round numbers that span a range."""
    rough = max(high - low, 0.01) / 10
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(first + 1, math.ceil(high / step)) + 1)]


def handicap_curve(handicap: Handicap, label: str, side: int) -> Chart:
    """The favorite's chance against what it gives up, in its 95% band."""
    curve = list(enumerate(handicap.curve))
    most = len(curve) - 1
    x, y = _scale(0, most, 60, _RIGHT), _scale(0, 1, 230, 40)
    parts = [f'<text class="caption" x="20" y="18">{escape(label)}</text>']
    parts += [
        f'<line class="{"even" * (share == 0.5)}" x1="60" x2="{_RIGHT}" y1="{y(share)}"'
        f' y2="{y(share)}"/><text x="30" y="{y(share) + 5}">{share:.0%}</text>'
        for share in (0, 0.25, 0.5, 0.75, 1)
    ]
    ticks = [tick for tick in ticks_for(0, max(10, most)) if tick <= most]
    parts += [f'<text x="{x(tick)}" y="254">{tick:.0f}</text>' for tick in ticks]
    line = [f"{x(given)},{y(each.value)}" for given, each in curve]
    band = [f"{x(given)},{y(each.high)}" for given, each in curve]
    band += [f"{x(given)},{y(each.low)}" for given, each in reversed(curve)]
    parts += [
        f'<g class="side{side}"><polygon points="{" ".join(band)}"/>',
        f'<polyline class="solid" points="{" ".join(line)}"/>',
    ]
    if (even := handicap.even) is not None:
        parts.append(f'<circle cx="{x(even)}" cy="{y(handicap.curve[even].value)}" r="7"/>')
    return Chart(chart(label, 264, [*parts, "</g>"]))


def _scale(low: float, high: float, start: float, end: float) -> Scale:
    """What lies beyond the axis is drawn at its end."""
    return lambda value: round(
        start + (end - start) * min(1, max(0, (value - low) / (high - low))), 1
    )


def _bar(bar: Bar, x: Scale, y: float, form: str, axis: tuple[float, float]) -> str:
    """An estimate that lies off the axis shows only its interval."""
    long = len(bar.label) > _LONGEST_LABEL
    label = bar.label[: _LONGEST_LABEL - 1] + "…" if long else bar.label
    parts = [f'<text class="label" x="{_LABELS}" y="{y + 5}">{escape(label)}</text>']
    if bar.mark is not None:
        parts.append(f'<path class="mark" d="M{x(bar.mark)},{y - 10}v20"/>')
    for number, found in enumerate(bar.estimates):
        if found:
            at = y + 9 * (number - (len(bar.estimates) - 1) / 2)
            dot = f'<circle cx="{x(found.value)}" cy="{at}" r="4.5"/>'
            parts.append(
                f'<g class="series{number % 4}"><title>{spelled(found, form.replace("0f", "1f"))}'
                f'</title><path class="interval" d="M{x(found.low)},{at}H{x(found.high)}"/>'
                f"{dot * (axis[0] <= found.value <= axis[1])}</g>"
            )
    return "".join(parts)


def _key(label: str, series: Sequence[str], mark: str) -> list[str]:
    parts = [f'<text class="caption" x="20" y="18">{escape(label)}</text>']
    left = _RIGHT
    if mark:
        left -= 22 + 8 * len(mark)
        parts.append(f'<path class="mark" d="M{left},3v20"/>')
        parts.append(f'<text class="caption" x="{left + 10}" y="18">{mark}</text>')
    for number, name in reversed(list(enumerate(series))):
        left -= 32 + 8 * len(name[:16])
        parts.append(
            f'<g class="series{number % 4}"><circle cx="{left}" cy="13" r="5"/>'
            f'<text class="key" x="{left + 11}" y="18">{escape(name[:16])}</text></g>'
        )
    return parts
