"""Where a side's units should be going on the grid (T8)."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from skirmish.bots.assignments import Assignment
from skirmish.bots.goals import Goal, Goals
from skirmish.geometry.grid import Grid, squares_of
from skirmish.geometry.map import Area, Edge, Square, middle
from skirmish.geometry.points import Polyline
from skirmish.rules.microbattle.battle import Unit
from skirmish.rules.microbattle.battlefield import Battlefield, square_of

Distances = Mapping[Square, int]  # the steps from each square to somewhere
FAR = 999  # the distance of a square that solid ground cuts off

# The enemy stands still through all of a side's movement, so its distances are worth keeping.
_distances = lru_cache(maxsize=4)(Grid.distances_to)


class Task(NamedTuple):
    """Somewhere that an objective needs a unit to be."""

    distances: Distances
    urgent: bool  # whether it comes before fighting
    leaves: bool = False  # whether the unit leaves the table by a move that ends there


class Tasks:
    """The destinations of one side's units."""

    def __init__(self, field: Battlefield, side: int) -> None:
        self.field, self.side, self.goals = field, side, Goals(field.battle)

    @cached_property
    def can_wait(self) -> bool:
        """Whether the side wins by doing nothing."""
        return bool(self.goals.turns_to_wait(self.side)) and not self.goals.must_chase(self.side)

    @cached_property
    def to_area(self) -> Distances | None:
        """The steps to an area that either side must hold in a set turn."""
        timed = (goal for goal in self.goals.areas(self.side) if goal.turns_left)
        return next(map(self._distances_to, timed), None)

    @cached_property
    def to_enemy(self) -> Distances:
        """The steps to the nearest vital enemy, or else to the nearest enemy."""
        enemies = self.field.enemies(self.side)
        vital = [enemy for enemy in enemies if self.goals.all and self.goals.is_vital(enemy)]
        return _distances(self.field.grid, tuple(map(square_of, vital or enemies)))

    def foremost_first(self, units: list[Unit]) -> list[Unit]:
        return sorted(units, key=lambda unit: self.to_enemy.get(square_of(unit), FAR))

    @cached_property
    def by_unit(self) -> dict[str, Task]:
        """The task of each unit that has one, by its id. The side's own goals prevail."""
        tasks: dict[str, Task] = {}
        for goal in sorted(self.goals.areas(self.side), key=lambda goal: goal.side == self.side):
            tasks |= self._take_area(goal)
        for unit_id, each in self.goals.assignments(self.side).items():
            tasks[unit_id] = self._assigned(each)
        for goal in self.goals.of(self.side):
            if goal.exit:
                tasks |= self._escape(goal)
        return tasks

    def _distances_to(self, goal: Goal) -> Distances:
        return _distances_to(self.field.grid, goal.exit, goal.objective.points)

    def _assigned(self, assignment: Assignment) -> Task:
        if assignment.enemy:
            return Task(self.field.grid.distances_to([square_of(assignment.enemy)]), urgent=False)
        return Task(_distances_to(self.field.grid, None, assignment.outline), assignment.is_first)

    def _escape(self, goal: Goal) -> dict[str, Task]:
        """The tasks of the units that can escape. If too few are left, they stay and fight."""
        units = self.field.battle.survivors(self.side)
        unit_ids = [unit.id for unit in units if goal.concerns(unit)]
        task = Task(self._distances_to(goal), urgent=True, leaves=True)
        return dict.fromkeys(unit_ids, task) if self.goals.can_be_met(goal) else {}

    def _take_area(self, goal: Goal) -> dict[str, Task]:
        """The nearest unit makes sure of being in an area in time. The rest help it, or fight."""
        distances, army = self._distances_to(goal), self.field.battle.armies[self.side]
        if not army:
            return {}
        nearest = min(army.values(), key=lambda unit: distances.get(square_of(unit), FAR))
        steps = distances.get(square_of(nearest), FAR)
        first = {nearest.id: Task(distances, not steps or steps + 2 >= (goal.turns_left or FAR))}
        enemy_squares = map(square_of, self.field.enemies(self.side))
        held = [at for at in enemy_squares if distances.get(at) == 0]
        if held and goal.side == self.side:
            attack = Task(self.field.grid.distances_to(held), urgent=False)
            return dict.fromkeys(army, attack) | (first if steps else {})
        return dict.fromkeys(army, Task(distances, urgent=False)) | first if steps else first


@lru_cache(maxsize=32)
def _distances_to(grid: Grid, edge: Edge | None, outline: Polyline) -> Distances:
    """The steps to an edge, or else to the area with an outline."""
    if edge:
        squares = [each for each in grid.neighbors if grid.map.depth(middle(each), edge) < 1]
    else:
        squares = squares_of(grid.map, Area("hill", outline))
    return grid.distances_to(square for square in squares if square in grid.squares)
