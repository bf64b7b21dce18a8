"""Commands that change the terrain during play. An area is given by its place in `Map.areas`."""

import math
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from skirmish.errors import Refusal
from skirmish.geometry import area_edits
from skirmish.geometry.map import MAX_AREAS, Area, square_at
from skirmish.geometry.points import Point
from skirmish.geometry.terrain import terrain_of
from skirmish.geometry.terrain_kinds import KINDS
from skirmish.tabletop.aids.rulers import check_reach
from skirmish.tabletop.commands import Command
from skirmish.tabletop.events import Report
from skirmish.tabletop.table import AnyTable

MIN_LENGTH, MAX_LENGTH = 0.5, 72  # inches, of an area that is added
_RECTANGLES = ("ruin", "town", "works", "field", "house")


@dataclass(frozen=True)
class AddTerrain(Command):
    """Put down an area in the usual shape of its kind. On a grid it is one square."""

    kind = "add-terrain"
    terrain: str  # its kind
    at: Point
    length: float = 6
    angle: float = 0  # radians clockwise

    def preview(self, table: AnyTable) -> Area:
        """The area as it would lie."""
        check_reach(*self.at, self.angle)
        if self.terrain not in table.terrain_kinds:
            raise Refusal(f"The terrain can be one of {', '.join(table.terrain_kinds)}")
        if not MIN_LENGTH <= self.length <= MAX_LENGTH:
            least, most = map(table.measures.text, (MIN_LENGTH, MAX_LENGTH))
            raise Refusal(f"Terrain can be from {least} to {most} long")
        if table.map.grid:
            return Area(self.terrain, squares=(square_at(self.at),))
        place = partial(area_edits.stamped, center=self.at, reach=self.length / 2, angle=self.angle)
        if KINDS[self.terrain].thickness:
            return Area(self.terrain, line=place(((-1, 0), (1, 0))))
        stamp = area_edits.STAMPS["Block" if self.terrain in _RECTANGLES else "Patch"]
        return Area(self.terrain, place(stamp(Random(len(table.map.areas)))))

    def apply(self, table: AnyTable, actor: str) -> None:
        area, areas = self.preview(table), table.map.areas
        if not table.map.holds(self.at, 0) or area_edits.on_table(area, table.map) != area:
            raise Refusal(f"The {area.kind} would be off the table")
        if len(areas) >= MAX_AREAS:
            raise Refusal(f"A map has at most {MAX_AREAS} areas")
        _set_areas(table, (*areas, area), f"{actor} puts down the {area.kind}")


@dataclass(frozen=True)
class MoveTerrain(Command):
    """Move an area, and turn it about its middle. On a grid it keeps to the squares."""

    kind = "move-terrain"
    area: int
    by: Point = (0, 0)
    angle: float = 0  # radians clockwise

    def preview(self, table: AnyTable) -> Area:
        """The area as it would lie."""
        check_reach(*self.by, self.angle)
        area, (east, south) = _area(table, self.area), self.by
        if not area.squares:
            return area_edits.moved(area_edits.turned(area, self.angle), east, south)
        for _ in range(round(self.angle / (math.pi / 2)) % 4):
            area = area_edits.quarter_turned(area)
        return area_edits.moved(area, round(east), round(south))

    def apply(self, table: AnyTable, actor: str) -> None:
        area = self.preview(table)
        if area_edits.on_table(area, table.map) != area:
            raise Refusal(f"The {area.kind} would be off the table")
        _change(table, self.area, area, f"{actor} {'moves' if any(self.by) else 'turns'}")


@dataclass(frozen=True)
class RemoveTerrain(Command):
    kind = "remove-terrain"
    area: int

    def apply(self, table: AnyTable, actor: str) -> None:
        _change(table, self.area, None, f"{actor} takes away")


@dataclass(frozen=True)
class SetDoor(Command):
    kind = "door"
    area: int
    open: bool = True

    def apply(self, table: AnyTable, actor: str) -> None:
        if (door := _area(table, self.area)).kind != "door":
            raise Refusal(f"A {door.kind} cannot be opened or closed")
        wording = f"{actor} {'opens' if self.open else 'closes'}"
        _change(table, self.area, replace(door, open=self.open), wording)


def _area(table: AnyTable, number: int) -> Area:
    if not 0 <= number < len(table.map.areas):
        raise Refusal("There is no such terrain on the table")
    return table.map.areas[number]


def _change(table: AnyTable, number: int, area: Area | None, wording: str) -> None:
    """Put an area in place of another."""
    old, areas = _area(table, number), list(table.map.areas)
    areas[number : number + 1] = [area] if area else []
    _set_areas(table, tuple(areas), f"{wording} {old.name or f'the {old.kind}'}")


def _set_areas(table: AnyTable, areas: tuple[Area, ...], title: str) -> None:
    """Change the map, and log that. In a game, no figure may end up in solid terrain."""
    changed = replace(table.map, areas=areas)
    for figure in () if table.is_free else table.figures.values():
        if terrain_of(changed).is_in_solid(figure.footprint):
            raise Refusal(f"{figure.label} would stand in solid terrain")
    table.change_map(changed, Report(title))
