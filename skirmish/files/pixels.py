"""Decoding, cleaning, cropping and encoding pictures. `pictures` is the door to this."""

import warnings
from io import BytesIO
from xml.etree import ElementTree

from PIL import Image, ImageOps, UnidentifiedImageError

from skirmish.engine.answers import Refusal
from skirmish.table.picture import Picture

MOST_PIXELS = 50_000_000
_TOO_LARGE = f"the picture is over the limit of {MOST_PIXELS // 10**6} megapixels"
_ENDINGS = {"PNG": b"IEND\xaeB`\x82", "JPEG": b"\xff\xd9"}


def cleaned(content: bytes, pixels: int, size: int) -> Picture:
    """A picture that is clean already keeps its very bytes, so rereading it never wears it."""
    try:
        image = _opened(content)
        small = max(image.size) <= pixels and len(content) <= size
        width, height = (max(1, side * pixels // max(image.size)) for side in image.size)
        image.draft(None, (width, height))  # a JPEG can skip the detail that would be lost
        image.load()
        if small and _is_bare(image, content):
            return Picture(content, *image.size)
        if image.mode in ("RGB", "L") and "transparency" not in image.info:
            image.thumbnail((pixels, pixels), Image.Resampling.LANCZOS)  # before any copy is made
        ImageOps.exif_transpose(image, in_place=True)
        return _encoded(_colored(image), pixels, size)
    except UnidentifiedImageError as error:
        raise Refusal("this is not a PNG, JPEG, WebP or SVG picture") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refusal(f"the picture is damaged: {error}") from error


def cropped(
    picture: Picture, box: tuple[float, float, float, float], turns: int, pixels: int, size: int
) -> Picture:
    image = _colored(_opened(picture.content)).rotate(-90 * turns, expand=True)
    return _encoded(image.crop(box), pixels, size)


def drawn(svg: bytes, pixels: int) -> bytes:
    """An SVG drawing as a PNG. It cannot bring in other files from this computer."""
    import resvg_py  # 1 MB that a photo does without

    try:
        root = ElementTree.fromstring(svg)
        for element in root.iter():
            for key, value in element.items():
                if key.endswith("href") and not value.startswith(("#", "data:")):
                    del element.attrib[key]
        wordless = not any(element.tag.endswith("text") for element in root.iter())
        text = ElementTree.tostring(root, encoding="unicode")
        return resvg_py.svg_to_bytes(
            text, width=pixels, height=pixels, dpi=96, skip_system_fonts=wordless
        )
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise Refusal(f"this is not a sound SVG drawing: {error}") from error


def _opened(content: bytes) -> Image.Image:
    """Only its header is read, so one that is too large is refused at once."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(content), formats=("PNG", "JPEG", "WEBP"))
    except Image.DecompressionBombError as error:
        raise Refusal(_TOO_LARGE) from error
    if image.width * image.height > MOST_PIXELS:
        raise Refusal(f"at {image.width} by {image.height}, {_TOO_LARGE}")
    return image


def _is_bare(image: Image.Image, content: bytes) -> bool:
    """Whether it holds nothing but pixels."""
    ending = _ENDINGS.get(image.format or "")
    return (
        image.mode in ("RGB", "RGBA")
        and ending is not None
        and content.find(ending) == len(content) - len(ending)
        and all(str(key).startswith("jfif") for key in image.info)
        and len(getattr(image, "applist", ())) <= 1
        and not getattr(image, "private_chunks", ())
    )


def _colored(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of gray would be clipped to white
        image = image.point(lambda value: value / 256)
    return image.convert("RGBA")


def _encoded(image: Image.Image, pixels: int, size: int) -> Picture:
    """As a JPEG unless some of it is clear, and made smaller until it fits."""
    while True:
        image.thumbnail((pixels, pixels), Image.Resampling.LANCZOS)
        image.info, file = {}, BytesIO()
        if image.getchannel("A").histogram()[255] == image.width * image.height:
            image.convert("RGB").save(file, "JPEG", quality=85)
        else:
            image.save(file, "PNG")
        if file.tell() <= size:
            return Picture(file.getvalue(), *image.size)
        pixels = int(max(image.size) * min(0.9, (size / file.tell()) ** 0.5))
