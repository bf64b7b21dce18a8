"""Which part of the table the window shows."""

from collections.abc import Collection
from typing import NamedTuple

import pygame
from pygame import Event, Rect, Vector2
from pygame.math import clamp, smoothstep
from pygame.typing import Point as Pixel

from skirmish.geometry.points import Point
from skirmish.ui.art.view import View, turned
from skirmish.ui.input.keyboard import COMMAND

_ZOOM_STEP = 1.2
_MIN_VIEW = 3  # inches that the viewport shows at the closest zoom
_SCROLL = 0.06  # of the viewport, for one notch of the wheel
_ZOOM_KEYS = {pygame.K_PLUS: 1, pygame.K_MINUS: -1}
_GLIDE_SECONDS = 0.55


class Framing(NamedTuple):
    """A zoom, and the point of the table that is in the middle of the viewport."""

    zoom: float
    center: Point


class Camera:
    """A zoom and a point to look at, so that a resized window shows the same ground.

    The table is drawn in the `viewport`. Panels may float over that, and `uncovered` is the part
    which they leave free. At a zoom of 1 the whole table just fits the viewport.
    """

    def __init__(self, width: float, height: float) -> None:
        self.size = Vector2(width, height)
        self.viewport = self.uncovered = Rect(0, 0, 100, 100)
        self.margin = 0  # pixels round the table when it is fitted
        self.zoom = 1.0
        self.turns = 0  # quarter turns clockwise
        self.following = False  # whether the screen chooses the view. A pan or zoom ends that.
        self.center = self.size / 2
        self.scale = 1.0  # pixels to the inch
        self.offset = (0.0, 0.0)  # the pixel of the table's north-west corner
        self._glide: tuple[Framing, Framing] | None = None  # its start and its end
        self._glided = 0.0  # seconds
        self._update()

    def set_viewport(self, viewport: Rect, margin: int, uncovered: Rect | None = None) -> None:
        """Set where the table is drawn. A panel that opens or closes does not move the table."""
        self.viewport, self.margin, self.uncovered = viewport, margin, uncovered or viewport
        self._update(limit=uncovered is None)

    @property
    def view(self) -> View:
        """The mapping from inches to the window's pixels."""
        return View(self.scale, self.offset, self.turns)

    @property
    def viewport_view(self) -> View:
        """The mapping from inches to the pixels of a surface that is the size of the viewport."""
        return View(self.scale, self.corner, self.turns)

    @property
    def corner(self) -> Point:
        """The `offset`, measured from the corner of the viewport."""
        return (self.offset[0] - self.viewport.left, self.offset[1] - self.viewport.top)

    @property
    def fitted(self) -> bool:
        """Whether the camera is zoomed out as far as it goes."""
        return self.zoom <= self._min_zoom * 1.001

    @property
    def min_scale(self) -> float:
        """The pixels to the inch when the camera is zoomed out as far as it goes."""
        return self._scale_to_fit(self.uncovered)

    @property
    def gliding(self) -> bool:
        return self._glide is not None

    @property
    def destination(self) -> Framing:
        """What the camera shows once any glide has ended."""
        return self._glide[1] if self._glide else Framing(self.zoom, (self.center.x, self.center.y))

    def pixel(self, at: Point) -> Point:
        x, y = turned(at, self.turns) if self.turns else at
        return (self.offset[0] + x * self.scale, self.offset[1] + y * self.scale)

    def point(self, pixel: Pixel) -> Point:
        return self.view.point(pixel)

    def view_of(self, framing: Framing) -> View:
        """The mapping from inches to the window's pixels that a framing gives."""
        scale = framing.zoom * self._scale_to_fit(self.viewport)
        x, y = self.viewport.center - Vector2(turned(framing.center, self.turns)) * scale
        return View(scale, (round(x), round(y)), self.turns)

    def framing(
        self,
        spots: Collection[Point],
        around: float,
        max_scale: float | None = None,
        within: Rect | None = None,
    ) -> Framing:
        """The closest view with some spots, and `around` inches about them, in a rectangle.

        The spots are off center where that lets the table fill more of the viewport.
        """
        within = within or self.uncovered
        xs, ys = zip(*(turned(at, self.turns) for at in spots or [(0, 0)]), strict=True)
        low, high = Vector2(min(xs), min(ys)), Vector2(max(xs), max(ys))
        needed, room = high - low + Vector2(2 * around), Vector2(within.size)
        fit = self._scale_to_fit(self.viewport)
        scale = min(room.x / needed.x, room.y / needed.y, max_scale or self._max_zoom * fit)
        scale = max(scale, self.min_scale)
        shift = (Vector2(self.viewport.center) - within.center) / scale
        center = (low + high) / 2 + shift
        filling = self._within_table(center, scale, self.viewport)
        for axis in (0, 1):
            spare = max(0, room[axis] / scale - needed[axis]) / 2
            center[axis] = clamp(filling[axis], center[axis] - spare, center[axis] + spare)
        center = filling if within == self.viewport else center
        return Framing(scale / fit, turned(center, -self.turns))

    def jump_to(self, framing: Framing) -> None:
        self._glide = None
        self._show(framing)

    def glide_to(self, framing: Framing) -> None:
        """Start a smooth move, which `update` carries on."""
        self.stop()
        self._glide, self._glided = (self.destination, framing), 0

    def stop(self) -> None:
        """End any glide where it is."""
        self._glide = None

    def update(self, seconds: float) -> float | None:
        """Let time pass, as a screen's `update` does."""
        if not self._glide:
            return None
        start, end = self._glide
        self._glided += seconds
        if self._glided >= _GLIDE_SECONDS:
            self.jump_to(end)
            return 0
        share = smoothstep(0, 1, self._glided / _GLIDE_SECONDS)
        # The width of the view changes evenly, so every point moves in a straight line.
        zoom = 1 / pygame.math.lerp(1 / start.zoom, 1 / end.zoom, share)
        x, y = Vector2(start.center).lerp(end.center, share)
        self._show(Framing(zoom, (x, y)))
        return 0

    def fit(self) -> None:
        self._take_over()
        self.zoom = self._min_zoom
        self._update()

    def frame(self, spots: Collection[Point], around: float) -> None:
        """Zoom in on some spots at once, with `around` inches of ground about them."""
        self._take_over()
        self._show(self.framing(spots, around))

    def turn_to(self, turns: int) -> None:
        """Turn the table, keeping its scale and the point in the middle."""
        self.stop()
        fitted, self.turns = self.fitted, turns % 4
        same_scale = self.scale / self._scale_to_fit(self.viewport)
        self.zoom = self._min_zoom if fitted else max(self._min_zoom, same_scale)
        self._update()

    def zoom_at(self, pixel: Pixel, steps: float) -> None:
        """Zoom in or out, keeping the same ground under a pixel."""
        self._take_over()
        point_under = self.point(pixel)
        self.zoom = clamp(self.zoom * _ZOOM_STEP**steps, self._min_zoom, self._max_zoom)
        self._update()
        self.pan(Vector2(pixel) - self.pixel(point_under))

    def pan(self, pixels: Pixel) -> None:
        if Vector2(pixels):
            self._take_over()
            self.center -= Vector2(turned(pixels, -self.turns)) / self.scale
            self._update()

    def reveal(self, at: Point) -> None:
        """Pan no further than it takes to show a point. A following camera goes on following."""
        following, spot = self.following, Rect(self.pixel(at), (0, 0))
        self.pan(Vector2(spot.clamp(self.uncovered.scale_by(0.8)).topleft) - spot.topleft)
        self.following = following

    def handle(self, event: Event, pointer: Pixel) -> bool:
        """Pan or zoom, and return whether the event was used."""
        over = self.viewport.collidepoint(pointer)
        if event.type == pygame.MOUSEWHEEL and over:
            self._scroll(event.x, event.y, event.mod, pointer)
        elif event.type == pygame.MOUSEMOTION and event.buttons[1]:
            self.pan(event.rel)
        elif event.type == pygame.KEYDOWN and event.key in _ZOOM_KEYS:
            self.zoom_at(pointer if over else self.uncovered.center, _ZOOM_KEYS[event.key])
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_f:
            self.fit()
        else:
            return False
        return True

    def _scroll(self, right: float, up: float, mod: int, pointer: Pixel) -> None:
        if mod & COMMAND:
            self.zoom_at(pointer, clamp(up, -3, 3))
            return
        if mod & pygame.KMOD_SHIFT and not right:
            right, up = -up, 0
        self.pan(Vector2(-right, up) * self.viewport.height * _SCROLL)

    def _take_over(self) -> None:
        self.following, self._glide = False, None

    @property
    def _min_zoom(self) -> float:
        return self.min_scale / self._scale_to_fit(self.viewport)

    @property
    def _max_zoom(self) -> float:
        return max(2, max(self.size) / _MIN_VIEW)

    def _scale_to_fit(self, rect: Rect) -> float:
        size = turned(self.size, self.turns)
        return min(max(1, rect.size[axis] - 2 * self.margin) / abs(size[axis]) for axis in (0, 1))

    def _within_table(self, center: Vector2, scale: float, rect: Rect) -> Vector2:
        """The nearest center at which the table fills `rect`, or is centered in it if too small.

        Both centers are in inches along the screen's axes.
        """
        size, found = turned(self.size, self.turns), Vector2()
        for axis in (0, 1):
            middle = size[axis] / 2 + (self.viewport.center[axis] - rect.center[axis]) / scale
            spare = max(0, abs(size[axis]) - (rect.size[axis] - 2 * self.margin) / scale) / 2
            found[axis] = clamp(center[axis], middle - spare, middle + spare)
        return found

    def _show(self, framing: Framing) -> None:
        self.zoom, self.center = framing.zoom, Vector2(framing.center)
        self._update(limit=False)

    def _update(self, *, limit: bool = True) -> None:
        """Work out the scale and offset. With `limit`, keep the table in the uncovered part."""
        if limit:
            scale = self.zoom * self._scale_to_fit(self.viewport)
            center = Vector2(turned(self.center, self.turns))
            # Among panels there is some slack, so that the table's edge can be pulled clear.
            exact = self.uncovered == self.viewport or self.fitted
            center = self._within_table(center, scale, self.uncovered.scale_by(1 if exact else 0.6))
            self.center = Vector2(turned(center, -self.turns))
        view = self.view_of(Framing(self.zoom, (self.center.x, self.center.y)))
        self.scale, self.offset = view.scale, view.offset
