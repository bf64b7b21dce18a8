"""A player's photo as a card cut-out that stands on a base."""

import numpy as np
from PIL import Image, ImageFilter

from skirmish.geometry.picture import Picture as Photo
from skirmish.miniatures.render.picture import Picture
from skirmish.storage.images.cutouts import subject_of
from skirmish.ui.art.palette import INK, IVORY

_ROOM = (0.92, 1.12)  # the width and height that a cut-out may take, in bases
_BORDER = 0.035  # in bases


def cutout(photo: Photo, size: int, *, fallen: bool) -> Picture:
    """A cut-out for a base that is `size` pixels across, with a white border and a shadow."""
    subject = subject_of(photo)
    scale = size * min(_ROOM[0] / subject.width, _ROOM[1] / subject.height)
    fitted = subject.resize(
        (max(1, round(subject.width * scale)), max(1, round(subject.height * scale)))
    )
    border = max(0.7, size * _BORDER)
    card = Image.new("RGBA", (2 * size + 8, 2 * size + 8))
    foot = (round(size * 0.7) + 4, round(size * 1.5) + 4)
    card.paste(fitted, (foot[0] - fitted.width // 2, foot[1] - fitted.height))
    card = _outlined(_outlined(card, IVORY, border), INK, border / 2)
    if fallen:
        middle = (foot[0], foot[1] - fitted.height // 2)
        lying = card.rotate(68, Image.Resampling.BICUBIC, center=middle)
        image, origin = (
            lying.resize((card.width, card.height * 3 // 4)),
            (middle[0], middle[1] * 3 // 4),
        )
    else:
        image = Image.alpha_composite(_shadow(card, foot[1], border), card)
        origin = (foot[0], foot[1] - round(size * 0.06))
    box = image.getbbox() or (0, 0, 1, 1)
    return Picture(np.asarray(image.crop(box)), (origin[0] - box[0], origin[1] - box[1]))


def _outlined(image: Image.Image, color: tuple[int, int, int], width: float) -> Image.Image:
    spread = image.getchannel("A").filter(ImageFilter.GaussianBlur(width * 0.7))
    outline = Image.new("RGBA", image.size, color)
    outline.putalpha(spread.point(lambda alpha: min(255, max(0, 8 * (alpha - 8)))))
    return Image.alpha_composite(outline, image)


def _shadow(card: Image.Image, ground: int, blur: float) -> Image.Image:
    """The card's shadow, which falls up and to the right from the row on which it stands."""
    flatten, lean = 3.2, 2.0
    mapping = (1, lean, -lean * ground, 0, flatten, (1 - flatten) * ground)
    mask = card.getchannel("A").transform(card.size, Image.Transform.AFFINE, mapping)
    shadow = Image.new("RGBA", card.size, INK)
    shadow.putalpha(mask.filter(ImageFilter.GaussianBlur(blur)).point(lambda alpha: alpha // 3))
    return shadow
