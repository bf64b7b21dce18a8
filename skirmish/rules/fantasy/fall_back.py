"""The moves that a failed morale test forces, and the directions that they take (F30, F31)."""

import math
from typing import NamedTuple

from skirmish.geometry.map import OUTWARD
from skirmish.geometry.points import TOLERANCE, Point, bearing, inches
from skirmish.rules.common.events import FigureEvent
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.forced_move import ENEMY_GAP, Ending, ForcedMove, MoveResult
from skirmish.rules.fantasy.pace import pace_of
from skirmish.tabletop.events import Travel

_RIGHT_ANGLE = math.pi / 2
_STEP = math.radians(15)  # between the swerves that are tried
_MAX_SWERVES = 100  # to one side, since a rock may have thousands of corners
_HALVINGS = 12  # of a step, to find where the way opens
_SAME_SWERVE = math.radians(0.01)
_MIN_MOVE = 0.01  # inches; a shorter move counts as staying
_SHORT_MOVE = 0.5  # inches; a figure that is blocked sooner takes any swerve that is longer
# What the log says of a move that went some way, and of one that went nowhere.
_REMARKS: dict[Ending, tuple[str, str]] = {
    "past friends": ("to get clear of its friends", ""),
    "edge": ("to the table's edge", "already at the table's edge"),
    "enemy": (f'stopping {ENEMY_GAP}" short of an enemy', "hemmed in, so it stays"),
    "friends": ("with no room beyond its friends", "no room beyond its friends, so it stays"),
    "blocked": ("as far as it can", "hemmed in, so it stays"),
}


class FallBack(NamedTuple):
    """One of the three results of a failed morale test."""

    verb: str
    share: float  # of its move


RECOIL = FallBack("recoils", 0.5)
RETREAT = FallBack("retreats", 1)
ROUT = FallBack("routs", 1)


def fall_back(battle: FantasyBattle, figure: FantasyFigure, kind: FallBack) -> None:
    """Move a figure that has failed its morale test. A rout may take it off the table."""
    routs, sides = kind is ROUT, battle.scenario.sides
    enemy_at = None if routs else _nearest_enemy(battle, figure)
    away = bearing(enemy_at, figure.at) if enemy_at else OUTWARD[sides[figure.side].edge]
    rear = OUTWARD[sides[1 - figure.side].edge] + math.pi
    direction = _not_toward_enemy_edge(battle, figure, away, rear)
    move = ForcedMove(battle, figure, pace_of(battle, figure, kind.share), routs=routs)
    result = move.toward(direction)
    if result.ending == "blocked":
        swerved = _swerve(move, direction, rear, _turns(battle, figure, direction))
        if swerved.is_clear or result.length < _SHORT_MOVE:
            result = swerved
    facing = bearing(result.end, enemy_at) if enemy_at else direction
    moved = battle.put(figure.changed(at=result.end, facing=facing))
    went, stayed = _REMARKS.get(result.ending, ("", ""))
    detail = inches(result.length) + (went and f", {went}") if result.length > _MIN_MOVE else stayed
    path = (Travel(figure.id, (figure.at, result.end)),) if result.length > TOLERANCE else ()
    battle.emit(FigureEvent(moved, kind.verb, "F30", detail, moves=path))
    if result.ending == "off table":
        battle.remove(moved, "fled")
        battle.emit(FigureEvent(figure, "flees the table", "F31", "it counts as lost"))


def _nearest_enemy(battle: FantasyBattle, figure: FantasyFigure) -> Point | None:
    """The nearest enemy's place, or the midpoint of those that tie, if that gives a direction."""
    at, enemies = figure.at, battle.armies[1 - figure.side].values()
    gaps = sorted([(math.dist(at, enemy.at) - enemy.radius, enemy.at) for enemy in enemies])
    if not gaps:
        return None
    xs, ys = zip(*[there for gap, there in gaps if gap <= gaps[0][0] + TOLERANCE], strict=True)
    midpoint = (sum(xs) / len(xs), sum(ys) / len(ys))
    return midpoint if math.dist(midpoint, figure.at) > TOLERANCE else None


def _not_toward_enemy_edge(
    battle: FantasyBattle, figure: FantasyFigure, direction: float, rear: float
) -> float:
    """The direction, turned if need be to within a right angle of `rear`."""
    offset = math.remainder(direction - rear, math.tau)
    if abs(offset) <= _RIGHT_ANGLE:
        return direction
    if abs(offset) > math.pi - TOLERANCE:
        return direction + _turns(battle, figure, direction)[0] * _RIGHT_ANGLE
    return rear + math.copysign(_RIGHT_ANGLE, offset)


def _turns(battle: FantasyBattle, figure: FantasyFigure, direction: float) -> tuple[int, int]:
    """The two ways to turn, right (1) and left (-1). That toward the table's middle is first."""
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
            if result.length > farthest.length + _MIN_MOVE:
                farthest = result
    return nearest or farthest


def _opening(move: ForcedMove, direction: float, blocked: float, clear: float) -> float:
    """The swerve at which the way opens, between one that is blocked and one that is clear."""
    if not move.toward(direction + clear - math.copysign(_SAME_SWERVE, clear)).is_clear:
        return clear  # the way opens exactly here, as it does at a tangent
    for _ in range(_HALVINGS):
        half = (blocked + clear) / 2
        if move.toward(direction + half).is_clear:
            clear = half
        else:
            blocked = half
    return clear


def _swerves(direction: float, turn: int, max_angle: float, tangents: list[float]) -> list[float]:
    """The angles to try to one side, least first. The tangents find gaps that steps would miss."""
    angles = [_STEP * step for step in range(1, math.ceil(max_angle / _STEP))]
    angles += [turn * math.remainder(tangent - direction, math.tau) for tangent in tangents]
    angles = sorted([angle for angle in angles if 0 < angle < max_angle])
    return [*angles[:: 1 + len(angles) // _MAX_SWERVES], max_angle] if max_angle > 0 else []
