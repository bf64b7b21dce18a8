"""Sleeping until there is something to do."""

import math
import time

import pygame
from pygame import Event

# All in seconds.
_FRAME = 1 / 60  # of an animation
_SHORTEST_FRAME = 1 / 125  # however fast a mouse reports
_ALERT = 0.75  # after the last event
_NAP = 0.025


def next_events(last_frame: float, rest: float | None) -> list[Event]:
    """Those that come next, or none if `rest` seconds since the last frame pass first.

    `pygame.event.wait` looks every millisecond, which can take 2% of a core. So once the player
    has stopped, this looks less often.
    """
    due = math.inf if rest is None else last_frame + max(rest, _FRAME)
    time.sleep(max(0, last_frame + _SHORTEST_FRAME - time.monotonic()))
    alert = min(due - time.monotonic(), _ALERT)
    first = pygame.event.wait(math.ceil(alert * 1000)) if alert > 0 else pygame.event.poll()
    while first.type == pygame.NOEVENT and (left := due - time.monotonic()) > 0:
        time.sleep(min(left, _NAP))
        first = pygame.event.poll()
    return [] if first.type == pygame.NOEVENT else [first, *pygame.event.get()]


def without_stale_motion(events: list[Event]) -> list[Event]:
    """Of a run of pointer movements keep the last, so that a slow frame builds no backlog."""
    kept: list[Event] = []
    for event in events:
        if kept and event.type == kept[-1].type == pygame.MOUSEMOTION:
            (x, y), (more_x, more_y) = kept.pop().rel, event.rel
            event.rel = (x + more_x, y + more_y)
        kept.append(event)
    return kept
