"""Where units can go and whom they can attack (M5 to M8, M12, M14, M17)."""

import math
from collections.abc import Container, Iterable
from functools import cache

from skirmish.geometry.grid import Grid, SquareRoute, grid_of
from skirmish.geometry.map import EDGES, OUTWARD, Edge, Square, nearest_edge
from skirmish.rules.common.limits import range_note
from skirmish.rules.microbattle.battle import HALTED, INACTIVE, MicroBattle, Unit
from skirmish.rules.microbattle.profile import UnitProfile
from skirmish.tabletop.figures import ATTACKED, MOVED
from skirmish.text import counted

_AHEAD: dict[Edge, Square] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_CANNOT_MOVE = frozenset((MOVED, HALTED, INACTIVE))


def square_of(unit: Unit) -> Square:
    x, y = unit.at
    return int(x), int(y)


def in_front(at: Square, facing: Edge, other: Square) -> bool:
    """Whether a square is in the quarter ahead, diagonals included (M7)."""
    x, y = _AHEAD[facing]
    east, south = other[0] - at[0], other[1] - at[1]
    return east * x + south * y >= abs(east * y - south * x)


def facing_toward(at: Square, squares: Iterable[Square], present: float) -> float:
    """The facing that puts the most of these squares in front. Near ones count most.

    On a tie, the `present` facing is kept.
    """
    weights = dict.fromkeys([nearest_edge(present), *EDGES], 0.0)
    column, row = at
    for x, y in squares:
        weight, facings = _weight_and_facings(x - column, y - row)
        for edge in facings:
            weights[edge] += weight
    return OUTWARD[max(weights, key=weights.__getitem__)]


@cache
def _weight_and_facings(east: int, south: int) -> tuple[float, tuple[Edge, ...]]:
    """How much a square at that offset counts, and the facings that have it in front."""
    facings = tuple(edge for edge in EDGES if in_front((0, 0), edge, (east, south)))
    return math.hypot(east, south) ** -6, facings


def can_move(unit: Unit) -> bool:
    """Whether a unit may still roll to move in this turn."""
    return _CANNOT_MOVE.isdisjoint(unit.marks)


def why_move_prevents_attack(profile: UnitProfile, moved: int, into_rough: bool) -> str:
    """Why a move of so many squares leaves no time to attack, or "" if it does not (M14)."""
    if not moved:
        return ""
    if profile.class_ == "artillery" or profile.stands_to_attack:
        return "cannot attack after moving"
    if moved > 1 and profile.class_ == "infantry" and not profile.attacks_after_running:
        return "cannot attack after moving more than one square"
    if into_rough and not profile.attacks_entering_rough:
        return "cannot attack after entering rough ground"
    return ""


def fire_obstacle(
    grid: Grid,
    shooter: UnitProfile,
    at: Square,
    target: Square,
    units: Container[Square],
    enemies: Container[Square],
) -> Square | None:
    """The square that blocks a shot, if any. Artillery and units on hills fire over friends (M8).

    `units` are the squares of both sides' units, and `enemies` those of the shooter's enemies.
    """
    over_friends = shooter.class_ == "artillery" or at in grid.hills
    return grid.obstacle(at, target, enemies if over_friends else units)


def is_uphill(grid: Grid, defender: Square, attacker: Square) -> bool:
    """Whether a defender is on a hill, and its attacker is adjacent and not on one (M8)."""
    hills = grid.hills
    return defender in hills and attacker not in hills and grid.steps(defender, attacker) == 1


class Battlefield:
    """The grid, and the square of each unit at one moment."""

    def __init__(self, battle: MicroBattle, units: dict[Square, Unit] | None = None) -> None:
        self.battle = battle
        self.grid = grid_of(battle.terrain, battle.options.diagonals)
        self.units = units or {square_of(unit): unit for unit in battle.figures.values()}

    def enemies(self, side: int) -> list[Unit]:
        return list(self.battle.armies[1 - side].values())

    def enemy_squares(self, side: int) -> set[Square]:
        return {at for at, unit in self.units.items() if unit.side != side}

    def obstacle(self, unit: Unit, target: Square) -> Square | None:
        """The square that blocks a unit's shot at a square, if any."""
        enemies = self.enemy_squares(unit.side)
        return fire_obstacle(self.grid, unit.profile, square_of(unit), target, self.units, enemies)

    def routes(self, unit: Unit, steps: int | None = None) -> dict[Square, SquareRoute]:
        """The route to each square that a unit can reach in `steps`, or on its best roll."""
        steps = self.max_steps(unit) if steps is None else min(steps, self.max_steps(unit))
        return self.grid.routes(square_of(unit), steps, self.units)

    def max_steps(self, unit: Unit) -> int:
        """The squares that a unit can move on its best roll, in this weather and with any prize."""
        return int(min(unit.profile.best_move, self.battle.max_move(unit)))

    def range_of(self, unit: Unit) -> int:
        """The squares across which a unit can attack in this weather."""
        return int(self.battle.max_range(unit.profile.range))

    def must_test_to_leave(self, unit: Unit) -> bool:
        """Whether a unit is heavy and in rough ground, and so must test to move (M13)."""
        bogs = self.battle.options.bogging and unit.profile.bogs
        return bogs and square_of(unit) in self.grid.rough

    def facing_enemy(self, unit: Unit, at: Square) -> float:
        """The facing that a unit at that square should take, to have the enemy in front."""
        return facing_toward(at, map(square_of, self.enemies(unit.side)), unit.facing)

    def engaged(self, unit: Unit) -> bool:
        """Whether an enemy is adjacent to a unit."""
        beside = (self.units.get(square) for square in self.grid.neighbors[square_of(unit)])
        return any(other and other.side != unit.side for other in beside)

    def why_cannot_attack(self, unit: Unit) -> str:
        """Why a unit can attack nobody this turn, or "" if it may attack."""
        if INACTIVE in unit.marks:
            return f"{unit.label} failed to activate"
        if ATTACKED in unit.marks:
            return f"{unit.label} already attacked"
        in_rough = square_of(unit) in self.grid.rough
        reason = why_move_prevents_attack(unit.profile, int(unit.spent), in_rough)
        return reason and f"{unit.label} {reason}"

    def why_no_shot(self, unit: Unit, target: Unit) -> str:
        """Why a target is not in range and in sight, or "" if it is."""
        if target.side == unit.side:
            return f"{target.label} is a friend"
        at, there, reach = square_of(unit), square_of(target), self.range_of(unit)
        if (steps := self.grid.steps(at, there)) > reach:
            limit = f"{reach}{range_note(self.battle, unit.profile.range)}"
            return f"{target.label} is {counted(steps, 'square')} away, and the range is {limit}"
        if square := self.obstacle(unit, there):
            blocker = self.units.get(square)
            what = blocker.label if blocker else f"the {self.grid.sight_blockers[square]}"
            return f"The line of sight is blocked by {what}"
        return ""

    def in_sight(self, unit: Unit) -> list[Unit]:
        """The enemies that a unit has in range and in sight."""
        at, reach, grid = square_of(unit), self.range_of(unit), self.grid
        return [
            other
            for there, other in self.units.items()
            if other.side != unit.side
            and grid.steps(at, there) <= reach
            and not self.obstacle(unit, there)
        ]

    def targets(self, unit: Unit) -> list[Unit]:
        """The enemies that a unit may attack now."""
        return [] if self.why_cannot_attack(unit) else self.in_sight(unit)

    def retreat_squares(self, at: Square, attacker: Square) -> list[Square]:
        """The free squares directly away from an attacker, along the longer axis (M17)."""
        east, south = at[0] - attacker[0], at[1] - attacker[1]
        squares = []
        if abs(south) >= abs(east):
            squares.append((at[0], at[1] + (1 if south > 0 else -1)))
        if abs(east) >= abs(south):
            squares.append((at[0] + (1 if east > 0 else -1), at[1]))
        return [each for each in squares if each in self.grid.squares and each not in self.units]

    def attacks_after_advancing(self, unit: Unit, into: Square) -> bool:
        """Whether advancing into a square earns a second attack (M18)."""
        return unit.profile.attacks_after_advancing and into not in self.grid.rough

    def with_unit_moved(self, unit: Unit, moved: Unit) -> "Battlefield":
        """A copy of the battlefield that has `moved` in place of `unit`."""
        units = self.units.copy()
        del units[square_of(unit)]
        return Battlefield(self.battle, units | {square_of(moved): moved})
