"""Maps, to and from the tables of a file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from annotated_types import Ge, Interval

from skirmish.engine.game import Game
from skirmish.geometry.map import KINDS, Area, Map, Underlay
from skirmish.storage.files.finding import expect
from skirmish.storage.formats.armies import game_of
from skirmish.storage.formats.shapes import Coordinate, Points, on_grid, outline
from skirmish.storage.images.pictures import UNDERLAY, picture_from, picture_url
from skirmish.storage.validation import TomlTable, build, changed_values, current, toml_value
from skirmish.storage.where import Where, one_of

MAX_TABLE_INCHES = 240
LARGEST_GRID = 100
MAX_AREAS = 500
USUAL_TABLE = (36, 36)
USUAL_GRID = (8, 10)
MIN_UNDERLAY_WIDTH, MAX_UNDERLAY_WIDTH = 1, 1000


@dataclass(frozen=True, slots=True)
class _MapFile:
    rules: str = ""  # the game that it was drawn for; any other that it suits may use it
    name: str = ""
    width: Annotated[float, Ge(1)] = 0
    height: Annotated[float, Ge(1)] = 0
    grid: bool | None = None
    underlay: Any = None
    areas: tuple[Any, ...] = ()


@dataclass(frozen=True, slots=True)
class _UnderlayFile:
    picture: Any
    width: Annotated[float, Interval(ge=MIN_UNDERLAY_WIDTH, le=MAX_UNDERLAY_WIDTH)] = 0
    at: tuple[Coordinate, Coordinate] = (0, 0)
    scenery: bool = False


@dataclass(frozen=True, slots=True)
class _AreaFile:
    kind: str
    name: str = ""
    points: Points = ()
    squares: Points = ()
    cover: bool | None = None
    slow: bool | None = None
    high: bool | None = None
    solid: bool | None = None


def map_from(data: TomlTable, where: Where, game: Game | None = None) -> Map:
    """With a game, the map must suit it, and a bare table is a grid if the game's is."""
    expect("maps", data, where)
    file = build(_MapFile, current(data, where), where)
    if len(file.areas) > MAX_AREAS:
        raise where.refusal(f"has {len(file.areas)} areas; the limit is {MAX_AREAS}")
    grid = _is_grid(file, game_of(file.rules, None, where) if file.rules else game)
    width, height = USUAL_GRID if grid else USUAL_TABLE
    name = file.name or Path(where.file).stem
    table = Map(name, file.width or width, file.height or height, grid=grid)
    check_size(table, where)
    areas = [
        _area(each, table, where.item("area", number, each))
        for number, each in enumerate(file.areas, start=1)
    ]
    table = replace(table, areas=tuple(areas))
    if file.underlay is not None:
        table = replace(table, underlay=_underlay(file.underlay, table, where.at("underlay")))
    if game and (problem := misfit(table, game)):
        raise where.refusal(problem)
    return table


def misfit(table: Map, game: Game) -> str:
    """Why a game cannot be played on a map, or nothing if it can."""
    if table.grid != game.grid:
        has, needs = ("a grid", "an open table") if table.grid else ("an open table", "a grid")
        return f"this map is {has}, and {game.name} is played on {needs}"
    for number, area in enumerate(table.areas, start=1):
        if area.kind not in game.kinds:
            return f"area {number}: {game.name} has no {area.kind}, only {', '.join(game.kinds)}"
    return ""


def map_data(table: Map) -> dict[str, Any]:
    """The inverse of `map_from`."""
    data = {
        "name": table.name,
        "width": toml_value(table.width),
        "height": toml_value(table.height),
    }
    if table.grid:
        data["grid"] = True
    if table.underlay:
        picture = picture_url(table.underlay.picture)
        data["underlay"] = changed_values(table.underlay) | {"picture": picture}
    if table.areas:
        data["areas"] = [changed_values(area) for area in table.areas]
    return data


def _is_grid(file: _MapFile, game: Game | None) -> bool:
    if file.grid is not None:
        return file.grid
    if file.areas:
        return isinstance(file.areas[0], Mapping) and "squares" in file.areas[0]
    return bool(game and game.grid)


def check_size(table: Map, where: Where) -> None:
    for key, size in (("width", table.width), ("height", table.height)):
        if not table.grid and size > MAX_TABLE_INCHES:
            raise where.at(key).refusal(f'{size:g}" is over the limit of {MAX_TABLE_INCHES}"')
        if table.grid and size > LARGEST_GRID:
            limit = f"{LARGEST_GRID} by {LARGEST_GRID}"
            raise where.at(key).refusal(f"{size:g} squares is over the limit of {limit}")
        if table.grid and size % 1:
            raise where.at(key).refusal(f"should be a whole number of squares, not {size:g}")


def _underlay(data: object, table: Map, where: Where) -> Underlay:
    file = build(_UnderlayFile, data, where)
    picture = picture_from(file.picture, UNDERLAY, where.at("picture"))
    return Underlay(picture, file.width or table.width, file.at, file.scenery)


def _area(data: object, table: Map, where: Where) -> Area:
    file = build(_AreaFile, data, where)
    kind = one_of(file.kind, KINDS, "kind", where)
    area = Area(kind, (), (), file.name, file.cover, file.slow, file.high, file.solid)
    if table.grid:
        if file.points or not file.squares:
            raise where.refusal("on a grid, an area has `squares` and no `points`")
        squares = on_grid(file.squares, table, where.at("squares"))
        return replace(area, squares=tuple(dict.fromkeys(squares)))
    if file.squares or not file.points:
        raise where.refusal("on an open table, an area has `points` and no `squares`")
    return replace(area, points=outline(file.points, table, where.at("points")))
