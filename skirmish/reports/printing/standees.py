"""Paper standees: a figure's front and back, which fold to stand on a base of its true size.

From the top of the page down, a standee is half of its base, its back upside down, a fold, its
front, and the other half of its base.
"""

from typing import NamedTuple

from PIL import Image, ImageOps

from skirmish.miniatures import ArmyColors
from skirmish.miniatures.colors import lightness
from skirmish.miniatures.drawing import standee
from skirmish.reports.printing.cutting_pages import CuttingPages, printed_base
from skirmish.reports.printing.document import BLACK, GRAY, WHITE, Document
from skirmish.storage.images.cutouts import subject_of
from skirmish.storage.images.portraits import draw_each
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile

_NOTE = (
    "Cut on the solid lines. Fold at the top and glue the sides back to back, "
    "then fold the base's halves out flat."
)
_DOTS_PER_INCH = 300
_MOST_DOTS = 600  # across a base, since the time to draw a figure grows with their square
_PHOTO_ROOM = (0.94, 1.4)  # the width and height that a photo may take, in bases
# In inches.
_BORDER = 0.04  # between a figure and the edge of its side
_LEAST_HEIGHT = 0.6  # of a figure that has been made smaller to fit the page


class _Sides(NamedTuple):
    """A figure's two pictures, each with the middle of the base at the middle of its foot."""

    front: Image.Image
    back: Image.Image
    width: float  # in inches
    height: float


class Standees:
    """Writes a standee for each figure of an army."""

    def __init__(self, pdf: Document, army: Army, colors: ArmyColors) -> None:
        self._pdf, self._army, self._colors = pdf, army, colors

    def write(self) -> None:
        """Add the pages. The tallest standees go first, which wastes least paper."""
        pdf, army = self._pdf, self._army
        pages = CuttingPages(pdf, army.name, _NOTE)
        sides = draw_each(army.profiles, lambda each: _sides(each, self._colors, pages.room))
        heights = {
            each: each.base + 2 * (own.height + _BORDER) if own else 0
            for each, own in sides.items()
        }
        for profile, number in sorted(army.numbered, key=lambda each: -heights[each[0]]):
            if not (own := sides[profile]):
                pages.write_too_wide(profile)
                continue
            across = profile.make_base().width
            width = max(across, own.width + 2 * _BORDER)
            left, top = pages.place(width, heights[profile])
            x, fold = left + width / 2, top + heights[profile] / 2
            ground = fold + _BORDER + own.height
            for degrees, picture in ((0, own.front), (180, own.back)):
                with pdf.rotation(degrees, x, fold):
                    pdf.image(picture, x - own.width / 2, fold + _BORDER, own.width, own.height)
                    self._draw_half_base(x, ground, profile, number)
                    pdf.use_stroke(GRAY, 0.4)
                    for way in (-0.5, 0.5):
                        edge, base_edge = x + way * width, x + way * across
                        pdf.polyline([(edge, fold), (edge, ground), (base_edge, ground)])
            self._draw_fold(x, fold, width)

    def _draw_half_base(self, x: float, y: float, profile: Profile, number: str) -> None:
        """Draw the half of a base that lies below its center, with its figure's name and number."""
        pdf, colors, outline = self._pdf, self._colors, printed_base(self._army, profile)
        base, half = outline.width, outline.length / 2
        # Without a context of its own, the library would think that the colors outlast the clip.
        with pdf.local_context(), pdf.rect_clip(x - base / 2, y, base, half):
            pdf.draw_base(x - base / 2, y - half, outline, colors)
        self._draw_fold(x, y, base)
        unit, ink = min(base, 2 * half, 1.5), WHITE if lightness(colors.army) < 140 else BLACK
        pdf.use_font(unit * 6.5, "bold", ink)
        pdf.write_line(x - base * 0.44, y + unit * 0.04, base * 0.88, profile.name, "C")
        pdf.use_font(unit * 14, "bold", ink)
        pdf.write_line(x - base * 0.3, y + unit * 0.17, base * 0.6, number, "C")

    def _draw_fold(self, x: float, y: float, length: float) -> None:
        """Draw a dashed line across, with its middle at `x` and `y`."""
        with self._pdf.local_context(dash_pattern={"dash": 0.04, "gap": 0.03}):
            self._pdf.use_stroke(GRAY, 0.5)
            self._pdf.line(x - length / 2, y, x + length / 2, y)


def _sides(profile: Profile, colors: ArmyColors, room: tuple[float, float]) -> _Sides | None:
    """A figure's pictures, made smaller to fit the page, or None if its base is too large."""
    widest, tallest = room[0] - 2 * _BORDER, (room[1] - profile.base) / 2 - _BORDER
    if profile.make_base().width > room[0] or tallest < _LEAST_HEIGHT:
        return None
    if profile.picture:
        front = subject_of(profile.picture)
        back = ImageOps.mirror(front)
        inches = profile.base * min(_PHOTO_ROOM[0] / front.width, _PHOTO_ROOM[1] / front.height)
    else:
        inches = max(1 / _DOTS_PER_INCH, profile.base / _MOST_DOTS)
        front, back = standee(
            profile.miniature, colors, pixels_per_inch=1 / inches, base=profile.facts.base
        )
    inches = min(inches, widest / front.width, tallest / front.height)  # for each pixel
    return _Sides(front, back, front.width * inches, front.height * inches)
