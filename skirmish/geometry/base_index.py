"""Where the bases stand, and which touch."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from math import dist
from operator import attrgetter

from skirmish.geometry.points import TOLERANCE, ComplexPoint, Point
from skirmish.geometry.sweeper import Names, Sweeper, lend

GIVE = TOLERANCE / 2  # bases this far into one another still only touch
OVERLAP = TOLERANCE + GIVE  # off a reach, so that bases that only touch are not within it
_AT = attrgetter("at")


class Disc:
    """A base. Discs are in order from west to east."""

    __slots__ = ("at", "name", "radius", "spot")

    def __init__(self, at: Point, radius: float, name: str = "") -> None:
        self.at, self.radius, self.name = at, radius, name
        self.spot: ComplexPoint = complex(*at)

    def __lt__(self, other: "Disc") -> bool:
        return self.at < other.at


class Crowd:
    """Round bases by name, kept in order from west to east, so as to tell who is about.

    pymunk could tell too, but calls back into Python for each one, which costs ten times as much.
    """

    def __init__(self) -> None:
        self.discs: dict[str, Disc] = {}
        self._row: list[Disc] = []
        self._xs: list[float] = []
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
        place = bisect_left(self._row, at, key=_AT)
        self._row.insert(place, disc)
        self._xs.insert(place, at[0])

    def remove(self, name: str) -> None:
        self._lift(name)

    def _lift(self, name: str) -> None:
        disc = self.discs.pop(name)
        place = self._row.index(disc, bisect_left(self._xs, disc.at[0]))
        del self._row[place], self._xs[place]

    def near(self, at: Point, reach: float, but: Collection[str] = ()) -> list[Disc]:
        """The bases whose edge is within `reach` of a point, the limit included (T3)."""
        reach += TOLERANCE
        x, span, xs, found = at[0], reach + self._widest, self._xs, []
        for disc in self._row[bisect_left(xs, x - span) : bisect_left(xs, x + span)]:
            if dist(at, disc.at) - disc.radius < reach and disc.name not in but:
                found.append(disc)
        return found

    def under(self, at: Point, radius: float, but: Collection[str] = ()) -> list[Disc]:
        """The bases that a disc overlaps. Touching is not overlapping."""
        return self.near(at, radius - OVERLAP, but)

    def links(self, names: Collection[str], gap: float) -> list[tuple[str, str]]:
        """Each pair of the named bases that are within `gap` of one another."""
        return [
            (disc.name, other.name)
            for disc in map(self.discs.__getitem__, names)
            for other in self.near(disc.at, disc.radius + gap)
            if disc.name < other.name and other.name in names
        ]


class Bases(Crowd):
    """A crowd that knows its contacts, in order from west to east, and what lies across a line."""

    def __init__(self) -> None:
        super().__init__()
        self.contacts: dict[str, Names] = {}
        self._sweeper: Sweeper | None = None
        self._moved: set[str] = set()  # since the last sweep

    def put(self, name: str, at: Point, radius: float) -> None:
        contacts = self.contacts
        if contacts.get(name):
            self._let_go(name)
        super().put(name, at, radius)
        self._moved.add(name)
        contacts[name] = ()
        for other in self.near(at, radius, (name,)):
            contacts[name] += (other.name,)
            theirs = sorted((*contacts[other.name], name), key=self.discs.__getitem__)
            contacts[other.name] = tuple(theirs)

    def remove(self, name: str) -> None:
        super().remove(name)
        self._let_go(name)
        self._moved.add(name)

    def _let_go(self, name: str) -> None:
        for other in self.contacts.pop(name):
            self.contacts[other] = tuple([each for each in self.contacts[other] if each != name])

    def swept(
        self, start: Point, end: Point, radius: float, but: Names = ()
    ) -> list[tuple[float, Disc]]:
        """The bases that a disc meets on a line, each with the share of the line before it."""
        hits = self._up_to_date().swept(start, end, radius, but)
        return [(hit.alpha, self.discs[hit.shape.name]) for hit in hits] if hits else hits

    def bar(self, start: Point, end: Point, radius: float, but: Names = ()) -> bool:
        """Whether a disc meets any on a line."""
        return self._up_to_date().bar(start, end, radius, but)

    def _up_to_date(self) -> Sweeper:
        if (sweeper := self._sweeper) is None:
            sweeper = self._sweeper = lend(self)
            self._moved |= sweeper.present
        while self._moved:
            if disc := self.discs.get(name := self._moved.pop()):
                sweeper.put(name, disc.at, disc.radius)
            else:
                sweeper.discard(name)
        return sweeper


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
    return dist(at, other.at) < radius + other.radius - GIVE
