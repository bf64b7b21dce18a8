"""An answer as routes and arrows to draw, and in a few words."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from skirmish.engine.answers import Answer, Done, Move, Targets
from skirmish.engine.display import Blast
from skirmish.engine.prompts import Decision, Moving, Targeting
from skirmish.geometry.points import Point, Polyline, length_of
from skirmish.tabletop.figures import MOVED, Figure

_COUNTS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine"), 2))


class MovePath(NamedTuple):
    figure: Figure[Any]  # as it would end
    path: Polyline

    @property
    def length(self) -> float:
        return length_of(self.path)


class Arrow(NamedTuple):
    figure: Figure[Any]
    target: Figure[Any]


class Sketch(NamedTuple):
    moves: tuple[MovePath, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    blasts: tuple[Blast, ...] = ()
    idle: tuple[Figure[Any], ...] = ()  # those that could act, and do not
    charged: tuple[Figure[Any], ...] = ()

    @property
    def actors(self) -> list[Figure[Any]]:
        return [*(leg.figure for leg in self.moves), *(arrow.figure for arrow in self.arrows)]

    @property
    def spots(self) -> list[Point]:
        """All the ground that it concerns."""
        figures = (
            *self.idle,
            *self.charged,
            *(figure for arrow in self.arrows for figure in arrow),
        )
        return [*(at for leg in self.moves for at in leg.path), *(each.at for each in figures)]

    @property
    def description(self) -> str:
        """What a side did, in the past tense."""
        deeds = []
        if self.moves:
            verb = f"charged {named(self.charged)} with" if self.charged else "moved"
            deeds.append(f"{verb} {named(leg.figure for leg in self.moves)}")
        if self.arrows:
            deeds.append(f"aimed at {named(arrow.target for arrow in self.arrows)}")
        if self.idle:
            deeds.append(f"held back {named(self.idle)}")
        return ", and ".join(deeds) or "did nothing"

    def without(self, other: "Sketch") -> "Sketch":
        """Without the routes and arrows that another has too."""
        routes = {(leg.figure.id, leg.path) for leg in other.moves}
        legs = tuple(leg for leg in self.moves if (leg.figure.id, leg.path) not in routes)
        arrows = tuple(arrow for arrow in self.arrows if arrow not in other.arrows)
        return self._replace(moves=legs, arrows=arrows)


def sketch_of(prompt: Decision[Any], answer: Answer) -> Sketch:
    """Of a legal answer."""
    figures = prompt.battle.figures
    if isinstance(prompt, Moving) and isinstance(answer, Move):
        return _of_move(prompt, answer)
    if isinstance(prompt, Moving) and isinstance(answer, Done):
        free = (figures[name] for name in prompt.movable() if prompt.battle.turn)
        return Sketch(idle=tuple(each for each in free if MOVED not in each.marks))
    if isinstance(prompt, Targeting) and isinstance(answer, Targets):
        arrows = tuple(Arrow(figures[aim.figure], figures[aim.target]) for aim in answer.aims)
        blasts = tuple(filter(None, (prompt.blast(aim) for aim in answer.aims if aim.blast)))
        busy = {aim.figure for aim in answer.aims}
        idle = tuple(figures[name] for name in prompt.targets if name not in busy)
        return Sketch((), arrows, blasts, idle)
    return Sketch()


def joined(sketches: Sequence[Sketch]) -> Sketch:
    """Several answers in one picture."""
    whole = Sketch(*(tuple(chain(*parts)) for parts in zip(*sketches, strict=True)))
    busy = {figure.id for figure in whole.actors}
    return whole._replace(idle=tuple(each for each in whole.idle if each.id not in busy))


def _of_move(prompt: Moving[Any], move: Move) -> Sketch:
    figures, paths = prompt.battle.figures, prompt.paths(move)
    legs, arrows = [], []
    for order in move.orders:
        figure, path = figures[order.figure], paths[order.figure]
        legs.append(MovePath(figure.changed(at=path[-1], facing=order.facing), path))
        if order.attack:
            target = figures[order.attack.target]
            pause = order.stops[order.attack_after - 1] if order.attack_after else figure.at
            near = figures[pause].at if isinstance(pause, str) else pause
            origin = min((math.dist(at, near), at) for at in path)[1]
            arrows.append(Arrow(figure.changed(at=origin), target))
    lasts = (stop for order in move.orders for stop in order.stops[-1:])
    charged = tuple(figures[stop] for stop in lasts if isinstance(stop, str))
    return Sketch(tuple(legs), tuple(arrows), charged=charged)


def named(figures: Iterable[Figure[Any]]) -> str:
    labels = list({each.id: each.label for each in figures}.values())
    if len(labels) <= 2:
        return " and ".join(labels)
    # In words, since a label may well end in a number.
    return f"{labels[0]} and {_COUNTS.get(len(labels) - 1, len(labels) - 1)} others"
