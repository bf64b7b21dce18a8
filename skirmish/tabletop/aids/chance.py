"""Commands that leave something to chance. An undo never gives them new random numbers."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

from skirmish.tabletop.aids.draws import Draws
from skirmish.tabletop.commands import Command
from skirmish.tabletop.events import Report
from skirmish.tabletop.items import Item, ItemChanges
from skirmish.tabletop.table import AnyTable

RESULT = "result"  # the id of the item that says how the last such command came out


@dataclass(frozen=True)
class DrawCount(Item):
    """How many random numbers have been used for one purpose."""

    kind, in_scenarios = "draws", False
    made: int


@dataclass(frozen=True)
class TextResult(Item):
    """A result in words, such as the oracle's answer or a card that was turned up."""

    kind, in_scenarios = "announcement", False
    title: str
    text: str
    is_card: bool = False
    figures: tuple[str, ...] = ()  # the ids of those that it names


@dataclass(frozen=True)
class ChanceCommand(Command):
    """The session fills in `seed`, and never records it, so the command gives nothing away."""

    changes_table = False
    purpose: ClassVar[str]  # commands with one purpose share a sequence of random numbers
    seed: int = field(default=0, kw_only=True)

    @abstractmethod
    def resolve(self, table: AnyTable, actor: str, draws: Draws) -> tuple[Report, ItemChanges]:
        """What happens, and how it changes the table's items."""

    def sequence(self) -> str:
        """The name of the sequence of random numbers that the command draws from."""
        return self.purpose

    def apply(self, table: AnyTable, actor: str) -> None:
        count_id = f"draws: {self.sequence()}"
        count = table.items.get(count_id)
        draws = Draws(self.seed, self.sequence(), count.made if isinstance(count, DrawCount) else 0)
        report, changes = self.resolve(table, actor, draws)
        table.log(report, {**changes, count_id: DrawCount(draws.made)})
