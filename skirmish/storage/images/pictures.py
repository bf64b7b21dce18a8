"""Players' pictures: read from their files, and named or embedded in ours.

A TOML file gives a `picture` as a path, relative to itself. A save or a one-file scenario holds it
as a data URL. Pillow is imported only once there is a picture, which keeps the start quick.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache, partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from skirmish.errors import Refusal
from skirmish.geometry.picture import Picture
from skirmish.storage.files.cache import depend_on, stamp_of
from skirmish.storage.files.reading import DATA_URL_PREFIX, MEGABYTE
from skirmish.storage.images.permissions import (
    PICTURES_FOLDER,
    NeedsPermission,
    OutsidePicture,
    may_use,
    real_path,
)
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where, quoted


class PictureLimits(NamedTuple):
    """The most that a picture may be. It goes whole into every save and export that uses it."""

    pixels: int  # along the longer side
    size: int  # in bytes
    sharp: bool = False  # to fit in that size, it gives up quality before it gives up pixels


TOKEN = PictureLimits(384, 60_000)
UNDERLAY = PictureLimits(4096, 3 * MEGABYTE, sharp=True)
PREVIEW = PictureLimits(240, 60_000)  # phones store a copy of about this size in a HEIC file
ORIGINAL = PictureLimits(1500, 20 * MEGABYTE)  # to crop from

KEY = "picture"
SUFFIXES = (".png", ".jpg", ".jpeg", ".heic", ".heif", ".webp", ".svg")
LARGEST_FILE = 200 * MEGABYTE
_SLOW_PIXELS = 2_000_000  # more take long enough to decode that the window should not wait

Box = tuple[float, float, float, float]  # left, top, right and bottom, in pixels


class SlowPictures(Exception):
    """A file names large pictures, and `deferring_slow_pictures` is in force."""

    def __init__(self, pictures: list[tuple[Path, PictureLimits]]) -> None:
        self.pictures = pictures

    def read(self) -> None:
        """Read the pictures into the cache, so that the next try at the file is quick."""
        for path, bounds in self.pictures:
            _read_once.add((path, stamp_of(path)))
            with suppress(Refusal):  # the next try gives the reason, with its place in the file
                read_picture(path, bounds)


_deferring: ContextVar[Path | None] = ContextVar("deferring", default=None)
_read_once: set[tuple[Path, object]] = set()


@contextmanager
def deferring_slow_pictures(path: Path) -> Iterator[None]:
    """Within this, the first try at that file raises `SlowPictures` if it names large ones."""
    outer = _deferring.set(path)
    try:
        yield
    finally:
        _deferring.reset(outer)


def read_picture(path: Path, bounds: PictureLimits) -> Picture:
    """Upright, within the bounds, and without the place or time that it was taken."""
    _check_exists(path)
    return _read(path, bounds, stamp_of(path))


def cropped(picture: Picture, box: Box, bounds: PictureLimits, turns: int = 0) -> Picture:
    """A part of a picture, after that many quarter turns clockwise. Past its edge is clear."""
    from skirmish.storage.images import pixels

    return pixels.cropped(picture, box, turns, *bounds)


def picture_url(picture: Picture) -> str:
    return f"{DATA_URL_PREFIX}{picture.format};base64,{b64encode(picture.content).decode()}"


def picture_from(value: object, bounds: PictureLimits, where: Where) -> Picture:
    """The value of a `picture` key. It never follows a path: `with_pictures` has done that."""
    if isinstance(value, Picture):
        return value
    if not (isinstance(value, str) and value.startswith(DATA_URL_PREFIX)):
        raise where.refusal(f"should be a picture, not {quoted(value)}")
    with where.prefix_refusals():
        return _embedded(value, bounds)


def with_pictures(data: TomlTable, path: Path, responsible: Path) -> TomlTable:
    """The tables of the file at `path`, with each picture that it names read in.

    It raises `NeedsPermission` for the pictures that the `responsible` file may not use.
    """
    outside: dict[str, OutsidePicture] = {}
    slow: list[tuple[Path, PictureLimits]] = []

    def read(value: str, bounds: PictureLimits) -> object:
        embedded = value.startswith(DATA_URL_PREFIX)
        file = path if embedded else _named_file(path, value)
        if not may_use(responsible, source := real_path(file)):
            preview = partial(_embedded, value) if embedded else partial(read_picture, file)
            outside[value] = OutsidePicture(source, partial(preview, TOKEN))
        elif not embedded and _deferring.get() == responsible and _is_slow(file):
            slow.append((file, bounds))
        elif not embedded:
            return read_picture(file, bounds)
        return value

    with Where(str(path)).at(KEY).prefix_refusals():
        tables = dict(_mapped(data, read))
        if outside:
            raise NeedsPermission(responsible, list(outside.values()))
    if slow:
        raise SlowPictures(slow)
    return tables


def with_paths(
    data: TomlTable, path: Path, earlier: TomlTable
) -> tuple[TomlTable, dict[Path, bytes]]:
    """Tables to write, with a path for each picture, and the files that those paths still need.

    A picture that the `earlier` tables named keeps that name, if a file at `path` may use it.
    """
    names: dict[Picture, str] = {}
    files: dict[Path, bytes] = {}

    def note(value: str, bounds: PictureLimits) -> None:
        with suppress(Refusal):
            if may_use(path, real_path(file := _named_file(path, value))):
                names[read_picture(file, bounds)] = value

    def name(url: str, bounds: PictureLimits) -> str:
        picture = picture_from(url, bounds, Where(str(path)))
        if picture not in names:
            stem = sha256(picture.content).hexdigest()[:12]
            names[picture] = f"{PICTURES_FOLDER}/{stem}.{picture.format}"
            files[path.parent / names[picture]] = picture.content
        return names[picture]

    _mapped(earlier, note)
    return _mapped(data, name), files


def _mapped(
    data: Any,
    change: Callable[[str, PictureLimits], object],
    bounds: PictureLimits = UNDERLAY,
    depth: int = 0,
) -> Any:
    """A copy with each picture changed. None lies deeper than a figure of a scenario's army."""
    if isinstance(data, list) and data and isinstance(data[0], Mapping) and depth < 8:
        return [_mapped(each, change, bounds, depth + 1) for each in data]
    if not (isinstance(data, Mapping) and depth < 8):
        return data
    return {
        key: change(value, bounds)
        if key == KEY and isinstance(value, str)
        else _mapped(value, change, TOKEN if key in ("figures", "types") else bounds, depth + 1)
        for key, value in data.items()
    }


def _named_file(file: Path, name: str) -> Path:
    """The picture file that a TOML file names."""
    path = file.parent / name.replace("\\", "/")
    if path.suffix.lower() not in SUFFIXES or len(name) > 250 or not name.isprintable():
        raise Refusal(f"should name a PNG, JPEG, HEIC, WebP or SVG file, not {quoted(name)}")
    _check_exists(path)
    return path


def _check_exists(path: Path) -> None:
    depend_on(path)
    if not path.is_file():
        raise Where(str(path)).refusal("there is no such picture")


def _is_slow(path: Path) -> bool:
    from skirmish.storage.images import pixels

    if (path, stamp_of(path)) in _read_once or path.suffix.lower() == ".svg":
        return False
    with _opened(path) as file:
        return pixels.pixel_count(file) > _SLOW_PIXELS


@lru_cache(maxsize=64)
def _read(path: Path, bounds: PictureLimits, stamp: object) -> Picture:
    from skirmish.storage.images import pixels

    with _opened(path) as file:
        if path.suffix.lower() == ".svg":
            return pixels.cleaned(BytesIO(pixels.svg_to_png(file.read(), bounds.pixels)), *bounds)
        return pixels.cleaned(file, *bounds)


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    """A picture's file, which may be too large to hold in memory beside its pixels."""
    with Where(str(path)).prefix_refusals():
        try:
            if path.stat().st_size > LARGEST_FILE:
                raise Refusal(f"the file is over the limit of {LARGEST_FILE // MEGABYTE} MB")
            with path.open("rb") as file:
                yield file
        except OSError as error:
            raise Refusal(f"cannot be read: {error.strerror}") from error


@lru_cache(maxsize=64)
def _embedded(url: str, bounds: PictureLimits) -> Picture:
    from skirmish.storage.images import pixels

    try:
        content = b64decode(url.partition(",")[2])
    except ValueError as error:
        raise Refusal("the picture is damaged") from error
    return pixels.cleaned(BytesIO(content), *bounds)
