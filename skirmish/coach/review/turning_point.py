"""The turn in which the chance of winning moved most: what happened, and what did it."""

import math
from dataclasses import dataclass
from typing import Literal

from skirmish.analysis.estimates import Estimate
from skirmish.coach.review.turns import TurnSummary
from skirmish.coach.sketch import labels_of
from skirmish.games import game_named
from skirmish.storage.saves.record import Record
from skirmish.text import capitalized, counted, figure_noun, percent

_MIN_CHANGE = 0.12  # a smaller change of the chance cannot be put down to anything
_MOSTLY = 2 / 3
_POOR_ODDS = 0.35
_SURE = 2  # standard errors
_CAUSES = {"decisions": "decisions", "dice": "the dice", "both": "decisions and dice"}

Cause = Literal["decisions", "dice", "both", "unclear"]


@dataclass(frozen=True, slots=True)
class TurningPoint:
    summary: TurnSummary
    before: Estimate  # the chance of winning as the turn began
    after: Estimate
    ordered: Estimate  # the chance with the orders that both sides gave, and new dice
    events: str  # what happened, in a few sentences

    @property
    def turn(self) -> int:
        return self.summary.number

    @property
    def change(self) -> float:
        return self.after.value - self.before.value

    @property
    def change_text(self) -> str:
        verb = "Rose" if self.change > 0 else "Fell"
        return f"{verb} from {percent(self.before.value)} to {percent(self.after.value)}"

    @property
    def cause(self) -> Cause:
        if abs(self.change) < _MIN_CHANGE:
            return "unclear"
        by_orders = (self.ordered.value - self.before.value) / self.change
        return "decisions" if by_orders > _MOSTLY else "both" if by_orders > 1 - _MOSTLY else "dice"

    @property
    def explanation(self) -> str:
        """Whether dice or decisions moved the chance, and how that is known."""
        if self.cause == "unclear":
            return "No one turn decided this battle."
        cause = _CAUSES[self.cause]
        if self.cause == "dice" and self.change < 0 and self.before.value < _POOR_ODDS:
            cause = "the odds were already poor, and the dice did not help"
        elif self.cause == "dice" and self.change > 0 and self.before.value > 1 - _POOR_ODDS:
            cause = "the odds were already good, and the dice did the rest"
        elif not self.is_sure:
            cause = f"probably {cause}"
        chance = percent(round(self.ordered.value * 20) / 20)
        return f"{capitalized(cause)}. With new dice, both sides' orders give about {chance}."

    @property
    def is_sure(self) -> bool:
        """Whether each part of the change that `cause` names is beyond the rollouts' noise."""
        by_orders, by_dice = (
            abs(self.ordered.value - end.value) > _SURE * math.hypot(self.ordered.error, end.error)
            for end in (self.before, self.after)
        )
        return (by_orders or self.cause == "dice") and (by_dice or self.cause == "decisions")


def events_of(record: Record, summary: TurnSummary, side: int) -> str:
    """What happened in a turn, in words, with one side's losses first."""
    names, sentences = record.scenario.army_names, []
    has_points = bool(game_named(record.scenario.rules).prices)
    for each in (side, 1 - side):
        fallen, routed = summary.fallen(each), summary.routed(each)
        wounded = [it for it in summary.army(each) if summary.loss_of(it) > 0]
        escaped = [it for it in summary.army(each) if it.id in summary.escaped]
        if fallen:
            cost = f" ({sum(it.cost for it in fallen)} points)" if has_points else ""
            ran = f", and {len(routed)} more routed" if routed else ""
            sentences.append(f"{names[each]} lost {labels_of(fallen)}{cost}{ran}.")
        elif routed or wounded:
            verb = "routed" if routed else "took damage"
            sentences.append(f"{labels_of(routed or wounded)} {verb}.")
        if escaped:
            sentences.append(f"{labels_of(escaped)} got away.")
    if not sentences:
        army, noun = summary.army(side), figure_noun(record.scenario.map.grid)
        moved = sum(summary.end.get(each.id, each).at != each.at for each in army)
        sentences.append(f"{names[side]} moved {moved or 'none'} of {counted(len(army), noun)}.")
        sentences.append("No attack did any harm." if summary.attacks else "Nobody attacked.")
    if (outcome := record.outcome) and outcome.turns == summary.number:
        sentences.append(f"{outcome.text.rstrip('.')}.")
    return " ".join(sentences)
