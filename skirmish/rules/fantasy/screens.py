"""Screens: the enemies that a charge may not pass on the way to its target (F12)."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from skirmish.geometry.points import TOLERANCE, Circle, Polyline, distance_to_circle, point_of
from skirmish.rules.common.move_planner import BlockedCharge, PlannedMove, charge_target
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.tabletop.figures import ROUTING

SCREEN_GAP = 0.5  # a charger may not close to this gap with a screen
FINAL_GAP = 1  # until it is this near its target


class Screen(NamedTuple):
    figure: FantasyFigure
    zone: Circle  # which the charger's center may not run into


class Block(NamedTuple):
    """Where a screen stops a charge."""

    screen: FantasyFigure
    path: Polyline  # the part of the charge that comes before the screen


def ignores_screens(charger: FantasyFigure) -> bool:
    return charger.profile.flight or charger.profile.attack_on_the_move


def screens_against(battle: FantasyBattle, charger: FantasyFigure) -> list[Screen]:
    """The enemies that could block a charge by this figure from where it stands."""
    if ignores_screens(charger):
        return []
    enemies, margin = battle.armies[1 - charger.side], charger.radius + SCREEN_GAP + TOLERANCE
    return [
        Screen(enemy, (disc.center, disc.radius + margin))
        for disc in battle.bases.in_range(charger.at, charger.profile.move + margin)
        if (enemy := enemies.get(disc.figure_id))
        and ROUTING not in enemy.marks
        and not battle.foes(enemy)
    ]


def find_block(
    charger: FantasyFigure, target: FantasyFigure, path: Polyline, screens: Sequence[Screen]
) -> Block | None:
    """The first screen that blocks a charge along a path, if any does."""
    center, final = complex(*target.at), target.radius + charger.radius + FINAL_GAP + TOLERANCE
    for number, (here, there) in enumerate(pairwise(path)):
        start, end = complex(*here), complex(*there)
        if abs(center - start) <= final:
            break
        if not (length := abs(end - start)):
            continue
        heading, blocker = (end - start) / length, None
        free = min(length, distance_to_circle(start, heading, (center, final)) - TOLERANCE)
        for figure, zone in screens:
            distance = distance_to_circle(start, heading, zone)
            if distance < free and figure.id != target.id:
                free, blocker = distance, figure
        if blocker:
            return Block(blocker, (*path[: number + 1], point_of(start + heading * free)))
        if distance_to_circle(start, heading, (center, final)) <= length:
            break
    return None


def check_screens(battle: FantasyBattle, plan: PlannedMove, earlier: Sequence[PlannedMove]) -> None:
    """Refuse a charge that a screen blocks. The group's `earlier` chargers may have engaged it."""
    charger, target = plan.figure, battle.figure(charge_target(plan.order) or "")
    arrived = [each.figure.changed(at=each.end) for each in earlier]
    screens = screens_against(battle, charger)
    screens = [each for each in screens if not any(map(each.figure.touches, arrived))]
    if screens and (block := find_block(charger, target, plan.path(), screens)):
        reason = f'{block.screen.label} blocks the charge, which would pass within ½" of it'
        raise BlockedCharge(reason, charger.id, block.screen.id, block.path)


def is_screened(charger: FantasyFigure, target: FantasyFigure, screens: Sequence[Screen]) -> bool:
    """Whether a screen would block a charge that went straight at its target."""
    return bool(screens and find_block(charger, target, (charger.at, target.at), screens))
