"""The baseline player: stand and shoot, or else charge, or else close at full speed."""

from typing import Any

from skirmish.bots.bot import Bot, Mind
from skirmish.bots.microbattle.goals import FAR, Distances, Goals
from skirmish.engine.answers import Answer, Done, Move, Order
from skirmish.engine.prompts import Decision
from skirmish.geometry.grid import Route
from skirmish.geometry.map import Square, middle
from skirmish.rules.microbattle.field import Field, fire_obstacle, move_bars_attack, square_of
from skirmish.rules.microbattle.orders import Orders, ShortRoll, send
from skirmish.rules.microbattle.profile import Unit
from skirmish.rules.microbattle.trials import SPEND, SpendLuck


class Recruit(Bot):
    def decide(self, prompt: Decision[Any], mind: Mind) -> Answer:
        if isinstance(prompt, Orders):
            return _orders(prompt)
        if isinstance(prompt, SpendLuck) and prompt.trial.routs:
            return SPEND
        return prompt.proposal()


def _orders(prompt: Orders) -> Answer:
    """Move all that want to, the foremost first. Then turn the rest to face the enemy."""
    field, goals, orders = prompt.field, Goals(prompt.field, prompt.side), list[Order]()
    units = prompt.waiting()
    for unit in sorted(units, key=lambda each: goals.to_enemy.get(square_of(each), FAR)):
        to = _destination(field, goals, unit, prompt.most(unit))
        if to != square_of(unit):
            orders += send(unit, to).orders
            field = field.supposing(unit, unit.changed(at=middle(to)))
    if not orders and not isinstance(prompt, ShortRoll):
        orders += prompt.turns_to_enemy(units)
    return Move(tuple(orders)) if orders else Done()


def _destination(field: Field, goals: Goals, unit: Unit, most: int) -> Square:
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


def _charge(field: Field, unit: Unit, routes: list[Route]) -> Square | None:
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
        if not move_bars_attack(profile, len(route) - 1, route[-1] in grid.rough)
    ]
    for there in near:
        for at in ends:
            in_range = grid.steps(at, there) <= profile.range
            if in_range and not fire_obstacle(grid, profile, at, there, taken, theirs):
                return at
    return None


def _nearest(routes: list[Route], far: Distances) -> Square:
    return min(routes, key=lambda route: far.get(route[-1], FAR))[-1]
