"""What all balance studies share: their settings, and the playing and scoring of battles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from skirmish.analysis.estimates import Estimate, share_of
from skirmish.analysis.simulation import Simulation, play_battle
from skirmish.analysis.totals import IllegalAnswers
from skirmish.analysis.worker_pool import Job, Poll, WorkerPool
from skirmish.engine.game import Game
from skirmish.engine.scenario import Prices, Scenario, Side
from skirmish.games import game_named
from skirmish.geometry.map import Map
from skirmish.geometry.random_terrain import random_map
from skirmish.tabletop.armies import Army

# A win adds this to the margin, since an army that is behind may win by morale or an objective.
WIN_BONUS = 0.1


class Score(NamedTuple):
    """How a battle went for one of its armies."""

    result: float  # 1 for a win, a half for a draw, 0 for a loss
    margin: float  # the share of its army that the enemy lost, less the army's own
    complaints: tuple[str, ...] = ()  # about bots' illegal answers
    setup: Any = None  # what a study that sets battles up at random needs to know of this one

    def for_enemy(self) -> "Score":
        return self._replace(result=1 - self.result, margin=-self.margin)


def chance_of(scores: Sequence[Score]) -> Estimate:
    """The chance of winning that some scores show. A draw counts half."""
    return share_of(sum(score.result for score in scores), len(scores))


@dataclass(frozen=True, slots=True)
class StudySettings:
    rules: str
    players: tuple[str, ...]  # each bot plays against itself; most studies use only the first
    seed: int
    points: int = 100
    house_prices: Prices | None = None

    @property
    def game(self) -> Game:
        return game_named(self.rules)

    @property
    def prices(self) -> Prices:
        return {**self.game.prices, **(self.house_prices or {})}

    def random(self, *purpose: object) -> Random:
        """A random generator that depends only on the seed and the purpose."""
        return Random(f"balance {self.seed} {purpose}")

    def random_map(self, random: Random) -> Map:
        """A map that favors neither edge, with room for a whole budget of the cheapest figures."""
        size = None if self.game.grid else (max(36, round(self.points * 0.24)), 36)
        return random_map(random, grid=self.game.grid, size=size)

    def play_armies(
        self, army: Army, enemy: Army, table_map: Map, number: int, poll: Poll, player: int = 0
    ) -> Score:
        """The score of `army`, which has the south in even battles and the north in odd ones."""
        south, north = (enemy, army) if number % 2 else (army, enemy)
        sides, options = (Side(south, "south"), Side(north, "north")), self.game.options_type()
        scenario = Scenario(self.rules, "", table_map, sides, options, prices=self.house_prices)
        score = self.play_scenario(scenario, number, poll, player)
        return score.for_enemy() if number % 2 else score

    def play_scenario(self, scenario: Scenario, number: int, poll: Poll, player: int = 0) -> Score:
        """The score of the scenario's first side."""
        bot = self.players[player]
        battle = play_battle(Simulation(scenario, (bot, bot), seed=self.seed), number, poll)
        result = battle.outcome.result_for(0)
        own, enemy = (battle.lost[side] / max(1, battle.fielded[side]) for side in (0, 1))
        return Score(result, enemy - own + WIN_BONUS * (2 * result - 1), battle.complaints)


@dataclass(slots=True)
class BattleRunner:
    """Plays and counts the studies' battles. Once its pool is stopped, it plays no more."""

    pool: WorkerPool
    on_battle: Callable[[str], object] = lambda purpose: None
    battles: int = 0
    illegal_answers: IllegalAnswers = field(default_factory=IllegalAnswers)

    def play(self, purpose: str, job: Job[Score], count: int) -> list[Score]:
        scores = []
        for score in self.pool.map(job, count):
            scores.append(score)
            self.battles += 1
            self.illegal_answers.add(score.complaints)
            self.on_battle(purpose)
        return scores
