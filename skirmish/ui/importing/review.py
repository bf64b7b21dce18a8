"""The screen on which a player checks and corrects an imported army. It knows no file format."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

import pygame
from pygame import Event, FRect

from skirmish.engine.ruleset import Ruleset
from skirmish.errors import Refusal
from skirmish.games import ruleset_named
from skirmish.storage.keys import fields_of
from skirmish.storage.lengths import base_text
from skirmish.storage.spreadsheets.free_entries import base_in
from skirmish.storage.spreadsheets.interpretation import (
    FIGURE,
    GAME,
    SKIP,
    TAB,
    TITLES,
    Clarifications,
    Column,
    Interpretation,
    Question,
    Row,
    SheetPart,
)
from skirmish.system import key_names
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile
from skirmish.text import capitalized, counted, title_of_key
from skirmish.ui.art.palette import GOLD, GOOD, MUTED, PANEL, mix
from skirmish.ui.common.army_summaries import army_summary
from skirmish.ui.common.own_armies import house_prices
from skirmish.ui.common.page import Page
from skirmish.ui.importing.sheet_view import Corrections, SheetView
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit import layout
from skirmish.ui.toolkit.buttons import button, segments, stepper, toggle
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import ConfirmDialog, Menu, Option, Picker, TextDialog
from skirmish.ui.toolkit.layout import across, inset
from skirmish.ui.toolkit.ui import Ui

_ROWS = {FIGURE: "A figure", TITLES: "Column titles", SKIP: "Leave it out"}
_TABS = {TAB: "Read this tab", SKIP: "Leave it out"}


class Reader(Protocol):
    """A file that can be read again and again, with more of the player's answers."""

    is_roster: bool  # whether its game and its columns are fixed

    def read(self, clarified: Clarifications) -> Interpretation: ...


class ImportReview(Page):
    def __init__(
        self,
        name: str,
        load: Callable[[], Reader],
        games: Sequence[Ruleset],
        then: Callable[[Army], object],
    ) -> None:
        """`load` reads the file from the disk. `then` gets the army that the player keeps."""
        self._name, self._load, self._games, self._then = name, load, games, then
        self._table = SheetView(
            Corrections(
                self._ask_row, self._ask_column, self._ask_cell, self._set_count, self._ask_base
            )
        )
        self._for_all = False  # whether an answer also applies to the others on its topic
        self._next_files: list[Path] = []  # dropped with this one, or since
        self._start()

    @property
    def _game(self) -> Ruleset:
        return ruleset_named(self.reading.army.rules)

    def draw(self, ui: Ui) -> None:
        body, tools = self.frame(ui, "Check the army", 760)
        games, again, undo = across(tools, None, 110, 80, gap=10)
        if self._games[1:] and not self._reader.is_roster:
            titles = {game.name: game.title for game in self._games}
            segments(ui, games, "Game", titles, self._game.name, partial(self._set, GAME))
        tip = "Read the file again, after you have changed it"
        button(ui, again, "Read again", partial(self._unless_corrected, self._start), tip=tip)
        tip = key_names("Ctrl + Z")
        button(ui, undo, "Undo", self._undo if self._history[1:] else None, tip=tip)
        column = layout.Column(body, 12)
        message, keep = across(column.take_last(112), None, 250, gap=12)
        if questions := self.reading.questions:
            self._draw_question(ui, message, questions[self._number])
            note = f"{counted(len(questions), 'question')} first"
            button(ui, keep, "Keep this army", None, note=note)
        else:
            self._draw_summary(ui, message)
            button(ui, keep, "Keep this army", self._keep, variant="primary", autofocus=True)
        prices = house_prices(self.app.settings, self._game)
        size = army_summary(self._game, self.reading.army, prices) + " so far" * bool(questions)
        self._table.draw(ui, column.rest, self._name, size, prices)

    def handle(self, event: Event) -> bool:
        shortcut = event.type == pygame.KEYDOWN and keyboard.is_command(event.mod)
        if undo := shortcut and event.key == pygame.K_z:
            self._undo()
        return undo

    def dropped(self, path: Path) -> bool:
        self._next_files.append(path)
        self.app.toast(f"{path.name} comes next")
        return True

    def back(self) -> None:
        self._unless_corrected(self.app.pop)

    def _draw_question(self, ui: Ui, rect: FRect, question: Question) -> None:
        ui.panel(rect, mix(PANEL, GOLD, 0.07), GOLD)
        lines, questions = layout.Column(inset(rect, 16, 12), 6), self.reading.questions
        answers = lines.take_last(36)
        words, which = across(lines.rest, None, 150, gap=12)
        where = capitalized(", ".join(question.where.trail))
        text = f"{where}: {question.text}" if where else capitalized(question.text)
        ui.paragraph(words, text + "." * (not text.endswith("?")), 15)
        if questions[1:]:
            shown = f"{self._number + 1} of {len(questions)}"
            stepper(ui, which.move_to(height=32), "Question", shown, self._step)
        if others := len(self._alike(question)) - 1:
            answers, switch = across(answers, None, 230)
            ui.text(
                switch.move(-52, 0), f"Also for {others} more like it", 13, MUTED, align="right"
            )
            toggle(ui, switch, "For all", self._for_all, partial(setattr, self, "_for_all"))
        buttons = self._answer_buttons(question)
        widths = [max(64, ui.width_of(label) + 28) for label, _ in buttons]
        scale = min(1, (answers.width - 8 * len(buttons)) / max(1, sum(widths)))
        slots = across(answers, *(width * scale for width in widths))
        for slot, (label, action) in zip(slots, buttons, strict=True):
            button(ui, slot, label, action, autofocus=True)

    def _draw_summary(self, ui: Ui, rect: FRect) -> None:
        ui.panel(rect)
        lines = layout.Column(inset(rect, 16, 12), 2)
        ui.text(lines.take(26), "There are no open questions", 16, GOOD, "bold")
        left_out = list(self.reading.left_out())
        named = [f"{place}: {reason}" if not left_out[4:] else place for place, reason in left_out]
        hint = "Click a cell or an arrow to correct it. Your file is not changed."
        ui.text(lines.take_last(20), hint, 13, MUTED)
        words = (
            f"{len(named)} left out: {'; '.join(named[:30])}." if named else "Nothing is left out."
        )
        remarks = (f"{remark}." for remark in self.reading.remarks)
        ui.paragraph(lines.rest, " ".join((*remarks, words)), 13)

    def _answer_buttons(self, question: Question) -> list[tuple[str, Callback]]:
        """The label and action of each button under a question."""
        buttons: list[tuple[str, Callback]] = [
            (label, partial(self._choose, question, number))
            for number, label in enumerate(question.choices)
        ]
        place = question.place
        rows = (row for row in self.reading.rows if row.place.thing == "row")
        row = next((row for row in rows if row.place[1:3] == place[1:3]), None)
        if place.thing == "column":
            columns = (each for row in self.reading.rows for each in row.columns)
            column = next(each for each in columns if each.place == place)
            buttons.append(("Something else…", partial(self._ask_column, column)))
        elif row and place.thing == "cell":
            buttons.append(("Type it…", partial(self._ask_cell, row, place.column)))
        elif row and place.thing == "name":
            buttons.append(("Type a name…", partial(self._ask_name, place)))
        elif row and place.thing == "row":
            count = place._replace(thing="count")
            buttons.append(("Type a count…", partial(self._ask_count, count)))
        return buttons

    def _alike(self, question: Question) -> list[Question]:
        topic = question.topic if question.choices else ""
        return [q for q in self.reading.questions if q is question or (topic and q.topic == topic)]

    def _step(self, way: int) -> Callback | None:
        number = self._number + way
        return partial(self._go_to, number) if 0 <= number < len(self.reading.questions) else None

    def _go_to(self, number: int) -> None:
        questions = self.reading.questions
        self._number, self._for_all = max(0, min(number, len(questions) - 1)), False
        self._table.show(self.reading, questions[self._number].place if questions else None)

    def _start(self) -> None:
        reader = self._load()
        self._reader, self.reading = reader, reader.read({})
        self._table.has_fixed_columns = reader.is_roster
        self._history: list[Clarifications] = [{}]
        self._go_to(0)

    def _show(self, answers: Clarifications) -> None:
        """Read the file with these answers. The table scrolls only to a new question."""
        asked = [question.place for question in self.reading.questions[self._number :][:1]]
        self.reading = self._reader.read(answers)
        if asked and asked == [each.place for each in self.reading.questions[self._number :][:1]]:
            self._table.show(self.reading)
        else:
            self._go_to(self._number)
            self.app.ui.controls.focus = None if asked else self.app.ui.controls.focus

    def _answer(self, new: Clarifications) -> None:
        answers = {**self._history[-1], **new}
        self._show(answers)
        self._history.append(answers)

    def _undo(self) -> None:
        if self._history[1:]:
            self._history.pop()
            self._show(self._history[-1])

    def _choose(self, question: Question, number: int) -> None:
        questions = self._alike(question) if self._for_all else [question]
        chosen = (list(each.choices.values())[number] for each in questions)
        self._answer({place: text for answers in chosen for place, text in answers.items()})

    def _set(self, place: SheetPart, text: str) -> None:
        self._answer({place: text})

    def _set_count(self, row: Row, count: int) -> None:
        name = row.entry.profile.name if row.entry else ""  # without any count that it held
        place = row.place._replace
        self._answer({place(thing="count"): str(count), place(thing="name"): name})

    def _ask_row(self, row: Row) -> None:
        kinds = _TABS if row.place.thing == "tab" else _ROWS
        entries = [(words, partial(self._set, row.place, kind)) for kind, words in kinds.items()]
        self.app.push(Menu(f"What is {row.where.trail[-1]}?", entries))

    def _ask_column(self, column: Column) -> None:
        fields = fields_of(self._game.profile_type)
        about = {key: field.metadata.get("description", "") for key, field in fields.items()}
        options = [Option("Leave it out", SKIP, "It is only for your own use")]
        options += [Option(title_of_key(key), key, about.get(key, "")) for key in self.reading.keys]
        title = f"What is {column.where.trail[-1]}?"
        self.app.push(Picker(title, options, partial(self._set, column.place), column.kind))

    def _ask_cell(self, row: Row, number: int) -> None:
        def correct(text: str) -> None:
            # An earlier correction of the row's name or count would hide this one.
            keys = [each.kind for each in row.columns if each.place.column == number]
            places = (row.place._replace(thing=thing) for thing in ("name", "count"))
            hiding = {place: "" for place in places if place.thing in keys}
            self._answer(hiding | {SheetPart("cell", *row.place[1:3], number): text})

        self.app.push(
            TextDialog(f"Correct {row.where.trail[-1]}", row.cell(number), "Use", correct)
        )

    def _ask_base(self, profile: Profile) -> None:
        def correct(text: str) -> None:
            base_in(text)  # raises a `Refusal` if it is no base
            rows = (
                r for r in self.reading.rows if r.entry and r.entry.profile.name == profile.name
            )
            self._answer({each.place._replace(thing="base"): text for each in rows})

        title = "Its base, such as 32mm, 75x42mm or 25mm square"
        self.app.push(TextDialog(title, base_text(profile.make_base()), "Use", correct))

    def _ask_name(self, place: SheetPart) -> None:
        self.app.push(TextDialog("Name the figure", "", "Use", partial(self._set, place)))

    def _ask_count(self, place: SheetPart) -> None:
        def correct(text: str) -> None:
            if not text.isdecimal():
                raise Refusal("A count is a whole number")
            self._set(place, text)

        self.app.push(TextDialog("How many?", "1", "Use", correct))

    def _unless_corrected(self, action: Callback) -> None:
        """Do something that would lose the player's corrections, after asking if there are any."""
        if self._history[1:]:
            text = f"Your {counted(len(self._history) - 1, 'correction')} will be lost."
            self.app.push(
                ConfirmDialog(
                    "Discard your corrections?", text, "Discard", action, variant="danger"
                )
            )
        else:
            action()

    def _keep(self) -> None:
        self.app.pop()
        self._then(self.reading.army)
        for path in self._next_files:
            self.app.drop(path)
