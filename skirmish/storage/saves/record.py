"""The record of a battle: every action in it, as the plain data that a save holds."""

import secrets
import time
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from skirmish.engine.answers import Answer, Die
from skirmish.engine.match import Checkpoint, Match
from skirmish.engine.prompts import Prompt, Roll
from skirmish.engine.scenario import Scenario
from skirmish.engine.state import Outcome, State
from skirmish.tabletop.commands import Command
from skirmish.tabletop.events import JournalLine
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.seats import Seat

Changes = Mapping[str, Figure[Any] | None]
ActionKind = Literal[
    "rolls",  # dice that the program rolled by itself, as at the start
    "decision",
    "waiver",  # a timed offer that was allowed to run out
    "judgment",  # a decision in which a person changed the odds of a test
    "die",  # a real die, rolled by hand
    "referee",
    "loose-dice",  # or any other command of the referee's that changes no figure or terrain
    "command",  # a side's command on a free table
]


_latest = 0


def secret_seed() -> int:
    """A seed that is too large to be found from the dice that it has rolled."""
    return secrets.randbits(53)


def _now() -> int:
    """The time in microseconds. It is never the same twice, however coarse the clock."""
    global _latest
    _latest = max(_latest + 1, time.time_ns() // 1000)
    return _latest


@dataclass(frozen=True, slots=True)
class Action:
    """One thing that somebody did, and all that followed from it up to the next prompt."""

    kind: ActionKind
    side: int | None
    player: str  # who played that side
    answers: tuple[Answer, ...]  # the player's answer, then the dice that the program rolled
    lines: tuple[JournalLine, ...]
    checkpoint: Checkpoint | None  # the last one that the action reached, if any
    time: int = field(default_factory=_now)  # in microseconds; it tells actions apart
    command: Command | None = None  # given in place of an answer

    def without_figures(self) -> "Action":
        """A copy whose checkpoint has no figures. They follow from the journal's lines so far."""
        if not (checkpoint := self.checkpoint):
            return self
        state = replace(checkpoint.state, figures=())
        return replace(self, checkpoint=checkpoint._replace(state=state))


@dataclass(frozen=True, slots=True)
class BattleSettings:
    """A battle's name and seats, which may change at any time and are not undone."""

    name: str
    seats: tuple[Seat, ...]
    kept: bool = False  # saved under a name, so play goes on in a copy
    sent: int = 0  # by post, how many actions the friend has too, which cannot be undone

    @property
    def players(self) -> tuple[str, ...]:
        """The player of each side, as `--players` names it."""
        return tuple(seat.player for seat in self.seats)

    @property
    def people(self) -> list[int]:
        """The sides that are played by a person at this computer."""
        return [side for side, seat in enumerate(self.seats) if seat.kind == "person"]

    @property
    def is_by_post(self) -> bool:
        return any(seat.kind == "post" for seat in self.seats)

    @property
    def real_dice(self) -> frozenset[int]:
        """The sides whose dice are rolled by hand."""
        return frozenset(side for side, seat in enumerate(self.seats) if seat.real_dice)


@dataclass(slots=True)
class Record:
    """A battle and its actions. Those past `done` have been undone, and can be redone."""

    scenario: Scenario
    seeds: tuple[tuple[int, int], ...]  # the number of a die, and the seed from that die on
    settings: BattleSettings
    id: str = field(default_factory=lambda: secrets.token_hex(8))  # shared by copies of a battle
    actions: list[Action] = field(default_factory=list)
    done: int = 0

    @property
    def seed(self) -> int:
        return self.seeds[-1][1]

    @property
    def played(self) -> list[Action]:
        """The actions that have not been undone."""
        return self.actions[: self.done]

    def answers(self) -> list[Answer]:
        return [answer for action in self.played for answer in action.answers]

    def lines(self) -> list[JournalLine]:
        return [line for action in self.played for line in action.lines]

    def checkpoints(self) -> list[Checkpoint]:
        return [action.checkpoint for action in self.played if action.checkpoint]

    def checkpoint_before(self, number: int) -> Checkpoint | None:
        """The last checkpoint that was reached before an action."""
        earlier = (self.actions[each].checkpoint for each in reversed(range(number)))
        return next(filter(None, earlier), None)

    def state_after(self, lines: int) -> State:
        """The state that was last recorded within that many lines of the journal."""
        checkpoints = self.checkpoints()
        reached = bisect_right(checkpoints, lines, key=lambda each: each.lines)
        return checkpoints[max(0, reached - 1)].state

    def figures(self) -> dict[str, Figure[Any]]:
        """The figures on the table now, by their ids."""
        figures: dict[str, Figure[Any]] = {}
        for line in self.lines():
            apply_changes(figures, line.changes)
        return figures

    def dice_rolled(self) -> int:
        return sum(isinstance(answer, Die) for answer in self.answers())

    @property
    def turn(self) -> int:
        last = self.checkpoint_before(self.done)
        return last.state.turn if last else 0

    @property
    def outcome(self) -> Outcome | None:
        last = self.checkpoint_before(self.done)
        return last.state.outcome if last else None

    def branch(self, done: int) -> "Record":
        """A battle of its own that shares this one's first actions. No side is played by post."""
        seats = [replace(s, kind="person") if s.kind == "post" else s for s in self.settings.seats]
        settings = BattleSettings(self.settings.name, tuple(seats))
        return Record(self.scenario, self.seeds, settings, actions=self.actions[:done], done=done)

    def without_secrets(self) -> "Record":
        """A copy that tells nothing of the dice to come: it has no seed, and no undone action."""
        return replace(self, seeds=(), actions=self.played)

    def shared_with(self, other: "Record") -> int:
        """How many of their first played actions two records have in common."""
        pairs = enumerate(zip(self.played, other.played, strict=False))
        # To compare every figure at every action would take many seconds on a large table.
        differing = (n for n, (a, b) in pairs if a.without_figures() != b.without_figures())
        return next(differing, min(self.done, other.done))

    def add(self, action: Action) -> None:
        """Add an action, in place of any that were undone."""
        self.actions[self.done :] = [action]
        self.done += 1


class Bookmark(NamedTuple):
    """How far a match had got, so that what it did afterward can be recorded as an action."""

    answers: int = 0
    lines: int = 0
    checkpoints: int = 0

    @classmethod
    def of(cls, match: Match) -> "Bookmark":
        return cls(len(match.answers), len(match.battle.journal), len(match.checkpoints))

    def action_since(
        self, match: Match, kind: ActionKind, side: int | None = None, player: str = ""
    ) -> Action:
        """All that the match has done since the bookmark, as one action."""
        return Action(
            kind,
            side,
            player,
            tuple(match.answers[self.answers :]),
            tuple(match.battle.journal[self.lines :]),
            match.checkpoints[-1] if len(match.checkpoints) > self.checkpoints else None,
        )


def action_kind(prompt: Prompt, answer: Answer) -> ActionKind:
    if isinstance(prompt, Roll):
        return "die"
    if prompt.timed and answer == prompt.proposal():
        return "waiver"
    return "judgment" if prompt.is_judgment(answer) else "decision"


def apply_changes(figures: dict[str, Figure[Any]], changes: Changes) -> None:
    """Bring the figures on the table up to date with a line of the journal."""
    for figure_id, figure in changes.items():
        if figure:
            figures[figure_id] = figure
        else:
            figures.pop(figure_id, None)
