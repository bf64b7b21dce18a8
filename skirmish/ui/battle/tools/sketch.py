"""Drawing what would come of a drop."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from skirmish.engine.answers import Move
from skirmish.engine.display import Blast, Preview
from skirmish.geometry.points import Point, Polyline, between
from skirmish.tabletop.figures import Figure
from skirmish.ui.art.palette import BAD, GOLD, GOOD, INK, MUTED, WHITE
from skirmish.ui.art.tokens import GHOST
from skirmish.ui.board.pen import Pen

Figures = Mapping[str, Figure[Any]]

FIRE = (255, 150, 50)
_MOST_SHOT_LINES = 12


def strung(start: Point, end: Point) -> list[Point]:
    """Spots along an arrow, for a callout to keep clear of."""
    return [between(start, end, step / 20) for step in range(21)]


def draw_routes(pen: Pen, figures: Figures, preview: Preview) -> None:
    color, width = WHITE if preview.answer else BAD, 2.5 if len(preview.paths) == 1 else 1.5
    for name, path in preview.paths.items():
        if len(path) > 1:
            pen.line(path, color, width)
        else:
            pen.line((figures[name].at, *path), color, 1, 4)


def draw_proposal(pen: Pen, figures: Figures, paths: Mapping[str, Polyline]) -> None:
    for name, path in paths.items():
        ghost = figures[name].changed(at=path[-1])
        if ghost.at != figures[name].at:
            pen.token(ghost, GHOST + 50)
            pen.aim(figures[name], ghost, GOLD, 0.6)


def draw_formation(pen: Pen, figures: Figures, members: Sequence[str], to: Point) -> None:
    """A group's shape, carried along until its first member stands on a spot."""
    east, south = to[0] - figures[members[0]].at[0], to[1] - figures[members[0]].at[1]
    for name in members:
        x, y = figures[name].at
        pen.token(figures[name].changed(at=(x + east, y + south)), GHOST + 50)


def draw_group(
    pen: Pen,
    figures: Figures,
    members: Collection[str],
    links: Iterable[tuple[str, str]],
    strays: Collection[str] = (),
) -> None:
    for name in members:
        pen.halo(figures[name], BAD if name in strays else GOLD)
    for one, other in links:
        pen.link(figures[one], figures[other], GOOD)


def draw_outcome(pen: Pen, figures: Figures, held: str, preview: Preview) -> None:
    """The figures where they would end, and what they could do from there."""
    orders = preview.answer.orders if isinstance(preview.answer, Move) else ()
    facings = {order.figure: order.facing for order in orders}
    ends = {
        name: figures[name].changed(at=path[-1], facing=facings.get(name))
        for name, path in preview.paths.items()
    }
    leader = ends.get(held, figures[held])
    _draw_shots(pen, figures, leader, preview.shots)
    if preview.blast:
        draw_blast(pen, figures, preview.blast)
    for figure in ends.values():
        pen.token(figure, 255 if preview.answer else GHOST + 50)
    strays = preview.strays or (() if preview.answer else ends)
    draw_group(pen, ends, ends, preview.links, strays)
    for name in preview.strays:
        _draw_broken_link(pen, ends[name], [ends[each] for each in ends if each not in strays])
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
    for name in blast.under:
        pen.halo(figures[name], FIRE)


def _draw_broken_link(pen: Pen, stray: Figure[Any], others: list[Figure[Any]]) -> None:
    if others:
        pen.line((stray.at, min(others, key=stray.gap).at), BAD, 2, 3)


def _draw_shots(pen: Pen, figures: Figures, shooter: Figure[Any], shots: Mapping[str, str]) -> None:
    """Ring those that it could shoot, and say why not of the nearest that it could not."""
    nearest = sorted(shots, key=lambda name: math.dist(figures[name].at, shooter.at))
    for number, name in enumerate(name for name in nearest if not shots[name]):
        if number < _MOST_SHOT_LINES:
            pen.line((shooter.at, figures[name].at), GOOD, 1, 5)
        pen.halo(figures[name], GOOD)
    if barred := next((name for name in nearest if shots[name]), None):
        pen.line((shooter.at, figures[barred].at), INK, 1, 3)
        avoid = [each.at for each in (*figures.values(), shooter, shooter)]
        pen.caption(figures[barred], shots[barred], avoid, MUTED, 11)
