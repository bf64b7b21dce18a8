"""Finding the part of a player's photo that stands on a base, on the table and on paper."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from skirmish.geometry.picture import Picture
from skirmish.storage.images.portraits import image_of

_MASK_SIZE = 96  # pixels; a photo's backdrop is found in a copy of this size
_BACKDROP_TOLERANCE = 34  # the most that a channel differs from the backdrop's


@lru_cache(maxsize=4)
def subject_of(photo: Picture) -> Image.Image:
    """A photo without its clear parts or its plain backdrop, or else cut to an arch.

    A photo that has a clear margin all round was cropped wide on purpose, and keeps its corners.
    """
    whole = image_of(photo)
    image = whole.crop(whole.getbbox())
    has_margin = image.width < whole.width and image.height < whole.height
    if np.mean(np.asarray(image.getchannel("A")) < 128) < 0.05:
        image.putalpha(_without_backdrop(image) or (255 if has_margin else _arch(image.size)))
    return image.crop(image.getbbox())


def _without_backdrop(image: Image.Image) -> Image.Image | None:
    """A mask of what stands before a plain backdrop, or None if the photo has no such backdrop."""
    pixels = np.asarray(image.convert("RGB").resize((_MASK_SIZE, _MASK_SIZE)), int)
    edge = np.concatenate(
        [pixels[0], pixels[:, 0], pixels[:, -1]]
    )  # the subject may stand on the fourth
    backdrop = np.median(edge, axis=0)
    if np.mean(np.abs(edge - backdrop).max(1) < _BACKDROP_TOLERANCE) < 0.9:
        return None
    differs = np.abs(pixels - backdrop).max(2) >= _BACKDROP_TOLERANCE
    mask = Image.fromarray(np.pad(differs, 1).astype(np.uint8) * 255).copy()
    mask = mask.filter(ImageFilter.MedianFilter(3))
    ImageDraw.floodfill(mask, (0, 0), 1)  # a part of the subject may have the backdrop's color
    inside = np.asarray(mask)[1:-1, 1:-1] != 1
    if inside.mean() < 0.08:
        return None
    return Image.fromarray(inside.astype(np.uint8) * 255).resize(image.size)


def _arch(size: tuple[int, int]) -> Image.Image:
    """A mask of the middle of a photo, upright and with a round top."""
    width, height = size
    half = min(width, height * 0.8) / 2
    mask = Image.new("L", size)
    box = (width / 2 - half, 0, width / 2 + half, height + 2 * half)
    ImageDraw.Draw(mask).rounded_rectangle(box, half, fill=255)
    return mask
