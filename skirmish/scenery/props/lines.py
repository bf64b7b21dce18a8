"""Props that stand end to end, such as the lengths of a wall or hedge."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.points import Point, ahead, bearing
from skirmish.scenery.props.prop import Piece, Prop
from skirmish.scenery.shapes import polygons
from skirmish.scenery.style import Table

_STRETCH_STEP = 0.04  # stretches and angles are rounded, so that few pictures are needed
_DEGREES_STEP = 2
_MIN_LENGTH = 0.15
_POST_FORWARD = 0.3  # so that a post covers the ends of its walls
_POST_BEND = 0.6  # radians; a sharper corner has a post


def along_line(
    rule: Table, line: Sequence[Point], thickness: float | None = None, height: float = 1
) -> Iterator[Prop]:
    """A rule's models end to end along a line, and its `post` at the ends and sharp corners.

    Each model is `length` long and `thickness` thick before it is stretched. One named "" is a gap.
    """
    across = _rounded((thickness or rule["thickness"]) / rule["thickness"])
    random = Random(round(sum(map(math.dist, line, line[1:])) * 3))
    names: list[str] = []
    for start, end in pairwise(line):
        if (length := math.dist(start, end)) < _MIN_LENGTH:
            continue
        count = 1 if rule.get("single") else max(1, round(length / rule["length"]))
        way = bearing(start, end)
        stretch = (_rounded(length / count / rule["length"] + _STRETCH_STEP / 2), across, height)
        for number in range(count):
            names = names or random.sample(rule["models"], len(rule["models"]))
            if name := names.pop():
                at = ahead(start, way, (number + 0.5) * length / count)
                degrees = _degrees(way, rule.get("faces", False))
                yield Prop(Piece(name, stretch), at, 1, degrees, rule.get("forward", 0))
    if post := rule.get("post"):
        for at, way in _corners(line, rule.get("post_spacing", 0)):
            degrees = _degrees(way, False) % 90
            yield Prop(Piece(post, (across, across, height)), at, 1, degrees, _POST_FORWARD)


def round_edge(rule: Table, shape: BaseGeometry) -> Iterator[Prop]:
    """A rule's models end to end inside a shape's edge, each with its front outward."""
    inset = shape.simplify(0.12).buffer(-rule["margin"], join_style="mitre", mitre_limit=2)
    for part in polygons(inset):
        for ring in shapely.get_rings(shapely.orient_polygons(part)):
            yield from along_line(rule, list(ring.coords))


def _corners(line: Sequence[Point], spacing: float) -> Iterator[tuple[Point, float]]:
    """A line's ends, and its sharp corners between edges of at least `spacing`, with bearings."""
    lengths = list(map(math.dist, line, line[1:]))
    ways = [bearing(start, end) for start, end in pairwise(line)]
    closed = line[0] == line[-1]
    if not closed:
        yield from ((line[0], ways[0]), (line[-1], ways[-1]))
    for number in range(0 if closed else 1, len(ways)):
        is_sharp = math.cos(ways[number] - ways[number - 1]) < math.cos(_POST_BEND)
        if is_sharp and min(lengths[number], lengths[number - 1]) >= spacing:
            yield line[number], ways[number]


def _degrees(way: float, has_front: bool) -> float:
    return round(math.degrees(way) / _DEGREES_STEP) * _DEGREES_STEP % (360 if has_front else 180)


def _rounded(stretch: float) -> float:
    return max(1, round(stretch / _STRETCH_STEP)) * _STRETCH_STEP
