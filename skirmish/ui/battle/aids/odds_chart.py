"""The exact odds of a roll, as a line of words over a bar for each likely result."""

from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from pygame import FRect

from skirmish.tabletop.aids.expression import Expression
from skirmish.text import percent
from skirmish.ui.art.palette import BAD, BORDER, GOLD, GOOD, MUTED, RAISED, TEXT, mix
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.slow_pictures import Request
from skirmish.ui.toolkit.ui import Ui

HEIGHT = 78
_RARE = 0.002  # the chance of each tail that the chart leaves out
_MAX_BARS = 100
_MAX_LABELS = 11


class _Bar(NamedTuple):
    result: int
    chance: float
    at_least: float


class _Chart(NamedTuple):
    mean: float
    bars: list[_Bar]  # none if the odds would take too long


_last_slow_chart: dict[Expression, _Chart] = {}


def draw_odds(ui: Ui, box: FRect, expression: Expression) -> None:
    if not (chart := _chart_for(ui, expression)):
        ui.paragraph(box, "Working out the odds…", 12.5, MUTED)
        return
    column, (mean, bars) = Column(box, 0), chart
    if expression.warning or not bars:
        words = expression.warning or "The exact odds of this roll would take too long to work out."
        ui.paragraph(box, words, 12.5, BAD if expression.warning else MUTED)
        return
    heading = column.take(20)
    if expression.target:
        ui.text(heading, f"{percent(mean)} to succeed", 13, GOOD, "bold")
        ui.text(heading, str(expression), 12.5, MUTED, align="right")
        track = column.rest.move_to(height=10).move(0, 16)
        ui.panel(track, RAISED, None, 5)
        ui.panel(track.move_to(width=track.width * mean), GOOD, None, 5)
        return
    cells = across(column.rest, *[None] * len(bars), gap=0)
    under = (bar for bar, cell in zip(bars, cells, strict=True) if _is_pointed(ui, cell))
    pointed = next(under, None)
    ui.add(Control("Odds", ui.px(column.rest), focusable=False))
    if pointed:
        words = f"{pointed.result} or more: {percent(pointed.at_least)}"
        aside = f"exactly {pointed.result}: {percent(pointed.chance)}"
    else:
        words, aside = f"{expression} averages {round(mean, 2):g}", "% for that or more"
    heading.width -= ui.text(heading, aside, 11, MUTED, align="right") + 6
    ui.text(heading, words, 13, TEXT, "bold")
    _draw_bars(ui, cells, bars, pointed)


def _draw_bars(ui: Ui, cells: list[FRect], bars: list[_Bar], pointed: _Bar | None) -> None:
    top, every = max(bar.chance for bar in bars), -(-len(bars) // _MAX_LABELS)
    for number, (cell, bar) in enumerate(zip(cells, bars, strict=True)):
        height = max(1, (cell.height - 28) * bar.chance / top)
        body = FRect(cell.left, cell.bottom - 14 - height, cell.width, height)
        lit = pointed is not None and bar.result >= pointed.result
        color = GOLD if lit else mix(BORDER, GOLD, 0.45)
        ui.surface.fill(color, ui.px(body.inflate(-min(3, cell.width / 4), 0)))
        if number % every == 0:
            label = FRect(0, 0, 36, 14).move_to(midtop=body.midbottom)
            ui.text(label, str(bar.result), 11, TEXT, align="center")
            label.bottom = cell.top + 14
            ui.text(label, percent(bar.at_least).rstrip("%"), 10.5, MUTED, align="center")


def _is_pointed(ui: Ui, cell: FRect) -> bool:
    return ui.interactive and ui.px(cell).collidepoint(ui.controls.pointer)


def _chart_for(ui: Ui, expression: Expression) -> _Chart | None:
    """An expression's chart, or None while it is being worked out in the background."""

    def keep(chart: _Chart) -> None:
        _last_slow_chart.clear()
        _last_slow_chart[expression] = chart

    if (chart := _chart_of(expression, instant=True)).bars:
        return chart
    if expression not in _last_slow_chart:
        ui.request(Request(expression, partial(_chart_of, expression), keep, priority=2))
    return _last_slow_chart.get(expression)


@lru_cache(maxsize=64)
def _chart_of(expression: Expression, *, instant: bool = False) -> _Chart:
    from skirmish.tabletop.aids.odds import INSTANT, QUICK, odds_of  # most battles never need it

    if not (odds := odds_of(expression, INSTANT if instant else QUICK)):
        return _Chart(0, [])
    below = accumulate(odds.ways.values(), initial=0)
    bars = [
        _Bar(result, ways / odds.total, (odds.total - lower) / odds.total)
        for (result, ways), lower in zip(odds.ways.items(), below, strict=False)
    ]
    likely = [bar for bar in bars if _RARE < bar.at_least < 1 - _RARE + bar.chance]
    shown = likely if len(bars) > _MAX_LABELS else bars
    return _Chart(float(odds.mean), shown[:: -(-len(shown) // _MAX_BARS)])
