"""What a screen draws with. Lengths here are units, which the interface scale turns into pixels."""

import pygame
from pygame import FRect, Rect, Surface
from pygame.typing import RectLike

from skirmish.ui.widgets import theme
from skirmish.ui.widgets.controls import Control, Controls


class Ui:
    surface: Surface

    def __init__(self) -> None:
        self.controls = Controls()
        self.scale = 1.0
        self.live = True
        self.written: list[str] = []

    def begin(self, surface: Surface, scale: float, *, live: bool = True) -> None:
        self.surface, self.scale, self.live, self.written = surface, scale, live, []
        self.controls.clear()

    def finish(self) -> None:
        pass

    def dim(self) -> None:
        self.surface.fill((90, 90, 90), special_flags=pygame.BLEND_RGB_MULT)

    @property
    def rect(self) -> FRect:
        return self.units(self.surface.get_rect())

    def px(self, rect: RectLike) -> Rect:
        return Rect([round(each * self.scale) for each in FRect(rect)])

    def units(self, rect: RectLike) -> FRect:
        return FRect([each / self.scale for each in FRect(rect)])

    def add(self, control: Control) -> Control:
        self.controls.add(control)
        return control

    def text(self, rect: RectLike, text: str) -> None:
        self.written.append(text)
        image = theme.font(round(14 * self.scale), "regular").render(text, True, theme.TEXT)
        self.surface.blit(image, image.get_rect(center=self.px(rect).center))
