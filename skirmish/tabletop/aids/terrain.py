"""Commands that change the terrain during play. An area is given by its place in `Map.areas`."""

import math
from dataclasses import dataclass, replace

from skirmish.errors import Refusal
from skirmish.geometry import area_edits
from skirmish.geometry.map import Area
from skirmish.geometry.points import Point
from skirmish.geometry.terrain import terrain_of
from skirmish.tabletop.aids.rulers import check_reach
from skirmish.tabletop.commands import Command
from skirmish.tabletop.events import Report
from skirmish.tabletop.table import AnyTable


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
    """Put an area in place of another. In a game, no figure may end up in solid terrain."""
    old, areas = _area(table, number), list(table.map.areas)
    areas[number : number + 1] = [area] if area else []
    changed = replace(table.map, areas=tuple(areas))
    for figure in () if table.is_free else table.figures.values():
        if terrain_of(changed).is_in_solid(figure.footprint):
            raise Refusal(f"{figure.label} would stand in solid terrain")
    table.change_map(changed, Report(f"{wording} {old.name or f'the {old.kind}'}"))
