"""The shape of each line of a save. docs/saves.md describes it for other programs."""

from typing import Annotated, Any, NamedTuple, NotRequired

from annotated_types import Interval, Len
from pydantic import ConfigDict, TypeAdapter, with_config
from typing_extensions import TypedDict

from skirmish.engine.answers import Aim, Answer, Die, Done, Move, Order, Pick, Targets
from skirmish.engine.state import Outcome
from skirmish.storage.saves.record import ActionKind, BattleSettings
from skirmish.tabletop.events import Report
from skirmish.tabletop.figures import Fate

FORMAT = 1
MAGIC = "skirmish-table save"
FARTHEST = 1000  # inches

_CONFIG = ConfigDict(allow_inf_nan=False, defer_build=True)

Count = Annotated[int, Interval(ge=0, le=10**7)]
TurnNumber = Annotated[int, Interval(ge=0, le=10**5)]
Inches = Annotated[float, Interval(ge=-FARTHEST, le=FARTHEST)]
SideNumber = Annotated[int, Interval(ge=0, le=1)]


@with_config(_CONFIG)
class Header(TypedDict):
    file: str
    format: int
    id: Annotated[str, Len(1, 64)]
    seeds: Annotated[tuple[tuple[Count, int], ...], Len(1)]
    scenario: dict[str, Any]


class Enlisted(NamedTuple):
    """What does not change about a figure."""

    side: SideNumber
    label: str
    profile: Count | dict[str, Any]  # the number of an entry, counting through both armies
    cost: Count
    radius: Annotated[float, Interval(gt=0, le=100)]
    max_wounds: Annotated[int, Interval(ge=1, le=1000)]


class Stance(NamedTuple):
    """What does."""

    x: Inches
    y: Inches
    facing: float
    wounds: Annotated[int, Interval(ge=-1000, le=1000)]
    marks: tuple[str, ...]
    spent: float


class LineEntry(TypedDict):
    turn: TurnNumber
    phase: str
    report: Report
    changes: dict[str, Stance | None]


class CheckpointEntry(TypedDict):
    answers: Count
    lines: Count
    rolled: Count
    untold: dict[str, Stance | None]
    midway: bool
    notes: Any
    agenda: tuple[str, ...]
    phase: str
    turn: TurnNumber
    acting: SideNumber
    still_gone: Count  # how many of the last checkpoint's departures stand
    departures: list[tuple[str, Stance, TurnNumber, Fate]]
    last_attack: TurnNumber
    last_turn: TurnNumber
    outcome: Outcome | None


@with_config(_CONFIG)
class Given(TypedDict, total=False):
    """An answer other than a die. With no key it is `Done`."""

    move: tuple[Order, ...]
    targets: tuple[Aim, ...]
    pick: str


class ActionEntry(TypedDict):
    number: Count
    kind: ActionKind
    side: SideNumber | None
    player: str
    time: Annotated[int, Interval(ge=0, le=2**54)]
    answers: list[int | Given]
    enlisted: dict[str, Enlisted]
    lines: list[LineEntry]
    checkpoint: CheckpointEntry | None


@with_config(_CONFIG)
class Entry(TypedDict):
    """A line after the header. It has one of the three optional keys."""

    n: Count
    action: NotRequired[ActionEntry]
    done: NotRequired[Count]
    settings: NotRequired[BattleSettings]


HEADER = TypeAdapter(Header)
ENTRY = TypeAdapter(Entry)
_GIVEN = TypeAdapter(Given)


def given(answer: Answer) -> int | Given:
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


def answer_of(entry: int | Given) -> Answer:
    if isinstance(entry, int):
        return Die(entry)
    if "move" in entry:
        return Move(entry["move"])
    if "targets" in entry:
        return Targets(entry["targets"])
    return Pick(entry["pick"]) if "pick" in entry else Done()


def as_saved(answer: Answer) -> Answer:
    """An answer as a save would give it back. Raises a `ValueError` if no save could hold it."""
    entry = given(answer)
    if isinstance(entry, int):
        return Die(entry)
    return answer_of(_GIVEN.validate_json(_GIVEN.dump_json(entry, warnings=False)))
