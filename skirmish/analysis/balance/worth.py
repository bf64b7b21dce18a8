"""What each upgrade step is worth, from battles between varied armies, and a list to match."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

import numpy as np

from skirmish.analysis.balance.arena import Arena, Score, Terms
from skirmish.analysis.balance.breeding import varied_army
from skirmish.analysis.balance.fit import Fit, Sample, fit
from skirmish.analysis.balance.upgrades import Upgrades, upgrades_of
from skirmish.analysis.estimates import Estimate
from skirmish.analysis.worker_pool import Stop
from skirmish.engine.scenario import Prices

_BUDGETS = (0.75, 1.25)  # unequal budgets show what a point buys
_OPEN_MIND = 20.0  # points of doubt: enough that the battles alone decide
_DOUBT_OF_UPGRADE, _DOUBT_OF_STEP = 0.8, 0.6  # for a price of 1, when suggesting another
_FEWEST_ARMIES = 20  # that must have a step, for its worth to be told


@dataclass(frozen=True, slots=True)
class Worth:
    upgrade: str
    step: int  # from 1
    title: str
    listed: int
    worth: Estimate | None  # over all the bots; None if too few armies had it
    by_player: tuple[Estimate | None, ...]
    suggested: int

    @property
    def mispriced(self) -> bool:
        return bool(self.worth and not self.worth.allows(self.listed))

    @property
    def depends_on_player(self) -> bool:
        """Whether two bots disagree by more than luck explains."""
        found = [each for each in self.by_player if each]
        return any(
            not Estimate.around(one.value, np.hypot(one.error, other.error)).allows(other.value)
            for one in found
            for other in found
        )


@dataclass(frozen=True, slots=True)
class Valuation:
    battles: int
    steps: tuple[Worth, ...]

    @property
    def suggestion(self) -> Prices:
        upgrades = groupby(self.steps, key=lambda each: each.upgrade)
        return {key: tuple(each.suggested for each in steps) for key, steps in upgrades}


def valuation(arena: Arena, terms: Terms, games: int) -> Valuation | None:
    played = arena.sample("Valuing upgrades", partial(_sample, terms), games)
    return value_steps(terms, [Sample(*bought, score.margin) for bought, score in played])


def value_steps(terms: Terms, samples: Sequence[Sample]) -> Valuation | None:
    """The players took turns at the samples."""
    upgrades, players = upgrades_of(terms.game), len(terms.players)
    listed = upgrades.listed(terms.prices)
    cautious = fit(samples, listed, _caution(upgrades, listed))
    overall = _estimates(samples, listed)
    if not cautious or not any(overall):
        return None
    by_player = [_estimates(samples[player::players], listed) for player in range(players)]
    suggested = _whole_points(upgrades, cautious)
    steps = (
        Worth(
            step.upgrade,
            step.number + 1,
            upgrades.title(step),
            int(listed[n]),
            overall[n],
            tuple(each[n] for each in by_player),
            suggested[n],
        )
        for n, step in enumerate(upgrades.steps)
    )
    return Valuation(len(samples), tuple(steps))


def _sample(
    terms: Terms, number: int, give_up: Stop
) -> tuple[tuple[np.ndarray, np.ndarray], Score] | None:
    """The steps that two new armies have, and the first one's score."""
    random = terms.random("worth", number)
    one, other = (
        varied_army(replace(terms, points=round(terms.points * random.uniform(*_BUDGETS))), random)
        for _ in range(2)
    )
    turn, player = divmod(number, len(terms.players))
    score = terms.duel(one, other, terms.terrain(random), turn, give_up, player)
    bought = upgrades_of(terms.game).bought
    return score and ((bought(one), bought(other)), score)


def _estimates(samples: Sequence[Sample], listed: np.ndarray) -> list[Estimate | None]:
    if not (found := fit(samples, listed, np.eye(len(listed)) * _OPEN_MIND**2)):
        return [None] * len(listed)
    armies = np.count_nonzero([army for each in samples for army in (each.one, each.other)], axis=0)
    return [
        Estimate.around(worth, error) if seen >= _FEWEST_ARMIES else None
        for worth, error, seen in zip(found.worths, found.errors, armies, strict=True)
    ]


def _caution(upgrades: Upgrades, listed: np.ndarray) -> np.ndarray:
    """A price moves only as far as the battles justify, and an upgrade's steps move together.

    So a step that few armies had follows the steps before it, and not its own luck.
    """
    keys, sizes = np.array([step.upgrade for step in upgrades.steps]), np.maximum(1, listed)
    together = (keys[:, None] == keys) * np.outer(sizes, sizes) * _DOUBT_OF_UPGRADE**2
    doubt: np.ndarray = together + np.diag(sizes * _DOUBT_OF_STEP**2)
    return doubt


def _whole_points(upgrades: Upgrades, found: Fit) -> list[int]:
    """No step is free. What rounding takes from one step goes to its upgrade's next."""
    prices, owed = [], 0.0
    for step, worth in zip(upgrades.steps, found.worths, strict=True):
        owed = owed * bool(step.number) + worth
        prices.append(max(1, round(owed)))
        owed -= prices[-1]
    return prices
