"""The line drawings on the battle screen's buttons."""

from pygame import Surface

from skirmish.ui.art import svg
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import Color, html

# SVG paths on a square that runs from -12 to 12.
_PATHS = {
    "undo": "M-4-9L-9-4L-4 1M-9-4H3A6 6 0 0 1 3 8H-3",
    "redo": "M4-9L9-4L4 1M9-4H-3A6 6 0 0 0-3 8H3",
    "ruler": "M-10 4L4-10L10-4L-4 10ZM-6.5 .5L-4 3M-3-3L-1.2-1.2M.5-6.5L3-4",
    "dice": "M-5-9H5Q9-9 9-5V5Q9 9 5 9H-5Q-9 9-9 5V-5Q-9-9-5-9M-4.3-4H-3.7M-.3 0H.3M3.7 4H4.3",
    "tools": "M-10-4H10V9H-10ZM-4-4V-8H4V-4M-10 2H10M0 .5V4",
    "sight": "M-10 7A2.5 2.5 0 0 1-5 7A2.5 2.5 0 0 1-10 7M-4 3.5L-2 1.5M1-1.5L9-9M3-9H9V-3",
    "ring": "M-10 0A10 10 0 0 1 10 0A10 10 0 0 1-10 0M-2 0A2 2 0 0 1 2 0A2 2 0 0 1-2 0M2 0H10",
    "arc": "M0 8L-10-3A14 14 0 0 1 10-3Z",
    "circle": "M-8 0A8 8 0 0 1 8 0A8 8 0 0 1-8 0M-2.5 0H2.5M0-2.5V2.5",
    "cone": "M-10 10L-1-7A6 6 0 1 1 7 1Z",
    "line": "M-10 6L6-10L10-6L-6 10Z",
    "objective": "M-4 9V-10L8-5L-4 0M-8 9H0",
    "terrain": "M-11 8L-3-7L2 2L5-2L11 8Z",
    "threats": "M-7 0A7 7 0 0 1 7 0A7 7 0 0 1-7 0M0-10V-4M0 4V10M-10 0H-4M4 0H10",
    "log": "M-9-7H-8.5M-4-7H9M-9 0H-8.5M-4 0H9M-9 7H-8.5M-4 7H5",
    "roster": "M-6.5-4.5A3.5 3.5 0 0 1 .5-4.5A3.5 3.5 0 0 1-6.5-4.5M-10 9A7 6.5 0 0 1 4 9"
    "M4.5-7.7A3.4 3.4 0 0 1 4.5-1.3M6.5 3A7 6.5 0 0 1 10 9",
    "briefing": "M-7 10V-9H9L5-4L9 1H-7",
    "zoom in": "M-7 0H7M0-7V7",
    "zoom out": "M-7 0H7",
    "fit": "M-9-4V-9H-4M4-9H9V-4M9 4V9H4M-4 9H-9V4",
    "follow": "M-10 0Q-6-7 0-7T10 0Q6 7 0 7T-10 0M-2.6 0A2.6 2.6 0 0 1 2.6 0A2.6 2.6 0 0 1-2.6 0",
    "turn": "M8 3A8.5 8.5 0 1 1 7.5-4M8.5-9.5V-3.5H2.5",
    "move": "M-10 0H10M0-10V10M-7-3L-10 0L-7 3M7-3L10 0L7 3M-3-7L0-10L3-7M-3 7L0 10L3 7",
    "wound": "M0 9C-16-1-8-14 0-6C8-14 16-1 0 9M-3 0H3",
    "heal": "M0 9C-16-1-8-14 0-6C8-14 16-1 0 9M-3 .5H3M0-2.5V3.5",
    "marks": "M-9-9H0L10 1L1 10L-9 0ZM-4.5-4.5H-4",
    "activated": "M-9 1L-3 7L9-7",
    "card": "M-7-10H7V10H-7ZM-3-5H3M-3 0H3M-3 5H0",
    "unit": "M-9-8H-3V-2H-9ZM3-8H9V-2H3ZM-9 3H-3V9H-9ZM3 3H9V9H3Z",
    "height": "M-8 9H8M0 4V-9M-5-4L0-9L5-4",
    "hide": "M-10 0Q-6-7 0-7T10 0Q6 7 0 7T-10 0M-8 9L8-9",
    "reserve": "M-10-8H10V-3H-10ZM-8-3V9H8V-3M-3 2H3",
    "copy": "M-3-3H9V9H-3ZM-3 3H-9V-9H3V-3",
    "remove": "M-9-6H9M-3-6V-9H3V-6M-7-6L-6 9H6L7-6M-2-1V4M2-1V4",
    "add": "M-9 0A9 9 0 0 1 9 0A9 9 0 0 1-9 0M-4 0H4M0-4V4",
    "night": "M-1-9A9 9 0 1 0 9 2A7.5 7.5 0 0 1-1-9Z",
    "fog": "M-9-7H5M-5-2.3H9M-9 2.3H6M-4 7H9",
    "rain": "M-6 2A4 4 0 0 1-5-5.5A5.5 5.5 0 0 1 5.5-4.5A3.3 3.3 0 0 1 6 2ZM-5 6L-6 9M0 6L-1 9"
    "M5 6L4 9",
    "snow": "M0-10V10M-8.7-5L8.7 5M-8.7 5L8.7-5M-3-8.5L0-6L3-8.5M-3 8.5L0 6L3 8.5",
    "mud": "M-10 4Q-5 0 0 4T10 4M-10 9Q-5 5 0 9T10 9M0-10Q-6-2 0-2Q6-2 0-10",
    "close": "M-6-6L6 6M6-6L-6 6",
}


@cached(megabytes=0.5)
def icon(name: str, size: int, color: Color) -> Surface:
    stroke = f'stroke="{html(color)}" stroke-width="2" stroke-linecap="round"'
    path = f'<path d="{_PATHS[name]}" fill="none" stroke-linejoin="round" {stroke}/>'
    return svg.render(path, size, reach=12)
