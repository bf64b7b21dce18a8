"""Sharing an army out among the prizes and the scored areas, in any game (H1, H2)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, dist, tau
from typing import Any, NamedTuple

from skirmish.engine.battle import AnyBattle
from skirmish.engine.objectives import Objective
from skirmish.engine.prizes import PICK_UP_RANGE, Prize, prizes_among
from skirmish.geometry.points import Point, Polyline, ahead, bearing
from skirmish.geometry.region import enclosed_by
from skirmish.tabletop.figures import ROUTING, Figure

_THREAT_INCHES, _THREAT_SQUARES = 9, 3  # an enemy so near to a place is worth attacking
_ESCORT_INCHES, _ESCORT_SQUARES = 3, 1.5  # from a carrier to its escort, and round that spot
_CIRCLE_CORNERS = 12
_SHOOTER_DELAY = 1.5  # the factor on the distance of a figure that is better kept behind


class Assignment(NamedTuple):
    """The place that one figure is sent to, and the enemy that it is to attack there, if any."""

    at: Point
    outline: Polyline = ()  # the ground that counts as being there; none for an enemy carrier
    enemy: Figure[Any] | None = None
    is_first: bool = True  # whether the figure is to stand there itself; the others support it

    def destination(self, figure: Figure[Any]) -> Point:
        """Where the figure should head on an open table, which may be where it stands."""
        if self.enemy:
            return self.enemy.at
        return figure.at if enclosed_by(self.outline).contains(figure.at) else self.at


def area_of(objective: Objective) -> Assignment:
    """The assignment of going to an objective's area."""
    inside = enclosed_by(objective.points).shape.representative_point()
    return Assignment((inside.x, inside.y), objective.points)


def places(battle: AnyBattle, side: int, objectives: Sequence[Objective]) -> list[Assignment]:
    """Where a side needs figures: each area, loose prize and carrier that some objectives name."""
    found = [area_of(each) for each in objectives if each.points and not each.prize]
    wanted = {each.prize for each in objectives}
    for prize in prizes_among(battle.items).values():
        if prize.name in wanted:
            found += _for_prize(battle, side, prize)
    return list({each.at: each for each in found}.values())


def share_out(
    battle: AnyBattle, figures: Sequence[Figure[Any]], wanted: Sequence[Assignment]
) -> dict[str, Assignment]:
    """One of the `wanted` places for each of a side's figures, by its id. The nearest go first."""
    if not (figures and wanted):
        return {}
    side = figures[0].side
    first = [_with_enemy(battle, side, each) for each in wanted]
    supporting = [_with_enemy(battle, side, each._replace(is_first=False)) for each in wanted]
    pairs = sorted(
        (_distance(battle, figure, place), number, figure.id)
        for number, place in enumerate(wanted)
        for figure in figures
    )
    found, sent = dict[str, Assignment](), Counter[int]()
    # Every place gets one figure before any gets a second.
    for share in (1, ceil(len(figures) / len(wanted))):
        for _, number, figure_id in pairs:
            if figure_id not in found and sent[number] < share:
                found[figure_id] = (supporting if sent[number] else first)[number]
                sent[number] += 1
    return found


def _distance(battle: AnyBattle, figure: Figure[Any], place: Assignment) -> float:
    factor = _SHOOTER_DELAY if battle.game.rank(figure.profile) else 1
    return factor * dist(figure.at, place.at)


def _for_prize(battle: AnyBattle, side: int, prize: Prize) -> Iterator[Assignment]:
    """The place for picking a prize up, attacking its carrier or escorting that."""
    grid, carrier = battle.map.grid, battle.figures.get(prize.carrier or "")
    if prize.is_loose:
        # The center of any base on this ground is near enough to pick the prize up.
        yield Assignment(prize.at, _circle(prize.at, 0.6 if grid else PICK_UP_RANGE + 0.25))
    elif carrier and carrier.side != side:
        yield Assignment(carrier.at, enemy=carrier)
    elif carrier:
        enemy = min(battle.armies[1 - side].values(), key=carrier.gap, default=carrier)
        gap = _ESCORT_SQUARES if grid else _ESCORT_INCHES
        at = battle.map.nearest_place(ahead(carrier.at, bearing(carrier.at, enemy.at), gap), 0.5)
        yield Assignment(at, _circle(at, gap), is_first=False)


def _circle(center: Point, radius: float) -> Polyline:
    return tuple(ahead(center, tau * n / _CIRCLE_CORNERS, radius) for n in range(_CIRCLE_CORNERS))


def _with_enemy(battle: AnyBattle, side: int, place: Assignment) -> Assignment:
    """A place with the enemy to attack. The first figure attacks only one that stands there."""
    if place.enemy:
        return place
    grid, area = battle.map.grid, enclosed_by(place.outline)
    near = _THREAT_SQUARES if grid else _THREAT_INCHES
    if place.is_first:
        near = 0 if grid else PICK_UP_RANGE
    enemies = [
        each
        for each in battle.armies[1 - side].values()
        if ROUTING not in each.marks
        and (area.contains(each.at) or dist(each.at, place.at) - each.radius * (not grid) <= near)
    ]
    return place._replace(enemy=min(enemies, key=lambda it: dist(it.at, place.at), default=None))
