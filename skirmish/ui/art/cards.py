"""The face of a playing card."""

from pygame import SRCALPHA, Surface

from skirmish.ui.art import shapes, svg
from skirmish.ui.art.cache import cached
from skirmish.ui.art.fonts import Font, text
from skirmish.ui.art.palette import INK, IVORY, MUTED, Color, html

_RED: Color = (196, 40, 44)
_STEM = "M-2 2Q-2 8-5 10H5Q2 8 2 2Z"
# Each suit's color, and its SVG path on a square that runs from -12 to 12.
_SUITS = {
    "spades": (INK, f"M0-11C-16 2-7 10 0 4C7 10 16 2 0-11{_STEM}"),
    "hearts": (_RED, "M0 10C-19-3-7-15 0-5C7-15 19-3 0 10"),
    "diamonds": (_RED, "M0-11L8.5 0L0 11L-8.5 0Z"),
    "clubs": (INK, f"M0 3A4.8 4.8 0 1 1-3.5-2.5A4.8 4.8 0 1 1 3.5-2.5A4.8 4.8 0 1 1 0 3{_STEM}"),
}


@cached(megabytes=0.3)
def playing_card(name: str, height: int) -> Surface:
    """A card such as "Ace of spades". Any other name gives a card with a star."""
    rank, _, suit = name.partition(" of ")
    card = Surface((round(height * 0.72), height), SRCALPHA)
    shapes.panel(card, card.get_rect(), IVORY, MUTED, height // 10)
    if suit in _SUITS:
        color, path = _SUITS[suit]
        index = text(rank if rank.isdecimal() else rank[:1], Font(height * 2 // 5, "bold"), color)
        shapes.centered(card, index, (card.width / 2, height * 0.27))
    else:
        color, path = _RED, "M0-11L3-3L11 0L3 3L0 11L-3 3L-11 0L-3-3Z"
    pip = svg.render(f'<path d="{path}" fill="{html(color)}"/>', round(height * 0.45), reach=12)
    shapes.centered(card, pip, (card.width / 2, height * (0.7 if suit in _SUITS else 0.5)))
    return card
