"""Running totals over any number of battles, in constant memory."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from skirmish.analysis.casualties import Casualties, FigureType
from skirmish.analysis.simulation import BattleResult, Simulation, play_battles


@dataclass(slots=True)
class Complaints:
    """About bots' illegal answers."""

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
    wins: list[int] = field(default_factory=lambda: [0, 0])  # in the order of the trial's players
    side_wins: list[int] = field(default_factory=lambda: [0, 0])
    army_games: Counter[str] = field(default_factory=Counter)
    army_wins: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)  # games of each number of turns
    casualties: dict[FigureType, Casualties] = field(
        default_factory=lambda: defaultdict(Casualties)
    )
    complaints: Complaints = field(default_factory=Complaints)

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
            self.wins[result.seats[outcome.winner]] += 1
            self.side_wins[outcome.winner] += 1
            self.army_wins[result.armies[outcome.winner]] += 1
        self.reasons[outcome.reason] += 1
        self.lengths[outcome.turns] += 1
        for kind, toll in result.casualties.items():
            self.casualties[kind].add(toll)
        self.complaints.add(result.complaints)


def totals_of(simulation: Simulation, jobs: int | None = None) -> Totals:
    totals = Totals()
    for result in play_battles(simulation, jobs):
        totals.add(result)
    return totals
