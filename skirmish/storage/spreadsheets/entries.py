"""An army's entry from the cells of a row, or a question for each cell that cannot be read."""

from collections.abc import Iterator
from functools import lru_cache

from skirmish.engine.ruleset import Ruleset
from skirmish.errors import Refusal
from skirmish.storage.formats.armies import Types, entry_from
from skirmish.storage.keys import NONE, fields_of, hints_of, key_of
from skirmish.storage.spreadsheets.cells import is_blank, options_of
from skirmish.storage.spreadsheets.counts import count_in
from skirmish.storage.spreadsheets.interpretation import (
    FIGURE,
    SKIP,
    Column,
    Question,
    Row,
    SheetPart,
)
from skirmish.storage.spreadsheets.values import RollOrBonus, read_cell
from skirmish.storage.spreadsheets.words import ABILITIES, KIT, Phrase, phrases_of, words_in
from skirmish.storage.where import Where, quoted
from skirmish.tabletop.armies import Entry
from skirmish.text import title_of_key

_MAX_CHOICES = 6


class EntryReader:
    """Reads the entries in the rows of one table, which share their columns."""

    def __init__(self, game: Ruleset, body: list[Row]) -> None:
        self._game, self._hints = game, hints_of(game.profile_type)
        self.columns = {column.kind: column for column in body[0].columns}
        keys = {*self._hints, ABILITIES} - {"name"}
        columns = [column for column in body[0].columns if column.kind in keys]
        self._stats = {
            row.place: [(c, cell) for c in columns if (cell := row.cell(c.place.column))]
            for row in body
        }
        # On a card, a dash is "none". Elsewhere it leaves the plain figure's value.
        cells = {(column.kind, cell) for stats in self._stats.values() for column, cell in stats}
        self._dash_is_none = any((key, *words_in(cell)) in phrases_of(game) for key, cell in cells)

    def stats(self, row: Row) -> list[tuple[Column, str]]:
        """The filled cells of a row that describe its figure, with their columns."""
        return self._stats[row.place]

    def is_complete(self, row: Row) -> bool:
        """Whether a row gives every value but a name, picture and kit, as an exported one does."""
        return sum(column.kind != KIT for column, _ in self.stats(row)) >= len(self._hints) - 3

    def read(self, row: Row, name: str, count: str) -> Iterator[Question]:
        """Give the row its entry, unless there are questions."""
        stats, phrases, questions = self.stats(row), [], []
        for column, cell in stats:
            try:
                phrases += [(each, column) for each in self._phrases(row, column, cell)]
            except Refusal as refusal:
                questions.append(self._question(row, column, refusal))
        values: dict[str, object] = {"name": name}
        # A phrase with an `unless` comes after those that it depends on.
        phrases.sort(key=lambda pair: pair[0].order if pair[0].unless else 0)
        for phrase, column in phrases:
            if not self._add(phrase, values):
                cause = (
                    f"{quoted(row.cell(column.place.column))} disagrees with the rest of its row"
                )
                questions.append(self._question(row, column, cause))
        yield from questions
        try:
            values["count"] = count_in(count)
        except Refusal as refusal:
            counts = self.columns.get("count")
            too_many = Question(row.place, row.where, f"its count {refusal}")
            yield self._question(row, counts, refusal) if counts else too_many
            return
        if not values["count"]:
            row.kind, row.reason = SKIP, "a count of 0"
        elif not questions:
            try:
                row.kind, row.entry = FIGURE, _entry(self._game, tuple(values.items()))
            except Refusal as refusal:
                yield Question(row.place._replace(thing="name"), row.where, str(refusal))

    def _phrases(self, row: Row, column: Column, cell: str) -> tuple[Phrase, ...]:
        if is_blank(cell):
            none = self._dash_is_none and NONE in options_of(self._hints.get(column.kind))
            return (Phrase({column.kind: NONE}),) if none else ()
        try:
            return read_cell(self._game, column.kind, column.title, cell)
        except Refusal:
            if column.kind == "type" and self.is_complete(row):  # it may be the player's own type
                return (Phrase({"type": cell}),)
            raise

    def _add(self, phrase: Phrase, values: dict[str, object]) -> bool:
        """Add a phrase's values to a figure's. Returns whether they agree with those."""
        of_type = self._game.types.get(str(values.get("type")), {})
        known = {key_of(field): value for field, value in of_type.items()} | values
        if any(known.get(key) in others for key, others in phrase.unless.items()):
            return True
        return all(values.setdefault(key, value) == value for key, value in phrase.values.items())

    def _question(self, row: Row, column: Column, cause: object) -> Question:
        """A question about a cell that cannot be read, which offers the values that it may have."""
        place = SheetPart("cell", *row.place[1:3], column.place.column)
        cell, options = row.cell(place.column), options_of(self._hints.get(column.kind))
        fields = fields_of(self._game.profile_type)
        spelled = fields[column.kind].metadata["spelled"] if options else ""
        words = (spelled.format(each) if type(each) is int else str(each) for each in options)
        texts = {title_of_key(text) if text[0].isalpha() else text: text for text in words}
        topic = f"{column.kind} {cell}"
        if isinstance(cause, RollOrBonus):
            texts = {f"A roll of {cell}+": f"{cell}+", f"A bonus of +{cell}": f"+{cell}"}
            topic = "roll"
        choices = {label: {place: texts[label]} for label in texts if len(texts) <= _MAX_CHOICES}
        return Question(place, row.where.at(column.where.trail[-1]), str(cause), "", choices, topic)


@lru_cache(1024)  # the window reads the whole sheet again after each correction
def _entry(game: Ruleset, pairs: tuple[tuple[str, object], ...]) -> Entry:
    values = dict(pairs)
    name = str(values.get("type", ""))
    own: Types | None = {name: {}} if name and name not in game.types else None
    return entry_from(game, values, Where(""), own)
