"""Who may attack whom (F16, F20 to F24, F27)."""

from collections.abc import Container, Iterator
from math import dist

from skirmish.geometry.points import TOLERANCE, inches, within
from skirmish.rules.common.limits import range_note
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.pace import why_routing
from skirmish.rules.fantasy.sight import in_sight, why_unseen
from skirmish.tabletop.figures import ATTACKED, ROUTING

_CANNOT_ATTACK = frozenset((ATTACKED, ROUTING))
_FIRE_AFTER = {None: 0, "half": 0.5, "full": 1}


def may_attack(figure: FantasyFigure) -> bool:
    return _CANNOT_ATTACK.isdisjoint(figure.marks)


def why_no_attack(figure: FantasyFigure) -> str:
    """Why a figure can make no attack this turn, or "" if it may."""
    if ROUTING in figure.marks:
        return why_routing(figure)
    return f"{figure.label} has attacked this turn" if ATTACKED in figure.marks else ""


def max_move_before_shooting(figure: FantasyFigure) -> float:
    """How much of its move a figure can spend and still shoot (F20)."""
    return figure.profile.move * _FIRE_AFTER[figure.profile.moving_fire]


def can_shoot(shooter: FantasyFigure) -> bool:
    """Whether a figure has a shot to take, leaving aside its targets and enemies in contact."""
    moved_little = not shooter.spent or within(shooter.spent, max_move_before_shooting(shooter))
    return moved_little and shooter.profile.range > 0 and may_attack(shooter)


def why_cannot_shoot(shooter: FantasyFigure) -> str:
    if can_shoot(shooter):
        return ""
    if not shooter.profile.range:
        return f"{shooter.label} has no ranged attack"
    most = max_move_before_shooting(shooter)
    how = f"over {inches(most)}" if most else "at all"
    return why_no_attack(shooter) or f"{shooter.label} cannot shoot after moving {how}"


def why_no_shot(battle: FantasyBattle, shooter: FantasyFigure, target: FantasyFigure) -> str:
    """Why a target is out of a shooter's range or sight, or "" if it is in both."""
    reach = battle.max_range(shooter.profile.range)
    if not within(gap := shooter.gap(target), reach):
        why = range_note(battle, shooter.profile.range)
        return f'Out of range: {inches(gap)} of {reach}"{why}'
    return why_unseen(battle.terrain, shooter, target)


def iter_shot_targets(battle: FantasyBattle, shooter: FantasyFigure) -> Iterator[FantasyFigure]:
    """The enemies that a figure may shoot, then the friends that it may heal (F20, F22, F27)."""
    if not can_shoot(shooter):
        return
    if foes := battle.foes(shooter):
        yield from [foe for foe in foes if (shooter.id, foe.id) in battle.notes.charged]
        return
    at, reach = shooter.at, shooter.radius + battle.max_range(shooter.profile.range) + TOLERANCE
    for other in (*battle.armies[1 - shooter.side].values(), *wounded_friends(battle, shooter)):
        if dist(at, other.at) - other.radius <= reach and in_sight(battle.terrain, shooter, other):
            yield other


def wounded_friends(battle: FantasyBattle, healer: FantasyFigure) -> list[FantasyFigure]:
    """The friends whose wounds a figure could heal at range, wherever they stand (F27)."""
    if not healer.profile.heals:
        return []
    army = battle.armies[healer.side].values()
    return [each for each in army if each.wounds < each.max_wounds and each.id != healer.id]


def may_shoot_chargers(
    battle: FantasyBattle, shooter: FantasyFigure, arriving: Container[str] = ()
) -> bool:
    """Whether each enemy touching a shooter charged it this turn, or is `arriving` (F22)."""
    charged, foes = battle.notes.charged, battle.foes(shooter)
    return all(foe.id in arriving or (shooter.id, foe.id) in charged for foe in foes)


def shot_targets(battle: FantasyBattle, shooter: FantasyFigure) -> list[FantasyFigure]:
    return list(iter_shot_targets(battle, shooter)) if shooter.profile.range else []


def strikes_first(battle: FantasyBattle, figure: FantasyFigure, foe: FantasyFigure) -> bool:
    """Whether a figure's long reach lets it strike a foe before the melee (F23)."""
    outreaches = figure.profile.long_reach and not foe.profile.long_reach
    return outreaches and (figure.id, foe.id) not in battle.notes.touched


def first_strike_targets(battle: FantasyBattle, figure: FantasyFigure) -> list[FantasyFigure]:
    if not figure.profile.long_reach:
        return []
    return [foe for foe in battle.foes(figure) if strikes_first(battle, figure, foe)]


def melee_targets(battle: FantasyBattle, figure: FantasyFigure) -> list[FantasyFigure]:
    """The enemies that a figure may strike, then the friends that it may heal (F23, F24, F27)."""
    if not battle.bases.contacts[figure.id]:
        return []
    targets = battle.foes(figure)
    if not targets and figure.profile.long_reach:
        reached = {foe.id: foe for friend in battle.touching(figure) for foe in battle.foes(friend)}
        targets = list(reached.values())
    return targets + _friends_to_heal(battle, figure) if figure.profile.heals else targets


def _friends_to_heal(battle: FantasyBattle, healer: FantasyFigure) -> list[FantasyFigure]:
    """The friends in contact that are wounded, or that the coming blows might wound."""
    fighting = any(battle.foes(figure) for figure in battle.armies[healer.side].values())
    return [
        friend
        for friend in battle.touching(healer)
        if friend.side == healer.side
        and (friend.wounds < friend.max_wounds or (fighting and friend.max_wounds > 1))
    ]
