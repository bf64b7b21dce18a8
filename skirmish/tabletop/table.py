"""The table in play: the figures on it, those that have left it, and its journal."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

from skirmish.errors import Refusal
from skirmish.geometry.base_index import BaseIndex
from skirmish.geometry.bases import Base
from skirmish.geometry.map import OPPOSITE, OUTWARD, Edge, Map
from skirmish.geometry.terrain import terrain_of
from skirmish.geometry.terrain_kinds import KINDS
from skirmish.miniatures import ArmyColors, side_colors
from skirmish.tabletop.events import Event, JournalLine, items_after
from skirmish.tabletop.figures import Departure, Fate, Figure, Profile
from skirmish.tabletop.items import MEASURES, Item, ItemChanges, Measures

P = TypeVar("P", bound=Profile)


class Table(Generic[P]):
    """Figures of any number of sides on a map. A side is known by its number, from 0."""

    is_free = False  # whether no rule reads it, so that bases may overlap or stand anywhere

    def __init__(
        self, map: Map, sides: Sequence[tuple[str, Edge]], figures: Iterable[Figure[P]] = ()
    ) -> None:
        """Each of `sides` is a name, and the edge that the side starts from."""
        self.map = map
        self.terrain = terrain_of(map)
        self.sides = sides
        self.turn = 0
        self.phase = ""
        self.figures: dict[str, Figure[P]] = {}
        self.armies: tuple[dict[str, Figure[P]], ...] = tuple({} for _ in sides)
        self.bases = BaseIndex()
        self.departures: tuple[Departure, ...] = ()
        self.items: dict[str, Item] = {}
        self.journal: list[JournalLine] = []
        # The figures that have changed since the journal's last line. None has left the table.
        self.pending_changes: dict[str, Figure[P] | None] = {}
        for figure in figures:
            self.put(figure)

    @property
    def colors(self) -> tuple[ArmyColors, ...]:
        """The colors that each side's figures wear. No two sides look alike."""
        return side_colors((None,) * len(self.sides))

    @property
    def terrain_kinds(self) -> tuple[str, ...]:
        """The kinds of terrain that may lie on this table."""
        return tuple(KINDS)

    @property
    def measures(self) -> Measures:
        found = self.items.get(MEASURES)
        return found if isinstance(found, Measures) else Measures()

    def side_name(self, side: int) -> str:
        return self.sides[side][0]

    def figure(self, name: str) -> Figure[P]:
        """The figure with that id. Raises a `Refusal` if it is not on the table."""
        if name not in self.figures:
            raise Refusal(f"There is no figure {name!r} on the table")
        return self.figures[name]

    def own(self, side: int, name: str) -> Figure[P]:
        """The figure with that id. Raises a `Refusal` unless it belongs to that side."""
        figure = self.figure(name)
        if figure.side != side:
            raise Refusal(f"{figure.label} is on the other side")
        return figure

    def touching(self, figure: Figure[P]) -> list[Figure[P]]:
        """The figures in contact with a figure."""
        return [self.figures[name] for name in self.bases.contacts[figure.id]]

    def foes(self, figure: Figure[P]) -> list[Figure[P]]:
        """The enemies in contact with a figure. A figure that has any is engaged (T3)."""
        own = self.armies[figure.side]
        return [self.figures[each] for each in self.bases.contacts[figure.id] if each not in own]

    def losses(self, side: int) -> list[Departure]:
        """The figures that a side has lost."""
        return [gone for gone in self._departed(side) if gone.is_loss]

    def escaped(self, side: int) -> list[Figure[P]]:
        return [gone.figure for gone in self._departed(side) if gone.fate == "escaped"]

    def reserve(self, side: int) -> list[Figure[P]]:
        return [gone.figure for gone in self._departed(side) if gone.fate == "reserve"]

    def survivors(self, side: int) -> list[Figure[P]]:
        """A side's figures that are on the table or have escaped."""
        return [*self.armies[side].values(), *self.escaped(side)]

    def fielded(self, side: int) -> int:
        """The cost of all the figures that a side has had on the table."""
        gone = [each.figure for each in self._departed(side)]
        return sum(figure.cost for figure in (*self.armies[side].values(), *gone))

    def _departed(self, side: int) -> list[Departure]:
        return [gone for gone in self.departures if gone.figure.side == side]

    def new_figure(self, id: str, side: int, label: str, profile: P) -> Figure[P]:
        """A fresh figure that faces away from its side's edge. It has no place yet."""
        base = Base.round(1) if self.map.grid else profile.make_base()
        facing = OUTWARD[OPPOSITE[self.sides[side][1]]]
        cost, wounds = self.cost_and_wounds(profile)
        return Figure(id, side, label, profile, cost, base, wounds, wounds, (0, 0), facing)

    def cost_and_wounds(self, profile: P) -> tuple[int, int]:
        """The cost and the wounds of a new figure. With no rules, each is 1."""
        return 1, 1

    def mark_title(self, mark: str) -> str:
        """The name of a mark in the log. With no rules, any word is a mark."""
        return mark

    def put(self, figure: Figure[P]) -> Figure[P]:
        """Add a figure, or replace the one that has its id."""
        name = figure.id
        before = self.figures.get(name)
        if before and before.base is not figure.base and before.base != figure.base:
            self.bases.remove(name)
            before = None
        if before is None or not figure.covers_same_ground(before):
            self.bases.put(name, figure.footprint)
        self.figures[name] = self.armies[figure.side][name] = self.pending_changes[name] = figure
        return figure

    def remove(self, figure: Figure[P], fate: Fate | None) -> None:
        """Take a figure off the table. With no fate, it is as if it had never been fielded."""
        del self.figures[figure.id], self.armies[figure.side][figure.id]
        self.bases.remove(figure.id)
        self.pending_changes[figure.id] = None
        if fate:
            self.departures += (Departure(figure, self.turn, fate),)

    def change_map(self, map: Map, event: Event) -> None:
        """Change the terrain, as when a door opens, and add the event that says so."""
        self.map, self.terrain = map, terrain_of(map)
        self.emit(event)
        self.journal[-1] = self.journal[-1]._replace(map=map)

    def emit(self, event: Event) -> None:
        """Add an event to the journal, together with the changes made since the last one."""
        self.journal.append(JournalLine(self.turn, self.phase, event, self.pending_changes))
        self.pending_changes = {}

    def log(self, event: Event, items: ItemChanges | None = None) -> None:
        """Add an event that changes no figure, and make the changes to items that it tells of."""
        # Pending changes belong to the attack that this event may have interrupted.
        self.journal.append(JournalLine(self.turn, self.phase, event, {}, None, items))
        self.items = items_after(self.journal[-1:], self.items)


AnyTable = Table[Any]
