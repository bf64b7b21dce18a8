"""A progress bar."""

from pygame import FRect

from skirmish.ui.art.palette import BACKGROUND, BORDER, GOLD, Color
from skirmish.ui.toolkit.ui import Ui


def draw_progress(ui: Ui, bar: FRect, share: float, color: Color = GOLD) -> None:
    ui.panel(bar, BACKGROUND, BORDER, bar.height / 2)
    if share > 0:
        width = max(bar.height, bar.width * min(1, share))
        ui.panel((*bar.topleft, width, bar.height), color, None, bar.height / 2)
