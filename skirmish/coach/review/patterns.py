"""The habit that a proven mistake is an example of, for a battle whose record shows no other."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from skirmish.coach.review.habits import Habit, turns_text
from skirmish.coach.review.mistake import Mistake
from skirmish.coach.scoring import has_objectives
from skirmish.engine.scenario import Scenario
from skirmish.geometry.points import Point

_MUCH_NEARER = 2  # inches, or squares


class _Pattern(NamedTuple):
    title: str
    words: str  # what the side did, to follow "this side"
    drill: str


_WRONG_ENEMY = _Pattern(
    "Going for the wrong enemy", "attacked other enemies than a veteran would have", "panic"
)
_TOO_SOON = _Pattern("Charging too soon", "charged where a veteran would have waited", "together")
_HOLDING_BACK = _Pattern(
    "Holding back", "kept figures out of fights that a veteran would have joined", "reserves"
)
_TOO_NEAR = _Pattern(
    "Standing too near", "stood nearer the enemy than a veteran would have", "give-ground"
)


def habit_behind(
    scenario: Scenario, proven: Sequence[Mistake], others: Sequence[Mistake]
) -> Habit | None:
    """The habit of the first proven mistake that has one. `others` may show more turns of it."""
    for mistake in proven:
        pattern = _pattern_of(mistake)
        # With objectives, a veteran's distance from the enemy says nothing of why it stands there.
        if pattern and not (pattern is _TOO_NEAR and has_objectives(scenario)):
            alike = (it for it in others if it.cost.value > 0 and _pattern_of(it) is pattern)
            turns = sorted({each.turn for each in (mistake, *alike)})
            evidence = f"In {turns_text(turns)}, this side {pattern.words}."
            return Habit(pattern.title, evidence, pattern.drill)
    return None


def _pattern_of(mistake: Mistake) -> _Pattern | None:
    """How the orders of the figure that a mistake's card is about differ from the veteran's."""
    if not mistake.turn:
        return None
    alternative, figures = mistake.alternative, mistake.decision.figures
    figure = next(each for each in figures if each.id == alternative.figure)
    sketches = alternative.played, alternative.better
    own, better = (each.targets.get(figure.id) for each in sketches)
    if better:
        return None if own == better else _WRONG_ENEMY if own else _HOLDING_BACK
    if any(charge.figure.id == figure.id for charge in alternative.played.charges):
        return _TOO_SOON

    def distance_to_enemy(at: Point) -> float:
        return min((math.dist(at, it.at) for it in figures if it.side != figure.side), default=0)

    played, advised = (distance_to_enemy(each.ends.get(figure.id, figure.at)) for each in sketches)
    return _TOO_NEAR if played + _MUCH_NEARER < advised else None
