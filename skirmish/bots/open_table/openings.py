"""Forming an army up in the middle of its zone or on a wing, so that battles open differently."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import shapely

from skirmish.bots.bot import Mind
from skirmish.engine.answers import Answer, Done, Move, Order
from skirmish.geometry.bases import Footprint
from skirmish.geometry.formation import RankedBase, Zone, formation
from skirmish.geometry.map import Edge
from skirmish.geometry.points import Point, Polyline
from skirmish.geometry.region import corners_of, enclosed_by
from skirmish.geometry.terrain import Terrain
from skirmish.rules.common.deployment import Deploy

Places = dict[str, Point]  # by the figure's id

_MAX_SHIFT = 0.3  # the share of a zone's width that an army may leave empty on one wing


def formations(prompt: Deploy, mind: Mind, bases: Sequence[RankedBase]) -> Iterator[Places]:
    """The bases in ranks on this battle's wing, and then in the whole zone, where they fit."""
    battle, whole = prompt.battle, prompt.zone.corners
    edge = battle.scenario.sides[prompt.side].edge
    enemies = tuple(
        each.footprint
        for each in battle.armies[1 - prompt.side].values()
        if not enclosed_by(whole).is_clear(each.at, each.radius)
    )
    for zone in (_wing(whole, edge, _MAX_SHIFT * mind.wing(prompt.side)), whole):
        if places := _formation(battle.terrain, zone, edge, tuple(bases), enemies):
            yield places


def first_legal(prompt: Deploy, choices: Iterable[Places]) -> Answer:
    """The first legal formation as one move, or `Done` once everybody stands there."""
    figures = prompt.battle.figures
    for places in choices:
        orders = tuple(Order(each, (at,)) for each, at in places.items() if at != figures[each].at)
        if not orders:
            break
        if prompt.allows(move := Move(orders)):
            return move
    return Done()


@lru_cache(maxsize=8)
def _wing(zone: Polyline, edge: Edge, shift: float) -> Polyline:
    """A zone without a share of its width: on the west or north if positive, else on the other."""
    whole, axis = shapely.Polygon(zone), edge in ("east", "west")
    bounds = list(whole.bounds)
    bounds[axis if shift > 0 else axis + 2] += shift * (bounds[axis + 2] - bounds[axis])
    west, north, east, south = bounds
    part = whole & shapely.box(west, north, east, south)
    return tuple(corners_of(part.exterior)) if isinstance(part, shapely.Polygon) else zone


@lru_cache(maxsize=8)
def _formation(
    terrain: Terrain,
    zone: Polyline,
    edge: Edge,
    bases: tuple[RankedBase, ...],
    enemies: tuple[Footprint, ...],
) -> Places | None:
    return formation(terrain, Zone(zone), edge, bases, enemies)
