"""Drawing what flies and bursts in a fight: arrows, bullets, stones, spells, blasts and sparks."""

import math
from typing import Any, Literal

from pygame import Surface, Vector2, transform

from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import shapes, svg
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import GOLD, INK, IVORY, WHITE, Color, mix
from skirmish.ui.battle.tools.drawing import FIRE
from skirmish.ui.board.pen import Pen

Missile = Literal["arrow", "bullet", "stone", "fire", "spell"]

# The missile that goes with a word in the name of a kit's part. The first that matches counts.
_MISSILES: dict[Missile, tuple[str, ...]] = {
    "bullet": ("musket", "rifle", "gun", "pistol", "cannon", "howitzer", "tank"),
    "arrow": ("bow", "javelin"),
    "stone": ("sling", "boulder", "catapult", "troll", "giant", "treant"),
    "fire": ("fire", "torch", "dragon"),
    "spell": ("staff", "orb", "book", "ghost", "spitter", "alien"),
}
_ARCS: dict[Missile, float] = {"arrow": 0.13, "stone": 0.24, "fire": 0.1}  # heights, by distance
_COLORS: dict[Missile, Color] = {"stone": (170, 164, 152), "fire": FIRE, "spell": (150, 255, 190)}
# Each ring of a fireball: its distance from the middle, its flames' radius, and their color.
_FLAMES = ((33, 13, "#a8321a"), (26, 14, "#f0661e"), (16, 14, "#ffb23c"), (6, 12, "#fff4c8"))
_MAX_FIREBALL = 900  # pixels
_CHEST = 0.45  # bases above the ground at which figures shoot and are hit


def missile_of(figure: Figure[Any]) -> Missile:
    kit = figure.profile.miniature
    parts = " ".join(getattr(kit, slot) for slot in kit.slots)
    return next(
        (kind for kind, words in _MISSILES.items() if any(w in parts for w in words)), "arrow"
    )


def chest(pen: Pen, figure: Figure[Any]) -> Vector2:
    """The pixel at which a figure's miniature shoots and is hit."""
    return Vector2(pen.camera.pixel(figure.at)) - (
        0,
        pen.size(figure) * (0.1 if pen.grid else _CHEST),
    )


def draw_missile(pen: Pen, kind: Missile, start: Vector2, end: Vector2, flown: float) -> None:
    """Draw a missile that has flown a share of its way between two pixels."""
    surface, unit = pen.surface, pen.ui.scale

    def at(share: float) -> Vector2:
        share = max(0, share)
        height = _ARCS.get(kind, 0) * start.distance_to(end) * 4 * share * (1 - share)
        return start.lerp(end, share) - (0, height)

    head, behind = at(flown), at(flown - 0.02)
    if kind == "bullet":
        shapes.polyline(surface, GOLD, (at(flown - 0.22), head), 3 * unit)
        shapes.polyline(surface, WHITE, (at(flown - 0.08), head), 2 * unit)
        if flown < 0.4:
            draw_sparks(pen, start.move_towards(end, 14 * unit), flown / 0.4, FIRE)
    elif kind == "arrow" and head != behind:
        tail = head.move_towards(head + (behind - head) * 1000, 24 * unit)
        shapes.polyline(surface, INK, (tail, head), 3.5 * unit)
        shapes.arrow(surface, IVORY, tail, head, 1.8 * unit)
    elif kind != "arrow":
        color = _COLORS[kind]
        for step in range(0 if kind == "stone" else 6, 0, -1):
            shapes.disc(
                surface, color, at(flown - step * 0.025), (8 - step) * unit, 170 - step * 22
            )
        shapes.disc(surface, INK if kind == "stone" else color, head, 7 * unit)
        shapes.disc(surface, color if kind == "stone" else mix(color, WHITE, 0.7), head, 5 * unit)


def draw_blast(pen: Pen, center: Point, diameter: float, burst: float) -> None:
    """Draw a blast that has burnt for a share of its time. Its ring is its true size."""
    middle, radius = Vector2(pen.camera.pixel(center)), diameter / 2 * pen.camera.scale
    shapes.ring(pen.surface, FIRE, middle, radius, 2 * pen.ui.scale, round(255 * (1 - burst)))
    size = min(_MAX_FIREBALL, round(2.2 * radius * (1 - 0.7 * (1 - burst) ** 4)))
    fireball = transform.smoothscale(_fireball(), (size, size))
    fireball.set_alpha(round(255 * (1 - burst**2)))
    shapes.centered(pen.surface, fireball, middle)


@cached(megabytes=0.2)
def _fireball() -> Surface:
    """Rings of overlapping flames, from dark red outside to white in the middle."""
    flames = []
    for ring, (distance, radius, color) in enumerate(_FLAMES):
        for number in range(9):
            x, y = Vector2(distance + 3 * math.sin(number * 5 + ring), 0).rotate(
                number * 40 + ring * 17
            )
            flames.append(
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{color}" opacity="0.72"/>'
            )
    return svg.render("".join(flames), 192)


def draw_sparks(pen: Pen, middle: Vector2, burst: float, color: Color = GOLD) -> None:
    length = 20 * pen.ui.scale
    for ray in range(7):
        direction = Vector2(length, 0).rotate(ray * 360 / 7)
        ends = middle + direction * burst, middle + direction * min(1, 0.4 + burst)
        shapes.polyline(pen.surface, mix(WHITE, color, burst), ends, 2 * pen.ui.scale)
