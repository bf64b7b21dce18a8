"""The ways into the scenario editor. Its own modules load only when one is taken."""

from pathlib import Path

from skirmish.engine.game import Game
from skirmish.games import game_named
from skirmish.storage import catalog
from skirmish.ui.toolkit.app import App


def open_workshop(app: App, game: Game) -> None:
    from skirmish.ui.editors.library import LibraryScreen
    from skirmish.ui.editors.scenarios.scenario_type import ScenarioType

    app.push(LibraryScreen(ScenarioType(), game))


def new_scenario(app: App, game: Game) -> None:
    from skirmish.ui.editors.scenarios.scenario_type import ScenarioType

    document_type = ScenarioType()
    document_type.begin(app, document_type.blank(game))


def edit_scenario(app: App, path: Path) -> None:
    from skirmish.ui.editors.scenarios.scenario_type import ScenarioType

    ScenarioType().resume(app, path)


def take_in(app: App, path: Path) -> Path:
    """Copy a scenario from elsewhere among the player's own, unless they have it. Says where."""
    from skirmish.ui.editors.draft import Draft
    from skirmish.ui.editors.scenarios.scenario_type import ScenarioType
    from skirmish.ui.editors.shelf import Work

    scenario = catalog.load_scenario(path)
    if known := [each.path for each in catalog.scenarios() if each.value == scenario]:
        return known[0]
    draft = Draft(ScenarioType(), Work(scenario, path))
    own = draft.save()
    title = game_named(scenario.rules).title
    app.toast(f"{draft.value.name} is now among your scenarios for {title}", "good")
    return own
