"""Maps, to and from the tables of a file."""

from pathlib import Path
from typing import Annotated, Any

from annotated_types import Ge, Interval, MaxLen

from skirmish.engine.ruleset import Ruleset
from skirmish.geometry.map import MAX_AREAS, Area, Map, Mat, Underlay
from skirmish.geometry.terrain_kinds import KINDS
from skirmish.storage.formats.header import Header, check_header, game_of
from skirmish.storage.formats.shapes import Coordinate, Points, line_from, on_grid, outline
from skirmish.storage.images.pictures import UNDERLAY, picture_from, picture_url
from skirmish.storage.validation import FileModel, TomlTable
from skirmish.storage.where import Where, one_of

MAX_TABLE_INCHES = 240
MAX_GRID_SQUARES = 100  # each way
MIN_UNDERLAY_WIDTH, MAX_UNDERLAY_WIDTH = 1, 1000
MIN_THICKNESS, MAX_THICKNESS = 0.05, 24
_USUAL_TABLE = (36, 36)
_USUAL_GRID = (8, 10)


class _UnderlayFile(FileModel):
    picture: Any
    width: Annotated[float, Interval(ge=MIN_UNDERLAY_WIDTH, le=MAX_UNDERLAY_WIDTH)] = 0
    height: Annotated[float, Interval(ge=MIN_UNDERLAY_WIDTH, le=MAX_UNDERLAY_WIDTH)] | None = None
    at: tuple[Coordinate, Coordinate] = (0, 0)
    scenery: bool = False


class _AreaFile(FileModel):
    kind: str
    points: Points = ()
    line: Points = ()
    thickness: Annotated[float, Interval(ge=MIN_THICKNESS, le=MAX_THICKNESS)] = 0
    open: bool = False
    squares: Points = ()
    name: str = ""
    cover: bool | None = None
    slow: bool | None = None
    high: bool | None = None
    solid: bool | None = None


class _MapFile(Header):
    """A map. It is listed under its `rules`, but any game that it suits may use it."""

    width: Annotated[float, Ge(1)] = 0
    height: Annotated[float, Ge(1)] = 0
    grid: bool | None = None
    mat: Mat | None = None
    underlay: _UnderlayFile | None = None
    areas: Annotated[tuple[_AreaFile, ...], MaxLen(MAX_AREAS)] = ()


def map_from(data: TomlTable, where: Where, game: Ruleset | None = None) -> Map:
    """The map in a file's tables. It must suit `game`, and is a grid if it is bare and that is."""
    check_header("maps", data, where)
    file = _MapFile.from_table(data, where)
    grid = _is_grid(file, game_of(file.rules, None, where) if file.rules else game)
    width, height = _USUAL_GRID if grid else _USUAL_TABLE
    name = file.name or Path(where.file).stem
    bare = Map(name, file.width or width, file.height or height, grid=grid)
    check_size(bare, where)
    areas = tuple(
        _area(area, bare, where.item("area", number, dict(area)))
        for number, area in enumerate(file.areas, start=1)
    )
    underlay = file.underlay and _underlay(file.underlay, bare, where.at("underlay"))
    size = {"width": bare.width, "height": bare.height}
    table_map = file.to_dataclass(Map, name=name, **size, grid=grid, areas=areas, underlay=underlay)
    if game and (problem := why_unsuited(table_map, game)):
        raise where.refusal(problem)
    return table_map


def map_data(table_map: Map) -> dict[str, Any]:
    """The inverse of `map_from`."""
    underlay = table_map.underlay
    return _MapFile.data_of(
        table_map,
        grid=table_map.grid or None,
        underlay=underlay
        and _UnderlayFile.data_of(underlay, picture=picture_url(underlay.picture)),
        areas=tuple(map(area_data, table_map.areas)),
    )


def area_from(data: TomlTable, table_map: Map, where: Where) -> Area:
    """One area of a map, from its table."""
    return _area(_AreaFile.from_table(data, where), table_map, where)


def area_data(area: Area) -> dict[str, Any]:
    """The inverse of `area_from`."""
    return _AreaFile.data_of(area)


def why_unsuited(table_map: Map, game: Ruleset) -> str:
    """Why a game cannot be played on a map, or "" if it can."""
    if table_map.grid != game.grid:
        has, needs = ("an open table", "a grid") if game.grid else ("a grid", "an open table")
        return f"this map is {has}, and {game.name} is played on {needs}"
    for number, area in enumerate(table_map.areas, start=1):
        if area.kind not in game.kinds:
            return f"area {number}: {game.name} has no {area.kind}, only {', '.join(game.kinds)}"
    return ""


def check_size(table_map: Map, where: Where) -> None:
    """Refuse a map that is too large, or a grid that is not of whole squares."""
    for key, size in (("width", table_map.width), ("height", table_map.height)):
        if not table_map.grid and size > MAX_TABLE_INCHES:
            raise where.at(key).refusal(f'{size:g}" is over the limit of {MAX_TABLE_INCHES}"')
        if table_map.grid and size > MAX_GRID_SQUARES:
            limit = f"{MAX_GRID_SQUARES} by {MAX_GRID_SQUARES}"
            raise where.at(key).refusal(f"{size:g} squares is over the limit of {limit}")
        if table_map.grid and size % 1:
            raise where.at(key).refusal(f"should be a whole number of squares, not {size:g}")


def _is_grid(file: _MapFile, game: Ruleset | None) -> bool:
    if file.grid is not None:
        return file.grid
    if file.areas:
        return "squares" in file.areas[0].model_fields_set
    return bool(game and game.grid)


def _underlay(file: _UnderlayFile, table_map: Map, where: Where) -> Underlay:
    picture = picture_from(file.picture, UNDERLAY, where.at("picture"))
    return file.to_dataclass(Underlay, picture=picture, width=file.width or table_map.width)


def _area(file: _AreaFile, table_map: Map, where: Where) -> Area:
    one_of(file.kind, KINDS, "kind", where)
    if file.open and file.kind != "door":
        raise where.at("open").refusal("only a door can be open")
    if file.thickness and not file.line:
        raise where.at("thickness").refusal("only an area with a `line` has a thickness")
    if table_map.grid:
        if file.points or file.line or not file.squares:
            raise where.refusal("on a grid, an area has `squares` and no `points` or `line`")
        squares = on_grid(file.squares, table_map, where.at("squares"))
        return file.to_dataclass(Area, squares=tuple(dict.fromkeys(squares)))
    if file.line or KINDS[file.kind].is_barrier:
        return _line_area(file, table_map, where)
    if file.squares or not file.points:
        raise where.refusal("on an open table, an area has `points` and no `squares`")
    return file.to_dataclass(Area, points=outline(file.points, table_map, where.at("points")))


def _line_area(file: _AreaFile, table_map: Map, where: Where) -> Area:
    if not KINDS[file.kind].thickness:
        raise where.refusal(f"a {file.kind} has `points` and no `line`")
    if file.points or file.squares or not file.line:
        raise where.refusal(f"give the {file.kind} a `line`, and no `points` or `squares`")
    line = line_from(file.line, table_map, where.at("line"))
    if file.kind == "door" and len(line) > 2:
        raise where.at("line").refusal(f"a door has 2 points, its ends, not {len(line)}")
    return file.to_dataclass(Area, line=line)
