"""The `picture` keys of a TOML file: reading the files that they name, and naming new ones."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from skirmish.errors import Refusal
from skirmish.geometry.picture import Picture
from skirmish.storage.files.cache import stamp_of
from skirmish.storage.files.reading import DATA_URL_PREFIX, read_toml
from skirmish.storage.images.permissions import (
    PICTURES_FOLDER,
    NeedsPermission,
    OutsidePicture,
    may_use,
    real_path,
)
from skirmish.storage.images.pictures import (
    SUFFIXES,
    TOKEN,
    UNDERLAY,
    PictureLimits,
    check_exists,
    embedded_picture,
    picture_from,
    pixel_count,
    read_picture,
)
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where, quoted

PICTURE_KEY = "picture"
_SLOW_PIXELS = 2_000_000  # more take long enough to decode that the window should not wait


class SlowPictures(Exception):
    """A file names large pictures, and `deferring_slow_pictures` is in force."""

    def __init__(self, pictures: list[tuple[Path, PictureLimits]]) -> None:
        self.pictures = pictures

    def read(self) -> None:
        """Read the pictures into the cache, so that the next try at the file is quick."""
        for path, limits in self.pictures:
            _read_once.add((path, stamp_of(path)))
            with suppress(Refusal):  # the next try gives the reason, with its place in the file
                read_picture(path, limits)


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


def read_with_pictures(path: Path, picture_user: Path) -> TomlTable:
    """The tables of a TOML file, with each picture that it names read in.

    It raises `NeedsPermission` for the pictures that the file `picture_user` may not use.
    """
    outside: dict[str, OutsidePicture] = {}
    slow: list[tuple[Path, PictureLimits]] = []

    def read(value: str, limits: PictureLimits) -> object:
        embedded = value.startswith(DATA_URL_PREFIX)
        file = path if embedded else _named_file(path, value)
        if not may_use(picture_user, source := real_path(file)):
            preview = partial(embedded_picture, value) if embedded else partial(read_picture, file)
            outside[value] = OutsidePicture(source, partial(preview, TOKEN))
        elif not embedded and _deferring.get() == picture_user and _is_slow(file):
            slow.append((file, limits))
        elif not embedded:
            return read_picture(file, limits)
        return value

    data = read_toml(path)
    with Where(str(path)).at(PICTURE_KEY).prefix_refusals():
        tables = dict(_map_pictures(data, read))
        if outside:
            raise NeedsPermission(picture_user, list(outside.values()))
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

    def keep_name(value: str, limits: PictureLimits) -> None:
        with suppress(Refusal):
            if may_use(path, real_path(file := _named_file(path, value))):
                names[read_picture(file, limits)] = value

    def name(url: str, limits: PictureLimits) -> str:
        picture = picture_from(url, limits, Where(str(path)))
        if picture not in names:
            stem = sha256(picture.content).hexdigest()[:12]
            names[picture] = f"{PICTURES_FOLDER}/{stem}.{picture.format}"
            files[path.parent / names[picture]] = picture.content
        return names[picture]

    _map_pictures(earlier, keep_name)
    return _map_pictures(data, name), files


def _map_pictures(
    data: Any,
    change: Callable[[str, PictureLimits], object],
    limits: PictureLimits = UNDERLAY,
    depth: int = 0,
) -> Any:
    """A copy of some tables with each picture changed. No picture is nested 10 deep."""
    if isinstance(data, list) and data and isinstance(data[0], Mapping) and depth < 10:
        return [_map_pictures(each, change, limits, depth + 1) for each in data]
    if not (isinstance(data, Mapping) and depth < 10):
        return data
    return {
        key: change(value, limits)
        if key == PICTURE_KEY and isinstance(value, str)
        else _map_pictures(
            value, change, TOKEN if key in ("figures", "types") else limits, depth + 1
        )
        for key, value in data.items()
    }


def _named_file(file: Path, name: str) -> Path:
    """The picture file that a TOML file names."""
    path = file.parent / name.replace("\\", "/")
    if path.suffix.lower() not in SUFFIXES or len(name) > 250 or not name.isprintable():
        raise Refusal(f"should name a PNG, JPEG, HEIC, WebP or SVG file, not {quoted(name)}")
    check_exists(path)
    return path


def _is_slow(path: Path) -> bool:
    return (path, stamp_of(path)) not in _read_once and pixel_count(path) > _SLOW_PIXELS
