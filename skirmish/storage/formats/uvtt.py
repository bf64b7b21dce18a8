"""Reading a Universal VTT map, as Dungeondraft and other map makers export it."""

from base64 import b64decode
from codecs import BOM_UTF8
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Annotated

import shapely
from annotated_types import Gt, Interval
from pydantic import BaseModel, ConfigDict, ValidationError

from skirmish.errors import Refusal
from skirmish.geometry.map import MAX_AREAS, Area, Map, Underlay
from skirmish.geometry.picture import Picture
from skirmish.geometry.points import Point, Polyline, between, length_of
from skirmish.storage.files.reading import MEGABYTE, read_bytes
from skirmish.storage.formats.maps import MIN_UNDERLAY_WIDTH, check_size
from skirmish.storage.formats.shapes import MAX_CORNERS
from skirmish.storage.images.pictures import UNDERLAY
from skirmish.storage.where import Where

MAX_BYTES = 200 * MEGABYTE
MIN_SQUARE, MAX_SQUARE = 0.1, 12  # inches
# The format's walls have no thickness. Thin ones leave the most room in a passage.
WALL_THICKNESS = 0.06
_PRECISION = 0.01  # inches by which a wall may be straightened
_MIN_LENGTH = 0.02  # inches; a shorter wall or door is left out
_DIGITS = 3
_PICTURE_STARTS = ("iVBORw", "UklGR", "/9j/")  # PNG, WebP and JPEG, in base64

_Squares = Annotated[float, Interval(ge=-1e6, le=1e6)]


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class _Position(_Part):
    x: _Squares = 0
    y: _Squares = 0


class _Size(_Part):
    x: Annotated[_Squares, Gt(0)]
    y: Annotated[_Squares, Gt(0)]


class _Resolution(_Part):
    map_size: _Size
    map_origin: _Position | None = None


class _Portal(_Part):
    bounds: tuple[_Position, _Position]
    closed: bool = True


class _File(_Part):
    resolution: _Resolution
    line_of_sight: list[list[_Position]] | None = None
    objects_line_of_sight: list[list[_Position]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def read_uvtt(path: Path, square: float = 1) -> Map:
    """The map in a file, with its picture, walls and doors. A square is `square` inches wide."""
    where = Where(str(path))
    check_square(square)
    file = _parsed(path, where)
    size, origin = file.resolution.map_size, file.resolution.map_origin or _Position()
    width, height = round(size.x * square, _DIGITS), round(size.y * square, _DIGITS)
    table = Map(path.stem, width, height)
    check_size(table, where)
    if min(width, height) < MIN_UNDERLAY_WIDTH:
        raise where.refusal(f'the map would be only {width:g}" by {height:g}"')

    def in_inches(positions: list[_Position] | tuple[_Position, ...]) -> Polyline:
        return tuple(((at.x - origin.x) * square, (at.y - origin.y) * square) for at in positions)

    lines = [*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())]
    areas = list(_walls([in_inches(line) for line in lines], table))
    for portal in file.portals or ():
        ends = _rounded(in_inches(portal.bounds))
        if length_of(ends) >= _MIN_LENGTH and table.holds(between(ends[0], ends[1], 0.5), 0):
            areas.append(Area("door", line=ends, thickness=WALL_THICKNESS, open=not portal.closed))
    if len(areas) > MAX_AREAS:
        raise where.refusal(f"it has {len(areas)} walls and doors; the limit is {MAX_AREAS}")
    picture = _take_picture(file, where)
    underlay = Underlay(picture, width, height=height) if picture else None
    return Map(table.name, width, height, tuple(areas), underlay=underlay)


def size_in_squares(path: Path) -> Point:
    """The width and the depth of the map in a file."""
    size = _parsed(path, Where(str(path))).resolution.map_size
    return size.x, size.y


def check_square(square: float) -> None:
    if not MIN_SQUARE <= square <= MAX_SQUARE:
        raise Refusal(f'A square can be from {MIN_SQUARE}" to {MAX_SQUARE}" wide, not {square:g}"')


def _parsed(path: Path, where: Where) -> _File:
    try:
        return _File.model_validate_json(read_bytes(path, MAX_BYTES).removeprefix(BOM_UTF8))
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = ".".join(map(str, first["loc"]))
        cause = f"{place}: {first['msg']}" if place else first["msg"]
        raise where.refusal(f"this is not a Universal VTT map ({cause})") from error


def _walls(lines: list[Polyline], table: Map) -> Iterator[Area]:
    """The parts of some lines that are on the table and not along its edge, joined end to end."""
    drawn = shapely.MultiLineString([line for line in lines if len(set(line)) > 1])
    on_table = shapely.clip_by_rect(drawn, 0, 0, table.width, table.height)
    for wall in shapely.get_parts(shapely.line_merge(on_table)):
        line = _rounded(tuple(wall.simplify(_PRECISION).coords))
        for first in range(0, len(line) - 1, MAX_CORNERS - 1):
            if length_of(part := line[first : first + MAX_CORNERS]) >= _MIN_LENGTH:
                yield Area("wall", line=part, thickness=WALL_THICKNESS)


def _rounded(line: Polyline) -> tuple[Point, ...]:
    return tuple((round(x, _DIGITS) + 0.0, round(y, _DIGITS) + 0.0) for x, y in line)


def _take_picture(file: _File, where: Where) -> Picture | None:
    """The file's picture, if it holds one. A path in its place is never followed."""
    from skirmish.storage.images import pixels  # slow to load

    if not (file.image and file.image.startswith(_PICTURE_STARTS)):
        return None
    with where.at("image").prefix_refusals():
        try:
            content = b64decode(file.image)
        except ValueError as error:
            raise Refusal("the picture is damaged") from error
        file.image = None  # to free it before the picture is decoded
        return pixels.cleaned(BytesIO(content), *UNDERLAY)


def import_notes(table: Map, square: float) -> list[str]:
    """What a player should know about a map that has just been read."""
    notes = [] if table.underlay else ["The file holds no picture"]
    if table.areas and square < 1 + WALL_THICKNESS:
        notes.append('A 1" base needs squares of 1.1" or more to pass along a one-square passage')
    return notes
