"""Counters, such as the score."""

import re
from dataclasses import dataclass, replace

from skirmish.errors import Refusal
from skirmish.tabletop.aids.editing import NamedAid, check_side, id_named, new_id
from skirmish.tabletop.commands import Command
from skirmish.tabletop.events import Report
from skirmish.tabletop.items import Items, items_of
from skirmish.tabletop.table import AnyTable

MAX_VALUE = 999_999


@dataclass(frozen=True)
class Counter(NamedAid):
    """A number for each side, or one that the sides share."""

    kind, noun = "counter", "counter"
    values: tuple[int, ...] = ()  # any that are left out are 0
    shared: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if any(abs(each) > MAX_VALUE for each in self.values):
            raise Refusal(f"A counter goes up to {MAX_VALUE:,}")

    def value(self, side: int) -> int:
        place = 0 if self.shared else side
        return self.values[place] if place < len(self.values) else 0

    def typed_value(self, side: int, text: str) -> int:
        """The value that a player means by a number, or by one to add such as "+25" or "-3"."""
        if not (found := re.fullmatch(r"([-+]?)\s*(\d{1,9})", text.strip().replace("−", "-"))):
            raise Refusal("Type a whole number, or one to add such as +25")
        return int(found[1] + found[2]) + self.value(side) * bool(found[1])


SCORE = Counter("Score")


def counters_of(items: Items) -> dict[str, Counter]:
    """A table's counters by name. The score comes first, and is there even before it is used."""
    return {each.name: each for each in (SCORE, *items_of(items, Counter).values())}


@dataclass(frozen=True)
class SetCounter(Command):
    kind = "count"
    changes_table = False
    name: str
    value: int
    side: int = 0

    def apply(self, table: AnyTable, actor: str) -> None:
        check_side(table, self.side)
        if not (counter := counters_of(table.items).get(self.name)):
            raise Refusal(f"There is no counter called {self.name}")
        values = [counter.value(side) for side in range(1 if counter.shared else len(table.sides))]
        values[0 if counter.shared else self.side] = self.value
        side = None if counter.shared else self.side
        whose = "" if side is None else f" of {table.side_name(side)}"
        detail = f"{self.value}, from {counter.value(self.side)}"
        key = id_named(table.items, counter) or new_id(table.items, counter)
        changed = replace(counter, values=tuple(values))
        table.log(Report(f"{self.name}{whose}", detail, side), {key: changed})
