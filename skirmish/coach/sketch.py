"""A sketch of an answer: paths and arrows to draw, and a few words to describe it."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from skirmish.engine.answers import Answer, Done, Move, Targets
from skirmish.engine.display import Blast
from skirmish.engine.prompts import Decision, Moving, Targeting
from skirmish.geometry.points import Point, Polyline, length_of
from skirmish.tabletop.figures import MOVED, Figure

_NUMBER_WORDS = dict(
    enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine"), 2)
)


class MovePath(NamedTuple):
    figure: Figure[Any]  # as it stands after the move
    path: Polyline

    @property
    def length(self) -> float:
        return length_of(self.path)


class Arrow(NamedTuple):
    """An attack, from where the attacker makes it."""

    figure: Figure[Any]
    target: Figure[Any]


class Sketch(NamedTuple):
    moves: tuple[MovePath, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    blasts: tuple[Blast, ...] = ()
    idle: tuple[Figure[Any], ...] = ()  # figures that could act, and do not
    charges: tuple[Arrow, ...] = ()

    @property
    def charged(self) -> list[Figure[Any]]:
        return [charge.target for charge in self.charges]

    @property
    def targets(self) -> dict[str, str]:
        """The id of the enemy that each figure charges or attacks, by the figure's id."""
        return {each.figure.id: each.target.id for each in (*self.charges, *self.arrows)}

    @property
    def ends(self) -> dict[str, Point]:
        """Where each figure that moves ends its move, by the figure's id."""
        return {move.figure.id: move.figure.at for move in self.moves}

    @property
    def actors(self) -> list[Figure[Any]]:
        return [*(move.figure for move in self.moves), *(arrow.figure for arrow in self.arrows)]

    @property
    def spots(self) -> list[Point]:
        """Every point that a picture of the sketch must include."""
        figures = chain(self.idle, self.charged, *self.arrows)
        return [*(at for move in self.moves for at in move.path), *(each.at for each in figures)]

    @property
    def description(self) -> str:
        """What the side did, in the past tense."""
        parts = []
        chargers = {each.figure.id: each.figure for each in self.charges}
        if chargers:
            parts.append(f"charged {labels_of(self.charged)} with {labels_of(chargers.values())}")
        if movers := [move.figure for move in self.moves if move.figure.id not in chargers]:
            parts.append(f"moved {labels_of(movers)}")
        if self.arrows:
            parts.append(f"aimed at {labels_of(arrow.target for arrow in self.arrows)}")
        if self.idle:
            parts.append(f"held back {labels_of(self.idle)}")
        return ", and ".join(parts) or "did nothing"

    def only(self, ids: Sequence[str], figures: Iterable[Figure[Any]]) -> "Sketch":
        """The part of the sketch about some of the figures, in the order of their ids."""
        by_id = {each.id: each for each in figures}
        moves = tuple(it for each in ids for it in self.moves if it.figure.id == each)
        arrows = tuple(it for each in ids for it in self.arrows if it.figure.id == each)
        charges = tuple(it for each in ids for it in self.charges if it.figure.id == each)
        active = {each.id for each in self.actors}
        idle = tuple(by_id[each] for each in ids if each not in active)
        return Sketch(moves, arrows, self.blasts if arrows else (), idle, charges)


def sketch_of(prompt: Decision[Any], answer: Answer) -> Sketch:
    """The sketch of a legal answer to a prompt."""
    figures = prompt.battle.figures
    if isinstance(prompt, Moving) and isinstance(answer, Move):
        return _sketch_of_move(prompt, answer)
    if isinstance(prompt, Moving) and isinstance(answer, Done):
        free = (figures[each] for each in prompt.movable() if prompt.battle.turn)
        return Sketch(idle=tuple(each for each in free if MOVED not in each.marks))
    if isinstance(prompt, Targeting) and isinstance(answer, Targets):
        arrows = tuple(Arrow(figures[aim.figure], figures[aim.target]) for aim in answer.aims)
        blasts = tuple(filter(None, (prompt.blast(aim) for aim in answer.aims if aim.blast)))
        active = {aim.figure for aim in answer.aims}
        idle = tuple(figures[each] for each in prompt.targets if each not in active)
        return Sketch((), arrows, blasts, idle)
    return Sketch()


def joined(sketches: Sequence[Sketch]) -> Sketch:
    """One sketch that shows all that several sketches show."""
    whole = Sketch(*(tuple(chain(*parts)) for parts in zip(*sketches, strict=True)))
    active = {figure.id for figure in whole.actors}
    return whole._replace(idle=tuple(each for each in whole.idle if each.id not in active))


def _sketch_of_move(prompt: Moving[Any], move: Move) -> Sketch:
    figures, paths = prompt.battle.figures, prompt.paths(move)
    moves, arrows = [], []
    for order in move.orders:
        figure, path = figures[order.figure], paths[order.figure]
        moves.append(MovePath(figure.changed(at=path[-1], facing=order.facing), path))
        if order.attack:
            target = figures[order.attack.target]
            pause = order.stops[order.attack_after - 1] if order.attack_after else figure.at
            near = figures[pause].at if isinstance(pause, str) else pause
            origin = min((math.dist(at, near), at) for at in path)[1]
            arrows.append(Arrow(figure.changed(at=origin), target))
    ends = ((figures[order.figure], stop) for order in move.orders for stop in order.stops[-1:])
    charges = tuple(Arrow(figure, figures[stop]) for figure, stop in ends if isinstance(stop, str))
    return Sketch(tuple(moves), tuple(arrows), charges=charges)


def labels_of(figures: Iterable[Figure[Any]]) -> str:
    """Figures in words, such as "Orc 1 and three others"."""
    labels = list({each.id: each.label for each in figures}.values())
    if len(labels) <= 2:
        return " and ".join(labels)
    # The count is a word, since a label may well end in a number.
    return f"{labels[0]} and {_NUMBER_WORDS.get(len(labels) - 1, len(labels) - 1)} others"
