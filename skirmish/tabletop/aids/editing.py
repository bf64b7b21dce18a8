"""The items that players make and put away themselves, and the commands that do so."""

from dataclasses import dataclass
from itertools import count
from typing import ClassVar

from skirmish.errors import Refusal
from skirmish.tabletop.commands import Command
from skirmish.tabletop.events import Report
from skirmish.tabletop.items import MAX_ITEMS, Item, Items, items_of
from skirmish.tabletop.table import AnyTable

MAX_NAME_LENGTH = 40


@dataclass(frozen=True)
class Aid(Item):
    """An item that a player may put on the table, change and take away."""

    noun: ClassVar[str]

    def title(self, table: AnyTable) -> str:
        """The aid in a few words for the log, such as "a template"."""
        return f"a {self.noun}"

    def detail(self, table: AnyTable) -> str:
        """What the log says about the aid where it lies now."""
        return ""

    @property
    def figure_ids(self) -> list[str]:
        """The ids of the figures that the aid follows."""
        return []

    def is_shown(self, table: AnyTable) -> bool:
        """Whether every figure that the aid follows is on the table."""
        return all(each in table.figures for each in self.figure_ids)

    def check(self, table: AnyTable) -> None:
        """Raise a `Refusal` if the aid cannot be on this table."""
        for each in self.figure_ids:
            table.figure(each)

    def dependents(self, table: AnyTable) -> list[str]:
        """The ids of the items that go when this one is changed or taken away."""
        return []


@dataclass(frozen=True)
class NamedAid(Aid):
    """An aid that commands find by its name. No two of one kind on a table share a name."""

    name: str

    def __post_init__(self) -> None:
        if not 0 < len(self.name.strip()) <= MAX_NAME_LENGTH:
            raise Refusal(f"The name of a {self.noun} needs 1 to {MAX_NAME_LENGTH} characters")

    def title(self, table: AnyTable) -> str:
        return f"the {self.noun} {self.name}"


@dataclass(frozen=True)
class PutAid(Command):
    """Put an aid on the table or, with an `id`, in place of the one that has that id."""

    kind = "put"
    changes_table = False
    item: Item
    id: str = ""

    def apply(self, table: AnyTable, actor: str) -> None:
        aid, old = self.item, _aid(table, self.id) if self.id else None
        if not isinstance(aid, Aid) or (old and old.kind != aid.kind):
            raise Refusal("That cannot be put there")
        if not old and len(items_of(table.items, Aid)) >= MAX_ITEMS:
            raise Refusal(f"A table holds at most {MAX_ITEMS} rulers, markers and other aids")
        if isinstance(aid, NamedAid) and id_named(table.items, aid) not in ("", self.id):
            raise Refusal(f"There is already a {aid.noun} called {aid.name}")
        aid.check(table)
        wording = f"{actor} {'changes' if old else 'adds'} {aid.title(table)}"
        gone = dict.fromkeys(old.dependents(table) if old else ())
        table.log(
            Report(wording, aid.detail(table)), gone | {self.id or new_id(table.items, aid): aid}
        )


@dataclass(frozen=True)
class RemoveAids(Command):
    kind = "take-away"
    changes_table = False
    ids: tuple[str, ...]

    def apply(self, table: AnyTable, actor: str) -> None:
        if not (aids := [_aid(table, each) for each in self.ids]):
            raise Refusal("There is nothing to take away")
        title = aids[0].title(table) if len(aids) == 1 else f"{len(aids)} aids"
        dependents = (each for aid in aids for each in aid.dependents(table))
        table.log(Report(f"{actor} takes away {title}"), dict.fromkeys((*self.ids, *dependents)))


def new_id(items: Items, item: Item) -> str:
    return next(key for number in count(1) if (key := f"{item.kind}-{number}") not in items)


def id_named(items: Items, aid: NamedAid) -> str:
    """The id of the item that has an aid's kind and name, or "" if there is none."""
    alike = items_of(items, type(aid))
    return next((key for key, each in alike.items() if each.name == aid.name), "")


def check_side(table: AnyTable, side: int | None) -> None:
    if side not in (None, *range(len(table.sides))):
        raise Refusal(f"There is no side {side}")


def _aid(table: AnyTable, key: str) -> Aid:
    if not isinstance(aid := table.items.get(key), Aid):
        raise Refusal("That is no longer on the table")
    return aid
