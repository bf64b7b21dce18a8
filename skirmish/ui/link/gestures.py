"""Showing each player the other's pointer, drags and ruler, and the spots that they point at."""

import time

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.points import Point
from skirmish.link.link import Link
from skirmish.link.messages import MAX_OUTLINE, Gesture, Pointing
from skirmish.storage.saves.schema import MAX_INCHES
from skirmish.ui.art.palette import GOLD, INK, IVORY, Color, bright
from skirmish.ui.battle.table_screen import TableScreen
from skirmish.ui.board.look import HELD
from skirmish.ui.board.pen import Pen

_SEND_SECONDS = 1 / 30  # between two gestures
_POINTING_SECONDS = 2.4
_RIPPLE_SECONDS = 0.8
_RIPPLE_RADIUS = 44  # in interface units


class FriendGestures:
    """Places are sent in inches on the table, so each player sees them from their own edge."""

    def __init__(self, link: Link, screen: TableScreen) -> None:
        self._link, self._screen = link, screen
        self.is_ready_to_point = False  # whether the next click on the table points
        self._sent, self._sent_at = Gesture(), 0.0
        self._spots: dict[Color, tuple[Point, float]] = {}  # with the seconds since each was shown

    @property
    def friend_color(self) -> Color:
        colors, people = self._screen.scenario.colors, self._screen.people
        return next((bright(each) for n, each in enumerate(colors) if n not in people), GOLD)

    def point(self) -> None:
        """Point at the spot under the pointer or, if that is off the table, at the next click."""
        cursor = self._screen.pointer.cursor
        self.is_ready_to_point = cursor is None and not self.is_ready_to_point
        if cursor:
            self._link.show(Pointing(at=_spot(cursor.at)))
            self._spots[GOLD] = cursor.at, 0

    def point_if_ready(self) -> bool:
        if ready := self.is_ready_to_point:
            self.point()
        return ready

    def stop_pointing(self) -> bool:
        was_ready, self.is_ready_to_point = self.is_ready_to_point, False
        return was_ready

    def update(self, seconds: float) -> float | None:
        """Send any new gesture. Returns the seconds until the next update is due, if one is."""
        aged = {color: (at, age + seconds) for color, (at, age) in self._spots.items()}
        self._spots = {color: each for color, each in aged.items() if each[1] < _POINTING_SECONDS}
        if at := self._link.pointed_at:
            self._link.pointed_at, self._spots[self.friend_color] = None, (at, 0)
            if not self._screen.pointer.pressed:
                self._screen.view.camera.reveal(at)
        wait = self._send(self._own_gesture())
        return 0 if self._spots else wait

    def _send(self, gesture: Gesture) -> float | None:
        """Send a gesture if it is new. If that would be too soon, return the seconds to wait."""
        if gesture != self._sent:
            if (wait := self._sent_at + _SEND_SECONDS - time.monotonic()) > 0:
                return wait
            self._sent, self._sent_at = gesture, time.monotonic()
            self._link.show(gesture)
        return None

    def _own_gesture(self) -> Gesture:
        tool, cursor = self._screen.tool, self._screen.pointer.cursor
        if not self._link.is_connected:
            return Gesture()
        ruler = tool.measurement()
        return Gesture(
            pointer=cursor and _spot(cursor.at),
            held=tuple((each.id, _spot(each.at), each.facing) for each in tool.held()),
            outline=_outline(tool.held_ground()),
            ruler=ruler and (_spot(ruler[0]), _spot(ruler[1]), ruler[2]),
        )

    def draw(self, pen: Pen) -> None:
        gesture, color = self._link.gesture, self.friend_color
        self._draw_drag(pen, gesture, color)
        if len(gesture.outline) > 2:
            pen.polygon(gesture.outline, color)
        if gesture.ruler:
            one, other, reading = gesture.ruler
            pen.line((one, other), INK, 4)
            pen.line((one, other), color, 2)
            pen.dot(one, color, 3)
            middle = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
            pen.tag(middle, reading, color, 20 * pen.ui.scale, 14)
        if gesture.pointer:
            pen.dot(gesture.pointer, color, 4)
            if not (gesture.held or gesture.ruler or gesture.outline):
                pen.tag(gesture.pointer, "Friend", color, -16 * pen.ui.scale, 10)
        for ripple_color, (at, age) in self._spots.items():
            for phase in (age / _RIPPLE_SECONDS % 1, (age / _RIPPLE_SECONDS + 0.5) % 1):
                radius = _RIPPLE_RADIUS * phase * pen.ui.scale / pen.camera.scale
                pen.disc(at, radius, ripple_color, round(64 * (1 - phase)))
            pen.dot(at, ripple_color, 5)

    def _draw_drag(self, pen: Pen, gesture: Gesture, color: Color) -> None:
        figures = self._screen.playback.figures
        if self._screen.playback.animation:
            return
        moves = [
            (figures[name], figures[name].changed(at=at, facing=facing))
            for name, at, facing in gesture.held
            if name in figures and (at, facing) != (figures[name].at, figures[name].facing)
        ]
        for before, after in moves:
            pen.line((before.at, after.at), IVORY, 2, 5)
        pen.figures_alike([after for _, after in moves], HELD)
        for _, after in moves:
            pen.halo(after, color)


def _outline(ground: BaseGeometry | None) -> tuple[Point, ...]:
    """The outer edge of the first part of some ground, with no more corners than can be sent."""
    if ground is None or ground.is_empty:
        return ()
    corners = shapely.get_coordinates(shapely.get_exterior_ring(shapely.get_geometry(ground, 0)))
    return tuple(map(_spot, corners[:: len(corners) // MAX_OUTLINE + 1].tolist()))


def _spot(at: Point) -> Point:
    """A point that a message can hold, however far the view has been moved from the table."""
    x, y = (min(max(each, -MAX_INCHES), MAX_INCHES) for each in at)
    return x, y
