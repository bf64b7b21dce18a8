"""The map editor."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from pathlib import Path

from skirmish.games import game_named
from skirmish.geometry.map import Map
from skirmish.ui import navigation
from skirmish.ui.common.own_armies import scenario_on_map
from skirmish.ui.common.plan import Plan
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.scenarios.document_type import ScenarioDocumentType
from skirmish.ui.editors.table.editor import TableEditor
from skirmish.ui.editors.table.terrain.tab import TerrainTab
from skirmish.ui.setup.screen import SetupScreen
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.ui import Ui


@dataclass(frozen=True, slots=True)
class MapDocument:
    """A map, and the game that it is drawn for."""

    rules: str
    map: Map


class MapEditor(TableEditor[MapDocument]):
    tab: TerrainTab

    def __init__(self, draft: Draft[MapDocument]) -> None:
        super().__init__(draft)
        self.tab = TerrainTab(self)

    @property
    def map(self) -> Map:
        return self.draft.value.map

    def set_map(self, map: Map, run: Hashable = None) -> None:
        self.draft.change(replace(self.draft.value, map=map), run)

    def add_picture(self, path: Path) -> None:
        self.tab.map_panel.add_picture(path)

    def draw_around_tab(self, ui: Ui, left: Column, right: Column) -> None:
        scenario, play = across(right.take_last(56), 132, None)
        tip = "Armies, zones and objectives"
        button(ui, scenario, "Make a scenario", self._make_scenario, tip=tip)
        button(ui, play, "Play", self._play, variant="primary", note="Choose armies")

    def _make_scenario(self) -> None:
        name = f"Battle of {self.map.name[:180]}" if self.named else "New scenario"
        scenario = scenario_on_map(self.game, self.map, name, self.app.settings)
        ScenarioDocumentType(self.app).edit_new(scenario)

    def _play(self) -> None:
        def begin(app: App, plan: Plan) -> None:
            app.pop()  # closes the set-up, so that leaving the battle comes back to the editor
            navigation.try_out(app, plan)

        self.app.push(SetupScreen(plan_on(self.app, self.draft.value), begin))


def plan_on(app: App, document: MapDocument) -> Plan:
    scenario = scenario_on_map(
        game_named(document.rules), document.map, document.map.name, app.settings
    )
    return Plan.of(scenario, app.settings.opponent)
