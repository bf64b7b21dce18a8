"""The tab that gives each side its army, its edge and its way of setting up."""

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING, Any

from pygame import FRect

from skirmish.engine.scenario import Side
from skirmish.geometry.map import EDGES, Edge
from skirmish.geometry.points import Polyline
from skirmish.tabletop.armies import Army
from skirmish.ui.art.palette import MUTED, bright
from skirmish.ui.common.army_summaries import army_summary, draw_roster
from skirmish.ui.common.page import box
from skirmish.ui.editors.scenarios import edits
from skirmish.ui.editors.scenarios.outlines import OutlineLayer, OutlineTab
from skirmish.ui.editors.scenarios.placing import PlaceTool
from skirmish.ui.setup.pickers import choose_army
from skirmish.ui.toolkit.buttons import chooser, segments
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

if TYPE_CHECKING:
    from skirmish.ui.editors.scenarios.editor import ScenarioEditor

EDGE_NAMES: dict[Any, str] = {edge: edge.title() for edge in EDGES}
_WAYS = {"strip": "Its edge", "zone": "A zone", "places": "Fixed places"}
_WAY_TIPS = {
    "strip": "The player deploys in the strip along the side's edge",
    "zone": "The player deploys in ground that you mark",
    "places": "Each figure starts where you put it",
}


class ArmiesTab(OutlineTab):
    def __init__(self, editor: "ScenarioEditor") -> None:
        self._editor = editor
        zone = OutlineLayer(
            editor, lambda: () if self._side.places else self._side.zone, self._change_zone
        )
        super().__init__(zone, "the zone", PlaceTool(editor))
        self._roster = ScrollPane("Roster")

    @property
    def _side(self) -> Side:
        return self._editor.scenario.sides[self._editor.side]

    def draw_left(self, ui: Ui, column: Column) -> None:
        editor, side = self._editor, self._side
        way = "places" if side.places else "zone" if side.zone else "strip"
        self.update_tool()
        self.layer.color = bright(editor.scenario.colors[editor.side])
        rows = box(ui, column.take(258 + 76 * (way == "zone")))
        sides = {0: "First side", 1: "Second side"}
        segments(ui, rows.take(36), "Side", sides, editor.side, self._select_side)
        if editor.scenario.deck:
            ui.text(rows.take(40), "Its army is dealt at random.", 14, MUTED)
        else:
            choose = partial(choose_army, editor.app, editor.plan, editor.side, self.set_army)
            chooser(ui, rows.take(40), "Army", side.army.name, choose)
        ui.text(rows.take(22, 4), "It comes from the", 13, MUTED)
        segments(ui, rows.take(36), "Edge", EDGE_NAMES, side.edge, self._change_edge)
        ui.text(rows.take(22, 4), "It sets up in", 13, MUTED)
        segments(ui, rows.take(36), "Set-up", _WAYS, way, partial(self._set_up, way), _WAY_TIPS)
        if way == "zone":
            self.draw_tools(ui, rows)

    def draw_right(self, ui: Ui, rect: FRect) -> None:
        editor, column = self._editor, box(ui, rect)
        plan, color = editor.plan, bright(editor.scenario.colors[editor.side])
        if plan.deck:
            ui.text(column.take(26), "Dealt from", 18, color, "title")
        else:
            ui.text(column.take(26, 0), self._side.army.name, 18, color, "title")
            ui.text(
                column.take(20), army_summary(plan.game, self._side.army, plan.prices), 13, MUTED
            )
        with self._roster.open(ui, column.rest) as rows:
            for army in plan.deck:
                ui.text(rows.take(22), army.name)
            if plan.deck:
                return
            draw_roster(ui, rows, plan, editor.side)

    def set_army(self, army: Army) -> None:
        editor = self._editor
        chosen = edits.with_deck(editor.scenario, ())
        editor.change_and_prune(edits.with_army(chosen, editor.side, army))
        self._roster.offset = 0

    def _select_side(self, side: int) -> None:
        self.tool.cancel()
        self._editor.side, self._roster.offset = side, 0

    def _change(self, run: Hashable = None, **values: Any) -> None:
        editor = self._editor
        editor.draft.change(editor.scenario.with_side(editor.side, **values), run)

    def _change_edge(self, edge: Edge) -> None:
        editor = self._editor
        editor.draft.change(edits.with_edge(editor.scenario, editor.side, edge))

    def _change_zone(self, outline: Polyline, run: Hashable) -> None:
        self._change(run, zone=outline)

    def _set_up(self, before: str, way: str) -> None:
        editor = self._editor
        if way == before:
            return
        if way == "places":
            self._change(places=edits.first_places(editor.scenario, editor.side), zone=())
        elif way == "zone":
            self._change(places=(), zone=edits.first_zone(editor.scenario, editor.side))
        else:
            self._change(places=(), zone=())
