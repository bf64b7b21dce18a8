"""The tab for the terms of a battle: its briefing, turn limit, points, weather and options."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from pygame import FRect

from skirmish.engine.weather import Weather
from skirmish.errors import Refusal
from skirmish.storage.formats.objectives import MAX_SCORE
from skirmish.storage.formats.scenarios import MAX_POINTS, MAX_POOL, MAX_TURNS
from skirmish.text import capitalized
from skirmish.ui.common.page import box, heading
from skirmish.ui.editors.scenarios import edits
from skirmish.ui.editors.scenarios.fields import Fields, side_names
from skirmish.ui.editors.scenarios.weather_rows import draw_weather_buttons
from skirmish.ui.editors.table.tab import EditTool, Tab
from skirmish.ui.setup.pickers import price_chooser
from skirmish.ui.toolkit.buttons import stepper, toggle
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.form import form, setting_row
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.text_area import TextArea
from skirmish.ui.toolkit.ui import Ui

if TYPE_CHECKING:
    from skirmish.ui.editors.scenarios.editor import ScenarioEditor


class TermsTab(Tab):
    left_width = 470

    def __init__(self, editor: "ScenarioEditor") -> None:
        self._editor, self.tool = editor, EditTool()
        self._pane = ScrollPane("Terms")
        self._briefing = TextArea(
            "Briefing",
            hint="What is at stake? Players read this before they begin.",
            change=lambda text: self._change("briefing", briefing=text.strip()),
            commands=editor.handle_shortcut,
        )

    def draw_left(self, ui: Ui, column: Column) -> None:
        editor, scenario = self._editor, self._editor.scenario
        with self._pane.open(ui, box(ui, column.take(column.rest.height)).rest, 6) as rows:
            _, slot = setting_row(
                ui,
                rows,
                "Turn limit",
                "Then the score decides"
                if scenario.is_scored
                else "Then a draw, unless an objective decides",
                132,
            )
            stepper(ui, slot, "Turn limit", str(scenario.turn_limit or "None"), self._step_limit)
            if editor.game.prices:
                _, slot = setting_row(ui, rows, "Points", "What each army may cost", 132)
                editor.field(ui, slot, "Points", str(scenario.points), self._type_points)
                _, slot = setting_row(ui, rows, "Prices", "", 220)
                price_chooser(ui, slot, editor.app, editor.plan, lambda p: self._change(prices=p))
            row, _ = setting_row(ui, rows, "Deal the armies", "Each side gets one at random", 42)
            toggle(ui, row, "Deal the armies", bool(scenario.deck), self._deal)
            rows.take(2)
            if scenario.is_scored:
                self._draw_scores(ui, rows)
            if editor.game.weather:
                self._draw_weather(ui, rows)
            heading(ui, rows, "Options")
            form(ui, rows, scenario.options, lambda options: self._change(options=options))

    def _draw_scores(self, ui: Ui, rows: Column) -> None:
        editor, scores = self._editor, range(MAX_SCORE + 1)
        heading(ui, rows, "Victory points")
        fields = Fields(editor, ui, rows, editor.scenario, self._change)
        fields.number("Score that wins", "score_to_win", scores[1:], "None")
        for number, name in enumerate(side_names(editor)):
            score, put = editor.scenario.sides[number].score, partial(self._set_score, number)
            fields.stepper(f"Head start of {name}", score, scores, put)

    def _set_score(self, side: int, score: int) -> None:
        self._editor.draft.change(self._editor.scenario.with_side(side, score=score), "score")

    def _draw_weather(self, ui: Ui, rows: Column) -> None:
        game, weather = self._editor.game, self._editor.scenario.weather
        heading(ui, rows, "Weather")
        draw_weather_buttons(ui, rows, game, weather, lambda new: self._change(weather=new))
        for each in weather:
            ui.text(rows.take(22), capitalized(each.title), style="bold")
            form(ui, rows, each, self._replace_weather)
        rows.take(2)

    def _replace_weather(self, new: Weather) -> None:
        weather = (new if each.kind == new.kind else each for each in self._editor.scenario.weather)
        self._change(weather=tuple(weather))

    def draw_right(self, ui: Ui, rect: FRect) -> None:
        briefing = self._editor.scenario.briefing
        if self._briefing.text.strip() != briefing:
            self._briefing.set(briefing)
        self._briefing.draw(ui, box(ui, rect, "Briefing").rest)

    def _change(self, run: Hashable = None, **values: Any) -> None:
        self._editor.draft.change(replace(self._editor.scenario, **values), run)

    def _step_limit(self, direction: int) -> Callback | None:
        """The step of the turn limit. A step below 1, or a turn in use, removes the limit."""
        scenario = self._editor.scenario
        turns = [each.turn for side in scenario.sides for each in side.objectives if each.turn]
        usual = max(turns, default=edits.USUAL_TURNS)
        turns += [each.turn for side in scenario.sides for each in side.reserves if each.turn]
        turns += [each.turn for each in scenario.events if each.turn]
        if scenario.turn_limit is None:
            first = max([*turns, usual])
            return partial(self._set_limit, first) if direction > 0 else None
        limit = scenario.turn_limit + direction
        if limit > MAX_TURNS:
            return None
        return partial(self._set_limit, limit if limit >= max(turns, default=1) else None)

    def _set_limit(self, limit: int | None) -> None:
        editor = self._editor
        editor.draft.change(edits.with_turn_limit(editor.scenario, limit), "turn limit")

    def _type_points(self, typed: str) -> None:
        typed = typed.strip()
        if not (typed.isdecimal() and 1 <= int(typed) <= MAX_POINTS):
            raise Refusal(f"The points should be a whole number from 1 to {MAX_POINTS:,}")
        self._change("points", points=int(typed))

    def _deal(self, on: bool) -> None:
        deck = self._editor.plan.full_deck()[:MAX_POOL] if on else ()
        self._editor.change_and_prune(edits.with_deck(self._editor.scenario, deck))
