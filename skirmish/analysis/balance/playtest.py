"""A playtest: several balance studies in one run."""

from dataclasses import dataclass
from typing import NamedTuple

from skirmish.analysis.balance.handicap import ScenarioChances, scenario_chances
from skirmish.analysis.balance.price_check import PriceCheck, check_prices
from skirmish.analysis.balance.round_robin import RoundRobin, battles_for, round_robin
from skirmish.analysis.balance.strongest_army import StrongestArmy, find_strongest
from skirmish.analysis.balance.study import BattleRunner, StudySettings
from skirmish.analysis.balance.valuation import Valuation, value_upgrades
from skirmish.analysis.totals import IllegalAnswers
from skirmish.engine.scenario import Scenario
from skirmish.geometry.map import Map
from skirmish.tabletop.armies import Army


class BattleCounts(NamedTuple):
    """The number of battles that each study gets."""

    armies: int = 600
    scenario: int = 400
    valuation: int = 4000
    check: int = 4000
    search: int = 1000


@dataclass(frozen=True, slots=True)
class Playtest:
    """The studies to run."""

    settings: StudySettings
    counts: BattleCounts
    armies: tuple[Army, ...] = ()  # for a round robin
    maps: tuple[Map, ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    prices: bool = False  # whether to value the upgrades and check the suggested prices
    search: bool = False  # whether to search for the strongest army
    featured_army: str = ""  # the name of the army that the round robin is held for, if any

    @property
    def battles(self) -> int:
        counts = self.counts
        return (
            (battles_for(len(self.armies), len(self.maps), counts.armies) if self.armies else 0)
            + counts.scenario * len(self.scenarios)
            + (counts.valuation + counts.check if self.prices else 0)
            + (counts.search if self.search else 0)
        )


@dataclass(slots=True)
class PlaytestResults:
    """What the studies found. A study that was not asked for, or had too few battles, is None."""

    playtest: Playtest
    illegal_answers: IllegalAnswers
    battles: int = 0
    round_robin: RoundRobin | None = None
    scenarios: tuple[ScenarioChances, ...] = ()
    valuation: Valuation | None = None
    check: PriceCheck | None = None
    strongest: StrongestArmy | None = None


def run_playtest(playtest: Playtest, runner: BattleRunner) -> PlaytestResults:
    settings, counts, armies = playtest.settings, playtest.counts, playtest.armies
    results = PlaytestResults(playtest, runner.illegal_answers)
    if armies:
        results.round_robin = round_robin(runner, settings, armies, playtest.maps, counts.armies)
    for scenario in playtest.scenarios:
        if chances := scenario_chances(runner, settings, scenario, counts.scenario):
            results.scenarios += (chances,)
    if playtest.prices:
        results.valuation = value_upgrades(runner, settings, counts.valuation)
    if results.valuation:
        results.check = check_prices(runner, settings, results.valuation.suggestion, counts.check)
    if playtest.search:
        results.strongest = find_strongest(runner, settings, results.valuation, counts.search)
    results.battles = runner.battles
    return results
