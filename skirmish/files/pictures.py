"""Players' pictures: read from their files, and named or embedded in ours.

A TOML file gives a `picture` as a path, relative to itself. A save or a one-file scenario holds it
as a data URL. Pillow is imported only once there is a picture, which keeps the start quick.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from skirmish.engine.answers import Refusal
from skirmish.files.checks import Table, Where, shown
from skirmish.files.freshness import depend_on, stamp_of
from skirmish.files.point_lists import is_points
from skirmish.files.reading import MEGABYTE, read_bytes
from skirmish.table.picture import Picture


class Bounds(NamedTuple):
    """The most that a picture may be. A scenario with all of its pictures must fit in 2 MB."""

    pixels: int  # along the longer side
    size: int  # in bytes


TOKEN = Bounds(384, 60_000)
GROUND = Bounds(2048, 700_000)
ORIGINAL = Bounds(1500, 20 * MEGABYTE)  # to crop from

KEY = "picture"
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg")
LARGEST_FILE = 200 * MEGABYTE
FOLDER = "pictures"
_URL = "data:image/"

Box = tuple[float, float, float, float]  # left, top, right and bottom, in pixels


def read_picture(path: Path, bounds: Bounds) -> Picture:
    """Upright, within the bounds, and without the place or time that it was taken."""
    depend_on(path)
    if not path.is_file():
        raise Where(str(path)).refusal("there is no such picture")
    return _read(path, bounds, stamp_of(path))


def cropped(picture: Picture, box: Box, bounds: Bounds, turns: int = 0) -> Picture:
    """A part of a picture, after that many quarter turns clockwise. Past its edge is clear."""
    from skirmish.files import pixels

    return pixels.cropped(picture, box, turns, *bounds)


def picture_url(picture: Picture) -> str:
    return f"{_URL}{picture.format};base64,{b64encode(picture.content).decode()}"


def picture_from(value: object, bounds: Bounds, where: Where) -> Picture:
    """The value of a `picture` key. It never follows a path: `with_pictures` has done that."""
    if isinstance(value, Picture):
        return value
    if not (isinstance(value, str) and value.startswith(_URL)):
        raise where.refusal(f"should be a picture, not {shown(value)}")
    with where.blamed():
        return _embedded(value, bounds)


def with_pictures(data: Table, path: Path) -> Table:
    """The tables of a file, with each picture that it names read in."""

    def read(value: str, bounds: Bounds) -> object:
        with Where(str(path)).at(KEY).blamed():
            return value if value.startswith(_URL) else _beside(path, value, bounds)

    return dict(_mapped(data, read))


def with_paths(data: Table, path: Path, earlier: Table) -> tuple[Table, dict[Path, bytes]]:
    """Tables to write, with a path for each picture, and the files that those paths still need.

    A picture that the `earlier` tables named keeps that name.
    """
    names: dict[Picture, str] = {}
    files: dict[Path, bytes] = {}

    def note(value: str, bounds: Bounds) -> None:
        with suppress(Refusal):
            names[_beside(path, value, bounds)] = value

    def name(url: str, bounds: Bounds) -> str:
        picture = picture_from(url, bounds, Where(str(path)))
        if picture not in names:
            names[picture] = f"{FOLDER}/{sha256(picture.content).hexdigest()[:12]}.{picture.format}"
            files[path.parent / names[picture]] = picture.content
        return names[picture]

    _mapped(earlier, note)
    return _mapped(data, name), files


def _mapped(
    data: Any, change: Callable[[str, Bounds], object], bounds: Bounds = GROUND, depth: int = 0
) -> Any:
    """A copy with each picture changed. None lies deeper than a figure of a scenario's army."""
    if isinstance(data, list) and not is_points(data) and depth < 8:
        return [_mapped(each, change, bounds, depth + 1) for each in data]
    if not (isinstance(data, Mapping) and depth < 8):
        return data
    return {
        key: change(value, bounds)
        if key == KEY and isinstance(value, str)
        else _mapped(value, change, TOKEN if key in ("figures", "types") else bounds, depth + 1)
        for key, value in data.items()
    }


def _beside(file: Path, name: str, bounds: Bounds) -> Picture:
    path = file.parent / name.replace("\\", "/")
    if path.suffix.lower() not in SUFFIXES or len(name) > 250 or not name.isprintable():
        raise Refusal(f"should name a PNG, JPEG, WebP or SVG file, not {shown(name)}")
    return read_picture(path, bounds)


@lru_cache(maxsize=64)
def _read(path: Path, bounds: Bounds, stamp: object) -> Picture:
    from skirmish.files import pixels

    content = read_bytes(path, LARGEST_FILE)
    with Where(str(path)).blamed():
        if path.suffix.lower() == ".svg":
            content = pixels.drawn(content, bounds.pixels)
        return pixels.cleaned(content, *bounds)


@lru_cache(maxsize=64)
def _embedded(url: str, bounds: Bounds) -> Picture:
    from skirmish.files import pixels

    try:
        content = b64decode(url.partition(",")[2])
    except ValueError as error:
        raise Refusal("the picture is damaged") from error
    return pixels.cleaned(content, *bounds)
