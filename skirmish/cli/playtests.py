"""From the words of `skirmish balance` to a playtest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from skirmish.analysis.balance.arena import Terms
from skirmish.analysis.balance.playtest import Games, Playtest
from skirmish.analysis.budgets import budget_for
from skirmish.analysis.simulation import check_players
from skirmish.cli.army_files import load_army
from skirmish.cli.output import note, note_problems
from skirmish.cli.terms import note_budget, prices_of
from skirmish.engine.game import Game
from skirmish.engine.scenario import Scenario
from skirmish.errors import Refusal
from skirmish.games import MAIN_GAME, game_named
from skirmish.geometry.map import Map
from skirmish.storage import catalog
from skirmish.storage.where import suggestion
from skirmish.tabletop.armies import Army

STUDIES = ("armies", "scenarios", "prices", "strongest")
PRICED = {"prices", "strongest"}
MOST_ARMIES = 30
RIVALS = 5


@dataclass(frozen=True, slots=True)
class Request:
    words: list[str]  # studies, and scenarios
    armies: list[str]
    maps: list[str]
    rules: str | None
    price_list: str | None

    def playtest(self, players: list[str], seed: int, points: int, games: int | None) -> Playtest:
        scenarios = [_scenario(word) for word in self.words if word not in STUDIES]
        rules = self.rules or next((each.rules for each in scenarios), None)
        rules = rules or (catalog.load_army(self.armies[0]).rules if self.armies else MAIN_GAME)
        check_players(game := game_named(rules), players)
        studies = self._studies(game)
        # A scenario has prices of its own, in the window too.
        priced = self.price_list or studies & {"armies", *PRICED}
        house = prices_of(self.price_list, game) if priced else None
        terms = Terms(rules, tuple(dict.fromkeys(players)), seed, points, house)
        if "scenarios" in studies:
            scenarios += [each.value for each in catalog.scenarios(rules)]
        for each in scenarios:
            if each.rules != rules:
                raise Refusal(
                    f"{each.name} is for {each.rules}, not {rules}; test one game at a time"
                )
        armies = self._armies(terms) if "armies" in studies else ()
        return Playtest(
            terms,
            Games(*[games] * len(Games._fields)) if games else Games(),
            armies,
            self._maps(terms) if "armies" in studies else (),
            tuple(replace(each, prices=house or each.prices) for each in scenarios),
            "prices" in studies,
            "strongest" in studies,
            armies[0].name if len(self.armies) == 1 else "",
        )

    def _studies(self, game: Game) -> set[str]:
        wanted = set(self.words) | ({"armies"} if self.armies or self.maps else set())
        if game.prices:
            return wanted or set(STUDIES)
        if wanted & PRICED:
            raise Refusal(f"{game.name} has no points; its studies are armies and scenarios")
        return wanted or set(STUDIES) - PRICED

    def _armies(self, terms: Terms) -> tuple[Army, ...]:
        """Those named. One alone meets all the game's legal armies, as they do with none."""
        game = terms.game
        armies = [load_army(each, terms.rules) for each in self.armies]
        for army in armies:
            note_problems(army.name, game.problems(army, terms.points, terms.house))
        if len(armies) == 1:
            note_budget(game, armies[0], terms.points, terms.house)
        if len(armies) < 2:
            known = _known_armies(terms, to_judge_one=bool(armies))
            armies += [a for a in known if a not in armies and not game.problems(a, terms.points)]
        if len(armies) == 1:  # no other suits this budget
            armies += _made_up_rivals(armies[0], terms)
        if not 2 <= len(armies) <= MOST_ARMIES:
            raise Refusal(
                f"A round robin takes 2 to {MOST_ARMIES} armies, not {len(armies)}; "
                "name them with --army"
            )
        return tuple(armies)

    def _maps(self, terms: Terms) -> tuple[Map, ...]:
        named = [catalog.load_map(each, terms.game) for each in self.maps]
        own = (each.value for each in catalog.maps(terms.rules) if each.rules == terms.rules)
        return tuple(named or own)


def _known_armies(terms: Terms, *, to_judge_one: bool) -> Iterator[Army]:
    """Not those for a smaller game, unless the bundled ones are only meeting each other."""
    game = terms.game
    for each in catalog.armies(terms.rules):
        budget = budget_for(game, each.value, terms.house if each.own else None)
        if not game.prices or budget >= terms.points or not (each.own or to_judge_one):
            yield each.value


def _made_up_rivals(army: Army, terms: Terms) -> list[Army]:
    random = Random(terms.seed)
    made = [terms.game.random_rival(random, army, terms.points, terms.house) for _ in range(RIVALS)]
    note(f"Note: no other army suits {terms.points} points, so {army.name} meets random ones.")
    return list({each.name: each for each in made if each.name != army.name}.values())


def _scenario(word: str) -> Scenario:
    try:
        return catalog.load_scenario(word)
    except Refusal as refusal:
        hint = suggestion(word, STUDIES, 0.75)
        if hint.endswith("?") and "no such file" in str(refusal):
            raise Refusal(f"There is no study or scenario {word!r}{hint}") from refusal
        raise
