"""The shape of each line of a save. docs/saves.md describes it for other programs."""

from typing import Annotated, Any, NamedTuple, NotRequired

from annotated_types import Interval, Len
from pydantic import ConfigDict, TypeAdapter, with_config
from typing_extensions import TypedDict

from skirmish.engine.answers import Aim, Answer, Die, Done, Move, Order, Pick, Targets
from skirmish.engine.state import Outcome
from skirmish.geometry.bases import Shape
from skirmish.storage.saves.record import ActionKind, BattleSettings
from skirmish.tabletop.events import Report
from skirmish.tabletop.figures import Fate

FORMAT = 2
MAGIC = "skirmish-table save"
FARTHEST = 1000  # inches

_CONFIG = ConfigDict(allow_inf_nan=False, defer_build=True)

Count = Annotated[int, Interval(ge=0, le=10**7)]
TurnNumber = Annotated[int, Interval(ge=0, le=10**5)]
Inches = Annotated[float, Interval(ge=-FARTHEST, le=FARTHEST)]
BaseLength = Annotated[float, Interval(gt=0, le=200)]


@with_config(_CONFIG)
class Header(TypedDict):
    file: str
    format: int
    id: Annotated[str, Len(1, 64)]
    seeds: Annotated[tuple[tuple[Count, int], ...], Len(1)]
    scenario: dict[str, Any]


class FigureEntry(NamedTuple):
    """The parts of a figure that never change."""

    side: Count
    label: str
    profile: Count | dict[str, Any]  # the number of an entry, counting through both armies
    cost: Count
    base: tuple[BaseLength, BaseLength, Shape]
    max_wounds: Annotated[int, Interval(ge=1, le=1000)]


class StateEntry(NamedTuple):
    """The parts of a figure that change during a battle."""

    x: Inches
    y: Inches
    facing: float
    wounds: Annotated[int, Interval(ge=-1000, le=1000)]
    marks: tuple[str, ...]
    spent: float


class JournalEntry(TypedDict):
    turn: TurnNumber
    phase: str
    report: Report
    changes: dict[str, StateEntry | None]


class CheckpointEntry(TypedDict):
    answers: Count
    lines: Count
    rolled: Count
    pending_changes: dict[str, StateEntry | None]
    midway: bool
    notes: Any
    agenda: tuple[str, ...]
    phase: str
    turn: TurnNumber
    acting: Count
    earlier_departures: Count  # how many of the last checkpoint's departures stand
    departures: list[tuple[str, StateEntry, TurnNumber, Fate]]
    last_attack: TurnNumber
    last_turn: TurnNumber
    outcome: Outcome | None


@with_config(_CONFIG)
class AnswerEntry(TypedDict, total=False):
    """An answer other than a die. With no key it is `Done`."""

    move: tuple[Order, ...]
    targets: tuple[Aim, ...]
    pick: str


class ActionEntry(TypedDict):
    number: Count
    kind: ActionKind
    side: Count | None
    player: str
    time: Annotated[int, Interval(ge=0, le=2**54)]
    answers: list[int | AnswerEntry]
    command: NotRequired[dict[str, Any]]
    new_figures: dict[str, FigureEntry]
    lines: list[JournalEntry]
    checkpoint: CheckpointEntry | None


@with_config(_CONFIG)
class LineOfSave(TypedDict):
    """A line after the header. It has one of the three optional keys."""

    n: Count
    action: NotRequired[ActionEntry]
    done: NotRequired[Count]
    settings: NotRequired[BattleSettings]


HEADER = TypeAdapter(Header)
LINE = TypeAdapter(LineOfSave)
_ANSWER = TypeAdapter(AnswerEntry)


def answer_entry(answer: Answer) -> int | AnswerEntry:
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


def answer_of(entry: int | AnswerEntry) -> Answer:
    if isinstance(entry, int):
        return Die(entry)
    if "move" in entry:
        return Move(entry["move"])
    if "targets" in entry:
        return Targets(entry["targets"])
    return Pick(entry["pick"]) if "pick" in entry else Done()


def as_saved(answer: Answer) -> Answer:
    """An answer as a save would give it back. Raises a `ValueError` if no save could hold it."""
    entry = answer_entry(answer)
    if isinstance(entry, int):
        return Die(entry)
    return answer_of(_ANSWER.validate_json(_ANSWER.dump_json(entry, warnings=False)))
