"""Where the bases stand. pymunk answers contact, cohesion and sweeps; nothing is simulated."""

import math
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import pymunk

from skirmish.table.geometry import TOLERANCE, Point
from skirmish.table.region import ANYTHING

Names = tuple[str, ...]

_LEFT_OUT = pymunk.ShapeFilter(group=1)


class Disc(NamedTuple):
    """A base, or with no radius and no name the corner of a solid area."""

    at: Point
    radius: float
    name: str = ""


class _Base(pymunk.Circle):
    disc: Disc


class Bases:
    """An index of round bases by name. Results are sorted, so they never depend on its history."""

    def __init__(self) -> None:
        self._space = pymunk.Space()
        self._shapes: dict[str, _Base] = {}
        self._left_out: Names = ()
        self.contacts: dict[str, tuple[str, ...]] = {}

    def __getitem__(self, name: str) -> Disc:
        return self._shapes[name].disc

    def put(self, name: str, at: Point, radius: float) -> None:
        """Add a base, or move the one of that name."""
        shape = self._shapes.get(name)
        if shape is None:
            shape = self._shapes[name] = _Base(self._space.static_body, radius, at)
            self._space.add(shape)
            if name in self._left_out:
                shape.filter = _LEFT_OUT
        else:
            self._let_go(name)
            shape.unsafe_set_offset(at)
            self._space.reindex_shape(shape)
        shape.disc = Disc(at, radius, name)
        touching = [disc.name for disc in self.near(at, radius, but=(name,))]
        self.contacts[name] = tuple(touching)
        for other in touching:
            self.contacts[other] = tuple(
                sorted((*self.contacts[other], name), key=self.__getitem__)
            )

    def remove(self, name: str) -> None:
        self._let_go(name)
        self._space.remove(self._shapes.pop(name))

    def _let_go(self, name: str) -> None:
        for other in self.contacts.pop(name):
            self.contacts[other] = tuple(each for each in self.contacts[other] if each != name)

    def near(self, at: Point, reach: float, but: Names = ()) -> list[Disc]:
        """The bases whose edge is within `reach` of a point, the limit included (T3)."""
        hits: list[Any] = self._space.point_query(at, reach + TOLERANCE, self._leaving_out(but))
        return sorted([hit.shape.disc for hit in hits]) if hits else hits

    def under(self, at: Point, radius: float, but: Names = ()) -> list[Disc]:
        """The bases that a disc overlaps. Touching is not overlapping."""
        return self.near(at, radius - 1.5 * TOLERANCE, but)

    def swept(
        self, start: Point, end: Point, radius: float, but: Names = ()
    ) -> list[tuple[float, Disc]]:
        """The bases that a disc meets on a line, each with the share of the line before it."""
        hits: list[Any] = self._space.segment_query(start, end, radius, self._leaving_out(but))
        return [(hit.alpha, hit.shape.disc) for hit in hits] if hits else hits

    def _leaving_out(self, names: Names) -> pymunk.ShapeFilter:
        """Each hit costs a call back into Python, so pymunk is told what to pass over."""
        if not names:
            return ANYTHING
        if names != self._left_out:
            for group, members in ((ANYTHING, self._left_out), (_LEFT_OUT, names)):
                for name in members:
                    if name in self._shapes:
                        self._shapes[name].filter = group
            self._left_out = names
        return _LEFT_OUT

    def links(self, names: Collection[str], gap: float) -> list[tuple[str, str]]:
        """Each pair of the named bases that are within `gap` of one another."""
        return [
            (name, other.name)
            for name in names
            for other in self.near(self[name].at, self[name].radius + gap)
            if name < other.name and other.name in names
        ]


def index_of(discs: Iterable[Disc]) -> Bases:
    bases = Bases()
    for at, radius, name in discs:
        bases.put(name, at, radius)
    return bases


def chain(first: str, links: Iterable[tuple[str, str]]) -> set[str]:
    """Everything that the links join to `first`, itself included."""
    neighbors: dict[str, list[str]] = {}
    for one, other in links:
        neighbors.setdefault(one, []).append(other)
        neighbors.setdefault(other, []).append(one)
    joined, edge = {first}, [first]
    while edge:
        fresh = [name for name in neighbors.get(edge.pop(), ()) if name not in joined]
        joined.update(fresh)
        edge += fresh
    return joined


def overlap(at: Point, radius: float, other: Disc) -> bool:
    return math.dist(at, other.at) < radius + other.radius - TOLERANCE / 2
