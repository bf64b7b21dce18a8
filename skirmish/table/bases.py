"""Where the bases stand. pymunk answers contact, cohesion and sweeps; nothing is simulated."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from itertools import count
from math import dist
from typing import Any

import pymunk

from skirmish.table.geometry import TOLERANCE, Point, Spot
from skirmish.table.patch import ANYTHING

Names = tuple[str, ...]

OVERLAP = 1.5 * TOLERANCE  # off a reach, so that bases that only touch are not within it


class Disc:
    """A base. Discs are in order from west to east."""

    __slots__ = ("at", "name", "radius", "spot")

    def __init__(self, at: Point, radius: float, name: str = "") -> None:
        self.at, self.radius, self.name = at, radius, name
        self.spot: Spot = complex(*at)

    def __lt__(self, other: "Disc") -> bool:
        return self.at < other.at


class Crowd:
    """Round bases by name, kept in order from west to east, so as to tell who is about.

    pymunk could tell too, but calls back into Python for each one, which costs ten times as much.
    """

    def __init__(self) -> None:
        self.discs: dict[str, Disc] = {}
        self._row: list[Disc] = []
        self._centers: list[Point] = []
        self._widest = 0.0

    def __getitem__(self, name: str) -> Disc:
        return self.discs[name]

    def put(self, name: str, at: Point, radius: float) -> None:
        """Add a base, or move the one of that name."""
        if name in self.discs:
            self._lift(name)
        elif radius > self._widest:
            self._widest = radius
        disc = self.discs[name] = Disc(at, radius, name)
        place = bisect_left(self._centers, at)
        self._row.insert(place, disc)
        self._centers.insert(place, at)

    def remove(self, name: str) -> None:
        self._lift(name)

    def _lift(self, name: str) -> None:
        disc = self.discs.pop(name)
        place = self._row.index(disc, bisect_left(self._centers, disc.at))
        del self._row[place], self._centers[place]

    def near(self, at: Point, reach: float, but: Collection[str] = ()) -> list[Disc]:
        """The bases whose edge is within `reach` of a point, the limit included (T3)."""
        reach += TOLERANCE
        span, centers, found = reach + self._widest, self._centers, []
        west, east = bisect_left(centers, (at[0] - span,)), bisect_left(centers, (at[0] + span,))
        for disc in self._row[west:east]:
            if dist(at, disc.at) - disc.radius < reach and disc.name not in but:
                found.append(disc)
        return found

    def under(self, at: Point, radius: float, but: Collection[str] = ()) -> list[Disc]:
        """The bases that a disc overlaps. Touching is not overlapping."""
        return self.near(at, radius - OVERLAP, but)


class _Base(pymunk.Circle):
    name: str


class Bases(Crowd):
    """A crowd that knows its contacts. Results are sorted, so they never depend on its history."""

    def __init__(self) -> None:
        super().__init__()
        self.contacts: dict[str, Names] = {}
        self._space = pymunk.Space()
        self._shapes: dict[str, _Base] = {}
        self._groups = count(1)
        self._parties: dict[str, Names] = {}  # the one that each base was last left out with
        self._filters: dict[Names, pymunk.ShapeFilter] = {(): ANYTHING}

    def put(self, name: str, at: Point, radius: float) -> None:
        super().put(name, at, radius)
        shape = self._shapes.get(name)
        if shape is None:
            shape = self._shapes[name] = _Base(self._space.static_body, radius, at)
            shape.name = name
            self._space.add(shape)
            self._disband(name)
        else:
            self._let_go(name)
            shape.unsafe_set_offset(at)
            self._space.reindex_shape(shape)
        touching = self.contacts[name] = self._within(name, 0, (name,))
        for other in touching:
            self.contacts[other] = self._in_order([*self.contacts[other], name])

    def remove(self, name: str) -> None:
        super().remove(name)
        self._let_go(name)
        self._disband(name)
        self._space.remove(self._shapes.pop(name))

    def _let_go(self, name: str) -> None:
        for other in self.contacts.pop(name):
            self.contacts[other] = tuple([each for each in self.contacts[other] if each != name])

    def _within(self, name: str, gap: float, but: Names = ()) -> Names:
        disc = self.discs[name]
        reach, others = disc.radius + gap + TOLERANCE, self._leaving_out(but)
        hits: list[Any] = self._space.point_query(disc.at, reach, others)
        return self._in_order([hit.shape.name for hit in hits]) if hits else ()

    def _in_order(self, names: list[str]) -> Names:
        names.sort(key=self.discs.__getitem__)
        return tuple(names)

    def swept(
        self, start: Point, end: Point, radius: float, but: Names = ()
    ) -> list[tuple[float, Disc]]:
        """The bases that a disc meets on a line, each with the share of the line before it."""
        hits: list[Any] = self._space.segment_query(start, end, radius, self._leaving_out(but))
        return [(hit.alpha, self.discs[hit.shape.name]) for hit in hits] if hits else hits

    def bar(self, start: Point, end: Point, radius: float, but: Names = ()) -> bool:
        """Whether a disc meets any on a line."""
        others = self._leaving_out(but)
        return self._space.segment_query_first(start, end, radius, others) is not None

    def _leaving_out(self, party: Names) -> pymunk.ShapeFilter:
        """pymunk passes over the shapes of a query's own group."""
        if (found := self._filters.get(party)) is None:
            found = pymunk.ShapeFilter(group=next(self._groups))
            for name in party:
                self._disband(name)
                self._parties[name] = party
                if name in self._shapes:
                    self._shapes[name].filter = found
            self._filters[party] = found
        return found

    def _disband(self, name: str) -> None:
        if party := self._parties.pop(name, None):
            self._filters.pop(party, None)

    def links(self, names: Collection[str], gap: float) -> list[tuple[str, str]]:
        """Each pair of the named bases that are within `gap` of one another."""
        return [
            (name, other)
            for name in names
            for other in self._within(name, gap)
            if name < other and other in names
        ]


def index_of(discs: Iterable[Disc]) -> Bases:
    bases = Bases()
    for disc in discs:
        bases.put(disc.name, disc.at, disc.radius)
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
    return dist(at, other.at) < radius + other.radius - TOLERANCE / 2
