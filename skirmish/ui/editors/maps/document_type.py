"""How the library lists, shows, reads and writes maps."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pygame import FRect

from skirmish.engine.ruleset import Ruleset
from skirmish.games import MAIN_GAME, game_named
from skirmish.storage import catalog
from skirmish.storage.files.finding import UVTT_SUFFIXES, is_uvtt
from skirmish.storage.formats.maps import map_data, map_from
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where
from skirmish.text import counted
from skirmish.ui.common import scenes
from skirmish.ui.editors.document_type import DocumentType
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.maps.editor import MapDocument, MapEditor, plan_on
from skirmish.ui.editors.table.importing import import_uvtt
from skirmish.ui.setup.pickers import size_of
from skirmish.ui.setup.screen import SetupScreen
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.ui import Ui


class MapDocumentType(DocumentType[MapDocument]):
    kind, title = "maps", "Maps"
    suffixes = (".toml", *UVTT_SUFFIXES)
    import_tip = "A map from a friend, or a Universal VTT file"

    def blank(self, game: Ruleset) -> MapDocument:
        return MapDocument(game.name, map_from({"name": "New map"}, Where(""), game))

    def load(self, path: Path) -> MapDocument:
        return MapDocument(*catalog.map_with_rules(path))

    def import_file(self, path: Path, game: Ruleset, then: Callable[[MapDocument], object]) -> None:
        if is_uvtt(path):
            rules = MAIN_GAME if game.grid else game.name
            import_uvtt(self.app, path, lambda table: then(MapDocument(rules, table)))
        else:
            then(self.load(path))

    def data(self, value: MapDocument) -> TomlTable:
        return {"rules": value.rules} | map_data(value.map)

    def read(self, data: TomlTable, where: Where) -> MapDocument:
        return MapDocument(data.get("rules", ""), map_from(data, where))

    def editor(self, draft: Draft[MapDocument]) -> Screen:
        return MapEditor(draft)

    def summary(self, value: MapDocument) -> str:
        return f"{size_of(value.map)} · {counted(len(value.map.areas), 'area')}"

    def draw_preview(self, ui: Ui, rect: FRect, value: MapDocument) -> None:
        scenes.draw_scene(ui, rect, scenes.Scene(value.map, game_named(value.rules).ground))

    def actions(self, value: MapDocument) -> list[tuple[str, Callback]]:
        return [("Play on it", lambda: self.app.push(SetupScreen(plan_on(self.app, value))))]

    def name(self, value: MapDocument) -> str:
        return value.map.name

    def renamed(self, value: MapDocument, name: str) -> MapDocument:
        return replace(value, map=replace(value.map, name=name))
