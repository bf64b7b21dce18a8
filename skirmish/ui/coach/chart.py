"""The review's chart: the chance of winning above, and what the dice did below."""

import math
from collections.abc import Callable

from pygame import FRect

from skirmish.coach.review.findings import Findings, Mistake, amount
from skirmish.text import percent
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import BAD, BORDER, GOLD, GOOD, INK, MUTED, PANEL, Color, mix
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, centered, inset
from skirmish.ui.toolkit.ui import Ui

_VAGUE = 0.55  # while the band is wider, a line through it would only mislead

Across = Callable[[float], float]  # from a turn to a place


def draw_chart(ui: Ui, box: FRect, findings: Findings, turns: int, color: Color) -> None:
    """A turn is a stretch of the line, which begins at that turn's chance."""
    ui.panel(box)
    column = Column(inset(box, 16, 10), 0)
    heading = column.take(24, 10)
    ui.text(heading, "Chance of winning", 15, GOLD, "bold")
    note = "if veterans played on from there; the band is the margin of error"
    ui.text(heading, note, 12, MUTED, align="right")
    column.rest.left, column.rest.width = column.rest.left + 40, column.rest.width - 46
    numbers, dice = column.take_last(18), column.take_last(52, 12)
    plot = column.rest

    def across(turn: float) -> float:
        return plot.left + plot.width * (turn - 1) / turns

    for turn in range(1, turns + 1):
        strip = FRect(across(turn), plot.top, plot.width / turns, dice.bottom - plot.top)
        if ui.add(
            Control(f"Turn {turn}", ui.px(strip), tip=_tip(findings, turn), focusable=False)
        ).pointed:
            ui.panel(strip, mix(PANEL, MUTED, 0.12), None, 4)
        if (turn - 1) % math.ceil(turns / 24) == 0:
            label = centered(strip, 30, 18).move_to(top=numbers.top)
            ui.text(label, str(turn), 11, MUTED, align="center")
    _label(ui, numbers, numbers.centery, "Turn")
    _draw_chances(ui, plot, across, findings, color)
    _draw_dice(ui, dice, across, findings)
    _draw_suspects(ui, plot, across, findings)


def draw_number(ui: Ui, place: FRect, number: int, mistake: Mistake) -> None:
    """The badge that ties a decision's card to the chart."""
    color = GOLD if mistake.is_proven else MUTED
    shapes.disc(ui.surface, color, ui.px(place).center, place.height / 2 * ui.scale)
    ui.text(place, str(number), place.height * 0.62, INK, "bold", "center")


def _label(ui: Ui, plot: FRect, y: float, words: str) -> None:
    ui.text((plot.left - 46, y - 8, 38, 16), words, 11, MUTED, align="right")


def _draw_chances(ui: Ui, plot: FRect, across: Across, findings: Findings, color: Color) -> None:
    def place(turn: int, share: float) -> tuple[float, float]:
        return across(turn) * ui.scale, (plot.bottom - plot.height * share) * ui.scale

    chances = findings.chances.items()
    highs = [place(turn, chance.high) for turn, chance in chances]
    lows = [place(turn, chance.low) for turn, chance in chances]
    shapes.polygon(ui.surface, mix(PANEL, color, 0.17), highs + lows[::-1])
    for share in (0, 0.5, 1):
        y = plot.bottom - plot.height * share
        ui.line((plot.left, y), (plot.right, y), color=BORDER)
        _label(ui, plot, y, percent(share))
    if any(chance.high - chance.low > _VAGUE for _, chance in chances):
        return
    line = [place(turn, chance.share) for turn, chance in chances]
    shapes.polyline(ui.surface, color, line, 2.5 * ui.scale)
    for at in line:
        shapes.disc(ui.surface, color, at, 3.5 * ui.scale)


def _draw_dice(ui: Ui, box: FRect, across: Across, findings: Findings) -> None:
    _label(ui, box, box.centery, "Dice")
    ui.line(box.midleft, box.midright, color=BORDER)
    dice = findings.dice or {}
    most = max((abs(each.gain) for each in dice.values()), default=0)
    width = min(26, (across(2) - across(1)) * 0.6)
    for turn, fortune in dice.items() if most else ():
        height = max(1, box.height / 2 * abs(fortune.gain) / most)
        top = box.centery - (height if fortune.gain > 0 else 0)
        color = mix(PANEL, GOOD if fortune.gain > 0 else BAD, 0.5 if fortune.tone == "plain" else 1)
        if turn:
            ui.surface.fill(color, ui.px((across(turn + 0.5) - width / 2, top, width, height)))


def _draw_suspects(ui: Ui, plot: FRect, across: Across, findings: Findings) -> None:
    taken: list[FRect] = []
    for number, mistake in enumerate(findings.in_order, 1):
        place = FRect(0, plot.top + 4, 20, 20).move_to(centerx=across(max(1, mistake.turn + 0.5)))
        while place.collidelist(taken) >= 0:
            place.y += 22
        ui.line(place.midbottom, (place.centerx, plot.bottom), color=mix(PANEL, MUTED, 0.5))
        draw_number(ui, place, number, mistake)
        taken.append(place)


def _tip(findings: Findings, turn: int) -> str:
    words = [f"Turn {turn}."]
    if chance := findings.chances.get(turn):
        low, high = (f"{each:.0%}" for each in (chance.low, chance.high))
        words.append(f"It began with a chance of {chance.share:.0%} ({low} to {high}).")
    if (fortune := (findings.dice or {}).get(turn)) and fortune.variance:
        verb = "gave" if fortune.gain > 0 else "cost"
        words.append(f"Its dice {verb} this side {amount(abs(fortune.gain))} {findings.unit}.")
    return " ".join(words)
