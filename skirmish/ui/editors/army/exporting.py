"""Printing an army as a PDF, and exporting it as a spreadsheet or as one file to send."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import ClassVar, Literal

from skirmish.engine.scenario import Prices
from skirmish.fields import setting
from skirmish.games import game_named
from skirmish.storage.files.writing import safe_name, write_bytes
from skirmish.storage.formats.armies import army_data
from skirmish.storage.spreadsheets.export import army_csv
from skirmish.storage.toml_writing import write_toml
from skirmish.tabletop.armies import Army
from skirmish.ui.common.exporting import announce_file, ask_to_export
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.dialogs import Dialog, Menu
from skirmish.ui.toolkit.file_dialog import FileDialog
from skirmish.ui.toolkit.form import form
from skirmish.ui.toolkit.ui import Ui


@dataclass(frozen=True)
class PrintOptions:
    sheets: Literal["roster and figures", "roster", "figures", "rules"] = setting(
        "roster and figures", "Sheets", "The rules fit on one page"
    )
    figures: Literal["standees", "tokens"] = setting(
        "standees", "Figures", "Standees fold to stand up, and tokens lie flat"
    )
    paper: Literal["a4", "letter"] = setting("a4", "Paper", "Print at 100% for true scale")
    color: Literal["own", "blue", "orange"] = setting("own", "Color", "Of its figures")


class PrintDialog(Dialog):
    options: ClassVar[PrintOptions] = PrintOptions()  # remembered from one print to the next

    def __init__(self, army: Army, prices: Prices | None = None, points: int = 100) -> None:
        self._army, self._prices, self._points = army, prices, points

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, "Print", 660, 276)
        column.gap = 12
        form(ui, column, self.options, partial(setattr, PrintDialog, "options"))
        self.draw_buttons(ui, column, "Make the PDF…", partial(self.close_then, self._ask_path))

    def _ask_path(self) -> None:
        name = self._army.rules if self.options.sheets == "rules" else safe_name(self._army.name)
        self.app.push(FileDialog("Save the PDF", [".pdf"], self._print, save_as=f"{name}.pdf"))

    def _print(self, path: Path) -> None:
        def done(nothing: None) -> None:
            self.app.toasts.dismiss(waiting)
            announce_file(self.app, path)

        options, waiting = self.options, "Making the PDF…"
        self.app.toast(waiting)
        self.app.run_in_background(lambda: write_bytes(path, self._pdf(options)), done)

    def _pdf(self, options: PrintOptions) -> bytes:
        # The PDF library is slow to import.
        from skirmish.reports.printing.army import Part, army_pdf
        from skirmish.reports.printing.reference import reference_pdf

        if options.sheets == "rules":
            return reference_pdf(game_named(self._army.rules), options.paper, self._prices)
        parts: list[Part] = ["roster"] if "roster" in options.sheets else []
        if "figures" in options.sheets:
            parts.append(options.figures)
        return army_pdf(
            self._army,
            options.paper,
            prices=self._prices,
            points=self._points,
            color=options.color,
            parts=parts,
        )


def export(app: App, army: Army, prices: Prices | None = None) -> None:
    def as_sheet(path: Path) -> None:
        write_bytes(path, army_csv(army, prices))

    def as_one_file(path: Path) -> None:
        write_toml(path, army_data(army), whole=True)

    ask = partial(ask_to_export, app, "Export the army", army.name)
    formats = [
        ("A spreadsheet (CSV)", partial(ask, ".csv", as_sheet)),
        ("One file to send, with its pictures", partial(ask, ".toml", as_one_file)),
    ]
    app.push(Menu("Export as", formats))
