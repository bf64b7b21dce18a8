"""Scenarios, as the workshop's library and drafts know them."""

from functools import partial
from pathlib import Path

from pygame import FRect

from skirmish.engine.game import Game
from skirmish.engine.scenario import Scenario
from skirmish.files import catalog
from skirmish.files.checks import Table, Where
from skirmish.files.links import write_scenario
from skirmish.files.maps import map_from
from skirmish.files.scenarios import scenario_data, scenario_from
from skirmish.ui.app import App
from skirmish.ui.screen import Screen
from skirmish.ui.screens import doors, scenes
from skirmish.ui.screens.plan import Plan
from skirmish.ui.widgets.controls import Action
from skirmish.ui.widgets.ui import Ui
from skirmish.ui.workshop import shelf
from skirmish.ui.workshop.craft import Craft
from skirmish.ui.workshop.draft import Draft
from skirmish.ui.workshop.exporting import export
from skirmish.ui.workshop.scenarios.changes import scenario_on
from skirmish.ui.workshop.scenarios.screen import ScenarioEditor
from skirmish.ui.workshop.shelf import Work


class ScenarioCraft(Craft[Scenario]):
    kind, title = "scenarios", "Scenario workshop"

    def blank(self, game: Game) -> Scenario:
        table = map_from({"name": "Home table"}, Where(""), game)
        return scenario_on(game, table, "New scenario")

    def load(self, path: Path) -> Scenario:
        """Even one whose armies cannot be set up, so that it can be put right."""
        return catalog.read_scenario(path)

    def data(self, value: Scenario) -> Table:
        return scenario_data(value)

    def read(self, data: Table, where: Where) -> Scenario:
        return scenario_from(data, where)

    def write(self, value: Scenario, path: Path, like: Path | None) -> None:
        write_scenario(value, path, like)

    def editor(self, draft: Draft[Scenario]) -> Screen:
        return ScenarioEditor(draft)

    def summary(self, value: Scenario) -> str:
        armies = " against ".join(side.army.name for side in value.sides)
        return "Armies dealt at random" if value.deck else armies

    def preview(self, ui: Ui, rect: FRect, value: Scenario) -> None:
        scenes.show(ui, rect, scenes.scene_of(value))

    def thumbnail(self, ui: Ui, rect: FRect, value: Scenario) -> None:
        self.preview(ui, rect, value)

    def uses(self, app: App, value: Scenario) -> list[tuple[str, Action]]:
        return [
            ("Play", lambda: doors.play(app, Plan.of(value, app.settings.opponent))),
            ("Export…", partial(export, app, self, value)),
        ]

    def begin(self, app: App, scenario: Scenario) -> None:
        app.push(self.editor(Draft(self, Work(scenario))))

    def resume(self, app: App, path: Path) -> None:
        app.push(self.editor(Draft(self, shelf.work_on(self, path))))
