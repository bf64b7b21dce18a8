"""Running totals over any number of simulated battles, in constant memory."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from skirmish.analysis.simulation import BattleResult, Casualties, Simulation, play_battles


@dataclass(slots=True)
class IllegalAnswers:
    """How many illegal answers bots gave, and the complaint about the first."""

    count: int = 0
    first: str = ""

    def add(self, complaints: Sequence[str]) -> None:
        self.count += len(complaints)
        self.first = self.first or next(iter(complaints), "")

    def __str__(self) -> str:
        return f"{self.first} ({self.count} in all; legal answers were played)"


@dataclass(slots=True)
class Totals:
    games: int = 0
    wins: list[int] = field(default_factory=lambda: [0, 0])  # in the order of the players
    side_wins: list[int] = field(default_factory=lambda: [0, 0])
    army_games: Counter[str] = field(default_factory=Counter)
    army_wins: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)  # why the battles ended
    lengths: Counter[int] = field(default_factory=Counter)  # battles, by their number of turns
    casualties: Casualties = field(default_factory=dict)
    illegal_answers: IllegalAnswers = field(default_factory=IllegalAnswers)

    @property
    def draws(self) -> int:
        return self.games - sum(self.wins)

    @property
    def mean_turns(self) -> float:
        return sum(turns * games for turns, games in self.lengths.items()) / max(1, self.games)

    def add(self, result: BattleResult) -> None:
        outcome = result.outcome
        self.games += 1
        self.army_games.update(result.armies)
        if outcome.winner is not None:
            self.wins[result.players[outcome.winner]] += 1
            self.side_wins[outcome.winner] += 1
            self.army_wins[result.armies[outcome.winner]] += 1
        self.reasons[outcome.reason] += 1
        self.lengths[outcome.turns] += 1
        for kind, counts in result.casualties.items():
            self.casualties.setdefault(kind, Counter()).update(counts)
        self.illegal_answers.add(result.complaints)


def totals_of(simulation: Simulation, jobs: int | None = None) -> Totals:
    """Play all of a simulation's battles, and add them up."""
    totals = Totals()
    for result in play_battles(simulation, jobs):
        totals.add(result)
    return totals
