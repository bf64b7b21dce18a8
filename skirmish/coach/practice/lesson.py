"""A guided first battle. Its steps wait for situations, so the player may do anything at all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from skirmish.coach.hint import Hint
from skirmish.coach.practice.exercise import FOLDER, PLAYER_SIDE, Exercise, read_exercise
from skirmish.coach.sketch import sketch_of
from skirmish.engine.answers import Answer, Move, Targets
from skirmish.engine.display import Drag
from skirmish.engine.prompts import Choice, Decision, Moving, Targeting
from skirmish.games import game_names
from skirmish.geometry.points import Point
from skirmish.session.session import Session
from skirmish.storage.validation import build
from skirmish.storage.where import Where
from skirmish.tabletop.figures import MOVED, Figure

BIG_BUTTON = "big"
_PROMPTS = {"move": Moving, "targets": Targeting, "choice": Choice}


@dataclass(frozen=True, slots=True)
class LessonStep:
    """One instruction of a lesson. docs/practice.md describes the fields."""

    title: str
    text: str  # {figure} and {enemy} stand for their labels
    # When it applies
    asks: Literal["move", "targets", "choice"] | None = None
    phase: str = ""
    turn: int | None = None
    topic: str = ""  # of a choice
    after: str = ""  # a rule that must have come up in the log
    interrupting: bool = False  # whether the prompt comes amid something else
    always: bool = False  # whether the step is never done
    # What it points at
    figure: str = ""  # an army entry's name; one such figure must be able to act
    group: bool = False  # whether all such figures act together
    to: Point | Literal["enemy"] | None = None  # where the figure must be able to go
    button: str = ""  # its label, or "big"


@dataclass(frozen=True, slots=True)
class _LessonFile:
    summary: str
    farewell: str
    steps: tuple[Any, ...]
    seed: int = 0
    opponent: str = "recruit"


@dataclass(frozen=True, slots=True)
class Lesson(Exercise):
    summary: str
    farewell: str
    steps: tuple[LessonStep, ...]


class Guidance(NamedTuple):
    """A lesson's step, with the figures and the move that it means on the table as it is."""

    step: LessonStep
    text: str
    figures: tuple[Figure[Any], ...] = ()
    move: Hint | None = None
    enemy: Figure[Any] | None = None  # that the figures should be dropped on


def lessons() -> list[Lesson]:
    paths = (FOLDER / f"{name}.toml" for name in game_names())
    return [read_lesson(path) for path in paths if path.is_file()]


def read_lesson(path: Path) -> Lesson:
    scenario, data = read_exercise(path, "lesson")
    where = Where(str(path)).at("lesson")
    own = build(_LessonFile, data, where)
    steps = tuple(
        build(LessonStep, each, where.item("step", n)) for n, each in enumerate(own.steps, 1)
    )
    return Lesson(path.stem, scenario, own.seed, own.opponent, own.summary, own.farewell, steps)


class Tutor:
    """Shows the first step that applies and is not done. Undoing an answer brings its step back."""

    def __init__(self, lesson: Lesson, session: Session) -> None:
        self._steps, self._session = lesson.steps, session
        self._done: dict[int, LessonStep] = {}  # by the number of the action that did it
        self._cached: tuple[int, Guidance | None] = (-1, None)  # with its session version

    @property
    def progress(self) -> float:
        return len(self._finished()) / sum(not step.always for step in self._steps)

    def guidance(self) -> Guidance | None:
        if self._cached[0] != self._session.version:
            self._cached = (self._session.version, next(self._applying(), None))
        return self._cached[1]

    def answer(self, answer: Answer) -> None:
        """Give the player's answer. It ends the shown step, unless that is about other figures."""
        guidance, number = self.guidance(), self._session.record.done
        self._session.answer(answer)
        self._done = {each: step for each, step in self._done.items() if each < number}
        if guidance and not guidance.step.always:
            wanted = {figure.id for figure in guidance.figures}
            if not guidance.step.figure or wanted & _actors(answer):
                self._done[number] = guidance.step

    def _finished(self) -> set[LessonStep]:
        return {step for number, step in self._done.items() if number < self._session.record.done}

    def _applying(self) -> Iterator[Guidance]:
        prompt, finished = self._session.prompt, self._finished()
        if isinstance(prompt, Decision) and prompt.side == PLAYER_SIDE:
            for step in self._steps:
                if step not in finished and _applies(step, prompt):
                    yield from filter(None, [_guidance(step, prompt)])


def _applies(step: LessonStep, prompt: Decision[Any]) -> bool:
    battle = prompt.battle
    return (
        isinstance(prompt, _PROMPTS.get(step.asks or "", Decision))
        and (step.asks in (None, "choice") or prompt.restartable != step.interrupting)
        and step.phase in ("", battle.phase)
        and step.turn in (None, battle.turn)
        and step.topic in ("", getattr(prompt, "topic", ""))
        and (not step.after or step.after in (line.event.report().rule for line in battle.journal))
    )


def _guidance(step: LessonStep, prompt: Decision[Any]) -> Guidance | None:
    """The guidance for the first figure or group that can do what a step asks, if any can."""
    if not (step.figure or step.to):
        return Guidance(step, step.text)
    able = [each for each in _able_to_act(prompt) if step.figure in ("", each.profile.name)]
    groups = [able] if step.group and able else [[each] for each in able]
    return next(filter(None, (_guidance_for(step, prompt, each) for each in groups)), None)


def _able_to_act(prompt: Decision[Any]) -> list[Figure[Any]]:
    figures = prompt.battle.figures
    if isinstance(prompt, Moving):
        return [figures[name] for name in prompt.movable() if MOVED not in figures[name].marks]
    return [figures[name] for name in prompt.targets] if isinstance(prompt, Targeting) else []


def _guidance_for(
    step: LessonStep, prompt: Decision[Any], group: Sequence[Figure[Any]]
) -> Guidance | None:
    """The guidance for some figures. Its move is the one that the player's drag would make."""
    text = step.text.replace("{figure}", group[0].label)
    if step.to is None or not isinstance(prompt, Moving):
        return Guidance(step, text, tuple(group))
    enemies = sorted(prompt.battle.armies[1 - PLAYER_SIDE].values(), key=group[0].gap)
    goals = [(each.at, each) for each in enemies] if step.to == "enemy" else [(step.to, None)]
    for goal, enemy in goals:
        preview = prompt.preview(Drag(tuple(each.id for each in group), goal))
        is_a_move = any(len(path) > 1 for path in preview.paths.values())
        # A preview has a tip, with the odds, only if the move starts a fight.
        if preview.answer and is_a_move and (preview.tip or not enemy):
            text = text.replace("{enemy}", enemy.label) if enemy else text
            reason = "This is the move that the step asks for."
            move = Hint(preview.answer, reason, sketch_of(prompt, preview.answer))
            return Guidance(step, text, tuple(group), move, enemy)
    return None


def _actors(answer: Answer) -> set[str]:
    if isinstance(answer, Move):
        return {order.figure for order in answer.orders}
    return {aim.figure for aim in answer.aims} if isinstance(answer, Targets) else set()
