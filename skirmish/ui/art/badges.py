"""The small signs on a token: marks, wound pips and tags."""

import pygame
from pygame import Surface

from skirmish.ui.art import shapes, svg
from skirmish.ui.art.cache import cached
from skirmish.ui.art.fonts import Font, text
from skirmish.ui.art.palette import BAD, GOLD, INK, IVORY, Color, html

# Each mark has a corner and a shape of its own, so that none relies on color.
CORNERS = {"moved": (1, 1), "attacked": (-1, 1), "shaken": (-1, -1), "dismayed": (1, -1)}

_INK, _IVORY = html(INK), html(IVORY)
_LINE = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'
_EDGE = f'stroke="{_INK}" stroke-width="8" stroke-linejoin="round"'
_DISC = f'<circle r="46" fill="{_INK}" stroke="#8a8f9c" stroke-width="5"/>'
_DRAWINGS = {
    "moved": f'{_DISC}<path d="M-22 2L-7 18L23-17" stroke="{_IVORY}" stroke-width="14" {_LINE}/>',
    "attacked": f'{_DISC}<path d="M-22 22L22-22M22 22L-22-22M-25 6L-6 25M25 6L6 25" '
    f'stroke="{html(GOLD)}" stroke-width="10" {_LINE}/>',
    "shaken": f'<path d="M0-45L46 39H-46Z" fill="#ffd84a" {_EDGE}/>'
    f'<path d="M0-13V8M0 25V26" stroke="{_INK}" stroke-width="12" {_LINE}/>',
    "dismayed": f'<path d="M0-47L47 0L0 47L-47 0Z" fill="#b4238c" {_EDGE}/>'
    '<path d="M8-31L-18 6H-3L-8 31L18-7H3Z" fill="#fff"/>',
}
_MAX_PIPS = 5


@cached(megabytes=1)
def badge(mark: str, size: int) -> Surface:
    """The sign for a mark, or a transparent square if the mark has none."""
    return svg.render(_DRAWINGS.get(mark, ""), size)


@cached(megabytes=1)
def wounds(left: int, total: int, height: int) -> Surface:
    """A row with a pip for each wound, filled if it is left, or a number if there are many."""
    if total > _MAX_PIPS:
        return tag(f"{left}/{total}", round(height * 1.55), BAD if left < total else IVORY, INK)
    step = max(1, round(height * 0.75))
    row = Surface((step * (total - 1) + height, height), pygame.SRCALPHA)
    shapes.panel(row, row.get_rect(), INK, None, radius=height)
    lit = svg.render(f'<circle r="29" fill="{_IVORY}"/>', height)
    lost = svg.render('<circle r="24" fill="none" stroke="#d8503c" stroke-width="9"/>', height)
    row.blits([(lit if pip < left else lost, (pip * step, 0)) for pip in range(total)])
    return row


@cached(megabytes=1)
def tag(words: str, height: int, ink: Color = (128, 20, 20), paper: Color = IVORY) -> Surface:
    """A word on a rounded background."""
    label = text(words, Font(round(height * 0.74), "bold"), ink)
    pill = Surface((label.width + round(height * 0.7), height), pygame.SRCALPHA)
    shapes.panel(pill, pill.get_rect(), paper, INK, radius=height)
    shapes.centered(pill, label, (pill.width / 2, height / 2))
    return pill
