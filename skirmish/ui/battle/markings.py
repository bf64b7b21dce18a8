"""What a scenario marks on the ground: deployment zones, objectives and the names of prizes."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import Any

from pygame import Rect

from skirmish.engine.prizes import Prize
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import zone_of
from skirmish.geometry.points import Polyline
from skirmish.tabletop.figures import Figure
from skirmish.text import capitalized
from skirmish.ui.art.palette import GOLD, Color, bright
from skirmish.ui.battle.edge_markers import Sight
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tints import Tint, ground_within
from skirmish.ui.common.prizes import prize_size

_EXIT_DEPTH = 0.02  # as a fraction of the table's longer side
_LABEL_SIZE = 11


class Markings:
    """A scenario's deployment zones, the ground and edges of its objectives, and their labels."""

    def __init__(self, game: Ruleset, scenario: Scenario) -> None:
        self._labels: dict[Polyline, tuple[str, Color]] = {}
        self._zones: list[Tint] = []
        map = scenario.map
        exit_depth = 1 if map.grid else _EXIT_DEPTH * max(map.width, map.height)
        for number, side in enumerate(scenario.sides):
            color = bright(scenario.colors[number])
            if not side.places:
                zone = ground_within([zone_of(game, scenario, side).corners])
                self._zones.append(Tint(zone, color, 40))
            for objective in side.objectives:
                if objective.points:
                    self._labels[objective.points] = objective.name or "Objective", GOLD
                elif objective.edge:
                    self._labels[map.strip(objective.edge, exit_depth)] = "Way out", color
        self._objectives = [
            Tint(ground_within([outline]), color, 60)
            for outline, (_, color) in self._labels.items()
        ]

    def tints(self, turn: int) -> list[Tint]:
        """The tints of the objectives and, before the first turn, of the deployment zones."""
        return self._objectives if turn else self._objectives + self._zones

    def sights(self, prizes: Iterable[Prize]) -> Iterator[Sight]:
        """The middle of each objective's ground, and each loose prize, for a marker to point to."""
        for outline, (label, color) in self._labels.items():
            x, y = map(fmean, zip(*outline, strict=True))
            yield Sight((x, y), capitalized(label), color, counted=False, outline=outline)
        for prize in prizes:
            if prize.is_loose:
                yield Sight(prize.at, capitalized(prize.name), GOLD, counted=False)

    def draw_outlines(self, pen: Pen) -> None:
        for outline, (_, color) in self._labels.items():
            pen.line((*outline, outline[0]), color, 2, 7)

    def draw_labels(
        self,
        pen: Pen,
        prizes: Iterable[Prize],
        figures: Iterable[Figure[Any]],
        panels: Sequence[Rect],
    ) -> None:
        """Name each objective and loose prize, clear of the panels and if possible of figures."""
        size, pixel = prize_size(pen), pen.camera.pixel
        named = [
            (
                Rect(0, 0, size, size).inflate(size / 2, size / 2).move_to(center=pixel(it.at)),
                it.name,
                GOLD,
            )
            for it in prizes
            if it.is_loose
        ]
        taken = [box for box, _, _ in named]
        for outline, (label, color) in self._labels.items():
            first, *rest = (Rect(pixel(at), (1, 1)) for at in outline)
            named.append((first.unionall(rest), label, color))
        taken += [_covered_by(pen, each) for each in figures] if named else []
        for box, label, color in named:
            text, viewport = capitalized(label), pen.camera.viewport
            places = _places(pen.tag_box(text, _LABEL_SIZE), box.clip(viewport))
            free = [it for it in places if viewport.contains(it) and it.collidelist(panels) < 0]
            if free:
                taken.append(best := min(free, key=lambda it: len(it.collidelistall(taken))))
                pen.tag(pen.camera.point(best.center), text, color, size=_LABEL_SIZE)


def _covered_by(pen: Pen, figure: Figure[Any]) -> Rect:
    """The pixels of a figure's base, and of the miniature that stands on it."""
    size = pen.size(figure)
    base = Rect(0, 0, size, size).move_to(center=pen.camera.pixel(figure.at))
    return base if pen.grid else base.inflate(0, size * 0.7).move_to(bottom=base.bottom)


def _places(label: Rect, box: Rect) -> Iterator[Rect]:
    """The places for the label of what a box shows, best first. An empty box has none."""
    if not box:
        return
    shares = (0.5, 0.25, 0.75, 0.1, 0.9) if box.width > 2 * label.width else (0.5,)
    gap, inside = label.height * 0.6, (0.5, 0.3, 0.7) if box.height > 4 * label.height else ()
    for y in (box.top - gap, box.bottom + gap, *(box.top + box.height * it for it in inside)):
        for share in shares:
            yield label.move_to(center=(box.left + box.width * share, y))
    for share in inside or (0.5,):
        y = box.top + box.height * share
        yield label.move_to(midleft=(box.right + gap / 2, y))
        yield label.move_to(midright=(box.left - gap / 2, y))
