"""Where the panels float over the table, in interface units."""

from collections.abc import Iterable
from typing import NamedTuple

from pygame import FRect, Rect

from skirmish.ui.toolkit.layout import Column, inset

GAP = 8
_MARGIN = 12
_BAR_HEIGHT = 52
_TOOLBAR_HEIGHT = 56
_SIDE_PANEL_WIDTH = 310
_ACTIONS_WIDTH = 296
_VIEW_BUTTONS_WIDTH = 38
_FIGHT_SIZE = (800, 208)
_NOTICE_SIZE = (760, 30)


class Layout(NamedTuple):
    """The room for each panel. A panel uses as much of its room as it needs."""

    bar: FRect  # the turn, the phase and the armies
    notice: FRect  # under the bar: what to do now
    scoreboard: FRect  # to the right of that: the score and the weather
    card: FRect  # the unit card goes in a top corner of this
    side: FRect  # the briefing, the roster and the log
    toolbar: FRect
    view_buttons: FRect
    actions: FRect  # the big button, the other choices, and the toolbox's panel at the top
    fight: FRect  # free for the fight that is being shown, and the turn's tally


def lay_out(
    window: FRect,
    toolbar_width: float,
    scoreboard_width: float,
    *,
    side_open: bool,
    right_open: bool,
) -> Layout:
    column = Column(inset(window, _MARGIN), GAP)
    bar, body = column.take(_BAR_HEIGHT), column.rest
    toolbar = FRect(0, 0, toolbar_width, _TOOLBAR_HEIGHT).move_to(bottomleft=body.bottomleft)
    side = FRect(body.topleft, (_SIDE_PANEL_WIDTH, toolbar.top - GAP - body.top))
    actions = body.move_to(width=_ACTIONS_WIDTH).move_to(right=body.right)
    right = actions.left - GAP if right_open else body.right
    view_buttons = body.move_to(width=_VIEW_BUTTONS_WIDTH).move_to(right=right)
    left = side.right + GAP if side_open else body.left
    scoreboard = FRect(0, body.top, scoreboard_width, _NOTICE_SIZE[1])
    scoreboard.right = view_buttons.left - GAP * bool(scoreboard_width)
    notice = _between(left, scoreboard.left - GAP, _NOTICE_SIZE[0], body)
    notice.height = _NOTICE_SIZE[1]
    card = FRect(left, notice.bottom + GAP, view_buttons.left - GAP - left, 0)
    card.height = body.bottom - card.top
    fight = _between(toolbar.right + GAP, actions.left - GAP, _FIGHT_SIZE[0], body)
    fight = fight.move_to(height=_FIGHT_SIZE[1]).move_to(bottom=body.bottom)
    return Layout(bar, notice, scoreboard, card, side, toolbar, view_buttons, actions, fight)


def outermost(rects: Iterable[Rect]) -> list[Rect]:
    """The rectangles that are not empty, and not inside a larger one."""
    found: list[Rect] = []
    for rect in sorted(filter(None, rects), key=lambda each: -each.w * each.h):
        if not any(each.contains(rect) for each in found):
            found.append(rect)
    return found


def free_rects(window: Rect, covered: Iterable[Rect]) -> list[Rect]:
    """The largest rectangles about the window's middle that touch no covered one.

    A rectangle beside a panel is left out, since the table would look pushed aside in it.
    """
    free = [window]
    for cover in covered:
        free = outermost(part for rect in free for part in _around(rect, cover))
    return [each for each in free if each.collidepoint(window.center)] or free or [window]


def _around(rect: Rect, cover: Rect) -> list[Rect]:
    """The parts of a rectangle that lie to the left of, right of, above and below a cover."""
    if not rect.colliderect(cover):
        return [rect]
    parts = (
        Rect(rect.left, rect.top, cover.left - rect.left, rect.height),
        Rect(cover.right, rect.top, rect.right - cover.right, rect.height),
        Rect(rect.left, rect.top, rect.width, cover.top - rect.top),
        Rect(rect.left, cover.bottom, rect.width, rect.bottom - cover.bottom),
    )
    return [part for part in parts if min(part.size) > min(rect.size) // 8]


def _between(left: float, right: float, max_width: float, body: FRect) -> FRect:
    """A column between two edges, as near the middle of `body` as it can be."""
    column = body.move_to(width=min(max_width, right - left)).move_to(centerx=body.centerx)
    return column.clamp((left, body.top, right - left, body.height))
