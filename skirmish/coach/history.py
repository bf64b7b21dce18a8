"""The decisions of a recorded battle, each with the position in which it was made."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Any, NamedTuple

from skirmish.coach.scoring import lead
from skirmish.coach.script import Cue, Script
from skirmish.coach.sketch import Sketch, joined, sketch_of
from skirmish.engine.answers import Answer, Die
from skirmish.engine.match import Match, Position
from skirmish.engine.prompts import Decision, Moving
from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.storage.saves.record import ActionKind, Record
from skirmish.tabletop.figures import Figure


class Turning(NamedTuple):
    """An action of a record, without its journal, to hand to another process."""

    number: int
    kind: ActionKind
    position: Position  # before it
    answers: tuple[Answer, ...]


@dataclass(slots=True)
class PastDecision:
    """A decision made with nothing half done. The small choices amid its rolls belong to it."""

    action: int  # its number in the record
    side: int
    position: Position
    figures: tuple[Figure[Any], ...]
    scripted: Cue
    sketch: Sketch
    choices: tuple[tuple[Position, Answer], ...] = ()  # the small ones, by either side
    rolled: bool = False  # whether dice followed it
    lead_after: float | None = None  # the first side's, at the next such decision, if known


class Go(NamedTuple):
    """A run of one side's decisions that neither the enemy nor the end of a phase breaks."""

    first: PastDecision
    script: Script
    sketch: Sketch
    sequel: Script  # what the side went on to do in that phase

    @property
    def turn(self) -> int:
        """Deployment belongs to the first."""
        return max(1, self.first.scripted.turn)


def turnings(record: Record) -> list[Turning]:
    """Those after the opening, and a last one with no answers that stands for the end."""
    found, position = [], None
    answers: list[Answer] = []
    for number, action in enumerate(record.played):
        if position:
            found.append(Turning(number, action.kind, position, action.answers))
        answers += action.answers
        if checkpoint := action.checkpoint:
            position = Position(checkpoint.state, tuple(answers[checkpoint.answers :]))
        elif position:
            position = Position(position.state, position.answers + action.answers)
    return [*found, Turning(record.done, "rolls", position, ())] if position else []


def moments_of(
    scenario: Scenario, actions: Sequence[Turning], stop: Callable[[], object] = bool
) -> list[PastDecision]:
    moments: list[PastDecision] = []
    last: PastDecision | None = None  # while its dice are still falling
    for action, match in takewhile(lambda _: not stop(), _replayed(scenario, actions)):
        prompt = match.prompt if match else None
        if not match:
            last = None
        elif prompt is None or (isinstance(prompt, Decision) and prompt.restartable):
            if last:
                last.lead_after = lead(match.battle, 0)
            last = _moment(action, prompt) if prompt else None
            moments += filter(None, [last])
        elif last and isinstance(prompt, Decision) and _is_legal(action, prompt):
            last.choices += ((action.position, action.answers[0]),)
        if action.kind == "judgment":
            last = None
        if last:
            last.rolled |= any(isinstance(answer, Die) for answer in action.answers)
    return moments


def goes_of(moments: Sequence[PastDecision], side: int) -> Iterator[Go]:
    for _, phase in groupby(moments, lambda each: each.scripted[:2]):
        runs = groupby(phase, lambda each: each.side)
        goes = [list(run) for mover, run in runs if mover == side]
        for number, go in enumerate(goes, 1):
            sequel = tuple(each.scripted for later in goes[number:] for each in later)
            script, sketch = (
                tuple(each.scripted for each in go),
                joined([each.sketch for each in go]),
            )
            yield Go(go[0], script, sketch, sequel)


def _replayed(
    scenario: Scenario, actions: Sequence[Turning]
) -> Iterator[tuple[Turning, Match | None]]:
    """Each action with the match as it stood before, or None if these rules cannot get there."""
    game, match, known = game_named(scenario.rules), None, None
    for action in actions:
        state, answers = action.position
        try:
            if not match or state is not known:
                match, known = Match(game, scenario, None, position=Position(state)), state
            for answer in answers[len(match.answers) :]:
                match.answer(answer)
        except Exception:  # a save from other rules can trip these in any way
            match = None
        yield action, match


def _is_legal(action: Turning, prompt: Decision[Any]) -> bool:
    """Whether it answers the prompt, and in a way that these rules still allow."""
    if action.kind not in ("decision", "waiver"):
        return False
    return prompt.allows(action.answers[0])


def _moment(action: Turning, prompt: Decision[Any]) -> PastDecision | None:
    if not _is_legal(action, prompt):
        return None
    answer, state = action.answers[0], prompt.battle.state()
    # Starting at the very move saves each rollout from making the earlier ones again.
    position = Position(state) if isinstance(prompt, Moving) and state.turn else action.position
    cue, sketch = Cue.of(prompt, answer), sketch_of(prompt, answer)
    return PastDecision(action.number, prompt.side, position, state.figures, cue, sketch)
