"""Reading a Universal VTT map that a player brings to an editor."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from skirmish.geometry.map import Map
from skirmish.storage.formats.uvtt import check_square, import_notes, read_uvtt
from skirmish.storage.lengths import length
from skirmish.storage.where import Where
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.dialogs import TextDialog
from skirmish.ui.toolkit.progress import run_job


def import_uvtt(app: App, path: Path, then: Callable[[Map], object]) -> None:
    """Ask how wide a square is, read the map in the background, and give it to `then`."""

    def read(typed: str) -> None:
        check_square(square := length(typed, Where("A square")))
        run_job(app, "Reading the map…", partial(read_uvtt, path, square), partial(use, square))

    def use(square: float, table: Map) -> None:
        then(table)
        for note in import_notes(table, square):
            app.toast(note)

    app.push(TextDialog("How many inches is one square?", "1", "Import", read))
