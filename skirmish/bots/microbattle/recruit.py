"""The baseline player."""

from typing import Any

from skirmish.bots.bot import Bot, Mind
from skirmish.bots.microbattle.tasks import FAR, Tasks
from skirmish.engine.answers import Answer, Done, Move, Order
from skirmish.engine.prompts import Decision
from skirmish.geometry.grid import SquareRoute
from skirmish.geometry.map import Square, middle
from skirmish.rules.microbattle.battle import Unit
from skirmish.rules.microbattle.battlefield import (
    Battlefield,
    fire_obstacle,
    square_of,
    why_move_prevents_attack,
)
from skirmish.rules.microbattle.die_tests import SPEND_LUCK, SpendLuck
from skirmish.rules.microbattle.orders import Movement, ShortRoll, move_to


class Recruit(Bot):
    """A player that stands and shoots, or else charges, or else advances at full speed.

    Other bots are measured against it, so its play must not change.
    """

    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        if isinstance(prompt, Movement):
            return _move(prompt)
        if isinstance(prompt, SpendLuck) and prompt.test.routs:
            return SPEND_LUCK
        return prompt.proposal()


def _move(prompt: Movement) -> Answer:
    """Move all the units that want to. After that, turn the rest to face the enemy."""
    field, tasks, orders = prompt.field, Tasks(prompt.field, prompt.side), list[Order]()
    units = prompt.unmoved()
    for unit in tasks.foremost_first(units):
        to = _destination(field, tasks, unit, prompt.max_steps(unit))
        if to != square_of(unit):
            orders += move_to(unit, to).orders
            field = field.with_unit_moved(unit, unit.changed(at=middle(to)))
    if not orders and not isinstance(prompt, ShortRoll):
        orders += prompt.turns_to_enemy(units)
    return Move(tuple(orders)) if orders else Done()


def _destination(field: Battlefield, tasks: Tasks, unit: Unit, max_steps: int) -> Square:
    task = tasks.by_unit.get(unit.id)
    urgent = task and task.urgent
    if not urgent and (field.in_sight(unit) or tasks.goals.is_guarded(unit)):
        return square_of(unit)
    routes = list(field.routes(unit, max_steps).values())
    if task and task.leaves:
        routes = routes[1:] or routes  # a unit leaves only by moving
    if not urgent and (square := _attack_square(field, unit, routes)):
        return square
    distances = task.distances if task else tasks.to_enemy
    return min(routes, key=lambda route: distances.get(route[-1], FAR))[-1]


def _attack_square(field: Battlefield, unit: Unit, routes: list[SquareRoute]) -> Square | None:
    """The nearest square from which a unit can attack the nearest enemy that it can reach."""
    grid, start, profile = field.grid, square_of(unit), unit.profile
    enemies = sorted((grid.steps(start, at), at) for at in map(square_of, field.enemies(unit.side)))
    near = [at for steps, at in enemies if steps <= profile.range + profile.best_move]
    if not near:
        return None
    taken, theirs = field.units.keys() - {start}, field.enemy_squares(unit.side)
    ends = [
        route[-1]
        for route in routes
        if not why_move_prevents_attack(profile, len(route) - 1, route[-1] in grid.rough)
    ]
    for there in near:
        for at in ends:
            in_range = grid.steps(at, there) <= field.range_of(unit)
            if in_range and not fire_obstacle(grid, profile, at, there, taken, theirs):
                return at
    return None
