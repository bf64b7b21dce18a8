"""Showing which members of a unit hold together, and which have strayed."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from skirmish.geometry.base_index import BaseIndex
from skirmish.geometry.bases import Footprint
from skirmish.session.session import Session
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.free_profile import unit_name
from skirmish.tabletop.items import Measures
from skirmish.tabletop.units import Figures, strays, units_of
from skirmish.ui.art.palette import BAD, GOOD
from skirmish.ui.board.pen import Pen

_MIN_DRAWN_GAP = 0.3  # inches; bases that are closer plainly hold together


class Cohesion(NamedTuple):
    """How a unit holds together. Members are given by their places in it."""

    links: list[tuple[int, int]]  # the shortest that join it up, apart from the very short
    breaks: list[tuple[int, int, float]]  # each stray, the nearest of the rest, and their gap

    def draw(self, pen: Pen, unit: Sequence[Figure[Any]], measures: Measures | None) -> None:
        """Ring the strays. With `measures`, also draw the links and the widths of the breaks."""
        for one, other in self.links if measures else ():
            pen.link(unit[one], unit[other], GOOD)
        for stray, nearest, gap in self.breaks:
            pen.line((unit[stray].at, unit[nearest].at), BAD, 2, 3)
            pen.halo(unit[stray], BAD)
            if measures and gap == min(each[2] for each in self.breaks):
                avoid = [each.at for each in unit]
                pen.caption(unit[stray], f"{measures.text(gap)} apart", avoid, BAD, 11)


class CohesionOverlay:
    """Shows the cohesion of every unit on a session's table."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._version, self._units = -1, list[tuple[Figures, Cohesion]]()

    def draw(self, pen: Pen, held: Iterable[Figure[Any]], picked: Container[Figure[Any]]) -> None:
        """Draw it as if the `held` figures were put down, and in full for a `picked` unit."""
        table, moved = self._session.battle, {each.id: each for each in held}
        distance = table.measures.cohesion
        if self._version != self._session.version:
            units = units_of(each for each in table.figures.values() if unit_name(each.profile))
            self._units = [(unit, cohesion_of(unit, distance)) for unit in units]
            self._version = self._session.version
        for unit, cohesion in self._units:
            moving = sum(each.id in moved for each in unit)
            shown = [moved.get(each.id, each) for each in unit] if moving else unit
            if 0 < moving < len(unit):  # a unit that moves whole keeps its cohesion
                cohesion = cohesion_of(shown, distance)
            is_picked = any(each in picked for each in unit)
            cohesion.draw(pen, shown, table.measures if is_picked else None)


def cohesion_of(unit: Sequence[Figure[Any]], distance: float) -> Cohesion:
    if len(unit) < 2 or not distance:
        return Cohesion([], [])
    return _cohesion(tuple(each.footprint for each in unit), distance)


@lru_cache(maxsize=256)
def _cohesion(footprints: tuple[Footprint, ...], distance: float) -> Cohesion:
    index, names = BaseIndex(), [str(number) for number in range(len(footprints))]
    for name, footprint in zip(names, footprints, strict=True):
        index.put(name, footprint)
    close = index.links(names, min(distance, _MIN_DRAWN_GAP))
    links = index.links(names, distance) if strays(names, close) else close
    apart = {int(name) for name in strays(names, links)}
    rest = [number for number in range(len(names)) if number not in apart]
    breaks = []
    for stray in sorted(apart):
        nearest = min(rest, key=lambda other: _span(footprints[stray], footprints[other]))
        breaks.append((stray, nearest, footprints[stray].gap(footprints[nearest])))
    pairs = [(int(one), int(other)) for one, other in links]
    pairs.sort(key=lambda pair: _span(footprints[pair[0]], footprints[pair[1]]))
    parts, shortest = list(range(len(names))), []
    for one, other in pairs:
        if (joined := parts[one]) != (absorbed := parts[other]):
            parts = [joined if part == absorbed else part for part in parts]
            shortest.append((one, other))
    plain = {(int(one), int(other)) for one, other in close}
    return Cohesion([each for each in shortest if each not in plain], breaks)


def _span(one: Footprint, other: Footprint) -> float:
    return abs(complex(*one.at) - complex(*other.at)) - one.base.radius - other.base.radius
