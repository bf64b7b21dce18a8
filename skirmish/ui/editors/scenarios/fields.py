"""The rows of the forms and lists with which the scenario editor changes one part at a time."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from skirmish.errors import Refusal
from skirmish.ui.art.palette import GOLD, MUTED, PANEL, RAISED, mix
from skirmish.ui.editors.editor import clean_name
from skirmish.ui.toolkit.buttons import chooser, hover_color, stepper, toggle
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.dialogs import Option, Picker
from skirmish.ui.toolkit.form import setting_row
from skirmish.ui.toolkit.layout import Column, inset
from skirmish.ui.toolkit.ui import Ui

if TYPE_CHECKING:
    from skirmish.ui.editors.scenarios.editor import ScenarioEditor

_SLOT, _STEPPER = 164, 140


class Change(Protocol):
    def __call__(self, run: str | None = None, **values: Any) -> None:
        """Give some fields of a part new values. `run` is as for `Draft.change`."""


class Fields:
    """Draws rows for the fields of a part of a scenario, such as a prize. A `key` names a field."""

    def __init__(
        self, editor: "ScenarioEditor", ui: Ui, rows: Column, part: object, change: Change
    ) -> None:
        self.editor, self.ui, self.rows, self.change = editor, ui, rows, change
        self._part = part

    def name(self, label: str, rename: Callable[[str], object]) -> None:
        """Draw the field for the part's name, which may not be empty."""

        def typed(text: str) -> None:
            if not (name := clean_name(text)):
                raise Refusal("It needs a name")
            rename(name)

        _, slot = setting_row(self.ui, self.rows, "Called", "", _SLOT)
        self.editor.field(self.ui, slot, label, self._value("name"), typed)

    def choice(
        self,
        title: str,
        key: str,
        choices: Mapping[Any, str],
        choose: Callable[[Any], object] | None = None,
    ) -> None:
        """Draw a button that lists some values. `choose` is for a change that needs more done."""
        value = self._value(key)

        def ask() -> None:
            options = [Option(words, each) for each, words in choices.items()]
            then = choose or (lambda chosen: self.change(**{key: chosen}))
            self.editor.app.push(Picker(title, options, then, value))

        _, slot = setting_row(self.ui, self.rows, title, "", _SLOT)
        chooser(self.ui, slot, title, choices.get(value, str(value)), ask)

    def side(self, title: str, choose: Callable[[int | None], object] | None = None) -> None:
        names = dict(enumerate(side_names(self.editor)))
        self.choice(title, "side", {None: "Either side", **names}, choose)

    def number(
        self, title: str, key: str, values: range, unset: str = "", spelled: str = "{}"
    ) -> None:
        """Draw a stepper. With a word for it, `unset`, None comes before the first value."""
        put = partial(self._put, key)
        self.stepper(title, self._value(key), values, put, unset, spelled)

    def stepper(
        self,
        title: str,
        value: int | None,
        values: range,
        put: Callable[[Any], object],
        unset: str = "",
        spelled: str = "{}",
    ) -> None:
        """Draw a stepper for a number that is not simply a field of the part."""

        def step(direction: int) -> Callback | None:
            stepped = (values.start - 1 if value is None else value) + direction
            if unset and stepped == values.start - 1:
                return partial(put, None)
            return partial(put, stepped) if stepped in values else None

        _, slot = setting_row(self.ui, self.rows, title, "", _STEPPER)
        stepper(self.ui, slot, title, unset if value is None else spelled.format(value), step)

    def switch(self, title: str, on: bool, change: Callable[[bool], object]) -> None:
        row, _ = setting_row(self.ui, self.rows, title, "", 42)
        toggle(self.ui, row, title, on, change)

    def note(self, text: str) -> None:
        self.ui.paragraph_in(self.rows, text, 13, MUTED)

    def _value(self, key: str) -> Any:
        return getattr(self._part, key)

    def _put(self, key: str, value: int | None) -> None:
        self.change(key, **{key: value})


def side_names(editor: "ScenarioEditor") -> tuple[str, ...]:
    return ("First side", "Second side") if editor.scenario.deck else editor.scenario.army_names


def draw_list_row(ui: Ui, rows: Column, text: str, select: Callback, *, on: bool) -> None:
    """Draw a row of the list at the left, which a click selects."""
    row = rows.take(ui.height_of(text, rows.width - 20, 13) + 14)
    state = ui.add(Control(text, ui.px(row), select))
    face, border = (mix(PANEL, GOLD, 0.13), GOLD) if on else (RAISED, None)
    ui.panel(row, hover_color(face, state), border, 8)
    ui.paragraph(inset(row, 10, 7), text, 13)
