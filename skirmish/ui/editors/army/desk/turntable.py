"""The large picture of a figure, which turns by itself or under the pointer."""

from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event, FRect, Rect, Surface

from skirmish.miniatures import ArmyColors, Kit, Pose
from skirmish.miniatures.drawing import best_facing
from skirmish.miniatures.portraits import BaseShape, turned
from skirmish.ui.common.portrait import surface_of
from skirmish.ui.toolkit.controls import SIDEWAYS, Control
from skirmish.ui.toolkit.slow_pictures import Request
from skirmish.ui.toolkit.ui import Ui

_STEPS = 72  # facings in a whole turn
_STEP_SECONDS = 1 / 14
_TURNS_AFTER_A_CHANGE = 2  # then it rests, so that an idle window does no work
_UNITS_PER_STEP = 6  # of a drag
_STEPS_PER_KEY = 3
_MOVING_SIZE, _RESTING_SIZE = 420, 1100  # the most pixels across; the time grows with the area
_SHARPEN_DELAY = 0.15  # seconds


class Subject(NamedTuple):
    """All that decides what the turntable shows, but for the facing."""

    kit: Kit
    colors: ArmyColors
    pose: Pose
    base: BaseShape


class _Frame(NamedTuple):
    picture: Surface  # without its clear margin
    place: Rect  # within the whole square
    size: int  # of that square


class Turntable:
    def __init__(self) -> None:
        self._turns_after_a_change = True
        self._subject: Subject | None = None
        self._step = self._steps_left = 0
        self._waited = self._grabbed_at = 0.0
        self._frames: dict[int, _Frame] = {}  # of this subject, by step
        self._sharp: tuple[tuple[Subject, int, int], _Frame] | None = None
        self._latest: _Frame | None = None  # shown until the right one has been made

    @property
    def turning(self) -> bool:
        return self._steps_left > 0

    def set_turning(self, turning: bool) -> None:
        self._turns_after_a_change = turning
        self._steps_left = _STEPS * _TURNS_AFTER_A_CHANGE if turning else 0

    def update(self, seconds: float) -> float | None:
        """Turn on, but no faster than frames are made. Returns the seconds until the next step."""
        self._waited += seconds
        following = (self._step + 1) % _STEPS
        if self._steps_left and self._waited >= _STEP_SECONDS and following in self._frames:
            self._step, self._steps_left, self._waited = following, self._steps_left - 1, 0
        return max(_STEP_SECONDS - self._waited, _STEP_SECONDS / 4) if self._steps_left else None

    def draw(self, ui: Ui, rect: FRect, subject: Subject) -> None:
        if subject != self._subject:
            self._show(subject)
        box = ui.px(rect)
        drag = partial(self._drag, ui.scale)
        state = ui.add(Control("Figure", box, keys=self._keys, point=drag))
        if self._step not in self._frames:
            self._request(ui, self._step, box.width)
        frame = self._latest = self._frames.get(self._step, self._latest)
        if not (self._steps_left or state.pressed) and box.width > _MOVING_SIZE:
            frame = self._sharp_frame(ui, subject, min(box.width, _RESTING_SIZE)) or frame
        if frame:
            scale, picture = box.width / frame.size, frame.picture
            if scale != 1:
                picture = pygame.transform.smoothscale_by(picture, scale)
            ui.surface.blit(picture, pygame.Vector2(frame.place.topleft) * scale + box.topleft)

    def request_next(self, ui: Ui, rect: FRect) -> None:
        """Ask for the next frame. Call it last, so that the screen's other pictures come first."""
        following = (self._step + 1) % _STEPS
        if self._steps_left and following not in self._frames:
            self._request(ui, following, ui.px(rect).width)

    def _show(self, subject: Subject) -> None:
        if self._turns_after_a_change:  # it first shows its front for a moment
            self._step, self._waited = round(best_facing(subject.kit) / 360 * _STEPS), -0.8
        self._subject, self._frames = subject, {}
        self.set_turning(self._turns_after_a_change)

    def _request(self, ui: Ui, step: int, size: int) -> None:
        def keep(frame: _Frame) -> None:
            frames[step] = frame
            if self._step not in self._frames:
                self._latest = frame

        assert self._subject
        key, frames = (self._subject, step, min(size, _MOVING_SIZE)), self._frames
        ui.request(Request(key, partial(_frame, *key), keep))

    def _sharp_frame(self, ui: Ui, subject: Subject, size: int) -> _Frame | None:
        def keep(frame: _Frame) -> None:
            self._sharp = key, frame

        key = subject, self._step, size
        if not self._sharp or self._sharp[0] != key:
            ui.request(Request(key, partial(_frame, *key), keep, _SHARPEN_DELAY))
        return self._sharp[1] if self._sharp and self._sharp[0] == key else None

    def _drag(self, scale: float, event: Event) -> None:
        at = event.pos[0] / scale / _UNITS_PER_STEP
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._grabbed_at = at + self._step
        self._turn_to(round(self._grabbed_at - at))

    def _keys(self, event: Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in SIDEWAYS:
            return False
        self._turn_to(self._step - SIDEWAYS[event.key] * _STEPS_PER_KEY)
        return True

    def _turn_to(self, step: int) -> None:
        self.set_turning(False)
        self._step = step % _STEPS


def _frame(subject: Subject, step: int, size: int) -> _Frame:
    kit, colors, pose, base = subject
    image = turned(kit, colors, size, facing=step * 360 / _STEPS, pose=pose, base=base)
    left, top, right, bottom = box = image.getbbox() or (0, 0, 1, 1)
    return _Frame(surface_of(image.crop(box)), Rect(left, top, right - left, bottom - top), size)
