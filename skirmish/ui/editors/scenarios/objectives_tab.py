"""The tab that gives each side its objectives."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from pygame import FRect

from skirmish.engine.objectives import OBJECTIVES, Objective
from skirmish.geometry.points import Polyline
from skirmish.storage.formats.scenarios import MAX_TURNS
from skirmish.text import capitalized
from skirmish.ui.art.palette import GOLD, MUTED, PANEL, RAISED, bright, mix
from skirmish.ui.common.page import box, heading
from skirmish.ui.editors.editor import clean_name
from skirmish.ui.editors.scenarios import edits
from skirmish.ui.editors.scenarios.armies_tab import EDGE_NAMES
from skirmish.ui.editors.scenarios.outlines import OutlineLayer, OutlineTab
from skirmish.ui.editors.table.tab import EditTool
from skirmish.ui.toolkit.buttons import button, chooser, hover_color, segments, stepper
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.dialogs import Option, Picker
from skirmish.ui.toolkit.form import setting_row
from skirmish.ui.toolkit.layout import Column, inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

if TYPE_CHECKING:
    from skirmish.ui.editors.scenarios.editor import ScenarioEditor

_SLOT = 168


class _IdleTool(EditTool):
    title = "Ways to win"
    advice = "A side wins by any one of its objectives, or by defeating the enemy."


class ObjectivesTab(OutlineTab):
    def __init__(self, editor: "ScenarioEditor") -> None:
        self._editor, self._index = editor, 0
        ground = OutlineLayer(editor, self._outline, lambda at, run: self._change(run, points=at))
        super().__init__(ground, "the ground", _IdleTool())
        self._list = ScrollPane("Objectives")

    @property
    def _selected(self) -> Objective | None:
        objectives = self._editor.scenario.sides[self._editor.side].objectives
        self._index = max(0, min(self._index, len(objectives) - 1))
        return objectives[self._index] if objectives else None

    def draw_left(self, ui: Ui, column: Column) -> None:
        self.update_tool()
        scenario = self._editor.scenario
        with self._list.open(ui, box(ui, column.take(column.rest.height - 178)).rest, 6) as rows:
            for number, side in enumerate(scenario.sides):
                name = ("First side", "Second side")[number] if scenario.deck else side.army.name
                ui.text(rows.take(24, 4), name, 15, bright(scenario.colors[number]), "title")
                for index, objective in enumerate(side.objectives):
                    self._draw_row(ui, rows, number, index, objective)
                button(ui, rows.take(32, 16), "Add an objective", partial(self._ask_kind, number))

    def draw_right(self, ui: Ui, rect: FRect) -> None:
        rows, objective = box(ui, rect), self._selected
        if objective is None:
            heading(ui, rows, "Objectives")
            text = "Add one to give a side ground to hold, an edge to escape by, a figure to "
            ui.paragraph(rows.rest, f"{text}kill or protect, or a turn to last to.", 13, MUTED)
            return
        meaning, remove = objective.summary, partial(self._replace_selected, None)
        heading(ui, rows, objective.title)
        ui.paragraph(rows.take(ui.height_of(meaning, rows.width, 13)), meaning, 13, MUTED)
        button(ui, rows.take_last(34), "Remove the objective", remove, variant="danger")
        drawers = {
            "name": self._draw_name,
            "figure": self._draw_figure,
            "count": self._draw_count,
            "edge": self._draw_edge,
            "turn": self._draw_turn,
            "points": self._draw_ground,
        }
        for key, draw in drawers.items():
            if key in objective.keys:
                draw(ui, rows, objective)

    def _draw_row(self, ui: Ui, rows: Column, side: int, index: int, objective: Objective) -> None:
        text = capitalized(self._editor.scenario.describe(objective))
        on = (side, index) == (self._editor.side, self._index)
        row = rows.take(ui.height_of(text, rows.width - 20, 13) + 14)
        touch = ui.add(Control(text, ui.px(row), partial(self._select, side, index)))
        face, border = (mix(PANEL, GOLD, 0.13), GOLD) if on else (RAISED, None)
        ui.panel(row, hover_color(face, touch), border, 8)
        ui.paragraph(inset(row, 10, 7), text, 13)

    def _draw_name(self, ui: Ui, rows: Column, objective: Objective) -> None:
        def name(typed: str) -> None:
            self._change("ground's name", name=clean_name(typed))

        _, slot = setting_row(ui, rows, "Called", "", _SLOT)
        self._editor.field(ui, slot, "Ground's name", objective.name, name)

    def _draw_figure(self, ui: Ui, rows: Column, objective: Objective) -> None:
        def choose() -> None:
            counts = self._counts(objective).items()
            options = [Option(name or "Any", name, f"{n} in the army") for name, n in counts]
            self._editor.app.push(Picker("Which figure?", options, name, objective.figure))

        def name(figure: str | None) -> None:
            self._change(figure=figure, count=min(objective.count, self._counts(objective)[figure]))

        _, slot = setting_row(ui, rows, "Figure", "", _SLOT + 30)
        chooser(ui, slot, "Figure", objective.figure or "Any", choose)

    def _draw_count(self, ui: Ui, rows: Column, objective: Objective) -> None:
        def step(direction: int) -> Callback | None:
            count = objective.count + direction
            fits = 1 <= count <= self._counts(objective)[objective.figure]
            return partial(self._change, "count", count=count) if fits else None

        _, slot = setting_row(ui, rows, "How many", "", _SLOT)
        stepper(ui, slot, "How many", str(objective.count), step)

    def _draw_edge(self, ui: Ui, rows: Column, objective: Objective) -> None:
        ui.text(rows.take(22, 4), "By the edge to the")
        segments(
            ui, rows.take(36), "Way out", EDGE_NAMES, objective.edge, lambda e: self._change(edge=e)
        )

    def _draw_turn(self, ui: Ui, rows: Column, objective: Objective) -> None:
        limit = self._editor.scenario.turn_limit

        def step(direction: int) -> Callback | None:
            turn, least = (objective.turn or 0) + direction, int(objective.needs_turn and not limit)
            fits = least <= turn <= (limit or MAX_TURNS)
            return partial(self._change, "turn", turn=turn or None) if fits else None

        unset = "The last" if limit else objective.without_turn
        _, slot = setting_row(ui, rows, "Turn", "", _SLOT)
        stepper(ui, slot, "Turn", str(objective.turn or unset), step)

    def _draw_ground(self, ui: Ui, rows: Column, objective: Objective) -> None:
        self.draw_tools(ui, rows)
        enemy = 1 - self._editor.side
        shared = objective in self._editor.scenario.sides[enemy].objectives
        share = None if shared else partial(self._add, enemy, objective)
        button(ui, rows.take(32).move(0, 6), "The same for the enemy", share)

    def _counts(self, objective: Objective) -> dict[str | None, int]:
        scenario, side = self._editor.scenario, self._editor.side
        counts: dict[str | None, int] = {}
        if objective.keys[0] != "figure":  # the figure is optional
            armies = scenario.deck or [scenario.sides[side].army]
            counts[None] = min(army.size for army in armies)
        counts.update(edits.sure_figures(scenario, objective.subject_side(side)).items())
        return counts

    def _outline(self) -> Polyline:
        return self._selected.points if self._selected else ()

    def _select(self, side: int, index: int) -> None:
        self.tool.cancel()
        self._editor.draft.end_run()
        self._editor.side, self._index = side, index

    def _ask_kind(self, side: int) -> None:
        def add(kind: type[Objective]) -> None:
            self._add(side, edits.new_objective(self._editor.scenario, side, kind))

        options = [Option(kind.title, kind, kind.summary) for kind in OBJECTIVES.values()]
        self._editor.app.push(Picker("How can it win?", options, add))

    def _add(self, side: int, objective: Objective) -> None:
        scenario = self._editor.scenario
        index = len(scenario.sides[side].objectives)
        self._editor.draft.change(edits.with_objective(scenario, side, index, objective))
        self._select(side, index)

    def _change(self, run: Hashable = None, **values: Any) -> None:
        if self._selected:
            self._replace_selected(replace(self._selected, **values), run)

    def _replace_selected(self, objective: Objective | None, run: Hashable = None) -> None:
        editor = self._editor
        changed = edits.with_objective(editor.scenario, editor.side, self._index, objective)
        editor.draft.change(changed, run)
