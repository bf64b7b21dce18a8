"""Preparing one frame's pointer events for the screens."""

import pygame
from pygame import Event

_BUTTON_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_WHEEL_BUTTONS = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)


def prepared(events: list[Event], density: float) -> list[Event]:
    """The events with positions in pixels, and without those that would only cost time.

    SDL gives positions in points, and `density` is the pixels to a point. Of a run of movements
    only the last is kept, so that a slow frame builds no backlog. pygame reports each unit of the
    wheel a second time, as a click of button 4 or 5, and those are dropped.
    """
    kept: list[Event] = []
    for event in events:
        if event.type in _BUTTON_EVENTS and event.button in _WHEEL_BUTTONS:
            continue
        if event.type in (*_BUTTON_EVENTS, pygame.MOUSEMOTION):
            event.pos = (round(event.pos[0] * density), round(event.pos[1] * density))
        if event.type == pygame.MOUSEMOTION:
            x, y = kept.pop().rel if kept and kept[-1].type == event.type else (0, 0)
            event.rel = (x + event.rel[0] * density, y + event.rel[1] * density)
        kept.append(event)
    return kept
