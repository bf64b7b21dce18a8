"""The moves that a failed morale test forces, and the directions that they take (F30, F31)."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from skirmish.geometry.map import OUTWARD
from skirmish.geometry.points import TOLERANCE, Point, bearing, inches
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.forced_move import KEEPS_AWAY, Ending, ForcedMove, MoveResult
from skirmish.rules.fantasy.pace import pace_of
from skirmish.tabletop.events import Report, Travel

_RIGHT_ANGLE = math.pi / 2
_STEP = math.radians(15)  # between the swerves that are tried
_MOST_SWERVES = 100  # to one side, since a rock may have thousands of corners
_HALVINGS = 12  # of a step, to find where the way opens
_SAME_SWERVE = math.radians(0.01)
_NOWHERE = 0.01  # inches
_LEAST_GROUND = 0.5  # inches, short of which a blocked figure takes any way that is longer
# What the log says of a move that went some way, and of one that went nowhere.
_REMARKS: dict[Ending, tuple[str, str]] = {
    "past friends": ("to get clear of its friends", ""),
    "edge": ("to the table's edge", "already at the table's edge"),
    "enemy": (f'stopping {KEEPS_AWAY}" short of an enemy', "hemmed in, so it stays"),
    "friends": ("with no room beyond its friends", "no room beyond its friends, so it stays"),
    "blocked": ("as far as it can", "hemmed in, so it stays"),
}


class Setback(NamedTuple):
    verb: str
    share: float  # of its move


RECOIL = Setback("recoils", 0.5)
RETREAT = Setback("retreats", 1)
ROUT = Setback("routs", 1)


def fall_back(battle: FantasyBattle, figure: FantasyFigure, setback: Setback) -> None:
    routs, sides = setback is ROUT, battle.scenario.sides
    danger = None if routs else _nearest_enemy(battle, figure)
    away = bearing(danger, figure.at) if danger else OUTWARD[sides[figure.side].edge]
    rear = OUTWARD[sides[1 - figure.side].edge] + math.pi
    direction = _turned_homeward(battle, figure, away, rear)
    move = ForcedMove(battle, figure, pace_of(figure, setback.share), routs=routs)
    result = move.toward(direction)
    if result.ending == "blocked":
        swerved = _swerve(move, direction, rear, _turns(battle, figure, direction))
        if swerved.is_clear or result.length < _LEAST_GROUND:
            result = swerved
    facing = bearing(result.end, danger) if danger else direction
    moved = battle.put(figure.changed(at=result.end, facing=facing))
    battle.emit(FellBack(moved, setback, figure.at, result))
    if result.ending == "off table":
        battle.remove(moved, "fled")
        title = f"{figure.label} flees the table"
        battle.emit(Report(title, "it counts as lost", figure.side, "F31", (figure.id,)))


def _nearest_enemy(battle: FantasyBattle, figure: FantasyFigure) -> Point | None:
    """The nearest enemy's place, or the midpoint of those that tie, if that gives a direction."""
    at, enemies = figure.at, battle.armies[1 - figure.side].values()
    gaps = sorted([(math.dist(at, enemy.at) - enemy.radius, enemy.at) for enemy in enemies])
    if not gaps:
        return None
    xs, ys = zip(*[there for gap, there in gaps if gap <= gaps[0][0] + TOLERANCE], strict=True)
    midpoint = (sum(xs) / len(xs), sum(ys) / len(ys))
    return midpoint if math.dist(midpoint, figure.at) > TOLERANCE else None


def _turned_homeward(
    battle: FantasyBattle, figure: FantasyFigure, direction: float, rear: float
) -> float:
    """The nearest direction that is within a right angle of straight away from the enemy's edge."""
    offset = math.remainder(direction - rear, math.tau)
    if abs(offset) <= _RIGHT_ANGLE:
        return direction
    if abs(offset) > math.pi - TOLERANCE:
        return direction + _turns(battle, figure, direction)[0] * _RIGHT_ANGLE
    return rear + math.copysign(_RIGHT_ANGLE, offset)


def _turns(battle: FantasyBattle, figure: FantasyFigure, direction: float) -> tuple[int, int]:
    """Right (1) and left (-1) of a direction, the one toward the table's middle first."""
    to_middle = bearing(figure.at, (battle.map.width / 2, battle.map.height / 2))
    return (1, -1) if math.sin(to_middle - direction) > -TOLERANCE else (-1, 1)


def _swerve(move: ForcedMove, direction: float, rear: float, turns: tuple[int, int]) -> MoveResult:
    """The move by the nearest clear direction or, with none, by the one that goes farthest."""
    offset, tangents = math.remainder(direction - rear, math.tau), move.tangents()
    nearest, farthest, limit = None, move.toward(direction), _RIGHT_ANGLE
    for turn in turns:
        blocked = 0.0
        for angle in _swerves(direction, turn, min(limit, _RIGHT_ANGLE - turn * offset), tangents):
            result = move.toward(direction + turn * angle)
            if result.is_clear:
                least = _opening(move, direction, turn * blocked, turn * angle)
                nearest, limit = move.toward(direction + least), abs(least) - _SAME_SWERVE
                break
            blocked = angle
            if result.length > farthest.length + _NOWHERE:
                farthest = result
    return nearest or farthest


def _opening(move: ForcedMove, direction: float, blocked: float, clear: float) -> float:
    """The swerve at which the way opens, between one that is blocked and one that is clear."""
    if not move.toward(direction + clear - math.copysign(_SAME_SWERVE, clear)).is_clear:
        return clear  # as it mostly is at a tangent
    for _ in range(_HALVINGS):
        half = (blocked + clear) / 2
        if move.toward(direction + half).is_clear:
            clear = half
        else:
            blocked = half
    return clear


def _swerves(direction: float, turn: int, most: float, tangents: list[float]) -> list[float]:
    """The angles to try to one side, least first. The tangents find gaps that steps would miss."""
    angles = [_STEP * step for step in range(1, math.ceil(most / _STEP))]
    angles += [turn * math.remainder(tangent - direction, math.tau) for tangent in tangents]
    angles = sorted([angle for angle in angles if 0 < angle < most])
    return [*angles[:: 1 + len(angles) // _MOST_SWERVES], most] if most > 0 else []


@dataclass(frozen=True, slots=True)
class FellBack:
    figure: FantasyFigure
    setback: Setback
    start: Point
    result: MoveResult

    def report(self) -> Report:
        figure, (length, end, ending) = self.figure, self.result
        went, stayed = _REMARKS.get(ending, ("", ""))
        detail = ", ".join(filter(None, (inches(length), went))) if length > _NOWHERE else stayed
        moves = (Travel(figure.id, (self.start, end)),) if length > TOLERANCE else ()
        title = f"{figure.label} {self.setback.verb}"
        return Report(title, detail, figure.side, "F30", (figure.id,), moves=moves)
