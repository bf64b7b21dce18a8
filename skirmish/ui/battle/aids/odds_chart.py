"""The exact odds of a roll, as a line of words over a bar for each likely result."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from pygame import FRect

from skirmish.tabletop.aids.expression import Expression
from skirmish.text import percent
from skirmish.ui.art.palette import BAD, BORDER, GOLD, GOOD, MUTED, RAISED, TEXT, mix
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.ui import Ui

HEIGHT = 78
_RARE = 0.002  # the chance of each tail that the chart leaves out
_MAX_BARS = 100
_MAX_LABELS = 11


class _Bar(NamedTuple):
    result: int
    chance: float
    at_least: float


def draw_odds(ui: Ui, box: FRect, expression: Expression) -> None:
    column, (mean, bars) = Column(box, 0), _bars_of(expression)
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


@lru_cache(maxsize=64)
def _bars_of(expression: Expression) -> tuple[float, list[_Bar]]:
    """An expression's mean and its bars. There are none if the odds would take too long."""
    from skirmish.tabletop.aids.odds import odds_of  # most battles never need it

    if not (odds := odds_of(expression)):
        return 0, []
    below = accumulate(odds.ways.values(), initial=0)
    bars = [
        _Bar(result, ways / odds.total, (odds.total - lower) / odds.total)
        for (result, ways), lower in zip(odds.ways.items(), below, strict=False)
    ]
    likely = [bar for bar in bars if _RARE < bar.at_least < 1 - _RARE + bar.chance]
    shown = likely if len(bars) > _MAX_LABELS else bars
    return float(odds.mean), shown[:: -(-len(shown) // _MAX_BARS)]
