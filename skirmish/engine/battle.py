"""The battle as the rules see and change it, between one checkpoint and the next."""

from typing import TYPE_CHECKING, Any, Generic, TypeVar

from skirmish.engine.answers import Refusal
from skirmish.engine.events import Event, JournalLine
from skirmish.engine.scenario import Profile, Scenario
from skirmish.engine.state import Departure, Fate, Figure, Outcome, State
from skirmish.geometry.bases import Bases
from skirmish.geometry.terrain import terrain_of

if TYPE_CHECKING:
    from skirmish.engine.game import Game

P = TypeVar("P", bound=Profile)
OptionsT = TypeVar("OptionsT")
NotesT = TypeVar("NotesT")


class Battle(Generic[P, OptionsT, NotesT]):
    """Only steps change a battle. Bots and the window read it. It holds no dice."""

    def __init__(self, game: "Game", scenario: Scenario, state: State) -> None:
        self.game = game
        self.scenario = scenario
        self.options: OptionsT = scenario.options
        self.map = scenario.map
        self.terrain = terrain_of(scenario.map)
        self.notes: NotesT = state.notes
        self.agenda = state.agenda
        self.phase = state.phase
        self.turn = state.turn
        self.acting = state.acting
        self.departures = state.departures
        self.last_attack = state.last_attack
        self.last_turn = state.last_turn
        self.outcome = state.outcome
        self.journal: list[JournalLine] = []
        self.figures: dict[str, Figure[P]] = {}
        self.armies: tuple[dict[str, Figure[P]], ...] = ({}, {})
        self.bases = Bases()
        self.pending_changes: dict[str, Figure[P] | None] = {}
        for figure in state.figures:
            self.put(figure)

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
        )

    def figure(self, name: str) -> Figure[P]:
        """The figure that an answer names."""
        if name not in self.figures:
            raise Refusal(f"There is no figure {name!r} on the table")
        return self.figures[name]

    def own(self, side: int, name: str) -> Figure[P]:
        """The figure that a side's answer gives an order to."""
        figure = self.figure(name)
        if figure.side != side:
            raise Refusal(f"{figure.label} is on the other side")
        return figure

    def army_name(self, side: int) -> str:
        return self.scenario.army_names[side]

    def touching(self, figure: Figure[P]) -> list[Figure[P]]:
        return [self.figures[name] for name in self.bases.contacts[figure.id]]

    def foes(self, figure: Figure[P]) -> list[Figure[P]]:
        """The enemies in contact with a figure. With any, it is engaged (T3)."""
        foes, figures = [], self.figures
        for name in self.bases.contacts[figure.id]:
            if figures[name].side != figure.side:
                foes.append(figures[name])
        return foes

    def losses(self, side: int) -> list[Departure]:
        """A figure that leaves by its objective's edge is not a loss (T8)."""
        return [
            gone for gone in self.departures if gone.figure.side == side and gone.fate != "escaped"
        ]

    def escaped(self, side: int) -> list[Figure[P]]:
        away = [gone.figure for gone in self.departures if gone.fate == "escaped"]
        return [figure for figure in away if figure.side == side]

    def survivors(self, side: int) -> list[Figure[P]]:
        """Those on the table, and those that have got away."""
        return [*self.armies[side].values(), *self.escaped(side)]

    def fielded(self, side: int) -> int:
        """The cost of all the figures that a side has had on the table."""
        gone = [each.figure for each in self.departures if each.figure.side == side]
        return sum(figure.cost for figure in (*self.armies[side].values(), *gone))

    def put(self, figure: Figure[P]) -> Figure[P]:
        """Add a figure, or replace the one that has its id."""
        name = figure.id
        before = self.figures.get(name)
        if before is None or before.at != figure.at:
            self.bases.put(name, figure.at, figure.radius)
        self.figures[name] = self.armies[figure.side][name] = self.pending_changes[name] = figure
        return figure

    def remove(self, figure: Figure[P], fate: Fate | None) -> None:
        """Take a figure off the table. With no fate, it is as if it had never been fielded."""
        del self.figures[figure.id], self.armies[figure.side][figure.id]
        self.bases.remove(figure.id)
        self.pending_changes[figure.id] = None
        if fate:
            self.departures += (Departure(figure, self.turn, fate),)

    def emit(self, event: Event) -> None:
        """Record an event, after making the changes that it tells of."""
        self.journal.append(JournalLine(self.turn, self.phase, event, self.pending_changes))
        self.pending_changes = {}

    def end(self, winner: int | None, reason: str, text: str) -> None:
        self.outcome = Outcome(winner, reason, text, self.turn)


AnyBattle = Battle[Any, Any, Any]
