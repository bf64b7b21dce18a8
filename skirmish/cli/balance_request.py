"""Turning the arguments of `skirmish balance` into a playtest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from skirmish.analysis.balance.playtest import BattleCounts, Playtest
from skirmish.analysis.balance.study import StudySettings
from skirmish.analysis.budgets import budget_for
from skirmish.analysis.simulation import check_players
from skirmish.cli.inputs import load_army, load_prices, load_scenario, note_budget, note_problems
from skirmish.cli.output import note
from skirmish.engine.game import Game
from skirmish.engine.scenario import Scenario
from skirmish.errors import Refusal
from skirmish.games import MAIN_GAME, game_named
from skirmish.geometry.map import Map
from skirmish.storage import catalog
from skirmish.storage.where import suggestion
from skirmish.tabletop.armies import Army

STUDIES = ("armies", "scenarios", "prices", "strongest")
MAX_ARMIES = 30
_NEED_POINTS = {"prices", "strongest"}
_RANDOM_RIVALS = 5


@dataclass(frozen=True, slots=True)
class BalanceRequest:
    """The names that the command was given."""

    words: list[str]  # studies and scenarios
    armies: list[str]
    maps: list[str]
    rules: str | None
    price_list: str | None

    def playtest(self, players: list[str], seed: int, points: int, games: int | None) -> Playtest:
        scenarios = [_load_scenario(word) for word in self.words if word not in STUDIES]
        rules = self.rules or next((each.rules for each in scenarios), None)
        rules = rules or (catalog.load_army(self.armies[0]).rules if self.armies else MAIN_GAME)
        check_players(game := game_named(rules), players)
        studies = self._studies(game)
        # Scenarios have prices of their own, so they need no note on the workshop's.
        uses_prices = self.price_list or studies & {"armies", *_NEED_POINTS}
        prices = load_prices(self.price_list, game) if uses_prices else None
        settings = StudySettings(rules, tuple(dict.fromkeys(players)), seed, points, prices)
        if "scenarios" in studies:
            scenarios += [each.value for each in catalog.scenarios(rules)]
        if odd := next((each for each in scenarios if each.rules != rules), None):
            raise Refusal(f"{odd.name} is for {odd.rules}, not {rules}; test one game at a time")
        armies = self._armies(settings) if "armies" in studies else ()
        return Playtest(
            settings,
            BattleCounts(*[games] * len(BattleCounts._fields)) if games else BattleCounts(),
            armies,
            self._maps(game) if armies else (),
            tuple(replace(each, prices=prices or each.prices) for each in scenarios),
            prices="prices" in studies,
            search="strongest" in studies,
            featured_army=armies[0].name if len(self.armies) == 1 else "",
        )

    def _studies(self, game: Game) -> set[str]:
        wanted = set(self.words) | ({"armies"} if self.armies or self.maps else set())
        if game.prices:
            return wanted or set(STUDIES)
        if wanted & _NEED_POINTS:
            raise Refusal(f"{game.name} has no points; its studies are armies and scenarios")
        return wanted or set(STUDIES) - _NEED_POINTS

    def _armies(self, settings: StudySettings) -> tuple[Army, ...]:
        """The named armies, joined by the game's legal ones if fewer than two are named."""
        game, points, prices = settings.game, settings.points, settings.house_prices
        armies = [load_army(each, game.name) for each in self.armies]
        for army in armies:
            note_problems(army, game.problems(army, points, prices))
        if len(armies) == 1:
            note_budget(game, armies[0], points, prices)
        if len(armies) < 2:
            known = _known_armies(settings, as_rivals=bool(armies))
            armies += [
                each for each in known if each not in armies and not game.problems(each, points)
            ]
        if len(armies) == 1:
            note(
                f"Note: no other army suits {points} points, so {armies[0].name} meets random ones."
            )
            random, army = Random(settings.seed), armies[0]
            rivals = (
                game.random_rival(random, army, points, prices) for _ in range(_RANDOM_RIVALS)
            )
            armies += {each.name: each for each in rivals if each.name != army.name}.values()
        if not 2 <= len(armies) <= MAX_ARMIES:
            limit = f"A round robin takes 2 to {MAX_ARMIES} armies, not {len(armies)}"
            raise Refusal(f"{limit}; name them with --army")
        return tuple(armies)

    def _maps(self, game: Game) -> tuple[Map, ...]:
        named = tuple(catalog.load_map(each, game) for each in self.maps)
        return named or tuple(
            each.value for each in catalog.maps(game.name) if each.rules == game.name
        )


def _known_armies(settings: StudySettings, *, as_rivals: bool) -> Iterator[Army]:
    """The game's armies. One for a smaller budget is left out if it is a rival or the player's."""
    game = settings.game
    for each in catalog.armies(game.name):
        budget = budget_for(game, each.value, settings.house_prices if each.own else None)
        if not game.prices or budget >= settings.points or not (each.own or as_rivals):
            yield each.value


def _load_scenario(word: str) -> Scenario:
    try:
        return load_scenario(word)
    except Refusal as refusal:
        hint = suggestion(word, STUDIES, 0.75)
        if hint.endswith("?") and "no such file" in str(refusal):
            raise Refusal(f"There is no study or scenario {word!r}{hint}") from refusal
        raise
