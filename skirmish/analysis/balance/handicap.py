"""Each side's chance in a scenario, and what the favorite must give up to make it even."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from random import Random

import numpy as np

from skirmish.analysis.balance.study import BattleRunner, Score, StudySettings, chance_of
from skirmish.analysis.estimates import Z_95, Estimate
from skirmish.analysis.worker_pool import Poll
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import figures_of
from skirmish.games import game_named
from skirmish.tabletop.armies import Entry

_MAX_HANDICAP = 0.6  # of the favorite's army
_MIN_BATTLES = 10  # with a handicap, to fit a curve to


@dataclass(frozen=True, slots=True)
class Handicap:
    """The points or figures that make a scenario even. None means more than was tried."""

    even: int | None
    low: int | None
    high: int | None
    curve: tuple[Estimate, ...]  # the favorite's chance when it gives up 0, 1, 2 and so on


@dataclass(frozen=True, slots=True)
class ScenarioChances:
    scenario: str
    sides: tuple[str, str]
    battles: int  # without a handicap
    chances: tuple[Estimate, Estimate]
    draws: int
    favorite: int
    handicap: Handicap | None


def scenario_chances(
    runner: BattleRunner, settings: StudySettings, scenario: Scenario, games: int
) -> ScenarioChances | None:
    """Find the favorite with half of the battles, and its handicap with the other half."""
    job = partial(settings.play_scenario, scenario)
    if not (scores := runner.play(scenario.name, job, games - games // 2)):
        return None
    by_side = scores, [score.for_enemy() for score in scores]
    first, second = map(chance_of, by_side)
    favorite = int(second.value > first.value)
    job = partial(_play_with_handicap, settings, scenario, favorite, len(scores))
    tried = [(each.setup, each.result) for each in runner.play(scenario.name, job, games // 2)]
    can_fit = len(tried) >= _MIN_BATTLES and any(given_up for given_up, _ in tried)
    south, north = (
        f"The {side.edge}" if scenario.deck else side.army.name for side in scenario.sides
    )
    return ScenarioChances(
        scenario.name,
        (south, north) if south != north else (f"{south} (first)", f"{north} (second)"),
        len(scores),
        (first, second),
        sum(score.result == 0.5 for score in scores),
        favorite,
        fit_handicap([(0, each.result) for each in by_side[favorite]] + tried) if can_fit else None,
    )


def _play_with_handicap(
    settings: StudySettings, scenario: Scenario, side: int, earlier: int, number: int, poll: Poll
) -> Score:
    """The score of a side with a random handicap. Its `setup` is the cost that it gave up."""
    random = settings.random("handicap", number)
    share = _MAX_HANDICAP * random.random() ** 1.5  # small handicaps are the likelier answer
    weakened, given_up = weaken(scenario.dealt(random.getrandbits(32)), side, share, random)
    score = settings.play_scenario(weakened, earlier + number, poll)._replace(setup=given_up)
    return score.for_enemy() if side else score


def weaken(scenario: Scenario, number: int, share: float, random: Random) -> tuple[Scenario, int]:
    """The scenario without up to that share of one side, and the cost of the figures removed.

    A figure that an objective names is never removed, and nor is one in reserve.
    """
    game, side = game_named(scenario.rules), scenario.sides[number]
    profiles = side.army.profiles
    costs = [game.cost(each, scenario.prices) for each in profiles]
    named = {objective.figure for each in scenario.sides for objective in each.objectives}
    figures = enumerate(figures_of(game, scenario, number))
    reserve = {n for n, figure in figures if any(each.includes(figure) for each in side.reserves)}
    kept, given_up = set(range(len(profiles))), 0
    for figure in random.sample(range(len(profiles)), len(profiles)):
        may_go = profiles[figure].name not in named and figure not in reserve
        is_last_on_table = len(kept) - len(reserve) <= 1
        if may_go and not is_last_on_table and given_up + costs[figure] <= share * sum(costs):
            kept.remove(figure)
            given_up += costs[figure]
    entry_of = [index for index, entry in enumerate(side.army.entries) for _ in range(entry.count)]
    counts = Counter(entry_of[figure] for figure in sorted(kept))
    entries = tuple(Entry(side.army.entries[index].profile, counts[index]) for index in counts)
    places = tuple(at for figure, at in enumerate(side.places) if figure in kept)
    side = replace(side, army=replace(side.army, entries=entries), places=places)
    sides = (scenario.sides[0], side) if number else (side, scenario.sides[1])
    return replace(scenario, sides=sides), given_up


def fit_handicap(battles: list[tuple[int, float]]) -> Handicap:
    """Fit a logistic curve to pairs of a handicap and a result, and find where it crosses 50%."""
    given_up, results = np.array(battles, float).T
    most = int(given_up.max())
    inputs = np.column_stack([np.ones_like(given_up), given_up / most])
    damping = np.eye(2) * 0.01  # keeps the curve finite when one side wins every battle
    weights = np.zeros(2)
    for _ in range(25):  # Newton's method
        chance = _logistic(inputs @ weights)
        covariance = np.linalg.inv((inputs.T * chance * (1 - chance)) @ inputs + damping)
        weights += covariance @ (inputs.T @ (results - chance) - damping @ weights)
    grid = np.column_stack([np.ones(most + 1), np.linspace(0, 1, most + 1)])
    log_odds, spread = grid @ weights, Z_95 * np.sqrt((grid @ covariance * grid).sum(axis=1))
    curves = _logistic(np.array([log_odds, log_odds - spread, log_odds + spread]))
    even, low, high = map(_crossing, curves)
    return Handicap(even, low, high, tuple(Estimate(*row) for row in curves.T.tolist()))


def _logistic(log_odds: np.ndarray) -> np.ndarray:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def _crossing(chances: np.ndarray) -> int | None:
    """The index at which falling chances come nearest to a half, or None if they stay above it."""
    under = np.flatnonzero(chances <= 0.5)
    return int(np.abs(chances[: under[0] + 1] - 0.5).argmin()) if under.size else None
