"""What each kind of terrain looks like: layers of color cut from its outline, then sprites."""

from collections.abc import Callable, Iterator
from itertools import cycle
from typing import NamedTuple

import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from skirmish.ui.art.palette import BLACK, WHITE, Color, mix
from skirmish.ui.art.scatter import Scatter

Layers = Iterator[tuple[BaseGeometry, Color]]


class Landform(NamedTuple):
    """The look of a kind of terrain. `relief` gives the layers that lie over its `floor` color."""

    floor: Color
    accent: Color
    relief: Callable[[BaseGeometry, "Landform", float], Layers]
    scatters: tuple[Scatter, ...] = ()

    @property
    def edge(self) -> Color:
        """The color of the exact outline."""
        return mix(self.floor, BLACK, 0.55)


def inset(shape: BaseGeometry, depth: float) -> BaseGeometry:
    """The shape without a band round its edge."""
    return shape.buffer(-depth, quad_segs=4)


def _rounded(shape: BaseGeometry, depth: float, radius: float) -> BaseGeometry:
    return inset(shape, depth + radius).buffer(radius, quad_segs=5).simplify(radius / 60)


def _raised(top: BaseGeometry, within: BaseGeometry, color: Color, height: float) -> Layers:
    """The layers of a raised level that is lit from the top left."""
    yield translate(top, height * 0.8, height) & within, mix(color, BLACK, 0.36)
    yield top, mix(color, WHITE, 0.24)
    yield translate(top, height * 0.4, height * 0.5) & top, color


def _deepening(shape: BaseGeometry, form: Landform, detail: float) -> Layers:
    for step in (1, 2, 3):
        color = mix(form.floor, form.accent, step / 3)
        yield _rounded(shape, 0.2 * step * detail, 0.3 * detail), color


def _terraces(shape: BaseGeometry, form: Landform, detail: float) -> Layers:
    polygons = shapely.MultiPolygon(list(shapely.get_parts(shape)))
    depth = shapely.maximum_inscribed_circle(polygons, 0.1 * detail).length
    for step, share in enumerate((0.17, 0.4, 0.64), start=1):
        level = _rounded(shape, depth * share, depth * 0.3)
        yield from _raised(level, shape, mix(form.floor, form.accent, step / 3), 0.11 * detail)


def _crag(shape: BaseGeometry, form: Landform, detail: float) -> Layers:
    yield from _raised(inset(shape, 0.2 * detail), shape, form.accent, 0.13 * detail)


def _dashed(shape: BaseGeometry, lengths: list[tuple[float, float]]) -> BaseGeometry:
    """A shape's outline as dashes. `lengths` has pairs of a dash and a gap, used in turn."""
    pieces = []
    for outline in shapely.get_rings(shapely.get_parts(shape)):
        along, turns = 0.0, cycle(lengths)
        while along < outline.length:
            length, gap = next(turns)
            pieces.append(substring(outline, along, along + length))
            along += length + gap
    return shapely.GeometryCollection(pieces)


def _broken_walls(shape: BaseGeometry, form: Landform, detail: float) -> Layers:
    line = inset(shape, 0.36 * detail)
    unit = max(detail, line.length / 60)  # a vast ruin has longer walls, and no more of them
    for lengths, width, color in (
        ([(2.6, 0.7), (1.5, 1.1), (3.3, 0.6)], 0.2, mix(form.accent, form.floor, 0.45)),
        ([(1.7, 1.6), (0.8, 1.8), (1.1, 0.4), (1.3, 1.1)], 0.19, form.accent),
    ):
        standing = _dashed(line, [(length * unit, gap * unit) for length, gap in lengths])
        walls = standing.buffer(width * detail, cap_style="flat", join_style="mitre")
        yield from _raised(walls & shape, shape, color, 0.15 * detail)


def _rampart(shape: BaseGeometry, form: Landform, detail: float) -> Layers:
    outer = _rounded(shape, 0.28 * detail, 0.35 * detail)
    yield from _raised(outer - inset(outer, 0.45 * detail), shape, form.accent, 0.13 * detail)
    crest = inset(outer, 0.22 * detail)
    unit = max(detail, crest.length / 80)
    bags = _dashed(crest, [(0.2 * unit, 0.26 * unit)]).buffer(0.11 * detail, quad_segs=2)
    yield translate(bags, 0.04 * detail, 0.05 * detail), form.edge
    yield bags, mix(form.accent, WHITE, 0.45)


def _variants(name: str, count: int) -> tuple[str, ...]:
    return tuple(f"{name}-{number}" for number in range(1, count + 1))


_NORMAL = {
    "wood": Landform(
        (66, 104, 58), (38, 70, 44), _deepening, (Scatter(_variants("tree", 4), 1.15, 2.25),)
    ),
    "marsh": Landform(
        (104, 122, 84),
        (76, 106, 90),
        _deepening,
        (Scatter(_variants("pool", 3), 1.7, 2.6), Scatter(_variants("reeds", 2), 1.15, 1.15, 0.9)),
    ),
    "hill": Landform(
        (150, 144, 80), (212, 198, 132), _terraces, (Scatter(_variants("tuft", 2), 1.4, 0.6, 1),)
    ),
    "rock": Landform(
        (104, 104, 104), (92, 92, 96), _crag, (Scatter(_variants("boulder", 3), 0.95, 2.3),)
    ),
    "ruin": Landform(
        (128, 124, 108),
        (216, 208, 188),
        _broken_walls,
        (Scatter(("paving-1", "paving-2", "rubble", "paving-1", "column"), 1.15, 1.7, margin=0.5),),
    ),
    "town": Landform(
        (168, 152, 120),
        (196, 182, 150),
        _deepening,
        (Scatter(_variants("house", 4), 1 / 0.81, 1.58, 0),),
    ),
    "works": Landform((128, 104, 72), (168, 136, 90), _rampart),
    "river": Landform(
        (126, 172, 180), (62, 122, 168), _deepening, (Scatter(("ripples",), 1.0, 1.0, 0.9),)
    ),
}
_ALIEN = _NORMAL | {
    "wood": Landform(
        (56, 84, 96), (30, 46, 68), _deepening, (Scatter(_variants("growth", 3), 1.2, 2.3),)
    ),
    "marsh": Landform(
        (92, 100, 72),
        (58, 76, 62),
        _deepening,
        (Scatter(_variants("ooze", 2), 1.9, 2.8), Scatter(("sprouts",), 1.2, 1.0, 0.9)),
    ),
    "hill": Landform(
        (152, 112, 100), (220, 176, 140), _terraces, (Scatter(("crack", "pebbles"), 1.9, 1.0, 1),)
    ),
    "rock": Landform(
        (72, 66, 88), (58, 54, 74), _crag, (Scatter(_variants("shard", 3), 0.95, 2.3),)
    ),
    "ruin": Landform(
        (96, 104, 116),
        (204, 214, 222),
        _broken_walls,
        (
            Scatter(("deck", "deck", "scorch"), 1.0, 1.5, 0, margin=0.4),
            Scatter(("module", "crates", "module"), 2.1, 2.5, margin=0.5),
        ),
    ),
}
_UNKNOWN = Landform((140, 134, 116), (164, 158, 138), _deepening)

KINDS = tuple(_NORMAL)


def landform(kind: str, alien: bool) -> Landform:
    """The look of a kind of terrain. An unknown kind is a bare patch."""
    return (_ALIEN if alien else _NORMAL).get(kind, _UNKNOWN)
