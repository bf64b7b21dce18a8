"""A roster as a sheet whose columns are known, so that it is shown and corrected like any other."""

from collections.abc import Iterator

from skirmish.engine.free_table import FREE
from skirmish.storage.rosters.roster import KEYWORDS, RULES, WEAPONS, Roster, RosterLine
from skirmish.storage.spreadsheets.columns import MAX_COLUMNS
from skirmish.storage.spreadsheets.free_entries import FreeEntryReader, finish_free_rows
from skirmish.storage.spreadsheets.interpretation import (
    FIGURE,
    GAME,
    SKIP,
    TITLES,
    Clarifications,
    Column,
    Interpretation,
    Question,
    Row,
    SheetPart,
    question_of_size,
)
from skirmish.storage.spreadsheets.words import NOTES, ROW_COST, STAT, free_key
from skirmish.storage.spreadsheets.worksheets import tidy
from skirmish.storage.validation import MAX_NAME_LENGTH
from skirmish.storage.where import Where, quoted
from skirmish.tabletop.armies import MAX_FIGURES, Army

_COLUMNS = {
    "name": "Name",
    "count": "Models",
    "unit": "Unit",
    ROW_COST: "Points",
    "base": "Base",
    "wounds": "Wounds",
}
_NAME, _COUNT = range(2)


class RosterReader:
    """A roster, which can be read again and again as the player corrects it."""

    is_roster = True

    def __init__(self, roster: Roster, file_name: str, where: Where) -> None:
        self._roster, self._where = roster, where
        self._name = tidy(roster.name)[:MAX_NAME_LENGTH] or file_name
        lines = roster.lines
        titles = dict.fromkeys(title for line in lines for title in line.stats if line.stats[title])
        if len(titles) > MAX_COLUMNS:
            raise where.refusal(f"the list is over the limit of {MAX_COLUMNS} kinds of value")
        self._stats = sorted(titles, key=lambda title: title in (WEAPONS, RULES, KEYWORDS))
        self._cells = [self._cells_of(line) for line in lines]
        kinds = [*_COLUMNS, *map(_kind_of_stat, self._stats), NOTES]
        self._titles = [*_COLUMNS.values(), *self._stats, "Notes"]
        self._columns = [
            Column(SheetPart("column", 0, 0, n), where.at(title), title, kind)
            for n, (title, kind) in enumerate(zip(self._titles, kinds, strict=True))
            if n <= _COUNT or any(cells[n] for cells in self._cells)
        ]

    def read(self, clarified: Clarifications) -> Interpretation:
        """The roster's army and open questions, given what the player has corrected so far."""
        roster, questions = self._roster, []
        rows = [self._row(number, clarified) for number in range(len(roster.lines))]
        entries = FreeEntryReader(rows, clarified)
        other_points = 0.0
        for line, row in zip(roster.lines, rows, strict=True):
            answer = clarified.get(row.place)
            if answer == SKIP or (line.left_out and not answer):
                row.kind, row.reason = SKIP, line.left_out or "your choice"
                other_points += line.points if line.left_out else 0
            elif line.doubt and not (answer or row.place._replace(thing="count") in clarified):
                choices = {"Leave it out": {row.place: SKIP}, "It is a figure": {row.place: FIGURE}}
                text = f"{quoted(line.name)} {line.doubt}"
                questions.append(Question(row.place, row.where, text, "", choices, "line"))
            else:
                name = clarified.get(row.place._replace(thing="name")) or row.cell(_NAME)
                count = clarified.get(row.place._replace(thing="count")) or row.cell(_COUNT)
                questions += entries.read(row, name, count)
        remarks = finish_free_rows(rows, roster.faction or self._name, roster.period)
        found = tuple(row.entry for row in rows if row.entry)
        army = Army(self._name, FREE.name, found, other_points=round(other_points))
        if army.size > MAX_FIGURES:
            questions.append(question_of_size(self._where))
        elif not found and not questions:
            questions.append(Question(GAME, self._where, "the list has no models"))
        if army.other_points:
            remarks.append(f"The total has {army.other_points} points for what is left out")
        remarks = [*self._wrong_totals(), *dict.fromkeys(roster.remarks), *remarks]
        header = Row(SheetPart("row"), self._where, self._titles, TITLES, columns=self._columns)
        return Interpretation(army, [header, *rows], questions, [], remarks)

    def _cells_of(self, line: RosterLine) -> list[str]:
        points = f"{round(line.points, 4):.12g}" * bool(line.points)
        own = [line.name, str(line.count), line.unit, points, line.base, str(line.wounds or "")]
        texts = [*(line.stats.get(title, "") for title in self._stats), line.notes]
        return [
            *(tidy(cell)[:MAX_NAME_LENGTH] for cell in own),
            *("\n".join(filter(None, map(tidy, text.splitlines()))) for text in texts),
        ]

    def _row(self, index: int, clarified: Clarifications) -> Row:
        number = index + 1  # after the titles
        cells = [
            clarified.get(SheetPart("cell", 0, number, column), cell) if clarified else cell
            for column, cell in enumerate(self._cells[index])
        ]
        where = self._where.at(self._roster.lines[index].place)
        return Row(SheetPart("row", 0, number), where, cells, columns=self._columns)

    def _wrong_totals(self) -> Iterator[str]:
        """A sentence for each total in the file that its entries do not add up to."""
        roster = self._roster
        points = sum(line.points for line in roster.lines)
        models = sum(line.count for line in roster.lines)
        for noun, stated, found in (
            ("points", roster.points, points),
            ("models", roster.models, models),
        ):
            if stated is not None and round(stated) != round(found):
                yield f"The list says {stated:g} {noun}, but its entries add up to {found:g}"


def _kind_of_stat(title: str) -> str:
    """The kind of column for one of a card's values, which may also give a number of the piece."""
    key = free_key(title)
    return key if key in ("move", "wounds", "base") else STAT
