"""A PDF that is measured in inches, and has fonts for names in many scripts."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Literal

from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from fpdf import FPDF

from skirmish.folders import CINZEL, NOTO_FOLDER
from skirmish.geometry.bases import Base
from skirmish.miniatures import ArmyColors

Paper = Literal["a4", "letter"]
Style = Literal["regular", "bold", "title"]
Color = tuple[int, int, int]

PAPER_SIZES: dict[Paper, tuple[float, float]] = {
    "a4": (210 / 25.4, 297 / 25.4),
    "letter": (8.5, 11),
}
MARGIN = 0.55
POINT = 1 / 72
BLACK: Color = (24, 21, 22)
GRAY: Color = (100, 100, 108)
LIGHT_GRAY: Color = (196, 196, 202)
CREAM: Color = (244, 240, 230)
WHITE: Color = (255, 255, 255)
ACCENT: Color = (128, 84, 12)

_NOTO = "NotoSans-Regular.ttf"
_OTHER_SCRIPTS = (
    "NotoSansHebrew-Regular.ttf",
    "NotoSansArabic-Regular.ttf",
    "NotoSansGeorgian-Regular.ttf",
    "NotoSansJP-Regular.otf",
    "NotoSansSC-Regular.otf",
    "NotoSansKR-Regular.ttf",
)
_NEEDS_SHAPING = re.compile("[\u0590-\u0dff]")  # scripts that run leftward or join letters
_BASE_LINE = 0.3 * POINT  # round a base, so that a pale one can be cut out


class Document(FPDF):
    def __init__(self, size: tuple[float, float], title: str, names: Iterable[str] = ()) -> None:
        """`names` is all the players' text that will be written, so that only its fonts load."""
        super().__init__(unit="in", format=size)
        self.set_title(title)
        self.set_creator("Skirmish Table")
        self.set_auto_page_break(False)
        self.alias_nb_pages("")  # or "{nb}" in a name would become the number of pages
        self.c_margin = 0
        self.add_font("regular", "", NOTO_FOLDER / _NOTO)
        self.add_font("regular", "B", NOTO_FOLDER / "NotoSans-Bold.ttf")
        self.add_font("title", "", CINZEL)
        text = "".join(names)
        self._unprintable = {ord(each) for each in text if not each.isascii()}
        if self._unprintable:  # reading a font's letters takes a while
            self._unprintable -= _letters(_NOTO)
        fallbacks = ["regular"]
        for file in _OTHER_SCRIPTS:
            if self._unprintable and self._unprintable & _letters(file):
                self._unprintable -= _letters(file)
                fallbacks.append(file.lower())
                self.add_font(file.lower(), "", NOTO_FOLDER / file)
        self.set_fallback_fonts(fallbacks, exact_match=False)
        self.set_text_shaping(bool(_NEEDS_SHAPING.search(text)))

    def use_font(self, size: float, style: Style = "regular", color: Color = BLACK) -> None:
        self.set_font("title" if style == "title" else "regular", "B" * (style == "bold"), size)
        self.set_text_color(color)

    def write_line(self, x: float, y: float, width: float, text: str, align: str = "L") -> None:
        """Write a line with its top at `y`, shortened to the width and never taken for markup."""
        text = "".join("?" if ord(each) in self._unprintable else each for each in text)
        text = " ".join(text.split())
        while len(text) > 1 and (wide := self.get_string_width(text)) > width:
            text = text[: min(len(text) - 2, int(len(text) * width / wide))] + "…"
        self.set_xy(x, y)
        self.cell(width, self.font_size * 1.3, text, align=align)

    def use_stroke(self, color: Color = LIGHT_GRAY, points: float = 0.5) -> None:
        self.set_draw_color(color)
        self.set_line_width(points * POINT)

    def start_page(self, title: str, note: str) -> float:
        """Begin a page with a heading, and return the top of the space below it."""
        self.add_page()
        width = self.w - 2 * MARGIN
        self.use_font(21, "title", ACCENT)
        self.write_line(MARGIN, MARGIN - 0.08, width, title)
        self.use_font(9, color=GRAY)
        self.write_line(MARGIN, MARGIN + 0.3, width, note)
        self.use_stroke(ACCENT, 1)
        self.line(MARGIN, MARGIN + 0.53, self.w - MARGIN, MARGIN + 0.53)
        return MARGIN + 0.65

    def draw_base(self, x: float, y: float, base: Base, colors: ArmyColors) -> None:
        """Draw a base at its true size, facing up, with its top left corner at `x` and `y`."""
        self.set_fill_color(colors.army)
        self.use_stroke(BLACK, _BASE_LINE / POINT)
        size = base.width - _BASE_LINE, base.length - _BASE_LINE
        draw = self.rect if base.shape == "rectangle" else self.ellipse
        draw(x + _BASE_LINE / 2, y + _BASE_LINE / 2, *size, style="DF")


@cache
def _letters(file: str) -> frozenset[int]:
    with TTFont(NOTO_FOLDER / file, lazy=True) as font:
        return frozenset(font.getBestCmap())
