"""Units as a bot reckons with them."""

from dataclasses import dataclass

from skirmish.bots.microbattle.arms import Arms, flanks
from skirmish.bots.microbattle.eyes import Eyes
from skirmish.geometry.grid import Grid, Route
from skirmish.geometry.map import Square
from skirmish.rules.microbattle.battle import INACTIVE, Unit
from skirmish.rules.microbattle.battlefield import fire_obstacle
from skirmish.tabletop.figures import ATTACKED

_IDLE = frozenset((ATTACKED, INACTIVE))


@dataclass(slots=True)
class Stance:
    """A unit in a square, facing the safest way, and what is likely to come of it."""

    score: float
    at: Square
    steps: int  # that it will have moved
    way: int  # its facing's place in `EDGES`
    target: str | None
    harm: float  # the chance of damaging that target in this go
    risks: dict[str, float]  # the chance that each enemy has of damaging it


@dataclass(slots=True)
class Piece:
    unit: Unit
    arms: Arms
    at: Square  # where the plan has it
    way: int
    stake: float  # what its next damage costs
    stance: Stance | None = None
    routes: dict[Square, Route] | None = None

    def may_attack(self, grid: Grid, at: Square, steps: int) -> bool:
        return _IDLE.isdisjoint(self.unit.marks) and self.arms.may_attack[steps][at in grid.rough]

    def chance_to_harm(self, eyes: Eyes, at: Square, enemy: "Piece") -> float:
        """The chance that the unit damages an enemy by an attack from a square."""
        grid, there = eyes.grid, enemy.at
        apart = grid.steps(at, there)
        if apart > self.arms.range:
            return 0
        if fire_obstacle(grid, self.unit.profile, at, there, eyes.taken, eyes.enemies_of(at)):
            return 0
        flanked = flanks(at[0] - there[0], at[1] - there[1])[enemy.way]
        return self.arms.hits[apart] * enemy.arms.fails(grid, there, at)[flanked]


class Toll:
    """What a run of attacks is likely to leave of a unit, and what one more damage is worth."""

    __slots__ = ("_finish", "_once", "_stake", "_untouched", "lives", "prize")

    def __init__(self, piece: Piece, finish: float) -> None:
        self._stake = self.prize = piece.stake
        self._finish = finish if piece.unit.wounds > 1 else 0
        self._untouched, self._once, self.lives = 1.0, 0.0, 1.0

    def take(self, harm: float) -> None:
        if self._finish:
            self._once += (self._untouched - self._once) * harm
        self._untouched *= 1 - harm
        self.lives = self._untouched + self._once
        self.prize = self._stake * (self._untouched + self._once * self._finish)
