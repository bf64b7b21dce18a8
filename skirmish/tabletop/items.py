"""Items: whatever a table holds besides its figures and its map, such as a counter or a deck.

A table keeps its items by id. A command changes them with `Table.log`, and saves, undo and the
replay all read them back from the journal. `storage/formats/items.py` lists the kinds.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, TypeVar

from annotated_types import Interval

from skirmish.fields import setting
from skirmish.geometry.points import TOLERANCE, inches

CM_PER_INCH = 2.54
MAX_ITEMS = 500  # that players put on one table
MEASURES = "measures"  # the id of a table's `Measures`


@dataclass(frozen=True)
class Item:
    """Plain data, whose fields are checked by their annotations when it is read from a file."""

    kind: ClassVar[str]  # the item's name in files
    in_scenarios: ClassVar[bool] = True  # whether it stays when a position becomes a scenario
    __pydantic_config__: ClassVar = {"extra": "forbid", "allow_inf_nan": False}


T = TypeVar("T", bound=Item)
Items = Mapping[str, Item]
ItemChanges = Mapping[str, Item | None]  # by id; None for one that has been taken away


@dataclass(frozen=True)
class Measures(Item):
    """How the players of a table measure. Lengths are stored in inches, whatever is shown."""

    kind = "measures"
    unit: Literal["inches", "centimeters"] = setting("inches", "Lengths in")
    cohesion: Annotated[float, Interval(ge=0, le=100)] = setting(
        2.0, "Cohesion", "The widest gap between the bases of a unit"
    )

    @property
    def factor(self) -> float:
        """How many of the table's unit make an inch."""
        return 1 if self.unit == "inches" else CM_PER_INCH

    def inches(self, length: float) -> float:
        """A length that is given in the table's unit, in inches."""
        return round(length / self.factor, 4)

    def text(self, length: float) -> str:
        """A length in the table's unit. It is rounded up, as `inches` does."""
        if self.unit == "inches":
            return inches(length)
        # A length that was typed in centimeters is stored to four decimals of an inch.
        return f"{max(0, math.ceil((length - 100 * TOLERANCE) * CM_PER_INCH * 10)) / 10:g} cm"


def items_of(items: Items, kind: type[T]) -> dict[str, T]:
    """The items of one class, by id."""
    return {key: item for key, item in items.items() if isinstance(item, kind)}
