"""The tab that gives each side its objectives."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from pygame import FRect

from skirmish.engine.objectives import OBJECTIVES, Carry, Kill, Objective
from skirmish.engine.scenario import Scenario
from skirmish.geometry.map import OPPOSITE
from skirmish.geometry.points import Polyline
from skirmish.storage.formats.objectives import MAX_SCORE
from skirmish.storage.formats.scenarios import MAX_TURNS
from skirmish.text import capitalized
from skirmish.ui.art.palette import MUTED, bright
from skirmish.ui.common.page import box, heading
from skirmish.ui.editors.editor import clean_name
from skirmish.ui.editors.scenarios import edits
from skirmish.ui.editors.scenarios.armies_tab import EDGE_NAMES
from skirmish.ui.editors.scenarios.fields import Fields, draw_list_row, side_names
from skirmish.ui.editors.scenarios.outlines import OutlineLayer, OutlineTab
from skirmish.ui.editors.table.tab import EditTool
from skirmish.ui.toolkit.buttons import button, chooser, segments, stepper
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Option, Picker
from skirmish.ui.toolkit.form import setting_row
from skirmish.ui.toolkit.layout import Column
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
        self._list, self._form = ScrollPane("Objectives"), ScrollPane("Objective's form")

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
                name = side_names(self._editor)[number]
                ui.text(rows.take(24, 4), name, 15, bright(scenario.colors[number]), "title")
                for index, objective in enumerate(side.objectives):
                    text = capitalized(scenario.describe(objective))
                    on = (number, index) == (self._editor.side, self._index)
                    draw_list_row(ui, rows, text, partial(self._select, number, index), on=on)
                button(ui, rows.take(32, 16), "Add an objective", partial(self._ask_kind, number))

    def draw_right(self, ui: Ui, rect: FRect) -> None:
        rows, objective = box(ui, rect), self._selected
        if objective is None:
            heading(ui, rows, "Objectives")
            text = "Add one to give a side ground to hold, an edge to escape by, a figure to "
            ui.paragraph(
                rows.rest,
                f"{text}kill or protect, a prize to carry, or a turn to last to.",
                13,
                MUTED,
            )
            return
        meaning, remove = objective.summary, partial(self._replace_selected, None)
        heading(ui, rows, objective.title)
        ui.paragraph_in(rows, meaning, 13, MUTED)
        button(ui, rows.take_last(34), "Remove the objective", remove, variant="danger")
        drawers = {
            "prize": self._draw_prize,
            "name": self._draw_name,
            "figure": self._draw_figure,
            "count": self._draw_count,
            "edge": self._draw_edge,
            "turn": self._draw_turn,
            "points": self._draw_ground,
        }
        unused = {"count"} if objective.score else set()
        unused |= {"edge"} if objective.points else {"name", "points"}
        with self._form.open(ui, rows.rest, 6) as form:
            fields = Fields(self._editor, ui, form, objective, self._change)
            scores = range(1, MAX_SCORE + 1)
            fields.stepper("Victory points", objective.score or None, scores, self._score, "Wins")
            for key, draw in drawers.items():
                if key in objective.keys and key not in unused:
                    draw(ui, form, objective)
            if objective.points or objective.prize:
                self._draw_sharing(ui, form, objective)

    def _draw_prize(self, ui: Ui, rows: Column, objective: Objective) -> None:
        editor, fields = self._editor, Fields(self._editor, ui, rows, objective, self._change)
        names = {name: name for name in self._prize_counts()}
        fields.choice("Prize", "prize", names, lambda name: self._change(prize=name, count=1))

        def deliver_to_area(on: bool) -> None:
            edge = None if on else editor.scenario.sides[editor.side].edge
            self._change(edge=edge, points=edits.middle_ground(editor.map) * on, name="")

        if isinstance(objective, Carry):
            fields.switch("Into an area", bool(objective.points), deliver_to_area)

    def _prize_counts(self) -> Counter[str]:
        """How many prizes of each name the side may pick up."""
        prizes, side = self._editor.scenario.prizes, self._editor.side
        return Counter(each.name for each in prizes if each.side in (None, side))

    def _score(self, score: int | None) -> None:
        """Set the selected objective's victory points, and the fields that depend on them."""
        scenario, side = self._editor.scenario, self._editor.side
        if not self._selected:
            return
        objective = replace(self._selected, score=score or 0, count=1)
        if objective.must_have_turn and not scenario.due_turn(objective):
            objective = replace(objective, turn=edits.USUAL_TURNS)
        if isinstance(objective, Kill) and not (score or objective.figure):
            objective = edits.new_objective(scenario, side, Kill)
        self._replace_selected(objective, "score")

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
            prizes = self._prize_counts()[objective.prize or ""]
            fits = 1 <= count <= (prizes or self._counts(objective)[objective.figure])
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
            turn, least = (
                (objective.turn or 0) + direction,
                int(objective.must_have_turn and not limit),
            )
            fits = least <= turn <= (limit or MAX_TURNS)
            return partial(self._change, "turn", turn=turn or None) if fits else None

        unset = "The last" if limit else objective.without_turn
        unset = "Every" if objective.score and objective.scores_each_turn else unset
        _, slot = setting_row(ui, rows, "Turn", "", _SLOT)
        stepper(ui, slot, "Turn", str(objective.turn or unset), step)

    def _draw_ground(self, ui: Ui, rows: Column, objective: Objective) -> None:
        self.draw_tools(ui, rows)

    def _draw_sharing(self, ui: Ui, rows: Column, objective: Objective) -> None:
        enemy = 1 - self._editor.side
        side = self._editor.scenario.sides[enemy]
        if objective.edge:
            objective = replace(objective, edge=OPPOSITE[objective.edge])
        shared = objective in side.objectives
        share = None if shared else partial(self._add, enemy, objective)
        button(ui, rows.take(32), "The same for the enemy", share)

    def _counts(self, objective: Objective) -> dict[str | None, int]:
        scenario, side = self._editor.scenario, self._editor.side
        counts: dict[str | None, int] = {}
        if objective.keys[0] != "figure" or (objective.score and isinstance(objective, Kill)):
            armies = scenario.deck or [scenario.sides[objective.subject_side(side)].army]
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
            scenario = self._editor.scenario
            if "prize" in kind.keys and not scenario.prizes:
                scenario = replace(scenario, prizes=(edits.new_prize(scenario),))
                self._editor.app.toast("A prize now lies on the table. Change it under Extras.")
            self._add(side, edits.new_objective(scenario, side, kind), scenario)

        options = [Option(kind.title, kind, kind.summary) for kind in OBJECTIVES.values()]
        self._editor.app.push(Picker("How can it win?", options, add))

    def _add(self, side: int, objective: Objective, scenario: Scenario | None = None) -> None:
        scenario = scenario or self._editor.scenario
        index = len(scenario.sides[side].objectives)
        added = edits.with_objective(scenario, side, index, objective)
        self._editor.change_and_prune(added, removes=True)
        self._select(side, index)

    def _change(self, run: Hashable = None, **values: Any) -> None:
        if self._selected:
            self._replace_selected(replace(self._selected, **values), run)

    def _replace_selected(self, objective: Objective | None, run: Hashable = None) -> None:
        editor = self._editor
        changed = edits.with_objective(editor.scenario, editor.side, self._index, objective)
        editor.change_and_prune(changed, run, removes=True)
