"""The ways in which a scenario lets a side win (T8), or earn victory points (H1).

To add a kind of objective, write a subclass of `Objective` here and list it in `OBJECTIVES`.
Scenario files, the editor and the battle screen then offer it. Bots learn of it in `bots/goals.py`.
A new key also needs a field of `Objective` and of `ObjectiveFile`, and a row in the scenario
editor's `objectives_tab.py`. List the kind in docs/table.md and docs/files.md.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from skirmish.engine.prizes import Prize, carried_by, prizes_among
from skirmish.geometry.map import Edge
from skirmish.geometry.points import Polyline, within
from skirmish.geometry.region import enclosed_by
from skirmish.tabletop.figures import ROUTING, Figure
from skirmish.tabletop.table import AnyTable
from skirmish.text import counted


class Progress(NamedTuple):
    """How an objective stands."""

    text: str
    winner: int | None = None  # the side that would win by it if the turn ended now


@dataclass(frozen=True, kw_only=True)
class Objective(ABC):
    """One way for a side to win or, if it has a `score`, to earn victory points.

    Each kind uses only `score` and the fields that its `keys` name.
    """

    kind: ClassVar[str]  # in scenario files
    title: ClassVar[str]
    summary: ClassVar[str]
    keys: ClassVar[tuple[str, ...]]  # a scenario must give the first, unless that is "turn"
    names_an_enemy: ClassVar[bool] = False  # whether `figure` is in the enemy's army
    waits_for_turn_end: ClassVar[bool] = True  # whether it can be won only as a turn ends
    needs_turn: ClassVar[bool] = False  # whether it makes no sense without a turn
    scores_each_turn: ClassVar[bool] = False  # whether, with a score and no turn, it does so
    without_turn: ClassVar[str] = ""  # the editor's word for when it applies if it has no turn

    name: str = ""  # what the players call the area
    points: Polyline = ()  # the outline of the area
    turn: int | None = None  # the scenario's turn limit if None
    edge: Edge | None = None
    count: int = 1
    figure: str | None = None  # the name of an army's entry; None means any figure
    prize: str | None = None  # the name of one or more prizes
    score: int = 0  # the victory points for each time that it is met

    @abstractmethod
    def describe(self, turn: int | None, noun: str) -> str:
        """What the side must do, given the turn that it is due in and the word for a figure."""

    @abstractmethod
    def progress(self, table: AnyTable, side: int, turn: int | None) -> Progress:
        """How the objective stands for the side that has it, given the turn that it is due in."""

    @property
    def must_have_turn(self) -> bool:
        """Whether the objective makes no sense without a turn of its own or a turn limit."""
        return self.needs_turn or bool(self.score and isinstance(self, Protect))

    def describe_score(self, turn: int | None, noun: str) -> str:
        """What earns the objective's score, such as "for each Orc that you kill"."""
        return f"if you {self.describe(turn, noun)}"

    def times_met(self, table: AnyTable, side: int, turn: int | None) -> int:
        """How many times the objective earns its score.

        One that waits for a turn's end counts the present turn. Any other counts the whole battle.
        """
        return self.progress(table, side, turn).winner == side

    def accepts_prize(self, table: AnyTable, carrier: Figure[Any], prize: Prize) -> bool:
        """Whether a figure of the side delivers its prize by choosing to stand where it is."""
        return False

    def lets_leave(self, table: AnyTable, figure: Figure[Any]) -> bool:
        """Whether a figure of the side leaves the table by choosing to stand where it is."""
        return False

    def concerns(self, figure: Figure[Any]) -> bool:
        return self.figure in (None, figure.profile.name)

    def subject_side(self, side: int) -> int:
        """The side whose figures the objective is about, given the side that has it."""
        return 1 - side if self.names_an_enemy else side

    def _living(self, table: AnyTable, side: int) -> int:
        subject = self.subject_side(side)
        return sum(map(self.concerns, (*table.survivors(subject), *table.reserve(subject))))

    def _is_at_edge(self, table: AnyTable, figure: Figure[Any]) -> bool:
        return bool(self.edge and within(table.map.depth(figure.at, self.edge), figure.radius))

    @property
    def _is_one_prize(self) -> bool:
        """Whether the prize is named like "the Relic", which cannot follow "each"."""
        return (self.prize or "").lower().startswith("the ")

    def _prizes(self, table: AnyTable) -> list[Prize]:
        return [each for each in prizes_among(table.items).values() if each.name == self.prize]


class Hold(Objective):
    kind, title, summary = "hold", "Hold ground", "Be alone in an area when a turn ends"
    keys = ("points", "name", "turn")
    without_turn, scores_each_turn = "Any", True

    def describe(self, turn: int | None, noun: str) -> str:
        when = f"turn {turn}" if turn else "any turn"
        return f"hold {self.name or 'the marked area'} at the end of {when}"

    def describe_score(self, turn: int | None, noun: str) -> str:
        if turn:
            return super().describe_score(turn, noun)
        return f"for each turn that you hold {self.name or 'the marked area'}"

    def progress(self, table: AnyTable, side: int, turn: int | None) -> Progress:
        if turn and table.turn > turn:
            return Progress("too late")
        area = enclosed_by(self.points)
        present = {
            each.side
            for each in table.figures.values()
            if ROUTING not in each.marks and area.contains(each.at)
        }
        if present == {side}:
            return Progress("held", side if turn in (None, table.turn) else None)
        if side in present:
            return Progress("contested")
        return Progress("the enemy holds it" if present else "nobody there")


class Escape(Objective):
    kind, title, summary = "escape", "Escape", "Get figures off an edge"
    keys = ("edge", "count", "figure")
    waits_for_turn_end = False

    def describe(self, turn: int | None, noun: str) -> str:
        who = counted(self.count, noun)
        if self.figure:
            who = f"{self.count} × {self.figure}".removeprefix("1 × ")
        return f"get {who} off the {self.edge} edge"

    def progress(self, table: AnyTable, side: int, turn: int | None) -> Progress:
        away = self.times_met(table, side, turn)
        text = f"{away} away" if self.score else f"{away} of {self.count} away"
        return Progress(text, side if away >= self.count else None)

    def describe_score(self, turn: int | None, noun: str) -> str:
        return f"for each {self.figure or noun} that you get off the {self.edge} edge"

    def times_met(self, table: AnyTable, side: int, turn: int | None) -> int:
        return sum(self.lets_leave(table, each) for each in table.escaped(side))

    def lets_leave(self, table: AnyTable, figure: Figure[Any]) -> bool:
        return self.concerns(figure) and self._is_at_edge(table, figure)


class Kill(Objective):
    kind, title, summary = "kill", "Kill", "Bring down a named enemy"
    keys = ("figure",)
    names_an_enemy = True
    waits_for_turn_end = False

    def describe(self, turn: int | None, noun: str) -> str:
        return f"kill {self.figure}"

    def describe_score(self, turn: int | None, noun: str) -> str:
        return f"for each {self.figure or noun} that the enemy loses"

    def times_met(self, table: AnyTable, side: int, turn: int | None) -> int:
        return sum(self.concerns(loss.figure) for loss in table.losses(1 - side))

    def progress(self, table: AnyTable, side: int, turn: int | None) -> Progress:
        left = self._living(table, side)
        return Progress(f"{left} left", None if left else side)


class Protect(Objective):
    kind, title, summary = "protect", "Protect", "Keep a figure alive; losing it loses the battle"
    keys = ("figure", "turn")
    without_turn = "Throughout"

    def describe(self, turn: int | None, noun: str) -> str:
        return f"keep {self.figure} alive" + (f" to the end of turn {turn}" if turn else "")

    def progress(self, table: AnyTable, side: int, turn: int | None) -> Progress:
        if not (left := self._living(table, side)):
            return Progress("0 alive", 1 - side)
        return Progress(f"{left} alive", side if table.turn == turn else None)

    def describe_score(self, turn: int | None, noun: str) -> str:
        return f"for each {self.figure} that is alive at the end of turn {turn}"

    def times_met(self, table: AnyTable, side: int, turn: int | None) -> int:
        return self._living(table, side) if table.turn == turn else 0


class Survive(Objective):
    kind, title, summary = "survive", "Survive", "Have a figure left when a turn ends"
    keys = ("turn",)
    needs_turn = True

    def describe(self, turn: int | None, noun: str) -> str:
        return f"last to the end of turn {turn}"

    def progress(self, table: AnyTable, side: int, turn: int | None) -> Progress:
        won = table.turn == turn and table.armies[side]
        return Progress(f"turn {table.turn} of {turn}", side if won else None)


class Carry(Objective):
    """Deliver prizes to an area if it has `points`, and otherwise off its `edge`."""

    kind, title, summary = "carry", "Carry off", "Carry a prize off an edge, or into an area"
    keys = ("prize", "edge", "points", "name", "count")
    waits_for_turn_end = False

    def describe(self, turn: int | None, noun: str) -> str:
        what = f"{self.count} × {self.prize}".removeprefix("1 × ")
        return f"carry {what} {self._destination}"

    def describe_score(self, turn: int | None, noun: str) -> str:
        if self._is_one_prize:
            return f"if you carry {self.prize} {self._destination}"
        return f"for each {self.prize} that you carry {self._destination}"

    @property
    def _destination(self) -> str:
        return (
            f"to {self.name or 'the marked area'}" if self.points else f"off the {self.edge} edge"
        )

    def progress(self, table: AnyTable, side: int, turn: int | None) -> Progress:
        prizes, done = self._prizes(table), self.times_met(table, side, turn)
        text = f"{done} of {len(prizes) if self.score else self.count} delivered"
        if len(prizes) == 1:
            text = _whereabouts(table, side, prizes[0])
        return Progress(text, side if done >= self.count else None)

    def times_met(self, table: AnyTable, side: int, turn: int | None) -> int:
        return sum(prize.delivered_by == side for prize in self._prizes(table))

    def accepts_prize(self, table: AnyTable, carrier: Figure[Any], prize: Prize) -> bool:
        if prize.name != self.prize:
            return False
        if self.points:
            return enclosed_by(self.points).contains(carrier.at)
        return self._is_at_edge(table, carrier)

    def lets_leave(self, table: AnyTable, figure: Figure[Any]) -> bool:
        carried = None if self.points else carried_by(table, figure.id)
        return bool(carried and self.accepts_prize(table, figure, carried[1]))


class Keep(Objective):
    kind, title, summary = "keep", "Keep", "Be carrying a prize when a turn ends"
    keys = ("prize", "turn")
    without_turn, scores_each_turn = "Any", True

    def describe(self, turn: int | None, noun: str) -> str:
        return f"have {self.prize} at the end of {f'turn {turn}' if turn else 'any turn'}"

    def describe_score(self, turn: int | None, noun: str) -> str:
        when = f"turn {turn}" if turn else "each turn"
        if self._is_one_prize:
            return f"if you have {self.prize} at the end of {when}"
        return f"for each {self.prize} that you have at the end of {when}"

    def progress(self, table: AnyTable, side: int, turn: int | None) -> Progress:
        if turn and table.turn > turn:
            return Progress("too late")
        prizes, kept = self._prizes(table), self._kept(table, side)
        text = f"{kept} of {len(prizes)} carried"
        if len(prizes) == 1:
            text = _whereabouts(table, side, prizes[0])
        return Progress(text, side if kept and turn in (None, table.turn) else None)

    def times_met(self, table: AnyTable, side: int, turn: int | None) -> int:
        return self._kept(table, side) if turn in (None, table.turn) else 0

    def _kept(self, table: AnyTable, side: int) -> int:
        return sum(prize.carrier in table.armies[side] for prize in self._prizes(table))


def _whereabouts(table: AnyTable, side: int, prize: Prize) -> str:
    """Where a prize is, in words for the player of a side."""
    if prize.delivered_by is not None:
        return "delivered" if prize.delivered_by == side else "the enemy took it"
    if carrier := table.figures.get(prize.carrier or ""):
        return f"{carrier.label} has it" if carrier.side == side else "the enemy has it"
    return "on the ground"


OBJECTIVES: dict[str, type[Objective]] = {
    each.kind: each for each in (Hold, Escape, Kill, Protect, Survive, Carry, Keep)
}
