"""Text in any script: rendered, measured, shortened and wrapped."""

import re
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from skirmish.folders import CINZEL, NOTO_FOLDER
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import TEXT, Color

Style = Literal["regular", "bold", "title"]


class Font(NamedTuple):
    """A size in pixels and a style. Titles are set in Cinzel, the rest in Noto Sans."""

    size: int
    style: Style = "regular"

    @property
    def height(self) -> int:
        """The height of every line of text in this font."""
        return _height(self)


# The first code point of each range of Unicode, and the file that has it. "" is the style's own.
_STARTS, _FILES = zip(
    (0x0000, ""),
    (0x0180, "NotoSans-{}.ttf"),
    (0x0590, "NotoSansHebrew-{}.ttf"),
    (0x0600, "NotoSansArabic-{}.ttf"),
    (0x0900, "NotoSans-{}.ttf"),
    (0x10A0, "NotoSansGeorgian-{}.ttf"),
    (0x1100, "NotoSansKR-{}.ttf"),
    (0x1200, "NotoSans-{}.ttf"),
    (0x2013, ""),
    (0x2027, "NotoSans-{}.ttf"),
    (0x2190, "NotoSansJP-{}.otf"),  # arrows and symbols
    (0x2212, ""),
    (0x2213, "NotoSansJP-{}.otf"),
    (0x3100, "NotoSansSC-{}.otf"),
    (0x3130, "NotoSansKR-{}.ttf"),
    (0x3190, "NotoSansSC-{}.otf"),
    (0xAC00, "NotoSansKR-{}.ttf"),
    (0xF900, "NotoSansJP-{}.otf"),
    (0xFB00, "NotoSans-{}.ttf"),
    (0xFF00, "NotoSansJP-{}.otf"),
    (0xFFF0, "NotoSans-{}.ttf"),
    strict=True,
)
_RIGHT_TO_LEFT = {"NotoSansHebrew-{}.ttf": "Hebr", "NotoSansArabic-{}.ttf": "Arab"}
_RIGHT_TO_LEFT_WORDS = re.compile(
    "([\u0590-\u05ff]+(?: +[\u0590-\u05ff]+)*|[\u0600-\u08ff]+(?: +[\u0600-\u08ff]+)*)"
)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_MAX_LINE = 1000  # characters: more than any screen is wide


def _face(file: str, font: Font) -> pygame.Font:
    """A font file at a size. All sizes share one face, so use it before asking for another."""
    face, size = _open(file, font.style), max(1, font.size)
    if face.point_size != size:
        face.point_size = size
    return face


@cache
def _open(file: str, style: Style) -> pygame.Font:
    """A font file, opened only when some text needs it. Each takes half a megabyte or more."""
    pygame.font.init()
    pygame.register_quit(_open.cache_clear)  # a face does not outlive pygame
    if style == "title" and not file:
        face = pygame.Font(CINZEL)
        face.bold = True
        return face
    name = (file or "NotoSans-{}.ttf").format("Regular" if style == "regular" else "Bold")
    face = pygame.Font(NOTO_FOLDER / name)
    if file in _RIGHT_TO_LEFT:
        face.set_script(_RIGHT_TO_LEFT[file])
        face.set_direction(pygame.DIRECTION_RTL)
    return face


@lru_cache(maxsize=256)
def _height(font: Font) -> int:
    return _face("", font).get_height()


def _file_for(character: str) -> str:
    return str(_FILES[bisect_right(_STARTS, ord(character)) - 1])


def _runs(string: str, font: Font) -> list[tuple[pygame.Font, str]]:
    """The text from left to right, in runs that each need one font file."""
    string = _UNPRINTABLE.sub(" ", string[:_MAX_LINE])
    if string.isascii():
        return [(_face("", font), _spaced(string, font))]
    runs = []
    for index, part in enumerate(_RIGHT_TO_LEFT_WORDS.split(string)):
        if index % 2:
            runs.append((_face(_file_for(part[0]), font), part))
        else:
            for file, run in groupby(part, _file_for):
                runs.append((_face(file, font), _spaced("".join(run), font)))
    return runs


def _spaced(string: str, font: Font) -> str:
    """The text with wider spaces at 13 pixels, where rounding would run the words together."""
    return string.replace(" ", "\u2004") if font == (13, "regular") else string


@lru_cache(maxsize=4096)
def measure(string: str, font: Font) -> int:
    """The width of one line in pixels."""
    return sum(face.size(run)[0] for face, run in _runs(string, font))


@cached(megabytes=1, elastic=True)
def text(string: str, font: Font, color: Color = TEXT) -> Surface:
    """Render one line of text on a transparent surface, `font.height` tall."""
    line = Surface((measure(string, font), font.height), pygame.SRCALPHA)
    baseline, left = _face("", font).get_ascent(), 0
    for face, run in _runs(string, font):
        if width := face.size(run)[0]:  # SDL refuses to render text of no width
            line.blit(face.render(run, True, color), (left, baseline - face.get_ascent()))
            left += width
    return line


def _count_that_fits(string: str, font: Font, width: float, ending: str = "") -> int:
    """How many characters fit in `width` with `ending` after them."""
    counts = range(1, min(len(string), _MAX_LINE) + 1)
    return bisect_right(counts, width, key=lambda count: measure(string[:count] + ending, font))


def shorten(string: str, font: Font, width: float) -> str:
    """The text itself if it fits in `width`, or else its start and an ellipsis."""
    if measure(string, font) <= width:
        return string
    if measure("…", font) > width:
        return ""
    return string[: _count_that_fits(string, font, width, "…")].rstrip() + "…"


@lru_cache(maxsize=1024)
def wrap(string: str, font: Font, width: float) -> tuple[str, ...]:
    """Lines no wider than `width`, broken at newlines, at spaces, and inside overlong words."""
    lines = []
    for rest in string.splitlines() or [""]:
        while len(rest) > 1 and measure(rest[:_MAX_LINE], font) > width:
            count = max(1, _count_that_fits(rest, font, width))
            space = rest.rfind(" ", 0, count + 1)
            if rest[space + 1 :][:1].isdecimal():  # as in "Orc 2", a number keeps to its word
                space = max(rest.rfind(" ", 0, max(0, space)), 0) or space
            cut = space if space > 0 else count
            lines.append(rest[:cut].rstrip())
            rest = rest[cut:].lstrip()
            if not rest:
                break
        else:
            lines.append(rest)
    return tuple(lines)
