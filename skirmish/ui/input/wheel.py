"""Smooth scrolling, from a wheel or a trackpad."""

import math

import pygame
from pygame import Event, Vector2

from skirmish import system

# All in seconds.
_FRAME = 1 / 60
_MIN_SPREAD, _MAX_SPREAD = 0.08, 0.3  # over which one event's movement is spread


class Wheel:
    """Spreads each wheel event's movement over the frames that follow it.

    SDL adds up a trackpad's fractions of a unit, and pygame drops each event that does not complete
    a whole one. So the whole parts, `x` and `y`, hold all the movement, but they come in jumps.
    Screens get one `MOUSEWHEEL` a frame, with `x` and `y` in fractions of a notch, and `mod`.
    """

    def __init__(self) -> None:
        self._distance = Vector2()  # in notches, still to go
        self._seconds_left = 0.0
        self._since_event = math.inf
        self._mod = 0

    @property
    def moving(self) -> bool:
        return bool(self._distance)

    def add(self, event: Event) -> None:
        """Add the movement of one of pygame's wheel events."""
        self._distance += Vector2(event.x, event.y) / system.wheel_units_per_notch()
        # A slow trackpad's next unit will take about as long to come as this one did.
        trackpad = (event.precise_x, event.precise_y) != (event.x, event.y)
        steady = trackpad and self._since_event < 2 * _MAX_SPREAD
        wanted = 1.2 * self._since_event if steady else 0
        self._seconds_left = pygame.math.clamp(wanted, _MIN_SPREAD, _MAX_SPREAD)
        self._since_event, self._mod = 0, pygame.key.get_mods()

    def stop(self) -> None:
        self._distance = Vector2()

    def age(self, seconds: float) -> None:
        """Let time pass, before the frame's events are added."""
        self._since_event += seconds

    def movement(self, seconds: float) -> Event:
        """The event for a frame of this length. A new movement shows in its first frame."""
        seconds = seconds if self._since_event else _FRAME
        step = self._distance * (seconds / max(seconds, self._seconds_left))
        self._distance -= step
        self._seconds_left -= seconds
        return Event(pygame.MOUSEWHEEL, x=step.x, y=step.y, mod=self._mod)
