"""Running totals over any number of battles, in constant memory."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from skirmish.lab.tolls import Kind, Toll
from skirmish.lab.trial import Result

Z_95 = 1.959964


class Share(NamedTuple):
    """A share of some games, with its 95% interval."""

    share: float
    low: float
    high: float


def share_of(wins: float, games: int) -> Share:
    """Wilson's interval, which stays honest for few games and for shares near 0 or 1."""
    if not games:
        return Share(0, 0, 1)
    spread = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    low, high = ((wins + Z_95**2 / 2 + each) / (games + Z_95**2) for each in (-spread, spread))
    return Share(wins / games, max(0, low), min(1, high))


@dataclass(slots=True)
class Tally:
    games: int = 0
    wins: list[int] = field(default_factory=lambda: [0, 0])  # in the order of the trial's players
    side_wins: list[int] = field(default_factory=lambda: [0, 0])
    army_games: Counter[str] = field(default_factory=Counter)
    army_wins: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)  # games of each number of turns
    tolls: dict[Kind, Toll] = field(default_factory=lambda: defaultdict(Toll))
    complaints: int = 0
    first_complaint: str = ""

    @property
    def draws(self) -> int:
        return self.games - sum(self.wins)

    @property
    def mean_turns(self) -> float:
        return sum(turns * games for turns, games in self.lengths.items()) / max(1, self.games)

    def add(self, result: Result) -> None:
        outcome = result.outcome
        self.games += 1
        self.army_games.update(result.armies)
        if outcome.winner is not None:
            self.wins[result.seats[outcome.winner]] += 1
            self.side_wins[outcome.winner] += 1
            self.army_wins[result.armies[outcome.winner]] += 1
        self.reasons[outcome.reason] += 1
        self.lengths[outcome.turns] += 1
        for kind, toll in result.tolls.items():
            self.tolls[kind].add(toll)
        self.complaints += len(result.complaints)
        self.first_complaint = self.first_complaint or next(iter(result.complaints), "")
