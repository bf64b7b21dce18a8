"""What the reader took each part of a sheet for, and what it must ask the player."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from skirmish.storage.where import Where, quoted
from skirmish.tabletop.armies import MAX_FIGURES, Army, Entry

# What a row, a tab or a column is. A column that is read has the key of its values instead.
FIGURE, TITLES, TAB, SKIP, UNCLEAR = "figure", "titles", "tab", "skip", "unclear"


def column_letters(column: int) -> str:
    """A column as a spreadsheet names it: 0 is A, and 26 is AA."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def lettered(names: Sequence[str]) -> list[str]:
    """The names of units, with a letter after each of those that occur more than once."""
    counts, taken, result = Counter(names), set(names), []
    used: Counter[str] = Counter()
    for name in names:
        unique = name
        while counts[name] > 1 and unique in taken:
            unique = f"{name} {column_letters(used[name])}"
            used[name] += 1
        taken.add(unique)
        result.append(unique)
    return result


class SheetPart(NamedTuple):
    """A part of a sheet that the player can be asked about. A column has its title's row."""

    thing: Literal["game", "tab", "row", "column", "cell", "name", "count", "base"]
    tab: int = 0
    row: int = 0
    column: int = 0


# What the player says that each part is: a kind of row, a column's key, or a corrected text.
Clarifications = Mapping[SheetPart, str]
GAME = SheetPart("game")


class Question(NamedTuple):
    """Something unclear in a sheet, which the window asks about and a command refuses."""

    place: SheetPart
    where: Where
    text: str
    fix: str = ""  # what to change in the file, for the message of a command
    choices: Mapping[str, Clarifications] = {}  # by the words on their buttons
    topic: str = ""  # questions with one topic have the same choices, in the same order


def question_of_size(where: Where) -> Question:
    """The question about an army that has too many figures."""
    return Question(GAME, where, f"the army is over the limit of {MAX_FIGURES} figures a side")


class Column(NamedTuple):
    place: SheetPart
    where: Where
    title: str
    kind: str
    reason: str = ""  # why it is left out


@dataclass(slots=True)
class Row:
    """A row that is not empty, or the heading of a tab."""

    place: SheetPart
    where: Where
    cells: list[str]
    kind: str = UNCLEAR
    reason: str = ""  # why it is left out
    columns: list[Column] = field(default_factory=list)  # of the table that it belongs to
    entry: Entry | None = None
    is_base_guessed: bool = False

    def cell(self, number: int) -> str:
        return self.cells[number] if number < len(self.cells) else ""


class LeftOut(NamedTuple):
    place: str
    reason: str


@dataclass(frozen=True, slots=True)
class Interpretation:
    """A sheet's army, with what each row was taken for and what is still unclear."""

    army: Army  # as far as it is understood
    rows: list[Row]
    questions: list[Question]
    keys: list[str]  # those that a column can be given
    remarks: Sequence[str] = ()  # sentences about what was guessed, or does not add up

    def certain_army(self) -> Army:
        """The army, or a `Refusal` with the first open question and its fix."""
        for question in self.questions:
            raise question.where.refusal("; ".join(filter(None, (question.text, question.fix))))
        return self.army

    def left_out(self) -> Iterator[LeftOut]:
        """The tabs, rows and columns that are no part of the army."""
        for row in self.rows:
            for column in row.columns if row.kind == TITLES else ():
                if column.reason:
                    trail = (*row.where.trail[:-1], column.where.trail[-1])
                    yield LeftOut(", ".join(trail), column.reason)
            if row.reason:
                words = next((cell for cell in row.cells if any(map(str.isalpha, cell))), "")
                text = f" ({quoted(words)})" if words and row.place.thing == "row" else ""
                yield LeftOut(", ".join(row.where.trail) + text, row.reason)
