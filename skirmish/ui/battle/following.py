"""Keeping the action in view: when the camera moves by itself, and where it goes."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from pygame import Rect

from skirmish.geometry.points import Point
from skirmish.ui.art.view import Bounds, turned
from skirmish.ui.battle.layout import free_rects
from skirmish.ui.board.camera import Camera, Framing

_REFERENCE_WINDOW = (1440, 900)
_CLOSE_SCALE = 42  # pixels to the inch in such a window, at which a melee is easy to read
_GRID_FACTOR = 2.1  # a square is shown this many times as large as an inch
_MAX_FACTOR, _MAX_CLOSE_FACTOR = 1.5, 2  # the closest views, as multiples of the close scale
_WIDE_FACTOR = 0.64  # the scale of a wide view, as a share of the close scale
_MIN_ZOOM_GAIN = 1.25  # a smaller gain is not worth a move
_BEYOND_TABLE = 0.2  # the share of the ground about a subject that may lie off the table
_CLEARANCE = 0.55  # inches between a spot that counts as visible and any panel


class Subject(NamedTuple):
    """What the view should show."""

    spots: Sequence[Point]
    others: Sequence[Point] = ()  # shown too, as far as the view stays close
    around: float = 2.2  # inches of ground about them
    stage: Hashable = None  # the camera zooms in only when this changes, and never for None
    close: bool = False  # whether a close view matters more than seeing every spot
    wide: bool = False  # whether the others are worth a view that is wider than a close one


class Follower:
    """Moves a following camera when its subject is hidden or could be seen much larger."""

    def __init__(self, camera: Camera, *, grid: bool) -> None:
        self._camera, self._grid = camera, grid
        self._stage: Hashable = None
        self._checked: object = None  # what the view was last found right for

    def frame(self, subject: Subject, covered: Sequence[Rect], *, glide: bool) -> None:
        """Show the subject as well as possible, and follow from now on."""
        self._camera.following = True
        self._go(self._best(subject, covered)[0], glide)
        self._stage, self._checked = subject.stage, self._inputs(subject, covered)

    def is_due(self, subject: Subject, covered: Sequence[Rect]) -> bool:
        """Whether the camera is following, and something has changed since it last did."""
        changed = self._checked != self._inputs(subject, covered)
        return self._camera.following and bool(subject.spots) and changed

    def follow(self, subject: Subject, covered: Sequence[Rect], *, glide: bool) -> None:
        """Move the camera only if the subject needs it."""
        framing, shown = self._best(subject, covered)
        new_stage = subject.stage not in (None, self._stage)
        if not self._shows(shown, covered) or (new_stage and self._is_much_closer(framing)):
            self._go(framing, glide)
        self._stage, self._checked = subject.stage, self._inputs(subject, covered)

    def _inputs(self, subject: Subject, covered: Sequence[Rect]) -> object:
        camera = self._camera
        return subject, tuple(covered), camera.destination, camera.viewport, camera.turns

    def _go(self, framing: Framing, glide: bool) -> None:
        if not glide:
            self._camera.jump_to(framing)
        elif framing != self._camera.destination:
            self._camera.glide_to(framing)

    @property
    def _close_scale(self) -> float:
        (width, height), (usual_width, usual_height) = self._camera.viewport.size, _REFERENCE_WINDOW
        scale = _CLOSE_SCALE * min(width / usual_width, height / usual_height)
        return scale * _GRID_FACTOR if self._grid else scale

    def _is_much_closer(self, framing: Framing) -> bool:
        camera = self._camera
        now, best = (camera.view_of(each).scale for each in (camera.destination, framing))
        return best > now * _MIN_ZOOM_GAIN or now < 0.96 * self._close_scale <= best

    def _shows(self, spots: Iterable[Point], covered: Sequence[Rect]) -> bool:
        """Whether every spot is in the window and clear of the panels, once any glide has ended."""
        camera = self._camera
        view = camera.view_of(camera.destination)
        box = Rect((0, 0), [2 * view.scale * _CLEARANCE * (0.7 if self._grid else 1)] * 2)
        boxes = (box.move_to(center=view.pixel(at)) for at in spots)
        return all(camera.viewport.contains(b) and b.collidelist(covered) < 0 for b in boxes)

    def _best(self, subject: Subject, covered: Sequence[Rect]) -> tuple[Framing, list[Point]]:
        """The best framing of a subject, and those of its spots that this shows."""
        camera, around = self._camera, subject.around * (0.4 if self._grid else 1)
        rects, close = free_rects(camera.viewport, covered), self._close_scale
        closest = close * (_MAX_CLOSE_FACTOR if subject.close and not self._grid else _MAX_FACTOR)
        widest = close * _WIDE_FACTOR if subject.wide else close
        spots = subject.spots or [camera.destination.center]
        needed = spots[:1] if subject.close else spots

        def padded(bounds: Bounds) -> tuple[Point, Point]:
            """The corners of some bounds with ground about them, but little beyond the table."""
            (left, top, right, bottom), beyond = bounds, around * _BEYOND_TABLE
            width, height = camera.size.x + beyond, camera.size.y + beyond
            low = max(-beyond, left - around), max(-beyond, top - around)
            return low, (min(width, right + around), min(height, bottom + around))

        def scale_in(rect: Rect, bounds: Bounds) -> float:
            (left, top), (right, bottom) = padded(bounds)
            width, height = map(abs, turned((right - left, bottom - top), camera.turns))
            return min(rect.width / width, rect.height / height, closest)

        bounds = _bounds(needed)
        for spot in (*spots[len(needed) :], *_nearest_first(subject.others, bounds)):
            wider = _bounds([bounds[:2], bounds[2:], spot])
            if wider != bounds and any(scale_in(rect, wider) >= widest for rect in rects):
                bounds = wider
        rect = max(rects, key=lambda each: (round(scale_in(each, bounds)), each.w * each.h))
        if (scale := scale_in(rect, bounds)) < camera.min_scale:
            # What no zoom can fit goes on downward, where the fight panel's room is mostly empty.
            height = min(rect.height * camera.min_scale / scale, camera.viewport.bottom - rect.top)
            rect = rect.move_to(height=height)
        framing = camera.framing(padded(bounds), 0, closest, rect)
        left, top, right, bottom = bounds
        shown = [(x, y) for x, y in subject.spots if left <= x <= right and top <= y <= bottom]
        return framing, shown


def _bounds(spots: Iterable[Sequence[float]]) -> Bounds:
    xs, ys = zip(*spots, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _nearest_first(spots: Iterable[Point], bounds: Bounds) -> list[Point]:
    x, y = (bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2
    return sorted(spots, key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2)
