"""Random tables: lists from which a roll picks a row."""

from dataclasses import dataclass
from itertools import pairwise

from skirmish.errors import Refusal
from skirmish.tabletop.aids.cards import check_entries
from skirmish.tabletop.aids.chance import RESULT, ChanceCommand, TextResult
from skirmish.tabletop.aids.draws import Draws
from skirmish.tabletop.aids.editing import NamedAid
from skirmish.tabletop.aids.expression import parse
from skirmish.tabletop.aids.throws import DiceRoll
from skirmish.tabletop.events import Report
from skirmish.tabletop.items import ItemChanges, items_of
from skirmish.tabletop.table import AnyTable
from skirmish.text import counted


@dataclass(frozen=True)
class RandomTable(NamedAid):
    """Each row is the highest result that picks it, and its text. The last takes any above."""

    kind, noun = "table", "random table"
    dice: str
    rows: tuple[tuple[int, str], ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        parse(self.dice)
        check_entries(tuple(text for _, text in self.rows), "row")
        if any(one >= other for (one, _), (other, _) in pairwise(self.rows)):
            raise Refusal(f"The numbers of {self.name} must rise from row to row")

    def detail(self, table: AnyTable) -> str:
        return f"{counted(len(self.rows), 'row')}, on {self.dice}"

    def row_for(self, result: int) -> str:
        return next((text for highest, text in self.rows if result <= highest), self.rows[-1][1])


@dataclass(frozen=True)
class RollOnTable(ChanceCommand):
    kind = "roll-on-table"
    purpose = "table"
    name: str

    def sequence(self) -> str:
        return f"{self.purpose} {self.name}"

    def resolve(self, table: AnyTable, actor: str, draws: Draws) -> tuple[Report, ItemChanges]:
        tables = {each.name: each for each in items_of(table.items, RandomTable).values()}
        if not (found := tables.get(self.name)):
            raise Refusal(f"There is no random table called {self.name}")
        result = DiceRoll.of(parse(found.dice), draws.die).result
        text, rolled = found.row_for(result), f"{result} on {found.dice}"
        report = Report(f"{actor} rolls on {self.name}", f"{rolled}: {text}")
        return report, {RESULT: TextResult(f"{self.name}: {rolled}", text)}
