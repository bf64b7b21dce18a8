"""Maps, as the workshop's library and drafts know them."""

from dataclasses import replace
from pathlib import Path

from pygame import FRect

from skirmish.engine.display import counted
from skirmish.engine.game import Game
from skirmish.files import catalog
from skirmish.files.checks import Table, Where
from skirmish.files.maps import map_data, map_from
from skirmish.games import game_named
from skirmish.ui.app import App
from skirmish.ui.screen import Screen
from skirmish.ui.screens import scenes
from skirmish.ui.screens.pickers import size_of
from skirmish.ui.screens.setup import SetupScreen
from skirmish.ui.widgets.controls import Action
from skirmish.ui.widgets.ui import Ui
from skirmish.ui.workshop.craft import Craft
from skirmish.ui.workshop.draft import Draft
from skirmish.ui.workshop.maps.screen import Chart, MapEditor, plan_on


class MapCraft(Craft[Chart]):
    kind, title = "maps", "Maps"

    def blank(self, game: Game) -> Chart:
        return Chart(game.name, map_from({"name": "New map"}, Where(""), game))

    def load(self, path: Path) -> Chart:
        return Chart(*catalog.listed_map(path))

    def data(self, value: Chart) -> Table:
        return {"rules": value.rules} | map_data(value.map)

    def read(self, data: Table, where: Where) -> Chart:
        table = map_from(data, where)
        return Chart(data.get("rules", ""), table)

    def editor(self, draft: Draft[Chart]) -> Screen:
        return MapEditor(draft)

    def summary(self, value: Chart) -> str:
        return f"{size_of(value.map)} · {counted(len(value.map.areas), 'area')}"

    def preview(self, ui: Ui, rect: FRect, value: Chart) -> None:
        scenes.show(ui, rect, scenes.Scene(value.map, game_named(value.rules).ground))

    def thumbnail(self, ui: Ui, rect: FRect, value: Chart) -> None:
        self.preview(ui, rect, value)

    def uses(self, app: App, value: Chart) -> list[tuple[str, Action]]:
        return [("Play on it", lambda: app.push(SetupScreen(plan_on(app, value))))]

    def name(self, value: Chart) -> str:
        return value.map.name

    def renamed(self, value: Chart, name: str) -> Chart:
        return replace(value, map=replace(value.map, name=name))
