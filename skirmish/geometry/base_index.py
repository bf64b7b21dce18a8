"""The index of a table's bases, which answers contact, cohesion and gaps (T3, T4)."""

from collections.abc import Collection, Container, Iterable
from math import dist
from typing import Any, NamedTuple

import pymunk

from skirmish.geometry.bases import Footprint
from skirmish.geometry.points import TOLERANCE, ComplexPoint, Point

MAX_OVERLAP = TOLERANCE / 2  # bases that overlap by no more than this only touch
_ALL_SHAPES = pymunk.ShapeFilter()


class Disc(NamedTuple):
    """A round base on the table, or the circle round an oblong one. Discs sort west to east."""

    at: Point
    radius: float
    figure_id: str = ""

    @property
    def center(self) -> ComplexPoint:
        return complex(*self.at)

    def overlaps(self, at: Point, radius: float) -> bool:
        """Whether this disc overlaps a circle. Touching is not overlapping."""
        return dist(at, self.at) < radius + self.radius - MAX_OVERLAP


class BaseIndex:
    """Bases by figure id, as shapes in a pymunk space that is queried and never stepped.

    pymunk's order of results depends on how the space was built. Every result here is sorted,
    so that a resumed battle plays as the original did.
    """

    def __init__(self) -> None:
        self.contacts: dict[str, tuple[str, ...]] = {}  # the bases that touch each base
        self._space = pymunk.Space()
        self._footprints: dict[str, Footprint] = {}
        self._shapes: dict[str, Any] = {}  # each is a `pymunk.Circle` or a `pymunk.Poly`
        self._discs: dict[pymunk.Shape, Disc] = {}

    def __getitem__(self, figure_id: str) -> Disc:
        return self._discs[self._shapes[figure_id]]

    def put(self, figure_id: str, footprint: Footprint) -> None:
        """Add a figure's base, or move and turn it. A figure cannot change to another base."""
        touching = [disc.figure_id for disc in self._within(footprint, 0, (figure_id,))]
        if figure_id in self._shapes:
            self._end_contacts(figure_id)
            self._move_shape(self._shapes[figure_id], footprint)
        else:
            self._shapes[figure_id] = self._add_shape(footprint)
        self._footprints[figure_id] = footprint
        self._discs[self._shapes[figure_id]] = Disc(footprint.at, footprint.base.radius, figure_id)
        self.contacts[figure_id] = tuple(touching)
        for other in touching:
            theirs = (*self.contacts[other], figure_id)
            self.contacts[other] = tuple(sorted(theirs, key=self.__getitem__))

    def remove(self, figure_id: str) -> None:
        self._end_contacts(figure_id)
        shape = self._shapes.pop(figure_id)
        self._space.remove(shape)
        del self.contacts[figure_id], self._footprints[figure_id], self._discs[shape]

    def near(self, at: Point, reach: float, ignoring: Container[str] = ()) -> list[Disc]:
        """The bases whose edge is within `reach` of a point, the limit included (T3)."""
        hits = self._space.point_query(at, reach + TOLERANCE, _ALL_SHAPES)
        return self._sorted_discs(hits, ignoring) if hits else []

    def in_range(self, at: Point, reach: float, ignoring: Container[str] = ()) -> list[Disc]:
        """The discs within `reach` of a point, for a reach as long as a move.

        pymunk calls back into Python for each base that it finds, so for many a loop is quicker.
        """
        reach += TOLERANCE
        discs = [disc for disc in self._discs.values() if dist(at, disc.at) - disc.radius < reach]
        return sorted([disc for disc in discs if disc.figure_id not in ignoring])

    def under(self, at: Point, radius: float, ignoring: Container[str] = ()) -> list[Disc]:
        """The bases that a circle overlaps. Touching is not overlapping."""
        return self.near(at, radius - TOLERANCE - MAX_OVERLAP, ignoring)

    def overlapping(self, footprint: Footprint, ignoring: Container[str] = ()) -> list[Disc]:
        """The bases that a base of any shape overlaps (T2)."""
        return self._within(footprint.shrunk(), -TOLERANCE, ignoring)

    def links(self, figure_ids: Collection[str], gap: float) -> list[tuple[str, str]]:
        """Each pair of these figures whose bases are within `gap` of one another."""
        return [
            (figure_id, other.figure_id)
            for figure_id in figure_ids
            for other in self._within(self._footprints[figure_id], gap)
            if figure_id < other.figure_id and other.figure_id in figure_ids
        ]

    def swept(
        self, start: Point, end: Point, radius: float, ignoring: Container[str] = ()
    ) -> list[tuple[float, Disc]]:
        """The bases that a circle meets on a line, in order, with the share of the line before."""
        met = []
        for hit in self._space.segment_query(start, end, radius, _ALL_SHAPES):
            if (disc := self._discs[hit.shape]).figure_id not in ignoring:
                met.append((hit.alpha, disc))
        return sorted(met)

    def collisions(
        self, shape: pymunk.Shape, ignoring: Container[str] = ()
    ) -> list[tuple[float, complex]]:
        """How deep a shape lies in each base that it meets, and the direction into that base."""
        found = []
        for hit in self._space.shape_query(shape):
            if hit.shape and (figure_id := self._discs[hit.shape].figure_id) not in ignoring:
                # pymunk's contacts are too shallow between a rounded polygon and a circle, and
                # between shapes with one center. The circle inside the base is exact for those.
                base, at, _ = self._footprints[figure_id]
                center, contact = shape.point_query(at), hit.contact_point_set
                depth, normal = min(base.length, base.width) / 2 - center.distance, center.gradient
                if not base.is_round and (deep := -min(p.distance for p in contact.points)) > depth:
                    depth, normal = deep, contact.normal
                found.append((depth, complex(*normal)))
        return found

    def _within(
        self, footprint: Footprint, gap: float, ignoring: Container[str] = ()
    ) -> list[Disc]:
        """The bases whose edge is within `gap` of a footprint's edge."""
        if footprint.base.is_round:
            return self.near(footprint.at, footprint.base.radius + gap, ignoring)
        grown = pymunk.Poly(None, footprint.outline(), radius=gap + TOLERANCE)
        grown.update(pymunk.Transform.identity())  # a shape with no body is placed by hand
        return self._sorted_discs(self._space.shape_query(grown), ignoring)

    def _sorted_discs(self, hits: Iterable[Any], ignoring: Container[str]) -> list[Disc]:
        """The discs of the shapes that a pymunk query has found."""
        discs = [self._discs[hit.shape] for hit in hits]
        return sorted([disc for disc in discs if disc.figure_id not in ignoring])

    def _add_shape(self, footprint: Footprint) -> pymunk.Shape:
        body, base = self._space.static_body, footprint.base
        shape = (
            pymunk.Circle(body, base.radius, footprint.at)
            if base.is_round
            else pymunk.Poly(body, footprint.outline())
        )
        self._space.add(shape)
        return shape

    def _move_shape(self, shape: Any, footprint: Footprint) -> None:
        # These setters are unsafe only in a space that is stepped.
        if footprint.base.is_round:
            shape.unsafe_set_offset(footprint.at)
        else:
            shape.unsafe_set_vertices(footprint.outline())
        self._space.reindex_shape(shape)

    def _end_contacts(self, figure_id: str) -> None:
        for other in self.contacts[figure_id]:
            self.contacts[other] = tuple(each for each in self.contacts[other] if each != figure_id)


def linked_to(first: str, links: Iterable[tuple[str, str]]) -> set[str]:
    """Every figure that a chain of links joins to `first`, itself included."""
    neighbors: dict[str, list[str]] = {}
    for one, other in links:
        neighbors.setdefault(one, []).append(other)
        neighbors.setdefault(other, []).append(one)
    joined, waiting = {first}, [first]
    while waiting:
        fresh = [each for each in neighbors.get(waiting.pop(), ()) if each not in joined]
        joined.update(fresh)
        waiting += fresh
    return joined
