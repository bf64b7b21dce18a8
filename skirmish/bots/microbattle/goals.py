"""What a scenario's objectives ask of a side's units (T8)."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from skirmish.engine.scenario import Objective
from skirmish.rules.common.objectives import concerns
from skirmish.rules.microbattle.field import Field, square_of
from skirmish.rules.microbattle.profile import Unit
from skirmish.table.grid import Grid, squares_of
from skirmish.table.map import Area, Square, middle

Distances = Mapping[Square, int]
FAR = 999  # for a square that solid ground cuts off


class Errand(NamedTuple):
    """Somewhere that a unit must be."""

    far: Distances
    urgent: bool  # it comes before fighting
    leaves: bool = False  # by a move that ends there


@lru_cache(maxsize=32)
def way_to(grid: Grid, objective: Objective) -> Distances:
    """The steps from each square to an objective's area or edge."""
    if edge := objective.edge:
        goals = [each for each in grid.neighbors if grid.map.depth(middle(each), edge) < 1]
    else:
        goals = squares_of(grid.map, Area("hill", objective.points))
    return grid.walk(goal for goal in goals if goal in grid.squares)


class Goals:
    def __init__(self, field: Field, side: int) -> None:
        self.field, self.side = field, side
        sides = field.battle.scenario.sides
        self.ours, self.theirs = sides[side].objectives, sides[1 - side].objectives

    def turns_left(self, objective: Objective) -> int:
        """Counting this one."""
        battle = self.field.battle
        return (objective.turn or battle.scenario.turn_limit or FAR) - battle.turn + 1

    def is_vital(self, unit: Unit) -> bool:
        """Whether a unit of either side is one whose loss would lose its side the battle."""
        own, others = (
            (self.ours, self.theirs) if unit.side == self.side else (self.theirs, self.ours)
        )
        return any(each.kind == "protect" and concerns(each, unit) for each in own) or any(
            each.kind == "kill" and concerns(each, unit) for each in others
        )

    def is_guarded(self, unit: Unit) -> bool:
        """Whether it is vital, and has friends to do the fighting."""
        army = self.field.battle.armies[unit.side].values()
        return self.is_vital(unit) and not all(map(self.is_vital, army))

    @cached_property
    def to_enemy(self) -> Distances:
        """The steps from each square to the nearest enemy that matters most."""
        enemies = self.field.enemies(self.side)
        vital = [each for each in enemies if self.is_vital(each)]
        return self.field.grid.walk(map(square_of, vital or enemies))

    @cached_property
    def errands(self) -> dict[str, Errand]:
        errands: dict[str, Errand] = {}
        for objective in (*self.theirs, *self.ours):
            if objective.kind == "hold" and self.turns_left(objective) > 0:
                errands |= self._take_ground(objective)
        for objective in self.ours:
            if objective.kind == "escape":
                errand = Errand(way_to(self.field.grid, objective), urgent=True, leaves=True)
                army = self.field.battle.armies[self.side].values()
                errands |= {unit.id: errand for unit in army if concerns(objective, unit)}
        return errands

    def _take_ground(self, objective: Objective) -> dict[str, Errand]:
        """The nearest unit sees to it that somebody is there in time. The rest help or fight."""
        far = way_to(self.field.grid, objective)
        army = self.field.battle.armies[self.side].values()
        if not army:
            return {}
        nearest = min(army, key=lambda unit: far.get(square_of(unit), FAR))
        steps = far.get(square_of(nearest), FAR)
        errands = {nearest.id: Errand(far, not steps or steps + 2 >= self.turns_left(objective))}
        rivals = [at for at in map(square_of, self.field.enemies(self.side)) if far.get(at) == 0]
        if rivals and objective in self.ours:
            oust = Errand(self.field.grid.walk(rivals), urgent=False)
            return {unit.id: oust for unit in army} | (errands if steps else {})
        if steps:
            return {unit.id: Errand(far, urgent=False) for unit in army} | errands
        return errands
