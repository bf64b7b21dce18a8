"""Parts of a frame that are put back as they were, which is quicker than drawing them again."""

from collections.abc import Callable, Sequence

from pygame import Rect, Surface
from pygame.typing import RectLike

from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.ui import Ui


class FrameCache:
    """Its owner calls `clear` whenever what it shows may have changed."""

    def __init__(self) -> None:
        self._pictures: list[tuple[Surface, Rect]] = []
        self._controls: list[Control] = []
        self._written: list[str] = []

    def clear(self) -> None:
        self._pictures, self._controls, self._written = [], [], []

    def draw(self, ui: Ui, parts: Sequence[RectLike], paint: Callable[[], object]) -> None:
        """`paint` must keep within the parts."""
        boxes = [ui.px(part).clip(ui.surface.get_rect()) for part in parts]
        if boxes == [box for _, box in self._pictures]:
            ui.surface.blits(self._pictures)
            ui.drawn_text += self._written
            for control in self._controls:
                ui.controls.add(control)
            return
        controls, written = len(ui.controls.all), len(ui.drawn_text)
        paint()
        if not ui.needs_redraw:
            self._pictures = [(ui.surface.subsurface(box).copy(), box) for box in boxes]
            self._controls, self._written = ui.controls.all[controls:], ui.drawn_text[written:]
