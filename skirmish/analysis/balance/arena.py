"""What every study shares: its terms, its workers, and how a battle is scored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, TypeVar

from skirmish.analysis.estimates import Estimate, share_of
from skirmish.analysis.simulation import Simulation, play_battle
from skirmish.analysis.totals import Complaints
from skirmish.analysis.worker_pool import Job, Stop, WorkerPool
from skirmish.engine.game import Game
from skirmish.engine.scenario import Prices, Scenario, Side
from skirmish.games import game_named
from skirmish.geometry.map import Map
from skirmish.geometry.random_terrain import random_map
from skirmish.tabletop.armies import Army

T = TypeVar("T")

# A win adds this to the margin, since an army may win by its nerve or its objective while behind.
FOR_WINNING = 0.1


class Score(NamedTuple):
    """A battle, for one of its armies."""

    result: float  # 1 for a win, a half for a draw
    margin: float  # the share of its army that the enemy lost, less its own
    complaints: tuple[str, ...] = ()  # about bots' illegal answers

    def turned(self) -> "Score":
        """For the other army."""
        return Score(1 - self.result, -self.margin, self.complaints)


def chance_of(scores: Sequence[Score]) -> Estimate:
    """Of winning. A draw counts half."""
    return share_of(sum(score.result for score in scores), len(scores))


@dataclass(frozen=True, slots=True)
class Terms:
    rules: str
    players: tuple[str, ...]  # each plays against itself; most studies use only the first
    seed: int
    points: int = 100
    house: Prices | None = None

    @property
    def game(self) -> Game:
        return game_named(self.rules)

    @property
    def prices(self) -> Prices:
        return {**self.game.prices, **(self.house or {})}

    def random(self, *purpose: object) -> Random:
        return Random(f"balance {self.seed} {purpose}")

    def terrain(self, random: Random) -> Map:
        """A table that favors neither edge, with room for a whole budget of plain figures."""
        game = self.game
        size = None if game.grid else (max(36, round(self.points * 0.24)), 36)
        return random_map(random, game.kinds, grid=game.grid, size=size)

    def duel(
        self, one: Army, other: Army, table: Map, number: int, give_up: Stop, player: int = 0
    ) -> Score | None:
        """For `one`, which has the south in the even battles and the north in the odd."""
        south, north = (other, one) if number % 2 else (one, other)
        sides = Side(south, "south"), Side(north, "north")
        options = self.game.options_type()
        scenario = Scenario(self.rules, "", table, sides, options, prices=self.house)
        score = self.play(scenario, number, give_up, player)
        return score.turned() if score and number % 2 else score

    def play(self, scenario: Scenario, number: int, give_up: Stop, player: int = 0) -> Score | None:
        """For the first side."""
        bot = self.players[player]
        fought = play_battle(Simulation(scenario, (bot, bot), seed=self.seed), number, give_up)
        if not fought:
            return None
        winner = fought.outcome.winner
        result = 0.5 if winner is None else 1.0 - winner
        own, enemy = (fought.lost[side] / max(1, fought.fielded[side]) for side in (0, 1))
        return Score(result, enemy - own + FOR_WINNING * (2 * result - 1), fought.complaints)


@dataclass(slots=True)
class Arena:
    """Once the crew is stopped it plays nothing more, and each study makes do with what it has."""

    pool: WorkerPool
    on_battle: Callable[[str], object] = bool  # is told what the battle was for
    battles: int = 0
    complaints: Complaints = field(default_factory=Complaints)

    def play(self, purpose: str, job: Job[Score], count: int) -> list[Score]:
        return [self._count(purpose, score) for score in self.pool.do(job, count)]

    def sample(self, purpose: str, job: Job[tuple[T, Score]], count: int) -> list[tuple[T, Score]]:
        """For battles that are each set up at random: how each was, and its score."""
        return [(how, self._count(purpose, score)) for how, score in self.pool.do(job, count)]

    def _count(self, purpose: str, score: Score) -> Score:
        self.battles += 1
        self.complaints.add(score.complaints)
        self.on_battle(purpose)
        return score
