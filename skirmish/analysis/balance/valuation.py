"""Measuring what each step of the price list is worth, and suggesting prices to match."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, groupby

import numpy as np

from skirmish.analysis.balance.random_armies import varied_army
from skirmish.analysis.balance.regression import Observation, fit_worths
from skirmish.analysis.balance.study import BattleRunner, Score, StudySettings
from skirmish.analysis.balance.upgrades import Upgrades, upgrades_of
from skirmish.analysis.estimates import Z_95, Estimate
from skirmish.analysis.worker_pool import Poll
from skirmish.engine.scenario import Prices

_BUDGET_RANGE = (0.75, 1.25)  # unequal budgets show what a point buys
_MIN_ARMIES = 20  # that must have a step before its worth is reported
# Standard deviations of the priors, in points.
_WEAK_PRIOR = 20.0  # so wide that the battles alone decide
_UPGRADE_PRIOR, _STEP_PRIOR = 0.8, 0.6  # for a step that costs 1, when suggesting its new price


@dataclass(frozen=True, slots=True)
class StepWorth:
    """What one step of an upgrade costs and is worth. A worth is None if too few armies had it."""

    upgrade: str
    step: int  # from 1
    title: str
    listed: int
    worth: Estimate | None  # over all the bots
    by_player: tuple[Estimate | None, ...]
    suggested: int

    @property
    def is_mispriced(self) -> bool:
        return bool(self.worth and not self.worth.includes(self.listed))

    @property
    def depends_on_player(self) -> bool:
        """Whether two bots disagree on the worth by more than luck explains."""
        pairs = combinations(filter(None, self.by_player), 2)
        return any(abs(a.value - b.value) > Z_95 * np.hypot(a.error, b.error) for a, b in pairs)


@dataclass(frozen=True, slots=True)
class Valuation:
    battles: int
    steps: tuple[StepWorth, ...]

    @property
    def suggestion(self) -> Prices:
        upgrades = groupby(self.steps, key=lambda each: each.upgrade)
        return {key: tuple(each.suggested for each in steps) for key, steps in upgrades}


def value_upgrades(runner: BattleRunner, settings: StudySettings, games: int) -> Valuation | None:
    """Play battles between varied armies, and fit the worths. None means too few battles."""
    scores = runner.play("Valuing upgrades", partial(_play, settings), games)
    battles = [Observation(each.setup[0], each.setup[1], each.margin) for each in scores]
    return valuation_of(settings, battles)


def valuation_of(settings: StudySettings, battles: Sequence[Observation]) -> Valuation | None:
    """Fit the worths to some battles, which the settings' bots played by turns."""
    upgrades, players = upgrades_of(settings.game), len(settings.players)
    listed = upgrades.listed(settings.prices)
    cautious = fit_worths(battles, listed, _cautious_prior(upgrades, listed))
    overall = _worths(battles, listed)
    if not cautious or not any(overall):
        return None
    by_player = [_worths(battles[player::players], listed) for player in range(players)]
    suggested = _whole_points(upgrades, cautious)
    steps = (
        StepWorth(
            step.upgrade,
            step.number + 1,
            upgrades.title(step),
            int(listed[index]),
            overall[index],
            tuple(each[index] for each in by_player),
            suggested[index],
        )
        for index, step in enumerate(upgrades.steps)
    )
    return Valuation(len(battles), tuple(steps))


def _play(settings: StudySettings, number: int, poll: Poll) -> Score:
    """Play two new armies. The score's `setup` has each army's count of each step."""
    random, armies = settings.random("worth", number), []
    for _ in range(2):
        points = round(settings.points * random.uniform(*_BUDGET_RANGE))
        armies.append(varied_army(replace(settings, points=points), random))
    battle, player = divmod(number, len(settings.players))
    table_map = settings.random_map(random)
    score = settings.play_armies(armies[0], armies[1], table_map, battle, poll, player)
    return score._replace(setup=[upgrades_of(settings.game).bought(army) for army in armies])


def _worths(battles: Sequence[Observation], listed: np.ndarray) -> list[Estimate | None]:
    if not (worths := fit_worths(battles, listed, np.eye(len(listed)) * _WEAK_PRIOR**2)):
        return [None] * len(listed)
    owners = np.count_nonzero(
        [army for each in battles for army in (each.army, each.enemy)], axis=0
    )
    return [each if n >= _MIN_ARMIES else None for each, n in zip(worths, owners, strict=True)]


def _cautious_prior(upgrades: Upgrades, listed: np.ndarray) -> np.ndarray:
    """A covariance that holds prices near the listed ones, and moves an upgrade's steps together.

    A step that few armies had then follows the upgrade's other steps, and not its own luck.
    """
    keys, sizes = np.array([step.upgrade for step in upgrades.steps]), np.maximum(1, listed)
    together = (keys[:, None] == keys) * np.outer(sizes, sizes) * _UPGRADE_PRIOR**2
    return np.asarray(together + np.diag(sizes * _STEP_PRIOR**2))


def _whole_points(upgrades: Upgrades, worths: Sequence[Estimate]) -> list[int]:
    """The worths rounded to at least 1. What a step loses by it goes to its upgrade's next step."""
    prices, remainder = [], 0.0
    for step, worth in zip(upgrades.steps, worths, strict=True):
        exact = worth.value + (remainder if step.number else 0)
        prices.append(max(1, round(exact)))
        remainder = exact - prices[-1]
    return prices
