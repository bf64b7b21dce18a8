"""Reading a player's picture from its own file, or from the data URL in which a save holds it.

Pillow is imported only once there is a picture, which keeps the start quick.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, NamedTuple

from skirmish.errors import Refusal
from skirmish.geometry.picture import Picture
from skirmish.storage.files.cache import depend_on, stamp_of
from skirmish.storage.files.reading import DATA_URL_PREFIX, MEGABYTE
from skirmish.storage.where import Where, quoted


class PictureLimits(NamedTuple):
    """The largest that a picture may be, since every save that uses it holds a copy."""

    pixels: int  # along the longer side
    size: int  # in bytes
    keeps_pixels: bool = False  # whether it fits in that size by losing quality first


TOKEN = PictureLimits(384, 60_000, keeps_pixels=True)
UNDERLAY = PictureLimits(4096, 3 * MEGABYTE, keeps_pixels=True)
PREVIEW = PictureLimits(240, 60_000)  # phones store a copy of about this size in a HEIC file
ORIGINAL = PictureLimits(1500, 20 * MEGABYTE)  # to crop from

SUFFIXES = (".png", ".jpg", ".jpeg", ".heic", ".heif", ".webp", ".svg")
MAX_FILE_BYTES = 200 * MEGABYTE

Box = tuple[float, float, float, float]  # left, top, right and bottom, in pixels


def read_picture(path: Path, limits: PictureLimits) -> Picture:
    """A picture file made upright and within the limits, without its place or time."""
    check_exists(path)
    return _read(path, limits, stamp_of(path))


def cropped(picture: Picture, box: Box, limits: PictureLimits, turns: int = 0) -> Picture:
    """A part of a picture, after that many quarter turns clockwise. Any excess is transparent."""
    from skirmish.storage.images import pixels

    return pixels.cropped(picture, box, turns, *limits)


def pixel_count(path: Path) -> int:
    """How many pixels a picture file has, by its header. An SVG drawing has none."""
    from skirmish.storage.images import pixels

    with _opened(path) as file:
        return 0 if path.suffix.lower() == ".svg" else pixels.pixel_count(file)


def picture_url(picture: Picture) -> str:
    return f"{DATA_URL_PREFIX}{picture.format};base64,{b64encode(picture.content).decode()}"


def picture_from(value: object, limits: PictureLimits, where: Where) -> Picture:
    """The picture in a `picture` key. A path is refused: only `read_with_pictures` follows one."""
    if isinstance(value, Picture):
        return value
    if not (isinstance(value, str) and value.startswith(DATA_URL_PREFIX)):
        raise where.refusal(f"should be a picture, not {quoted(value)}")
    with where.prefix_refusals():
        return embedded_picture(value, limits)


def check_exists(path: Path) -> None:
    depend_on(path)
    if not path.is_file():
        raise Where(str(path)).refusal("there is no such picture")


@lru_cache(maxsize=64)
def _read(path: Path, limits: PictureLimits, stamp: object) -> Picture:
    """A cleaned picture. The file's stamp is part of the cache's key."""
    from skirmish.storage.images import pixels

    with _opened(path) as file:
        if path.suffix.lower() == ".svg":
            return pixels.cleaned(BytesIO(pixels.svg_to_png(file.read(), limits.pixels)), *limits)
        return pixels.cleaned(file, *limits)


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    """Open a picture's file. It is not read whole, since it may be very large."""
    with Where(str(path)).prefix_refusals():
        try:
            if path.stat().st_size > MAX_FILE_BYTES:
                raise Refusal(f"the file is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB")
            with path.open("rb") as file:
                yield file
        except OSError as error:
            raise Refusal(f"cannot be read: {error.strerror}") from error


@lru_cache(maxsize=64)
def embedded_picture(url: str, limits: PictureLimits) -> Picture:
    from skirmish.storage.images import pixels

    try:
        content = b64decode(url.partition(",")[2])
    except ValueError as error:
        raise Refusal("the picture is damaged") from error
    return pixels.cleaned(BytesIO(content), *limits)
