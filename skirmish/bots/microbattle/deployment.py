"""Improving on the proposed formation (T7)."""

from functools import partial

from skirmish.bots.microbattle.tasks import FAR, Tasks
from skirmish.engine.answers import Answer, Done, Move, Order
from skirmish.geometry.grid import squares_of
from skirmish.geometry.map import Area, Square, middle
from skirmish.rules.common.deployment import Deploy
from skirmish.rules.microbattle.battle import Unit
from skirmish.rules.microbattle.battlefield import Battlefield, square_of

_COVER = 1.5  # what cover is worth to a shooter, in squares forward
_MAX_SHIFT = 2  # a unit moves no farther at a time, so that the line holds together


def deploy(prompt: Deploy) -> Answer:
    """Shift units to better squares. No score depends on a friend, so the shifting ends."""
    field = Battlefield(prompt.battle)
    tasks, grid = Tasks(field, prompt.side), field.grid
    zone = set(squares_of(grid.map, Area("hill", prompt.zone.corners)))
    orders, taken = [], set(field.units)
    for unit in prompt.battle.armies[prompt.side].values():
        here = square_of(unit)
        free = [at for at in grid.around(here, _MAX_SHIFT) if at in zone and at not in taken]
        options = [here, *(at for at in free if prompt.zone.holds(middle(at), unit.radius))]
        if (best := max(options, key=partial(_score, tasks, unit))) != here:
            orders.append(Order(unit.id, (middle(best),)))
            taken.add(best)
    return Move(tuple(orders)) if orders else Done()


def _score(tasks: Tasks, unit: Unit, at: Square) -> float:
    """Shooters want cover, a leader the rear, and all others the front or their objective."""
    battle, grid = tasks.field.battle, tasks.field.grid
    forward = grid.map.depth(middle(at), battle.scenario.sides[unit.side].edge)
    if tasks.goals.is_guarded(unit):
        return -forward
    cover = _COVER if unit.profile.range > 1 and at in grid.cover else 0
    return cover + (-tasks.to_area.get(at, FAR) if tasks.to_area else forward)
