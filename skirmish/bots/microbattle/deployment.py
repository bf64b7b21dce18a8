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
_MAX_WING = 1.5  # squares between the middle of the line and that of the table
_OFF_CENTER = 0.05  # what each square from the middle of the line costs
_MAX_SHIFT = 2  # a unit moves no farther at a time, so that the line holds together


def deploy(prompt: Deploy, wing: float) -> Answer:
    """Shift units to better squares, near a wing. No score depends on a friend, so that ends."""
    field = Battlefield(prompt.battle)
    tasks, grid = Tasks(field, prompt.side), field.grid
    zone = set(squares_of(grid.map, Area("hill", prompt.zone.corners)))
    orders, taken = [], set(field.units)
    for unit in prompt.battle.armies[prompt.side].values():
        here = square_of(unit)
        free = [at for at in grid.around(here, _MAX_SHIFT) if at in zone and at not in taken]
        options = [here, *(at for at in free if prompt.zone.holds(middle(at), unit.radius))]
        if (best := max(options, key=partial(_score, tasks, wing, unit))) != here:
            orders.append(Order(unit.id, (middle(best),)))
            taken.add(best)
    return Move(tuple(orders)) if orders else Done()


def _score(tasks: Tasks, wing: float, unit: Unit, at: Square) -> float:
    """Shooters want cover, a leader the rear, and all others the front or their objective."""
    battle, grid = tasks.field.battle, tasks.field.grid
    edge = battle.scenario.sides[unit.side].edge
    forward = grid.map.depth(middle(at), edge)
    axis = edge in ("east", "west")
    center = (grid.map.width, grid.map.height)[axis] / 2 + _MAX_WING * wing
    forward -= _OFF_CENTER * abs(middle(at)[axis] - center)
    if tasks.goals.is_guarded(unit):
        return -grid.map.depth(middle(at), edge)
    cover = _COVER if unit.profile.range > 1 and at in grid.cover else 0
    return cover + (-tasks.to_area.get(at, FAR) if tasks.to_area else forward)
