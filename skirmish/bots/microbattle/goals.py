"""What a scenario's objectives ask of a side's units (T8)."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from skirmish.bots.objectives import is_guarded, is_vital, turns_left, way_out
from skirmish.engine.objectives import Objective
from skirmish.geometry.grid import Grid, squares_of
from skirmish.geometry.map import Area, Square, middle
from skirmish.rules.microbattle.battle import Unit
from skirmish.rules.microbattle.battlefield import Battlefield, square_of

Distances = Mapping[Square, int]
FAR = 999  # for a square that solid ground cuts off, and for a turn that is not set
_VITAL, _RUNNER = 4, 1.5


class Errand(NamedTuple):
    """Somewhere that a unit must be."""

    far: Distances
    urgent: bool  # it comes before fighting
    leaves: bool = False  # by a move that ends there


# The enemy stands still through all of a side's movement.
_walk = lru_cache(maxsize=4)(Grid.distances_to)


@lru_cache(maxsize=32)
def way_to(grid: Grid, objective: Objective) -> Distances:
    """The steps from each square to an objective's area or edge."""
    if edge := objective.edge:
        goals = [each for each in grid.neighbors if grid.map.depth(middle(each), edge) < 1]
    else:
        goals = squares_of(grid.map, Area("hill", objective.points))
    return grid.distances_to(goal for goal in goals if goal in grid.squares)


class Goals:
    def __init__(self, field: Battlefield, side: int) -> None:
        self.field, self.side = field, side
        sides = field.battle.scenario.sides
        self.ours, self.theirs = sides[side].objectives, sides[1 - side].objectives

    def turns_left(self, objective: Objective) -> int:
        left = turns_left(self.field.battle, objective)
        return FAR if left is None else left

    def is_vital(self, unit: Unit) -> bool:
        return bool(self.ours or self.theirs) and is_vital(self.field.battle.scenario, unit)

    def importance(self, unit: Unit) -> float:
        """How many times its plain worth a unit of either side counts."""
        if not (self.ours or self.theirs):
            return 1
        if self.is_vital(unit):
            return _VITAL
        return _RUNNER if way_out(self.field.battle.scenario, unit) else 1

    @cached_property
    def can_wait(self) -> bool:
        """Whether time is on this side's side."""
        lasts = [each for each in self.ours if each.kind in ("survive", "protect")]
        chases = any(each.kind == "escape" for each in self.theirs)
        return not chases and any(0 < self.turns_left(each) < FAR for each in lasts)

    @cached_property
    def post(self) -> Distances | None:
        """The steps to ground that is to be held on a turn still to come, by either side."""
        for each in (*self.ours, *self.theirs):
            if each.kind == "hold" and 0 < self.turns_left(each) < FAR:
                return way_to(self.field.grid, each)
        return None

    def is_guarded(self, unit: Unit) -> bool:
        return bool(self.ours or self.theirs) and is_guarded(self.field.battle, unit)

    @cached_property
    def to_enemy(self) -> Distances:
        """The steps from each square to the nearest enemy that matters most."""
        enemies = self.field.enemies(self.side)
        vital = list(filter(self.is_vital, enemies))
        return _walk(self.field.grid, tuple(map(square_of, vital or enemies)))

    @cached_property
    def errands(self) -> dict[str, Errand]:
        errands: dict[str, Errand] = {}
        for objective in (*self.theirs, *self.ours):
            if objective.kind == "hold" and self.turns_left(objective) > 0:
                errands |= self._take_ground(objective)
        for objective in self.ours:
            if objective.kind == "escape":
                errands |= self._get_away(objective)
        return errands

    def _get_away(self, objective: Objective) -> dict[str, Errand]:
        """With too few left to win by it, they stay and fight."""
        units = self.field.battle.survivors(self.side)
        runners = [each.id for each in units if objective.concerns(each)]
        errand = Errand(way_to(self.field.grid, objective), urgent=True, leaves=True)
        return dict.fromkeys(runners, errand) if len(runners) >= objective.count else {}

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
            oust = Errand(self.field.grid.distances_to(rivals), urgent=False)
            return {unit.id: oust for unit in army} | (errands if steps else {})
        if steps:
            return {unit.id: Errand(far, urgent=False) for unit in army} | errands
        return errands
