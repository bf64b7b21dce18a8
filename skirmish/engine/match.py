"""The match, which runs a game's steps and passes them the answers that they ask for."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from skirmish.engine.answers import Answer, Die
from skirmish.engine.battle import AnyBattle, Battle
from skirmish.engine.game import Game
from skirmish.engine.house_rules.timing import TURN_START, after_move_or_step, start_turn
from skirmish.engine.prompts import Decision, Moving, Prompt, Roll, Step
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import initial_state
from skirmish.engine.state import Outcome, State
from skirmish.errors import Refusal
from skirmish.tabletop.commands import Command
from skirmish.tabletop.dice import Dice
from skirmish.tabletop.events import JournalLine, Report
from skirmish.tabletop.figures import Figure

_DECISIONS_PER_CHECKPOINT = 8


class Checkpoint(NamedTuple):
    """A state that a step can begin from, with the counts of answers, lines and dice before it."""

    state: State
    answers: int = 0
    lines: int = 0
    rolled: int = 0
    pending_changes: Mapping[str, Figure[Any] | None] | None = None  # None at the very start
    midway: bool = False  # whether it was taken in the middle of a step


class Position(NamedTuple):
    """Any moment of a battle, as the last checkpoint's state and the answers given since."""

    state: State
    answers: tuple[Answer, ...] = ()


class Match:
    """One battle in progress. `prompt` is what it waits for, or None when it is over.

    `dice` answers the rolls of every side that is not in `real_dice`. The other rolls are prompts,
    and so is every roll if `dice` is None. A free table has no steps, and so never has a prompt.
    """

    prompt: Prompt | None

    def __init__(
        self,
        game: Ruleset,
        scenario: Scenario,
        dice: Dice | None,
        *,
        real_dice: Collection[int] = (),
        position: Position | None = None,
    ) -> None:
        self.game, self.scenario = game, scenario
        self.dice, self.real_dice = dice, real_dice
        self.answers: list[Answer] = []  # every die included
        self.checkpoints: list[Checkpoint] = []
        state, answers = position or Position(initial_state(game, scenario))
        self.restore([Checkpoint(state)], answers, ())
        self.roll_dice()

    @property
    def outcome(self) -> Outcome | None:
        return self.battle.outcome

    @property
    def step_start(self) -> State:
        """The state in which the present step began."""
        last = -1
        while self.checkpoints[last].midway:
            last -= 1
        return self.checkpoints[last].state

    def position(self) -> Position:
        last = self.checkpoints[-1]
        return Position(last.state, tuple(self.answers[last.answers :]))

    def answer(self, answer: Answer) -> None:
        """Answer the prompt and play on to the next. An illegal answer raises a `Refusal`."""
        self._accept(answer)
        self.roll_dice()

    def roll_dice(self) -> None:
        """Roll dice for as long as the prompt is one that the program rolls."""
        while self.dice and isinstance(roll := self.prompt, Roll):
            if roll.side in self.real_dice and not roll.lot:
                return
            self._accept(Die(self.dice(self._rolled, roll.faces)))

    def restore(
        self,
        checkpoints: Sequence[Checkpoint],
        answers: Sequence[Answer],
        journal: Sequence[JournalLine],
    ) -> None:
        """Go on from a stored battle. Only the answers since its last checkpoint are replayed."""
        *self.checkpoints, last = checkpoints
        self.answers = list(answers[: last.answers])
        self.battle: AnyBattle = Battle(self.game, self.scenario, last.state)
        self.battle.journal += journal[: last.lines]
        if last.pending_changes is not None:
            self.battle.pending_changes = dict(last.pending_changes)
        self._rolled = last.rolled
        self._begin()
        self.checkpoints[-1] = self.checkpoints[-1]._replace(midway=last.midway)
        for answer in answers[last.answers :]:
            self._accept(answer)

    @property
    def is_restartable(self) -> bool:
        """Whether nothing is half done, so that the present step could begin again from here."""
        if self.game.is_free:
            return not self.outcome
        return isinstance(self.prompt, Decision) and self.prompt.restartable

    def apply(self, command: Command, actor: int | None = None) -> None:
        """Carry out a command of a side, or else of the referee. The present step begins again."""
        if command.changes_table and not self.is_restartable:
            cause = (
                "The battle is over" if self.outcome else "Finish the rolls that have begun first"
            )
            raise Refusal(cause)
        if actor not in (None, *range(len(self.scenario.sides))):
            raise Refusal(f"There is no side {actor}")
        command.apply(self.battle, "The referee" if actor is None else self.battle.side_name(actor))
        if command.changes_table:
            self._begin()
            self.roll_dice()

    def shorten_position(self) -> None:
        """Take a checkpoint during a long movement phase, so that an undo there stays quick."""
        if not (isinstance(self.prompt, Moving) and self.prompt.restartable):
            return
        since = self.answers[self.checkpoints[-1].answers :]
        if sum(not isinstance(answer, Die) for answer in since) >= _DECISIONS_PER_CHECKPOINT:
            self._checkpoint(midway=True)

    def _checkpoint(self, midway: bool = False) -> None:
        battle = self.battle
        counts = len(self.answers), len(battle.journal), self._rolled
        self.checkpoints.append(
            Checkpoint(battle.state(), *counts, dict(battle.pending_changes), midway)
        )

    def _begin(self) -> None:
        self._steps = self._play()
        self.prompt = next(self._steps, None)

    def _accept(self, answer: Answer) -> None:
        if self.prompt is None:
            raise Refusal("The battle is over")
        checked = self.prompt.check(answer)
        self.answers.append(answer)
        self._rolled += isinstance(answer, Die)
        try:
            self.prompt = self._steps.send(checked)
        except StopIteration:
            self.prompt = None

    def _play(self) -> Step[None]:
        battle, game = self.battle, self.game
        if not isinstance(game, Game):
            if not battle.turn:
                battle.emit(Report("The table is set", ", ".join(self.scenario.army_names)))
                battle.turn, battle.phase, battle.agenda = 1, "", ()
            self._checkpoint()
            return
        while True:
            self._checkpoint()
            if battle.outcome:
                return
            # A step stays on the agenda until it is done, so that it can be begun again.
            name = battle.agenda[0]
            if name in game.phases:
                battle.phase = name
            if name == TURN_START:
                battle.phase = game.turn[0]
                yield from start_turn(battle)
            else:
                yield from game.steps[name](battle) or ()
            after_move_or_step(battle)
            battle.agenda = battle.agenda[1:]
            if not battle.agenda and not battle.outcome:
                battle.turn += 1
                battle.agenda = (TURN_START, *game.turn) if battle.has_house_rules else game.turn
