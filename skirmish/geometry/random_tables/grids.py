"""What each theme lays on a grid. A road changes nothing by itself, so it needs no twin."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random

from skirmish.geometry import area_edits
from skirmish.geometry.map import Area, Map, Square

_ZONE_ROWS = 2  # along the north and south edges, where nothing may hinder an army
_USUAL_SQUARES = 8 * 6  # between the zones
_MAX_SCALE = 25  # a huge grid has at most so many times the usual number of areas
_ONE, _WIDE, _DEEP = ((0, 0),), ((0, 0), (1, 0)), ((0, 0), (0, 1))
_BENT, _BLOCK = (*_WIDE, (0, 1)), (*_WIDE, (0, 1), (1, 1))


class _GridBuilder:
    def __init__(self, table: Map, random: Random) -> None:
        self.table, self.random = table, random
        self.columns, self.rows = int(table.width), int(table.height)
        self.areas: list[Area] = []
        self._taken: set[Square] = set()

    def twin(self, area: Area) -> Area:
        return area_edits.opposite(area, self.table)

    def add(self, kind: str, squares: Iterable[Square]) -> Area:
        """Add an area. Its twin's squares are kept free too."""
        area = area_edits.with_squares(Area(kind), squares)
        self.areas.append(area)
        self._taken |= {*area.squares, *self.twin(area).squares}
        return area

    def add_road(self) -> int:
        """Add a road from the north edge to the south, near the middle, and return its column."""
        column = self.random.choice(((self.columns - 1) // 2, self.columns // 2))
        self.add("road", ((column, row) for row in range(self.rows)))
        return column

    def scatter(
        self, kind: str, pairs: int, *shapes: tuple[Square, ...], columns: range | None = None
    ) -> None:
        """Add pairs of areas of some shapes in free squares. `pairs` is for the usual grid."""
        scale = self.columns * (self.rows - 2 * _ZONE_ROWS) / _USUAL_SQUARES
        rows = range(0 if kind == "field" else _ZONE_ROWS, self.rows // 2)
        north = [(x, y) for x in range(self.columns) for y in rows]
        starts = [at for at in north if not columns or at[0] in columns]
        self.random.shuffle(starts)
        wanted, allowed = max(1, round(pairs * min(scale, _MAX_SCALE))), set(north)
        for x, y in starts:
            squares = {(x + east, y + south) for east, south in self.random.choice(shapes)}
            if wanted and squares <= allowed and squares.isdisjoint(self._taken):
                self.areas.append(self.twin(self.add(kind, squares)))
                wanted -= 1


def with_terrain(table: Map, theme: str, random: Random) -> Map:
    if table.width < 4 or table.height < 2 * _ZONE_ROWS + 2:
        return table
    builder = _GridBuilder(table, random)
    _THEMES[theme](builder)
    return replace(table, areas=tuple(builder.areas))


def _village(builder: _GridBuilder) -> None:
    road = builder.add_road()
    builder.scatter("town", 1, _ONE, _DEEP, columns=range(road - 1, road + 2))
    builder.scatter("wood", 1, _WIDE, _DEEP)
    builder.scatter("hill", 1, _ONE)
    builder.scatter("field", 1, _BLOCK, _BENT)


def _river(builder: _GridBuilder) -> None:
    """A river between the armies. Its bridge and its ford are twins, and play alike."""
    row, half = (builder.rows - 1) // 2, builder.columns // 2
    west = Area("river", squares=tuple((x, row) for x in range(half + 1)))
    builder.add("river", (*west.squares, *builder.twin(west).squares))
    column = builder.random.randrange(half // 3, max(1, half - 1))
    road = builder.add("road", ((column, y) for y in range(builder.rows) if y != row))
    builder.add("road", builder.twin(road).squares)
    builder.add("ford", builder.twin(builder.add("bridge", [(column, row)])).squares)
    builder.scatter("town", 1, _ONE, columns=range(column - 1, column + 2))
    builder.scatter(builder.random.choice(("wood", "hill")), 1, _WIDE, _DEEP)
    builder.scatter("field", 1, _WIDE, _BLOCK)


def _farmland(builder: _GridBuilder) -> None:
    builder.add_road()
    builder.scatter("town", 1, _ONE)
    builder.scatter("wood", 1, _ONE, _WIDE, _DEEP)
    builder.scatter("field", 3, _BLOCK, _BENT, _WIDE)


def _wilds(builder: _GridBuilder) -> None:
    builder.scatter("wood", 1, _BENT, _WIDE, _DEEP)
    builder.scatter("hill", 1, _WIDE, _DEEP)
    builder.scatter("marsh", 1, _ONE, _WIDE)


def _earthworks(builder: _GridBuilder) -> None:
    builder.add_road()
    builder.scatter("works", 2, _ONE, _WIDE)
    builder.scatter("hill", 1, _ONE, _WIDE)
    builder.scatter("wood", 1, _ONE, _DEEP)


_THEMES: dict[str, Callable[[_GridBuilder], None]] = {
    "village": _village,
    "river": _river,
    "farmland": _farmland,
    "wilds": _wilds,
    "earthworks": _earthworks,
}
