"""The scenario editor: a map editor with three more desks."""

from collections.abc import Hashable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import zone_of
from skirmish.geometry import points
from skirmish.geometry.area_edits import center_of
from skirmish.geometry.map import OUTWARD, Area, Edge, Map
from skirmish.geometry.points import ahead, between
from skirmish.storage import catalog
from skirmish.storage.files.finding import kind_of
from skirmish.tabletop.figures import Figure
from skirmish.ui import navigation
from skirmish.ui.art import tokens
from skirmish.ui.art.palette import BAD, GOLD, SIDES, Color
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tints import Tint, ground_within
from skirmish.ui.common.page import against
from skirmish.ui.common.plan import Plan
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.maps.tab import PANEL_WIDTH, Tab
from skirmish.ui.editors.maps.table_editor import TableEditor
from skirmish.ui.editors.maps.terrain_desk import TerrainDesk
from skirmish.ui.editors.maps.tools.selecting import Selector
from skirmish.ui.editors.scenarios import changes
from skirmish.ui.editors.scenarios.armies_desk import ArmiesDesk
from skirmish.ui.editors.scenarios.marks import Mark
from skirmish.ui.editors.scenarios.objectives_desk import ObjectivesDesk
from skirmish.ui.editors.scenarios.terms_desk import TermsDesk
from skirmish.ui.importing.reading import read_army, try_to_read
from skirmish.ui.setup.fairness import FairnessPanel
from skirmish.ui.setup.pickers import choose_map
from skirmish.ui.toolkit.buttons import button, segments
from skirmish.ui.toolkit.layout import Column, inset
from skirmish.ui.toolkit.ui import Ui


class ScenarioEditor(TableEditor[Scenario]):
    plan: Plan  # of `as_set_up`: its opening position, or why it has none

    def __init__(self, draft: Draft[Scenario]) -> None:
        super().__init__(draft)
        self.side = 0  # the one that is being worked on
        self._terrain, self._armies = TerrainDesk(self, self._choose_map), ArmiesDesk(self)
        self._desks: dict[Tab, str] = {
            self._terrain: "Terrain",
            self._armies: "Armies",
            ObjectivesDesk(self): "Objectives",
            TermsDesk(self): "Terms",
        }
        self.desk = self._armies if self.table.areas else self._terrain
        self._figures: Sequence[Figure[Any]] = ()
        self._fairness = FairnessPanel()
        self._planned: Scenario | None = None

    @property
    def scenario(self) -> Scenario:
        return self.draft.value

    @property
    def table(self) -> Map:
        return self.scenario.map

    def lay(self, table: Map, run: Hashable = None) -> None:
        self.reshape(changes.with_map(self.scenario, table), run)

    def lay_picture(self, path: Path) -> None:
        self._sit_at(self._terrain)
        self._terrain.table_panel.lay_picture(path)

    def reshape(self, scenario: Scenario, run: Hashable = None) -> None:
        """Make a change that other parts may not survive, and say which have not."""
        scenario = changes.pruned(scenario)
        if lost := changes.losses(self.scenario, scenario):
            self.app.toast(f"No longer possible: {', '.join(lost)}. Undo brings it all back.")
        self.draft.change(scenario, run)

    def dropped(self, path: Path) -> bool:
        if super().dropped(path):
            return True
        kind = kind_of(path)
        if kind == "armies":
            enlist = partial(read_army, self.app, path, [self.game], self._armies.enlist)
            try_to_read(self.app, path, enlist)
            self._sit_at(self._armies)
        elif kind == "maps":
            try_to_read(self.app, path, lambda: self.lay(catalog.load_map(path, self.game)))
        return kind in ("armies", "maps")

    def draw(self, ui: Ui) -> None:
        bare = changes.as_set_up(self.scenario)
        if bare != self._planned:
            self._planned, self.plan = bare, self._plan_of(bare)
            self._figures = self.plan.figures or changes.placed_figures(bare)
        super().draw(ui)

    def draw_frame(self, ui: Ui, left: Column, right: Column) -> None:
        tabs = left.take(38).move_to(width=PANEL_WIDTH)
        segments(ui, tabs, "Desk", self._desks, self.desk, self._sit_at)
        refusal, opponent = self.plan.refusal, self.plan.players[1]
        button(
            ui,
            right.take_last(56),
            "Play",
            None if refusal else self._play,
            variant="primary",
            note=against(opponent),
        )
        if refusal:
            note = right.take_last(ui.height_of(f"{refusal}.", right.width - 28, 13) + 20)
            ui.panel(note, border=BAD)
            ui.paragraph(inset(note, 14, 10), f"{refusal}.", 13, BAD)
        if refusal or self.desk is self._terrain:  # whose panel needs all the room
            self._fairness.stop()
        else:
            self._fairness.draw(
                ui, right.take_last(self._fairness.narrow_height), self.app, self.scenario
            )

    def figures(self) -> Sequence[Figure[Any]]:
        return self._figures

    def tints(self) -> Sequence[Tint]:
        scenario = self.scenario
        marked = [
            (zone_of(self.game, scenario, side).corners, look.bright)
            for side, look in zip(scenario.sides, SIDES, strict=True)
            if not side.places
        ]
        marked += [(outline, GOLD) for outline in self._grounds()]
        alpha = 26 if self.desk is self._terrain else 60
        return [
            _wash(outline, color, alpha) for outline, color in marked if outline != self._lifted
        ]

    def draw_table(self, pen: Pen) -> None:
        lifted = self.desk.tool.lifted()
        for figure in self._figures:
            faint = figure.id in lifted or self.desk is self._terrain
            pen.token(figure, tokens.GHOST if faint else 255)
        for side, look in zip(self.scenario.sides, SIDES, strict=True):
            for edge in {each.edge for each in side.objectives if each.edge}:
                _draw_way_out(pen, self.table, edge, look.bright)
        for outline, name in self._grounds().items():
            if outline != self._lifted:
                pen.tag(center_of(Area("", outline)), name or "Hold", GOLD)

    @property
    def _lifted(self) -> points.Polyline:
        """The zone or the ground to hold that is being dragged."""
        tool = self.desk.tool
        if isinstance(tool, Selector) and isinstance(tool.layer, Mark) and tool.dragging:
            return tool.layer.outline()
        return ()

    def _grounds(self) -> dict[points.Polyline, str]:
        objectives = (each for side in self.scenario.sides for each in side.objectives)
        return {each.points: each.name for each in objectives if each.points}

    def _sit_at(self, desk: Tab) -> None:
        self.desk.tool.cancel()
        self.draft.end_run()
        self.desk = desk

    def _choose_map(self) -> None:
        choose_map(self.app, self._plan_of(self.scenario), self.lay)

    def _play(self) -> None:
        navigation.try_out(self.app, self._plan_of(self.scenario))

    def _plan_of(self, scenario: Scenario) -> Plan:
        return Plan.of(scenario, self.app.settings.opponent)


@lru_cache(maxsize=64)
def _wash(outline: points.Polyline, color: Color, alpha: int) -> Tint:
    return Tint(ground_within([outline]), color, alpha)


def _draw_way_out(pen: Pen, table: Map, edge: Edge, color: Color) -> None:
    start, _, end, _ = table.strip(edge, 0)
    length = 26 * pen.ui.scale / pen.camera.scale
    for share in (0.1, 0.3, 0.5, 0.7, 0.9):
        tip = between(start, end, share)
        pen.arrow(ahead(tip, OUTWARD[edge], -length), tip, color, 3)
