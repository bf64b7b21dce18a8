"""Sleeping until there is something to do."""

import math
import time

import pygame
from pygame import Event

# All in seconds.
_FRAME = 1 / 60  # of an animation
_SHORTEST_FRAME = 1 / 125  # however fast a mouse reports
_QUICK_POLLING = 0.75  # for this long after the last event
_SLOW_POLL_INTERVAL = 0.025


def next_events(last_frame: float, timeout: float | None) -> list[Event]:
    """The next events, or none if `timeout` seconds since the last frame pass first.

    `last_frame` is from `time.perf_counter`. On Windows before Python 3.13, `time.monotonic` ticks
    only every 15.6 ms, which would halve the frame rate.

    `pygame.event.wait` polls every millisecond, which can take 2% of a core. So once the player
    has stopped, this polls less often.
    """
    due = math.inf if timeout is None else last_frame + max(timeout, _FRAME)
    time.sleep(max(0, last_frame + _SHORTEST_FRAME - time.perf_counter()))
    quick = min(due - time.perf_counter(), _QUICK_POLLING)
    first = pygame.event.wait(math.ceil(quick * 1000)) if quick > 0 else pygame.event.poll()
    while first.type == pygame.NOEVENT and (left := due - time.perf_counter()) > 0:
        time.sleep(min(left, _SLOW_POLL_INTERVAL))
        first = pygame.event.poll()
    return [] if first.type == pygame.NOEVENT else [first, *pygame.event.get()]
