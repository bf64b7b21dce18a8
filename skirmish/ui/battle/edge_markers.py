"""Markers at the window's edge that point to what is out of view."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pygame import Rect, Vector2

from skirmish.geometry.points import Point
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import BACKGROUND, GOLD, INK, TEXT, Color, bright
from skirmish.ui.battle.animation.playback import Playback
from skirmish.ui.battle.panels.standing import Standing
from skirmish.ui.board.camera import Camera
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.ui import Ui

_RADIUS = 14
_TIP = 10  # how far a marker's point reaches past its disc
_MERGE_DISTANCE = 240  # markers of one kind that are closer than this become one
# Where a marker may go, in steps from its own place, to hide no panel or marker, and few figures.
_SIDESTEPS = [(n * x, n * y) for n in range(5) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))]


class Sight(NamedTuple):
    """Something on the table that is worth pointing to."""

    at: Point
    name: str
    color: Color
    counted: bool = True  # whether it is a figure, and so adds to its marker's number
    can_act: bool = False
    radius: float = 0.5  # inches
    outline: Sequence[Point] = ()  # an area needs no marker while a corner of it is in view


@dataclass(slots=True)
class EdgeMarker:
    center: Vector2  # in pixels
    sights: list[Sight]


class Room(NamedTuple):
    """What a marker's place depends on, apart from the camera. Rectangles are in pixels."""

    covered: Sequence[Rect]  # by the panels, which hide what is under them
    notice: Rect  # the room for the line of help, which may change at any moment
    unit: float


LookAt = Callable[[list[Point]], object]


class EdgeMarkers:
    """The markers of a battle's table. They keep their places from frame to frame."""

    def __init__(self, camera: Camera, playback: Playback) -> None:
        self._camera, self._playback, self._markers = camera, playback, list[EdgeMarker]()
        self.refresh((), ())

    def refresh(self, sides: Sequence[Standing], others: Iterable[Sight]) -> None:
        """Catch up with the table. `others` are the things to point to besides the figures."""
        self._sides, self._others = sides, list(others)
        self._placed_for: object = None

    def draw(self, ui: Ui, can_act: Set[str], room: Room, look_at: LookAt | None) -> None:
        """With `look_at`, a click on a marker calls that with the spots that it points to."""
        camera = self._camera
        if (inputs := (can_act, camera.view, camera.viewport.copy(), room)) != self._placed_for:
            self._markers = _markers_for(self._sights(can_act), camera, room)
            self._placed_for = inputs
        for marker in self._markers:
            _draw_marker(ui, marker, camera, look_at)

    def _sights(self, can_act: Set[str]) -> Iterator[Sight]:
        colors = [bright(side.colors) for side in self._sides]
        for each in self._playback.figures.values():
            name, color = self._sides[each.side].name, colors[each.side]
            yield Sight(each.at, name, color, can_act=each.id in can_act, radius=each.radius)
        yield from self._others


def _markers_for(sights: Iterable[Sight], camera: Camera, room: Room) -> list[EdgeMarker]:
    """A marker for each cluster of things that are outside the window or under a panel."""
    covered, notice, unit = room
    taken = [*covered, notice]
    reach, markers = (_RADIUS + _TIP + 4) * unit, list[EdgeMarker]()
    origin, view = Vector2(camera.uncovered.center), camera.view
    edges = camera.viewport.inflate(-2 * reach, -2 * reach)
    panels = [each.inflate(2 * reach, 2 * reach) for each in taken]

    def in_view(at: Point) -> bool:
        pixel = Rect(view.pixel(at), (1, 1))
        return camera.viewport.contains(pixel) and pixel.collidelist(covered) < 0

    visible = []
    for sight in sights:
        spot = Rect(view.pixel(sight.at), (1, 1))
        if any(map(in_view, (sight.at, *sight.outline))):
            radius = sight.radius * view.scale  # a miniature is twice as tall as this
            visible.append(Rect(spot.x - radius, spot.y - 2 * radius, 2 * radius, 3 * radius))
            continue
        end = (edges.clipline(origin, spot.topleft) or [camera.uncovered.center])[-1]
        stops = [crossing[0] for each in panels if (crossing := each.clipline(origin, end))]
        center = Vector2(min([end, *stops], key=partial(math.dist, origin)))
        near = (m for m in markers if m.center.distance_to(center) < _MERGE_DISTANCE * unit)
        if same := next((m for m in near if m.sights[0].name == sight.name), None):
            same.sights.append(sight)
        else:
            markers.append(EdgeMarker(center, [sight]))
    for marker in markers:
        box = Rect(0, 0, 1.6 * reach, 1.6 * reach).move_to(center=marker.center)
        places = (box.move(x * reach, y * reach) for x, y in _SIDESTEPS)
        free = [it for it in places if camera.viewport.contains(it) and it.collidelist(taken) < 0]
        box = min(free, key=lambda each: len(each.collidelistall(visible)), default=box)
        marker.center = Vector2(box.center)
        taken.append(box)
    return markers


def _draw_marker(ui: Ui, marker: EdgeMarker, camera: Camera, look_at: LookAt | None) -> None:
    first, center, unit = marker.sights[0], marker.center, ui.scale
    spots = [each.at for each in marker.sights]
    target = sum((Vector2(camera.pixel(at)) for at in spots), Vector2()) / len(spots)
    ahead = (target - center or Vector2(0, -1)).normalize() * unit
    box = Rect(0, 0, 2 * _RADIUS * unit, 2 * _RADIUS * unit).move_to(center=center)
    tip = f"{first.name}: {len(spots)} out of view" if first.counted else first.name
    pointed = False
    if look_at:
        control = Control("Out of view", box, partial(look_at, spots), tip=tip, focusable=False)
        pointed = ui.add(control).pointed
    for color, grown in ((INK, 1.5), (first.color, 0)):
        aside = ahead.rotate(90) * (_RADIUS * 0.85 + grown)
        point = center + ahead * (_RADIUS + _TIP + 1.6 * grown)
        shapes.polygon(ui.surface, color, [center + aside, point, center - aside])
        shapes.disc(ui.surface, color, center, (_RADIUS + grown) * unit)
    lit = pointed or any(each.can_act for each in marker.sights)
    shapes.disc(ui.surface, GOLD if lit else BACKGROUND, center, (_RADIUS - 3) * unit)
    words = str(len(spots)) if first.counted else "!"
    ui.text(ui.units(box), words, 12.5, INK if lit else TEXT, "bold", "center")
