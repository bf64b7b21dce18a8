"""Drawing a move before it is made: its routes, where it ends, and what it could attack."""

import math
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from skirmish.engine.answers import Move
from skirmish.engine.display import Blast, Drag, Preview
from skirmish.geometry.points import Point, Polyline, bearing, between
from skirmish.tabletop.figures import Figure
from skirmish.ui.art.palette import BAD, GOLD, GOOD, INK, MUTED, WHITE
from skirmish.ui.board.look import HELD, PLANNED
from skirmish.ui.board.pen import Pen

Figures = Mapping[str, Figure[Any]]

FIRE = (255, 150, 50)
_MAX_SHOT_LINES = 12


def points_along(start: Point, end: Point) -> list[Point]:
    """Points along an arrow, for a callout to avoid."""
    return [between(start, end, step / 20) for step in range(21)]


def draw_routes(pen: Pen, figures: Figures, preview: Preview) -> None:
    color, width = WHITE if preview.answer else BAD, 2.5 if len(preview.paths) == 1 else 1.5
    for figure_id, path in preview.paths.items():
        if len(path) > 1:
            pen.line(path, color, width)
        else:
            pen.line((figures[figure_id].at, *path), color, 1, 4)


def draw_proposal(pen: Pen, figures: Figures, paths: Mapping[str, Polyline]) -> None:
    ends = (figures[figure_id].changed(at=path[-1]) for figure_id, path in paths.items())
    ghosts = [each for each in ends if each.at != figures[each.id].at]
    pen.figures_alike(ghosts, PLANNED)
    for ghost in ghosts:
        pen.aim(figures[ghost.id], ghost, GOLD, 0.6)


def draw_formation(pen: Pen, figures: Figures, drag: Drag) -> None:
    """Draw a group where a drag puts it, without asking the rules."""
    group = [figures[figure_id] for figure_id in drag.figures]
    moved = [each.changed(at=drag.place_of(each.at, group[0].at)) for each in group]
    pen.figures_alike(moved, PLANNED)


def draw_group(
    pen: Pen,
    figures: Figures,
    members: Collection[str],
    links: Iterable[tuple[str, str]],
    strays: Collection[str] = (),
) -> None:
    for figure_id in members:
        pen.halo(figures[figure_id], BAD if figure_id in strays else GOLD)
    for one, other in links:
        pen.link(figures[one], figures[other], GOOD)


def at_ends(figures: Figures, preview: Preview) -> dict[str, Figure[Any]]:
    """The figures of a move where they would end, facing as ordered or else the way they went."""
    orders = preview.answer.orders if isinstance(preview.answer, Move) else ()
    facings = {order.figure: order.facing for order in orders}
    ends = {}
    for figure_id, path in preview.paths.items():
        facing = facings.get(figure_id)
        if facing is None and len(path) > 1 and path[0] != path[-1]:
            facing = bearing(path[0], path[-1])
        ends[figure_id] = figures[figure_id].changed(at=path[-1], facing=facing)
    return ends


def draw_outcome(pen: Pen, figures: Figures, leader_id: str, preview: Preview) -> None:
    """Draw the figures where they would end, and what they could do from there."""
    ends = at_ends(figures, preview)
    leader = ends.get(leader_id, figures[leader_id])
    _draw_shots(pen, figures, leader, preview.shots)
    if preview.blast:
        draw_blast(pen, figures, preview.blast)
    pen.figures_alike(ends.values(), HELD if preview.answer else PLANNED._replace(held=True))
    strays = preview.strays or (() if preview.answer else ends)
    draw_group(pen, ends, ends, preview.links, strays)
    for figure_id in preview.strays:
        _draw_broken_link(pen, ends[figure_id], [ends[each] for each in ends if each not in strays])
    if preview.blocker:
        pen.halo(figures[preview.blocker], BAD)
    if preview.attack:
        spot, aim = preview.attack
        pen.dot(spot, GOLD)
        pen.aim(leader.changed(at=spot), figures[aim.target], GOLD)
    if preview.label and not preview.tip:
        pen.caption(
            leader, preview.label, [each.at for each in (*figures.values(), *ends.values())]
        )


def draw_blast(pen: Pen, figures: Figures, blast: Blast, alpha: int = 80) -> None:
    pen.disc(blast.center, blast.diameter / 2, FIRE, alpha)
    for figure_id in blast.under:
        pen.halo(figures[figure_id], FIRE)


def _draw_broken_link(pen: Pen, stray: Figure[Any], others: list[Figure[Any]]) -> None:
    if others:
        pen.line((stray.at, min(others, key=stray.gap).at), BAD, 2, 3)


def _draw_shots(pen: Pen, figures: Figures, shooter: Figure[Any], shots: Mapping[str, str]) -> None:
    """Ring the enemies that a figure could shoot, and explain the nearest that it could not."""
    nearest = sorted(shots, key=lambda figure_id: math.dist(figures[figure_id].at, shooter.at))
    for number, figure_id in enumerate(figure_id for figure_id in nearest if not shots[figure_id]):
        if number < _MAX_SHOT_LINES:
            pen.line((shooter.at, figures[figure_id].at), GOOD, 1, 5)
        pen.halo(figures[figure_id], GOOD)
    if blocked := next((figure_id for figure_id in nearest if shots[figure_id]), None):
        pen.line((shooter.at, figures[blocked].at), INK, 1, 3)
        avoid = [each.at for each in (*figures.values(), shooter, shooter)]
        pen.caption(figures[blocked], shots[blocked], avoid, MUTED, 11)
