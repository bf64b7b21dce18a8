"""How the library lists, shows, reads and writes armies."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import FRect

from skirmish.analysis.budgets import budget_for
from skirmish.engine.free_table import FREE
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Prices
from skirmish.errors import Refusal
from skirmish.games import game_named, ruleset_named
from skirmish.storage import catalog
from skirmish.storage.files.reading import read_toml
from skirmish.storage.formats.armies import army_data, army_from, colors_from
from skirmish.storage.formats.header import game_of
from skirmish.storage.toml_writing import write_toml
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where
from skirmish.tabletop.armies import Army
from skirmish.ui import navigation
from skirmish.ui.art.palette import MUTED
from skirmish.ui.common import figure_rows
from skirmish.ui.common.army_summaries import army_summary, draw_leader, warn_of_limits
from skirmish.ui.common.own_armies import house_prices, keep_army, problems_of
from skirmish.ui.editors.army.builder import ArmyBuilder
from skirmish.ui.editors.army.exporting import PrintDialog, export
from skirmish.ui.editors.army.free_builder import FreeArmyBuilder
from skirmish.ui.editors.army.matchup import Matchup
from skirmish.ui.editors.army.price_lists import PriceListDocumentType
from skirmish.ui.editors.document_type import DocumentType
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.library import LibraryScreen
from skirmish.ui.importing.reading import ARMY_FILES, read_army
from skirmish.ui.setup.pickers import house_price_chooser
from skirmish.ui.setup.screen import SetupScreen
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui


class ArmyDocumentType(DocumentType[Army]):
    kind = "armies"
    title = "Armies"
    suffixes = ARMY_FILES
    import_tip = "An army file, a spreadsheet, or a list from another program"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._pane = ScrollPane("Figures")

    def games(self) -> list[Ruleset]:
        return [*super().games(), FREE]

    def blank(self, game: Ruleset) -> Army:
        return Army("New army", game.name, ())

    def load(self, path: Path) -> Army:
        return catalog.load_army(path)

    def data(self, value: Army) -> TomlTable:
        return army_data(value)

    def read(self, data: TomlTable, where: Where) -> Army:
        if data.get("figures"):
            return army_from(data, where)
        game = game_of(str(data.get("rules")), None, where)
        return Army(str(data.get("name")), game.name, (), colors_from(data.get("colors"), where))

    def is_legal(self, value: Army) -> bool:
        return not problems_of(ruleset_named(value.rules), value)

    def check(self, value: Army) -> None:
        if not value.entries:
            raise Refusal("An army needs a figure before it can be saved")
        super().check(value)

    def write(self, value: Army, path: Path, like: Path | None) -> None:
        data = army_data(value)
        with suppress(Refusal):  # the earlier file may be missing or damaged
            if like and catalog.load_army(like, value.rules):
                data = army_data(value, read_toml(like))
        write_toml(path, data, like=like)

    def import_file(self, path: Path, game: Ruleset, then: Callable[[Army], object]) -> None:
        """A free army that is dropped outside the library goes straight to a new table."""

        def use(army: Army) -> None:
            if army.rules == FREE.name and not isinstance(self.app.screen, LibraryScreen):
                keep_army(army)
                navigation.new_free_table(self.app, army)
            else:
                then(army)

        read_army(self.app, path, sorted(self.games(), key=lambda each: each is not game), use)

    def editor(self, draft: Draft[Army]) -> Screen:
        is_free = draft.value.rules == FREE.name
        return FreeArmyBuilder(draft) if is_free else ArmyBuilder(draft, self.app.settings)

    def summary(self, value: Army) -> str:
        return army_summary(ruleset_named(value.rules), value, self._prices(value))

    def draw_thumbnail(self, ui: Ui, rect: FRect, value: Army) -> None:
        draw_leader(ui, rect, value, value.colors)

    def draw_preview(self, ui: Ui, rect: FRect, value: Army) -> None:
        game, prices, column = ruleset_named(value.rules), self._prices(value), Column(rect)
        text, label, slot = across(column.take(34), None, 50, 220)
        ui.text(text, f"{game.title} · {self.summary(value)}", 13, MUTED)
        if game.prices:
            ui.text(label, "Prices", 13, MUTED, align="right")
            house_price_chooser(ui, slot, self.app, game)
        with self._pane.open(ui, column.rest, 0) as rows:
            if value.entries:
                budget = budget_for(game, value, prices)
                warn_of_limits(ui, rows, game.problems(value, budget, prices), budget)
            for entry in value.entries:
                if ui.is_visible(row := rows.take(figure_rows.FIGURE_ROW)):
                    figure_rows.figure_row(ui, row, game, entry, value.colors, prices)

    def actions(self, value: Army) -> list[tuple[str, Callback]]:
        def set_up() -> None:
            if game.is_free:
                navigation.new_free_table(app, value)
                return
            matchup = Matchup.usual(game_named(game.name), value, app.settings)
            app.push(SetupScreen(matchup.plan(value, app.settings.opponent)))

        def ask_to_print() -> None:
            app.push(PrintDialog(value, prices, budget_for(game, value, prices)))

        app, game, prices = self.app, ruleset_named(value.rules), self._prices(value)
        send = partial(export, app, value, prices)
        return (
            [("Play", set_up), ("Print…", ask_to_print), ("Export…", send)] if value.entries else []
        )

    def links(self) -> list[tuple[str, Callback]]:
        return [
            ("Price lists", lambda: self.app.push(LibraryScreen(PriceListDocumentType(self.app))))
        ]

    def _prices(self, army: Army) -> Prices | None:
        return house_prices(self.app.settings, ruleset_named(army.rules))
