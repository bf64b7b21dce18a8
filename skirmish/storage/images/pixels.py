"""Decoding, cleaning, cropping and encoding pictures. Other modules use it through `pictures`."""

import math
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import SEEK_END, BytesIO
from typing import BinaryIO
from xml.etree import ElementTree

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import open_heif, register_heif_opener

from skirmish.errors import Refusal
from skirmish.geometry.picture import Picture

MAX_PIXELS = 120_000_000
_TOO_LARGE = f"the picture is over the limit of {MAX_PIXELS // 10**6} megapixels"
_ENDINGS = {"PNG": b"IEND\xaeB`\x82", "JPEG": b"\xff\xd9"}
_QUALITIES = (85, 70, 50, 25)
_MAX_PNG_SIDE = 2048  # pixels along a side; a larger one is slow to encode, and seldom fits
_STRIP = 384  # rows of a large picture that are reduced at a time
# An SVG may refer to a part of itself, or embed a picture. Anything else could be read as a path.
_INNER_REFERENCE = re.compile(r"#[^/\\]*$|data:[\w/+;=.-]*,")

_Rows = Callable[[int, int], Image.Image]  # gives the strip of a picture between two rows

register_heif_opener(depth_images=False, aux_images=False)


def cleaned(file: BinaryIO, pixels: int, size: int, keeps_pixels: bool) -> Picture:
    """A picture file made upright, free of metadata, and within the limits of a `PictureLimits`.

    A picture that is clean already keeps its very bytes, so rereading it never degrades it.
    """
    length = file.seek(0, SEEK_END)
    with _refusing():
        image = _opened(file)
        if max(image.size) <= pixels and length <= size:
            file.seek(0)
            content = file.read()
            if _has_only_pixels(image, content) or (
                keeps_pixels and _is_clean_webp(image, content)
            ):
                picture = Picture(content, *image.size)
                image.draft(None, (1, 1))
                image.load()  # only to find damage
                return picture
        wanted = _fitted_size(image, pixels)
        drafted = image.draft(None, wanted)  # a JPEG skips detail, and a HEIC may hold a small copy
        rows = _heif_rows(file) if image.format == "HEIF" and not drafted else _rows(image)
        reduced = _reduced(image, rows, wanted)
        reduced.info = {"exif": image.getexif().tobytes()}
        profile = image.info.get("icc_profile")
        del image, rows  # to free the large picture before any copy is made
        ImageOps.exif_transpose(reduced, in_place=True)
        if profile:
            _convert_to_srgb(reduced, profile)
        return _encoded(reduced, pixels, size, keeps_pixels)


def pixel_count(file: BinaryIO) -> int:
    """How many pixels a picture file has, by its header."""
    with _refusing():
        return math.prod(_opened(file).size)


def cropped(
    picture: Picture,
    box: tuple[float, float, float, float],
    turns: int,
    pixels: int,
    size: int,
    keeps_pixels: bool,
) -> Picture:
    image = _opened(BytesIO(picture.content)).convert("RGBA").rotate(-90 * turns, expand=True)
    return _encoded(image.crop(box), pixels, size, keeps_pixels)


def svg_to_png(svg: bytes, pixels: int) -> bytes:
    """An SVG drawing as a PNG. It cannot bring in other files from this computer."""
    import resvg_py  # 1 MB that a photo does without

    try:
        root = ElementTree.fromstring(svg)
        for element in root.iter():
            for key, value in element.items():
                if key.endswith("href") and not _INNER_REFERENCE.match(value):
                    del element.attrib[key]
        has_no_text = not any(element.tag.endswith("text") for element in root.iter())
        text = ElementTree.tostring(root, encoding="unicode")
        return resvg_py.svg_to_bytes(
            text, width=pixels, height=pixels, dpi=96, skip_system_fonts=has_no_text
        )
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise Refusal(f"this is not a sound SVG drawing: {error}") from error


@contextmanager
def _refusing() -> Iterator[None]:
    """Turn the errors of the decoders into refusals."""
    try:
        yield
    except UnidentifiedImageError as error:
        raise Refusal("this is not a PNG, JPEG, HEIC, WebP or SVG picture") from error
    except Image.DecompressionBombError as error:
        raise Refusal(_TOO_LARGE) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Refusal(f"the picture is damaged: {error}".strip()) from error


def _opened(file: BinaryIO) -> Image.Image:
    """A picture of which only the header is read, so one that is too large is refused at once."""
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(file, formats=("PNG", "JPEG", "WEBP", "HEIF"))
    if image.width * image.height > MAX_PIXELS:
        raise Refusal(f"at {image.width} by {image.height}, {_TOO_LARGE}")
    return image


def _has_only_pixels(image: Image.Image, content: bytes) -> bool:
    """Whether a picture is a PNG or a JPEG that holds nothing but pixels."""
    ending = _ENDINGS.get(image.format or "")
    if not (image.mode in ("RGB", "RGBA") and ending):
        return False
    if image.format == "PNG":
        image.load()  # its notes may follow its pixels
    return (
        content.find(ending) == len(content) - len(ending)
        and all(str(key).startswith("jfif") for key in image.info)
        and len(getattr(image, "applist", ())) <= 1
        and not getattr(image, "private_chunks", ())
    )


def _is_clean_webp(image: Image.Image, content: bytes) -> bool:
    """Whether a picture is a WebP that has only the three chunks that `_encodings` writes."""
    at = 12
    for chunk in (b"VP8X", b"ALPH", b"VP8 "):
        if image.format != "WEBP" or content[at : at + 4] != chunk:
            return False
        length = int.from_bytes(content[at + 4 : at + 8], "little")
        at += 8 + length + length % 2
    return at == len(content)


def _fitted_size(image: Image.Image, pixels: int) -> tuple[int, int]:
    """The size of a picture once its longer side has at most that many pixels."""
    scale = min(1, pixels / max(image.size))
    return max(1, round(image.width * scale)), max(1, round(image.height * scale))


def _rows(image: Image.Image) -> _Rows:
    image.load()
    return lambda top, bottom: image.crop((0, top, image.width, bottom))


def _heif_rows(file: BinaryIO) -> _Rows:
    """The rows of a HEIC picture, straight from its decoder. Pillow would copy them all first."""
    heif = open_heif(file, remove_stride=False)
    data, mode, stride, width = heif.data, heif.mode, heif.stride, heif.size[0]
    return lambda top, bottom: Image.frombuffer(
        mode, (width, bottom - top), data[top * stride :], "raw", mode, stride, 1
    )


def _reduced(image: Image.Image, rows: _Rows, size: tuple[int, int]) -> Image.Image:
    """A copy in RGB or RGBA at that size. It is made in strips, which need little memory."""
    reduced = Image.new("RGBA" if image.has_transparency_data else "RGB", size)
    step = image.height / reduced.height
    margin = math.ceil(2 * step)  # the rows beyond a strip that the filter looks at
    height = math.ceil(_STRIP / step)
    for row in range(0, reduced.height, height):
        end = min(row + height, reduced.height)
        top = max(0, int(row * step) - margin)
        strip = rows(top, min(image.height, int(end * step) + margin))
        if strip.mode.startswith("I"):  # 16 bits of gray would be clipped to white
            strip = strip.point(lambda value: value / 256)
        box = (0, row * step - top, image.width, min(end * step - top, strip.height))
        strip = strip if strip.mode == reduced.mode else strip.convert(reduced.mode)
        strip = strip.resize((reduced.width, end - row), Image.Resampling.BICUBIC, box, 1)
        reduced.paste(strip, (0, row))
    return reduced


def _convert_to_srgb(image: Image.Image, profile: bytes) -> None:
    """Phones use a wider range of colors, which would look dull once its profile was removed."""
    with suppress(ImageCms.PyCMSError, OSError):  # a profile that is damaged, or not for RGB
        source = ImageCms.ImageCmsProfile(BytesIO(profile))
        if "sRGB" not in ImageCms.getProfileDescription(source):
            ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB"), inPlace=True)


def _encoded(image: Image.Image, pixels: int, size: int, keeps_pixels: bool) -> Picture:
    """A picture in its best encoding that fits in `size` bytes. If none does, it is reduced."""
    if image.mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255):
        image = image.convert("RGB")
    while True:
        image.thumbnail((pixels, pixels), Image.Resampling.LANCZOS)
        image.info = {}
        for content in _encodings(image, keeps_pixels):
            if len(content) <= size:
                return Picture(content, *image.size)
        pixels = int(max(image.size) * min(0.9, (size / len(content)) ** 0.5))


def _encodings(image: Image.Image, keeps_pixels: bool) -> Iterator[bytes]:
    """A picture's encodings, the best first. Only a `keeps_pixels` one has more than one."""

    def saved(format: str, **options: int) -> bytes:
        image.save(file := BytesIO(), format, **options)
        return file.getvalue()

    if image.mode == "RGB":
        yield from (
            saved("JPEG", quality=each) for each in _QUALITIES[: None if keeps_pixels else 1]
        )
        return
    if max(image.size) <= _MAX_PNG_SIDE:
        yield saved("PNG")
    if keeps_pixels:
        yield from (saved("WEBP", quality=each, method=0) for each in _QUALITIES)
