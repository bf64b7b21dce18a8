"""Who can shoot whom: range, open lines and cover (S4, S5)."""

from collections import deque
from collections.abc import Iterator

from skirmish.geometry.base_index import Disc
from skirmish.geometry.points import TOLERANCE, Point, inches, within
from skirmish.geometry.terrain import Terrain, crosses
from skirmish.rules.common.limits import range_note
from skirmish.rules.common.rolls import Needed
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure, range_of
from skirmish.rules.six_four_six.odds import to_hit
from skirmish.tabletop.figures import ATTACKED

_MAX_KNOWN_BLOCKERS = 8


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
    gap, max_range = shooter.gap(target), range_of(battle, shooter)
    if not within(gap, max_range):
        why = range_note(battle, battle.options.range(shooter.profile))
        return f"{target.label} is {inches(gap)} away, and the range is {inches(max_range)}{why}"
    if battle.foes(target):
        return f"{target.label} is engaged, and cannot be shot"
    if blocker := _base_in_line(battle, shooter, target):
        return f"{battle.figures[blocker.figure_id].label} blocks the line"
    return _why_terrain_prevents_shot(battle, shooter, target)


def targets_of(battle: SixFourSixBattle, shooter: SixFourSixFigure) -> Iterator[SixFourSixFigure]:
    """The enemies that a figure can shoot now."""
    if not shots_left(battle, shooter) or battle.foes(shooter):
        return
    max_range = range_of(battle, shooter)
    # In a crowd a few near bases block most lines, and trying them is quicker than a new query.
    blockers = deque[Disc](maxlen=_MAX_KNOWN_BLOCKERS)
    for enemy in battle.armies[1 - shooter.side].values():
        if not within(shooter.gap(enemy), max_range) or battle.foes(enemy):
            continue
        if any(_blocks(disc, shooter, enemy) for disc in blockers):
            continue
        if blocker := _base_in_line(battle, shooter, enemy):
            blockers.appendleft(blocker)
        elif not _why_terrain_prevents_shot(battle, shooter, enemy):
            yield enemy


def _base_in_line(
    battle: SixFourSixBattle, shooter: SixFourSixFigure, target: SixFourSixFigure
) -> Disc | None:
    """The nearest base that blocks the line between two figures' centers, if any does."""
    met = battle.bases.swept(shooter.at, target.at, 0, (shooter.id, target.id))
    return next((disc for _, disc in met if _blocks(disc, shooter, target)), None)


def _blocks(disc: Disc, shooter: SixFourSixFigure, target: SixFourSixFigure) -> bool:
    """Whether a base lies across the line of a shot. A base that the line only grazes does not."""
    (x, y), (target_x, target_y) = shooter.at, target.at
    line = complex(target_x - x, target_y - y)
    place = complex(disc.at[0] - x, disc.at[1] - y) / line  # along and beside it, in its lengths
    between = 0 < place.real < 1 and disc.figure_id != target.id
    return between and abs(place.imag * line) < disc.radius - TOLERANCE


def _why_terrain_prevents_shot(
    battle: SixFourSixBattle, shooter: SixFourSixFigure, target: SixFourSixFigure
) -> str:
    if crosses(battle.terrain.solid, shooter.at, target.at):
        return "Solid terrain blocks the line"
    needed = needed_to_hit(battle, shooter, target)
    if needed.number <= 6:
        return ""
    if battle.weather.shooting:
        return f"The shot would need {needed}"
    return f"{target.label} has cover, so the shot would need {needed.number}"


def needed_to_hit(
    battle: SixFourSixBattle, shooter: SixFourSixFigure, target: SixFourSixFigure
) -> Needed:
    """The number that a shot needs, from where the two figures stand (S5)."""
    cover = has_cover(battle.terrain, shooter.at, target.at)
    return to_hit(shooter.profile.hit, cover, battle.weather.shooting)


def has_cover(terrain: Terrain, shooter: Point, target: Point) -> bool:
    """Whether the target is in cover, or behind cover that the shooter is not in or at."""
    if terrain.cover.contains(target):
        return True
    if terrain.hedges.shelter(shooter, target) or terrain.hedges.are_between(shooter, target):
        return True
    if not terrain.cover.contains(shooter):
        return crosses(terrain.cover, shooter, target)
    return any(
        not area.contains(shooter) and crosses(area, shooter, target)
        for area in terrain.cover_areas
    )
