"""The ground that a figure can charge or shoot into. Of the bases, only screens limit it."""

import math
from cmath import rect
from collections.abc import Iterator
from functools import lru_cache

from skirmish.engine.display import Threat
from skirmish.geometry.points import (
    Circle,
    ComplexPoint,
    Polyline,
    ahead,
    distance_to_circle,
    tangent_directions,
)
from skirmish.geometry.routing.mover import Pace
from skirmish.geometry.terrain import Terrain, crosses
from skirmish.rules.common.threats import CACHED_THREATS, charge_reach, outline_around, shot_threat
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.pace import is_pinned, pace_of
from skirmish.rules.fantasy.screens import FINAL_GAP, screens_against
from skirmish.rules.fantasy.sight import sight_range
from skirmish.rules.fantasy.targets import max_move_before_shooting
from skirmish.tabletop.figures import ROUTING

_BESIDE = 1e-3  # radians to either side of a tangent


def threat(battle: FantasyBattle, figure: FantasyFigure) -> Threat:
    if ROUTING in figure.marks or (figure.id in battle.figures and is_pinned(battle, figure)):
        return Threat()
    zones = tuple(screen.zone for screen in screens_against(battle, figure))
    pace, shot = pace_of(battle, figure), battle.max_range(figure.profile.range)
    charge = (_charge_threat(battle.terrain, figure, pace, zones),)
    if not shot:
        return Threat(charge)
    # A figure that can move and shoot may find a line of sight from anywhere along its move.
    if move := min(pace.allowance, max_move_before_shooting(figure)):
        return Threat(charge, (shot_threat(figure, shot + move),))
    return Threat(charge, (_standing_shot_threat(battle.terrain, figure, shot),))


@lru_cache(maxsize=CACHED_THREATS)
def _charge_threat(
    terrain: Terrain, figure: FantasyFigure, pace: Pace, zones: tuple[Circle, ...]
) -> Polyline:
    """The outline that a base must reach into to be charged, given the zones of the screens."""
    here, unscreened = complex(*figure.at), charge_reach(terrain, figure, pace)

    def reach(direction: float) -> float:
        heading, whole = rect(1, direction), unscreened(direction)
        free = min([distance_to_circle(here, heading, zone) for zone in zones], default=math.inf)
        screened = free + figure.radius + FINAL_GAP
        # A charge that must go round solid ground may miss the screen.
        if screened >= whole or crosses(
            terrain.solid, figure.at, ahead(figure.at, direction, whole)
        ):
            return whole
        return screened

    return outline_around(figure.at, reach, _tangents(here, zones))


def _tangents(here: ComplexPoint, zones: tuple[Circle, ...]) -> Iterator[float]:
    """The directions just to either side of each tangent to a zone that no nearer zone hides."""
    hidden: list[tuple[float, float]] = []
    for zone in sorted(zones, key=lambda zone: abs(zone[0] - here) - zone[1]):
        tangents = tangent_directions(here, zone)
        for tangent in tangents:
            if not any(left < tangent < right for left, right in hidden):
                yield from (tangent - _BESIDE, tangent + _BESIDE)
        hidden.append(tangents)


@lru_cache(maxsize=CACHED_THREATS)
def _standing_shot_threat(terrain: Terrain, figure: FantasyFigure, shot: float) -> Polyline:
    length = shot + figure.radius
    return outline_around(
        figure.at, lambda way: sight_range(terrain, figure, ahead(figure.at, way, length))
    )
