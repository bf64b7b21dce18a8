"""What a review has found so far, and its summary in words."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import NamedTuple

from skirmish.analysis.estimates import Estimate
from skirmish.coach.history import PastDecision
from skirmish.coach.review.habits import Habit
from skirmish.coach.review.mistake import Mistake
from skirmish.coach.review.turning_point import TurningPoint
from skirmish.engine.display import Tone

_UNUSUAL = 0.2  # dice are called good or bad if they are in the luckiest or unluckiest fifth


class DiceSwing(NamedTuple):
    """The lead that some dice gave, beyond what the same decisions give on average."""

    gain: float = 0
    variance: float = 0

    def plus(self, gain: float, variance: float) -> "DiceSwing":
        return DiceSwing(self.gain + gain, self.variance + variance)

    @property
    def rarity(self) -> float:
        """The chance that dice swing at least as far in the same direction."""
        return NormalDist().cdf(-abs(self.gain) / math.sqrt(self.variance or math.inf))

    @property
    def tone(self) -> Tone:
        return "plain" if self.rarity > _UNUSUAL else "good" if self.gain > 0 else "bad"

    def describe(self, unit: str, *, about: bool = False) -> str:
        """Words such as "gave this side 4 points"."""
        verb = "gave" if self.gain > 0 else "cost"
        return f"{verb} this side {'about ' if about else ''}{_amount(abs(self.gain))} {unit}"


@dataclass(frozen=True, slots=True)
class Findings:
    """A review's results. Each mapping is by turn, and a part that is not ready is None."""

    unit: str  # of leads
    cost_unit: str
    task: str = "Reading the battle"  # what is being done; empty once the review is finished
    progress: float = 0
    chances: Mapping[int, Estimate] = field(default_factory=dict)  # of winning, as a turn began
    dice: Mapping[int, DiceSwing] | None = None
    turning_point: TurningPoint | None = None
    habit: Habit | None = None  # None also if the record shows none
    mistakes: tuple[Mistake, ...] | None = None  # proven or not, the costliest first
    provisional: bool = False  # whether the mistakes are still being tested
    first_decisions: Mapping[int, PastDecision] = field(default_factory=dict)

    @property
    def proven(self) -> list[Mistake]:
        return [each for each in self.mistakes or () if each.is_proven]

    @property
    def in_order(self) -> list[Mistake]:
        """The mistakes in the order of play, which stays the same while their costs are refined."""
        return sorted(self.mistakes or (), key=lambda each: each.decision.action)

    @property
    def total_swing(self) -> DiceSwing:
        swings = (self.dice or {}).values()
        return DiceSwing(sum(each.gain for each in swings), sum(each.variance for each in swings))

    @property
    def dice_summary(self) -> tuple[str, str]:
        """A heading and a few sentences on the dice."""
        swing = self.total_swing
        if not swing.variance:
            return "No dice to speak of", "No roll has changed either army."
        words = f"They {swing.describe(self.unit, about=True)}"
        if swing.tone == "plain":
            words += ", which is within their usual swing."
        else:
            battles = float(f"{min(100, 1 / (swing.rarity or 0.01)):.1g}")
            words += f". {'About' if battles < 100 else 'At most'} 1 battle in {battles:.0f}"
            words += f" goes so {'well' if swing.gain > 0 else 'badly'}."
        # The battle report counts every roll alike, so it may rate the same dice differently.
        rating = {"plain": "Ordinary", "good": "Good", "bad": "Bad"}[swing.tone]
        return f"{rating} dice where it mattered", words

    @property
    def no_more_mistakes(self) -> str:
        """The words for the room that no card of a mistake fills."""
        if self.task and (self.mistakes is None or self.provisional):
            return "The decisions that cost most will come here, each with a better way to try."
        if not self.first_decisions:
            return "No decisions yet."
        other = "other " if self.mistakes else ""
        return f"The review found no {other}clear mistake. It can miss one that costs little."


def _amount(number: float) -> str:
    return f"{number:.0f}" if abs(number) >= 3 else f"{number:.1f}"
