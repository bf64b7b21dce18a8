"""An army list from another program, in terms that all such programs share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from skirmish.miniatures.fitting import Period
from skirmish.storage.where import Where
from skirmish.tabletop.armies import MAX_FIGURES

MAX_LINES = 4 * MAX_FIGURES
WEAPONS, RULES, KEYWORDS = "Weapons", "Rules", "Keywords"  # titles on a card


@dataclass(frozen=True, slots=True, kw_only=True)
class RosterLine:
    """The models of one kind in one unit, or a part of a list that is no model."""

    place: str  # in the file, such as "line 3"
    name: str
    count: int = 1
    unit: str = ""
    points: float = 0  # of all its models
    base: str = ""  # as the list gives it, if it does
    wounds: int | None = None  # if they are no value of `stats`
    stats: Mapping[str, str] = field(default_factory=dict)
    notes: str = ""
    left_out: str = ""  # why it is no model
    doubt: str = ""  # why the player must be asked what it is


@dataclass(frozen=True, slots=True, kw_only=True)
class Roster:
    name: str
    lines: Sequence[RosterLine]
    faction: str = ""
    period: Period | None = None  # if the list names a game whose period is known
    points: float | None = None  # the totals that the list states
    models: int | None = None
    remarks: Sequence[str] = ()  # sentences about what the reader had to assume


class ImportedModel(BaseModel):
    """An object in another program's file. Unknown keys are ignored, and numbers may be text."""

    model_config = ConfigDict(
        alias_generator=to_camel, coerce_numbers_to_str=True, allow_inf_nan=False, defer_build=True
    )

    @classmethod
    def checked(cls, data: object, where: Where) -> Self:
        """The object with all that it holds, or a `Refusal` that names its first fault."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            fault = error.errors(include_input=False)[0]
            steps = (str(each + 1 if isinstance(each, int) else each) for each in fault["loc"])
            place = where.at(" ".join(steps)[-120:]) if fault["loc"] else where
            raise place.refusal(f"the list is damaged here ({fault['msg'].lower()})") from error


def check_length(lines: int, where: Where) -> None:
    if lines > MAX_LINES:
        raise where.refusal(
            f"the list is over the limit of {MAX_LINES:,} entries; "
            f"an army has at most {MAX_FIGURES} figures"
        )


def times(count: int, text: str) -> str:
    """A weapon or the like with its number, unless there is just one."""
    return f"{count}x {text}" if count > 1 else text


def described(descriptions: Mapping[str, str]) -> str:
    """The notes of a card, with a line for each rule that has a description."""
    return "\n".join(f"{name}: {text}" for name, text in descriptions.items() if text)
