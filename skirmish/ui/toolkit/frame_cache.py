"""A copy of some floating panels, since putting it back is quicker than drawing them again."""

from collections.abc import Callable, Sequence

from pygame import RLEACCEL, SRCALPHA, Rect, Surface

from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.ui import Ui


class FrameCache:
    """The owner of a cache must call `clear` whenever what it shows may have changed."""

    def __init__(self) -> None:
        self._pictures: list[tuple[Surface, Rect]] = []
        self._controls: list[Control] = []
        self._text: list[str] = []

    def clear(self) -> None:
        self._pictures, self._controls, self._text = [], [], []

    def draw(self, ui: Ui, paint: Callable[[], Sequence[Rect]]) -> None:
        """Put back the copy, or else call `paint`, which returns the pixels that it drew in.

        What lies under the panels may change from frame to frame.
        """
        if self._pictures:
            ui.surface.blits(self._pictures)
            ui.drawn_text += self._text
            for control in self._controls:
                ui.controls.add(control)
            return
        controls, first_text = len(ui.controls.all), len(ui.drawn_text)
        missing = len(ui.missing_pictures)
        target, layer = ui.surface, Surface(ui.surface.size, SRCALPHA)
        ui.surface = layer
        try:
            boxes = [box.clip(layer.get_rect()) for box in paint()]
        finally:
            ui.surface = target
        pictures = [(layer.subsurface(box).copy(), box) for box in boxes]
        for picture, _ in pictures:
            picture.set_alpha(255, RLEACCEL)  # opaque runs are then copied, and not blended
        target.blits(pictures)
        if not (ui.needs_redraw or ui.missing_pictures[missing:]):
            self._pictures = pictures
            self._controls, self._text = ui.controls.all[controls:], ui.drawn_text[first_text:]
