"""Points and lengths, in inches from the table's north-west corner."""

import cmath
import math

Point = tuple[float, float]
Polyline = tuple[Point, ...]
# A point as x + yj. Routes use these, since multiplying two of them turns one by the other.
ComplexPoint = complex
# A center and a radius. In a search, a negative radius means going round it counter-clockwise.
Circle = tuple[ComplexPoint, float]

# The one tolerance of every measurement: a limit includes its end, whatever the rounding.
TOLERANCE = 1e-6


def point_of(spot: ComplexPoint) -> Point:
    return (spot.real, spot.imag)


def within(length: float, limit: float) -> bool:
    return length <= limit + TOLERANCE


def inches(length: float) -> str:
    """A length as the ruler shows it: rounded up, so it is within a limit only if it looks so."""
    return f'{max(0, math.ceil((length - TOLERANCE) * 100)) / 100:g}"'


def length_of(path: Polyline) -> float:
    return sum(map(math.dist, path, path[1:]))


def between(start: Point, end: Point, share: float) -> Point:
    """The point that lies a share of the way from one point to another."""
    return (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)


def bearing(start: Point, end: Point) -> float:
    """The direction of `end`, in radians clockwise from east."""
    return math.atan2(end[1] - start[1], end[0] - start[0])


def ahead(start: Point, direction: float, length: float) -> Point:
    """The point that lies a length from another, in a direction."""
    return (start[0] + math.cos(direction) * length, start[1] + math.sin(direction) * length)


def rotated(point: Point, about: Point, angle: float) -> Point:
    """A point after a turn about another, by an angle in radians clockwise."""
    center = complex(*about)
    return point_of(center + (complex(*point) - center) * cmath.rect(1, angle))


def crossings(
    center: ComplexPoint, radius: float, other: ComplexPoint, other_radius: float
) -> tuple[ComplexPoint, ...]:
    """The points where two circles meet."""
    distance = abs(other - center)
    along = (distance * distance + radius * radius - other_radius * other_radius) / (2.0 * distance)
    return chord(center, radius, (other - center) / distance, along)


def chord(
    center: ComplexPoint, radius: float, direction: complex, distance: float
) -> tuple[ComplexPoint, ...]:
    """The points where a circle meets the line across a direction, that far from its center."""
    if abs(distance) > radius + TOLERANCE:
        return ()
    squared = radius * radius - distance * distance
    half = math.sqrt(squared) * 1j if squared > 0.0 else 0.0
    return center + direction * (distance - half), center + direction * (distance + half)


def line_in_circle(
    start: ComplexPoint, heading: complex, circle: Circle
) -> tuple[float, float] | None:
    """The distances along a line at which it enters and leaves a circle. They may be negative."""
    place = (circle[0] - start) / heading
    squared = circle[1] * circle[1] - place.imag * place.imag
    if squared < 0.0:
        return None
    half = math.sqrt(squared)
    return place.real - half, place.real + half


def distance_to_circle(start: ComplexPoint, heading: complex, circle: Circle) -> float:
    """How far a point can go before it is in a circle and nearing the center, or infinity."""
    span = line_in_circle(start, heading, circle)
    if span is None or span[0] + span[1] <= TOLERANCE:
        return math.inf
    return max(0.0, span[0])


def tangent_directions(start: ComplexPoint, circle: Circle) -> tuple[float, float]:
    """The directions from a point to the left and the right side of a circle."""
    distance, direction = cmath.polar(circle[0] - start)
    half = math.asin(min(1.0, circle[1] / distance))
    return direction - half, direction + half
