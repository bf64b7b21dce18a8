"""The scenario editor, with tabs for the terrain, the armies, the objectives and the rest."""

from collections.abc import Hashable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from skirmish.engine.prizes import Prize
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import zone_of
from skirmish.errors import Refusal
from skirmish.geometry import points
from skirmish.geometry.area_edits import center_of
from skirmish.geometry.map import OUTWARD, Area, Edge, Map
from skirmish.geometry.points import ahead, between
from skirmish.storage import catalog
from skirmish.storage.files.finding import is_uvtt, kind_of
from skirmish.tabletop.figures import Figure
from skirmish.text import capitalized
from skirmish.ui import navigation
from skirmish.ui.art.palette import BAD, GOLD, IVORY, Color, bright
from skirmish.ui.board.figures.painter import FigurePainter
from skirmish.ui.board.look import GHOST
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tints import Tint, ground_within
from skirmish.ui.common.page import against
from skirmish.ui.common.plan import Plan
from skirmish.ui.common.prizes import draw_carried_prizes, draw_loose_prizes, prize_size
from skirmish.ui.common.pruning import without_impossible_parts
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.scenarios import edits
from skirmish.ui.editors.scenarios.armies_tab import ArmiesTab
from skirmish.ui.editors.scenarios.extras.tab import ExtrasTab
from skirmish.ui.editors.scenarios.objectives_tab import ObjectivesTab
from skirmish.ui.editors.scenarios.outlines import OutlineLayer
from skirmish.ui.editors.scenarios.terms_tab import TermsTab
from skirmish.ui.editors.table.editor import TableEditor
from skirmish.ui.editors.table.importing import import_uvtt
from skirmish.ui.editors.table.tab import Tab
from skirmish.ui.editors.table.terrain.tab import TerrainTab
from skirmish.ui.editors.table.tools.layer import draw_outline
from skirmish.ui.editors.table.tools.selecting import SelectTool
from skirmish.ui.importing.reading import read_army, try_to_read
from skirmish.ui.setup.fairness import FairnessPanel
from skirmish.ui.setup.pickers import choose_map
from skirmish.ui.toolkit.buttons import button, segments
from skirmish.ui.toolkit.layout import Column, inset
from skirmish.ui.toolkit.ui import Ui

_TABS_WIDTH = 336


class ScenarioEditor(TableEditor[Scenario]):
    plan: Plan  # the opening position, or the reason why there is none

    def __init__(self, draft: Draft[Scenario]) -> None:
        super().__init__(draft)
        self.side = 0  # the side that is being edited
        self._terrain, self._armies = TerrainTab(self, self._choose_map), ArmiesTab(self)
        self._extras = ExtrasTab(self)
        self._tabs: dict[Tab, str] = {
            self._terrain: "Terrain",
            self._armies: "Armies",
            ObjectivesTab(self): "Objectives",
            self._extras: "Extras",
            TermsTab(self): "Terms",
        }
        for tab in self._tabs:
            tab.left_width = max(tab.left_width, _TABS_WIDTH)
        self.tab = self._armies if self.map.areas else self._terrain
        self._figures: Sequence[Figure[Any]] = ()
        self._fairness = FairnessPanel()
        self._planned: Scenario | None = None

    @property
    def scenario(self) -> Scenario:
        return self.draft.value

    @property
    def map(self) -> Map:
        return self.scenario.map

    def set_map(self, map: Map, run: Hashable = None) -> None:
        self.change_and_prune(edits.with_map(self.scenario, map), run)

    def add_picture(self, path: Path) -> None:
        self._show_tab(self._terrain)
        self._terrain.map_panel.add_picture(path)

    def change_and_prune(
        self, scenario: Scenario, run: Hashable = None, *, removes: bool = False
    ) -> None:
        """Change the scenario, remove what that makes impossible, and tell the player.

        If the change `removes` a part on purpose, the player is told only of the others.
        """
        before, scenario = (
            scenario if removes else self.scenario,
            without_impossible_parts(scenario),
        )
        if lost := edits.removed_parts(before, scenario):
            self.app.toast(f"No longer possible: {', '.join(lost)}. Undo brings it all back.")
        self.draft.change(scenario, run)

    def dropped(self, path: Path) -> bool:
        if super().dropped(path):
            return True
        kind = kind_of(path)
        if kind == "armies":
            set_army = partial(read_army, self.app, path, [self.game], self._armies.set_army)
            try_to_read(self.app, path, set_army)
            self._show_tab(self._armies)
        elif is_uvtt(path) and self.game.grid:
            raise Refusal(f"{path.name}: a Universal VTT map is for a game on an open table")
        elif is_uvtt(path):
            import_uvtt(self.app, path, self.set_map)
        elif kind == "maps":
            try_to_read(self.app, path, lambda: self.set_map(catalog.load_map(path, self.game)))
        return kind in ("armies", "maps")

    def draw(self, ui: Ui) -> None:
        set_up = edits.set_up_only(self.scenario)
        if set_up != self._planned:
            self._planned, self.plan = set_up, self._plan_of(set_up)
            self._figures = self.plan.figures or edits.placed_figures(set_up)
            self.view.painter = FigurePainter(self.scenario.colors)
        weather = () if self.tab is self._terrain else self.scenario.weather
        self.view.weather = tuple(each.kind for each in weather)
        super().draw(ui)

    def draw_around_tab(self, ui: Ui, left: Column, right: Column) -> None:
        tabs = left.take(38).move_to(width=_TABS_WIDTH)
        segments(ui, tabs, "Tab", self._tabs, self.tab, self._show_tab)
        refusal, opponent = self.plan.refusal, self.plan.players[1]
        play = None if refusal else self._play
        button(ui, right.take_last(56), "Play", play, variant="primary", note=against(opponent))
        if refusal:
            note = right.take_last(ui.height_of(f"{refusal}.", right.width - 28, 13) + 20)
            ui.panel(note, border=BAD)
            ui.paragraph(inset(note, 14, 10), f"{refusal}.", 13, BAD)
        if refusal or self.tab in (self._terrain, self._extras):  # their panels need all the room
            self._fairness.stop()
        else:
            rect = right.take_last(self._fairness.narrow_height)
            self._fairness.draw(ui, rect, self.app, self.scenario)

    def figures(self) -> Sequence[Figure[Any]]:
        return self._figures

    def tints(self) -> Sequence[Tint]:
        scenario = self.scenario
        outlines = [
            (zone_of(self.game, scenario, side).corners, bright(self.scenario.colors[number]))
            for number, side in enumerate(scenario.sides)
            if not side.places
        ]
        outlines += [(outline, GOLD) for outline in self._objective_names()]
        outlines += [(outline, color) for outline, (_, color) in self._extra_zones().items()]
        alpha = 26 if self.tab is self._terrain else 60
        dragged = self._dragged_outline
        return [_tint(outline, color, alpha) for outline, color in outlines if outline != dragged]

    def draw_table(self, pen: Pen) -> None:
        tool, everyone = self.tab.tool, [each.id for each in self._figures]
        faint = everyone if self.tab is self._terrain else tool.lifted()
        pointed = [tool.cursor.figure] if tool.cursor and tool.cursor.figure else []
        prizes = self.scenario.first_prizes
        draw_loose_prizes(pen, prizes)
        pen.figures(self._figures, dict.fromkeys(faint, GHOST), tool.held() or pointed)
        draw_carried_prizes(pen, prizes)
        self._label_extras(pen, prizes)
        for number, side in enumerate(self.scenario.sides):
            for edge in {each.edge for each in side.objectives if each.edge}:
                _draw_way_out(pen, self.map, edge, bright(self.scenario.colors[number]))
        for outline, name in self._objective_names().items():
            if outline != self._dragged_outline:
                pen.tag(center_of(Area("", outline)), name or "Objective", GOLD)

    def _label_extras(self, pen: Pen, prizes: Sequence[Prize]) -> None:
        for prize in prizes:
            if prize.is_loose:
                lift = prize_size(pen) * 0.7 + 10 * pen.ui.scale
                pen.tag(prize.at, capitalized(prize.name), GOLD, lift)
        for outline, (name, color) in self._extra_zones().items():
            if outline != self._dragged_outline:
                pen.tag(center_of(Area("", outline)), capitalized(name), color)
        for event in self.scenario.events if self.tab is self._extras else ():
            for area in event.areas:
                draw_outline(pen, area, IVORY)
                pen.tag(center_of(area), f"New {area.kind}", IVORY, -18 * pen.ui.scale)

    @property
    def _dragged_outline(self) -> points.Polyline:
        """The outline of the zone or the objective that is being dragged, if one is."""
        tool = self.tab.tool
        if isinstance(tool, SelectTool) and isinstance(tool.layer, OutlineLayer) and tool.dragging:
            return tool.layer.outline()
        return ()

    def _objective_names(self) -> dict[points.Polyline, str]:
        objectives = (each for side in self.scenario.sides for each in side.objectives)
        return {each.points: each.name for each in objectives if each.points}

    def _extra_zones(self) -> dict[points.Polyline, tuple[str, Color]]:
        """The name and color of each zone of a reserve or an event, while their tab is open."""
        scenario = self.scenario
        zones = {each.zone: (each.name, IVORY) for each in scenario.events}
        for side, colors in zip(scenario.sides, scenario.colors, strict=True):
            zones |= {each.zone: (each.name, bright(colors)) for each in side.reserves}
        return {zone: each for zone, each in zones.items() if zone and self.tab is self._extras}

    def _show_tab(self, tab: Tab) -> None:
        self.tab.tool.cancel()
        self.draft.end_run()
        self.tab = tab

    def _choose_map(self) -> None:
        choose_map(self.app, self._plan_of(self.scenario), self.set_map)

    def _play(self) -> None:
        navigation.try_out(self.app, self._plan_of(self.scenario))

    def _plan_of(self, scenario: Scenario) -> Plan:
        return Plan.of(scenario, self.app.settings.opponent)


@lru_cache(maxsize=64)
def _tint(outline: points.Polyline, color: Color, alpha: int) -> Tint:
    return Tint(ground_within([outline]), color, alpha)


def _draw_way_out(pen: Pen, map: Map, edge: Edge, color: Color) -> None:
    start, _, end, _ = map.strip(edge, 0)
    length = 26 * pen.ui.scale / pen.camera.scale
    for share in (0.1, 0.3, 0.5, 0.7, 0.9):
        tip = between(start, end, share)
        pen.arrow(ahead(tip, OUTWARD[edge], -length), tip, color, 3)
