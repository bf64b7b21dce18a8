"""Improving on the proposed formation (T7)."""

from skirmish.bots.microbattle.goals import FAR, Goals
from skirmish.engine.answers import Answer, Done, Move, Order
from skirmish.geometry.grid import squares_of
from skirmish.geometry.map import Area, Square, middle
from skirmish.rules.common.deployment import Deploy
from skirmish.rules.microbattle.battle import Unit
from skirmish.rules.microbattle.battlefield import Battlefield, square_of

_COVER = 1.5  # squares of ground that cover is worth
_BERTH = 2  # a unit is shifted no farther, so that the line holds together


def deploy(prompt: Deploy) -> Answer:
    """A square's merit does not depend on any friend's place, so the shifting comes to an end."""
    field = Battlefield(prompt.battle)
    goals, grid = Goals(field, prompt.side), field.grid
    zone = set(squares_of(grid.map, Area("hill", prompt.zone.corners)))
    orders, taken = [], set(field.units)
    for unit in prompt.battle.armies[prompt.side].values():
        here = square_of(unit)
        free = [at for at in grid.around(here, _BERTH) if at in zone and at not in taken]
        options = [here, *(at for at in free if prompt.zone.holds(middle(at), unit.radius))]
        best = max(options, key=lambda at: _merit(goals, unit, at))
        if best != here:
            orders.append(Order(unit.id, (middle(best),)))
            taken.add(best)
    return Move(tuple(orders)) if orders else Done()


def _merit(goals: Goals, unit: Unit, at: Square) -> float:
    """Shooters want cover, a leader the rear, and all others the front or their objective."""
    battle, grid = goals.field.battle, goals.field.grid
    forward = grid.map.depth(middle(at), battle.scenario.sides[unit.side].edge)
    if goals.is_guarded(unit):
        return -forward
    cover = _COVER if unit.profile.range > 1 and at in grid.cover else 0
    return cover + (-goals.post.get(at, FAR) if goals.post else forward)
