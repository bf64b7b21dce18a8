"""The baseline player: stand and shoot, or else charge, or else close at full speed."""

from typing import Any

from skirmish.bots.bot import Bot, Mind
from skirmish.bots.microbattle.goals import FAR, Distances, Goals
from skirmish.engine.answers import Answer, Done, Move, Order
from skirmish.engine.prompts import Decision
from skirmish.geometry.grid import Route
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
    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        if isinstance(prompt, Movement):
            return _orders(prompt)
        if isinstance(prompt, SpendLuck) and prompt.test.routs:
            return SPEND_LUCK
        return prompt.proposal()


def _orders(prompt: Movement) -> Answer:
    """Move all that want to, the foremost first. Then turn the rest to face the enemy."""
    field, goals, orders = prompt.field, Goals(prompt.field, prompt.side), list[Order]()
    units = prompt.unmoved()
    for unit in sorted(units, key=lambda each: goals.to_enemy.get(square_of(each), FAR)):
        to = _destination(field, goals, unit, prompt.max_steps(unit))
        if to != square_of(unit):
            orders += move_to(unit, to).orders
            field = field.with_unit_moved(unit, unit.changed(at=middle(to)))
    if not orders and not isinstance(prompt, ShortRoll):
        orders += prompt.turns_to_enemy(units)
    return Move(tuple(orders)) if orders else Done()


def _destination(field: Battlefield, goals: Goals, unit: Unit, most: int) -> Square:
    errand = goals.errands.get(unit.id)
    pressed = errand and errand.urgent
    if not pressed and (field.in_sight(unit) or goals.is_guarded(unit)):
        return square_of(unit)
    routes = list(field.routes(unit, most).values())
    if errand and errand.leaves:
        routes = routes[1:] or routes
    if not pressed and (charge := _charge(field, unit, routes)):
        return charge
    return _nearest(routes, errand.far if errand else goals.to_enemy)


def _charge(field: Battlefield, unit: Unit, routes: list[Route]) -> Square | None:
    """The nearest square from which it can still attack the nearest enemy that it can reach."""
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
            in_range = grid.steps(at, there) <= profile.range
            if in_range and not fire_obstacle(grid, profile, at, there, taken, theirs):
                return at
    return None


def _nearest(routes: list[Route], far: Distances) -> Square:
    return min(routes, key=lambda route: far.get(route[-1], FAR))[-1]
