"""One card of the review: what a player did, what would have been better, and what it cost."""

import math
from dataclasses import dataclass

from skirmish.analysis.estimates import MIN_SAMPLES, Estimate
from skirmish.coach.history import PastDecision
from skirmish.coach.review.alternatives import Alternative
from skirmish.coach.sketch import MovePath, Sketch
from skirmish.geometry.points import bearing
from skirmish.text import capitalized, counted, percent

_MUCH_SHORTER = 0.6  # of the other move's length
_MIN_TURN = 0.25  # radians between two moves that a player would say go different ways


@dataclass(frozen=True, slots=True)
class Mistake:
    """A sequence of decisions whose alternative did better. It is blamed only if `is_proven`."""

    decision: PastDecision  # the sequence's first
    played: Sketch
    better: Alternative
    cost: Estimate  # in lead, by the end of the next turn
    wins_lost: Estimate  # as a share of battles that are played to the end
    chance: float  # of winning, as it was played

    @property
    def turn(self) -> int:
        return self.decision.turn

    @property
    def description(self) -> str:
        if self.turn:
            return f"{capitalized(self.played.description)}."
        return "Chose another formation." if self.played.moves else "Kept the proposed formation."

    @property
    def advice(self) -> str:
        """The alternative in words, with how its move differs from the one that was played."""
        words, first = self.better.hint.reason, self.better.hint.sketch
        played = {move.figure.id: move for move in self.played.moves}
        if self.turn and first.moves and not (first.charged or self.played.charged):
            move = first.moves[0]
            words += _difference(move, played.get(move.figure.id, move))
        if more := len(self.better.sketch.moves) - len(first.moves):
            words += f" Then {counted(more, 'more move')}."
        return words + (" It is probably too late to win, though." if self.is_too_late else "")

    @property
    def is_too_late(self) -> bool:
        """Whether every battle that was played to the end from there was lost, either way."""
        return self.wins_lost.samples >= MIN_SAMPLES and not (self.chance or self.wins_lost.value)

    @property
    def lowers_chance(self) -> bool:
        """Whether it is proven that the sequence lowered the chance of winning."""
        return is_significant(self.wins_lost)

    @property
    def raises_chance(self) -> bool:
        """Whether the sequence wins more battles than its alternative, which excuses its cost."""
        return self.wins_lost.z_score < -2

    @property
    def is_proven(self) -> bool:
        return self.lowers_chance or (is_significant(self.cost) and not self.raises_chance)

    @property
    def digits(self) -> int:
        """The number of decimals of the cost that are meaningful."""
        return (self.cost.error < 0.5) + (self.cost.error < 0.05)

    def cost_text(self, unit: str, provisional: bool = False) -> str:
        """The cost in words, which claim no more than the rollouts prove."""
        if self.lowers_chance:
            before, after = percent(self.chance + self.wins_lost.value), percent(self.chance)
            return f"Chance fell from {before} to {after}"
        if self.is_proven:
            cost, digits = self.cost, self.digits
            return f"Cost {cost.value:.{digits}f} ± {2 * cost.error:.{digits}f} {unit}"
        return "Not proven yet" if provisional else "Too close to call"


def is_significant(loss: Estimate) -> bool:
    """Whether a loss is proven. Many are tested, so two standard errors would blame too many."""
    return loss.z_score > 3 + 12 / max(1, loss.samples)


def _difference(better: MovePath, played: MovePath) -> str:
    if better.length < played.length * _MUCH_SHORTER:
        return " Go less far."
    if played.length < better.length * _MUCH_SHORTER:
        return " Go farther."
    advised, taken = (bearing(move.path[0], move.path[-1]) for move in (better, played))
    angle = math.remainder(advised - taken, math.tau)
    if _MIN_TURN < abs(angle) <= math.pi / 2:
        return f" Bear more to the {'right' if angle > 0 else 'left'}."
    return ""
