"""A player's picture, lying on the table. Only the part in view is ever scaled."""

import math
from dataclasses import replace
from io import BytesIO

import shapely
from pygame import SRCALPHA, Rect, Surface, image, transform

from skirmish.geometry.map import Map, Underlay
from skirmish.geometry.picture import Picture
from skirmish.geometry.region import shape_of
from skirmish.geometry.terrain_kinds import KINDS, Trait
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import GOLD, IVORY, Color
from skirmish.ui.art.regions import paint_shape
from skirmish.ui.art.view import View

_TINTS: dict[Trait, Color] = {
    "solid": (40, 40, 48),
    "cover": (60, 150, 70),
    "slow": (60, 130, 190),
    "high": GOLD,
}


def paint_underlay(surface: Surface, underlay: Underlay, view: View) -> None:
    """Paint the picture, stretched over its bounds. The view must not be turned."""
    whole = view.pixels(underlay.bounds)
    if not (shown := whole.clip(surface.get_rect())):
        return
    picture = underlay.picture
    halvings = math.log2(min(picture.width / whole.width, picture.height / whole.height))
    source = _halved(picture, max(0, int(halvings)))
    across, down = whole.width / source.width, whole.height / source.height
    x, y = shown.left - whole.left, shown.top - whole.top
    part = Rect(x / across, y / down, shown.width / across + 1, shown.height / down + 1)
    if part := part.inflate(2, 2).clip(source.get_rect()):
        size = (math.ceil(part.width * across), math.ceil(part.height * down))
        place = (whole.left + round(part.left * across), whole.top + round(part.top * down))
        surface.blit(transform.smoothscale(source.subsurface(part), size), place)


def paint_tinted_areas(surface: Surface, table_map: Map, view: View) -> None:
    """Paint each area as a faint tint, over a picture that shows the terrain itself."""
    seen = shapely.box(*view.inches(surface.get_rect()))
    for area in table_map.areas:
        if area.kind == "door":  # the picture cannot show whether it is open, so this must
            shape = shape_of(replace(area, thickness=max(area.thickness, KINDS["door"].thickness)))
            if shape.intersects(seen):
                paint_shape(surface, view, shape, GOLD, 30 if area.open else 230, 1)
        elif (shape := shape_of(area)).intersects(seen):
            color = next((tint for trait, tint in _TINTS.items() if area.has(trait)), IVORY)
            paint_shape(surface, view, shape, color, 60, 1)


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
