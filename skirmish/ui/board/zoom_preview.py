"""During a quick zoom, earlier pictures of the ground are stretched instead of painting it."""

from typing import NamedTuple

from pygame import Rect, Surface, transform

from skirmish.ui.art.palette import BACKGROUND
from skirmish.ui.art.view import Bounds
from skirmish.ui.board.camera import Camera

_PAUSE = 0.1  # seconds without a zoom, after which the ground is painted sharp again


class _Picture(NamedTuple):
    surface: Surface
    bounds: Bounds

    def place(self, camera: Camera) -> Rect:
        return camera.view.pixels(self.bounds)

    def stretch(self, target: Surface, camera: Camera) -> None:
        whole = self.place(camera)
        if shown := whole.clip(camera.viewport):
            shrink = self.surface.width / whole.width
            part = Rect([each * shrink for each in shown.move(-whole.left, -whole.top)])
            if part := part.clip(self.surface.get_rect()):
                target.blit(transform.scale(self.surface.subsurface(part), shown.size), shown)


class ZoomPreview:
    def __init__(self) -> None:
        self._whole: _Picture | None = None  # the latest picture of the whole table
        self._last: _Picture | None = None
        self._zoom = 1.0
        self._seconds_left = 0.0
        self._active = False

    def keep(self, ground: Surface, camera: Camera) -> None:
        """Remember a sharp picture of the ground. Only its tints may change until `release`."""
        bounds = camera.view.inches(camera.viewport)
        self._last = _Picture(ground, bounds)
        if camera.fitted:
            self._whole = self._last

    def release(self) -> None:
        """Forget the last picture, which is to be reused. One of the whole table is copied."""
        if self._whole and self._whole is self._last:
            self._whole = self._whole._replace(surface=transform.scale_by(self._last.surface, 0.5))
        self._last = None

    def update(self, seconds: float, camera: Camera) -> float | None:
        """Start the preview when one step of zoom quickly follows another. A pause ends it."""
        self._seconds_left -= seconds
        self._active &= self._seconds_left > 0
        if camera.zoom != self._zoom:
            self._zoom, self._active, self._seconds_left = (
                camera.zoom,
                self._seconds_left > 0,
                _PAUSE,
            )
        return self._seconds_left if self._seconds_left > 0 else None

    def draw(self, target: Surface, camera: Camera) -> bool:
        """Draw the preview if it is active, and return whether it was."""
        if not (self._active and self._whole):
            return False
        if self._last and self._last.place(camera).contains(camera.viewport):
            self._last.stretch(target, camera)
        else:
            if not self._whole.place(camera).contains(camera.viewport):
                target.fill(BACKGROUND, camera.viewport)
            self._whole.stretch(target, camera)
        return True
