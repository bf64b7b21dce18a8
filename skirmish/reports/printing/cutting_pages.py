"""Pages of things to cut out, in rows, with a ruler at the foot by which to check the scale."""

from skirmish.games import ruleset_named
from skirmish.geometry.bases import Base
from skirmish.reports.printing.document import BLACK, GRAY, MARGIN, Document
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile

# All in inches.
_GAP, _FOOTER_HEIGHT, _NOTE_HEIGHT = 0.14, 0.3, 0.17
_RULER = 4


def printed_base(army: Army, profile: Profile) -> Base:
    """The base that a figure is printed on. On a grid it is a square."""
    square = Base(profile.base, profile.base, "rectangle")
    return square if ruleset_named(army.rules).grid else profile.make_base()


class CuttingPages:
    def __init__(self, pdf: Document, title: str, note: str) -> None:
        self._pdf, self._title, self._note = pdf, title, note
        self._x, self._y, self._row_height = MARGIN, self._start_page(), 0.0
        self._right, self._bottom = pdf.w - MARGIN, pdf.h - MARGIN - _FOOTER_HEIGHT
        self.room = (self._right - MARGIN, self._bottom - self._y)  # on an empty page

    def place(self, width: float, height: float) -> tuple[float, float]:
        """The top left corner of the next free place of that size, on a new page if need be."""
        if self._x > MARGIN and self._x + width > self._right:
            self._x, self._y, self._row_height = MARGIN, self._y + self._row_height + _GAP, 0
        if self._y + height > self._bottom + 1e-6:
            self._x, self._y, self._row_height = MARGIN, self._start_page(), 0
        corner = self._x, self._y
        self._x, self._row_height = self._x + width + _GAP, max(self._row_height, height)
        return corner

    def write_too_wide(self, profile: Profile) -> None:
        """Write a note in place of a figure whose base does not fit on a page."""
        x, y = self.place(self.room[0], _NOTE_HEIGHT)
        self._pdf.use_font(6.5, color=GRAY)
        words = f'Too wide for the paper, at {profile.base:g}": {profile.name}'
        self._pdf.write_line(x, y, self.room[0], words, "C")

    def _start_page(self) -> float:
        """Begin a page, and return the top of its free space."""
        pdf = self._pdf
        top, y = pdf.start_page(self._title, self._note), pdf.h - MARGIN
        pdf.use_stroke(BLACK, 0.6)
        pdf.line(MARGIN, y, MARGIN + _RULER, y)
        for inch in range(_RULER + 1):
            pdf.line(MARGIN + inch, y, MARGIN + inch, y - 0.1)
        pdf.use_font(8, color=GRAY)
        words = f'Print at 100%. This line should measure {_RULER}".'
        pdf.write_line(MARGIN + _RULER + 0.15, y - 0.13, 3, words)
        return top
