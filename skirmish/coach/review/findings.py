"""What a review has found so far, and its summary in words."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import NormalDist
from typing import NamedTuple

from skirmish.analysis.estimates import Estimate
from skirmish.coach.history import PastDecision
from skirmish.coach.review.mistake import Mistake, is_significant
from skirmish.engine.display import Tone
from skirmish.text import percent

_UNUSUAL = 0.2  # dice are called good or bad if they are in the luckiest or unluckiest fifth
_HOPELESS = 0.05  # a chance of winning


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

    unit: str  # of leads and costs
    task: str = "Reading the battle"  # what is being done; empty once the review is finished
    progress: float = 0
    chances: Mapping[int, Estimate] = field(default_factory=dict)  # of winning, as a turn began
    dice: Mapping[int, DiceSwing] | None = None
    last_roll: float = 1  # the chance that the last rolls would end the battle as they did
    mistakes: tuple[Mistake, ...] | None = None  # proven or not, the costliest first
    provisional: bool = False  # whether the mistakes are still being tested
    decisions: int = 0  # the number of sequences that were examined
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
        if self._ended_by_surprise:
            words += f" The last rolls would end it there {percent(self.last_roll)} of the time."
        # The battle report counts every roll alike, so it may rate the same dice differently.
        rating = {"plain": "Ordinary", "good": "Good", "bad": "Bad"}[swing.tone]
        return f"{rating} dice where it mattered", words

    @property
    def decisions_summary(self) -> tuple[str, str]:
        """A heading and a few sentences on the decisions."""
        proven, turn = self.proven, self.worst_turn
        fall = f" The chance of winning fell most in turn {turn}." if turn else ""
        if not self.decisions:
            return "No decisions yet", "This side has not made a move."
        if self.provisional and not proven:
            return "No mistake proven yet", "The likeliest are being played again, many times over."
        if not proven:
            words = "The general's way did no better, or by too little to tell from luck."
            return "No clear mistake", words + fall
        heading = "One costly decision" if len(proven) == 1 else f"{len(proven)} costly decisions"
        heading += " so far" if self.provisional else ""
        if all(each.is_too_late for each in proven):
            words = f"The battle was as good as lost before {'it' if len(proven) == 1 else 'them'}."
            return heading, words + fall
        words = f"Out of {self.decisions}. Over many rolls the general's way does better"
        if all(is_significant(each.cost) for each in proven):
            cost = sum(round(each.cost.value, each.digits) for each in proven)
            words += f", by about {_amount(cost)} {self.unit} in all"
        return heading, f"{words}."

    @property
    def worst_turn(self) -> int | None:
        """The turn in which the chance fell most, if the battle is lost and no card could save it.

        Time that is lost in a race costs no figures, so the search for mistakes cannot see it.
        """
        if self.provisional or not all(each.is_too_late for each in self.proven):
            return None
        turns = pairwise(self.chances.items())
        falls = ((before.value - after.value, turn) for (turn, before), (_, after) in turns)
        fall, turn = max(falls, default=(0, 0))
        return turn if fall > 0 and self.chances[max(self.chances)].value < _HOPELESS else None

    @property
    def _ended_by_surprise(self) -> bool:
        """Whether a roll that could well have gone otherwise ended a battle that was still open."""
        shares = [each.value for each in self.chances.values()]
        return self.last_roll < 0.7 and len(shares) > 1 and abs(shares[-1] - shares[-2]) > 0.25


def _amount(number: float) -> str:
    return f"{number:.0f}" if abs(number) >= 3 else f"{number:.1f}"
