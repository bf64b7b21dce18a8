"""The review's panel of charts: the chance of winning above, and what the dice did below."""

import math

from pygame import FRect

from skirmish.coach.review.findings import Findings
from skirmish.coach.review.mistake import Mistake
from skirmish.reports.chart import SERIES_COLORS, Axis, Chart, ColorName, Series, band
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import GOLD, INK, MUTED, PANEL, mix
from skirmish.ui.toolkit.chart import draw_chart
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, inset
from skirmish.ui.toolkit.ui import Ui

_MAX_BAND_FOR_LINE = 0.55  # while the band is wider, a line through it would mislead


def draw_charts(ui: Ui, box: FRect, findings: Findings, turns: int, side: int) -> None:
    """Draw the panel. Each turn has a strip of it, whose left edge is the start of that turn."""
    ui.panel(box)
    column = Column(inset(box, 16, 10), 0)
    heading = column.take(24, 10)
    ui.text(heading, "Chance of winning", 15, GOLD, "bold")
    note = "if veterans played on from there; the band is the margin of error"
    ui.text(heading, note, 12, MUTED, align="right")
    column.rest.left, column.rest.width = column.rest.left + 40, column.rest.width - 46
    column.take_last(18)  # the turns' numbers
    dice = column.take_last(52, 12)
    plot, width = column.rest, column.rest.width / turns
    for turn in range(1, turns + 1):
        strip = FRect(plot.left + width * (turn - 1), plot.top, width, dice.bottom - plot.top)
        control = Control(f"Turn {turn}", ui.px(strip), tip=_tip(findings, turn), focusable=False)
        if findings.turning_point and findings.turning_point.turn == turn:
            ui.panel(strip, mix(PANEL, GOLD, 0.12), None, 4)
        if ui.add(control).pointed:
            ui.panel(strip, mix(PANEL, MUTED, 0.12), None, 4)
    ui.text((plot.left - 46, dice.bottom + 6, 38, 16), "Turn", 11, MUTED, align="right")
    draw_chart(ui, plot, _chance_chart(findings, turns, SERIES_COLORS[side]))
    draw_chart(ui, dice, _dice_chart(findings, turns, bar_width=min(0.6, 26 / width)))
    _draw_mistakes(ui, plot, findings, width)


def draw_number(ui: Ui, place: FRect, number: int, mistake: Mistake) -> None:
    """Draw the numbered badge that ties a mistake's card to the chart."""
    color = GOLD if mistake.is_proven else MUTED
    shapes.disc(ui.surface, color, ui.px(place).center, place.height / 2 * ui.scale)
    ui.text(place, str(number), place.height * 0.62, INK, "bold", "center")


def _chance_chart(findings: Findings, turns: int, color: ColorName) -> Chart:
    chances = findings.chances.items()
    lows = [(turn, chance.low) for turn, chance in chances]
    series = [band(lows, [(turn, chance.high) for turn, chance in chances], color)]
    is_narrow = all(chance.high - chance.low <= _MAX_BAND_FOR_LINE for _, chance in chances)
    if is_narrow or findings.turning_point:
        line = [(turn, chance.value) for turn, chance in chances]
        series += [Series("line", line, color), Series("dots", line, color, 3.5)]
    y = Axis(0, 1, {0: "0%", 0.5: "50%", 1: "100%"}, grid=True)
    return Chart("Chance of winning", Axis(1, turns + 1, {}), y, series)


def _dice_chart(findings: Findings, turns: int, bar_width: float) -> Chart:
    bars, swings = [], findings.dice or {}
    for turn, swing in swings.items():
        left, right = turn + 0.5 - bar_width / 2, turn + 0.5 + bar_width / 2
        corners = [(left, 0), (left, swing.gain), (right, swing.gain), (right, 0)]
        opacity = 0.5 if swing.tone == "plain" else 1
        bars.append(Series("area", corners, "green" if swing.gain > 0 else "red", opacity=opacity))
    most = max((abs(each.gain) for each in swings.values()), default=0) or 1
    labels = {turn + 0.5: str(turn) for turn in range(1, turns + 1, math.ceil(turns / 24))}
    return Chart("Dice", Axis(1, turns + 1, labels), Axis(-most, most, {0: "Dice"}, True), bars)


def _draw_mistakes(ui: Ui, plot: FRect, findings: Findings, turn_width: float) -> None:
    taken: list[FRect] = []
    for number, mistake in enumerate(findings.in_order, 1):
        x = plot.left + turn_width * max(0, mistake.turn - 0.5)
        place = FRect(x - 10, plot.top + 4, 20, 20)
        while place.collidelist(taken) >= 0:
            place.y += 22
        ui.line(place.midbottom, (x, plot.bottom), color=mix(PANEL, MUTED, 0.5))
        draw_number(ui, place, number, mistake)
        taken.append(place)


def _tip(findings: Findings, turn: int) -> str:
    words = f"Turn {turn}."
    if chance := findings.chances.get(turn):
        interval = f"{chance.low:.0%} to {chance.high:.0%}"
        words += f" It began with a chance of {chance.value:.0%} ({interval})."
    if (swing := (findings.dice or {}).get(turn)) and swing.variance:
        words += f" Its dice {swing.describe(findings.unit)}."
    return words
