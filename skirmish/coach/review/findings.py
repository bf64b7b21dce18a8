"""What a review has found so far, and how to say it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import NormalDist, fmean
from typing import NamedTuple

from skirmish.analysis.estimates import share_of
from skirmish.coach.history import PastDecision
from skirmish.coach.review.rollouts import Alternative
from skirmish.coach.scoring import FEWEST, Average
from skirmish.coach.sketch import MovePath, Sketch
from skirmish.engine.display import Tone
from skirmish.geometry.points import bearing
from skirmish.text import capitalized, counted, percent

_UNUSUAL = 0.2  # dice this rare, or rarer, are called good or bad
_HOPELESS = 0.05  # chance of winning
_MUCH_SHORTER = 0.6  # of the other move
_VEERING = 0.25  # radians between two moves that a player would not call the same way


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

    @property
    def middle(self) -> float:
        """A safer guess than the share, while the rollouts are few."""
        return (self.low + self.high) / 2


class Fortune(NamedTuple):
    """The lead that the dice gave, beyond what the same decisions give on average."""

    gain: float = 0
    variance: float = 0

    def plus(self, gain: float, variance: float) -> "Fortune":
        return Fortune(self.gain + gain, self.variance + variance)

    @property
    def rarity(self) -> float:
        """The share of tries whose dice would lean at least as far the same way."""
        return NormalDist().cdf(-abs(self.gain) / math.sqrt(self.variance or math.inf))

    @property
    def tone(self) -> Tone:
        return "plain" if self.rarity > _UNUSUAL else "good" if self.gain > 0 else "bad"


@dataclass(frozen=True, slots=True)
class Mistake:
    """A go in which the general's way did better. It is a mistake only if that is proven."""

    decision: PastDecision  # the first of its go
    played: Sketch
    better: Alternative
    cost: Average  # in lead, by the end of the next turn
    wins_lost: Average
    chance: float  # of winning, as it was played

    @property
    def turn(self) -> int:
        return self.decision.scripted.turn

    @property
    def description(self) -> str:
        if self.turn:
            return f"{capitalized(self.played.description)}."
        return "Chose another formation." if self.played.moves else "Kept the proposed formation."

    @property
    def advice(self) -> str:
        """A reason compares a move with standing still, so it may fit the played move as well."""
        words, first = self.better.hint.reason, self.better.hint.sketch
        gone = {leg.figure.id: leg for leg in self.played.moves}
        if self.turn and first.moves and not (first.charged or self.played.charged):
            leg = first.moves[0]
            words += _contrast(leg, gone.get(leg.figure.id, leg))
        others = len(self.better.sketch.moves) - len(first.moves)
        words += f" Then {counted(others, 'more move')}." if others else ""
        return words + " It is probably too late to win, though." * self.is_too_late

    @property
    def is_too_late(self) -> bool:
        """Whether every battle played to the end from there was lost, either way."""
        return self.wins_lost.samples >= FEWEST and not (self.chance or self.wins_lost.mean)

    @property
    def swings_the_battle(self) -> bool:
        return proves(self.wins_lost)

    @property
    def is_vindicated(self) -> bool:
        """A cost in figures is forgiven if the battles played to the end speak for the player."""
        return self.wins_lost._replace(mean=-self.wins_lost.mean).is_above(0, 2)

    @property
    def is_proven(self) -> bool:
        return self.swings_the_battle or (proves(self.cost) and not self.is_vindicated)

    @property
    def digits(self) -> int:
        """The decimals of the cost that its margin leaves a meaning to."""
        return (self.cost.error < 0.5) + (self.cost.error < 0.05)

    def cost_text(self, unit: str, provisional: bool = False) -> str:
        """Only what the rollouts support."""
        if self.swings_the_battle:
            before, after = percent(self.chance + self.wins_lost.mean), percent(self.chance)
            return f"Chance fell from {before} to {after}"
        if self.is_proven:
            digits = self.digits
            return f"Cost {self.cost.mean:.{digits}f} ± {2 * self.cost.error:.{digits}f} {unit}"
        return "Not proven yet" if provisional else "Too close to call"


@dataclass(frozen=True, slots=True)
class Findings:
    unit: str
    task: str = "Reading the battle"  # empty once the review is finished
    progress: float = 0
    chances: Mapping[int, Chance] = field(default_factory=dict)  # as each turn began
    dice: Mapping[int, Fortune] | None = None  # by turn
    last_roll: float = 1  # the share of rolls that would have ended the battle then, and so
    mistakes: tuple[Mistake, ...] | None = None  # the costliest first
    provisional: bool = False  # the suspects include mere leads
    decisions: int = 0  # that were weighed
    first_decisions: Mapping[int, PastDecision] = field(
        default_factory=dict
    )  # the side's first of each turn

    @property
    def proven(self) -> list[Mistake]:
        return [each for each in self.mistakes or () if each.is_proven]

    @property
    def in_order(self) -> list[Mistake]:
        """As they were played, so that they keep their places while their costs are refined."""
        return sorted(self.mistakes or (), key=lambda each: each.decision.action)

    @property
    def total_swing(self) -> Fortune:
        turns = self.dice or {}
        return Fortune(*map(math.fsum, zip(*turns.values(), strict=True)))

    @property
    def dice_summary(self) -> tuple[str, str]:
        """A heading and a sentence."""
        fortune = self.total_swing
        if not fortune.variance:
            return "No dice to speak of", "No roll has changed either army."
        # The battle's result counts every roll alike, so it may well call the same dice otherwise.
        kind = {"plain": "Ordinary", "good": "Good", "bad": "Bad"}[fortune.tone]
        heading = f"{kind} dice where it mattered"
        verb, way = ("gave", "well") if fortune.gain > 0 else ("cost", "badly")
        words = f"They {verb} this side about {amount(abs(fortune.gain))} {self.unit}"
        if fortune.tone == "plain":
            words += ", which is within their usual swing."
        else:
            battles = float(f"{min(100, 1 / (fortune.rarity or 0.01)):.1g}")
            words += f". {'About' if battles < 100 else 'At most'} 1 battle in {battles:.0f}"
            words += f" goes so {way}."
        if self._ended_by_surprise:
            words += f" The last rolls would end it there {percent(self.last_roll)} of the time."
        return heading, words

    @property
    def _ended_by_surprise(self) -> bool:
        """By a roll that could well have gone otherwise, in a battle that was still open."""
        shares = [each.share for each in self.chances.values()]
        return self.last_roll < 0.7 and len(shares) > 1 and abs(shares[-1] - shares[-2]) > 0.25

    @property
    def decisions_summary(self) -> tuple[str, str]:
        if not self.decisions:
            return "No decisions yet", "This side has not made a move."
        if self.provisional and not self.proven:
            return "No mistake proven yet", "The likeliest are being played again, many times over."
        if not self.proven:
            words = "The general's way did no better, or by too little to tell from luck."
            return "No clear mistake", words + self._steepest_fall
        count = len(self.proven)
        heading = "One costly decision" if count == 1 else f"{count} costly decisions"
        heading += " so far" * self.provisional
        words = f"Out of {self.decisions}. Over many rolls the general's way does better"
        if all(each.is_too_late for each in self.proven):
            words = f"The battle was as good as lost before {'it' if count == 1 else 'them'}."
            return heading, words + self._steepest_fall
        if not all(proves(each.cost) for each in self.proven):
            return heading, f"{words}."
        cost = sum(round(each.cost.mean, each.digits) for each in self.proven)
        return heading, f"{words}, by about {amount(cost)} {self.unit} in all."

    @property
    def worst_turn(self) -> int | None:
        """The turn in which the chance fell most, if no card offers a way to save the battle.

        Time that is lost in a race costs no figures, so the trials cannot see it.
        """
        if self.provisional or not all(each.is_too_late for each in self.proven):
            return None
        falls = (
            (before.share - after.share, turn)
            for (turn, before), (_, after) in pairwise(self.chances.items())
        )
        fall, turn = max(falls, default=(0, 0))
        lost = self.chances and self.chances[max(self.chances)].share < _HOPELESS
        return turn if lost and fall > 0 else None

    @property
    def _steepest_fall(self) -> str:
        turn = self.worst_turn
        return f" The chance of winning fell most in turn {turn}." if turn else ""


def _contrast(better: MovePath, played: MovePath) -> str:
    if better.length < played.length * _MUCH_SHORTER:
        return " Go less far."
    if played.length < better.length * _MUCH_SHORTER:
        return " Go farther."
    ours, theirs = (bearing(leg.path[0], leg.path[-1]) for leg in (better, played))
    turn = math.remainder(ours - theirs, math.tau)
    if _VEERING < abs(turn) <= math.pi / 2:
        return f" Bear more to the {'right' if turn > 0 else 'left'}."
    return ""


def proves(gap: Average) -> bool:
    """Many goes are tried and looked at often, so two standard errors would convict too many."""
    return gap.is_above(0, 3 + 12 / max(1, gap.samples))


def amount(number: float) -> str:
    return f"{number:.0f}" if abs(number) >= 3 else f"{number:.1f}"
