"""The shape of each line of a save. docs/saves.md describes it for other programs."""

from typing import Annotated, Any, NamedTuple, NotRequired

from annotated_types import Interval, Len
from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from skirmish.engine.answers import Aim, Answer, Die, Done, Move, Order, Pick, Targets
from skirmish.engine.scenario import Scenario
from skirmish.engine.state import Outcome
from skirmish.geometry.bases import Shape
from skirmish.geometry.map import MAX_AREAS
from skirmish.storage.saves.record import ActionKind, BattleSettings
from skirmish.storage.validation import adapter
from skirmish.tabletop.events import Report
from skirmish.tabletop.figures import Fate, Profile

FORMAT = 2
MAGIC = "skirmish-table save"
MAX_INCHES = 1000  # from the corner of the table

_CONFIG = ConfigDict(allow_inf_nan=False, defer_build=True)

Count = Annotated[int, Interval(ge=0, le=10**7)]
TurnNumber = Annotated[int, Interval(ge=0, le=10**5)]
Inches = Annotated[float, Interval(ge=-MAX_INCHES, le=MAX_INCHES)]
BaseLength = Annotated[float, Interval(gt=0, le=200)]


@with_config(_CONFIG)
class SaveHeader(TypedDict):
    file: str
    format: int
    id: Annotated[str, Len(1, 64)]
    seeds: tuple[tuple[Count, int], ...]  # none in a file that was sent
    scenario: dict[str, Any]


class SavedFigure(NamedTuple):
    """The parts of a figure that never change."""

    side: Count
    label: str
    profile: Count | dict[str, Any]  # the number of an entry, counting through all armies
    cost: Count
    base: tuple[BaseLength, BaseLength, Shape]
    max_wounds: Annotated[int, Interval(ge=1, le=1000)]


class SavedState(NamedTuple):
    """The parts of a figure that change during a battle."""

    x: Inches
    y: Inches
    facing: float
    wounds: Annotated[int, Interval(ge=-1000, le=1000)]
    marks: tuple[str, ...]
    spent: float
    height: Inches = 0


class SavedTerrain(TypedDict):
    """How the areas of a changed map differ from those that the battle began with."""

    count: Annotated[int, Interval(ge=0, le=MAX_AREAS)]
    changed: dict[Count, dict[str, Any]]  # by their places in the list, as a map file has them


class SavedJournalLine(TypedDict):
    turn: TurnNumber
    phase: str
    report: Report
    changes: dict[str, SavedState | None]
    terrain: NotRequired[SavedTerrain]
    items: NotRequired[dict[str, dict[str, Any] | None]]


class SavedCheckpoint(TypedDict):
    answers: Count
    lines: Count
    rolled: Count
    pending_changes: dict[str, SavedState | None]
    midway: bool
    notes: Any
    agenda: tuple[str, ...]
    phase: str
    turn: TurnNumber
    acting: Count
    earlier_departures: Count  # how many departures are those of the previous checkpoint
    departures: list[tuple[str, SavedState, TurnNumber, Fate]]
    last_attack: TurnNumber
    last_turn: TurnNumber
    outcome: Outcome | None


@with_config(_CONFIG)
class SavedAnswer(TypedDict, total=False):
    """An answer other than a die. With no key it is `Done`."""

    move: tuple[Order, ...]
    targets: tuple[Aim, ...]
    pick: str


class SavedAction(TypedDict):
    number: Count
    kind: ActionKind
    side: Count | None
    player: str
    time: Annotated[int, Interval(ge=0, le=2**54)]
    answers: list[int | SavedAnswer]
    command: NotRequired[dict[str, Any]]
    new_figures: dict[str, SavedFigure]
    lines: list[SavedJournalLine]
    checkpoint: SavedCheckpoint | None


@with_config(_CONFIG)
class LineOfSave(TypedDict):
    """A line after the header. It has one of the three optional keys."""

    n: Count
    action: NotRequired[SavedAction]
    done: NotRequired[Count]
    settings: NotRequired[BattleSettings]


HEADER = adapter(SaveHeader)
LINE = adapter(LineOfSave)
_ANSWER = adapter(SavedAnswer)


def profiles_of(scenario: Scenario) -> list[Profile]:
    """The profiles that a `SavedFigure` may give by number."""
    return [entry.profile for side in scenario.sides for entry in side.army.entries]


def saved_answer(answer: Answer) -> int | SavedAnswer:
    match answer:
        case Die():
            return int(answer.face)
        case Move():
            return {"move": answer.orders}
        case Targets():
            return {"targets": answer.aims}
        case Pick():
            return {"pick": answer.key}
        case Done():
            return {}


def answer_from(saved: int | SavedAnswer) -> Answer:
    if isinstance(saved, int):
        return Die(saved)
    if "move" in saved:
        return Move(saved["move"])
    if "targets" in saved:
        return Targets(saved["targets"])
    return Pick(saved["pick"]) if "pick" in saved else Done()


def as_saved(answer: Answer) -> Answer:
    """An answer as a save would give it back. Raises a `ValueError` if no save could hold it."""
    saved = saved_answer(answer)
    if not isinstance(saved, int):
        saved = _ANSWER.validate_json(_ANSWER.dump_json(saved, warnings=False))
    return answer_from(saved)
