"""A document that is measured in inches, and can spell a name in any script."""

import re
from collections.abc import Iterable
from functools import cache
from io import BytesIO
from typing import Literal

from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from fpdf import FPDF

from skirmish.folders import CINZEL, NOTO_FOLDER
from skirmish.storage.images import sprites
from skirmish.storage.images.pixels import svg_to_png
from skirmish.tabletop.figures import Profile

Paper = Literal["a4", "letter"]
Style = Literal["regular", "bold", "title"]
Ink = tuple[int, int, int]

PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11)}
MARGIN = 0.55
POINT = 1 / 72
BLACK: Ink = (24, 21, 22)
GRAY: Ink = (100, 100, 108)
RULE: Ink = (196, 196, 202)
TINT: Ink = (244, 240, 230)
WHITE: Ink = (255, 255, 255)
ACCENT: Ink = (128, 84, 12)
SIDES: tuple[Ink, Ink] = ((28, 66, 150), (232, 128, 36))  # dark and light, even in grayscale

_NOTO = "NotoSans-Regular.ttf"
_OTHER_SCRIPTS = (
    "NotoSansHebrew-Regular.ttf",
    "NotoSansArabic-Regular.ttf",
    "NotoSansGeorgian-Regular.ttf",
    "NotoSansJP-Regular.otf",
    "NotoSansSC-Regular.otf",
    "NotoSansKR-Regular.ttf",
)
_JOINED = re.compile("[\u0590-\u0dff]")  # scripts that run from the right, or join their letters
_EMBLEM_PIXELS = 400


class Sheet(FPDF):
    def __init__(self, size: tuple[float, float], title: str, names: Iterable[str] = ()) -> None:
        """`names` is all the players' text that it will hold, so that it loads only their fonts."""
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
        text += text.upper() + text.lower()  # as initials may have them
        self._missing = {ord(each) for each in text if not each.isascii()}
        if self._missing:  # reading a font's letters takes a while
            self._missing -= _letters(_NOTO)
        fallbacks = ["regular"]
        for file in _OTHER_SCRIPTS:
            if self._missing and self._missing & _letters(file):
                self._missing -= _letters(file)
                fallbacks.append(file.lower())
                self.add_font(file.lower(), "", NOTO_FOLDER / file)
        self.set_fallback_fonts(fallbacks, exact_match=False)
        self.set_text_shaping(bool(_JOINED.search(text)))

    def pen(self, size: float, style: Style = "regular", ink: Ink = BLACK) -> None:
        self.set_font("title" if style == "title" else "regular", "B" * (style == "bold"), size)
        self.set_text_color(ink)

    def words(self, x: float, y: float, width: float, text: str, align: str = "L") -> None:
        """One line with its top at `y`, shortened to the width. It is never taken for markup."""
        text = "".join("?" if ord(each) in self._missing else each for each in text)
        text = " ".join(text.split())
        while len(text) > 1 and (wide := self.get_string_width(text)) > width:
            text = text[: min(len(text) - 2, int(len(text) * width / wide))] + "…"
        self.set_xy(x, y)
        self.cell(width, self.font_size * 1.3, text, align=align)

    def stroke(self, ink: Ink = RULE, points: float = 0.5) -> None:
        self.set_draw_color(ink)
        self.set_line_width(points * POINT)

    def head(self, title: str, note: str) -> float:
        """Begin a page. Returns where its body starts."""
        self.add_page()
        width = self.w - 2 * MARGIN
        self.pen(21, "title", ACCENT)
        self.words(MARGIN, MARGIN - 0.08, width, title)
        self.pen(9, ink=GRAY)
        self.words(MARGIN, MARGIN + 0.3, width, note)
        self.stroke(ACCENT, 1)
        self.line(MARGIN, MARGIN + 0.53, self.w - MARGIN, MARGIN + 0.53)
        return MARGIN + 0.65

    def token(
        self, x: float, y: float, size: float, profile: Profile, side: int, *, square: bool
    ) -> None:
        """A base of exactly that size, from its top left corner."""
        self.set_fill_color(SIDES[side])
        (self.rect if square else self.ellipse)(x, y, size, size, style="F")
        if not profile.picture:
            self._emblem(x, y, size, str(sprites.emblem_of(profile)))
            return
        gap, picture = size * 0.07, profile.picture
        inner = size - 2 * gap
        scale = inner / min(picture.width, picture.height)
        width, height = picture.width * scale, picture.height * scale
        with (self.rect_clip if square else self.elliptic_clip)(x + gap, y + gap, inner, inner):
            left, top = x + (size - width) / 2, y + (size - height) / 2
            self.image(BytesIO(picture.content), left, top, width, height)

    def finished(self) -> bytes:
        return bytes(self.output())

    def _emblem(self, x: float, y: float, size: float, name: str) -> None:
        if name not in sprites.names() and (letters := sprites.initials(name)):
            self.pen(size * 0.34 / POINT, "bold", WHITE)
            self.words(x, y + size / 2 - self.font_size * 0.68, size, letters, "C")
            return
        gap, inner = size * 0.17, size * 0.66
        self.image(BytesIO(_sprite(name)), x + gap, y + gap, inner, inner)


@cache
def _letters(file: str) -> frozenset[int]:
    with TTFont(NOTO_FOLDER / file, lazy=True) as font:
        return frozenset(font.getBestCmap())


@cache
def _sprite(name: str) -> bytes:
    known = name if name in sprites.names() else sprites.PLAIN
    return svg_to_png((sprites.FOLDER / f"{known}.svg").read_bytes(), _EMBLEM_PIXELS)
