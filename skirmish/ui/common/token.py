"""A figure's token, off the table: in a list, on a card or in a heading."""

from pygame import FRect

from skirmish.ui.art import shapes, tokens
from skirmish.ui.art.emblems import Emblem
from skirmish.ui.toolkit.ui import Ui


def draw_token(ui: Ui, rect: FRect, emblem: Emblem, side: int, *, square: bool) -> None:
    """Draw a token as large as the rectangle allows."""
    picture = tokens.base(emblem, side, round(min(rect.size) * ui.scale), square)
    shapes.centered(ui.surface, picture, ui.px(rect).center)
