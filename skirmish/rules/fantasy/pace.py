"""Who can move, and how fast (F9, F11, F13, F15, F31)."""

from skirmish.geometry.routing.mover import Pace
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.tabletop.figures import MOVED, ROUTING

MIN_MOVE = 3  # no ground slows a figure below this (F11)


def pace_of(battle: FantasyBattle, figure: FantasyFigure, share: float = 1.0) -> Pace:
    """How far, and over what, a figure can go with a share of its move."""
    profile = figure.profile
    move = min(profile.move, battle.max_move(figure, profile.flight))
    slowed = move > MIN_MOVE and not (profile.flight or profile.skirmisher)
    return Pace(move * share, 1.0 if slowed else 0.0, profile.flight)


def is_pinned(battle: FantasyBattle, figure: FantasyFigure) -> bool:
    """Whether an enemy in contact keeps a figure from moving (F13, F31)."""
    for foe in battle.foes(figure):
        if ROUTING not in foe.marks:
            return not figure.profile.attack_on_the_move
    return False


def can_move(battle: FantasyBattle, figure: FantasyFigure) -> bool:
    marks = figure.marks
    return MOVED not in marks and ROUTING not in marks and not is_pinned(battle, figure)


def why_routing(figure: FantasyFigure) -> str:
    return f"{figure.label} is routing: it runs away until it passes a morale test"


def why_cannot_move(battle: FantasyBattle, figure: FantasyFigure) -> str:
    if can_move(battle, figure):
        return ""
    if MOVED in figure.marks:
        return f"{figure.label} has moved this turn"
    if ROUTING in figure.marks:
        return why_routing(figure)
    return f"{figure.label} is engaged: it touches an enemy, and cannot walk away"
