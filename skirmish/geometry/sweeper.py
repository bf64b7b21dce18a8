"""pymunk's index of some bases, which tells what a disc meets on a line. Nothing is simulated."""

import weakref
from collections import deque
from itertools import count
from typing import Any

import pymunk

from skirmish.geometry.patch import ANYTHING
from skirmish.geometry.points import Point

Names = tuple[str, ...]


class _Base(pymunk.Circle):
    name: str
    size: float  # its radius, which is slow to ask of pymunk


class Sweeper:
    def __init__(self) -> None:
        self.present: set[str] = set()
        self._space = pymunk.Space()
        self._shapes: dict[str, _Base] = {}
        self._groups = count(1)
        self._parties: dict[str, Names] = {}  # the one that each base was last left out with
        self._filters: dict[Names, pymunk.ShapeFilter] = {(): ANYTHING}

    def put(self, name: str, at: Point, radius: float) -> None:
        shape = self._shapes.get(name)
        if shape is None:
            shape = self._shapes[name] = _Base(self._space.static_body, radius)
            shape.name, shape.size = name, radius
            self._disband(name)
        elif shape.size != radius:
            shape.size = radius
            shape.unsafe_set_radius(radius)
        shape.unsafe_set_offset(at)
        if name in self.present:
            self._space.reindex_shape(shape)
        else:
            self._space.add(shape)
            self.present.add(name)

    def discard(self, name: str) -> None:
        if name in self.present:
            self._space.remove(self._shapes[name])
            self.present.remove(name)

    def swept(self, start: Point, end: Point, radius: float, but: Names) -> list[Any]:
        """pymunk's hits, in no order. Each has the `shape` that was met, with its `name`."""
        return self._space.segment_query(start, end, radius, self._leaving_out(but))

    def bar(self, start: Point, end: Point, radius: float, but: Names) -> bool:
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


_spare: deque[Sweeper] = deque(maxlen=4)
weakref.finalize(Sweeper, _spare.clear)  # at exit, since pymunk complains if a space is freed later


def lend(borrower: object) -> Sweeper:
    """One to keep for as long as the borrower lives. It may hold the last borrower's bases.

    Shapes cost far more to make and free than to move, and bots go through battles by the hundred.
    """
    try:
        sweeper = _spare.pop()
    except IndexError:
        sweeper = Sweeper()
    weakref.finalize(borrower, _spare.append, sweeper)
    return sweeper
