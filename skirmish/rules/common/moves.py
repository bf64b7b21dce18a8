"""Making a move on an open table, and its words in the log."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from skirmish.engine.battle import AnyBattle
from skirmish.geometry.points import bearing, inches
from skirmish.geometry.route import Route
from skirmish.tabletop.events import Report, Travel
from skirmish.tabletop.figures import MOVED, Figure


class FigureMove(NamedTuple):
    """The move that one figure has made."""

    figure: Figure[Any]
    route: Route
    target: Figure[Any] | None  # the enemy that it charged

    def travel(self) -> Travel:
        route = self.route
        return Travel(self.figure.id, route.path() if route.legs else (route.start, route.end))


def move_figure(
    battle: AnyBattle, figure: Figure[Any], route: Route, target: Figure[Any] | None = None
) -> FigureMove:
    """Move a figure by choice. It ends facing the target of its charge, or the way that it went."""
    if target:
        facing = bearing(route.end, target.at)
    else:
        facing = bearing(route.start, route.end) if route.legs else figure.facing
    marks, spent = figure.marks | {MOVED}, figure.spent + route.cost
    battle.put(figure.changed(at=route.end, facing=facing, marks=marks, spent=spent))
    return FigureMove(figure, route, target)


class Moved(NamedTuple):
    """The event of one move, by a figure or a group."""

    moves: Sequence[FigureMove]
    rule: str

    def report(self) -> Report:
        figures = [move.figure for move in self.moves]
        targets = {move.target.id: move.target.label for move in self.moves if move.target}
        who = figures[0].label if len(figures) == 1 else f"A group of {len(figures)}"
        if len(targets) > 2:
            verb = f"charges {len(targets)} enemies"
        else:
            verb = f"charges {' and '.join(targets.values())}" if targets else "moves"
        farthest = max(self.moves, key=lambda move: move.route.cost).route
        detail = ("" if len(figures) == 1 else "up to ") + inches(farthest.cost)
        if any(leg.slow for leg in farthest.legs):
            detail += ", paying for slow ground"
        ids = (*(figure.id for figure in figures), *targets)
        paths = tuple(move.travel() for move in self.moves)
        return Report(f"{who} {verb}", detail, figures[0].side, self.rule, ids, moves=paths)
