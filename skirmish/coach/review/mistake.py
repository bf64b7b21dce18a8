"""One card of the review: what a player did, what would have been better, and what it cost."""

import math
from dataclasses import dataclass

from skirmish.analysis.estimates import Estimate
from skirmish.coach.history import PastDecision
from skirmish.coach.review.alternatives import Alternative
from skirmish.coach.scoring import has_objectives
from skirmish.coach.sketch import MovePath, labels_of
from skirmish.engine.answers import Targets
from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.geometry.points import bearing
from skirmish.text import capitalized

WINS = "chance to win"  # what a cost is counted in, in a battle for objectives
_MUCH_SHORTER = 0.6  # of the other move's length
_MIN_TURN = 0.25  # radians between two moves that a player would say go different ways


@dataclass(frozen=True, slots=True)
class Mistake:
    """A sequence of decisions whose alternative did better. It is blamed only if `is_proven`."""

    decision: PastDecision  # the sequence's first
    alternative: Alternative
    cost: Estimate  # in the value that `Rollouts.values` measures

    @property
    def turn(self) -> int:
        return self.decision.turn

    @property
    def description(self) -> str:
        played = self.alternative.played
        if not self.turn:
            return "Changed the proposed formation."
        if isinstance(self.decision.scripted.answer, Targets) and not played.actors:
            return f"Made no attack with {labels_of(played.idle)}."
        return f"{capitalized(played.description)}."

    @property
    def advice(self) -> str:
        """The alternative in words, with how its main move differs from the one that was played."""
        _, played, better, figure, hint = self.alternative
        target = played.targets.get(figure)
        if better.moves and target and target == better.targets.get(figure):
            return f"{hint.reason} Attack from another spot."
        if self.turn and better.moves and not (better.charged or played.charged or better.idle):
            move, own = better.moves[0], {each.figure.id: each for each in played.moves}
            return hint.reason + _difference(move, own.get(move.figure.id, move))
        return hint.reason

    @property
    def is_proven(self) -> bool:
        return is_significant(self.cost)

    def cost_text(self, unit: str, provisional: bool = False) -> str:
        """The cost in words, which claim no more than the rollouts prove."""
        if self.is_proven:
            return f"Cost about {self.cost.value:{_number_format(self.cost, unit)}} {unit}"
        return "Not proven yet" if provisional else "Too close to call"

    def margin_text(self, unit: str) -> str:
        """A sentence that gives the cost with its 95% margin."""
        amount = amount_text(self.cost, unit)
        return f"The better way gained {amount}, on average over many tries with new dice"


def cost_unit(scenario: Scenario) -> str:
    """What the costs of mistakes in a scenario are counted in."""
    return WINS if has_objectives(scenario) else game_named(scenario.rules).strength_unit


def amount_text(amount: Estimate, unit: str) -> str:
    """An amount with its 95% margin, such as "5 ± 2 points" or "38% ± 20% chance to win"."""
    form = _number_format(amount, unit)
    return f"{amount.value:{form}} ± {2 * amount.error:{form}} {unit}".replace("-", "−")


def _number_format(amount: Estimate, unit: str) -> str:
    return "z.0%" if unit == WINS else f"z.{int(amount.error < 0.5)}f"


def is_significant(loss: Estimate) -> bool:
    """Whether a loss is proven. Several are tested, so two standard errors would blame too many."""
    return loss.z_score > 2.8 + 8 / max(1, loss.samples)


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
