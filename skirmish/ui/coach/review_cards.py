"""The review's cards: one for the turning point, and one for each mistake."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pygame import FRect

from skirmish.coach.review.findings import Findings
from skirmish.coach.review.mistake import Mistake
from skirmish.coach.review.turning_point import TurningPoint
from skirmish.coach.sketch import Sketch
from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.ui.art.palette import BACKGROUND, BAD, BORDER, GOLD, GOOD, MUTED, Color
from skirmish.ui.battle.sketches import ADVICE, draw_mentioned, draw_sketch
from skirmish.ui.board.camera import Camera
from skirmish.ui.board.pen import Pen
from skirmish.ui.coach.chart import draw_number
from skirmish.ui.common import scenes
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.ui import Ui

_LABEL_WIDTH = 50


def draw_turning_point(
    ui: Ui, box: FRect, scenario: Scenario, point: TurningPoint, retry: Callback | None
) -> None:
    """Draw the turning point, with the table as its fighting began and a ring on each who fell."""
    ui.panel(box)
    column, summary = Column(inset(box, 12, 10), 6), point.summary
    title, color = f"Turning point · Turn {point.turn}", GOOD if point.change > 0 else BAD
    _draw_title(ui, column.take(24), title, point.change_text, color)
    button(ui, column.take_last(34), f"Retry from turn {point.turn}", retry)
    _draw_line(ui, column, "Why", point.explanation, GOLD)
    _draw_line(ui, column, "What", point.events, MUTED)
    fighters = {it.id: it for each in summary.attacks[::-1] for it in (each.figure, each.target)}
    figures = summary.start | summary.end | fighters
    fallen = [figures[each.id] for side in (0, 1) for each in summary.fallen(side)]
    spots = [each.at for each in fallen or fighters.values()]
    with _picture(ui, column.rest, scenario, tuple(figures.values()), spots) as pen:
        for figure in fallen:
            pen.halo(figure, BAD)


def draw_mistake(
    ui: Ui, box: FRect, scenario: Scenario, findings: Findings, number: int, mistake: Mistake
) -> FRect:
    """Draw a mistake with the played moves and the better ones. Returns the room for buttons."""
    ui.panel(box)
    column = Column(inset(box, 12, 10), 6)
    badge, title = across(column.take(24), 22, None, gap=6)
    draw_number(ui, centered(badge, 22, 22), number, mistake)
    phase = game_named(scenario.rules).phases.get(mistake.decision.scripted.phase)
    when = " · ".join(filter(None, (f"Turn {mistake.turn}" if mistake.turn else "", phase)))
    cost = mistake.cost_text(findings.cost_unit, findings.provisional)
    _draw_title(ui, title, when, cost, GOLD if mistake.is_proven else MUTED)
    if mistake.is_proven:
        tip = mistake.margin_text(findings.cost_unit)
        ui.add(Control(f"Cost {number}", ui.px(title), tip=tip, focusable=False))
    buttons = column.take_last(34)
    _draw_line(ui, column, "Better" if mistake.is_proven else "Or try", mistake.advice, ADVICE)
    _draw_line(ui, column, "Played", mistake.description, BAD)
    _, played, better, _, hint = mistake.alternative
    figures = {each.id: each for each in mistake.decision.figures}
    # An enemy may have moved earlier in the phase, so it is drawn where the charge met it.
    figures |= {each.id: each for each in (*played.charged, *better.charged)}
    if not mistake.turn:  # a deployment's routes would say nothing
        figures |= {each.id: each for each in better.actors}
        played, better = Sketch(), Sketch(idle=tuple(figures[id] for id in better.ends))
    spots = [*played.spots, *better.spots, *(each.at for each in hint.mentioned)]
    with _picture(ui, column.rest, scenario, tuple(figures.values()), spots) as pen:
        draw_sketch(pen, played, BAD, arrived=False)
        draw_sketch(pen, better, arrived=False)
        draw_mentioned(pen, hint)
    return buttons


def draw_empty(ui: Ui, box: FRect, words: str) -> None:
    """Draw the room of a card that is not there."""
    ui.panel(box, BACKGROUND, BORDER)
    ui.paragraph(centered(box, min(420, box.width - 60), 64), words, 14, MUTED, "center")


def _draw_title(ui: Ui, row: FRect, title: str, figure: str, color: Color) -> None:
    left, right = across(row, None, ui.width_of(figure, 13, "bold"), gap=6)
    ui.text(left, title, 15, style="bold")
    ui.text(right, figure, 13, color, "bold", "right")


def _draw_line(ui: Ui, column: Column, label: str, words: str, color: Color) -> None:
    """Draw a few labeled words at the bottom of a column."""
    height = min(76, ui.height_of(words, column.width - _LABEL_WIDTH - 8, 13) + 0.1)
    key, text = across(column.take_last(height, 4), _LABEL_WIDTH, None)
    ui.text((*key.topleft, key.width, 19), label, 13, color, "bold")
    ui.paragraph(text, words, 13)


@contextmanager
def _picture(
    ui: Ui, box: FRect, scenario: Scenario, figures: tuple[Figure[Any], ...], spots: Sequence[Point]
) -> Iterator[Pen]:
    """Draw the part of a table that has some spots, and yield a pen to add to it with."""
    scene = scenes.scene_of(scenario, figures, items={})
    camera = Camera(scene.map.width, scene.map.height)
    camera.set_viewport(ui.px(box), 0)
    camera.frame(spots or [each.at for each in figures], 1.5 if scene.map.grid else 2.5)
    clip = ui.surface.get_clip()
    ui.surface.set_clip(camera.viewport.clip(clip))
    try:
        yield scenes.draw_view(ui, scene, camera)
    finally:
        ui.surface.set_clip(clip)
