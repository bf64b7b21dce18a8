"""Tokens to cut out, each exactly as wide as its base."""

from skirmish.games import game_named
from skirmish.reports.printing.paper import BLACK, GRAY, MARGIN, WHITE, Sheet
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile

_GAP, _LABEL, _FOOT = 0.14, 0.17, 0.45
_NARROWEST = 0.7  # so that a small base still has room for its name
_RULER = 4


def cutouts(sheet: Sheet, army: Army, side: int) -> None:
    """The largest go first, which wastes least paper."""
    square, right = game_named(army.rules).grid, sheet.w - MARGIN
    x, y, tallest = MARGIN, _page(sheet, army), 0.0
    for profile, number in sorted(_numbered(army), key=lambda each: -each[0].base):
        fits = profile.base <= right - MARGIN
        width = max(profile.base, _NARROWEST) if fits else right - MARGIN
        if x > MARGIN and x + width > right:
            x, y, tallest = MARGIN, y + tallest + _LABEL + _GAP, 0
        if y + profile.base * fits + _LABEL > sheet.h - MARGIN - _FOOT:
            y = _page(sheet, army)
        if fits:
            _cutout(sheet, x + (width - profile.base) / 2, y, profile, number, side, square)
            tallest = max(tallest, profile.base)
        excuse = "" if fits else f'Too wide for the paper, at {profile.base:g}": '
        label = excuse + profile.name
        sheet.pen(6.5, ink=GRAY)
        sheet.words(x - _GAP / 3, y + profile.base * fits + 0.03, width + _GAP / 1.5, label, "C")
        x += width + _GAP


def _numbered(army: Army) -> list[tuple[Profile, str]]:
    """Namesakes have the numbers that they have on the table."""
    figures = zip(army.profiles, army.labels, strict=True)
    return [(profile, label.removeprefix(profile.name).strip()) for profile, label in figures]


def _cutout(
    sheet: Sheet, x: float, y: float, profile: Profile, number: str, side: int, square: bool
) -> None:
    size = profile.base
    middle, mark = x + size / 2, min(0.2, size * 0.2)
    sheet.token(x, y, size, profile, side, square=square)
    sheet.set_fill_color(WHITE)
    front = [
        (middle, y + mark * 0.1),
        *((middle + mark * way, y + mark * 0.6) for way in (-0.4, 0.4)),
    ]
    sheet.polygon(front, style="F")
    if number:
        sheet.ellipse(middle - mark * 0.55, y + size - mark * 0.95, mark * 1.1, mark * 0.85, "F")
        sheet.pen(mark * 36, "bold")
        sheet.words(middle - mark, y + size - mark * 0.86, 2 * mark, number, "C")


def _page(sheet: Sheet, army: Army) -> float:
    top = sheet.head(army.name, "Tokens to cut out. The arrowhead marks each one's front.")
    y = sheet.h - MARGIN
    sheet.stroke(BLACK, 0.6)
    sheet.line(MARGIN, y, MARGIN + _RULER, y)
    for inch in range(_RULER + 1):
        sheet.line(MARGIN + inch, y, MARGIN + inch, y - 0.1)
    sheet.pen(8, ink=GRAY)
    words = f'Print at 100%. This line should measure {_RULER}".'
    sheet.words(MARGIN + _RULER + 0.15, y - 0.13, 3, words)
    return top
