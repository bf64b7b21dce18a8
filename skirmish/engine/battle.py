"""A battle: a table that is played under a game's rules and a scenario."""

from math import inf
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from skirmish.engine.objectives import Objective, Progress
from skirmish.engine.prizes import carried_by, drop_lost_prizes
from skirmish.engine.scenario import Scenario
from skirmish.engine.score import score_among
from skirmish.engine.state import Outcome, State
from skirmish.engine.weather import WeatherEffects, effects_of
from skirmish.errors import Refusal
from skirmish.miniatures import ArmyColors
from skirmish.tabletop.events import Event
from skirmish.tabletop.figures import Figure, Profile
from skirmish.tabletop.table import Table

if TYPE_CHECKING:
    from skirmish.engine.ruleset import Ruleset

P = TypeVar("P", bound=Profile)
OptionsT = TypeVar("OptionsT")
NotesT = TypeVar("NotesT")


class Battle(Table[P], Generic[P, OptionsT, NotesT]):
    """A table with a scenario. Only steps and commands change it; bots and the window read it.

    The attributes that are copied from a `State` are described there.
    """

    def __init__(self, game: "Ruleset", scenario: Scenario, state: State) -> None:
        super().__init__(state.map or scenario.map, scenario.names_and_edges, state.figures)
        self.game, self.is_free = game, game.is_free
        self.items = scenario.first_items if state.items is None else dict(state.items)
        self.scenario, self.has_house_rules = scenario, scenario.has_house_rules
        self._first_weather = effects_of(scenario.weather)
        self.options: OptionsT = scenario.options
        self.notes: NotesT = state.notes
        self.agenda = state.agenda
        self.phase = state.phase
        self.turn = state.turn
        self.acting = state.acting
        self.departures = state.departures
        self.last_attack = state.last_attack
        self.last_turn = state.last_turn
        self.outcome = state.outcome

    @property
    def colors(self) -> tuple[ArmyColors, ...]:
        return self.scenario.colors

    @property
    def terrain_kinds(self) -> tuple[str, ...]:
        return self.game.kinds

    @property
    def weather(self) -> WeatherEffects:
        """What the present weather does (H5)."""
        if not self.scenario.events:
            return self._first_weather
        return effects_of(self.scenario.weather_with(self.items))

    def max_move(self, figure: Figure[P], flies: bool = False) -> float:
        """The longest move that the weather, and any prize that it carries, allow a figure."""
        limit = inf if flies else self.weather.max_move
        carried = carried_by(self, figure.id) if self.scenario.prizes else None
        return min(limit, carried[1].max_move or inf) if carried else limit

    def max_range(self, usual: float) -> float:
        """The range that the weather leaves to a figure with that usual range."""
        return min(usual, self.weather.max_range)

    def emit(self, event: Event) -> None:
        super().emit(event)
        if self.scenario.prizes:
            drop_lost_prizes(self)

    def state(self) -> State:
        return State(
            tuple(self.figures.values()),
            self.notes,
            self.agenda,
            self.phase,
            self.turn,
            self.acting,
            self.departures,
            self.last_attack,
            self.last_turn,
            self.outcome,
            None if self.map is self.scenario.map else self.map,
            self.items,
        )

    def cost_and_wounds(self, profile: P) -> tuple[int, int]:
        if not isinstance(profile, self.game.profile_type):
            raise Refusal(f"{profile.name} is not a figure of {self.game.title}")
        cost = self.game.cost(profile, self.scenario.prices) if self.game.prices else 1
        return cost, self.game.wounds(profile)

    def mark_title(self, mark: str) -> str:
        if self.is_free:
            return mark
        if mark not in self.game.marks:
            raise Refusal(f"{self.game.title} has no mark {mark!r}")
        return self.game.marks[mark]

    def progress(self, side: int, objective: Objective) -> Progress:
        """How one of a side's objectives stands."""
        progress = objective.progress(self, side, self.scenario.due_turn(objective))
        if not objective.score:
            return progress
        number = self.scenario.sides[side].objectives.index(objective)
        earned = score_among(self.items).earned[side].get(number, 0)
        return Progress(f"{progress.text} · {earned} scored")

    def end(self, winner: int | None, reason: str, text: str) -> None:
        self.outcome = Outcome(winner, reason, text, self.turn)


AnyBattle = Battle[Any, Any, Any]
