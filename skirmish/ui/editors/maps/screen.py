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
from skirmish.ui.editors.maps.table_editor import TableEditor
from skirmish.ui.editors.maps.terrain_desk import TerrainDesk
from skirmish.ui.editors.scenarios.scenario_type import ScenarioType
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
    desk: TerrainDesk

    def __init__(self, draft: Draft[MapDocument]) -> None:
        super().__init__(draft)
        self.desk = TerrainDesk(self)

    @property
    def table(self) -> Map:
        return self.draft.value.map

    def lay(self, table: Map, run: Hashable = None) -> None:
        self.draft.change(replace(self.draft.value, map=table), run)

    def lay_picture(self, path: Path) -> None:
        self.desk.table_panel.lay_picture(path)

    def draw_frame(self, ui: Ui, left: Column, right: Column) -> None:
        scenario, play = across(right.take_last(56), 132, None)
        button(
            ui, scenario, "Make a scenario", self._make_scenario, tip="Armies, zones and objectives"
        )
        button(ui, play, "Play", self._play, variant="primary", note="Choose armies")

    def _make_scenario(self) -> None:
        name = f"Battle of {self.table.name[:180]}" if self.named else "New scenario"
        ScenarioType().begin(
            self.app, scenario_on_map(self.game, self.table, name, self.app.settings)
        )

    def _play(self) -> None:
        def begin(app: App, plan: Plan) -> None:
            app.pop()  # the set-up, so that the battle leads straight back here
            navigation.try_out(app, plan)

        self.app.push(SetupScreen(plan_on(self.app, self.draft.value), begin))


def plan_on(app: App, chart: MapDocument) -> Plan:
    scenario = scenario_on_map(game_named(chart.rules), chart.map, chart.map.name, app.settings)
    return Plan.of(scenario, app.settings.opponent)
