"""Several studies in one run, and all that they found."""

from dataclasses import dataclass
from typing import NamedTuple

from skirmish.analysis.balance.arena import Arena, Terms
from skirmish.analysis.balance.check import Check, check
from skirmish.analysis.balance.handicap import Chances, chances
from skirmish.analysis.balance.round_robin import RoundRobin, battles_for, round_robin
from skirmish.analysis.balance.search import Champion, strongest
from skirmish.analysis.balance.worth import Valuation, valuation
from skirmish.analysis.totals import Complaints
from skirmish.engine.scenario import Scenario
from skirmish.geometry.map import Map
from skirmish.tabletop.armies import Army


class Games(NamedTuple):
    """The battles that each study gets."""

    armies: int = 600
    scenario: int = 400
    worth: int = 4000
    check: int = 4000
    search: int = 1000


@dataclass(frozen=True, slots=True)
class Playtest:
    terms: Terms
    games: Games
    armies: tuple[Army, ...] = ()  # for a round robin
    maps: tuple[Map, ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    prices: bool = False
    search: bool = False
    newcomer: str = ""  # an army that has joined the game's own, to see how it does

    @property
    def battles(self) -> int:
        games = self.games
        return (
            (battles_for(len(self.armies), len(self.maps), games.armies) if self.armies else 0)
            + games.scenario * len(self.scenarios)
            + (games.worth + games.check) * self.prices
            + games.search * self.search
        )


@dataclass(frozen=True, slots=True)
class Findings:
    """A study that was not asked for, or had too few battles, is None."""

    playtest: Playtest
    battles: int
    round_robin: RoundRobin | None
    scenarios: tuple[Chances, ...]
    valuation: Valuation | None
    check: Check | None
    champion: Champion | None
    complaints: Complaints


def run(playtest: Playtest, arena: Arena) -> Findings:
    terms, games, armies = playtest.terms, playtest.games, playtest.armies
    league = round_robin(arena, terms, armies, playtest.maps, games.armies) if armies else None
    odds = [chances(arena, terms, each, games.scenario) for each in playtest.scenarios]
    values = valuation(arena, terms, games.worth) if playtest.prices else None
    checked = check(arena, terms, values.suggestion, games.check) if values else None
    champion = strongest(arena, terms, values, games.search) if playtest.search else None
    scenarios = tuple(filter(None, odds))
    return Findings(
        playtest, arena.battles, league, scenarios, values, checked, champion, arena.complaints
    )
