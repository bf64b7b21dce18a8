"""A scenario's chances, and what the favorite must give up to even them."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from random import Random

import numpy as np

from skirmish.analysis.balance.arena import Arena, Score, Terms, chance_of
from skirmish.analysis.estimates import Z_95, Estimate
from skirmish.analysis.worker_pool import Stop
from skirmish.engine.scenario import Scenario
from skirmish.tabletop.armies import Entry

MOST_GIVEN = 0.6  # of the favorite's army
FEWEST_BATTLES = 10  # with a handicap, to fit a curve to


@dataclass(frozen=True, slots=True)
class Handicap:
    """In points, or in figures if the game has none. None means more than was tried."""

    even: int | None
    low: int | None
    high: int | None
    curve: tuple[Estimate, ...]  # the favorite's chance when it gives up 0, 1, 2 and so on


@dataclass(frozen=True, slots=True)
class Chances:
    scenario: str
    sides: tuple[str, str]
    battles: int  # as the scenario stands
    chances: tuple[Estimate, Estimate]
    draws: int
    favorite: int
    handicap: Handicap | None


def chances(arena: Arena, terms: Terms, scenario: Scenario, games: int) -> Chances | None:
    """Half the battles find the favorite. In the rest it leaves some figures at home."""
    scores = arena.play(scenario.name, partial(terms.play, scenario), games - games // 2)
    if not scores:
        return None
    both = scores, [score.turned() for score in scores]
    first, second = map(chance_of, both)
    favorite = int(second.value > first.value)
    job = partial(_handicapped, terms, scenario, favorite, len(scores))
    tried = [(given, score.result) for given, score in arena.sample(scenario.name, job, games // 2)]
    as_it_stands = [(0, score.result) for score in both[favorite]]
    enough = len(tried) >= FEWEST_BATTLES and any(given for given, _ in tried)
    south, north = (
        f"The {side.edge}" if scenario.deck else side.army.name for side in scenario.sides
    )
    return Chances(
        scenario.name,
        (south, north) if south != north else (f"{south} (first)", f"{north} (second)"),
        len(scores),
        (first, second),
        sum(score.result == 0.5 for score in scores),
        favorite,
        fit_handicap(as_it_stands + tried) if enough else None,
    )


def _handicapped(
    terms: Terms, scenario: Scenario, side: int, earlier: int, number: int, give_up: Stop
) -> tuple[int, Score] | None:
    """What the side gave up, and its score."""
    random = terms.random("handicap", number)
    share = MOST_GIVEN * random.random() ** 1.5  # small handicaps are the likelier answer
    weakened, given = weaken(terms, scenario.dealt(random.getrandbits(32)), side, share, random)
    score: Score | None = terms.play(weakened, earlier + number, give_up)
    return score and (given, score.turned() if side else score)


def weaken(
    terms: Terms, scenario: Scenario, number: int, share: float, random: Random
) -> tuple[Scenario, int]:
    """Without up to that share of a side, and what went. Those whom an objective names stay."""
    side = scenario.sides[number]
    entries = [n for n, entry in enumerate(side.army.entries) for _ in range(entry.count)]
    profiles = side.army.profiles
    costs = [terms.game.cost(each, scenario.prices) for each in profiles]
    named = {objective.figure for each in scenario.sides for objective in each.objectives}
    kept, given = set(range(len(profiles))), 0
    for figure in random.sample(range(len(profiles)), len(profiles)):
        spare = profiles[figure].name not in named and len(kept) > 1
        if spare and given + costs[figure] <= share * sum(costs):
            kept.remove(figure)
            given += costs[figure]
    counts = sorted(Counter(entries[figure] for figure in kept).items())
    left = tuple(Entry(side.army.entries[n].profile, count) for n, count in counts)
    places = tuple(at for figure, at in enumerate(side.places) if figure in kept)
    side = replace(side, army=replace(side.army, entries=left), places=places)
    sides = (scenario.sides[0], side) if number else (side, scenario.sides[1])
    return replace(scenario, sides=sides), given


def fit_handicap(battles: list[tuple[int, float]]) -> Handicap:
    """A logistic curve through the results, and where it and its 95% band cross a half."""
    given, results = np.array(battles, float).T
    most = int(given.max())
    terms = np.column_stack([np.ones_like(given), given / most])
    damping = np.eye(2) * 0.01  # keeps the curve finite when one side wins every battle
    weights = np.zeros(2)
    for _ in range(25):
        chance = _logistic(terms @ weights)
        covariance = np.linalg.inv((terms.T * chance * (1 - chance)) @ terms + damping)
        weights += covariance @ (terms.T @ (results - chance) - damping @ weights)
    grid = np.column_stack([np.ones(most + 1), np.linspace(0, 1, most + 1)])
    odds, spread = grid @ weights, Z_95 * np.sqrt((grid @ covariance * grid).sum(axis=1))
    lines = [_logistic(odds + way * spread) for way in (0, -1, 1)]
    even, low, high = map(_nearest_even, lines)
    return Handicap(even, low, high, tuple(Estimate(*row) for row in np.array(lines).T.tolist()))


def _logistic(odds: np.ndarray) -> np.ndarray:
    chances: np.ndarray = (1 + np.tanh(odds / 2)) / 2
    return chances


def _nearest_even(chances: np.ndarray) -> int | None:
    under = np.flatnonzero(chances <= 0.5)
    return int(np.abs(chances[: under[0] + 1] - 0.5).argmin()) if under.size else None
