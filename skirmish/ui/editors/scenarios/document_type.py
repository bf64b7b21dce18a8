"""How the library lists, shows, reads and writes scenarios."""

from functools import partial
from pathlib import Path

from pygame import FRect

from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.storage import catalog
from skirmish.storage.formats.maps import map_from
from skirmish.storage.formats.scenarios import scenario_data, scenario_from
from skirmish.storage.scenario_writing import write_scenario
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where
from skirmish.ui import navigation
from skirmish.ui.common import scenes
from skirmish.ui.common.plan import Plan
from skirmish.ui.editors import files
from skirmish.ui.editors.document_type import DocumentType
from skirmish.ui.editors.draft import Draft, open_editor
from skirmish.ui.editors.files import Document
from skirmish.ui.editors.scenarios.editor import ScenarioEditor
from skirmish.ui.editors.scenarios.edits import scenario_on
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.ui import Ui


class ScenarioDocumentType(DocumentType[Scenario]):
    kind, title = "scenarios", "Scenario workshop"

    def blank(self, game: Ruleset) -> Scenario:
        map = map_from({"name": "Home table"}, Where(""), game)
        return scenario_on(game_named(game.name), map, "New scenario")

    def load(self, path: Path) -> Scenario:
        """Read a scenario, even one whose armies cannot be set up, so that it can be fixed."""
        return catalog.read_scenario(path)

    def data(self, value: Scenario) -> TomlTable:
        return scenario_data(value)

    def read(self, data: TomlTable, where: Where) -> Scenario:
        return scenario_from(data, where)

    def write(self, value: Scenario, path: Path, like: Path | None) -> None:
        write_scenario(value, path, like)

    def editor(self, draft: Draft[Scenario]) -> Screen:
        return ScenarioEditor(draft)

    def summary(self, value: Scenario) -> str:
        armies = " against ".join(side.army.name for side in value.sides)
        return "Armies dealt at random" if value.deck else armies

    def draw_preview(self, ui: Ui, rect: FRect, value: Scenario) -> None:
        scenes.draw_scene(ui, rect, scenes.scene_of(value))

    def actions(self, value: Scenario) -> list[tuple[str, Callback]]:
        def play() -> None:
            navigation.play(self.app, Plan.of(value, self.app.settings.opponent))

        return [("Play", play), ("Export…", partial(self.export, value))]

    def edit_new(self, scenario: Scenario) -> None:
        open_editor(self, Document(scenario))

    def edit_file(self, path: Path) -> None:
        open_editor(self, files.open_with_draft(self, path))


def add_scenario(app: App, path: Path) -> Path:
    """Copy a scenario to the player's own, unless they have it. Returns the path of theirs."""
    scenario = catalog.load_scenario(path)
    for note in catalog.scenario_notes(path):
        app.toast(note)
    if known := [each.path for each in catalog.scenarios() if each.value == scenario]:
        return known[0]
    return keep_scenario(app, scenario, path)


def keep_scenario(app: App, scenario: Scenario, source: Path | None = None) -> Path:
    """Save a scenario as a new one of the player's own, and return its path."""
    draft = Draft(ScenarioDocumentType(app), Document(scenario, source))
    own = draft.save()
    title = game_named(scenario.rules).title
    app.toast(f"{draft.value.name} is now among your scenarios for {title}", "good")
    return own
