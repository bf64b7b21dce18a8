"""A copy of some parts of a frame, since putting it back is quicker than drawing them again."""

from collections.abc import Callable, Sequence

from pygame import Rect, Surface
from pygame.typing import RectLike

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

    def draw(self, ui: Ui, parts: Sequence[RectLike], paint: Callable[[], object]) -> None:
        """Put back the copy of `parts`, or else call `paint`, which must draw only within them."""
        boxes = [ui.px(part).clip(ui.surface.get_rect()) for part in parts]
        if boxes == [box for _, box in self._pictures]:
            ui.surface.blits(self._pictures)
            ui.drawn_text += self._text
            for control in self._controls:
                ui.controls.add(control)
            return
        controls, first_text = len(ui.controls.all), len(ui.drawn_text)
        paint()
        if not (ui.needs_redraw or ui.missing_pictures):
            self._pictures = [(ui.surface.subsurface(box).copy(), box) for box in boxes]
            self._controls, self._text = ui.controls.all[controls:], ui.drawn_text[first_text:]
