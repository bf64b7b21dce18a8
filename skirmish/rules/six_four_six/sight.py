"""Who can shoot whom: range, open lines and cover (S4, S5)."""

import math
from collections.abc import Iterator

from skirmish.geometry.points import TOLERANCE, Point, inches, within
from skirmish.geometry.terrain import Terrain, crosses
from skirmish.rules.common.rolls import Needed
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.rules.six_four_six.odds import to_hit
from skirmish.tabletop.figures import ATTACKED


def shots_left(battle: SixFourSixBattle, figure: SixFourSixFigure) -> int:
    if ATTACKED in figure.marks:
        return figure.id in battle.notes.second_shot
    return figure.profile.shots


def why_cannot_shoot(battle: SixFourSixBattle, figure: SixFourSixFigure) -> str:
    """Why a figure can shoot nobody now, or "" if it may shoot."""
    if not figure.profile.shots:
        return f"{figure.label} has no gun"
    if not shots_left(battle, figure):
        return f"{figure.label} has already fired"
    return f"{figure.label} is engaged, and cannot shoot" if battle.foes(figure) else ""


def why_no_shot(
    battle: SixFourSixBattle, shooter: SixFourSixFigure, target: SixFourSixFigure
) -> str:
    """Why a figure cannot shoot a target, or "". The shooter may be a copy in another place."""
    if target.side == shooter.side:
        return f"{target.label} is a friend"
    gap, max_range = shooter.gap(target), battle.options.range(shooter.profile)
    if not within(gap, max_range):
        return f"{target.label} is {inches(gap)} away, and the range is {inches(max_range)}"
    if battle.foes(target):
        return f"{target.label} is engaged, and cannot be shot"
    if blocker := line_blocker(battle, shooter, target):
        return f"{blocker} blocks the line"
    if (number := needed_to_hit(battle, shooter, target).number) > 6:
        return f"{target.label} has cover, so the shot would need {number}"
    return ""


def targets_of(battle: SixFourSixBattle, shooter: SixFourSixFigure) -> Iterator[SixFourSixFigure]:
    """The enemies that a figure can shoot now."""
    if not shots_left(battle, shooter) or battle.foes(shooter):
        return
    reach = battle.options.range(shooter.profile) + shooter.radius + TOLERANCE
    for enemy in battle.armies[1 - shooter.side].values():
        in_range = math.dist(shooter.at, enemy.at) - enemy.radius <= reach
        if in_range and not why_no_shot(battle, shooter, enemy):
            yield enemy


def line_blocker(
    battle: SixFourSixBattle, shooter: SixFourSixFigure, target: SixFourSixFigure
) -> str:
    """The name of what blocks the line between two centers, or "". A grazed base does not."""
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
    """The number that a shot needs, from where the two figures stand (S5)."""
    return to_hit(shooter.profile.hit, has_cover(battle.terrain, shooter.at, target.at))


def has_cover(terrain: Terrain, shooter: Point, target: Point) -> bool:
    """Whether the target is in cover, or behind a cover area that the shooter is not in."""
    if terrain.cover.contains(target):
        return True
    if not terrain.cover.contains(shooter):
        return crosses(terrain.cover, shooter, target)
    return any(
        not area.contains(shooter) and crosses(area, shooter, target)
        for area in terrain.cover_areas
    )
