"""Who can shoot whom: range, open lines and cover (S4, S5)."""

import math
from collections.abc import Iterable, Iterator

from skirmish.geometry.points import TOLERANCE, Point, inches, within
from skirmish.geometry.terrain import Terrain, crosses
from skirmish.rules.common.rolls import Needed
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.odds import to_hit
from skirmish.rules.six_four_six.shadows import crowd_of
from skirmish.tabletop.figures import ATTACKED


def shots_left(battle: SixFourSixBattle, figure: SixFourSixFigure) -> int:
    if ATTACKED in figure.marks:
        return figure.id in battle.notes.second_shot
    return figure.profile.shots


def why_cannot_shoot(battle: SixFourSixBattle, figure: SixFourSixFigure) -> str:
    if not figure.profile.shots:
        return f"{figure.label} has no gun"
    if not shots_left(battle, figure):
        return f"{figure.label} has already fired"
    return f"{figure.label} is engaged, and cannot shoot" if battle.foes(figure) else ""


def why_no_shot(
    battle: SixFourSixBattle, shooter: SixFourSixFigure, target: SixFourSixFigure
) -> str:
    """The shooter may be imagined somewhere else."""
    if target.side == shooter.side:
        return f"{target.label} is a friend"
    gap, reach = shooter.gap(target), battle.options.range(shooter.profile)
    if not within(gap, reach):
        return f"{target.label} is {inches(gap)} away, and the range is {inches(reach)}"
    if battle.foes(target):
        return f"{target.label} is engaged, and cannot be shot"
    if blocker := in_the_line(battle, shooter, target):
        return f"{blocker} blocks the line"
    if shooter.profile.hit == 6 and has_cover(battle.terrain, shooter.at, target.at):
        return f"{target.label} has cover, so the shot would need 7"
    return ""


def targets_of(battle: SixFourSixBattle, shooter: SixFourSixFigure) -> Iterator[SixFourSixFigure]:
    if not shots_left(battle, shooter) or battle.foes(shooter):
        return
    at, reach = shooter.at, battle.options.range(shooter.profile) + shooter.radius + TOLERANCE
    enemies: Iterable[SixFourSixFigure] = battle.armies[1 - shooter.side].values()
    if shooter.profile.range == "long" and (crowd := crowd_of(battle)):
        enemies = crowd.unshadowed(shooter)
    for enemy in enemies:
        near = math.dist(at, enemy.at) - enemy.radius <= reach
        if near and not why_no_shot(battle, shooter, enemy):
            yield enemy


def in_the_line(
    battle: SixFourSixBattle, shooter: SixFourSixFigure, target: SixFourSixFigure
) -> str:
    """What blocks the line between two centers. A line that only grazes a base is open."""
    (x, y), (to_x, to_y) = shooter.at, target.at
    length = math.dist(shooter.at, target.at)
    for _, disc in battle.bases.swept(shooter.at, target.at, 0):
        if disc.figure_id not in (shooter.id, target.id):
            aside = abs((disc.at[0] - x) * (to_y - y) - (disc.at[1] - y) * (to_x - x)) / length
            if aside < disc.radius - TOLERANCE:
                return battle.figures[disc.figure_id].label
    return "Solid terrain" if crosses(battle.terrain.solid, shooter.at, target.at) else ""


def needed_to_hit(
    battle: SixFourSixBattle, shooter: SixFourSixFigure, target: SixFourSixFigure
) -> Needed:
    return to_hit(shooter.profile.hit, has_cover(battle.terrain, shooter.at, target.at))


def has_cover(terrain: Terrain, shooter: Point, target: Point) -> bool:
    """The target stands in a cover area, or the line crosses one that the shooter is not in."""
    if terrain.cover.contains(target):
        return True
    if not terrain.cover.contains(shooter):
        return crosses(terrain.cover, shooter, target)
    return any(
        not area.contains(shooter) and crosses(area, shooter, target)
        for area in terrain.cover_areas
    )
