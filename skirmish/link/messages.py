"""The messages between two laptops. Each is JSON, and is checked as it arrives."""

from typing import Annotated, Any, Literal, TypeVar

from annotated_types import Interval, MaxLen
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter
from pydantic_core import from_json

from skirmish.engine.free_table import MAX_SIDES
from skirmish.storage.images.picture_keys import PICTURE_KEY
from skirmish.storage.saves.reading import without_controls
from skirmish.storage.saves.schema import Count, Inches, SavedAnswer
from skirmish.tabletop.armies import MAX_FIGURES
from skirmish.tabletop.free_profile import MAX_TEXT

MAX_CHAT_LENGTH = 300
MAX_OUTLINE = 200  # corners
_MAX_TEXT_LENGTH = 1000
_MAX_NUMBER = 1e9  # far above any length, cost or angle
_MAX_LIST = 5000

T = TypeVar("T")


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text[:_MAX_TEXT_LENGTH].split())))


def _bounded(value: T) -> T:
    """The same JSON value. Raises a `ValueError` if any part of it is absurdly large."""
    if isinstance(value, int | float) and not abs(value) <= _MAX_NUMBER:
        raise ValueError("a number is too large")
    if isinstance(value, str) and len(value) > MAX_TEXT:
        raise ValueError("a text is too long")
    if isinstance(value, list | dict):
        if len(value) > _MAX_LIST:
            raise ValueError("a list is too long")
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            if key != PICTURE_KEY:  # a picture has limits of its own
                _bounded(each)
    return value


Text = Annotated[str, AfterValidator(_one_line)]
Spot = tuple[Inches, Inches]
Data = Annotated[dict[str, Any], AfterValidator(_bounded)]  # as a save has it


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def encode(self) -> bytes:
        return self.model_dump_json(warnings=False).encode()


# From either laptop


class Gesture(Message):
    """What a player's hand is doing on the table. It changes nothing."""

    kind: Literal["gesture"] = "gesture"
    pointer: Spot | None = None
    # The id, place and facing of each figure that is being dragged.
    held: Annotated[tuple[tuple[Text, Spot, float], ...], MaxLen(MAX_FIGURES)] = ()
    outline: Annotated[tuple[Spot, ...], MaxLen(MAX_OUTLINE)] = ()  # of a template or of terrain
    ruler: tuple[Spot, Spot, Text] | None = None  # its ends and its reading


class Pointing(Message):
    kind: Literal["pointing"] = "pointing"
    at: Spot


class Chat(Message):
    kind: Literal["chat"] = "chat"
    text: Annotated[Text, MaxLen(MAX_CHAT_LENGTH)]


# From the guest


class Hello(Message):
    """The guest's first message on each connection."""

    kind: Literal["hello"] = "hello"
    player: Text  # "human", or the name of a bot, which is only ever shown


class Request(Message):
    """An intent of the guest's. The host sends any changes, and then a `Reply`."""

    number: Count


class AnswerRequest(Request):
    kind: Literal["answer"] = "answer"
    answer: Annotated[Count | SavedAnswer, BeforeValidator(_bounded)]
    after: int  # the time of the last action that the guest had seen


class CommandRequest(Request):
    kind: Literal["command"] = "command"
    command: Data
    side: Count | None


class UndoRequest(Request):
    kind: Literal["undo"] = "undo"
    redo: bool


class ArmyRequest(Request):
    kind: Literal["army"] = "army"
    army: Data


class Consent(Message):
    kind: Literal["consent"] = "consent"
    question: Count
    given: bool


class HasEnding(Message):
    """The guest has saved the end of the battle."""

    kind: Literal["has-ending"] = "has-ending"


# From the host


class Update(Message):
    """Lines of the guest's save. If they are `whole`, they begin with its header."""

    kind: Literal["update"] = "update"
    lines: tuple[str, ...]
    whole: bool
    sides: Annotated[frozenset[Annotated[int, Interval(ge=0, lt=MAX_SIDES)]], Field(min_length=1)]


class Reply(Message):
    kind: Literal["reply"] = "reply"
    request: Count
    refusal: Text = ""


class Question(Message):
    """A change that needs a player's consent. One with no text withdraws the last."""

    kind: Literal["question"] = "question"
    number: Count
    text: Text = ""


class Notice(Message):
    kind: Literal["notice"] = "notice"
    text: Text


Shared = Gesture | Pointing | Chat
AnyRequest = AnswerRequest | CommandRequest | UndoRequest | ArmyRequest
FromGuest = Shared | Hello | AnyRequest | Consent | HasEnding
FromHost = Shared | Update | Reply | Question | Notice

FROM_GUEST: TypeAdapter[FromGuest] = TypeAdapter(Annotated[FromGuest, Field(discriminator="kind")])
FROM_HOST: TypeAdapter[FromHost] = TypeAdapter(Annotated[FromHost, Field(discriminator="kind")])


def decode(kinds: TypeAdapter[T], data: bytes) -> T:
    """The message in some bytes. Raises a `ValueError` unless it is one of those kinds."""
    return kinds.validate_python(from_json(without_controls(data), allow_inf_nan=False))
