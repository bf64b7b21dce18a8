"""The decisions of a recorded battle, each with the position in which it was made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, groupby
from typing import Any, NamedTuple

from skirmish.analysis.worker_pool import Poll, never
from skirmish.bots.bot import Mind
from skirmish.coach.scoring import lead
from skirmish.coach.script import Script, ScriptedAnswer
from skirmish.coach.sketch import Sketch, joined, sketch_of
from skirmish.engine.answers import Answer, Die, Targets
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Decision, Moving
from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.storage.saves.record import ActionKind, Record
from skirmish.tabletop.figures import Figure


class PastAction(NamedTuple):
    """An action of a record without its journal, which is quick to send to another process."""

    number: int
    kind: ActionKind
    position: Position  # before the action
    answers: tuple[Answer, ...]


@dataclass(slots=True)
class PastDecision:
    """A move or a choice of targets that a side made, with the rolls and choices that followed."""

    action: int  # its number in the record
    side: int
    position: Position  # before the decision
    figures: tuple[Figure[Any], ...]
    scripted: ScriptedAnswer
    sketch: Sketch
    choices: tuple[tuple[Position, Answer], ...] = ()  # that either side made amid its rolls
    rolled: bool = False  # whether any dice followed
    lead_after: float | None = None  # of the first side once the dice had fallen, if it is known

    @property
    def turn(self) -> int:
        """The turn of the decision, which is 0 during deployment."""
        return self.scripted.turn


Orders = tuple[Script, Script]  # of each side


class DecisionSequence(NamedTuple):
    """All that a side decided in one phase. The review judges it as a whole."""

    first: PastDecision
    orders: Orders  # the side's answers, and the enemy's moves among and after them
    sketch: Sketch  # without the targets that were taken as proposed

    @property
    def is_as_proposed(self) -> bool:
        """Whether the side only took the proposed targets, or kept the proposed formation."""
        return not (self.sketch.actors or self.sketch.idle)


def past_actions(record: Record) -> list[PastAction]:
    """A record's actions after its opening, and a last one with no answers for where it ends."""
    actions, position = [], None
    answers: list[Answer] = []
    for number, action in enumerate(record.played):
        if position:
            actions.append(PastAction(number, action.kind, position, action.answers))
        answers += action.answers
        if checkpoint := action.checkpoint:
            position = Position(checkpoint.state, tuple(answers[checkpoint.answers :]))
        elif position:
            position = Position(position.state, position.answers + action.answers)
    return [*actions, PastAction(record.done, "rolls", position, ())] if position else []


def past_decisions(
    scenario: Scenario, actions: Sequence[PastAction], poll: Poll = never
) -> list[PastDecision]:
    """The decisions among some actions, but for those that today's rules do not allow."""
    decisions: list[PastDecision] = []
    current: PastDecision | None = None  # the decision whose dice are being rolled
    for action, match in _replayed(scenario, actions):
        poll()
        prompt = match.prompt if match else None
        if not match:
            current = None
        elif prompt is None or (isinstance(prompt, Decision) and prompt.restartable):
            if current:
                current.lead_after = lead(match.battle, 0)
            current = None
            if prompt and _answers(action, prompt):
                decisions.append(current := _decision(action, prompt, Mind(match, 0)))
        elif current and isinstance(prompt, Decision) and _answers(action, prompt):
            current.choices += ((action.position, action.answers[0]),)
        if action.kind == "judgment":
            current = None
        if current:
            current.rolled |= any(isinstance(answer, Die) for answer in action.answers)
    return decisions


def orders_of(decisions: Sequence[PastDecision]) -> Orders:
    first, second = (tuple(it.scripted for it in decisions if it.side == side) for side in (0, 1))
    return first, second


def sequences_of(decisions: Sequence[PastDecision], side: int) -> Iterator[DecisionSequence]:
    for _, group in groupby(decisions, lambda each: each.scripted.when):
        if phase := list(dropwhile(lambda each: each.side != side, group)):
            chosen = [it.sketch for it in phase if it.side == side and not it.scripted.as_proposed]
            kept = [
                each
                for each in phase
                if each.side == side or not isinstance(each.scripted.answer, Targets)
            ]
            yield DecisionSequence(phase[0], orders_of(kept), joined(chosen))


def _replayed(
    scenario: Scenario, actions: Sequence[PastAction]
) -> Iterator[tuple[PastAction, Match | None]]:
    """Each action with the match as it stood before, or None if today's rules cannot get there."""
    game, match, start = game_named(scenario.rules), None, None
    for action in actions:
        state, answers = action.position
        try:
            if not match or state is not start:
                match, start = Match(game, scenario, None, position=Position(state)), state
            for answer in answers[len(match.answers) :]:
                match.answer(answer)
        except Exception:  # a save that was played under other rules can fail in any way
            match = None
        yield action, match


def _answers(action: PastAction, prompt: Decision[Any]) -> bool:
    """Whether an action answers the prompt, in a way that today's rules allow."""
    return action.kind in ("decision", "waiver") and prompt.allows(action.answers[0])


def _decision(action: PastAction, prompt: Decision[Any], mind: Mind) -> PastDecision:
    answer, state = action.answers[0], prompt.battle.state()
    # A position at the move itself saves each rollout from making the earlier moves again.
    position = Position(state) if isinstance(prompt, Moving) and state.turn else action.position
    scripted, sketch = ScriptedAnswer.of(prompt, answer, mind), sketch_of(prompt, answer)
    return PastDecision(action.number, prompt.side, position, state.figures, scripted, sketch)
