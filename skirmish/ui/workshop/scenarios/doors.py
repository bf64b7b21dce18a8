"""The ways into the scenario editor. Its own modules load only when one is taken."""

from pathlib import Path

from skirmish.engine.game import Game
from skirmish.files import catalog
from skirmish.games import game_named
from skirmish.ui.app import App


def open_workshop(app: App, game: Game) -> None:
    from skirmish.ui.workshop.library import LibraryScreen
    from skirmish.ui.workshop.scenarios.craft import ScenarioCraft

    app.push(LibraryScreen(ScenarioCraft(), game))


def new_scenario(app: App, game: Game) -> None:
    from skirmish.ui.workshop.scenarios.craft import ScenarioCraft

    craft = ScenarioCraft()
    craft.begin(app, craft.blank(game))


def edit_scenario(app: App, path: Path) -> None:
    from skirmish.ui.workshop.scenarios.craft import ScenarioCraft

    ScenarioCraft().resume(app, path)


def take_in(app: App, path: Path) -> Path:
    """Copy a scenario from elsewhere among the player's own, unless they have it. Says where."""
    from skirmish.ui.workshop.draft import Draft
    from skirmish.ui.workshop.scenarios.craft import ScenarioCraft
    from skirmish.ui.workshop.shelf import Work

    scenario = catalog.load_scenario(path)
    if known := [each.path for each in catalog.scenarios() if each.value == scenario]:
        return known[0]
    draft = Draft(ScenarioCraft(), Work(scenario, path))
    own = draft.save()
    title = game_named(scenario.rules).title
    app.toast(f"{draft.value.name} is now among your scenarios for {title}", "good")
    return own
