"""What a review has found so far, and how to say it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import NormalDist, fmean
from typing import NamedTuple

from skirmish.coach.moments import Moment
from skirmish.coach.rollouts import Estimate
from skirmish.coach.sketch import Sketch
from skirmish.coach.trials import Alternative
from skirmish.engine.display import Tone, percent
from skirmish.lab.tally import share_of

# In standard errors. Several suspects are tried, so the usual two would convict too many.
PROOF = 2.5
_UNUSUAL = 0.2  # dice this rare, or rarer, are called good or bad


class Chance(NamedTuple):
    """Of winning, with its 95% interval."""

    share: float
    low: float
    high: float

    @classmethod
    def of(cls, results: list[float]) -> "Chance":
        """A draw counts half."""
        _, low, high = share_of(round(sum(results)), len(results))
        return cls(fmean(results), low, high)


class Fortune(NamedTuple):
    """The lead that the dice gave, beyond what the same decisions give on average."""

    gain: float = 0
    variance: float = 0

    def plus(self, other: "Fortune") -> "Fortune":
        return Fortune(self.gain + other.gain, self.variance + other.variance)

    @property
    def rarity(self) -> float:
        """The share of tries whose dice would lean at least as far the same way."""
        return NormalDist().cdf(-abs(self.gain) / math.sqrt(self.variance or math.inf))

    @property
    def tone(self) -> Tone:
        return "plain" if self.rarity > _UNUSUAL else "good" if self.gain > 0 else "bad"


@dataclass(frozen=True, slots=True)
class Mistake:
    moment: Moment  # the first of its go
    played: Sketch
    better: Alternative
    cost: Estimate  # in lead, by the end of the next turn
    wins_lost: Estimate
    chance: float  # of winning, as it was played

    @property
    def turn(self) -> int:
        return self.moment.cue.turn

    @property
    def swings_the_battle(self) -> bool:
        return self.wins_lost.is_above(0, PROOF)

    def price(self, unit: str) -> str:
        """Only what the rollouts support."""
        if self.swings_the_battle:
            before, after = percent(self.chance + self.wins_lost.mean), percent(self.chance)
            return f"Chance fell from {before} to {after}"
        return f"Cost {amount(self.cost.mean)} ± {amount(2 * self.cost.error)} {unit}"


@dataclass(frozen=True, slots=True)
class Findings:
    unit: str
    task: str = "Reading the battle"  # empty once the review is finished
    progress: float = 0
    chances: Mapping[int, Chance] = field(default_factory=dict)  # as each turn began
    dice: Mapping[int, Fortune] = field(default_factory=dict)  # by turn
    mistakes: tuple[Mistake, ...] = ()  # the costliest first
    decisions: int = 0
    weighed: bool = False  # whether the suspects have had their trial

    @property
    def fortune(self) -> Fortune:
        return Fortune(*map(math.fsum, zip(*self.dice.values(), strict=True)))

    @property
    def on_the_dice(self) -> tuple[str, str]:
        """A heading and a sentence."""
        fortune = self.fortune
        if not fortune.variance:
            return "No dice to speak of", "No roll has changed either army yet."
        heading = {"plain": "Ordinary dice", "good": "Good dice", "bad": "Bad dice"}[fortune.tone]
        verb, way = ("gained", "well") if fortune.gain > 0 else ("lost", "badly")
        words = f"They {verb} this side about {amount(abs(fortune.gain))} {self.unit}"
        if fortune.tone == "plain":
            return heading, f"{words}, which is within their usual swing."
        if fortune.rarity < 0.01:
            return heading, f"{words}. Under 1 battle in 100 goes so {way}."
        return heading, f"{words}. About 1 battle in {1 / fortune.rarity:.0f} goes so {way}."

    @property
    def on_the_decisions(self) -> tuple[str, str]:
        if not self.decisions:
            return "No decisions yet", "This side has not made a move."
        if not self.mistakes:
            words = "The general's way did no better, or by too little to tell from luck."
            return "No clear mistake", words
        count, cost = len(self.mistakes), sum(max(0, each.cost.mean) for each in self.mistakes)
        heading = "One costly decision" if count == 1 else f"{count} costly decisions"
        words = f"Out of {self.decisions}. Over many rolls of the dice the general does better"
        if not all(each.cost.is_above(0, PROOF) for each in self.mistakes):
            return heading, f"{words}."
        return heading, f"{words}, by about {amount(cost)} {self.unit} in all."


def amount(number: float) -> str:
    return f"{number:.0f}" if abs(number) >= 3 else f"{number:.1f}"
