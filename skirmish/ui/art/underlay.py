"""A player's picture, lying on the table. Only the part in view is ever scaled."""

import math
from io import BytesIO

from pygame import SRCALPHA, Rect, Surface, image, transform

from skirmish.geometry.map import Underlay
from skirmish.geometry.picture import Picture
from skirmish.ui.art.cache import cached
from skirmish.ui.art.view import View, overlap


def paint_underlay(surface: Surface, underlay: Underlay, view: View) -> None:
    seen = overlap(underlay.bounds, view.inches(surface.get_clip()))
    if not seen:
        return
    halvings = math.log2(underlay.picture.width / (underlay.width * view.scale))
    source = _halved(underlay.picture, max(0, int(halvings)))
    (x, y), pixels_an_inch = underlay.at, source.width / underlay.width
    within = View(pixels_an_inch, (-x * pixels_an_inch, -y * pixels_an_inch))
    part: Rect = within.pixels(seen).inflate(2, 2).clip(source.get_rect())
    if part and (place := view.pixels(within.inches(part))):
        surface.blit(transform.smoothscale(source.subsurface(part), place.size), place)


@cached(megabytes=24)
def _halved(picture: Picture, times: int) -> Surface:
    """A picture whose size has been halved `times` times."""
    from PIL import Image  # it can decode a JPEG at reduced size, but is slow to import

    size = (max(1, picture.width >> times), max(1, picture.height >> times))
    source = Image.open(BytesIO(picture.content))
    source.draft(None, size)
    decoded = image.frombuffer(
        source.tobytes(), source.size, "RGB" if source.mode == "RGB" else "RGBA"
    )
    smaller = decoded if decoded.size == size else transform.smoothscale(decoded, size)
    return smaller if smaller.get_flags() & SRCALPHA else smaller.convert(Surface((1, 1), depth=32))
