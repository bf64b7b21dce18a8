"""Who may attack whom (F16, F20 to F24, F27)."""

import math

from skirmish.engine.state import ATTACKED, ROUTING
from skirmish.rules.fantasy.notes import Fighter, Skirmish
from skirmish.table.geometry import TOLERANCE, inches, within
from skirmish.table.terrain import Terrain, crosses

_CANNOT_ATTACK = frozenset((ATTACKED, ROUTING))
_FIRE_AFTER = {None: 0, "half": 0.5, "full": 1}


def may_attack(figure: Fighter) -> bool:
    return _CANNOT_ATTACK.isdisjoint(figure.marks)


def why_no_attack(figure: Fighter) -> str:
    if ROUTING in figure.marks:
        return f"{figure.label} is routing"
    return f"{figure.label} has attacked this turn" if ATTACKED in figure.marks else ""


def may_move_and_shoot(figure: Fighter) -> float:
    """How much of its move a figure can spend and still shoot (F20)."""
    return figure.profile.move * _FIRE_AFTER[figure.profile.moving_fire]


def blind_spot(terrain: Terrain, figure: Fighter) -> float:
    """How much of a sight line is ignored at this figure's end (F21)."""
    return 2 * figure.radius if terrain.cover.contains(figure.at) else 0


def in_sight(terrain: Terrain, one: Fighter, other: Fighter) -> bool:
    """F21."""
    if one.touches(other):
        return True
    ignored = blind_spot(terrain, one), blind_spot(terrain, other)
    return not (
        crosses(terrain.cover, one.at, other.at, *ignored)
        or crosses(terrain.solid, one.at, other.at)
    )


def why_cannot_shoot(shooter: Fighter) -> str:
    """What keeps a figure from shooting at anybody, contact aside."""
    if not shooter.profile.range:
        return f"{shooter.label} has no ranged attack"
    if not within(shooter.spent, most := may_move_and_shoot(shooter)):
        how = f"over {inches(most)}" if most else "at all"
        return f"{shooter.label} cannot shoot after moving {how}"
    return why_no_attack(shooter)


def why_no_line(terrain: Terrain, shooter: Fighter, target: Fighter) -> str:
    if not within(gap := shooter.gap(target), shooter.profile.range):
        return f'Out of range: {inches(gap)} of {shooter.profile.range}"'
    return "" if in_sight(terrain, shooter, target) else "Out of sight"


def in_range(battle: Skirmish, shooter: Fighter) -> list[Fighter]:
    at, reach = shooter.at, shooter.radius + shooter.profile.range + TOLERANCE
    enemies = battle.armies[1 - shooter.side].values()
    return [enemy for enemy in enemies if math.dist(at, enemy.at) - enemy.radius <= reach]


def shot_targets(battle: Skirmish, shooter: Fighter) -> list[Fighter]:
    if not shooter.profile.range or why_cannot_shoot(shooter):
        return []
    if foes := battle.foes(shooter):
        return [foe for foe in foes if (shooter.id, foe.id) in battle.notes.charged]
    return [each for each in in_range(battle, shooter) if in_sight(battle.terrain, shooter, each)]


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
