"""Which part of the table the window shows."""

from collections.abc import Collection

import pygame
from pygame import Event, Rect, Vector2
from pygame.typing import Point as Pixel

from skirmish.geometry.points import Point
from skirmish.ui.input.keyboard import COMMAND

_ZOOM_STEP = 1.2
_MIN_ZOOM_GAIN = 1.4  # a following camera zooms in only by at least this factor
_MIN_VIEW = 3  # inches that the viewport shows at the closest zoom
_SCROLL = 0.06  # of the viewport, for one notch of the wheel
_ZOOM_KEYS = {pygame.K_PLUS: 1, pygame.K_MINUS: -1}


class Camera:
    """A zoom and a point to look at, so that a resized window shows the same ground."""

    def __init__(self, width: float, height: float) -> None:
        self.size = Vector2(width, height)
        self.viewport = Rect(0, 0, 100, 100)
        self.margin = 0  # pixels round the table when it is fitted
        self.zoom = 1.0
        self.following = False
        self.center = self.size / 2
        self.scale = 1.0  # pixels to the inch
        self.offset = (0.0, 0.0)  # the pixel of the table's north-west corner
        self._update()

    def set_viewport(self, viewport: Rect, margin: int) -> None:
        self.viewport, self.margin = viewport, margin
        self._update()

    @property
    def corner(self) -> Point:
        """The `offset`, measured from the corner of the viewport."""
        return (self.offset[0] - self.viewport.left, self.offset[1] - self.viewport.top)

    def pixel(self, at: Point) -> Point:
        return (self.offset[0] + at[0] * self.scale, self.offset[1] + at[1] * self.scale)

    def point(self, pixel: Pixel) -> Point:
        return ((pixel[0] - self.offset[0]) / self.scale, (pixel[1] - self.offset[1]) / self.scale)

    def fit(self) -> None:
        self.zoom, self.following = 1, False
        self._update()

    def frame(self, spots: Collection[Point], around: float) -> None:
        """Zoom in on some spots, with `around` inches of ground around them."""
        self.zoom, self.center = self._framing(spots, around)
        self.following = False
        self._update()

    def follow(self, spots: Collection[Point], around: float) -> None:
        """Frame some spots, and let `keep_following` do so until the player moves the view."""
        self.frame(spots, around)
        self.following = True

    def keep_following(self, spots: Collection[Point], around: float) -> None:
        """Frame the spots again if one is out of view, or if they could be shown much larger."""
        if self.following and (
            self._framing(spots, around)[0] > _MIN_ZOOM_GAIN * self.zoom
            or not all(self.viewport.scale_by(0.94).collidepoint(self.pixel(at)) for at in spots)
        ):
            self.follow(spots, around)

    def _framing(self, spots: Collection[Point], around: float) -> tuple[float, Vector2]:
        xs, ys = zip(*spots or [(0, 0)], strict=True)
        room = Vector2(self.viewport.size) * self.zoom / self.scale
        wide, tall = max(xs) - min(xs) + 2 * around, max(ys) - min(ys) + 2 * around
        middle = Vector2(max(xs) + min(xs), max(ys) + min(ys)) / 2
        return max(1, min(room.x / wide, room.y / tall)), middle

    def zoom_at(self, pixel: Pixel, steps: float) -> None:
        """Zoom in or out, keeping the same ground under a pixel."""
        point_under, self.following = self.point(pixel), False
        closest = max(2, max(self.size) / _MIN_VIEW)
        self.zoom = pygame.math.clamp(self.zoom * _ZOOM_STEP**steps, 1, closest)
        self._update()
        self.pan(Vector2(pixel) - self.pixel(point_under))

    def pan(self, pixels: Pixel) -> None:
        self.center -= Vector2(pixels) / self.scale
        self.following &= not Vector2(pixels)
        self._update()

    def reveal(self, at: Point) -> None:
        """Pan no further than it takes to show a point."""
        inner = self.viewport.scale_by(0.8)
        spot = Rect(self.pixel(at), (0, 0))
        self.pan(Vector2(spot.clamp(inner).topleft) - spot.topleft)

    def handle(self, event: Event, pointer: Pixel) -> bool:
        """Pan or zoom, and return whether the event was used."""
        over = self.viewport.collidepoint(pointer)
        if event.type == pygame.MOUSEWHEEL and over:
            self._scroll(event.x, event.y, event.mod, pointer)
        elif event.type == pygame.MOUSEMOTION and event.buttons[1]:
            self.pan(event.rel)
        elif event.type == pygame.KEYDOWN and event.key in _ZOOM_KEYS:
            self.zoom_at(pointer if over else self.viewport.center, _ZOOM_KEYS[event.key])
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_f:
            self.fit()
        else:
            return False
        return True

    def _scroll(self, right: float, up: float, mod: int, pointer: Pixel) -> None:
        if mod & COMMAND:
            self.zoom_at(pointer, pygame.math.clamp(up, -3, 3))
            return
        if mod & pygame.KMOD_SHIFT and not right:
            right, up = -up, 0
        self.pan(Vector2(-right, up) * self.viewport.height * _SCROLL)

    def _update(self) -> None:
        """Work out the scale and offset. The table stays in view, and centered where it fits."""
        room = [max(1, length - 2 * self.margin) for length in self.viewport.size]
        self.scale = self.zoom * min(room[0] / self.size.x, room[1] / self.size.y)
        for axis in (0, 1):
            half = min(room[axis] / self.scale, self.size[axis]) / 2
            self.center[axis] = min(max(self.center[axis], half), self.size[axis] - half)
        x, y = Vector2(self.viewport.center) - self.center * self.scale
        self.offset = (round(x), round(y))
