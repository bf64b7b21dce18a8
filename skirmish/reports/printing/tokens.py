"""Tokens to cut out, each exactly as wide as its base."""

from skirmish.games import game_named
from skirmish.reports.printing.document import BLACK, GRAY, MARGIN, WHITE, Document
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile

# All in inches.
_GAP, _LABEL_HEIGHT, _FOOTER_HEIGHT = 0.14, 0.17, 0.45
_MIN_WIDTH = 0.7  # of a token's place, so that a small base still has room for its name
_RULER = 4


def write_tokens(pdf: Document, army: Army, side: int) -> None:
    """Add pages with a token for each figure. The largest go first, which wastes least paper."""
    square, right = game_named(army.rules).grid, pdf.w - MARGIN
    x, y, tallest = MARGIN, _start_page(pdf, army), 0.0
    figures = zip(army.profiles, army.labels, strict=True)
    for profile, label in sorted(figures, key=lambda each: -each[0].base):
        fits = profile.base <= right - MARGIN
        width, height = (
            (max(profile.base, _MIN_WIDTH), profile.base) if fits else (pdf.w - 2 * MARGIN, 0)
        )
        if x > MARGIN and x + width > right:
            x, y, tallest = MARGIN, y + tallest + _LABEL_HEIGHT + _GAP, 0
        if y + height + _LABEL_HEIGHT > pdf.h - MARGIN - _FOOTER_HEIGHT:
            y = _start_page(pdf, army)
        if fits:
            number = label.removeprefix(profile.name).strip()  # as on the table
            _draw_token(pdf, x + (width - height) / 2, y, profile, number, side, square)
        warning = "" if fits else f'Too wide for the paper, at {profile.base:g}": '
        pdf.use_font(6.5, color=GRAY)
        pdf.write_line(
            x - _GAP / 3, y + height + 0.03, width + _GAP / 1.5, warning + profile.name, "C"
        )
        x, tallest = x + width + _GAP, max(tallest, height)


def _draw_token(
    pdf: Document, x: float, y: float, profile: Profile, number: str, side: int, square: bool
) -> None:
    size = profile.base
    middle, unit = x + size / 2, min(0.2, size * 0.2)
    pdf.draw_token(x, y, size, profile, side, square=square)
    pdf.set_fill_color(WHITE)
    wings = [(middle + unit * way, y + unit * 0.6) for way in (-0.4, 0.4)]
    pdf.polygon([(middle, y + unit * 0.1), *wings], style="F")  # the arrowhead at its front
    if number:
        pdf.ellipse(middle - unit * 0.55, y + size - unit * 0.95, unit * 1.1, unit * 0.85, "F")
        pdf.use_font(unit * 36, "bold")
        pdf.write_line(middle - unit, y + size - unit * 0.86, 2 * unit, number, "C")


def _start_page(pdf: Document, army: Army) -> float:
    """Begin a page that has a ruler at its foot, and return the top of the space for tokens."""
    top = pdf.start_page(army.name, "Tokens to cut out. The arrowhead marks each one's front.")
    y = pdf.h - MARGIN
    pdf.use_stroke(BLACK, 0.6)
    pdf.line(MARGIN, y, MARGIN + _RULER, y)
    for inch in range(_RULER + 1):
        pdf.line(MARGIN + inch, y, MARGIN + inch, y - 0.1)
    pdf.use_font(8, color=GRAY)
    words = f'Print at 100%. This line should measure {_RULER}".'
    pdf.write_line(MARGIN + _RULER + 0.15, y - 0.13, 3, words)
    return top
