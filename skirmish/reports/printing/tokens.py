"""Flat tokens to cut out, each exactly as wide as its base."""

from PIL import Image, ImageOps

from skirmish.miniatures import ArmyColors
from skirmish.reports.printing.cutting_pages import CuttingPages, printed_base
from skirmish.reports.printing.document import BLACK, GRAY, WHITE, Document
from skirmish.storage.images.portraits import draw_each, image_of, portrait_of
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile

_NOTE = "Tokens to cut out. The arrowhead marks each one's front."
_FACE_PIXELS = 300
_RIM = 0.07  # as a share of the base
# In inches.
_LABEL_HEIGHT = 0.17
_MIN_WIDTH = 0.7  # of a token's place, so that a small base still has room for its name


def write_tokens(pdf: Document, army: Army, colors: ArmyColors) -> None:
    """Add pages with a token for each figure. The largest go first, which wastes least paper."""
    pages = CuttingPages(pdf, army.name, _NOTE)
    faces = draw_each(army.profiles, lambda each: _face(each, colors))
    for profile, number in sorted(army.numbered, key=lambda each: -each[0].base):
        base = printed_base(army, profile)
        size, width = min(base.length, base.width), max(base.width, _MIN_WIDTH)
        if base.width > pages.room[0] or base.length + _LABEL_HEIGHT > pages.room[1]:
            pages.write_too_wide(profile)
            continue
        x, y = pages.place(width, base.length + _LABEL_HEIGHT)
        pdf.draw_base(x + (width - base.width) / 2, y, base, colors)
        across = size * (1 - 2 * _RIM)
        face = (x + (width - across) / 2, y + (base.length - across) / 2, across, across)
        with (pdf.rect_clip if base.shape == "rectangle" else pdf.elliptic_clip)(*face):
            pdf.image(faces[profile], *face)
        _draw_marks(pdf, x + width / 2, y, base.length, number)
        pdf.use_font(6.5, color=GRAY)
        pdf.write_line(x - 0.04, y + base.length + 0.03, width + 0.08, profile.name, "C")


def _face(profile: Profile, colors: ArmyColors) -> Image.Image:
    """The middle of a figure's photo, or else its portrait, on white."""
    if profile.picture:
        photo = image_of(profile.picture)
        face = ImageOps.fit(photo, (min(photo.size),) * 2)
    else:
        margin = 0 if profile.miniature.is_person_on_foot else _FACE_PIXELS // 10
        face = ImageOps.expand(portrait_of(profile, colors, _FACE_PIXELS, small=True), margin)
    return Image.alpha_composite(Image.new("RGBA", face.size, WHITE), face).convert("RGB")


def _draw_marks(pdf: Document, middle: float, top: float, size: float, number: str) -> None:
    """Draw the arrowhead at a token's front, and any number at its back."""
    unit = min(0.2, size * 0.2)
    pdf.set_fill_color(WHITE)
    pdf.use_stroke(BLACK, 0.4)
    wings = [(middle + unit * way, top + unit * 0.6) for way in (-0.4, 0.4)]
    pdf.polygon([(middle, top + unit * 0.1), *wings], style="DF")
    if number:
        pdf.ellipse(middle - unit * 0.55, top + size - unit * 0.95, unit * 1.1, unit * 0.85, "DF")
        pdf.use_font(unit * 36, "bold")
        pdf.write_line(middle - unit, top + size - unit * 0.86, 2 * unit, number, "C")
