"""A game's measuring card, which lies on the table at true scale and can be moved and turned."""

from pygame import Vector2

from skirmish.engine.display import Template
from skirmish.geometry.points import Point, bearing, between, inches
from skirmish.ui.art.palette import GOLD, IVORY
from skirmish.ui.board.pen import Pen

_CORNER_REACH = 0.7  # inches from a corner, within which a drag turns the card


class MeasuringCard:
    def __init__(self, template: Template, center: Point) -> None:
        self._template, self.center, self.angle = template, center, 0.0
        self._grip: Vector2 | None = None  # where the card is held, in its own coordinates
        self._turning = False

    @property
    def held(self) -> bool:
        return self._grip is not None

    @property
    def corners(self) -> list[Point]:
        x, y = self._template.width / 2, self._template.height / 2
        spots = (
            Vector2(each).rotate_rad(self.angle) + self.center
            for each in ((-x, -y), (x, -y), (x, y), (-x, y))
        )
        return [(spot.x, spot.y) for spot in spots]

    def pick_up(self, at: Point) -> bool:
        """Pick the card up at a point, and return whether it lies there."""
        grip = (Vector2(at) - self.center).rotate_rad(-self.angle)
        beyond = Vector2(
            abs(grip.x) - self._template.width / 2, abs(grip.y) - self._template.height / 2
        )
        self._turning = beyond.length() <= _CORNER_REACH
        self._grip = grip if self._turning or max(beyond) <= 0 else None
        return self.held

    def follow(self, at: Point) -> None:
        if self._grip is None:
            return
        if self._turning:
            self.angle = bearing(self.center, at) - bearing((0, 0), (self._grip.x, self._grip.y))
        else:
            x, y = Vector2(at) - self._grip.rotate_rad(self.angle)
            self.center = (x, y)

    def put_down(self) -> None:
        self._grip = None

    def draw(self, pen: Pen) -> None:
        card, corners = self._template, self.corners
        pen.polygon(corners, IVORY, 90)
        for corner in corners:
            pen.dot(corner, GOLD, 3)
        pen.tag(between(corners[0], corners[1], 0.5), f"{card.width_name} {inches(card.width)}")
        pen.tag(between(corners[1], corners[2], 0.5), f"{card.height_name} {inches(card.height)}")
