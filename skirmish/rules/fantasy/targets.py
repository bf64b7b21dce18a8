"""Who may attack whom (F16, F20 to F24, F27)."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist

from skirmish.engine.state import ATTACKED, ROUTING
from skirmish.rules.fantasy.notes import Fighter, Skirmish
from skirmish.rules.fantasy.pace import why_routing
from skirmish.table.geometry import TOLERANCE, Point, inches, within
from skirmish.table.terrain import Terrain, crosses

_CANNOT_ATTACK = frozenset((ATTACKED, ROUTING))
_FIRE_AFTER = {None: 0, "half": 0.5, "full": 1}


def may_attack(figure: Fighter) -> bool:
    return _CANNOT_ATTACK.isdisjoint(figure.marks)


def why_no_attack(figure: Fighter) -> str:
    if ROUTING in figure.marks:
        return why_routing(figure)
    return f"{figure.label} has attacked this turn" if ATTACKED in figure.marks else ""


def may_move_and_shoot(figure: Fighter) -> float:
    """How much of its move a figure can spend and still shoot (F20)."""
    return figure.profile.move * _FIRE_AFTER[figure.profile.moving_fire]


def blind_spot(terrain: Terrain, at: Point, radius: float) -> float:
    """How much of a sight line is ignored at the end where a base stands (F21)."""
    return 2 * radius if terrain.cover.contains(at) else 0


def in_sight(terrain: Terrain, one: Fighter, other: Fighter) -> bool:
    """F21."""
    if one.side:
        one, other = other, one
    return _sees(terrain, one.at, one.radius, other.at, other.radius)


# Shooters stand still, so the same lines come up turn after turn.
@lru_cache(maxsize=256)
def _sees(terrain: Terrain, one: Point, radius: float, other: Point, other_radius: float) -> bool:
    if within(dist(one, other), radius + other_radius):
        return True
    ignored = blind_spot(terrain, one, radius), blind_spot(terrain, other, other_radius)
    return not (crosses(terrain.cover, one, other, *ignored) or crosses(terrain.solid, one, other))


def can_shoot(shooter: Fighter) -> bool:
    """At anybody, contact aside."""
    steady = not shooter.spent or within(shooter.spent, may_move_and_shoot(shooter))
    return steady and shooter.profile.range > 0 and may_attack(shooter)


def why_cannot_shoot(shooter: Fighter) -> str:
    if can_shoot(shooter):
        return ""
    if not shooter.profile.range:
        return f"{shooter.label} has no ranged attack"
    most = may_move_and_shoot(shooter)
    how = f"over {inches(most)}" if most else "at all"
    return why_no_attack(shooter) or f"{shooter.label} cannot shoot after moving {how}"


def why_no_line(terrain: Terrain, shooter: Fighter, target: Fighter) -> str:
    if not within(gap := shooter.gap(target), shooter.profile.range):
        return f'Out of range: {inches(gap)} of {shooter.profile.range}"'
    return "" if in_sight(terrain, shooter, target) else "Out of sight"


def shots(battle: Skirmish, shooter: Fighter) -> Iterator[Fighter]:
    """The enemies that a figure may shoot (F20, F22), found only as they are asked for."""
    if not can_shoot(shooter):
        return
    if foes := battle.foes(shooter):
        yield from [foe for foe in foes if (shooter.id, foe.id) in battle.notes.charged]
        return
    at, reach = shooter.at, shooter.radius + shooter.profile.range + TOLERANCE
    for enemy in battle.armies[1 - shooter.side].values():
        if dist(at, enemy.at) - enemy.radius <= reach and in_sight(battle.terrain, shooter, enemy):
            yield enemy


def shot_targets(battle: Skirmish, shooter: Fighter) -> list[Fighter]:
    return list(shots(battle, shooter)) if shooter.profile.range else []


def strikes_first(battle: Skirmish, figure: Fighter, foe: Fighter) -> bool:
    """F23."""
    return (
        figure.profile.long_reach
        and not foe.profile.long_reach
        and (figure.id, foe.id) not in battle.notes.touched
    )


def first_strike_targets(battle: Skirmish, figure: Fighter) -> list[Fighter]:
    if not figure.profile.long_reach:
        return []
    return [foe for foe in battle.foes(figure) if strikes_first(battle, figure, foe)]


def melee_targets(battle: Skirmish, figure: Fighter) -> list[Fighter]:
    """Enemies in contact or, from the second rank, against a friend; then friends to heal."""
    if not battle.bases.contacts[figure.id]:
        return []
    targets = battle.foes(figure)
    if not targets and figure.profile.long_reach:
        reached = {foe.id: foe for friend in battle.touching(figure) for foe in battle.foes(friend)}
        targets = list(reached.values())
    return targets + _patients(battle, figure) if figure.profile.heals else targets


def _patients(battle: Skirmish, healer: Fighter) -> list[Fighter]:
    """Healing comes after the blows, so while any are struck an unhurt friend may need it."""
    fighting = any(battle.foes(figure) for figure in battle.armies[healer.side].values())
    return [
        friend
        for friend in battle.touching(healer)
        if friend.side == healer.side
        and (friend.wounds < friend.max_wounds or (fighting and friend.max_wounds > 1))
    ]
